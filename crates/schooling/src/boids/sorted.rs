//! A copy of a school, sorted so that the fish of each cell of a grid lie side by side.

use fearless_simd::Level;
use jobs_simd::jobs::parallel_for;

use super::grid::{Grid, Layout};
use super::{BATCH, Boids, FARTHEST, SIGHT};
use crate::columns::{Columns, Parts, Vectors};

#[derive(Clone, Debug, Default)]
pub struct Sorted {
    pub grid: Grid,
    pub fish: Columns,
    pub ids: Vec<u32>,
}

impl Sorted {
    /// The layout for a school. It depends on nothing but the arguments, so a school that was loaded
    /// is sorted in the same order as the school that was saved.
    pub fn layout_for(count: usize, sight: f32) -> Layout {
        Layout::new(sight, (Boids::radius(count) + FARTHEST) / SIGHT)
    }

    /// Makes room for `count` fish.
    pub fn resize(&mut self, count: usize, layout: Layout) {
        self.grid.resize(count, layout);
        self.fish.positions.resize(count);
        self.fish.velocities.resize(count);
        self.ids.resize(count, 0);
    }

    /// Copies the fish in the grid's order. They moved little since the last step's sort, so this
    /// reads nearly in order.
    pub fn fill(&mut self, level: Level, fish: &Columns, ids: &[u32]) {
        self.grid.sort(level, &fish.positions);
        let sorted_fish = (self.fish.positions.parts(), self.fish.velocities.parts());
        let columns = (self.grid.order(), &mut self.ids[..], sorted_fish);
        parallel_for("gather", columns, 8 * BATCH, |_, batch| {
            let (order, sorted_ids, (positions, velocities)) = batch;
            gather(ids, order, sorted_ids);
            gather_vectors(&fish.positions, order, positions);
            gather_vectors(&fish.velocities, order, velocities);
        });
    }
}

fn gather<T: Copy>(from: &[T], order: &[u32], to: &mut [T]) {
    for (to, &row) in to.iter_mut().zip(order) {
        *to = from[row as usize];
    }
}

/// One loop copies all three axes, so that each row number is loaded and checked once.
fn gather_vectors(from: &Vectors, order: &[u32], (x, y, z): Parts) {
    let [xs, ys, zs] = from.first(from.0[0].len());
    for (((x, y), z), &row) in x.iter_mut().zip(y).zip(z).zip(order) {
        *x = xs[row as usize];
        *y = ys[row as usize];
        *z = zs[row as usize];
    }
}
