//! The game's data. Lengths are in pixels and times in seconds; y points down.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Where something is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position(pub Vec2);

/// How fast it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Velocity(pub Vec2);

/// At zero or below, it is destroyed. Loot has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health(pub i32);

/// A circle that runs into other circles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    /// Of the circle.
    pub radius: f32,
    /// 0 for a bullet, which neither bounces nor pushes.
    pub mass: f32,
    /// The health that it takes from what it hits.
    pub damage: i32,
    /// It does no damage to its own team.
    pub team: Team,
}

/// Whose side something is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    /// The ship and its bullets.
    Player,
    /// Enemies and their bullets.
    Enemy,
    /// Asteroids.
    Rock,
}

/// How an enemy behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Enemy {
    /// Flies straight at the player.
    Chaser,
    /// Spirals in around the player, firing.
    Circler,
    /// Keeps its distance, and fires fast bullets.
    Sniper,
}

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loot {
    /// Points.
    Gem,
    /// Health.
    Repair,
    /// One more bullet in each shot.
    Power,
}

/// What destroying something is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounty {
    /// Added to the [`Score`].
    pub points: u32,
    /// Left where it died.
    pub loot: Option<Loot>,
}

/// How something looks. No system but the view's reads it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sprite {
    /// Something that has just been destroyed.
    Blast,
    /// Something to pick up.
    Loot(Loot),
    /// An asteroid; the number picks its shape.
    Asteroid(u8),
    /// An enemy.
    Enemy(Enemy),
    /// A bullet.
    Bullet(Team),
    /// The player's ship, with its engine on or off.
    Ship(bool),
}

/// A tag: this is the player's ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player;

/// A resource: the points so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score(pub u32);

/// Which way the ship points, in radians.
pub(super) struct Heading(pub f32);

/// Seconds until it is despawned.
pub(super) struct Lifetime(pub f32);

/// Seconds for which its [`Collider`] stays disabled. While there are none, this is disabled itself.
pub(super) struct Phasing(pub f32);

pub(super) struct Gun {
    /// Seconds until it can fire.
    pub wait: f32,
    pub reload: f32,
    pub bullet_speed: f32,
    pub barrels: u8,
}

/// A tag: it splits when it is destroyed.
pub(super) struct Asteroid;

/// A tag: the next wave waits until this has been destroyed.
pub(super) struct Hostile;

/// A resource: the width and height of space.
#[derive(Clone, Copy)]
pub(super) struct Arena(pub Vec2);
