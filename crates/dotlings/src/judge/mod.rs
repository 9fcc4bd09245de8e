//! From a learner's text and its build to a verdict.

mod marked_output;
mod run;
mod signatures;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::cargo::{Build, Diagnostic};
use crate::course::{Course, Exercise};
use crate::marks::Marked;
use crate::process::Stop;
use crate::source::{Source, squeeze};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    Failed,
    CompileError,
    Timeout,
}

/// All that there is to tell about an exercise.
pub enum Finding {
    /// The file cannot be checked as it stands, for this reason.
    Unfit(String),
    DoesNotCompile {
        /// The compiler's errors in the learner's files.
        errors: Vec<Diagnostic>,
        /// Its errors in the checks or the view, which the learner does not see.
        hidden_errors: Vec<Diagnostic>,
        /// Declarations that the starter had and the file has lost.
        expected: Vec<String>,
    },
    Checked {
        /// The checks in order, as far as the first that did not pass.
        checks: Vec<Check>,
        /// How many checks there are.
        all: usize,
        /// The compiler's warnings in the learner's files.
        warnings: Vec<Diagnostic>,
    },
}

pub struct Check {
    pub name: String,
    pub verdict: Verdict,
    /// Why it did not pass or, if it did, what the checks cannot see.
    pub message: String,
    /// What the learner's code printed.
    pub output: String,
}

impl Finding {
    /// The compiler error that the learner is told about.
    pub fn first_error(&self) -> Option<&Diagnostic> {
        match self {
            Self::DoesNotCompile { errors, hidden_errors, .. } => {
                errors.first().or(hidden_errors.first())
            }
            Self::Unfit(_) | Self::Checked { .. } => None,
        }
    }

    /// The check at which the run stopped, if one did not pass.
    pub fn failed_check(&self) -> Option<&Check> {
        let Self::Checked { checks, .. } = self else { return None };
        checks.last().filter(|check| check.verdict != Verdict::Passed)
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unfit(_) => Verdict::Failed,
            Self::DoesNotCompile { .. } => Verdict::CompileError,
            Self::Checked { checks, .. } => {
                checks.last().map_or(Verdict::Failed, |check| check.verdict)
            }
        }
    }
}

/// Why `source` is not worth compiling, if it is not.
pub fn unfit(exercise: &Exercise, source: &Source) -> Option<Finding> {
    let (path, id) = (exercise.path(), exercise.id());
    let reset = format!("`cargo learn reset {id}` brings the starter back.");
    match source {
        Source::Missing => Some(Finding::Unfit(format!("{path} is missing. {reset}"))),
        Source::NotUtf8 => Some(Finding::Unfit(format!(
            "{path} is not UTF-8. Save it as UTF-8, which is all that Rust reads."
        ))),
        Source::Text(text) if text.trim().is_empty() => {
            Some(Finding::Unfit(format!("{path} is empty. {reset}")))
        }
        Source::Text(text) => {
            (!squeeze(text).contains(&squeeze(&checks_lines(exercise)))).then(|| detached(exercise))
        }
    }
}

/// Judges the program called `program` in `build`, which was compiled from `text` as a test.
pub fn judge(
    course: &Course,
    exercise: &Exercise,
    text: &str,
    build: &Build,
    program: &str,
    stop: Stop,
) -> Result<Finding> {
    let (errors, hidden_errors): (Vec<_>, Vec<_>) =
        build.errors(program).cloned().partition(Diagnostic::is_in_answer);
    if errors.is_empty() && hidden_errors.is_empty() {
        let folder = build.workspace.join(&exercise.folder);
        let warnings =
            build.warnings(program).filter(|said| said.is_in_answer()).cloned().collect();
        return run_checks(course, exercise, build.program(program)?, &folder, warnings, stop);
    }
    let mut expected = Vec::new();
    if !hidden_errors.is_empty() {
        let marked = Marked::read(&exercise.solution_path(), |path| course.read(path))?;
        // A type with a gap inside it is the learner's to change, as the solution does.
        let with_gaps = signatures::lost(&marked.given, &marked.solution);
        expected = signatures::lost(&marked.given, text);
        expected.retain(|declaration| !with_gaps.contains(declaration));
    }
    Ok(Finding::DoesNotCompile { errors, hidden_errors, expected })
}

fn run_checks(
    course: &Course,
    exercise: &Exercise,
    program: &Path,
    folder: &Path,
    warnings: Vec<Diagnostic>,
    stop: Stop,
) -> Result<Finding> {
    let hidden = course.read(&exercise.checks_path())?;
    let names = check_names(&hidden);
    let mut checks: Vec<Check> = Vec::new();
    for name in &names {
        let Some(check) = run::one_check(program, folder, name, stop)? else {
            return Ok(detached(exercise));
        };
        let passed = check.verdict == Verdict::Passed;
        checks.push(check);
        if !passed {
            break;
        }
    }
    Ok(Finding::Checked { checks, all: names.len(), warnings })
}

/// The tests in a file of checks, in its order, which is from the simplest to the hardest.
/// They are taken from that file and not from the program, so that none can go missing unseen.
pub fn check_names(checks: &str) -> Vec<&str> {
    let tests = checks.split("#[test]\n").skip(1);
    tests.filter_map(|test| Some(test.split_once("fn ")?.1.split_once('(')?.0)).collect()
}

/// The lines with which every exercise ends.
pub fn checks_lines(exercise: &Exercise) -> String {
    format!("#[cfg(test)]\n#[path = \"../../{}\"]\nmod checks;", exercise.checks_path())
}

fn detached(exercise: &Exercise) -> Finding {
    Finding::Unfit(format!(
        "The hidden checks did not run. {} must end with these lines, which bring them in:\n\n{}\n\n\
         Tests of your own are welcome beside them, in a module with another name.",
        exercise.path(),
        textwrap::indent(&checks_lines(exercise), "    "),
    ))
}
