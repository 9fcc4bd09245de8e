//! Generates random positions and settings for the checks.

use dotlings_kit::check::Draw;

use crate::{NoiseHash, Settings};

/// A coordinate within `reach` of 0. It is often on a whole number, or very close to one.
pub fn coordinate(draw: &mut Draw, reach: i64) -> f64 {
    let reach = (reach - 1).min(*draw.pick(&[0, 4, 300, 100_000, i64::MAX]));
    let whole = draw.int(-reach..=reach);
    whole as f64 + f64::from(draw.float(-1.0..=1.0))
}

/// A size from `least` to `most`. A failing size is reduced towards 1, which is easy to read.
pub fn size(draw: &mut Draw, least: f32, most: f32) -> f32 {
    if draw.chance(0.5) { draw.float(1.0..=least.recip()).recip() } else { draw.float(1.0..=most) }
}

/// Settings in which every field but the hash varies. This also tests that an answer ignores the
/// fields that it does not need.
pub fn settings(draw: &mut Draw) -> Settings {
    Settings {
        resolution: draw.int(2..=16_385),
        world_size: size(draw, 1e-6, 1e7),
        seed: draw.int(0..=u32::MAX),
        frequency: draw.float(1e-7..=4.0),
        octaves: draw.int(1..=Settings::MAX_OCTAVES),
        persistence: draw.float(0.0..=2.0),
        lacunarity: draw.float(0.5..=3.0),
        tile: [(); 2].map(|()| draw.int(i32::MIN..=i32::MAX)),
        ridges: draw.chance(0.5),
        warp: draw.float(0.0..=1e5),
        hash: NoiseHash::Unity,
    }
}
