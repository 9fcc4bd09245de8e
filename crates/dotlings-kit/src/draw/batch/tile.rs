//! One tile of the canvas, with its own colours and depth buffer.

use std::array;
use std::ops::Range;
use std::slice::ChunksExactMut;

use super::MAX_SIDE;
use super::clip::GUARD_BAND;
use super::triangle::{Edge, Triangle, round_small};
use crate::palette::Colour;

pub const TILE_WIDTH: usize = 128;
pub const TILE_HEIGHT: usize = 32;
/// How many pixels of a line are tested at once. The compiler turns them into SIMD lanes.
const LANES: usize = 8;
/// Each line has spare pixels at its end, so that a group of lanes can start at any pixel.
const STRIDE: usize = TILE_WIDTH + LANES;
/// The inverse depth of a pixel that no triangle covers.
const EMPTY: f32 = f32::NEG_INFINITY;

const _: () = {
    let largest_step = Edge::largest_step(MAX_SIDE + 2 * GUARD_BAND);
    let steps_across_a_tile = (STRIDE + TILE_HEIGHT) as i64;
    assert!(largest_step * steps_across_a_tile < Edge::LIMIT, "an edge function could overflow");
};

/// With the feature `simd`, compiles some code for each instruction set, and runs the best copy.
/// The functions that the code calls must be inlined, or they keep the default instruction set.
macro_rules! with_widest_vectors {
    ($code:expr) => {
        #[cfg(feature = "simd")]
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $code);
        #[cfg(not(feature = "simd"))]
        $code;
    };
}

pub struct Tile {
    left: usize,
    top: usize,
    colours: [[u32; STRIDE]; TILE_HEIGHT],
    /// A larger value is nearer to the camera.
    inverse_depths: [[f32; STRIDE]; TILE_HEIGHT],
    /// 0, 1, 2 and so on. With constants, the compiler would simplify each lane in a different way,
    /// and could then no longer use one instruction for all lanes.
    lane_numbers: [i32; LANES],
    /// Always `u32::MAX`. A pixel that keeps its value is stored as `value & all_bits`. If the
    /// compiler could see that the value is unchanged, it would skip the pixel with a masked store.
    /// On AMD processors, AVX2's masked stores are several times slower than whole ones.
    all_bits: u32,
}

impl Tile {
    pub fn new() -> Self {
        Self {
            left: 0,
            top: 0,
            colours: [[0; STRIDE]; TILE_HEIGHT],
            inverse_depths: [[EMPTY; STRIDE]; TILE_HEIGHT],
            lane_numbers: array::from_fn(|lane| lane as i32),
            all_bits: u32::MAX,
        }
    }

    /// Empties the tile, and moves its top left corner to this pixel of the canvas.
    pub fn restart(&mut self, left: usize, top: usize) {
        self.left = left;
        self.top = top;
        self.inverse_depths.as_flattened_mut().fill(EMPTY);
    }

