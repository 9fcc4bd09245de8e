//! Noticing that the learner has saved an exercise that is not the open one.

use std::fs;
use std::time::{Duration, Instant, SystemTime};

use crate::course::{Course, Exercise};

/// This only leads to an offer, so the files' dates are evidence enough, and there is no hurry.
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

pub struct OtherSaves<'c> {
    course: &'c Course,
    dates: Vec<Option<SystemTime>>,
    last_look: Instant,
}

impl<'c> OtherSaves<'c> {
    pub fn new(course: &'c Course) -> Self {
        Self { course, dates: dates(course), last_look: Instant::now() }
    }

    /// The first exercise besides `open` that has been saved since the last look.
    pub fn look(&mut self, open: &Exercise) -> Option<&'c Exercise> {
        if self.last_look.elapsed() < BETWEEN_LOOKS {
            return None;
        }
        let before = std::mem::replace(self, Self::new(self.course));
        let changes =
            before.dates.iter().zip(&self.dates).map(|(old, new)| new.is_some() && new != old);
        let mut exercises = self.course.exercises().zip(changes);
        let saved = exercises.find(|&(other, changed)| changed && other.name != open.name);
        saved.map(|(exercise, _)| exercise)
    }

    /// Forgets the saves so far.
    pub fn forget(&mut self) {
        *self = Self::new(self.course);
    }
}

fn dates(course: &Course) -> Vec<Option<SystemTime>> {
    let date = |exercise: &Exercise| fs::metadata(course.root.join(exercise.path()))?.modified();
    course.exercises().map(date).map(Result::ok).collect()
}
