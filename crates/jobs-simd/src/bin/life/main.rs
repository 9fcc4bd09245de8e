//! `life`: the lesson's engine, joined to flags, files and a window.

mod camera;
mod compare;
mod file;
mod flags;
#[cfg(feature = "gpu")]
mod gpu;
mod paint;
mod size;
mod ticks;
mod viewer;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use dotlings_kit::flags::{Simd, note, parse, print, refuse};
use dotlings_kit::{Until, trace};
use jobs_simd::course::ladder;
use jobs_simd::life::{Edges, Grid, Life, Pattern, Rule, Size, write_rle};
use serde_json::json;

use crate::file::MAX_FILE_MIB;
use crate::flags::Flags;
use crate::viewer::Viewer;

fn main() {
    let flags: Flags = parse();
    let run = || {
        flags.common.start_threads()?;
        enter_ladder();
        trace::record(flags.common.trace.as_deref(), || run(&flags))
    };
    run().unwrap_or_else(|cause| refuse(cause));
}

fn run(flags: &Flags) -> Result<()> {
    if flags.compare {
        return compare::compare(flags);
    }
    let mut easel = flags.draw.easel()?;
    let mut life = match &flags.pattern {
        Some(path) => load(path, flags).with_context(|| path.display().to_string())?,
        None => fill(flags)?,
    };
    life.set_simd(flags.common.simd == Simd::Auto);

    let picture = flags.common.picture.as_deref();
    let on_screen = !flags.common.json && picture.is_none() && flags.save.is_none();
    let steps = flags.steps.unwrap_or(if on_screen || flags.frames.is_some() { 0 } else { 100 });
    let clock = Instant::now();
    for _ in 0..steps {
        life.step();
    }
    let ms_per_step =
        if steps == 0 { 0.0 } else { clock.elapsed().as_secs_f64() * 1e3 / steps as f64 };
    let mut json = json!({ "ms_per_step": ms_per_step });
    let tell = |line: String| if flags.common.json { Ok(()) } else { print(line) };
    if steps > 0 {
        let (generation, population) = (life.generation(), life.grid().population());
        tell(format!("Generation {generation}: {population} alive, {ms_per_step:.4} ms a step"))?;
    }

    let mut viewer = Viewer::new(life, flags.tick_rate);
    if let Some(frames) = flags.frames {
        let times = easel.measure("life", &mut viewer, Until::Frames(frames), on_screen)?;
        times.named().into_iter().for_each(|(key, rate)| json[key] = rate.into());
        let ticks = viewer.ticks.measured_rate();
        json["ticks_per_s"] = ticks.into();
        tell(format!("{times}, {ticks:.2} ticks a second"))?;
        if let Some(adapter) = easel.adapter() {
            let traffic = easel.take_traffic();
            tell(format!("On {adapter}: {traffic}"))?;
            json["adapter"] = adapter.into();
            traffic.named().into_iter().for_each(|(key, count)| json[key] = count.into());
        }
        viewer.fit_again();
    }
    if let Some(path) = &flags.save {
        dotlings_kit::write_by_rename(path, |file| write_rle(viewer.life(), file))?;
        if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_MIB << 20) {
            let path = path.display();
            note(format_args!(
                "warning: {path} is past the {MAX_FILE_MIB} MiB that --pattern reads"
            ));
        }
    }
    if picture.is_some() || (on_screen && flags.frames.is_none()) {
        easel.present("life", &mut viewer, picture, 0)?;
    }
    if flags.common.json {
        json["generation"] = viewer.life().generation().into();
        json["population"] = viewer.life().grid().population().into();
        print(json)?;
    }
    Ok(())
}

/// The engine is the top rung of `cargo learn ladder`.
fn enter_ladder() {
    let new = |width, height, cells: Vec<bool>| {
        let mut grid = Grid::new(Size::new(width, height).expect("the ladder's grid is small"));
        for (index, alive) in cells.into_iter().enumerate() {
            grid.set(index % width, index / width, alive);
        }
        Life::new(grid, Rule::CONWAY, Edges::Dead)
    };
    ladder::enter(new, Life::step, |life| {
        let (width, height) = (life.grid().size().width(), life.grid().size().height());
        (0..width * height).map(|index| life.grid().get(index % width, index / width)).collect()
    });
}

fn fill(flags: &Flags) -> Result<Life> {
    let size = flags.size.unwrap_or(default_size()?);
    let grid = flags.fill.grid(size, flags.seed);
    Ok(Life::new(grid, flags.rule.unwrap_or(Rule::CONWAY), flags.edges.unwrap_or(Edges::Dead)))
}

/// A flag wins over the file, and the file over the defaults.
fn load(path: &Path, flags: &Flags) -> Result<Life> {
    let text = file::read(path)?;
    let pattern = Pattern::parse(&text)?;
    let (own_size, own_edges) = pattern.own_grid().unzip();
    // This comes first even with --size, so that we suggest a larger grid only if there is one.
    let large_enough = pattern.size_to_hold(default_size()?)?;
    let size = flags.size.or(own_size).unwrap_or(large_enough);
    let grid =
        pattern.place(size).map_err(|error| anyhow::anyhow!("{error}; try a larger --size"))?;
    let rule = flags.rule.or(pattern.rule()).unwrap_or(Rule::CONWAY);
    // Free the file's memory before the engine takes its second grid.
    drop(pattern);
    drop(text);
    Ok(Life::new(grid, rule, flags.edges.or(own_edges).unwrap_or(Edges::Dead)))
}

fn default_size() -> Result<Size> {
    Ok(Size::new(1000, 1000)?)
}
