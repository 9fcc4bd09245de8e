//! Fast drawing of many shapes, in 2D and in 3D.
//!
//! A [`Batch`] draws a frame in three steps, and each step runs in parallel:
//!
//! 1. Your code adds shapes. Each job writes triangles into a list of its own, so it needs no lock.
//! 2. A counting sort groups each list's triangles by the tiles of the canvas that they touch.
//! 3. Each tile is drawn alone. Its colours and depths are small enough to stay in the cache.
//!
//! The picture is the same on any number of threads. Triangles that share an edge leave no gap, and
//! no pixel belongs to both. Shapes are opaque and have hard edges. For text and smooth edges, draw
//! on the [`Canvas`] afterwards. Without the cargo feature `threads`, one thread does all the work.
//! With the feature `simd`, tiles are drawn with the processor's widest vector instructions.
//!
//! ```
//! use dotlings_kit::Canvas;
//! use dotlings_kit::batch::Batch;
//! use dotlings_kit::camera::Camera;
//! use dotlings_kit::palette::{AMBER, NIGHT, SLATE, TEAL};
//!
//! let fish: Vec<[f32; 3]> = (0..1000).map(|index| [0.0, 0.0, -(index as f32)]).collect();
//! let camera = Camera::look_at([0.0, 0.0, 5.0], [0.0, 0.0, 0.0]);
//! let mut canvas = Canvas::new(160, 90);
//!
//! // Keep the batch from one frame to the next, so that it can reuse its memory.
//! let mut batch = Batch::new();
//! batch.draw(&mut canvas, &camera, |frame| {
//!     frame.background(|down| SLATE.mix(NIGHT, down));
//!     frame.fog(20.0..100.0);
//!     frame.par_for_each(fish.len(), |index, shapes| {
//!         let [x, y, z] = fish[index];
//!         let corners = [[x + 1.0, y, z], [x - 1.0, y + 0.5, z], [x - 1.0, y - 0.5, z]];
//!         shapes.triangle_3d(corners, TEAL);
//!     });
//!     frame.shapes().dot_2d((10.0, 10.0), 4.0, AMBER);
//! });
//!
//! assert_eq!(canvas.pixels()[45 * 160 + 80], TEAL.0);
//! assert_eq!(canvas.pixels()[10 * 160 + 10], AMBER.0);
//! ```

mod bins;
mod clip;
mod list;
mod shapes;
mod tile;
mod triangle;

use std::fmt;
use std::ops::Range;

use self::bins::Grid;
use self::list::List;
pub use self::shapes::Shapes;
use self::tile::{Fog, TILE_HEIGHT, TILE_WIDTH, Tile};
use crate::camera::{Camera, Projection};
use crate::palette::Colour;
use crate::{Canvas, trace};

/// The largest width or height of a canvas that a [`Batch`] can draw on.
pub const MAX_SIDE: usize = 16_384;

/// A job for fewer items than this would cost more than it saves.
const FEWEST_ITEMS_IN_A_JOB: usize = 256;
/// Every tile looks at every job's list, so one call must not make too many lists.
const MOST_JOBS: usize = 32;

/// The memory for drawing many shapes. The [module](self) has an example.
///
/// It allocates only when one of its lists needs more room than in every earlier frame.
#[derive(Default)]
pub struct Batch {
    /// The lists of this frame, in drawing order, and then the spare lists of earlier frames.
    lists: Vec<Shapes>,
    /// The colour of each row of pixels. It is empty if the frame has no background.
    background: Vec<Colour>,
}

impl Batch {
    /// An empty batch.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `describe` to collect the shapes of one frame, draws them, and returns its result.
    ///
    /// Each call starts with an empty depth buffer. For 2D shapes alone, any camera will do, such
    /// as `Camera::default()`.
    ///
    /// # Panics
    /// If a side of the canvas is longer than [`MAX_SIDE`], or [`Camera::projection`] panics.
    #[track_caller]
    pub fn draw<T>(
        &mut self,
        canvas: &mut Canvas,
        camera: &Camera,
        describe: impl FnOnce(&mut Frame<'_>) -> T,
    ) -> T {
        let mut frame = Frame::new(self, canvas.size(), camera);
        let result = describe(&mut frame);
        frame.finish(canvas);
        result
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").finish_non_exhaustive()
    }
}

/// One frame of a [`Batch`], while its shapes are collected.
///
/// `ecs_basics::Frame` is a different type. See [Names that clash](crate#names-that-clash).
pub struct Frame<'a> {
    batch: &'a mut Batch,
    lists_in_use: usize,
    size: (usize, usize),
    projection: Projection,
    fog: Option<Fog>,
}

impl<'a> Frame<'a> {
    #[track_caller]
    fn new(batch: &'a mut Batch, size: (usize, usize), camera: &Camera) -> Self {
        let (width, height) = size;
        assert!(
            width <= MAX_SIDE && height <= MAX_SIDE,
            "the canvas is {width}x{height}, but a batch draws at most {MAX_SIDE} pixels on a side"
        );
        batch.background.clear();
        let projection = camera.projection(size);
        let mut frame = Self { batch, lists_in_use: 0, size, projection, fog: None };
        frame.start_lists(1);
        frame
    }

    /// Paints a vertical gradient behind the shapes. Without one, they go over the canvas as it is.
    ///
    /// `colour_at` is given how far down a row is, from 0 at the top to 1 at the bottom.
    pub fn background(&mut self, colour_at: impl Fn(f32) -> Colour) {
        let height = self.size.1;
        let colours = (0..height).map(|row| colour_at(row as f32 / height as f32));
        self.batch.background.clear();
        self.batch.background.extend(colours);
    }

