//! A save for the peers that have no binary format: each table's arrays, one after another.

use serde::{Serialize, Serializer};

use crate::components::{Position, Ship, Velocity};

/// Encodes handles as numbers, without copying them to a list first.
struct Handles<I>(I);

impl<I: Iterator<Item = u64> + Clone> Serialize for Handles<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Appends one table to a save.
pub fn save_table(
    bytes: &mut Vec<u8>,
    handles: impl Iterator<Item = u64> + Clone,
    positions: &[Position],
    velocities: &[Velocity],
) {
    let table = (Handles(handles), positions, velocities);
    let encoded = postcard::to_allocvec(&table).unwrap();
    if bytes.is_empty() { *bytes = encoded } else { bytes.extend(encoded) }
}

pub fn load(mut bytes: &[u8]) -> Vec<Ship> {
    type Table = (Vec<u64>, Vec<Position>, Vec<Velocity>);
    let mut ships = Vec::new();
    while !bytes.is_empty() {
        let (table, rest) = postcard::take_from_bytes::<Table>(bytes).unwrap();
        let (handles, positions, velocities) = table;
        assert_eq!(handles.len(), positions.len());
        ships.extend(positions.into_iter().zip(velocities));
        bytes = rest;
    }
    ships
}
