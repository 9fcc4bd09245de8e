//! The results, as Markdown tables.

use crate::rows::FLAT_ARRAYS;
use crate::sides::{Bevy, Chunks, Flecs, Hecs, Shipyard, Side, Slabs};

const SIDES: [&str; 7] =
    [Slabs::NAME, Chunks::NAME, Hecs::NAME, Bevy::NAME, Shipyard::NAME, Flecs::NAME, FLAT_ARRAYS];

/// The cell of a side that lacks the feature.
const NO_ENTRY: &str = "none";

/// The times of one row at one size.
pub struct Timed {
    pub row: &'static str,
    pub size: usize,
    /// The name of each entry's side, and its nanoseconds an entity.
    pub nanos: Vec<(&'static str, f64)>,
}

impl Timed {
    /// The shortest time of any entry of these sides.
    fn best(&self, sides: &[&str]) -> Option<f64> {
        let entries = self.nanos.iter().filter(|(side, _)| sides.contains(side));
        entries.map(|&(_, nanos)| nanos).min_by(f64::total_cmp)
    }

    /// The faster peer's time divided by our time.
    fn speed(&self, ours: &str, peers: &[&str]) -> Option<f64> {
        Some(self.best(peers)? / self.best(&[ours])?)
    }
}

pub fn print_times_heading() {
    println!("Nanoseconds an entity, in the best sample:\n");
    println!("| Work | Entities | {} |", SIDES.join(" | "));
    println!("|---|---:|{}", "---:|".repeat(SIDES.len()));
}

pub fn print_times(timed: &Timed) {
    let cell = |side| timed.best(&[side]).map(three_digits).unwrap_or_default();
    println!("| {} | {} | {} |", timed.row, timed.size, SIDES.map(cell).join(" | "));
}

/// Prints a table for each rival, with a line for each row and a figure for each size.
pub fn print_speeds(results: &[Timed]) {
    println!("\nOur speed is a peer's time divided by our time, so a figure under 1 is a loss.");
    println!(
        "A cell has a figure for each size. \"{NO_ENTRY}\" means that the peer lacks the feature."
    );
    let rows = || results.chunk_by(|a, b| a.row == b.row);
    let rivals: [(&str, &[&str]); 3] = [
        ("the faster of hecs and bevy_ecs", &[Hecs::NAME, Bevy::NAME]),
        (Shipyard::NAME, &[Shipyard::NAME]),
        (Flecs::NAME, &[Flecs::NAME]),
    ];
    for (title, peers) in rivals {
        print_speeds_heading(title);
        rows().filter(|row| has_peer(row)).for_each(|row| print_speeds_row(row, peers));
    }
    for row in rows().filter(|row| row[0].best(&[FLAT_ARRAYS]).is_some()) {
        print_speeds_heading(FLAT_ARRAYS);
        print_speeds_row(row, &[FLAT_ARRAYS]);
    }
}

fn has_peer(row: &[Timed]) -> bool {
    row[0].nanos.iter().any(|(side, _)| ![Slabs::NAME, Chunks::NAME].contains(side))
}

fn print_speeds_heading(rival: &str) {
    println!("\nAgainst {rival}:\n");
    println!("| Work | Peer, ns | With slabs | With separate chunks |");
    println!("|---|---:|---:|---:|");
}

fn print_speeds_row(row: &[Timed], peers: &[&str]) {
    let name = row[0].row;
    let times = cell(row, |timed| timed.best(peers));
    let slabs = cell(row, |timed| timed.speed(Slabs::NAME, peers));
    let chunks = cell(row, |timed| timed.speed(Chunks::NAME, peers));
    // Where only some of the peers have the feature, the line names those that do not.
    let lacking = peers.iter().filter(|&&peer| peers.len() > 1 && row[0].best(&[peer]).is_none());
    let notes: String = lacking.map(|peer| format!(" ({peer} has {NO_ENTRY})")).collect();
    println!("| {name}{notes} | {times} | {slabs} | {chunks} |");
}

/// One figure for each size of a row.
fn cell(row: &[Timed], figure: impl Fn(&Timed) -> Option<f64>) -> String {
    let figures: Option<Vec<_>> = row.iter().map(|timed| figure(timed).map(three_digits)).collect();
    figures.map_or(NO_ENTRY.to_owned(), |figures| figures.join(" / "))
}

fn three_digits(number: f64) -> String {
    let decimals = match number {
        ..10.0 => 2,
        10.0..100.0 => 1,
        _ => 0,
    };
    format!("{number:.decimals$}")
}
