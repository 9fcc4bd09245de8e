//! Which parts of a grid have to be worked out, and which may sleep.
//!
//! A tile is 512 cells by 32 of the one bit grid: a cache line across. If neither it nor any of the
//! eight tiles around it changed in the last step, it cannot change in the next. Then both buffers
//! hold its cells already, and a step need not touch it at all.
//!
//! A row of tiles is a **band**, and has one `u64` with a bit for each tile. So that 64 are enough,
//! tiles are wider on grids of more than 32,768 columns.

use std::ops::Range;

use super::{Edges, Size};

/// Rows in a band. Fewer would let more cells sleep, but there would be more tiles to keep track of.
pub const BAND_ROWS: usize = 32;
/// Words in a cache line. This is a multiple of every vector's width, so only a row's last tile can
/// end within a vector.
pub const LINE_WORDS: usize = 8;

#[derive(Clone, Debug)]
pub struct Tiles {
    /// Words that hold cells, in a row of the grid and in a row of one tile.
    row_words: usize,
    tile_words: usize,
    /// The bits of all the tiles in a band.
    all: u64,
    /// For each band, the tiles that differ from the generation before, or were edited.
    pub changed: Vec<u64>,
}

impl Tiles {
    /// Tiles that are all awake.
    pub fn new(size: Size) -> Self {
        let row_words = size.width().div_ceil(64);
        let tile_words = row_words.div_ceil(64).next_multiple_of(LINE_WORDS);
        let all = u64::MAX >> (64 - row_words.div_ceil(tile_words));
        Self { row_words, tile_words, all, changed: vec![all; size.height().div_ceil(BAND_ROWS)] }
    }

    pub fn note_edit(&mut self, x: usize, y: usize) {
        self.changed[y / BAND_ROWS] |= 1 << (x / 64 / self.tile_words);
    }

    /// The tiles of a band that the next step has to work out.
    #[inline]
    pub fn awake(&self, band: usize, edges: Edges) -> u64 {
        let (last_band, last_tile) = (self.changed.len() - 1, self.all.ilog2());
        let wraps = edges == Edges::Wrap;
        let above = band.checked_sub(1).unwrap_or(if wraps { last_band } else { band });
        let below = if band < last_band {
            band + 1
        } else if wraps {
            0
        } else {
            band
        };
        let near = self.changed[above] | self.changed[band] | self.changed[below];
        let round = if wraps { near >> last_tile | near << last_tile } else { 0 };
        (near | near << 1 | near >> 1 | round) & self.all
    }

    /// Roughly how many words the next step has to work out in these bands.
    pub fn work(&self, bands: Range<usize>, edges: Edges) -> impl Iterator<Item = usize> {
        let tile = self.tile_words * BAND_ROWS;
        bands.map(move |band| self.awake(band, edges).count_ones() as usize * tile)
    }

    /// The words of a row that these tiles cover, with neighbouring tiles joined.
    pub fn runs(&self, mut tiles: u64) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let first = (tiles != 0).then(|| tiles.trailing_zeros())?;
            let end = first + (tiles >> first).trailing_ones();
            tiles &= u64::MAX.unbounded_shl(end);
            Some(self.words(first).start..self.words(end - 1).end)
        })
    }

    /// Each of these tiles, as its number and the words of a row that it covers.
    pub fn each(&self, mut tiles: u64) -> impl Iterator<Item = (u32, Range<usize>)> {
        std::iter::from_fn(move || {
            let tile = (tiles != 0).then(|| tiles.trailing_zeros())?;
            tiles &= tiles - 1;
            Some((tile, self.words(tile)))
        })
    }

    /// Those of `tiles` in which two versions of a band differ.
    ///
    /// This is kept out of the kernel, where it would cost every vector an instruction or two.
    /// Here it stops at the first difference, and in a busy tile that is the first word.
    #[inline]
    pub fn differing(&self, tiles: u64, before: &[u64], after: &[u64], stride: usize) -> u64 {
        let differs = |Range { start, end }: Range<usize>| {
            let row_differs =
                |row: usize| before[row + start..row + end] != after[row + start..row + end];
            before[start] != after[start] || (0..after.len()).step_by(stride).any(row_differs)
        };
        self.each(tiles).fold(0, |bits, (tile, words)| bits | u64::from(differs(words)) << tile)
    }

    fn words(&self, tile: u32) -> Range<usize> {
        let start = tile as usize * self.tile_words;
        start..self.row_words.min(start + self.tile_words)
    }
}
