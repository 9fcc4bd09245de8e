//! Building with cargo, and reading its JSON messages.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter, mem};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use crate::process::{self, Stop};
use crate::terminal::Meter;

/// The flags that make the compiler write a crate's assembly, as one file.
pub const EMIT_ASSEMBLY: &[&str] = &[
    "--emit=asm",
    "-Ccodegen-units=1",
    #[cfg(target_arch = "x86_64")]
    "-Cllvm-args=-x86-asm-syntax=intel",
];

/// One run of cargo.
pub struct Cargo {
    command: Command,
    workspace: PathBuf,
    /// What the progress bar says.
    label: String,
    /// What goes last: `--` and the flags for the compiler, if there are any.
    for_rustc: Vec<String>,
}

/// What came of it.
#[derive(Default)]
pub struct Build {
    /// Where cargo ran.
    pub workspace: PathBuf,
    /// The programs, by name.
    programs: HashMap<String, PathBuf>,
    /// What the compiler said, by the name of the program or library.
    diagnostics: HashMap<String, Vec<Diagnostic>>,
    /// What cargo itself said, besides its progress.
    log: String,
}

/// A library or a program of the course, which cargo built or reused.
#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    target: Target,
    filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    /// Whether cargo reused it.
    pub fresh: bool,
}

#[derive(Clone, Deserialize)]
pub struct Diagnostic {
    level: String,
    pub message: String,
    code: Option<Code>,
    /// As the compiler would print it, in colour.
    pub rendered: String,
    spans: Vec<Span>,
}

#[derive(Clone, Deserialize)]
struct Code {
    code: String,
}

#[derive(Clone, Deserialize)]
struct Span {
    file_name: PathBuf,
    line_start: usize,
    is_primary: bool,
    /// Where the macro was used, if this lies in one.
    expansion: Option<Box<Expansion>>,
}

#[derive(Clone, Deserialize)]
struct Expansion {
    span: Span,
}

#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// The cargo that started the guide, or else the one on the path.
pub fn program() -> OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

/// Where the guide builds. No editor and no plain `cargo test` builds there, so none of them can
/// hold the lock that the guide waits for.
pub fn target_folder(root: &Path) -> PathBuf {
    let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|folder| path::absolute(folder).ok());
    chosen.unwrap_or_else(|| root.join("target")).join("course")
}

/// Removes what was built of these packages, so that cargo builds them again.
pub fn clean(workspace: &Path, target: &Path, profile: &str, packages: &[&str]) -> Result<()> {
    let mut command = command(workspace, target, &["clean", "--profile", profile]);
    command.args(packages.iter().flat_map(|package| ["--package", package]));
    let (status, printed) = process::capture(command, None, &|| false)?;
    ensure!(
        status.is_some_and(|status| status.success()),
        "cannot remove a build that is out of date:\n{printed}"
    );
    Ok(())
}

/// What `cargo metadata` prints about the workspace around `folder`, without its dependencies.
pub fn metadata(folder: &Path) -> Result<Vec<u8>> {
    let mut command = Command::new(program());
    command.current_dir(folder).args(["metadata", "--format-version=1", "--no-deps"]);
    let output = command.output().context("cannot start cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cargo says:\n{}", complaint.trim_end());
    Ok(output.stdout)
}

