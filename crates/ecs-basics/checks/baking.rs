//! The hidden checks of ecs10, from the simplest to the hardest.
//!
//! `extract` may take a `&World` or a `&mut World`: the checks hand it the second, which suits both.

mod wrapped;

use std::f32::consts::TAU;

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};
use ecs_basics::{Entity, World};

use super::{Figure, Level, Orbit, Position, Ring, Sprite, bake, extract};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const LOOKS: [&str; 3] = ["rock", "sun", "cloud"];
const ORIGIN: Position = Position { x: 0.0, y: 0.0 };

fn sprite(layer: u8) -> Sprite {
    Sprite { size: f32::from(9 - layer), colour: 0x10_20_30 << (layer % 3), layer }
}

fn ring(look: &str, count: u16, radius: f32, lap_seconds: Option<f32>) -> Ring {
    Ring { look: look.to_owned(), count, radius, lap_seconds }
}

fn level(rings: Vec<Ring>) -> Level {
    let looks = LOOKS.iter().zip(0..).map(|(&name, layer)| (name.to_owned(), sprite(layer)));
    Level { rings, looks: looks.collect() }
}

fn close(a: Position, b: Position) -> bool {
    (a.x - b.x).hypot(a.y - b.y) < 0.01
}

fn list(places: impl IntoIterator<Item = Position>) -> String {
    // Adding zero turns -0 into 0.
    let round = |value: f32| (value * 10.0).round() / 10.0 + 0.0;
    let places = places.into_iter().map(|at| format!("({}, {})", round(at.x), round(at.y)));
    places.collect::<Vec<_>>().join(" ")
}

/// A model of baking: the angle of a body, from its number and the ring's count.
type Angle = fn(f32, f32) -> f32;

const RIGHT: Angle = |body, count| TAU * body / count;
const MISTAKES: [(Angle, &str); 4] = [
    (|body, count| 360.0 * body / count, "The angle is in degrees. A whole turn is `TAU` radians."),
    (
        |body, count| TAU * body / (count - 1.0),
        "The last body lands on the first. A ring of n bodies has n gaps, not n - 1.",
    ),
    (|_, _| 0.0, "All are at the angle 0. Are whole numbers divided before they become `f32`?"),
    (|body, count| body / count, "The angle is a share of a turn. Multiply it by `TAU`."),
];

fn places(ring: &Ring, angle: Angle) -> impl Iterator<Item = Position> {
    (0..ring.count)
        .map(move |body| Position::on_circle(ring.radius, angle(body.into(), ring.count.into())))
}

/// No two of the rings may have the same radius, so that a place tells whose body it is.
fn expect_baked(rings: Vec<Ring>) {
    let input: String = rings.iter().map(|ring| format!("  {ring:?}\n")).collect();
    let (input, level) = (format!("The level has:\n{input}"), level(rings));
    let world = if_it_panics(&input, || bake(&level)).unwrap_or_else(|error| {
        fail!("{input}It is sound, but `bake` gave the error {error:?}. Pass on only what `level.look(&ring.look)` gives.")
    });
    wrapped::expect_none(&world, "`bake`");
    let count: usize = level.rings.iter().map(|ring| usize::from(ring.count)).sum();
    ensure!(
        world.len() == count,
        "{input}That makes {count} entities; your world has {}. Spawn one for each of `0..ring.count`, in every ring.",
        world.len()
    );
    let bodies: Vec<_> = world.read::<(&Position, &Sprite, Option<&Orbit>)>().into_iter().collect();
    ensure!(
        bodies.len() == count,
        "{input}Every body needs a `Position` and a `Sprite`; only {} of your {count} have both.",
        bodies.len()
    );

    let body_at = |place| bodies.iter().find(|(at, ..)| close(**at, place));
    for ring in &level.rings {
        for place in places(ring, RIGHT) {
            let Some(&(_, sprite, orbit)) = body_at(place) else {
                let fits = |angle| places(ring, angle).all(|place| body_at(place).is_some());
                let cause = MISTAKES.iter().find(|(angle, _)| fits(*angle)).map_or(
                    "Body i of n lies on its ring's circle, i / n of a turn round.",
                    |(_, cause)| cause,
                );
                fail!(
                    "{input}The bodies should be at these places, in any order:\n  expected  {}\n  yours     {}\n{cause}",
                    list(level.rings.iter().flat_map(|ring| places(ring, RIGHT))),
                    list(bodies.iter().map(|(at, ..)| **at))
                );
            };
            let (place, look) = (list([place]), &ring.look);
            ensure!(
                *sprite == level.looks[look],
                "{input}The body at {place} should have {:?}; yours has {sprite:?}. Does each ring look up its own `look`?",
                level.looks[look]
            );
            let expected = ring.lap_seconds.map(|seconds| Orbit(TAU / seconds));
            let cause = match (expected, orbit) {
                (None, None) => continue,
                (Some(right), Some(yours)) if (right.0 - yours.0).abs() < 1e-4 => continue,
                (None, Some(_)) => {
                    "A ring that does not turn gets no `Orbit`, so that the system never visits it."
                }
                (Some(_), None) => "A ring with `lap_seconds` turns, and needs an `Orbit`.",
                (Some(_), Some(yours)) if Some(yours.0) == ring.lap_seconds => {
                    "That is still seconds a lap. Bake it into radians a second."
                }
                _ => {
                    "A body goes round `TAU` radians in `lap_seconds`. How far is that in one second?"
                }
            };
            fail!(
                "{input}The body at {place} should have {expected:?}; yours has {orbit:?}. {cause}"
            );
        }
    }
}

