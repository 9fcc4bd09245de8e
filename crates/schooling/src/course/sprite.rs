//! A fish as a sprite: a few flat triangles around its place on the canvas.

use dotlings_kit::batch::Shapes;
use dotlings_kit::palette::{Colour, NIGHT};
use glam::Vec2;

/// The outline of a large fish's back, from the nose to the root of the tail.
///
/// In a sprite's own coordinates, x runs from −1 at the tail to 1 at the nose, and y runs from −1
/// at the back to 1 at the belly.
const OUTLINE: [(f32, f32); 6] =
    [(1.0, 0.0), (0.78, 0.55), (0.42, 0.98), (-0.02, 1.0), (-0.36, 0.64), (-0.62, 0.2)];

/// One fish on the canvas. All lengths are in pixels.
pub struct Sprite {
    pub middle: Vec2,
    /// From the middle to the nose.
    pub along: Vec2,
    /// From the middle to the belly.
    pub across: Vec2,
    /// The length of `across`.
    pub girth: f32,
    pub depth: f32,
    pub colour: Colour,
}

impl Sprite {
    /// Adds the fish at a level of detail that suits its size. In a crowd, it has at most 3 triangles.
    #[inline(always)]
    pub fn add_to(&self, shapes: &mut Shapes, is_in_crowd: bool) {
        if self.girth < 1.8 {
            self.add_part(shapes, [(0.9, -0.9), (0.9, 0.9), (-1.1, 0.0)], 0.92);
        } else {
            self.add_in_parts(shapes, is_in_crowd);
        }
    }

    /// This is not inlined, so that it is not compiled again for each instruction set.
    #[inline(never)]
    fn add_in_parts(&self, shapes: &mut Shapes, is_in_crowd: bool) {
        if self.girth < 2.6 || is_in_crowd {
            self.add_part(shapes, [(1.1, 0.0), (0.25, -1.25), (-0.8, 0.0)], 0.75);
            self.add_part(shapes, [(1.1, 0.0), (0.25, 1.25), (-0.8, 0.0)], 0.98);
            self.add_part(shapes, [(-0.4, 0.0), (-1.0, -0.9), (-1.0, 0.9)], 0.85);
        } else {
            let stripes: &[_] =
                if self.girth < 7.0 { &[(0.0, 1.0)] } else { &[(0.0, 0.5), (0.5, 1.0)] };
            add_large_fish(stripes, |corners, light| self.add_part(shapes, corners, light));
        }
    }

    /// Adds a triangle in the sprite's own coordinates, with a light from 0 to 1.
    #[inline(always)]
    fn add_part(&self, shapes: &mut Shapes, [a, b, c]: [(f32, f32); 3], light: f32) {
        let place = |(x, y): (f32, f32)| (self.middle + self.along * x + self.across * y).into();
        let corners = [place(a), place(b), place(c)];
        shapes.triangle_at_depth(corners, self.depth, NIGHT.mix(self.colour, light));
    }
}

/// Each half of the body is made of `stripes`, which run from 0 at the spine to 1 at the outline.
///
/// `add` takes a triangle, and its light from 0 to 1. The back is darker than the belly.
fn add_large_fish(stripes: &[(f32, f32)], mut add: impl FnMut([(f32, f32); 3], f32)) {
    for side in [-1.0, 1.0] {
        let at = |(x, y): (f32, f32), height: f32| (x, y * side * height);
        for &(inner, outer) in stripes {
            let light = 0.85 + 0.125 * side * (inner + outer);
            for pair in OUTLINE.windows(2) {
                let (front, rear) = (pair[0], pair[1]);
                add([at(front, inner), at(front, outer), at(rear, outer)], light);
                add([at(front, inner), at(rear, inner), at(rear, outer)], light);
            }
        }
        add([(-0.45, 0.0), (-1.0, side), (-0.82, 0.0)], 0.85 + 0.1 * side);
    }
}
