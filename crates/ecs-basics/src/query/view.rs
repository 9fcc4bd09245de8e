//! A query prepared for looking entities up by their handles.

use super::{Fetch, Filter, Opened, Query};
use crate::Entity;
use crate::entities::Entities;

/// The entities of a [`Query`], by handle.
pub struct View<'w, Q: Fetch> {
    entities: &'w Entities,
    /// By the chunk's number, its arrays and its wanted rows: in halves, which are quicker to test.
    chunks: Vec<(Q::Arrays, [u64; 2])>,
}

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Prepares for many look-ups, each quicker than [`World::get`](crate::World::get).
    ///
    /// That takes an allocation and a visit to every chunk, and marks all that `Q` could write as
    /// changed.
    pub fn view(self) -> View<'w, Q> {
        let mut chunks: Vec<_> =
            self.storage.chunks().iter().map(|_| (Q::NOWHERE, [0; 2])).collect();
        for (places, number) in self.candidates() {
            let Opened { arrays, rows } = self.open(places, number);
            chunks[number] = (arrays, [rows as u64, (rows >> 64) as u64]);
        }
        View { entities: self.storage.entities(), chunks }
    }
}

impl<Q: Fetch> View<'_, Q> {
    /// What the query has for `entity`, if that is one of its entities.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let location = self.entities.locate(entity)?;
        let (&(arrays, ref rows), row) = (self.chunks.get(location.chunk())?, location.row());
        let is_wanted = rows[row / 64] >> (row % 64) & 1 == 1;
        // SAFETY: the row is wanted, and the item borrows the view, so there is one at a time.
        is_wanted.then(|| unsafe { Q::item(arrays, row) })
    }
}
