//! Taking the terminal from the shell, and giving it back.

use anyhow::Result;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode, is_raw_mode_enabled};

use super::screen;
use crate::process;

/// While this lives, keys arrive one by one and are not echoed.
pub struct RawMode {
    was_raw: bool,
}

impl RawMode {
    pub fn enter() -> Result<Self> {
        process::signalled(); // from here on, a signal lets `drop` run
        was_continued(); // and a stop is noticed
        let was_raw = is_raw_mode_enabled()?;
        enable_raw_mode()?;
        Ok(Self { was_raw })
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        if !self.was_raw {
            let _ = disable_raw_mode();
        }
    }
}

/// Leaves raw mode and the full screen for as long as `task` takes.
pub fn lend<T>(task: impl FnOnce() -> T) -> Result<T> {
    screen::hide();
    disable_raw_mode()?;
    let result = task();
    was_continued();
    enable_raw_mode()?;
    screen::show();
    Ok(result)
}

/// Does what Ctrl-Z does outside raw mode: the shell takes over until the learner types `fg`.
#[cfg(unix)]
pub(super) fn suspend() -> Result<()> {
    use rustix::process::{Signal, kill_current_process_group};

    Ok(lend(|| kill_current_process_group(Signal::TSTP))??)
}

#[cfg(not(unix))]
pub(super) fn suspend() -> Result<()> {
    Ok(())
}

/// A shell resets the terminal when it finds that the guide has been stopped from outside.
pub(super) fn recover_from_stop() -> Result<()> {
    if was_continued() { lend(|| ()) } else { Ok(()) }
}

/// Whether the guide has been stopped and continued since the last call.
#[cfg(unix)]
fn was_continued() -> bool {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, LazyLock};

    static CONTINUED: LazyLock<Arc<AtomicBool>> =
        LazyLock::new(|| process::flag_for(&[signal_hook::consts::SIGCONT]));
    CONTINUED.swap(false, Ordering::Relaxed)
}

#[cfg(not(unix))]
fn was_continued() -> bool {
    false
}
