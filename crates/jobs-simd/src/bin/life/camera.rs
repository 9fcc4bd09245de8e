//! Which part of the grid the window shows, and which cells lie under each pixel.

use std::ops::Range;

use dotlings_kit::{Input, Key, Point};
use jobs_simd::life::{Grid, Size};

/// Pixels a cell.
const CLOSEST: f64 = 64.0;
/// From this many pixels a cell on, a line is left between cells.
const GAPS_FROM: f64 = 5.0;
/// Pixels a second, by the arrow keys.
const PAN_SPEED: f64 = 600.0;

pub struct Camera {
    /// The place on the grid that is in the middle of the window, across and down.
    pub centre: [f64; 2],
    /// Pixels a cell.
    pub zoom: f64,
    dragged_from: Option<Point>,
    /// The part of a notch that the wheel has turned since the last step of the zoom.
    turned: f32,
}

/// What a row or a column of pixels shows.
#[derive(PartialEq, Eq)]
pub struct Samples {
    /// The pixels that lie on the grid.
    pub pixels: Range<usize>,
    /// For each of them, the first of its cells.
    pub firsts: Vec<usize>,
    /// How many cells each of them stands for.
    pub span: usize,
    has_gaps: bool,
}

impl Samples {
    /// Whether the pixel with this place in `firsts` is on the line after a cell.
    pub fn is_gap(&self, at: usize) -> bool {
        self.has_gaps && self.firsts.get(at + 1) != Some(&self.firsts[at])
    }

    /// The cells that any pixel shows.
    #[cfg(feature = "gpu")]
    pub fn cells(&self) -> Range<usize> {
        let ends = self.firsts.first().zip(self.firsts.last());
        ends.map_or(0..0, |(&first, &last)| first..last + self.span)
    }

    /// The pixels that show a cell.
    #[cfg(feature = "gpu")]
    pub fn pixels_of(&self, cell: usize) -> Range<usize> {
        let start = self.firsts.partition_point(|&first| first + self.span <= cell);
        let end = self.firsts.partition_point(|&first| first <= cell);
        let gap = usize::from(self.has_gaps && start < end);
        self.pixels.start + start..self.pixels.start + end - gap
    }
}

impl Camera {
    /// Frames the live cells, with room for them to move. `margin` pixels are hidden above and below.
    pub fn fit(grid: &Grid, (width, height): (usize, usize), margin: f32) -> Self {
        let (columns, rows) = live_area(grid);
        let across = width as f64 / (columns.len() as f64 * 1.05 + 16.0);
        let down =
            (height as f64 - 2.0 * f64::from(margin)).max(1.0) / (rows.len() as f64 * 1.05 + 16.0);
        let zoom = across.min(down);
        Self {
            centre: [columns, rows].map(|range| (range.start + range.end) as f64 / 2.0),
            // At a whole number of pixels, all cells are the same size.
            zoom: if zoom > 1.0 { zoom.floor().min(CLOSEST) } else { zoom },
            dragged_from: None,
            turned: 0.0,
        }
    }

    /// Hears the wheel and the arrow keys, and the mouse button if that may drag.
    pub fn steer(&mut self, input: &Input, dt: f32, may_drag: bool) {
        let dragged_to = input.pointer.filter(|_| input.button && may_drag);
        if let Some((from, to)) = self.dragged_from.zip(dragged_to) {
            self.pan([f64::from(from.0 - to.0), f64::from(from.1 - to.1)]);
        }
        self.dragged_from = dragged_to;

        let held = |key| f64::from(input.held.contains(&key)) * PAN_SPEED * f64::from(dt);
        self.pan([held(Key::Right) - held(Key::Left), held(Key::Down) - held(Key::Up)]);

        if let Some(pointer) = input.pointer.filter(|_| input.wheel != 0.0) {
            // The cell under the pointer stays there.
            let before = self.place_at(pointer, input.size);
            self.turn_wheel(input.wheel);
            let after = self.place_at(pointer, input.size);
            self.centre = [0, 1].map(|axis| self.centre[axis] + before[axis] - after[axis]);
        }
    }

