//! The window of `life`: a camera over the grid, and the keys that drive the game.

use std::ops::Range;
use std::time::{Duration, Instant};

use dotlings_kit::palette::{GREY, NIGHT, SLATE, TEAL, WHITE};
use dotlings_kit::{Canvas, Input, Key, Point, Scene};
use jobs_simd::life::{Grid, Life};
use rayon::prelude::*;

/// The height of the status bars at the top and the bottom, in pixels.
const BAR: f32 = 26.0;
/// A frame stops stepping after this long, so that the window answers at any tick rate.
const STEP_BUDGET: Duration = Duration::from_millis(12);

pub struct Viewer {
    life: Life,
    tick_rate: f32,
    ticks_due: f32,
    paused: bool,
    /// The place on the grid that is in the middle of the window.
    centre: Point,
    /// Pixels a cell; 0 until the window's size is known.
    zoom: f32,
    dragged_from: Option<Point>,
}

impl Viewer {
    pub fn new(life: Life, tick_rate: f32) -> Self {
        Self {
            life,
            tick_rate,
            ticks_due: 0.0,
            paused: false,
            centre: (0.0, 0.0),
            zoom: 0.0,
            dragged_from: None,
        }
    }

    /// Frames the live cells, with room for them to move.
    fn fit(&mut self, (width, height): (usize, usize)) {
        let (columns, rows) = live_area(self.life.grid());
        let middle = |range: &Range<usize>| (range.start + range.end) as f32 / 2.0;
        self.centre = (middle(&columns), middle(&rows));
        let across = width as f32 / (columns.len() as f32 * 1.05 + 16.0);
        let down = (height as f32 - 2.0 * BAR).max(1.0) / (rows.len() as f32 * 1.05 + 16.0);
        let zoom = across.min(down);
        // At a whole number of pixels, all cells are the same size.
        self.zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
    }

    fn move_camera(&mut self, input: &Input) {
        if let (true, Some(from), Some(to)) = (input.button, self.dragged_from, input.pointer) {
            self.centre.0 -= (to.0 - from.0) / self.zoom;
            self.centre.1 -= (to.1 - from.1) / self.zoom;
        }
        self.dragged_from = input.pointer.filter(|_| input.button);
        if let Some((x, y)) = input.pointer.filter(|_| input.wheel != 0.0) {
            // The cell under the pointer stays there.
            let zoom = (self.zoom * 1.25_f32.powf(input.wheel.signum())).clamp(1e-4, 64.0);
            let shift = 1.0 / self.zoom - 1.0 / zoom;
            self.centre.0 += (x - input.size.0 as f32 / 2.0) * shift;
            self.centre.1 += (y - input.size.1 as f32 / 2.0) * shift;
            self.zoom = zoom;
        }
    }

    /// The cells that each of a line of `pixels` shows: none off the grid, or between large cells.
    fn cells_under(&self, pixels: usize, centre: f32, cells: usize) -> Vec<Option<Range<usize>>> {
        let cell_at = |pixel: usize| {
            let from_middle = pixel as f64 - (pixels / 2) as f64;
            (f64::from(centre) + from_middle / f64::from(self.zoom)).floor()
        };
        let under = |pixel: usize| {
            let (first, next) = (cell_at(pixel), cell_at(pixel + 1));
            let is_gap = self.zoom >= 5.0 && next > first;
            let end = if is_gap { first } else { next.max(first + 1.0) };
            (0.0..cells as f64).contains(&first).then_some(first as usize..end as usize)
        };
        (0..pixels).map(under).collect()
    }
}

impl Scene for Viewer {
    fn update(&mut self, input: &Input, dt: f32) {
        for key in &input.pressed {
            match key {
                Key::Char(' ') => self.paused = !self.paused,
                Key::Char('n') => (self.paused, self.ticks_due) = (true, 1.0),
                Key::Char('+') => self.tick_rate = (self.tick_rate * 2.0).min(1e6),
                Key::Char('-') => self.tick_rate = (self.tick_rate / 2.0).max(0.25),
                Key::Char('f') => self.fit(input.size),
                _ => {}
            }
        }
        if !self.paused {
            self.ticks_due += dt * self.tick_rate;
        }
        let clock = Instant::now();
        for _ in 0..self.ticks_due as u32 {
            self.life.step();
            if clock.elapsed() > STEP_BUDGET {
                break;
            }
        }
        self.ticks_due = self.ticks_due.fract();

        if self.zoom == 0.0 {
            self.fit(input.size);
        }
        self.move_camera(input);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (width, height) = canvas.size();
        let grid = self.life.grid();
        let columns = self.cells_under(width, self.centre.0, grid.size().width());
        let rows = self.cells_under(height, self.centre.1, grid.size().height());
        canvas.pixels_mut().par_chunks_mut(width).zip(rows).for_each(|(line, rows)| {
            for (pixel, columns) in line.iter_mut().zip(&columns) {
                *pixel = columns.clone().zip(rows.clone()).map_or(SLATE.0, |(columns, rows)| {
                    let cells = (columns.len() * rows.len()).max(1);
                    let density = grid.population_in(columns, rows) as f32 / cells as f32;
                    // The root keeps a lone glider visible among many dead cells.
                    NIGHT.mix(TEAL, density.sqrt()).0
                });
            }
        });

        let state =
            if self.paused { "paused".to_owned() } else { format!("{} a second", self.tick_rate) };
        let (generation, rule) = (self.life.generation(), self.life.rule());
        let status = format!(
            "generation {generation}   {} alive   {rule}   {}   {state}",
            grid.population(),
            grid.size()
        );
        let keys =
            "space: pause   n: step   + -: speed   drag: pan   wheel: zoom   f: fit   esc: close";
        for (top, text, colour) in [(0.0, &*status, WHITE), (height as f32 - BAR, keys, GREY)] {
            canvas.rect((0.0, top), (width as f32, BAR), SLATE);
            canvas.text((10.0, top + 5.0), text, colour);
        }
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
    use jobs_simd::life::{Edges, Pattern, Rule};

    use super::*;

    fn blinker() -> Viewer {
        let grid = Pattern::parse("3o!").unwrap().place("100x60".parse().unwrap()).unwrap();
        Viewer::new(Life::new(grid, Rule::CONWAY, Edges::Dead), 4.0)
    }

    fn press(keys: &str) -> Input {
        Input {
            pressed: keys.chars().map(Key::Char).collect(),
            size: (400, 300),
            ..Input::default()
        }
    }

    #[test]
    fn the_game_ticks_at_its_rate_until_paused_and_then_by_key() {
        let mut viewer = blinker();
        (0..16).for_each(|_| viewer.update(&press(""), 0.125));
        assert_eq!(viewer.life.generation(), 8);
        viewer.update(&press(" "), 1.0);
        assert_eq!(viewer.life.generation(), 8);
        viewer.update(&press("n"), 1.0);
        assert_eq!(viewer.life.generation(), 9);
    }

    #[test]
    fn the_first_view_is_centred_on_the_live_cells() {
        let mut viewer = blinker();
        assert_eq!(live_area(viewer.life.grid()), (49..52, 30..31));
        viewer.update(&press(""), 0.0);
        let mut canvas = Canvas::new(400, 300);
        viewer.draw(&mut canvas);
        assert_eq!(canvas.pixels()[150 * 400 + 200], TEAL.0);
        assert_eq!(canvas.pixels()[100 * 400 + 200], NIGHT.0);
    }
}
