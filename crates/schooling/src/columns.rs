//! Fish as columns: one array for each axis of their positions and of their velocities.

use glam::Vec3;

use crate::Fish;

/// Within this, the offset between two positions cannot overflow.
const FARTHEST: Vec3 = Vec3::splat(1e37);
/// Within this, the sum of a whole school's velocities cannot overflow.
const FASTEST: Vec3 = Vec3::splat(1e25);

pub type Parts<'a> = (&'a mut [f32], &'a mut [f32], &'a mut [f32]);

#[inline(always)]
pub fn get_row((x, y, z): &Parts, row: usize) -> Vec3 {
    Vec3::new(x[row], y[row], z[row])
}

#[inline(always)]
pub fn set_row((x, y, z): &mut Parts, row: usize, vector: Vec3) {
    x[row] = vector.x;
    y[row] = vector.y;
    z[row] = vector.z;
}

#[derive(Clone, Debug, Default)]
pub struct Vectors(pub [Vec<f32>; 3]);

impl Vectors {
    #[inline(always)]
    pub fn get(&self, row: usize) -> Vec3 {
        Vec3::new(self.0[0][row], self.0[1][row], self.0[2][row])
    }

    #[inline(always)]
    pub fn slices(&self) -> [&[f32]; 3] {
        [&self.0[0], &self.0[1], &self.0[2]]
    }

    /// The first `len` rows. The compiler then knows that the columns have one length, so one bounds
    /// check serves them all.
    #[inline(always)]
    pub fn first(&self, len: usize) -> [&[f32]; 3] {
        [&self.0[0][..len], &self.0[1][..len], &self.0[2][..len]]
    }

    pub fn set(&mut self, row: usize, vector: Vec3) {
        set_row(&mut self.parts(), row, vector);
    }

    pub fn push(&mut self, vector: Vec3) {
        for (column, value) in self.0.iter_mut().zip(vector.to_array()) {
            column.push(value);
        }
    }

    /// Removes a row by moving the last row into its place.
    pub fn swap_remove(&mut self, row: usize) {
        for column in &mut self.0 {
            column.swap_remove(row);
        }
    }

    /// New rows are zero.
    pub fn resize(&mut self, rows: usize) {
        for column in &mut self.0 {
            column.resize(rows, 0.0);
        }
    }

    /// In the shape that `parallel_for` shares out.
    pub fn parts(&mut self) -> Parts<'_> {
        let [x, y, z] = &mut self.0;
        (x, y, z)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub positions: Vectors,
    pub velocities: Vectors,
}

impl Columns {
    pub fn new(fish: impl IntoIterator<Item = Fish>) -> Self {
        let mut columns = Self::default();
        for Fish { position, velocity } in fish {
            assert!(position.is_finite() && velocity.is_finite(), "a fish must be finite");
            columns.positions.push(position.clamp(-FARTHEST, FARTHEST));
            columns.velocities.push(velocity.clamp(-FASTEST, FASTEST));
        }
        columns
            .positions
            .0
            .iter_mut()
            .chain(&mut columns.velocities.0)
            .for_each(Vec::shrink_to_fit);
        columns
    }

    pub fn slices(&self) -> [[&[f32]; 3]; 2] {
        [self.positions.slices(), self.velocities.slices()]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.positions.0[0].len()
    }

    #[inline]
    pub fn get(&self, row: usize) -> Fish {
        Fish { position: self.positions.get(row), velocity: self.velocities.get(row) }
    }
}
