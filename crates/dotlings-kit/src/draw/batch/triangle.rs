//! A triangle that is ready to be drawn, and the rule that says which pixels it covers.
//!
//! Corners are rounded to a sixteenth of a pixel. After that, coverage is decided with integers, so
//! two triangles that share an edge agree exactly about each pixel on it.

use std::hint::select_unpredictable;

use super::clip::Corner;
use crate::palette::Colour;

const SUBPIXEL_BITS: u32 = 4;
/// The number of subpixels along one side of a pixel.
const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// A corner on the canvas, in pixels.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub x: f32,
    pub y: f32,
    /// `1 / depth`. Unlike the depth, this changes at a constant rate across a projected triangle.
    pub inverse_depth: f32,
}

impl Vertex {
    /// The perspective division, from homogeneous coordinates.
    #[inline]
    pub fn project([x, y, depth]: [f32; 3]) -> Self {
        let inverse_depth = 1.0 / depth;
        Self { x: x * inverse_depth, y: y * inverse_depth, inverse_depth }
    }

    /// A corner that clipping did not move gives exactly the same vertex as it does unclipped.
    pub fn from_clipped(corner: Corner) -> Self {
        Self::project(corner.map(|number| number as f32))
    }
}

/// A rectangle of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Clockwise on the canvas, in subpixels from the centre of the top left pixel.
    corners: [[i32; 2]; 3],
    /// The pixels of the canvas whose centres may be inside.
    pub bounds: Bounds,
    /// The inverse depth at the first corner.
    inverse_depth: f32,
    /// The change in the inverse depth from one pixel to the next, along x and along y.
    pub slope: [f32; 2],
    pub colour: Colour,
}

impl Triangle {
    /// A triangle that covers nothing.
    pub const EMPTY: Self = Self {
        corners: [[0; 2]; 3],
        bounds: Bounds { left: 0, top: 0, right: 0, bottom: 0 },
        inverse_depth: 0.0,
        slope: [0.0; 2],
        colour: Colour(0),
    };

    /// The vertices must be inside the guard band. Gives `None` if no pixel can be covered.
    #[inline(always)]
    pub fn new(vertices: [Vertex; 3], colour: Colour, size: (usize, usize)) -> Option<Self> {
        let flat = Self::flat(vertices, colour, size)?;
        Some(Self { slope: slope_through(vertices), ..flat })
    }

    /// As [`new`](Self::new), for a triangle that is all at the depth of its first vertex.
    #[inline(always)]
    pub fn flat(vertices: [Vertex; 3], colour: Colour, size: (usize, usize)) -> Option<Self> {
        let a = snap(vertices[0]);
        let b = snap(vertices[1]);
        let c = snap(vertices[2]);
        let (left, right) = pixels_between([a[0], b[0], c[0]], size.0);
        let (top, bottom) = pixels_between([a[1], b[1], c[1]], size.1);
        let double_area = cross(a, b, c);
        if left >= right || top >= bottom || double_area == 0 {
            return None;
        }

        let is_clockwise = double_area > 0;
        let second = select_unpredictable(is_clockwise, b, c);
        let third = select_unpredictable(is_clockwise, c, b);
        Some(Self {
            corners: [a, second, third],
            bounds: Bounds { left, top, right, bottom },
            inverse_depth: vertices[0].inverse_depth,
            slope: [0.0; 2],
            colour,
        })
    }

    /// The three edge functions, starting from the pixel `(x, y)`.
    #[inline(always)]
    pub fn edges_at(&self, x: usize, y: usize) -> [Edge; 3] {
        let [a, b, c] = self.corners;
        let centre = centre_of(x, y);
        [Edge::new(a, b, centre), Edge::new(b, c, centre), Edge::new(c, a, centre)]
    }

    #[inline]
    pub fn inverse_depth_at(&self, x: usize, y: usize) -> f32 {
        let centre = centre_of(x, y);
        let along_x = (centre[0] - self.corners[0][0]) as f32 * self.slope[0];
        let along_y = (centre[1] - self.corners[0][1]) as f32 * self.slope[1];
        self.inverse_depth + (along_x + along_y) / SUBPIXELS as f32
    }
}

/// An edge function: a linear function of a pixel's position, which is negative outside the edge.
#[derive(Clone, Copy)]
pub struct Edge {
    pub value: i32,
    /// The change in `value` from one pixel to the next.
    pub step_x: i32,
    pub step_y: i32,
}

