//! Where the cells of a Life grid are in a picture of any size.

use dotlings_kit::palette::{NIGHT, SLATE, TEAL};
use dotlings_kit::{Canvas, Point};
use glam::{IVec2, Vec2};
use jobs_simd::life::{Grid, Size};

/// The side of a cell in a new grid, in the page's pixels.
const SIDE: usize = 5;
/// How much of that side a live cell covers.
const COVER: f32 = 0.8;

/// The largest grid that fits in a picture of this size.
pub fn grid_size((width, height): (usize, usize)) -> Size {
    Size::new((width / SIDE).max(1), (height / SIDE).max(1)).expect("a page is small")
}

/// A whole grid in the middle of a picture, as large as it can be with square cells.
pub struct Board {
    corner: Vec2,
    extent: Vec2,
    side: f32,
}

impl Board {
    pub fn fit(grid: Size, (width, height): (usize, usize)) -> Self {
        let room = Vec2::new(width as f32, height as f32);
        let cells = Vec2::new(grid.width() as f32, grid.height() as f32);
        let side = (room / cells).min_element();
        let extent = cells * side;
        Self { corner: ((room - extent) / 2.0).floor(), extent, side }
    }

    /// The cell at a point, which may be outside the grid.
    pub fn cell_at(&self, point: Point) -> IVec2 {
        ((Vec2::from(point) - self.corner) / self.side).floor().as_ivec2()
    }
}

/// The cells of a straight line, including both ends. Each cell touches the next.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    let stride = (to - from).as_vec2() / steps.max(1) as f32;
    (0..=steps).map(move |step| from + (stride * step as f32).round().as_ivec2())
}

pub fn draw(canvas: &mut Canvas, grid: &Grid) {
    let Board { corner, extent, side } = Board::fit(grid.size(), canvas.size());
    canvas.clear(SLATE);
    canvas.rect(corner.into(), extent.into(), NIGHT);
    for y in 0..grid.size().height() {
        for x in (0..grid.size().width()).filter(|&x| grid.get(x, y)) {
            let place = corner + Vec2::new(x as f32, y as f32) * side;
            canvas.rect(place.into(), (COVER * side, COVER * side), TEAL);
        }
    }
}
