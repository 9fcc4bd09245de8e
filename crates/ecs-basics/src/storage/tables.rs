//! Which archetypes exist, which slabs each has, and the pool of empty slabs. No `unsafe` here.

use std::any::{Any, TypeId, type_name};
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::archetype::{Archetype, SharedKey, SharedValue};
use super::component::{Component, ComponentId, Registry};
use super::{Slab, Version};
use crate::Error;
use crate::entities::Location;

/// An archetype and its slabs.
pub struct Table {
    pub archetype: Arc<Archetype>,
    /// Numbers of slabs, none of them empty. The full ones come first, so that finding room
    /// takes no search.
    pub slabs: Vec<usize>,
    full: usize,
    /// The total size of its slabs, in chunks.
    size: usize,
    /// For each column, the number of entities in which it is switched off.
    pub disabled: Box<[usize]>,
    /// By component id, the table that differs from this one in just that component, once known.
    neighbours: Vec<Option<usize>>,
}

impl Table {
    /// Whether any of its entities lacks the component, or has it switched off.
    #[inline]
    pub fn may_lack(&self, id: ComponentId) -> bool {
        self.archetype.place(id).is_none_or(|place| self.disabled[place.column] > 0)
    }
}

/// Where a slab is listed.
#[derive(Clone, Copy, Default)]
struct Owner {
    table: usize,
    position: usize,
}

#[derive(Default)]
pub struct Tables {
    pub tables: Vec<Table>,
    /// Every slab, by its number, which never changes.
    pub slabs: Vec<Slab>,
    /// The numbers of the tables that have entities, in rising order. A query visits only these.
    pub occupied: Vec<usize>,
    /// The numbers of the empty slabs: first those of 1 chunk, then those of 2, of 4, and so on.
    pub pools: Vec<Vec<usize>>,
    pub largest_slab: usize,
    most_slabs: usize,
    owners: Vec<Owner>,
    by_contents: FxHashMap<(Vec<ComponentId>, Vec<SharedKey>), usize>,
    /// For each shared type `T`, an `FxHashMap<Arc<T>, usize>` that numbers its values.
    shared_values: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
}

impl Tables {
    pub fn new(largest_slab: usize, most_slabs: usize) -> Self {
        Self { largest_slab, most_slabs, ..Self::default() }
    }

    /// The table with exactly these contents, which is made if need be.
    pub fn find(
        &mut self,
        registry: &Registry,
        mut ids: Vec<ComponentId>,
        mut shared: Vec<SharedValue>,
    ) -> Result<usize, Error> {
        ids.sort_unstable();
        shared.sort_unstable_by_key(|shared| shared.key);
        let shared_keys = shared.iter().map(|shared| shared.key).collect();
        let key = (ids, shared_keys);
        if let Some(&table) = self.by_contents.get(&key) {
            return Ok(table);
        }
        let infos = key.0.iter().map(|&id| registry.info(id).clone()).collect();
        let archetype = Archetype::new(infos, shared)?;
        self.by_contents.insert(key, self.tables.len());
        self.tables.push(Table {
            disabled: vec![0; archetype.columns.len()].into(),
            archetype: Arc::new(archetype),
            slabs: Vec::new(),
            full: 0,
            size: 0,
            neighbours: Vec::new(),
        });
        Ok(self.tables.len() - 1)
    }

    #[inline]
    pub fn table_of(&self, slab: usize) -> usize {
        self.owners[slab].table
    }

    /// The table like `from`, but with component `id` if `from` lacks it, and without if it has it.
    #[inline]
    pub fn neighbour(
        &mut self,
        registry: &Registry,
        from: usize,
        id: ComponentId,
    ) -> Result<usize, Error> {
        match self.tables[from].neighbours.get(id.0) {
            Some(&Some(to)) => Ok(to),
            _ => self.find_neighbour(registry, from, id),
        }
    }

    #[cold]
    fn find_neighbour(
        &mut self,
        registry: &Registry,
        from: usize,
        id: ComponentId,
    ) -> Result<usize, Error> {
        let archetype = &self.tables[from].archetype;
        let others =
            archetype.columns.iter().map(|column| column.info.id).filter(|&other| other != id);
        let ids = others.chain(archetype.place(id).is_none().then_some(id)).collect();
        let to = self.find(registry, ids, archetype.shared.to_vec())?;
        let neighbours = &mut self.tables[from].neighbours;
        neighbours.resize(neighbours.len().max(id.0 + 1), None);
        neighbours[id.0] = Some(to);
        Ok(to)
    }

