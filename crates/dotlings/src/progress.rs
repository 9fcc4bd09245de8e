//! What the guide remembers, in `.dotlings/progress.json`.
//!
//! The learner's files are the truth. A verdict is stored with the fingerprint of the text that
//! earned it, and counts only while the file still has that text. So an edit withdraws a pass, and
//! lost progress comes back by checking the files again.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::{files, stored, terminal};

const VERSION: u64 = 1;
/// Room for over a thousand exercises.
const MAX_MIB: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    /// The exercise at which the guide was last open.
    pub place: Option<String>,
    pub exercises: BTreeMap<String, Record>,
    /// The course's edition when the learner began. Exercises of a later one are new to them.
    #[serde(default)]
    pub first_edition: u32,
    /// The latest edition whose new exercises the guide has announced.
    #[serde(default)]
    pub announced_edition: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The fingerprint of the text that was last checked.
    pub checked: Option<String>,
    pub passed: bool,
    /// How many hints have been shown of every gap.
    pub hints: usize,
    /// The hints that have been shown for one gap only, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revealed: Vec<HintId>,
    /// The indices of the gaps that the last check pointed at, the likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failing_gaps: Vec<usize>,
    /// Whether the learner has asked for a hint since the last check.
    #[serde(default)]
    pub asked_since_check: bool,
}

/// A gap's index in its exercise, and a hint's index in that gap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HintId {
    pub gap: usize,
    pub hint: usize,
}

impl Record {
    pub fn has_seen(&self, id: HintId) -> bool {
        id.hint < self.hints || self.revealed.contains(&id)
    }
}

pub struct Store {
    folder: PathBuf,
    /// The course's edition, for a learner who begins now.
    edition: u32,
}

impl Store {
    pub fn new(root: &Path, edition: u32) -> Self {
        Self { folder: root.join(stored::FOLDER), edition }
    }

    /// Where files go that would otherwise be overwritten.
    pub fn backups(&self) -> PathBuf {
        self.folder.join("backups")
    }

    pub fn read(&self) -> Result<Progress> {
        // Writers rename, so a reader needs the lock only to set a damaged file aside.
        self.load()?.map_or_else(|| self.update(|progress| progress.clone()), Ok)
    }

    /// Reads, changes and writes under a lock, so that two guides lose nothing of each other's.
    pub fn update<T>(&self, change: impl FnOnce(&mut Progress) -> T) -> Result<T> {
        let _lock = stored::lock(&self.folder, "lock")
            .with_context(|| format!("cannot write in {}", self.folder.display()))?;
        let mut progress = match self.load()? {
            Some(progress) => progress,
            None => {
                let copy = files::keep_copy(&self.path(), &self.backups())?;
                terminal::note(format!(
                    "The progress file was damaged, and is set aside as {}. Your passes will be found again from your files.",
                    copy.display()
                ));
                Progress::default()
            }
        };
        let result = change(&mut progress);
        progress.version = VERSION;
        files::write(&self.path(), &(serde_json::to_string_pretty(&progress)? + "\n"))?;
        Ok(result)
    }

    /// `None` if the file is damaged.
    fn load(&self) -> Result<Option<Progress>> {
        let path = self.path();
        let text = match File::open(&path).and_then(|file| stored::text_of(&file, MAX_MIB)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Some(Progress { first_edition: self.edition, ..Progress::default() }));
            }
            text => text.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let json: serde_json::Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
        match json["version"].as_u64() {
            Some(VERSION) => Ok(serde_json::from_value(json).ok()),
            Some(newer) if newer > VERSION => bail!(
                "{} is from a newer Dotlings (format {newer}; this one reads {VERSION}), and was left alone. Update the course",
                path.display()
            ),
            _ => Ok(None),
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("progress.json")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;

    #[test]
    fn a_file_of_format_1_opens_whole() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::new(root.path(), 0);
        let stored = r#"{"version": 1, "place": "ecs02_simplest", "exercises":
            {"ecs01_components": {"checked": "af63dc4c8601ec8c", "passed": true, "hints": 2}}}"#;
        files::write(&store.path(), stored).unwrap();

        let progress = store.read().unwrap();
        assert_eq!(progress.place.as_deref(), Some("ecs02_simplest"));
        let checked = Some(Source::Text("a".into()).fingerprint());
        assert_eq!(
            progress.exercises["ecs01_components"],
            Record { checked, passed: true, hints: 2, ..Record::default() }
        );
    }

    #[test]
    fn writers_at_the_same_time_lose_nothing() {
        let root = tempfile::tempdir().unwrap();
        let take_hints = || {
            for _ in 0..10 {
                Store::new(root.path(), 0)
                    .update(|p| p.exercises.entry("one".into()).or_default().hints += 1)
                    .unwrap();
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(take_hints))));
        assert_eq!(Store::new(root.path(), 0).read().unwrap().exercises["one"].hints, 40);
    }
}
