//! The shapes that a batch can draw, and how each becomes triangles.

use std::f32::consts::TAU;

use super::clip::{self, HalfSpace};
use super::list::List;
use super::triangle::Vertex;
use crate::Point;
use crate::camera::Projection;
use crate::palette::Colour;

/// The inverse depth of 2D shapes, which puts them in front of all 3D shapes.
const IN_FRONT: f32 = f32::MAX;

/// A list of shapes in a [`Frame`](super::Frame).
///
/// In 3D, the nearest shape is seen, and a triangle can be seen from both sides. The 2D shapes are
/// in front of all 3D shapes, and each covers those that were added before it. A shape may lie
/// anywhere. If one of its numbers is NaN or infinite, it is left out.
///
/// ```
/// use dotlings_kit::Canvas;
/// use dotlings_kit::batch::Batch;
/// use dotlings_kit::camera::Camera;
/// use dotlings_kit::palette::{AMBER, CORAL, TEAL};
///
/// let mut canvas = Canvas::new(100, 100);
/// Batch::new().draw(&mut canvas, &Camera::default(), |frame| {
///     let shapes = frame.shapes();
///     shapes.dot_3d([0.0, 0.0, -5.0], 0.5, TEAL);
///     shapes.line_3d([-9.0, 0.0, -8.0], [9.0, 0.0, -8.0], 2.0, AMBER);
///     shapes.triangle_2d([(0.0, 0.0), (20.0, 0.0), (0.0, 20.0)], CORAL);
/// });
///
/// let pixel = |x: usize, y: usize| canvas.pixels()[y * 100 + x];
/// assert_eq!(pixel(50, 50), TEAL.0); // The dot is nearer than the line.
/// assert_eq!(pixel(90, 50), AMBER.0);
/// assert_eq!(pixel(5, 5), CORAL.0);
/// ```
// Threads write to neighbouring lists, so each list gets its own cache lines.
#[repr(align(128))]
pub struct Shapes {
    pub(super) projection: Projection,
    pub(super) list: List,
}

impl Shapes {
    /// The frame's camera, ready for the frame's canvas.
    #[inline]
    pub fn projection(&self) -> &Projection {
        &self.projection
    }

    /// Adds a triangle in 3D. Any part that is behind the near plane is cut off.
    #[inline]
    pub fn triangle_3d(&mut self, corners: [impl Into<[f32; 3]>; 3], colour: Colour) {
        let [a, b, c] = corners;
        let a = self.projection.homogeneous(a.into());
        let b = self.projection.homogeneous(b.into());
        let c = self.projection.homogeneous(c.into());
        self.list.add_homogeneous([a, b, c], self.projection.near, colour);
    }

    /// Adds a disc that faces the camera. `radius` is in the units of the world, but the disc is
    /// always at least one pixel wide.
    pub fn dot_3d(&mut self, centre: impl Into<[f32; 3]>, radius: f32, colour: Colour) {
        if let Some(seen) = self.projection.project(centre) {
            self.add_disc(seen.point, radius * seen.scale, 1.0 / seen.depth, colour);
        }
    }

    /// Adds a line in 3D. `thickness` is in pixels.
    pub fn line_3d(
        &mut self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        thickness: f32,
        colour: Colour,
    ) {
        let from = self.projection.homogeneous(from.into()).map(f64::from);
        let to = self.projection.homogeneous(to.into()).map(f64::from);
        if clip::are_finite(&[from, to])
            && let Some(ends) = HalfSpace::beyond_depth(self.projection.near).clip_line(from, to)
        {
            self.add_line(ends.map(Vertex::from_clipped), thickness, colour);
        }
    }

    /// Adds a triangle whose corners are in pixels, and which is at one depth among the 3D shapes.
    ///
    /// This is the fastest way to draw a small object. [Project](Projection::project) its position
    /// once, and build its outline around that point, like a sprite.
    #[inline(always)]
    pub fn triangle_at_depth(&mut self, corners: [Point; 3], depth: f32, colour: Colour) {
        if depth >= self.projection.near && depth.is_finite() {
            self.list.add_at_one_depth(corners, 1.0 / depth, colour);
        }
    }

    /// Adds a triangle whose corners are in pixels.
    pub fn triangle_2d(&mut self, corners: [Point; 3], colour: Colour) {
        self.list.add_at_one_depth(corners, IN_FRONT, colour);
    }

    /// Adds a disc whose centre and radius are in pixels. It is at least one pixel wide.
    pub fn dot_2d(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.add_disc(centre, radius, IN_FRONT, colour);
    }

    /// Adds a line whose ends and thickness are in pixels.
    pub fn line_2d(&mut self, from: Point, to: Point, thickness: f32, colour: Colour) {
        let ends = [from, to].map(|(x, y)| Vertex { x, y, inverse_depth: IN_FRONT });
        self.add_line(ends, thickness, colour);
    }

    fn add_disc(&mut self, (x, y): Point, radius: f32, inverse_depth: f32, colour: Colour) {
        if radius < 0.0 || !radius.is_finite() {
            return;
        }
        if radius < 1.5 {
            // A square that is one pixel wide always contains the centre of a pixel.
            let half = (radius * 0.9).max(0.5);
            let ends = [x - half, x + half].map(|x| Vertex { x, y, inverse_depth });
            return self.add_line(ends, 2.0 * half, colour);
        }
        // With this many sides, the polygon is within about a quarter of a pixel of the circle.
        let sides = (4.5 * radius.sqrt()).clamp(8.0, 64.0) as usize;
        let corner = |index: usize| {
            let (sin, cos) = (TAU * index as f32 / sides as f32).sin_cos();
            (x + radius * cos, y + radius * sin)
        };
        let first = corner(0);
        let mut previous = corner(1);
        for index in 2..sides {
            let next = corner(index);
            self.list.add_at_one_depth([first, previous, next], inverse_depth, colour);
            previous = next;
        }
    }

    fn add_line(&mut self, [from, to]: [Vertex; 2], thickness: f32, colour: Colour) {
        let scale = thickness.max(0.0) / 2.0 / (to.x - from.x).hypot(to.y - from.y);
        let across_x = (from.y - to.y) * scale;
        let across_y = (to.x - from.x) * scale;
        let beside = |end: Vertex, side: f32| Vertex {
            x: end.x + across_x * side,
            y: end.y + across_y * side,
            ..end
        };
        self.list.add([beside(from, 1.0), beside(from, -1.0), beside(to, 1.0)], colour);
        self.list.add([beside(to, -1.0), beside(from, -1.0), beside(to, 1.0)], colour);
    }
}
