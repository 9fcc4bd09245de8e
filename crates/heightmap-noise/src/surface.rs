//! A heightmap as a surface in metres: its points, its normals and its light.

use crate::Border;

/// A square map of heights from 0 to 1, with its scale. Sample (x, z) is at `z * resolution + x`.
///
/// y is up. A surface only borrows the heights, so it is cheap to make one whenever you need it.
/// To own the heights and place them in a world, use a [`Heightmap`](crate::Heightmap).
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    pub(crate) heights: &'a [f32],
    pub(crate) resolution: usize,
    pub(crate) cell_size: f32,
    relief: f32,
    border: Option<&'a Border>,
}

impl<'a> Surface<'a> {
    /// `cell_size` is the metres between samples, and `relief` the metres from height 0 to height 1.
    ///
    /// # Panics
    /// If the heights are not a square of at least 2×2.
    pub fn new(heights: &'a [f32], cell_size: f32, relief: f32) -> Self {
        let resolution = heights.len().isqrt();
        assert!(
            resolution >= 2 && resolution.pow(2) == heights.len(),
            "{} heights make no square map",
            heights.len()
        );
        Self { heights, resolution, cell_size, relief, border: None }
    }

    /// The same surface, which also knows the heights just outside it. Neighbouring tiles then have
    /// the same normals along their shared edge, bit for bit.
    ///
    /// ```
    /// use heightmap_noise::{Settings, Surface, Terrain};
    ///
    /// let normal = |tile, x| {
    ///     let mut settings = Settings::default();
    ///     settings.resolution = 33;
    ///     settings.tile = tile;
    ///     let terrain = Terrain::new(settings).unwrap();
    ///     let mut heights = vec![0.0; 33 * 33];
    ///     terrain.fill(&mut heights);
    ///     let border = terrain.border();
    ///     Surface::new(&heights, settings.cell_size(), 150.0).with_border(&border).normal(x, 7)
    /// };
    /// assert_eq!(normal([0, 0], 32), normal([1, 0], 0));
    /// ```
    ///
    /// # Panics
    /// If the border was made for another resolution.
    #[must_use]
    pub fn with_border(self, border: &'a Border) -> Self {
        assert_eq!(border.rows[0].len(), self.resolution, "the border has another resolution");
        Self { border: Some(border), ..self }
    }

    /// Where a sample lies, in metres from the map's first corner.
    ///
    /// # Panics
    /// If the sample is outside the map.
    #[inline]
    pub fn point(&self, x: usize, z: usize) -> [f32; 3] {
        [x as f32 * self.cell_size, self.altitude(x, z), z as f32 * self.cell_size]
    }

    /// The vector of length 1 that stands upright on the ground at a sample.
    ///
    /// The slope is taken between the neighbours on either side. At an edge with no
    /// [border](Self::with_border), it is taken between the sample and the one neighbour that it has.
    ///
    /// # Panics
    /// If the sample is outside the map.
    #[inline]
    pub fn normal(&self, x: usize, z: usize) -> [f32; 3] {
        let slope_x = self.slope(x, |x| self.altitude(x, z), |border, end| border.columns[end][z]);
        let slope_z = self.slope(z, |z| self.altitude(x, z), |border, end| border.rows[end][x]);
        let scale = (slope_x * slope_x + 1.0 + slope_z * slope_z).sqrt().recip();
        [-slope_x * scale, scale, -slope_z * scale]
    }

    /// Hill shading: how much of the light falls on a sample, from 0 to 1. `to_sun` has length 1.
    ///
    /// # Panics
    /// If the sample is outside the map.
    #[inline]
    pub fn shade(&self, x: usize, z: usize, to_sun: [f32; 3]) -> f32 {
        let normal = self.normal(x, z);
        (normal[0] * to_sun[0] + normal[1] * to_sun[1] + normal[2] * to_sun[2]).clamp(0.0, 1.0)
    }

    /// The slope at sample `at` of one row or column. `altitude` reads the line's samples, and
    /// `beyond` reads the height before the line (0) or after it (1).
    #[inline]
    fn slope(
        &self,
        at: usize,
        altitude: impl Fn(usize) -> f32,
        beyond: impl Fn(&Border, usize) -> f32,
    ) -> f32 {
        let last = self.resolution - 1;
        let before = at.saturating_sub(1);
        let after = (at + 1).min(last);
        let Some(border) = self.border else {
            let run = (after - before) as f32 * self.cell_size;
            return (altitude(after) - altitude(before)) / run;
        };
        let start = if at == 0 { beyond(border, 0) * self.relief } else { altitude(before) };
        let end = if at == last { beyond(border, 1) * self.relief } else { altitude(after) };
        (end - start) / (2.0 * self.cell_size)
    }

    #[inline]
    pub(crate) fn altitude(&self, x: usize, z: usize) -> f32 {
        self.heights[z * self.resolution..][..self.resolution][x] * self.relief
    }
}
