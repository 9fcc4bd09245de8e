//! The broad phase: which pairs of bodies are near enough to be worth testing.
//!
//! Testing every pair costs the square of the count. So each body is first filed under the cells
//! of a grid that it will touch, and only bodies that share a cell are paired.
//!
//! That is not enough when thousands of enemies fly into one cell, so a step also has a budget of
//! pairs. When a step would exceed it, each body in a crowded cell is paired with only a few of the
//! others, and with different ones in the next step.

use glam::Vec2;

/// The side of a cell: a little more than most bodies are wide.
const CELL: f32 = 64.0;
/// A step's budget is this many pairs, plus [`PAIRS_PER_ENTRY`] for each entry.
const BASE_PAIRS: usize = 200_000;
const PAIRS_PER_ENTRY: usize = 4;

/// A row in the high half and a column in the low, so that cells sort as one number.
type Cell = u32;

/// A body, filed under one of the cells that it touches.
#[derive(Clone, Copy)]
struct Entry {
    cell: Cell,
    body: u32,
}

struct Member {
    /// The column and row of the first cell that it touches.
    corner: [u16; 2],
    has_priority: bool,
}

/// Bodies are numbered from 0, in the order in which they are added.
#[derive(Default)]
pub struct Grid {
    members: Vec<Member>,
    entries: Vec<Entry>,
    /// Decides which pairs of a crowd have their turn.
    step: u64,
}

impl Grid {
    /// Empties the grid for the next step.
    pub fn clear(&mut self) {
        self.members.clear();
        self.entries.clear();
        self.step += 1;
    }

    /// Adds a body that stays in the box from `min` to `max`. A body with priority loses no pair to
    /// the budget, so only a few bodies may have it.
    pub fn add(&mut self, min: Vec2, max: Vec2, has_priority: bool) {
        // The cast saturates, so all that lies off the grid lands in its edge cells.
        let cell_at = |point: Vec2| (point / CELL).to_array().map(|along| along as u16);
        let corner @ [left, top] = cell_at(min);
        let [right, bottom] = cell_at(max);
        let body = self.members.len() as u32;
        for row in top..=bottom {
            let cells = (left..=right).map(|column| cell([column, row]));
            self.entries.extend(cells.map(|cell| Entry { cell, body }));
        }
        self.members.push(Member { corner, has_priority });
    }

    /// Visits this step's pairs, each once and with the lower number first.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(usize, usize)) {
        self.entries
            .sort_unstable_by_key(|entry| u64::from(entry.cell) << 32 | u64::from(entry.body));
        self.for_each_candidate(|first, second| {
            let a = first.body.min(second.body) as usize;
            let b = first.body.max(second.body) as usize;
            let corners = [a, b].map(|body| self.members[body].corner);
            // Two bodies may share several cells. They are paired only in the first of those.
            if first.cell == cell([0, 1].map(|axis| corners[0][axis].max(corners[1][axis]))) {
                visit(a, b);
            }
        });
    }

    /// Visits pairs of entries that have the same cell. The entries must be sorted.
    fn for_each_candidate(&self, mut visit: impl FnMut(Entry, Entry)) {
        let cells = self.entries.chunk_by(|a, b| a.cell == b.cell);
        let budget = BASE_PAIRS + PAIRS_PER_ENTRY * self.entries.len();
        let wanted = cells.clone().map(count_pairs).fold(0, usize::saturating_add);
        let partners = budget / self.entries.len().max(1);
        for mates in cells {
            if wanted <= budget || count_pairs(mates) <= mates.len() * partners {
                pair_all(mates, &mut visit);
            } else {
                self.pair_priorities(mates, &mut visit);
                self.pair_some(mates, partners, &mut visit);
            }
        }
    }

    /// Visits every pair in which a body has priority.
    fn pair_priorities(&self, mates: &[Entry], visit: &mut impl FnMut(Entry, Entry)) {
        for &first in mates.iter().filter(|&&entry| self.has_priority(entry)) {
            for &second in mates {
                if !self.has_priority(second) || first.body < second.body {
                    visit(first, second);
                }
            }
        }
    }

    /// Visits some of the other pairs. Think of the entries as a ring: each is paired with the next
    /// `partners` entries in one step, with the `partners` after those in the next step, and so on.
    fn pair_some(&self, mates: &[Entry], partners: usize, visit: &mut impl FnMut(Entry, Entry)) {
        let halfway = mates.len() / 2;
        let first_turn = self.step * partners as u64;
        for turn in (first_turn..).take(partners) {
            let distance = 1 + (turn % halfway as u64) as usize;
            // Two entries that are opposite each other would otherwise be paired from both sides.
            let count = if 2 * distance == mates.len() { halfway } else { mates.len() };
            let seconds = mates[distance..].iter().chain(mates);
            for (&first, &second) in mates[..count].iter().zip(seconds) {
                if !self.has_priority(first) && !self.has_priority(second) {
                    visit(first, second);
                }
            }
        }
    }

    fn has_priority(&self, entry: Entry) -> bool {
        self.members[entry.body as usize].has_priority
    }
}

