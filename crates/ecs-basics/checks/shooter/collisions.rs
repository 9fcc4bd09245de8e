//! ecs11's collisions: a model of each function, and the cause of each way of differing from it.

use super::*;

pub fn rock(position: (f32, f32), velocity: (f32, f32), mass: f32) -> Body {
    let collider = Collider { radius: 8.0, mass, damage: 3, team: Team::Rock };
    Body { position: position.into(), velocity: velocity.into(), health: 10, collider }
}

pub fn bullet(position: (f32, f32), velocity: (f32, f32)) -> Body {
    let collider = Collider { radius: 2.0, mass: 0.0, damage: 1, team: Team::Player };
    Body { position: position.into(), velocity: velocity.into(), health: 1, collider }
}

pub fn random_body(rng: &mut Rng, room: i32) -> Body {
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
    if bodies.is_empty() {
        return "  no bodies at all\n".to_owned();
    }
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
pub fn is_borderline(a: &Body, b: &Body, dt: f32) -> bool {
    let meets = |slack: f32| model_time(a, b, reach(a, b) + slack, dt).is_some();
    let (offset, closing) = (b.position - a.position, a.velocity - b.velocity);
    meets(-0.1) != meets(0.1)
        || (offset.length() < reach(a, b) + 0.1 && offset.dot(closing).abs() < 1.0)
}

pub fn expect_time(a: Body, b: Body, dt: f32) {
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
        Some(_)
            if offset.perp_dot(closing) == 0.0
                && offset.x * offset.y != 0.0
                && unlimited.is_none_or(|time| time == 0.0 || time.is_nan())
                && offset.length() > reach =>
        {
            "They meet head on, so `aside` is 0. Does rounding leave a number just below zero under a `sqrt`? `perp` and `dot` need none."
        }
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

pub fn expect_bounce(before: [Body; 2], time: f32) {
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
    } else if alike(&yours[..1], &expected[..1]) != alike(&yours[1..], &expected[1..]) {
        "One velocity is right, so the push is too. `a` loses it times `b`'s mass, and `b` gains it times `a`'s."
    } else {
        "The push is `normal * 2.0 * approach` over both masses, with a normal of length 1."
    };
    fail!("{}{cause}", outcomes(&scene, &expected, &yours));
}

pub fn expect_hit(before: [Body; 2], time: f32) {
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
pub fn is_ambiguous(bodies: &[Body], dt: f32) -> bool {
    pairs(bodies.len()).any(|[a, b]| is_borderline(&bodies[a], &bodies[b], dt))
        || model_contacts(bodies, dt).windows(2).any(|two| two[1].0 - two[0].0 < 1e-3)
}

pub fn expect_contacts(bodies: &[Body], dt: f32) {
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
pub fn expect_collide(before: &[Body], dt: f32) -> Vec<Body> {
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
