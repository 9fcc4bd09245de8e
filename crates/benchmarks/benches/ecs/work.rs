//! What is timed. Each function sets a piece of work up for so many entities, and checks its result.

use std::hint::black_box;

use ecs_basics::shooter::{Controls, Game};

use crate::components::{Angle, Position, advance, advance_all, body, ship, x_bits};
use crate::sides::{Ours, Scheduled, Side, Slices};
use crate::timing::{Work, repeat, time};

pub fn for_loop<S: Side>(count: usize) -> Work {
    moving(filled(count), S::for_loop)
}

pub fn for_each<S: Side>(count: usize) -> Work {
    moving(filled(count), S::for_each)
}

pub fn slices<S: Slices>(count: usize) -> Work {
    moving(filled(count), S::by_slices)
}

pub fn whole_chunks<const SLABS: bool>(count: usize) -> Work {
    moving(filled(count), Ours::<SLABS>::by_whole_chunks)
}

pub fn fragmented_for_each<S: Side>(count: usize) -> Work {
    moving(fragmented(count), S::for_each)
}

pub fn fragmented_slices<S: Slices>(count: usize) -> Work {
    moving(fragmented(count), S::by_slices)
}

/// The limit: no ECS at all.
pub fn flat_arrays(count: usize) -> Work {
    let (mut positions, velocities): (Vec<_>, Vec<_>) = (0..count).map(ship).unzip();
    advance_all(&mut positions, &velocities);
    assert_eq!(positions.iter().map(x_bits).sum::<u64>(), expected(count, 1));
    repeat(move || advance_all(black_box(&mut positions), &velocities))
}

pub fn random_access<S: Side>(count: usize) -> Work {
    let (mut side, entities) = filled::<S>(count);
    let sum = expected(count, 0);
    repeat(move || assert_eq!(side.look_up(black_box(&entities)), sum))
}

pub fn spawn<S: Side>(count: usize) -> Work {
    spawning(count, S::spawn)
}

pub fn spawn_batch<S: Side>(count: usize) -> Work {
    spawning(count, S::spawn_batch)
}

pub fn despawn<S: Side>(count: usize) -> Work {
    let once = move |_| {
        let (mut side, entities) = filled::<S>(count);
        let took = time(|| side.despawn(&entities));
        assert!(!entities.iter().any(|&entity| side.contains(entity)));
        took
    };
    Box::new(move |runs| (0..runs).map(once).sum())
}

pub fn add_then_remove<S: Side>(count: usize) -> Work {
    let (mut side, entities) = filled::<S>(count);
    side.add_health(&entities, 100);
    assert!(entities.iter().all(|&entity| side.health(entity) == Some(100)));
    side.remove_health(&entities);
    assert!(entities.iter().all(|&entity| side.health(entity).is_none()));
    assert_eq!(side.look_up(&entities), expected(count, 0));
    repeat(move || {
        side.add_health(&entities, 100);
        side.remove_health(&entities);
    })
}

pub fn toggle<S: Side>(count: usize) -> Work {
    let (mut side, entities) = filled::<S>(count);
    side.add_awake(&entities);
    let sleepers = &entities[..count / 3];
    side.set_awake(sleepers, false);
    assert_eq!(side.count_awake(), count - sleepers.len());
    side.set_awake(sleepers, true);
    assert_eq!(side.count_awake(), count);

    // Adding `Awake` may have put the entities in the order of the list, so we shuffle it again.
    let entities = shuffled(entities, 2);
    repeat(move || {
        side.set_awake(&entities, false);
        side.set_awake(&entities, true);
    })
}

pub fn schedule<S: Scheduled>(count: usize) -> Work {
    const CHECKED_STEPS: u64 = 3;
    let mut side = S::new();
    let mut run = side.schedule(count);
    run(&mut side, CHECKED_STEPS);
    let plain = (0..count).map(|index| pose_after(index, CHECKED_STEPS));
    assert!(side.poses().into_iter().eq(plain), "{} moved the bodies wrongly", S::NAME);
    Box::new(move |runs| time(|| run(&mut side, runs)))
}

