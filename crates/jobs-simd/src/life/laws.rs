//! A rule, as logic on bits: from the live cells in a block to the next state of its middle cell.
//!
//! [`Conway`] is a formula for B3/S23. [`Selects`] and [`Polynomial`] both work for any rule, and
//! suit different processors.

use fearless_simd::prelude::*;

use super::Rule;
use super::adders::{Bits, Pair, Sum, Total};

pub trait Law<S: Simd> {
    /// The next state of cells whose blocks hold `pair + third` live cells.
    fn next(&mut self, alive: Bits<S>, pair: Pair<S>, third: Sum<S>) -> Bits<S>;
}

/// B3/S23 never needs the whole total. A total of 3 gives life, and a total of 4 only keeps it.
pub struct Conway;

impl<S: Simd> Law<S> for Conway {
    #[inline(always)]
    fn next(&mut self, alive: Bits<S>, pair: Pair<S>, third: Sum<S>) -> Bits<S> {
        pair.makes_three_or_four(third) & (pair.makes_odd(third) | alive)
    }
}

/// A function of a cell's own state. Bit 0 is its value for a dead cell, and bit 1 for a live one.
type Outcome = usize;

/// The outcome for each total from 0 to 7.
///
/// Totals of 8 and 9 have the same three low bits as 0 and 1, and share their outcomes. No live
/// cell has a total of 0, so that place is free for a live cell with a total of 8. Only a cell with
/// eight live neighbours can then be wrong: it is treated as if it had none.
#[inline(always)]
fn outcomes(rule: Rule) -> [Outcome; 8] {
    let mut outcomes = [0; 8];
    for (total, outcome) in (0..).zip(&mut outcomes) {
        let if_dead = rule.next(false, total);
        let if_alive = rule.next(true, (total + 7) % 8);
        *outcome = usize::from(if_dead) | usize::from(if_alive) << 1;
    }
    outcomes
}

/// Whether [`outcomes`] is wrong for a cell with eight live neighbours.
#[inline(always)]
fn correction(rule: Rule) -> Outcome {
    let is_wrong = |alive| rule.next(alive, 8) != rule.next(alive, 0);
    usize::from(is_wrong(false)) | usize::from(is_wrong(true)) << 1
}

/// Whether a rule tells eight live neighbours from none. If not, a law can leave out that work.
pub fn needs_eights(rule: Rule) -> bool {
    correction(rule) != 0
}

/// The cells with eight live neighbours: dead with a total of 8, or alive with a total of 9.
#[inline(always)]
fn surrounded<S: Simd>(alive: Bits<S>, total: Total<S>) -> Bits<S> {
    total.eights & !(total.ones ^ alive)
}

/// Any rule, as a tree of selections: each bit of the total picks half of the outcomes that are
/// left. This suits AVX-512 and Neon, which have 32 registers and can [`pick`] in one instruction.
pub struct Selects<S: Simd, const EIGHTS: bool> {
    outcomes: [[Bits<S>; 2]; 8],
    if_surrounded: [Bits<S>; 2],
}

impl<S: Simd, const EIGHTS: bool> Selects<S, EIGHTS> {
    #[inline(always)]
    pub fn new(simd: S, rule: Rule) -> Self {
        let if_surrounded = [splat(simd, rule.next(false, 8)), splat(simd, rule.next(true, 8))];
        let mut masks = [if_surrounded; 8];
        for (masks, outcome) in masks.iter_mut().zip(outcomes(rule)) {
            *masks = [splat(simd, outcome & 1 != 0), splat(simd, outcome & 2 != 0)];
        }
        Self { outcomes: masks, if_surrounded }
    }

    /// The next state of cells whose total is `even` or `even + 1`.
    #[inline(always)]
    fn either(&self, even: usize, alive: Bits<S>, total: Total<S>) -> Bits<S> {
        let if_even = pick::<S>(alive, self.outcomes[even]);
        let if_odd = pick::<S>(alive, self.outcomes[even + 1]);
        pick::<S>(total.ones, [if_even, if_odd])
    }
}

