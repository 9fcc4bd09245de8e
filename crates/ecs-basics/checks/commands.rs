//! The hidden checks of ecs08, from the simplest to the hardest.
//!
//! They know the buffer only by its methods, so the variants of `Command` are the learner's to name.

use std::fmt;

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, fail, if_it_panics};
use ecs_basics::{Entity, World};

use self::Call::{Despawn, Shatter, SpawnBullet};
use super::{
    Asteroid, Bullet, CommandBuffer, Loot, Position, Velocity, collision_system, touching,
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const SPEED: Velocity = Velocity { x: 3.0, y: -7.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Asteroid,
    Bullet,
    Loot,
    /// It lacks a component that its kind should have, or has no tag at all.
    Incomplete,
}

/// Whole numbers, so that things can be sorted, and are short to print.
type Place = (i32, i32);
type Thing = (Kind, Place);

fn position((x, y): Place) -> Position {
    Position { x: x as f32, y: y as f32 }
}

/// A call of one of the buffer's methods. A number is an index into the things at the start.
#[derive(Clone, Copy)]
enum Call {
    Despawn(usize),
    SpawnBullet(Place),
    Shatter(usize, Place),
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Despawn(index) => write!(f, "despawn({})", letter(index)),
            SpawnBullet(place) => write!(f, "spawn_bullet({place:?}, ..)"),
            Shatter(index, place) => write!(f, "shatter({}, {place:?})", letter(index)),
        }
    }
}

fn populate(things: &[Thing]) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let entities = things.iter().map(|&(kind, place)| match kind {
        Kind::Asteroid => world.spawn((position(place), Asteroid)),
        Kind::Bullet => world.spawn((position(place), SPEED, Bullet)),
        _ => world.spawn((position(place), Loot)),
    });
    let entities = entities.collect();
    (world, entities)
}

/// All that is in the world, sorted.
fn contents(world: &World) -> Vec<Thing> {
    let thing = |(entity, at): (Entity, Option<&Position>)| {
        let kind = match at {
            None => Kind::Incomplete,
            _ if world.get::<Asteroid>(entity).is_some() => Kind::Asteroid,
            _ if world.get::<Loot>(entity).is_some() => Kind::Loot,
            _ if world.get::<Bullet>(entity).is_some() && world.get(entity) == Some(&SPEED) => {
                Kind::Bullet
            }
            _ => Kind::Incomplete,
        };
        (kind, at.map_or((0, 0), |at| (at.x as i32, at.y as i32)))
    };
    let mut things: Vec<_> =
        world.read::<(Entity, Option<&Position>)>().into_iter().map(thing).collect();
    things.sort_unstable();
    things
}

/// What is left after the calls, sorted.
fn model(things: &[Thing], calls: impl IntoIterator<Item = Call>) -> Vec<Thing> {
    let mut slots: Vec<_> = things.iter().copied().map(Some).collect();
    for call in calls {
        match call {
            Despawn(index) => slots[index] = None,
            SpawnBullet(place) => slots.push(Some((Kind::Bullet, place))),
            Shatter(index, place) => {
                let loot = slots[index].take().map(|_| (Kind::Loot, place));
                slots.push(loot);
            }
        }
    }
    let mut left: Vec<_> = slots.into_iter().flatten().collect();
    left.sort_unstable();
    left
}

fn count(things: &[Thing], kind: Kind) -> usize {
    things.iter().filter(|thing| thing.0 == kind).count()
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { "nothing".to_owned() } else { items.join(", ") }
}

fn draw(before: &[Thing], done: &str, expected: &[Thing], yours: &[Thing]) -> String {
    let name = |(kind, place): &Thing| format!("{kind:?} {place:?}");
    let named = before
        .iter()
        .enumerate()
        .map(|(index, thing)| format!("{}: {}", letter(index), name(thing)));
    format!(
        "After playback.\n  before    {}\n  recorded  {done}\n  expected  {}\n  yours     {}\n",
        list(named),
        list(expected.iter().map(name)),
        list(yours.iter().map(name))
    )
}

fn play_back(commands: &mut CommandBuffer, world: &mut World, done: &str) -> Vec<Thing> {
    if_it_panics(
        format_args!("That was the playback of {done}. An entity may be gone by a command's turn."),
        || commands.play_back(world),
    );
    contents(world)
}

