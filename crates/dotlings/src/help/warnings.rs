//! What the compiler and Clippy have to say about the lines that the learner wrote.

use anyhow::Result;
use console::style;

use super::layout::Layout;
use crate::cargo::Diagnostic;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::report;
use crate::terminal::{harmless, wrap};

/// The first is shown whole, and the others take a line each.
const MOST_SHOWN: usize = 3;

/// The lints that correct code sets off while its function still has an open gap.
const CAUSED_BY_OPEN_GAPS: [&str; 4] =
    ["unused_variables", "unused_assignments", "unused_mut", "unreachable_code"];

/// Words of the lines in which the compiler only tells why a lint is turned on.
const ABOUT_LINT_LEVELS: [&str; 2] = ["on by default", "requested on the command line"];

/// The text for those of the compiler's `warnings` that are the learner's to act on.
pub fn from_compiler(
    guide: &Guide,
    exercise: &Exercise,
    warnings: &[Diagnostic],
) -> Result<String> {
    let mut own = about_own_lines(guide, exercise, warnings)?;
    // An ignored `Result` is the likeliest to be a mistake, so lesser warnings must not hide it.
    own.sort_by_key(|warning| warning.code() != Some("unused_must_use"));
    Ok(listing(
        "The compiler warns about your code. This does not change the verdict.",
        exercise,
        &own,
    ))
}

/// Clippy's advice about the learner's own lines. There is none if Clippy is not installed.
pub fn clippy(guide: &Guide, exercise: &Exercise) -> Result<String> {
    let mut advice = guide.lint(exercise)?;
    advice.retain(|warning| warning.code().is_some_and(|lint| lint.starts_with("clippy::")));
    let own = about_own_lines(guide, exercise, &advice)?;
    Ok(listing("Clippy has advice about your code. You do not have to follow it.", exercise, &own))
}

fn about_own_lines<'w>(
    guide: &Guide,
    exercise: &Exercise,
    warnings: &'w [Diagnostic],
) -> Result<Vec<&'w Diagnostic>> {
    if warnings.is_empty() {
        return Ok(Vec::new());
    }
    let source = guide.source(exercise)?;
    let layout = Layout::new(&guide.marked(exercise)?, source.text());
    let is_wanted = |warning: &&Diagnostic| {
        let lint = warning.code().unwrap_or_default();
        let is_own = match warning.line_in(&exercise.file_name()) {
            Some(line) => {
                let is_too_early =
                    CAUSED_BY_OPEN_GAPS.contains(&lint) && layout.is_in_unfinished_function(line);
                layout.learner_wrote(line) && !is_too_early
            }
            // The learner wrote every line of a helper file.
            None => warning.is_in_answer(),
        };
        is_own && !is_allowed(lint, source.text())
    };
    Ok(warnings.iter().filter(is_wanted).collect())
}

/// Whether `code` has an attribute that allows `lint`. The compiler ignores such an attribute for
/// the lints that the guide forces on.
fn is_allowed(lint: &str, code: &str) -> bool {
    let attributes = code.lines().map(str::trim).filter(|line| line.starts_with('#'));
    let lists = attributes.filter_map(|line| line.split_once("allow("));
    let mut names = lists.flat_map(|(_, list)| list.split([',', ')'])).map(str::trim);
    lint.starts_with("un") && names.any(|name| name == lint || name == "unused")
}

fn listing(heading: &str, exercise: &Exercise, warnings: &[&Diagnostic]) -> String {
    let Some((first, others)) = warnings.split_first() else {
        return String::new();
    };
    let mut lines = vec![style(wrap(heading, "")).yellow().bold().to_string()];
    let whole = report::diagnostic(first);
    let is_useful = |line: &&str| !ABOUT_LINT_LEVELS.iter().any(|words| line.contains(words));
    lines.extend(whole.lines().filter(is_useful).map(String::from));
    for warning in others.iter().take(MOST_SHOWN - 1) {
        if let Some((file, line)) = warning.place_in_answer() {
            let summary = format!("Also at {}:{line}: {}", file.display(), warning.message);
            lines.push(wrap(&harmless(&summary), ""));
        }
    }
    if warnings.len() > MOST_SHOWN {
        lines.push(format!("Warnings not shown: {}.", warnings.len() - MOST_SHOWN));
    }
    report::with_paths_from_root(&lines.join("\n"), &exercise.folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_attribute_that_names_the_lint_or_its_group_allows_it() {
        for (code, expected) in [
            ("    #[allow(dead_code, unused_mut)]", true),
            ("#![allow(unused)]", true),
            ("#[allow(unused_variables)]", false),
            ("// #[allow(unused_mut)]", false),
        ] {
            assert_eq!(is_allowed("unused_mut", code), expected, "{code}");
        }
    }
}
