//! The systems in their order, and what a player can ask of a game.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use glam::Vec2;

use super::collisions::{self, Collisions};
use super::components::*;
use super::player::{self, Controls, Hull};
use super::waves::{self, Waves};
use super::{Level, enemies, health, motion};
use crate::{Entity, Frame, Resources, Schedule, World};

/// The three systems that the lesson's capstone replaces. `default` gives the game's own.
#[derive(Clone, Copy)]
pub struct Systems {
    /// Steers each enemy by its type.
    pub enemies: fn(&mut Frame),
    /// Deals out the bounces and the damage of the coming step.
    pub collisions: fn(&mut Frame),
    /// Removes the dead, and pays their bounties.
    pub deaths: fn(&mut Frame),
}

impl Default for Systems {
    fn default() -> Self {
        Self {
            enemies: enemies::enemy_system,
            collisions: collisions::collision_system,
            deaths: health::death_system,
        }
    }
}

/// One game. The same level, seed and controls always give the same game.
pub struct Game {
    world: World,
    resources: Resources,
    schedule: Schedule,
}

impl Game {
    /// The length of a step: a sixtieth of a second.
    pub const STEP: Duration = Duration::from_nanos(16_666_666);

    /// A game at its start.
    pub fn new(level: &Level, seed: u64) -> Self {
        Self::with_systems(level, seed, Systems::default())
    }

    /// As [`new`](Self::new), with some systems of your own.
    pub fn with_systems(level: &Level, seed: u64, systems: Systems) -> Self {
        let (mut world, mut resources) = (World::new(), Resources::default());
        resources.insert(fastrand::Rng::with_seed(seed));
        resources.insert(Score(0));
        resources.insert(Collisions::default());
        resources.insert(Controls::default());
        level.bake(&mut world, &mut resources);

        // ANCHOR: schedule
        let schedule = Schedule::new(Self::STEP)
            .then(waves::wave_system)
            .then(player::pilot_system)
            .then(systems.enemies)
            .then(enemies::gunner_system)
            .then(systems.collisions)
            .then(motion::movement_system)
            .then(health::debris_system)
            .then(systems.deaths)
            .then(player::hull_system)
            .then(player::loot_system)
            .then(motion::phasing_system)
            .then(motion::lifetime_system);
        // ANCHOR_END: schedule
        Self { world, resources, schedule }
    }

    /// Plays one step.
    pub fn step(&mut self, controls: Controls) {
        self.advance(controls, Self::STEP);
    }

    /// Plays the steps that are due after `elapsed`, and returns how many that was.
    pub fn advance(&mut self, controls: Controls, elapsed: Duration) -> u32 {
        *self.resources.get_mut() = controls;
        self.schedule.advance(&mut self.world, &mut self.resources, elapsed)
    }

    /// The entities.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The width and the height of space.
    pub fn arena(&self) -> Vec2 {
        self.resources.get::<Arena>().0
    }

    /// The points so far.
    pub fn score(&self) -> u32 {
        self.resources.get::<Score>().0
    }

    /// The number of the wave that is under way, from 1.
    pub fn wave(&self) -> u32 {
        self.resources.get::<Waves>().started
    }

    /// The share of its health that the ship has left, or `None` once the game is over.
    pub fn health(&self) -> Option<f32> {
        let (health, hull) = self.world.read::<(&Health, &Hull)>().into_iter().next()?;
        Some(health.0 as f32 / hull.full as f32)
    }

    /// A number that stands for the score, and for every entity's handle, place, speed and health.
    pub fn checksum(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        self.score().hash(&mut hasher);
        for (entity, position, velocity, health) in
            self.world.read::<(Entity, &Position, Option<&Velocity>, Option<&Health>)>()
        {
            let bits = |vector: Vec2| vector.to_array().map(f32::to_bits);
            (
                entity,
                bits(position.0),
                velocity.map(|velocity| bits(velocity.0)),
                health.map(|health| health.0),
            )
                .hash(&mut hasher);
        }
        hasher.finish()
    }
}
