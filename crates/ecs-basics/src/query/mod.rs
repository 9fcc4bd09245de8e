//! Finding the entities that have certain components, and borrowing those.
//!
//! # Why no two references alias
//! A query that writes holds the `&mut World`. If it shares that with other queries, `claims.rs` has
//! checked that none of them can reach what it writes. It is refused if it names a component twice
//! and writes it. And every way of running it consumes it, and hands out each row once. A look-up, a
//! reborrow or a [`View`] can hand a row out again, but only when the last borrow has ended.

pub mod claims;
mod cursor;
mod fetch;
mod filter;
mod iter;
mod lookup;
mod narrow;
mod parallel;
mod pieces;
mod prefetch;
mod together;
mod view;

use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use self::claims::Claim;
pub use self::fetch::{Fetch, ReadOnly, Shared};
pub use self::filter::Filter;
use self::filter::{Condition, Either, SharedIs};
pub use self::iter::Iter;
pub use self::narrow::{With, Without};
pub use self::together::QuerySet;
pub use self::view::View;
use crate::storage::{Piece, Slab, Storage, Table};
use crate::{Component, MAX_CAPACITY, Version};

/// The entities that have all that `Q` asks for. Narrow it, then loop over it.
///
/// A component that is [disabled](crate::World::set_enabled) counts as missing. The order of the
/// entities follows from the world's history alone, but a structural change may alter it.
#[must_use = "a query does nothing until it is looped over"]
pub struct Query<'w, Q: Fetch, F: Filter = ()> {
    storage: &'w Storage,
    ids: Q::Ids,
    filter: F,
    /// Whether other systems may be running on other threads.
    is_parallel: bool,
    fetch: PhantomData<fn() -> Q>,
}

impl<Q: Fetch, F: Filter> fmt::Debug for Query<'_, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Query<{}>", type_name::<Q>())
    }
}

impl<'w, Q: Fetch> Query<'w, Q> {
    #[inline]
    pub(crate) fn exclusive(storage: &'w mut Storage) -> Self {
        // SAFETY: nothing else can use the storage while it is borrowed.
        unsafe { Self::unchecked(storage) }
    }

