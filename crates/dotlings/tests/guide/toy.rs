//! A copy of the toy course, with no git, under a path with spaces and accents.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

pub const GUIDE: &str = env!("CARGO_BIN_EXE_dotlings");
pub const DOUBLE: &str = "exercises/1-toy/toy01_double.rs";
pub const NEGATE: &str = "exercises/1-toy/toy02_negate.rs";
pub const HELP: &str = "crates/toy/help/double.toml";

pub struct Toy {
    pub root: PathBuf,
    pub starter: String,
    _folder: tempfile::TempDir,
}

/// How a command ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Toy {
    /// It comes with the kit built, which would otherwise take most of each test's time.
    pub fn new() -> Self {
        static SEED: OnceLock<PathBuf> = OnceLock::new();
        let temporary = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let lock = fs::File::create(temporary.join("seed.lock")).unwrap();
        lock.lock().unwrap();
        let seed = SEED.get_or_init(|| {
            let seed = temporary.join("seed");
            let toy = Self::unbuilt();
            for args in ["check toy02", "run toy02"] {
                toy.guide(args).env("CARGO_TARGET_DIR", &seed).output().unwrap();
            }
            seed
        });
        let toy = Self::unbuilt();
        copy(seed, &toy.root.join("target"));
        toy
    }

    pub fn unbuilt() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let root = folder.path().join("my cours é");
        let this_crate = Path::new(env!("CARGO_MANIFEST_DIR"));
        copy(&this_crate.join("tests/toy"), &root);
        fs::copy(this_crate.join("../../Cargo.lock"), root.join("Cargo.lock")).unwrap();
        let mut toy = Self { root, starter: String::new(), _folder: folder };
        toy.edit("Cargo.toml", "KIT", this_crate.with_file_name("dotlings-kit").to_str().unwrap());
        toy.run("author sync").ends(0);
        toy.starter = toy.read(DOUBLE);
        toy
    }

    /// `program` in the course's root, in an environment that does not depend on the test's.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("CARGO_NET_OFFLINE", "true").env("RUST_BACKTRACE", "1");
        for name in [
            "CARGO_TARGET_DIR",
            "CARGO_MANIFEST_DIR",
            "CARGO_TERM_COLOR",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(name);
        }
        // Long enough that a loaded machine changes no verdict.
        command.env("DOTLINGS_TIMEOUT", "120");
        command
    }

    pub fn guide(&self, args: &str) -> Command {
        let mut command = self.command(GUIDE);
        command.args(args.split_whitespace());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::from(&mut self.guide(args))
    }

    /// Which exercises `list` calls done.
    pub fn done(&self) -> Vec<bool> {
        let list = self.run("list --json").ends(0).json();
        list.as_array().unwrap().iter().map(|row| row["done"].as_bool().unwrap()).collect()
    }

    /// toy01 with `body` in its gap.
    pub fn with(&self, body: &str) -> String {
        self.starter.replace("todo!()", body)
    }

    pub fn answer(&self, body: &str) {
        self.write(DOUBLE, self.with(body));
    }

    /// Builds a program in the course's root, whose `main` is `body`. It can use `args`.
    pub fn program(&self, name: &str, body: &str) -> String {
        let source = format!("{name}.rs");
        let args = "let args = Vec::from_iter(std::env::args());";
        self.write(&source, format!("fn main() {{ {args} {body} }}"));
        Ran::from(self.command("rustc").args(["--edition=2024", &source])).ends(0);
        let program = self.root.join(name).with_extension(std::env::consts::EXE_EXTENSION);
        program.to_str().unwrap().to_owned()
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.root.join(path), contents).unwrap();
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "{path} has no {old:?}");
        self.write(path, self.read(path).replace(old, new));
    }
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn ends(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(
            !self.stdout.contains(words) && !self.stderr.contains(words),
            "{words:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            let target = to.join(entry.file_name());
            fs::copy(entry.path(), &target).unwrap();
            // Cargo goes by the dates.
            let date = entry.metadata().unwrap().modified().unwrap();
            fs::File::options().write(true).open(target).unwrap().set_modified(date).unwrap();
        }
    }
}