    /// Zooms by one step for each whole notch. A smaller step could be lost in the rounding.
    fn turn_wheel(&mut self, notches: f32) {
        let has_reversed = self.turned * notches < 0.0;
        let turned = if has_reversed { notches } else { self.turned + notches };
        self.turned = turned.fract();
        for _ in 0..turned.abs() as u32 {
            let zoom = self.zoom * 1.25_f64.powf(turned.signum().into());
            let whole = if turned > 0.0 { zoom.ceil() } else { zoom.floor() };
            self.zoom = if zoom > 1.0 { whole } else { zoom }.clamp(1e-4, CLOSEST);
        }
    }

    /// The place on the grid under a point of a window of this size.
    pub fn place_at(&self, (x, y): Point, (width, height): (usize, usize)) -> [f64; 2] {
        [self.along(0, x.into(), width), self.along(1, y.into(), height)]
    }

    /// The point of a window of this size at which a cell's top left corner lies.
    pub fn point_of(&self, x: usize, y: usize, (width, height): (usize, usize)) -> Point {
        let pixel = |axis: usize, cell: usize, pixels: usize| {
            ((cell as f64 - self.centre[axis]) * self.zoom + (pixels / 2) as f64) as f32
        };
        (pixel(0, x, width), pixel(1, y, height))
    }

    /// What the columns and the rows of a window of this size show.
    pub fn samples(&self, (width, height): (usize, usize), grid: Size) -> [Samples; 2] {
        [self.line(0, width, grid.width()), self.line(1, height, grid.height())]
    }

    /// What a line of `pixels` shows of a line of `cells`. Axis 0 is across, and 1 is down.
    ///
    /// Zoomed out, every pixel averages the same *even* number of cells, even if neighbours then
    /// overlap a little. With 7 cells here and 8 there, stripes would show as broad false bands.
    fn line(&self, axis: usize, pixels: usize, cells: usize) -> Samples {
        let span =
            if self.zoom < 1.0 { 2 * (0.5 / self.zoom).ceil() as usize } else { 1 }.min(cells);
        let place = |pixel: usize| self.along(axis, pixel as f64, pixels);
        let start = (0..pixels).take_while(|&pixel| place(pixel) < 0.0).count();
        let on_grid = (start..pixels).map(place).take_while(|&place| place < cells as f64);
        let firsts: Vec<usize> = on_grid.map(|place| (place as usize).min(cells - span)).collect();
        let has_gaps = self.zoom >= GAPS_FROM;
        Samples { pixels: start..start + firsts.len(), firsts, span, has_gaps }
    }

    fn along(&self, axis: usize, pixel: f64, pixels: usize) -> f64 {
        self.centre[axis] + (pixel - (pixels / 2) as f64) / self.zoom
    }

    fn pan(&mut self, pixels: [f64; 2]) {
        self.centre = [0, 1].map(|axis| self.centre[axis] + pixels[axis] / self.zoom);
    }
}

/// The columns and rows that hold the live cells, or all of them if none does.
fn live_area(grid: &Grid) -> (Range<usize>, Range<usize>) {
    let (width, height) = (grid.size().width(), grid.size().height());
    // Halving finds each end with a few dozen counts, where trying column after column would
    // cross the whole grid for each.
    let extent = |len: usize, count_before: &dyn Fn(usize) -> u64| {
        let (ends, all): (Vec<usize>, u64) = ((1..=len).collect(), count_before(len));
        let start = ends.partition_point(|&end| count_before(end) == 0);
        if all == 0 {
            0..len
        } else {
            start..ends.partition_point(|&end| count_before(end) < all) + 1
        }
    };
    (
        extent(width, &|end| grid.population_in(0..end, 0..height)),
        extent(height, &|end| grid.population_in(0..width, 0..end)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zoom_after(turns: &[f32]) -> f64 {
        let mut camera = Camera { centre: [0.0; 2], zoom: 8.0, dragged_from: None, turned: 0.0 };
        for &wheel in turns {
            let input = Input { wheel, pointer: Some((0.0, 0.0)), ..Input::default() };
            camera.steer(&input, 0.0, true);
        }
        camera.zoom
    }

    #[test]
    fn the_zoom_takes_one_step_for_each_whole_notch() {
        assert_eq!(zoom_after(&[0.125; 7]), 8.0);
        assert_eq!(zoom_after(&[0.125; 8]), 10.0);
        assert_eq!(zoom_after(&[1.0, 1.0]), 13.0);
        assert_eq!(zoom_after(&[2.0]), 13.0);
        assert_eq!(zoom_after(&[0.75, -1.0]), 6.0);
    }
}
