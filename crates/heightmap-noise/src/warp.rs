//! The noise at samples that a domain warp has moved off their grid.
//!
//! These samples cannot be stamped, so each one finds its own triangle. But a warp is smooth, so the
//! samples of a block stay close together. That makes two savings possible. Positions are
//! [fixed-point numbers](crate::fixed), and gradients come from a [`Window`].
//!
//! Positions here are in lattice coordinates (i, j), in which a pair of triangles is a unit square.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use crate::block::{Block, Layer};
use crate::fixed;
use crate::lanes::falloff;
use crate::simplex::{SKEW, STEEPEST, UNSKEW};
use crate::window::{self, Gradients, Window};

/// The shape of a warped block. The squarer a block is, the fewer lattice points lie near it.
pub const COLUMNS: usize = 64;
pub const ROWS: usize = 32;

const LANES: usize = 8;
/// More than rounding can move a sample, in cells.
const MARGIN: f64 = 0.01;

/// Whether every block of an octave fits in a window. `step` is the distance between the octave's
/// samples, `push` is its largest displacement, and `warp_step` is the step in the warp's own noise.
///
/// This looks only at the settings, and never at one block. Otherwise two tiles could compute their
/// shared edge in different ways.
pub fn fits(step: f64, push: f64, warp_step: f64) -> bool {
    let (width, height) = (COLUMNS as f64, ROWS as f64);
    let diagonal = (width * width + height * height).sqrt();
    // How much the warp's noise, which runs from -1 to 1, can differ within a block.
    let change = (STEEPEST * warp_step * diagonal).min(2.01);
    let [cells, _] = skew(width * step + change * push, height * step + change * push);
    let [farthest, _] = skew(push, push);
    // Rounding out to whole cells adds a lattice point or two at each end.
    cells + 4.0 <= window::SIDE as f64 && farthest * 1.01 < fixed::MAX_PRODUCT
}

/// The lattice coordinates of a point.
#[inline(always)]
fn skew(x: f64, y: f64) -> [f64; 2] {
    let shift = (x + y) * SKEW;
    [x + shift, y + shift]
}

/// The displacements of one block's samples, which all its octaves share.
pub struct Warp {
    /// Along i and along j, for a push of 1.
    displacements: [Layer<COLUMNS, ROWS>; 2],
    /// The least and the greatest of them, along i and along j.
    least: [f64; 2],
    greatest: [f64; 2],
    window: Window,
}

impl Warp {
    pub const NONE: Self = Self {
        displacements: [Layer::ZERO; 2],
        least: [0.0; 2],
        greatest: [0.0; 2],
        window: Window::EMPTY,
    };

    /// Takes a block's displacements along x and along y.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, block: &Block, pushes: &[Layer<COLUMNS, ROWS>; 2]) {
        let mut least = [f32x8::splat(simd, f32::INFINITY); 2];
        let mut greatest = [f32x8::splat(simd, f32::NEG_INFINITY); 2];
        for row in 0..block.rows.min(ROWS) {
            for vector in 0..block.columns.min(COLUMNS) / LANES {
                let at = vector * LANES;
                let x = f32x8::from_slice(simd, &pushes[0].0[row][at..at + LANES]);
                let y = f32x8::from_slice(simd, &pushes[1].0[row][at..at + LANES]);
                let shift = (x + y) * SKEW as f32;
                let skewed = [x + shift, y + shift];
                for axis in 0..2 {
                    skewed[axis].store_slice(&mut self.displacements[axis].0[row][at..at + LANES]);
                    least[axis] = least[axis].min(skewed[axis]);
                    greatest[axis] = greatest[axis].max(skewed[axis]);
                }
            }
        }
        for axis in 0..2 {
            self.least[axis] = least[axis].reduce_min().into();
            self.greatest[axis] = greatest[axis].reduce_max().into();
        }
    }

    /// Sets `noise` to the noise at the block's samples, each moved by `push` times its displacement.
    /// The octave must be one that [`fits`].
    #[inline(always)]
    pub fn sample<S: Simd>(
        &mut self,
        simd: S,
        block: &Block,
        push: f64,
        noise: &mut Layer<COLUMNS, ROWS>,
    ) {
        let corner = self.move_window(block, push);
        // Skewing is linear. So a sample's coordinates are the sum of a part for its column, a part
        // for its row, and its displacement.
        let column_parts = parts::<COLUMNS>(block, 0, corner);
        let row_parts = parts::<ROWS>(block, 1, [0, 0]);

        let vectors = block.columns.min(COLUMNS) / LANES;
        let mut cells = [[0; LANES]; COLUMNS / LANES];
        let mut offsets = [[f32x8::splat(simd, 0.0); 2]; COLUMNS / LANES];
        for (row, noise) in noise.0.iter_mut().enumerate().take(block.rows) {
            // The first loop stores the cells for a whole row. The second reads them back one lane at
            // a time, to find each lane's gradients.
            for vector in 0..vectors {
                let at = vector * LANES;
                let mut position = [u32x8::splat(simd, 0); 2];
                for axis in 0..2 {
                    let column_part = u32x8::from_slice(simd, &column_parts[axis][at..at + LANES]);
                    let displacement = &self.displacements[axis].0[row][at..at + LANES];
                    let pushed = fixed::product(f32x8::from_slice(simd, displacement), push as f32);
                    position[axis] = column_part + row_parts[axis][row] + pushed;
                }
                (cells[vector], offsets[vector]) = locate(position);
            }
            for vector in 0..vectors {
                let corners = self.window.corners(simd, &cells[vector]);
                let values = in_cell(simd, corners, offsets[vector]);
                values.store_slice(&mut noise[vector * LANES..][..LANES]);
            }
        }
    }

    /// Makes the window cover every cell that a sample can lie in. Returns the fixed-point
    /// coordinates of the window's first cell.
    #[inline(always)]
    fn move_window(&mut self, block: &Block, push: f64) -> [u32; 2] {
        let start = skew(block.place(0, 0), block.place(1, 0));
        let end = skew(block.place(0, block.columns - 1), block.place(1, block.rows - 1));
        let first = [0, 1].map(|axis| (start[axis] + push * self.least[axis] - MARGIN).floor());
        let last = [0, 1].map(|axis| (end[axis] + push * self.greatest[axis] + MARGIN).ceil());
        self.window.cover(block.hash, first.map(|at| at as i64), last.map(|at| at as i64));
        first.map(fixed::from_f64)
    }
}

