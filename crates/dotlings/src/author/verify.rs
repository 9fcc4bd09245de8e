//! `author verify`: the proof that each exercise judges as it should.
//!
//! The starter, the solution and every known answer become programs of one scratch workspace. One
//! run of cargo builds them all, on all cores, and a later run builds only what has changed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::known::{self, KnownAnswers};
use super::{help_files, paperwork, sync};
use crate::cargo::{Build, Cargo};
use crate::course::{Course, Exercise};
use crate::guide::Guide;
use crate::help::Help;
use crate::judge::{self, Finding, Verdict};
use crate::scaffold::Scaffold;
use crate::terminal::{Meter, say};
use crate::{files, names, report};

const WORKSPACE: &str = "target/verify";

/// One text for an exercise, and what should come of it.
struct Case<'c> {
    exercise: &'c Exercise,
    /// Such as `the starter`.
    about: String,
    program: String,
    text: String,
    expected: Expected,
}

enum Expected {
    Pass,
    /// A failed check, and no warning from the compiler.
    CleanFailure,
    /// A failed check whose message holds these words.
    Message(String),
    /// A compiler error, under which the guide shows the note with this index.
    Note(usize),
}

/// With `only_help`, it proves the help files and nothing else.
pub fn verify(guide: &Guide, only: Option<&str>, only_help: bool) -> Result<bool> {
    let exercises = match only {
        Some(name) => exercise_or_lesson(guide.course, name)?,
        None => guide.course.exercises().collect(),
    };
    let mut faults = Vec::new();
    for (path, _) in sync::stale_files(guide)? {
        let is_chosen = only.is_none() || exercises.iter().any(|exercise| exercise.path() == path);
        if is_chosen && !only_help {
            faults.push(format!("{path} is not what `cargo learn author sync` writes"));
        }
    }
    let mut all_cases = Vec::new();
    for &exercise in &exercises {
        let (mut found, mut made) = if only_help {
            (help_files::faults(guide, exercise)?, Vec::new())
        } else {
            (paperwork::faults(guide, exercise)?, vec![cases(guide, exercise)])
        };
        made.extend(note_cases(guide, exercise)?.into_iter().map(|case| Ok(vec![case?])));
        for cases in made {
            match cases {
                Ok(cases) => all_cases.extend(cases),
                Err(error) => found.push(format!("{error:#}")),
            }
        }
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", exercise.name)));
    }

    if !all_cases.is_empty() {
        // A note's answer stops the compiler before it makes any code. So among the other cases it
        // costs no more than `cargo check` would, and it shares their dependencies.
        let build = build(guide, if only_help { "check" } else { "build" }, &all_cases)?;
        faults.extend(judge_all(guide.course, &build, &all_cases)?);
    }

    for fault in &faults {
        say(format!("✗ {fault}"));
    }
    say(format!(
        "Exercises: {}. Answers judged: {}. Faults: {}.",
        exercises.len(),
        all_cases.len(),
        faults.len()
    ));
    Ok(faults.is_empty())
}

fn exercise_or_lesson<'c>(course: &'c Course, name: &str) -> Result<Vec<&'c Exercise>> {
    match (names::exercise(course, name), names::lesson(course, name)) {
        (Err(_), Some(lesson)) => Ok(lesson.exercises.iter().collect()),
        (exercise, _) => Ok(vec![exercise?]),
    }
}

fn cases<'c>(guide: &Guide, exercise: &'c Exercise) -> Result<Vec<Case<'c>>> {
    let marked = guide.marked(exercise)?;
    let case = |suffix: &str, about: &str, text, expected| Case {
        exercise,
        about: about.to_owned(),
        program: format!("{}_{suffix}", exercise.name),
        text,
        expected,
    };
    let mut cases = vec![
        case("starter", "the starter", marked.starter, Expected::CleanFailure),
        case("solution", "the solution", marked.solution.clone(), Expected::Pass),
    ];
    let known = KnownAnswers::of(guide.course, exercise)?;
    let wrong =
        known.wrong.iter().map(|answer| ("wrong", answer, Expected::Message(answer.says.clone())));
    let right = known.right.iter().map(|answer| ("right", answer, Expected::Pass));
    for (index, (kind, answer, expected)) in wrong.chain(right).enumerate() {
        let about = format!("the {kind} answer {:?}", answer.about);
        cases.push(case(
            &format!("{kind}{index}"),
            &about,
            known::edit(&marked.solution, &about, &answer.edits)?,
            expected,
        ));
    }
    Ok(cases)
}

