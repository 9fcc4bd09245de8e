//! How the fish of one species react to those of another.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::Vec3;
use jobs_simd::jobs::parallel_for;

use crate::boids::BATCH;
use crate::boids::neighbours::{Lists, Neighbours};
use crate::boids::sorted::Sorted;
use crate::columns::{Parts, Vectors};
use crate::lanes::Lanes;

pub struct Reaction<'a> {
    pub observers: &'a Sorted,
    pub strangers: Neighbours<'a>,
    /// The acceleration for an observer that is in exactly the same spot as a stranger, where
    /// separation has no direction.
    pub nudge: Vec3,
}

impl Reaction<'_> {
    /// Adds to the acceleration of each sorted observer.
    pub fn add_to(&self, level: Level, accelerations: &mut Vectors) {
        parallel_for("strangers", accelerations.parts(), BATCH, |first, mut batch| {
            dispatch!(level, simd => self.add_to_batch(simd, first, &mut batch));
        });
    }

    #[inline(always)]
    fn add_to_batch<S: Simd>(&self, simd: S, first: usize, accelerations: &mut Parts) {
        let Sorted { fish, grid, .. } = self.observers;
        let count = accelerations.0.len();
        let mut lists = Lists::EMPTY;
        for row in (0..count).step_by(S::f32s::LEN) {
            let rows = first + row..first + count.min(row + S::f32s::LEN);
            let position = Lanes::load(simd, fish.positions.slices(), rows.start);
            let velocity = Lanes::load(simd, fish.velocities.slices(), rows.start);
            let sums = self.strangers.look_around(simd, grid.cells_of(rows), position, &mut lists);
            let reaction = self.strangers.acceleration(simd, &sums, velocity, 0.0);

            let has_no_direction = sums.crowding.dot(sums.crowding).simd_eq(0.0);
            let is_stuck = sums.too_close.simd_gt(0.0) & has_no_direction;
            let nudged = reaction.plus(Lanes::splat(simd, self.nudge), 1.0);
            let reaction = Lanes::select(is_stuck, nudged, reaction);

            let (x, y, z) = &*accelerations;
            let so_far = Lanes::load(simd, [x, y, z], row);
            so_far.plus(reaction, 1.0).store(accelerations, row);
        }
    }
}
