//! The book's live figures. Each is a [`Scene`] on a lesson's own library, with some controls.
//!
//! The scripts `book/live*.js` only turn the controls into HTML and show the picture. They talk to a
//! [`Session`].

mod control;
mod figures;
mod session;
mod sheet;

use dotlings_kit::Scene;

pub use control::{Control, Setting};
pub use figures::{NAMES, open};
pub use session::Session;
pub use sheet::Sheet;

/// A scene that the reader can change. It draws at any width from 300 pixels on.
pub trait Figure: Scene {
    /// The controls, as they now stand.
    fn controls(&self) -> Vec<Control>;

    /// Answers a change to the control with this [name](Control::name).
    fn set(&mut self, name: &str, setting: &Setting);

    /// What the picture shows, in a sentence.
    fn status(&self) -> String;

    /// Whether it changes as time passes.
    fn moves(&self) -> bool {
        true
    }

    /// Takes one step, such as one generation of Life. A figure that does not move has no steps.
    fn step(&mut self) {}

    /// Draws for a screen of any resolution. A figure that has text, or sizes in pixels, needs its
    /// own version.
    fn sketch(&self, sheet: &mut Sheet) {
        self.draw(sheet.canvas());
    }
}
