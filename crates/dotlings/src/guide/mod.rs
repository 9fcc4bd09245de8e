//! One learner's place in the course: which exercise is current, which are done, and checking one.

mod build;
mod seals;

use anyhow::{Context, Result};

pub use self::build::Purpose;
use crate::answer::Answer;
use crate::cli::Which;
use crate::course::{Course, Exercise};
use crate::judge::{self, Finding, Verdict};
use crate::marks::Marked;
use crate::notebook::Notebook;
use crate::process::Stop;
use crate::progress::{Progress, Record, Store};
use crate::source::Source;
use crate::{help, names};

pub struct Guide<'a> {
    pub course: &'a Course,
    pub store: Store,
    pub notebook: Notebook,
    /// Cuts short whatever child process is running.
    pub stop: Stop<'a>,
}

impl<'a> Guide<'a> {
    pub fn new(course: &'a Course, stop: Stop<'a>) -> Self {
        Self {
            course,
            store: Store::new(&course.root, course.edition()),
            notebook: Notebook::new(&course.root),
            stop,
        }
    }

    pub fn source(&self, exercise: &Exercise) -> Result<Source> {
        Source::read(&self.course.root.join(exercise.path()))
    }

    pub fn answer(&self, exercise: &Exercise) -> Result<Answer> {
        Answer::read(&self.course.root, &exercise.path())
    }

    pub fn marked(&self, exercise: &Exercise) -> Result<Marked> {
        Marked::read(&exercise.solution_path(), |path| self.course.read(path))
    }

    /// What the guide remembers about an exercise.
    pub fn record(&self, exercise: &Exercise) -> Result<Record> {
        Ok(self.store.read()?.exercises.remove(&exercise.name).unwrap_or_default())
    }

    /// The exercise that was named, or else the current one.
    pub fn pick(&self, which: &Which) -> Result<&'a Exercise> {
        which
            .name
            .as_ref()
            .map_or_else(|| self.current(), |name| names::exercise(self.course, name))
    }

    /// Where the guide was last open, or if that is done, the next exercise that is not.
    pub fn current(&self) -> Result<&'a Exercise> {
        let progress = self.store.read()?;
        let mut all = self.course.exercises();
        let place = all.clone().find(|exercise| progress.place.as_ref() == Some(&exercise.name));
        let place = place.or(all.next()).context("the course has no exercises")?;
        self.first_unfinished([place].into_iter().chain(self.course.exercises_after(place)))
            .map(|found| found.unwrap_or(place))
    }

    /// The exercise of that name, or the first unfinished one in the lesson of that name.
    pub fn starting_point(&self, name: &str) -> Result<&'a Exercise> {
        match names::lesson(self.course, name) {
            Some(lesson) => {
                (self.first_unfinished(&lesson.exercises)?.or(lesson.exercises.first()))
                    .with_context(|| format!("lesson {} has no exercises", lesson.number))
            }
            None => names::exercise(self.course, name),
        }
    }

    pub fn first_unfinished(
        &self,
        among: impl IntoIterator<Item = &'a Exercise>,
    ) -> Result<Option<&'a Exercise>> {
        let progress = self.store.read()?;
        Ok(among.into_iter().find(|exercise| self.remembered(&progress, exercise) != Some(true)))
    }

    /// The exercises that are known to be done, without checking any.
    pub fn known_done(&self) -> Result<Vec<&'a Exercise>> {
        let progress = self.store.read()?;
        let is_done = |exercise: &&Exercise| self.remembered(&progress, exercise) == Some(true);
        Ok(self.course.exercises().filter(is_done).collect())
    }

    /// The exercises that were added after the learner began, and that they have not tried yet.
    pub fn new_exercises(&self) -> Result<Vec<&'a Exercise>> {
        let progress = self.store.read()?;
        let is_new = |exercise: &&Exercise| {
            exercise.edition > progress.first_edition
                && !progress.exercises.contains_key(&exercise.name)
        };
        Ok(self.course.exercises().filter(is_new).collect())
    }

    /// Whether the exercise passes. It is checked only if its text is new, and not the starter.
    pub fn is_done(&self, exercise: &Exercise) -> Result<bool> {
        match self.remembered(&self.store.read()?, exercise) {
            Some(passed) => Ok(passed),
            None if self.source(exercise)?.text() == self.marked(exercise)?.starter => Ok(false),
            None => Ok(self.check(exercise)?.verdict() == Verdict::Passed),
        }
    }

    /// Whether the answer's present text passed, if it has been checked.
    fn remembered(&self, progress: &Progress, exercise: &Exercise) -> Option<bool> {
        let record = progress.exercises.get(&exercise.name)?;
        (record.checked == Some(self.answer(exercise).ok()?.fingerprint())).then_some(record.passed)
    }

    /// Checks the newest text of an exercise, and remembers the verdict and the failing gaps.
    pub fn check(&self, exercise: &Exercise) -> Result<Finding> {
        let _turn = self.wait_for_turn()?;
        loop {
            let answer = self.answer(exercise)?;
            let finding = match judge::unfit(exercise, &answer.source) {
                Some(finding) => Ok(finding),
                None => self.build_in_turn(exercise, Purpose::Checks).and_then(|build| {
                    judge::judge(
                        self.course,
                        exercise,
                        answer.source.text(),
                        &build,
                        &exercise.name,
                        self.stop,
                    )
                }),
            };
            if answer == self.answer(exercise)? {
                let finding = finding?;
                // A damaged help file or solution must not keep the learner from a verdict.
                let failing_gaps =
                    help::failing_gaps(self, exercise, answer.source.text(), &finding)
                        .unwrap_or_default();
                self.store.update(|progress| {
                    let record = progress.exercises.entry(exercise.name.clone()).or_default();
                    record.checked = Some(answer.fingerprint());
                    record.passed = finding.verdict() == Verdict::Passed;
                    record.failing_gaps = failing_gaps;
                    record.asked_since_check = false;
                })?;
                return Ok(finding);
            }
        }
    }
}
