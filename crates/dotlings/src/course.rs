//! The course as its `lesson.toml` files describe it, and where each exercise's files lie.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::{release, source};

pub struct Course {
    pub root: PathBuf,
    pub lessons: Vec<Lesson>,
}

/// The contents of `crates/NAME/lesson.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The crate's folder and name, such as `ecs-basics`.
    #[serde(skip)]
    pub name: String,
    pub number: u32,
    pub title: String,
    /// The crate's programs.
    #[serde(default)]
    pub demos: Vec<String>,
    #[serde(default, rename = "exercise")]
    pub exercises: Vec<Exercise>,
    #[serde(default, rename = "figure")]
    pub figures: Vec<Figure>,
    #[serde(default, rename = "rung")]
    pub rungs: Vec<Rung>,
    #[serde(default, rename = "comparison")]
    pub comparisons: Vec<Comparison>,
    #[serde(default, rename = "feature")]
    pub features: Vec<Feature>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// Such as `ecs01_components`.
    pub name: String,
    pub title: String,
    /// How many releases had come before the one that added it.
    #[serde(default)]
    pub edition: u32,
    #[serde(default)]
    pub race: bool,
    /// An earlier exercise whose solution does the same work slowly. A race also times that one.
    pub baseline: Option<String>,
    /// Cargo features of its package that it needs, and its neighbours should not wait for.
    #[serde(default)]
    pub features: Vec<String>,
    /// Hints for all its gaps together, if it has no [help file](Self::help_path).
    #[serde(default)]
    pub hints: Vec<String>,
    /// Said with every pass, as a note from the kit's `cannot_see` is.
    pub unseen: Option<String>,
    /// What the learner is asked to predict, before the first run.
    #[serde(default, rename = "question")]
    pub questions: Vec<Question>,
    /// Known mistakes, besides those in its [file of answers](Self::answers_path).
    #[serde(default)]
    pub wrong: Vec<KnownAnswer>,
    /// Known correct answers, besides those in that file.
    #[serde(default)]
    pub right: Vec<KnownAnswer>,
    #[serde(skip)]
    pub lesson: String,
    /// Its lesson's [`folder`](Lesson::folder).
    #[serde(skip)]
    pub folder: String,
}

/// An answer that a learner might give, kept as a few edits of the solution.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownAnswer {
    pub about: String,
    /// Each is a text that occurs once in the solution, and what stands there instead.
    pub edits: Vec<(String, String)>,
    /// For a wrong answer, words that the failed check's message must hold.
    #[serde(default)]
    pub says: String,
}

/// A picture in the book, drawn by a demo or a solution.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// Relative to the lesson's folder in the book.
    pub file: String,
    pub program: String,
    /// The program's package, if it is neither a demo nor an exercise.
    pub package: Option<String>,
    #[serde(default)]
    pub args: Vec<String>,
    /// The flag that names the file, if it is not `--picture`.
    pub flag: Option<String>,
}

/// A number for the learner to predict.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The name of the reading that answers it.
    pub name: String,
    pub text: String,
    /// A demo that also gives the answer when it is run without arguments, and so asks too.
    pub demo: Option<String>,
}

/// A chart in the notebook, which sets one reading against all those of another name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comparison {
    pub title: String,
    pub baseline: String,
    pub against: String,
}

/// A cargo feature that is slow to build, and is turned on only for a run that needs it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub name: String,
    /// The demos and exercises that have it.
    pub programs: Vec<String>,
    /// Each is `--flag` or `--flag=value`.
    pub flags: Vec<String>,
}

/// A step of the lesson's speed ladder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rung {
    pub label: String,
    /// An exercise, whose solution is run, or a demo.
    pub program: String,
}

impl Course {
    /// The course around the current folder, or else the one that `cargo run` built this from.
    pub fn find() -> Result<Self> {
        let Some(root) = Self::find_root()? else {
            let here = env::current_dir().unwrap_or_default();
            bail!(
                "{} is not inside a Dotlings course; `dotlings init DIR` makes one",
                here.display()
            );
        };
        release::check(&root)?;
        Self::load(&root)
    }

    /// The root of the course that [`find`](Self::find) would load, if there is one.
    pub fn find_root() -> Result<Option<PathBuf>> {
        let here = env::current_dir().context("cannot tell the current folder")?;
        let built_from = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let root = Self::root_around(&here).or_else(|| Self::root_around(built_from.as_ref()?));
        Ok(root.map(PathBuf::from))
    }

    /// The root of the course that `path` lies in.
    pub fn root_around(path: &Path) -> Option<&Path> {
        path.ancestors().find(|folder| {
            folder.join(release::pack::RECORD).exists()
                || ["crates", "solutions", "book"].iter().all(|part| folder.join(part).is_dir())
        })
    }

