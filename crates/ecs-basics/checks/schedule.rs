//! The hidden checks of ecs09, from the simplest to the hardest.
//!
//! The schedule is judged with systems that only write down that they ran.

use std::time::Duration;

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};
use ecs_basics::{Resources, World};

use super::{
    Bounces, Gravity, MAX_STEPS, Position, Schedule, System, Velocity, gravity_system, systems,
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A resource: each system that has run, with the `dt` that it was given.
#[derive(Default)]
struct Log(Vec<(char, f32)>);

fn probe<const NAME: char>(_: &mut World, resources: &mut Resources, dt: f32) {
    resources.get_mut::<Log>().0.push((NAME, dt));
}

fn resources(gravity: f32) -> Resources {
    let mut resources = Resources::default();
    resources.insert(Gravity(gravity));
    resources.insert(Bounces(0));
    resources.insert(Log::default());
    resources
}

fn close(a: f32, b: f32) -> bool {
    (a - b).abs() < 1e-4
}

/// A rock's height and the number of bounces, after half a second of the learner's systems.
fn fall(height: f32, speed: f32) -> (f32, u32) {
    let (mut world, mut resources) = (World::new(), resources(8.0));
    let rock = world.spawn((Position { x: 0.0, y: height }, Velocity { x: 0.0, y: speed }));
    if_it_panics("That was one step of the list that `systems` returns.", || {
        systems().iter().for_each(|system| system(&mut world, &mut resources, 0.5));
    });
    let Some(position) = world.get::<Position>(rock) else { fail!("A system destroyed a rock.") };
    (position.y, resources.get::<Bounces>().0)
}

/// A model of `advance`: from the time that is owed with this frame, and the length of a step,
/// to the steps taken and the time still owed.
type Clock = fn(u64, u64) -> (u64, u64);

const MOST: u64 = MAX_STEPS as u64;
const RIGHT: Clock = |owed, step| ((owed / step).min(MOST), owed % step);
const MISTAKES: [(Clock, &str); 7] = [
    (
        |owed, step| (owed / step, owed % step),
        "Nothing limits the steps, so a slow frame makes the next one slower still: the spiral of death. Take at most `MAX_STEPS`.",
    ),
    (
        |owed, step| ((owed / step).min(MOST), owed - (owed / step).min(MOST) * step),
        "The steps beyond `MAX_STEPS` stayed in `owed`, and were taken later. On a slow machine that debt only grows: let them go.",
    ),
    (
        |owed, step| ((owed / step).min(MOST), if owed / step < MOST { owed % step } else { 0 }),
        "The long frame emptied `owed`. Let only its whole steps go: what is left of a step still carries over.",
    ),
    (
        |owed, step| ((owed / step).min(MOST), 0),
        "The left-over time is dropped. What does not fill a step must stay in `owed` for the next frame.",
    ),
    (
        |owed, step| if owed < step { (0, owed) } else { (1, owed - step) },
        "A frame takes one step at most. When several are due, it needs a loop.",
    ),
    (
        |owed, step| (owed.saturating_sub(1) / step, owed - owed.saturating_sub(1) / step * step),
        "A step is due when exactly its length is owed, too. Is a `>` meant to be `>=`?",
    ),
    (
        |owed, step| (owed / step, owed),
        "The same time is simulated again. Does each step take its length off `owed`?",
    ),
];

fn model(clock: Clock, step: u64, frames: &[u64]) -> Vec<u64> {
    let frame = |owed: &mut u64, elapsed| {
        let (steps, left) = clock(*owed + elapsed, step);
        *owed = left;
        Some(steps)
    };
    frames.iter().scan(0, frame).collect()
}

/// Plays the frames, and stops at the first that goes wrong. Times are in microseconds.
fn expect_steps(step: u64, frames: &[u64]) {
    let (mut world, mut resources) = (World::new(), resources(0.0));
    let length = Duration::from_micros(step);
    let mut schedule = Schedule::new(length, vec![probe::<'A'>]);
    let mut yours = Vec::new();
    for played in (1..=frames.len()).map(|count| &frames[..count]) {
        let times: Vec<_> = played.iter().copied().map(Duration::from_micros).collect();
        let input = format!("A step is {length:?}, and the frames took {times:?}.");
        let returned = if_it_panics(
            format_args!(
                "{input} A `Duration` cannot go below zero: is a whole step owed before you subtract one?"
            ),
            || schedule.advance(&mut world, &mut resources, times[times.len() - 1]),
        );
        let Log(ran) = std::mem::take(resources.get_mut());
        yours.push(ran.len() as u64);

        let expected = model(RIGHT, step, played);
        if yours != expected {
            let mistake = MISTAKES.iter().find(|(clock, _)| model(*clock, step, played) == yours);
            let cause = mistake.map_or(
                "Each whole step in `owed`, up to `MAX_STEPS`, should be one call of `run_once`.",
                |(_, cause)| cause,
            );
            fail!(
                "{input} Steps taken in each:\n  expected  {expected:?}\n  yours     {yours:?}\n{cause}"
            );
        }
        ensure!(
            returned as usize == ran.len(),
            "{input} In the last, `advance` rightly took {} steps, but returned {returned}. Count only the steps that it takes.",
            ran.len()
        );
        for (_, dt) in ran {
            ensure!(
                close(dt, length.as_secs_f32()),
                "{input} A system should get a `dt` of {}, and got {dt}. Every step has the same length, whatever the frame's.",
                length.as_secs_f32()
            );
        }
    }
}

#[test]
fn gravity_comes_from_the_resource() {
    check(|| {
        for (gravity, dt) in [(8.0, 0.5), (1.5, 0.25), (-3.0, 0.125)] {
            let (mut world, mut resources) = (World::new(), resources(gravity));
            let rocks = [10.0, -3.0]
                .map(|y| (y, world.spawn((Position { x: 1.0, y: 50.0 }, Velocity { x: 2.0, y }))));
            if_it_panics("That was `gravity_system`, with a `Gravity` in the resources.", || {
                gravity_system(&mut world, &mut resources, dt);
            });
            for (y, rock) in rocks {
                let Some(&yours) = world.get::<Velocity>(rock) else {
                    fail!("`gravity_system` took a rock's velocity away. It should only change it.")
                };
                let expected = y - gravity * dt;
                let cause = match y - yours.y {
                    _ if yours.x != 2.0 => "Gravity should leave `x` alone.",
                    _ if close(yours.y, expected) => continue,
                    0.0 => {
                        "Nothing changed. Does your query ask for `&mut Velocity`, and visit every rock?"
                    }
                    pull if close(pull, gravity) => "Is `dt` ignored?",
                    pull if close(pull, -gravity * dt) => {
                        "The rock falls upwards. `y` is a height, so subtract."
                    }
                    _ => "Does the pull come from the `Gravity` in `resources`, times `dt`?",
                };
                fail!(
                    "With `Gravity({gravity})` and a `dt` of {dt}, the velocity (2, {y}) should become (2, {expected}); yours is ({}, {}). {cause}",
                    yours.x,
                    yours.y
                );
            }
        }
    });
}

#[test]
fn a_rock_starts_to_fall_in_the_step_in_which_it_is_let_go() {
    check(|| {
        let count = if_it_panics("That was `systems`.", systems).len();
        ensure!(count == 3, "`systems` should list each of the 3 systems once; it lists {count}.");
        let (height, _) = fall(10.0, 0.0);
        ensure!(
            close(height, 8.0),
            "A rock is let go at a height of 10, with `Gravity(8)`. After a step of 0.5 seconds it should be at 8; yours is at {height}. Does movement run before gravity has given it any speed?"
        );
    });
}

#[test]
fn no_step_ends_with_a_rock_below_the_ground() {
    check(|| {
        let (height, bounces) = fall(1.0, -6.0);
        ensure!(
            (height, bounces) == (0.0, 1),
            "A rock at a height of 1 falls at 6 metres a second. A step of 0.5 seconds should end with it at 0, after 1 bounce; yours is at {height}, after {bounces}. Does the ground look before the rock has moved?"
        );
    });
}

#[test]
fn a_step_runs_each_system_once_in_order() {
    check(|| {
        let mut resources = resources(0.0);
        let probes: Vec<System> = vec![probe::<'A'>, probe::<'B'>, probe::<'C'>];
        let schedule = Schedule::new(Duration::from_millis(250), probes);
        if_it_panics("That was `run_once`, with three systems.", || {
            schedule.run_once(&mut World::new(), &mut resources);
        });
        let (order, times): (String, Vec<f32>) = resources.get::<Log>().0.iter().copied().unzip();
        ensure!(
            order == "ABC",
            "The systems are A, B and C, so `run_once` should run \"ABC\"; yours ran {order:?}. Go through `self.systems` once, from first to last."
        );
        ensure!(
            times == [0.25; 3],
            "A step is 250ms, so each system should get a `dt` of 0.25; yours got {times:?}. `as_secs_f32` gives seconds with their fraction."
        );
    });
}

#[test]
fn a_frame_takes_the_steps_that_fit_in_it() {
    check(|| [13_000, 35_000, 10_000, 4000, 0].iter().for_each(|&at| expect_steps(10_000, &[at])));
}

#[test]
fn left_over_time_carries_over_to_the_next_frame() {
    check(|| {
        expect_steps(10_000, &[6000, 6000, 6000]);
        expect_steps(10_000, &[16_000, 16_000, 16_000]);
    });
}

#[test]
fn a_long_frame_takes_no_more_than_the_most_steps() {
    check(|| expect_steps(10_000, &[255_000, 1000, 5000]));
}

#[test]
fn the_clock_keeps_time_through_any_frames() {
    check(|| {
        let mut rng = Rng::with_seed(9);
        // Short histories first, so that a failure shows a small one.
        for length in (0..400).map(|round| 1 + round / 25) {
            let step = rng.u64(500..40_000);
            let frames: Vec<u64> = (0..length)
                .map(|_| {
                    let longest = if rng.u8(..5) == 0 { 14 } else { 2 };
                    rng.u64(..step * longest)
                })
                .collect();
            expect_steps(step, &frames);
        }
    });
}
