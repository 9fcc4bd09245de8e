//! One generation of Life from a random fill: the engine against two plain loops and against
//! Golly's QuickLife. Their results are checked against each other before they are timed.
//!
//! QuickLife is timed through the `bgolly` program (Debian's `golly`), and left out without it.

#[path = "../../jobs-simd/tests/plain/mod.rs"]
mod plain;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use jobs_simd::life::{Edges, Grid, Life, Pattern, Rule, Size, write_rle};

/// QuickLife speeds up as a soup settles, so it is timed over a fixed stretch from the start.
const GOLLY_GENERATIONS: u32 = 100;

fn life(criterion: &mut Criterion) {
    for side in [1000, 5000] {
        let start = Grid::random(Size::new(side, side).unwrap(), 1);
        let mut group = criterion.benchmark_group(format!("life {side}"));
        group.throughput(Throughput::Elements((side * side) as u64));

        engine(&mut group, "engine, 1 thread", &start, Rule::CONWAY, 1, true);
        engine(&mut group, "engine, 2 threads", &start, Rule::CONWAY, 2, true);
        engine(&mut group, "engine, portable", &start, Rule::CONWAY, 1, false);
        engine(&mut group, "engine, B36/S23", &start, "B36/S23".parse().unwrap(), 1, true);
        copy(&mut group, side);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        plain_loop(&mut group, &start);
        if side == 1000 {
            first_exercise(&mut group);
        }
        quicklife(&mut group, &start);
        group.finish();
    }
}

fn engine(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    start: &Grid,
    rule: Rule,
    threads: usize,
    simd: bool,
) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut life = Life::new(start.clone(), rule, Edges::Dead);
    life.set_simd(simd);
    // The engine does the same work whatever the cells are, so it can simply run on.
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|steps| {
            pool.install(|| time(|| (0..steps).for_each(|_| black_box(&mut life).step())))
        });
    });
}

/// The limit: reading one bit grid and writing another, with no work between.
fn copy(group: &mut BenchmarkGroup<WallTime>, side: usize) {
    let from = vec![1_u64; side * side / 64];
    let mut to = from.clone();
    group.bench_function("copying the bits", |bencher| {
        bencher.iter(|| black_box(&mut to).copy_from_slice(black_box(&from)));
    });
}

fn plain_loop(group: &mut BenchmarkGroup<WallTime>, start: &Grid) {
    let side = start.size().width();
    let cells =
        |grid: &Grid| (0..side * side).map(|i| grid.get(i % side, i / side)).collect::<Vec<_>>();
    let (current, mut next) = (cells(start), cells(start));
    let step = |next: &mut [bool]| {
        plain::step(black_box(&current), next, side, false, |alive, n| n == 3 || (alive && n == 2));
    };
    step(&mut next);
    assert!(next == cells(after(1, start.clone()).grid()), "the engine and the plain loop differ");
    group.bench_function("plain loop", |bencher| bencher.iter(|| step(black_box(&mut next))));
}

/// The plain loop as the course teaches it: jobs01's solution, which times itself at 1000² as it
/// does in a race. It reports its best lap, which is generous to it.
fn first_exercise(group: &mut BenchmarkGroup<WallTime>) {
    let lap = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "run",
            "--release",
            "--no-default-features",
            "--package",
            "solutions-2-jobs-simd",
        ]);
        let output = cargo
            .args(["--bin", "jobs01_life_solution"])
            .env("DOTLINGS_RACE", "1")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let nanos = printed.split_whitespace().nth(1).unwrap_or_else(|| panic!("{output:?}"));
        Duration::from_nanos(nanos.parse().unwrap())
    };
    group.bench_function("jobs01's solution", |bencher| {
        bencher.iter_custom(|laps| lap() * laps as u32)
    });
}

fn quicklife(group: &mut BenchmarkGroup<WallTime>, start: &Grid) {
    if Command::new("bgolly").output().is_err() {
        return eprintln!("bgolly is not installed, so QuickLife is left out.");
    }
    // QuickLife is slower on a bounded grid, so it gets the soup without one.
    let mut rle = Vec::new();
    write_rle(&after(0, start.clone()), &mut rle).unwrap();
    let side = start.size().width();
    let rle = String::from_utf8(rle).unwrap().replace(&format!(":P{side},{side}"), "");
    let folder = tempfile::tempdir().unwrap();
    let soup = folder.path().join("soup.rle");
    std::fs::write(&soup, &rle).unwrap();

    // With a margin that nothing can cross in the time, our grid is as good as unbounded.
    let roomy = side + 2 * GOLLY_GENERATIONS as usize;
    let roomy = Pattern::parse(&rle).unwrap().place(Size::new(roomy, roomy).unwrap()).unwrap();
    let population = after(GOLLY_GENERATIONS, roomy).grid().population();
    let report =
        bgolly(&soup, GOLLY_GENERATIONS, &["-i", &GOLLY_GENERATIONS.to_string()]).replace(',', "");
    assert!(report.trim_end().ends_with(&format!(": {population}")), "QuickLife differs: {report}");

    // One iteration is one generation: a run's time, less that of loading the file, shared out.
    group.warm_up_time(Duration::from_nanos(1)).bench_function("QuickLife", |bencher| {
        let run = |generations| time(|| bgolly(&soup, generations, &["-q", "-q"]));
        bencher.iter_custom(|iterations| {
            let stepping = run(GOLLY_GENERATIONS).saturating_sub(run(0));
            stepping.mul_f64(iterations as f64 / f64::from(GOLLY_GENERATIONS))
        });
    });
}

fn bgolly(file: &Path, generations: u32, flags: &[&str]) -> String {
    let mut command = Command::new("bgolly");
    command.args(["-a", "QuickLife", "-m", &generations.to_string()]).args(flags).arg(file);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn after(steps: u32, start: Grid) -> Life {
    let mut life = Life::new(start, Rule::CONWAY, Edges::Dead);
    (0..steps).for_each(|_| life.step());
    life
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let clock = Instant::now();
    black_box(work());
    clock.elapsed()
}

criterion_group!(benches, life);
criterion_main!(benches);
