//! The noise along a row of samples that each find their own lattice cell and hash its corners.

use fearless_simd::prelude::*;

use crate::NoiseHash;
use crate::hash::{Halves, wide_index};
use crate::lanes::{in_cell, sum_of_bumps};
use crate::simplex::{PERIOD, SKEW, UNSKEW};

/// The most samples in a row.
const WIDTH: usize = 256;

/// Working memory for one row. The compiler vectorises the plain loops over it by itself.
#[repr(align(64))]
pub struct Cells {
    /// Each sample's lattice cell, as whole numbers.
    i: [f64; WIDTH],
    j: [f64; WIDTH],
    /// Its offset from that cell's first corner.
    dx: [f32; WIDTH],
    dy: [f32; WIDTH],
}

impl Cells {
    pub const ZERO: Self = Self { i: [0.0; _], j: [0.0; _], dx: [0.0; _], dy: [0.0; _] };

    /// Puts sample `at` at the point (`x`, `y`) of the noise.
    #[inline(always)]
    pub fn locate(&mut self, at: usize, x: f64, y: f64) {
        let skew = (x + y) * SKEW;
        let i = (x + skew).floor();
        let j = (y + skew).floor();
        let unskew = (i + j) * UNSKEW;
        self.i[at] = i;
        self.j[at] = j;
        self.dx[at] = (x - i + unskew) as f32;
        self.dy[at] = (y - j + unskew) as f32;
    }

    /// Sets `noise`, which must be whole vectors, to the noise at the first samples.
    ///
    /// This is not inlined, so it is compiled once for each instruction set, and not for each caller.
    #[inline(never)]
    pub fn noise<S: Simd>(&self, simd: S, hash: NoiseHash, noise: &mut [f32]) {
        simd.vectorize(
            #[inline(always)]
            || match hash {
                NoiseHash::Unity => self.unity_noise(simd, noise),
                NoiseHash::Wide => self.wide_noise(simd, noise),
            },
        );
    }

    #[inline(always)]
    fn unity_noise<S: Simd>(&self, simd: S, noise: &mut [f32]) {
        let mut i = [0.0; WIDTH];
        let mut j = [0.0; WIDTH];
        for at in 0..noise.len().min(WIDTH) {
            i[at] = within_period(self.i[at]);
            j[at] = within_period(self.j[at]);
        }
        for (index, out) in noise.chunks_exact_mut(S::f32s::LEN).enumerate() {
            let cell = [vector(simd, &i, index), vector(simd, &j, index)];
            let offset = [vector(simd, &self.dx, index), vector(simd, &self.dy, index)];
            in_cell(simd, cell, offset).store_slice(out);
        }
    }

    #[inline(always)]
    fn wide_noise<S: Simd>(&self, simd: S, noise: &mut [f32]) {
        let count = noise.len().min(WIDTH);
        // Splitting has a loop of its own, so that the hashing can use vectors of 32-bit lanes only.
        let [mut i_low, mut i_high, mut j_low, mut j_high] = [[0; WIDTH]; 4];
        for at in 0..count {
            Halves { low: i_low[at], high: i_high[at] } = Halves::new(to_integer(self.i[at]));
            Halves { low: j_low[at], high: j_high[at] } = Halves::new(to_integer(self.j[at]));
        }
        let [mut first, mut middle, mut last] = [[0.0; WIDTH]; 3];
        for at in 0..count {
            let i = Halves { low: i_low[at], high: i_high[at] };
            let j = Halves { low: j_low[at], high: j_high[at] };
            let [left, right] = [i.column_key(), i.next().column_key()];
            let [top, bottom] = [j.row_key(), j.next().row_key()];
            let goes_right = self.dx[at] > self.dy[at];
            let (column, row) = if goes_right { (right, top) } else { (left, bottom) };
            first[at] = wide_index(left, top) as f32;
            middle[at] = wide_index(column, row) as f32;
            last[at] = wide_index(right, bottom) as f32;
        }
        for (index, out) in noise.chunks_exact_mut(S::f32s::LEN).enumerate() {
            let gradients = [
                vector(simd, &first, index),
                vector(simd, &middle, index),
                vector(simd, &last, index),
            ];
            let offset = [vector(simd, &self.dx, index), vector(simd, &self.dy, index)];
            sum_of_bumps(simd, gradients, offset).store_slice(out);
        }
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, row: &[f32; WIDTH], index: usize) -> S::f32s {
    S::f32s::from_slice(simd, &row[index * S::f32s::LEN..][..S::f32s::LEN])
}

/// A lattice coordinate less whole periods of Unity's hash, which is small enough for an `f32`.
#[inline(always)]
fn within_period(coordinate: f64) -> f32 {
    const LENGTH: f64 = PERIOD as f64;
    (coordinate - (coordinate * LENGTH.recip()).floor() * LENGTH) as f32
}

/// `whole as i64`, for a whole number within ±2⁵¹. Unlike `as`, this is easy to vectorise.
#[inline(always)]
fn to_integer(whole: f64) -> i64 {
    // From 2⁵² to 2⁵³, the last bit of an `f64` is worth 1. This number is in the middle of that range.
    const ALIGNER: f64 = (3_u64 << 51) as f64;
    (whole + ALIGNER).to_bits().wrapping_sub(ALIGNER.to_bits()).cast_signed()
}
