use anyhow::Result;

use crate::course::Exercise;
use crate::guide::Guide;
use crate::help::hints;
use crate::process::Interrupted;
use crate::terminal::{self, say, tell};

/// Shows the next hint; after the last, all of them again. On a terminal, the hints are those of
/// the failing gap.
pub fn hint(guide: &Guide, exercise: &Exercise) -> Result<()> {
    let (is_new, text) = if terminal::is_interactive() {
        for_failing_gap(guide, exercise)?
    } else {
        hints::reveal_for_every_gap(guide, exercise)?
    };
    say(text);
    if !is_new {
        tell(format!(
            "That is all of them. `cargo learn solution {} --reveal` shows the answer.",
            exercise.id()
        ));
    }
    Ok(())
}

fn for_failing_gap(guide: &Guide, exercise: &Exercise) -> Result<(bool, String)> {
    // This checks an answer that has changed. If it cannot be checked, the last failing gap will do.
    if let Err(error) = guide.is_done(exercise)
        && error.is::<Interrupted>()
    {
        return Err(error);
    }
    let is_new = hints::reveal_next(guide, exercise)?;
    let mut seen = hints::seen(guide, exercise)?;
    let text = if is_new { seen.pop().unwrap_or_default() } else { seen.join("\n") };
    Ok((is_new, text))
}