/// Records the calls and plays them back. Then it plays back once more, which should do nothing.
fn expect_playback(things: &[Thing], calls: &[Call]) {
    let (mut world, entities) = populate(things);
    let mut commands = CommandBuffer::default();
    for &call in calls {
        if_it_panics(format_args!("That was the call `{call}`, which need only record."), || {
            match call {
                Despawn(index) => commands.despawn(entities[index]),
                SpawnBullet(place) => commands.spawn_bullet(position(place), SPEED),
                Shatter(index, place) => commands.shatter(entities[index], position(place)),
            }
        });
    }
    let done = list(calls.iter().map(Call::to_string));
    let mut yours = play_back(&mut commands, &mut world, &done);
    let expected = model(things, calls.iter().copied());
    let shatters = calls.iter().filter(|call| matches!(call, Shatter(..))).count();
    let loot = |things| count(things, Kind::Loot);

    let cause = if yours == expected {
        yours = play_back(&mut commands, &mut world, &done);
        if yours == expected {
            return;
        }
        "That is after a second playback, which did the commands again. Is the buffer left empty?"
    } else if count(&yours, Kind::Incomplete) > 0 {
        "A new entity lacks a component. It needs its tag, and all that the command was given."
    } else if yours == model(things, calls.iter().rev().copied()) {
        "The commands were carried out backwards. The oldest should go first."
    } else if yours == model(things, []) {
        "Nothing changed. Is each command pushed, and then carried out?"
    } else if (1..calls.len()).any(|some| yours == model(things, calls[..some].iter().copied())) {
        "Playback stopped early. After a command that has nothing to do, go on to the next."
    } else if count(&yours, Kind::Asteroid) > count(&expected, Kind::Asteroid) {
        "An asteroid is still there. Shattering destroys it, as well as dropping its loot."
    } else if loot(&yours) > loot(&expected) && shatters > 1 {
        "One asteroid dropped loot twice. By the second command's turn, is it still there?"
    } else if loot(&yours) > loot(&expected) {
        "An asteroid that was gone already dropped loot. Ask at playback whether it is there."
    } else if loot(&yours) < loot(&expected) {
        "An asteroid dropped no loot. It should if it was there when the command's turn came."
    } else {
        "Each command should do just what its method's comment says, with the values that it was given."
    };
    fail!("{}{cause}", draw(things, &done, &expected, &yours));
}

fn expect_collisions(things: &[Thing]) {
    let (mut world, _) = populate(things);
    let mut commands = CommandBuffer::default();
    if_it_panics(
        "That was `collision_system`. A bullet may touch no asteroid, or several.",
        || {
            collision_system(&world, &mut commands);
        },
    );
    let done = "whatever your `collision_system` did";
    let yours = play_back(&mut commands, &mut world, "what `collision_system` recorded");

    let all = |kind| (0..things.len()).filter(move |&index| things[index].0 == kind);
    let pairs: Vec<(usize, usize)> = all(Kind::Bullet)
        .flat_map(|bullet| all(Kind::Asteroid).map(move |asteroid| (bullet, asteroid)))
        .filter(|&(a, b)| touching(position(things[a].1), position(things[b].1)))
        .collect();
    let outcome = |calls: &dyn Fn(usize, usize) -> [Call; 2]| {
        model(things, pairs.iter().flat_map(|&(bullet, asteroid)| calls(bullet, asteroid)))
    };
    let expected = outcome(&|bullet, rock| [Despawn(bullet), Shatter(rock, things[rock].1)]);
    let more = |kind| count(&yours, kind) > count(&expected, kind);

    let cause = if yours == expected {
        return;
    } else if pairs.is_empty() {
        "No bullet touches an asteroid, so nothing should change. Does each query name its tag?"
    } else if yours == model(things, []) {
        "The bullet touches the asteroid, and nothing was recorded for them. Does a filter name its tag with an `&`? That matches nothing."
    } else if yours == outcome(&|bullet, rock| [Despawn(bullet), Shatter(rock, things[bullet].1)]) {
        "The loot lies where the bullet was. It belongs at the asteroid's position."
    } else if yours == outcome(&|bullet, rock| [Despawn(bullet), Despawn(rock)]) {
        "The asteroid was despawned, and so left no loot. `shatter` destroys it for you."
    } else if yours == outcome(&|bullet, rock| [Despawn(rock), Shatter(bullet, things[rock].1)]) {
        "The two handles are swapped: the bullet is despawned, and the asteroid shatters."
    } else if more(Kind::Asteroid) {
        "An asteroid was touched, and is still there. Every touching pair counts, not only the first."
    } else if more(Kind::Bullet) {
        "A bullet hit, and flew on. Every bullet that touches an asteroid is used up."
    } else {
        "Record two commands for each touching bullet and asteroid, and none for anything else."
    };
    fail!("{}{cause}", draw(things, done, &expected, &yours));
}

