//! The hidden checks of ecs02, from the simplest to the hardest.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};

use super::Component::{Health, Position, Velocity};
use super::{Entity, health_system};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Runs the learner's system on entities with these healths; `None` is loot.
fn expect_survivors(healths: &[Option<i32>]) {
    // Each entity's x tells it from the others, and the health is not always in the same place.
    let entity = |(index, health): (usize, &Option<i32>)| {
        let mut components =
            vec![Position { x: index as f32, y: 0.0 }, Velocity { x: 1.0, y: 2.0 }];
        components.extend(health.map(Health));
        components.rotate_left(index % 3);
        Entity { components }
    };
    let before: Vec<Entity> = healths.iter().enumerate().map(entity).collect();
    let is_dead = |index: usize| healths[index].is_some_and(|points| points <= 0);
    let describe = |entities: &[Entity]| {
        let name = |entity: &Entity| match before.iter().position(|known| known == entity) {
            Some(index) => healths[index].map_or("loot".to_owned(), |points| points.to_string()),
            None => "?".to_owned(),
        };
        format!("[{}]", entities.iter().map(name).collect::<Vec<_>>().join(", "))
    };

    let mut yours = before.clone();
    let likely = if healths.contains(&None) {
        "Loot has no health: is that `None` unwrapped?"
    } else {
        "The list gets shorter with each removal: does your loop run past its new end?"
    };
    if_it_panics(
        format_args!("The entities' healths were {}. {likely}", describe(&before)),
        || health_system(&mut yours),
    );

    let is_wrong = |&index: &usize| yours.contains(&before[index]) == is_dead(index);
    let expected: Vec<Entity> = (0..before.len())
        .filter(|&index| !is_dead(index))
        .map(|index| before[index].clone())
        .collect();
    // A lost survivor comes first: it tells a stale index from a skipped one.
    let wrong = (0..before.len()).filter(is_wrong).min_by_key(|&index| is_dead(index));
    let cause = match wrong.map(|index| (index, healths[index])) {
        None if yours.len() == expected.len() => return,
        _ if yours.iter().any(|entity| !before.contains(entity)) => {
            "An entity's components were changed. This system only removes whole entities from the list."
        }
        None => "An entity is in the list twice.",
        Some((_, None)) => "Loot was destroyed. Having no health is not the same as having 0.",
        Some((_, Some(1..))) => {
            "A living entity was destroyed. Is the test the wrong way round, or an index out of date?"
        }
        Some((index, _)) if (0..before.len()).any(|other| other != index && is_dead(other)) => {
            "One of the dead was skipped. A removal moves another entity into the hole: does your loop look at that one?"
        }
        Some((_, Some(0))) => "Health of exactly 0 is dead too.",
        Some(_) => "Health below 0 is dead, and the dead must leave the list.",
    };
    fail!(
        "The entities, by their health:\n  before    {}\n  expected  {}\n  yours     {}\n{cause}",
        describe(&before),
        describe(&expected),
        describe(&yours)
    );
}

#[test]
fn health_is_found_wherever_it_is_in_the_list() {
    check(|| {
        let (position, velocity) = (Position { x: 1.0, y: 2.0 }, Velocity { x: 3.0, y: 4.0 });
        let anywhere = "Health can be anywhere in the list: look at every component.";
        let as_it_is = "Return the points as they are, even when they have run out.";
        let none = "An entity without a `Health` component has `None`.";
        for (components, expected, cause) in [
            (vec![Health(7)], Some(7), "Return the points that are inside `Health`."),
            (vec![position, Health(31)], Some(31), anywhere),
            (vec![velocity, Health(12), position], Some(12), anywhere),
            (vec![position, velocity, Health(-5)], Some(-5), as_it_is),
            (vec![Health(0)], Some(0), as_it_is),
            (vec![position, velocity], None, none),
            (vec![], None, none),
        ] {
            let entity = Entity { components };
            let given = format!("The health of an entity with\n  {:?}", entity.components);
            let yours = if_it_panics(format_args!("{given}\n{cause}"), || entity.health());
            ensure!(
                yours == expected,
                "{given}\n  expected  {expected:?}\n  yours     {yours:?}\n{cause}"
            );
        }
    });
}

#[test]
fn the_living_stay_and_the_dead_go() {
    check(|| {
        expect_survivors(&[Some(5), Some(-3)]);
        expect_survivors(&[Some(-3), Some(1)]);
        expect_survivors(&[]);
    });
}

#[test]
fn zero_health_is_dead() {
    check(|| expect_survivors(&[Some(1), Some(0)]));
}

#[test]
fn loot_has_no_health_and_cannot_die() {
    check(|| expect_survivors(&[None, Some(8)]));
}

#[test]
fn two_dead_neighbours_both_go() {
    check(|| {
        expect_survivors(&[Some(-1), Some(-2), Some(9)]);
        expect_survivors(&[Some(-1), Some(9), Some(-2)]);
    });
}

#[test]
fn any_mix_of_living_dead_and_loot_is_cleared_up() {
    check(|| {
        let mut rng = Rng::with_seed(2);
        // Short lists first, so that a failure shows a small one.
        for count in (0..400).map(|round| 1 + round / 20) {
            let healths: Vec<_> =
                (0..count).map(|_| (rng.u8(..4) > 0).then(|| rng.i32(-9..12))).collect();
            expect_survivors(&healths);
        }
    });
}
