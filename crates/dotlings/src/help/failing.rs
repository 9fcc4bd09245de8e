//! From a finding to the gaps that most likely caused it.

use anyhow::Result;

use super::file::{Gap, Help};
use super::layout::Layout;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::judge::Finding;

/// How the kit's `check/panics.rs` begins its message about a `todo!()`. `FILE:LINE` follows.
const TODO_REACHED: &str = "There is a todo!() at ";

/// The indices of the gaps that `finding` points at, the likeliest first. `text` is what was checked.
pub fn failing_gaps(
    guide: &Guide,
    exercise: &Exercise,
    text: &str,
    finding: &Finding,
) -> Result<Vec<usize>> {
    let layout = Layout::new(&guide.marked(exercise)?, text);
    let help = Help::read(guide.course, exercise)?;
    Ok(choose(&layout, &help.gaps, &exercise.file_name(), finding))
}

/// The first open gap or, if none is open, all of them.
pub fn without_evidence(layout: &Layout) -> Vec<usize> {
    layout.first_open().map_or_else(|| (0..layout.gaps.len()).collect(), |gap| vec![gap])
}

fn choose(layout: &Layout, gaps: &[Gap], file_name: &str, finding: &Finding) -> Vec<usize> {
    let failed = finding.failed_check();
    let error_line = finding.first_error().and_then(|error| error.line_in(file_name));
    let todo_line = failed.and_then(|check| todo_line(&check.message, file_name));
    if let Some(gap) = error_line.or(todo_line).and_then(|line| layout.gap_at(line)) {
        return vec![gap];
    }

    let names_check = |gap: &Gap| failed.is_some_and(|check| gap.checks.contains(&check.name));
    let mut named: Vec<usize> =
        (0..layout.gaps.len()).filter(|&index| gaps.get(index).is_some_and(names_check)).collect();
    named.sort_by_key(|&index| !layout.gaps[index].is_open);
    if named.is_empty() { without_evidence(layout) } else { named }
}

/// The line of the `todo!()` that a check's message tells of, if it is in this file.
fn todo_line(message: &str, file_name: &str) -> Option<usize> {
    let (_, rest) = message.split_once(TODO_REACHED)?;
    let (file, line) = rest.lines().next()?.rsplit_once(':')?;
    line.trim_end_matches('.').parse().ok().filter(|_| file.ends_with(file_name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::help::layout::tests::three_gaps;
    use crate::judge::{Check, Verdict};

    #[test]
    fn a_todo_comes_before_the_checks_name_and_an_open_gap_before_an_edited_one() {
        let marked = three_gaps();
        let layout = Layout::new(&marked, &marked.starter.replacen("todo!()", "a * b", 1));
        let gaps = [vec!["sum", "all"], vec![], vec!["all"]].map(|checks| Gap {
            name: String::new(),
            checks: checks.into_iter().map(String::from).collect(),
            hints: Vec::new(),
        });
        for (name, message, expected) in [
            ("sum", "Wrong.", vec![0]),
            ("all", "Wrong.", vec![2, 0]),
            ("unnamed", "Wrong.", vec![1]),
            ("sum", "There is a todo!() at a/b.rs:13.\nReplace it.", vec![2]),
            ("sum", "There is a todo!() at a/helper.rs:13.\nReplace it.", vec![0]),
        ] {
            let check = Check {
                name: name.into(),
                verdict: Verdict::Failed,
                message: message.into(),
                output: String::new(),
            };
            let finding = Finding::Checked { checks: vec![check], all: 1, warnings: Vec::new() };
            assert_eq!(choose(&layout, &gaps, "b.rs", &finding), expected, "{name}: {message}");
        }
    }
}
