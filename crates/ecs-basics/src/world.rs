//! The ECS as its users see it.

use std::alloc::Layout;
use std::fmt;
use std::hash::Hash;

use crate::storage::{LARGEST_SLAB, Storage};
use crate::{
    ArchetypeStats, Bundle, Component, Entity, Error, Fetch, Query, QuerySet, RawComponent,
    ReadOnly, Version,
};

/// Entities and their components.
///
/// Spawning, despawning, inserting and removing are **structural changes**: they move entities in
/// memory, and so cannot be made during a query. Record them in [`Commands`](crate::Commands) there.
#[derive(Default)]
pub struct World {
    pub(crate) storage: Storage,
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("entities", &self.len())
            .field("archetypes", &self.archetypes().len())
            .finish()
    }
}

impl World {
    /// A world with no entities, which gives each chunk its own 16 KiB block, as Unity does.
    ///
    /// For a game, [`with_slabs`](Self::with_slabs) is usually quicker.
    pub fn new() -> Self {
        Self::default()
    }

    /// A world with no entities, which stores its chunks in **slabs** of 1, 2, 4 … 128 chunks.
    ///
    /// Each component's array runs through a whole slab, so a query reads long arrays, which the
    /// processor prefetches well. A chunk keeps its capacity, enable masks and change stamps, and
    /// every method works as it does after [`new`](Self::new).
    ///
    /// The cost is memory. An archetype may have room for twice the entities that it holds, and a
    /// slab is reused only when all of it is empty.
    ///
    /// ```
    /// let mut world = ecs_basics::World::with_slabs();
    /// world.spawn_batch((0..896).map(|number| (number as f32,)));
    ///
    /// let lengths: Vec<usize> = world.read::<&f32>().slices().map(<[f32]>::len).collect();
    /// assert_eq!(lengths, [128, 256, 512]);
    /// assert_eq!(world.read::<&f32>().chunks().count(), 7);
    /// ```
    pub fn with_slabs() -> Self {
        Self { storage: Storage::new(LARGEST_SLAB) }
    }

    /// The number of entities.
    pub fn len(&self) -> usize {
        self.storage.entities().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.storage.entities().locate(entity).is_some()
    }

    /// Makes an entity with a tuple of components.
    ///
    /// # Panics
    /// If two of them have the same type, or if together they do not fit in a chunk.
    #[inline]
    pub fn spawn(&mut self, components: impl Bundle) -> Entity {
        self.storage.spawn(components, None)
    }

