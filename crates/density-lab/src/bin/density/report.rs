//! Results as text, as JSON and as pages to draw. Making a report also hands it to the notebook.

use anyhow::Result;
use density_lab::course::chart::{Chart, number};
use density_lab::{Archetype, probes};
use dotlings_kit::notebook::Reading;
use ecs_basics::{CHUNK_BYTES, CHUNK_HEADER, MAX_CAPACITY};
use serde_json::{Value, json};

use crate::pages::Page;

pub struct Report {
    pub text: String,
    pub json: Value,
    pub pages: Vec<Page>,
}

pub fn lab() -> Report {
    let _span = dotlings_kit::trace::span("probes");
    let mut text = format!("{:23} {:>9} {:>9}\n", "", "formula", "measured");
    let mut json = json!({});
    for probe in probes() {
        let (name, [predicted, measured]) =
            (probe.name, [probe.predicted, probe.measured].map(number));
        text +=
            &format!("{name:23} {predicted:>9} {measured:>9}  {}: {}\n", probe.unit, probe.about);
        // A count stays a whole number.
        let value =
            |value: f64| if value.fract() == 0.0 { json!(value as u64) } else { json!(value) };
        (json[name], json["predicted"][name]) = (value(probe.measured), value(probe.predicted));
        Reading::new(name, probe.measured, probe.unit).record();
    }
    let pages = vec![Page::Probes {
        table: text.clone(),
        chunks: Archetype::of_the_lab().map(|archetype| archetype.measure()),
    }];
    text += "\nThe prediction is a formula, and the measurement is read off a real world's chunks.\n\
             Try --components 12,12,4 for an archetype of your own, or --experiment all.";
    Report { text, json, pages }
}

pub fn calculator(list: &str) -> Result<Report> {
    let archetype: Archetype = crate::list::with_plain_sizes(list)?.parse()?;
    if let Some(doubt) = crate::list::doubt(list) {
        dotlings_kit::flags::note(doubt);
    }
    let (chunk, predicted, uncapped) =
        (archetype.measure(), archetype.predicted_capacity(), archetype.uncapped_capacity());
    let (capacity, free) = (chunk.capacity, chunk.free_bytes());
    let (lost_to_cap, left_over) =
        if uncapped > MAX_CAPACITY { (chunk.unused, 0) } else { (0, chunk.unused) };

    let mut text = format!(
        "Capacity: {capacity} measured, {predicted} by formula, {uncapped} without the cap.\n"
    );
    let sizes: Vec<String> =
        chunk.arrays[1..].iter().map(|array| format!(" + {}", array.size)).collect();
    text += &format!(
        "An entity takes {} bytes: 8 for its handle{}.\n\n",
        archetype.entity_bytes(),
        sizes.concat()
    );
    for (bytes, what) in [
        (chunk.data, "handles and components"),
        (CHUNK_HEADER, "header"),
        (chunk.padding, "padding, to end each array on a cache line"),
        (lost_to_cap, "lost to the cap of 128"),
        (left_over, "left over: too few for one more entity"),
    ] {
        text += &format!(
            "{bytes:6} bytes {:5.1}%  {what}\n",
            100.0 * bytes as f64 / CHUNK_BYTES as f64
        );
    }
    text += &match free {
        0 => "\nNo component but a tag can be added without lowering the capacity.".to_owned(),
        1 => "\nA component of 1 byte can be added for free.".to_owned(),
        _ => format!("\nA component of up to {free} bytes can be added for free."),
    };

    let arrays = chunk
        .arrays
        .iter()
        .map(|array| json!({ "name": array.name, "size": array.size, "offset": array.offset }));
    let json = json!({
        "capacity": capacity,
        "predicted": { "capacity": predicted },
        "uncapped_capacity": uncapped,
        "entity_bytes": archetype.entity_bytes(),
        "bytes": { "data": chunk.data, "header": CHUNK_HEADER, "padding": chunk.padding, "cap": lost_to_cap, "left_over": left_over },
        "free_bytes": free,
        "arrays": Vec::from_iter(arrays),
    });
    Reading::new("capacity", capacity as f64, "entities").label(list).record();
    Ok(Report { pages: vec![Page::Calculator { table: text.clone(), chunk }], text, json })
}

pub fn charts(charts: Vec<Chart>) -> Report {
    let mut json = json!({});
    for chart in &charts {
        chart.record();
        let points = chart.values().map(|(label, x, value)| {
            json!({ "label": label, "x": chart.x_unit.map(|_| x), "value": value.median, "spread": [value.low, value.high] })
        });
        json["experiments"][chart.name] = json!({ "title": chart.title, "unit": chart.unit, "x_unit": chart.x_unit, "marks": chart.marks, "points": Vec::from_iter(points) });
    }
    let tables: Vec<String> = charts.iter().map(Chart::table).collect();
    let text = tables.join("\n")
        + "\nA time is the median of its samples, with the range of their middle half.";
    Report { text, json, pages: charts.into_iter().map(Page::Chart).collect() }
}
