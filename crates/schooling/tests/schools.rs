//! Both schools against the plain models, and against what can go wrong.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, count_allocations, on_threads};
use glam::{Quat, Vec3};
use jobs_simd::course::levels::levels;
use schooling::course::plain;
use schooling::{Boids, Fish, SPEED, Surroundings, Wander, look_rotation};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const DT: f32 = 1.0 / 60.0;

fn in_order(school: &Boids) -> Vec<Fish> {
    let mut fish: Vec<_> = school.fish().collect();
    fish.sort_by_key(|&(id, _)| id);
    assert!(fish.iter().map(|&(id, _)| id).eq(0..fish.len()));
    fish.into_iter().map(|(_, fish)| fish).collect()
}

/// Clumps of any size, some far off, with a few fish in one spot. Places are sixteenths of a metre,
/// so that squared distances are exact, and the two sides cannot disagree on who is in range.
fn ragged_school(rng: &mut Rng) -> (Vec<Fish>, Surroundings) {
    let within = |rng: &mut Rng, metres: i32| {
        Vec3::from([(); 3].map(|()| rng.i32(-16 * metres..=16 * metres) as f32 / 16.0))
    };
    let mut school = Vec::new();
    for _ in 0..rng.usize(..5) {
        let (far, spread) = ([0, 10, 300][rng.usize(..3)], [0, 1, 5, 15][rng.usize(..4)]);
        let centre = within(rng, far);
        for _ in 0..[1, 7, 9, 60, 520][rng.usize(..5)] {
            school.push(Fish { position: centre + within(rng, spread), velocity: within(rng, 2) });
        }
    }
    let mut surroundings = Surroundings::default();
    surroundings.attractor = within(rng, 20);
    surroundings.predator = school.first().map(|fish| fish.position).filter(|_| rng.bool());
    (school, surroundings)
}

fn assert_near(ours: Fish, plain: Fish, seed: u64) {
    let is_near = ours.position.abs_diff_eq(plain.position, 1e-3)
        && ours.velocity.abs_diff_eq(plain.velocity, 1e-3);
    assert!(is_near, "seed {seed}: {ours:?} is not {plain:?}");
}

#[test]
fn boids_see_exactly_the_neighbours_that_brute_force_does() {
    for seed in 0..150 {
        let (start, surroundings) = ragged_school(&mut Rng::with_seed(seed));
        let (expected, neighbours) = plain::boids(&start, DT, surroundings);
        for (name, level) in levels() {
            let mut school = Boids::new(start.iter().copied());
            school.set_level(level);
            school.step(DT, surroundings);
            let seen = (school.mean_neighbours() * expected.len() as f64).round();
            assert_eq!(seen, neighbours as f64, "seed {seed}, {name}");
            for (ours, &plain) in in_order(&school).into_iter().zip(&expected) {
                assert_near(ours, plain, seed);
            }
        }
    }
}

#[test]
fn wandering_fish_swim_flee_and_face_as_one_by_one() {
    for seed in 0..40 {
        let (mut expected, surroundings) = ragged_school(&mut Rng::with_seed(seed));
        let mut school = Wander::new(expected.clone());
        school.set_simd(seed % 3 > 0);
        for (time, dt) in [(0.0, 0.25), (0.25, 2.0)] {
            school.step(dt, surroundings);
            for (index, ((ours, facing), plain)) in school.fish().zip(&mut expected).enumerate() {
                assert_near(ours, plain::wander(*plain, index, time, dt, surroundings), seed);
                let expected = look_rotation(ours.velocity, Vec3::Y);
                assert!(
                    facing.dot(expected).abs() > 0.9999 && facing.is_normalized(),
                    "seed {seed}"
                );
                *plain = ours;
            }
        }
    }
}

#[test]
fn a_fish_that_is_still_or_swims_straight_up_keeps_facing_forward() {
    let velocities = [Vec3::ZERO, Vec3::X * 0.009, Vec3::Y, -Vec3::Z];
    let mut school =
        Wander::new(velocities.map(|velocity| Fish { position: Vec3::ZERO, velocity }));
    school.step(0.0, Surroundings::default());
    let facings: Vec<Quat> = school.fish().map(|(_, facing)| facing).collect();
    assert_eq!(facings[..3], [Quat::IDENTITY; 3]);
    assert_eq!(facings[3] * Vec3::Z, -Vec3::Z);
}

