//! For each listed type, the functions that turn its values into bytes and back.

use std::any::TypeId;
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::SaveError;
use crate::storage::{Archetype, ComponentId, SharedValue, Slab, Storage, Values};
use crate::{Component, Resources};

pub type Encoded = postcard::Result<Vec<u8>>;
/// The error says why the bytes could not be read.
pub type Decoded<T> = Result<T, String>;

type Column = Box<dyn Values>;

/// Codecs that can be found by their type or by their name in a save.
pub struct Named<C> {
    /// The method of `SaveFormat` that adds to this list.
    method: &'static str,
    entries: Vec<(String, TypeId, C)>,
}

impl<C> Named<C> {
    pub fn new(method: &'static str) -> Self {
        Self { method, entries: Vec::new() }
    }

    #[track_caller]
    pub fn add(&mut self, name: &str, id: TypeId, codec: C) {
        for (other_name, other_id, _) in &self.entries {
            assert!(other_name != name, "the name {name:?} is listed twice");
            assert!(*other_id != id, "{other_name:?} and {name:?} are the same type");
        }
        self.entries.push((name.to_owned(), id, codec));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &C)> {
        self.entries.iter().map(|(name, _, codec)| (name.as_str(), codec))
    }

    pub fn by_name(&self, name: &str) -> Result<&C, SaveError> {
        let found = self.iter().find(|&(other, _)| other == name);
        found.map(|(_, codec)| codec).ok_or_else(|| SaveError::UnknownName(name.to_owned()))
    }

    /// A raw component has no `id`.
    pub fn by_type(&self, id: Option<TypeId>, type_name: &str) -> Result<(&str, &C), SaveError> {
        let id = id.ok_or_else(|| SaveError::Raw(type_name.to_owned()))?;
        match self.entries.iter().find(|(_, other, _)| *other == id) {
            Some((name, _, codec)) => Ok((name, codec)),
            None => {
                Err(SaveError::Unlisted { type_name: type_name.to_owned(), method: self.method })
            }
        }
    }
}

pub struct ComponentCodec {
    pub register: fn(&mut Storage) -> ComponentId,
    /// Writes the values in one column of a slab.
    pub encode: fn(&Slab, usize) -> Encoded,
    /// Reads exactly this many values.
    pub decode: fn(&[u8], usize) -> Decoded<Column>,
}

impl ComponentCodec {
    pub fn of<T: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            register: |storage| storage.registry.register::<T>(),
            encode: |slab, column| {
                let values = slab.values::<T>(column);
                let bytes = Vec::with_capacity(size_of_val(values));
                values.iter().try_fold(bytes, |bytes, value| postcard::to_extend(value, bytes))
            },
            decode: |bytes, count| Ok(Box::new(decode_many::<T>(bytes, count)?.into_iter())),
        }
    }
}

pub struct SharedCodec {
    pub encode: fn(&Archetype) -> Encoded,
    pub decode: fn(&[u8], &mut Storage) -> Decoded<SharedValue>,
}

impl SharedCodec {
    pub fn of<T: Component + Eq + Hash + Serialize + DeserializeOwned>() -> Self {
        Self {
            encode: |archetype| postcard::to_allocvec(archetype.shared::<T>().expect("it has one")),
            decode: |bytes, storage| Ok(storage.restore_shared(decode_one::<T>(bytes)?)),
        }
    }
}

pub struct ResourceCodec {
    /// `None` if there is no such resource.
    pub encode: fn(&Resources) -> Option<Encoded>,
    pub decode: fn(&[u8], &mut Resources) -> Decoded<()>,
    /// Moves the resource from the first set to the second. If the first has none, nor will the second.
    pub replace: fn(&mut Resources, &mut Resources),
}

impl ResourceCodec {
    pub fn of<T: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            encode: |resources| {
                resources.contains::<T>().then(|| postcard::to_allocvec(resources.get::<T>()))
            },
            decode: |bytes, resources| {
                resources.insert(decode_one::<T>(bytes)?);
                Ok(())
            },
            replace: |from, to| {
                to.remove::<T>();
                if let Some(value) = from.remove::<T>() {
                    to.insert(value);
                }
            },
        }
    }
}

fn decode_one<T: DeserializeOwned>(bytes: &[u8]) -> Decoded<T> {
    Ok(decode_many(bytes, 1)?.remove(0))
}

fn decode_many<T: DeserializeOwned>(mut bytes: &[u8], count: usize) -> Decoded<Vec<T>> {
    let mut values = Vec::with_capacity(count);
    for _ in 0..count {
        let (value, rest) = postcard::take_from_bytes(bytes).map_err(|error| error.to_string())?;
        values.push(value);
        bytes = rest;
    }
    if bytes.is_empty() { Ok(values) } else { Err("the save has more data for it".to_owned()) }
}
