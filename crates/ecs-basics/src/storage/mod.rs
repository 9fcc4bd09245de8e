//! Putting entities into slabs, moving them between slabs, and taking them out.
//!
//! # Invariant
//! `entities` locates each live entity at the one row that holds its handle. Every method restores
//! that, and each slab's own invariant, before it runs any code of the user's, such as a
//! destructor. So a panic leaves the storage whole.

mod archetype;
mod bundle;
mod chunk_rows;
mod component;
mod habits;
mod memory;
mod piece;
#[cfg(feature = "save")]
mod restore;
mod slab;
mod spawn;
mod stamps;
mod tables;

use std::any::TypeId;
use std::hash::Hash;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::{ptr, slice};

use rustc_hash::FxHashMap;

pub use self::archetype::{Archetype, CHUNK_BYTES, CHUNK_HEADER, MAX_CAPACITY, Place, lay_out};
pub use self::bundle::Bundle;
pub(crate) use self::bundle::for_tuples;
pub use self::chunk_rows::ChunkRows;
pub use self::component::{Component, ComponentId, RawComponent, Registry};
pub use self::piece::Piece;
#[cfg(feature = "save")]
pub use self::restore::{SharedValue, Values};
pub use self::slab::{Slab, has_row};
pub use self::stamps::Version;
pub use self::tables::Table;
use self::tables::Tables;
use crate::entities::{Entities, Location};
use crate::handles::SharedSupply;
use crate::{Entity, Error};

pub struct Storage {
    pub registry: Registry,
    /// What a write is stamped with.
    pub now: Version,
    entities: Entities,
    tables: Tables,
    /// For each type of bundle, its table, and the places of its components in the tuple's order.
    bundles: FxHashMap<TypeId, (usize, Box<[Place]>)>,
    /// For each type of bundle that has been inserted or removed, the ids of its components.
    bundle_ids: FxHashMap<TypeId, Arc<[ComponentId]>>,
}

/// The size of the largest slab in a world that has slabs, in chunks. That is 2 MiB.
pub const LARGEST_SLAB: usize = 128;

impl Default for Storage {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Storage {
    /// A table's slabs double in size, up to `largest_slab` chunks. That must be a power of two.
    pub fn new(largest_slab: usize) -> Self {
        assert!(largest_slab.is_power_of_two() && largest_slab <= LARGEST_SLAB);
        let entities = Entities::new(largest_slab * MAX_CAPACITY);
        Self {
            registry: Registry::default(),
            // Everything is later than `Version::default()`.
            now: Version(1),
            tables: Tables::new(largest_slab, entities.most_slabs()),
            entities,
            bundles: FxHashMap::default(),
            bundle_ids: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn largest_slab(&self) -> usize {
        self.tables.largest_slab
    }

    #[inline]
    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    #[inline]
    pub fn tables(&self) -> &[Table] {
        &self.tables.tables
    }

    /// The numbers of the tables that have entities, in rising order.
    #[inline]
    pub fn occupied_tables(&self) -> &[usize] {
        &self.tables.occupied
    }

    #[inline]
    pub fn table_of(&self, slab: usize) -> &Table {
        &self.tables()[self.tables.table_of(slab)]
    }

    /// Every slab by its number, the pooled ones too.
    #[inline]
    pub fn slabs(&self) -> &[Slab] {
        &self.tables.slabs
    }

    pub fn pooled_chunks(&self) -> usize {
        self.tables.pools.iter().flatten().map(|&number| self.slabs()[number].size()).sum()
    }

    pub fn share_supply(&mut self) -> &SharedSupply {
        self.entities.share_supply()
    }

    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let Some(location) = self.entities.locate(entity) else {
            return false;
        };
        self.entities.destroy(entity);
        // SAFETY: the row exists, and its values are dropped below.
        unsafe { self.remove_row::<true>(location) };
        let slab = &self.tables.slabs[location.slab];
        if slab.archetype().needs_drop {
            // SAFETY: they lie just past the end. The slab may be pooled, but is not yet reused.
            unsafe { slab.drop_rows(slab.len()..slab.len() + 1) };
        }
        true
    }

    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        let (slab, place, row) = self.find(entity, self.registry.find::<T>()).ok()?;
        // SAFETY: the cell holds a `T`. Writing needs `&mut self`, so nothing writes to it.
        Some(unsafe { &*slab.array::<T>(place.offset).add(row) })
    }

