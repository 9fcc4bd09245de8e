//! The figures, by the names that the chapters use.

mod archetypes;
mod board;
mod chunk;
mod life;
mod lines;
mod school;
mod terrain;

use crate::Figure;

pub const NAMES: [&str; 6] = ["archetypes", "chunk", "life", "lines", "school", "terrain"];

/// The figure of that name, as a reader first sees it.
pub fn open(name: &str) -> Option<Box<dyn Figure>> {
    Some(match name {
        "archetypes" => Box::new(archetypes::Archetypes::new()),
        "chunk" => Box::new(chunk::Chunk::new()),
        "life" => Box::new(life::Soup::new()),
        "lines" => Box::new(lines::Lines::new()),
        "school" => Box::new(school::School::new()),
        "terrain" => Box::new(terrain::Hills::new()),
        _ => return None,
    })
}
