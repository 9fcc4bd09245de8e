//! Where a pattern's live cells lie, in the file's own coordinates.

use crate::life::Size;

/// No count or coordinate in a file may be larger. Sums of them then stay far inside an `i64`.
pub const MAX_NUMBER: i64 = 1_000_000_000;

/// The dead cells on each side of a pattern, on a grid that is made for it.
const MARGIN: i64 = 500;

/// Live cells side by side, from (`x`, `y`) to the right.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: i64,
}

/// The smallest box around some runs: left, top, and the first column and row beyond it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds(Option<[i64; 4]>);

impl Bounds {
    pub fn include(&mut self, Run { x, y, length }: Run) {
        self.include_box(Self(Some([x, y, x + length, y + 1])));
    }

    pub fn include_box(&mut self, other: Self) {
        let Some(new) = other.0 else { return };
        let [left, top, right, bottom] = self.0.unwrap_or(new);
        self.0 = Some([left.min(new[0]), top.min(new[1]), right.max(new[2]), bottom.max(new[3])]);
    }

    pub fn moved(self, (dx, dy): (i64, i64)) -> Self {
        Self(
            self.0.map(|[left, top, right, bottom]| [left + dx, top + dy, right + dx, bottom + dy]),
        )
    }

    pub fn extent(self) -> (i64, i64) {
        let [left, top, right, bottom] = self.0.unwrap_or_default();
        (right - left, bottom - top)
    }

    pub fn fits(self, size: Size) -> bool {
        self.lies_within(size, self.offset_to_centre(size))
    }

    /// A grid with the widest margin around the box that the limits allow, up to [`MARGIN`].
    pub fn size_with_margin(self) -> Option<Size> {
        let (width, height) = self.extent();
        let side = |side: i64, margin: i64| (side + 2 * margin).min(Size::MAX_SIDE as i64) as usize;
        let with_margin = |margin| Size::new(side(width, margin), side(height, margin)).ok();
        (0..=MARGIN).rev().find_map(with_margin).filter(|&size| self.fits(size))
    }

    /// What to add to the file's coordinates to centre the box, rounding as Golly does.
    pub fn offset_to_centre(self, size: Size) -> (i64, i64) {
        let [left, top, ..] = self.0.unwrap_or_default();
        let (width, height) = self.extent();
        (size.width() as i64 / 2 - width / 2 - left, size.height() as i64 / 2 - height / 2 - top)
    }

    pub fn lies_within(self, size: Size, (dx, dy): (i64, i64)) -> bool {
        self.0.is_none_or(|[left, top, right, bottom]| {
            (left + dx >= 0 && right + dx <= size.width() as i64)
                && (top + dy >= 0 && bottom + dy <= size.height() as i64)
        })
    }
}
