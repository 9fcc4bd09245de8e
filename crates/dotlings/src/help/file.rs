//! An exercise's help file, which has the hints for each gap and the notes on compiler errors.

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::cargo::Diagnostic;
use crate::course::{Course, Exercise};

/// A question, the approach and the steps.
pub const HINTS_PER_GAP: usize = 3;

/// The contents of `crates/LESSON/help/TOPIC.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Help {
    /// In the order of the exercise's file.
    #[serde(rename = "gap")]
    pub gaps: Vec<Gap>,
    #[serde(default, rename = "note")]
    pub notes: Vec<Note>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gap {
    /// It completes "Hint 1 of 3 for …".
    pub name: String,
    /// The checks whose failure most likely comes from this gap.
    pub checks: Vec<String>,
    pub hints: Vec<String>,
}

/// What the course has to say about a compiler error that the exercise usually causes.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// The error's code, such as `E0308`, if it has one.
    pub error: Option<String>,
    /// Texts that must all occur in the error, as the compiler prints it.
    #[serde(default)]
    pub says: Vec<String>,
    pub text: String,
    /// The edits of the solution that cause the error.
    pub edits: Vec<(String, String)>,
}

impl Help {
    /// An exercise with no help file has one entry for all its gaps, with the hints in `lesson.toml`.
    pub fn read(course: &Course, exercise: &Exercise) -> Result<Self> {
        let path = exercise.help_path();
        if course.root.join(&path).exists() {
            return toml::from_str(&course.read(&path)?)
                .with_context(|| format!("{path} is damaged"));
        }
        let name = exercise.id().to_owned();
        let whole = Gap { name, checks: Vec::new(), hints: exercise.hints.clone() };
        Ok(Self { gaps: vec![whole], notes: Vec::new() })
    }

    /// The index of the first note that matches `error`.
    pub fn note_for(&self, error: &Diagnostic) -> Option<usize> {
        let printed = console::strip_ansi_codes(&error.rendered);
        self.notes.iter().position(|note| {
            note.error.as_deref() == error.error_code()
                && note.says.iter().all(|words| printed.contains(words))
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_first_note_with_the_errors_code_and_all_its_words_is_chosen() {
        let help: Help = toml::from_str(
            "gap = []\nnote = [
                { error = 'E0308', says = ['found `f32`', 'expected `u8`'], text = '', edits = [] },
                { error = 'E0308', says = ['found `f32`'], text = '', edits = [] },
                { says = ['found'], text = '', edits = [] },
            ]",
        )
        .unwrap();
        for (code, rendered, expected) in [
            (Some("E0308"), "expected `u8`, \u{1b}[1mfound\u{1b}[0m `f32`", Some(0)),
            (Some("E0308"), "expected `i8`, found `f32`", Some(1)),
            (Some("E0308"), "expected `u8`, found `f64`", None),
            (Some("E0277"), "found `f32`", None),
            (None, "found `f32`", Some(2)),
            (Some("overflowing_literals"), "found", Some(2)),
        ] {
            let code = code.map(|code| json!({ "code": code }));
            let error = json!({
                "level": "error", "message": "", "code": code, "rendered": rendered, "spans": []
            });
            let error = serde_json::from_value(error).unwrap();
            assert_eq!(help.note_for(&error), expected, "{rendered}");
        }
    }
}
