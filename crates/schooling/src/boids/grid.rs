//! A uniform grid, built by counting sort: the fish of each cell lie side by side.
//!
//! Cells are numbered along x, then y, then z, and the numbers **wrap round** at the end of the
//! table. So the grid has no centre and no edge, and its size depends on nothing that a fish does. A
//! stray far away just shares a cell with strangers, whom the test of distance sorts out.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use jobs_simd::jobs::parallel_for;

use crate::columns::Vectors;

/// A cell is as high and as deep as a fish can see, and this many cells cover that distance along x.
/// Cells in a line are one run of fish however short they are, and short ones let the run end sooner.
const SLICES: u32 = 2;

/// How places are mapped to cells. Grids with the same layout give a place the same cell number.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// One over the height of a cell.
    cells_per_metre: f32,
    /// From a cell's number to that of the next one along y.
    along_y: u32,
    /// From a cell's number to that of the next one along z.
    along_z: u32,
    /// The number of cells, which is a power of two.
    table: u32,
}

impl Layout {
    /// A layout in which no two places share a cell, within a ball whose radius is `sights` times
    /// the `sight`.
    pub fn new(sight: f32, sights: f32) -> Self {
        let side = (2.0 * sights) as u32 + 2;
        Self {
            cells_per_metre: sight.recip(),
            along_y: SLICES * side,
            along_z: SLICES * side * side,
            table: (SLICES * side.pow(3)).next_power_of_two(),
        }
    }

    #[inline(always)]
    fn cell_at(self, x: f32, y: f32, z: f32) -> u32 {
        let along_x = whole(x * SLICES as f32 * self.cells_per_metre);
        let along_y = whole(y * self.cells_per_metre).wrapping_mul(self.along_y);
        let along_z = whole(z * self.cells_per_metre).wrapping_mul(self.along_z);
        self.wrap(along_x.wrapping_add(along_y).wrapping_add(along_z))
    }

    /// The remainder of a division by the number of cells.
    #[inline(always)]
    fn wrap(self, cell: u32) -> u32 {
        cell & (self.table - 1)
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    layout: Layout,
    /// For each cell, and one more, the first of its rows.
    starts: Vec<u32>,
    /// For each fish before the sort, its cell.
    cells: Vec<u32>,
    /// For each row after the sort, the row that it was before.
    order: Vec<u32>,
}

impl Default for Grid {
    fn default() -> Self {
        let layout = Layout::new(1.0, 0.0);
        Self { layout, starts: Vec::new(), cells: Vec::new(), order: Vec::new() }
    }
}

impl Grid {
    /// Prepares to sort `count` fish. It allocates only if the grid has never been this large.
    pub fn resize(&mut self, count: usize, layout: Layout) {
        self.layout = layout;
        self.starts.resize(layout.table as usize + 1, 0);
        self.cells.resize(count, 0);
        self.order.resize(count, 0);
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Fish in one cell keep their order, so the result does not depend on threads.
    pub fn sort(&mut self, level: Level, positions: &Vectors) {
        let layout = self.layout;
        let [xs, ys, zs] = positions.slices();
        let columns = (&mut self.cells[..], (xs, ys, zs));
        parallel_for("cells", columns, 8192, |_, (cells, (xs, ys, zs))| {
            let places = xs.iter().zip(ys).zip(zs);
            dispatch!(level, _ => for (cell, ((&x, &y), &z)) in cells.iter_mut().zip(places) {
                *cell = layout.cell_at(x, y, z);
            });
        });

        self.starts.fill(0);
        for &cell in &self.cells {
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each cell is filled from its end, which leaves its entry at its start.
        for (row, &cell) in self.cells.iter().enumerate().rev() {
            self.starts[cell as usize] -= 1;
            self.order[self.starts[cell as usize] as usize] = row as u32;
        }
    }

    /// The cells of the first and the last of some sorted rows.
    #[inline(always)]
    pub fn cells_of(&self, rows: Range<usize>) -> [u32; 2] {
        let cell_of = |row: usize| self.cells[self.order[row] as usize];
        [cell_of(rows.start), cell_of(rows.end - 1)]
    }

    /// Runs of sorted rows that hold every fish in sight of the cells from `from` to `to`, and no
    /// fish twice.
    ///
    /// Each of nine lines of cells is one run. The lines do not overlap, so at most one of them
    /// wraps round the end of the table and needs a second run. Otherwise the tenth run is empty.
    #[inline(always)]
    pub fn runs_around(&self, [from, to]: [u32; 2]) -> [Range<u32>; 10] {
        let Layout { along_y, along_z, table, .. } = self.layout;
        // Counted from the lowest cell that matters, the nine lines come in rising order.
        let lowest = from.wrapping_sub(along_z + along_y + SLICES);
        let length = to - from + 2 * SLICES + 1;
        let mut covered = 0;
        let row = |cell: u32| self.starts[cell as usize];
        let mut runs = [const { 0..0 }; 10];
        let mut count = 0;
        for z in 0..3 {
            for y in 0..3 {
                let line = z * along_z + y * along_y;
                let start = line.max(covered);
                covered = (line + length).min(table);
                let first = self.layout.wrap(lowest.wrapping_add(start));
                let mut end = first + covered.saturating_sub(start);
                let mut first_row = row(first);
                if end > table {
                    runs[count] = first_row..row(table);
                    count += 1;
                    first_row = 0;
                    end -= table;
                }
                runs[count] = first_row..row(end);
                count += 1;
            }
        }
        runs
    }
}

/// A number of cells, rounded down and wrapped round, with a constant added.
///
/// Adding 2²³ × 1.5 leaves that number in a float's lowest bits. Unlike `as`, this vectorises.
#[inline(always)]
fn whole(cells: f32) -> u32 {
    (cells.floor().clamp(-4e6, 4e6) + 12_582_912.0).to_bits()
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::Boids;
    use crate::boids::SIGHT;
    use crate::columns::Columns;

    /// A grid that offered every fish would give the right school too, at brute force's price.
    #[test]
    fn within_its_ball_the_grid_offers_only_fish_of_the_cells_around() {
        let reach = Vec3::new(SIGHT + SIGHT / SLICES as f32, 2.0 * SIGHT, 2.0 * SIGHT);
        for count in [500, 3000, 9000] {
            let positions = Columns::new(Boids::spawn(count, 1)).positions;
            let mut grid = Grid::default();
            grid.resize(count, Layout::new(SIGHT, Boids::radius(count) / SIGHT + 1.0));
            grid.sort(Level::new(), &positions);
            let position = |row: usize| positions.get(grid.order()[row] as usize);
            for row in 0..count {
                let runs = grid.runs_around(grid.cells_of(row..row + 1));
                for other in runs.into_iter().flatten() {
                    let apart = (position(other as usize) - position(row)).abs();
                    assert!(apart.cmple(reach).all(), "{apart} among {count} fish");
                }
            }
        }
    }
}
