//! hecs. It has no schedule, and no way to switch a component off.

use std::hint::black_box;

use hecs::serialize::column::{self, DeserializeContext, SerializeContext};
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, Entity, PreparedQuery, Without, World};
use serde::de::SeqAccess;
use serde::ser::SerializeTuple;

use super::{Side, Slices, Views};
use crate::components::*;

/// Its documentation says that a `PreparedQuery` is seldom quicker than `query_mut`. So the loops
/// are timed in both ways, and the quicker one counts.
pub struct AnyHecs<const PREPARED: bool> {
    world: World,
    movers: PreparedQuery<(&'static mut Position, &'static Velocity)>,
    still: PreparedQuery<Without<&'static Position, &'static Velocity>>,
    angles: PreparedQuery<&'static Angle>,
}

pub type Hecs = AnyHecs<false>;
pub type PreparedHecs = AnyHecs<true>;

impl<const PREPARED: bool> Side for AnyHecs<PREPARED> {
    const NAME: &str = "hecs";
    type Entity = Entity;

    fn new() -> Self {
        Self {
            world: World::new(),
            movers: PreparedQuery::new(),
            still: PreparedQuery::new(),
            angles: PreparedQuery::new(),
        }
    }

    // After `reserve`, the arrays never have to grow.
    fn spawn(&mut self, count: usize) -> Vec<Entity> {
        self.world.reserve::<Ship>(count as u32);
        (0..count).map(|index| self.world.spawn(ship(index))).collect()
    }

    // Its documentation calls `spawn_column_batch` the fastest way to spawn.
    fn spawn_batch(&mut self, count: usize) -> Vec<Entity> {
        let batch = ship_columns().into_batch(count as u32);
        {
            let mut positions = batch.writer().unwrap();
            let mut velocities = batch.writer().unwrap();
            for (position, velocity) in (0..count).map(ship) {
                assert!(positions.push(position).is_ok());
                assert!(velocities.push(velocity).is_ok());
            }
        }
        self.world.spawn_column_batch(batch.build().unwrap()).collect()
    }

    fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.despawn(entity).unwrap();
        }
    }

    fn add_health(&mut self, entities: &[Entity], health: u32) {
        for &entity in entities {
            self.world.insert_one(entity, Health(health)).unwrap();
        }
    }

    fn remove_health(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.remove_one::<Health>(entity).unwrap();
        }
    }

    // To hide an entity from a query, hecs must move it to another archetype.
    fn set_awake(&mut self, entities: &[Entity], is_awake: bool) {
        for &entity in entities {
            if is_awake {
                self.world.insert_one(entity, Awake).unwrap();
            } else {
                self.world.remove_one::<Awake>(entity).unwrap();
            }
        }
    }

    // `query_mut` skips the run-time borrow checks of `query`.
    fn for_loop(&mut self) {
        if PREPARED {
            for (position, velocity) in self.movers.query_mut(&mut self.world) {
                advance(position, velocity);
            }
        } else {
            for (position, velocity) in self.world.query_mut::<(&mut Position, &Velocity)>() {
                advance(position, velocity);
            }
        }
    }

    fn for_each(&mut self) {
        if PREPARED {
            let query = self.movers.query_mut(&mut self.world);
            query.for_each(|(position, velocity)| advance(position, velocity));
        } else {
            let query = self.world.query_mut::<(&mut Position, &Velocity)>();
            query.into_iter().for_each(|(position, velocity)| advance(position, velocity));
        }
    }

    // A view finds the arrays once, for all look-ups.
    fn look_up(&mut self, entities: &[Entity]) -> u64 {
        let view = self.world.view_mut::<&Position>();
        entities.iter().map(|&entity| x_bits(view.get(entity).unwrap())).sum()
    }

    // With one match, setting the query up is most of the cost, so it is prepared.
    fn count_without_velocity(&mut self) -> usize {
        self.still.query_mut(&mut self.world).map(black_box).count()
    }

    // `serialize::column` is the quicker of its two formats.
    fn save(&mut self) -> Vec<u8> {
        postcard::to_allocvec(&Saved(&self.world)).unwrap()
    }

    fn add_tag<const BIT: usize>(&mut self, entity: Entity) {
        self.world.insert_one(entity, Tag::<BIT>).unwrap();
    }

    fn add_awake(&mut self, entities: &[Entity]) {
        self.set_awake(entities, true);
    }

    fn spawn_beacon(&mut self, angle: Angle) -> Entity {
        self.world.spawn((Position::default(), angle))
    }

    fn contains(&mut self, entity: Entity) -> bool {
        self.world.contains(entity)
    }

    fn health(&mut self, entity: Entity) -> Option<u32> {
        self.world.get::<&Health>(entity).ok().map(|health| health.0)
    }

    fn count_awake(&mut self) -> usize {
        self.world.query_mut::<&Awake>().into_iter().count()
    }

    fn load(bytes: &[u8]) -> Vec<Ship> {
        let mut decoder = postcard::Deserializer::from_bytes(bytes);
        let mut world = column::deserialize(&mut OnlyShips, &mut decoder).unwrap();
        let ships = world.query_mut::<(&Position, &Velocity)>();
        ships.into_iter().map(|(&position, &velocity)| (position, velocity)).collect()
    }
}

