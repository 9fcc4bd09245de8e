//! One generation of Life: the engine against a plain loop, Golly's QuickLife, and its own limits.
//! The results of the first two are checked against the engine's before they are timed.
//!
//! The engine is held to AVX2 where the processor has it, except in the rows that say otherwise.
//!
//! QuickLife is timed through the `bgolly` program (Debian's `golly`), and left out without it.

#[path = "common/table.rs"]
mod table;
#[path = "common/turns.rs"]
mod turns;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use fearless_simd::Level;
use jobs_simd::course::{levels, plain, step_band};
use jobs_simd::life::{Edges, Grid, Life, Pattern, Rule, Size, write_rle};

use crate::turns::{Work, time};

/// QuickLife and the engine both skip what has settled, so both are timed from the start to here.
const GENERATIONS: u32 = 100;

fn life(criterion: &mut Criterion) {
    let avx2 = levels::levels().into_iter().find(|&(name, _)| name == "AVX2");
    let (level_name, level) = avx2.unwrap_or(("widest", Level::new()));
    let mut tables = String::new();
    for side in [1000, 4096, 7000] {
        let name = format!("life {side} {level_name}");
        let size = Size::new(side, side).unwrap();
        let soup = Grid::random(size, 1);
        let conway = |level| game(&soup, "B3/S23", level);

        let mut sides = vec![
            ("engine", engine(conway(level), 1)),
            ("copying the bits", copy(side)),
            ("engine, two threads", engine(conway(level), 2)),
            ("engine, widest vectors", engine(conway(Level::new()), 1)),
            ("engine, portable", engine(conway(Level::fallback()), 1)),
            ("engine, B36/S23", engine(game(&soup, "B36/S23", level), 1)),
            // This rule tells eight neighbours from none, which is the most work that a rule needs.
            ("engine, B3678/S34678", engine(game(&soup, "B3678/S34678", level), 1)),
            ("engine, five gliders", engine(game(&gliders(size), "B3/S23", level), 1)),
        ];
        if side < 7000 {
            sides.extend(quicklife(&soup).map(|work| ("QuickLife", work)));
        }
        if side == 1000 {
            sides.push(("plain loop", plain_loop(&soup)));
        }
        tables += &table::compare(criterion, &name, 1, sides);
        tables += &table::closely(
            criterion,
            &format!("{name}, engine over its kernel alone"),
            engine(conway(level), 1),
            bare_kernel(side, level),
        );
    }
    println!("{tables}");
}

/// A run is one generation, as a share of the first hundred.
fn share(hundred: Duration, runs: u64) -> Duration {
    hundred.mul_f64(runs as f64 / f64::from(GENERATIONS))
}

fn game(start: &Grid, rule: &str, level: Level) -> Life {
    let mut life = Life::new(start.clone(), rule.parse().unwrap(), Edges::Dead);
    levels::hold_to(&mut life, level);
    life
}

fn engine(mut start: Life, threads: usize) -> Work<'static> {
    start.step(); // The first step wakes every tile, and makes the system hand over the second grid.
    table::on_threads(threads, move |runs| {
        let mut life = start.clone();
        share(time(|| (0..GENERATIONS).for_each(|_| black_box(&mut life).step())), runs)
    })
}

fn gliders(size: Size) -> Grid {
    let mut grid = Grid::new(size);
    for fifth in 0..5 {
        for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
            grid.set(
                size.width() * (fifth * 2 % 5) / 5 + 70 + x,
                size.height() * fifth / 5 + 70 + y,
                true,
            );
        }
    }
    grid
}

/// What tiles cost: the engine's kernel over the same bands, without tracking tiles or edges.
fn bare_kernel(side: usize, level: Level) -> Work<'static> {
    let stride = (side + 2).div_ceil(64);
    let mut current: Vec<u64> = (0..(side + 4) * stride).map(|word| word as u64).collect();
    let mut next = current.clone();
    let mut step = move || {
        for (band, rows) in next[8 + stride..][..side * stride].chunks_mut(32 * stride).enumerate()
        {
            let source = &current[7 + band * 32 * stride..];
            step_band(level, Rule::CONWAY, source, rows, stride, 0..side.div_ceil(64));
        }
        std::mem::swap(black_box(&mut current), &mut next);
    };
    Box::new(move |runs| share(time(|| (0..GENERATIONS).for_each(|_| step())), runs))
}

/// The limit: reading one bit grid and writing another, with no work between.
fn copy(side: usize) -> Work<'static> {
    let from = vec![1_u64; side * side / 64];
    let mut to = from.clone();
    Box::new(move |runs| {
        time(|| (0..runs).for_each(|_| black_box(&mut to).copy_from_slice(black_box(&from))))
    })
}

fn plain_loop(start: &Grid) -> Work<'static> {
    let side = start.size().width();
    let cells =
        |grid: &Grid| (0..side * side).map(|i| grid.get(i % side, i / side)).collect::<Vec<_>>();
    let (current, mut next) = (cells(start), cells(start));
    let step = move |next: &mut [bool]| {
        plain::step(black_box(&current), next, side, false, |alive, n| n == 3 || (alive && n == 2));
    };
    step(&mut next);
    assert!(next == cells(after(1, start.clone()).grid()), "the engine and the plain loop differ");
    Box::new(move |runs| time(|| (0..runs).for_each(|_| step(black_box(&mut next)))))
}

fn quicklife(start: &Grid) -> Option<Work<'static>> {
    if Command::new("bgolly").output().is_err() {
        eprintln!("bgolly is not installed, so QuickLife is left out.");
        return None;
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
    let roomy = side + 2 * GENERATIONS as usize;
    let roomy = Pattern::parse(&rle).unwrap().place(Size::new(roomy, roomy).unwrap()).unwrap();
    let population = after(GENERATIONS, roomy).grid().population();
    let report = bgolly(&soup, &[]).replace(',', "");
    assert!(report.trim_end().ends_with(&format!(": {population}")), "QuickLife differs: {report}");

    Some(Box::new(move |runs| {
        // It prints its own clock when the file is loaded, and again after the last generation.
        let printed = bgolly(&folder.path().join("soup.rle"), &["-b", "-q", "-q"]);
        let clock: Vec<f64> = printed
            .lines()
            .last()
            .unwrap()
            .split_whitespace()
            .map(|time| time.parse().unwrap())
            .collect();
        share(Duration::from_secs_f64(clock[1] - clock[0]), runs)
    }))
}

fn bgolly(file: &Path, flags: &[&str]) -> String {
    let (mut command, generations) = (Command::new("bgolly"), GENERATIONS.to_string());
    command.args(["-a", "QuickLife", "-m", &generations, "-i", &generations]).args(flags).arg(file);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn after(steps: u32, start: Grid) -> Life {
    let mut life = Life::new(start, Rule::CONWAY, Edges::Dead);
    (0..steps).for_each(|_| life.step());
    life
}

criterion_group!(benches, life);
criterion_main!(benches);