const ROCK: Thing = (Kind::Asteroid, (40, 70));
const FAR_ROCK: Thing = (Kind::Asteroid, (200, 10));

#[test]
fn a_recorded_despawn_is_carried_out() {
    check(|| expect_playback(&[ROCK, FAR_ROCK], &[Despawn(1)]));
}

#[test]
fn a_recorded_bullet_is_spawned_once() {
    check(|| expect_playback(&[], &[SpawnBullet((5, 8))]));
}

#[test]
fn a_shattered_asteroid_leaves_loot() {
    check(|| expect_playback(&[ROCK], &[Shatter(0, (41, 72))]));
}

#[test]
fn an_asteroid_that_is_shattered_twice_leaves_one_piece_of_loot() {
    check(|| expect_playback(&[ROCK], &[Shatter(0, ROCK.1), Shatter(0, ROCK.1)]));
}

#[test]
fn the_oldest_command_goes_first() {
    check(|| {
        expect_playback(&[ROCK], &[Shatter(0, ROCK.1), Despawn(0)]);
        expect_playback(&[ROCK], &[Despawn(0), Shatter(0, ROCK.1)]);
    });
}

#[test]
fn playback_goes_on_past_an_entity_that_is_gone() {
    check(|| {
        for again in [Despawn(0), Shatter(0, ROCK.1)] {
            expect_playback(&[ROCK], &[Despawn(0), again, SpawnBullet((5, 8))]);
        }
    });
}

#[test]
fn a_bullet_shatters_the_asteroid_that_it_touches() {
    check(|| expect_collisions(&[ROCK, (Kind::Bullet, (45, 60))]));
}

#[test]
fn nothing_else_collides() {
    check(|| {
        let (bullet, loot) = ((Kind::Bullet, (205, 90)), (Kind::Loot, (45, 60)));
        expect_collisions(&[ROCK, loot, bullet, (Kind::Loot, (200, 95))]);
    });
}

#[test]
fn every_touching_pair_counts() {
    check(|| {
        let bullet = (Kind::Bullet, (45, 60));
        expect_collisions(&[ROCK, bullet, (Kind::Bullet, (33, 61))]);
        expect_collisions(&[ROCK, bullet, (Kind::Asteroid, (55, 52))]);
    });
}

#[test]
fn any_battle_ends_as_it_should() {
    check(|| {
        let mut rng = Rng::with_seed(8);
        let place = |rng: &mut Rng| (rng.i32(-50..50), rng.i32(-30..30));
        // Small worlds first, so that a failure shows a small one.
        for size in (0..480).map(|round| 1 + round / 40) {
            let rng = &mut rng;
            let kinds = [Kind::Asteroid, Kind::Bullet, Kind::Loot];
            let mut things = vec![(Kind::Asteroid, place(rng))];
            things.extend((1..size).map(|_| (kinds[rng.usize(..3)], place(rng))));
            things.sort_unstable();
            let asteroids = count(&things, Kind::Asteroid);
            let calls: Vec<Call> = (0..=size)
                .map(|_| match rng.u8(..3) {
                    0 => Despawn(rng.usize(..size)),
                    1 => SpawnBullet(place(rng)),
                    _ => Shatter(rng.usize(..asteroids), place(rng)),
                })
                .collect();
            expect_playback(&things, &calls);
            expect_collisions(&things);
        }
    });
}
