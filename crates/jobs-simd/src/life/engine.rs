//! Two grids, and the step from one to the other, shared among threads.

use fearless_simd::Level;
use rayon::prelude::*;

use super::grid::clear_border;
use super::{Edges, Grid, Rule, kernel};

/// Rows in one call of the kernel. It crosses them once for each strip, so they should stay in
/// the first-level cache; and it reads two more, so they should not be few.
const BAND_ROWS: usize = 32;

/// The least work worth handing to another thread: about as long as waking one takes.
const JOB_WORDS: usize = 8192;

/// A running game. It holds two grids, and so takes two bits a cell.
#[derive(Clone, Debug)]
pub struct Life {
    current: Grid,
    next: Grid,
    rule: Rule,
    edges: Edges,
    generation: u64,
    level: Level,
}

impl Life {
    /// A game at generation 0.
    pub fn new(start: Grid, rule: Rule, edges: Edges) -> Self {
        let next = Grid::new(start.size());
        Self { current: start, next, rule, edges, generation: 0, level: Level::new() }
    }

    /// Chooses between the processor's widest vector instructions, which is the default, and
    /// portable code. The cells come out the same.
    pub fn set_simd(&mut self, on: bool) {
        self.level = if on { Level::new() } else { Level::fallback() };
    }

    /// Moves on one generation. A large grid is shared among the threads of the current rayon pool.
    pub fn step(&mut self) {
        if self.edges == Edges::Wrap {
            self.current.wrap_border();
            self.next.clear_top_and_bottom();
        }
        let (current, level, rule) = (&self.current, self.level, self.rule);
        let stride = current.stride();
        let step_band = |(index, band): (usize, &mut [u64])| {
            kernel::step_band(level, rule, current.surroundings(index * BAND_ROWS), band, stride);
            clear_border(band, stride, current.size().width());
        };

        let (rows, band_words) = (self.next.rows_mut(), BAND_ROWS * stride);
        if rows.len() < 2 * JOB_WORDS || rayon::current_num_threads() == 1 {
            rows.chunks_mut(band_words).enumerate().for_each(step_band);
        } else {
            let bands = rows.par_chunks_mut(band_words).enumerate();
            bands.with_min_len(JOB_WORDS.div_ceil(band_words)).for_each(step_band);
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.generation += 1;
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

#[cfg(test)]
#[path = "../../tests/plain/mod.rs"]
mod plain;

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::life::Size;

    /// Every level that this processor can run.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![Level::fallback(), best];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(best.as_sse2().map(Level::Sse2));
            levels.extend(best.as_sse4_2().map(Level::Sse4_2));
            levels.extend(best.as_avx2().map(Level::Avx2));
        }
        levels
    }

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

        for level in levels() {
            let mut life = Life { level, ..Life::new(start.clone(), rule, edges) };
            (0..steps).for_each(|_| life.step());
            // Equal grids have equal borders too, so this also finds life in the spare bits.
            assert_eq!(life.grid(), &expected, "{rule}, {edges:?}, {level:?}");
        }
    }

    #[test]
    fn every_level_matches_the_plain_loop_around_word_vector_and_band_edges() {
        let mut rng = Rng::with_seed(7);
        let widths = [1, 2, 3, 62, 63, 64, 65, 127, 128, 129, 510, 511, 512, 513, 575, 640, 1025];
        for width in widths {
            for height in [1, 2, 3, BAND_ROWS, BAND_ROWS + 1] {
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
        let start = Grid::random(Size::new(130, 70).unwrap(), 3);
        for count in 0..=8 {
            for rule in [format!("B{count}/S"), format!("B/S{count}")] {
                assert_steps_as_the_plain_loop(&start, rule.parse().unwrap(), Edges::Dead, 1);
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
