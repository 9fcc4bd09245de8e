use anyhow::Result;
use console::style;
use serde_json::json;

use crate::course::Exercise;
use crate::guide::Guide;
use crate::judge::Verdict;
use crate::process::Interrupted;
use crate::terminal::{self, say, tell};
use crate::{help, report};

pub fn check(guide: &Guide, exercise: &Exercise, json: bool) -> Result<bool> {
    let finding = guide.check(exercise)?;
    let (id, verdict) = (exercise.id(), finding.verdict());
    if json {
        say(json!([{ "name": exercise.name, "verdict": verdict }]).to_string());
        return Ok(verdict == Verdict::Passed);
    }

    say(report::finding(exercise, &finding));
    show_advice(help::advice(guide, exercise, &finding))?;
    if verdict == Verdict::Passed {
        say(format!("  Watch it move:  cargo learn run {id}"));
        if exercise.race {
            say(format!("  Time it:        cargo learn race {id}"));
            say(format!("  Look inside:    cargo learn asm {id}"));
        }
        say(format!("  Compare:        cargo learn solution {id}"));
        if let Some(next) = guide.first_unfinished(guide.course.exercises_after(exercise))? {
            tell(format!("Next is {}.", next.path()));
        }
        if terminal::is_interactive() {
            show_advice(help::clippy(guide, exercise))?;
        }
    } else {
        say(format!(
            "  Check again:  cargo learn check {id}\n  Get a hint:   cargo learn hint {id}"
        ));
    }
    Ok(verdict == Verdict::Passed)
}

/// Advice never changes the exit code, and with no terminal it stays out of stdout.
fn show_advice(advice: Result<String>) -> Result<()> {
    match advice {
        Ok(text) if text.is_empty() => {}
        Ok(text) if terminal::is_interactive() => say(format!("\n{text}\n")),
        Ok(text) => terminal::note(text),
        Err(error) if error.is::<Interrupted>() => return Err(error),
        Err(error) => terminal::note(format!("warning: {error:#}")),
    }
    Ok(())
}

pub fn check_all(guide: &Guide, json: bool) -> Result<bool> {
    let mut verdicts = Vec::new();
    let mut passed = 0;
    for exercise in guide.course.exercises() {
        let verdict = guide.check(exercise)?.verdict();
        passed += usize::from(verdict == Verdict::Passed);
        verdicts.push(json!({ "name": exercise.name, "verdict": verdict }));
        if !json {
            let mark =
                if verdict == Verdict::Passed { style("✓").green() } else { style("✗").red() };
            say(format!(
                "{mark} {}: {}",
                exercise.name,
                json!(verdict).as_str().unwrap_or_default()
            ));
        }
    }
    say(if json { json!(verdicts).to_string() } else { report::progress(passed, verdicts.len()) });
    Ok(passed == verdicts.len())
}
