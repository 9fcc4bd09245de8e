//! `terrain`: the lesson's heightmap, joined to flags, files and a window.

mod flags;
mod output;
mod progress;
mod viewer;

use std::time::Instant;

use anyhow::Result;
use dotlings_kit::flags::{Simd, parse, print, refuse};
use dotlings_kit::trace;
use heightmap_noise::course::{ladder, land};
use heightmap_noise::{Surface, Terrain};

use crate::flags::Flags;
use crate::output::Output;
use crate::viewer::Viewer;

/// Rows between two moves of the progress bar. The default map is done in one go.
const SLAB_ROWS: usize = 1032;

fn main() {
    let flags: Flags = parse();
    let run = || {
        flags.common.start_threads()?;
        ladder::enter(|settings, heights| {
            Terrain::new(*settings).expect("the ladder's settings are sound").fill(heights);
        });
        trace::record(flags.common.trace.as_deref(), || run(&flags))
    };
    run().unwrap_or_else(|cause| refuse(cause));
}

fn run(flags: &Flags) -> Result<()> {
    let (settings, simd) = (flags.settings(), flags.common.simd == Simd::Auto);
    let mut terrain = Terrain::new(settings)?;
    terrain.set_simd(simd);
    let output =
        flags.out.as_deref().map(|path| Output::plan(path, settings.resolution)).transpose()?;

    let (picture, needs_the_map) =
        (flags.common.picture.as_deref(), flags.common.json || output.is_some());
    if picture.is_some() || !needs_the_map {
        dotlings_kit::Easel::cpu().present(
            "terrain",
            &mut Viewer::new(settings, simd),
            picture,
            0,
        )?;
    }
    if !needs_the_map {
        return Ok(());
    }

    let clock = Instant::now();
    let heights = make(&terrain, settings.resolution);
    let ms = clock.elapsed().as_secs_f64() * 1e3;
    if let Some(output) = output {
        let relief = settings.world_size * land::RELIEF;
        let surface = Surface::new(&heights, settings.cell_size(), relief);
        output.write(&surface.with_border(&terrain.border()))?;
    }
    let (min, max) =
        heights.iter().fold((1.0_f32, 0.0_f32), |(min, max), &h| (min.min(h), max.max(h)));
    let mean = heights.iter().copied().map(f64::from).sum::<f64>() / heights.len() as f64;
    if flags.common.json {
        print(serde_json::json!({ "min": min, "max": max, "mean": mean, "ms": ms }))?;
    } else if let Some(path) = &flags.out {
        let (path, side) = (path.display(), settings.resolution);
        print(format_args!(
            "Wrote {path}: {side}x{side} heights from {min:.3} to {max:.3}, made in {ms:.1} ms."
        ))?;
    }
    Ok(())
}

fn make(terrain: &Terrain, resolution: usize) -> Vec<f32> {
    let mut heights = vec![0.0; resolution * resolution];
    let progress = progress::bar("Making the map");
    for (row, slab) in (0..).step_by(SLAB_ROWS).zip(heights.chunks_mut(SLAB_ROWS * resolution)) {
        terrain.fill_rows(row, slab);
        progress((row + SLAB_ROWS) as f32 / resolution as f32);
    }
    heights
}
