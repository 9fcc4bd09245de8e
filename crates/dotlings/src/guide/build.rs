//! Building the learner's file, a solution or a demo, for one purpose or another.

use std::cell::Cell;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Guide;
use super::seals::Seals;
use crate::cargo::{self, Build, Cargo, Diagnostic};
use crate::course::Exercise;
use crate::names;
use crate::process::{self, Interrupted};

/// How the checks are compiled. These go straight to the compiler, so no profile can change them.
/// `RUSTFLAGS` come later still, and the kit refuses to check if those turn overflow checks off.
const CHECK_SETTINGS: [&str; 3] =
    ["-Copt-level=0", "-Coverflow-checks=on", "-Cdebug-assertions=on"];

/// The exercises' manifest allows the `unused` lints, because every open gap sets them off. These
/// ones often point at a mistake. A forced warning stays a warning under `deny(warnings)`, so it
/// cannot fail an answer.
const CHECK_WARNINGS: [&str; 6] = [
    "--force-warn=unused_must_use",
    "--force-warn=unused_variables",
    "--force-warn=unused_assignments",
    "--force-warn=unused_mut",
    "--force-warn=unreachable_code",
    "--force-warn=unreachable_patterns",
];

/// One is enough, unless a library that did not compile hid the state of those after it.
const MOST_CLEANINGS: u32 = 5;

/// What a program is built for. Only the screen needs the window, which is slow to compile.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Checks,
    /// With the features that this run's flags need.
    Screen(&'a [&'a str]),
    Race,
    Assembly,
}

impl<'a> Purpose<'a> {
    fn profile(self) -> &'static str {
        if let Self::Checks = self { "test" } else { "release" }
    }

    fn feature_words(self) -> impl Iterator<Item = &'a str> {
        let features = if let Self::Screen(features) = self { features } else { &[] };
        features.iter().flat_map(|feature| ["--features", feature])
    }

    /// What to tell cargo, to build `exercise` or its solution.
    fn words(self, exercise: &'a Exercise) -> Vec<&'a str> {
        let mut words = match self {
            Self::Checks => vec!["rustc", "--profile", "test"],
            Self::Screen(_) => vec!["build", "--release", "--features", "window"],
            Self::Race => vec!["build", "--release"],
            Self::Assembly => vec!["rustc", "--release"],
        };
        words.push("--no-default-features");
        words.extend(exercise.features.iter().flat_map(|feature| ["--features", feature]));
        words.extend(self.feature_words());
        if let Self::Checks = self {
            words.push("--");
            words.extend(CHECK_SETTINGS);
            words.extend(CHECK_WARNINGS);
        }
        if let Self::Assembly = self {
            words.push("--");
            words.extend(cargo::EMIT_ASSEMBLY);
        }
        words
    }
}

