//! What each kind of thing is made of.

use fastrand::Rng;
use glam::Vec2;

use super::components::*;
use super::player::Hull;
use crate::{Bundle, Entity, World};

/// Asteroids smaller than this do not split.
pub const SMALL_ASTEROID: f32 = 20.0;
/// Seconds in which a newcomer can be seen, but can neither hit nor be hit.
const ARRIVAL: f32 = 1.2;

pub fn ship(at: Vec2, health: i32) -> impl Bundle {
    (
        Player,
        Position(at),
        Velocity(Vec2::ZERO),
        Heading(-std::f32::consts::FRAC_PI_2),
        Health(health),
        Hull { full: health, last_seen: health },
        Collider { radius: 11.0, mass: 2.0, damage: 3, team: Team::Player },
        Gun { wait: 0.0, reload: 0.16, bullet_speed: 820.0, barrels: 1 },
        Phasing(0.0),
        Sprite::Ship(false),
    )
}

pub fn asteroid(at: Vec2, velocity: Vec2, radius: f32, rng: &mut Rng) -> impl Bundle + use<> {
    (
        Asteroid,
        Hostile,
        Position(at),
        Velocity(velocity),
        Health((radius / 9.0).ceil() as i32),
        Collider {
            radius,
            mass: radius * radius / 100.0,
            damage: 2 + (radius / 4.0) as i32,
            team: Team::Rock,
        },
        Bounty { points: 10, loot: (rng.u8(..6) == 0).then_some(Loot::Gem) },
        Phasing(0.0),
        Sprite::Asteroid(rng.u8(..)),
    )
}

pub fn spawn_enemy(world: &mut World, enemy: Enemy, at: Vec2, rng: &mut Rng) -> Entity {
    let (health, points, gun) = match enemy {
        Enemy::Chaser => (3, 30, None),
        Enemy::Circler => (5, 50, Some((1.8, 210.0))),
        Enemy::Sniper => (4, 80, Some((2.8, 480.0))),
    };
    let loot = [Loot::Gem, Loot::Gem, Loot::Repair, Loot::Power].get(rng.usize(..12)).copied();
    let entity = world.spawn((
        enemy,
        Hostile,
        Position(at),
        Velocity(Vec2::ZERO),
        Health(health),
        Collider { radius: 13.0, mass: 1.5, damage: 10, team: Team::Enemy },
        Bounty { points, loot },
        Phasing(0.0),
        Sprite::Enemy(enemy),
    ));
    if let Some((reload, bullet_speed)) = gun {
        let gun = Gun { wait: ARRIVAL + reload * rng.f32(), reload, bullet_speed, barrels: 1 };
        world.insert(entity, gun).expect("it was just spawned");
    }
    entity
}

/// Lets a newcomer fade in, harmless.
pub fn arrive(world: &mut World, entity: Entity) {
    super::motion::phase(world, entity, ARRIVAL);
}

pub fn bullet(at: Vec2, velocity: Vec2, team: Team) -> impl Bundle {
    let damage = if team == Team::Player { 1 } else { 6 };
    let collider = Collider { radius: 3.0, mass: 0.0, damage, team };
    // Each flies the same distance.
    (
        Position(at),
        Velocity(velocity),
        Health(1),
        collider,
        Lifetime(650.0 / velocity.length()),
        Sprite::Bullet(team),
    )
}

/// The components of a piece of loot that lies at `at`.
pub fn loot(kind: Loot, at: Vec2) -> impl Bundle {
    (kind, Position(at), Velocity(Vec2::ZERO), Lifetime(12.0), Sprite::Loot(kind))
}

pub fn blast(at: Vec2) -> impl Bundle {
    (Position(at), Lifetime(0.5), Sprite::Blast)
}
