//! One generation, at a bit a cell.
//!
//! Cell `x` of a row is bit `x % 64` of the row's word `x / 64`. The rows lie end to end, with a
//! **border** of spare bits all round:
//!
//! ```text
//!            ...... b
//! b b b b b b b .. b     a spare row
//! c c c c c c b .. b     each row: its cells, then at least two spare bits. The first is the
//! c c c c c c b .. b     right neighbour of its last cell; the last is the left neighbour of
//! b b b b b b b .. .     the next row's first cell
//! ```
//!
//! So every cell has eight neighbours in memory, and the kernel needs no case for an edge. The
//! border is all zeros for dead edges, and holds the opposite edges for wrapped ones. So whatever
//! else reads a grid has to leave the border out.

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Size;

/// Words in the widest vector. No row is shorter, and as many lie before and after the rows.
const WIDEST_VECTOR: usize = 8;

/// What lies beyond the edges of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that stay dead, under every rule.
    Dead,
    /// The opposite edge: the grid is a torus.
    Wrap,
}

/// A rectangle of cells, with (0, 0) at the top left.
#[derive(Clone)]
pub struct Grid {
    size: Size,
    /// Words from one row to the next.
    stride: usize,
    pub(super) words: Vec<u64>,
}

impl Grid {
    /// A grid of dead cells.
    pub fn new(size: Size) -> Self {
        let stride = (size.width() + 2).div_ceil(64).max(WIDEST_VECTOR);
        let words = vec![0; (size.height() + 2) * stride + 2 * WIDEST_VECTOR];
        Self { size, stride, words }
    }

    /// A grid in which each cell is alive with a chance of one half.
    pub fn random(size: Size, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self::from_words(size, |_, _| rng.u64(..))
    }

    /// A grid in which a cell is alive if its index, `y * width + x`, is even.
    pub fn even_odd(size: Size) -> Self {
        Self::from_words(size, |_, y| 0x5555_5555_5555_5555 << (y & size.width() & 1))
    }

    /// The same cells in the middle of a grid of another size.
    pub(super) fn resized(&self, size: Size) -> Self {
        let shift = |old: usize, new: usize| (old / 2) as isize - (new / 2) as isize;
        let (dx, dy) =
            (shift(self.size.width(), size.width()), shift(self.size.height(), size.height()));
        Self::from_words(size, |word, y| {
            let old = |word: usize| {
                self.cells(word.wrapping_add_signed(dx.div_euclid(64)), y.wrapping_add_signed(dy))
            };
            bits_from(old(word), old(word + 1), dx.rem_euclid(64) as usize)
        })
    }

    /// `cells` gets the number of a word in its row, and the row.
    fn from_words(size: Size, mut cells: impl FnMut(usize, usize) -> u64) -> Self {
        let mut grid = Self::new(size);
        let rows = grid.rows();
        for (y, row) in grid.words[rows].chunks_exact_mut(grid.stride).enumerate() {
            for (index, word) in row[..size.width().div_ceil(64)].iter_mut().enumerate() {
                *word = cells(index, y);
            }
        }
        grid.kill_border();
        grid
    }

