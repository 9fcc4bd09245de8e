//! What each type of enemy does.

use glam::Vec2;

use super::components::*;
use super::{player, prefabs};
use crate::Frame;

/// How quickly an enemy can change its velocity.
const ACCELERATION: f32 = 240.0;

pub fn enemy_system(frame: &mut Frame) {
    let (Some(target), dt) = (player::position(frame.world), frame.dt) else { return };
    frame.world.query::<(&Enemy, &Position, &mut Velocity)>().par_for_each(
        |(&enemy, position, Velocity(velocity))| {
            *velocity = velocity.move_towards(wish(enemy, target - position.0), ACCELERATION * dt);
        },
    );
}

/// The velocity that an enemy would like, with the player at `offset` from it.
fn wish(enemy: Enemy, offset: Vec2) -> Vec2 {
    let towards = offset.normalize_or_zero();
    match enemy {
        Enemy::Chaser => towards * 130.0,
        Enemy::Circler => towards.perp() * 110.0 + towards * 40.0,
        Enemy::Sniper if offset.length() < 300.0 => towards * -90.0,
        Enemy::Sniper => towards * 40.0,
    }
}

pub fn gunner_system(frame: &mut Frame) {
    let (Some(target), dt) = (player::position(frame.world), frame.dt) else { return };
    let gunners = frame.world.query::<(&Position, &mut Gun)>().with::<Enemy>();
    gunners.par_for_each_with(frame.commands, |commands, (&Position(at), gun)| {
        gun.wait -= dt;
        if gun.wait <= 0.0 {
            gun.wait = gun.reload;
            let aim = (target - at).normalize_or(Vec2::X);
            commands.spawn(prefabs::bullet(at + aim * 14.0, aim * gun.bullet_speed, Team::Enemy));
        }
    });
}