fn command(workspace: &Path, target: &Path, words: &[&str]) -> Command {
    let mut command = Command::new(program());
    command
        .current_dir(workspace)
        .args(words)
        .args(["--color", "never"])
        .arg("--manifest-path")
        .arg(workspace.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(target)
        // The kit's build script installs the profiler's allocator only if this is set.
        .env("DOTLINGS_GUIDE", "1");
    // The learner's `build.build-dir` would be an editor's too, with its lock. Cargo reads this
    // setting as a template, and has no way to escape a brace.
    if !target.to_string_lossy().contains(['{', '}']) {
        command.env("CARGO_BUILD_BUILD_DIR", target);
    }
    command
}

impl Cargo {
    /// `cargo WORDS` in `workspace`.
    pub fn new(label: &str, workspace: &Path, target: &Path, words: &[&str]) -> Self {
        let (words, for_rustc) =
            words.split_at(words.iter().take_while(|&&word| word != "--").count());
        let mut command = command(workspace, target, words);
        command
            .args(["--message-format", "json-diagnostic-rendered-ansi"])
            // Only cargo's own bar tells how many crates there are to build.
            .env("CARGO_TERM_PROGRESS_WHEN", "always")
            .env("CARGO_TERM_PROGRESS_WIDTH", "100")
            .env("CARGO_TERM_QUIET", "false");
        let for_rustc = for_rustc.iter().map(|&word| word.to_owned()).collect();
        Self { command, workspace: workspace.to_owned(), label: label.to_owned(), for_rustc }
    }

    /// Narrows the build to one program.
    pub fn only(mut self, package: &str, program: &str) -> Self {
        self.command.args(["--package", package, "--bin", program]);
        self
    }

    /// Builds for another kind of machine, with this compiler. The learner's `RUSTFLAGS` are for
    /// their own, and would replace the flags that `.cargo/config.toml` has for the other.
    pub fn cross_compiled(mut self, rustc: &OsStr) -> Self {
        self.command.env("RUSTC", rustc).env_remove("RUSTFLAGS");
        self
    }

    /// Compiles the workspace's own packages with Clippy. Cargo keeps those builds apart from the
    /// usual ones, and shares all dependencies with them.
    pub fn with_clippy(mut self) -> Self {
        self.command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
        // Cargo remembers the answers of one compiler only, and the next check needs them.
        self.command.env("CARGO_CACHE_RUSTC_INFO", "0");
        self
    }

    /// Runs cargo with a progress bar. A failed build is no error here: ask the [`Build`].
    pub fn run(self, stop: Stop) -> Result<Build> {
        self.run_listing(stop, &mut Vec::new())
    }

    /// As [`run`](Self::run). It lists the course's artifacts also if the build is cut short.
    pub fn run_listing(mut self, stop: Stop, artifacts: &mut Vec<Artifact>) -> Result<Build> {
        self.command.args(self.for_rustc);
        let meter = Meter::new(&self.label);
        let mut build = Build { workspace: self.workspace, ..Build::default() };
        let mut line = Vec::new();
        process::supervise(self.command, None, stop, |bytes| {
            for &byte in bytes {
                if byte == b'\n' || byte == b'\r' {
                    let line = mem::take(&mut line);
                    let line = String::from_utf8_lossy(&line);
                    let line = line.trim_start_matches("\u{1b}[K").trim();
                    build.read_line(line, &meter);
                    artifacts.extend(Artifact::of_the_course(line));
                } else {
                    line.push(byte);
                }
            }
        })?;
        Ok(build)
    }
}

impl Build {
    /// The path of a program that was built, or an error with all that is known of why it was not.
    pub fn program(&self, name: &str) -> Result<&Path> {
        let errors =
            || self.diagnostics.values().flatten().filter(|said| said.level == "error").take(3);
        self.programs
            .get(name)
            .map(PathBuf::as_path)
            .ok_or_else(|| {
                let errors: String =
                    errors().map(|error| console::strip_ansi_codes(&error.rendered)).collect();
                anyhow!("cargo says:\n{errors}{}", self.log.trim_end())
            })
            .with_context(|| format!("cannot build {name}"))
    }

    /// Fails, as [`program`](Self::program) does, if the compiler never came to this target.
    pub fn ensure_compiled(&self, target: &str) -> Result<()> {
        if self.diagnostics.contains_key(target) { Ok(()) } else { self.program(target).map(drop) }
    }

    /// The faults that the compiler found in the code of one program. A missing linker or a full
    /// disk has no place in the code, and is not among them.
    pub fn errors(&self, target: &str) -> impl Iterator<Item = &Diagnostic> + use<'_> {
        self.with_level(target, "error")
    }

    /// The first few faults in the code of any program or library, as plain text.
    pub fn errors_in_code(&self) -> String {
        let errors = self.diagnostics.keys().flat_map(|target| self.errors(target)).take(3);
        errors.map(|error| console::strip_ansi_codes(&error.rendered)).collect()
    }

    pub fn warnings(&self, target: &str) -> impl Iterator<Item = &Diagnostic> + use<'_> {
        self.with_level(target, "warning")
    }

    fn with_level(
        &self,
        target: &str,
        level: &'static str,
    ) -> impl Iterator<Item = &Diagnostic> + use<'_> {
        let all = self.diagnostics.get(target).into_iter().flatten();
        all.filter(move |diagnostic| diagnostic.level == level && !diagnostic.spans.is_empty())
    }

    fn read_line(&mut self, line: &str, meter: &Meter) {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        if line.starts_with('{') {
            // Messages without a target, such as the closing one, are of no use here.
            if let Ok(Message { target, executable, message }) = serde_json::from_str(line) {
                self.programs.extend(executable.map(|path| (target.name.clone(), path)));
                self.diagnostics.entry(target.name).or_default().extend(message);
            }
        } else if verb == "Building" {
            // Building [===>    ] 12/40: serde, syn
            let (count, crates) = rest
                .split_once("] ")
                .map_or(("", ""), |(_, tail)| tail.split_once(": ").unwrap_or((tail, "")));
            if let Some((Ok(done), Ok(all))) =
                count.split_once('/').map(|(a, b)| (a.parse(), b.parse()))
            {
                meter.advance(done, all, crates);
            }
        } else if ["Blocking", "Downloading", "Downloaded", "Updating"].contains(&verb) {
            meter.explain(line);
        } else if !line.is_empty() && verb != "Compiling" {
            self.log.extend([line, "\n"]);
        }
    }
}

