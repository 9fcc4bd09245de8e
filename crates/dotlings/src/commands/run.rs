use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Result, ensure};

use crate::course::Exercise;
use crate::guide::{Guide, Purpose};
use crate::judge::Finding;
use crate::notebook::lab;
use crate::source::Source;
use crate::terminal::{Meter, say, tell};
use crate::{process, report};

/// Room for an experiment's whole table.
const LINES_SHOWN: usize = 120;

/// Runs the learner's file on the guide's terminal, and passes its exit code on.
pub fn run(guide: &Guide, exercise: &Exercise, args: &[OsString]) -> Result<ExitCode> {
    let Some(mut command) = build(guide, exercise, args)? else {
        return Ok(ExitCode::FAILURE);
    };
    command.args(args);
    let status = as_experiment(guide, exercise, command, process::foreground)?;
    advise(exercise, status);
    Ok(exit_code(status))
}

/// Runs the learner's file for watch mode, which keeps the terminal and can stop it.
/// Returns whether the program ended well.
pub fn run_captured(guide: &Guide, exercise: &Exercise) -> Result<bool> {
    let Some(command) = build(guide, exercise, &[])? else { return Ok(false) };
    let status = as_experiment(guide, exercise, command, |command| {
        let _status_row =
            Meter::new("Running. Each save restarts it. Esc, or closing its window, stops it.");
        let (status, printed) = process::capture(command, None, guide.stop)?;
        if !printed.trim().is_empty() {
            say(report::first_lines(&printed, LINES_SHOWN));
        }
        Ok(status)
    })?;
    status.inspect(|&status| advise(exercise, status));
    Ok(status.is_some_and(|status| status.success()))
}

pub fn demo(guide: &Guide, name: &str, args: &[OsString]) -> Result<ExitCode> {
    let features = guide.course.features_for(name, args);
    let mut command = Command::new(guide.build_demo(name, Purpose::Screen(&features))?);
    command.args(args);
    let questions = guide.course.questions();
    lab::ask(
        guide,
        name,
        questions.filter(|question| args.is_empty() && question.demo.as_deref() == Some(name)),
    )?;
    let (status, readings) = lab::collect(guide, name, command, process::foreground);
    lab::write_down(guide, &readings);
    status.map(exit_code)
}

/// Asks for the exercise's predictions, lets `run` start its program, and writes its results down.
fn as_experiment<T>(
    guide: &Guide,
    exercise: &Exercise,
    command: Command,
    run: impl FnOnce(Command) -> Result<T>,
) -> Result<T> {
    let is_trusted = exercise.questions.is_empty() || guide.is_done(exercise)?;
    lab::ask(guide, exercise.id(), &exercise.questions)?;
    let (result, readings) = lab::collect(guide, exercise.id(), command, run);
    if is_trusted {
        lab::write_down(guide, &readings);
    } else if !readings.is_empty() {
        tell("These results go into your notebook once the exercise passes.");
    }
    result
}

fn build(guide: &Guide, exercise: &Exercise, args: &[OsString]) -> Result<Option<Command>> {
    let features = guide.course.features_for(&exercise.name, args);
    Ok(compiled(guide, exercise, Purpose::Screen(&features), say)?.map(Command::new))
}

/// The learner's program, or `None` if their file does not compile, after passing the errors to `show`.
pub(super) fn compiled(
    guide: &Guide,
    exercise: &Exercise,
    purpose: Purpose,
    show: fn(String),
) -> Result<Option<PathBuf>> {
    let (path, id) = (exercise.path(), exercise.id());
    ensure!(
        guide.source(exercise)? != Source::Missing,
        "{path} is missing; `cargo learn reset {id}` brings it back"
    );
    let build = guide.build(exercise, purpose)?;
    let errors: Vec<_> = build.errors(&exercise.name).cloned().collect();
    if !errors.is_empty() {
        let finding =
            Finding::DoesNotCompile { errors, hidden_errors: Vec::new(), expected: Vec::new() };
        show(report::finding(exercise, &finding));
        return Ok(None);
    }
    Ok(Some(build.program(&exercise.name)?.to_owned()))
}

fn advise(exercise: &Exercise, status: ExitStatus) {
    // Exit code 2 is the program's own refusal of its flags, and explains itself.
    if !status.success() && status.code() != Some(2) {
        tell(format!(
            "The program stopped early ({}). `cargo learn check {}` may say why.",
            process::Ending::from(status),
            exercise.id()
        ));
    }
}

fn exit_code(status: ExitStatus) -> ExitCode {
    ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1))
}
