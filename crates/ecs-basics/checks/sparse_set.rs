//! The hidden checks of ecs05, from the simplest to the hardest.
//!
//! The model is a plain list of owners and values, searched from the start. Sets are built from it
//! without the learner's `insert`, so that each check finds one thing.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};

use super::{Entity, Position, SparseSet, Velocity, movement_system};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const DT: f32 = 0.5;

fn entity(index: u32, generation: u32) -> Entity {
    Entity { index, generation }
}

fn name(entity: Entity) -> String {
    format!("{}:{}", entity.index, entity.generation)
}

fn names(entities: &[Entity]) -> String {
    format!("[{}]", entities.iter().copied().map(name).collect::<Vec<_>>().join(" "))
}

fn build<T>(model: impl IntoIterator<Item = (Entity, T)>) -> SparseSet<T> {
    let (entities, values): (Vec<Entity>, _) = model.into_iter().unzip();
    let length = entities.iter().map(|owner| owner.index + 1).max().unwrap_or(0);
    let rows = (0..length).map(|index| entities.iter().position(|owner| owner.index == index));
    SparseSet { rows: rows.collect(), entities, values }
}

/// These indices, at generation 0, with the values 10, 20, 30 and so on.
fn set_of(indices: &[u32]) -> SparseSet<i32> {
    build(indices.iter().zip(1..).map(|(&index, row)| (entity(index, 0), row * 10)))
}

fn model(set: &SparseSet<i32>) -> Vec<(Entity, i32)> {
    set.entities.iter().copied().zip(set.values.iter().copied()).collect()
}

fn entry(set: &SparseSet<i32>, index: usize) -> Option<usize> {
    set.rows.get(index).copied().flatten()
}

/// The first index at which the two `rows` differ. Spare `None`s at the end make no difference.
fn wrong_entry(expected: &SparseSet<i32>, yours: &SparseSet<i32>) -> Option<usize> {
    (0..expected.rows.len().max(yours.rows.len()))
        .find(|&index| entry(expected, index) != entry(yours, index))
}

fn same_rows(one: &SparseSet<i32>, other: &SparseSet<i32>) -> bool {
    one.entities == other.entities && one.values == other.values
}

fn draw(sets: &[(&str, &SparseSet<i32>)]) -> String {
    let mut lines = vec![["", "rows", "entities", "values"].map(String::from)];
    for (title, set) in sets {
        let rows: Vec<_> =
            set.rows.iter().map(|row| row.map_or("-".to_owned(), |row| row.to_string())).collect();
        lines.push([
            title.to_string(),
            format!("[{}]", rows.join(" ")),
            names(&set.entities),
            format!("{:?}", set.values),
        ]);
    }
    let [a, b, c] =
        [0, 1, 2].map(|column| lines.iter().map(|line| line[column].len() + 2).max().unwrap_or(0));
    let lines = lines.iter().map(|[title, rows, entities, values]| {
        format!("  {title:a$}{rows:b$}{entities:c$}{values}\n")
    });
    format!("A handle is written index:generation, and - is `None`.\n{}", lines.collect::<String>())
}

fn expect_row(set: &SparseSet<i32>, entity: Entity) {
    let (call, picture) = (format!("`row({})`", name(entity)), draw(&[("the set", set)]));
    let unchecked = entry(set, entity.index as usize);
    let cause = match unchecked {
        None if entity.index as usize >= set.rows.len() => {
            "An index past the end of `rows` has no row. `get` looks without panicking."
        }
        None => "This index has no row, so the `None` in `rows` is the answer.",
        Some(row) if set.entities[row] != entity => {
            "The row belongs to another generation. Do you compare its owner with the whole handle?"
        }
        Some(_) => {
            "`rows` goes by the entity's index, and `entities` by the row that you find there."
        }
    };
    let yours = if_it_panics(format_args!("That was {call}. {picture}{cause}"), || set.row(entity));
    let expected = set.entities.iter().position(|&owner| owner == entity);
    ensure!(
        yours == expected,
        "{call} should be {expected:?}; yours is {yours:?}. {picture}{cause}"
    );
}