impl Artifact {
    /// The artifact that a line from cargo tells of, unless it is a downloaded crate's.
    fn of_the_course(line: &str) -> Option<Self> {
        let artifact: Self = serde_json::from_str(line).ok()?;
        let is_local = artifact.package_id.starts_with("path+");
        // The kit's build script only reads the profile, and no part of it goes into a program.
        let is_build_script = artifact.target.kind == ["custom-build"];
        (is_local && !is_build_script && !artifact.filenames.is_empty()).then_some(artifact)
    }

    pub fn file(&self) -> &Path {
        self.executable.as_ref().unwrap_or(&self.filenames[0])
    }

    /// The files that went into it, from the list that is written beside it for tools like `make`.
    pub fn sources(&self) -> Option<Vec<String>> {
        let mut name = self.file().file_stem()?.to_str()?;
        if self.executable.is_none() {
            name = name.strip_prefix("lib")?;
        }
        let list = fs::read_to_string(self.file().with_file_name(format!("{name}.d"))).ok()?;
        let (_, sources) = list.lines().next()?.split_once(": ")?;
        // A space inside a path has a backslash before it. No path holds a line end.
        let sources = sources.replace("\\ ", "\n");
        Some(sources.split(' ').map(|path| path.replace('\n', " ")).collect())
    }
}

impl Diagnostic {
    /// An error's code, or a lint's name.
    pub fn code(&self) -> Option<&str> {
        self.code.as_ref().map(|code| code.code.as_str())
    }

    /// Such as `E0308`.
    pub fn error_code(&self) -> Option<&str> {
        self.code().filter(|code| code.starts_with('E'))
    }

    /// Whether it points into one of the learner's files, or into a macro that is used there.
    pub fn is_in_answer(&self) -> bool {
        self.place_in_answer().is_some()
    }

    /// The line that it points at, if that is in the learner's file of this name.
    pub fn line_in(&self, file_name: &str) -> Option<usize> {
        let (file, line) = self.place_in_answer()?;
        file.ends_with(file_name).then_some(line)
    }

    /// The learner's file that it points into, from the workspace's folder, and the line.
    pub fn place_in_answer(&self) -> Option<(&Path, usize)> {
        // Other crates' files have whole paths, and the checks and the views are in `crates/`.
        let is_learners =
            |file: &Path| !file.has_root() && file.iter().all(|part| part != "crates");
        let primary = self.spans.iter().filter(|span| span.is_primary);
        let uses = |span| {
            iter::successors(Some(span), |span: &&Span| Some(&span.expansion.as_ref()?.span))
        };
        let span = primary.flat_map(uses).find(|span| is_learners(&span.file_name))?;
        Some((&span.file_name, span.line_start))
    }
}