fn cell([column, row]: [u16; 2]) -> Cell {
    u32::from(row) << 16 | u32::from(column)
}

fn count_pairs(mates: &[Entry]) -> usize {
    mates.len().saturating_mul(mates.len() - 1) / 2
}

fn pair_all(mates: &[Entry], visit: &mut impl FnMut(Entry, Entry)) {
    for (index, &first) in mates.iter().enumerate() {
        for &second in &mates[index + 1..] {
            visit(first, second);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Grid {
        /// The entries, and the pairs of entries, that the last step went through.
        pub fn work(&self) -> usize {
            let mut work = self.entries.len();
            self.for_each_candidate(|_, _| work += 1);
            work
        }
    }

    /// The pairs of one step with `count` bodies in one cell. Bodies 3 and 5 have priority.
    fn heap(grid: &mut Grid, count: usize) -> Vec<(usize, usize)> {
        grid.clear();
        (0..count).for_each(|body| grid.add(Vec2::ONE, Vec2::ONE, body == 3 || body == 5));
        let mut pairs = Vec::new();
        grid.for_each_pair(|a, b| pairs.push((a, b)));
        pairs
    }

    #[test]
    fn a_heap_within_the_budget_loses_no_pair() {
        assert_eq!(heap(&mut Grid::default(), 636).len(), 636 * 635 / 2);
    }

    #[test]
    fn in_a_larger_heap_the_pairs_take_turns_except_those_with_priority() {
        for count in [700, 701] {
            let mut grid = Grid::default();
            let mut last_seen = vec![0; count * count];
            for step in 1..=2 {
                let pairs = heap(&mut grid, count);
                assert!(pairs.len() <= BASE_PAIRS + (PAIRS_PER_ENTRY + 2) * count);
                for &(a, b) in &pairs {
                    assert!(a < b && last_seen[a * count + b] < step, "{a} and {b}");
                    last_seen[a * count + b] = step;
                }
                for body in [3, 5] {
                    let own = pairs.iter().filter(|&&(a, b)| a == body || b == body);
                    assert_eq!(own.count(), count - 1);
                }
            }
            let seen = last_seen.iter().filter(|&&step| step > 0);
            assert_eq!(seen.count(), count * (count - 1) / 2);
        }
    }

    #[test]
    fn a_heap_takes_no_pairs_from_a_quiet_cell() {
        let mut grid = Grid::default();
        let quiet = Vec2::splat(1000.0);
        (0..9).for_each(|_| grid.add(quiet, quiet, false));
        (0..20_000).for_each(|_| grid.add(Vec2::ONE, Vec2::ONE, false));
        let mut quiet_pairs = 0;
        grid.for_each_pair(|a, _| quiet_pairs += usize::from(a < 9));
        assert_eq!(quiet_pairs, 9 * 8 / 2);
    }
}