fn expect_insert(yours: &mut SparseSet<i32>, entity: Entity, value: i32) {
    let (before, call) = (yours.clone(), format!("`insert({}, {value})`", name(entity)));
    let index = entity.index as usize;
    let cause = if index >= before.rows.len() {
        format!("`rows` must grow to a length of {} before it has an entry {index}.", index + 1)
    } else {
        "`rows` goes by the entity's index, and the other two by row.".to_owned()
    };
    if_it_panics(format_args!("That was {call}. {}{cause}", draw(&[("before", &before)])), || {
        yours.insert(entity, value);
    });

    let mut list = model(&before);
    match list.iter_mut().find(|(owner, _)| owner.index == entity.index) {
        Some(row) => *row = (entity, value),
        None => list.push((entity, value)),
    }
    let (expected, had_row) = (build(list), entry(&before, index).is_some());
    let cause = match wrong_entry(&expected, yours) {
        None if same_rows(&expected, yours) => return,
        _ if yours.entities.len() != yours.values.len() => {
            "`entities` and `values` are out of step. A new row goes into both."
        }
        _ if had_row && yours.values.len() > before.values.len() => {
            "This index had a row already, and now has two. Overwrite the one that is there."
        }
        _ if had_row && yours.values != expected.values => {
            "The row that was there should get the new value."
        }
        _ if had_row && yours.entities != expected.entities => {
            "The row still names the earlier generation. It needs its new owner too."
        }
        _ if !same_rows(&expected, yours) => "The entity and its value should be the new last row.",
        Some(wrong) if wrong >= yours.rows.len() && yours.rows.len() < before.rows.len() => {
            "`rows` got shorter, and forgot the higher indices. `resize` shrinks as well as grows."
        }
        Some(wrong) if wrong != index => {
            "Another index's entry in `rows` is wrong. Only this one should change, and new entries start as `None`."
        }
        _ if entry(yours, index) == Some(yours.values.len()) => {
            "The row number is one too high. Did you read the length after the push?"
        }
        _ => {
            "The row is right, but `rows` does not lead to it. Record it under the entity's index."
        }
    };
    fail!(
        "After {call}. {}{cause}",
        draw(&[("before", &before), ("expected", &expected), ("yours", yours)])
    );
}

fn expect_remove(yours: &mut SparseSet<i32>, entity: Entity) {
    let (before, call) = (yours.clone(), format!("`remove({})`", name(entity)));
    let mut list = model(&before);
    let row = list.iter().position(|&(owner, _)| owner == entity);
    let was_last = row.is_some_and(|row| row + 1 == list.len());
    let cause = match row {
        None => "The entity has no row, so there is nothing to do. Your own `row` can tell you.",
        Some(_) if was_last => "It was the last row itself, so nobody moved into its place.",
        Some(_) => {
            "After the swap-remove, the entity that moved is in the hole, and no longer at the end."
        }
    };
    let answer = if_it_panics(
        format_args!("That was {call}. {}{cause}", draw(&[("before", &before)])),
        || yours.remove(entity),
    );

    let value = row.map(|row| list.swap_remove(row).1);
    let mut expected = build(list);
    expected.rows.resize(before.rows.len(), None);
    let mut shifted = model(&before);
    shifted.retain(|&(owner, _)| owner != entity);
    let moved = row.and_then(|row| expected.entities.get(row));
    let cause = match wrong_entry(&expected, yours) {
        None if same_rows(&expected, yours) && answer == value => return,
        None if same_rows(&expected, yours) => format!("The set is right, but the answer should be {value:?}; yours is {answer:?}."),
        _ if row.is_none() => "This handle owns no row, so nothing should change. Your own `row` also checks the generation.".to_owned(),
        _ if !same_rows(&expected, yours) && same_rows(&build(shifted), yours) => "Every later row shifted down. Only the last row should move.".to_owned(),
        _ if !same_rows(&expected, yours) => "The last row should fill the hole, in both `entities` and `values`.".to_owned(),
        Some(wrong) if moved.is_some_and(|moved| moved.index as usize == wrong) => format!("The last row moved into the hole, and its owner's entry, `rows[{wrong}]`, was not mended."),
        Some(wrong) if wrong == entity.index as usize => format!(
            "`rows[{wrong}]` still gives the removed entity a row. {}",
            if was_last { "It was last, so nobody moved: did you mend its entry after clearing it?" } else { "Its entry must become `None`." }
        ),
        _ => "Only two entries of `rows` may change: the removed entity's, and the moved one's.".to_owned(),
    };
    fail!(
        "After {call}. {}{cause}",
        draw(&[("before", &before), ("expected", &expected), ("yours", yours)])
    );
}