    /// As [`spawn`](Self::spawn) for each, but quicker.
    ///
    /// # Panics
    /// As `spawn` does.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity> {
        self.storage.spawn_batch(bundles.into_iter())
    }

    /// Destroys an entity and drops its components. Returns `false` if it was gone already.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        self.storage.despawn(entity)
    }

    /// Despawns every entity. Their handles stay stale, as after [`despawn`](Self::despawn).
    pub fn clear(&mut self) {
        let entities: Vec<Entity> = self.read::<Entity>().into_iter().collect();
        // The last row of a chunk leaves no gap to fill.
        for entity in entities.into_iter().rev() {
            self.despawn(entity);
        }
    }

    /// Gives an entity a component, and returns the one that it had of that type, if any.
    ///
    /// A tuple would be stored as one component, with a warning. To add each of its parts, use
    /// [`insert_bundle`](Self::insert_bundle).
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] if it has been despawned, and [`Error::TooLarge`] if it would no
    /// longer fit in a chunk.
    #[inline]
    pub fn insert<T: Component>(
        &mut self,
        entity: Entity,
        component: T,
    ) -> Result<Option<T>, Error> {
        self.storage.insert(entity, component)
    }

    /// Takes a component away from an entity, if that is alive and has one.
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        self.storage.remove(entity)
    }

    /// Gives an entity each component of a tuple, and drops any that it had of those types. The
    /// entity moves to another chunk at most once.
    ///
    /// ```
    /// # struct Burning;
    /// # struct Fuse(f32);
    /// let mut world = ecs_basics::World::new();
    /// let barrel = world.spawn(());
    /// world.insert_bundle(barrel, (Burning, Fuse(3.0)))?;
    ///
    /// let (_, fuse) = world.remove_bundle::<(Burning, Fuse)>(barrel).unwrap();
    /// assert_eq!(fuse.0, 3.0);
    /// # Ok::<(), ecs_basics::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`insert`](Self::insert). The entity then gets none of the components.
    ///
    /// # Panics
    /// If two of the components have the same type.
    pub fn insert_bundle(&mut self, entity: Entity, components: impl Bundle) -> Result<(), Error> {
        self.storage.insert_bundle(entity, components)
    }

    /// Takes each component of a tuple away from an entity. If the entity has been despawned, or
    /// lacks any one of the components, this changes nothing and returns `None`.
    ///
    /// # Panics
    /// If two of the components have the same type.
    pub fn remove_bundle<B: Bundle>(&mut self, entity: Entity) -> Option<B> {
        self.storage.remove_bundle(entity)
    }

    /// An entity's component, enabled or not, if the entity is alive and has one.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.storage.get(entity)
    }

    /// As [`get`](Self::get), for writing.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.get_many_mut([entity]).ok().map(|[component]| component)
    }

    /// The same component of several entities at once, for writing.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] if one has been despawned, [`Error::MissingComponent`] if one has no
    /// `T`, and [`Error::SameEntityTwice`] if two are the same.
    #[inline]
    pub fn get_many_mut<T: Component, const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[&mut T; N], Error> {
        self.storage.get_many_mut(entities)
    }

    /// The entities that have all that `Q` asks for, such as `(&mut Position, &Velocity)`.
    ///
    /// # Panics
    /// If `Q` has `&mut T` and names `T` again.
    ///
    /// While the query is in use, nothing else can touch the world. To look other entities up in
    /// the loop, use [`queries`](Self::queries). To despawn, use [`Commands`](crate::Commands),
    /// because this does not compile:
    ///
    /// ```compile_fail,E0499
    /// # use ecs_basics::{Entity, World};
    /// # let mut world = World::new();
    /// for entity in world.query::<Entity>() {
    ///     world.despawn(entity);
    /// }
    /// ```
    #[inline]
    pub fn query<Q: Fetch>(&mut self) -> Query<'_, Q> {
        Query::exclusive(&mut self.storage)
    }

    /// Several queries that can be used at the same time: one for each element of the tuple `S`.
    ///
    /// If one query writes a component that another also asks for, their types must show that they
    /// have no entity in common. Here the missiles need a `Target`, and the ships must have none.
    ///
    /// ```
    /// use ecs_basics::{Entity, Without, World};
    ///
    /// struct Position(f32);
    /// struct Target(Entity);
    ///
    /// let mut world = World::new();
    /// let ship = world.spawn((Position(10.0),));
    /// let missile = world.spawn((Position(0.0), Target(ship)));
    ///
    /// let (missiles, ships) =
    ///     world.queries::<((&mut Position, &Target), Without<&Position, &Target>)>();
    /// missiles.par_for_each(|(position, target)| {
    ///     // The look-up gives `None` if the ship has been despawned.
    ///     if let Some(goal) = ships.get(target.0) {
    ///         position.0 += (goal.0 - position.0) * 0.5;
    ///     }
    /// });
    /// assert_eq!(world.get::<Position>(missile).unwrap().0, 5.0);
    /// ```
    ///
    /// The queries hold the world together, so nothing else can use it:
    ///
    /// ```compile_fail,E0502
    /// # let mut world = ecs_basics::World::new();
    /// # let ship = world.spawn((1,));
    /// let (numbers, _) = world.queries::<(&mut i32, &f32)>();
    /// let number = world.get::<i32>(ship);
    /// numbers.into_iter().for_each(|other| *other += number.unwrap());
    /// ```
    ///
    /// # Panics
    /// If two of the queries could reach the same component of one entity, and one writes it. That
    /// depends on their types alone, so the first call finds the mistake.
    #[track_caller]
    pub fn queries<S: QuerySet>(&mut self) -> S::Queries<'_> {
        S::borrow(&mut self.storage)
    }

    /// Several components of one entity, if it has all that `Q` asks for.
    ///
    /// ```
    /// # struct Fuel(f32);
    /// # struct Speed(f32);
    /// # let mut world = ecs_basics::World::new();
    /// let ship = world.spawn((Fuel(5.0), Speed(0.0)));
    /// if let Some((fuel, speed)) = world.query_one::<(&mut Fuel, &mut Speed)>(ship) {
    ///     fuel.0 -= 1.0;
    ///     speed.0 += 2.0;
    /// }
    /// assert_eq!(world.get::<Speed>(ship).unwrap().0, 2.0);
    /// ```
    ///
    /// ```compile_fail,E0499
    /// # let mut world = ecs_basics::World::new();
    /// # let ship = world.spawn((1,));
    /// let first = world.query_one::<&mut i32>(ship).unwrap();
    /// *first += *world.query_one::<&mut i32>(ship).unwrap();
    /// ```
    ///
    /// # Panics
    /// If `Q` has `&mut T` and names `T` again.
    #[inline]
    pub fn query_one<Q: Fetch>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        self.query::<Q>().into_item(entity)
    }

    /// A [`query`](Self::query) that only reads, so that several can run at once.
    ///
    /// ```compile_fail,E0277
    /// ecs_basics::World::new().read::<&mut i32>();
    /// ```
    #[inline]
    pub fn read<Q: ReadOnly>(&self) -> Query<'_, Q> {
        Query::reading(&self.storage)
    }

    /// The present moment, for a later [`changed`](Query::changed) to compare with.
    /// `Version::default()` is the moment before anything happened.
    pub fn checkpoint(&mut self) -> Version {
        let now = self.storage.now;
        self.storage.now = Version(now.0.wrapping_add(1));
        now
    }

    /// Switches a component off or on. While it is off it keeps its value, and queries take it to be
    /// missing. This flips one bit and moves nothing, so it is far cheaper than removing it.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] if the entity has been despawned, and [`Error::MissingComponent`] if
    /// it has no `T`.
    #[inline]
    pub fn set_enabled<T: Component>(
        &mut self,
        entity: Entity,
        enabled: bool,
    ) -> Result<(), Error> {
        self.storage.set_enabled(entity, self.storage.registry.find::<T>(), enabled)
    }

    /// Whether the entity is alive, and has a `T` that is switched on.
    pub fn is_enabled<T: Component>(&self, entity: Entity) -> bool {
        let found = self.storage.find(entity, self.storage.registry.find::<T>());
        found.is_ok_and(|(slab, place, row)| slab.is_enabled(place.column, row))
    }

    /// Gives an entity a **shared** component: one copy serves all entities with an equal value, and
    /// entities with different values never share a chunk. So keep the distinct values few; each is
    /// kept for as long as the world.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] if the entity has been despawned.
    pub fn set_shared<T: Component + Eq + Hash>(
        &mut self,
        entity: Entity,
        value: T,
    ) -> Result<(), Error> {
        self.storage.set_shared(entity, Some(value))
    }

    /// Takes an entity's shared `T` away, if it has one.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] if the entity has been despawned.
    pub fn remove_shared<T: Component + Eq + Hash>(&mut self, entity: Entity) -> Result<(), Error> {
        self.storage.set_shared::<T>(entity, None)
    }

    /// An entity's shared `T`.
    pub fn shared<T: Component>(&self, entity: Entity) -> Option<&T> {
        let location = self.storage.entities().locate(entity)?;
        self.storage.slabs()[location.slab].archetype().shared()
    }

    /// Makes a kind of component that has no Rust type, only a size and an alignment. The size
    /// is rounded up to a multiple of the alignment.
    pub fn register_raw(&mut self, name: &str, layout: Layout) -> RawComponent {
        self.storage.registry.register_raw(name, layout)
    }

    /// Gives an entity a raw component, or overwrites the one that it has.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert).
    ///
    /// # Panics
    /// If this world has no such raw component, or if `bytes` is not of its size.
    pub fn insert_raw(
        &mut self,
        entity: Entity,
        component: RawComponent,
        bytes: &[u8],
    ) -> Result<(), Error> {
        self.storage.insert_raw(entity, component, bytes)
    }

    /// The bytes of an entity's raw component.
    ///
    /// # Panics
    /// If this world has no such raw component.
    pub fn raw(&self, entity: Entity, component: RawComponent) -> Option<&[u8]> {
        self.storage.raw(entity, component)
    }

    /// How the entities are stored: each archetype that has any, oldest first.
    pub fn archetypes(&self) -> Vec<ArchetypeStats> {
        crate::stats::gather(&self.storage)
    }

    /// The number of empty chunks that are waiting to be used again.
    pub fn pooled_chunks(&self) -> usize {
        self.storage.pooled_chunks()
    }
}
