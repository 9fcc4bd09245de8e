//! Saving a world and its resources as bytes, and loading them again.
//!
//! A loaded world has the layout and the handles of the saved one, visits its entities in the same order, and
//! gives out the same new handles. So each step of a loaded game gives exactly what it would have.
//!
//! Three things are not saved: a resource that the format does not list, the variables that a system's
//! closure has captured, and the schedule's [accumulator](crate::Schedule::accumulator).
//!
//! ```
//! use ecs_basics::save::SaveFormat;
//! use ecs_basics::{Entity, Resources, World};
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct Health(u32);
//! #[derive(Serialize, Deserialize)]
//! struct Player(Entity);
//!
//! let format = SaveFormat::new().component::<Health>("health").resource::<Player>("player");
//!
//! let mut world = World::new();
//! let mut resources = Resources::new();
//! let ship = world.spawn((Health(7),));
//! resources.insert(Player(ship));
//! let bytes = format.save(&world, &resources)?;
//!
//! world.clear();
//! format.load(&bytes, &mut world, &mut resources)?;
//! assert_eq!(world.get::<Health>(resources.get::<Player>().0).unwrap().0, 7);
//! # Ok::<(), ecs_basics::save::SaveError>(())
//! ```
//!
//! Values are encoded by postcard, which stores fields in order and without their names. If you
//! change the fields of a saved type, give it a new name in the format, such as `"health 2"`. An old
//! save is then refused with a clear error, and is not misread.

mod codecs;
mod error;
mod file;

use std::any::TypeId;
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::codecs::{ComponentCodec, Named, ResourceCodec, SharedCodec};
pub use self::error::SaveError;
use self::file::{SavedColumn, SavedGame, SavedSlab, SavedTable, SavedValue};
use crate::hierarchy::Children;
use crate::storage::{Slab, Storage, Table};
use crate::{Component, Parent, Resources, Version, World};

/// The types that a game saves, each with the name that it has in a save.
///
/// List every component that the world has ever stored. Parents and children are listed already.
/// List only the resources that you want to save, with any [`Events`](crate::Events).
pub struct SaveFormat {
    components: Named<ComponentCodec>,
    shared: Named<SharedCodec>,
    resources: Named<ResourceCodec>,
}

impl Default for SaveFormat {
    fn default() -> Self {
        Self::new()
    }
}

impl SaveFormat {
    /// A format that lists none of your types yet.
    pub fn new() -> Self {
        let empty = Self {
            components: Named::new("component"),
            shared: Named::new("shared"),
            resources: Named::new("resource"),
        };
        empty
            .component::<Parent>("ecs_basics::Parent")
            .component::<Children>("ecs_basics::Children")
    }

    /// Lists a component.
    ///
    /// # Panics
    /// If the type or the name is listed as a component already.
    #[must_use]
    #[track_caller]
    pub fn component<T: Component + Serialize + DeserializeOwned>(mut self, name: &str) -> Self {
        self.components.add(name, TypeId::of::<T>(), ComponentCodec::of::<T>());
        self
    }

    /// Lists a [shared component](World::set_shared).
    ///
    /// # Panics
    /// If the type or the name is listed as a shared component already.
    #[must_use]
    #[track_caller]
    pub fn shared<T>(mut self, name: &str) -> Self
    where
        T: Component + Eq + Hash + Serialize + DeserializeOwned,
    {
        self.shared.add(name, TypeId::of::<T>(), SharedCodec::of::<T>());
        self
    }

    /// Lists a resource.
    ///
    /// # Panics
    /// If the type or the name is listed as a resource already.
    #[must_use]
    #[track_caller]
    pub fn resource<T: Component + Serialize + DeserializeOwned>(mut self, name: &str) -> Self {
        self.resources.add(name, TypeId::of::<T>(), ResourceCodec::of::<T>());
        self
    }

    /// The world and the listed resources, as bytes. Call this between two steps.
    ///
    /// # Errors
    /// If the world has stored a component that is not listed, if it has stored a raw component, or
    /// if a value refuses to be serialised.
    pub fn save(&self, world: &World, resources: &Resources) -> Result<Vec<u8>, SaveError> {
        let storage = &world.storage;
        let tables = storage.tables().iter().map(|table| self.save_table(storage, table));
        let mut game = SavedGame {
            largest_slab: storage.largest_slab(),
            supply: storage.entities().copy_supply(),
            tables: tables.collect::<Result<_, _>>()?,
            resources: Vec::new(),
        };
        for (name, codec) in self.resources.iter() {
            if let Some(bytes) = (codec.encode)(resources) {
                game.resources.push(SavedValue::new(name, bytes)?);
            }
        }
        Ok(game.to_bytes())
    }

