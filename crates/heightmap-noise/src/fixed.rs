//! Lattice coordinates as **fixed-point** numbers: a `u32` with 8 bits for the cell and 24 bits for
//! the position within the cell.
//!
//! A far tile needs `f64` positions, but a vector holds only half as many of those. So `f64` is used
//! once for each column and each row, and a sample only adds fixed-point numbers. Such a sum is exact,
//! so a sample gets the same bits in every block and tile. The sum wraps around every 256 cells. That
//! does no harm, because we only ask for the distance from a cell nearby.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

const FRACTION_BITS: u32 = 24;
/// One cell.
const ONE: u32 = 1 << FRACTION_BITS;
/// After this many cells, the numbers repeat.
const CELLS: f64 = (1 << (u32::BITS - FRACTION_BITS)) as f64;
/// [`product`] needs a result that is nearer to 0 than this many cells.
pub const MAX_PRODUCT: f64 = CELLS / 2.0;

/// The fixed-point number nearest to `coordinate`.
#[inline(always)]
pub fn from_f64(coordinate: f64) -> u32 {
    // From 2²⁰ to 2²¹, the last bit of an `f64` is worth 2⁻³². Adding 2²⁰ to a fraction therefore
    // leaves its first 32 binary digits in the low bits. Unlike `as`, this is easy to vectorise.
    const ALIGNER: f64 = (1 << 20) as f64;
    let periods = coordinate / CELLS;
    let fraction = periods - periods.floor();
    (fraction + ALIGNER).to_bits() as u32
}

/// `values * factor`, as fixed-point numbers.
#[inline(always)]
pub fn product<S: Simd>(values: f32x8<S>, factor: f32) -> u32x8<S> {
    let scaled = values * (factor * ONE as f32);
    scaled.to_int::<i32x8<S>>().cast_unsigned()
}

/// The cells that the coordinates lie in.
#[inline(always)]
pub fn cell<S: Simd>(coordinates: u32x8<S>) -> u32x8<S> {
    coordinates >> FRACTION_BITS
}

/// The positions within those cells, from 0 to 1.
#[inline(always)]
pub fn fraction<S: Simd>(coordinates: u32x8<S>) -> f32x8<S> {
    let low_bits = (coordinates & (ONE - 1)).cast_signed();
    low_bits.to_float::<f32x8<S>>() * (1.0 / ONE as f32)
}
