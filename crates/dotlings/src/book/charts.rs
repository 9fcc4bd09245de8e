//! The book's charts, drawn from the measurements in `book/charts.toml`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::chart;
use crate::course::Course;
use crate::notebook::{Entry, page};

const DATA: &str = "book/charts.toml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Measurements {
    machine: String,
    #[serde(default, rename = "ladder")]
    ladders: Vec<Ladder>,
    #[serde(default, rename = "plot")]
    plots: Vec<Plot>,
    #[serde(default)]
    bars: Vec<Bars>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bars {
    reading: Option<String>,
    file: String,
    title: String,
    command: String,
    unit: String,
    bars: Vec<chart::Bar>,
}

#[derive(Deserialize)]
struct Plot {
    reading: Option<String>,
    file: String,
    command: String,
    /// If it was not measured on the machine of the other charts.
    machine: Option<String>,
    #[serde(flatten)]
    curves: chart::Curves,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ladder {
    reading: Option<String>,
    title: String,
    command: String,
    /// If it was not measured on the machine of the other charts.
    machine: Option<String>,
    rungs: Vec<Rung>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rung {
    label: String,
    ms: f64,
    /// Where in `book/src/` the chart up to this rung goes, if anywhere.
    file: Option<String>,
}

fn read(course: &Course) -> Result<Measurements> {
    if !course.root.join(DATA).exists() {
        return Ok(Measurements::default());
    }
    toml::from_str(&course.read(DATA)?).context(DATA)
}

/// The charts that the learner has measured too: the path of ours in `book/src/`, and their own.
pub fn of_learner(course: &Course, entries: &[Entry]) -> Result<BTreeMap<String, String>> {
    let data = read(course)?;
    let last = |reading: &Option<String>| page::last_charted(reading.as_ref()?, entries);
    let plots = data.plots.iter().map(|plot| (&plot.file, &plot.curves.title, &plot.reading));
    let mut charts: BTreeMap<_, _> = plots
        .chain(data.bars.iter().map(|bars| (&bars.file, &bars.title, &bars.reading)))
        .filter_map(|(file, title, reading)| {
            Some((file.clone(), page::measurement(title, last(reading)?, entries)))
        })
        .collect();
    for Ladder { reading, title, rungs, .. } in &data.ladders {
        let Some(last) = last(reading) else { continue };
        let run = page::run_of(last, entries);
        let times: Vec<_> =
            run.filter_map(|rung| Some((rung.label.clone(), rung.value?))).collect();
        for (shown, rung) in (1..=times.len()).zip(rungs) {
            let draw = |file| (file, chart::ladder(title, &page::origin(last), &times, shown));
            charts.extend(rung.file.clone().map(draw));
        }
    }
    Ok(charts)
}

/// Each chart's path from the course's root, and its text.
pub fn all(course: &Course) -> Result<Vec<(String, String)>> {
    let data = read(course)?;
    let mut charts = Vec::new();
    for Ladder { title, command, machine, rungs, .. } in &data.ladders {
        let source = format!("{command} · {}", machine.as_ref().unwrap_or(&data.machine));
        let times: Vec<_> = rungs.iter().map(|rung| (rung.label.clone(), rung.ms)).collect();
        for (shown, rung) in (1..).zip(rungs) {
            let draw =
                |file| (format!("book/src/{file}"), chart::ladder(title, &source, &times, shown));
            charts.extend(rung.file.as_ref().map(draw));
        }
    }
    for Plot { file, command, machine, curves, .. } in &data.plots {
        let source = format!("{command} · {}", machine.as_ref().unwrap_or(&data.machine));
        charts.push((format!("book/src/{file}"), curves.svg(&source)));
    }
    for Bars { file, title, command, unit, bars, .. } in &data.bars {
        let source = format!("{command} · {}", data.machine);
        charts.push((format!("book/src/{file}"), chart::bars(title, &source, unit, bars)));
    }
    Ok(charts)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn the_books_charts_show_the_present_measurements() {
        let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
        let charts = all(&course).unwrap();
        assert!(!charts.is_empty());
        for (path, svg) in charts {
            assert!(course.read(&path).unwrap() == svg, "`author figures` has to redraw {path}");
        }
    }

    #[test]
    fn a_learners_ladder_is_drawn_as_far_as_each_of_ours_and_from_their_last_run() {
        let rung = |date: &str, label: &str| Entry {
            date: date.to_owned(),
            label: label.to_owned(),
            value: Some(2.0),
            ..Entry::new(crate::notebook::Kind::Measurement, "ladder", "ladder_3")
        };
        let entries =
            [rung("1", "stale"), rung("2", "first"), rung("2", "second"), rung("2", "third")];
        let charts = of_learner(&Course::find().unwrap(), &entries).unwrap();
        let chart = &charts["3-heightmap-noise/ladder-noise06.svg"];
        assert_eq!(
            ["stale", "second", "third"].map(|label| chart.contains(label)),
            [false, true, false]
        );
        assert_eq!(charts.len(), 2);
    }
}