    #[inline]
    pub fn get_many_mut<T: Component, const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[&mut T; N], Error> {
        let id = self.registry.find::<T>();
        let mut cells = [ptr::null_mut::<T>(); N];
        for (index, &entity) in entities.iter().enumerate() {
            let (slab, place, row) = self.find(entity, id)?;
            if entities[..index].contains(&entity) {
                return Err(Error::SameEntityTwice);
            }
            slab.stamp(place.column, row, self.now);
            cells[index] = slab.array::<T>(place.offset).wrapping_add(row);
        }
        // SAFETY: each cell holds a `T`, no two are of the same entity, and `self` is borrowed.
        Ok(cells.map(|cell| unsafe { &mut *cell }))
    }

    #[inline]
    pub fn insert<T: Component>(&mut self, entity: Entity, value: T) -> Result<Option<T>, Error> {
        let id = self.registry.register::<T>();
        // SAFETY: the cell is a `T`'s. An old value is moved out, and the new one is written at once.
        unsafe {
            let (cell, was_there) = self.cell_to_fill(entity, id)?;
            let old = was_there.then(|| cell.cast::<T>().read());
            cell.cast::<T>().write(value);
            Ok(old)
        }
    }

    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let id = self.registry.find::<T>();
        let from = self.entities.locate(entity)?;
        let slab = &self.tables.slabs[from.slab];
        let cell = slab.array::<T>(slab.archetype().place(id)?.offset).wrapping_add(from.row);
        let table = self.tables.table_of(from.slab);
        let table = self.tables.neighbour(&self.registry, table, id).ok()?;
        // SAFETY: the cell holds a `T`, which is the one column that `table` lacks. Until the row
        // has gone there are two copies of the value, so ours must not be dropped by a panic.
        unsafe {
            let value = ManuallyDrop::new(cell.read());
            self.move_row(entity, from, table);
            Some(ManuallyDrop::into_inner(value))
        }
    }

    pub fn insert_bundle<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<(), Error> {
        let ids = self.bundle_ids::<B>();
        let mut location = self.entities.locate(entity).ok_or(Error::NoSuchEntity)?;
        let old_table = self.tables.table_of(location.slab);
        let mut table = old_table;
        for &id in ids.iter() {
            if self.tables()[table].archetype.place(id).is_none() {
                table = self.tables.neighbour(&self.registry, table, id)?;
            }
        }
        if table != old_table {
            // SAFETY: `table` has every old column, and `replace` fills its new ones below.
            location = unsafe { self.move_row(entity, location, table) };
        }
        let slab = &self.slabs()[location.slab];
        let before = &self.tables()[old_table].archetype;
        // SAFETY: the ids are the bundle's, and the slab has a column for each. A cell of the row
        // holds a value exactly if the entity had that component before.
        let old_values = unsafe { bundle.replace(&ids, slab, location.row, before, self.now) };
        drop(old_values);
        Ok(())
    }

    pub fn remove_bundle<B: Bundle>(&mut self, entity: Entity) -> Option<B> {
        let ids = self.bundle_ids::<B>();
        let from = self.entities.locate(entity)?;
        let mut table = self.tables.table_of(from.slab);
        if ids.iter().any(|&id| self.tables()[table].archetype.place(id).is_none()) {
            return None;
        }
        for &id in ids.iter() {
            table = self.tables.neighbour(&self.registry, table, id).ok()?;
        }
        // SAFETY: the row has each of the bundle's components, which are the columns that `table`
        // lacks. Until the row has gone there are two copies, so ours must not be dropped.
        unsafe {
            let bundle = ManuallyDrop::new(B::read(&ids, &self.slabs()[from.slab], from.row));
            if !ids.is_empty() {
                self.move_row(entity, from, table);
            }
            Some(ManuallyDrop::into_inner(bundle))
        }
    }

    fn bundle_ids<B: Bundle>(&mut self) -> Arc<[ComponentId]> {
        let entry = self.bundle_ids.entry(TypeId::of::<B>());
        Arc::clone(entry.or_insert_with(|| bundle::ids_of::<B>(&mut self.registry).into()))
    }

    pub fn insert_raw(
        &mut self,
        entity: Entity,
        component: RawComponent,
        bytes: &[u8],
    ) -> Result<(), Error> {
        assert_eq!(bytes.len(), self.registry.raw_size(component), "the size of a raw component");
        // SAFETY: the cell has that size, any bytes are a value of it, and it has no destructor.
        unsafe {
            let (cell, _) = self.cell_to_fill(entity, component.0)?;
            ptr::copy_nonoverlapping(bytes.as_ptr(), cell, bytes.len());
        }
        Ok(())
    }

    pub fn raw(&self, entity: Entity, component: RawComponent) -> Option<&[u8]> {
        let size = self.registry.raw_size(component);
        let (slab, place, row) = self.find(entity, component.0).ok()?;
        // SAFETY: `insert_raw` initialised all of the cell's bytes.
        Some(unsafe { slice::from_raw_parts(slab.array::<u8>(place.offset).add(row * size), size) })
    }

