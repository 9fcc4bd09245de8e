//! The inner loop: the next generation of a band of rows.
//!
//! [`adders`](super::adders) counts the live cells, and [`laws`](super::laws) applies the rule.
//! This file feeds them, with two tricks.
//!
//! - **Rolling rows.** The loop walks *down* a strip one vector wide, two rows at a time. Each row
//!   is summed sideways once, and that sum stays in registers to serve the rows above, at and
//!   below it.
//! - **Prefetching.** The processor cannot foresee a walk down strips, so the loop asks for the
//!   next band, in address order, as it goes. Large grids depend on it.
//!
//! All three files use `#[inline(always)]` throughout: code gets the instructions that `dispatch!`
//! chose only if it is inlined into the function that `dispatch!` calls.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Rule;
use super::adders::{Bits, Pair, Row};
use super::laws::{Conway, Law, Polynomial, Selects, needs_eights};
use super::tiles::LINE_WORDS;

/// Writes the next generation of these `words` of some rows to `band`. Where they are no whole
/// number of vectors it writes a few more: true cells, or rubbish in the border.
///
/// `source` starts at the word that holds the top left neighbour of the first row.
pub fn step_band(
    level: Level,
    rule: Rule,
    source: &[u64],
    band: &mut [u64],
    stride: usize,
    words: Range<usize>,
) {
    if rule == Rule::CONWAY {
        dispatch!(level, simd => walk_strips(simd, Conway, source, band, stride, words));
    } else if needs_eights(rule) {
        dispatch!(level, simd => walk_any_rule::<_, true>(simd, rule, source, band, stride, words));
    } else {
        dispatch!(level, simd => walk_any_rule::<_, false>(simd, rule, source, band, stride, words));
    }
}

#[inline(always)]
fn walk_any_rule<S: Simd, const EIGHTS: bool>(
    simd: S,
    rule: Rule,
    source: &[u64],
    band: &mut [u64],
    stride: usize,
    words: Range<usize>,
) {
    match simd.level() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) | Level::Sse4_2(_) | Level::Avx2(_) => {
            walk_strips(simd, Polynomial::<S, EIGHTS>::new(simd, rule), source, band, stride, words)
        }
        _ => walk_strips(simd, Selects::<S, EIGHTS>::new(simd, rule), source, band, stride, words),
    }
}

#[inline(always)]
fn walk_strips<S: Simd>(
    simd: S,
    mut law: impl Law<S>,
    source: &[u64],
    band: &mut [u64],
    stride: usize,
    words: Range<usize>,
) {
    let lanes = Bits::<S>::LEN;
    let mut next_source = source.as_ptr().wrapping_add(band.len() + 2 * stride);
    let mut next_band = band.as_ptr_range().end;
    for x in words.step_by(lanes) {
        // The last strip overlaps the one before it. Doing a few words twice needs no tail loop.
        let x = x.min(stride - lanes);
        let mut above = Row::load(simd, &source[x..]).sum;
        let mut upper = Row::load(simd, &source[x + stride..]);
        let mut lower_start = x + 2 * stride;
        let mut pairs = band.chunks_exact_mut(2 * stride);
        for out in &mut pairs {
            prefetch(&mut next_source, 2 * lanes);
            prefetch(&mut next_band, 2 * lanes);

            let two_rows = &source[lower_start..lower_start + stride + lanes + 2];
            let lower = Row::load(simd, two_rows);
            let pair = Pair::of(upper.sum, lower.sum);
            law.next(upper.cells, pair, above).store_slice(&mut out[x..][..lanes]);
            let below = Row::load(simd, &two_rows[stride..]);
            law.next(lower.cells, pair, below.sum).store_slice(&mut out[x + stride..][..lanes]);
            above = lower.sum;
            upper = below;
            lower_start += 2 * stride;
        }
        // A grid with an odd height has one row left over in its last band.
        let out = pairs.into_remainder();
        if !out.is_empty() {
            let lower = Row::load(simd, &source[lower_start..]);
            let pair = Pair::of(upper.sum, lower.sum);
            law.next(upper.cells, pair, above).store_slice(&mut out[x..][..lanes]);
        }
    }
}

/// Asks for some words, without waiting for them, and moves `address` past them. Any address will
/// do. The words go to the second-level cache, because the current band fills the first.
#[inline(always)]
fn prefetch(address: &mut *const u64, words: usize) {
    // Stable Rust has no prefetch for other processors.
    #[cfg(target_arch = "x86_64")]
    for line in (0..words).step_by(LINE_WORDS) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 has this instruction, and it never faults, whatever the address. The
        // last band of every test asks for lines beyond its grid.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.wrapping_add(line).cast()) };
    }
    *address = address.wrapping_add(words);
}
