use anyhow::{Context, Result, ensure};

use crate::guide::Guide;
use crate::notebook::{csv::csv, guess, lab, page::page, text::text};
use crate::terminal::{note, say, tell};
use crate::{files, names};

/// Prints the notebook as JSON, as CSV, or else as text, and then also writes its page.
pub fn notebook(guide: &Guide, as_json: bool, as_csv: bool) -> Result<()> {
    let (contents, path) = (guide.notebook.read()?, guide.notebook.path());
    if let [first, ..] = contents.damaged[..] {
        note(format!(
            "warning: {} has damaged lines, which are skipped and kept: {}, from line {first} on",
            path.display(),
            contents.damaged.len()
        ));
    }
    let entries = &contents.entries;
    if as_json {
        say(serde_json::to_string(entries)?);
    } else if as_csv {
        say(csv(entries));
    } else {
        if entries.is_empty() {
            tell(
                "Your notebook is empty. Races, ladders, predictions and lesson 5's runs go into it.\n",
            );
        }
        say(text(entries) + "Its charts are in this page:");
        let path = path.with_extension("html");
        files::write(&path, &page(guide.course, entries))?;
        say(path.to_string_lossy());
    }
    Ok(())
}

/// Writes down a prediction about an exercise, or about the question of that name.
pub fn predict(guide: &Guide, about: Option<&str>, words: &str) -> Result<()> {
    ensure!(!words.trim().is_empty(), "the prediction is empty");
    let asker = guide.course.exercises().find(|exercise| {
        exercise.questions.iter().any(|question| Some(question.name.as_str()) == about)
    });
    let (exercise, question) = match (asker, about) {
        (Some(exercise), question) => (exercise, question),
        (None, Some(name)) => {
            (names::exercise(guide.course, name).context("that is no question's name")?, None)
        }
        (None, None) => (guide.current()?, None),
    };
    let name = question.unwrap_or(&exercise.name);
    guide.notebook.add(&[lab::prediction(exercise.id(), name, words.trim())])?;
    tell(format!("Your prediction about {name} is in your notebook."));
    if let Some(remark) = guess::remark(words).filter(|_| guess::has_digit(words)) {
        tell(remark);
    }
    Ok(())
}