impl Guide<'_> {
    /// Builds the learner's answer, from the text that is there now.
    pub fn build(&self, exercise: &Exercise, purpose: Purpose) -> Result<Build> {
        let _turn = self.wait_for_turn()?;
        self.build_in_turn(exercise, purpose)
    }

    /// Keeps other guides out of the build folder until the result is dropped. Two courses can
    /// share that folder, and one would replace the program that the other is about to run.
    pub(super) fn wait_for_turn(&self) -> Result<File> {
        let target = self.target();
        let file = fs::create_dir_all(&target)
            .and_then(|()| File::create(target.join("guide.lock")))
            .with_context(|| format!("cannot write in {}", target.display()))?;
        // Some network drives have no locks, and give another error.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            ensure!(!process::signalled() && !(self.stop)(), Interrupted);
            thread::sleep(Duration::from_millis(20));
        }
        Ok(file)
    }

    pub(super) fn build_in_turn(&self, exercise: &Exercise, purpose: Purpose) -> Result<Build> {
        let label = format!("Building {}", exercise.id());
        let package = format!("exercises-{}", exercise.folder);
        let workspace = self.course.root.join("exercises");
        let target = self.target();
        let words = purpose.words(exercise);
        let seals = Seals { workspace: &workspace, folder: target.join("seals"), words: &words };
        let mut cleanings = 0;
        loop {
            let answer = self.answer(exercise)?;
            let edit_seen = Cell::new(false);
            let was_edited = || {
                let differs = || self.answer(exercise).ok().as_ref() != Some(&answer);
                edit_seen.update(|seen| seen || differs());
                edit_seen.get()
            };
            let stop = || {
                was_edited();
                (self.stop)()
            };
            let mut artifacts = Vec::new();
            let cargo = Cargo::new(&label, &workspace, &target, &words);
            let build = cargo.only(&package, &exercise.name).run_listing(&stop, &mut artifacts);

            // After an edit, nobody can tell which text the compiler read. That program gets no seal.
            let is_in_doubt = was_edited();
            artifacts.retain(|artifact| !is_in_doubt || artifact.executable.is_none());
            let out_of_date = seals.review(&artifacts)?;
            let build = build?;
            if !out_of_date.is_empty() {
                cleanings = if is_in_doubt { 0 } else { cleanings + 1 };
                ensure!(
                    cleanings <= MOST_CLEANINGS,
                    "cargo keeps reusing a build that is out of date; delete {}",
                    target.display()
                );
                let packages = Vec::from_iter(out_of_date.iter().map(|old| &*old.package_id));
                cargo::clean(&workspace, &target, purpose.profile(), &packages)?;
            } else if !is_in_doubt {
                return Ok(build);
            }
        }
    }

    /// The warnings from a build of the learner's answer with Clippy. It reuses the libraries that
    /// were built for the checks. Without Clippy the build fails, and there are no warnings.
    pub fn lint(&self, exercise: &Exercise) -> Result<Vec<Diagnostic>> {
        let _turn = self.wait_for_turn()?;
        let package = format!("exercises-{}", exercise.folder);
        let workspace = self.course.root.join("exercises");
        let mut words = Purpose::Checks.words(exercise);
        words.push("--cap-lints=warn");
        let cargo = Cargo::new("Asking Clippy", &workspace, &self.target(), &words);
        let build = cargo.with_clippy().only(&package, &exercise.name).run(self.stop)?;
        // Nobody runs this program. Removing it also stops cargo from repeating old advice.
        if let Ok(program) = build.program(&exercise.name) {
            fs::remove_file(program)
                .with_context(|| format!("cannot remove {}", program.display()))?;
        }
        Ok(build.warnings(&exercise.name).cloned().collect())
    }

    /// Builds a solution, and returns its path.
    pub fn build_solution(&self, exercise: &Exercise, purpose: Purpose) -> Result<PathBuf> {
        let (package, program) =
            (format!("solutions-{}", exercise.folder), format!("{}_solution", exercise.name));
        self.build_ours("Building the solution", &purpose.words(exercise), &package, &program)
    }

    /// Builds a lesson's finished program, and returns its path.
    pub fn build_demo(&self, name: &str, purpose: Purpose) -> Result<PathBuf> {
        let lesson = names::demo(self.course, name)?;
        let words =
            Vec::from_iter(["build", "--release"].into_iter().chain(purpose.feature_words()));
        self.build_ours(&format!("Building {name}"), &words, &lesson.name, name)
    }

    /// Builds the solution or the demo of that name, and returns its path.
    pub fn build_program(&self, name: &str, purpose: Purpose) -> Result<PathBuf> {
        match self.course.exercises().find(|exercise| exercise.name == name) {
            Some(exercise) => self.build_solution(exercise, purpose),
            None => self.build_demo(name, purpose),
        }
    }

    /// Builds a program of the root workspace, and returns its path.
    pub fn build_ours(
        &self,
        label: &str,
        words: &[&str],
        package: &str,
        program: &str,
    ) -> Result<PathBuf> {
        let cargo = Cargo::new(label, &self.course.root, &self.target(), words);
        let build = cargo.only(package, program).run(self.stop)?;
        build.program(program).map(PathBuf::from)
    }

    pub fn target(&self) -> PathBuf {
        cargo::target_folder(&self.course.root)
    }
}
