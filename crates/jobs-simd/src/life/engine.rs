//! Two grids, and the step from one to the other, shared among threads.

use std::mem;
use std::ops::Range;

use fearless_simd::Level;

use super::grid::clear_border;
use super::tiles::{BAND_ROWS, Tiles};
use super::{Edges, Grid, Rule, Size, kernel};
use dotlings_kit::trace;
use rayon::prelude::*;

/// The least work worth handing to another thread: about as long as waking one takes.
pub(super) const JOB_WORDS: usize = 8192;

/// A running game. It holds two grids, and so takes two bits a cell.
#[derive(Clone, Debug)]
pub struct Life {
    current: Grid,
    tiles: Tiles,
    spare: Spare,
    rule: Rule,
    edges: Edges,
    generation: u64,
    pub(crate) level: Level,
}

/// What a step writes to: the words of the other grid, and the changed tiles of each band.
#[derive(Clone, Debug, Default)]
pub(super) struct Spare {
    pub words: Vec<u64>,
    pub changed: Vec<u64>,
}

impl Spare {
    fn for_game(grid: &Grid, tiles: &Tiles) -> Self {
        Self { words: vec![0; grid.words.len()], changed: tiles.changed.clone() }
    }
}

impl Life {
    /// A game at generation 0.
    pub fn new(mut start: Grid, rule: Rule, edges: Edges) -> Self {
        start.kill_border();
        let tiles = Tiles::new(start.size());
        let spare = Spare::for_game(&start, &tiles);
        Self { current: start, tiles, spare, rule, edges, generation: 0, level: Level::new() }
    }

    /// Chooses between the processor's widest vector instructions, which is the default, and
    /// portable code. The cells come out the same.
    pub fn set_simd(&mut self, on: bool) {
        self.level = if on { Level::new() } else { Level::fallback() };
    }

    /// Moves on one generation. Where much is happening, the work is shared among the threads of
    /// the current rayon pool; where nothing is, none is done.
    pub fn step(&mut self) {
        let _span = trace::span("step");
        let mut spare = self.begin_step();
        let (rows, changed) = (&mut spare.words[self.current.rows()], &mut spare.changed);
        let band_words = BAND_ROWS * self.current.stride();
        if rayon::current_num_threads() > 1 && self.has_work(0..changed.len(), 2 * JOB_WORDS) {
            let bands = rows.par_chunks_mut(band_words).zip(changed).enumerate();
            bands.with_min_len(JOB_WORDS.div_ceil(band_words)).for_each_init(
                || trace::span("tiles"),
                |_, (band, (rows, changed))| *changed = self.step_band(band, rows),
            );
        } else {
            for (band, (rows, changed)) in rows.chunks_mut(band_words).zip(changed).enumerate() {
                *changed = self.step_band(band, rows);
            }
        }
        self.finish_step(spare);
    }

    /// Makes a cell alive or dead.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.current.set(x, y, alive);
        self.tiles.note_edit(x, y);
    }

    /// Changes the rule from the next step on.
    pub fn set_rule(&mut self, rule: Rule) {
        (self.rule, self.tiles) = (rule, Tiles::new(self.current.size()));
    }

    /// Grows or shrinks the grid about its middle. Cells that no longer fit are lost.
    pub fn resize(&mut self, size: Size) {
        self.spare = Spare::default(); // first, so that no more than two grids are ever held
        self.current = self.current.resized(size);
        self.tiles = Tiles::new(size);
        self.spare = Spare::for_game(&self.current, &self.tiles);
    }

    /// The columns and rows of each tile that the next step will work out. The others are asleep.
    pub fn awake_tiles(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let size = self.current.size();
        (0..self.tiles.changed.len()).flat_map(move |band| {
            let rows = band * BAND_ROWS..size.height().min((band + 1) * BAND_ROWS);
            let tiles = self.tiles.each(self.tiles.awake(band, self.edges));
            tiles.map(move |(_, words)| {
                (words.start * 64..size.width().min(words.end * 64), rows.clone())
            })
        })
    }

    /// The current generation's cells.
    pub fn grid(&self) -> &Grid {
        &self.current
    }

    /// The number of steps taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }
}

/// A step in pieces, for [`step`](Life::step) and for [`Background`](super::Background).
impl Life {
    pub(super) fn begin_step(&mut self) -> Spare {
        if self.edges == Edges::Wrap {
            self.current.wrap_border();
        }
        mem::take(&mut self.spare)
    }

    /// Whether these bands have at least about this many words to work out.
    pub(super) fn has_work(&self, bands: Range<usize>, words: usize) -> bool {
        let mut total = 0;
        self.tiles.work(bands, self.edges).any(|work| {
            total += work;
            total >= words
        })
    }

