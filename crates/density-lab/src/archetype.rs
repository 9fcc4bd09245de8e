//! A list of components, and its capacity by formula and by trial.

use std::alloc::Layout;
use std::str::FromStr;

use ecs_basics::{CHUNK_BYTES, CHUNK_HEADER, Entity, MAX_CAPACITY, World};

use crate::chunk::{CACHE_LINE, Chunk};
use crate::words::{self, Error};

/// Components, known by their names and sizes, of which at least one entity fits in a chunk.
///
/// Parse it from words between commas or spaces. A word is a size in bytes or one of Unity's types,
/// and may have a name before it: `12`, `float3`, `Position:float3`. A size of 0 is a tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archetype {
    components: Vec<(String, usize)>,
}

impl FromStr for Archetype {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let archetype = Self { components: words::components(text)? };
        if archetype.predicted_capacity() == 0 {
            let largest = archetype.components.iter().max_by_key(|&(_, size)| size);
            let (largest, _) = largest.cloned().unwrap_or_default();
            return Err(Error::TooLarge { largest, bytes: archetype.bytes_for(1) });
        }
        Ok(archetype)
    }
}

impl Archetype {
    /// The entities in a chunk, by Unity's rule.
    pub fn predicted_capacity(&self) -> usize {
        self.uncapped_capacity().min(MAX_CAPACITY)
    }

    /// The entities that would fit, if a chunk could hold more than 128.
    pub fn uncapped_capacity(&self) -> usize {
        (1..).take_while(|&entities| self.bytes_for(entities) <= CHUNK_BYTES).count()
    }

    /// Spawns entities in a new world until a chunk must be full, and looks at that chunk.
    #[expect(clippy::missing_panics_doc, reason = "parsing has found that an entity fits")]
    pub fn measure(&self) -> Chunk {
        let mut world = World::new();
        let mut register = |(name, size): &(String, usize)| {
            let layout = Layout::array::<u8>(*size).expect("it is smaller than a chunk");
            (world.register_raw(name, layout), vec![0; *size])
        };
        let components: Vec<_> = self.components.iter().map(&mut register).collect();
        for _ in 0..=MAX_CAPACITY {
            let entity = world.spawn(());
            for (component, bytes) in &components {
                world.insert_raw(entity, *component, bytes).expect("one entity fits");
            }
        }
        Chunk::fullest(&world.archetypes()[0])
    }

    /// How many components there are, tags included, for the book's live figure.
    #[cfg(feature = "course")]
    #[doc(hidden)]
    pub fn component_count(&self) -> usize {
        self.components.len()
    }

    /// The bytes of one entity, with its handle.
    pub fn entity_bytes(&self) -> usize {
        self.sizes().sum()
    }

    /// The header, and an array for each component that is rounded up to whole cache lines.
    fn bytes_for(&self, entities: usize) -> usize {
        let arrays = self.sizes().map(|size| (size * entities).next_multiple_of(CACHE_LINE));
        CHUNK_HEADER + arrays.sum::<usize>()
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        [size_of::<Entity>()].into_iter().chain(self.components.iter().map(|&(_, size)| size))
    }
}
