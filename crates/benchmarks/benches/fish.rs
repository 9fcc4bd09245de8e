//! A step of lesson 4's two schools, against the ways in which they are usually written. Each
//! peer's first step is checked against ours.
//!
//! Our side is held to AVX2 where the processor has it, because most learners have nothing wider.
//! A row that uses another instruction set names it.

#[path = "common/table.rs"]
mod table;
#[path = "common/turns.rs"]
mod turns;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use fearless_simd::Level;
use glam::{IVec3, Vec3};
use jobs_simd::course::levels::levels;
use rustc_hash::FxHashMap;
use schooling::course::{objects, plain};
use schooling::{Boids, Fish, Surroundings, Wander, boids};

use crate::turns::{Work, time};

const DT: f32 = 1.0 / 60.0;
const COUNT: usize = 100_000;

fn fish(criterion: &mut Criterion) {
    let levels = levels();
    let widest = levels.last().expect("the fallback is always there");
    let &(name, level) = levels.iter().find(|(name, _)| *name == "AVX2").unwrap_or(widest);
    let grid = format!("sorted grid, {name}");
    let two_threads = format!("{grid}, two threads");
    let others = levels.iter().filter(|(other, _)| *other != name);
    let others: Vec<_> =
        others.map(|&(name, level)| (format!("sorted grid, {name}"), level)).collect();

    let mut tables = String::new();
    for count in [1000, 10_000, COUNT] {
        let scene = scene(count);
        let mut sides = vec![(&*grid, ours(&scene, level, 1)), ("hash map", hash_map(&scene))];
        if count < COUNT {
            sides.push(("brute force", brute_force(&scene)));
        } else {
            sides.push((&two_threads, ours(&scene, level, 2)));
            sides.extend(others.iter().map(|(name, level)| (&**name, ours(&scene, *level, 1))));
        }
        tables += &table::compare(criterion, &format!("boids {count}, a fish"), count, sides);
    }

    let some = scene(COUNT);
    let many = scene(10 * COUNT);
    let one = || ours(&some, level, 1);
    for (title, over, under) in [
        ("boids, the hash map over the sorted grid", hash_map(&some), one()),
        ("boids, one thread over two", one(), ours(&some, level, 2)),
        ("boids, a million over 100,000", ours(&many, level, 1), one()),
    ] {
        tables += &table::closely(criterion, title, over, under);
    }

    let columns = format!("columns, {name}");
    let sides = vec![(&*columns, wander(level)), ("boxed objects", objects())];
    tables += &table::compare(criterion, "wander, a fish", COUNT, sides);
    println!("{tables}");
}

/// A school that has swum for a second. Every side gets it in the grid's order, which spares the
/// peers most of their cache misses.
fn scene(count: usize) -> Vec<Fish> {
    let mut school = Boids::new(Boids::spawn(count, 1234));
    (0..60).for_each(|_| school.step(DT, Surroundings::default()));
    println!("{count} boids have {:.1} neighbours each.", school.mean_neighbours());
    school.fish().map(|(_, fish)| fish).collect()
}

fn ours(scene: &[Fish], level: Level, threads: usize) -> Work<'static> {
    let mut school = Boids::new(scene.iter().copied());
    school.set_level(level);
    table::on_threads(threads, move |runs| {
        time(|| (0..runs).for_each(|_| school.step(DT, Surroundings::default())))
    })
}

/// The usual grid, done well: a quick hash, cells that hold the fish themselves and keep their room,
/// and the 27 cells looked up once for each cell, not for each fish.
fn hash_map(scene: &[Fish]) -> Work<'static> {
    let mut cells: FxHashMap<IVec3, Vec<(usize, Fish)>> = FxHashMap::default();
    checked(scene, move |school| {
        let radius = Boids::radius(school.len());
        cells.values_mut().for_each(Vec::clear);
        for (id, &fish) in school.iter().enumerate() {
            cells
                .entry((fish.position / boids::SIGHT).floor().as_ivec3())
                .or_default()
                .push((id, fish));
        }
        for (&cell, members) in cells.iter().filter(|(_, members)| !members.is_empty()) {
            let around: [&[(usize, Fish)]; 27] = std::array::from_fn(|n| {
                let step = IVec3::new(n as i32 % 3, n as i32 / 3 % 3, n as i32 / 9) - 1;
                cells.get(&(cell + step)).map_or(&[][..], Vec::as_slice)
            });
            for &(id, fish) in members {
                let others = around
                    .iter()
                    .copied()
                    .flatten()
                    .filter(|other| other.0 != id)
                    .map(|other| other.1);
                school[id] = plain::boid(fish, others, radius, DT, Surroundings::default()).0;
            }
        }
    })
}

fn brute_force(scene: &[Fish]) -> Work<'static> {
    checked(scene, |school| *school = plain::boids(school, DT, Surroundings::default()).0)
}

fn checked(scene: &[Fish], mut step: impl FnMut(&mut Vec<Fish>) + 'static) -> Work<'static> {
    let (mut ours, mut school) = (Boids::new(scene.iter().copied()), scene.to_vec());
    ours.step(DT, Surroundings::default());
    step(&mut school);
    // Rounding may put a fish that is just at the edge of sight on either side of it.
    let differing =
        ours.fish().filter(|&(id, fish)| !fish.velocity.abs_diff_eq(school[id].velocity, 1e-3));
    assert!(differing.count() <= scene.len() / 1000);
    Box::new(move |runs| time(|| (0..runs).for_each(|_| step(black_box(&mut school)))))
}

fn wander(level: Level) -> Work<'static> {
    let mut school = Wander::new(Wander::spawn(COUNT, 1234));
    school.set_level(level);
    table::on_threads(1, move |runs| {
        time(|| (0..runs).for_each(|_| school.step(DT, Surroundings::default())))
    })
}

/// A boxed object for each fish, with an `update` that is called through a pointer.
fn objects() -> Work<'static> {
    let mut objects = objects::boxed(Wander::spawn(COUNT, 1234));
    let mut ours = Wander::new(Wander::spawn(COUNT, 1234));
    ours.step(DT, Surroundings::default());
    for ((fish, _), object) in ours.fish().zip(&mut objects) {
        object.update(0.0, DT, Vec3::ZERO);
        assert!(fish.velocity.abs_diff_eq(object.state().0.velocity, 1e-3));
    }
    let mut seconds = 0.0;
    let mut step = move |_| {
        seconds += DT;
        for object in black_box(&mut objects) {
            object.update(seconds, DT, Vec3::ZERO);
        }
    };
    Box::new(move |runs| time(|| (0..runs).for_each(&mut step)))
}

criterion_group!(benches, fish);
criterion_main!(benches);
