//! Answers that a learner might give, which `author verify` judges.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::course::{Course, Exercise, KnownAnswer};

/// The contents of `crates/LESSON/answers/TOPIC.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnownAnswers {
    /// Mistakes, which must fail.
    pub wrong: Vec<KnownAnswer>,
    /// Correct answers unlike the solution, which must pass.
    pub right: Vec<KnownAnswer>,
}

impl KnownAnswers {
    /// Those in the exercise's file of answers, and any that stand in its `lesson.toml`.
    pub fn of(course: &Course, exercise: &Exercise) -> Result<Self> {
        let path = exercise.answers_path();
        let mut known = Self::default();
        if course.root.join(&path).exists() {
            known = toml::from_str(&course.read(&path)?)
                .with_context(|| format!("{path} is damaged"))?;
        }
        known.wrong.extend_from_slice(&exercise.wrong);
        known.right.extend_from_slice(&exercise.right);
        Ok(known)
    }
}

/// The whole text of the answer that `about` describes.
pub fn edit(solution: &str, about: &str, edits: &[(String, String)]) -> Result<String> {
    edits.iter().try_fold(solution.to_owned(), |text, (old, new)| {
        let times = text.matches(old.as_str()).count();
        ensure!(times == 1, "{about} edits {old:?}, which occurs {times} times and not once");
        Ok(text.replace(old.as_str(), new))
    })
}
