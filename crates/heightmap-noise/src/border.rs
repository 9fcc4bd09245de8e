//! The heights just outside a tile, which its edges need for their normals.

/// The heights one sample beyond each edge of a map. They belong to the neighbouring tiles.
///
/// [`Terrain::border`](crate::Terrain::border) makes one, and
/// [`Surface::with_border`](crate::Surface::with_border) uses it.
#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    /// The column before the map's first, and the column after its last.
    pub(crate) columns: [Vec<f32>; 2],
    /// The row before the map's first, and the row after its last.
    pub(crate) rows: [Vec<f32>; 2],
}
