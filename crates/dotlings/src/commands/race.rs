//! The learner's program against the solution's. The kit's `race` module is the other half.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use console::style;
use serde_json::json;

use crate::course::{Exercise, Question};
use crate::guide::{Guide, Purpose};
use crate::judge::Verdict;
use crate::notebook::{Entry, Kind, lab};
use crate::terminal::{Meter, say, tell};
use crate::{process, report};

const ROUNDS: u64 = 11;
/// A baseline is slow, so it runs only in the first few rounds.
const BASELINE_ROUNDS: u64 = 3;
/// A medal is for taking at most this many times as long as the solution.
const MEDAL: f64 = 1.25;
const HEAT_LIMIT: Duration = Duration::from_secs(30);

/// Returns `false` if the learner's code is wrong, and so got no time. Being slow is no failure.
pub fn race(guide: &Guide, exercise: &Exercise, json: bool) -> Result<bool> {
    let races: Vec<&str> =
        guide.course.exercises().filter(|other| other.race).map(Exercise::id).collect();
    ensure!(exercise.race, "{} has no race. These have: {}", exercise.id(), races.join(", "));

    let (finding, name) = (guide.check(exercise)?, format!("race_{}", exercise.id()));
    let outcome = match finding.verdict() {
        Verdict::Passed => {
            let text = "How many times as long as the solution will your code take?".to_owned();
            lab::ask(
                guide,
                exercise.id(),
                (!json).then_some(&Question { name: name.clone(), text, demo: None }),
            )?;
            run_rounds(guide, exercise)?
        }
        verdict => Err((verdict, report::finding(exercise, &finding))),
    };
    match &outcome {
        Ok(result) if json => say(json!({
            "name": exercise.name,
            "verdict": Verdict::Passed,
            "ratio": result.ratio,
            "spread": result.spread,
            "medal": result.standing() == Standing::Medal,
            "noisy": result.standing() == Standing::TooNoisy,
            "yours_ms": result.yours_ms,
            "solution_ms": result.solution_ms,
            "baseline_ms": result.baseline_ms,
            "speed_up": result.speed_up(),
        })
        .to_string()),
        Ok(result) => result.announce(),
        Err((verdict, _)) if json => {
            say(
                json!({ "name": exercise.name, "verdict": verdict, "ratio": null, "medal": false })
                    .to_string(),
            );
        }
        Err((_, why)) => {
            say(why);
            tell("Your code was not timed, because only a correct answer can race.");
        }
    }
    if let Ok(result) = &outcome {
        lab::write_down(guide, &result.entries(exercise.id(), &name));
    }
    Ok(outcome.is_ok())
}

/// The ids of the exercises in which the learner has won a medal, as far as the notebook tells.
pub fn medals(guide: &Guide) -> HashSet<String> {
    let is_medal = |entry: &Entry| match (entry.kind, entry.value, entry.spread) {
        (Kind::Race, Some(ratio), Some(spread)) => Standing::of(ratio, spread) == Standing::Medal,
        _ => false,
    };
    let entries = guide.notebook.read().unwrap_or_default().entries;
    entries.into_iter().filter(is_medal).map(|entry| entry.source).collect()
}

/// The result, or why the learner's program was taken out of the race.
fn run_rounds(guide: &Guide, exercise: &Exercise) -> Result<Result<RaceResult, (Verdict, String)>> {
    let build = guide.build(exercise, Purpose::Race)?;
    let yours = build.program(&exercise.name)?;
    let solution = guide.build_solution(exercise, Purpose::Race)?;
    let baseline = exercise.baseline.as_deref();
    let baseline = baseline.map(|name| guide.build_program(name, Purpose::Race)).transpose()?;

    let meter = Meter::new("Racing");
    let heat = |program, seed| heat(guide, program, seed, &[]);
    let mut times = Vec::new();
    let mut baseline_times = Vec::new();
    for round in 0..ROUNDS {
        meter.advance(round, ROUNDS, "");
        // They take turns to go first, so that neither always meets a warmer machine.
        let (your_heat, our_heat) = if round % 2 == 0 {
            (heat(yours, round)?, heat(&solution, round)?)
        } else {
            let ours = heat(&solution, round)?;
            (heat(yours, round)?, ours)
        };
        let ours = our_heat.ok().context("the solution did not finish the race")?;
        if let Some(baseline) = baseline.as_deref().filter(|_| round < BASELINE_ROUNDS) {
            let slow =
                heat(baseline, round)?.ok().context("the baseline did not finish the race")?;
            ensure!(slow.checksum == ours.checksum, "the baseline and the solution disagree");
            baseline_times.push(slow.ms);
        }
        match your_heat {
            Ok(yours) if yours.checksum == ours.checksum => times.push((yours.ms, ours.ms)),
            Ok(_) => {
                let why = "On the race's larger input, your result differs from the solution's.";
                return Ok(Err((Verdict::Failed, why.to_owned())));
            }
            Err(out) => return Ok(Err(out)),
        }
    }
    baseline_times.sort_by(f64::total_cmp);
    let baseline_ms = baseline_times.get(baseline_times.len() / 2).copied();
    Ok(Ok(RaceResult { baseline_ms, ..RaceResult::of(&times) }))
}

pub(super) struct Heat {
    pub ms: f64,
    pub checksum: String,
}