    /// Fades the 3D shapes into the background. They are clear up to the depth `depths.start`, and
    /// invisible from `depths.end`. Without a background, they fade into the canvas.
    ///
    /// # Panics
    /// Unless `0 <= depths.start < depths.end`.
    #[track_caller]
    pub fn fog(&mut self, depths: Range<f32>) {
        assert!(
            0.0 <= depths.start && depths.start < depths.end,
            "the fog is at {depths:?}, but it must start at 0 or more, and end after it starts"
        );
        self.fog = Some(Fog::new(depths));
    }

    /// Lets this thread add shapes.
    pub fn shapes(&mut self) -> &mut Shapes {
        &mut self.batch.lists[self.lists_in_use - 1]
    }

    /// Calls `add` for each index in `0..count`, in parallel. The picture is the same as if a plain
    /// loop had added the shapes.
    pub fn par_for_each(&mut self, count: usize, add: impl Fn(usize, &mut Shapes) + Sync) {
        self.par_for_ranges(count, |indices, shapes| {
            for index in indices {
                add(index, shapes);
            }
        });
    }

    /// Like [`par_for_each`](Self::par_for_each), but gives `add` a whole range of indices, so that
    /// it can work on several items at once with SIMD. The ranges cover `0..count` once.
    ///
    /// ```
    /// # use dotlings_kit::{Canvas, batch::Batch, camera::Camera, palette::TEAL};
    /// let xs: Vec<f32> = (0..1000).map(|index| index as f32 + 0.5).collect();
    /// let mut canvas = Canvas::new(1000, 1);
    /// Batch::new().draw(&mut canvas, &Camera::default(), |frame| {
    ///     frame.par_for_ranges(xs.len(), |indices, shapes| {
    ///         for &x in &xs[indices] {
    ///             shapes.dot_2d((x, 0.5), 0.5, TEAL);
    ///         }
    ///     });
    /// });
    /// assert_eq!(canvas.pixels(), [TEAL.0; 1000]);
    /// ```
    pub fn par_for_ranges(&mut self, count: usize, add: impl Fn(Range<usize>, &mut Shapes) + Sync) {
        self.run_jobs(count, &add);
    }

    /// This takes `dyn Fn`, so that the parallel loop is compiled once, and not for every caller.
    fn run_jobs(&mut self, count: usize, add: &(dyn Fn(Range<usize>, &mut Shapes) + Sync)) {
        let jobs = (count / FEWEST_ITEMS_IN_A_JOB).min(MOST_JOBS);
        if jobs <= 1 {
            return add(0..count, self.shapes());
        }
        let items_in_a_job = count.div_ceil(jobs);
        for_each_chunk(self.start_lists(jobs), 1, &|job, lists| {
            let _span = trace::span("add shapes");
            let start = job * items_in_a_job;
            let end = count.min(start + items_in_a_job);
            add(start..end, &mut lists[0]);
        });
    }

    /// Adds empty lists to the frame. They are spare lists, if there are enough of those.
    fn start_lists(&mut self, count: usize) -> &mut [Shapes] {
        let first = self.lists_in_use;
        self.lists_in_use += count;
        let lists = &mut self.batch.lists;
        if lists.len() < self.lists_in_use {
            let empty = || Shapes { projection: self.projection, list: List::default() };
            lists.resize_with(self.lists_in_use, empty);
        }
        let started = &mut lists[first..self.lists_in_use];
        for shapes in started.iter_mut() {
            shapes.projection = self.projection;
            shapes.list.restart(self.size);
        }
        started
    }

    fn finish(self, canvas: &mut Canvas) {
        if canvas.pixels().is_empty() {
            return;
        }
        let grid = Grid::covering(self.size);
        let lists = &mut self.batch.lists[..self.lists_in_use];
        for_each_chunk(lists, 1, &|_, lists| {
            let _span = trace::span("sort shapes");
            lists[0].list.sort(grid);
        });

        // A job takes a row of tiles, because that is one slice of the canvas.
        let pixels_in_a_row = self.size.0 * TILE_HEIGHT;
        for_each_chunk(canvas.pixels_mut(), pixels_in_a_row, &|row, pixels| {
            let _span = trace::span("draw tiles");
            self.draw_row_of_tiles(grid, row, pixels);
        });
    }

    fn draw_row_of_tiles(&self, grid: Grid, row: usize, pixels: &mut [u32]) {
        let width = self.size.0;
        let top = row * TILE_HEIGHT;
        let background = self.batch.background.iter().skip(top);
        for (line, colour) in pixels.chunks_exact_mut(width).zip(background) {
            line.fill(colour.0);
        }

        let lists = &self.batch.lists[..self.lists_in_use];
        let mut tile = Tile::new();
        for column in 0..grid.columns {
            let index = grid.index(column, row);
            if lists.iter().all(|shapes| shapes.list.in_tile(index).len() == 0) {
                continue;
            }
            tile.restart(column * TILE_WIDTH, top);
            tile.draw(lists.iter().flat_map(|shapes| shapes.list.in_tile(index)));
            tile.copy_to(pixels.chunks_exact_mut(width), self.fog);
        }
    }
}

/// Calls `work` with each chunk of `items` and the chunk's number, in parallel if possible.
fn for_each_chunk<T: Send>(items: &mut [T], size: usize, work: &(dyn Fn(usize, &mut [T]) + Sync)) {
    #[cfg(feature = "threads")]
    use rayon::prelude::*;

    // Chunks differ a lot in cost, so an idle thread must be able to steal any one of them.
    #[cfg(feature = "threads")]
    let chunks = items.par_chunks_mut(size).with_max_len(1);
    #[cfg(not(feature = "threads"))]
    let chunks = items.chunks_mut(size);
    chunks.enumerate().for_each(|(number, chunk)| work(number, chunk));
}
