//! Simplex noise at any points, a vector at a time.
//!
//! Lanes cannot each look into a table, so the hash is worked out in floats. All its numbers are
//! whole and below 2²⁴, where an `f32` is exact. Nothing here uses a fused multiply-add, which would
//! make the last bits depend on the processor.

use fearless_simd::prelude::*;

use crate::simplex::{GRADIENTS, LEVEL, PERIOD, REACH_SQUARED, SKEW, SLOPE, UNSKEW};

/// [`snoise`](crate::snoise) for each lane. Call it inside `fearless_simd::dispatch!`, from code
/// that is `#[inline(always)]`.
///
/// ```
/// use heightmap_noise::fearless_simd::{Level, dispatch, f32x8, prelude::*};
/// use heightmap_noise::{snoise, snoise_lanes};
///
/// let values = dispatch!(Level::new(), simd => {
///     let x = f32x8::from_fn(simd, |lane| lane as f32 * 0.1);
///     snoise_lanes(simd, x, f32x8::splat(simd, 2.0)).to_array()
/// });
/// assert!((values[5] - snoise(0.5, 2.0)).abs() < 1e-5);
/// ```
#[inline(always)]
pub fn snoise_lanes<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, x: V, y: V) -> V {
    let skew = x * SKEW as f32 + y * SKEW as f32;
    let (i, j) = ((x + skew).floor(), (y + skew).floor());
    let unskew = i * UNSKEW as f32 + j * UNSKEW as f32;
    in_cell(simd, [i, j], [x - i + unskew, y - j + unskew])
}

/// The noise with Unity's hash at (`dx`, `dy`) from lattice point (`i`, `j`), within that
/// point's two triangles.
#[inline(always)]
pub(crate) fn in_cell<S: Simd, V: SimdFloat<S, Element = f32>>(
    simd: S,
    [i, j]: [V; 2],
    [dx, dy]: [V; 2],
) -> V {
    let (i, j) = (shrink(i), shrink(j));
    let (this_row, next_row) = (shrink(scramble(j)), shrink(scramble(j + 1.0)));
    let first = this_row + i;
    let last = next_row + i + 1.0;
    let middle = dx.simd_gt(dy).select(first + 1.0, next_row + i);
    let gradients = [gradient_index(first), gradient_index(middle), gradient_index(last)];
    sum_of_bumps(simd, gradients, [dx, dy])
}

#[inline(always)]
fn gradient_index<S: Simd, V: SimdFloat<S, Element = f32>>(corner: V) -> V {
    modulo(modulo(scramble(corner), PERIOD), GRADIENTS)
}

/// The noise at (`dx`, `dy`) from a triangle's first corner, given the index of each corner's gradient.
#[inline(always)]
pub(crate) fn sum_of_bumps<S: Simd, V: SimdFloat<S, Element = f32>>(
    simd: S,
    [first, middle, last]: [V; 3],
    [dx, dy]: [V; 2],
) -> V {
    let (zero, one, g) = (V::splat(simd, 0.0), V::splat(simd, 1.0), UNSKEW as f32);
    let goes_right = dx.simd_gt(dy);
    let (a, b) = (goes_right.select(one, zero), goes_right.select(zero, one));
    bump(simd, first, dx, dy)
        + bump(simd, middle, dx + g - a, dy + g - b)
        + bump(simd, last, dx + 2.0 * g - 1.0, dy + 2.0 * g - 1.0)
}

#[inline(always)]
fn bump<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, index: V, dx: V, dy: V) -> V {
    let u = index * (2.0 / GRADIENTS as f32) - 1.0;
    let (gx, gy) = (u - u.round_ties_even(), u.abs() - 0.5);
    let scale = V::splat(simd, LEVEL) - (gx * gx + gy * gy) * SLOPE;
    falloff(simd, dx, dy) * (scale * (gx * dx + gy * dy))
}

/// The weight of a corner at (`dx`, `dy`) from it.
#[inline(always)]
pub(crate) fn falloff<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, dx: V, dy: V) -> V {
    let fade = (V::splat(simd, REACH_SQUARED) - dx * dx - dy * dy).max(0.0);
    (fade * fade) * (fade * fade)
}

#[inline(always)]
fn scramble<S: Simd, V: SimdFloat<S, Element = f32>>(n: V) -> V {
    (n * 34.0 + 1.0) * n
}

/// A number near 0 that hashes as `n` does. Only the hash's last step needs the true remainder.
#[inline(always)]
fn shrink<S: Simd, V: SimdFloat<S, Element = f32>>(n: V) -> V {
    n - (n * (1.0 / PERIOD as f32)).round_ties_even() * PERIOD as f32
}

/// The half keeps a whole multiple from being rounded down to the one before.
#[inline(always)]
fn modulo<S: Simd, V: SimdFloat<S, Element = f32>>(n: V, by: i32) -> V {
    n - ((n + 0.5) * (1.0 / by as f32)).floor() * by as f32
}
