//! The command line of `terrain`.

use std::path::PathBuf;

use dotlings_kit::flags::{Common, numbers, output_file};
use heightmap_noise::{NoiseHash, Settings};

/// Fractal terrain from Unity's simplex noise, to look at or to import into an engine.
#[derive(clap::Parser, Debug)]
#[command(name = "terrain", allow_negative_numbers = true)]
pub struct Flags {
    /// Samples along each side, 2 to 16385
    #[arg(long, value_name = "N", default_value_t = Settings::default().resolution)]
    resolution: usize,
    /// The length of a side, in metres
    #[arg(long, value_name = "M", default_value_t = Settings::default().world_size, allow_hyphen_values = true)]
    world_size: f32,
    /// Picks a place in the noise
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,
    /// The first octave's hills a metre, roughly
    #[arg(long, value_name = "F", default_value_t = Settings::default().frequency, allow_hyphen_values = true)]
    frequency: f32,
    /// Layers of noise, 1 to 8
    #[arg(long, value_name = "N", default_value_t = Settings::default().octaves)]
    octaves: u32,
    /// Each octave's amplitude over that of the one before
    #[arg(long, value_name = "F", default_value_t = Settings::default().persistence, allow_hyphen_values = true)]
    persistence: f32,
    /// Each octave's frequency over that of the one before
    #[arg(long, value_name = "F", default_value_t = Settings::default().lacunarity, allow_hyphen_values = true)]
    lacunarity: f32,
    /// Which square of the world; neighbours share an edge exactly
    #[arg(long, value_name = "X,Z", default_value = "0,0", value_parser = numbers::pair::<i32>, allow_hyphen_values = true)]
    tile: [i32; 2],
    /// Sharp crests in place of round hills
    #[arg(long)]
    ridges: bool,
    /// Push each sample aside by up to this many metres
    #[arg(long, value_name = "M", default_value_t = 0.0, allow_hyphen_values = true)]
    warp: f32,
    /// How the noise chooses its gradients
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    hash: NoiseHash,
    /// Write the map as .raw, .r16, 16-bit .png or .obj, and open no window
    #[arg(long, value_name = "FILE", value_parser = |text: &str| output_file(text, &["raw", "r16", "png", "obj"]))]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

impl Flags {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.resolution = self.resolution;
        settings.world_size = self.world_size;
        settings.seed = self.seed;
        settings.frequency = self.frequency;
        settings.octaves = self.octaves;
        settings.persistence = self.persistence;
        settings.lacunarity = self.lacunarity;
        settings.tile = self.tile;
        settings.ridges = self.ridges;
        settings.warp = self.warp;
        settings.hash = self.hash;
        settings
    }
}
