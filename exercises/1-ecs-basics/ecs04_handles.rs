//! ecs04: Handles
//!
//! Give each entity a name that is safe to keep: the index of a slot, and that slot's generation.
//! Use the slots of the dead again, without ever taking a newcomer for the one before it.
//!
//! Chapter: ../../book/src/1-ecs-basics/ecs04_handles.md

/// The name of an entity. It holds no components, and may be kept after the entity has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entity {
    index: u32,
    generation: u32,
}

/// Hands out handles, and knows which of them still name something.
#[derive(Clone, Debug, Default)]
struct Entities {
    /// For each slot, the generation of its tenant or, if it is free, of its next tenant.
    generations: Vec<u32>,
    /// The index of every free slot, once each.
    free: Vec<u32>,
}

impl Entities {
    /// Makes an entity in any free slot. Only if there is none does it add one, at generation 0.
    fn spawn(&mut self) -> Entity {
        // TODO (about 6 lines): find a slot, and return its index with its generation.
        todo!()
    }

    /// Whether `entity`, which `spawn` once returned, has not been despawned since.
    /// A handle whose index is past the last slot is not alive.
    fn is_alive(&self, entity: Entity) -> bool {
        // TODO (1 line): ask the entity's slot.
        todo!()
    }

    /// Frees the entity's slot and returns `true`. The slot's generation goes up by one, and
    /// after `u32::MAX` comes 0. If `entity` is not alive, changes nothing and returns `false`.
    fn despawn(&mut self, entity: Entity) -> bool {
        // TODO (about 6 lines): make every copy of this handle stale, and let the slot be used
        // again.
        todo!()
    }
}

fn main() {
    view::show();
}

#[path = "../../crates/ecs-basics/views/handles.rs"]
mod view;

#[cfg(test)]
#[path = "../../crates/ecs-basics/checks/handles.rs"]
mod checks;
