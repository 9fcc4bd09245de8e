//! Who hits whom in the coming step, and what that does to them.

use glam::Vec2;

use super::components::{Collider, Health, Position, Team, Velocity};
use super::grid::Grid;
use crate::Frame;

/// A resource: the system's lists, kept so that a step allocates nothing.
#[derive(Default)]
pub struct Collisions {
    bodies: Vec<Body>,
    pub grid: Grid,
    /// A time, and the two bodies that meet then.
    contacts: Vec<(f32, usize, usize)>,
}

#[derive(Clone, Copy)]
struct Body {
    position: Vec2,
    velocity: Vec2,
    health: i32,
    collider: Collider,
}

type Colliding<'a> = (&'a Position, &'a mut Velocity, &'a mut Health, &'a Collider);

pub fn collision_system(frame: &mut Frame) {
    let collisions = frame.resources.get_mut::<Collisions>();
    collisions.bodies.clear();
    collisions.grid.clear();
    for (position, velocity, health, &collider) in frame.world.query::<Colliding>() {
        let body = Body { position: position.0, velocity: velocity.0, health: health.0, collider };
        collisions.add(body, frame.dt);
    }
    collisions.find_contacts(frame.dt);
    for &(time, a, b) in &collisions.contacts {
        let [a, b] = collisions.bodies.get_disjoint_mut([a, b]).expect("nothing meets itself");
        hit(a, b, time);
    }
    // Nothing structural has happened, so the same query gives the same order.
    for ((_, velocity, health, _), body) in
        frame.world.query::<Colliding>().into_iter().zip(&collisions.bodies)
    {
        (velocity.0, health.0) = (body.velocity, body.health);
    }
}

impl Collisions {
    fn add(&mut self, body: Body, dt: f32) {
        let Collider { radius, team, .. } = body.collider;
        let start = body.position;
        let end = start + body.velocity * dt;
        // The player would notice a missed hit, and never has more than a few bullets.
        let has_priority = team == Team::Player;
        self.grid.add(start.min(end) - radius, start.max(end) + radius, has_priority);
        self.bodies.push(body);
    }

    /// Lists the contacts, earliest first.
    fn find_contacts(&mut self, dt: f32) {
        self.contacts.clear();
        self.grid.for_each_pair(|a, b| {
            let time = time_of_impact(&self.bodies[a], &self.bodies[b], dt);
            self.contacts.extend(time.map(|time| (time, a, b)));
        });
        self.contacts
            .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    }
}

/// When, within `dt`, two bodies that are closing in first touch.
fn time_of_impact(a: &Body, b: &Body, dt: f32) -> Option<f32> {
    let (offset, closing) = (b.position - a.position, a.velocity - b.velocity);
    let (direction, speed) = closing.normalize_and_length();
    let (ahead, aside) = (offset.dot(direction), offset.perp_dot(direction));
    let reach = a.collider.radius + b.collider.radius;
    if speed == 0.0 || ahead <= 0.0 || aside.abs() > reach {
        return None;
    }
    let time = (ahead - (reach * reach - aside * aside).sqrt()).max(0.0) / speed;
    (time <= dt).then_some(time)
}

