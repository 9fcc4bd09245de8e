//! Lesson 1's ECS against hecs and bevy_ecs, on one thread, and the shooter's collisions at scale.

mod sides;
mod work;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ecs_basics::shooter::{Controls, Game};

use crate::sides::{Bevy, Hecs, Ours, Side};
use crate::work::{Prepare, Work, time};

fn ecs(criterion: &mut Criterion) {
    let sides = [
        (Ours::NAME, work::for_side::<Ours>()),
        (Hecs::NAME, work::for_side::<Hecs>()),
        (Bevy::NAME, work::for_side::<Bevy>()),
    ];
    for count in [10_000, 100_000, 1_000_000] {
        measure(criterion, count, "slices/two flat arrays", work::flat_arrays);
        measure(criterion, count, "slices/ecs-basics", work::slices);
        // The three sides of a row run one after another, so that they meet the same machine.
        for row in 0..sides[0].1.len() {
            for (side, works) in &sides {
                measure(criterion, count, &format!("{}/{side}", works[row].0), works[row].1);
            }
        }
    }
    for count in [1000, 3000, 10_000] {
        measure(criterion, count, "shooter step/ecs-basics", shooter);
    }
}

/// A whole step of the game, which is mostly collisions, in an arena that grows with the crowd.
fn shooter(count: usize) -> Work {
    let side = (count as f32).sqrt() as usize * 60;
    let level = format!(
        "arena = {{ width = {side}, height = {side} }}\nplayer.health = 1000000\n\
         [[wave]]\nasteroids = [{{ count = {count}, radius = 12 }}]"
    );
    let mut game = Game::new(&level.parse().unwrap(), 1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut play = move |steps| {
        let took =
            pool.install(|| time(|| (0..steps).for_each(|_| game.step(Controls::default()))));
        assert!(game.world().len() > count * 9 / 10);
        took
    };
    play(120); // Until they have faded in, they do not collide.
    Box::new(play)
}

fn measure(criterion: &mut Criterion, count: usize, name: &str, prepare: Prepare) {
    let mut group = criterion.benchmark_group(format!("ecs {count}"));
    group
        .throughput(Throughput::Elements(count as u64))
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(800));
    let mut work = None;
    group.bench_function(name, |bencher| {
        bencher.iter_custom(work.get_or_insert_with(|| prepare(count)))
    });
}

criterion_group!(benches, ecs);
criterion_main!(benches);
