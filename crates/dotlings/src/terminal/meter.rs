//! The progress bar.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{note, screen, width};

/// Shows long work going on: as a bar on a terminal, in the status row of the full screen, and
/// elsewhere as a line now and then.
pub struct Meter {
    bar: ProgressBar,
    last_line: Cell<Instant>,
}

impl Meter {
    pub fn new(label: &str) -> Self {
        let is_on_screen = show_status(label);
        let bar = if is_on_screen { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
        let bar = bar.with_style(Self::style("")).with_prefix(label.to_owned());
        bar.enable_steady_tick(Duration::from_millis(120));
        Self { bar, last_line: Cell::new(Instant::now()) }
    }

    pub fn advance(&self, done: u64, all: u64, doing: &str) {
        // A check after a save is over before a bar could be read.
        if self.bar.elapsed() > Duration::from_secs(1) {
            self.bar.set_style(Self::style(if width() < 70 {
                "{pos}/{len} "
            } else {
                "[{bar:20}] {pos}/{len} "
            }));
            self.bar.set_length(all);
            self.bar.set_position(done);
            self.bar.set_message(doing.to_owned());
            self.now_and_then(&format!("{done}/{all} {doing}"));
        }
    }

    /// Says what is holding things up.
    pub fn explain(&self, reason: &str) {
        self.bar.set_message(reason.to_owned());
        self.now_and_then(reason);
    }

    fn now_and_then(&self, text: &str) {
        let line = format!("{}: {text}", self.bar.prefix());
        let is_due = self.last_line.get().elapsed() > Duration::from_secs(3);
        if !show_status(&line) && self.bar.is_hidden() && is_due {
            note(line);
            self.last_line.set(Instant::now());
        }
    }

    fn style(count: &str) -> ProgressStyle {
        let style = ProgressStyle::with_template(&format!(
            "{{spinner}} {{prefix}} {count}{{wide_msg:.dim}}"
        ));
        style.expect("the template is well formed").progress_chars("=> ").tick_chars("-\\|/ ")
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        screen::update(|screen| screen.status.clear());
    }
}

/// Returns `false` if the full screen is not open.
fn show_status(text: &str) -> bool {
    screen::update(|screen| screen.status = console::style(text).yellow().to_string()).is_some()
}
