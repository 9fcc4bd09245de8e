//! The library against numbers printed by Unity.Mathematics 1.3.2, which the CSV files here hold.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use heightmap_noise::course::csv;
use heightmap_noise::{Random, Settings, Terrain, snoise, snoise_lanes};
use jobs_simd::course::levels;

/// One copy of the vector code serves every test, because each copy is slow to compile.
#[inline(never)]
fn sixteen_samples(level: Level, x: &[f32; 16], y: &[f32; 16]) -> [f32; 16] {
    dispatch!(level, simd => {
        snoise_lanes(simd, f32x16::from_slice(simd, x), f32x16::from_slice(simd, y)).to_array()
    })
}

#[test]
fn random_numbers_are_unitys() {
    /// Each column comes from a generator of its own.
    fn nth<T>(row: &[f64], draw: impl Fn(&mut Random) -> T) -> T {
        let mut random = Random::new(row[0] as u32);
        std::iter::repeat_with(|| draw(&mut random)).nth(row[1] as usize).unwrap()
    }
    for row in csv::rows::<f64>(include_str!("random.csv")) {
        assert_eq!(nth(&row, Random::next_u32), row[2] as u32);
        assert_eq!(nth(&row, Random::next_f32), row[3] as f32);
        let pair = nth(&row, |random| [(); 2].map(|()| random.range(-10_000.0, 10_000.0)));
        assert_eq!(pair, [row[4] as f32, row[5] as f32]);
        let direction = nth(&row, Random::direction);
        assert!(
            direction.iter().zip(&row[6..]).all(|(&a, &b)| (a - b as f32).abs() < 1e-6),
            "{row:?}"
        );
    }
    assert_eq!(Random::new(0).next_u32(), Random::new(1).next_u32());
}

#[test]
fn simplex_noise_is_unitys_on_the_scalar_path_and_every_vector_one() {
    for row in csv::rows::<f64>(include_str!("snoise.csv")) {
        let [x, y, expected] = [0, 1, 2].map(|column| row[column] as f32);
        assert!((snoise(x, y) - expected).abs() < 5e-6, "{row:?}");
        for (name, level) in levels::levels() {
            let value = sixteen_samples(level, &[x; 16], &[y; 16])[9];
            assert!((value - expected).abs() < 5e-6, "{row:?} on {name}");
        }
    }
}

#[test]
fn the_hash_in_floats_is_exact_all_over_the_lattice() {
    for (name, level) in levels::levels() {
        for (i, j) in
            (-300..300).flat_map(|i| (-300..300).step_by(16).map(move |j| (i as f32, j as f32)))
        {
            // A point in the first triangle of each cell.
            let point = |lane: usize| {
                let (i, j) = (i + 0.6, j + lane as f32 + 0.3);
                (i - (i + j) * 0.211_324_87, j - (i + j) * 0.211_324_87)
            };
            let xs = std::array::from_fn(|lane| point(lane).0);
            let ys = std::array::from_fn(|lane| point(lane).1);
            let values = sixteen_samples(level, &xs, &ys);
            for (value, (x, y)) in values.into_iter().zip((0..).map(point)) {
                assert!((value - snoise(x, y)).abs() < 5e-6, "({x}, {y}) on {name}");
            }
        }
    }
}

#[test]
fn the_default_map_is_unitys() {
    let heights = Terrain::new(Settings::default()).unwrap().schedule(Vec::new()).complete();
    for row in csv::rows::<f64>(include_str!("heightmap.csv")) {
        let height = heights[row[1] as usize * 1025 + row[0] as usize];
        assert!((height - row[2] as f32).abs() < 1e-4, "{row:?}: {height}");
    }
}
