//! Looping over a query on one thread.

use std::ops::Range;
use std::slice;

use super::{Fetch, Filter, Opened, Query};
use crate::storage::Table;

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Loops over slices in place of entities, so that a plain loop over each can be vectorised.
    ///
    /// Each item is a whole chunk; or, where components are disabled, a stretch of one.
    pub fn chunks(self) -> Chunks<'w, Q, F> {
        Chunks(Runs::new(self))
    }
}

impl<'w, Q: Fetch, F: Filter> IntoIterator for Query<'w, Q, F> {
    type Item = Q::Item<'w>;
    type IntoIter = Iter<'w, Q, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        Iter { runs: Runs::new(self), run: None }
    }
}

/// The entities of a [`Query`], one by one.
pub struct Iter<'w, Q: Fetch, F: Filter = ()> {
    runs: Runs<'w, Q, F>,
    run: Option<(Q::Arrays, Range<usize>)>,
}

impl<'w, Q: Fetch, F: Filter> Iterator for Iter<'w, Q, F> {
    type Item = Q::Item<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((arrays, rows)) = &mut self.run
                && let Some(row) = rows.next()
            {
                // SAFETY: `Runs` gives each wanted row once; see the module above for the rest.
                return Some(unsafe { Q::item(*arrays, row) });
            }
            self.run = Some(self.runs.next()?);
        }
    }

    /// A loop inside a loop, which the compiler can unroll. `for_each` and `sum` come through here.
    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, mut result: B, mut combine: G) -> B {
        while let Some((arrays, rows)) = self.run.take().or_else(|| self.runs.next()) {
            for row in rows {
                // SAFETY: as in `next`.
                result = combine(result, unsafe { Q::item(arrays, row) });
            }
        }
        result
    }
}

/// The entities of a [`Query`], as slices.
pub struct Chunks<'w, Q: Fetch, F: Filter = ()>(Runs<'w, Q, F>);

impl<'w, Q: Fetch, F: Filter> Iterator for Chunks<'w, Q, F> {
    type Item = Q::Slices<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: as in `Iter::next`, and a run spans no break.
        self.0.next().map(|(arrays, rows)| unsafe { Q::slices(arrays, rows) })
    }
}

/// The wanted rows of a query, as stretches that lie side by side.
struct Runs<'w, Q: Fetch, F: Filter> {
    query: Query<'w, Q, F>,
    tables: slice::Iter<'w, Table>,
    chunks: slice::Iter<'w, usize>,
    current: Option<Opened<Q>>,
}

impl<'w, Q: Fetch, F: Filter> Runs<'w, Q, F> {
    #[inline]
    fn new(query: Query<'w, Q, F>) -> Self {
        Self { tables: query.storage.tables().iter(), chunks: [].iter(), current: None, query }
    }

    #[inline]
    fn next(&mut self) -> Option<(Q::Arrays, Range<usize>)> {
        loop {
            if let Some(current) = &mut self.current
                && let Some(rows) = current.take_run(Q::breaks(current.arrays))
            {
                return Some((current.arrays, rows));
            }
            match self.chunks.next() {
                Some(&number) => {
                    self.current = self.query.open(number);
                    if self.current.is_some()
                        && let Some(&later) = self.chunks.as_slice().get(AHEAD)
                    {
                        prefetch::<Q>(Q::arrays(
                            self.query.ids,
                            &self.query.storage.chunks()[later],
                        ));
                    }
                }
                None => {
                    self.chunks = self.tables.find(|table| self.query.admits(table))?.chunks.iter()
                }
            }
        }
    }
}

const AHEAD: usize = 1;
const LINES: usize = 4;

#[inline]
fn prefetch<Q: Fetch>(arrays: Q::Arrays) {
    Q::each_array(arrays, &mut |start, size| {
        for line in 0..(size * 2).min(LINES) {
            // SAFETY: no
            unsafe {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                    start.wrapping_add(line * 64).cast(),
                )
            }
        }
    });
}
