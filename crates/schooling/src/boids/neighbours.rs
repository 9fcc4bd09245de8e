//! The three rules, for a vector of fish at once.
//!
//! The lanes are fish that lie side by side in the grid's order, and so have much the same
//! neighbours. Each candidate is tried against all of them together. That needs no tail, and no sum
//! across lanes.
//!
//! The work has three passes, and each is over fewer fish than the one before:
//!
//! 1. Make a [short list](super::short_list) of the candidates that are near the lanes.
//! 2. Add those up for alignment and cohesion, and note the ones that are too close to some lane.
//! 3. Add those up for separation, which needs a slow division.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::NEAREST_SQUARED;
use super::short_list::{BoundingBox, CAPACITY, ShortList};
use super::sorted::Sorted;
use super::species::{Species, Weights};
use crate::lanes::{Lanes, one_if};

/// Cohesion is kept as a multiple of alignment, so an alignment of 0 counts as this. The effect is
/// too small to see.
const LEAST_ALIGNMENT: f32 = 1e-6;

/// One species of neighbours, as the fish of some species see it.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    sorted: &'a Sorted,
    sight_squared: f32,
    too_close_squared: f32,
    separation: f32,
    alignment: f32,
    cohesion_per_alignment: f32,
}

/// Memory for the rows that one pass hands to the next. It serves a whole batch.
pub struct Lists {
    near: [u32; CAPACITY],
    too_close: [u32; CAPACITY],
}

impl Lists {
    pub const EMPTY: Self = Self { near: [0; CAPACITY], too_close: [0; CAPACITY] };
}

/// Sums over the fish in range.
pub struct Sums<S: Simd> {
    pub seen: S::f32s,
    /// Alignment and cohesion average over the same fish, so one sum serves both.
    attraction: Lanes<S>,
    pub too_close: S::f32s,
    pub crowding: Lanes<S>,
}

impl<'a> Neighbours<'a> {
    /// The neighbours must be sorted with the layout of the observers' own grid.
    pub fn new(sorted: &'a Sorted, observer: &Species, weights: Weights) -> Self {
        let alignment = weights.alignment.max(LEAST_ALIGNMENT);
        Self {
            sorted,
            sight_squared: observer.sight * observer.sight,
            too_close_squared: observer.too_close * observer.too_close,
            separation: weights.separation,
            alignment,
            cohesion_per_alignment: weights.cohesion / alignment,
        }
    }

    /// Adds up what each lane sees. `cells` are the cells of the first and the last lane.
    #[inline(always)]
    pub fn look_around<S: Simd>(
        self,
        simd: S,
        cells: [u32; 2],
        position: Lanes<S>,
        lists: &mut Lists,
    ) -> Sums<S> {
        let zero = S::f32s::splat(simd, 0.0);
        let nothing = Lanes::splat(simd, Vec3::ZERO);
        let mut sums =
            Sums::<S> { seen: zero, attraction: nothing, too_close: zero, crowding: nothing };
        let bounding_box = BoundingBox::around(simd, position);
        let mut list = ShortList::new(&mut lists.near);
        let columns = self.sorted.fish.positions.first(self.sorted.fish.len());
        for run in &self.sorted.grid.runs_around(cells) {
            let mut rows = run.clone();
            while !rows.is_empty() {
                if list.is_full() {
                    self.add_up(simd, list.take(), &mut lists.too_close, &position, &mut sums);
                }
                if simd.level().is_fallback() {
                    self.list_one_by_one(simd, &mut rows, position, &mut list);
                    continue;
                }
                let places = Lanes::load(simd, columns, rows.start as usize);
                let is_near = bounding_box.distance_squared(places).simd_lt(self.sight_squared);
                list.add(simd, rows.clone(), is_near);
                rows.start += rows.len().min(S::f32s::LEN) as u32;
            }
        }
        self.add_up(simd, list.take(), &mut lists.too_close, &position, &mut sums);
        sums
    }

