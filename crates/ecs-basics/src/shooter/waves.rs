//! Sending in the next wave when the last is beaten.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

use super::components::{Arena, Enemy, Hostile};
use super::{player, prefabs};
use crate::{Frame, World};

/// Seconds of peace between waves.
const PAUSE: f32 = 1.5;

/// Baked from a level: so many of something, to come with the entity's shared [`Wave`].
#[derive(Clone, Copy)]
pub struct Spawner {
    pub what: Arrival,
    pub count: u32,
}

#[derive(Clone, Copy)]
pub enum Arrival {
    Asteroid { radius: f32 },
    Enemy(Enemy),
}

/// A shared component, so that one wave's spawners lie in chunks of their own.
#[derive(PartialEq, Eq, Hash)]
pub struct Wave(pub u32);

/// A resource.
pub struct Waves {
    pub started: u32,
    in_level: u32,
    peace: f32,
}

impl Waves {
    pub fn new(in_level: u32) -> Self {
        Self { started: 0, in_level, peace: PAUSE }
    }
}

pub fn wave_system(frame: &mut Frame) {
    let Some(player) = player::position(frame.world) else { return };
    if frame.world.read::<&Hostile>().count() > 0 {
        return;
    }
    let waves = frame.resources.get_mut::<Waves>();
    waves.peace += frame.dt;
    if waves.peace < PAUSE {
        return;
    }
    let (laps, wave) = (waves.started / waves.in_level, Wave(waves.started % waves.in_level));
    (waves.started, waves.peace) = (waves.started + 1, 0.0);

    let Arena(arena) = *frame.resources.get();
    for &Spawner { what, count } in frame.world.read::<&Spawner>().with_shared(&wave) {
        let mut rng = frame.resources.get_mut::<Rng>().fork();
        // Half as many again on each lap of the level.
        let count = count + count * laps.min(8) / 2;
        frame
            .commands
            .run(move |world| (0..count).for_each(|_| spawn(world, what, arena, player, &mut rng)));
    }
}

fn spawn(world: &mut World, what: Arrival, arena: Vec2, player: Vec2, rng: &mut Rng) {
    // Even the smallest arena has room this far from any point.
    let mut places = std::iter::repeat_with(|| Vec2::new(rng.f32(), rng.f32()) * arena);
    let at = places.find(|place| place.distance(player) > 220.0).expect("the places never end");
    let entity = match what {
        Arrival::Enemy(enemy) => prefabs::spawn_enemy(world, enemy, at, rng),
        Arrival::Asteroid { radius } => {
            let velocity = Vec2::from_angle(rng.f32() * TAU) * (30.0 + rng.f32() * 40.0);
            world.spawn(prefabs::asteroid(at, velocity, radius, rng))
        }
    };
    prefabs::arrive(world, entity);
}
