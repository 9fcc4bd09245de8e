//! One step of one species: flocking, homing and fleeing, for a vector of fish at once.

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::Vec3;
use heightmap_noise::Random;
use jobs_simd::jobs::parallel_for;

use super::neighbours::{Lists, Neighbours};
use super::sorted::Sorted;
use super::species::Species;
use super::{BATCH, FARTHEST};
use crate::columns::{Columns, Parts, get_row, set_row};
use crate::fish;
use crate::lanes::Lanes;

/// The acceleration that parts two fish which the rules would keep in one spot for ever.
pub const NUDGE: f32 = 6.0;

pub struct Step<'a> {
    pub school: &'a Sorted,
    pub species: Species,
    pub predators: &'a [Vec3],
    pub dt: f32,
}

impl Step<'_> {
    /// Writes the next state of the sorted fish to `next`, and returns how many neighbours they had.
    pub fn run(&self, level: Level, next: &mut Columns) -> u64 {
        let neighbours = AtomicU64::new(0);
        let radius = self.species.radius(next.len());
        let columns = (next.positions.parts(), next.velocities.parts());
        parallel_for("steer", columns, BATCH, |first, mut batch| {
            let seen = dispatch!(level, simd => self.swim(simd, radius, first, &mut batch));
            neighbours.fetch_add(seen, Ordering::Relaxed);
        });
        neighbours.into_inner()
    }

    /// Writes a batch's next positions and velocities, and returns how many neighbours it had.
    #[inline(always)]
    fn swim<S: Simd>(
        &self,
        simd: S,
        radius: f32,
        first: usize,
        (positions, velocities): &mut (Parts, Parts),
    ) -> u64 {
        let Sorted { fish, grid, .. } = self.school;
        let neighbours = Neighbours::new(self.school, &self.species, self.species.own_species);
        let count = positions.0.len();
        let mut seen_by_all = 0;
        let mut lists = Lists::EMPTY;
        for row in (0..count).step_by(S::f32s::LEN) {
            let rows = first + row..first + count.min(row + S::f32s::LEN);
            let position = Lanes::load(simd, fish.positions.slices(), rows.start);
            let velocity = Lanes::load(simd, fish.velocities.slices(), rows.start);
            let cells = grid.cells_of(rows.clone());
            let sums = neighbours.look_around(simd, cells, position, &mut lists);
            let seen: S::i32s = sums.seen.to_int();
            for &seen in &seen.as_slice()[..rows.len()] {
                seen_by_all += u64::from(seen as u32 - 1);
            }

            let flocking = neighbours.acceleration(simd, &sums, velocity, 1.0);
            let velocity = self.steer(simd, radius, flocking, position, velocity);
            velocity.store(velocities, row);
            position.plus(velocity, self.dt).store(positions, row);
        }
        self.part_twins(first, velocities);
        seen_by_all
    }

    /// The next velocity.
    #[inline(always)]
    fn steer<S: Simd>(
        &self,
        simd: S,
        radius: f32,
        flocking: Lanes<S>,
        position: Lanes<S>,
        velocity: Lanes<S>,
    ) -> Lanes<S> {
        let Species { speed, turn_rate, attractor, homing, flee_radius, .. } = self.species;
        let home = Lanes::splat(simd, attractor) - position;
        let outside = (home.dot(home).sqrt() - radius).clamp(0.0, FARTHEST);
        let acceleration = flocking.plus(home.with_length(simd, homing, Vec3::ZERO), outside);

        let mut desired = velocity.with_length(simd, speed, Vec3::X);
        if !self.predators.is_empty() {
            let (is_near, away) = fish::flee(simd, position, self.predators, flee_radius, speed);
            desired = Lanes::select(is_near, away, desired);
        }
        let acceleration = acceleration.plus(desired - velocity, turn_rate);
        velocity.plus(acceleration, self.dt)
    }

    /// Nudges each fish that has the same position and velocity as the fish in the row before.
    ///
    /// The rules give such twins the same acceleration, so they cannot part them. Twins share a cell,
    /// and the sort keeps their order, so they are side by side once any fish between them has left.
    #[inline(always)]
    fn part_twins(&self, first: usize, velocities: &mut Parts) {
        let fish = &self.school.fish;
        let rows = first.max(1)..first + velocities.0.len();
        // Twins are rare, and a pass over one column nearly always rules them out.
        let [xs, ..] = fish.positions.slices();
        let pairs = xs[rows.clone()].iter().zip(&xs[rows.start - 1..]);
        if pairs.filter(|(x, before)| x == before).count() == 0 {
            return;
        }
        for row in rows.filter(|&row| fish.get(row) == fish.get(row - 1)) {
            let nudge = direction_for(row) * NUDGE * self.dt;
            let velocity = get_row(velocities, row - first);
            set_row(velocities, row - first, velocity + nudge);
        }
    }
}

/// A direction that looks random, and depends only on the row.
fn direction_for(row: usize) -> Vec3 {
    /// 2³² over the golden ratio. It turns consecutive numbers into seeds that are far apart.
    const SCATTER: u32 = 0x9e37_79b9;
    let seed = (row as u32).wrapping_mul(SCATTER);
    Vec3::from(Random::new(seed).direction())
}
