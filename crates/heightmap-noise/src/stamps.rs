//! What a regular grid lets us skip: nearly everything.
//!
//! Simplex noise is a sum of bumps, one for each lattice point. Point by point, most of the work
//! goes on finding the three bumps nearby and hashing them. But on a fine grid, hundreds of samples
//! lie under each bump. So the loops are turned inside out: hash each lattice point once, and **stamp**
//! its bump onto the samples around it. What depends only on the column, or only on the row, is
//! worked out once too, which leaves seven operations for a vector of samples.
//!
//! A bump is exactly 0 beyond its reach, so a stamp may overshoot, and needs no mask. Bumps are added
//! in the lattice's own order, so a sample's bits do not depend on the block that it is in.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::block::{Block, Layer};
use crate::simplex::{REACH_SQUARED, SKEW, UNSKEW, gradient};

/// The steps between samples for which stamping works and pays. Below them, the samples under a
/// bump cannot be counted in an `f32`. Above them, they are too few.
pub const STEPS: Range<f64> = 1e-6..0.2;

/// The shape of a block without a warp. A stamp covers all the rows, so there are few of them.
pub const COLUMNS: usize = 256;
pub const ROWS: usize = 8;

/// A bump's radius, rounded up.
const REACH: f64 = 0.708;

/// Sets `noise` to the noise at the block's samples.
#[inline(always)]
pub fn stamp_all<S: Simd, const WIDTH: usize, const HEIGHT: usize>(
    simd: S,
    block: &Block,
    noise: &mut Layer<WIDTH, HEIGHT>,
) {
    for row in &mut noise.0 {
        row[..block.columns].fill(0.0);
    }
    let (left, right) = (block.place(0, 0) - REACH, block.place(0, block.columns - 1) + REACH);
    let (top, bottom) = (block.place(1, 0) - REACH, block.place(1, HEIGHT - 1) + REACH);
    // Lattice point (i, j) lies at (i, j) - (i + j) * UNSKEW. Solved for i, each side of the
    // rectangle gives a bound.
    let (first_j, last_j) = (top + (left + top) * SKEW, bottom + (right + bottom) * SKEW);
    for j in first_j.ceil() as i64..last_j.floor() as i64 + 1 {
        let (leftward, down) = (j as f64 * UNSKEW, j as f64 * (1.0 - UNSKEW));
        let first_i = ((left + leftward) / (1.0 - UNSKEW)).max((down - bottom) / UNSKEW);
        let last_i = ((right + leftward) / (1.0 - UNSKEW)).min((down - top) / UNSKEW);
        for i in first_i.ceil() as i64..last_i.floor() as i64 + 1 {
            stamp(simd, block, i, j, noise);
        }
    }
}

#[inline(always)]
fn stamp<S: Simd, const WIDTH: usize, const HEIGHT: usize>(
    simd: S,
    block: &Block,
    i: i64,
    j: i64,
    noise: &mut Layer<WIDTH, HEIGHT>,
) {
    let unskew = (i + j) as f64 * UNSKEW;
    let across = Ruler::new(block, 0, i as f64 - unskew);
    let down = Ruler::new(block, 1, j as f64 - unskew);
    let [gx, gy] = gradient(block.hash, i, j);

    let (mut fades, mut tilts) = ([0.0; HEIGHT], [0.0; HEIGHT]);
    for row in 0..HEIGHT {
        let dy = (down.first + row as f32) * down.step + down.rest;
        (fades[row], tilts[row]) = (REACH_SQUARED - dy * dy, gy * dy);
    }
    // The bump is widest in the row that is nearest to its centre.
    let nearest_row = index(-down.first).min(HEIGHT - 1);
    let half_width = fades[nearest_row].max(0.0).sqrt() * across.step.recip() + 1.0;
    let lanes = S::f32s::LEN;
    let start = index(-across.first - half_width) / lanes * lanes;
    let end = index(-across.first + half_width + 1.0).min(block.columns);

    let columns = S::f32s::from_fn(simd, |lane| lane as f32) + across.first;
    for at in (start..end).step_by(lanes) {
        let dx = (columns + f32::from(at as u16)) * across.step + across.rest;
        let (dx_squared, tilt) = (dx * dx, dx * gx);
        for row in 0..HEIGHT {
            let fade = (S::f32s::splat(simd, fades[row]) - dx_squared).max(0.0);
            let bump = (fade * fade) * (fade * fade) * (tilt + tilts[row]);
            let sums = &mut noise.0[row][at..at + lanes];
            (S::f32s::from_slice(simd, sums) + bump).store_slice(sums);
        }
    }
}

/// Rounds down, to no less than 0. Going by way of `u16` saves a dozen instructions on x86-64.
#[inline(always)]
fn index(place: f32) -> usize {
    usize::from(place as u16)
}

/// Measures from a lattice point along one axis: sample `n` of the block lies
/// `(first + n) * step + rest` beyond it.
///
/// `first + n` counts from the sample nearest to the point. That is a small whole number, which an
/// `f32` holds exactly, and it is the same in every block and tile.
struct Ruler {
    first: f32,
    step: f32,
    rest: f32,
}

impl Ruler {
    #[inline(always)]
    fn new(block: &Block, axis: usize, point: f64) -> Self {
        let from_origin = point - block.origin[axis];
        let nearest = (from_origin * block.step.recip()).round_ties_even();
        let rest = nearest * block.step - from_origin;
        Self {
            first: (block.first[axis] - nearest) as f32,
            step: block.step as f32,
            rest: rest as f32,
        }
    }
}
