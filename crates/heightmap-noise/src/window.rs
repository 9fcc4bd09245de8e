//! The gradients of a small part of the lattice, hashed once and then looked up.
//!
//! A block has thousands of samples, and usually only a few dozen lattice points lie near them. So
//! it is much cheaper to hash those points into a table than to hash three corners for each sample.
//! The speed then hardly depends on the hash function.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, u32x8};

use crate::NoiseHash;
use crate::simplex::gradient;

/// The most lattice points along each side of a window.
pub const SIDE: usize = 64;

/// A table of gradients, row by row.
///
/// It has spare entries at its end, so that any index below `SIDE * SIDE` has all four corners of a
/// cell. That lets the compiler drop the bounds checks.
pub struct Window([[f32; 2]; SIDE * SIDE + SIDE + 1]);

/// The x parts and the y parts of eight gradients.
pub type Gradients<S> = [f32x8<S>; 2];

impl Window {
    pub const EMPTY: Self = Self([[0.0; 2]; _]);

    /// Hashes the lattice points from `first` to `last`, both included. Cell (0, 0) of the window is
    /// then the cell at `first`.
    pub fn cover(&mut self, hash: NoiseHash, first: [i64; 2], last: [i64; 2]) {
        let [width, height] = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
        let (rows, _) = self.0.as_chunks_mut::<SIDE>();
        for (row, j) in rows[..height].iter_mut().zip(first[1]..) {
            for (entry, i) in row[..width].iter_mut().zip(first[0]..) {
                *entry = gradient(hash, i, j);
            }
        }
    }

    /// The index of cell (`i`, `j`) of the window, for each lane.
    #[inline(always)]
    pub fn index<S: Simd>(i: u32x8<S>, j: u32x8<S>) -> u32x8<S> {
        j * SIDE as u32 + i
    }

    /// The gradients at the corners (0, 0), (1, 0), (0, 1) and (1, 1) of eight cells.
    #[inline(always)]
    pub fn corners<S: Simd>(&self, simd: S, cells: &[u32; 8]) -> [Gradients<S>; 4] {
        let [top_left, top_right] = self.edges(simd, cells, 0);
        let [bottom_left, bottom_right] = self.edges(simd, cells, SIDE);
        [top_left, top_right, bottom_left, bottom_right]
    }

    /// The gradients at both ends of an edge of each cell. The edge starts `offset` entries after the
    /// cell's index.
    ///
    /// The two gradients are neighbours in the table, so one load fetches all four of a lane's
    /// numbers. Eight loads and a transposition take the place of four gather instructions, which are
    /// slow on many processors and missing on others.
    #[inline(always)]
    fn edges<S: Simd>(&self, simd: S, cells: &[u32; 8], offset: usize) -> [Gradients<S>; 2] {
        let mut rows = [f32x8::splat(simd, 0.0); 4];
        for (lane, row) in rows.iter_mut().enumerate() {
            let low = self.edge(simd, cells[lane], offset);
            let high = self.edge(simd, cells[lane + 4], offset);
            *row = low.combine(high);
        }
        let [left_x, left_y, right_x, right_y] = transpose_halves(simd, rows);
        [[left_x, left_y], [right_x, right_y]]
    }

    #[inline(always)]
    fn edge<S: Simd>(&self, simd: S, cell: u32, offset: usize) -> f32x4<S> {
        let start = cell as usize % (SIDE * SIDE) + offset;
        f32x4::from_slice(simd, self.0[start..start + 2].as_flattened())
    }
}

/// Transposes two 4×4 matrices: one in the low halves of the rows, and one in the high halves.
#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let [ac_front, ac_back] = interleave_halves(simd, a, c);
    let [bd_front, bd_back] = interleave_halves(simd, b, d);
    let [first, second] = interleave_halves(simd, ac_front, bd_front);
    let [third, fourth] = interleave_halves(simd, ac_back, bd_back);
    [first, second, third, fourth]
}

/// Interleaves the low halves of `a` and `b`, and also their high halves. No number changes halves.
#[inline(always)]
fn interleave_halves<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    // AVX2 has instructions for exactly this, but the compiler does not find them by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [front, back] = unpack(avx2, a.into(), b.into());
        return [front.simd_into(simd), back.simd_into(simd)];
    }
    let (a_low, a_high) = simd.split_f32x8(a);
    let (b_low, b_high) = simd.split_f32x8(b);
    let (low_front, low_back) = a_low.interleave(b_low);
    let (high_front, high_back) = a_high.interleave(b_high);
    [low_front.combine(high_front), low_back.combine(high_back)]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
        [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
    }
);
