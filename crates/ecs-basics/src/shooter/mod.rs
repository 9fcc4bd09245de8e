//! A space shooter on the lesson's ECS, with its data, its logic and its view apart.
//!
//! A [`Level`] is baked into entities. The [`Game`]'s systems change them. [`extract`] reads a draw
//! list out of them, and that is all that a window ever sees.
//!
//! ```
//! use ecs_basics::shooter::{Game, Level, autopilot};
//!
//! let mut game = Game::new(&Level::default(), 1);
//! for _ in 0..600 {
//!     game.step(autopilot(game.world()));
//! }
//! assert!(game.score() > 0);
//! ```

mod autopilot;
mod collisions;
mod components;
mod draw;
mod enemies;
mod game;
mod grid;
mod health;
mod level;
mod motion;
mod player;
mod prefabs;
#[cfg(test)]
mod tests;
mod waves;

pub use glam::Vec2;

pub use self::autopilot::autopilot;
pub use self::components::*;
pub use self::draw::{Figure, extract, figures};
pub use self::game::{Game, Systems};
pub use self::level::{Level, LevelError};
pub use self::player::Controls;
pub use self::prefabs::loot;
