//! A block of samples, small enough to stay in the cache through all its octaves, and
//! the general way to find the noise at each.

use fearless_simd::prelude::*;

use crate::NoiseHash;
use crate::cells::Cells;

/// The lanes of the widest vector. A block has a multiple of this many columns.
pub const WIDEST: usize = 16;

/// A number for each sample of a block. Work is done in whole vectors, so there is no tail.
#[derive(Clone)]
#[repr(align(64))]
pub struct Layer<const WIDTH: usize, const HEIGHT: usize>(pub [[f32; WIDTH]; HEIGHT]);

impl<const WIDTH: usize, const HEIGHT: usize> Layer<WIDTH, HEIGHT> {
    pub const ZERO: Self = Self([[0.0; WIDTH]; HEIGHT]);
}

/// Where a block's samples lie in the plane of the noise.
///
/// Samples are numbered across all tiles, and a place is worked out from the number alone, in `f64`.
/// So the edge that two tiles share gets the same bits in both, however far out they lie.
#[derive(Clone, Copy)]
pub struct Block {
    /// The place of sample (0, 0) of tile (0, 0).
    pub origin: [f64; 2],
    /// From one sample to the next.
    pub step: f64,
    /// The number of the block's first sample, across and down: whole numbers.
    pub first: [f64; 2],
    /// The columns that are wanted, rounded up to a multiple of [`WIDEST`].
    pub columns: usize,
    /// The rows that are wanted.
    pub rows: usize,
    /// Which noise this is.
    pub hash: NoiseHash,
}

impl Block {
    /// The same samples, at another frequency.
    pub fn scaled(self, by: f64) -> Self {
        Self { origin: self.origin.map(|at| at * by), step: self.step * by, ..self }
    }

    /// The same samples, in another part of the noise.
    pub fn moved(self, [x, y]: [f64; 2]) -> Self {
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }

    /// Where the sample at `index` along an axis lies on that axis.
    #[inline(always)]
    pub fn place(&self, axis: usize, index: usize) -> f64 {
        self.origin[axis] + (self.first[axis] + f64::from(index as u16)) * self.step
    }

    /// Sets `noise` sample by sample, each pushed aside by `push` times its values in `warp`.
    #[inline(always)]
    pub fn sample<S: Simd, const WIDTH: usize, const HEIGHT: usize>(
        &self,
        simd: S,
        warp: &[Layer<WIDTH, HEIGHT>; 2],
        push: f64,
        noise: &mut Layer<WIDTH, HEIGHT>,
    ) {
        let columns = self.columns.min(WIDTH);
        let mut cells = Cells::ZERO;
        for (row, noise) in noise.0.iter_mut().enumerate().take(self.rows) {
            // The compiler vectorises this loop by itself.
            for at in 0..columns {
                let x = self.place(0, at) + push * f64::from(warp[0].0[row][at]);
                let y = self.place(1, row) + push * f64::from(warp[1].0[row][at]);
                cells.locate(at, x, y);
            }
            cells.noise(simd, self.hash, &mut noise[..columns]);
        }
    }
}
