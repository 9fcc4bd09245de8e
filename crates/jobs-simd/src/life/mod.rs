//! Life on a finite grid, under any two-state rule, with its pattern files.

mod engine;
mod error;
mod grid;
mod kernel;
mod pattern;
mod rule;
mod size;

pub use engine::Life;
pub use error::Error;
pub use grid::{Edges, Grid};
pub use pattern::{Pattern, write_rle};
pub use rule::Rule;
pub use size::Size;