pub fn save<S: Side>(count: usize) -> Work {
    let (mut side, _) = filled::<S>(count);
    let loaded = S::load(&side.save());
    assert!(loaded.into_iter().eq((0..count).map(ship)), "{} saved other ships", S::NAME);
    repeat(move || drop(black_box(side.save())))
}

/// A whole step of the game, which is mostly collisions, in an arena that grows with the crowd.
pub fn shooter(count: usize) -> Work {
    let side = (count as f32).sqrt() as usize * 60;
    let level = format!(
        "arena = {{ width = {side}, height = {side} }}\nplayer.health = 1000000\n\
         [[wave]]\nasteroids = [{{ count = {count}, radius = 12 }}]"
    );
    let level = level.parse().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    Box::new(move |runs| {
        const STEPS_A_RUN: u32 = 10;
        // A new game each time, since asteroids wear out on the ship.
        let mut game = Game::new(&level, 1);
        let mut play = |steps| time(|| (0..steps).for_each(|_| game.step(Controls::default())));
        let took = pool.install(|| {
            play(80); // Until they have faded in, they do not collide.
            play(runs * u64::from(STEPS_A_RUN))
        });
        assert!(game.world().len() > count * 9 / 10);
        took / STEPS_A_RUN
    })
}

/// A world of ships, and their handles in a shuffled order.
fn filled<S: Side>(count: usize) -> (S, Vec<S::Entity>) {
    let mut side = S::new();
    let entities = side.spawn_batch(count);
    (side, shuffled(entities, 1))
}

fn shuffled<T>(mut values: Vec<T>, seed: u64) -> Vec<T> {
    fastrand::Rng::with_seed(seed).shuffle(&mut values);
    values
}

/// A world of ships in 100 archetypes. Each bit of an archetype's number stands for one tag.
fn fragmented<S: Side>(count: usize) -> (S, Vec<S::Entity>) {
    let add_tags = [
        S::add_tag::<0>,
        S::add_tag::<1>,
        S::add_tag::<2>,
        S::add_tag::<3>,
        S::add_tag::<4>,
        S::add_tag::<5>,
        S::add_tag::<6>,
    ];
    let has_bit = |number: usize, bit: usize| (number >> bit) & 1 == 1;
    let mut side = S::new();
    let entities = side.spawn_batch(count);
    for (index, &entity) in entities.iter().enumerate() {
        for (bit, add_tag) in add_tags.iter().enumerate() {
            if has_bit(index % 100, bit) {
                add_tag(&mut side, entity);
            }
        }
    }
    (side, entities)
}

fn moving<S: Side>((mut side, entities): (S, Vec<S::Entity>), step: fn(&mut S)) -> Work {
    step(&mut side);
    assert_eq!(side.look_up(&entities), expected(entities.len(), 1), "{}", S::NAME);
    repeat(move || step(black_box(&mut side)))
}

/// Into a new world, so the time includes getting memory.
fn spawning<S: Side>(count: usize, spawn: fn(&mut S, usize) -> Vec<S::Entity>) -> Work {
    let sum = expected(count, 0);
    let once = move |_| {
        let mut side = S::new();
        let mut entities = Vec::new();
        let took = time(|| entities = spawn(&mut side, count));
        assert_eq!(side.look_up(&entities), sum, "{}", S::NAME);
        took
    };
    Box::new(move |runs| (0..runs).map(once).sum())
}

/// What `look_up` should give after so many steps.
fn expected(count: usize, steps: u64) -> u64 {
    let moved = |index| {
        let (mut position, velocity) = ship(index);
        (0..steps).for_each(|_| advance(&mut position, &velocity));
        x_bits(&position)
    };
    (0..count).map(moved).sum()
}

/// What a schedule should make of one body.
fn pose_after(index: usize, steps: u64) -> (Position, Angle) {
    let (mut position, mut velocity, force, mut angle, mut spin, torque) = body(index);
    for _ in 0..steps {
        advance(&mut velocity, &force);
        advance(&mut spin, &torque);
        advance(&mut position, &velocity);
        advance(&mut angle, &spin);
    }
    (position, angle)
}
