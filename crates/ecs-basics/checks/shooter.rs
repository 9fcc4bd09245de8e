//! The hidden checks of ecs11, in the order of the exercise's functions.
//!
//! Each small function is called by itself and held against a model here, so handing a whole
//! system over to the library's passes none of those checks.

use std::time::Duration;

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};
use ecs_basics::shooter::{
    Bounty, Collider, Enemy, Game, Health, Level, Loot, Player, Position, Score, Sprite, Systems,
    Team, Vec2, Velocity, autopilot,
};
use ecs_basics::{Frame, Resources, Schedule, World};

use super::{
    Body, bounce, collide, collision_system, death_system, enemy_system, find_contacts, hit,
    time_of_impact, wish,
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const ENEMIES: [Enemy; 3] = [Enemy::Chaser, Enemy::Circler, Enemy::Sniper];

fn near(a: Vec2, b: Vec2) -> bool {
    a.distance(b) <= 0.05 + 1e-3 * b.length()
}

fn same_time(a: f32, b: f32) -> bool {
    (a - b).abs() <= 1e-4 + 1e-3 * b.abs()
}

/// To three places, and never "-0".
fn short(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

fn xy(vector: Vec2) -> String {
    format!("({}, {})", short(vector.x), short(vector.y))
}

fn vector(rng: &mut Rng, most: i32) -> Vec2 {
    Vec2::new(rng.i32(-most..=most) as f32, rng.i32(-most..=most) as f32)
}

/// Runs one step of a system, and returns the score after it.
fn run(system: fn(&mut Frame), world: &mut World, dt: f32, score: u32) -> u32 {
    let mut resources = Resources::default();
    resources.insert(Score(score));
    Schedule::new(Duration::from_secs_f32(dt)).then(system).step(world, &mut resources);
    resources.get::<Score>().0
}

fn model_wish(enemy: Enemy, offset: Vec2) -> Vec2 {
    let (inwards, sideways) = match enemy {
        Enemy::Chaser => (130.0, 0.0),
        Enemy::Circler => (40.0, 110.0),
        Enemy::Sniper => (if offset.length() < 300.0 { -90.0 } else { 40.0 }, 0.0),
    };
    offset.normalize_or_zero().rotate(Vec2::new(inwards, sideways))
}

fn expect_wish(enemy: Enemy, offset: Vec2) {
    let call = format!("`wish({enemy:?}, {})`", xy(offset));
    let yours = if_it_panics(format_args!("That was {call}."), || wish(enemy, offset));
    let expected = model_wish(enemy, offset);
    let cause = match enemy {
        _ if near(yours, expected) => return,
        _ if offset == Vec2::ZERO => "A zero offset has no direction: use `normalize_or_zero`.",
        _ if near(yours, expected * offset.length()) => {
            "It grows with the distance. Turn `offset` into a direction first."
        }
        _ if near(yours, -expected) => "It is backwards. `offset` leads towards the player.",
        Enemy::Chaser => "A chaser wants 130, straight towards the player.",
        Enemy::Circler => "A circler wants 40 towards the player, plus 110 along the `perp`.",
        Enemy::Sniper => "A sniper backs off at 90 when nearer than 300, or else comes on at 40.",
    };
    fail!("{call} should be {}; yours is {}.\n{cause}", xy(expected), xy(yours));
}

/// Each enemy is its type, its position and its velocity.
fn expect_steering(player: Option<Vec2>, enemies: &[(Enemy, Vec2, Vec2)], dt: f32) {
    let mut world = World::new();
    let drift = Velocity(Vec2::new(7.0, -3.0));
    let mut others = vec![world.spawn((Position(Vec2::ONE), drift))];
    others.extend(player.map(|at| world.spawn((Player, Position(at), drift))));
    let entities =
        world.spawn_batch(enemies.iter().map(|&(enemy, at, v)| (enemy, Position(at), Velocity(v))));
    let scene = player.map_or("There is no player".to_owned(), |at| {
        format!("The player is at {}, and `dt` is {dt}", xy(at))
    });
    if_it_panics(format_args!("{scene}."), || run(enemy_system, &mut world, dt, 0));

    for (&entity, &(enemy, at, before)) in entities.iter().zip(enemies) {
        let yours = world.get::<Velocity>(entity).map_or(Vec2::NAN, |velocity| velocity.0);
        let steer = |offset, most| before.move_towards(model_wish(enemy, offset), most);
        let most = 240.0 * dt;
        let expected = player.map_or(before, |player| steer(player - at, most));
        ensure!(
            world.get(entity) == Some(&Position(at)),
            "`enemy_system` moved a {enemy:?}. Change only its velocity: another system moves it."
        );
        let cause = match player {
            _ if near(yours, expected) => continue,
            None => "With no player, leave every velocity as it is.",
            Some(_) if near(yours, before) => "It was not steered. Is the new velocity stored?",
            Some(player) if near(yours, steer(player - at, f32::MAX)) => {
                "It got its whole wish at once. The most in one step is `ACCELERATION * frame.dt`."
            }
            Some(player) if near(yours, steer(at - player, most)) => {
                "The offset is backwards: it is the player's position minus the enemy's."
            }
            Some(player) if near(yours, steer(player, most)) => {
                "`wish` takes the offset from the enemy to the player, not the player's position."
            }
            Some(_) => "Use `move_towards`, which goes straight to the wish and stops there.",
        };
        fail!(
            "{scene}. A {enemy:?} at {} has the velocity {}.\n\
             After `enemy_system` that should be {}; yours is {}.\n{cause}",
            xy(at),
            xy(before),
            xy(expected),
            xy(yours)
        );
    }
    ensure!(
        others.iter().all(|&other| world.get(other) == Some(&drift)),
        "`enemy_system` steered something that is no enemy. Ask the query for `&Enemy`."
    );
}

fn rock(position: (f32, f32), velocity: (f32, f32), mass: f32) -> Body {
    let collider = Collider { radius: 8.0, mass, damage: 3, team: Team::Rock };
    Body { position: position.into(), velocity: velocity.into(), health: 10, collider }
}

fn bullet(position: (f32, f32), velocity: (f32, f32)) -> Body {
    let collider = Collider { radius: 2.0, mass: 0.0, damage: 1, team: Team::Player };
    Body { position: position.into(), velocity: velocity.into(), health: 1, collider }
}

fn random_body(rng: &mut Rng, room: i32) -> Body {
    let collider = Collider {
        radius: rng.i32(2..14) as f32,
        mass: rng.i32(0..5) as f32,
        damage: rng.i32(1..6),
        team: [Team::Player, Team::Enemy, Team::Rock][rng.usize(..3)],
    };
    Body {
        position: vector(rng, room),
        velocity: vector(rng, 300),
        health: rng.i32(1..9),
        collider,
    }
}

fn table<N: ToString>(names: impl IntoIterator<Item = N>, bodies: &[Body]) -> String {
    let mut text =
        "     position        velocity        radius  mass  damage  health  team\n".to_owned();
    for (name, Body { position, velocity, health, collider }) in names.into_iter().zip(bodies) {
        let Collider { radius, mass, damage, team } = collider;
        let (name, position, velocity) = (name.to_string(), xy(*position), xy(*velocity));
        text += &format!(
            "  {name:3}{position:15} {velocity:15} {radius:<8}{mass:<6}{damage:<8}{health:<8}{team:?}\n"
        );
    }
    text
}

/// The first root of |offset - closing · t| = reach, which is not how the chapter goes about it.
fn model_time(a: &Body, b: &Body, reach: f32, dt: f32) -> Option<f32> {
    let (offset, closing) = (b.position - a.position, a.velocity - b.velocity);
    let (square, along) = (closing.length_squared(), offset.dot(closing));
    let discriminant = square * reach * reach - offset.perp_dot(closing).powi(2);
    (along > 0.0 && discriminant >= 0.0)
        .then(|| ((along - discriminant.sqrt()) / square).max(0.0))
        .filter(|&time| time <= dt)
}

fn reach(a: &Body, b: &Body) -> f32 {
    a.collider.radius + b.collider.radius
}

/// Whether rounding could decide if the two meet. No check asks about such a pair.
fn is_borderline(a: &Body, b: &Body, dt: f32) -> bool {
    let meets = |slack: f32| model_time(a, b, reach(a, b) + slack, dt).is_some();
    let (offset, closing) = (b.position - a.position, a.velocity - b.velocity);
    meets(-0.1) != meets(0.1)
        || (offset.length() < reach(a, b) + 0.1 && offset.dot(closing).abs() < 1.0)
}

fn expect_time(a: Body, b: Body, dt: f32) {
    let scene = format!("With `dt` = {dt}:\n{}", table(["a", "b"], &[a, b]));
    let ask = |dt| if_it_panics(&scene, || time_of_impact(&a, &b, dt));
    let (reach, yours) = (reach(&a, &b), ask(dt));
    let expected = model_time(&a, &b, reach, dt);
    let agree = |yours: Option<f32>, model: Option<f32>| match (yours, model) {
        (Some(yours), Some(model)) => same_time(yours, model),
        _ => yours.is_none() && model.is_none(),
    };
    if agree(yours, expected) {
        return;
    }

    let (offset, closing) = (b.position - a.position, a.velocity - b.velocity);
    let (speed, ahead) = (closing.length(), offset.dot(closing.normalize_or_zero()));
    let still = Body { velocity: Vec2::ZERO, ..b };
    // An answer that is too large is hidden by `dt`, so ask again with time to spare.
    let unlimited = yours.or_else(|| ask(1e4));
    let is = |time: f32| agree(unlimited, Some(time));
    let has_reach = |reach| model_time(&a, &b, reach, 1e4).is_some_and(is);
    let cause = match expected {
        None if speed == 0.0 => "They have the same velocity, so they get no closer.",
        _ if b.velocity != Vec2::ZERO && model_time(&a, &still, reach, dt).is_some_and(is) => {
            "`b` moves too. Follow `a.velocity - b.velocity`."
        }
        None if ahead <= 0.0 => "They are moving apart: `ahead` is not above zero.",
        None if model_time(&a, &b, reach, f32::MAX).is_some() => {
            "They touch only after this step is over. Compare the time with `dt`."
        }
        None => "They pass each other by: `aside` is more than `reach`, on one side or the other.",
        Some(0.0) => "They overlap already and are getting closer, so the time is 0.",
        Some(_) if unlimited.is_none() && ahead / speed < dt && ask(ahead / speed).is_some() => {
            "`a` tunnels: it is past `b` by the end of the step. Test its whole path, not one end."
        }
        Some(time) if is(time * speed) => "You took a distance for a time. Divide it by the speed.",
        Some(time) if is(time / dt) => "Yours is a share of the step. It should be in seconds.",
        Some(time) if is(2.0 * ahead / speed - time) => {
            "Yours is when they part again. They first touch `early` before `ahead`, not after."
        }
        Some(_) if has_reach(a.collider.radius) || has_reach(b.collider.radius) => {
            "Only one radius was counted. They touch at the sum of the two."
        }
        Some(_) if is(ahead / speed) => "Yours is when they are nearest. Take `early` off `ahead`.",
        Some(_) if is((ahead - reach) / speed) || is((offset.length() - reach) / speed) => {
            "That is right only head on. Off centre, `early` is √(reach² - aside²)."
        }
        Some(_) => "They touch when `a`, as `b` sees it, has gone `ahead - early`.",
    };
    let (expected, yours) = (expected.map(short), yours.map(short));
    fail!("{scene}`time_of_impact` should be {expected:?}; yours is {yours:?}.\n{cause}");
}

/// Mirrors each velocity about that of the centre of mass.
fn model_bounce([a, b]: [Body; 2], time: f32) -> [Body; 2] {
    let at = |body: Body| body.position + body.velocity * time;
    let normal = (at(b) - at(a)).normalize_or_zero();
    if (a.velocity - b.velocity).dot(normal) <= 0.0 {
        return [a, b];
    }
    let centre = a.velocity.lerp(b.velocity, b.collider.mass / (a.collider.mass + b.collider.mass));
    [a, b].map(|body| Body { velocity: centre + (body.velocity - centre).reflect(normal), ..body })
}

fn model_hit([mut a, mut b]: [Body; 2], time: f32) -> [Body; 2] {
    if a.health.min(b.health) <= 0 {
        return [a, b];
    }
    let hurts = i32::from(a.collider.team != b.collider.team);
    a.health -= hurts * b.collider.damage;
    b.health -= hurts * a.collider.damage;
    if a.collider.mass * b.collider.mass > 0.0 { model_bounce([a, b], time) } else { [a, b] }
}

fn alike(yours: &[Body], expected: &[Body]) -> bool {
    yours.iter().zip(expected).all(|(yours, expected)| {
        near(yours.velocity, expected.velocity)
            && (yours.health, yours.position) == (expected.health, expected.position)
    })
}

/// What should have become of some bodies, above what did. A body that was moved ends the check.
fn outcomes(scene: &str, expected: &[Body], yours: &[Body]) -> String {
    ensure!(
        yours.iter().zip(expected).all(|(yours, expected)| yours.position == expected.position),
        "{scene}A position was changed. Leave that to the movement system, which runs next."
    );
    let row = |bodies: &[Body]| {
        let healths: Vec<_> = bodies.iter().map(|body| body.health).collect();
        let velocities: Vec<_> = bodies.iter().map(|body| xy(body.velocity)).collect();
        format!("healths {healths:?}, velocities {}", velocities.join(" "))
    };
    format!("{scene}Expected: {}\nYours:    {}\n", row(expected), row(yours))
}

fn expect_bounce(before: [Body; 2], time: f32) {
    let scene = format!("`bounce(a, b, {})` on:\n{}", short(time), table(["a", "b"], &before));
    let [mut a, mut b] = before;
    if_it_panics(&scene, || bounce(&mut a, &mut b, time));
    let (yours, expected) = ([a, b], model_bounce(before, time));
    if alike(&yours, &expected) {
        return;
    }
    let scaled = |factors: [f32; 2]| {
        [0, 1].map(|i| Body {
            velocity: before[i].velocity.lerp(expected[i].velocity, factors[i]),
            ..before[i]
        })
    };
    let ratio = a.collider.mass / b.collider.mass;
    let cause = if alike(&expected, &before) {
        "They are parting already, so the approach counts as 0."
    } else if alike(&yours, &scaled([0.5; 2])) {
        "The push is half of what it should be. Is the 2 missing?"
    } else if alike(&yours, &scaled([ratio, 1.0 / ratio])) {
        "The masses are the wrong way round: each velocity changes by the other's mass."
    } else if alike(&yours, &model_bounce(before, 0.0)) {
        "The normal is taken where they are now. Take it where they are after `time`."
    } else if alike(&yours, &scaled([-1.0; 2])) {
        "They are pulled together. `a` loses its share of the push, and `b` gains its share."
    } else if alike(&yours, &before) {
        "There was no push. Does the normal lead from `a` to `b`?"
    } else {
        "The push is `normal * 2 * approach` over both masses, with a normal of length 1."
    };
    fail!("{}{cause}", outcomes(&scene, &expected, &yours));
}

fn expect_hit(before: [Body; 2], time: f32) {
    let scene = format!("`hit(a, b, {})` on:\n{}", short(time), table(["a", "b"], &before));
    let [mut a, mut b] = before;
    if_it_panics(&scene, || hit(&mut a, &mut b, time));
    let (yours, expected) = ([a, b], model_hit(before, time));
    if alike(&yours, &expected) {
        return;
    }
    let is_health_right = yours.map(|body| body.health) == expected.map(|body| body.health);
    let cause = match is_health_right {
        _ if before.iter().any(|body| body.health <= 0) => {
            "One was dead already, and the dead take no further part."
        }
        false if a.collider.team == b.collider.team => "Teammates do each other no damage.",
        false => "Their teams differ, so each loses the other's damage, once.",
        true if a.collider.mass * b.collider.mass == 0.0 => {
            "A bullet has no mass, so neither of them bounces."
        }
        true => "Both have mass and were alive, so they `bounce`, with the same `time`.",
    };
    fail!("{}{cause}", outcomes(&scene, &expected, &yours));
}

/// A time, and the lower and the higher index of a pair.
type Meeting = (f32, [usize; 2]);

fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
}

fn model_contacts(bodies: &[Body], dt: f32) -> Vec<Meeting> {
    let meeting = |pair: [usize; 2]| {
        let [a, b] = pair.map(|index| &bodies[index]);
        Some((model_time(a, b, reach(a, b), dt)?, pair))
    };
    let mut meetings: Vec<_> = pairs(bodies.len()).filter_map(meeting).collect();
    meetings.sort_by(|a, b| a.0.total_cmp(&b.0));
    meetings
}

/// Whether correct answers could differ in which contacts they find, or in their order.
fn is_ambiguous(bodies: &[Body], dt: f32) -> bool {
    pairs(bodies.len()).any(|[a, b]| is_borderline(&bodies[a], &bodies[b], dt))
        || model_contacts(bodies, dt).windows(2).any(|two| two[1].0 - two[0].0 < 1e-3)
}

fn expect_contacts(bodies: &[Body], dt: f32) {
    let scene = format!("`find_contacts` with `dt` = {dt}, on:\n{}", table(0.., bodies));
    let found = if_it_panics(&scene, || find_contacts(bodies, dt));
    let yours: Vec<_> = found.iter().map(|c| (c.time, [c.a.min(c.b), c.a.max(c.b)])).collect();
    let expected = model_contacts(bodies, dt);
    let count = |list: &[Meeting], pair| list.iter().filter(|other| other.1 == pair).count();
    let has_time = |&(time, pair): &Meeting| {
        expected.iter().any(|other| other.1 == pair && same_time(time, other.0))
    };
    let cause = if yours.iter().any(|&(_, pair)| count(&yours, pair) > 1) {
        "A pair is there twice, so it would be hit twice. Pair each body only with later ones."
    } else if expected.iter().any(|&(_, pair)| count(&yours, pair) == 0) {
        "A pair was missed. Try each body against all the later ones, up to the last."
    } else if !yours.iter().all(has_time) {
        "A contact is not what `time_of_impact` says of its two bodies and this `dt`."
    } else if !yours.is_sorted_by(|a, b| a.0 <= b.0) {
        "These are the right contacts, but the earliest must come first."
    } else {
        return;
    };
    let list = |meetings: &[Meeting]| {
        let each = meetings.iter().map(|(time, [a, b])| format!("{a} and {b} at {}", short(*time)));
        format!("[{}]", each.collect::<Vec<_>>().join(", "))
    };
    fail!("{scene}Expected: {}\nYours:    {}\n{cause}", list(&expected), list(&yours));
}

fn play(before: &[Body], meetings: impl IntoIterator<Item = Meeting>) -> Vec<Body> {
    let mut bodies = before.to_vec();
    for (time, [a, b]) in meetings {
        [bodies[a], bodies[b]] = model_hit([bodies[a], bodies[b]], time);
    }
    bodies
}

/// Returns the bodies as they should be afterwards.
fn expect_collide(before: &[Body], dt: f32) -> Vec<Body> {
    let scene = format!("`collide` with `dt` = {dt}, on:\n{}", table(0.., before));
    let mut yours = before.to_vec();
    if_it_panics(&scene, || collide(&mut yours, dt));
    let meetings = model_contacts(before, dt);
    let each = || meetings.iter().copied();
    let expected = play(before, each());
    let cause = if alike(&yours, &expected) {
        return expected;
    } else if alike(&yours, before) {
        "Nothing changed. Does `hit` get copies, in place of the bodies in the slice?"
    } else if alike(&yours, &play(before, each().flat_map(|meeting| [meeting; 2]))) {
        "A pair was hit twice. One call of `hit` deals with both of them."
    } else if [0.0, dt].iter().any(|&t| alike(&yours, &play(before, each().map(|m| (t, m.1))))) {
        "`hit` was given the wrong time. Give it the contact's own."
    } else {
        "Find the contacts once, and `hit` every one of them, from the first to the last."
    };
    fail!("{}{cause}", outcomes(&scene, &expected, &yours));
}

fn expect_deaths(mortals: &[(i32, Option<Bounty>)]) {
    let place = |index: usize| Vec2::new(10.0 + 30.0 * index as f32, 20.0);
    let mut world = World::new();
    let mut scene = "The score is 5, and `death_system` runs on:\n".to_owned();
    let mut entities = Vec::new();
    for (index, &(health, bounty)) in mortals.iter().enumerate() {
        let entity = world.spawn((Position(place(index)), Health(health)));
        if let Some(bounty) = bounty {
            world.insert(entity, bounty).expect("it was just spawned");
        }
        let bounty = bounty.map_or("no bounty".to_owned(), |bounty| format!("{bounty:?}"));
        scene += &format!("  at {}: health {health}, {bounty}\n", xy(place(index)));
        entities.push(entity);
    }
    let score = if_it_panics(&scene, || run(death_system, &mut world, 0.1, 5));

    let (mut points, mut drops) = (0, Vec::new());
    for (index, (&entity, &(health, bounty))) in entities.iter().zip(mortals).enumerate() {
        let fault = match (health, world.contains(entity)) {
            (1.., true) => continue,
            (..=0, false) => {
                points += bounty.map_or(0, |bounty| bounty.points);
                drops.extend(bounty.and_then(|it| Some((it.loot?, xy(place(index))))));
                continue;
            }
            (1.., false) => "is gone, but it was alive.",
            (0, true) => "is still there. Zero or below is dead.",
            _ if bounty.is_none() => "is still there. Things with no bounty die too.",
            _ => "is still there. Record a `despawn` for each of the dead.",
        };
        fail!("{scene}The one at {} {fault}", xy(place(index)));
    }
    ensure!(
        score == 5 + points,
        "{scene}The score should be {}; yours is {score}. Add the points of each of the dead to it.",
        5 + points
    );

    let mut yours: Vec<_> = world.read::<(&Loot, &Position)>().into_iter().collect();
    yours.sort_by(|a, b| a.1.0.x.total_cmp(&b.1.0.x));
    let yours: Vec<_> = yours.into_iter().map(|(&kind, at)| (kind, xy(at.0))).collect();
    let list = |drops: &[(Loot, String)]| {
        let each: Vec<_> = drops.iter().map(|(kind, at)| format!("{kind:?} at {at}")).collect();
        format!("[{}]", each.join(", "))
    };
    ensure!(
        yours == drops,
        "{scene}The loot should be {}; yours is {}.\nEach of the dead leaves its bounty's loot, if any, where it died.",
        list(&drops),
        list(&yours)
    );
    ensure!(
        world.read::<(&Loot, &Velocity, &Sprite)>().count() == drops.len(),
        "{scene}The loot lacks components that the game needs. Spawn what `loot(kind, at)` gives."
    );
}

#[test]
fn each_type_of_enemy_has_its_own_wish() {
    check(|| {
        let offsets = [(100, 0), (0, -400), (-299, 0), (0, 301), (240, -250), (-3, 4), (0, 0)];
        for (x, y) in offsets {
            for enemy in ENEMIES {
                expect_wish(enemy, Vec2::new(x as f32, y as f32));
            }
        }
    });
}

#[test]
fn enemies_steer_towards_their_wish_a_little_at_a_time() {
    check(|| {
        let chaser = (Enemy::Chaser, Vec2::new(200.0, 50.0), Vec2::ZERO);
        expect_steering(Some(Vec2::new(100.0, 50.0)), &[chaser], 0.1);
        expect_steering(None, &[chaser], 0.1);
        let mut rng = Rng::with_seed(11);
        for round in 0..60 {
            let enemies = ENEMIES.map(|it| (it, vector(&mut rng, 400), vector(&mut rng, 150)));
            expect_steering(Some(vector(&mut rng, 99) + 0.5), &enemies, [0.02, 0.5][round % 2]);
        }
    });
}

#[test]
fn a_fast_bullet_hits_what_it_would_fly_through() {
    check(|| {
        expect_time(bullet((0.0, 0.0), (1000.0, 0.0)), rock((60.0, 0.0), (0.0, 0.0), 1.0), 0.1)
    });
}

#[test]
fn circles_touch_off_centre_and_when_both_move() {
    check(|| {
        let shot = bullet((0.0, 0.0), (100.0, 0.0));
        expect_time(shot, rock((28.0, 6.0), (0.0, 0.0), 1.0), 0.5);
        expect_time(shot, rock((28.0, -6.0), (0.0, 0.0), 1.0), 0.5);
        expect_time(shot, rock((40.0, 0.0), (-50.0, 0.0), 1.0), 0.5);
    });
}

#[test]
fn circles_that_miss_or_part_or_meet_too_late_have_no_impact() {
    check(|| {
        let shot = bullet((0.0, 0.0), (100.0, 0.0));
        for at in [(90.0, 0.0), (30.0, 12.0), (30.0, -12.0), (-30.0, 0.0), (-5.0, 0.0)] {
            expect_time(shot, rock(at, (0.0, 0.0), 1.0), 0.5);
        }
        expect_time(shot, rock((5.0, 0.0), (100.0, 0.0), 1.0), 0.5);
    });
}

#[test]
fn any_two_circles_have_the_right_time_even_if_they_overlap() {
    check(|| {
        expect_time(bullet((0.0, 0.0), (100.0, 0.0)), rock((5.0, 0.0), (0.0, 0.0), 1.0), 0.5);
        let mut rng = Rng::with_seed(12);
        for _ in 0..2000 {
            let (a, b) = (random_body(&mut rng, 40), random_body(&mut rng, 40));
            if !is_borderline(&a, &b, 0.2) {
                expect_time(a, b, 0.2);
            }
        }
    });
}

#[test]
fn bodies_bounce_along_the_line_between_their_centres() {
    check(|| {
        let light = rock((0.0, 0.0), (100.0, 0.0), 1.0);
        expect_bounce([light, rock((16.0, 0.0), (0.0, 0.0), 3.0)], 0.0);
        expect_bounce([light, rock((32.8, 9.6), (0.0, 0.0), 1.0)], 0.2);
        expect_bounce([light, rock((16.0, 0.0), (150.0, 0.0), 1.0)], 0.0);
        expect_bounce([light, rock((38.8, 1.6), (-30.0, 40.0), 2.5)], 0.2);
    });
}

#[test]
fn a_hit_hurts_other_teams_and_bounces_what_has_mass() {
    check(|| {
        let (a, b) = (rock((0.0, 0.0), (100.0, 0.0), 1.0), rock((32.8, 9.6), (0.0, 0.0), 3.0));
        let ship = Body { collider: Collider { team: Team::Player, damage: 4, ..a.collider }, ..a };
        let shot = bullet((4.8, 3.6), (100.0, 0.0));
        let (doomed, dead) = (Body { health: 2, ..ship }, |health| Body { health, ..ship });
        for a in [ship, shot, a, doomed, dead(0), dead(-2)] {
            expect_hit([a, b], 0.2);
            expect_hit([b, a], 0.2);
        }
    });
}

/// A bullet on its way through a near rock and a far one, with the far one listed first.
fn two_rocks_in_a_row() -> [Body; 3] {
    let at = |x| rock((x, 0.0), (0.0, 0.0), 1.0);
    [bullet((0.0, 0.0), (1000.0, 0.0)), at(80.0), at(40.0)]
}

#[test]
fn every_pair_is_found_once_and_the_earliest_first() {
    check(|| {
        for count in [2, 3, 1, 0] {
            expect_contacts(&two_rocks_in_a_row()[..count], 0.1);
        }
        let mut rng = Rng::with_seed(13);
        for count in (0..300).map(|round| 2 + round / 40) {
            let bodies: Vec<_> = (0..count).map(|_| random_body(&mut rng, 50)).collect();
            if !is_ambiguous(&bodies, 0.2) {
                expect_contacts(&bodies, 0.2);
            }
        }
    });
}

#[test]
fn each_contact_is_one_hit_and_a_bullet_is_spent_on_its_first() {
    check(|| {
        let (a, b) = (rock((0.0, 0.0), (100.0, 0.0), 1.0), rock((32.8, 9.6), (0.0, 0.0), 3.0));
        expect_collide(
            &[Body { collider: Collider { team: Team::Enemy, ..a.collider }, ..a }, b],
            0.3,
        );
        expect_collide(&two_rocks_in_a_row(), 0.1);
    });
}

#[test]
fn any_brawl_goes_by_the_rules_step_after_step() {
    check(|| {
        let mut rng = Rng::with_seed(14);
        for count in (0..300).map(|round| 2 + round / 40) {
            let mut bodies: Vec<_> = (0..count).map(|_| random_body(&mut rng, 60)).collect();
            for _ in 0..4 {
                if is_ambiguous(&bodies, 0.1) {
                    break;
                }
                bodies = expect_collide(&bodies, 0.1);
                bodies.retain(|body| body.health > 0);
                for body in &mut bodies {
                    // Whole numbers keep a failure readable.
                    body.velocity = body.velocity.round();
                    body.position = (body.position + body.velocity * 0.1).round();
                }
            }
        }
    });
}

#[test]
fn the_dead_are_removed_and_their_bounties_paid() {
    check(|| {
        let bounty = |points, loot| Some(Bounty { points, loot });
        expect_deaths(&[(-1, bounty(30, None))]);
        expect_deaths(&[(-1, None)]);
        expect_deaths(&[(0, bounty(30, None))]);
        expect_deaths(&[(-1, bounty(30, Some(Loot::Repair)))]);
        expect_deaths(&[(1, bounty(30, Some(Loot::Gem)))]);
        let mut rng = Rng::with_seed(15);
        let kinds = [None, Some(Loot::Gem), Some(Loot::Repair), Some(Loot::Power)];
        for count in (0..100).map(|round| round / 10) {
            let mortal = |_| {
                let prize = bounty(rng.u32(..90), kinds[rng.usize(..4)]);
                (rng.i32(-2..3), prize.filter(|_| rng.u8(..4) > 0))
            };
            expect_deaths(&(0..count).map(mortal).collect::<Vec<_>>());
        }
    });
}

#[test]
fn the_autopilot_scores_in_a_game_on_your_systems() {
    check(|| {
        let systems =
            Systems { enemies: enemy_system, collisions: collision_system, deaths: death_system };
        let mut game = Game::with_systems(&Level::default(), 1, systems);
        for step in 1..=900 {
            let controls = autopilot(game.world());
            if_it_panics(format_args!("That was step {step} of a real game."), || {
                game.step(controls)
            });
            ensure!(
                game.world().read::<&Velocity>().into_iter().all(|velocity| velocity.0.is_finite()),
                "After step {step} of a real game, a velocity is not a number. Is a zero vector normalised?"
            );
        }
        ensure!(
            game.score() > 0,
            "After 900 steps of a real game the autopilot should have scored; it has 0 points.\n\
             Does `collision_system` still copy each health back into the world?"
        );
    });
}