impl Edge {
    /// A value is clamped to this, so that it fits in 32 bits. Crossing a tile changes a value by
    /// less, so a clamped value keeps the right sign in the whole tile.
    pub const LIMIT: i64 = 1 << 30;

    /// The largest step of an edge that spans this many pixels.
    pub const fn largest_step(pixels: usize) -> i64 {
        pixels as i64 * (SUBPIXELS * SUBPIXELS) as i64
    }

    #[inline(always)]
    fn new(from: [i32; 2], to: [i32; 2], centre: [i32; 2]) -> Self {
        let step_x = (from[1] - to[1]) * SUBPIXELS;
        let step_y = (to[0] - from[0]) * SUBPIXELS;
        // The top-left fill rule: a centre exactly on an edge is inside only for a left edge or a
        // level top edge. A shared edge is such an edge in exactly one of its two triangles.
        let is_left = step_x > 0;
        let is_top = (step_x == 0) & (step_y > 0);
        let value = cross(from, to, centre) - i64::from(!(is_left | is_top));
        let value = if value.abs() <= Self::LIMIT { value } else { Self::clamp(value) };
        Self { value: value as i32, step_x, step_y }
    }

    /// Only huge triangles need this, so it is kept out of the way of the others.
    #[cold]
    fn clamp(value: i64) -> i64 {
        value.clamp(-Self::LIMIT, Self::LIMIT)
    }

    /// Whether a whole rectangle is outside the edge. The rectangle starts at the edge's pixel.
    #[inline]
    pub fn excludes(self, width: usize, height: usize) -> bool {
        let gain_x = self.step_x.max(0) * width as i32;
        let gain_y = self.step_y.max(0) * height as i32;
        self.value + gain_x + gain_y < 0
    }
}

/// The slope of the plane through three inverse depths, by Cramer's rule.
#[inline(always)]
fn slope_through(vertices: [Vertex; 3]) -> [f32; 2] {
    let a = snap(vertices[0]);
    let b = snap(vertices[1]);
    let c = snap(vertices[2]);
    let rise_to_b = vertices[1].inverse_depth - vertices[0].inverse_depth;
    let rise_to_c = vertices[2].inverse_depth - vertices[0].inverse_depth;
    let to_b = [(b[0] - a[0]) as f32, (b[1] - a[1]) as f32];
    let to_c = [(c[0] - a[0]) as f32, (c[1] - a[1]) as f32];
    let scale = SUBPIXELS as f32 / cross(a, b, c) as f32;
    let slope_x = (rise_to_b * to_c[1] - rise_to_c * to_b[1]) * scale;
    let slope_y = (rise_to_c * to_b[0] - rise_to_b * to_c[0]) * scale;
    [slope_x, slope_y]
}

/// Twice the area of a triangle. It is negative if the corners go anticlockwise on the canvas.
#[inline]
fn cross(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    let forwards = i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]);
    let backwards = i64::from(b[1] - a[1]) * i64::from(c[0] - a[0]);
    forwards - backwards
}

#[inline]
fn centre_of(x: usize, y: usize) -> [i32; 2] {
    [x as i32 * SUBPIXELS, y as i32 * SUBPIXELS]
}

#[inline]
fn snap(vertex: Vertex) -> [i32; 2] {
    let to_subpixels = |pixels: f32| round_small(pixels * SUBPIXELS as f32) - SUBPIXELS / 2;
    [to_subpixels(vertex.x), to_subpixels(vertex.y)]
}

/// The start and the end of the pixels in `0..limit` whose centres lie between the subpixels.
#[inline]
fn pixels_between([a, b, c]: [i32; 3], limit: usize) -> (u16, u16) {
    // A right shift is a division that rounds down, also for a negative number.
    let start = (a.min(b).min(c) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    let end = (a.max(b).max(c) >> SUBPIXEL_BITS) + 1;
    (start.max(0) as u16, end.min(limit as i32).max(0) as u16)
}

/// Rounds a number between −2²² and 2²² to the nearest integer.
///
/// Near `MAGIC`, neighbouring floats are exactly 1 apart. So the addition rounds the number, and
/// leaves it in the low bits. Unlike `round` and `as`, this is two instructions on every processor.
#[inline]
pub fn round_small(number: f32) -> i32 {
    const MAGIC: f32 = (3 << 22) as f32;
    (number + MAGIC).to_bits().wrapping_sub(MAGIC.to_bits()) as i32
}
