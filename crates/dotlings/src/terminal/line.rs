//! Letting the learner type a line. The editing is `tui_input`'s.

use std::io;

use anyhow::Result;
use console::{measure_text_width, truncate_str};
use crossterm::cursor::MoveToColumn;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use tui_input::{Input, InputRequest};

use super::keys::{POLL, is_interruption, press};
use super::raw::RawMode;
use super::{say, screen, width};
use crate::process::Interrupted;

const PROMPT: &str = "> ";

/// Lets the learner type one line. Escape gives an empty one.
pub fn line() -> Result<String> {
    let _raw = RawMode::enter()?;
    let typed = edit();
    // On the full screen, the question goes with the answer. Elsewhere both stay, as lines do.
    let was_on_screen = screen::update(|screen| {
        screen.input = None;
        screen.reply = screen::Page::default();
    });
    if was_on_screen.is_none() {
        say("");
    }
    typed
}

fn edit() -> Result<String> {
    let mut input = Input::default();
    loop {
        show(&input)?;
        let event = loop {
            if let Some(event) = press(POLL)? {
                break event;
            }
        };
        match event.code {
            _ if is_interruption(event) => return Err(Interrupted.into()),
            KeyCode::Enter => return Ok(input.value().trim().to_owned()),
            KeyCode::Esc => return Ok(String::new()),
            _ => type_into(&mut input, event),
        };
    }
}

/// Returns whether the key changed the text.
///
/// `tui_input` has such a table too, but only with features of crossterm that are slow to build.
pub fn type_into(input: &mut Input, event: KeyEvent) -> bool {
    // Windows reports AltGr as Ctrl and Alt together.
    let with_control = event.modifiers == KeyModifiers::CONTROL;
    let request = match (event.code, with_control) {
        (KeyCode::Char(letter), false) => InputRequest::InsertChar(letter),
        (KeyCode::Left, false) => InputRequest::GoToPrevChar,
        (KeyCode::Right, false) => InputRequest::GoToNextChar,
        (KeyCode::Left, true) => InputRequest::GoToPrevWord,
        (KeyCode::Right, true) => InputRequest::GoToNextWord,
        (KeyCode::Home, _) | (KeyCode::Char('a'), true) => InputRequest::GoToStart,
        (KeyCode::End, _) | (KeyCode::Char('e'), true) => InputRequest::GoToEnd,
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => InputRequest::DeletePrevChar,
        (KeyCode::Delete, _) => InputRequest::DeleteNextChar,
        (KeyCode::Char('w'), true) => InputRequest::DeletePrevWord,
        (KeyCode::Char('u'), true) => InputRequest::DeleteLine,
        _ => return false,
    };
    input.handle(request).is_some_and(|changed| changed.value)
}

fn show(input: &Input) -> io::Result<()> {
    if screen::update(|screen| screen.input = Some(input.clone())).is_some() {
        return Ok(());
    }
    let (row, cursor) = row(input, width());
    let rest = Clear(ClearType::UntilNewLine);
    execute!(io::stdout(), MoveToColumn(0), Print(row), rest, MoveToColumn(cursor as u16))
}

/// The part of the line around the cursor that fits in one row, and the cursor's column.
pub(super) fn row(input: &Input, width: usize) -> (String, usize) {
    // The cursor needs a column of its own after the last letter.
    let scrolled = input.visual_scroll(width.saturating_sub(PROMPT.len() + 1));
    let text = input.value();
    let mut starts = text.char_indices().map(|(at, _)| at);
    let start = starts.find(|&at| measure_text_width(&text[..at]) >= scrolled);
    let row = format!("{PROMPT}{}", &text[start.unwrap_or(text.len())..]);
    let cursor = PROMPT.len() + input.visual_cursor().saturating_sub(scrolled);
    (truncate_str(&row, width, "").into_owned(), cursor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_shows_the_part_around_the_cursor() {
        let input = Input::new("abcdefghij".to_owned());
        assert_eq!(row(&input, 8), ("> fghij".to_owned(), 7));
        assert_eq!(row(&input.with_cursor(1), 8), ("> abcdef".to_owned(), 3));
    }
}
