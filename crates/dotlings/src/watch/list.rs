//! The list of exercises, which the learner moves through, searches and jumps from.

use anyhow::Result;
use console::{style, truncate_str};
use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::menu;
use crate::commands;
use crate::course::{Exercise, Lesson};
use crate::guide::Guide;
use crate::terminal::screen::{self, Page};
use crate::terminal::{self, Key, POLL};

/// How the learner left the list.
pub enum Choice<'c> {
    Exercise(&'c Exercise),
    /// With a key that the list has no use for. It does what it does outside the list.
    Key(Key),
}

pub struct List<'c> {
    entries: Vec<Entry<'c>>,
    search: Option<Input>,
    /// A position among the entries that [match](Self::matches).
    selected: usize,
}

struct Entry<'c> {
    lesson: &'c Lesson,
    exercise: &'c Exercise,
    passed: bool,
    has_medal: bool,
    is_new: bool,
}

impl<'c> List<'c> {
    /// This checks any exercise whose file has changed since its last verdict.
    pub fn new(guide: &Guide, lessons: &'c [Lesson], open: &Exercise) -> Result<Self> {
        let medals = commands::medals(guide);
        let new = guide.new_exercises()?;
        let mut entries = Vec::new();
        for lesson in lessons {
            for exercise in &lesson.exercises {
                entries.push(Entry {
                    lesson,
                    exercise,
                    passed: guide.is_done(exercise)?,
                    has_medal: medals.contains(exercise.id()),
                    is_new: new.iter().any(|other| other.name == exercise.name),
                });
            }
        }
        let selected = entries.iter().position(|entry| entry.exercise.name == open.name);
        Ok(Self { entries, search: None, selected: selected.unwrap_or(0) })
    }

    /// Shows the list until the learner leaves it, or until `must_close` says so.
    pub fn choose(mut self, must_close: impl Fn() -> bool) -> Result<Choice<'c>> {
        let choice = loop {
            self.show();
            if let Some(event) = terminal::press(POLL)? {
                if let Some(choice) = self.answer(event) {
                    break choice;
                }
            } else if must_close() {
                break Choice::Key(Key::Escape);
            }
        };
        screen::update(|screen| {
            screen.list = None;
            screen.input = None;
        });
        Ok(choice)
    }

    fn answer(&mut self, event: KeyEvent) -> Option<Choice<'c>> {
        let moves = [KeyCode::Up, KeyCode::Down, KeyCode::PageUp, KeyCode::PageDown];
        let is_typing = !moves.contains(&event.code) && !terminal::is_interruption(event);
        match (Key::of(event), &mut self.search) {
            (Some(Key::Enter), _) => {
                let entry = self.matches().nth(self.selected);
                return entry.map(|entry| Choice::Exercise(entry.exercise));
            }
            (Some(Key::Escape), Some(_)) => self.end_search(),
            (_, Some(search)) if is_typing => {
                if terminal::type_into(search, event) {
                    self.selected = 0;
                }
            }
            (Some(Key::Scroll(scroll)), _) => {
                let height = screen::update(|screen| screen.body_height()).unwrap_or(0);
                let last = self.matches().count().saturating_sub(1);
                self.selected = scroll.from(self.selected, last, height);
            }
            (Some(Key::Char('/')), _) => self.search = Some(Input::default()),
            (Some(Key::Char('l')), _) => return Some(Choice::Key(Key::Escape)),
            (key, _) => return key.map(Choice::Key),
        }
        None
    }

    /// Shows every entry again. The selected one stays selected.
    fn end_search(&mut self) {
        let name = self.matches().nth(self.selected).map(|entry| &entry.exercise.name);
        let position = self.entries.iter().position(|entry| Some(&entry.exercise.name) == name);
        self.selected = position.unwrap_or(0);
        self.search = None;
    }

    /// The entries that contain every word of the search, in any letter case.
    fn matches(&self) -> impl Iterator<Item = &Entry<'c>> {
        let words = self.search.as_ref().map_or("", Input::value).to_lowercase();
        self.entries.iter().filter(move |Entry { lesson, exercise, .. }| {
            let text = format!("{} {} {}", exercise.name, exercise.title, lesson.title);
            let text = text.to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        })
    }

    fn show(&self) {
        let name_width = self.entries.iter().map(|entry| entry.exercise.name.len()).max();
        let mut rows = vec![style("✓ passed  ★ won a medal in a race").dim().to_string()];
        let mut selected_row = 0;
        let mut lesson_number = None;
        for (position, entry) in self.matches().enumerate() {
            if lesson_number.replace(entry.lesson.number) != lesson_number {
                let heading = format!("Lesson {}: {}", entry.lesson.number, entry.lesson.title);
                rows.push(style(heading).bold().to_string());
            }
            if position == self.selected {
                selected_row = rows.len();
            }
            rows.push(entry.row(position == self.selected, name_width.unwrap_or(0)));
        }
        if lesson_number.is_none() {
            rows = vec!["No exercise matches.".to_owned()];
        }
        let width = terminal::width();
        let text = Vec::from_iter(rows.iter().map(|row| truncate_str(row, width, "…"))).join("\n");
        screen::update(|screen| {
            let height = screen.body_height();
            let list = screen.list.get_or_insert_with(Page::default);
            list.replace(text);
            // Two rows on each side show what comes next, and the heading above a first exercise.
            for row in [selected_row + 2, selected_row.saturating_sub(2), selected_row] {
                list.bring_into_view(row, height);
            }
            screen.input = self.search.clone();
            screen.menu = menu::for_list();
        });
    }
}

impl Entry<'_> {
    fn row(&self, is_selected: bool, name_width: usize) -> String {
        let Exercise { name, title, race, .. } = self.exercise;
        let pointer = if is_selected { ">" } else { " " };
        let pass = style(if self.passed { "✓" } else { " " }).green();
        let medal = style(if self.has_medal { "★" } else { " " }).yellow();
        let race = if *race { " (race)" } else { "" };
        let new = if self.is_new { " (new)" } else { "" };
        let text = style(format!("{name:name_width$}  {title}{race}{new}"));
        format!("{pointer} {pass} {medal} {}", if is_selected { text.reverse() } else { text })
    }
}
