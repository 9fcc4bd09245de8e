//! The command line of `life`.

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dotlings_kit::Easel;
use dotlings_kit::flags::{Common, output_file};
use jobs_simd::life::{Edges, Grid, Rule, Size};

use crate::viewer::Viewer;

/// Life at a bit a cell, on every core, with vector instructions.
#[derive(clap::Parser, Debug)]
#[command(name = "life", allow_negative_numbers = true)]
pub struct Flags {
    /// Cells across and down [default: the pattern file's grid, or 1000x1000, or more if the pattern needs it]
    #[arg(long, value_name = "WxH", value_parser = crate::size::parse)]
    pub size: Option<Size>,
    /// What to start from, without a pattern
    #[arg(long, value_enum, default_value = "random", conflicts_with = "pattern")]
    pub fill: Fill,
    /// Start from an RLE, macrocell, .cells or Life 1.05 or 1.06 file, centred; it may be gzipped
    #[arg(long, value_name = "FILE")]
    pub pattern: Option<PathBuf>,
    /// The seed of the random fill
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Neighbours for birth and survival [default: the pattern file's rule, or B3/S23]
    #[arg(long, value_name = "B3/S23")]
    pub rule: Option<Rule>,
    /// What lies beyond the edges [default: as in the pattern file, or dead]
    #[arg(long, value_parser = PossibleValuesParser::new(["dead", "wrap"]).map(edges))]
    pub edges: Option<Edges>,
    /// Generations to run first, at full speed [default: 0 for a window or --frames, otherwise 100]
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Write the last generation as RLE, and open no window
    #[arg(long, value_name = "FILE.rle", value_parser = |text: &str| output_file(text, &["rle"]))]
    pub save: Option<PathBuf>,
    /// Generations a second in the window
    #[arg(long, value_name = "HZ", default_value_t = 4.0, value_parser = tick_rate)]
    pub tick_rate: f64,
    /// Time this many frames of a 1920x1080 view, with the ticks running
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub frames: Option<u32>,
    /// How to draw
    #[arg(long, value_enum, default_value = "cpu")]
    pub draw: Draw,
    /// Time every way of drawing, with both fills, at 2500, 5000 and 7000 cells a side or at --size
    #[arg(long, conflicts_with_all = ["fill", "pattern", "rule", "edges", "steps", "save", "draw", "picture"])]
    pub compare: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub enum Fill {
    /// Half of the cells, by chance
    Random,
    /// Every second cell
    EvenOdd,
}

impl Fill {
    pub fn grid(self, size: Size, seed: u64) -> Grid {
        match self {
            Self::Random => Grid::random(size, seed),
            Self::EvenOdd => Grid::even_odd(size),
        }
    }
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub enum Draw {
    /// On the processor, every pixel in every frame
    Cpu,
    /// On a GPU, a square for each live cell
    Instanced,
    /// On a GPU, from the grid's own bits
    Texture,
}

impl Draw {
    pub fn easel(self) -> io::Result<Easel<Viewer>> {
        match self {
            Self::Cpu => Ok(Easel::cpu()),
            #[cfg(feature = "gpu")]
            Self::Instanced => Easel::gpu(crate::gpu::Instanced::new),
            #[cfg(feature = "gpu")]
            Self::Texture => Easel::gpu(crate::gpu::Texture::new),
            #[cfg(not(feature = "gpu"))]
            Self::Instanced | Self::Texture => Easel::without_gpu(),
        }
    }
}

fn edges(name: String) -> Edges {
    if name.eq_ignore_ascii_case("wrap") { Edges::Wrap } else { Edges::Dead }
}

fn tick_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate: &f64| rate.is_finite() && *rate > 0.0);
    rate.ok_or("the rate must be a number above 0")
}
