//! Finding the entities that have certain components, and borrowing those.
//!
//! # Why no two references alias
//! A query that writes holds the `&mut World`, so it is the only one. It is refused if it names a
//! component twice and writes it. And every way of running it consumes it, and hands out each row
//! once; a [`View`] can hand one out again, but only when the last borrow has ended.

mod fetch;
mod filter;
mod iter;
mod parallel;
mod prefetch;
mod view;

use std::marker::PhantomData;

pub use self::fetch::{Fetch, ReadOnly, Shared};
pub use self::filter::Filter;
use self::filter::{Condition, SharedIs};
pub use self::iter::Iter;
pub use self::view::View;
use crate::storage::{Chunk, Storage, Table};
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
    fetch: PhantomData<fn() -> Q>,
}

impl<'w, Q: Fetch> Query<'w, Q> {
    #[inline]
    pub(crate) fn exclusive(storage: &'w mut Storage) -> Self {
        // All of this is known when `Q` is, so an optimised build keeps none of it.
        Q::each_component(&mut |id, name, writes| {
            let mut uses = 0;
            Q::each_component(&mut |other, _, _| uses += usize::from(other == id));
            assert!(!writes || uses == 1, "a query that writes `{name}` may name it only once");
        });
        Self { ids: Q::ids(&storage.registry), storage, filter: (), fetch: PhantomData }
    }

    #[inline]
    pub(crate) fn reading(storage: &'w Storage) -> Self
    where
        Q: ReadOnly,
    {
        Self { ids: Q::ids(&storage.registry), storage, filter: (), fetch: PhantomData }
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

    /// Keeps the entities whose `T` may have changed since a [checkpoint](crate::World::checkpoint).
    ///
    /// That is known by the chunk: it counts if any of its `T`s was handed out for writing, enabled
    /// or disabled, or if it gained or lost an entity.
    pub fn changed<T: Component>(self, since: Version) -> Query<'w, Q, impl Filter + use<Q, F, T>> {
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
        let rows = |(places, number)| self.rows(places, &self.storage.chunks()[number]);
        self.candidates().map(|chunk| rows(chunk).count_ones() as usize).sum()
    }

    fn and<G: Filter>(self, condition: G) -> Query<'w, Q, (F, G)> {
        Query {
            storage: self.storage,
            ids: self.ids,
            filter: (self.filter, condition),
            fetch: PhantomData,
        }
    }

    /// Where the components lie in a table's chunks, if the query may want any of those.
    #[inline]
    fn places(&self, table: &Table) -> Option<Q::Places> {
        Q::places(self.ids, &table.archetype).filter(|_| self.filter.admits(&table.archetype))
    }

    /// The number of each chunk that may have wanted rows, with its table's places.
    fn candidates(&self) -> impl Iterator<Item = (Q::Places, usize)> {
        let tables =
            self.storage.tables().iter().filter_map(|table| Some((self.places(table)?, table)));
        tables.flat_map(|(places, table)| table.chunks.iter().map(move |&number| (places, number)))
    }

    /// A bit for each wanted row.
    #[inline]
    fn rows(&self, places: Q::Places, chunk: &Chunk) -> u128 {
        let enabled = if chunk.uses_masks() { Q::rows(places, chunk) } else { u128::MAX };
        chunk.rows() & enabled & self.filter.rows(chunk)
    }

    /// Opens a chunk for use. If any row is wanted, what `Q` writes is marked as changed.
    #[inline(always)]
    fn open(&self, places: Q::Places, number: usize) -> Opened<Q> {
        let chunk = &self.storage.chunks()[number];
        let rows = self.rows(places, chunk);
        if rows != 0 {
            Q::stamp(places, chunk, self.storage.now);
        }
        Opened { arrays: Q::arrays(places, chunk), rows }
    }
}

/// A chunk's arrays, and a bit for each row that has yet to be handed out.
struct Opened<Q: Fetch> {
    arrays: Q::Arrays,
    rows: u128,
}

impl<Q: Fetch> Opened<Q> {
    const NOTHING: Self = Self { arrays: Q::NOWHERE, rows: 0 };

    /// Takes the next rows that lie side by side and span none of `breaks`.
    #[inline]
    fn take_run(&mut self, breaks: u128) -> Option<std::ops::Range<usize>> {
        if self.rows == 0 {
            return None;
        }
        if self.rows & !breaks == u128::MAX {
            self.rows = 0;
            return Some(0..MAX_CAPACITY); // The usual case, without the arithmetic.
        }
        let start = self.rows.trailing_zeros();
        let end = start + 1 + ((self.rows & !breaks) >> start >> 1).trailing_ones();
        self.rows &= u128::MAX.unbounded_shl(end);
        Some(start as usize..end as usize)
    }
}
