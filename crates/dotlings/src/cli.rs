//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::subject::NameOrFolder;

const EXAMPLES: &str = "\
Examples:
  dotlings init my-course          Write the course to a new folder
  dotlings                         Open your exercise, and check it on every save
  dotlings start 2                 The same, from lesson 2
  dotlings run ecs03 -- --picture ships.png
  dotlings race jobs04             Time your code against the solution's
  dotlings new my-game             Start a game of your own
  dotlings profile my-game         See where the time of a frame goes
  dotlings demo life --size 7000   Run a lesson's finished program

In any course, `cargo learn` does what `dotlings` does, with nothing installed.";

/// A hands-on course in data-oriented programming.
///
/// With no command, the guide shows your current exercise and checks it whenever you save.
#[derive(clap::Parser)]
#[command(version, after_help = EXAMPLES)]
// Cargo sets this for what it runs.
#[command(bin_name = if std::env::var_os("CARGO").is_some() { "cargo learn" } else { "dotlings" })]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    InCourse(InCourse),
    /// Show the machine code of your hot function, with its vector instructions marked
    Asm {
        #[command(flatten)]
        subject: NameOrFolder,
        /// Show only this function [default: all that are marked #[inline(never)]]
        #[arg(long, value_name = "NAME")]
        function: Option<String>,
    },
    /// Show where the time of a frame goes, as a table and a flame graph
    Profile(ProfileOptions),
    /// Write a small game of your own, which uses the course's libraries
    New {
        /// A folder that is new or empty
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write the whole course to a folder that is new or empty
    Init {
        /// The folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        origin: Origin,
    },
    /// Bring such a folder to this guide's version, keeping all of your work
    Update {
        #[command(flatten)]
        origin: Origin,
    },
    /// Print a script that completes `dotlings` commands in your shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The commands that need a course.
#[derive(clap::Subcommand)]
pub enum InCourse {
    /// Start the guide at an exercise or a lesson
    Start {
        /// An exercise, or a lesson by its number or name
        name: String,
    },
    /// Show every exercise, and which are done
    List {
        /// Print an array of {name, lesson, path, done}
        #[arg(long)]
        json: bool,
    },
    /// Check an exercise once (exit 0: passed, 1: not yet, 2: could not check)
    Check {
        #[command(flatten)]
        which: Which,
        /// Check every exercise
        #[arg(long, conflicts_with = "name")]
        all: bool,
        /// Print an array of {name, verdict}
        #[arg(long)]
        json: bool,
    },
    /// Watch your code at work, optimised
    Run {
        #[command(flatten)]
        which: Which,
        /// For the exercise's program, such as --picture FILE.png
        #[arg(last = true)]
        args: Vec<OsString>,
    },
    /// Show the next hint for the gap that is failing
    Hint {
        #[command(flatten)]
        which: Which,
    },
    /// Compare your file with the solution
    Solution {
        #[command(flatten)]
        which: Which,
        /// Show it although you have not passed yet
        #[arg(long)]
        reveal: bool,
    },
    /// Go back to the starter, keeping a copy of your file
    Reset {
        /// The exercise
        name: String,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Time your code against the solution's
    Race {
        #[command(flatten)]
        which: Which,
        /// Print one object: {name, verdict, ratio, spread, medal, noisy, yours_ms, solution_ms}
        #[arg(long)]
        json: bool,
    },
    /// Time a lesson's solutions on one piece of work, from the slowest to the finished program
    Ladder {
        /// A lesson by its number or name [default: the current one]
        lesson: Option<String>,
        /// Print an array of {program, label, ms, speed_up}
        #[arg(long)]
        json: bool,
    },
    /// Run a lesson's finished program, optimised
    #[command(disable_help_flag = true)]
    Demo {
        /// The program, such as life
        // `--help` after the name is the program's, so before it, it has to pass for a name.
        #[arg(allow_hyphen_values = true)]
        name: String,
        /// For the program; try --help
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Write a prediction in your notebook
    Predict {
        /// An exercise, or the name of one of its questions [default: the current exercise]
        #[arg(long, value_name = "NAME")]
        about: Option<String>,
        /// A number, or your own words
        #[arg(required = true, allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// Show your predictions, measurements and races, and write a page of their charts
    Notebook {
        /// Print an array of entries
        #[arg(long)]
        json: bool,
        /// Print a row for each entry
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Build the book and open it
    Book {
        /// Only print where it is
        #[arg(long)]
        no_open: bool,
    },
    /// Commands for people who work on the course
    #[command(subcommand)]
    Author(Author),
}

#[derive(clap::Args)]
pub struct Which {
    /// ecs01_components, ecs01, components or the file's path [default: the current exercise]
    pub name: Option<String>,
}

#[derive(clap::Args)]
pub struct ProfileOptions {
    #[command(flatten)]
    pub subject: NameOrFolder,
    /// NAME is a finished program, although an exercise has the same name
    #[arg(long, requires = "name", conflicts_with = "bin")]
    pub demo: bool,
    /// Update and draw this many frames [default: 300, or as many as take 3 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// Write the flame graph to this file [default: in target/course/profiles/]
    #[arg(long, value_name = "FILE.svg", value_parser = svg_file)]
    pub svg: Option<PathBuf>,
    /// Print an array of {name, calls, self_ms, allocations}
    #[arg(long)]
    pub json: bool,
    /// For the program
    #[arg(last = true)]
    pub args: Vec<OsString>,
}

/// The extension keeps a slip of the hand from replacing a source file.
fn svg_file(typed: &str) -> Result<PathBuf, &'static str> {
    let is_svg = typed.to_lowercase().ends_with(".svg");
    is_svg.then(|| typed.into()).ok_or("the name must end in .svg")
}

#[derive(clap::Args)]
pub struct Origin {
    /// Take the course from this clone or download [default: the one that this guide carries]
    #[arg(long, value_name = "DIR")]
    pub from: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
pub enum Author {
    /// Prove that starters fail, solutions pass, and wrong answers get their messages
    Verify {
        /// Only this exercise or lesson
        name: Option<String>,
        /// Only the hints and the notes on compiler errors, which is much quicker
        #[arg(long)]
        help_files: bool,
    },
    /// Write exercises/ from solutions/
    Sync,
    /// Build a .crate of the guide that carries the course, and print its path
    Package,
    /// Lay out the files of a new exercise
    New {
        /// Such as ecs04_handles
        name: String,
        /// The title of its chapter
        #[arg(long)]
        title: Option<String>,
        /// Its lesson [default: the one whose exercises start with the same letters]
        #[arg(long)]
        lesson: Option<String>,
    },
    /// Draw the book's pictures again from the code, and its charts from book/charts.toml
    Figures {
        /// Only those whose path holds this text
        only: Option<String>,
    },
}
