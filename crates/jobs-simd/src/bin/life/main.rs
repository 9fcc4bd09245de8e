//! `life`: the lesson's engine, joined to flags, files and a window.

mod flags;
mod viewer;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use dotlings_kit::flags::{Simd, parse, print, read_text, refuse};
use jobs_simd::life::{Edges, Grid, Life, Pattern, Rule, Size, write_rle};

use crate::flags::{Fill, Flags};
use crate::viewer::Viewer;

/// The largest pattern file. A random 32768x32768 grid saves as 0.8 GiB.
const MAX_FILE_MIB: u64 = 1024;

fn main() {
    let flags: Flags = parse();
    let threads = flags.common.threads.map_or(0, usize::from);
    // The main thread joins the pool, so that a step need not wake a thread to begin.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
    if let Err(cause) = pool.build_global().map_err(Into::into).and_then(|()| run(&flags)) {
        refuse(cause);
    }
}

fn run(flags: &Flags) -> Result<()> {
    let mut life = match &flags.pattern {
        Some(path) => load(path, flags).with_context(|| path.display().to_string())?,
        None => fill(flags)?,
    };
    life.set_simd(flags.common.simd == Simd::Auto);

    let picture = flags.common.picture.as_deref();
    let in_window = !flags.common.json && picture.is_none() && flags.save.is_none();
    let steps = flags.steps.unwrap_or(if in_window { 0 } else { 100 });
    let clock = Instant::now();
    for _ in 0..steps {
        life.step();
    }
    let ms_per_step =
        if steps == 0 { 0.0 } else { clock.elapsed().as_secs_f64() * 1e3 / steps as f64 };

    if let Some(path) = &flags.save {
        dotlings_kit::write_by_rename(path, |file| write_rle(&life, file))?;
    }
    let (generation, population) = (life.generation(), life.grid().population());
    let json = serde_json::json!({
        "generation": generation,
        "population": population,
        "ms_per_step": ms_per_step,
    });
    if steps > 0 && !flags.common.json {
        print(format_args!(
            "Generation {generation}: {population} alive, {ms_per_step:.4} ms a step"
        ))?;
    }
    if in_window || picture.is_some() {
        dotlings_kit::present("life", &mut Viewer::new(life, flags.tick_rate), picture, 0)?;
    }
    if flags.common.json {
        print(json)?;
    }
    Ok(())
}

fn fill(flags: &Flags) -> Result<Life> {
    let size = flags.size.unwrap_or(default_size()?);
    let grid = match flags.fill {
        Fill::Random => Grid::random(size, flags.seed),
        Fill::EvenOdd => Grid::even_odd(size),
    };
    Ok(Life::new(grid, flags.rule.unwrap_or(Rule::CONWAY), flags.edges.unwrap_or(Edges::Dead)))
}

/// A flag wins over the file, and the file over the defaults.
fn load(path: &Path, flags: &Flags) -> Result<Life> {
    let text = read_text(path, MAX_FILE_MIB)?;
    let pattern = Pattern::parse(&text)?;
    let (own_size, own_edges) = pattern.own_grid().unzip();
    let size = flags.size.or(own_size).unwrap_or(default_size()?);
    let grid =
        pattern.place(size).map_err(|error| anyhow::anyhow!("{error}; try a larger --size"))?;
    let rule = flags.rule.or(pattern.rule()).unwrap_or(Rule::CONWAY);
    Ok(Life::new(grid, rule, flags.edges.or(own_edges).unwrap_or(Edges::Dead)))
}

fn default_size() -> Result<Size> {
    Ok(Size::new(1000, 1000)?)
}
