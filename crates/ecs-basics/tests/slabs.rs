//! What a world with slabs must do beyond the histories: keep its chunks apart, at full size.

use ecs_basics::{Entity, Without, World};
use fastrand::Rng;

struct Number(usize);
struct Tag;
/// Leaves room for 99 entities in a chunk, so that rows do not line up with powers of two.
struct Ballast(#[expect(dead_code, reason = "only its size matters")] [u8; 147]);

/// Enough for two slabs of the largest size.
const COUNT: usize = if cfg!(miri) { 700 } else { 30_000 };

fn filled() -> (World, Vec<Entity>) {
    let mut world = World::with_slabs();
    let ships = world.spawn_batch((0..COUNT).map(|at| (Number(at), Ballast([0; 147]))));
    assert_eq!(world.archetypes()[0].capacity, 99);
    (world, ships)
}

#[test]
fn a_change_marks_its_own_chunk_and_no_other() {
    let (mut world, ships) = filled();
    for row in [0, 98, 99, 297, COUNT / 2, COUNT - 1] {
        let since = world.checkpoint();
        world.get_mut::<Number>(ships[row]).unwrap();
        let changed = world.read::<&Number>().changed::<Number>(since);
        let first = row / 99 * 99;
        assert!(changed.iter().map(|number| number.0).eq(first..COUNT.min(first + 99)), "{row}");
    }
    let since = world.checkpoint();
    world.query::<&mut Number>().slices().for_each(drop);
    assert_eq!(world.read::<()>().changed::<Number>(since).count(), COUNT);
    assert_eq!(world.read::<()>().changed::<Ballast>(since).count(), 0);
}

#[test]
fn every_way_of_reading_agrees_after_random_changes() {
    let (mut world, ships) = filled();
    let mut rng = Rng::with_seed(1);
    let mut expected = Vec::new();
    for (at, &ship) in ships.iter().enumerate() {
        match rng.u8(..20) {
            0..4 => _ = world.despawn(ship),
            4 if at > COUNT / 3 => world.set_enabled::<Number>(ship, false).unwrap(),
            5 => _ = world.insert(ship, Tag),
            _ => expected.push(at),
        }
    }
    let query = || world.read::<Without<(&Number, Option<&Ballast>), &Tag>>();
    let sorted = |mut numbers: Vec<usize>| {
        numbers.sort_unstable();
        numbers
    };
    let of_slices = |(numbers, _): (&[Number], _)| Vec::from_iter(numbers.iter().map(|it| it.0));
    let with_ballast = |(number, ballast): (&Number, Option<&Ballast>)| ballast.map(|_| number.0);
    let view = query().view();
    assert!(sorted(query().iter().filter_map(with_ballast).collect()) == expected);
    assert!(sorted(query().slices().flat_map(of_slices).collect()) == expected);
    assert!(sorted(query().chunks().flat_map(of_slices).collect()) == expected);
    assert!(ships.iter().filter_map(|&ship| with_ballast(view.read(ship)?)).eq(expected.clone()));
    assert!(ships.iter().filter_map(|&ship| with_ballast(query().get(ship)?)).eq(expected));
}

#[test]
fn a_view_finds_entities_whose_chunks_are_far_apart() {
    let mut world = World::new();
    let first = world.spawn((Number(1),));
    let between = world.spawn_batch((0..255 * 128).map(|_| (Tag,)));
    let last = world.spawn((Number(2), Tag));
    let view = world.read::<&Number>().view();
    let found = [first, between[0], last].map(|entity| view.read(entity).map(|number| number.0));
    assert_eq!(found, [Some(1), None, Some(2)]);
}

#[test]
fn a_view_finds_every_row_of_slabs_that_have_high_numbers() {
    let mut world = World::with_slabs();
    let early = world.spawn((Number(0), Tag));
    // Each shared value takes a slab of its own.
    let strangers = world.spawn_batch((0..300).map(|_| (Tag,)));
    for (value, &stranger) in strangers.iter().enumerate() {
        world.set_shared(stranger, value).unwrap();
    }
    let late = world.spawn_batch((1..800).map(|number| (Number(number),)));
    world.despawn(early);

    let view = world.read::<&Number>().view();
    assert!(late.iter().map(|&entity| view.read(entity).unwrap().0).eq(1..800));
    assert!(strangers.iter().chain([&early]).all(|&entity| view.read(entity).is_none()));
}

#[test]
fn empty_slabs_are_used_again() {
    let (mut world, _) = filled();
    world.clear();
    let pooled = world.pooled_chunks();
    world.spawn_batch((0..COUNT).map(|at| (Number(at), Ballast([0; 147]), Tag)));
    assert!(pooled >= COUNT / 99 && world.pooled_chunks() == 0);
}
