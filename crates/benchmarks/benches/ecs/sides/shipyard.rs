//! shipyard, which keeps each component in a sparse set. It lends no slices for writing.
//!
//! A method of its `World` finds the sparse sets again on every call. So each piece of work borrows
//! them once, as views. Change tracking is off, which is its default.

use std::hint::black_box;

use bytemuck::Pod;
use shipyard::{
    AddComponent, Component, Delete, EntitiesViewMut, EntityId, Get, IntoIter, View, ViewMut,
    Workload, World, track,
};

use super::{Scheduled, Side, Views, thread_pool};
use crate::components::*;

pub struct Shipyard(World);

impl Shipyard {
    fn view<T: Component>(&self) -> View<'_, T> {
        self.0.borrow::<View<T>>().unwrap()
    }

    fn view_mut<T: Component>(&self) -> ViewMut<'_, T> {
        self.0.borrow::<ViewMut<T>>().unwrap()
    }

    fn entities(&self) -> EntitiesViewMut<'_> {
        self.0.borrow::<EntitiesViewMut>().unwrap()
    }
}

impl Side for Shipyard {
    const NAME: &str = "shipyard";
    type Entity = EntityId;

    fn new() -> Self {
        Self(World::new())
    }

    // After `reserve`, the dense arrays never have to grow.
    fn spawn(&mut self, count: usize) -> Vec<EntityId> {
        let mut entities = self.entities();
        let mut positions = self.view_mut::<Position>();
        let mut velocities = self.view_mut::<Velocity>();
        positions.reserve(count);
        velocities.reserve(count);
        let spawn = |index| entities.add_entity((&mut positions, &mut velocities), ship(index));
        (0..count).map(spawn).collect()
    }

    fn spawn_batch(&mut self, count: usize) -> Vec<EntityId> {
        self.0.bulk_add_entity((0..count).map(ship)).as_slice().to_vec()
    }

    // `World::delete_entity` would ask every sparse set, through a trait object. This names the two.
    fn despawn(&mut self, entities: &[EntityId]) {
        let mut alive = self.entities();
        let mut positions = self.view_mut::<Position>();
        let mut velocities = self.view_mut::<Velocity>();
        for &entity in entities {
            alive.delete_unchecked(entity);
            positions.delete(entity);
            velocities.delete(entity);
        }
    }

    // `add_component_unchecked` does not test whether the entity is alive.
    fn add_health(&mut self, entities: &[EntityId], health: u32) {
        let mut healths = self.view_mut::<Health>();
        for &entity in entities {
            healths.add_component_unchecked(entity, Health(health));
        }
    }

    fn remove_health(&mut self, entities: &[EntityId]) {
        let mut healths = self.view_mut::<Health>();
        for &entity in entities {
            healths.delete(entity);
        }
    }

    // It cannot switch a component off. Adding and removing one touches only that sparse set.
    fn set_awake(&mut self, entities: &[EntityId], is_awake: bool) {
        let mut awake = self.view_mut::<Awake>();
        for &entity in entities {
            if is_awake {
                awake.add_component_unchecked(entity, Awake);
            } else {
                awake.delete(entity);
            }
        }
    }

    fn for_loop(&mut self) {
        let mut positions = self.view_mut::<Position>();
        let velocities = self.view::<Velocity>();
        for (position, velocity) in (&mut positions, &velocities).iter() {
            advance(position, velocity);
        }
    }

    fn for_each(&mut self) {
        system::<Position, Velocity>(self.view_mut(), self.view());
    }

    fn look_up(&mut self, entities: &[EntityId]) -> u64 {
        let positions = self.view::<Position>();
        entities.iter().map(|&entity| x_bits(positions.get(entity).unwrap())).sum()
    }

    // With no archetypes, it has to test every position.
    fn count_without_velocity(&mut self) -> usize {
        let positions = self.view::<Position>();
        let velocities = self.view::<Velocity>();
        (&positions, !&velocities).iter().map(black_box).count()
    }

    // With the feature `serde1`, a view saves itself as a list of handles and values.
    fn save(&mut self) -> Vec<u8> {
        postcard::to_allocvec(&(self.view::<Position>(), self.view::<Velocity>())).unwrap()
    }

    fn add_tag<const BIT: usize>(&mut self, entity: EntityId) {
        self.0.add_component(entity, Tag::<BIT>);
    }

    fn add_awake(&mut self, entities: &[EntityId]) {
        self.set_awake(entities, true);
    }

    fn spawn_beacon(&mut self, angle: Angle) -> EntityId {
        self.0.add_entity((Position::default(), angle))
    }

    fn contains(&mut self, entity: EntityId) -> bool {
        self.entities().is_alive(entity)
            || self.view::<Position>().contains(entity)
            || self.view::<Velocity>().contains(entity)
    }

    fn health(&mut self, entity: EntityId) -> Option<u32> {
        self.view::<Health>().get(entity).ok().map(|health| health.0)
    }

    fn count_awake(&mut self) -> usize {
        self.view::<Awake>().iter().count()
    }

    fn load(bytes: &[u8]) -> Vec<Ship> {
        type Set<T> = Vec<(EntityId, T)>;
        let (positions, velocities): (Set<Position>, Set<Velocity>) =
            postcard::from_bytes(bytes).unwrap();
        let pairs = positions.into_iter().zip(velocities);
        pairs.map(|((_, position), (_, velocity))| (position, velocity)).collect()
    }
}

impl Views for Shipyard {
    fn view_angle(&mut self, entity: EntityId) -> Angle {
        *self.view::<Angle>().get(entity).unwrap()
    }
}

impl Scheduled for Shipyard {
    // A workload runs two systems at a time, in the rayon pool from which it is called.
    fn schedule(&mut self, count: usize) -> impl FnMut(&mut Self, u64) + use<> {
        self.0.bulk_add_entity((0..count).map(body));
        let workload = Workload::new("step")
            .with_system(system::<Velocity, Force>)
            .with_system(system::<Spin, Torque>)
            .with_system(system::<Position, Velocity>)
            .with_system(system::<Angle, Spin>);
        workload.add_to_world(&self.0).unwrap();
        let pool = thread_pool();
        move |side, steps| {
            pool.install(|| (0..steps).for_each(|_| side.0.run_default_workload().unwrap()));
        }
    }

    fn poses(&mut self) -> Vec<(Position, Angle)> {
        let positions = self.view::<Position>();
        let angles = self.view::<Angle>();
        (&positions, &angles).iter().map(|(&position, &angle)| (position, angle)).collect()
    }
}

fn system<Value, Rate>(mut values: ViewMut<Value>, rates: View<Rate>)
where
    Value: Component<Tracking = track::Untracked> + Pod,
    Rate: Component + Pod,
{
    (&mut values, &rates).iter().for_each(|(value, rate)| advance(value, rate));
}