/// One run of a program against the clock, with `more` in its environment.
pub(super) fn heat(
    guide: &Guide,
    program: &Path,
    seed: u64,
    more: &[(&str, &str)],
) -> Result<Result<Heat, (Verdict, String)>> {
    let mut command = Command::new(program);
    command
        .env("DOTLINGS_RACE", seed.to_string())
        .env("RUST_BACKTRACE", "0")
        .envs(more.iter().copied());
    let (status, printed) = process::capture(command, Some(HEAT_LIMIT), guide.stop)?;
    let result =
        printed.lines().last().and_then(|line| line.strip_prefix("race ")?.split_once(' '));
    Ok(match (status, result.map(|(nanos, checksum)| (nanos.parse::<f64>(), checksum))) {
        (Some(_), Some((Ok(nanos), checksum))) => {
            Ok(Heat { ms: nanos.max(1.0) / 1e6, checksum: checksum.to_owned() })
        }
        (Some(_), _) => Err((
            Verdict::Failed,
            format!(
                "Your program ended without a time. Is `main` as the starter had it?\n{}",
                report::output(&printed)
            ),
        )),
        (None, _) => Err((
            Verdict::Timeout,
            format!("One iteration took over {} s, so it was stopped.", HEAT_LIMIT.as_secs()),
        )),
    })
}

struct RaceResult {
    yours_ms: f64,
    solution_ms: f64,
    /// The median time of the exercise's baseline, if it has one.
    baseline_ms: Option<f64>,
    /// The median of the rounds' ratios. Taking a ratio within each round cancels slow drift.
    ratio: f64,
    /// The range of the middle half of those ratios.
    spread: [f64; 2],
}

#[derive(Debug, PartialEq)]
enum Standing {
    Medal,
    Behind,
    TooNoisy,
}

impl Standing {
    /// Noise matters only when it is wide and the medal's line runs through it.
    fn of(ratio: f64, [low, high]: [f64; 2]) -> Self {
        if (low..high).contains(&MEDAL) && high / low > 1.15 {
            Self::TooNoisy
        } else if ratio <= MEDAL {
            Self::Medal
        } else {
            Self::Behind
        }
    }
}

impl RaceResult {
    fn of(times: &[(f64, f64)]) -> Self {
        let quartiles = |value: fn(&(f64, f64)) -> f64| {
            let mut values: Vec<f64> = times.iter().map(value).collect();
            values.sort_by(f64::total_cmp);
            [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
        };
        let [low, ratio, high] = quartiles(|(yours, ours)| yours / ours);
        Self {
            yours_ms: quartiles(|time| time.0)[1],
            solution_ms: quartiles(|time| time.1)[1],
            baseline_ms: None,
            ratio,
            spread: [low, high],
        }
    }

    fn speed_up(&self) -> Option<f64> {
        self.baseline_ms.map(|ms| ms / self.yours_ms)
    }

    fn standing(&self) -> Standing {
        Standing::of(self.ratio, self.spread)
    }

    /// The ratio, and the two times behind it.
    fn entries(&self, source: &str, name: &str) -> [Entry; 3] {
        let (value, spread, unit) =
            (Some(self.ratio), Some(self.spread), "times the solution's time".to_owned());
        let race = Entry { value, spread, unit, ..Entry::new(Kind::Race, source, name) };
        let time = |label: &str, ms| Entry {
            kind: Kind::Measurement,
            label: label.to_owned(),
            value: Some(ms),
            unit: "ms".to_owned(),
            spread: None,
            ..race.clone()
        };
        [time("yours", self.yours_ms), time("the solution", self.solution_ms), race]
    }

    fn announce(&self) {
        let longest = self.yours_ms.max(self.solution_ms);
        let room = crate::terminal::width().saturating_sub(26).clamp(1, 40);
        for (name, ms) in [("yours", self.yours_ms), ("solution", self.solution_ms)] {
            say(format!(
                "{name:8} {ms:10.3} ms  {}",
                "#".repeat((ms / longest * room as f64).ceil() as usize)
            ));
        }
        let [low, high] = self.spread;
        tell(format!(
            "Yours takes {:.2}× the solution's time. Spread: {low:.2} to {high:.2} over the middle half of {ROUNDS} rounds.",
            self.ratio
        ));
        tell(
            "Each round gives one ratio, and this is their median. It can differ from the ratio of the two times above.",
        );
        if let Some((ms, speed_up)) = self.baseline_ms.zip(self.speed_up()) {
            tell(format!("The original takes {ms:.1} ms, so yours is {speed_up:.1}× as fast."));
        }
        tell(match self.standing() {
            Standing::Medal => style(format!("★ A medal: within {MEDAL}× of the solution."))
                .yellow()
                .bold()
                .to_string(),
            Standing::Behind => {
                format!("No medal yet: a medal needs {MEDAL}× or less. You have still passed.")
            }
            Standing::TooNoisy => {
                "The machine is too noisy to tell whether you win a medal. This concerns only the comparison with the solution. Close other programs, and race again."
                    .to_owned()
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(yours: [f64; 7]) -> Standing {
        RaceResult::of(&yours.map(|ms| (ms * 3.0, 3.0))).standing()
    }

    #[test]
    fn one_disturbed_round_costs_no_medal() {
        assert_eq!(standing([1.0, 1.1, 9.0, 0.9, 1.0, 1.2, 1.0]), Standing::Medal);
    }

    #[test]
    fn steady_rounds_decide_even_at_the_line() {
        assert_eq!(standing([1.22, 1.23, 1.24, 1.24, 1.26, 1.26, 1.27]), Standing::Medal);
        assert_eq!(standing([1.22, 1.23, 1.24, 1.26, 1.26, 1.26, 1.27]), Standing::Behind);
    }

    #[test]
    fn scattered_rounds_are_too_noisy_unless_all_are_far_behind() {
        assert_eq!(standing([0.6, 1.9, 1.0, 0.8, 1.6, 1.1, 1.4]), Standing::TooNoisy);
        assert_eq!(standing([6.0, 19.0, 10.0, 8.0, 16.0, 11.0, 14.0]), Standing::Behind);
    }
}