fn positions(world: &World) -> Vec<(Entity, Position)> {
    world.read::<(Entity, &Position)>().into_iter().map(|(entity, &at)| (entity, at)).collect()
}

/// Extracts one frame into `yours`, which holds the last frame's figures.
fn expect_figures(world: &mut World, camera: Position, yours: &mut Vec<Figure>) {
    let figure = |(at, &sprite): (&Position, &Sprite)| Figure {
        offset: Position { x: at.x - camera.x, y: at.y - camera.y },
        sprite,
    };
    let expected: Vec<_> = world.read::<(&Position, &Sprite)>().into_iter().map(figure).collect();
    let (before, stale, since) = (positions(world), yours.len(), world.checkpoint());
    let bodies = list(world.read::<&Position>().with::<Sprite>().into_iter().copied());
    let input = format!("The camera is at {}, and there are sprites at {bodies}.", list([camera]));
    if_it_panics(&input, || extract(world, camera, yours));

    let after = positions(world);
    ensure!(
        after == before,
        "{input} `extract` should leave the world's positions as they were:\n  before  {}\n  after   {}\nThe view changed the simulation. Work out the offset in a copy.",
        list(before.iter().map(|(_, at)| *at)),
        list(after.iter().map(|(_, at)| *at))
    );
    let written = world.read::<Entity>().changed::<Position>(since).count()
        + world.read::<Entity>().changed::<Sprite>(since).count()
        + world.read::<Entity>().changed::<Orbit>(since).count();
    ensure!(
        written == 0,
        "{input} `extract` asked for a component as `&mut`, so the world now counts it as changed. A view only reads: use `world.read`."
    );

    let offsets = |figures: &[Figure]| list(figures.iter().map(|figure| figure.offset));
    let missing = expected.iter().find(|right| {
        !yours.iter().any(|it| close(it.offset, right.offset) && it.sprite == right.sprite)
    });
    let cause = match missing {
        None if yours.len() == expected.len() => None,
        _ if stale > 0 && yours.len() == stale + expected.len() => {
            Some("The last frame's figures are still in the list. Clear it first.")
        }
        _ if yours.len() != expected.len() => Some(
            "Each entity with a `Position` and a `Sprite` is one figure, whatever else it has.",
        ),
        Some(right) if yours.iter().any(|it| close(it.offset, right.offset)) => {
            Some("A figure should have its entity's sprite, unchanged.")
        }
        _ => Some("An offset is the position minus the camera's."),
    };
    if let Some(cause) = cause {
        fail!(
            "{input} The figures should have these offsets:\n  expected  {}\n  yours     {}\n{cause}",
            offsets(&expected),
            offsets(yours)
        );
    }
    let layers: Vec<_> = yours.iter().map(|figure| figure.sprite.layer).collect();
    ensure!(
        layers.is_sorted(),
        "The list should go from the lowest layer to the highest; yours has the layers {layers:?}. A query's order is that of storage, so sort the list by layer."
    );
}

