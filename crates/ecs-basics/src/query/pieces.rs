//! A view's slower table, which can hold any slab, whole or as separate chunks.

use super::{Fetch, Opened};
use crate::entities::Location;
use crate::storage::{ChunkRows, has_row};

pub struct Pieces<Q: Fetch> {
    /// A slab's entry is at the index that the low bits of its number give, as in a processor's
    /// cache. The length is the smallest power of two at which no two slabs collide.
    slabs: Vec<Option<Entry>>,
    pieces: Vec<Opened<Q>>,
}

#[derive(Clone, Copy)]
struct Entry {
    slab: usize,
    first_piece: usize,
    /// `None` if the whole slab is one piece.
    chunk_rows: Option<ChunkRows>,
}

impl<Q: Fetch> Pieces<Q> {
    /// The arrays of the piece that holds `location`, and the row in them, if that row is wanted.
    #[inline]
    pub fn find(&self, location: Location) -> Option<(Q::Arrays, usize)> {
        let low_bits = location.slab & (self.slabs.len() - 1);
        let entry = self.slabs.get(low_bits)?.filter(|entry| entry.slab == location.slab)?;
        let (chunk, row) = match entry.chunk_rows {
            Some(chunk_rows) => chunk_rows.split(location.row),
            None => (0, location.row),
        };
        let piece = self.pieces.get(entry.first_piece + chunk)?;
        has_row(piece.rows, row).then_some((piece.arrays, row))
    }
}

pub struct PiecesBuilder<Q: Fetch> {
    entries: Vec<Entry>,
    pieces: Vec<Opened<Q>>,
}

impl<Q: Fetch> Default for PiecesBuilder<Q> {
    fn default() -> Self {
        Self { entries: Vec::new(), pieces: Vec::new() }
    }
}

impl<Q: Fetch> PiecesBuilder<Q> {
    pub fn add_whole(&mut self, slab: usize, whole: Opened<Q>) {
        self.entries.push(Entry { slab, first_piece: self.pieces.len(), chunk_rows: None });
        self.pieces.push(whole);
    }

    /// Adds a slab as `chunks`, which must be all of its chunks that hold an entity, in order.
    pub fn add_chunks(
        &mut self,
        slab: usize,
        chunk_rows: ChunkRows,
        chunks: impl Iterator<Item = Opened<Q>>,
    ) {
        let first_piece = self.pieces.len();
        self.entries.push(Entry { slab, first_piece, chunk_rows: Some(chunk_rows) });
        self.pieces.extend(chunks);
    }

    /// `None` if no slab was added.
    pub fn build(self) -> Option<Box<Pieces<Q>>> {
        if self.entries.is_empty() {
            return None;
        }
        Some(Box::new(Pieces { slabs: by_low_bits(&self.entries), pieces: self.pieces }))
    }
}

fn by_low_bits(entries: &[Entry]) -> Vec<Option<Entry>> {
    let mut len = entries.len().next_power_of_two();
    loop {
        let mut table = vec![None; len];
        if entries.iter().all(|&entry| table[entry.slab % len].replace(entry).is_none()) {
            return table;
        }
        len *= 2;
    }
}
