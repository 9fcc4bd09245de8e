//! The same work, written for each ECS in the quickest way that it offers.
//!
//! Every ECS implements [`Side`]. It implements the other traits only if it has that feature.

mod bevy;
mod columns;
mod flecs;
mod hecs;
mod ours;
mod shipyard;

pub use self::bevy::Bevy;
pub use self::flecs::{Flecs, SparseFlecs};
pub use self::hecs::{Hecs, PreparedHecs};
pub use self::ours::{Chunks, Ours, Slabs};
pub use self::shipyard::Shipyard;
use crate::components::{Angle, Position, Ship};

/// The number of threads that every schedule gets.
const THREADS: usize = 2;

/// A method that takes many entities lets a side prepare once for all of them.
pub trait Side: 'static {
    const NAME: &str;
    type Entity: Copy;

    fn new() -> Self;
    /// Spawns ships with one call each. The side may reserve room first.
    fn spawn(&mut self, count: usize) -> Vec<Self::Entity>;
    fn spawn_batch(&mut self, count: usize) -> Vec<Self::Entity>;
    fn despawn(&mut self, entities: &[Self::Entity]);
    fn add_health(&mut self, entities: &[Self::Entity], health: u32);
    fn remove_health(&mut self, entities: &[Self::Entity]);
    /// Switches `Awake` off or on, so that queries skip the entities or find them again.
    fn set_awake(&mut self, entities: &[Self::Entity], is_awake: bool);
    fn for_loop(&mut self);
    fn for_each(&mut self);
    /// The sum of `x_bits` over the entities, which all exist.
    fn look_up(&mut self, entities: &[Self::Entity]) -> u64;
    /// Counts the positions of entities that have no velocity, by visiting each.
    fn count_without_velocity(&mut self) -> usize;
    /// Every ship with its handle, encoded by postcard.
    fn save(&mut self) -> Vec<u8>;

    // The rest prepare or check a piece of work, and are not timed.

    fn add_tag<const BIT: usize>(&mut self, entity: Self::Entity);
    fn add_awake(&mut self, entities: &[Self::Entity]);
    /// Spawns an entity that has a position and this angle, and no velocity.
    fn spawn_beacon(&mut self, angle: Angle) -> Self::Entity;
    fn contains(&mut self, entity: Self::Entity) -> bool;
    fn health(&mut self, entity: Self::Entity) -> Option<u32>;
    /// The number of entities that a query for `Awake` finds.
    fn count_awake(&mut self) -> usize;
    /// The ships of a save, in the order in which they were spawned.
    fn load(bytes: &[u8]) -> Vec<Ship>;
}

/// An ECS that lends arrays of components for writing.
pub trait Slices: Side {
    fn by_slices(&mut self);
}

/// An ECS in which a query can be borrowed for look-ups.
pub trait Views: Side {
    /// Makes a view of all angles, and looks one entity up in it.
    fn view_angle(&mut self, entity: Self::Entity) -> Angle;
}

/// An ECS that runs systems on several threads.
///
/// A step has four systems. Force changes velocity and torque changes spin. After that, velocity
/// changes position and spin changes angle.
pub trait Scheduled: Side {
    /// Spawns bodies and builds the schedule. The result runs a number of steps.
    fn schedule(&mut self, count: usize) -> impl FnMut(&mut Self, u64) + use<Self>;
    /// Every body's position and angle, in the order in which they were spawned.
    fn poses(&mut self) -> Vec<(Position, Angle)>;
}

fn thread_pool() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap()
}
