//! The hidden checks of ecs01, from the simplest to the hardest.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, if_it_panics};
use dotlings_kit::palette::Colour;

use super::{GameObject, Position, Sprite, Velocity, movement_system, split};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Pair = (f32, f32);

fn objects() -> impl Iterator<Item = GameObject> {
    let mut rng = Rng::with_seed(1);
    let mut random = move || {
        let [x, y, speed_x, speed_y] = [(); 4].map(|()| f32::from(rng.i8(..)));
        GameObject { x, y, speed_x, speed_y, colour: Colour(rng.u32(..1 << 24)) }
    };
    let simple = GameObject { x: 1.0, y: 2.0, speed_x: 30.0, speed_y: 40.0, colour: Colour(5) };
    [simple].into_iter().chain((0..20).map(move |_| random()))
}

/// Where the learner's system takes ships that have these positions and velocities.
fn moved(ships: &[(Pair, Pair)], dt: f32) -> Vec<Pair> {
    let mut positions: Vec<_> = ships.iter().map(|&((x, y), _)| Position { x, y }).collect();
    let velocities: Vec<_> = ships.iter().map(|&(_, (x, y))| Velocity { x, y }).collect();
    if_it_panics(
        format_args!(
            "There were {} ships. Does the loop stay within them, however many there are?",
            ships.len()
        ),
        || movement_system(&mut positions, &velocities, dt),
    );
    positions.iter().map(|position| (position.x, position.y)).collect()
}

fn is_near(a: Pair, b: Pair) -> bool {
    (a.0 - b.0).hypot(a.1 - b.1) < 1e-3
}

fn expect_moves(ships: &[(Pair, Pair)], dt: f32) {
    let after =
        |(x, y): Pair, (speed_x, speed_y): Pair, dt: f32| (x + speed_x * dt, y + speed_y * dt);
    for (index, (&(start, velocity), yours)) in ships.iter().zip(moved(ships, dt)).enumerate() {
        let expected = after(start, velocity, dt);
        let cause = if yours == start && index > 0 {
            "This ship did not move, though an earlier one did. Does the loop reach every ship?"
        } else if yours == start {
            "It did not move. Are you changing a copy of the position, and not the one in the slice?"
        } else if is_near(yours, after(start, velocity, 1.0)) {
            "It moved a whole second's worth. Is `dt` ignored?"
        } else if is_near(yours, after((0.0, 0.0), velocity, dt)) {
            "That is only the distance moved. Is it added to the position (`+=`), or put in its place (`=`)?"
        } else if ships.iter().any(|&(_, other)| is_near(yours, after(start, other, dt))) {
            "It moved by another ship's velocity. Is each position paired with its own?"
        } else if is_near(yours, ships.iter().fold(start, |at, &(_, other)| after(at, other, dt))) {
            "It moved by the velocities of all the ships. Is there a loop inside a loop, where one loop over pairs would do?"
        } else if is_near((yours.0, 0.0), (expected.0, 0.0)) {
            "x is right and y is not. Does y move by the velocity's y, times `dt`?"
        } else {
            "The distance moved is the velocity times `dt`, for x and for y."
        };
        ensure!(
            is_near(yours, expected),
            "Ship {index} starts at {start:?} with velocity {velocity:?}, and dt is {dt}.\n  \
             expected  {expected:?}\n  yours     {yours:?}\n{cause}"
        );
    }
}

#[test]
fn an_object_splits_into_its_three_components() {
    check(|| {
        for object in objects() {
            let GameObject { x, y, speed_x, speed_y, colour } = object;
            let (position, velocity, sprite) = split(object);
            let compare = |expected: &dyn std::fmt::Debug, yours: &dyn std::fmt::Debug| {
                format!("Splitting\n  {object:?}\n  expected  {expected:?}\n  yours     {yours:?}")
            };
            let expected =
                (Position { x, y }, Velocity { x: speed_x, y: speed_y }, Sprite { colour });
            ensure!(
                position == expected.0,
                "{}\nThe position is the object's `x` and `y`.",
                compare(&expected.0, &position)
            );
            ensure!(
                velocity == expected.1,
                "{}\nThe velocity is the object's `speed_x` and `speed_y`.",
                compare(&expected.1, &velocity)
            );
            ensure!(
                sprite == expected.2,
                "{}\nThe sprite keeps the object's `colour`.",
                compare(&expected.2, &sprite)
            );
        }
    });
}

#[test]
fn in_one_second_a_ship_moves_by_its_velocity() {
    check(|| expect_moves(&[((10.0, 20.0), (3.0, -4.0))], 1.0));
}

#[test]
fn in_half_a_second_it_moves_half_as_far() {
    check(|| expect_moves(&[((10.0, 20.0), (6.0, -8.0))], 0.5));
}

#[test]
fn every_ship_moves_by_its_own_velocity() {
    check(|| {
        expect_moves(&[((0.0, 0.0), (4.0, 8.0)), ((100.0, 100.0), (-12.0, 20.0))], 0.25);
        let ships: Vec<_> =
            objects().map(|ship| ((ship.x, ship.y), (ship.speed_x, ship.speed_y))).collect();
        for (count, dt) in [(0, 0.5), (3, 0.0), (7, 1.0 / 60.0), (ships.len(), 2.5)] {
            expect_moves(&ships[..count], dt);
        }
    });
}
