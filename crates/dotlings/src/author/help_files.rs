//! What `author verify` demands of a help file.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::cargo::{Build, Diagnostic};
use crate::course::Exercise;
use crate::guide::Guide;
use crate::help::{HINTS_PER_GAP, Help};
use crate::judge;

/// No gap has to name this check, because its message says all that there is to say.
const OWN_WORK: &str = "the_work_is_your_own";

/// What is missing or wrong, a sentence each. The notes still have to be [proved](note_fault).
pub fn faults(guide: &Guide, exercise: &Exercise) -> Result<Vec<String>> {
    let course = guide.course;
    let path = exercise.help_path();
    if !course.root.join(&path).exists() {
        let fault = (!are_complete(&exercise.hints))
            .then(|| format!("it needs three hints for each gap, in {path}"));
        return Ok(Vec::from_iter(fault));
    }
    let help = match Help::read(course, exercise) {
        Ok(help) => help,
        Err(error) => return Ok(vec![format!("{error:#}")]),
    };
    let checks = course.read(&exercise.checks_path()).unwrap_or_default();
    let gaps = guide.marked(exercise)?.gaps.len();
    let mut faults = faults_in(&help, gaps, &judge::check_names(&checks));
    if !exercise.hints.is_empty() {
        faults.push("it replaces the `hints` in lesson.toml, so remove those".to_owned());
    }
    Ok(faults.iter().map(|fault| format!("{path}: {fault}")).collect())
}

fn faults_in(help: &Help, gaps: usize, checks: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    if help.gaps.len() != gaps {
        faults.push(format!("it has {} [[gap]], and the solution has {gaps}", help.gaps.len()));
    }
    let mut names = BTreeSet::new();
    for gap in &help.gaps {
        let name = &gap.name;
        if name.trim().is_empty() || !names.insert(name) {
            faults.push(format!("each gap needs a name of its own, and {name:?} is not one"));
        }
        if !are_complete(&gap.hints) {
            faults.push(format!("the gap {name:?} needs three hints"));
        }
        for check in gap.checks.iter().filter(|check| !checks.contains(&check.as_str())) {
            faults.push(format!("the gap {name:?} names {check}, and there is no such check"));
        }
    }
    for &check in checks {
        let is_named = help.gaps.iter().flat_map(|gap| &gap.checks).any(|name| name == check);
        if !is_named && check != OWN_WORK {
            faults.push(format!("no gap names the check {check}"));
        }
    }
    for (number, note) in (1..).zip(&help.notes) {
        if note.text.trim().is_empty() {
            faults.push(format!("note {number} needs a `text`"));
        }
        if note.says.iter().all(|words| words.trim().is_empty()) {
            faults.push(format!("note {number} needs `says`: words of the compiler's error"));
        }
    }
    faults
}

fn are_complete(hints: &[String]) -> bool {
    hints.len() == HINTS_PER_GAP && hints.iter().all(|hint| !hint.trim().is_empty())
}

/// How the known answer of the note at `index`, built as `program`, fails to prove that note.
pub fn note_fault(
    help: &Help,
    index: usize,
    build: &Build,
    program: &str,
) -> Result<Option<String>> {
    let errors: Vec<&Diagnostic> = build.errors(program).collect();
    let in_answer = errors.iter().find(|error| error.is_in_answer());
    let Some(error) = in_answer.or(errors.first()) else {
        build.ensure_compiled(program)?;
        return Ok(Some("compiles".to_owned()));
    };
    let shown = match help.note_for(error) {
        Some(shown) if shown == index => return Ok(None),
        Some(other) => format!("note {}", other + 1),
        None => "no note".to_owned(),
    };
    let printed = console::strip_ansi_codes(&error.rendered);
    Ok(Some(format!("gets {shown}. Its first error is:\n{}", printed.trim_end())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fault_of_a_help_file_is_reported() {
        let help = toml::from_str(
            "gap = [{ name = 'f', checks = ['one', 'gone'], hints = ['a', 'b', 'c'] },
                    { name = 'f', checks = [], hints = ['a', 'b', ' '] }]
             note = [{ text = '', edits = [] }]",
        );
        assert_eq!(
            faults_in(&help.unwrap(), 3, &["one", "two", OWN_WORK]),
            [
                "it has 2 [[gap]], and the solution has 3",
                "the gap \"f\" names gone, and there is no such check",
                "each gap needs a name of its own, and \"f\" is not one",
                "the gap \"f\" needs three hints",
                "no gap names the check two",
                "note 1 needs a `text`",
                "note 1 needs `says`: words of the compiler's error",
            ]
        );
    }
}
