//! Hints on the screen. The newest one is pinned under the verdict, and the others are on a page.

use anyhow::Result;

use crate::course::Exercise;
use crate::guide::Guide;
use crate::help::hints;
use crate::terminal::screen::{self, Page};
use crate::terminal::{say, tell};

/// Pins the newest hint that the learner has seen for the failing gap, if there is one.
pub fn pin(guide: &Guide, exercise: &Exercise) -> Result<()> {
    let newest = hints::seen(guide, exercise)?.pop().unwrap_or_default();
    screen::update(|screen| screen.hint = Page::new(newest));
    Ok(())
}

/// Shows the rest of a hint that did not fit, or else the next hint, or else all of them.
pub fn show_more(guide: &Guide, exercise: &Exercise) -> Result<()> {
    let is_cut = screen::update(|screen| screen.hint_is_cut() && !screen.reply_is_open());
    if is_cut == Some(true) {
        say(hints::seen(guide, exercise)?.pop().unwrap_or_default());
        tell("\nPress h again for more hints.");
    } else if !hints::reveal_next(guide, exercise)? {
        tell("These are all the hints for this gap. Press s to see the solution.\n");
        say(hints::seen(guide, exercise)?.join("\n\n"));
    }
    pin(guide, exercise)
}
