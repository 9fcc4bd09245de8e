//! The full screen of watch mode.
//!
//! While the screen is open, whatever a command prints becomes the screen's [reply](Screen::reply).
//! So a command is written once, for the command line and for its key. The screen is drawn whenever
//! the guide waits for a key, and only the rows that have changed are sent to the terminal.

mod layout;
mod links;
mod page;

use std::io::{self, Write};
use std::panic;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

pub use self::layout::Screen;
use self::layout::{Frame, Size};
use self::links::Links;
pub use self::page::{Page, Scroll};
use super::raw::RawMode;

static OPEN: Mutex<Option<Open>> = Mutex::new(None);
/// Whether the terminal shows our screen. It has no lock, so that a panic can always read it.
static IS_SHOWN: AtomicBool = AtomicBool::new(false);

struct Open {
    screen: Screen,
    links: Links,
    /// What the terminal shows, if that is known.
    drawn: Option<(Size, Frame)>,
}

/// While this lives, the screen is open.
pub struct FullScreen {
    _raw: RawMode,
}

impl FullScreen {
    /// Paths on the screen become links to files in `root`.
    pub fn open(root: &Path) -> Result<Self> {
        let raw = RawMode::enter()?;
        *lock() = Some(Open { screen: Screen::default(), links: Links::new(root), drawn: None });
        // A message that is printed on our screen would vanish with it.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            hide();
            let _ = crossterm::terminal::disable_raw_mode();
            report_panic(info);
        }));
        show();
        Ok(Self { _raw: raw })
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        *lock() = None;
        hide();
    }
}

fn lock() -> MutexGuard<'static, Option<Open>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_open() -> bool {
    lock().is_some()
}

/// Changes the screen, if it is open. `change` must not print.
pub fn update<T>(change: impl FnOnce(&mut Screen) -> T) -> Option<T> {
    lock().as_mut().map(|open| change(&mut open.screen))
}

/// Switches the terminal to our screen, if that is open. The next [`draw`] draws every row.
pub(super) fn show() {
    if let Some(open) = lock().as_mut() {
        open.drawn = None;
        IS_SHOWN.store(true, Ordering::Relaxed);
        let _ = execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide);
    }
}

/// Switches the terminal back to what it showed before.
pub(super) fn hide() {
    if IS_SHOWN.swap(false, Ordering::Relaxed) {
        let _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
    }
}

/// Brings the terminal up to date, if the screen is open.
pub(super) fn draw() -> io::Result<()> {
    let mut guard = lock();
    let Some(Open { screen, links, drawn }) = guard.as_mut() else { return Ok(()) };
    let (rows, columns) = console::Term::stdout().size();
    let size = Size { columns: columns.into(), rows: rows.into() };
    let frame = screen.frame(size, links);
    let old = drawn.take().filter(|(old_size, _)| *old_size == size).map(|(_, old)| old);
    if old.as_ref() != Some(&frame) {
        let mut stdout = io::BufWriter::with_capacity(64 * 1024, io::stdout());
        queue!(stdout, Hide)?;
        for (number, row) in (0..).zip(&frame.rows) {
            if old.as_ref().is_none_or(|old| old.rows[usize::from(number)] != *row) {
                queue!(stdout, MoveTo(0, number), Clear(ClearType::CurrentLine), Print(row))?;
            }
        }
        if let Some((column, row)) = frame.cursor {
            queue!(stdout, MoveTo(column as u16, row as u16), Show)?;
        }
        stdout.flush()?;
    }
    *drawn = Some((size, frame));
    Ok(())
}