    pub fn load(root: &Path) -> Result<Self> {
        let mut lessons = Vec::new();
        for entry in fs::read_dir(root.join("crates")).context("cannot read crates/")? {
            let entry = entry?;
            let path = entry.path().join("lesson.toml");
            if path.is_file() {
                let mut lesson: Lesson = toml::from_str(&source::read(&path)?)
                    .with_context(|| format!("{} is damaged", path.display()))?;
                lesson.name = entry.file_name().to_string_lossy().into_owned();
                let folder = lesson.folder();
                for exercise in &mut lesson.exercises {
                    (exercise.lesson, exercise.folder) = (lesson.name.clone(), folder.clone());
                }
                lessons.push(lesson);
            }
        }
        ensure!(
            !lessons.is_empty(),
            "there is no lesson.toml under {}",
            root.join("crates").display()
        );
        lessons.sort_by_key(|lesson| lesson.number);
        Ok(Self { root: root.to_owned(), lessons })
    }

    /// Every exercise, in the order of the course.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> + Clone {
        self.lessons.iter().flat_map(|lesson| &lesson.exercises)
    }

    /// The edition of its newest exercises.
    pub fn edition(&self) -> u32 {
        self.exercises().map(|exercise| exercise.edition).max().unwrap_or(0)
    }

    /// The features that a program needs, to be run with these arguments.
    pub fn features_for(&self, program: &str, args: &[impl AsRef<OsStr>]) -> Vec<&str> {
        let args: Vec<_> = args.iter().map(|arg| arg.as_ref().to_string_lossy()).collect();
        let is_given = |flag: &String| {
            // A choice may be in any letter case.
            let is_flag = |typed: &str| typed.eq_ignore_ascii_case(flag);
            args.iter().any(|arg| is_flag(arg))
                || args.windows(2).any(|two| is_flag(&two.join("=")))
        };
        (self.lessons.iter().flat_map(|lesson| &lesson.features))
            .filter(|feature| feature.programs.iter().any(|name| name == program))
            .filter(|feature| feature.flags.iter().any(is_given))
            .map(|feature| feature.name.as_str())
            .collect()
    }

    /// Everything that the learner is asked to predict.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.exercises().flat_map(|exercise| &exercise.questions)
    }

    /// Every exercise, starting after `exercise` and going round to end with it.
    pub fn exercises_after(
        &self,
        exercise: &Exercise,
    ) -> impl Iterator<Item = &Exercise> + use<'_> {
        let start =
            self.exercises().position(|other| other.name == exercise.name).map_or(0, |at| at + 1);
        self.exercises().skip(start).chain(self.exercises().take(start))
    }

    /// Reads one of the course's text files.
    pub fn read(&self, path: &str) -> Result<String> {
        source::read(&self.root.join(path))
    }
}

impl Lesson {
    /// Its folder in `exercises/`, `solutions/` and `book/src/`, such as `1-ecs-basics`.
    pub fn folder(&self) -> String {
        format!("{}-{}", self.number, self.name)
    }
}

/// Paths are relative to the course's root, with `/` on every system.
impl Exercise {
    /// `ecs01`
    pub fn id(&self) -> &str {
        self.name.split_once('_').map_or(&self.name, |(id, _)| id)
    }

    /// `components`
    pub fn topic(&self) -> &str {
        self.name.split_once('_').map_or(&self.name, |(_, topic)| topic)
    }

    /// The learner's file.
    pub fn path(&self) -> String {
        format!("exercises/{}/{}.rs", self.folder, self.name)
    }

    pub fn file_name(&self) -> String {
        format!("{}.rs", self.name)
    }

    pub fn solution_path(&self) -> String {
        format!("solutions/{}/{}.rs", self.folder, self.name)
    }

    pub fn checks_path(&self) -> String {
        format!("crates/{}/checks/{}.rs", self.lesson, self.topic())
    }

    pub fn answers_path(&self) -> String {
        format!("crates/{}/answers/{}.toml", self.lesson, self.topic())
    }

    pub fn help_path(&self) -> String {
        format!("crates/{}/help/{}.toml", self.lesson, self.topic())
    }

    pub fn chapter_path(&self) -> String {
        format!("book/src/{}/{}.md", self.folder, self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_flag_that_needs_a_feature_turns_it_on() {
        let course = Course::find().unwrap();
        for (program, args, is_needed) in [
            ("life", "--size 9 --draw texture", true),
            ("life", "--draw=instanced", true),
            ("life", "--draw Texture", true),
            ("life", "--compare", true),
            ("jobs16_instances", "--draw instanced", true),
            ("fish", "--draw instanced", true),
            ("life", "--draw cpu --pattern texture", false),
            ("jobs01_life", "--draw instanced", false),
        ] {
            let features = course.features_for(program, &Vec::from_iter(args.split(' ')));
            assert_eq!(features == ["gpu"], is_needed, "{program} {args}");
        }
    }
}
