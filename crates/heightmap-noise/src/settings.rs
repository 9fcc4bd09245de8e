//! What decides a terrain, and which values are refused.

use std::fmt;

use crate::{NoiseHash, Random};

/// The noise is read no further than this from its origin, where an `f64` still has digits to spare.
const FARTHEST: f64 = 1e11;

/// All that decides a terrain. Start from the default, and set what should differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Settings {
    /// Samples along each side, both edges included: 2 to 16,385. Default 1025.
    pub resolution: usize,
    /// The length of a side, in metres, above 0. Default 1000.
    pub world_size: f32,
    /// Picks a place in the noise. 0 is taken for 1. Default 42.
    pub seed: u32,
    /// The first octave's hills a metre, roughly; above 0. Default 0.004.
    pub frequency: f32,
    /// Layers of noise, 1 to 8. Default 5.
    pub octaves: u32,
    /// Each octave's amplitude over that of the one before, 0 or more. Default 0.5.
    pub persistence: f32,
    /// Each octave's frequency over that of the one before, above 0. Default 2.
    pub lacunarity: f32,
    /// Which square of the world this is, along x and z. Neighbours share an edge. Default (0, 0).
    pub tile: [i32; 2],
    /// Whether each octave gives `(1 - |noise|)²`, which has sharp crests, in place of
    /// `noise / 2 + 1 / 2`. Default off.
    pub ridges: bool,
    /// How many metres, at most, two more noises push each sample aside along x and z: 0, which
    /// is the default, or more.
    pub warp: f32,
    /// Whether the land is Unity's, which is the default, or land that does not repeat.
    #[cfg_attr(feature = "serde", serde(default))]
    pub hash: NoiseHash,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            resolution: 1025,
            world_size: 1000.0,
            seed: 42,
            frequency: 0.004,
            octaves: 5,
            persistence: 0.5,
            lacunarity: 2.0,
            tile: [0, 0],
            ridges: false,
            warp: 0.0,
            hash: NoiseHash::Unity,
        }
    }
}

impl Settings {
    /// The highest resolution. Its heights take 1 GiB.
    const MAX_RESOLUTION: usize = 16_385;
    /// The most octaves.
    pub const MAX_OCTAVES: u32 = 8;

    /// Metres from one sample to the next.
    pub fn cell_size(&self) -> f32 {
        self.world_size / (self.resolution as f32 - 1.0)
    }

    /// Where the seed puts the first sample of tile (0, 0), in metres along x and z.
    pub fn offset(&self) -> [f32; 2] {
        let mut random = Random::new(self.seed);
        [(); 2].map(|()| random.range(-10_000.0, 10_000.0))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { resolution, octaves, .. } = *self;
        let refuse = |cause: String| Err(Error(cause));
        if !(2..=Self::MAX_RESOLUTION).contains(&resolution) {
            return refuse(format!(
                "the resolution must be from 2 to {}, not {resolution}",
                Self::MAX_RESOLUTION
            ));
        }
        if !(1..=Self::MAX_OCTAVES).contains(&octaves) {
            return refuse(format!(
                "the octaves must be from 1 to {}, not {octaves}",
                Self::MAX_OCTAVES
            ));
        }
        for (name, value) in [
            ("world size", self.world_size),
            ("frequency", self.frequency),
            ("lacunarity", self.lacunarity),
        ] {
            if !(value.is_finite() && value > 0.0) {
                return refuse(format!("the {name} must be a finite number above 0, not {value}"));
            }
        }
        if self.cell_size() == 0.0 {
            return refuse("the world size is too small to set the samples apart".to_owned());
        }
        for (name, value) in [("persistence", self.persistence), ("warp", self.warp)] {
            if !(value.is_finite() && value >= 0.0) {
                return refuse(format!(
                    "the {name} must be a finite number, 0 or more, not {value}"
                ));
            }
        }

        let tiles = f64::from(self.tile[0].unsigned_abs().max(self.tile[1].unsigned_abs())) + 1.0;
        let metres = tiles * f64::from(self.world_size) + 10_000.0 + f64::from(self.warp);
        let growth = f64::from(self.lacunarity.max(1.0)).powi(octaves as i32 - 1);
        if metres * f64::from(self.frequency) * growth > FARTHEST {
            return refuse(format!(
                "the finest octave would read the noise more than {FARTHEST:e} from its origin: lower the frequency, lacunarity, world size, warp or tile"
            ));
        }
        Ok(())
    }
}

/// A setting that is out of range. Its text names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
