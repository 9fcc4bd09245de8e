//! Asking for a later chunk while working on this one.
//!
//! An array in a chunk is only a few dozen cache lines long, so it ends just as the processor's own
//! prefetcher has caught on, and each chunk would start with a wait. Asking for a whole chunk at
//! once is little better, because only so many requests can be under way. So a loop takes its rows
//! in blocks, and with each block asks for the same rows of a chunk a little further on.

use super::Fetch;

/// How many chunks further on.
pub const AHEAD: usize = 2;
/// Rows in a block.
pub const BLOCK: usize = 32;
/// Large components come in long arrays, which the processor follows by itself.
const MOST_LINES: usize = 16;

/// Asks for the block that starts at `row` in each of the arrays.
#[inline(always)]
pub fn prefetch_block<Q: Fetch>(arrays: Q::Arrays, row: usize) {
    Q::each_array(arrays, &mut |array, size| {
        for line in 0..(BLOCK * size).div_ceil(64).min(MOST_LINES) {
            prefetch_line(array.wrapping_add(row * size + line * 64));
        }
    });
}

#[inline(always)]
fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this instruction, and it never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // Stable Rust has no prefetch for other processors.
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