#[test]
fn the_columns_hold_the_fish_in_their_order() {
    let rows = |columns: [[&[f32]; 3]; 2]| {
        let fish = |row| {
            let [position, velocity] = columns.map(|axes| Vec3::from(axes.map(|axis| axis[row])));
            Fish { position, velocity }
        };
        (0..columns[0][0].len()).map(fish).collect::<Vec<_>>()
    };
    let (mut boids, wander) = (Boids::new(Boids::spawn(50, 1)), Wander::new(Wander::spawn(50, 1)));
    boids.step(DT, Surroundings::default());
    assert_eq!(rows(boids.columns()), Vec::from_iter(boids.fish().map(|(_, fish)| fish)));
    assert_eq!(rows(wander.columns()), Vec::from_iter(wander.fish().map(|(fish, _)| fish)));
}

#[test]
fn new_boids_fill_their_ball_evenly_and_are_as_crowded_at_any_count() {
    for count in [4000, 20_000] {
        let mut school = Boids::new(Boids::spawn(count, 1));
        let within = |part: f32| {
            let radius = part * Boids::radius(count);
            school.fish().filter(|(_, fish)| fish.position.length() < radius).count()
        };
        assert_eq!(within(1.001), count);
        assert!((count / 10..count / 7).contains(&within(0.5)), "an eighth lie half way in");
        school.step(DT, Surroundings::default());
        assert!((18.0..22.0).contains(&school.mean_neighbours()), "{}", school.mean_neighbours());
    }
}

#[test]
fn threads_change_no_bit_and_a_step_allocates_nothing() {
    let after = |threads| {
        on_threads(threads, || {
            let (mut boids, mut wander) =
                (Boids::new(Boids::spawn(9001, 3)), Wander::new(Wander::spawn(1500, 3)));
            let allocations = count_allocations(|| {
                for _ in 0..12 {
                    boids.step(DT, Surroundings::default());
                    wander.step(DT, Surroundings::default());
                }
            });
            assert!(threads > 1 || allocations == 0, "{allocations} allocations");
            (in_order(&boids), Vec::from_iter(wander.fish()))
        })
    };
    let alone = after(1);
    assert!([2, 5].into_iter().all(|threads| after(threads) == alone));
}

#[test]
fn long_frames_twins_and_strays_give_no_nan() {
    let at = |position| Fish { position, velocity: Vec3::ZERO };
    let start = [
        Vec3::ZERO,
        Vec3::ZERO,
        Vec3::splat(1e-30),
        Vec3::splat(1e30),
        Vec3::splat(-1e30),
        Vec3::X * 1e9,
    ]
    .map(at);
    let (mut boids, mut wander) = (Boids::new(start), Wander::new(start));
    let mut surroundings = Surroundings::default();
    surroundings.predator = Some(Vec3::ZERO);
    for dt in [0.0, DT, 5.0, f32::MAX].repeat(20) {
        boids.step(dt, surroundings);
        wander.step(dt, surroundings);
    }
    let is_sound = |fish: Fish| fish.position.is_finite() && fish.velocity.length() < 10.0 * SPEED;
    assert!(boids.fish().all(|(_, fish)| is_sound(fish)));
    assert!(wander.fish().all(|(fish, facing)| is_sound(fish) && facing.is_finite()));
}

#[test]
fn in_ten_minutes_a_school_neither_collapses_nor_scatters() {
    let mut school = Boids::new(Boids::spawn(300, 1));
    for _ in 0..600 {
        (0..60).for_each(|_| school.step(DT, Surroundings::default()));
        assert!((4.0..40.0).contains(&school.mean_neighbours()), "{}", school.mean_neighbours());
        assert!(school.fish().all(|(_, fish)| fish.position.length() < Boids::radius(300) + 10.0));
    }
}
