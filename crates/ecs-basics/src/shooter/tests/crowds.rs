//! The largest levels, and the longest games: the work of a step has a bound.

use super::collisions::{Collisions, collision_system};
use super::waves::wave_system;
use super::*;

/// Runs the collisions, and returns their work.
fn collide(stage: &mut Stage) -> usize {
    stage.resources.insert(Collisions::default());
    stage.run(collision_system, 1.0 / 60.0);
    stage.resources.get::<Collisions>().grid.work()
}

#[test]
fn a_heap_of_any_kind_of_body_takes_work_in_proportion_to_its_size() {
    const COUNT: usize = 4_000;
    type Spawn = fn(&mut Stage, Vec2);
    let kinds: [(&str, Spawn); 3] = [
        ("chasers on the ship", |stage, offset| _ = stage.enemy(Enemy::Chaser, offset)),
        ("large asteroids", |stage, offset| _ = stage.asteroid(offset, Vec2::ZERO, 100.0)),
        ("bullets outside the arena", |stage, offset| {
            stage.world.spawn(prefabs::bullet(offset * 5.0 - 300.0, Vec2::X, Team::Enemy));
        }),
    ];
    for (kind, spawn) in kinds {
        let mut stage = Stage::new();
        for _ in 0..COUNT {
            let offset = vec2(stage.rng.f32(), stage.rng.f32()) * 40.0;
            spawn(&mut stage, offset);
        }
        // All the pairs would be 8 million in each cell.
        let work = collide(&mut stage);
        assert!(work < 200_000 + 120 * COUNT, "{kind}: {work}");
    }
}

#[test]
fn in_a_heap_the_ship_and_its_bullets_still_hit_all_that_they_should() {
    let mut stage = Stage::new();
    *stage.ship() = Health(1_000_000);
    // The heap is in the ship's cell, and out of its reach.
    (0..3000).for_each(|_| _ = stage.enemy(Enemy::Chaser, vec2(-45.0, 30.0)));
    let rammer = stage.enemy(Enemy::Chaser, vec2(0.0, 20.0));
    *stage.of(rammer) = Velocity(Vec2::NEG_Y);
    let at = HOME + vec2(-45.0, 10.0);
    let bullet = stage.world.spawn(prefabs::bullet(at, Vec2::Y * 820.0, Team::Player));
    collide(&mut stage);
    let healths = [stage.ship, rammer, bullet].map(|entity| stage.of::<Health>(entity).0);
    assert_eq!(healths, [999_990, 0, -9]);
}

#[test]
fn waves_stop_growing_at_five_times_their_size() {
    let mut stage = Stage::with_waves("[[wave]]\nenemies = [{ count = 2, type = 'chaser' }]");
    for lap in 0..20 {
        stage.run(wave_system, 2.0);
        let hostile = stage.all::<Hostile>();
        assert_eq!(hostile.len(), (2 + lap).min(10));
        hostile.into_iter().for_each(|entity| _ = stage.world.despawn(entity));
    }
}

#[test]
fn all_that_a_fight_leaves_behind_expires() {
    let level = "player.health = 1000000\n[[wave]]\nasteroids = [{ count = 2, radius = 100 }]\n\
        enemies = [{ count = 20, type = 'circler' }, { count = 20, type = 'sniper' }]";
    let mut game = Game::new(&level.parse().unwrap(), 1);
    for _ in 0..900 {
        game.step(autopilot(game.world()));
        let world = game.world();
        let lifetimes = world.read::<&Lifetime>().into_iter();
        let expiring = lifetimes.filter(|left| left.0 <= 12.0).count();
        // The other four are the ship and the level's three spawners.
        assert_eq!(world.len(), 4 + world.read::<&Hostile>().count() + expiring);
    }
    assert!(game.score() > 500);
}
