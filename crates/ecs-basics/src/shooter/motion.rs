//! Things moving, and time running out.

use glam::Vec2;

use super::components::*;
use crate::{Entity, Frame, World};

/// How far inside the arena's edge things turn back, so that the ship stays in sight.
const WALL: f32 = 12.0;

pub fn movement_system(frame: &mut Frame) {
    let (Arena(arena), dt) = (*frame.resources.get(), frame.dt);
    let movers = frame.world.query::<(&mut Position, &mut Velocity, Option<&Lifetime>)>();
    movers.par_for_each(|(Position(position), Velocity(velocity), lifetime)| {
        *position += *velocity * dt;
        // The walls turn everything back, but for what will soon be gone anyway.
        if lifetime.is_none() {
            let inside = position.clamp(Vec2::splat(WALL), arena - WALL);
            let turned = velocity.abs().copysign(inside - *position);
            *velocity = Vec2::select(inside.cmpeq(*position), *velocity, turned);
            *position = inside;
        }
    });
}

pub fn lifetime_system(frame: &mut Frame) {
    for (entity, Lifetime(left)) in frame.world.query::<(Entity, &mut Lifetime)>() {
        *left -= frame.dt;
        if *left <= 0.0 {
            frame.commands.despawn(entity);
        }
    }
}

/// Lets an entity pass through others for a while, or with 0 seconds ends that. It happens too
/// often to be worth a structural change, so it only flips enable bits.
pub fn phase(world: &mut World, entity: Entity, seconds: f32) {
    if let Some(phasing) = world.get_mut::<Phasing>(entity) {
        phasing.0 = seconds;
        let flipped = world
            .set_enabled::<Phasing>(entity, seconds > 0.0)
            .and(world.set_enabled::<Collider>(entity, seconds <= 0.0));
        flipped.expect("all that phases has a collider");
    }
}

pub fn phasing_system(frame: &mut Frame) {
    for (entity, Phasing(left)) in frame.world.query::<(Entity, &mut Phasing)>() {
        *left -= frame.dt;
        if *left <= 0.0 {
            frame.commands.run(move |world| phase(world, entity, 0.0));
        }
    }
}