    pub fn set_shared<T: Component + Eq + Hash>(
        &mut self,
        entity: Entity,
        value: Option<T>,
    ) -> Result<(), Error> {
        let from = self.entities.locate(entity).ok_or(Error::NoSuchEntity)?;
        if let Some(table) = self.tables.with_shared(&self.registry, from.slab, value)? {
            // SAFETY: it is another table, with the same columns.
            unsafe { self.move_row(entity, from, table) };
        }
        Ok(())
    }

    #[inline]
    pub fn set_enabled(
        &mut self,
        entity: Entity,
        id: ComponentId,
        enabled: bool,
    ) -> Result<(), Error> {
        let location = self.entities.locate(entity).ok_or(Error::NoSuchEntity)?;
        let slab = &self.tables.slabs[location.slab];
        let column = slab.archetype().place(id).ok_or(Error::MissingComponent)?.column;
        slab.stamp(column, location.row, self.now);
        self.tables.set_enabled(location, column, enabled);
        Ok(())
    }

    /// The slab, the column and the row of an entity's component.
    #[inline]
    pub fn find(&self, entity: Entity, id: ComponentId) -> Result<(&Slab, Place, usize), Error> {
        let location = self.entities.locate(entity).ok_or(Error::NoSuchEntity)?;
        let slab = &self.tables.slabs[location.slab];
        let place = slab.archetype().place(id).ok_or(Error::MissingComponent)?;
        Ok((slab, place, location.row))
    }

    /// The entity's cell for component `id`, and whether it holds a value already. If the entity
    /// lacks the component, it moves to a table that has it.
    ///
    /// # Safety
    /// The caller fills a new cell before anything can panic or read it.
    #[inline(always)]
    unsafe fn cell_to_fill(
        &mut self,
        entity: Entity,
        id: ComponentId,
    ) -> Result<(*mut u8, bool), Error> {
        let mut location = self.entities.locate(entity).ok_or(Error::NoSuchEntity)?;
        let was_there = self.tables.slabs[location.slab].archetype().place(id).is_some();
        if !was_there {
            let table = self.tables.table_of(location.slab);
            let table = self.tables.neighbour(&self.registry, table, id)?;
            // SAFETY: `table` has one column more, which the caller fills.
            location = unsafe { self.move_row(entity, location, table) };
        }
        let slab = &self.tables.slabs[location.slab];
        let column = slab.archetype().place(id).expect("the table has the component").column;
        slab.stamp(column, location.row, self.now);
        Ok((slab.cell(&slab.archetype().columns[column], location.row), was_there))
    }

    /// Moves an entity to another table, with the values and enable bits of the columns in both.
    ///
    /// # Safety
    /// `entity` lies at `from`, which is not in `table`. The caller has moved out the values of the
    /// columns that `table` lacks, and fills those that only it has.
    unsafe fn move_row(&mut self, entity: Entity, from: Location, table: usize) -> Location {
        let number = self.tables.slab_with_room(table, self.now);
        let [old, new] = self
            .tables
            .slabs
            .get_disjoint_mut([from.slab, number])
            .expect("two tables share no slab");
        let to = Location { slab: number, row: new.len() };
        // SAFETY: the new slab has room, and the row is filled here and by the caller.
        unsafe { new.push(entity, self.now) };
        for column in &old.archetype().columns {
            let Some(place) = new.archetype().place(column.info.id) else { continue };
            let size = column.info.layout.size();
            let source = old.cell(column, from.row);
            let target = new.array::<u8>(place.offset).wrapping_add(to.row * size);
            // SAFETY: both cells are of this component, in different slabs.
            unsafe { memory::copy_value(source, target, size) };
            if old.uses_masks() && !old.is_enabled(column.place.column, from.row) {
                new.set_enabled(place.column, to.row, false);
                self.tables.tables[table].disabled[place.column] += 1;
            }
        }
        self.tables.grew(number);
        self.entities.relocate(entity, to);
        // SAFETY: the old row's values have all been moved out.
        unsafe { self.remove_row::<false>(from) };
        to
    }

    /// # Safety
    /// As for [`Slab::swap_remove`].
    #[inline]
    unsafe fn remove_row<const KEEP: bool>(&mut self, location: Location) {
        if self.slabs()[location.slab].uses_masks() {
            // This keeps the table's count of disabled components right.
            for column in 0..self.slabs()[location.slab].archetype().columns.len() {
                self.tables.set_enabled(location, column, true);
            }
        }
        let slab = &mut self.tables.slabs[location.slab];
        // SAFETY: the caller promises that the row exists, and deals with its values.
        if let Some(moved) = unsafe { slab.swap_remove::<KEEP>(location.row, self.now) } {
            self.entities.relocate(moved, location);
        }
        self.tables.shrank(location.slab);
    }
}
