//! Running one check in a process of its own, so that a crash, an endless loop or a line of
//! output can be pinned on it.
//!
//! The check writes its result to a file: a word, and on the lines after it a message. Nothing
//! that the learner's code prints can change that. The kit's `check/report.rs` is the other half.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{Check, Verdict, marked_output};
use crate::process::{self, Crash, Ending, Stop};

/// What was printed before this mark is the test harness's, or belongs to an earlier case.
const OUTPUT_STARTS: &str = "\u{1e}output\u{1e}\n";
/// A check ends itself at its time limit. The guide steps in only this much later.
const GRACE: Duration = Duration::from_secs(5);
/// If the guide did not run for this long, it was suspended.
const PAUSE: Duration = Duration::from_secs(1);

/// Runs the check in `folder`. `None` if the program has no such check.
pub fn one_check(program: &Path, folder: &Path, name: &str, stop: Stop) -> Result<Option<Check>> {
    loop {
        let last_look = Cell::new(Instant::now());
        let was_paused = Cell::new(false);
        let look = || {
            let is_late = last_look.replace(Instant::now()).elapsed() > PAUSE;
            was_paused.set(was_paused.get() || is_late);
            stop()
        };
        let check = run_once(program, folder, name, &look)?;
        // While the guide is suspended, a check that prints has to wait for it, and loses its time.
        let timed_out = check.as_ref().is_some_and(|check| check.verdict == Verdict::Timeout);
        if !(timed_out && was_paused.get()) {
            return Ok(check);
        }
    }
}

fn run_once(program: &Path, folder: &Path, name: &str, stop: Stop) -> Result<Option<Check>> {
    let seconds: u32 = match std::env::var("DOTLINGS_TIMEOUT") {
        Ok(text) => dotlings_numbers::whole(&text)
            .context("DOTLINGS_TIMEOUT must be a whole number of seconds")?,
        Err(_) => 10,
    };
    let report_file = program.with_extension(format!("{}.report", std::process::id()));
    let _ = fs::remove_file(&report_file);
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .args(["--exact", "--nocapture", "--test-threads=1", &format!("checks::{name}")])
        .env("DOTLINGS_GUIDE", "1")
        .env("DOTLINGS_REPORT", &report_file)
        .env("DOTLINGS_TIMEOUT", seconds.to_string())
        .env("RUST_BACKTRACE", "0");
    let limit = Duration::from_secs(seconds.into()) + GRACE;
    let ended = process::capture_after(OUTPUT_STARTS, command, Some(limit), stop);
    let report = fs::read_to_string(&report_file).unwrap_or_default();
    let _ = fs::remove_file(&report_file);
    let (status, printed) = ended?;
    let from_marks = marked_output::report(&printed).filter(|_| report.is_empty());
    let (report, printed) = from_marks.unwrap_or((report, &printed));

    let Some((word, message)) = report.split_once('\n') else {
        // Only a harness that came to its last line has looked for the check.
        let ending =
            status.map_or("out of time".to_owned(), |status| Ending::from(status).to_string());
        ensure!(
            printed.contains("test result:"),
            "the checks could not start ({ending}):\n{}",
            printed.trim()
        );
        return Ok(None);
    };
    let mut output = printed;
    let (verdict, message) = match (word, status) {
        ("passed", _) => (Verdict::Passed, message.to_owned()),
        ("failed", _) => (Verdict::Failed, message.to_owned()),
        ("timeout", _) => (Verdict::Timeout, message.to_owned()),
        (_, None) => {
            (Verdict::Timeout, format!("Still running after {seconds} s, so it was stopped."))
        }
        (_, Some(status)) => {
            let cause;
            (cause, output) = crash(status.into(), output);
            (Verdict::Failed, cause)
        }
    };
    Ok(Some(Check { name: name.to_owned(), verdict, message, output: output.to_owned() }))
}

/// Why a check ended without a word, and the output without the runtime's own last lines.
fn crash(ending: Ending, printed: &str) -> (String, &str) {
    let before = |runtime_says: &str| {
        printed.rsplit_once(runtime_says).map_or(printed, |(output, _)| output)
    };
    let too_deep = "The stack overflowed. Does a function call itself without end, or keep a huge array in a local variable?";
    if printed.contains("has overflowed its stack") {
        return (too_deep.to_owned(), before("\nthread '"));
    }
    if printed.contains("memory allocation of") {
        let cause = "The code ran out of memory: a check may hold 1 GiB. Does a collection grow without end?";
        return (cause.to_owned(), before("\nThe code asked for more"));
    }
    let cause = match ending {
        Ending::Exit(code) => format!(
            "The program ended with exit code {code} before the check was over. Does your code call `exit`?"
        ),
        Ending::Crash(Crash::StackOverflow) => too_deep.to_owned(),
        Ending::Crash(crash) => {
            format!("The program crashed before the check was over ({crash}).{}", question(crash))
        }
    };
    (cause, printed)
}

fn question(crash: Crash) -> &'static str {
    match crash {
        Crash::InvalidAccess => {
            " Does `unsafe` code use a pointer that is null, out of bounds or already freed?"
        }
        Crash::IllegalInstruction => {
            " Does `unsafe` code use an instruction set that this processor does not have?"
        }
        _ => "",
    }
}
