//! Fish in 3D: a camera that orbits, water, and fish that point the way they face and fade with depth.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use dotlings_kit::batch::Batch;
use dotlings_kit::camera::Camera;
use dotlings_kit::palette::{CORAL, Colour, GREY, NIGHT, WHITE};
use dotlings_kit::{Canvas, Input, Key, Point};
use fearless_simd::Level;
use glam::{Vec2, Vec3};

use super::studio::Studio;

pub const SILVER: Colour = Colour(0xdc_f4_f7);
/// The colour of a flank that the light misses.
pub const BACK: Colour = Colour(0x1b_6f_8c);
pub const SHALLOWS: Colour = Colour(0x14_45_66);
/// The focal length, in heights of the canvas.
const FOCAL: f32 = 1.25;
/// The depth of the near plane, in metres.
pub(super) const NEAR: f32 = 1.0;
/// Radians a second.
const DRIFT: f32 = 0.06;
/// With more fish than this, each is drawn with fewer triangles.
const CROWD: usize = 4000;

/// A fish to draw.
#[derive(Clone, Copy)]
pub struct Swimmer {
    pub position: Vec3,
    /// Its velocity, or its rotation times +z. The length does not matter.
    pub forward: Vec3,
    pub colour: Colour,
}

pub struct Tank {
    /// The point that the camera looks at, and the metres around it that fill the picture.
    pub centre: Vec3,
    pub radius: f32,
    /// From nose to tail, in metres.
    pub fish_length: f32,
    /// How far round the camera is, and how far it looks down, in radians.
    pub yaw: f32,
    pub pitch: f32,
    /// A scene is drawn through `&self`, so the memory that drawing reuses needs a lock.
    batch: Mutex<Batch>,
}

impl Tank {
    pub fn new(radius: f32) -> Self {
        Self {
            centre: Vec3::ZERO,
            radius,
            fish_length: 0.9,
            yaw: 0.6,
            pitch: 0.25,
            batch: Mutex::default(),
        }
    }

    /// Drifts round. The arrow keys orbit, and the wheel zooms.
    pub fn update(&mut self, input: &Input, dt: f32) {
        let held = |key| f32::from(input.held.contains(&key)) * 1.5;
        self.yaw += (DRIFT + held(Key::Right) - held(Key::Left)) * dt;
        self.pitch = (self.pitch + (held(Key::Up) - held(Key::Down)) * dt).clamp(-1.4, 1.4);
        if input.wheel != 0.0 {
            self.radius = (self.radius * 0.85_f32.powf(input.wheel)).clamp(1.0, 300.0);
        }
    }

    /// The place under the pointer, as far from the camera as the centre is.
    pub fn pointed_at(&self, input: &Input) -> Option<Vec3> {
        let projection = self.camera().projection(input.size);
        Some(projection.unproject(input.pointer?, self.distance()).into())
    }

    /// Where a place is on a canvas of this size, and the pixels in a metre there.
    pub fn project(&self, size: (usize, usize), place: Vec3) -> Option<(Point, f32)> {
        let seen = self.camera().projection(size).project(place)?;
        Some((seen.point, seen.scale))
    }

    /// Paints the whole canvas, and returns how many fish were not finite and so could not be drawn.
    pub fn draw(&self, canvas: &mut Canvas, school: impl IntoIterator<Item = Swimmer>) -> usize {
        self.draw_slice(canvas, &Vec::from_iter(school))
    }

    /// This is not generic, so it is compiled with the library, and not again with each exercise.
    fn draw_slice(&self, canvas: &mut Canvas, school: &[Swimmer]) -> usize {
        self.draw_each(canvas, school.len(), |index| school[index])
    }

    /// As [`draw`](Self::draw), for `count` fish that several threads can ask for by index.
    pub fn draw_each(
        &self,
        canvas: &mut Canvas,
        count: usize,
        swimmer_at: impl Fn(usize) -> Swimmer + Sync,
    ) -> usize {
        let studio = self.studio(canvas.size(), count);
        let lost = AtomicUsize::new(0);
        let mut batch = self.batch.lock().unwrap_or_else(PoisonError::into_inner);
        batch.draw(canvas, &self.camera(), |frame| {
            frame.background(water);
            frame.par_for_ranges(count, |indices, shapes| {
                lost.fetch_add(studio.add(indices, &swimmer_at, shapes), Ordering::Relaxed);
            });
        });
        lost.into_inner()
    }

    pub(super) fn studio(&self, size: (usize, usize), count: usize) -> Studio {
        let Self { fish_length, radius, .. } = *self;
        Studio {
            lens: self.lens(size),
            fish_length,
            radius,
            is_crowded: count > CROWD,
            level: Level::new(),
        }
    }

    /// Draws a ring of `metres` around a place, over the fish.
    pub fn mark(&self, canvas: &mut Canvas, place: Vec3, metres: f32, colour: Colour) {
        if let Some((point, scale)) = self.project(canvas.size(), place) {
            canvas.ring(point, (metres * scale).min(2000.0), colour);
            canvas.disc(point, 3.0, colour);
        }
    }