    #[inline]
    pub(crate) fn reading(storage: &'w Storage) -> Self
    where
        Q: ReadOnly,
    {
        // SAFETY: `Q` writes nothing, and whatever could write would hold the `&mut World`.
        unsafe { Self::unchecked(storage) }
    }

    /// A query for a system that may run at the same time as others.
    ///
    /// # Safety
    /// As for [`Self::unchecked`].
    pub(crate) unsafe fn parallel(storage: &'w Storage) -> Self {
        // SAFETY: the caller makes the same promise to us.
        Self { is_parallel: true, ..unsafe { Self::unchecked(storage) } }
    }

    /// # Safety
    /// During `'w`, nothing else refers to what this query writes, or writes what it reads.
    #[inline]
    unsafe fn unchecked(storage: &'w Storage) -> Self {
        claims::assert_no_repeats::<Q>();
        let ids = Q::ids(&storage.registry);
        Self { storage, ids, filter: (), is_parallel: false, fetch: PhantomData }
    }
}

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Keeps the entities that have a `T`.
    pub fn with<T: Component>(self) -> Query<'w, Q, impl Filter + use<Q, F, T>> {
        let id = self.storage.registry.find::<T>();
        self.and(Condition::With(id))
    }

    /// Keeps the entities that have no `T`.
    pub fn without<T: Component>(self) -> Query<'w, Q, impl Filter + use<Q, F, T>> {
        let id = self.storage.registry.find::<T>();
        self.and(Condition::Without(id))
    }

    /// Keeps the entities that have an `A`, a `B`, or both. Other libraries call this filter `Or`.
    pub fn with_either<A: Component, B: Component>(
        self,
    ) -> Query<'w, Q, impl Filter + use<Q, F, A, B>> {
        let ids = [self.storage.registry.find::<A>(), self.storage.registry.find::<B>()];
        self.and(Either(ids))
    }

    /// Keeps the entities whose `T` may have changed since a [checkpoint](crate::World::checkpoint).
    ///
    /// That is known by the chunk: it counts if any of its `T`s was handed out for writing, enabled
    /// or disabled, or if it gained or lost an entity.
    ///
    /// # Panics
    /// In a [parallel system](crate::Schedule::parallel), unless the query asks for `&T` or
    /// `&mut T`. Another system could be writing `T`, so the result would depend on timing.
    pub fn changed<T: Component>(self, since: Version) -> Query<'w, Q, impl Filter + use<Q, F, T>> {
        if self.is_parallel {
            let mut is_borrowed = false;
            Q::each_claim(&mut |claim: Claim| {
                is_borrowed |= claim.is_borrow() && claim.id == TypeId::of::<T>();
            });
            let name = type_name::<T>();
            assert!(is_borrowed, "to use `changed` in a parallel system, ask for `&{name}` too");
        }
        let id = self.storage.registry.find::<T>();
        self.and(Condition::Changed(id, since))
    }

    /// Keeps the entities whose shared `T` equals `value`.
    pub fn with_shared<'v, T: Component + Eq>(
        self,
        value: &'v T,
    ) -> Query<'w, Q, impl Filter + use<'v, Q, F, T>> {
        self.and(SharedIs(value))
    }

    /// How many entities there are. It marks nothing as changed, and reads no component.
    pub fn count(self) -> usize {
        self.candidates().map(|(places, number)| self.count_in(places, number)).sum()
    }

    /// The same query for a shorter time, so that this one can be used again afterwards.
    ///
    /// ```compile_fail,E0499
    /// # let mut world = ecs_basics::World::new();
    /// let mut numbers = world.query::<&mut i32>();
    /// for first in numbers.reborrow() {
    ///     for second in numbers.reborrow() {
    ///         *first += *second;
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn reborrow(&mut self) -> Query<'_, Q, F> {
        Query { ..*self }
    }

    fn and<G: Filter>(self, condition: G) -> Query<'w, Q, (F, G)> {
        Query {
            storage: self.storage,
            ids: self.ids,
            filter: (self.filter, condition),
            is_parallel: self.is_parallel,
            fetch: PhantomData,
        }
    }

    /// Where the components are in a table's slabs, if the query may want any of its entities.
    #[inline]
    fn places(&self, table: &Table) -> Option<Q::Places> {
        Q::places(self.ids, table).filter(|_| self.filter.admits(table))
    }

    /// The number of each slab that may have wanted rows, with its table's places.
    fn candidates(&self) -> impl Iterator<Item = (Q::Places, usize)> {
        let tables = self.storage.occupied_tables().iter().map(|&at| &self.storage.tables()[at]);
        let wanted = tables.filter_map(|table| Some((self.places(table)?, table)));
        wanted.flat_map(|(places, table)| table.slabs.iter().map(move |&number| (places, number)))
    }

    /// The slab as one piece, if the query is sure to want either all of its rows or none.
    #[inline]
    fn whole<'s>(&self, slab: &'s Slab) -> Option<Piece<'s>> {
        Piece::whole(slab).filter(|_| !self.filter.needs_chunks())
    }

    fn count_in(&self, places: Q::Places, number: usize) -> usize {
        let slab = &self.storage.slabs()[number];
        match self.whole(slab) {
            Some(whole) if self.rows(places, whole) == 0 => 0,
            Some(_) => slab.len(),
            None => self.count_in_chunks(places, slab, 0..slab.used_chunks()),
        }
    }

    fn count_in_chunks(&self, places: Q::Places, slab: &Slab, chunks: Range<usize>) -> usize {
        chunks.map(|chunk| self.rows(places, Piece::chunk(slab, chunk)).count_ones() as usize).sum()
    }

    /// A bit for each wanted row.
    #[inline]
    fn rows(&self, places: Q::Places, piece: Piece<'_>) -> u128 {
        piece.rows() & Q::rows(places, piece) & self.filter.rows(piece)
    }

    /// Opens a piece for use. If any row is wanted, what `Q` writes is marked as changed.
    #[inline(always)]
    fn open(&self, places: Q::Places, piece: Piece<'_>) -> Opened<Q> {
        let rows = self.rows(places, piece);
        if rows != 0 {
            Q::stamp(places, piece, self.storage.now);
        }
        Opened { arrays: Q::arrays(places, piece), rows }
    }
}

/// A piece's arrays, and a bit for each row that has yet to be handed out.
struct Opened<Q: Fetch> {
    arrays: Q::Arrays,
    rows: u128,
}

impl<Q: Fetch> Opened<Q> {
    const NOTHING: Self = Self { arrays: Q::NOWHERE, rows: 0 };

    /// Takes the next rows of a chunk that lie side by side and span none of `breaks`.
    #[inline]
    fn take_run(&mut self, breaks: u128) -> Option<Range<usize>> {
        if self.rows == 0 {
            return None;
        }
        if self.rows & !breaks == u128::MAX {
            self.rows = 0;
            return Some(0..MAX_CAPACITY); // The usual case, without the arithmetic.
        }
        let start = self.rows.trailing_zeros();
        let continue_a_run = self.rows & !breaks;
        let after_start = continue_a_run.unbounded_shr(start + 1);
        let end = start + 1 + after_start.trailing_ones();
        self.rows &= u128::MAX.unbounded_shl(end);
        Some(start as usize..end as usize)
    }
}