    /// The table like `slab`'s but for its shared `T`, or `None` if that is `slab`'s own.
    pub fn with_shared<T: Component + Eq + Hash>(
        &mut self,
        registry: &Registry,
        slab: usize,
        value: Option<T>,
    ) -> Result<Option<usize>, Error> {
        let value = value.map(|value| self.intern(value));
        let archetype = self.slabs[slab].archetype();
        let others = archetype.shared.iter().filter(|shared| !shared.value.is::<T>()).cloned();
        let ids = archetype.columns.iter().map(|column| column.info.id).collect();
        let to = self.find(registry, ids, others.chain(value).collect())?;
        Ok((to != self.owners[slab].table).then_some(to))
    }

    pub fn intern<T: Component + Eq + Hash>(&mut self, value: T) -> SharedValue {
        let values = self
            .shared_values
            .entry(TypeId::of::<T>())
            .or_insert_with(|| Box::new(FxHashMap::<Arc<T>, usize>::default()));
        let values: &mut FxHashMap<Arc<T>, usize> =
            values.downcast_mut().expect("filed by its type");
        let next = values.len();
        let entry = values.entry(Arc::new(value));
        let value = Arc::clone(entry.key());
        let number = *entry.or_insert(next);
        SharedValue { key: (TypeId::of::<T>(), number), name: type_name::<T>(), value }
    }

    /// The number of a slab of `table` that has room. Add a row to it, then call [`Self::grew`].
    #[inline]
    pub fn slab_with_room(&mut self, table: usize, now: Version) -> usize {
        let Table { slabs, full, size, .. } = &self.tables[table];
        match slabs.get(*full) {
            Some(&number) => number,
            // A new slab about doubles the table's room, and nothing is copied.
            None => self.add_slab(table, size + 1, now),
        }
    }

    /// Adds an empty slab to the end of a table, with at least `wanted` chunks if slabs may be that
    /// large. Add a row to it at once.
    pub fn add_slab(&mut self, table: usize, wanted: usize, now: Version) -> usize {
        let size = wanted.min(self.largest_slab).next_power_of_two();
        let pooled = self.pool(size).pop();
        let Table { archetype, slabs, size: total, .. } = &mut self.tables[table];
        let slab = if let Some(pooled) = pooled {
            self.slabs[pooled].reuse(archetype, now);
            pooled
        } else {
            assert!(self.slabs.len() < self.most_slabs, "too many chunks");
            self.slabs.push(Slab::new(size, archetype, now));
            self.owners.push(Owner::default());
            self.slabs.len() - 1
        };
        if slabs.is_empty() {
            self.occupied.insert(self.occupied.partition_point(|&other| other < table), table);
        }
        self.owners[slab] = Owner { table, position: slabs.len() };
        slabs.push(slab);
        *total += size;
        slab
    }

    /// To be called when a slab has gained a row.
    #[inline]
    pub fn grew(&mut self, slab: usize) {
        if self.slabs[slab].is_full() {
            let table = self.table_of(slab);
            self.move_to(slab, self.tables[table].full);
            self.tables[table].full += 1;
        }
    }

    /// To be called when a slab has lost a row.
    #[inline(always)]
    pub fn shrank(&mut self, slab: usize) {
        let Owner { table, position } = self.owners[slab];
        if position < self.tables[table].full || self.slabs[slab].len() == 0 {
            self.refile(slab);
        }
    }

    /// Moves a slab that is no longer full, or is now empty, to its proper place.
    #[cold]
    fn refile(&mut self, slab: usize) {
        let Owner { table, position } = self.owners[slab];
        if position < self.tables[table].full {
            self.tables[table].full -= 1;
            self.move_to(slab, self.tables[table].full);
        }
        if self.slabs[slab].len() == 0 {
            self.move_to(slab, self.tables[table].slabs.len() - 1);
            self.tables[table].slabs.pop();
            self.retire(table, slab);
        }
    }

    /// Puts a slab that has left its table in the pool.
    fn retire(&mut self, table: usize, slab: usize) {
        let size = self.slabs[slab].size();
        self.pool(size).push(slab);
        self.tables[table].size -= size;
        if self.tables[table].slabs.is_empty() {
            self.occupied.remove(self.occupied.partition_point(|&other| other < table));
        }
    }

    fn pool(&mut self, size: usize) -> &mut Vec<usize> {
        let index = size.ilog2() as usize;
        if self.pools.len() <= index {
            self.pools.resize_with(index + 1, Vec::new);
        }
        &mut self.pools[index]
    }

    #[inline]
    pub fn set_enabled(&mut self, location: Location, column: usize, enabled: bool) {
        let table = self.table_of(location.slab);
        let was_enabled = self.slabs[location.slab].set_enabled(column, location.row, enabled);
        let count = &mut self.tables[table].disabled[column];
        *count -= usize::from(!was_enabled);
        *count += usize::from(!enabled);
    }

    /// Trades a slab's place in its table's list with the slab at `position`.
    fn move_to(&mut self, slab: usize, position: usize) {
        let owner = self.owners[slab];
        let list = &mut self.tables[owner.table].slabs;
        self.owners.swap(slab, list[position]);
        list.swap(owner.position, position);
    }
}
