//! Finding the chunk that holds a row of a slab, without dividing.

use super::{LARGEST_SLAB, MAX_CAPACITY};

/// The reciprocal has this many bits after its binary point.
const FRACTION_BITS: u32 = 24;

// The reciprocal is rounded up by less than one unit. Even for the last row of the largest slab,
// that error is too small to reach the next chunk.
const _: () = assert!(LARGEST_SLAB * MAX_CAPACITY * MAX_CAPACITY <= 1 << FRACTION_BITS);

/// The capacity of a chunk, with its reciprocal.
///
/// Every change to one entity must find that entity's chunk. A division takes several times as long
/// as a multiplication, so we multiply by `1 / capacity` instead.
#[derive(Clone, Copy)]
pub struct ChunkRows {
    capacity: u32,
    reciprocal: u32,
}

impl ChunkRows {
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity as u32;
        Self { capacity, reciprocal: (1_u32 << FRACTION_BITS).div_ceil(capacity) }
    }

    /// A row of a slab, as a chunk and a row in that chunk.
    #[inline]
    pub fn split(self, row: usize) -> (usize, usize) {
        let chunk = ((row as u64 * u64::from(self.reciprocal)) >> FRACTION_BITS) as usize;
        (chunk, row - chunk * self.capacity as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(miri, ignore = "a million rows, and no unsafe code")]
    fn every_row_of_every_slab_splits_as_division_would() {
        for capacity in 1..=MAX_CAPACITY {
            let chunk_rows = ChunkRows::new(capacity);
            for row in 0..=LARGEST_SLAB * capacity {
                assert_eq!(chunk_rows.split(row), (row / capacity, row % capacity));
            }
        }
    }
}
