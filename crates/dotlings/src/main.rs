//! The guide: the one command that a learner of Dotlings runs.
//!
//! It knows no lesson. It reads each `lesson.toml` ([`course`]), drives cargo ([`cargo`]), runs the
//! hidden checks ([`judge`]) and remembers the verdicts ([`progress`]). The [`commands`] and the
//! [`watch`] mode are made of those. An installed guide also carries the course ([`release`]), and
//! [`author`] is for people who work on it.

mod answer;
mod assembly;
mod author;
mod book;
mod cargo;
mod chart;
mod cli;
mod commands;
mod course;
mod editor;
mod files;
mod guide;
mod help;
mod judge;
mod marks;
mod names;
mod notebook;
mod process;
mod profile;
mod progress;
mod project;
mod release;
mod report;
mod scaffold;
mod source;
mod stored;
mod subject;
mod terminal;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::cli::{Author, Cli, Command, InCourse};
use crate::course::Course;
use crate::guide::Guide;

fn main() -> ExitCode {
    let ran = dotlings_numbers::parse_from(std::env::args_os()).map_or_else(terminal::usage, run);
    match ran.and_then(|code| terminal::all_was_said().map(|()| code)) {
        Ok(code) => code,
        Err(error) if error.is::<process::Interrupted>() => ExitCode::from(130),
        Err(error) => {
            terminal::note(format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => return run_in_course(None),
        Some(Command::InCourse(command)) => return run_in_course(Some(command)),
        Some(Command::Asm { subject, function }) => {
            return commands::asm_of(&subject, function.as_deref()).map(exit_code);
        }
        Some(Command::New { folder }) => project::new(&folder)?,
        Some(Command::Profile(options)) => return commands::profile(&options),
        Some(Command::Init { folder, origin }) => release::init(&folder, origin.from.as_deref())?,
        Some(Command::Update { origin }) => release::update(origin.from.as_deref())?,
        Some(Command::Completions { shell }) => {
            commands::completions(shell, Course::find().ok().as_ref())
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn run_in_course(command: Option<InCourse>) -> Result<ExitCode> {
    let course = Course::find()?;
    let guide = Guide::new(&course, &|| false);
    let succeeded = match command {
        None => watch::run(&guide, guide.current()?).map(|()| true),
        Some(InCourse::Start { name }) => {
            watch::run(&guide, guide.starting_point(&name)?).map(|()| true)
        }
        Some(InCourse::List { json }) => commands::list(&guide, json).map(|()| true),
        Some(InCourse::Check { all: true, json, .. }) => commands::check_all(&guide, json),
        Some(InCourse::Check { which, json, .. }) => {
            commands::check(&guide, guide.pick(&which)?, json)
        }
        Some(InCourse::Run { which, args }) => {
            return commands::run(&guide, guide.pick(&which)?, &args);
        }
        Some(InCourse::Hint { which }) => {
            commands::hint(&guide, guide.pick(&which)?).map(|()| true)
        }
        Some(InCourse::Solution { which, reveal }) => {
            commands::solution(&guide, guide.pick(&which)?, reveal)
        }
        Some(InCourse::Reset { name, yes }) => {
            commands::reset(&guide, names::exercise(&course, &name)?, yes)
        }
        Some(InCourse::Race { which, json }) => commands::race(&guide, guide.pick(&which)?, json),
        Some(InCourse::Ladder { lesson, json }) => {
            commands::ladder(&guide, lesson.as_deref(), json).map(|()| true)
        }
        Some(InCourse::Demo { name, .. }) if name == "--help" || name == "-h" => {
            return run(Cli::parse_from(["dotlings", "help", "demo"]));
        }
        Some(InCourse::Demo { name, args }) => return commands::demo(&guide, &name, &args),
        Some(InCourse::Notebook { json, csv }) => {
            commands::notebook(&guide, json, csv).map(|()| true)
        }
        Some(InCourse::Predict { about, words }) => {
            commands::predict(&guide, about.as_deref(), &words.join(" ")).map(|()| true)
        }
        Some(InCourse::Book { no_open }) => book::book(&guide, None, !no_open).map(|()| true),
        Some(InCourse::Author(Author::Verify { name, help_files })) => {
            author::verify(&guide, name.as_deref(), help_files)
        }
        Some(InCourse::Author(Author::Package)) => author::package(&guide).map(|()| true),
        Some(InCourse::Author(Author::Sync)) => author::sync(&guide).map(|()| true),
        Some(InCourse::Author(Author::Figures { only })) => {
            author::figures(&guide, only.as_deref()).map(|()| true)
        }
        Some(InCourse::Author(Author::New { name, title, lesson })) => {
            author::new(&guide, &name, title.as_deref(), lesson.as_deref()).map(|()| true)
        }
    }?;
    Ok(exit_code(succeeded))
}

fn exit_code(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
