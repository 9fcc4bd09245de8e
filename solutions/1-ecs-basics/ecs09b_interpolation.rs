//! ecs09b: Drawing between steps
//!
//! With a fixed timestep, some frames take no step, so the motion looks jerky. Make it smooth by
//! drawing each entity between its last two positions.
//!
//! In this exercise, every coordinate is between -1,000,000 and 1,000,000. A world has at most
//! 2,000 entities, and each may have any mix of components.
//!
//! Chapter: ../../book/src/1-ecs-basics/ecs09b_interpolation.md

use std::time::Duration;

use ecs_basics::shooter::Vec2;
use ecs_basics::{Entity, Frame, World};

// ANCHOR: components
/// Where an entity is, after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Position(Vec2);

/// Where an entity was before the latest step. A new entity does not have this yet.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Previous(Vec2);
// ANCHOR_END: components

/// How far an entity moves in one second. Some entities have no velocity, and are moved by other
/// systems.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Velocity(Vec2);

/// Moves each entity by its velocity times `dt`.
fn movement_system(frame: &mut Frame) {
    for (position, velocity) in frame.world.query::<(&mut Position, &Velocity)>() {
        position.0 += velocity.0 * frame.dt;
    }
}

// ANCHOR: solution
/// The fraction of a step that the accumulator holds, from 0 to 1.
///
/// `step` is from one nanosecond to one hour long, and `accumulator` is shorter than `step`.
fn interpolation_factor(accumulator: Duration, step: Duration) -> f32 {
    // ANCHOR: todo divide one length of time by the other. `as_secs_f32` turns a
    // ANCHOR: todo `Duration` into a number, and `div_duration_f32` divides two of them.
    accumulator.as_secs_f32() / step.as_secs_f32()
    // ANCHOR_END: todo
}

/// Where to draw each entity that has a `Position`. The list may be in any order.
///
/// `factor` is from 0, which gives the previous position, to 1, which gives the current
/// position. An entity that has no `Previous` is drawn at its current position.
fn drawn_positions(world: &World, factor: f32) -> Vec<(Entity, Vec2)> {
    // ANCHOR: todo list each entity, with a point between its two positions.
    let mut list = Vec::new();
    let entities = world.read::<(Entity, &Position, Option<&Previous>)>();
    for (entity, position, previous) in entities {
        let start = previous.map_or(position.0, |previous| previous.0);
        list.push((entity, start + (position.0 - start) * factor));
    }
    list
    // ANCHOR_END: todo
}

/// The first system of every step. Afterwards, each entity that has a `Position` also has
/// a `Previous` with the same value. Nothing else changes.
fn remember_system(frame: &mut Frame) {
    // ANCHOR: todo overwrite each `Previous`, and add one where it is missing.
    let entities = frame.world.query::<(Entity, &Position, Option<&mut Previous>)>();
    for (entity, position, previous) in entities {
        match previous {
            Some(previous) => previous.0 = position.0,
            None => frame.commands.insert(entity, Previous(position.0)),
        }
    }
    // ANCHOR_END: todo
}

/// Moves an entity to `target` in one jump. Until the next step, `drawn_positions` must
/// give `target` for this entity, whatever the factor is. The entity keeps its velocity,
/// and no other entity changes.
///
/// The entity is alive and has a `Position`, but it may have no `Previous`.
fn teleport(world: &mut World, entity: Entity, target: Vec2) {
    // ANCHOR: todo move the entity, and make sure that its old position is not drawn.
    let both = (Position(target), Previous(target));
    world.insert_bundle(entity, both).expect("the entity is alive");
    // ANCHOR_END: todo
}
// ANCHOR_END: solution

fn main() {
    view::show();
}

#[path = "../../crates/ecs-basics/views/interpolation.rs"]
mod view;

#[cfg(test)]
#[path = "../../crates/ecs-basics/checks/interpolation.rs"]
mod checks;