fn hit(a: &mut Body, b: &mut Body, time: f32) {
    if a.health <= 0 || b.health <= 0 {
        return; // An earlier contact has used one of them up.
    }
    if a.collider.team != b.collider.team {
        (a.health, b.health) = (a.health - b.collider.damage, b.health - a.collider.damage);
    }
    let (mass_a, mass_b) = (a.collider.mass, b.collider.mass);
    if mass_a > 0.0 && mass_b > 0.0 {
        let normal =
            (b.position - a.position + (b.velocity - a.velocity) * time).normalize_or_zero();
        let push =
            normal * 2.0 * (a.velocity - b.velocity).dot(normal).max(0.0) / (mass_a + mass_b);
        (a.velocity, b.velocity) = (a.velocity - push * mass_b, b.velocity + push * mass_a);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(position: Vec2, velocity: Vec2, radius: f32, mass: f32, team: Team) -> Body {
        Body { position, velocity, health: 5, collider: Collider { radius, mass, damage: 2, team } }
    }

    #[test]
    fn the_grid_finds_each_contact_of_brute_force_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut collisions = Collisions::default();
        for _ in 0..400 {
            let mut vector = |scale: f32| Vec2::new(rng.f32() - 0.3, rng.f32() - 0.3) * scale;
            collisions.add(
                body(vector(900.0), vector(2000.0), 2.0 + vector(60.0).x.abs(), 1.0, Team::Rock),
                0.05,
            );
        }
        collisions.find_contacts(0.05);

        let bodies = &collisions.bodies;
        let pairs = (0..400).flat_map(|a| (a + 1..400).map(move |b| (a, b)));
        let mut expected: Vec<_> = pairs
            .filter_map(|(a, b)| Some((time_of_impact(&bodies[a], &bodies[b], 0.05)?, a, b)))
            .collect();
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(expected.len() > 200);
        assert_eq!(collisions.contacts, expected);
    }

    #[test]
    fn a_bullet_too_fast_to_overlap_still_hits_and_does_not_push() {
        let mut bullet = body(Vec2::ZERO, Vec2::X * 1000.0, 1.0, 0.0, Team::Player);
        let mut rock = body(Vec2::X * 60.0, Vec2::ZERO, 9.0, 1.0, Team::Rock);
        assert_eq!(
            (time_of_impact(&bullet, &rock, 0.1), time_of_impact(&bullet, &rock, 0.04)),
            (Some(0.05), None)
        );
        hit(&mut bullet, &mut rock, 0.05);
        assert_eq!((rock.health, rock.velocity), (3, Vec2::ZERO));
        assert_eq!(bullet.velocity, Vec2::X * 1000.0);
    }

    #[test]
    fn what_an_earlier_contact_has_used_up_does_no_more_harm() {
        let mut spent = Body { health: 0, ..body(Vec2::ZERO, Vec2::X, 1.0, 0.0, Team::Player) };
        let mut rock = body(Vec2::X, Vec2::ZERO, 9.0, 1.0, Team::Rock);
        hit(&mut spent, &mut rock, 0.0);
        hit(&mut rock, &mut spent, 0.0);
        assert_eq!((spent.health, rock.health), (0, 5));
    }

    #[test]
    fn equal_bodies_trade_their_speeds_along_the_line_on_which_they_touch() {
        // At the given time, `b` is straight to the right of `a`.
        let mut a = body(Vec2::new(3.0, 4.0), Vec2::new(30.0, 8.0), 10.0, 2.0, Team::Rock);
        let mut b = body(Vec2::new(43.0, 10.0), Vec2::new(-10.0, -4.0), 10.0, 2.0, Team::Rock);
        hit(&mut a, &mut b, 0.5);
        assert!(a.velocity.abs_diff_eq(Vec2::new(-10.0, 8.0), 1e-4), "{}", a.velocity);
        assert!(b.velocity.abs_diff_eq(Vec2::new(30.0, -4.0), 1e-4), "{}", b.velocity);
    }

    #[test]
    fn a_bounce_keeps_momentum_and_energy_and_spares_teammates() {
        let mut a = body(Vec2::ZERO, Vec2::new(30.0, 5.0), 10.0, 1.0, Team::Rock);
        let mut b = body(Vec2::new(25.0, 8.0), Vec2::new(-10.0, 0.0), 10.0, 3.0, Team::Rock);
        let totals = |a: &Body, b: &Body| {
            (a.velocity + b.velocity * 3.0)
                .extend(a.velocity.length_squared() + 3.0 * b.velocity.length_squared())
        };
        let (before, time) = (totals(&a, &b), time_of_impact(&a, &b, 1.0).unwrap());
        hit(&mut a, &mut b, time);
        assert!(totals(&a, &b).abs_diff_eq(before, 1e-2));
        assert_eq!((time_of_impact(&a, &b, 1.0), a.health, b.health), (None, 5, 5));
    }
}
