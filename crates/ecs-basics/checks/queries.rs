//! The hidden checks of ecs07, from the simplest to the hardest.
//!
//! Each runs one system on a `World` and on a plain list, and compares them entity by entity.

use std::fmt;

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};
use ecs_basics::{Entity, World};

use super::{
    Armour, FLARE_DAMAGE, Frozen, Health, Hit, Position, Velocity, damage_system, flare_hits,
    in_reach, movement_system, spawn_turret,
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const SUN: Position = Position { x: 300.0, y: -200.0 };
const NEAR: Position = Position { x: 310.0, y: -180.0 };

/// All that one entity has.
#[derive(Clone, Copy, Default, PartialEq)]
struct Body {
    position: Option<Position>,
    velocity: Option<Velocity>,
    health: Option<i32>,
    armour: Option<i32>,
    frozen: bool,
}

const SHIP: Body = Body {
    position: Some(NEAR),
    velocity: Some(Velocity { x: 8.0, y: -6.0 }),
    health: Some(50),
    armour: None,
    frozen: false,
};
const LOOT: Body = Body { health: None, ..SHIP };
const TURRET: Body = Body { velocity: None, health: Some(100), armour: Some(6), ..SHIP };

impl Body {
    fn of(world: &World, entity: Entity) -> Option<Self> {
        world.contains(entity).then(|| Self {
            position: world.get(entity).copied(),
            velocity: world.get(entity).copied(),
            health: world.get::<Health>(entity).map(|health| health.0),
            armour: world.get::<Armour>(entity).map(|armour| armour.0),
            frozen: world.get::<Frozen>(entity).is_some(),
        })
    }

    fn spawn(self, world: &mut World) -> Entity {
        let entity = world.spawn(());
        give(world, entity, self.position);
        give(world, entity, self.velocity);
        give(world, entity, self.health.map(Health));
        give(world, entity, self.armour.map(Armour));
        give(world, entity, self.frozen.then_some(Frozen));
        entity
    }
}

fn give(world: &mut World, entity: Entity, component: Option<impl ecs_basics::Component>) {
    if let Some(component) = component {
        world.insert(entity, component).expect("it is alive");
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.position.map(|Position { x, y }| format!("Position({x}, {y})")),
            self.velocity.map(|Velocity { x, y }| format!("Velocity({x}, {y})")),
            self.health.map(|points| format!("Health({points})")),
            self.armour.map(|points| format!("Armour({points})")),
            self.frozen.then(|| "Frozen".to_owned()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { f.write_str("none of them") } else { f.write_str(&parts.join(" ")) }
    }
}

/// The learner's world, and what it should hold.
#[derive(Default)]
struct Trial {
    world: World,
    model: Vec<(Entity, Body)>,
}

impl Trial {
    fn new(bodies: &[Body]) -> Self {
        let mut trial = Self::default();
        bodies.iter().for_each(|&body| trial.add(body));
        trial
    }

    fn add(&mut self, body: Body) {
        self.model.push((body.spawn(&mut self.world), body));
    }

    /// Holds the world to the model after `change`. `cause` gets an entity as it was and as it is.
    fn expect(
        &mut self,
        call: &str,
        change: impl Fn(Entity, &mut Body),
        cause: impl Fn(Body, Body) -> &'static str,
    ) {
        for (entity, body) in &mut self.model {
            let before = *body;
            change(*entity, body);
            let (yours, cause) = match Body::of(&self.world, *entity) {
                Some(yours) if yours == *body => continue,
                Some(yours) => (yours.to_string(), cause(before, yours)),
                None => ("gone".to_owned(), "This system should destroy nothing."),
            };
            fail!(
                "After {call}.\n  before    {before}\n  expected  {body}\n  yours     {yours}\n{cause}"
            );
        }
    }

    /// With a `dt` that is a power of two, every way of writing the sum gives the same result.
    fn expect_movement(&mut self, dt: f32) {
        let call = format!("`movement_system` with a `dt` of {dt}");
        if_it_panics(
            format_args!("That was {call}. Ask for each component once, in one query."),
            || {
                movement_system(&mut self.world, dt);
            },
        );
        let moved = |body: Body, dt: f32| {
            let (at, by) = body.position.zip(body.velocity)?;
            Some(Position { x: at.x + by.x * dt, y: at.y + by.y * dt })
        };
        self.expect(
            &call,
            |_, body| body.position = moved(*body, dt).filter(|_| !body.frozen).or(body.position),
            |before, yours| {
                if yours != (Body { position: yours.position, ..before }) {
                    "Only the position should change."
                } else if before.frozen {
                    "A frozen entity moved. A query ignores a tag unless a filter names it, by its bare type with no `&`."
                } else if yours == before && before.health.is_none() {
                    "Loot should move too. Does your query demand a `Health`?"
                } else if yours == before {
                    "It is not frozen, and did not move. Does your filter keep the wrong entities?"
                } else if yours.position == moved(before, 1.0) {
                    "It moved by a whole second's worth. Is `dt` ignored?"
                } else {
                    "Each of x and y should grow by its own part of the velocity, times `dt`."
                }
            },
        );
    }

    fn expect_hits(&self) -> Vec<Hit> {
        let hits = if_it_panics("That was `flare_hits`. Not every target has an `Armour`.", || {
            flare_hits(&self.world, SUN)
        });
        for &(entity, body) in &self.model {
            let reached = body.position.is_some_and(|position| in_reach(SUN, position));
            let damage = (FLARE_DAMAGE - body.armour.unwrap_or(0)).max(0);
            let expected = (reached && body.health.is_some()).then_some(damage);
            let on_it = hits.iter().filter(|hit| hit.target == entity);
            let yours: Vec<i32> = on_it.map(|hit| hit.damage).collect();
            let cause = match (expected, &yours[..]) {
                _ if yours == expected.as_slice() => continue,
                (None, _) if !reached => "The flare does not reach it. Test it with `in_reach`.",
                (None, _) => {
                    "Loot has no health, and was hit. Your query must demand a `Health`, though it never reads one."
                }
                (_, []) if hits.is_empty() && Self::misses_even_a_turret() => {
                    "Nothing is ever hit. Is `in_reach` the wrong way round? Or is there an `&` before `Entity`, or in a filter? That compiles, and matches nothing."
                }
                (_, []) if body.frozen => {
                    "The frozen should be hit too. Only movement leaves them out."
                }
                (Some(0), []) => "A hit that armour stops is still a hit, with a damage of 0.",
                (_, []) if body.armour.is_none() => {
                    "It was left out for having no armour. Armour should be optional."
                }
                (_, []) if body.velocity.is_none() => {
                    "It was left out for having no velocity, which a target does not need."
                }
                (_, []) => "It has a health and is in reach, yet your query left it out.",
                (_, [_, _, ..]) => "It was hit more than once. One query can find every target.",
                (_, [..0]) => "That would heal it. Damage is never below 0.",
                (_, &[FLARE_DAMAGE]) => "Its armour was ignored.",
                _ => "The damage is `FLARE_DAMAGE` less the armour, and no armour counts as 0.",
            };
            fail!(
                "`flare_hits`, for an entity that is {} reach.\n  it has    {body}\n  expected  {}\n  yours     {}\n{cause}",
                if reached { "in" } else { "out of" },
                describe(expected.as_slice()),
                describe(&yours)
            );
        }
        hits
    }

    /// A turret that moves has every component that a query could demand by mistake.
    fn misses_even_a_turret() -> bool {
        flare_hits(&Self::new(&[Body { velocity: SHIP.velocity, ..TURRET }]).world, SUN).is_empty()
    }

    fn expect_damage(&mut self, hits: &[Hit]) {
        let name = |hit: &Hit| match Body::of(&self.world, hit.target) {
            None => format!("{} on an entity that is gone", hit.damage),
            Some(Body { health: None, .. }) => format!("{} on loot", hit.damage),
            Some(_) => format!("{} on entity {:?}", hit.damage, hit.target),
        };
        let names: Vec<String> = hits.iter().take(4).map(name).collect();
        let more = if hits.len() > names.len() { ", and more" } else { "" };
        let call = format!("`damage_system` with hits of {}{more}", names.join(", "));
        let missing = hits.iter().any(|hit| self.world.get::<Health>(hit.target).is_none());
        if_it_panics(
            format_args!("That was {call}. A look-up gives `None` if there is no health to find."),
            || damage_system(&mut self.world, hits),
        );
        self.expect(
            &call,
            |entity, body| {
                let on_it = hits.iter().filter(|hit| hit.target == entity);
                let damage: i32 = on_it.map(|hit| hit.damage).sum();
                body.health = body.health.map(|points| points - damage);
            },
            |before, yours| match (before.health, yours.health) {
                (None, Some(_)) => "Loot was given a health. A hit on it should do nothing.",
                _ if yours == before && missing => {
                    "It was not hurt. After a hit that finds no health, do you go on to the next?"
                }
                _ if yours == before => "It was not hurt. Are you changing a copy of its health? Or does the look-up name the type with an `&`, and so find nothing?",
                (_, Some(0)) => "A health may go below zero.",
                _ => "Every hit takes its whole `damage` off the health of its own target.",
            },
        );
    }
}

fn describe(damages: &[i32]) -> String {
    let hits: Vec<String> = damages.iter().map(|damage| format!("a hit of {damage}")).collect();
    if hits.is_empty() { "no hit".to_owned() } else { hits.join(" and ") }
}

#[test]
fn a_turret_is_one_entity_with_three_components() {
    check(|| {
        let mut world = World::new();
        let turret = if_it_panics(
            "That was `spawn_turret`. Name each component once, and wrap each number in its own type.",
            || spawn_turret(&mut world, NEAR),
        );
        ensure!(
            world.len() == 1,
            "One turret should be 1 entity; you made {}. Each `spawn` makes an entity, so put all three components in one tuple.",
            world.len()
        );
        let yours = Body::of(&world, turret).unwrap_or_default();
        ensure!(
            yours == TURRET,
            "After `spawn_turret`.\n  expected  {TURRET}\n  yours     {yours}\n{}",
            if world.get::<i32>(turret).is_some() {
                "It has a bare `i32`. A component is known by its type, so wrap the number."
            } else {
                "It should have just these components, with these values."
            }
        );
    });
}

#[test]
fn ships_and_loot_move_and_turrets_do_not() {
    check(|| Trial::new(&[SHIP, LOOT, TURRET]).expect_movement(0.5));
}

#[test]
fn the_frozen_stay_where_they_are() {
    check(|| Trial::new(&[Body { frozen: true, ..SHIP }, SHIP]).expect_movement(0.5));
}

#[test]
fn a_flare_hits_the_ships_in_its_reach() {
    check(|| {
        let far = Body { position: Some(Position { x: 20.0, y: 30.0 }), ..SHIP };
        Trial::new(&[SHIP, far, Body { frozen: true, ..SHIP }]).expect_hits();
    });
}

#[test]
fn a_flare_does_not_hit_loot() {
    check(|| _ = Trial::new(&[LOOT, SHIP]).expect_hits());
}

#[test]
fn armour_softens_a_hit_and_never_heals() {
    check(|| {
        let armoured = |points| Body { armour: Some(points), ..SHIP };
        Trial::new(&[armoured(3), TURRET, armoured(10), armoured(14)]).expect_hits();
    });
}

#[test]
fn each_hit_hurts_its_own_target() {
    check(|| {
        let mut trial = Trial::new(&[SHIP, TURRET, SHIP]);
        let [ship, turret] = [0, 1].map(|index| trial.model[index].0);
        let hit = |target, damage| Hit { target, damage };
        trial.expect_damage(&[hit(ship, 7)]);
        trial.expect_damage(&[hit(turret, 3), hit(ship, 60), hit(turret, 8)]);
    });
}

#[test]
fn a_hit_that_finds_no_health_does_nothing() {
    check(|| {
        let mut trial = Trial::new(&[LOOT, SHIP]);
        let gone = SHIP.spawn(&mut trial.world);
        trial.world.despawn(gone);
        let hit = |target| Hit { target, damage: 7 };
        for target in [gone, trial.model[0].0] {
            trial.expect_damage(&[hit(target), hit(trial.model[1].0)]);
        }
    });
}

#[test]
fn the_systems_are_right_for_any_mix_of_components() {
    check(|| {
        let (mut rng, mut trial) = (Rng::with_seed(7), Trial::default());
        let number = |rng: &mut Rng, most: i32| rng.i32(-most..=most) as f32;
        for _ in 0..200 {
            let rng = &mut rng;
            let position = Position { x: SUN.x + number(rng, 200), y: SUN.y + number(rng, 200) };
            let velocity = Velocity { x: number(rng, 9), y: number(rng, 9) };
            trial.add(Body {
                position: (rng.u8(..5) > 0).then_some(position),
                velocity: rng.bool().then_some(velocity),
                health: rng.bool().then(|| rng.i32(1..200)),
                armour: rng.bool().then(|| rng.i32(0..15)),
                frozen: rng.u8(..3) == 0,
            });
            trial.expect_movement([0.25, 0.5, 2.0][rng.usize(..3)]);
            let hits = trial.expect_hits();
            if rng.u8(..3) == 0 {
                let (entity, _) = trial.model.swap_remove(rng.usize(..trial.model.len()));
                trial.world.despawn(entity);
            }
            trial.expect_damage(&hits);
            // As in a game, the dead are gone before the next frame.
            trial.model.retain(|&(entity, body)| {
                body.health.is_none_or(|points| points > 0) || !trial.world.despawn(entity)
            });
        }
    });
}
