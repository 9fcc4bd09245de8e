//! Lesson 1's ECS, in both of its layouts.

use std::hint::black_box;
use std::time::Duration;

use bytemuck::Pod;
use ecs_basics::save::SaveFormat;
use ecs_basics::{Component, Entity, Query, Resources, Schedule, World};

use super::{Scheduled, Side, Slices, Views, thread_pool};
use crate::components::*;

pub struct Ours<const SLABS: bool>(pub World);
pub type Slabs = Ours<true>;
pub type Chunks = Ours<false>;

impl<const SLABS: bool> Ours<SLABS> {
    pub fn by_whole_chunks(&mut self) {
        for (positions, velocities) in self.0.query::<(&mut Position, &Velocity)>().chunks() {
            advance_all(positions, velocities);
        }
    }
}

impl<const SLABS: bool> Side for Ours<SLABS> {
    const NAME: &str = if SLABS { "our slabs" } else { "our chunks" };
    type Entity = Entity;

    fn new() -> Self {
        Self(if SLABS { World::with_slabs() } else { World::new() })
    }

    fn spawn(&mut self, count: usize) -> Vec<Entity> {
        (0..count).map(|index| self.0.spawn(ship(index))).collect()
    }

    fn spawn_batch(&mut self, count: usize) -> Vec<Entity> {
        self.0.spawn_batch((0..count).map(ship))
    }

    fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.0.despawn(entity);
        }
    }

    fn add_health(&mut self, entities: &[Entity], health: u32) {
        for &entity in entities {
            self.0.insert(entity, Health(health)).unwrap();
        }
    }

    fn remove_health(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.0.remove::<Health>(entity);
        }
    }

    // The enable mask: this changes one bit, and moves nothing.
    fn set_awake(&mut self, entities: &[Entity], is_awake: bool) {
        for &entity in entities {
            self.0.set_enabled::<Awake>(entity, is_awake).unwrap();
        }
    }

    fn for_loop(&mut self) {
        for (position, velocity) in self.0.query::<(&mut Position, &Velocity)>() {
            advance(position, velocity);
        }
    }

    fn for_each(&mut self) {
        let query = self.0.query::<(&mut Position, &Velocity)>();
        query.into_iter().for_each(|(position, velocity)| advance(position, velocity));
    }

    // A view finds the arrays once, for all look-ups.
    fn look_up(&mut self, entities: &[Entity]) -> u64 {
        let view = self.0.read::<&Position>().view();
        entities.iter().map(|&entity| x_bits(view.read(entity).unwrap())).sum()
    }

    fn count_without_velocity(&mut self) -> usize {
        let query = self.0.read::<&Position>().without::<Velocity>();
        query.into_iter().map(black_box).count()
    }

    // Unlike the peers' saves, this one has a checksum and the enable masks too.
    fn save(&mut self) -> Vec<u8> {
        save_format().save(&self.0, &Resources::new()).unwrap()
    }

    fn add_tag<const BIT: usize>(&mut self, entity: Entity) {
        self.0.insert(entity, Tag::<BIT>).unwrap();
    }

    fn add_awake(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.0.insert(entity, Awake).unwrap();
        }
    }

    fn spawn_beacon(&mut self, angle: Angle) -> Entity {
        self.0.spawn((Position::default(), angle))
    }

    fn contains(&mut self, entity: Entity) -> bool {
        self.0.contains(entity)
    }

    fn health(&mut self, entity: Entity) -> Option<u32> {
        self.0.get::<Health>(entity).map(|health| health.0)
    }

    fn count_awake(&mut self) -> usize {
        self.0.read::<&Awake>().count()
    }

    fn load(bytes: &[u8]) -> Vec<Ship> {
        let mut world = World::new();
        save_format().load(bytes, &mut world, &mut Resources::new()).unwrap();
        let ships = world.read::<(&Position, &Velocity)>();
        ships.into_iter().map(|(&position, &velocity)| (position, velocity)).collect()
    }
}

fn save_format() -> SaveFormat {
    SaveFormat::new().component::<Position>("position").component::<Velocity>("velocity")
}

impl<const SLABS: bool> Slices for Ours<SLABS> {
    fn by_slices(&mut self) {
        system::<Position, Velocity>(self.0.query());
    }
}

impl<const SLABS: bool> Views for Ours<SLABS> {
    fn view_angle(&mut self, entity: Entity) -> Angle {
        *self.0.read::<&Angle>().view().read(entity).unwrap()
    }
}

impl<const SLABS: bool> Scheduled for Ours<SLABS> {
    // The systems work on slices, and two of them run at a time.
    fn schedule(&mut self, count: usize) -> impl FnMut(&mut Self, u64) + use<SLABS> {
        self.0.spawn_batch((0..count).map(body));
        let mut schedule = Schedule::new(Duration::from_secs_f32(DT))
            .parallel(system::<Velocity, Force>)
            .parallel(system::<Spin, Torque>)
            .parallel(system::<Position, Velocity>)
            .parallel(system::<Angle, Spin>);
        let mut resources = Resources::new();
        let pool = thread_pool();
        move |side, steps| {
            pool.install(|| (0..steps).for_each(|_| schedule.step(&mut side.0, &mut resources)));
        }
    }

    fn poses(&mut self) -> Vec<(Position, Angle)> {
        let poses = self.0.read::<(&Position, &Angle)>();
        poses.into_iter().map(|(&position, &angle)| (position, angle)).collect()
    }
}

fn system<Value: Component + Pod, Rate: Component + Pod>(query: Query<(&mut Value, &Rate)>) {
    for (values, rates) in query.slices() {
        advance_all(values, rates);
    }
}