    /// Writes a band's awake tiles to `rows`, and returns those that changed.
    pub(super) fn step_band(&self, band: usize, rows: &mut [u64]) -> u64 {
        let (awake, stride) = (self.tiles.awake(band, self.edges), self.current.stride());
        let (source, width) =
            (self.current.surroundings(band * BAND_ROWS), self.current.size().width());
        for words in self.tiles.runs(awake) {
            let reaches_the_border = words.end * 64 >= width;
            kernel::step_band(self.level, self.rule, source, rows, stride, words);
            if reaches_the_border {
                clear_border(rows, stride, width);
            }
        }
        // A wrapped border can make a still tile at the edge seem changed. That only keeps it awake.
        self.tiles.differing(awake, &source[stride + 1..], rows, stride)
    }

    pub(super) fn finish_step(&mut self, mut spare: Spare) {
        mem::swap(&mut self.current.words, &mut spare.words);
        mem::swap(&mut self.tiles.changed, &mut spare.changed);
        self.spare = spare;
        self.generation += 1;
    }

    /// Only awake tiles were written to, and they stay awake, so no harm was done.
    pub(super) fn abandon_step(&mut self, spare: Spare) {
        self.spare = spare;
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::course::{levels, plain};

    fn random_rule(rng: &mut Rng) -> Rule {
        let mut digits = || ('0'..='8').filter(|_| rng.bool()).collect::<String>();
        format!("B{}/S{}", digits(), digits()).parse().unwrap()
    }

    fn assert_steps_as_the_plain_loop(start: &Grid, rule: Rule, edges: Edges, steps: usize) {
        let (width, height) = (start.size().width(), start.size().height());
        let mut cells: Vec<bool> =
            (0..width * height).map(|i| start.get(i % width, i / width)).collect();
        for _ in 0..steps {
            let before = cells.clone();
            plain::step(&before, &mut cells, width, edges == Edges::Wrap, |alive, n| {
                rule.next(alive, n)
            });
        }
        let mut expected = Grid::new(start.size());
        for (i, &alive) in cells.iter().enumerate() {
            expected.set(i % width, i / width, alive);
        }

        for (_, level) in levels::levels() {
            let mut life = Life { level, ..Life::new(start.clone(), rule, edges) };
            (0..steps).for_each(|_| life.step());
            assert_eq!(life.grid(), &expected, "{rule}, {edges:?}, {level:?}");
            // Equality leaves the border out, and with dead edges no life may be left there.
            assert!(
                edges == Edges::Wrap || life.grid().words == expected.words,
                "{rule}, {level:?}"
            );
        }
    }

    #[test]
    fn every_level_matches_the_plain_loop_around_word_vector_and_band_edges() {
        let mut rng = Rng::with_seed(7);
        let widths = [1, 2, 3, 62, 63, 64, 65, 127, 128, 129, 510, 511, 512, 513, 575, 640, 1025];
        for width in widths {
            for height in [1, 2, 3, 19, BAND_ROWS, BAND_ROWS + 1] {
                let start = Grid::random(Size::new(width, height).unwrap(), rng.u64(..));
                for edges in [Edges::Dead, Edges::Wrap] {
                    assert_steps_as_the_plain_loop(&start, Rule::CONWAY, edges, 3);
                    assert_steps_as_the_plain_loop(&start, random_rule(&mut rng), edges, 3);
                }
            }
        }
    }

    #[test]
    fn each_single_count_matches_the_plain_loop_from_b0_to_s8() {
        let start = every_block(0);
        for count in 0..=8 {
            for rule in [format!("B{count}/S"), format!("B/S{count}")] {
                assert_steps_as_the_plain_loop(&start, rule.parse().unwrap(), Edges::Dead, 1);
            }
        }
    }

    /// A grid with each of the 512 blocks of 3×3 cells, side by side, from row `top` down.
    fn every_block(top: usize) -> Grid {
        let mut grid = Grid::new(Size::new(3 * 512, top + 3).unwrap());
        for block in 0..512 {
            for cell in 0..9 {
                grid.set(3 * block + cell % 3, top + cell / 3, block >> cell & 1 == 1);
            }
        }
        grid
    }

    #[test]
    fn every_block_matches_the_plain_loop_in_both_rows_of_a_pair() {
        let mut rng = Rng::with_seed(5);
        let mut rules = vec![Rule::CONWAY];
        rules.extend((0..40).map(|_| random_rule(&mut rng)));
        for start in [every_block(0), every_block(1)] {
            for &rule in &rules {
                assert_steps_as_the_plain_loop(&start, rule, Edges::Dead, 1);
            }
        }
    }

    #[test]
    fn every_thread_count_matches_the_plain_loop() {
        // Tall and thin: enough words to be shared out, in few enough cells for the plain loop.
        let start = Grid::random(Size::new(21, JOB_WORDS / 2 + 5).unwrap(), 5);
        let mut rng = Rng::with_seed(11);
        for threads in [1, 2, 3, 8] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                assert_steps_as_the_plain_loop(&start, Rule::CONWAY, Edges::Wrap, 2);
                assert_steps_as_the_plain_loop(&start, random_rule(&mut rng), Edges::Dead, 2);
            });
        }
    }
}
