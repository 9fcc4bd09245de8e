//! Craig Reynolds's boids: separation, alignment and cohesion.
//!
//! A step sorts the fish by the cell that they are in, and then steers each by every neighbour in
//! range. The constants here are the whole of the rules, in metres and seconds.
//! A [`Sea`](crate::Sea) follows the same rules, with settings that you choose.

mod grid;
pub(crate) mod neighbours;
mod short_list;
pub(crate) mod sorted;
pub(crate) mod species;
pub(crate) mod steer;

use fearless_simd::Level;
use jobs_simd::jobs::{JobHandle, schedule};

use self::sorted::Sorted;
use self::species::Species;
use self::steer::Step;
use crate::columns::Columns;
use crate::fish::{self, Fish, Surroundings};

/// Another fish that is nearer than this is a neighbour.
pub const SIGHT: f32 = 2.0;
/// A neighbour that is nearer than this is too close.
pub const TOO_CLOSE: f32 = 1.4;
/// The acceleration for the mean, over the fish that are too close, of the way from each divided by
/// the square of its distance.
pub const SEPARATION: f32 = 24.0;
/// A squared distance counts there as at least this, so that two fish may be in one spot.
pub const NEAREST_SQUARED: f32 = 0.01;
/// The acceleration for the neighbours' mean velocity, less the fish's own.
pub const ALIGNMENT: f32 = 4.0;
/// The acceleration for the way to the neighbours' mean position.
pub const COHESION: f32 = 4.0;
/// The acceleration towards the attractor, for each metre that a fish is outside the school's
/// [radius](Boids::radius), up to [`FARTHEST`].
pub const HOMING: f32 = 1.5;
/// The most metres that count for [`HOMING`].
pub const FARTHEST: f32 = 6.0;
/// A longer step counts as this many seconds: the rules would overshoot.
pub const LONGEST_STEP: f32 = 0.05;

/// How many neighbours a fish would have if the school filled its radius evenly. It bulges a little
/// beyond that, which leaves about 20, and fewer in a small school.
const NEIGHBOURS: f32 = 22.0;
/// A multiple of every vector's width.
pub(crate) const BATCH: usize = 512;

/// Fish that school. The same fish and steps give the same bits on any number of threads.
///
/// The number of fish and the rules are fixed. To change either, use a [`Sea`](crate::Sea).
#[derive(Clone, Debug)]
pub struct Boids {
    fish: Columns,
    /// For each row, the fish's place among those that were given.
    ids: Vec<u32>,
    /// The two above in the order of the cells. A step reads `sorted`, and writes `fish`.
    sorted: Sorted,
    neighbours: u64,
    level: Level,
}

impl Boids {
    /// The radius of a school of this many. It grows with the count, so the crowding does not.
    pub fn radius(count: usize) -> f32 {
        SIGHT * (count as f32 / NEIGHBOURS).max(1.0).cbrt()
    }

    /// Fish that fill their [`radius`](Self::radius) around the origin evenly.
    pub fn spawn(count: usize, seed: u32) -> impl Iterator<Item = Fish> {
        let radius = Self::radius(count);
        fish::spawn(count, seed, move |draw| radius * draw.cbrt())
    }

    /// A school. It takes all its memory here, and none in a step.
    ///
    /// So that no sum can overflow, each coordinate of a position is limited to ±10³⁷, and of a
    /// velocity to ±10²⁵.
    ///
    /// # Panics
    /// If a fish is not finite, or there are 2³² or more.
    pub fn new(fish: impl IntoIterator<Item = Fish>) -> Self {
        let fish = Columns::new(fish);
        let ids: Vec<u32> = (0..u32::try_from(fish.len()).expect("ids are 32 bits")).collect();
        let mut sorted = Sorted::default();
        sorted.resize(fish.len(), Sorted::layout_for(fish.len(), SIGHT));
        Self { fish, ids, sorted, neighbours: 0, level: Level::new() }
    }

    /// Chooses between the processor's widest vector instructions, which is the default, and
    /// portable code. The last bits may differ.
    pub fn set_simd(&mut self, on: bool) {
        self.level = if on { Level::new() } else { Level::fallback() };
    }

    /// Chooses one instruction set, for the course's tests and benchmarks.
    #[cfg(feature = "course")]
    #[doc(hidden)]
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Moves on by `dt` seconds, or by [`LONGEST_STEP`] if that is less, in the current rayon pool.
    ///
    /// # Panics
    /// If `dt` is negative or not finite, or if the attractor is NaN. The school is then unchanged.
    pub fn step(&mut self, dt: f32, surroundings: Surroundings) {
        let dt = fish::checked_step(dt, LONGEST_STEP);
        let Surroundings { attractor, predator } = surroundings;
        assert!(!attractor.is_nan(), "the attractor must not be NaN, but it is {attractor}");

        self.sorted.fill(self.level, &self.fish, &self.ids);
        std::mem::swap(&mut self.ids, &mut self.sorted.ids);
        let species = Species { attractor, ..Species::default() };
        let step = Step { school: &self.sorted, species, predators: predator.as_slice(), dt };
        self.neighbours = step.run(self.level, &mut self.fish);
    }

    /// Schedules [`step`](Self::step) as a job, which gives the school back.
    pub fn schedule(mut self, dt: f32, surroundings: Surroundings) -> JobHandle<Self> {
        schedule("school", move || {
            self.step(dt, surroundings);
            self
        })
    }

    /// Each fish, with its place among those that were given. Their order changes with every step.
    pub fn fish(&self) -> impl ExactSizeIterator<Item = (usize, Fish)> {
        self.ids.iter().enumerate().map(|(row, &id)| (id as usize, self.fish.get(row)))
    }

    /// The x, y and z of the positions, and of the velocities, in the order of [`fish`](Self::fish).
    pub fn columns(&self) -> [[&[f32]; 3]; 2] {
        self.fish.slices()
    }

    /// How many neighbours a fish had in the last step, on average.
    pub fn mean_neighbours(&self) -> f64 {
        self.neighbours as f64 / self.ids.len().max(1) as f64
    }
}