    /// Draws triangles whose bounds touch this tile.
    ///
    /// They are scattered in memory, so it copies a group of them before it draws any. The processor
    /// then waits for many cache misses at once, and not for one after another.
    pub fn draw<'a>(&mut self, triangles: impl Iterator<Item = &'a Triangle>) {
        let mut group = [Triangle::EMPTY; 128];
        let mut count = 0;
        triangles.for_each(|triangle| {
            group[count] = *triangle;
            count += 1;
            if count == group.len() {
                self.fill_all(&group);
                count = 0;
            }
        });
        self.fill_all(&group[..count]);
    }

    /// It is not inlined, so that the compiler cannot see the values of `lane_numbers` and `all_bits`.
    #[inline(never)]
    fn fill_all(&mut self, triangles: &[Triangle]) {
        with_widest_vectors!({
            for triangle in triangles {
                self.fill(triangle);
            }
        });
    }

    #[inline(always)]
    fn fill(&mut self, triangle: &Triangle) {
        let bounds = triangle.bounds;
        let left = usize::from(bounds.left).saturating_sub(self.left);
        let top = usize::from(bounds.top).saturating_sub(self.top);
        let right = (usize::from(bounds.right) - self.left).min(TILE_WIDTH);
        let bottom = (usize::from(bounds.bottom) - self.top).min(TILE_HEIGHT);

        if right - left > 2 * LANES {
            self.fill_strips::<true>(triangle, left..right, top..bottom);
        } else {
            self.fill_strips::<false>(triangle, left..right, top..bottom);
        }
    }

    /// Most of the rectangle around a long, thin triangle is empty, so a wide triangle skips its empty
    /// strips. `IS_WIDE` is a constant, so that a small triangle does not even prepare for that test.
    #[inline(always)]
    fn fill_strips<const IS_WIDE: bool>(
        &mut self,
        triangle: &Triangle,
        columns: Range<usize>,
        lines: Range<usize>,
    ) {
        let left = self.left + columns.start;
        let top = self.top + lines.start;
        let mut edges = triangle.edges_at(left, top);
        let mut inverse_depth = triangle.inverse_depth_at(left, top);
        let mut x = columns.start;
        while x < columns.end {
            if !(IS_WIDE && edges.iter().any(|edge| edge.excludes(LANES, lines.len()))) {
                self.fill_strip(x, lines.clone(), edges, inverse_depth, triangle);
            }
            x += LANES;
            inverse_depth += triangle.slope[0] * LANES as f32;
            for edge in &mut edges {
                edge.value += edge.step_x * LANES as i32;
            }
        }
    }

    /// Draws a strip that is `LANES` pixels wide. The edges and the depth are for its first pixel.
    #[inline(always)]
    fn fill_strip(
        &mut self,
        x: usize,
        lines: Range<usize>,
        edges: [Edge; 3],
        inverse_depth: f32,
        triangle: &Triangle,
    ) {
        let spread = |edge: Edge| -> [i32; LANES] {
            array::from_fn(|lane| edge.value + edge.step_x * self.lane_numbers[lane])
        };
        let mut a = spread(edges[0]);
        let mut b = spread(edges[1]);
        let mut c = spread(edges[2]);
        let [slope_x, slope_y] = triangle.slope;
        let mut new_depths: [f32; LANES] =
            array::from_fn(|lane| inverse_depth + slope_x * self.lane_numbers[lane] as f32);
        let colour = triangle.colour.0;
        let all_bits = self.all_bits;
        let replace_if = |condition, new: u32, old: u32| select(condition, new, old & all_bits);

        let colour_lines = &mut self.colours[lines.clone()];
        for (colours, depths) in colour_lines.iter_mut().zip(&mut self.inverse_depths[lines]) {
            let colours = &mut colours[x..x + LANES];
            let depths = &mut depths[x..x + LANES];
            for lane in 0..LANES {
                let is_inside = none_is_negative(a[lane], b[lane], c[lane]);
                let is_nearest = new_depths[lane] >= depths[lane];
                let is_seen = is_inside & is_nearest;
                colours[lane] = replace_if(is_seen, colour, colours[lane]);
                let bits = replace_if(is_seen, new_depths[lane].to_bits(), depths[lane].to_bits());
                depths[lane] = f32::from_bits(bits);

                a[lane] += edges[0].step_y;
                b[lane] += edges[1].step_y;
                c[lane] += edges[2].step_y;
                new_depths[lane] += slope_y;
            }
        }
    }

    /// Puts the covered pixels over the lines of the canvas that the tile is on.
    pub fn copy_to(&self, lines: ChunksExactMut<'_, u32>, fog: Option<Fog>) {
        for (y, line) in lines.enumerate() {
            with_widest_vectors!(self.copy_line(y, fog, &mut line[self.left..]));
        }
    }

    #[inline(always)]
    fn copy_line(&self, y: usize, fog: Option<Fog>, pixels: &mut [u32]) {
        let colours = &self.colours[y][..TILE_WIDTH];
        let drawn = colours.iter().zip(&self.inverse_depths[y]);
        if let Some(fog) = fog {
            for (pixel, (&colour, &inverse_depth)) in pixels.iter_mut().zip(drawn) {
                *pixel = Colour(colour).mix_256ths(Colour(*pixel), fog.at(inverse_depth)).0;
            }
        } else {
            for (pixel, (&colour, &inverse_depth)) in pixels.iter_mut().zip(drawn) {
                *pixel = select(inverse_depth == EMPTY, *pixel, colour);
            }
        }
    }
}

/// Fog that grows at a constant rate with the depth.
#[derive(Clone, Copy)]
pub struct Fog {
    start: f32,
    /// How many 256ths of the background each unit of depth adds.
    density: f32,
}

impl Fog {
    pub fn new(depths: Range<f32>) -> Self {
        Self { start: depths.start, density: 256.0 / (depths.end - depths.start) }
    }

    /// How many 256ths of the background show. In an empty pixel, all of it shows.
    #[inline]
    fn at(self, inverse_depth: f32) -> u32 {
        let depth = 1.0 / inverse_depth;
        let amount = ((depth - self.start) * self.density).clamp(0.0, 256.0);
        select(inverse_depth > 0.0, round_small(amount) as u32, 256)
    }
}

/// The bitwise OR of some numbers has its sign bit set if any one of them has.
#[inline]
fn none_is_negative(a: i32, b: i32, c: i32) -> bool {
    (a | b | c) >= 0
}

/// Chooses with a mask. With an `if`, the compiler would branch to skip the store, and not use SIMD.
#[inline]
fn select(condition: bool, if_true: u32, if_false: u32) -> u32 {
    let mask = u32::from(condition).wrapping_neg();
    (if_true & mask) | (if_false & !mask)
}