/// Every entity has a position and a velocity unlike any other's, and all sums are exact.
fn expect_join(placed: &[Entity], moving: &[Entity]) {
    let start = |entity: Entity| Position { x: 100.0 * entity.index as f32, y: 7.0 };
    let speed = |entity: Entity| Velocity {
        x: 2.0 + 2.0 * entity.index as f32,
        y: -6.0 - 4.0 * entity.index as f32,
    };
    let step = |from: Position, by: Velocity, dt: f32| Position {
        x: from.x + by.x * dt,
        y: from.y + by.y * dt,
    };
    let mut positions = build(placed.iter().map(|&entity| (entity, start(entity))));
    let velocities = build(moving.iter().map(|&entity| (entity, speed(entity))));
    let story = format!(
        "Row by row, the positions belong to {} and the velocities to {}; `dt` is {DT}.",
        names(placed),
        names(moving)
    );
    if_it_panics(
        format_args!("{story}\nAn entity may be in one set and not in the other: skip it."),
        || {
            movement_system(&mut positions, &velocities, DT);
        },
    );

    ensure!(
        positions.entities.len() == placed.len(),
        "{story}\nThere were {} positions; you left {}. Movement only changes values.",
        placed.len(),
        positions.entities.len()
    );
    for (row, &entity) in placed.iter().enumerate() {
        let (from, moves) = (start(entity), moving.contains(&entity));
        let expected = if moves { step(from, speed(entity), DT) } else { from };
        let yours = positions.get(entity).copied();
        let moved_by = |other: &Entity| yours == Some(step(from, speed(*other), DT));
        let cause = if yours == Some(expected) {
            continue;
        } else if !moves
            && moving.iter().any(|other| other.index == entity.index && moved_by(other))
        {
            "It took the velocity of another generation. `get` and `get_mut` check the whole handle."
        } else if moving.get(row).is_some_and(moved_by) {
            "It took the velocity in the same row, which is another entity's. Two sets do not share an order, so `zip` cannot pair them."
        } else if !moves {
            "It has no velocity, so it should stay where it is."
        } else if yours == Some(from) && placed.len().max(moving.len()) > 1 {
            "It has both, and did not move. Does your loop stop early, where it should skip one entity and go on?"
        } else if yours == Some(from) {
            "It did not move. Are you changing a copy of the position?"
        } else if yours == Some(step(from, speed(entity), 1.0)) {
            "It moved by a whole second's worth. Is `dt` ignored?"
        } else {
            "Add its own velocity times `dt` to its position, once, in both x and y."
        };
        let show = |at: Position| format!("({}, {})", at.x, at.y);
        fail!(
            "{story}\n{} started at {} and should be at {}; yours is {}.\n{cause}",
            name(entity),
            show(from),
            show(expected),
            yours.map_or("gone".to_owned(), show)
        );
    }
}

