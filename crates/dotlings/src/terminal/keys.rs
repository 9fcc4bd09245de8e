//! Reading keys, in [raw mode](RawMode).

use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

use super::raw::{self, RawMode};
use super::screen::{self, Page, Scroll};
use super::tell;
use crate::process::{self, Interrupted};

/// How long to wait for a key before looking for anything else, such as a save or a signal.
pub const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A letter is in lower case.
    Char(char),
    Enter,
    Escape,
    Scroll(Scroll),
}

impl Key {
    /// Ctrl-C and Ctrl-D are `q`. Any other letter with Ctrl or Alt means nothing.
    pub fn of(event: KeyEvent) -> Option<Self> {
        let with_control = event.modifiers.contains(KeyModifiers::CONTROL);
        let with_alt = event.modifiers.contains(KeyModifiers::ALT);
        Some(match event.code {
            _ if is_interruption(event) => Self::Char('q'),
            // Windows reports AltGr as both, and some keyboards need it for `?` or `/`.
            KeyCode::Char(_) if with_control != with_alt => return None,
            KeyCode::Char(' ') | KeyCode::PageDown => Self::Scroll(Scroll::PageDown),
            KeyCode::Char(letter) => Self::Char(letter.to_ascii_lowercase()),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Up => Self::Scroll(Scroll::Up),
            KeyCode::Down => Self::Scroll(Scroll::Down),
            KeyCode::PageUp => Self::Scroll(Scroll::PageUp),
            KeyCode::Home => Self::Scroll(Scroll::Start),
            KeyCode::End => Self::Scroll(Scroll::End),
            _ => return None,
        })
    }
}

pub fn is_interruption(event: KeyEvent) -> bool {
    event.modifiers == KeyModifiers::CONTROL && matches!(event.code, KeyCode::Char('c' | 'd'))
}

/// The key pressed within `patience`. A key that scrolls is obeyed here, and not returned.
pub fn key(patience: Duration) -> Result<Option<Key>> {
    match press(patience)?.and_then(Key::of) {
        Some(Key::Scroll(scroll)) => {
            screen::update(|screen| screen.scroll(scroll));
            Ok(None)
        }
        key => Ok(key),
    }
}

/// Draws the screen, if it is open, and returns the key pressed within `patience`.
pub fn press(patience: Duration) -> Result<Option<KeyEvent>> {
    if process::signalled() {
        return Err(Interrupted.into());
    }
    raw::recover_from_stop()?;
    // Drawing fails only when the terminal has been closed.
    screen::draw().map_err(|_| Interrupted)?;
    // The first look is for keys that came in with the last one.
    if !has_event(Duration::ZERO)? && !has_event(patience)? {
        return Ok(None);
    }
    let event = event::read()?.as_key_press_event();
    if event == Some(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL)) {
        raw::suspend()?;
        return Ok(None);
    }
    Ok(event)
}

/// crossterm spins for ever on a terminal that has been closed, so the waiting is done here.
#[cfg(unix)]
fn has_event(patience: Duration) -> Result<bool> {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = std::io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
    // It fails when a signal comes, which the next call sees to.
    let _ = poll(&mut watched, Some(&patience.try_into()?));
    if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
        return Err(Interrupted.into());
    }
    Ok(event::poll(Duration::ZERO)?)
}

#[cfg(not(unix))]
fn has_event(patience: Duration) -> Result<bool> {
    Ok(event::poll(patience)?)
}

/// Asks a question that one key answers. Only `y` is yes.
pub fn confirm(question: &str) -> Result<bool> {
    let _raw = RawMode::enter()?;
    tell(format!("{question} (y/n)"));
    let menu = screen::update(|screen| std::mem::take(&mut screen.menu));
    let answer = loop {
        if let Some(key) = key(POLL)? {
            break key;
        }
    };
    screen::update(|screen| {
        screen.reply = Page::default();
        screen.menu = menu.unwrap_or_default();
    });
    Ok(answer == Key::Char('y'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_with_ctrl_or_alt_is_not_that_letter() {
        let key = |letter, modifiers| Key::of(KeyEvent::new(KeyCode::Char(letter), modifiers));
        for letter in ('a'..='z').filter(|letter| !"cd".contains(*letter)) {
            assert_eq!(key(letter, KeyModifiers::CONTROL), None);
            assert_eq!(key(letter, KeyModifiers::ALT), None);
        }
        assert_eq!(key('d', KeyModifiers::CONTROL), Some(Key::Char('q')));
        assert_eq!(key('S', KeyModifiers::SHIFT), Some(Key::Char('s')));
        assert_eq!(key('?', KeyModifiers::CONTROL | KeyModifiers::ALT), Some(Key::Char('?')));
    }
}
