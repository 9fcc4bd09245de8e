//! The school in which each fish follows the attractor and its own noise.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Quat, Vec3};
use heightmap_noise::snoise_lanes;
use jobs_simd::jobs::{JobHandle, parallel_for, schedule};

use crate::columns::{Columns, Parts, Vectors};
use crate::facing::look_along;
use crate::fish::{self, FLEE_RADIUS, Fish, SPEED, Surroundings, TURN_RATE};
use crate::lanes::{self, Lanes};

const SPAWN_RADIUS: f32 = 20.0;
/// How much each metre from the attractor counts against the noise.
const PULL: f32 = 0.05;
/// A fish whose squared speed is no more than this keeps facing as it did.
const STILL: f32 = 1e-4;
/// A longer step counts as this many seconds, so that no position can overflow.
const LONGEST_STEP: f32 = 60.0;
/// A multiple of every vector's width.
const BATCH: usize = 512;

/// Fish that wander around an attractor. They stay in the order in which they were given.
#[derive(Clone, Debug)]
pub struct Wander {
    columns: Columns,
    /// The x, y and z of each fish's rotation, and its w.
    facings: (Vectors, Vec<f32>),
    seconds: f64,
    level: Level,
}

impl Wander {
    /// Fish within 20 m of the origin, crowded towards it, from Unity's random numbers.
    pub fn spawn(count: usize, seed: u32) -> impl Iterator<Item = Fish> {
        fish::spawn(count, seed, |draw| SPAWN_RADIUS * draw)
    }

    /// A school at time 0, all facing +z. So that no sum can overflow, each coordinate of a position
    /// is limited to ±10³⁷, and of a velocity to ±10²⁵.
    ///
    /// # Panics
    /// If a fish is not finite.
    pub fn new(fish: impl IntoIterator<Item = Fish>) -> Self {
        let columns = Columns::new(fish);
        let facings =
            (Vectors([(); 3].map(|()| vec![0.0; columns.len()])), vec![1.0; columns.len()]);
        Self { columns, facings, seconds: 0.0, level: Level::new() }
    }

    /// Chooses between the processor's widest vector instructions, which is the default, and
    /// portable code. The last bits may differ.
    pub fn set_simd(&mut self, on: bool) {
        self.level = if on { Level::new() } else { Level::fallback() };
    }

    /// Chooses one instruction set, for the course's benchmarks.
    #[cfg(feature = "course")]
    #[doc(hidden)]
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Moves on by `dt` seconds, or by a minute if that is less, in the current rayon pool.
    ///
    /// # Panics
    /// If `dt` is negative or not finite.
    pub fn step(&mut self, dt: f32, surroundings: Surroundings) {
        let dt = fish::checked_step(dt, LONGEST_STEP);
        let (step, level) =
            (Step { dt, phase: self.seconds as f32 * 0.5, surroundings }, self.level);
        let Columns { positions, velocities } = &mut self.columns;
        let facings = (self.facings.0.parts(), &mut self.facings.1[..]);
        parallel_for(
            "wander",
            (positions.parts(), velocities.parts(), facings),
            BATCH,
            |first, mut batch| {
                dispatch!(level, simd => step.swim(simd, first, &mut batch));
            },
        );
        self.seconds += f64::from(dt);
    }

    /// Schedules [`step`](Self::step) as a job, which gives the school back.
    pub fn schedule(mut self, dt: f32, surroundings: Surroundings) -> JobHandle<Self> {
        schedule("school", move || {
            self.step(dt, surroundings);
            self
        })
    }

    /// The x, y and z of the positions, and of the velocities, in the order of [`fish`](Self::fish).
    pub fn columns(&self) -> [[&[f32]; 3]; 2] {
        self.columns.slices()
    }

    /// Each fish, and the rotation that turns +z to the way that it faces.
    pub fn fish(&self) -> impl ExactSizeIterator<Item = (Fish, Quat)> {
        let (xyz, w) = &self.facings;
        (0..w.len())
            .map(|row| (self.columns.get(row), Quat::from_vec4(xyz.get(row).extend(w[row]))))
    }
}

struct Step {
    dt: f32,
    /// How far through the noise time has gone.
    phase: f32,
    surroundings: Surroundings,
}

type Batch<'a> = (Parts<'a>, Parts<'a>, (Parts<'a>, &'a mut [f32]));

impl Step {
    #[inline(always)]
    fn swim<S: Simd>(&self, simd: S, first: usize, (positions, velocities, (xyz, w)): &mut Batch) {
        for row in (0..w.len()).step_by(S::f32s::LEN) {
            let position = Lanes::load(simd, [positions.0, positions.1, positions.2], row);
            let velocity = Lanes::load(simd, [velocities.0, velocities.1, velocities.2], row);
            let desired = self.desired(simd, first + row, position);
            let velocity = velocity.plus(desired - velocity, (TURN_RATE * self.dt).min(1.0));
            velocity.store(velocities, row);
            position.plus(velocity, self.dt).store(positions, row);

            let (moves, [x, y, z, new_w]) =
                (velocity.dot(velocity).simd_gt(STILL), look_along(simd, velocity));
            let old = Lanes::load(simd, [xyz.0, xyz.1, xyz.2], row);
            Lanes::select(moves, Lanes { x, y, z }, old).store(xyz, row);
            lanes::store::<S>(moves.select(new_w, lanes::load(simd, &w[row..])), &mut w[row..]);
        }
    }

    #[inline(always)]
    fn desired<S: Simd>(&self, simd: S, first: usize, position: Lanes<S>) -> Lanes<S> {
        let index = S::f32s::from_fn(simd, |lane| lane as f32) + first as f32;
        let phase = S::f32s::splat(simd, self.phase);
        let wander = Lanes {
            x: snoise_lanes(simd, index * 0.37, phase),
            y: snoise_lanes(simd, index * 0.71, phase + 10.0) * 0.3,
            z: snoise_lanes(simd, index * 0.13, phase + 20.0),
        };
        let home = Lanes::splat(simd, self.surroundings.attractor) - position;
        let desired = wander.plus(home, PULL).with_length(simd, SPEED, Vec3::ZERO);
        let Some(predator) = self.surroundings.predator else { return desired };
        let (is_near, away) = fish::flee(simd, position, &[predator], FLEE_RADIUS, SPEED);
        Lanes::select(is_near, away, desired)
    }
}
