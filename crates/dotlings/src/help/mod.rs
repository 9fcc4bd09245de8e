//! Help with an exercise: hints for the gap that is failing, the course's notes on compiler errors,
//! and warnings about the learner's own lines. None of it changes a verdict.

mod failing;
mod file;
pub mod hints;
mod layout;
mod units;
mod warnings;

use anyhow::Result;
use console::style;

pub use self::failing::failing_gaps;
pub use self::file::{HINTS_PER_GAP, Help};
use self::layout::Layout;
pub use self::warnings::clippy;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::judge::Finding;
use crate::terminal::{harmless, wrap};

/// The line of the learner's file at which to go on, counted from 1. It is in the first gap that is
/// still open, or else in the failing gap, or else in the first gap.
pub fn first_open_line(guide: &Guide, exercise: &Exercise) -> Result<usize> {
    let layout = Layout::read(guide, exercise)?;
    let record = guide.record(exercise)?;
    let index = layout.first_open().or(record.failing_gaps.first().copied());
    let gap = index.and_then(|index| layout.gaps.get(index)).or(layout.gaps.first());
    Ok(gap.map_or(1, |gap| gap.cursor_line))
}

/// What to print under a verdict, which may be nothing: the course's note on a compiler error, or
/// the compiler's warnings about the learner's own lines.
pub fn advice(guide: &Guide, exercise: &Exercise, finding: &Finding) -> Result<String> {
    let mut parts = Vec::new();
    match Help::read(guide.course, exercise) {
        Ok(help) => {
            if let Some(index) = finding.first_error().and_then(|error| help.note_for(error)) {
                let heading = style("A note from the course:").cyan().bold();
                parts.push(format!("{heading}\n{}", wrap(help.notes[index].text.trim(), "  ")));
            }
        }
        Err(error) => {
            let warning = format!("warning: there are no hints or notes, because {error:#}");
            parts.push(wrap(harmless(&warning).trim_end(), ""));
        }
    }
    if let Finding::Checked { warnings, .. } = finding {
        parts.push(warnings::from_compiler(guide, exercise, warnings)?);
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n\n"))
}