#[test]
fn an_entity_finds_its_row_or_that_it_has_none() {
    check(|| {
        [2, 0, 1, 3, 9].into_iter().for_each(|index| expect_row(&set_of(&[2, 0]), entity(index, 0)))
    });
}

#[test]
fn a_row_is_looked_up_and_not_searched_for() {
    check(|| {
        // Only a search could find an entity that `rows` has forgotten.
        let mut set = set_of(&[2, 0, 1]);
        set.rows[0] = None;
        ensure!(
            set.row(entity(0, 0)).is_none(),
            "With its entry wiped from `rows`, `row(0:0)` should be None; yours still found it. {}Are you searching `entities`? That takes longer with every row. Ask `rows`.",
            draw(&[("the set", &set)])
        );
    });
}

#[test]
fn a_stale_handle_does_not_find_the_next_tenants_row() {
    check(|| {
        expect_row(&build([(entity(0, 1), 10)]), entity(0, 0));
        expect_row(&build([(entity(0, 1), 10)]), entity(0, 2));
    });
}

#[test]
fn an_inserted_value_is_the_last_row_whatever_its_index() {
    check(|| {
        let mut yours = set_of(&[]);
        for (index, value) in [(2, 10), (0, 20), (3, 30), (6, 40)] {
            expect_insert(&mut yours, entity(index, 0), value);
        }
    });
}

#[test]
fn an_index_never_has_two_rows() {
    check(|| {
        expect_insert(&mut set_of(&[1, 0]), entity(1, 0), 99);
        expect_insert(&mut set_of(&[1, 0]), entity(1, 1), 99);
    });
}

#[test]
fn the_row_that_fills_a_hole_can_still_be_found() {
    check(|| {
        expect_remove(&mut set_of(&[2, 0]), entity(2, 0));
        expect_remove(&mut set_of(&[3, 4, 0]), entity(3, 0));
    });
}

#[test]
fn the_last_or_only_row_can_be_removed() {
    check(|| {
        expect_remove(&mut set_of(&[1]), entity(1, 0));
        expect_remove(&mut set_of(&[2, 0]), entity(0, 0));
    });
}

#[test]
fn a_handle_with_no_row_removes_nothing() {
    check(|| {
        for index in [0, 1, 5] {
            expect_remove(&mut build([(entity(1, 1), 10)]), entity(index, 0));
        }
    });
}

#[test]
fn each_entity_moves_by_its_own_velocity() {
    check(|| {
        let [a, b] = [0, 1].map(|index| entity(index, 0));
        expect_join(&[a], &[a]);
        expect_join(&[a, b], &[b, a]);
    });
}

#[test]
fn only_entities_in_both_sets_move() {
    check(|| {
        let [a, b] = [0, 1].map(|index| entity(index, 0));
        expect_join(&[a, b], &[b]);
        expect_join(&[b], &[a, b]);
        expect_join(&[entity(0, 1)], &[a]);
    });
}

#[test]
fn the_index_stays_true_through_any_battle() {
    check(|| {
        let mut rng = Rng::with_seed(5);
        // Few slots first, so that a failure shows a small set.
        for slots in (0..100).map(|round| 2 + round / 10) {
            let (mut yours, mut generations) = (set_of(&[]), vec![1; slots]);
            let mut earlier = Vec::new();
            for _ in 0..40 {
                let slot = rng.usize(..slots);
                let [tenant, stale] =
                    [0, 1].map(|age| entity(slot as u32, generations[slot] - age));
                match rng.u8(..9) {
                    0..4 => expect_insert(&mut yours, tenant, rng.i32(1..100)),
                    4..6 => expect_remove(&mut yours, tenant),
                    6 => expect_remove(&mut yours, stale),
                    7 => generations[slot] += 1,
                    _ => earlier.clone_from(&yours.entities),
                }
                expect_row(&yours, tenant);
                expect_row(&yours, stale);
            }
            rng.shuffle(&mut earlier);
            expect_join(&yours.entities, &earlier);
        }
    });
}