impl<S: Simd, const EIGHTS: bool> Law<S> for Selects<S, EIGHTS> {
    #[inline(always)]
    fn next(&mut self, alive: Bits<S>, pair: Pair<S>, third: Sum<S>) -> Bits<S> {
        let total = pair.plus(third);
        let lower = [self.either(0, alive, total), self.either(2, alive, total)];
        let upper = [self.either(4, alive, total), self.either(6, alive, total)];
        let halves = [pick::<S>(total.twos, lower), pick::<S>(total.twos, upper)];
        let next = pick::<S>(total.fours, halves);
        if !EIGHTS {
            return next;
        }
        pick::<S>(surrounded(alive, total), [next, pick::<S>(alive, self.if_surrounded)])
    }
}

/// Any rule, as a polynomial in the bits of the total, where `&` multiplies and `^` adds. This is
/// the **algebraic normal form**:
///
/// ```text
/// next = c0 ^ (c1 & ones) ^ (c2 & twos) ^ (c3 & twos & ones) ^ ... ^ (c7 & fours & twos & ones)
/// ```
///
/// Each coefficient is an [`Outcome`], and only four outcomes exist. So we store the four vectors,
/// and *load* each coefficient from among them. That suits SSE and AVX2, where [`pick`] takes three
/// instructions, and a load can run at the same time as the logic.
pub struct Polynomial<S: Simd, const EIGHTS: bool> {
    coefficients: [Outcome; 8],
    correction: Outcome,
    /// The value of each outcome for the current cells: zeros, `!alive`, `alive` and ones.
    values: [Bits<S>; 4],
}

impl<S: Simd, const EIGHTS: bool> Polynomial<S, EIGHTS> {
    #[inline(always)]
    pub fn new(simd: S, rule: Rule) -> Self {
        // The Möbius transform: a term holds only the change from the terms with fewer bits.
        let mut coefficients = outcomes(rule);
        for bit in [1, 2, 4] {
            for term in (0..8).filter(|term| term & bit != 0) {
                coefficients[term] ^= coefficients[term ^ bit];
            }
        }
        let zeros = splat(simd, false);
        Self { coefficients, correction: correction(rule), values: [zeros, zeros, zeros, !zeros] }
    }

    /// The terms `even` and `even + 1`, without the factors that they share.
    #[inline(always)]
    fn terms(&self, even: usize, total: Total<S>) -> Bits<S> {
        let constant = self.values[self.coefficients[even]];
        let factor = self.values[self.coefficients[even + 1]];
        constant ^ (factor & total.ones)
    }
}

impl<S: Simd, const EIGHTS: bool> Law<S> for Polynomial<S, EIGHTS> {
    #[inline(always)]
    fn next(&mut self, alive: Bits<S>, pair: Pair<S>, third: Sum<S>) -> Bits<S> {
        self.values[0b01] = !alive;
        self.values[0b10] = alive;
        let total = pair.plus(third);
        let lower = self.terms(0, total) ^ (self.terms(2, total) & total.twos);
        let upper = self.terms(4, total) ^ (self.terms(6, total) & total.twos);
        let next = lower ^ (upper & total.fours);
        if !EIGHTS {
            return next;
        }
        next ^ (self.values[self.correction] & surrounded(alive, total))
    }
}

/// The same bit for every cell.
#[inline(always)]
fn splat<S: Simd>(simd: S, bit: bool) -> Bits<S> {
    Bits::<S>::splat(simd, if bit { u64::MAX } else { 0 })
}

/// `choices[selector]`, bit by bit.
#[inline(always)]
fn pick<S: Simd>(selector: Bits<S>, [if_clear, if_set]: [Bits<S>; 2]) -> Bits<S> {
    if_clear ^ (selector & (if_clear ^ if_set))
}
