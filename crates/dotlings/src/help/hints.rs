//! Revealing hints one at a time, and remembering which the learner has seen.

use anyhow::{Result, ensure};
use console::style;

use super::failing;
use super::file::Help;
use super::layout::Layout;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::progress::{HintId, Record};
use crate::terminal::wrap;

/// Reveals the next hint of the failing gap. If several gaps may be failing, each has its turn.
/// Returns `false` if all their hints had been seen.
pub fn reveal_next(guide: &Guide, exercise: &Exercise) -> Result<bool> {
    let help = with_hints(guide, exercise)?;
    let failing = failing_now(guide, exercise, &help)?;
    guide.store.update(|progress| {
        let record = progress.exercises.entry(exercise.name.clone()).or_default();
        let next = hints_of(&help, &failing).find(|&id| !record.has_seen(id));
        record.revealed.extend(next);
        record.asked_since_check = true;
        next.is_some()
    })
}

/// The hints that have been revealed for the failing gaps, oldest first, each with its heading.
/// A pass hides them until the learner asks again. A damaged help file has none, and
/// [`advice`](super::advice) says so.
pub fn seen(guide: &Guide, exercise: &Exercise) -> Result<Vec<String>> {
    let record = guide.record(exercise)?;
    let Ok(help) = Help::read(guide.course, exercise) else {
        return Ok(Vec::new());
    };
    if record.passed && !record.asked_since_check {
        return Ok(Vec::new());
    }
    let failing = failing_now(guide, exercise, &help)?;
    let mut ids: Vec<HintId> =
        hints_of(&help, &failing).filter(|&id| record.has_seen(id)).collect();
    // Hints that were shown for every gap at once have no position, and so come first.
    ids.sort_by_key(|id| record.revealed.iter().position(|other| other == id));
    let show = |HintId { gap, hint }| {
        let gap = &help.gaps[gap];
        titled(hint, gap.hints.len(), &gap.name, &wrap(gap.hints[hint].trim(), "  "))
    };
    Ok(ids.into_iter().map(show).collect())
}

/// Reveals the next hint of every gap together, for output that does not depend on a verdict.
/// Returns whether any was new, and the text to print: the new hints, or else all of them.
pub fn reveal_for_every_gap(guide: &Guide, exercise: &Exercise) -> Result<(bool, String)> {
    let help = with_hints(guide, exercise)?;
    let all = help.gaps.iter().map(|gap| gap.hints.len()).max().unwrap_or(0);
    let next = guide.store.update(|progress| {
        let record = progress.exercises.entry(exercise.name.clone()).or_default();
        let next = first_unseen_round(&help, record);
        record.hints = next.map_or(all, |hint| hint + 1);
        record.asked_since_check = true;
        next
    })?;
    let show = |hint: usize| {
        let texts = help.gaps.iter().filter_map(|gap| {
            let name = if help.gaps.len() > 1 { format!("{}: ", gap.name) } else { String::new() };
            Some(wrap(&format!("{name}{}", gap.hints.get(hint)?.trim()), "  "))
        });
        titled(hint, all, exercise.id(), &Vec::from_iter(texts).join("\n"))
    };
    let shown = next.map_or(0..all, |hint| hint..hint + 1);
    Ok((next.is_some(), Vec::from_iter(shown.map(show)).join("\n")))
}

fn with_hints(guide: &Guide, exercise: &Exercise) -> Result<Help> {
    let help = Help::read(guide.course, exercise)?;
    ensure!(
        help.gaps.iter().any(|gap| !gap.hints.is_empty()),
        "{} has no hints: {} is missing or has none",
        exercise.id(),
        exercise.help_path()
    );
    Ok(help)
}

/// The gaps that the last check pointed at or, before any check, the first open gap.
fn failing_now(guide: &Guide, exercise: &Exercise, help: &Help) -> Result<Vec<usize>> {
    if help.gaps.len() == 1 {
        return Ok(vec![0]);
    }
    let mut gaps = guide.record(exercise)?.failing_gaps;
    gaps.retain(|&gap| gap < help.gaps.len());
    if gaps.is_empty() {
        gaps = failing::without_evidence(&Layout::read(guide, exercise)?);
        gaps.retain(|&gap| gap < help.gaps.len());
    }
    Ok(gaps)
}

