//! The three methods against one scalar model, for each hash and on each instruction set.

use jobs_simd::course::levels::levels;

use crate::simplex::{SKEW, UNSKEW, gradient};
use crate::{NoiseHash, Settings, Terrain, stamps, warp};

const SIDE: usize = 513;
const ROWS: usize = 5;

/// Adds the bumps of all four corners of the point's cell. One of them is always 0.
fn model_noise(hash: NoiseHash, x: f64, y: f64) -> f64 {
    let skew = (x + y) * SKEW;
    let bump = |[a, b]: [f64; 2]| {
        let i = (x + skew).floor() + a;
        let j = (y + skew).floor() + b;
        let dx = x - i + (i + j) * UNSKEW;
        let dy = y - j + (i + j) * UNSKEW;
        let [gx, gy] = gradient(hash, i as i64, j as i64).map(f64::from);
        (0.5 - dx * dx - dy * dy).max(0.0).powi(4) * (gx * dx + gy * dy)
    };
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(bump).iter().sum()
}

/// The height of a sample, for one octave with a frequency of 1.
fn model_height(settings: &Settings, sample: [usize; 2]) -> f64 {
    let [x, y] = [0, 1].map(|axis| {
        let tiles = f64::from(settings.tile[axis]) + sample[axis] as f64 / (SIDE - 1) as f64;
        tiles * f64::from(settings.world_size) + f64::from(settings.offset()[axis])
    });
    let noise = |x, y| model_noise(settings.hash, x, y);
    let push = f64::from(settings.warp);
    noise(x + push * noise(x + 31.4, y), y + push * noise(x, y + 27.1)) * 0.5 + 0.5
}

/// Compares a few rows of the tile that holds the point (`x`, `y`), around that point.
fn compare_near(mut settings: Settings, [x, y]: [f64; 2]) {
    let [offset_x, offset_y] = settings.offset().map(f64::from);
    let tiles = [x - offset_x, y - offset_y].map(|at| at / f64::from(settings.world_size));
    settings.tile = tiles.map(|tiles| tiles.floor() as i32);
    let row = (tiles[1].rem_euclid(1.0) * (SIDE - 1) as f64) as usize;
    let first_row = row.saturating_sub(ROWS / 2).min(SIDE - ROWS);

    let mut terrain = Terrain::new(settings).unwrap();
    let maps = Vec::from_iter(levels().into_iter().map(|(_, level)| {
        let mut heights = vec![f32::NAN; ROWS * SIDE];
        terrain.set_level(level);
        terrain.fill_rows(first_row, &mut heights);
        heights
    }));
    assert!(maps.iter().all(|map| *map == maps[0]), "{settings:?}");

    // Even an `f64` is coarse far out, and a warp magnifies its rounding.
    let tolerance = (5e-6 + 4e-15 * x.abs().max(y.abs())) * f64::from(1.0 + 8.0 * settings.warp);
    for (index, &height) in maps[0].iter().enumerate() {
        let expected = model_height(&settings, [index % SIDE, first_row + index / SIDE]);
        let error = (f64::from(height) - expected).abs();
        assert!(error < tolerance, "{error} at sample {index} of {settings:?}");
    }
}

#[test]
fn each_method_gives_the_models_heights_with_either_hash_however_far_out() {
    // Here both lattice coordinates are 2³², so the wide hash's low halves carry.
    let carry = 2_f64.powi(32) * (1.0 - 2.0 * UNSKEW);
    let points = [[0.0, 0.0], [carry, carry], [-carry, -carry], [9e10, -3e10], [-9e10, -9e10]];
    for (method, step, warp) in [
        ("stamps", 0.15, 0.0),
        ("window", 0.15, 1.0),
        ("each sample", 0.7, 0.0),
        ("each sample", 0.7, 1.0),
    ] {
        let chosen = match warp > 0.0 {
            false if stamps::STEPS.contains(&step) => "stamps",
            true if warp::fits(step, warp, step) => "window",
            _ => "each sample",
        };
        assert_eq!(chosen, method);
        for hash in [NoiseHash::Unity, NoiseHash::Wide] {
            let settings = Settings {
                resolution: SIDE,
                world_size: (step * (SIDE - 1) as f64) as f32,
                frequency: 1.0,
                octaves: 1,
                warp: warp as f32,
                hash,
                ..Settings::default()
            };
            points.into_iter().for_each(|point| compare_near(settings, point));
        }
    }
}
