//! bevy_ecs. Its queries are prepared once, as a system's are. They bypass change detection, which
//! would write a tick for each entity. No other side does that.

use std::hint::black_box;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use bytemuck::Pod;

use super::{Scheduled, Side, Slices, THREADS, Views, columns};
use crate::components::*;

pub struct Bevy {
    world: World,
    movers: QueryState<(&'static mut Position, &'static Velocity)>,
    ships: QueryState<(Entity, &'static Position, &'static Velocity)>,
    positions: QueryState<&'static Position>,
    still: QueryState<&'static Position, Without<Velocity>>,
    angles: QueryState<&'static Angle>,
}

impl Side for Bevy {
    const NAME: &str = "bevy_ecs";
    type Entity = Entity;

    fn new() -> Self {
        let mut world = World::new();
        Self {
            movers: world.query(),
            ships: world.query(),
            positions: world.query(),
            still: world.query_filtered(),
            angles: world.query(),
            world,
        }
    }

    // A bundle goes straight into its table. Only `spawn_batch` can reserve room.
    fn spawn(&mut self, count: usize) -> Vec<Entity> {
        (0..count).map(|index| self.world.spawn(ship(index)).id()).collect()
    }

    fn spawn_batch(&mut self, count: usize) -> Vec<Entity> {
        self.world.spawn_batch((0..count).map(ship)).collect()
    }

    fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.despawn(entity);
        }
    }

    // `Health` is in a sparse set, and `insert_batch` looks the archetypes up only once.
    fn add_health(&mut self, entities: &[Entity], health: u32) {
        self.world.insert_batch(entities.iter().map(|&entity| (entity, Health(health))));
    }

    // There is no batch for removing.
    fn remove_health(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.entity_mut(entity).remove::<Health>();
        }
    }

    // It cannot switch a component off, so it adds and removes one that is in a sparse set.
    fn set_awake(&mut self, entities: &[Entity], is_awake: bool) {
        if is_awake {
            self.world.insert_batch(entities.iter().map(|&entity| (entity, Awake)));
        } else {
            for &entity in entities {
                self.world.entity_mut(entity).remove::<Awake>();
            }
        }
    }

    fn for_loop(&mut self) {
        for (mut position, velocity) in self.movers.iter_mut(&mut self.world) {
            advance(position.bypass_change_detection(), velocity);
        }
    }

    fn for_each(&mut self) {
        self.movers.iter_mut(&mut self.world).for_each(|(mut position, velocity)| {
            advance(position.bypass_change_detection(), velocity)
        });
    }

    // A `Query` checks for new archetypes once, where `QueryState::get` would check each time.
    fn look_up(&mut self, entities: &[Entity]) -> u64 {
        let query = self.positions.query(&self.world);
        entities.iter().map(|&entity| x_bits(query.get(entity).unwrap())).sum()
    }

    fn count_without_velocity(&mut self) -> usize {
        self.still.iter(&self.world).map(black_box).count()
    }

    // It leaves saving to other crates, which use reflection. Writing its slices is quicker.
    fn save(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (entities, positions, velocities) in self.ships.contiguous_iter(&self.world).unwrap() {
            let handles = entities.iter().map(|entity| entity.to_bits());
            columns::save_table(&mut bytes, handles, positions, velocities);
        }
        bytes
    }

    fn add_tag<const BIT: usize>(&mut self, entity: Entity) {
        self.world.entity_mut(entity).insert(Tag::<BIT>);
    }

    fn add_awake(&mut self, entities: &[Entity]) {
        self.set_awake(entities, true);
    }

    fn spawn_beacon(&mut self, angle: Angle) -> Entity {
        self.world.spawn((Position::default(), angle)).id()
    }

    fn contains(&mut self, entity: Entity) -> bool {
        self.world.get_entity(entity).is_ok()
    }

    fn health(&mut self, entity: Entity) -> Option<u32> {
        self.world.get::<Health>(entity).map(|health| health.0)
    }

    fn count_awake(&mut self) -> usize {
        self.world.query::<&Awake>().iter(&self.world).count()
    }

    fn load(bytes: &[u8]) -> Vec<Ship> {
        columns::load(bytes)
    }
}

impl Slices for Bevy {
    fn by_slices(&mut self) {
        system(self.movers.query_mut(&mut self.world));
    }
}

impl Views for Bevy {
    fn view_angle(&mut self, entity: Entity) -> Angle {
        *self.angles.query(&self.world).get(entity).unwrap()
    }
}

impl Scheduled for Bevy {
    // The systems work on slices. Its multi-threaded executor runs the two chains side by side.
    fn schedule(&mut self, count: usize) -> impl FnMut(&mut Self, u64) + use<> {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(THREADS).build());
        self.world.spawn_batch((0..count).map(body));
        let mut schedule = Schedule::default();
        schedule.add_systems((system::<Velocity, Force>, system::<Position, Velocity>).chain());
        schedule.add_systems((system::<Spin, Torque>, system::<Angle, Spin>).chain());
        move |side, steps| (0..steps).for_each(|_| schedule.run(&mut side.world))
    }

    fn poses(&mut self) -> Vec<(Position, Angle)> {
        let mut poses = self.world.query::<(&Position, &Angle)>();
        poses.iter(&self.world).map(|(&position, &angle)| (position, angle)).collect()
    }
}

/// `contiguous_iter_mut` gives each table's components as slices.
fn system<Value, Rate>(mut query: Query<(&mut Value, &Rate)>)
where
    Value: Component<Mutability = Mutable> + Pod,
    Rate: Component + Pod,
{
    for (mut values, rates) in query.contiguous_iter_mut().unwrap() {
        advance_all(values.bypass_change_detection(), rates);
    }
}
