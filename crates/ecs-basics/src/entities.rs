//! The table that says where each entity is stored.

use std::mem;
use std::num::NonZeroU32;

use crate::Entity;
use crate::handles::{SharedSupply, Supply};

/// Where an entity is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    pub slab: usize,
    pub row: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    generation: NonZeroU32,
    /// A [`Location`] in one word, so that eight slots share a cache line. The low bits are the row.
    packed: u32,
}

/// What a slot that has no entity holds in place of a location.
const NOWHERE: u32 = u32::MAX;

impl Slot {
    const EMPTY: Self = Self { generation: NonZeroU32::MIN, packed: NOWHERE };
}

pub struct Entities {
    slots: Vec<Slot>,
    len: usize,
    row_bits: u32,
    /// The supply moves from here to `shared` when a command buffer first needs it. Until then,
    /// spawning takes no lock.
    own: Supply,
    shared: Option<SharedSupply>,
}

impl Entities {
    /// For slabs that have at most this many rows.
    pub fn new(most_rows: usize) -> Self {
        let row_bits = most_rows.next_power_of_two().ilog2();
        Self { slots: Vec::new(), len: 0, row_bits, own: Supply::default(), shared: None }
    }

    /// How many slabs a slot can tell apart. The next number is the slab of `NOWHERE`.
    pub fn most_slabs(&self) -> usize {
        (NOWHERE >> self.row_bits) as usize
    }

    #[inline]
    fn pack(&self, Location { slab, row }: Location) -> u32 {
        debug_assert!(row < 1 << self.row_bits && slab < self.most_slabs());
        (slab << self.row_bits | row) as u32
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn reserve(&mut self, more: usize) {
        self.slots.reserve((self.len + more).saturating_sub(self.slots.len()));
    }

    #[inline(always)]
    pub fn with_supply<R>(&mut self, action: impl FnOnce(&mut Supply) -> R) -> R {
        /// Apart from the caller, so that a world with no command buffers has no code for the lock.
        #[inline(never)]
        fn locked<R>(shared: &SharedSupply, action: impl FnOnce(&mut Supply) -> R) -> R {
            action(&mut shared.lock())
        }

        match &self.shared {
            Some(shared) => locked(shared, action),
            None => action(&mut self.own),
        }
    }

    #[cfg(feature = "save")]
    pub fn copy_supply(&self) -> Supply {
        self.shared.as_ref().map_or_else(|| self.own.clone(), |shared| shared.lock().clone())
    }

    pub fn share_supply(&mut self) -> &SharedSupply {
        self.shared.get_or_insert_with(|| SharedSupply::new(mem::take(&mut self.own)))
    }

    /// Brings to life a handle that was taken from this table's supply.
    #[inline(always)]
    pub fn create(&mut self, entity: Entity, location: Location) {
        let index = entity.index as usize;
        let slot = Slot { generation: entity.generation, packed: self.pack(location) };
        if index == self.slots.len() {
            self.slots.push(slot);
        } else if let Some(reused) = self.slots.get_mut(index) {
            *reused = slot;
        } else {
            self.push_after_gap(index, slot);
        }
        self.len += 1;
    }

    /// Reserved handles can arrive out of order, so there may be a gap to fill.
    #[cold]
    fn push_after_gap(&mut self, index: usize, slot: Slot) {
        self.slots.resize(index, Slot::EMPTY);
        self.slots.push(slot);
    }

    /// Where `entity` is stored, if it is alive.
    #[inline]
    pub fn locate(&self, entity: Entity) -> Option<Location> {
        self.locator().locate(entity).filter(|location| location.slab != self.most_slabs())
    }

    #[inline]
    pub fn locator(&self) -> Locator<'_> {
        Locator { slots: &self.slots, row_bits: self.row_bits }
    }

    /// Records that a live entity has moved.
    #[inline]
    pub fn relocate(&mut self, entity: Entity, location: Location) {
        self.slots[entity.index as usize].packed = self.pack(location);
    }

    /// Frees the slot of a live entity.
    #[inline]
    pub fn destroy(&mut self, entity: Entity) {
        self.slots[entity.index as usize].packed = NOWHERE;
        self.len -= 1;
        self.with_supply(|supply| supply.give_back(entity));
    }
}

/// Just enough of [`Entities`] to find an entity, so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub struct Locator<'e> {
    slots: &'e [Slot],
    row_bits: u32,
}

impl Locator<'_> {
    /// Where `entity` is stored. A handle may match the generation of an empty slot, and then gets
    /// a slab that cannot exist, so the caller must check the slab's number.
    #[inline]
    pub fn locate(self, entity: Entity) -> Option<Location> {
        let slot = self.slots.get(entity.index as usize)?;
        let slab = slot.packed >> self.row_bits;
        let row = slot.packed % (1 << self.row_bits);
        let location = Location { slab: slab as usize, row: row as usize };
        (slot.generation == entity.generation).then_some(location)
    }
}
