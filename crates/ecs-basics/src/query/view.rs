//! A query prepared for looking entities up by their handles.

use super::pieces::{Pieces, PiecesBuilder};
use super::{Fetch, Filter, Query, ReadOnly};
use crate::Entity;
use crate::entities::Locator;
use crate::storage::Piece;

/// The direct table may have this many entries for each slab that the query matches. So the size of
/// a view depends on what the query matches, and not on the size of the world.
const ENTRIES_FOR_EACH_SLAB: usize = 16;
/// Any view may have this many entries more. They are quicker to fill than the other table is to build.
const SPARE_ENTRIES: usize = 128;

/// The entities of a [`Query`], by handle.
pub struct View<'w, Q: Fetch> {
    entities: Locator<'w>,
    /// By slab number, the arrays of a slab in which every entity is wanted. That is the usual
    /// case, and the quickest.
    direct: Vec<Option<Q::Arrays>>,
    /// The slabs that are only partly wanted, or whose numbers are too high for the direct table.
    /// Behind a pointer, they take only one register from the caller's loop.
    others: Option<Box<Pieces<Q>>>,
}

// SAFETY: the pointers stand for references to components, all of which are `Send + Sync`.
unsafe impl<Q: Fetch> Send for View<'_, Q> {}
// SAFETY: a `&View` gives only shared references, and only if the view can write nothing.
unsafe impl<Q: Fetch> Sync for View<'_, Q> {}

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Prepares for many look-ups, each quicker than [`World::get`](crate::World::get).
    ///
    /// That takes allocations and a visit to each chunk of the query, and marks all that `Q` could write as
    /// changed.
    pub fn view(self) -> View<'w, Q> {
        let most_entries = SPARE_ENTRIES + self.candidates().count() * ENTRIES_FOR_EACH_SLAB;
        let mut direct = Vec::new();
        let mut others = PiecesBuilder::default();
        for (places, number) in self.candidates() {
            let slab = &self.storage.slabs()[number];
            match self.whole(slab).map(|piece| self.open(places, piece)) {
                Some(whole) if whole.rows == 0 => {}
                Some(whole) if number < most_entries => {
                    direct.resize(direct.len().max(number + 1), None);
                    direct[number] = Some(whole.arrays);
                }
                Some(whole) => others.add_whole(number, whole),
                None => {
                    let pieces = (0..slab.used_chunks()).map(|chunk| Piece::chunk(slab, chunk));
                    let chunks = pieces.map(|piece| self.open(places, piece));
                    others.add_chunks(number, slab.archetype().chunk_rows, chunks);
                }
            }
        }
        View { entities: self.storage.entities().locator(), direct, others: others.build() }
    }
}

impl<Q: Fetch> View<'_, Q> {
    /// What the query has for `entity`, if that is one of its entities.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let (arrays, row) = self.find(entity)?;
        // SAFETY: the row is wanted, and the item borrows the view, so there is one at a time.
        Some(unsafe { Q::item(arrays, row) })
    }

    /// As [`get`](Self::get), for a view that only reads. Several results can be in use together,
    /// and several threads can call it.
    ///
    /// ```compile_fail,E0277
    /// # let mut world = ecs_basics::World::new();
    /// # let ship = world.spawn((1,));
    /// world.query::<&mut i32>().view().read(ship);
    /// ```
    #[inline]
    pub fn read(&self, entity: Entity) -> Option<Q::Item<'_>>
    where
        Q: ReadOnly,
    {
        let (arrays, row) = self.find(entity)?;
        // SAFETY: the row is wanted, and `Q` only reads, so its items may exist together.
        Some(unsafe { Q::item(arrays, row) })
    }

    #[inline]
    fn find(&self, entity: Entity) -> Option<(Q::Arrays, usize)> {
        let location = self.entities.locate(entity)?;
        match self.direct.get(location.slab) {
            Some(&Some(arrays)) => Some((arrays, location.row)),
            _ => self.others.as_ref()?.find(location),
        }
    }
}
