//! What happens when health runs out.

use fastrand::Rng;
use glam::Vec2;

use super::components::*;
use super::prefabs::{self, SMALL_ASTEROID};
use crate::{Entity, Frame};

/// Runs just before the dead are removed: they explode, and large asteroids break in two.
pub fn debris_system(frame: &mut Frame) {
    let rng = frame.resources.get_mut::<Rng>();
    let bodies =
        frame.world.read::<(&Health, &Position, &Velocity, &Collider, Option<&Asteroid>)>();
    for (health, &Position(at), &Velocity(velocity), collider, asteroid) in bodies {
        if health.0 > 0 || collider.mass == 0.0 {
            continue;
        }
        frame.commands.spawn(prefabs::blast(at));
        if asteroid.is_some() && collider.radius >= SMALL_ASTEROID {
            let (radius, apart) =
                (collider.radius * 0.6, Vec2::from_angle(rng.f32() * std::f32::consts::TAU));
            for side in [apart, -apart] {
                frame.commands.spawn(prefabs::asteroid(
                    at + side * radius,
                    velocity + side * 45.0,
                    radius,
                    rng,
                ));
            }
        }
    }
}

pub fn death_system(frame: &mut Frame) {
    let Score(score) = frame.resources.get_mut();
    for (entity, health, position, bounty) in
        frame.world.read::<(Entity, &Health, &Position, Option<&Bounty>)>()
    {
        if health.0 <= 0 {
            frame.commands.despawn(entity);
            *score += bounty.map_or(0, |bounty| bounty.points);
            if let Some(kind) = bounty.and_then(|bounty| bounty.loot) {
                frame.commands.spawn(prefabs::loot(kind, position.0));
            }
        }
    }
}
