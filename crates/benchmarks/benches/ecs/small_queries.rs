//! Queries that match one entity. Their cost must not depend on the size or the past of the world.

use std::hint::black_box;

use crate::components::{Angle, Tag};
use crate::sides::{Ours, Side, Views};
use crate::timing::{Work, repeat};

const BYSTANDERS: usize = 1_000_000;
const ANGLE: Angle = Angle([1.0, 2.0, 3.0]);

/// A world with many ships, and one entity that has a position and an angle but no velocity.
fn crowded<S: Side>() -> (S, S::Entity) {
    let mut side = S::new();
    side.spawn_batch(BYSTANDERS);
    let beacon = side.spawn_beacon(ANGLE);
    (side, beacon)
}

pub fn without<S: Side>(_: usize) -> Work {
    let (mut side, _) = crowded::<S>();
    repeat(move || assert_eq!(black_box(&mut side).count_without_velocity(), 1))
}

pub fn view<S: Views>(_: usize) -> Work {
    let (mut side, beacon) = crowded::<S>();
    repeat(move || assert!(black_box(&mut side).view_angle(beacon) == ANGLE))
}

pub fn after_shared<const SLABS: bool>(_: usize) -> Work {
    let Ours(mut world) = Ours::<SLABS>::new();
    let entity = world.spawn((Tag::<0>,));
    for value in 0..10_000 {
        world.set_shared(entity, value).unwrap();
    }
    repeat(move || {
        let query = black_box(&world).read::<&Tag<0>>();
        assert_eq!(query.into_iter().map(black_box).count(), 1);
    })
}
