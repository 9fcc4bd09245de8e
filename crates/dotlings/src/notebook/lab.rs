//! Predict, then measure: how entries get into the notebook as the learner works.
//!
//! A notebook that cannot be used costs a warning, and never the run or the race.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::process::{self, Command};

use anyhow::Result;
use console::style;

use super::{Entry, Kind, Predictions, guess};
use crate::course::Question;
use crate::guide::Guide;
use crate::stored;
use crate::terminal::{self, harmless, note, tell};

/// The most that one run may hand over: some twenty thousand readings.
const MAX_READINGS_MIB: u64 = 1;

/// Asks each question about which the notebook has nothing yet, if someone is there to answer.
/// Returns whether it asked any.
pub fn ask<'q>(
    guide: &Guide,
    source: &str,
    questions: impl IntoIterator<Item = &'q Question>,
) -> Result<bool> {
    if !terminal::is_interactive() {
        return Ok(false);
    }
    let Ok(known) = guide.notebook.read() else { return Ok(false) };
    let mut asked = 0;
    let is_open =
        |question: &&Question| known.entries.iter().all(|entry| entry.name != question.name);
    for Question { name, text, .. } in questions.into_iter().filter(is_open) {
        asked += 1;
        tell(format!(
            "{} {text} (Never graded. Enter alone skips.)",
            style("Predict:").yellow().bold()
        ));
        let answer = terminal::line()?;
        if !answer.is_empty() {
            if let Some(remark) = guess::remark(&answer) {
                tell(remark);
            }
            keep(guide, &[prediction(source, name, &answer)]);
        }
    }
    Ok(asked > 0)
}

/// A prediction in the learner's words, with their number if that is what they typed.
pub fn prediction(source: &str, name: &str, words: &str) -> Entry {
    Entry {
        label: words.to_owned(),
        value: guess::number_in(words).ok(),
        ..Entry::new(Kind::Prediction, source, name)
    }
}

/// Lets `run` start the command, and returns the readings that the program handed over, even if it
/// was cut short. The kit's `notebook` module is the other half.
pub fn collect<T>(
    guide: &Guide,
    source: &str,
    mut command: Command,
    run: impl FnOnce(Command) -> T,
) -> (T, Vec<Entry>) {
    let tray = guide.target().join(format!("readings.{}", process::id()));
    let _ = fs::remove_file(&tray);
    command.env("DOTLINGS_READINGS", &tray);
    let result = run(command);
    let text = File::open(&tray).and_then(|file| stored::text_of(&file, MAX_READINGS_MIB));
    if text.as_ref().is_err_and(|error| error.kind() == ErrorKind::FileTooLarge) {
        note(format!(
            "warning: not written in the notebook: the readings are past the limit of {MAX_READINGS_MIB} MiB"
        ));
    }
    let text = text.unwrap_or_default();
    let _ = fs::remove_file(&tray);
    let blank = Entry::new(Kind::Measurement, source, "");
    (result, text.lines().filter_map(|line| reading(line, &blank)).collect())
}

fn reading(line: &str, blank: &Entry) -> Option<Entry> {
    let [name, value, unit, label, x, x_unit, low, high] =
        *Vec::from_iter(line.split('\t')).first_chunk()?;
    let number = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
    Some(Entry {
        name: name.to_owned(),
        value: Some(number(value)?),
        unit: unit.to_owned(),
        label: label.to_owned(),
        x: number(x),
        x_unit: x_unit.to_owned(),
        spread: number(low).zip(number(high)).map(Into::into),
        ..blank.clone()
    })
}

/// Adds results, and says on stderr how each compares with its prediction.
pub fn write_down(guide: &Guide, results: &[Entry]) {
    if results.is_empty() || !keep(guide, results) {
        return;
    }
    let known = guide.notebook.read().unwrap_or_default().entries;
    let predictions = Predictions::among(&known);
    for result in results {
        if let Some(prediction) = predictions.about(result) {
            let (name, words) = (&result.name, &prediction.label);
            note(harmless(&format!(
                "{name}: you predicted {words}, and measured {}.",
                result.result()
            )));
        }
    }
    if terminal::is_interactive() {
        note("Written in your notebook: `cargo learn notebook`.");
    }
}

fn keep(guide: &Guide, entries: &[Entry]) -> bool {
    let kept = guide.notebook.add(entries);
    kept.inspect_err(|error| note(format!("warning: not written in the notebook: {error:#}")))
        .is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_that_is_cut_short_or_no_number_is_left_out() {
        let blank = Entry::new(Kind::Measurement, "", "");
        let whole = reading("wall\t1.5\tns\tchase\t64\tbytes\t1\t2", &blank).unwrap();
        assert_eq!((whole.result().as_str(), whole.x), ("1.5 ns (1 to 2)", Some(64.0)));
        assert!(
            ["wall\t1.5\tn", "a\tNaN\t\t\t\t\t\t", ""]
                .iter()
                .all(|line| reading(line, &blank).is_none())
        );
    }
}