fn scene(layers: &[u8]) -> World {
    let mut world = World::new();
    for (&layer, body) in layers.iter().zip(1_u8..) {
        world.spawn((Position { x: f32::from(body) * 10.0, y: 5.0 }, sprite(layer)));
    }
    world
}

#[test]
fn a_ring_becomes_evenly_spaced_bodies() {
    check(|| {
        [4, 1, 3, 0].iter().for_each(|&n| expect_baked(vec![ring("sun", n, 10.0, Some(8.0))]))
    });
}

#[test]
fn only_a_ring_that_turns_gets_an_orbit() {
    check(|| {
        for lap_seconds in [Some(4.0), Some(-0.5), None] {
            expect_baked(vec![ring("rock", 1, 10.0, lap_seconds)]);
        }
    });
}

#[test]
fn a_misspelt_look_is_an_error() {
    check(|| {
        let level = level(vec![ring("sun", 1, 0.0, None), ring("rokc", 2, 10.0, None)]);
        let input = "A ring has the look \"rokc\", which the level lacks.";
        let advice = "Pass the error of `level.look` on, with `?`.";
        match if_it_panics(format_args!("{input} {advice}"), || bake(&level)) {
            Ok(_) => fail!(
                "{input} `bake` should return an error; yours returned a world, so the author would never know. {advice}"
            ),
            Err(error) => ensure!(
                error.contains("rokc"),
                "{input} The error should name it; yours is {error:?}. {advice}"
            ),
        }
    });
}

#[test]
fn any_level_is_baked() {
    check(|| {
        let mut rng = Rng::with_seed(10);
        for rings in (0..120).map(|round| 1 + round / 30) {
            let ring = |number: u8| {
                let (look, radius) = (LOOKS[rng.usize(..3)], number * 20 + rng.u8(5..20));
                let lap_seconds = rng.bool().then(|| f32::from(rng.i8(-9..9)) + 0.5);
                ring(look, rng.u16(..8), radius.into(), lap_seconds)
            };
            expect_baked((0..rings).map(ring).collect());
        }
    });
}

#[test]
fn a_figure_is_measured_from_the_camera_and_the_world_stays_as_it_was() {
    check(|| expect_figures(&mut scene(&[0]), Position { x: 3.0, y: 1.0 }, &mut Vec::new()));
}

#[test]
fn figures_go_from_the_back_to_the_front() {
    check(|| expect_figures(&mut scene(&[2, 0, 1]), ORIGIN, &mut Vec::new()));
}

#[test]
fn the_list_holds_only_this_frame() {
    check(|| {
        let (mut world, mut list) = (scene(&[0]), Vec::with_capacity(100));
        expect_figures(&mut world, ORIGIN, &mut list);
        expect_figures(&mut world, Position { x: 3.0, y: 1.0 }, &mut list);
        ensure!(
            list.capacity() >= 100,
            "The figures are right, but the list was replaced by a new one, so every frame allocates. Empty it with `clear`, and fill it again."
        );
    });
}

#[test]
fn the_list_follows_a_world_that_changes() {
    check(|| {
        let mut rng = Rng::with_seed(11);
        let (mut world, mut list, mut alive) = (World::new(), Vec::new(), Vec::new());
        for _ in 0..300 {
            let mut place = || Position { x: rng.i8(..).into(), y: rng.i8(..).into() };
            let (at, camera) = (place(), place());
            alive.push(match rng.u8(..5) {
                0 => world.spawn((at,)),
                1 | 2 => world.spawn((at, sprite(rng.u8(..5)))),
                _ => world.spawn((at, sprite(rng.u8(..5)), Orbit(1.0))),
            });
            if rng.usize(..12) < alive.len() - 1 {
                world.despawn(alive.swap_remove(rng.usize(..alive.len())));
            }
            expect_figures(&mut world, camera, &mut list);
        }
    });
}
