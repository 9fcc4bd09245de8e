//! One job's list of triangles, clipped to fit the canvas.

use super::bins::{Bins, Grid};
use super::clip::{self, Corner, GUARD_BAND, HalfSpace, Polygon};
use super::triangle::{Bounds, Triangle, Vertex};
use crate::Point;
use crate::palette::Colour;

#[derive(Default)]
pub struct List {
    /// The width and height of the canvas.
    size: (usize, usize),
    triangles: Vec<Triangle>,
    /// A copy of each triangle's bounds, so that the sort does not load whole triangles.
    bounds: Vec<Bounds>,
    bins: Bins,
}

impl List {
    /// Empties the list for a canvas of this size, and keeps its memory.
    pub fn restart(&mut self, size: (usize, usize)) {
        self.size = size;
        self.triangles.clear();
        self.bounds.clear();
    }

    pub fn sort(&mut self, grid: Grid) {
        self.bins.sort(grid, &self.bounds);
    }

    /// The triangles that may touch a tile. The list must have been sorted.
    pub fn in_tile(&self, tile: usize) -> impl ExactSizeIterator<Item = &Triangle> {
        self.bins.in_tile(tile).iter().map(|&index| &self.triangles[index as usize])
    }

    /// Adds a triangle that faces the camera.
    #[inline(always)]
    pub fn add_at_one_depth(&mut self, [a, b, c]: [Point; 3], inverse_depth: f32, colour: Colour) {
        let vertex = |(x, y)| Vertex { x, y, inverse_depth };
        let vertices = [vertex(a), vertex(b), vertex(c)];
        if self.needs_no_clipping(vertices) {
            self.keep(Triangle::flat(vertices, colour, self.size));
        } else {
            self.add_beyond_canvas(vertices, colour);
        }
    }

    /// Adds a triangle in homogeneous coordinates, without any part that is nearer than `near`.
    pub fn add_homogeneous(&mut self, [a, b, c]: [[f32; 3]; 3], near: f32, colour: Colour) {
        if a[2] < near && b[2] < near && c[2] < near {
            return;
        }
        let vertices = [Vertex::project(a), Vertex::project(b), Vertex::project(c)];
        let is_in_front = a[2] >= near && b[2] >= near && c[2] >= near;
        if is_in_front && self.needs_no_clipping(vertices) {
            self.push(vertices, colour);
        } else if !(is_in_front && self.is_off_canvas(vertices)) {
            let triangle = [a, b, c].map(|corner| corner.map(f64::from));
            self.push_clipped(triangle, near, Vertex::from_clipped, colour);
        }
    }

    /// Adds a triangle that is projected already.
    #[inline]
    pub fn add(&mut self, vertices: [Vertex; 3], colour: Colour) {
        if self.needs_no_clipping(vertices) {
            self.push(vertices, colour);
        } else {
            self.add_beyond_canvas(vertices, colour);
        }
    }

    #[cold]
    fn add_beyond_canvas(&mut self, vertices: [Vertex; 3], colour: Colour) {
        // These vertices are projected already, so clip them as if they were all at a depth of 1.
        let triangle = vertices.map(|vertex| [f64::from(vertex.x), f64::from(vertex.y), 1.0]);
        let with_depth = |[x, y, _]: Corner| Vertex {
            x: x as f32,
            y: y as f32,
            inverse_depth: interpolate_inverse_depth(vertices, x, y),
        };
        self.push_clipped(triangle, 0.0, with_depth, colour);
    }

    /// This uses half of the guard band, so that it never accepts a vertex that clipping would move.
    #[inline]
    fn needs_no_clipping(&self, [a, b, c]: [Vertex; 3]) -> bool {
        let margin = GUARD_BAND as f32 / 2.0;
        let half_width = self.size.0 as f32 / 2.0;
        let half_height = self.size.1 as f32 / 2.0;
        let is_near_canvas = |vertex: Vertex| {
            let fits_x = (vertex.x - half_width).abs() <= half_width + margin;
            let fits_y = (vertex.y - half_height).abs() <= half_height + margin;
            fits_x & fits_y
        };
        is_near_canvas(a) & is_near_canvas(b) & is_near_canvas(c)
    }

    fn is_off_canvas(&self, vertices: [Vertex; 3]) -> bool {
        vertices.iter().all(|vertex| vertex.x < 0.0)
            || vertices.iter().all(|vertex| vertex.y < 0.0)
            || vertices.iter().all(|vertex| vertex.x > self.size.0 as f32)
            || vertices.iter().all(|vertex| vertex.y > self.size.1 as f32)
    }

    #[cold]
    fn push_clipped(
        &mut self,
        triangle: [Corner; 3],
        near: f32,
        to_vertex: impl Fn(Corner) -> Vertex,
        colour: Colour,
    ) {
        if !clip::are_finite(&triangle) {
            return;
        }
        let mut polygon = Polygon::new(triangle).clip(HalfSpace::beyond_depth(near));
        for space in HalfSpace::guard_band(self.size) {
            polygon = polygon.clip(space);
        }

        // With huge coordinates, rounding can leave a corner outside the guard band.
        let margin = GUARD_BAND as f32;
        let right = self.size.0 as f32 + margin;
        let bottom = self.size.1 as f32 + margin;
        let vertex = |corner: Corner| {
            let vertex = to_vertex(corner);
            let x = vertex.x.max(-margin).min(right);
            let y = vertex.y.max(-margin).min(bottom);
            Vertex { x, y, ..vertex }
        };
        let Some((&first, others)) = polygon.corners().split_first() else { return };
        for pair in others.windows(2) {
            self.push([first, pair[0], pair[1]].map(vertex), colour);
        }
    }

    #[inline(always)]
    fn push(&mut self, vertices: [Vertex; 3], colour: Colour) {
        self.keep(Triangle::new(vertices, colour, self.size));
    }

    #[inline(always)]
    fn keep(&mut self, triangle: Option<Triangle>) {
        if let Some(triangle) = triangle {
            self.bounds.push(triangle.bounds);
            self.triangles.push(triangle);
        }
    }
}

/// The inverse depth at a point inside a triangle, from the point's barycentric coordinates.
fn interpolate_inverse_depth([a, b, c]: [Vertex; 3], x: f64, y: f64) -> f32 {
    let area_with = |from: Vertex, to: Vertex| {
        let forwards = (f64::from(from.x) - x) * (f64::from(to.y) - y);
        let backwards = (f64::from(from.y) - y) * (f64::from(to.x) - x);
        forwards - backwards
    };
    let area = area_with(a, b) + area_with(b, c) + area_with(c, a);
    let towards_b = f64::from(b.inverse_depth - a.inverse_depth) * area_with(c, a);
    let towards_c = f64::from(c.inverse_depth - a.inverse_depth) * area_with(a, b);
    a.inverse_depth + ((towards_b + towards_c) / area) as f32
}
