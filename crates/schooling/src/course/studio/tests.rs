//! Sprites in vectors, compared with a plain model that makes one at a time.

use dotlings_kit::Rng;
use dotlings_kit::palette::AMBER;
use jobs_simd::course::levels::levels;

use super::*;
use crate::course::tank::{Tank, water};

const SIZE: (usize, usize) = (640, 480);

fn plain_sprite(tank: &Tank, swimmer: Swimmer) -> Option<Sprite> {
    let lens = tank.lens(SIZE);
    let forward = swimmer.forward.normalize_or(Vec3::Z);
    let (middle, scale) = tank.project(SIZE, swimmer.position)?;
    let (nose, _) = tank.project(SIZE, swimmer.position + forward * tank.fish_length / 2.0)?;
    let middle = Vec2::from(middle);
    let to_nose = Vec2::from(nose) - middle;
    let heading = to_nose.normalize_or(Vec2::X);
    let girth = (0.13 * tank.fish_length * scale).max(LEAST_GIRTH);
    let depth = lens.focal / scale;

    let flash = forward.dot(lens.right * 0.8 + lens.up * 0.6) * 0.5 + 0.5;
    let mut haze = (depth - lens.distance) / (2.2 * tank.radius) + 0.4;
    let mut back = BACK;
    if swimmer.colour != SILVER {
        back = BACK.mix(swimmer.colour, 0.7);
        haze *= 0.6;
    }
    let lit = back.mix(swimmer.colour, 0.25 + 0.75 * flash * flash);
    let colour = lit.mix(water(middle.y / SIZE.1 as f32), haze.min(0.85));
    let along = heading * to_nose.length().max(girth);
    let across = heading.perp() * girth.copysign(heading.x);
    Some(Sprite { middle, along, across, girth, depth, colour })
}

#[inline(always)]
fn sprite_in_lanes<S: Simd>(simd: S, studio: &Studio, swimmer: Swimmer) -> Option<Sprite> {
    let position = Lanes::splat(simd, swimmer.position);
    let forward = Lanes::splat(simd, swimmer.forward);
    let colour = S::i32s::splat(simd, swimmer.colour.0.cast_signed());
    studio.sprites(simd, position, forward, colour).get(1)
}

fn is_near(ours: &Sprite, plain: &Sprite) -> bool {
    let mut channels = ours.colour.channels().into_iter().zip(plain.colour.channels());
    let pixels = 0.01 * plain.girth;
    ours.middle.abs_diff_eq(plain.middle, pixels)
        && ours.along.abs_diff_eq(plain.along, pixels)
        && ours.across.abs_diff_eq(plain.across, pixels)
        && (ours.girth - plain.girth).abs() < pixels
        && (ours.depth - plain.depth).abs() < 1e-3
        && channels.all(|(ours, plain)| ours.abs_diff(plain) <= 3)
}

#[test]
fn every_instruction_set_makes_the_plain_sprites() {
    let tank = Tank::new(8.0);
    let studio = tank.studio(SIZE, 1);
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let mut within = |metres: f32| Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0)) * metres;
        // Some of these places are behind the camera.
        let position = within(30.0);
        let forward = within(3.0);
        let swimmer = Swimmer { position, forward, colour: [SILVER, AMBER][rng.usize(..2)] };
        let plain = plain_sprite(&tank, swimmer);
        for (name, level) in levels() {
            let ours = dispatch!(level, simd => sprite_in_lanes(simd, &studio, swimmer));
            assert_eq!(ours.is_some(), plain.is_some(), "{name}: {position}");
            if let Some((ours, plain)) = ours.as_ref().zip(plain.as_ref()) {
                assert!(is_near(ours, plain), "{name}: {position}, facing {forward}");
            }
        }
    }
}
