//! A pilot for when there is no keyboard.

use glam::Vec2;

use super::Controls;
use super::components::*;
use crate::World;

/// Shoots at the nearest threat, backs away from one that is close, and collects loot in between.
pub fn autopilot(world: &World) -> Controls {
    let Some((&Position(ship), &Heading(heading), gun)) =
        world.read::<(&Position, &Heading, &Gun)>().into_iter().next()
    else {
        return Controls::default();
    };
    let nearest = |offsets: &mut dyn Iterator<Item = Vec2>| {
        offsets.min_by(|a, b| a.length().total_cmp(&b.length()))
    };
    // Aim at where a threat will be when the bullet gets there.
    let threats = world.read::<(&Position, &Velocity)>().with::<Hostile>().into_iter();
    let threat =
        nearest(&mut threats.map(|(at, velocity)| {
            at.0 - ship + velocity.0 * at.0.distance(ship) / gun.bullet_speed
        }));
    let loot =
        nearest(&mut world.read::<&Position>().with::<Loot>().into_iter().map(|at| at.0 - ship));

    let is_safe = threat.is_none_or(|threat| threat.length() > 260.0);
    let loot = loot.filter(|_| is_safe);
    let Some(goal) = loot.or(threat).filter(|goal| *goal != Vec2::ZERO) else {
        return Controls::default();
    };
    let off_course = Vec2::from_angle(heading).angle_to(goal);
    let is_facing = off_course.abs() < 0.3;
    let thrust = match goal.length() {
        _ if !is_facing => 0.0,
        distance if loot.is_some() || distance > 420.0 => 1.0,
        ..130.0 => -1.0,
        _ => 0.0,
    };
    Controls { turn: off_course * 10.0, thrust, fire: is_facing && loot.is_none() }
}
