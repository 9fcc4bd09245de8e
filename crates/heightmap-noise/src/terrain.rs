//! Octaves of noise added up into heights, a block at a time, as a job.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use jobs_simd::jobs::{JobHandle, parallel_for, schedule};

use crate::block::{Block, Layer, WIDEST};
use crate::warp::{self, Warp};
use crate::{Border, Error, Heightmap, Settings, stamps};

/// The warp along x and along z is the first octave, read this far away, so that they differ.
const WARP_SHIFTS: [[f64; 2]; 2] = [[31.4, 0.0], [0.0, 27.1]];

/// Settings that have been checked, ready to fill heightmaps.
///
/// A height is from 0 to 1. Sample (x, z) is stored at `z * resolution + x`.
#[derive(Clone, Debug)]
pub struct Terrain {
    settings: Settings,
    /// Each octave's frequency, and its share of the height.
    octaves: Vec<(f64, f32)>,
    level: Level,
}

impl Terrain {
    /// Checks the settings.
    ///
    /// # Errors
    /// If one is out of its range or not finite, or if together they would read the noise more than
    /// 10¹¹ from its origin.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let powers = |base: f32| (0..settings.octaves as i32).map(move |n| f64::from(base).powi(n));
        let total: f64 = powers(settings.persistence).sum();
        let frequencies = powers(settings.lacunarity).map(|n| n * f64::from(settings.frequency));
        let shares = powers(settings.persistence).map(|amplitude| (amplitude / total) as f32);
        Ok(Self { settings, octaves: frequencies.zip(shares).collect(), level: Level::new() })
    }

    /// The settings that this terrain was made from.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Chooses between the processor's widest vector instructions, which is the default, and
    /// portable code. The heights come out the same.
    pub fn set_simd(&mut self, on: bool) {
        self.level = if on { Level::new() } else { Level::fallback() };
    }

    /// Chooses one instruction set, so that a benchmark can give a peer the same one.
    #[cfg(feature = "course")]
    #[doc(hidden)]
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Writes the whole map to `heights`, on the threads of the current rayon pool.
    ///
    /// # Panics
    /// If `heights` does not hold `resolution * resolution` samples.
    pub fn fill(&self, heights: &mut [f32]) {
        let side = self.settings.resolution;
        assert_eq!(heights.len(), side * side, "a map of resolution {side} has another length");
        self.fill_rows(0, heights);
    }

    /// Fills a new map with its [border](Self::border), and places it in the world.
    /// [`Heightmap::new`] explains `relief` and `corner`, and [`Heightmap`] has an example.
    ///
    /// [`Settings::tile`] chooses the heights but does not move the map, so give each tile its own
    /// corner.
    pub fn heightmap(&self, relief: f32, corner: impl Into<[f32; 3]>) -> Heightmap {
        let mut heights = vec![0.0; self.settings.resolution.pow(2)];
        self.fill(&mut heights);
        Heightmap::new(heights, self.settings.cell_size(), relief, corner)
            .with_border(self.border())
    }

    /// The heights just outside the map, with the same bits that the neighbouring tiles have there.
    /// [`Surface::with_border`](crate::Surface::with_border) has an example.
    pub fn border(&self) -> Border {
        let side = self.settings.resolution;
        let line = |first: [isize; 2], width: usize| {
            let mut heights = vec![0.0; side];
            self.fill_rectangle(first, width, &mut heights);
            heights
        };
        let outside = [-1, side.cast_signed()];
        Border {
            columns: outside.map(|x| line([x, 0], 1)),
            rows: outside.map(|z| line([0, z], side)),
        }
    }

    /// Schedules [`fill`](Self::fill) as a job, which gives the same buffer back, resized if need be.
    pub fn schedule(&self, mut heights: Vec<f32>) -> JobHandle<Vec<f32>> {
        let terrain = self.clone();
        schedule("heightmap", move || {
            heights.resize(terrain.settings.resolution.pow(2), 0.0);
            terrain.fill(&mut heights);
            heights
        })
    }

    /// Writes part of the map: as many rows as `heights` holds, from `first_row` on.
    ///
    /// # Panics
    /// If those are not whole rows of the map.
    pub fn fill_rows(&self, first_row: usize, heights: &mut [f32]) {
        let side = self.settings.resolution;
        assert!(
            heights.len().is_multiple_of(side) && first_row + heights.len() / side <= side,
            "these are not rows of the map"
        );
        self.fill_rectangle([0, first_row.cast_signed()], side, heights);
    }

    /// Writes rows of `width` samples, from sample `first` of this tile on. They may lie outside it.
    fn fill_rectangle(&self, first: [isize; 2], width: usize, heights: &mut [f32]) {
        if self.settings.warp > 0.0 {
            self.fill_warped(first, width, heights);
        } else {
            self.fill_unwarped(first, width, heights);
        }
    }

    fn fill_unwarped(&self, first: [isize; 2], width: usize, heights: &mut [f32]) {
        parallel_for("heights", heights, stamps::ROWS * width, |start, band| {
            let mut noise = Layer::<{ stamps::COLUMNS }, { stamps::ROWS }>::ZERO;
            let mut sums = Layer::ZERO;
            for x in (0..width).step_by(stamps::COLUMNS) {
                let columns = stamps::COLUMNS.min(width - x);
                let block = self.block(first, [x, start / width], columns, band.len() / width);
                dispatch!(self.level, simd => {
                    for &(frequency, share) in &self.octaves {
                        grid_noise(simd, block.scaled(frequency), &mut noise);
                        self.add_octave(&block, &noise, share, &mut sums);
                    }
                    move_heights(&mut sums, &mut band[x..], columns, width);
                });
            }
        });
    }

    fn fill_warped(&self, first: [isize; 2], width: usize, heights: &mut [f32]) {
        parallel_for("heights", heights, warp::ROWS * width, |start, band| {
            let mut scratch = WarpScratch::ZERO;
            for x in (0..width).step_by(warp::COLUMNS) {
                let columns = warp::COLUMNS.min(width - x);
                let block = self.block(first, [x, start / width], columns, band.len() / width);
                dispatch!(self.level, simd => {
                    self.add_warped_octaves(simd, block, &mut scratch);
                    move_heights(&mut scratch.sums, &mut band[x..], columns, width);
                });
            }
        });
    }

    /// The block, in metres, that starts `offset` samples after sample `first` of this tile.
    fn block(&self, first: [isize; 2], offset: [usize; 2], columns: usize, rows: usize) -> Block {
        let Settings { resolution, world_size, tile, hash, .. } = self.settings;
        let cells = (resolution - 1) as f64;
        let first = [0, 1].map(|axis| first[axis] + offset[axis].cast_signed());
        Block {
            origin: self.settings.offset().map(f64::from),
            step: f64::from(world_size) / cells,
            first: [0, 1].map(|axis| f64::from(tile[axis]) * cells + first[axis] as f64),
            columns: columns.next_multiple_of(WIDEST),
            rows,
            hash,
        }
    }

    #[inline(always)]
    fn add_warped_octaves<S: Simd>(&self, simd: S, block: Block, scratch: &mut WarpScratch) {
        let WarpScratch { pushes, warp, noise, sums } = scratch;
        let first_octave = block.scaled(self.octaves[0].0);
        for (push, shift) in pushes.iter_mut().zip(WARP_SHIFTS) {
            grid_noise(simd, first_octave.moved(shift), push);
        }
        warp.set(simd, &block, pushes);
        for &(frequency, share) in &self.octaves {
            let octave = block.scaled(frequency);
            let push = f64::from(self.settings.warp) * frequency;
            if warp::fits(octave.step, push, first_octave.step) {
                warp.sample(simd, &octave, push, noise);
            } else {
                octave.sample(simd, pushes, push, noise);
            }
            self.add_octave(&block, noise, share, sums);
        }
    }

    #[inline(always)]
    fn add_octave<const WIDTH: usize, const HEIGHT: usize>(
        &self,
        block: &Block,
        noise: &Layer<WIDTH, HEIGHT>,
        share: f32,
        sums: &mut Layer<WIDTH, HEIGHT>,
    ) {
        let ridges = self.settings.ridges;
        for (sums, noise) in sums.0.iter_mut().zip(&noise.0).take(block.rows) {
            for (sum, &noise) in sums[..block.columns].iter_mut().zip(noise) {
                let shape = if ridges { (1.0 - noise.abs()).powi(2) } else { noise * 0.5 + 0.5 };
                *sum += share * shape;
            }
        }
    }
}