impl Slices for Hecs {
    // Its queries give no slices, but `Archetype::get` does.
    fn by_slices(&mut self) {
        for archetype in self.world.archetypes() {
            if let Some(mut positions) = archetype.get::<&mut Position>()
                && let Some(velocities) = archetype.get::<&Velocity>()
            {
                advance_all(&mut positions, &velocities);
            }
        }
    }
}

impl Views for Hecs {
    // A prepared query's view reuses its memory, where `World::view_mut` allocates.
    fn view_angle(&mut self, entity: Entity) -> Angle {
        *self.angles.view_mut(&mut self.world).get(entity).unwrap()
    }
}

fn ship_columns() -> ColumnBatchType {
    let mut columns = ColumnBatchType::new();
    columns.add_bundle::<Ship>();
    columns
}

struct Saved<'a>(&'a World);

impl serde::Serialize for Saved<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        column::serialize(self.0, &mut OnlyShips, serializer)
    }
}

/// Tells hecs how to save and load a world in which every entity is a ship.
struct OnlyShips;

const COMPONENT_IDS: [u8; 2] = [0, 1];

impl SerializeContext for OnlyShips {
    fn component_count(&self, _: &Archetype) -> usize {
        COMPONENT_IDS.len()
    }

    fn serialize_component_ids<S: SerializeTuple>(
        &mut self,
        _: &Archetype,
        mut out: S,
    ) -> Result<S::Ok, S::Error> {
        for id in COMPONENT_IDS {
            out.serialize_element(&id)?;
        }
        out.end()
    }

    fn serialize_components<S: SerializeTuple>(
        &mut self,
        archetype: &Archetype,
        mut out: S,
    ) -> Result<S::Ok, S::Error> {
        column::try_serialize::<Position, _>(archetype, &mut out)?;
        column::try_serialize::<Velocity, _>(archetype, &mut out)?;
        out.end()
    }
}

impl DeserializeContext for OnlyShips {
    fn deserialize_component_ids<'de, A: SeqAccess<'de>>(
        &mut self,
        mut ids: A,
    ) -> Result<ColumnBatchType, A::Error> {
        for id in COMPONENT_IDS {
            assert_eq!(ids.next_element()?, Some(id));
        }
        Ok(ship_columns())
    }

    fn deserialize_components<'de, A: SeqAccess<'de>>(
        &mut self,
        count: u32,
        mut columns: A,
        batch: &mut ColumnBatchBuilder,
    ) -> Result<(), A::Error> {
        column::deserialize_column::<Position, _>(count, &mut columns, batch)?;
        column::deserialize_column::<Velocity, _>(count, &mut columns, batch)
    }
}
