//! Lesson 1's ECS against hecs and bevy_ecs, on one thread, and the shooter's collisions at scale.

mod sides;
mod work;

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ecs_basics::shooter::{Controls, Game};

use crate::sides::{Bevy, Hecs, Ours, Side};
use crate::work::{Prepare, Work, time};

/// A shared machine is slow for seconds at a time. So the sides of a row take turns, this often.
const ROUNDS: usize = 4;

fn ecs(criterion: &mut Criterion) {
    let sides = [work::for_side::<Ours>(), work::for_side::<Hecs>(), work::for_side::<Bevy>()];
    let mut table =
        vec![format!("| Work | Entities | {} | {} | {} |", Ours::NAME, Hecs::NAME, Bevy::NAME)];
    let mut row = |name: &str, count: usize, works: &[(&str, Prepare)]| {
        let best = measure(criterion, name, count, works);
        let cells: String = best.iter().map(|nanos| format!(" {nanos:.2} |")).collect();
        table.push(format!("| {name} | {count} |{cells}"));
    };

    // The peers' `for` loop is their quickest query, so it is what our other ways run against.
    let for_loop = |side: usize| sides[side][0].1;
    let others = [
        ("slices", work::slices as Prepare),
        ("whole chunks", work::chunks),
        ("two flat arrays", work::flat_arrays),
    ];
    let others = others.map(|(name, ours)| (name, [ours, for_loop(1), for_loop(2)]));
    let alike =
        (0..sides[0].len()).map(|index| (sides[0][index].0, sides.map(|works| works[index].1)));
    for (name, [ours, hecs, bevy]) in others.into_iter().chain(alike) {
        for count in [10_000, 100_000, 1_000_000] {
            row(name, count, &[(Ours::NAME, ours), (Hecs::NAME, hecs), (Bevy::NAME, bevy)]);
        }
    }
    for count in [1000, 3000, 10_000] {
        row("shooter step", count, &[(Ours::NAME, shooter)]);
    }
    table.retain(|row| !row.contains("inf")); // A filter on the command line left these out.
    println!("\nNanoseconds an entity, in the best sample:\n{}", table.join("\n"));
}

/// A whole step of the game, which is mostly collisions, in an arena that grows with the crowd.
fn shooter(count: usize) -> Work {
    let side = (count as f32).sqrt() as usize * 60;
    let level = format!(
        "arena = {{ width = {side}, height = {side} }}\nplayer.health = 1000000\n\
         [[wave]]\nasteroids = [{{ count = {count}, radius = 12 }}]"
    );
    let level = level.parse().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    Box::new(move |steps| {
        // A new game each time, since asteroids wear out on the ship.
        let mut game = Game::new(&level, 1);
        let mut play = |steps| time(|| (0..steps).for_each(|_| game.step(Controls::default())));
        let took = pool.install(|| {
            play(80); // Until they have faded in, they do not collide.
            play(steps)
        });
        assert!(game.world().len() > count * 9 / 10);
        took
    })
}

/// Returns each side's best sample, in nanoseconds an entity.
fn measure(
    criterion: &mut Criterion,
    name: &str,
    count: usize,
    sides: &[(&str, Prepare)],
) -> Vec<f64> {
    let mut group = criterion.benchmark_group(format!("ecs {name} {count}"));
    group.throughput(Throughput::Elements(count as u64));
    group.sampling_mode(SamplingMode::Flat).sample_size(10).nresamples(2000);
    group.warm_up_time(Duration::from_millis(50)).measurement_time(Duration::from_millis(200));
    let mut states: Vec<(Option<Work>, f64)> =
        sides.iter().map(|_| (None, f64::INFINITY)).collect();
    let clock = Instant::now();
    // A row that is slow to run has seen the machine at its best already.
    for round in (1..=ROUNDS).take_while(|_| clock.elapsed() < Duration::from_secs(6)) {
        for (&(side, prepare), (work, best)) in sides.iter().zip(&mut states) {
            group.bench_function(format!("{side}, round {round}"), |bencher| {
                let work = work.get_or_insert_with(|| prepare(count));
                bencher.iter_custom(|runs| {
                    let took = work(runs);
                    *best = best.min(took.as_secs_f64() * 1e9 / (runs as f64 * count as f64));
                    took
                });
            });
        }
    }
    states.into_iter().map(|(_, best)| best).collect()
}

criterion_group!(benches, ecs);
criterion_main!(benches);