type WarpLayer = Layer<{ warp::COLUMNS }, { warp::ROWS }>;

/// A job's working memory for a warped map, on its stack.
struct WarpScratch {
    /// The warp's two noises.
    pushes: [WarpLayer; 2],
    warp: Warp,
    /// One octave.
    noise: WarpLayer,
    /// The octaves so far.
    sums: WarpLayer,
}

impl WarpScratch {
    const ZERO: Self =
        Self { pushes: [Layer::ZERO; 2], warp: Warp::NONE, noise: Layer::ZERO, sums: Layer::ZERO };
}

/// Sets `noise` to the noise at samples that no warp has moved.
#[inline(always)]
fn grid_noise<S: Simd, const WIDTH: usize, const HEIGHT: usize>(
    simd: S,
    block: Block,
    noise: &mut Layer<WIDTH, HEIGHT>,
) {
    if stamps::STEPS.contains(&block.step) {
        stamps::stamp_all(simd, &block, noise);
    } else {
        block.sample(simd, const { &[Layer::ZERO; 2] }, 0.0, noise);
    }
}

/// Copies so many `columns` of `sums` to `heights`, whose rows start `side` apart, and clears `sums`
/// for the next block.
#[inline(always)]
fn move_heights<const WIDTH: usize, const HEIGHT: usize>(
    sums: &mut Layer<WIDTH, HEIGHT>,
    heights: &mut [f32],
    columns: usize,
    side: usize,
) {
    for (row, sums) in heights.chunks_mut(side).zip(&sums.0) {
        for (height, sum) in row[..columns].iter_mut().zip(sums) {
            // Rounding may carry the shares a hair past 1.
            *height = sum.clamp(0.0, 1.0);
        }
    }
    *sums = Layer::ZERO;
}

#[cfg(test)]
mod tests {
    use jobs_simd::course::levels;

    use super::*;

    #[test]
    fn every_vector_level_gives_the_same_bits() {
        for (world_size, warp) in [(250.0, 0.0), (3000.0, 0.0), (500.0, 40.0), (3000.0, 40.0)] {
            let settings = Settings { resolution: 259, world_size, warp, ..Settings::default() };
            let maps = levels::levels().into_iter().map(|(_, level)| {
                let mut heights = vec![f32::NAN; 259 * 259];
                Terrain { level, ..Terrain::new(settings).unwrap() }.fill(&mut heights);
                heights
            });
            assert!(Vec::from_iter(maps).windows(2).all(|pair| pair[0] == pair[1]), "{settings:?}");
        }
    }
}
