//! Turning fish into sprites: the projection and the lighting, for a vector of fish at once.

use std::ops::Range;

use dotlings_kit::batch::Shapes;
use dotlings_kit::palette::{Colour, NIGHT};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Vec2, Vec3};

use super::sprite::Sprite;
use super::tank::{BACK, Lens, NEAR, SHALLOWS, SILVER, Swimmer};
use crate::lanes::Lanes;

/// How many fish are fetched at a time. It is a multiple of every vector's width.
const BLOCK: usize = 32;
/// What a block holds before it is filled. It is never drawn.
const SPARE: Swimmer = Swimmer { position: Vec3::ZERO, forward: Vec3::Z, colour: SILVER };
/// A thinner fish would flicker, as it slipped between the centres of the pixels.
const LEAST_GIRTH: f32 = 0.7;

/// What a sprite depends on, apart from its fish.
pub struct Studio {
    pub lens: Lens,
    /// From nose to tail, in metres.
    pub fish_length: f32,
    /// The metres around the centre that fill the picture.
    pub radius: f32,
    pub is_crowded: bool,
    pub level: Level,
}

/// Where some places appear on the canvas.
struct Seen<S: Simd> {
    /// In pixels. Its z is 0.
    point: Lanes<S>,
    depth: S::f32s,
    /// The pixels in a metre.
    scale: S::f32s,
    is_in_front: S::mask32s,
}

/// A [`Sprite`] in each lane.
struct Sprites<S: Simd> {
    middle: [S::f32s; 2],
    along: [S::f32s; 2],
    across: [S::f32s; 2],
    girth: S::f32s,
    depth: S::f32s,
    colour: S::i32s,
    /// 0 for a fish that is behind the near plane, or whose position is not finite.
    is_shown: S::i32s,
}

impl<S: Simd> Sprites<S> {
    #[inline(always)]
    fn get(&self, lane: usize) -> Option<Sprite> {
        let vector = |[x, y]: &[S::f32s; 2]| Vec2::new(x[lane], y[lane]);
        (self.is_shown[lane] != 0).then_some(Sprite {
            middle: vector(&self.middle),
            along: vector(&self.along),
            across: vector(&self.across),
            girth: self.girth[lane],
            depth: self.depth[lane],
            colour: Colour(self.colour[lane].cast_unsigned()),
        })
    }
}

impl Studio {
    /// Adds the fish that have these indices, and returns how many of them are not finite.
    pub fn add(
        &self,
        indices: Range<usize>,
        swimmer_at: &impl Fn(usize) -> Swimmer,
        shapes: &mut Shapes,
    ) -> usize {
        let mut block = [SPARE; BLOCK];
        let mut lost = 0;
        for first in indices.clone().step_by(BLOCK) {
            let len = BLOCK.min(indices.end - first);
            for (index, swimmer) in (first..).zip(&mut block[..len]) {
                *swimmer = swimmer_at(index);
            }
            lost += self.add_block(&block, len, shapes);
        }
        lost
    }

    /// This is not generic, so the vector code is compiled once, and not again for every caller.
    fn add_block(&self, block: &[Swimmer; BLOCK], len: usize, shapes: &mut Shapes) -> usize {
        dispatch!(self.level, simd => self.add_vectors(simd, block, len, shapes))
    }

    #[inline(always)]
    fn add_vectors<S: Simd>(
        &self,
        simd: S,
        block: &[Swimmer; BLOCK],
        len: usize,
        shapes: &mut Shapes,
    ) -> usize {
        let mut lost = 0;
        for first in (0..len).step_by(S::f32s::LEN) {
            let swimmers = &block[first..first + S::f32s::LEN];
            let position = Lanes::from_fn(simd, |lane| swimmers[lane].position);
            let forward = Lanes::from_fn(simd, |lane| swimmers[lane].forward);
            let colour = S::i32s::from_fn(simd, |lane| swimmers[lane].colour.0.cast_signed());
            let is_finite = (position.is_finite() & forward.is_finite()).to_vector();
            let sprites = self.sprites(simd, position, forward, colour);
            for lane in 0..S::f32s::LEN.min(len - first) {
                lost += usize::from(is_finite[lane] == 0);
                if let Some(sprite) = sprites.get(lane) {
                    sprite.add_to(shapes, self.is_crowded);
                }
            }
        }
        lost
    }

