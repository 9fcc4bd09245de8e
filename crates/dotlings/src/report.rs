//! Findings and progress, put into words.

use std::path::MAIN_SEPARATOR;

use console::style;

use crate::cargo::Diagnostic;
use crate::course::Exercise;
use crate::judge::{Check, Finding, Verdict};
use crate::terminal::{self, harmless, wrap};

const OUTPUT_LINES_SHOWN: usize = 12;
const OUTPUT_COLUMNS_SHOWN: usize = 200;

pub fn finding(exercise: &Exercise, finding: &Finding) -> String {
    finding_with(exercise, finding, |_| true)
}

/// For a small screen, where what matters must come first. It leaves out the checks that passed in
/// silence, and ends with `advice`.
pub fn briefly(exercise: &Exercise, finding: &Finding, advice: &str) -> String {
    let matters = |check: &Check| check.verdict != Verdict::Passed || !check.output.is_empty();
    let mut text = finding_with(exercise, finding, matters).trim_start().to_owned();
    if !advice.is_empty() {
        // A long error pushes the note out of view.
        if finding.verdict() == Verdict::CompileError {
            text = text.replacen('\n', " (the course has a note under this error)\n", 1);
        }
        text.extend(["\n\n", advice]);
    }
    text
}

fn finding_with(exercise: &Exercise, finding: &Finding, shown: fn(&Check) -> bool) -> String {
    let text = match finding {
        Finding::Unfit(reason) => {
            format!("{}\n{}", cross("Nothing could be checked"), wrap(reason, "  "))
        }
        Finding::DoesNotCompile { errors, hidden_errors, expected } => {
            compile_errors(errors, hidden_errors, expected)
        }
        Finding::Checked { checks, all, .. } => {
            let mut lines: Vec<String> =
                checks.iter().filter(|one| shown(one)).map(check).collect();
            lines.push(if finding.verdict() == Verdict::Passed {
                format!(
                    "\n{}",
                    style(format!("{} passed: all {all} checks.", exercise.id())).green().bold()
                )
            } else {
                format!(
                    "\n{}",
                    wrap(&format!("Not yet: stopped at check {} of {all}.", checks.len()), "")
                )
            });
            if finding.verdict() == Verdict::Passed {
                let notes = checks.iter().map(|check| &check.message).chain(&exercise.unseen);
                lines.extend(notes.filter(|note| !note.is_empty()).map(|note| wrap(note, "")));
            }
            lines.join("\n")
        }
    };
    with_paths_from_root(&text, &exercise.folder)
}

/// The compiler names files from inside `exercises/`; the learner's editor, from the root.
pub fn with_paths_from_root(text: &str, lesson_folder: &str) -> String {
    let from_root = format!("exercises/{lesson_folder}/");
    let from_inside = format!("{lesson_folder}{MAIN_SEPARATOR}");
    let mut pieces = text.split(&from_inside);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_inside_a_path = result.ends_with(['/', '\\']);
        result.extend([if is_inside_a_path { &*from_inside } else { &*from_root }, piece]);
    }
    result
}

fn check(check: &Check) -> String {
    let mut text = if check.verdict == Verdict::Passed {
        format!("{} {}", style("✓").green(), check.name)
    } else {
        format!("{}\n{}", cross(&check.name), wrap(&harmless(&check.message), "  "))
    };
    if !check.output.trim().is_empty() {
        text += &format!("\n  {}\n{}", style("Your code printed:").dim(), output(&check.output));
    }
    text
}

/// The start of what a program printed, set off by a bar.
pub fn output(printed: &str) -> String {
    first_lines(printed, OUTPUT_LINES_SHOWN)
}

/// As [`output`], with room for this many lines.
pub fn first_lines(printed: &str, most: usize) -> String {
    let printed = harmless(printed);
    let mut lines = printed.trim_matches('\n').lines();
    let cut = |line| console::truncate_str(line, OUTPUT_COLUMNS_SHOWN, "...");
    let mut shown: Vec<String> =
        lines.by_ref().take(most).map(|line| format!("  | {}", cut(line))).collect();
    if lines.next().is_some() {
        shown.push("  | ... (the rest is left out)".to_owned());
    }
    shown.join("\n")
}

fn compile_errors(
    errors: &[Diagnostic],
    hidden_errors: &[Diagnostic],
    expected: &[String],
) -> String {
    let mut parts = vec![cross("It does not compile")];
    // Later errors often follow from the first, and would push it off the screen.
    parts.extend(errors.first().map(diagnostic));
    if errors.len() > 1 {
        parts.push(wrap(
            &format!("Errors not shown: {}. Fix this one first.", errors.len() - 1),
            "",
        ));
    }
    if !expected.is_empty() {
        parts.push(wrap(
            "The hidden checks use your code by name, and expect to find this unchanged:",
            "",
        ));
        parts.extend(expected.iter().map(|declaration| textwrap::indent(declaration, "    ")));
    } else if let ([], [first, ..]) = (errors, hidden_errors) {
        let advice = "Put back whatever you renamed or removed outside the TODOs, such as a `derive` or a `use`.";
        parts.push(wrap(
            &format!("The hidden checks cannot use your code: {}.\n{advice}", first.message),
            "",
        ));
    }
    parts.join("\n\n")
}

/// An error or a warning as the compiler prints it.
pub fn diagnostic(said: &Diagnostic) -> String {
    let rendered =
        if console::colors_enabled() { said.rendered.clone() } else { harmless(&said.rendered) };
    rendered.trim_end().to_owned()
}

fn cross(title: &str) -> String {
    style(format!("✗ {title}")).red().bold().to_string()
}

/// The course's progress bar.
pub fn progress(done: usize, all: usize) -> String {
    progress_within(done, all, terminal::width())
}

/// As [`progress`], in fewer than this many columns.
pub fn progress_within(done: usize, all: usize, columns: usize) -> String {
    let count = format!("{done}/{all} done");
    let width = columns.saturating_sub(count.len() + 4).min(40);
    let filled = (width * done).div_ceil(all.max(1));
    format!(
        "[{}{}] {count}",
        style("#".repeat(filled)).green(),
        style("-".repeat(width - filled)).dim()
    )
}
