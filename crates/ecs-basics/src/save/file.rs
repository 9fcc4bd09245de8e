//! The bytes of a save: a signature, a version, a checksum, and then a `SavedGame` in postcard.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::SaveError;
use super::codecs::Encoded;
use crate::Entity;
use crate::handles::Supply;
use crate::storage::LARGEST_SLAB;

const SIGNATURE: &[u8] = b"dotlings world\0";
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub struct SavedGame {
    pub largest_slab: usize,
    pub supply: Supply,
    pub tables: Vec<SavedTable>,
    pub resources: Vec<SavedValue>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedTable {
    pub components: Vec<String>,
    pub shared: Vec<SavedValue>,
    pub slabs: Vec<SavedSlab>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedSlab {
    /// In chunks.
    pub size: usize,
    pub entities: Vec<Entity>,
    /// One for each of the table's components.
    pub columns: Vec<SavedColumn>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedColumn {
    /// Without `serde_bytes`, serde would copy these one at a time.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub disabled_rows: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedValue {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl SavedValue {
    pub fn new(name: &str, bytes: Encoded) -> Result<Self, SaveError> {
        Ok(Self { name: name.to_owned(), bytes: bytes.map_err(SaveError::writing(name))? })
    }
}

impl SavedGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("numbers, text and lists can be encoded");
        let checksum = crc32fast::hash(&body).to_le_bytes();
        [SIGNATURE, &[VERSION], &checksum, &body].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(SaveError::NotASave)?;
        let (&version, rest) = rest.split_first().ok_or(SaveError::Damaged)?;
        if version > VERSION {
            return Err(SaveError::TooNew);
        }
        let (&checksum, body) = rest.split_first_chunk().ok_or(SaveError::Damaged)?;
        if version != VERSION || u32::from_le_bytes(checksum) != crc32fast::hash(body) {
            return Err(SaveError::Damaged);
        }
        postcard::from_bytes(body).ok().filter(Self::is_consistent).ok_or(SaveError::Damaged)
    }

    /// The storage's `unsafe` code relies on all of this, so a correct checksum is not enough.
    fn is_consistent(&self) -> bool {
        let slabs = self.tables.iter().flat_map(|table| &table.slabs);
        let handles = slabs.flat_map(|slab| &slab.entities).chain(&self.supply.free);
        let mut indices = handles.map(|entity| entity.index);
        are_distinct(indices.clone())
            && indices.all(|index| index < self.supply.unused)
            && [1, LARGEST_SLAB].contains(&self.largest_slab)
            && self.tables.iter().all(|table| table.is_consistent(self.largest_slab))
    }
}

impl SavedTable {
    fn is_consistent(&self, largest_slab: usize) -> bool {
        let fits = |slab: &SavedSlab| {
            let mut disabled_rows = slab.columns.iter().flat_map(|column| &column.disabled_rows);
            (1..=largest_slab).contains(&slab.size)
                && slab.columns.len() == self.components.len()
                && disabled_rows.all(|&row| row < slab.entities.len())
        };
        are_distinct(self.components.iter())
            && are_distinct(self.shared.iter().map(|value| &value.name))
            && self.slabs.iter().all(fits)
    }
}

fn are_distinct<T: Eq + Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = FxHashSet::default();
    values.all(|value| seen.insert(value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::SaveFormat;
    use crate::{Resources, World};

    #[test]
    fn a_save_that_contradicts_itself_is_refused_although_its_checksum_is_right() {
        let mut world = World::new();
        world.spawn_batch([(1_u8,), (2,)]);
        let format = SaveFormat::new().component::<u8>("number");
        let bytes = format.save(&world, &Resources::new()).unwrap();
        let changes: [fn(&mut SavedGame); 8] = [
            |game| game.largest_slab = 3,
            |game| game.tables[0].slabs[0].size = 2,
            |game| game.tables[0].slabs[0].columns[0].disabled_rows.push(2),
            |game| game.tables[0].slabs[0].entities[1].index = 0,
            |game| game.supply.free.push(game.tables[0].slabs[0].entities[0]),
            |game| game.supply.unused = 1,
            |game| game.tables[0].slabs[0].columns.clear(),
            |game| game.tables[0].components.push("number".to_owned()),
        ];
        for change in changes {
            let mut game = SavedGame::from_bytes(&bytes).unwrap();
            change(&mut game);
            let result = format.load(&game.to_bytes(), &mut world, &mut Resources::new());
            assert_eq!(result, Err(SaveError::Damaged));
        }
    }
}
