//! The learner's notebook: predictions, measurements and races, with machine and date.
//!
//! [`file`] keeps it, [`lab`] fills it, and [`text`], [`page`] and [`csv`] show it.

pub mod csv;
mod file;
pub mod guess;
pub mod lab;
mod machine;
pub mod page;
pub mod text;

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

pub use self::file::Notebook;
use crate::chart::number;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: Kind,
    /// In UTC, as RFC 3339 has it.
    pub date: String,
    pub machine: String,
    /// The exercise or the program that it came from.
    pub source: String,
    /// What was predicted or measured.
    pub name: String,
    /// Which bar or curve it belongs to; or a prediction in the learner's words.
    pub label: String,
    /// A prediction in words has none.
    pub value: Option<f64>,
    pub unit: String,
    /// Its place along a curve.
    pub x: Option<f64>,
    pub x_unit: String,
    /// The range of the middle half of its samples.
    pub spread: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Prediction,
    Measurement,
    Race,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Prediction => "prediction",
            Self::Measurement => "measurement",
            Self::Race => "race",
        }
    }
}

impl Entry {
    /// An entry of here and now, with nothing in it yet.
    pub fn new(kind: Kind, source: &str, name: &str) -> Self {
        Self {
            kind,
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            machine: machine::description().to_owned(),
            source: source.to_owned(),
            name: name.to_owned(),
            label: String::new(),
            value: None,
            unit: String::new(),
            x: None,
            x_unit: String::new(),
            spread: None,
        }
    }

    /// Whether it is the result that a prediction of this name was about.
    fn answers(&self, name: &str) -> bool {
        self.kind != Kind::Prediction && self.name == name && self.label.is_empty()
    }

    /// Whether it is a bar, or a point of a curve.
    fn is_charted(&self) -> bool {
        self.kind == Kind::Measurement && !self.label.is_empty()
    }

    fn is_of_one_run_with(&self, other: &Self) -> bool {
        (&self.date, &self.source, &self.machine) == (&other.date, &other.source, &other.machine)
    }

    /// `2026-03-01 17:05`
    fn minute(&self) -> String {
        self.date.chars().take(16).collect::<String>().replace('T', " ")
    }

    /// `1.47 times (1.4 to 1.5)`
    fn result(&self) -> String {
        let value = self.value.map_or(String::new(), number);
        let spread =
            self.spread.map(|[low, high]| format!(" ({} to {})", number(low), number(high)));
        format!("{value} {}{}", self.unit, spread.unwrap_or_default()).trim().to_owned()
    }
}

/// What was last predicted about each name, before the first result of that name was seen.
struct Predictions<'e>(HashMap<&'e str, &'e Entry>);

impl<'e> Predictions<'e> {
    fn among(entries: &'e [Entry]) -> Self {
        let (mut latest, mut answered) = (HashMap::new(), HashSet::new());
        for entry in entries {
            let name = entry.name.as_str();
            if entry.answers(name) {
                answered.insert(name);
            } else if entry.kind == Kind::Prediction && !answered.contains(name) {
                latest.insert(name, entry);
            }
        }
        Self(latest)
    }

    fn about(&self, result: &Entry) -> Option<&'e Entry> {
        self.0.get(result.name.as_str()).copied().filter(|_| result.answers(&result.name))
    }
}