/// What each column (`axis` 0) or each row (`axis` 1) adds to i and to j, less `corner`.
#[inline(always)]
fn parts<const N: usize>(block: &Block, axis: usize, corner: [u32; 2]) -> [[u32; N]; 2] {
    let mut along_i = [0; N];
    let mut along_j = [0; N];
    for index in 0..N {
        let mut point = [0.0; 2];
        point[axis] = block.place(axis, index);
        let [i, j] = skew(point[0], point[1]);
        along_i[index] = fixed::from_f64(i).wrapping_sub(corner[0]);
        along_j[index] = fixed::from_f64(j).wrapping_sub(corner[1]);
    }
    [along_i, along_j]
}

/// Each point's cell in the window, and its offset along x and y from that cell's first corner.
#[inline(always)]
fn locate<S: Simd>([i, j]: [u32x8<S>; 2]) -> ([u32; LANES], [f32x8<S>; 2]) {
    let cells = Window::index(fixed::cell(i), fixed::cell(j));
    let (di, dj) = (fixed::fraction(i), fixed::fraction(j));
    let shift = (di + dj) * UNSKEW as f32;
    (cells.to_array(), [di - shift, dj - shift])
}

/// The noise at (`dx`, `dy`) from the first corner of a cell that has these gradients.
#[inline(always)]
fn in_cell<S: Simd>(simd: S, corners: [Gradients<S>; 4], [dx, dy]: [f32x8<S>; 2]) -> f32x8<S> {
    const G: f32 = UNSKEW as f32;
    let [first, right, below, last] = corners;
    let goes_right = dx.simd_gt(dy);
    let middle = [goes_right.select(right[0], below[0]), goes_right.select(right[1], below[1])];
    let (along, across) = (f32x8::splat(simd, G - 1.0), f32x8::splat(simd, G));
    let middle_dx = dx + goes_right.select(along, across);
    let middle_dy = dy + goes_right.select(across, along);
    bump(simd, first, dx, dy)
        + bump(simd, middle, middle_dx, middle_dy)
        + bump(simd, last, dx + (2.0 * G - 1.0), dy + (2.0 * G - 1.0))
}

#[inline(always)]
fn bump<S: Simd>(simd: S, [gx, gy]: Gradients<S>, dx: f32x8<S>, dy: f32x8<S>) -> f32x8<S> {
    falloff(simd, dx, dy) * (gx * dx + gy * dy)
}

#[cfg(test)]
mod tests {
    use dotlings_kit::Rng;
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::NoiseHash;
    use crate::block::WIDEST;

    /// The largest difference from [`Block::sample`], which uses `f64`s and hashes every corner.
    fn error<S: Simd>(simd: S, first_octave: Block, finer: f64, push: f64) -> f32 {
        let mut pushes = [Layer::ZERO; 2];
        for (layer, shift) in pushes.iter_mut().zip([[31.4, 0.0], [0.0, 27.1]]) {
            first_octave.moved(shift).sample(simd, &[Layer::ZERO; 2], 0.0, layer);
        }
        let octave = first_octave.scaled(finer);
        let mut expected = Layer::ZERO;
        octave.sample(simd, &pushes, push, &mut expected);

        let mut warp = Warp::NONE;
        let mut actual = Layer::ZERO;
        warp.set(simd, &octave, &pushes);
        warp.sample(simd, &octave, push, &mut actual);
        let pairs = actual.0.as_flattened().iter().zip(expected.0.as_flattened());
        pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn a_window_gives_the_general_result_up_to_the_largest_push_that_fits() {
        let mut rng = Rng::with_seed(1);
        for case in 0..200 {
            let distance = [1e2, 1e8][rng.usize(..2)];
            let block = Block {
                origin: [(); 2].map(|()| (rng.f64() - 0.5) * distance),
                step: 10_f64.powf(rng.f64() * 4.0 - 5.0),
                first: [(); 2].map(|()| f64::from(rng.i32(-100_000..100_000))),
                columns: WIDEST * rng.usize(1..=COLUMNS / WIDEST),
                rows: rng.usize(1..=ROWS),
                hash: [NoiseHash::Unity, NoiseHash::Wide][case % 2],
            };
            let finer = 0.5 + rng.f64() * 5.0;
            let mut push = [1000.0, rng.f64()][rng.usize(..2)];
            while !fits(block.step * finer, push, block.step) {
                push *= 0.95;
            }
            let error = dispatch!(Level::new(), simd => error(simd, block, finer, push));
            // An `f32` displacement is rounded in proportion to its size.
            assert!(f64::from(error) < 5e-6 + 3e-6 * push, "case {case}: {error}, push {push}");
        }
    }
}