/// The known answer of each note, or why its edits do not apply.
fn note_cases<'c>(guide: &Guide, exercise: &'c Exercise) -> Result<Vec<Result<Case<'c>>>> {
    let solution = guide.marked(exercise)?.solution;
    // A damaged file has been reported with the other faults of help files.
    let notes = Help::read(guide.course, exercise).map(|help| help.notes).unwrap_or_default();
    let cases = notes.iter().enumerate().map(|(index, note)| {
        let about = format!("the answer of note {}", index + 1);
        Ok(Case {
            exercise,
            text: known::edit(&solution, &about, &note.edits)?,
            about,
            program: format!("{}_note{index}", exercise.name),
            expected: Expected::Note(index),
        })
    });
    Ok(cases.collect())
}

/// `command` is cargo's `build` or `check`.
fn build(guide: &Guide, command: &str, cases: &[Case]) -> Result<Build> {
    let course = guide.course;
    let folder = course.root.join(WORKSPACE);
    let programs = cases.iter().map(|case| (&*case.exercise.folder, &*case.program));
    for (path, text) in Scaffold::new(programs, |path| course.read(path)).manifests(WORKSPACE)? {
        files::write(&course.root.join(path), &text)?;
    }
    files::write(&folder.join("Cargo.lock"), &course.read("Cargo.lock")?)?;
    for case in cases {
        // This workspace lies one folder deeper than exercises/.
        let text = case.text.replace("#[path = \"../../", "#[path = \"../../../");
        files::write(
            &folder.join(&case.exercise.folder).join(format!("{}.rs", case.program)),
            &text,
        )?;
    }
    // `cargo test` stops at the first program that does not compile; this goes on.
    let words = [command, "--tests", "--keep-going", "--no-default-features"];
    // Each program is built once, and there are hundreds: keep them small.
    let lean = ["--config", "profile.dev.strip=true"];
    let features: BTreeSet<String> = (cases.iter())
        .flat_map(|Case { exercise, .. }| {
            let flag = |name| format!("--features=exercises-{}/{name}", exercise.folder);
            exercise.features.iter().map(flag)
        })
        .collect();
    let features: Vec<&str> = features.iter().map(String::as_str).collect();
    Cargo::new(
        "Building every answer",
        &folder,
        &guide.target().with_file_name("verify-build"),
        &[&words[..], &lean, &features].concat(),
    )
    .run(guide.stop)
}

/// The faults of the cases, in their order. They are judged on all cores.
fn judge_all(course: &Course, build: &Build, cases: &[Case]) -> Result<Vec<String>> {
    let meter = Meter::new("Judging");
    let next = &AtomicUsize::new(0);
    let mut faults = vec![None; cases.len()];
    thread::scope(|scope| {
        let (sender, judged) = mpsc::channel();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let sender = sender.clone();
            scope.spawn(move || {
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(case) = cases.get(index)
                    && sender.send((index, fault(course, build, case))).is_ok()
                {}
            });
        }
        drop(sender);
        for (done, (index, fault)) in (1..).zip(judged) {
            let Case { exercise, about, program, .. } = &cases[index];
            meter.advance(done, cases.len() as u64, program);
            faults[index] = fault?.map(|fault| format!("{}: {about} {fault}", exercise.name));
        }
        Ok(faults.into_iter().flatten().collect())
    })
}

/// How the case fell short, if it did.
fn fault(course: &Course, build: &Build, case: &Case) -> Result<Option<String>> {
    if let Expected::Note(index) = case.expected {
        let help = Help::read(course, case.exercise)?;
        return help_files::note_fault(&help, index, build, &case.program);
    }
    let finding = judge::judge(course, case.exercise, &case.text, build, &case.program, &|| false)?;
    let failure = match &finding {
        Finding::Checked { .. } => finding.failed_check(),
        Finding::DoesNotCompile { .. } => {
            let errors: String = build
                .errors(&case.program)
                .map(|error| console::strip_ansi_codes(&error.rendered))
                .collect();
            return Ok(Some(format!("does not compile:\n{errors}")));
        }
        Finding::Unfit(reason) => return Ok(Some(format!("cannot be checked: {reason}"))),
    };
    let shown = report::finding(case.exercise, &finding);
    Ok(match (&case.expected, failure) {
        (Expected::Pass, _) => {
            (finding.verdict() != Verdict::Passed).then(|| format!("does not pass:\n{shown}"))
        }
        (Expected::Note(_), _) => unreachable!("a note is proved above"),
        (_, None) => Some("passes".to_owned()),
        (Expected::CleanFailure, Some(_)) => build
            .warnings(&case.program)
            .next()
            .map(|warning| format!("has a warning: {}", warning.message)),
        (Expected::Message(words), Some(check)) => (!check.message.contains(words))
            .then(|| format!("fails without saying {words:?}:\n{shown}")),
    })
}
