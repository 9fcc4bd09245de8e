//! The game's rules, one system at a time.

mod arrivals;
mod crowds;
mod others;
mod pilot;
mod ship;

use std::time::Duration;

use fastrand::Rng;
use glam::{Vec2, vec2};

use super::components::*;
use super::*;
use crate::{Component, Entity, Frame, Resources, Schedule, World};

/// The middle of the arena, where the ship starts.
const HOME: Vec2 = vec2(500.0, 400.0);

/// A baked level in which only what a test asks for happens.
struct Stage {
    world: World,
    resources: Resources,
    ship: Entity,
    rng: Rng,
}

impl Stage {
    fn new() -> Self {
        Self::with_waves("[[wave]]\nenemies = [{ count = 1, type = 'chaser' }]")
    }

    fn with_waves(waves: &str) -> Self {
        let level: Level =
            format!("arena = {{ width = 1000, height = 800 }}\n{waves}").parse().unwrap();
        let (mut world, mut resources) = (World::new(), Resources::default());
        resources.insert(Rng::with_seed(1));
        resources.insert(Score(7));
        level.bake(&mut world, &mut resources);
        let ship = world.read::<Entity>().with::<Player>().into_iter().next().unwrap();
        Self { world, resources, ship, rng: Rng::with_seed(2) }
    }

    fn run(&mut self, system: fn(&mut Frame), seconds: f64) {
        let mut schedule = Schedule::new(Duration::from_secs_f64(seconds)).then(system);
        schedule.step(&mut self.world, &mut self.resources);
    }

    fn of<T: Component>(&mut self, entity: Entity) -> &mut T {
        self.world.get_mut(entity).unwrap()
    }

    fn ship<T: Component>(&mut self) -> &mut T {
        self.of(self.ship)
    }

    fn enemy(&mut self, enemy: Enemy, offset: Vec2) -> Entity {
        prefabs::spawn_enemy(&mut self.world, enemy, HOME + offset, &mut self.rng)
    }

    fn asteroid(&mut self, offset: Vec2, velocity: Vec2, radius: f32) -> Entity {
        self.world.spawn(prefabs::asteroid(HOME + offset, velocity, radius, &mut self.rng))
    }

    fn all<T: Component>(&self) -> Vec<Entity> {
        self.world.read::<Entity>().with::<T>().into_iter().collect()
    }

    /// The place and velocity of each bullet of a team.
    fn bullets(&self, team: Team) -> Vec<(Vec2, Vec2)> {
        let all = self.world.read::<(&Sprite, &Position, &Velocity)>().into_iter();
        all.filter(|(sprite, ..)| **sprite == Sprite::Bullet(team))
            .map(|(_, position, velocity)| (position.0, velocity.0))
            .collect()
    }
}

#[track_caller]
fn assert_near(found: Vec2, expected: Vec2) {
    assert!(found.abs_diff_eq(expected, 0.01), "{found} is not {expected}");
}

#[test]
fn the_draw_list_tells_how_things_look_from_the_back_to_the_front() {
    let mut stage = Stage::new();
    let blast = stage.world.spawn(prefabs::blast(HOME));
    stage.of::<Lifetime>(blast).0 = 0.125;
    stage.world.spawn(prefabs::bullet(HOME, vec2(0.0, 100.0), Team::Enemy));
    let enemy = stage.enemy(Enemy::Sniper, Vec2::X);
    prefabs::arrive(&mut stage.world, enemy);
    for (shape, radius) in [(1, 31.0), (0, 30.0)] {
        let rock = stage.asteroid(Vec2::Y, Vec2::X, radius);
        *stage.of(rock) = Sprite::Asteroid(shape);
    }
    stage.world.spawn(loot(Loot::Gem, HOME));

    let mut list = Vec::new();
    extract(figures(&stage.world).map(|(_, figure)| figure), &mut list);
    let seen: Vec<_> = (list.iter())
        .map(|it| (it.sprite, it.heading.to_degrees().round(), it.radius, it.solidity))
        .collect();
    let expected = [
        (Sprite::Loot(Loot::Gem), 0.0, 8.0, 1.0),
        (Sprite::Asteroid(0), 0.0, 30.0, 1.0),
        (Sprite::Asteroid(1), 0.0, 31.0, 1.0),
        (Sprite::Enemy(Enemy::Sniper), 0.0, 13.0, 0.4),
        (Sprite::Bullet(Team::Enemy), 90.0, 3.0, 1.0),
        (Sprite::Ship(false), -90.0, 11.0, 1.0),
        (Sprite::Blast, 0.0, 8.0, 0.25),
    ];
    assert_eq!(seen, expected);
}
