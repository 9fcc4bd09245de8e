//! Running a program: its flags, its files, its window and its frame loop.

#[cfg(feature = "window")]
pub mod easel;
pub mod files;
#[cfg(feature = "window")]
pub mod flags;
pub mod frames;
#[cfg(feature = "game")]
pub mod game;
#[cfg(feature = "window")]
mod key_names;
#[cfg(feature = "window")]
mod keyboard;
pub mod scene;
pub mod show;
#[cfg(feature = "window")]
mod tally;
#[cfg(feature = "window")]
mod wheel;
#[cfg(feature = "window")]
pub mod window;
