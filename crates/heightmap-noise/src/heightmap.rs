//! A map that owns its heights and has a place in the world.

use crate::{Border, Surface};

/// A square map of heights, with its scale and its place in the world. All positions are world
/// coordinates in metres, and y is up.
///
/// It borrows nothing, so a game can keep it in a struct or as an ECS resource. To save one that
/// came from a [`Terrain`](crate::Terrain), save the terrain and make the map again.
///
/// ```
/// use heightmap_noise::{Settings, Terrain};
///
/// let mut settings = Settings::default();
/// settings.resolution = 65;
/// settings.world_size = 100.0;
///
/// // The ground is centred under the origin, between y = −15 and y = −5.
/// let ground = Terrain::new(settings)?.heightmap(10.0, [-50.0, -15.0, -50.0]);
/// assert!((-15.0..=-5.0).contains(&ground.height_at(-20.0, 30.0)));
/// assert_eq!(ground.triangles().count(), 2 * 64 * 64);
/// # Ok::<(), heightmap_noise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    heights: Vec<f32>,
    cell_size: f32,
    relief: f32,
    corner: [f32; 3],
    border: Option<Border>,
}

impl Heightmap {
    /// Places heights from 0 to 1 in the world. Sample (x, z) is at `z * resolution + x`.
    ///
    /// `cell_size` is the metres between samples, and `relief` is the metres from height 0 to
    /// height 1. `corner` is where the first sample would be if its height were 0. It can be an
    /// array or glam's `Vec3`.
    ///
    /// # Panics
    /// If the heights are not a square of at least 2×2.
    pub fn new(
        heights: Vec<f32>,
        cell_size: f32,
        relief: f32,
        corner: impl Into<[f32; 3]>,
    ) -> Self {
        // Making a surface checks the number of heights.
        Surface::new(&heights, cell_size, relief);
        Self { heights, cell_size, relief, corner: corner.into(), border: None }
    }

    pub(crate) fn with_border(self, border: Border) -> Self {
        Self { border: Some(border), ..self }
    }

    /// Where the first sample would be if its height were 0.
    pub fn corner(&self) -> [f32; 3] {
        self.corner
    }

    /// The same ground, measured from the [`corner`](Self::corner). Use it to shade or export the map.
    #[inline]
    pub fn surface(&self) -> Surface<'_> {
        let surface = Surface::new(&self.heights, self.cell_size, self.relief);
        self.border.as_ref().map_or(surface, |border| surface.with_border(border))
    }

    /// The y of the ground at (x, z). [`Surface::height_at`] has the details.
    pub fn height_at(&self, x: f32, z: f32) -> f32 {
        let [corner_x, corner_y, corner_z] = self.corner;
        corner_y + self.surface().height_at(x - corner_x, z - corner_z)
    }

    /// The smooth normal of the ground at (x, z). [`Surface::normal_at`] has the details.
    pub fn normal_at(&self, x: f32, z: f32) -> [f32; 3] {
        let [corner_x, _, corner_z] = self.corner;
        self.surface().normal_at(x - corner_x, z - corner_z)
    }

    /// The mesh to draw. [`Surface::triangles`] has the details.
    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        let [corner_x, corner_y, corner_z] = self.corner;
        let place = move |[x, y, z]: [f32; 3]| [corner_x + x, corner_y + y, corner_z + z];
        self.surface().triangles().map(move |triangle| triangle.map(place))
    }
}
