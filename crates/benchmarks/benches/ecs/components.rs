//! The components and the arithmetic that every side uses.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use serde::{Deserialize, Serialize};

pub const DT: f32 = 1.0 / 64.0;

/// Declares components that are three numbers each.
macro_rules! vectors {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
        #[derive(bevy_ecs::component::Component, flecs_ecs::macros::Component, shipyard::Component)]
        #[repr(C)]
        pub struct $name(pub [f32; 3]);
    )*};
}

vectors!(Position, Velocity, Force, Angle, Spin, Torque);

/// The component that is added and removed. In bevy_ecs it is in a sparse set, so that the entity's
/// other components do not move.
#[derive(
    Clone, Copy, bevy_ecs::component::Component, flecs_ecs::macros::Component, shipyard::Component,
)]
#[component(storage = "SparseSet")]
pub struct Health(pub u32);

/// The component that is switched off and on. It has no value, so a peer that must remove it has
/// nothing to keep. In bevy_ecs it is in a sparse set too.
#[derive(bevy_ecs::component::Component, flecs_ecs::macros::Component, shipyard::Component)]
#[component(storage = "SparseSet")]
pub struct Awake;

/// Seven of these are enough to make 100 archetypes.
#[derive(bevy_ecs::component::Component, shipyard::Component)]
pub struct Tag<const BIT: usize>;

pub type Ship = (Position, Velocity);

pub fn ship(index: usize) -> Ship {
    (Position([(index % 1000) as f32, 0.0, 0.0]), Velocity([1.0, 2.0, 3.0]))
}

/// What a schedule works on.
pub type Body = (Position, Velocity, Force, Angle, Spin, Torque);

pub fn body(index: usize) -> Body {
    let (position, velocity) = ship(index);
    let force = Force([4.0, 5.0, 6.0]);
    let torque = Torque([7.0, 8.0, 9.0]);
    (position, velocity, force, Angle::default(), Spin::default(), torque)
}

/// Advances one value, such as a position, by its rate of change.
#[inline(always)]
pub fn advance<Value: Pod, Rate: Pod>(value: &mut Value, rate: &Rate) {
    let value: &mut [f32; 3] = bytemuck::cast_mut(value);
    let [x, y, z] = *value;
    let [dx, dy, dz]: [f32; 3] = bytemuck::cast(*rate);
    *value = [x + dx * DT, y + dy * DT, z + dz * DT];
}

/// Advances whole arrays as plain numbers, which the compiler vectorises. It is not inlined, so
/// that every side runs the same machine code.
#[inline(never)]
pub fn advance_all<Value: Pod, Rate: Pod>(values: &mut [Value], rates: &[Rate]) {
    let values: &mut [f32] = cast_slice_mut(values);
    let rates: &[f32] = cast_slice(rates);
    for (value, rate) in values.iter_mut().zip(rates) {
        *value += rate * DT;
    }
}

/// The bits of a position's x. A sum of these is exact, in whatever order it is taken.
#[inline(always)]
pub fn x_bits(position: &Position) -> u64 {
    u64::from(position.0[0].to_bits())
}
