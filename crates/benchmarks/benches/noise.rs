//! The default heightmap, 1025² samples of 5 octaves, from lesson 3 and from other noise crates.
//!
//! Each crate's simplex is a function of its own, so their maps differ. Every side's output is
//! checked to be a terrain of the same scale: as varied, and as rough from sample to sample.
//!
//! Give quick-noise its full speed with this command:
//!
//! ```sh
//! cargo bench -p benchmarks --bench noise --config profile.bench.package.benchmarks.codegen-units=1
//! ```
//!
//! With more codegen units, its gradient lookup is not inlined, and its simplex noise is much slower.

#[path = "common/table.rs"]
mod table;
#[path = "common/turns.rs"]
mod turns;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use fearless_simd::Level;
use heightmap_noise::course::plain;
use heightmap_noise::{NoiseHash, Settings, Terrain};
use noise::{MultiFractal, NoiseFn};
use quick_noise::simd::{Arch, dispatch_simd, enable_targets};

use crate::turns::{Work, time};

const SIDE: usize = 1025;
const OCTAVES: usize = 5;
/// A warp reads two more noises for each height: one along x, and one along z.
const WARPED_SAMPLES: usize = OCTAVES + 2;
/// The first octave's distance from one sample to the next.
const STEP: f32 = 0.004 * 1000.0 / 1024.0;

/// Fills a map with quick-noise.
type Peer = fn(&mut [f32]);

/// One instruction set, and the code of each library that uses it.
#[derive(Clone, Copy)]
struct InstructionSet {
    name: &'static str,
    level: Level,
    simplex: Peer,
    perlin: Peer,
}

#[dispatch_simd(A)]
fn widest() -> InstructionSet {
    let level = Level::new();
    InstructionSet { name: "widest", level, simplex: quick_simplex::<A>, perlin: quick_perlin::<A> }
}

/// AVX2, if the processor has it, even if it also has something wider.
fn avx2() -> Option<InstructionSet> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        use quick_noise::simd::Avx2;
        return Some(InstructionSet {
            name: "AVX2",
            level: Level::Avx2(avx2),
            simplex: quick_simplex::<Avx2>,
            perlin: quick_perlin::<Avx2>,
        });
    }
    None
}

fn noise(criterion: &mut Criterion) {
    let set = avx2().unwrap_or_else(widest);
    let mut tables = against_peers(criterion, set);
    tables += &against_quick_noise(criterion, set);
    tables += &scaling(criterion, set);
    println!("{tables}");
}

fn warped() -> Settings {
    let mut settings = Settings::default();
    settings.warp = 40.0;
    settings
}

fn wide() -> Settings {
    let mut settings = Settings::default();
    settings.hash = NoiseHash::Wide;
    settings
}

fn against_peers(criterion: &mut Criterion, set: InstructionSet) -> String {
    let InstructionSet { name, level, simplex, perlin } = set;
    let noise_crate =
        noise::Fbm::<noise::Simplex>::new(42).set_octaves(OCTAVES).set_lacunarity(2.0);
    let mut lite = FastNoiseLite::with_seed(42);
    lite.set_noise_type(Some(NoiseType::OpenSimplex2));
    lite.set_fractal_type(Some(FractalType::FBm));
    lite.set_fractal_octaves(Some(OCTAVES as i32));
    lite.set_frequency(Some(1.0));

    let default = Settings::default();
    let sides = vec![
        ("ours", ours(default, 1, level)),
        ("ours, two threads", ours(default, 2, level)),
        ("ours, portable", ours(default, 1, Level::fallback())),
        ("ours, wide hash", ours(wide(), 1, level)),
        ("ours, warped", ours(warped(), 1, level)),
        ("ours, widest instruction set", ours(default, 1, Level::new())),
        ("ours, warped, widest instruction set", ours(warped(), 1, Level::new())),
        ("quick-noise, simplex", checked(simplex)),
        ("quick-noise, Perlin on its grid", checked(perlin)),
        ("fastnoise-lite", point_by_point(move |x, z| lite.get_noise_2d(x, z))),
        ("noise", point_by_point(move |x, z| noise_crate.get([x.into(), z.into()]) as f32)),
    ];
    let title = format!("noise, {name}, a sample of an octave");
    table::compare(criterion, &title, SIDE * SIDE * OCTAVES, sides)
}