    /// The width and the height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is alive.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.bit(self.bit_of_cell(x, y))
    }

    /// Makes a cell alive or dead.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.set_bit(self.bit_of_cell(x, y), alive);
    }

    /// Makes up to eight cells alive: the cell at `x + n`, if bit `n` of `cells` is set. The caller
    /// makes sure that they are on the grid.
    pub(super) fn add_cells(&mut self, x: usize, y: usize, cells: u8) {
        let first = self.bit_of_cell(x, y);
        let word = (first / 64) as usize;
        let two_words = u128::from(cells) << (first % 64);
        self.words[word] |= two_words as u64;
        self.words[word + 1] |= (two_words >> 64) as u64;
    }

    /// A row as it is stored: cell `x` is bit `x % 64` of word `x / 64`. The bits after the last
    /// cell may be anything.
    ///
    /// # Panics
    /// If the row is outside the grid.
    pub fn words(&self, y: usize) -> &[u64] {
        assert!(y < self.size.height(), "row {y} is outside a {} grid", self.size);
        &self.row(y)[..self.size.width().div_ceil(64)]
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.population_in(0..self.size.width(), 0..self.size.height())
    }

    /// The number of live cells in a rectangle. What lies outside the grid counts as dead.
    pub fn population_in(&self, columns: Range<usize>, rows: Range<usize>) -> u64 {
        let (start, end) = (columns.start, columns.end.min(self.size.width()));
        if start >= end {
            return 0;
        }
        // For the processor's own bit count, which code for any x86-64 may not use.
        dispatch!(Level::new(), _ => self.count(start..end, rows))
    }

    #[inline(always)]
    fn count(&self, Range { start, end }: Range<usize>, rows: Range<usize>) -> u64 {
        let mut live = 0;
        for y in rows.start..rows.end.min(self.size.height()) {
            let words = &self.row(y)[start / 64..=(end - 1) / 64];
            let before = words[0] & !(u64::MAX << (start % 64));
            let after = words[words.len() - 1] & (u64::MAX << 1) << ((end - 1) % 64);
            let all: u32 = words.iter().map(|word| word.count_ones()).sum();
            live += u64::from(all - before.count_ones() - after.count_ones());
        }
        live
    }

    /// The stretches of live cells in a row, from left to right.
    pub(super) fn live_runs(&self, y: usize) -> impl Iterator<Item = Range<usize>> {
        // The first bit from `x` on that differs from `background`.
        let find = move |x: usize, background: u64| {
            (x / 64..self.stride).find_map(|word| {
                let from_x = if word == x / 64 { u64::MAX << (x % 64) } else { u64::MAX };
                let found = (self.cells(word, y) ^ background) & from_x;
                (found != 0).then(|| word * 64 + found.trailing_zeros() as usize)
            })
        };
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = find(end, 0)?;
            end = find(start, u64::MAX)?; // the border ends the last run
            Some(start..end)
        })
    }

    /// Copies each edge into the border beyond the opposite one.
    pub(super) fn wrap_border(&mut self) {
        let (width, height, stride) = (self.size.width(), self.size.height(), self.stride);
        let (first, last) = (self.row_start(0), self.row_start(height - 1));
        self.words.copy_within(last..last + stride, first - stride);
        self.words.copy_within(first..first + stride, last + stride);
        for row_start in (first - stride..=last + stride).step_by(stride) {
            let left = row_start as u64 * 64;
            let right = left + width as u64 - 1;
            self.set_bit(left - 1, self.bit(right));
            self.set_bit(right + 1, self.bit(left));
        }
    }

    /// Zeroes the whole border.
    pub(super) fn kill_border(&mut self) {
        let Range { start, end } = self.rows();
        self.words[..start].fill(0);
        self.words[end..].fill(0);
        clear_border(&mut self.words[start..end], self.stride, self.size.width());
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    /// Every word from the one that holds the top left neighbour of row `y`.
    pub(super) fn surroundings(&self, y: usize) -> &[u64] {
        &self.words[self.row_start(y) - self.stride - 1..]
    }

    /// Where the rows lie among the words.
    pub(super) fn rows(&self) -> Range<usize> {
        self.row_start(0)..self.row_start(self.size.height())
    }

    /// One word of a row, without the border. Off the grid, all is dead.
    fn cells(&self, word: usize, y: usize) -> u64 {
        let on_grid = self.size.width().saturating_sub(word.saturating_mul(64)).min(64);
        if on_grid == 0 || y >= self.size.height() {
            0
        } else {
            self.row(y)[word] & u64::MAX >> (64 - on_grid)
        }
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u64] {
        &self.words[self.row_start(y)..][..self.stride]
    }

    fn row_start(&self, y: usize) -> usize {
        WIDEST_VECTOR + (y + 1) * self.stride
    }

    fn bit_of_cell(&self, x: usize, y: usize) -> u64 {
        let size = self.size;
        assert!(x < size.width() && y < size.height(), "({x}, {y}) is outside a {size} grid");
        self.row_start(y) as u64 * 64 + x as u64
    }

    fn bit(&self, bit: u64) -> bool {
        self.words[(bit / 64) as usize] >> (bit % 64) & 1 == 1
    }

    fn set_bit(&mut self, bit: u64, value: bool) {
        let word = &mut self.words[(bit / 64) as usize];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }
}

/// Zeroes the bits after the last cell in each of `rows`.
#[inline]
pub(super) fn clear_border(rows: &mut [u64], stride: usize, width: usize) {
    for word in width / 64..stride {
        let cells = if word == width / 64 { !(u64::MAX << (width % 64)) } else { 0 };
        for row in rows.chunks_exact_mut(stride) {
            row[word] &= cells;
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same_row = |y| (0..self.stride).all(|word| self.cells(word, y) == other.cells(word, y));
        self.size == other.size && (0..self.size.height()).all(same_row)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {} alive)", self.size, self.population())
    }
}

/// The 64 bits that start at `bit` of the word `low`, and run on into `high`.
#[inline(always)]
pub(super) fn bits_from(low: u64, high: u64, bit: usize) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) >> bit) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_takes_a_bit_a_cell_and_a_thin_border() {
        for side in [1000, 2048, 5000, 7000] {
            let bits = Grid::new(Size::new(side, side).unwrap()).words.len() * 64;
            assert!((bits as f64) < 1.04 * (side * side) as f64, "{bits} bits at {side}");
        }
    }

    #[test]
    fn one_cell_shows_in_its_word_and_makes_two_grids_differ() {
        let empty = Grid::new(Size::new(130, 3).unwrap());
        let mut grid = empty.clone();
        grid.set(66, 2, true);
        grid.set(66, 2, true);
        assert_eq!(grid.words(2), [0, 0b100, 0]);
        assert_ne!(grid, empty);
        assert_ne!(Grid::new(Size::new(131, 3).unwrap()), empty);
    }

    #[test]
    fn even_odd_goes_by_the_index_of_the_cell() {
        for width in [1, 6, 7, 64, 65] {
            let grid = Grid::even_odd(Size::new(width, 3).unwrap());
            assert!((0..width * 3).all(|i| grid.get(i % width, i / width) == (i % 2 == 0)));
            assert_eq!(grid.population(), (width as u64 * 3).div_ceil(2));
        }
    }

    #[test]
    fn rectangles_are_counted_as_cell_by_cell() {
        let mut rng = fastrand::Rng::with_seed(1);
        let grid = Grid::random(Size::new(200, 9).unwrap(), 2);
        for _ in 0..500 {
            let (columns, rows) =
                (rng.usize(..210)..rng.usize(..260), rng.usize(..9)..rng.usize(..12));
            let expected = (0..200 * 9)
                .map(|i| (i % 200, i / 200))
                .filter(|(x, y)| columns.contains(x) && rows.contains(y) && grid.get(*x, *y))
                .count();
            assert_eq!(grid.population_in(columns, rows), expected as u64);
        }
    }
}
