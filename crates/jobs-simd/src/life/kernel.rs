//! The inner loop: the next generation of a band of rows.
//!
//! [`adders`](super::adders) counts the live cells, and [`laws`](super::laws) applies the rule.
//! This file feeds them, with two tricks.
//!
//! - **Rolling rows.** The loop walks *down* a strip one vector wide, two rows at a time. Each row
//!   is summed sideways once, and that sum stays in registers to serve the rows above, at and
//!   below it.
//! - **Prefetching.** The processor cannot foresee a walk down strips, so the loop asks for the
//!   next rows, in address order, as it goes. Large grids depend on it.
//!
//! All three files use `#[inline(always)]` throughout: code gets the instructions that `dispatch!`
//! chose only if it is inlined into the function that `dispatch!` calls.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Rule;
use super::adders::{Bits, Pair, Row};
use super::laws::{Conway, Law, Polynomial, Selects, needs_eights};

/// The length of a strip. One pass, and the next that it prefetches, should fit in the first-level
/// cache. But each strip reads two rows more than it writes, so it should not be short.
const PASS_ROWS: usize = 16;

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
        dispatch!(level, simd => walk_band(simd, Conway, source, band, stride, words));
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
    if is_sse_or_avx2(simd.level()) {
        walk_band(simd, Polynomial::<S, EIGHTS>::new(simd, rule), source, band, stride, words);
    } else {
        walk_band(simd, Selects::<S, EIGHTS>::new(simd, rule), source, band, stride, words);
    }
}

#[inline(always)]
fn is_sse_or_avx2(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) | Level::Sse4_2(_) | Level::Avx2(_) => true,
        _ => false,
    }
}

#[inline(always)]
fn walk_band<S: Simd>(
    simd: S,
    mut law: impl Law<S>,
    source: &[u64],
    band: &mut [u64],
    stride: usize,
    words: Range<usize>,
) {
    let pass_words = PASS_ROWS * stride;
    for (pass, rows) in band.chunks_mut(pass_words).enumerate() {
        walk_strips(simd, &mut law, &source[pass * pass_words..], rows, stride, words.clone());
    }
}

/// The inner loop leaves out its bounds checks, which saves 4% to 10% of the time with AVX2.
#[inline(always)]
fn walk_strips<S: Simd>(
    simd: S,
    law: &mut impl Law<S>,
    source: &[u64],
    rows: &mut [u64],
    stride: usize,
    words: Range<usize>,
) {
    let lanes = Bits::<S>::LEN;
    assert!(lanes <= stride, "a row holds at least one vector");
    assert!(source.len() >= rows.len() + 2 * stride + 2, "the source holds every neighbour");
    let paired = rows.len() - rows.len() % (2 * stride);
    let mut next_source = source.as_ptr().wrapping_add(rows.len() + 2 * stride);
    let mut next_rows = rows.as_ptr_range().end;
    for x in words.step_by(lanes) {
        // The last strip overlaps the one before it. Doing a few words twice needs no tail loop.
        let x = x.min(stride - lanes);
        let mut above = Row::load(simd, &source[x..]).sum;
        let mut upper = Row::load(simd, &source[x + stride..]);
        let mut at = x;
        while at < paired {
            prefetch(&mut next_source, 2 * lanes);
            prefetch(&mut next_rows, 2 * lanes);
            let read = at + 2 * stride..at + 3 * stride + lanes + 2;
            // SAFETY: `at` is `x` words into a whole pair of rows, and `x + lanes <= stride`. So
            // `at + stride + lanes <= rows.len()`, and `source` is `2 * stride + 2` words longer.
            let two_rows = unsafe { source.get_unchecked(read) };
            // SAFETY: `at + stride + lanes <= rows.len()`, as just shown.
            let out = unsafe { rows.get_unchecked_mut(at..at + stride + lanes) };

            let lower = Row::load(simd, two_rows);
            let pair = Pair::of(upper.sum, lower.sum);
            law.next(upper.cells, pair, above).store_slice(&mut out[..lanes]);
            let below = Row::load(simd, &two_rows[stride..]);
            law.next(lower.cells, pair, below.sum).store_slice(&mut out[stride..]);
            above = lower.sum;
            upper = below;
            at += 2 * stride;
        }
        // A grid with an odd height has one row left over at the bottom.
        if at < rows.len() {
            let lower = Row::load(simd, &source[at + 2 * stride..]);
            let pair = Pair::of(upper.sum, lower.sum);
            law.next(upper.cells, pair, above).store_slice(&mut rows[at..at + lanes]);
        }
    }
}

/// Asks for some words, without waiting for them, and moves `address` past them. Any address will
/// do.
#[inline(always)]
fn prefetch(address: &mut *const u64, words: usize) {
    // Stable Rust has no prefetch for other processors.
    #[cfg(target_arch = "x86_64")]
    for line in (0..words).step_by(super::tiles::LINE_WORDS) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has this instruction, and it never faults, whatever the address. The
        // last band of every test asks for lines beyond its grid.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.wrapping_add(line).cast()) };
    }
    *address = address.wrapping_add(words);
}
