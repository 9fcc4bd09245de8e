use anyhow::Result;
use console::style;

use crate::course::Exercise;
use crate::guide::Guide;
use crate::terminal::{say, tell, wrap};

/// Shows the next hint; after the last, all of them again.
pub fn hint(guide: &Guide, exercise: &Exercise) -> Result<()> {
    let all = exercise.hints.len();
    let seen = guide.store.update(|progress| {
        let record = progress.exercises.entry(exercise.name.clone()).or_default();
        let seen = record.hints.min(all);
        record.hints = (seen + 1).min(all);
        seen
    })?;
    for index in if seen < all { seen..seen + 1 } else { 0..all } {
        say(style(format!("Hint {} of {all} for {}", index + 1, exercise.id()))
            .yellow()
            .bold()
            .to_string());
        say(wrap(exercise.hints[index].trim(), "  "));
    }
    if seen == all {
        tell(format!(
            "That is all of them. `cargo learn solution {} --reveal` shows the answer.",
            exercise.id()
        ));
    }
    Ok(())
}
