//! Reads the numbers and choices that people type, in the same way for every program of Dotlings.
//!
//! `100_000`, `100,000`, `1e5` and `200000/2` are the same number. A spelling that could mean two
//! numbers is refused, and the [`Error`] shows a spelling that works. [`parse_from`] applies this to
//! all flags of a command line, so a flag needs no code of its own unless it holds several numbers.

#![warn(missing_docs)]

mod command;
mod decimal;
mod error;
mod number;

pub use command::parse_from;
pub use error::Error;
pub use number::{pair, quantity, whole};