    /// The first pass for portable code, in which the compiler does not vectorise the test of the box.
    /// It tests each candidate against the lanes, and takes from `rows` until the list has no room.
    #[inline(always)]
    fn list_one_by_one<S: Simd>(
        self,
        simd: S,
        rows: &mut Range<u32>,
        position: Lanes<S>,
        list: &mut ShortList,
    ) {
        let [xs, ys, zs] = self.sorted.fish.positions.first(self.sorted.fish.len());
        let end = rows.start + rows.len().min(list.room()) as u32;
        for other in rows.start..end {
            let row = other as usize;
            let offset = Lanes::splat(simd, Vec3::new(xs[row], ys[row], zs[row])) - position;
            list.add_one(other, offset.dot(offset).simd_lt(self.sight_squared).any_true());
        }
        rows.start = end;
    }

    /// These loops need nearly all of AVX2's registers, and would have to share them if they were
    /// inlined. So this is a function of its own, which must turn the instruction set on again.
    #[inline(never)]
    fn add_up<S: Simd>(
        &self,
        simd: S,
        near: &[u32],
        spare: &mut [u32; CAPACITY],
        position: &Lanes<S>,
        sums: &mut Sums<S>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let too_close = self.add_attraction(simd, near, spare, *position, sums);
                self.add_crowding(simd, too_close, *position, sums);
            },
        );
    }

    /// Returns those of the `others` that are too close to some lane, which it writes in `spare`.
    #[inline(always)]
    fn add_attraction<'l, S: Simd>(
        self,
        simd: S,
        others: &[u32],
        spare: &'l mut [u32; CAPACITY],
        position: Lanes<S>,
        sums: &mut Sums<S>,
    ) -> &'l [u32] {
        let len = self.sorted.fish.len();
        let [xs, ys, zs] = self.sorted.fish.positions.first(len);
        let [us, vs, ws] = self.sorted.fish.velocities.first(len);
        let mut seen = sums.seen;
        let mut attraction = sums.attraction;
        let mut kept = 0;
        for &other in others {
            let row = other as usize;
            let offset = Lanes::splat(simd, Vec3::new(xs[row], ys[row], zs[row])) - position;
            let velocity = Lanes::splat(simd, Vec3::new(us[row], vs[row], ws[row]));
            let squared = offset.dot(offset);
            let weight = one_if::<S>(squared.simd_lt(self.sight_squared));
            seen += weight;
            attraction =
                attraction.plus(velocity.plus(offset, self.cohesion_per_alignment), weight);

            // The row is always written, and kept only if it counts. A branch would be mispredicted.
            spare[kept % CAPACITY] = other;
            kept += usize::from(squared.simd_lt(self.too_close_squared).any_true());
        }
        sums.seen = seen;
        sums.attraction = attraction;
        &spare[..kept]
    }

    #[inline(always)]
    fn add_crowding<S: Simd>(
        self,
        simd: S,
        others: &[u32],
        position: Lanes<S>,
        sums: &mut Sums<S>,
    ) {
        let [xs, ys, zs] = self.sorted.fish.positions.first(self.sorted.fish.len());
        let mut too_close = sums.too_close;
        let mut crowding = sums.crowding;
        for row in others.iter().map(|&other| other as usize) {
            let offset = Lanes::splat(simd, Vec3::new(xs[row], ys[row], zs[row])) - position;
            let squared = offset.dot(offset);
            let weight = one_if::<S>(squared.simd_lt(self.too_close_squared));
            too_close += weight;
            crowding = crowding.plus(offset, weight / squared.max(NEAREST_SQUARED));
        }
        sums.too_close = too_close;
        sums.crowding = crowding;
    }

    /// The acceleration that the three rules give. `selves` is 1 if the neighbours are the lanes' own
    /// species, among which each fish finds itself, and otherwise 0.
    #[inline(always)]
    pub fn acceleration<S: Simd>(
        self,
        simd: S,
        sums: &Sums<S>,
        velocity: Lanes<S>,
        selves: f32,
    ) -> Lanes<S> {
        // Taking the fish's own velocity off once for each that was seen also takes the fish itself out.
        let attraction = sums.attraction.plus(velocity, -sums.seen);
        let per_seen = (sums.seen - selves).max(1.0).recip();
        let per_too_close = (sums.too_close - selves).max(1.0).recip();
        let together = attraction.times(per_seen * self.alignment, simd);
        together.plus(sums.crowding, per_too_close * -self.separation)
    }
}
