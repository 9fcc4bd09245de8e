//! 2D simplex noise, a point at a time, in the form that Ian McEwan and Stefan Gustavson gave it.
//!
//! The plane is tiled with triangles. Each corner has a gradient, chosen by a hash of its place on
//! the lattice, and adds a small tilted bump that fades to nothing before the next triangles begin.

use crate::NoiseHash;

/// Skewing by this turns pairs of triangles into squares: (√3 - 1) / 2.
pub(crate) const SKEW: f64 = 0.366_025_403_784_438_6;
/// And this turns them back: (3 - √3) / 6.
pub(crate) const UNSKEW: f64 = 0.211_324_865_405_187_1;
/// The square of the distance at which a corner's bump ends.
pub(crate) const REACH_SQUARED: f32 = 0.5;
/// Unity's hash repeats after this many lattice points along an axis, and sooner along a diagonal.
pub(crate) const PERIOD: i32 = 289;
/// How many gradients there are.
pub(crate) const GRADIENTS: i32 = 41;
/// A gradient `g` is scaled by `LEVEL - SLOPE * g·g`. That brings the gradients to similar lengths,
/// from 78 to 103, with which the noise runs from -1 to 1.
pub(crate) const LEVEL: f32 = 130.0 * 1.792_842_9;
pub(crate) const SLOPE: f32 = 130.0 * 0.853_734_73;
/// The noise never changes by more than this over a distance of 1.
pub(crate) const STEEPEST: f64 = 8.0;

/// Smooth noise from about -1 to 1, with a hill or a hollow every unit or so. It is the `snoise` of
/// Unity.Mathematics, to within a few millionths.
pub fn snoise(x: f32, y: f32) -> f32 {
    let (f, g) = (SKEW as f32, UNSKEW as f32);
    // Unity rounds each product by itself. Far from 0 that shows, so it is not simplified.
    let skew = x * f + y * f;
    let (i, j) = ((x + skew).floor(), (y + skew).floor());
    let unskew = i * g + j * g;
    let (dx, dy) = (x - i + unskew, y - j + unskew);

    let middle = if dx > dy { (1, 0) } else { (0, 1) };
    let bump = |(a, b): (i32, i32)| {
        let back = (a + b) as f32 * g;
        let (dx, dy) = (dx + back - a as f32, dy + back - b as f32);
        let corner_i = i64::from(i as i32) + i64::from(a);
        let corner_j = i64::from(j as i32) + i64::from(b);
        let [gx, gy] = gradient(NoiseHash::Unity, corner_i, corner_j);
        let fade = (REACH_SQUARED - dx * dx - dy * dy).max(0.0);
        (fade * fade) * (fade * fade) * (gx * dx + gy * dy)
    };
    bump((0, 0)) + bump(middle) + bump((1, 1))
}

/// The scaled gradient of a lattice point.
#[inline(always)]
pub(crate) fn gradient(hash: NoiseHash, i: i64, j: i64) -> [f32; 2] {
    TABLE[hash.gradient_index(i, j) as usize]
}

/// The gradients lie evenly along the outline of a diamond.
static TABLE: [[f32; 2]; GRADIENTS as usize] = {
    let mut table = [[0.0; 2]; GRADIENTS as usize];
    let mut index = 0;
    while index < table.len() {
        let u = index as f32 * (2.0 / GRADIENTS as f32) - 1.0;
        let (x, y) = (u - (u + 0.5).floor(), u.abs() - 0.5);
        let scale = LEVEL - SLOPE * (x * x + y * y);
        table[index] = [x * scale, y * scale];
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    /// The highest value at a point of cell (0, 0), and the steepest slope along `direction`, that
    /// any choice of gradients can give. The gradients come in nearly opposite pairs, so this takes
    /// each corner's largest magnitude.
    fn worst_case([i, j]: [f32; 2], direction: [f32; 2]) -> [f32; 2] {
        let dot = |a: [f32; 2], b: [f32; 2]| a[0] * b[0] + a[1] * b[1];
        let mut value = 0.0;
        let mut slope = 0.0;
        for [di, dj] in [[i, j], [i - 1.0, j], [i, j - 1.0], [i - 1.0, j - 1.0]] {
            let offset = [di, dj].map(|along| along - (di + dj) * UNSKEW as f32);
            let fade = (REACH_SQUARED - dot(offset, offset)).max(0.0);
            let fade_slope = -8.0 * fade.powi(3) * dot(offset, direction);
            let largest = |of: &dyn Fn([f32; 2]) -> f32| {
                TABLE.into_iter().map(|gradient| of(gradient).abs()).fold(0.0, f32::max)
            };
            value += largest(&|g| fade.powi(4) * dot(g, offset));
            slope += largest(&|g| fade.powi(4) * dot(g, direction) + fade_slope * dot(g, offset));
        }
        [value, slope]
    }

    /// `warp::fits` relies on this.
    #[test]
    fn no_hash_can_make_the_noise_higher_or_steeper_than_stated() {
        for index in 0..48 * 48 {
            let point = [index % 48, index / 48].map(|step| step as f32 / 48.0);
            for degrees in (0..180_u8).step_by(5) {
                let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
                let [value, slope] = worst_case(point, [cos, sin]);
                assert!(value < 1.005, "{value} at {point:?}");
                assert!(f64::from(slope) < 0.95 * STEEPEST, "{slope} at {point:?}");
            }
        }
    }
}
