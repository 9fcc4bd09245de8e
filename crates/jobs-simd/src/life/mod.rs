//! Life on a finite grid, under any two-state rule, with its pattern files.

mod adders;
mod background;
mod density;
mod engine;
mod error;
mod grid;
pub(crate) mod kernel;
mod laws;
mod part;
mod pattern;
mod rule;
mod size;
mod tiles;

pub use background::Background;
pub use density::Density;
pub use engine::Life;
pub use error::Error;
pub use grid::{Edges, Grid};
pub use pattern::{Pattern, write_rle};
pub use rule::Rule;
pub use size::Size;
