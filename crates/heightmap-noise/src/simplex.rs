//! 2D simplex noise, a point at a time, in the form that Ian McEwan and Stefan Gustavson gave it.
//!
//! The plane is tiled with triangles. Each corner has a gradient, chosen by a hash of its place on
//! the lattice, and adds a small tilted bump that fades to nothing before the next triangles begin.

/// Skewing by this turns pairs of triangles into squares: (√3 - 1) / 2.
pub(crate) const SKEW: f64 = 0.366_025_403_784_438_6;
/// And this turns them back: (3 - √3) / 6.
pub(crate) const UNSKEW: f64 = 0.211_324_865_405_187_1;
/// The square of the distance at which a corner's bump ends.
pub(crate) const REACH_SQUARED: f32 = 0.5;
/// The hash repeats after this many lattice points.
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
        let [gx, gy] =
            gradient(i64::from(i as i32) + i64::from(a), i64::from(j as i32) + i64::from(b));
        let fade = (REACH_SQUARED - dx * dx - dy * dy).max(0.0);
        (fade * fade) * (fade * fade) * (gx * dx + gy * dy)
    };
    bump((0, 0)) + bump(middle) + bump((1, 1))
}

/// The scaled gradient of a lattice point.
#[inline(always)]
pub(crate) fn gradient(i: i64, j: i64) -> [f32; 2] {
    let wrap = |n: i64| n.rem_euclid(PERIOD.into()) as u32;
    let permute = |n: u32| (34 * n + 1) * n % PERIOD as u32;
    TABLE[(permute(permute(wrap(j)) + wrap(i)) % GRADIENTS as u32) as usize]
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
