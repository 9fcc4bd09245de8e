//! A set of components, and how a chunk is laid out for it.
//!
//! ```text
//! | header | Entity × n | component A × n | component B × n | unused |    16,384 bytes
//! ```
//!
//! Each array starts on a cache line. `n`, the capacity, is the most that fits, up to 128.

use std::alloc::Layout;
use std::any::{Any, TypeId};
use std::sync::Arc;

use super::ChunkRows;
use super::component::{ComponentId, ComponentInfo};
use crate::{Entity, Error};

/// The size of every chunk.
pub const CHUNK_BYTES: usize = 16 * 1024;
/// The bytes at the start of a chunk that hold no entity. Unity keeps its bookkeeping there; ours
/// lies beside the chunk, and the room is set aside so that capacities come out the same.
pub const CHUNK_HEADER: usize = 64;
/// The most entities in a chunk: one for each bit of an enable mask.
pub const MAX_CAPACITY: usize = 128;
const CACHE_LINE: usize = 64;

/// Entities with the same components, and equal values of the shared ones.
pub struct Archetype {
    pub capacity: usize,
    pub chunk_rows: ChunkRows,
    /// In the order of their ids.
    pub columns: Box<[Column]>,
    pub shared: Box<[SharedValue]>,
    /// What a chunk's memory must be aligned to.
    pub align: usize,
    /// Where the last array of a chunk ends.
    pub used_bytes: usize,
    pub needs_drop: bool,
    /// By component id, so that finding a column takes no search.
    places: Box<[Option<Place>]>,
}

pub struct Column {
    pub info: ComponentInfo,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Which of the archetype's columns it is.
    pub column: usize,
    /// Where its array starts in a chunk.
    pub offset: usize,
}

#[derive(Clone)]
pub struct SharedValue {
    pub key: SharedKey,
    pub name: &'static str,
    pub value: Arc<dyn Any + Send + Sync>,
}

/// A type, and the number of one of its distinct values.
pub type SharedKey = (TypeId, usize);

impl Archetype {
    pub fn new(infos: Vec<ComponentInfo>, shared: Vec<SharedValue>) -> Result<Self, Error> {
        let layouts: Vec<Layout> = infos.iter().map(|info| info.layout).collect();
        let (capacity, offsets) = lay_out(&layouts).ok_or(Error::TooLarge)?;
        let mut places = vec![None; infos.last().map_or(0, |info| info.id.0 + 1)];
        let columns = infos.into_iter().zip(offsets).enumerate().map(|(column, (info, offset))| {
            let place = Place { column, offset };
            places[info.id.0] = Some(place);
            Column { info, place }
        });
        let columns: Box<[Column]> = columns.collect();
        let end_of = |column: &Column| column.place.offset + capacity * column.info.layout.size();
        let end_of_handles = CHUNK_HEADER + capacity * size_of::<Entity>();
        Ok(Self {
            used_bytes: columns.iter().map(end_of).fold(end_of_handles, usize::max),
            capacity,
            chunk_rows: ChunkRows::new(capacity),
            align: layouts.iter().map(Layout::align).fold(CACHE_LINE, usize::max),
            needs_drop: columns.iter().any(|column| column.info.drop.is_some()),
            columns,
            shared: shared.into(),
            places: places.into(),
        })
    }

    #[inline]
    pub fn place(&self, id: ComponentId) -> Option<Place> {
        *self.places.get(id.0)?
    }

    #[inline]
    pub fn shared<T: 'static>(&self) -> Option<&T> {
        self.shared.iter().find_map(|shared| shared.value.downcast_ref())
    }
}

/// The capacity of a chunk for these components, and where each one's array starts.
/// `None` if not even one entity fits.
pub fn lay_out(components: &[Layout]) -> Option<(usize, Vec<usize>)> {
    let offsets_for = |capacity: usize| {
        let mut end = CHUNK_HEADER + size_of::<Entity>() * capacity;
        let offsets = components.iter().map(|layout| {
            if layout.size() == 0 {
                return Some(0); // A tag has no array, and the chunk's start is aligned for anything.
            }
            let offset = end.checked_next_multiple_of(layout.align().max(CACHE_LINE))?;
            end = offset.checked_add(layout.size().checked_mul(capacity)?)?;
            (end <= CHUNK_BYTES).then_some(offset)
        });
        offsets.collect::<Option<Vec<usize>>>()
    };
    (1..=MAX_CAPACITY).rev().find_map(|capacity| Some((capacity, offsets_for(capacity)?)))
}
