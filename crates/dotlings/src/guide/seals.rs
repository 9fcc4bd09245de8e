//! Proof that a program was built from the text that is there now.
//!
//! Cargo decides what to rebuild by the files' dates, and dates can be wrong: a clock is set back,
//! an old file is copied in, or two courses share a build folder. So whatever cargo builds of the
//! course gets a seal, which is a fingerprint of every source file that went into it. If cargo later
//! reuses something whose seal no longer matches, the guide has it built again.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cargo::Artifact;
use crate::source::fingerprint;

pub struct Seals<'a> {
    /// Where cargo ran. The compiler names source files from there.
    pub workspace: &'a Path,
    pub folder: PathBuf,
    /// What cargo was told. Builds with different features can put a program at the same path.
    pub words: &'a [&'a str],
}

impl Seals<'_> {
    /// Seals what cargo has just built, and returns what it reused without a matching seal.
    /// No source file may have changed since cargo started.
    pub fn review<'b>(&self, artifacts: &'b [Artifact]) -> Result<Vec<&'b Artifact>> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot write in {}", self.folder.display()))?;
        let mut out_of_date = Vec::new();
        let mut libraries = Vec::new();
        for artifact in artifacts {
            let mut seal = self.seal_of(artifact);
            // A build folder that is moved or copied keeps its seals.
            let file = artifact.file();
            let within = self.folder.parent().and_then(|target| file.strip_prefix(target).ok());
            let mut name = within.unwrap_or(file).display().to_string();
            if artifact.executable.is_some() {
                // Cargo reports a program after its libraries, but those in any order.
                libraries.sort();
                seal = seal.map(|seal| format!("{seal}{}", libraries.concat()));
                name += &self.words.concat();
            } else {
                libraries.extend(seal.clone());
            }

            let path = self.folder.join(fingerprint(name.as_bytes()));
            if !artifact.fresh {
                fs::write(&path, seal.unwrap_or_default())
                    .with_context(|| format!("cannot write {}", path.display()))?;
            } else if seal.is_none() || fs::read_to_string(&path).ok() != seal {
                out_of_date.push(artifact);
            }
        }
        Ok(out_of_date)
    }

    /// `None` if the artifact or one of its sources cannot be read.
    fn seal_of(&self, artifact: &Artifact) -> Option<String> {
        // Its size and date only tell this file from another that has taken its place.
        let built = artifact.file().metadata().ok()?;
        let mut seal = format!("{} {:?}\n", built.len(), built.modified().ok()?);
        for source in artifact.sources()? {
            let bytes = fs::read(self.workspace.join(&source)).ok()?;
            writeln!(seal, "{} {source}", fingerprint(&bytes)).ok()?;
        }
        Some(seal)
    }
}
