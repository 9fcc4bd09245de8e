//! Watch mode: show an exercise, check it whenever it is saved, and answer keys.
//!
//! A save is noticed by reading the open exercise and its helpers twenty times a second. That costs
//! next to nothing, and unlike file events it works the same for every editor, in WSL and in
//! containers.

mod hints;
mod introduction;
mod list;
mod menu;
mod other_saves;
mod visit;

use std::cell::{Cell, RefCell};

use anyhow::Result;

use self::introduction::Introduction;
use self::other_saves::OtherSaves;
use self::visit::Visit;
use crate::commands;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::terminal::screen::{self, FullScreen, Page};
use crate::terminal::{self, Key, tell};

/// What lasts from one [`Visit`] to the next.
struct Watch<'c> {
    guide: &'c Guide<'c>,
    other_saves: RefCell<OtherSaves<'c>>,
    /// Another exercise that was saved, and that `g` goes to.
    offered: Cell<Option<&'c Exercise>>,
    /// A key that was pressed while the guide was busy, and has yet to be answered.
    pending: Cell<Option<Key>>,
    /// Whether a save ended the learner's program, so that it is to be started again.
    reruns: Cell<bool>,
}

/// Opens the guide at `exercise`. With no terminal, checks it once.
pub fn run(guide: &Guide, exercise: &Exercise) -> Result<()> {
    if !terminal::is_interactive() {
        Introduction::of(guide, exercise)?.print(exercise);
        commands::check(guide, exercise, false)?;
        return commands::progress(guide);
    }

    let full_screen = FullScreen::open(&guide.course.root)?;
    let watch = Watch {
        guide,
        other_saves: RefCell::new(OtherSaves::new(guide.course)),
        offered: Cell::new(None),
        pending: Cell::new(None),
        reruns: Cell::new(false),
    };
    let mut exercise = exercise;
    while let Some(next) = Visit::new(&watch, exercise).run()? {
        if next.name != exercise.name {
            watch.leave_exercise();
        }
        exercise = next;
    }
    drop(full_screen);
    tell("Your progress is saved. `cargo run` brings you back.");
    Ok(())
}

impl Watch<'_> {
    fn leave_exercise(&self) {
        self.reruns.set(false);
        self.offered.set(None);
        self.other_saves.borrow_mut().forget();
        screen::update(|screen| {
            screen.hint = Page::default();
            screen.offer.clear();
        });
    }

    fn offer_other_saves(&self, open: &Exercise) {
        if let Some(saved) = self.other_saves.borrow_mut().look(open) {
            self.offered.set(Some(saved));
            let offer = format!("You saved {}. Press g to go there.", saved.name);
            screen::update(|screen| screen.offer = console::style(offer).yellow().to_string());
        }
    }
}
