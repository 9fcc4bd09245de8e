//! flecs, a C library, through `flecs_ecs`. Its queries are cached, and its run-time borrow checks
//! are compiled out. It has no views.

use std::hint::black_box;
use std::ptr;

use flecs_ecs::prelude::*;
use flecs_ecs::sys;

use super::{Scheduled, Side, Slices, THREADS, columns};
use crate::components::*;

/// `Health` can be in the tables, or in a sparse set (`DontFragment`). The two are close, so adding
/// and removing is timed in both ways, and the quicker one counts.
pub struct AnyFlecs<const SPARSE_HEALTH: bool> {
    movers: Query<(&'static mut Position, &'static Velocity)>,
    still: Query<&'static Position>,
    tags: [Entity; 7],
    /// This comes last, because the queries must be dropped before it.
    world: World,
}

pub type Flecs = AnyFlecs<false>;
pub type SparseFlecs = AnyFlecs<true>;

impl<const SPARSE_HEALTH: bool> AnyFlecs<SPARSE_HEALTH> {
    /// A function that reads a `T` through `get_untyped`, which is the bare `ecs_get_id`. The typed
    /// `try_get` does more work, and in version 0.2.2 it crashes on a `DontFragment` component.
    fn reader<T: ComponentId + Copy>(&self) -> impl Fn(Entity) -> Option<T> {
        let id = self.world.component_id::<T>();
        move |entity| {
            let pointer = self.world.entity_from_id(entity).get_untyped(id).cast::<T>();
            // SAFETY: the id is that of `T`, so the pointer is null or points to a `T`. We copy the
            // value before anything can change the world.
            unsafe { pointer.as_ref() }.copied()
        }
    }
}

/// A function that advances every `$value` by its `$rate`. `run` gives each table as slices.
macro_rules! by_slices {
    ($value:ty, $rate:ty) => {
        |mut tables| {
            while tables.next() {
                let mut values = tables.field_mut::<$value>(0);
                let rates = tables.field::<$rate>(1);
                advance_all(values.as_mut_slice(), rates.as_slice());
            }
        }
    };
}

impl<const SPARSE_HEALTH: bool> Side for AnyFlecs<SPARSE_HEALTH> {
    const NAME: &str = "flecs";
    type Entity = Entity;

    fn new() -> Self {
        let world = World::new();
        if SPARSE_HEALTH {
            world.component::<Health>().add_trait::<flecs::DontFragment>();
        }
        world.component::<Awake>().add_trait::<flecs::CanToggle>();
        let movers = world.query::<(&mut Position, &Velocity)>().set_cached().build();
        let still = world.query::<&Position>().without(Velocity::id()).set_cached().build();
        let tags = std::array::from_fn(|_| world.entity().id());
        Self { movers, still, tags, world }
    }

    // `world.entity().set(a).set(b)` moves the entity twice, and is far slower. These C
    // functions create it in its last table, and write to it without sending events.
    fn spawn(&mut self, count: usize) -> Vec<Entity> {
        self.world.preallocate_entity_count(count as i32);
        let world = self.world.ptr_mut();
        let position_id = *self.world.component_id::<Position>();
        let velocity_id = *self.world.component_id::<Velocity>();
        let mut table = ptr::null_mut();
        for id in [position_id, velocity_id] {
            // SAFETY: the id and the table belong to this live world. Null means the empty table.
            table = unsafe { sys::ecs_table_add_id(world, table, id) };
        }
        let spawn = |(position, velocity): Ship| {
            // SAFETY: the table belongs to this live world, and has both components. So each pointer
            // is to the new entity's value, of the type that the id stands for.
            unsafe {
                let entity = sys::ecs_new_w_table(world, table);
                sys::ecs_get_mut_id(world, entity, position_id).cast::<Position>().write(position);
                sys::ecs_get_mut_id(world, entity, velocity_id).cast::<Velocity>().write(velocity);
                Entity(entity)
            }
        };
        (0..count).map(ship).map(spawn).collect()
    }

    // `entity_bulk` copies whole arrays, so it needs the components as arrays first.
    fn spawn_batch(&mut self, count: usize) -> Vec<Entity> {
        let (positions, velocities): (Vec<_>, Vec<_>) = (0..count).map(ship).unzip();
        self.world.entity_bulk(count as u32).set(&positions).set(&velocities).build()
    }

    fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.entity_from_id(entity).destruct();
        }
    }

    // The C function `ecs_emplace_id` skips the constructor and the event of `set`, and is quicker.
    fn add_health(&mut self, entities: &[Entity], health: u32) {
        let world = self.world.ptr_mut();
        let id = *self.world.component_id::<Health>();
        for entity in entities {
            let mut is_new = false;
            // SAFETY: the benchmark passes only live entities of this world. The id and the size are
            // those of `Health`, so the pointer is to room for one.
            unsafe {
                let room =
                    sys::ecs_emplace_id(world, entity.0, id, size_of::<Health>(), &mut is_new);
                room.cast::<Health>().write(Health(health));
            }
        }
    }

    fn remove_health(&mut self, entities: &[Entity]) {
        let health = self.world.component_id::<Health>();
        for &entity in entities {
            self.world.entity_from_id(entity).remove(health);
        }
    }

    // `Awake` has the trait `CanToggle`, which gives it a bit for each entity, as our mask does.
    // That was quicker than adding and removing it, in a table or in a sparse set.
    fn set_awake(&mut self, entities: &[Entity], is_awake: bool) {
        let awake = self.world.component_id::<Awake>();
        for &entity in entities {
            let entity = self.world.entity_from_id(entity);
            if is_awake {
                entity.enable(awake);
            } else {
                entity.disable(awake);
            }
        }
    }

    // A query is not an iterator, so the loop is over one table's rows. These indices are unchecked.
    fn for_loop(&mut self) {
        self.movers.run(|mut tables| {
            while tables.next() {
                let mut positions = tables.field_mut::<Position>(0);
                let velocities = tables.field::<Velocity>(1);
                for row in tables.iter() {
                    advance(&mut positions[row], &velocities[row]);
                }
            }
        });
    }

    fn for_each(&mut self) {
        self.movers.each(|(position, velocity)| advance(position, velocity));
    }

    fn look_up(&mut self, entities: &[Entity]) -> u64 {
        let position = self.reader::<Position>();
        entities.iter().map(|&entity| x_bits(&position(entity).unwrap())).sum()
    }

    fn count_without_velocity(&mut self) -> usize {
        let mut count = 0;
        self.still.each(|position| {
            black_box(position);
            count += 1;
        });
        count
    }

    // Its own format is JSON, written through reflection. Writing its slices is quicker.
    fn save(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.movers.run(|mut tables| {
            while tables.next() {
                let handles = tables.entities().iter().map(|entity| entity.0);
                let positions = tables.field::<Position>(0);
                let velocities = tables.field::<Velocity>(1);
                columns::save_table(
                    &mut bytes,
                    handles,
                    positions.as_slice(),
                    velocities.as_slice(),
                );
            }
        });
        bytes
    }

    fn add_tag<const BIT: usize>(&mut self, entity: Entity) {
        self.world.entity_from_id(entity).add(self.tags[BIT]);
    }

    fn add_awake(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.entity_from_id(entity).add(Awake::id()).enable(Awake::id());
        }
    }

    fn spawn_beacon(&mut self, angle: Angle) -> Entity {
        self.world.entity().set(Position::default()).set(angle).id()
    }

    fn contains(&mut self, entity: Entity) -> bool {
        self.world.is_alive(entity)
    }

    fn health(&mut self, entity: Entity) -> Option<u32> {
        self.reader::<Health>()(entity).map(|health| health.0)
    }

    fn count_awake(&mut self) -> usize {
        let mut count = 0;
        self.world.query::<()>().with(Awake::id()).build().each(|()| count += 1);
        count
    }

    fn load(bytes: &[u8]) -> Vec<Ship> {
        columns::load(bytes)
    }
}

impl Slices for Flecs {
    fn by_slices(&mut self) {
        self.movers.run(by_slices!(Position, Velocity));
    }
}

impl Scheduled for Flecs {
    // The systems work on slices. With `par_run`, each thread runs every system on half of the rows.
    fn schedule(&mut self, count: usize) -> impl FnMut(&mut Self, u64) + use<> {
        let (positions, velocities, forces, angles, spins, torques): BodyColumns =
            (0..count).map(body).collect();
        let world = &self.world;
        world
            .entity_bulk(count as u32)
            .set(&positions)
            .set(&velocities)
            .set(&forces)
            .set(&angles)
            .set(&spins)
            .set(&torques)
            .build();
        world.system::<(&mut Velocity, &Force)>().par_run(by_slices!(Velocity, Force));
        world.system::<(&mut Position, &Velocity)>().par_run(by_slices!(Position, Velocity));
        world.system::<(&mut Spin, &Torque)>().par_run(by_slices!(Spin, Torque));
        world.system::<(&mut Angle, &Spin)>().par_run(by_slices!(Angle, Spin));
        world.set_threads(THREADS as i32);
        |side, steps| {
            for _ in 0..steps {
                side.world.progress_time(DT);
            }
        }
    }

    fn poses(&mut self) -> Vec<(Position, Angle)> {
        let mut poses = Vec::new();
        self.world.each::<(&Position, &Angle)>(|(&position, &angle)| poses.push((position, angle)));
        poses
    }
}

type BodyColumns = (Vec<Position>, Vec<Velocity>, Vec<Force>, Vec<Angle>, Vec<Spin>, Vec<Torque>);
