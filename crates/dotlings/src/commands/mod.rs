//! The learner's commands. Watch mode's keys call the same functions.
//!
//! One that returns `false` ends the guide with exit code 1; an error ends it with 2.

mod asm;
mod check;
mod completions;
mod hint;
mod ladder;
mod list;
mod notebook;
mod profile;
mod race;
mod reset;
mod run;
mod solution;

pub use asm::{asm, asm_of};
pub use check::{check, check_all};
pub use completions::completions;
pub use hint::hint;
pub use ladder::ladder;
pub use list::{list, progress};
pub use notebook::{notebook, predict};
pub use profile::profile;
pub use race::{medals, race};
pub use reset::reset;
pub use run::{demo, run, run_captured};
pub use solution::solution;
