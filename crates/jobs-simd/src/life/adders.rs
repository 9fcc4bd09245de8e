//! Counting the live cells in each cell's **block**: the cell itself and its eight neighbours.
//!
//! The numbers are **bit-sliced**. A number is kept as one vector for its ones, one for its twos,
//! and so on, with a bit of each for every cell. Adders made of `^`, `&` and `|` then count for 256
//! cells at once with AVX2. The speed of Life depends mostly on the number of these operations, so
//! as many as possible are shared:
//!
//! ```text
//! row 0   x x x      A `Row` adds each three cells side by side. Three blocks use that sum.
//! row 1   x a x  \   A `Pair` adds two rows. Two blocks use that sum:
//! row 2   x b x  /   the block of `a` is the pair plus row 0,
//! row 3   x x x      and the block of `b` is the pair plus row 3.
//! ```

use fearless_simd::prelude::*;

/// A bit for each of a vector's worth of cells.
pub type Bits<S> = <S as Simd>::u64s;

/// A number from 0 to 3 for each cell, in binary.
#[derive(Clone, Copy)]
pub struct Sum<S: Simd> {
    ones: Bits<S>,
    twos: Bits<S>,
}

impl<S: Simd> Sum<S> {
    /// A full adder.
    #[inline(always)]
    fn of(a: Bits<S>, b: Bits<S>, c: Bits<S>) -> Self {
        let differ = a ^ b;
        Self { ones: differ ^ c, twos: (a & b) | (differ & c) }
    }
}

/// A number from 0 to 3 for each cell, in a code that takes one operation less than a [`Sum`].
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    /// The number is 1 or 3.
    odd: Bits<S>,
    /// The number is 1 or 2: the three bits that were added are not all the same.
    mixed: Bits<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn of(a: Bits<S>, b: Bits<S>, c: Bits<S>) -> Self {
        let differ = a ^ b;
        Self { odd: differ ^ c, mixed: differ | (a ^ c) }
    }
}

/// One vector of a row.
#[derive(Clone, Copy)]
pub struct Row<S: Simd> {
    pub cells: Bits<S>,
    /// Each cell plus its left and right neighbours.
    pub sum: Sum<S>,
}

impl<S: Simd> Row<S> {
    /// `words` starts one word before the cells. Loading again a word to either side brings each
    /// lane the bit that it needs from its neighbour, with no shuffle.
    #[inline(always)]
    pub fn load(simd: S, words: &[u64]) -> Self {
        let lanes = Bits::<S>::LEN;
        let words = &words[..lanes + 2];
        let before = Bits::<S>::from_slice(simd, &words[..lanes]);
        let cells = Bits::<S>::from_slice(simd, &words[1..=lanes]);
        let after = Bits::<S>::from_slice(simd, &words[2..]);
        let left = (cells << 1) | (before >> 63);
        let right = (cells >> 1) | (after << 63);
        Self { cells, sum: Sum::of(left, right, cells) }
    }
}

/// The sum of two rows: a number from 0 to 6 for each cell.
#[derive(Clone, Copy)]
pub struct Pair<S: Simd> {
    ones: Bits<S>,
    twos: Tally<S>,
}

/// The live cells in a block: a number from 0 to 9 for each cell, in binary.
#[derive(Clone, Copy)]
pub struct Total<S: Simd> {
    pub ones: Bits<S>,
    pub twos: Bits<S>,
    pub fours: Bits<S>,
    pub eights: Bits<S>,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    pub fn of(a: Sum<S>, b: Sum<S>) -> Self {
        let carry = a.ones & b.ones;
        Self { ones: a.ones ^ b.ones, twos: Tally::of(a.twos, b.twos, carry) }
    }

    /// Adds the third row of a block.
    #[inline(always)]
    pub fn plus(self, third: Sum<S>) -> Total<S> {
        let Tally { odd, mixed } = self.twos;
        let carry = self.ones & third.ones;
        // The pair has 0 to 3 twos, and `third.twos` and `carry` add 0, 1 or 2 more.
        let adds_one = third.twos ^ carry;
        let two_or_more = odd ^ mixed;
        // The fours bit is set if that makes 2 or 3 twos. With 1 added, that is `mixed`. With 0
        // added it is `two_or_more`, and with 2 added it is the opposite.
        let fours = mixed ^ (!adds_one & (odd ^ third.twos));
        Total {
            ones: self.ones ^ third.ones,
            twos: odd ^ adds_one,
            fours,
            eights: two_or_more & !fours,
        }
    }

    /// Where the total with the third row is odd.
    #[inline(always)]
    pub fn makes_odd(self, third: Sum<S>) -> Bits<S> {
        self.ones ^ third.ones
    }

    /// Where the total with the third row is 3 or 4, so that half of it, rounded up, is 2.
    #[inline(always)]
    pub fn makes_three_or_four(self, third: Sum<S>) -> Bits<S> {
        // Carrying with `|` in place of `&` rounds up.
        let carry = self.ones | third.ones;
        let odd = self.twos.odd ^ third.twos ^ carry;
        // Suppose that the number of twos is even. If two are added here, the number is 2 when the
        // pair has none. Otherwise it is 2 when the pair has one or two.
        let adds_two = third.twos & carry;
        !odd & (self.twos.mixed ^ adds_two)
    }
}