fn hints_of(help: &Help, gaps: &[usize]) -> impl Iterator<Item = HintId> {
    gaps.iter()
        .flat_map(|&gap| (0..help.gaps[gap].hints.len()).map(move |hint| HintId { gap, hint }))
}

/// The lowest index at which some gap has a hint that the learner has not seen.
fn first_unseen_round(help: &Help, record: &Record) -> Option<usize> {
    let every_gap = Vec::from_iter(0..help.gaps.len());
    hints_of(help, &every_gap).filter(|&id| !record.has_seen(id)).map(|id| id.hint).min()
}

fn titled(index: usize, all: usize, subject: &str, text: &str) -> String {
    let heading = format!("Hint {} of {all} for {subject}", index + 1);
    format!("{}\n{text}", style(heading).yellow().bold())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Course;
    use crate::files;

    /// Runs `test` on a course whose one exercise has two open gaps, with two hints each.
    fn with_exercise(test: impl FnOnce(&Guide, &Exercise)) {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| files::write(&root.path().join(path), text).unwrap();
        let gap =
            |name| format!("fn {name}() {{\n// ANCHOR: todo it.\n1\n// ANCHOR_END: todo\n}}\n");
        write("solutions/1-a/a01_b.rs", &(gap("f") + &gap("g")));
        write(
            "crates/a/lesson.toml",
            "number = 1\ntitle = ''\nexercise = [{ name = 'a01_b', title = '' }]",
        );
        write(
            "crates/a/help/b.toml",
            "gap = [{ name = 'f', checks = [], hints = ['f1', 'f2'] },
                    { name = 'g', checks = [], hints = ['g1', 'g2'] }]",
        );
        let course = Course::load(root.path()).unwrap();
        let guide = Guide::new(&course, &|| false);
        let exercise = course.exercises().next().unwrap();
        write(&exercise.path(), &guide.marked(exercise).unwrap().starter);
        test(&guide, exercise);
    }

    fn edit_record(guide: &Guide, change: impl FnOnce(&mut Record)) {
        guide.store.update(|all| change(all.exercises.entry("a01_b".into()).or_default())).unwrap();
    }

    fn texts(guide: &Guide, exercise: &Exercise) -> Vec<String> {
        let hints = seen(guide, exercise).unwrap();
        hints.iter().map(|hint| hint.lines().last().unwrap().trim().to_owned()).collect()
    }

    #[test]
    fn hints_follow_the_failing_gaps_and_stay_in_the_order_of_their_revealing() {
        with_exercise(|guide, exercise| {
            assert!(reveal_next(guide, exercise).unwrap());
            assert_eq!(texts(guide, exercise), ["f1"]);
            edit_record(guide, |record| record.failing_gaps = vec![1]);
            assert_eq!(texts(guide, exercise), [""; 0]);

            edit_record(guide, |record| record.failing_gaps = vec![1, 0]);
            let revealed = [(); 4].map(|()| reveal_next(guide, exercise).unwrap());
            assert_eq!(revealed, [true, true, true, false]);
            assert_eq!(texts(guide, exercise), ["f1", "g1", "g2", "f2"]);
        });
    }

    #[test]
    fn a_released_count_stands_for_every_gap_and_a_pass_hides_the_hints() {
        with_exercise(|guide, exercise| {
            edit_record(guide, |record| {
                *record = Record { hints: 1, passed: true, ..Record::default() };
            });
            assert_eq!(texts(guide, exercise), [""; 0]);
            assert!(reveal_next(guide, exercise).unwrap());
            assert_eq!(texts(guide, exercise), ["f1", "f2"]);

            let (is_new, text) = reveal_for_every_gap(guide, exercise).unwrap();
            assert!(is_new);
            assert_eq!(console::strip_ansi_codes(&text), "Hint 2 of 2 for a01\n  f: f2\n  g: g2");
            assert!(!reveal_for_every_gap(guide, exercise).unwrap().0);
        });
    }
}
