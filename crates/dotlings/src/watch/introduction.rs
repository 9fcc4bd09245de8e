//! What the guide says about an exercise, besides its verdict.

use anyhow::Result;
use console::style;

use crate::course::Exercise;
use crate::guide::Guide;
use crate::terminal::{say, tell};

const WELCOME: &str = "Welcome to Dotlings! Read the chapter, then fill in the TODOs in your own editor. \
Each time you save, the checks run here. They fail at first, which is normal.";

pub struct Introduction {
    /// Paragraphs about the course as a whole.
    news: Vec<String>,
    task: String,
    is_starter: bool,
}

impl Introduction {
    /// Also makes the exercise the current one.
    pub fn of(guide: &Guide, exercise: &Exercise) -> Result<Self> {
        guide.store.update(|progress| progress.place = Some(exercise.name.clone()))?;
        let first = guide.course.exercises().next();
        let is_first = first.is_some_and(|first| first.name == exercise.name);
        let marked = guide.marked(exercise)?;
        let is_starter = guide.source(exercise)?.text() == marked.starter;
        let mut news = Vec::from_iter((is_first && is_starter).then(|| WELCOME.to_owned()));
        news.extend(new_exercises(guide)?);
        Ok(Self { news, task: marked.task(), is_starter })
    }

    pub fn print(&self, exercise: &Exercise) {
        for paragraph in &self.news {
            tell(format!("{paragraph}\n"));
        }
        tell(title(exercise));
        tell(&self.task);
        let path = style(exercise.path()).bold();
        say(format!("  Read  {}\n  Edit  {path}\n", exercise.chapter_path()));
    }

    /// The home page of the screen. Once the learner has begun, the verdict comes before the task.
    pub fn around(&self, exercise: &Exercise, verdict: &str) -> String {
        let task = format!("{}\nRead  {}", self.task, exercise.chapter_path());
        let mut paragraphs = Vec::from_iter(self.news.iter().map(String::as_str));
        paragraphs.extend(if self.is_starter { [&task, verdict] } else { [verdict, &task] });
        paragraphs.join("\n\n")
    }
}

pub fn title(exercise: &Exercise) -> String {
    style(format!("{}: {}", exercise.id(), exercise.title)).cyan().bold().to_string()
}

/// Once after each update, says which exercises it has added.
fn new_exercises(guide: &Guide) -> Result<Option<String>> {
    let new: Vec<&str> = guide.new_exercises()?.into_iter().map(Exercise::id).collect();
    let edition = guide.course.edition();
    if new.is_empty() || guide.store.read()?.announced_edition >= edition {
        return Ok(None);
    }
    guide.store.update(|progress| progress.announced_edition = edition)?;
    Ok(Some(format!(
        "The course has new exercises: {}. Your passes are kept, and the list marks what is new.",
        new.join(", ")
    )))
}