    /// The camera's position and axes, for the lighting and for a GPU.
    pub fn lens(&self, (width, height): (usize, usize)) -> Lens {
        let (sin, cos) = self.yaw.sin_cos();
        let right = Vec3::new(cos, 0.0, -sin);
        let ahead = self.ahead();
        Lens {
            eye: self.eye(),
            right,
            up: right.cross(ahead),
            ahead,
            distance: self.distance(),
            middle: Vec2::new(width as f32, height as f32) / 2.0,
            focal: FOCAL * height as f32,
        }
    }

    fn camera(&self) -> Camera {
        let mut camera = Camera::look_at(self.eye(), self.centre);
        camera.field_of_view = 2.0 * (0.5 / FOCAL).atan();
        camera.near = NEAR;
        camera
    }

    fn eye(&self) -> Vec3 {
        self.centre - self.ahead() * self.distance()
    }

    fn ahead(&self) -> Vec3 {
        let (sin, cos) = self.yaw.sin_cos();
        -Vec3::new(sin * self.pitch.cos(), self.pitch.sin(), cos * self.pitch.cos())
    }

    fn distance(&self) -> f32 {
        3.3 * self.radius
    }
}

/// The colour of the water, from 0 at the top of the canvas to 1 at the bottom.
pub(super) fn water(down: f32) -> Colour {
    SHALLOWS.mix(NIGHT, down.max(0.0).sqrt())
}

/// Darkens some lines of the canvas, so that text can be read over the fish.
pub fn shade(canvas: &mut Canvas, lines: std::ops::Range<usize>) {
    let width = canvas.size().0;
    for pixel in canvas.pixels_mut().iter_mut().take(lines.end * width).skip(lines.start * width) {
        *pixel = Colour(*pixel).mix(NIGHT, 0.65).0;
    }
}

/// Two lines of text at the top, and a warning if `draw` lost any fish.
pub fn caption(canvas: &mut Canvas, title: &str, keys: &str, lost: usize) {
    shade(canvas, 0..46);
    canvas.text((12.0, 7.0), title, WHITE);
    canvas.text((12.0, 26.0), keys, GREY);
    if lost > 0 {
        canvas.text(
            (12.0, 45.0),
            &format!("Fish that are NaN or infinite, and cannot be drawn: {lost}"),
            CORAL,
        );
    }
}

/// Where a predator that hunts by itself is, as it sweeps through a school of this radius.
pub fn prowl(seconds: f32, radius: f32) -> Vec3 {
    let angle = seconds * 5.0 / radius;
    Vec3::new(angle.sin(), 0.3 * (1.7 * angle).sin(), (0.6 * angle).cos()) * 0.75 * radius
}

pub struct Lens {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub ahead: Vec3,
    /// From the eye to the tank's centre, in metres.
    pub distance: f32,
    /// These two are in pixels.
    pub middle: Vec2,
    pub focal: f32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zoom_depends_on_how_far_the_wheel_turns_and_not_on_the_number_of_frames() {
        for frames in [1, 2, 16] {
            let mut tank = Tank::new(100.0);
            for _ in 0..frames {
                tank.update(&Input { wheel: 2.0 / frames as f32, ..Input::default() }, 0.0);
            }
            assert!((tank.radius - 72.25).abs() < 1e-3, "{} in {frames} frames", tank.radius);
        }
    }

    #[test]
    fn the_camera_sees_what_the_lens_of_a_gpu_sees() {
        let tank = Tank::new(7.0);
        let lens = tank.lens((640, 480));
        let place = tank.centre + lens.right * 2.0 + lens.up;
        let (point, scale) = tank.project((640, 480), place).unwrap();
        assert!((scale - lens.focal / lens.distance).abs() < 1e-3);
        assert!(Vec2::from(point).distance(lens.middle + Vec2::new(2.0, -1.0) * scale) < 1e-2);
    }

    #[test]
    fn a_fish_shows_at_every_level_of_detail_and_one_that_is_not_finite_is_counted() {
        let swimmer = |position| Swimmer { position, forward: Vec3::X, colour: SILVER };
        for radius in [0.5, 2.0, 3.0, 6.0] {
            let tank = Tank::new(radius);
            let mut empty = Canvas::new(160, 120);
            tank.draw(&mut empty, []);
            let mut canvas = empty.clone();
            assert_eq!(tank.draw(&mut canvas, [swimmer(Vec3::NAN)]), 1);
            assert!(canvas == empty);
            assert_eq!(tank.draw(&mut canvas, [swimmer(Vec3::ZERO)]), 0);
            assert!(canvas != empty, "with a radius of {radius}");
        }
    }

    #[test]
    fn a_fish_is_drawn_wherever_it_is_in_the_list() {
        let swimmer = |position| Swimmer { position, forward: Vec3::X, colour: SILVER };
        let tank = Tank::new(6.0);
        let mut alone = Canvas::new(80, 60);
        tank.draw(&mut alone, [swimmer(Vec3::X)]);
        for (index, count) in [(0, 3), (6, 7), (31, 33), (32, 33), (300, 601), (600, 601)] {
            let mut school = vec![swimmer(Vec3::INFINITY); count];
            school[index] = swimmer(Vec3::X);
            let mut canvas = Canvas::new(80, 60);
            assert_eq!(tank.draw(&mut canvas, school), count - 1);
            assert!(canvas == alone, "fish {index} of {count}");
        }
    }
}
