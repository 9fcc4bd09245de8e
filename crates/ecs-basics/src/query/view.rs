//! A query prepared for looking entities up by their handles.

use super::{Fetch, Filter, Opened, Query};
use crate::Entity;
use crate::entities::Entities;

/// The entities of a [`Query`], by handle.
pub struct View<'w, Q: Fetch> {
    entities: &'w Entities,
    /// By the chunk's number.
    chunks: Vec<Option<Opened<Q>>>,
}

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Prepares for many look-ups, each quicker than [`World::get`](crate::World::get).
    ///
    /// That takes an allocation and a visit to every chunk, and marks all that `Q` could write as
    /// changed.
    pub fn view(self) -> View<'w, Q> {
        let mut chunks: Vec<_> = self.storage.chunks().iter().map(|_| None).collect();
        for table in self.storage.tables().iter().filter(|table| self.admits(table)) {
            for &number in &table.chunks {
                chunks[number] = self.open(number);
            }
        }
        View { entities: self.storage.entities(), chunks }
    }
}

impl<Q: Fetch> View<'_, Q> {
    /// What the query has for `entity`, if that is one of its entities.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let location = self.entities.locate(entity)?;
        let chunk = self.chunks[location.chunk()].as_ref()?;
        let is_wanted = chunk.rows == u128::MAX || chunk.rows >> location.row() & 1 == 1;
        // SAFETY: the row is wanted, and the item borrows the view, so there is one at a time.
        is_wanted.then(|| unsafe { Q::item(chunk.arrays, location.row()) })
    }
}
