//! The short list: the candidates that may be in sight of a vector of fish.
//!
//! The grid offers whole cells, and about half of their fish are too far from every lane. A box
//! around the lanes rules those out cheaply, because one test of the box stands for all the lanes.
//! So here the lanes of a vector are free to hold candidates, and many are tested at once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use glam::Vec3;

use crate::lanes::Lanes;

/// In a crowd, the list fills up, and must be used and cleared more than once.
pub const CAPACITY: usize = 256;
/// The number of lanes in the widest vector.
const MOST_LANES: usize = 16;

/// For each byte, the places of its set bits. For example, the entry for `0b1010` starts with 1 and 3.
///
/// AVX-512 has an instruction for this job, called compress. A table is fast on every processor.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let mut count = 0;
        let mut bit = 0;
        while bit < 8 {
            if byte & (1 << bit) != 0 {
                table[byte][count] = bit;
                count += 1;
            }
            bit += 1;
        }
        byte += 1;
    }
    table
};

/// The smallest box, with sides along the axes, that holds a vector of fish.
#[derive(Clone, Copy)]
pub struct BoundingBox<S: Simd> {
    lowest: Lanes<S>,
    highest: Lanes<S>,
}

impl<S: Simd> BoundingBox<S> {
    #[inline(always)]
    pub fn around(simd: S, Lanes { x, y, z }: Lanes<S>) -> Self {
        let lowest = Vec3::new(x.reduce_min(), y.reduce_min(), z.reduce_min());
        let highest = Vec3::new(x.reduce_max(), y.reduce_max(), z.reduce_max());
        Self { lowest: Lanes::splat(simd, lowest), highest: Lanes::splat(simd, highest) }
    }

    /// The squared distance from each place to the nearest point of the box. No fish in the box is
    /// nearer, even after rounding, because its own test rounds in the same way.
    #[inline(always)]
    pub fn distance_squared(self, places: Lanes<S>) -> S::f32s {
        let nearest = Lanes {
            x: places.x.max(self.lowest.x).min(self.highest.x),
            y: places.y.max(self.lowest.y).min(self.highest.y),
            z: places.z.max(self.lowest.z).min(self.highest.z),
        };
        let offset = places - nearest;
        offset.dot(offset)
    }
}

/// Row numbers, in the order in which they were added.
pub struct ShortList<'a> {
    buffer: &'a mut [u32; CAPACITY],
    len: usize,
}

impl<'a> ShortList<'a> {
    #[inline(always)]
    pub fn new(buffer: &'a mut [u32; CAPACITY]) -> Self {
        Self { buffer, len: 0 }
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        CAPACITY - self.len
    }

    /// Whether the list has no room for another vector of rows.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.room() < MOST_LANES
    }

    /// Adds those of the first `rows` whose lanes are true. The list must not be full.
    ///
    /// For each byte of the mask, it writes eight rows, with the wanted ones first, and counts only
    /// those. A branch for each lane would often be mispredicted.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, rows: Range<u32>, is_wanted: S::mask32s) {
        let lanes = S::f32s::LEN;
        let bits = lowest_bits(is_wanted.to_bitmask(), rows.len().min(lanes));
        for first_lane in (0..lanes as u32).step_by(8) {
            let byte = (bits >> first_lane) as u8;
            let wanted_lanes = &SET_BITS[usize::from(byte)];
            let wanted_lanes = u32x8::from_fn(simd, |place| u32::from(wanted_lanes[place]));
            let wanted_rows = wanted_lanes + rows.start + first_lane;
            wanted_rows.store_slice(&mut self.buffer[self.len..][..8]);
            self.len += byte.count_ones() as usize;
        }
    }

    /// Adds one row if it is wanted, without a branch. The list must have room for it.
    #[inline(always)]
    pub fn add_one(&mut self, row: u32, is_wanted: bool) {
        self.buffer[self.len % CAPACITY] = row;
        self.len += usize::from(is_wanted);
    }

    /// Empties the list, and returns the rows that it had.
    #[inline(always)]
    pub fn take(&mut self) -> &[u32] {
        let len = std::mem::take(&mut self.len);
        &self.buffer[..len]
    }
}

/// Clears all but the lowest `count` bits.
#[inline(always)]
fn lowest_bits(bits: u64, count: usize) -> u64 {
    bits & ((1 << count) - 1)
}
