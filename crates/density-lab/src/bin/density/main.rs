//! `density`: the probes, the calculator and the experiments, joined to flags and a window.

mod experiments;
mod flags;
mod list;
mod pages;
mod report;

use anyhow::Result;
use dotlings_kit::flags::{parse, print, refuse};
use dotlings_kit::trace;

use crate::flags::Flags;
use crate::pages::Pages;

fn main() {
    let flags: Flags = parse();
    trace::record(flags.common.trace.as_deref(), || run(&flags))
        .unwrap_or_else(|cause| refuse(cause));
}

fn run(flags: &Flags) -> Result<()> {
    let report = match &flags.components {
        Some(words) => report::calculator(&words.join(" "))?,
        None if flags.experiment.is_empty() => report::lab(),
        None => report::charts(experiments::run(&flags.experiment)),
    };
    let (picture, json) = (flags.common.picture.as_deref(), flags.common.json);
    print(if json { report.json.to_string() } else { report.text })?;
    if picture.is_some() || !json {
        dotlings_kit::Easel::cpu().present("density", &mut Pages::new(report.pages), picture, 0)?;
    }
    Ok(())
}
