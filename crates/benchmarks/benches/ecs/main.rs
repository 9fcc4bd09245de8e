//! Lesson 1's ECS against hecs, bevy_ecs, shipyard and flecs, and the shooter's collisions at scale.
//!
//! ```sh
//! cargo bench --package benchmarks --features ecs --bench ecs
//! cargo bench --package benchmarks --features ecs --bench ecs -- slices toggle 10000
//! ```
//!
//! A word keeps the rows whose names contain it, and a number keeps that size.

mod components;
mod report;
mod rows;
mod sides;
mod small_queries;
mod timing;
mod work;

use std::process::ExitCode;

use crate::report::Timed;
use crate::rows::Row;

fn main() -> ExitCode {
    let filter = Filter::from_arguments();
    let rows = rows::all();
    let every_size = rows.iter().flat_map(|row| row.sizes.iter().map(move |&size| (row, size)));
    let chosen: Vec<_> = every_size.filter(|&(row, size)| filter.keeps(row, size)).collect();
    if chosen.is_empty() {
        eprintln!("The filter matches nothing. These are the rows and their sizes:");
        for row in &rows {
            eprintln!("  {} {:?}", row.name, row.sizes);
        }
        return ExitCode::FAILURE;
    }

    report::print_times_heading();
    let results = chosen.into_iter().map(|(row, size)| run(row, size));
    let results: Vec<_> = results.inspect(report::print_times).collect();
    report::print_speeds(&results);
    ExitCode::SUCCESS
}

fn run(row: &Row, size: usize) -> Timed {
    let sides = row.entries.iter().map(|&(side, _)| side);
    let works = row.entries.iter().map(|(_, prepare)| prepare(size)).collect();
    let nanos = timing::measure(works).into_iter().map(|nanos| nanos / size as f64);
    Timed { row: row.name, size, nanos: sides.zip(nanos).collect() }
}

/// An empty list keeps everything.
#[derive(Default)]
struct Filter {
    words: Vec<String>,
    sizes: Vec<usize>,
}

impl Filter {
    fn from_arguments() -> Self {
        let mut filter = Self::default();
        // Cargo adds `--bench` to the arguments of every benchmark.
        for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
            match dotlings_numbers::whole(&argument) {
                Ok(size) => filter.sizes.push(size),
                Err(_) => filter.words.push(argument.to_lowercase()),
            }
        }
        filter
    }

    fn keeps(&self, row: &Row, size: usize) -> bool {
        let name = row.name.to_lowercase();
        let has_word = self.words.is_empty() || self.words.iter().any(|word| name.contains(word));
        let has_size = self.sizes.is_empty() || self.sizes.contains(&size);
        has_word && has_size
    }
}