    #[inline(always)]
    fn sprites<S: Simd>(
        &self,
        simd: S,
        position: Lanes<S>,
        forward: Lanes<S>,
        colour: S::i32s,
    ) -> Sprites<S> {
        let forward = forward.with_length(simd, 1.0, Vec3::Z);
        let middle = self.project(simd, position);
        let nose = self.project(simd, position.plus(forward, self.fish_length / 2.0));
        let to_nose = nose.point - middle.point;
        let heading = to_nose.with_length(simd, 1.0, Vec3::X);
        let girth = (middle.scale * (0.13 * self.fish_length)).max(LEAST_GIRTH);
        // The belly is on the lower side, whichever way the fish swims.
        let to_belly = girth.copysign(heading.x);
        // Seen from the front, a fish is still as long as it is wide.
        let length = to_nose.dot(heading).max(girth);
        Sprites {
            middle: [middle.point.x, middle.point.y],
            along: [heading.x * length, heading.y * length],
            across: [-heading.y * to_belly, heading.x * to_belly],
            girth,
            depth: middle.depth,
            colour: self.light(simd, colour, forward, &middle),
            is_shown: (middle.is_in_front & nose.is_in_front).to_vector(),
        }
    }

    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, place: Lanes<S>) -> Seen<S> {
        let Lens { eye, right, up, ahead, middle, focal, .. } = self.lens;
        let offset = place - Lanes::splat(simd, eye);
        let depth = offset.dot(Lanes::splat(simd, ahead));
        let scale = S::f32s::splat(simd, focal) / depth;
        let x = offset.dot(Lanes::splat(simd, right)).mul_add(scale, middle.x);
        let y = offset.dot(Lanes::splat(simd, -up)).mul_add(scale, middle.y);
        let point = Lanes { x, y, z: S::f32s::splat(simd, 0.0) };
        let is_in_front = depth.simd_ge(NEAR) & depth.simd_lt(f32::INFINITY);
        Seen { point, depth, scale, is_in_front }
    }

    /// The colour of each fish in the light and the haze. Colours come and go as `0xRRGGBB`.
    #[inline(always)]
    fn light<S: Simd>(&self, simd: S, own: S::i32s, forward: Lanes<S>, seen: &Seen<S>) -> S::i32s {
        let lens = &self.lens;

        // A fish of another colour than silver is marked, and keeps more of its colour.
        let is_plain = own.simd_eq(SILVER.0.cast_signed());
        let own = unpack::<S>(own);
        let own_share = is_plain.select(S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 0.7));
        let back = mix(splat(simd, BACK), own, own_share);
        let haze = (seen.depth - lens.distance).mul_add((2.2 * self.radius).recip(), 0.4);
        let haze = is_plain.select(haze, haze * 0.6);

        // A flank flashes as it turns to the light, so that a turn can be seen to run through a school.
        let to_light = Lanes::splat(simd, lens.right * 0.8 + lens.up * 0.6);
        let flash = forward.dot(to_light).mul_add(0.5, 0.5);
        let lit = mix(back, own, (flash * flash).mul_add(0.75, 0.25));

        let down = (seen.point.y * (2.0 * lens.middle.y).recip()).max(0.0);
        let water = mix(splat(simd, SHALLOWS), splat(simd, NIGHT), down.sqrt());
        pack(mix(lit, water, haze.min(0.85)))
    }
}

/// As [`Colour::mix`], with red, green and blue as x, y and z.
#[inline(always)]
fn mix<S: Simd>(from: Lanes<S>, to: Lanes<S>, amount: S::f32s) -> Lanes<S> {
    from.plus(to - from, amount.max(0.0).min(1.0))
}

#[inline(always)]
fn splat<S: Simd>(simd: S, colour: Colour) -> Lanes<S> {
    Lanes::splat(simd, Vec3::from(colour.channels().map(f32::from)))
}

#[inline(always)]
fn unpack<S: Simd>(colours: S::i32s) -> Lanes<S> {
    let red = (colours >> 16) & 0xff;
    let green = (colours >> 8) & 0xff;
    let blue = colours & 0xff;
    Lanes { x: red.to_float(), y: green.to_float(), z: blue.to_float() }
}

#[inline(always)]
fn pack<S: Simd>(channels: Lanes<S>) -> S::i32s {
    let red: S::i32s = channels.x.to_int();
    let green: S::i32s = channels.y.to_int();
    let blue: S::i32s = channels.z.to_int();
    (red << 16) | (green << 8) | blue
}

#[cfg(test)]
mod tests;