    /// Replaces the world and the listed resources with those of a save. A listed resource that the
    /// save lacks is removed. Resources that are not listed stay as they are.
    ///
    /// Every loaded component counts as [changed](crate::Query::changed). Handles that you kept
    /// outside the save belong to the old world, so look those entities up again.
    ///
    /// # Errors
    /// If the bytes are not a whole, undamaged save, or hold a type that is not listed or cannot be
    /// read. The world and the resources are then as they were.
    pub fn load(
        &self,
        bytes: &[u8],
        world: &mut World,
        resources: &mut Resources,
    ) -> Result<(), SaveError> {
        let game = SavedGame::from_bytes(bytes)?;
        let mut storage = Storage::new(game.largest_slab);
        storage.now = Version(world.storage.now.0.wrapping_add(1));
        storage.restore_supply(game.supply);
        for table in &game.tables {
            self.load_table(&mut storage, table)?;
        }
        let mut loaded = Resources::new();
        for value in &game.resources {
            let codec = self.resources.by_name(&value.name)?;
            (codec.decode)(&value.bytes, &mut loaded).map_err(SaveError::reading(&value.name))?;
        }

        world.storage = storage;
        for (_, codec) in self.resources.iter() {
            (codec.replace)(&mut loaded, resources);
        }
        Ok(())
    }

    /// Empty tables are saved too, since the order of the tables is the order of every query.
    fn save_table(&self, storage: &Storage, table: &Table) -> Result<SavedTable, SaveError> {
        let mut saved = SavedTable::default();
        let mut codecs = Vec::new();
        for column in &table.archetype.columns {
            let (name, codec) = self.components.by_type(column.info.type_id, &column.info.name)?;
            saved.components.push(name.to_owned());
            codecs.push(codec);
        }
        for shared in &table.archetype.shared {
            let (name, codec) = self.shared.by_type(Some(shared.key.0), shared.name)?;
            saved.shared.push(SavedValue::new(name, (codec.encode)(&table.archetype))?);
        }
        for &number in &table.slabs {
            let slab = &storage.slabs()[number];
            saved.slabs.push(save_slab(slab, &saved.components, &codecs)?);
        }
        Ok(saved)
    }

    fn load_table(&self, storage: &mut Storage, saved: &SavedTable) -> Result<(), SaveError> {
        let codecs = saved.components.iter().map(|name| self.components.by_name(name));
        let codecs: Vec<&ComponentCodec> = codecs.collect::<Result<_, _>>()?;
        let ids: Vec<_> = codecs.iter().map(|codec| (codec.register)(storage)).collect();
        let mut shared = Vec::new();
        for value in &saved.shared {
            let codec = self.shared.by_name(&value.name)?;
            let decoded = (codec.decode)(&value.bytes, storage);
            shared.push(decoded.map_err(SaveError::reading(&value.name))?);
        }
        let table = storage.restore_table(ids.clone(), shared).map_err(|error| {
            SaveError::Unreadable { name: saved.components.join(", "), cause: error.to_string() }
        })?;

        for slab in &saved.slabs {
            let mut columns = Vec::new();
            for ((codec, name), column) in codecs.iter().zip(&saved.components).zip(&slab.columns) {
                let values = (codec.decode)(&column.bytes, slab.entities.len());
                columns.push(values.map_err(SaveError::reading(name))?);
            }
            storage.restore_slab(table, slab.size, &slab.entities, columns);
            for (&id, column) in ids.iter().zip(&slab.columns) {
                for &row in &column.disabled_rows {
                    storage.set_enabled(slab.entities[row], id, false).expect("it was restored");
                }
            }
        }
        Ok(())
    }
}

fn save_slab(
    slab: &Slab,
    names: &[String],
    codecs: &[&ComponentCodec],
) -> Result<SavedSlab, SaveError> {
    let mut columns = Vec::new();
    for (column, (name, codec)) in names.iter().zip(codecs).enumerate() {
        let bytes = (codec.encode)(slab, column).map_err(SaveError::writing(name))?;
        let mut disabled_rows = Vec::new();
        if slab.uses_masks() {
            disabled_rows.extend((0..slab.len()).filter(|&row| !slab.is_enabled(column, row)));
        }
        columns.push(SavedColumn { bytes, disabled_rows });
    }
    Ok(SavedSlab { size: slab.size(), entities: slab.entities().to_vec(), columns })
}
