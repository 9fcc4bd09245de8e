//! Lesson 3 of Dotlings, finished: fractal terrain from the random numbers and the simplex noise of
//! Unity.Mathematics, so that a seed gives the same land here as there.
//!
//! A [`Terrain`] fills the caller's buffer in place, on rayon's threads and with the widest vector
//! instructions that the processor has. The bits that come out depend on neither.
//!
//! ```
//! use heightmap_noise::{Settings, Surface, Terrain, export};
//!
//! let mut settings = Settings::default();
//! (settings.resolution, settings.seed) = (257, 7);
//! let mut heights = vec![0.0; 257 * 257];
//! Terrain::new(settings)?.fill(&mut heights);
//!
//! let surface = Surface::new(&heights, settings.cell_size(), 200.0);
//! assert!(surface.normal(10, 20)[1] > 0.0);
//! let mut raw = Vec::new();
//! export::write_raw(&surface, &mut raw, |_| {})?;
//! assert_eq!(raw.len(), 257 * 257 * 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Surface`] also gives the [height](Surface::height_at) and the [normal](Surface::normal_at)
//! between the samples, and the [triangles](Surface::triangles) to draw. It only borrows its
//! heights. A [`Heightmap`] owns them and has a place in the world, so a game can keep it as a
//! resource. [`Terrain::heightmap`] makes one.
//!
//! Unity's land repeats after a few kilometres. For a larger world, choose [`NoiseHash::Wide`], and
//! give each tile its [`Border`] so that the lighting has no seams.
//!
//! For noise at any points, there are [`snoise`] and, a vector at a time, [`snoise_lanes`].
//!
//! # In your own game
//!
//! ```toml
//! [dependencies]
//! heightmap-noise = { path = "../dotlings/crates/heightmap-noise", default-features = false }
//! ```
//!
//! The path leads to your copy of the course. In that copy, `cargo learn new DIR` starts a game
//! whose dependencies are already set up.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize` for [`Random`], [`Settings`] and [`Terrain`]. |
//! | `png` | `export::write_png`. |
//! | `demo` (default) | That, and the `terrain` program, with its window and command line. |
//!
//! Work runs in the current pool of rayon 1, which has a thread a core. Depend on rayon yourself
//! only to set up another.
//! The crate `fearless_simd` that [`snoise_lanes`] takes its vectors from is re-exported, as is
//! [`JobHandle`].

#![warn(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod block;
mod border;
mod cells;
#[cfg(feature = "course")]
#[doc(hidden)]
pub mod course;
pub mod export;
mod fixed;
mod hash;
mod heightmap;
mod lanes;
mod mesh;
mod random;
#[cfg(feature = "serde")]
mod save;
mod settings;
mod simplex;
mod stamps;
mod surface;
mod terrain;
#[cfg(all(test, feature = "course"))]
mod tests;
mod warp;
mod window;

pub use border::Border;
pub use fearless_simd;
pub use hash::NoiseHash;
pub use heightmap::Heightmap;
pub use jobs_simd::jobs::JobHandle;
pub use lanes::snoise_lanes;
pub use random::Random;
pub use settings::{Error, Settings};
pub use simplex::snoise;
pub use surface::Surface;
pub use terrain::Terrain;

// The book's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../book/src/3-heightmap-noise/noise04_simplex.md")]
#[doc = include_str!("../../../book/src/3-heightmap-noise/noise06_parallel.md")]
#[doc = include_str!("../../../book/src/3-heightmap-noise/noise08_tiles.md")]
mod book {}