/// quick-noise's time for its map without a warp, divided by ours, in pairs of runs.
fn against_quick_noise(criterion: &mut Criterion, set: InstructionSet) -> String {
    let InstructionSet { name, level, simplex, .. } = set;
    let each_sample = format!("warped, for each sample ({WARPED_SAMPLES} against {OCTAVES})");
    let mut lines = String::new();
    for (side, work) in [
        ("unwarped", ours(Settings::default(), 1, level)),
        ("warped, for the whole map", ours(warped(), 1, level)),
        (&each_sample, per_sample(ours(warped(), 1, level))),
    ] {
        let title = format!("noise, {name}, quick-noise over ours {side}");
        lines += &table::closely(criterion, &title, checked(simplex), work);
    }
    lines
}

/// Scales a warped map's time to as many samples of noise as a map without a warp has.
fn per_sample(mut work: Work<'static>) -> Work<'static> {
    Box::new(move |runs| work(runs).mul_f64(OCTAVES as f64 / WARPED_SAMPLES as f64))
}

/// How our time changes with the threads and with the size of the map.
fn scaling(criterion: &mut Criterion, set: InstructionSet) -> String {
    let InstructionSet { name, level, .. } = set;
    let default = Settings::default();
    let mut fine = default;
    fine.resolution = 4097;
    let mut large = fine;
    large.world_size = 4000.0;

    let mut lines = String::new();
    for (ratio, over, threads) in [
        ("one thread over two", default, 2),
        ("4097² of 4 km over 1025², which is 15.98 times the samples", large, 1),
        ("4097² of 1 km over 1025²", fine, 1),
    ] {
        let title = format!("noise, {name}, {ratio}");
        lines +=
            &table::closely(criterion, &title, ours(over, 1, level), ours(default, threads, level));
    }
    lines
}

fn ours(settings: Settings, threads: usize, level: Level) -> Work<'static> {
    let mut terrain = Terrain::new(settings).unwrap();
    terrain.set_level(level);
    let side = settings.resolution;
    let mut heights = vec![0.0; side * side];
    terrain.fill(&mut heights);
    if settings.hash != NoiseHash::Unity {
        assert_is_terrain(&Vec::from_iter(heights.iter().map(|height| height * 2.0 - 1.0)));
    } else if side == SIDE {
        let expected = plain::heightmap(&settings);
        assert!(heights.iter().zip(expected).all(|(ours, plain)| (ours - plain).abs() < 1e-3));
    }
    table::on_threads(threads, move |runs| {
        time(|| (0..runs).for_each(|_| terrain.fill(black_box(&mut heights))))
    })
}

#[enable_targets(A)]
fn quick_simplex<A: Arch>(heights: &mut [f32]) {
    use quick_noise::{BatchNoise, Fbm, Grid, Simplex};
    let grid = Grid::<2, A>::new(SIDE, SIDE);
    BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
        .octaves(OCTAVES)
        .frequency(STEP)
        .fill(heights);
}

/// Another, simpler kind of noise, and the quickest way to a heightmap that was found on crates.io.
#[enable_targets(A)]
fn quick_perlin<A: Arch>(heights: &mut [f32]) {
    use quick_noise::{Fbm, Grid, Perlin};
    Grid::<2, A>::new(SIDE, SIDE)
        .builder::<Fbm, Perlin>()
        .octaves(OCTAVES)
        .frequency(STEP)
        .fill(heights);
}

fn point_by_point(noise: impl Fn(f32, f32) -> f32 + 'static) -> Work<'static> {
    checked(move |heights| {
        for (z, row) in heights.chunks_exact_mut(SIDE).enumerate() {
            for (x, height) in row.iter_mut().enumerate() {
                *height = noise(x as f32 * STEP, z as f32 * STEP);
            }
        }
    })
}

/// Peers are spared the step from -1..1 to 0..1.
fn checked(fill: impl Fn(&mut [f32]) + 'static) -> Work<'static> {
    let mut heights = vec![f32::NAN; SIDE * SIDE];
    fill(&mut heights);
    assert_is_terrain(&heights);
    Box::new(move |runs| time(|| (0..runs).for_each(|_| fill(black_box(&mut heights)))))
}

/// Checks that a map is as varied and as rough as a terrain of this scale.
fn assert_is_terrain(heights: &[f32]) {
    let spread = |values: &mut dyn Iterator<Item = f32>| {
        (values.map(|value| f64::from(value).powi(2)).sum::<f64>() / (SIDE * SIDE) as f64).sqrt()
    };
    let varied = spread(&mut heights.iter().copied());
    let rough = spread(&mut heights.iter().zip(&heights[SIDE..]).map(|(a, b)| a - b)) / varied;
    assert!((0.05..0.6).contains(&varied) && (0.015..0.08).contains(&rough), "{varied}, {rough}");
}

criterion_group!(benches, noise);
criterion_main!(benches);
