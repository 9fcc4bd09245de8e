//! Creating entities, one at a time or in batches.

use std::any::{TypeId, type_name};

use super::{Bundle, Place, Registry, Slab, Storage, Tables, Version, bundle};
use crate::Entity;
use crate::entities::{Entities, Location};
use crate::handles::Supply;

impl Storage {
    /// A `reserved` handle must be an unused one from this storage's supply.
    #[inline]
    pub fn spawn<B: Bundle>(&mut self, bundle: B, reserved: Option<Entity>) -> Entity {
        let Self { registry, entities, tables, bundles, now, .. } = self;
        let (table, places) =
            &*bundles.entry(TypeId::of::<B>()).or_insert_with(|| home_of::<B>(registry, tables));
        let entity = reserved.unwrap_or_else(|| entities.with_supply(Supply::take));
        let number = tables.slab_with_room(*table, *now);
        let mut target =
            Target { entities, slab: &mut tables.slabs[number], number, places, now: *now };
        // SAFETY: the slab has room, and it and the places are those of the bundle's table.
        unsafe { target.add(entity, bundle) };
        tables.grew(number);
        entity
    }

    /// Fills one slab after another, so the table's records change once for each slab, and not
    /// once for each entity.
    #[inline]
    pub fn spawn_batch<B: Bundle>(&mut self, mut batch: impl Iterator<Item = B>) -> Vec<Entity> {
        let Self { registry, entities, tables, bundles, now, .. } = self;
        let (table, places) =
            &*bundles.entry(TypeId::of::<B>()).or_insert_with(|| home_of::<B>(registry, tables));
        let (expected, _) = batch.size_hint();
        entities.reserve(expected);
        let mut spawned = Vec::with_capacity(expected);
        // The batch is the user's code, and may panic. Whenever it runs, no slab of the table is
        // empty, and every full slab has been reported to `grew`.
        while let Some(mut bundle) = batch.next() {
            let number = tables.slab_with_room(*table, *now);
            let slab = &mut tables.slabs[number];
            let mut room = slab.free_rows();
            let mut target = Target { entities, slab, number, places, now: *now };
            // In a debug build, each iterator adapter would put more copies of a bundle on the stack.
            loop {
                let entity = target.entities.with_supply(Supply::take);
                // SAFETY: the loop adds no more rows than the slab has room for. The slab and the
                // places are those of the bundle's table.
                unsafe { target.add(entity, bundle) };
                spawned.push(entity);
                room -= 1;
                if room == 0 {
                    break;
                }
                let Some(next) = batch.next() else { return spawned };
                bundle = next;
            }
            tables.grew(number);
        }
        spawned
    }
}

/// The table for a type of bundle, and the places of its components in the tuple's order.
#[cold]
fn home_of<B: Bundle>(registry: &mut Registry, tables: &mut Tables) -> (usize, Box<[Place]>) {
    let ids = bundle::ids_of::<B>(registry);
    let table = tables
        .find(registry, ids.clone(), Vec::new())
        .unwrap_or_else(|error| panic!("cannot spawn `{}`: {error}", type_name::<B>()));
    let archetype = &tables.tables[table].archetype;
    let places = ids.iter().map(|&id| archetype.place(id).expect("the table has it"));
    (table, places.collect())
}

/// A slab that new entities go into.
struct Target<'s> {
    entities: &'s mut Entities,
    slab: &'s mut Slab,
    number: usize,
    places: &'s [Place],
    now: Version,
}

impl Target<'_> {
    /// # Safety
    /// The slab has room, its archetype is exactly `B`'s components, and `places` are theirs.
    #[inline(always)]
    unsafe fn add<B: Bundle>(&mut self, entity: Entity, bundle: B) {
        let row = self.slab.len();
        self.entities.create(entity, Location { slab: self.number, row });
        // SAFETY: the caller promises that there is room, and `write` fills every column at once.
        unsafe {
            self.slab.push(entity, self.now);
            bundle.write(self.slab, self.places, row);
        }
    }
}
