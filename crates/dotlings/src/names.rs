//! Finding an exercise, a lesson or a demo by whatever the learner calls it.

use anyhow::{Result, anyhow, bail};

use crate::course::{Course, Exercise, Lesson};

/// By `ecs01_components`, `ecs01`, `components` or the file's path.
pub fn exercise<'c>(course: &'c Course, typed: &str) -> Result<&'c Exercise> {
    let file = typed.rsplit(['/', '\\']).next().unwrap_or(typed);
    let name = file.trim().trim_end_matches(".rs").to_lowercase().replace('-', "_");
    let spellings = |exercise: &'c Exercise| [&*exercise.name, exercise.id(), exercise.topic()];

    let found: Vec<&Exercise> =
        course.exercises().filter(|e| spellings(e).contains(&&*name)).collect();
    match found[..] {
        [exercise] => Ok(exercise),
        [] => {
            let known = course.exercises().map(|e| (&*e.name, spellings(e).to_vec()));
            Err(anyhow!("there is no exercise {typed:?}. The nearest: {}", nearest(&name, known)))
        }
        _ => {
            let names: Vec<&str> = found.iter().map(|exercise| &*exercise.name).collect();
            bail!("{typed:?} could be {}", names.join(" or "))
        }
    }
}

/// By `1`, `ecs-basics`, `1-ecs-basics`, or the letters that its exercises start with.
pub fn lesson<'c>(course: &'c Course, typed: &str) -> Option<&'c Lesson> {
    let name = typed.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next()?.to_lowercase();
    course.lessons.iter().find(|lesson| {
        [lesson.number.to_string(), lesson.name.clone(), lesson.folder()].contains(&name)
            || lesson.exercises.iter().any(|exercise| letters(&exercise.name) == name)
    })
}

/// The lesson that has the program `typed`.
pub fn demo<'c>(course: &'c Course, typed: &str) -> Result<&'c Lesson> {
    course.lessons.iter().find(|lesson| lesson.demos.iter().any(|demo| demo == typed)).ok_or_else(
        || {
            let known = course
                .lessons
                .iter()
                .flat_map(|lesson| &lesson.demos)
                .map(|demo| (&**demo, vec![&**demo]));
            anyhow!("there is no demo {typed:?}. The nearest: {}", nearest(typed, known))
        },
    )
}

/// `ecs`, of `ecs01_components`.
pub fn letters(name: &str) -> &str {
    name.split(|c: char| c.is_ascii_digit()).next().unwrap_or(name)
}

/// The three names with a spelling most like `typed`.
fn nearest<'a>(typed: &str, known: impl Iterator<Item = (&'a str, Vec<&'a str>)>) -> String {
    let likeness = |spellings: Vec<&str>| {
        spellings.iter().map(|s| strsim::jaro_winkler(typed, s)).fold(0.0, f64::max)
    };
    let mut ranked: Vec<(f64, &str)> =
        known.map(|(name, spellings)| (likeness(spellings), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.iter().take(3).map(|&(_, name)| name).collect::<Vec<_>>().join(", ")
}
