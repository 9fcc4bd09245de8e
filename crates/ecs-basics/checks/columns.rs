//! The hidden checks of ecs03, from the simplest to the hardest.
//!
//! Ship `n` has the position (n, 0.5), the velocity (0.25, n) and a health that no other ship in
//! its table has, so each value tells whose it is.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};

use super::{Position, Table, Velocity, health_system};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const COLUMNS: [&str; 3] = ["positions", "velocities", "healths"];

/// For each column, whose values it holds: "ABC" is ships 0, 1 and 2.
type Owners = [String; 3];

fn components(ship: usize) -> (Position, Velocity) {
    (Position { x: ship as f32, y: 0.5 }, Velocity { x: 0.25, y: ship as f32 })
}

/// Built without the learner's `push`, so that each check finds one thing.
fn table(healths: &[i32]) -> Table {
    let (positions, velocities) = (0..healths.len()).map(components).unzip();
    Table { positions, velocities, healths: healths.to_vec() }
}

fn letter(ship: usize) -> char {
    char::from(b'A' + ship as u8)
}

fn owners(yours: &Table, healths: &[i32]) -> Owners {
    fn column<T: PartialEq>(values: &[T], originals: &[T]) -> String {
        values
            .iter()
            .map(|value| {
                originals.iter().position(|original| original == value).map_or('?', letter)
            })
            .collect()
    }
    let whole = table(healths);
    [
        column(&yours.positions, &whole.positions),
        column(&yours.velocities, &whole.velocities),
        column(&yours.healths, healths),
    ]
}

fn draw(before: &str, expected: &str, yours: &Owners) -> String {
    let width = before.len().max(expected.len()).max(8) + 2;
    let rows = COLUMNS
        .iter()
        .zip(yours)
        .map(|(name, yours)| format!("  {name:12}{before:width$}{expected:width$}{yours}\n"));
    format!(
        "Each letter is one ship's value.\n  {:12}{:width$}{:width$}yours\n{}",
        "",
        "before",
        "expected",
        rows.collect::<String>()
    )
}

/// The column that disagrees with the other two.
fn out_of_step([positions, velocities, healths]: &Owners) -> Option<&'static str> {
    match (positions == velocities, positions == healths) {
        (true, true) => None,
        (true, false) => Some("healths"),
        (false, true) => Some("velocities"),
        (false, false) => Some("positions"),
    }
}

fn expect_swap_remove(rows: usize, row: usize) {
    let healths: Vec<i32> = (1..=rows as i32).collect();
    let mut yours = table(&healths);
    if_it_panics(
        format_args!(
            "That was `swap_remove({row})` on a table of length {rows}. The row to go may be the last one itself."
        ),
        || yours.swap_remove(row),
    );

    let before: String = (0..rows).map(letter).collect();
    let mut expected: Vec<char> = before.chars().collect();
    expected.swap_remove(row);
    let (expected, yours): (String, _) = (expected.into_iter().collect(), owners(&yours, &healths));
    let cause = match out_of_step(&yours) {
        Some(column) => format!("`{column}` is out of step with the other columns. Each must lose its row in the same way."),
        None if yours[0] == expected => return,
        None if yours[0] == before.replace(letter(row), "") => {
            "Every later row shifted down, which is slow in a long table. Only the last row should move.".to_owned()
        }
        None => "The last row should fill the hole, and the table be one row shorter.".to_owned(),
    };
    fail!("After `swap_remove({row})`. {}{cause}", draw(&before, &expected, &yours));
}

fn expect_survivors(healths: &[i32]) {
    let mut yours = table(healths);
    if_it_panics(
        format_args!(
            "The healths were {healths:?}. Each removal shortens the table: does your loop run past its new end?"
        ),
        || health_system(&mut yours),
    );

    let ships = 0..healths.len();
    let before: String = ships.clone().map(letter).collect();
    let expected: String = ships.clone().filter(|&ship| healths[ship] > 0).map(letter).collect();
    let yours = owners(&yours, healths);
    let wrong = ships.clone().find(|&ship| yours[0].contains(letter(ship)) != (healths[ship] > 0));
    let dead = healths.len() - expected.len();
    let cause = match (out_of_step(&yours), wrong.map(|ship| (letter(ship), healths[ship]))) {
        (Some(column), _) => format!(
            "`{column}` and the other columns are out of step. All must lose the same rows: use your `swap_remove`."
        ),
        (None, None) if yours[0].len() == expected.len() => return,
        (None, None) => "A ship is in the table twice, or its values were changed.".to_owned(),
        (None, Some((ship, 1..))) => format!(
            "{ship} was alive. Is the test the wrong way round, or a row number out of date?"
        ),
        (None, Some((ship, _))) if dead > 1 => {
            format!(
                "{ship} is dead and was skipped. When the last row moves into a hole, does your loop still look at it?"
            )
        }
        (None, Some((ship, health))) => {
            format!("{ship} has health {health}, and zero or below is dead.")
        }
    };
    fail!(
        "The healths are {healths:?}; the survivors may be in any order. {}{cause}",
        draw(&before, &expected, &yours)
    );
}

#[test]
fn a_pushed_ship_is_the_last_row_of_every_column() {
    check(|| {
        let healths = [30, 10, 20, -4, 7];
        let mut yours = Table::default();
        let mut expected = String::new();
        for (ship, &health) in healths.iter().enumerate() {
            let (position, velocity) = components(ship);
            yours.push(position, velocity, health);
            let before = expected.clone();
            expected.push(letter(ship));
            let found = owners(&yours, &healths);
            for (column, holds) in COLUMNS.iter().zip(&found) {
                ensure!(
                    *holds == expected,
                    "After pushing ship {}. {}Does `{column}` get its value, at the end?",
                    letter(ship),
                    draw(&before, &expected, &found)
                );
            }
        }
    });
}

#[test]
fn the_last_row_fills_the_hole_in_every_column() {
    check(|| expect_swap_remove(4, 1));
}

#[test]
fn any_row_can_be_removed_even_the_last_or_the_only_one() {
    check(|| (1..=9).for_each(|rows| (0..rows).for_each(|row| expect_swap_remove(rows, row))));
}

#[test]
fn ships_at_zero_or_below_are_destroyed() {
    check(|| {
        for healths in [&[][..], &[5, 1], &[5, -3], &[5, 0], &[-3, 5, 8]] {
            expect_survivors(healths);
        }
    });
}

#[test]
fn a_dead_ship_that_fills_a_hole_is_destroyed_too() {
    check(|| expect_survivors(&[-1, 5, -2]));
}

#[test]
fn the_columns_stay_in_step_through_any_battle() {
    check(|| {
        let mut rng = Rng::with_seed(3);
        // Short tables first, so that a failure shows a small one.
        for rows in (0..520).map(|round| 1 + round / 20) {
            let mut healths: Vec<i32> = (-20..20).collect();
            rng.shuffle(&mut healths);
            expect_survivors(&healths[..rows]);
        }
    });
}
