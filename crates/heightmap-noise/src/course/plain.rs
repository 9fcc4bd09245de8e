//! A heightmap the plain way, a sample at a time in `f32`, as a Unity job would do it: the model for
//! the library's tests and the exercises' checks. It always uses Unity's hash.

use crate::{Settings, snoise};

pub fn heightmap(settings: &Settings) -> Vec<f32> {
    let (side, offset) = (settings.resolution, settings.offset());
    let metres = |axis: usize, index: usize| {
        let share = settings.tile[axis] as f32 + index as f32 / (side - 1) as f32;
        share * settings.world_size + offset[axis]
    };
    (0..side * side)
        .map(|index| height(settings, metres(0, index % side), metres(1, index / side)))
        .collect()
}

/// The height at a place, in metres with the seed's offset added.
pub fn height(settings: &Settings, mut x: f32, mut z: f32) -> f32 {
    let (mut frequency, mut amplitude) = (settings.frequency, 1.0);
    if settings.warp > 0.0 {
        let (u, v) = (x * frequency, z * frequency);
        x += settings.warp * snoise(u + 31.4, v);
        z += settings.warp * snoise(u, v + 27.1);
    }
    let (mut sum, mut total) = (0.0, 0.0);
    for _ in 0..settings.octaves {
        let noise = snoise(x * frequency, z * frequency);
        sum += amplitude
            * if settings.ridges { (1.0 - noise.abs()).powi(2) } else { noise * 0.5 + 0.5 };
        total += amplitude;
        amplitude *= settings.persistence;
        frequency *= settings.lacunarity;
    }
    sum / total
}
