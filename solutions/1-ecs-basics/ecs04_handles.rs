//! ecs04: Handles
//!
//! Give each entity a name that is safe to keep: the index of a slot, and that slot's generation.
//! Use the slots of the dead again, without ever taking a newcomer for the one before it.
//!
//! Chapter: ../../book/src/1-ecs-basics/ecs04_handles.md

// ANCHOR: entity
/// The name of an entity. It holds no components, and may be kept after the entity has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entity {
    index: u32,
    generation: u32,
}
// ANCHOR_END: entity

// ANCHOR: entities
/// Hands out handles, and knows which of them still name something.
#[derive(Clone, Debug, Default)]
struct Entities {
    /// For each slot, the generation of its tenant or, if it is free, of its next tenant.
    generations: Vec<u32>,
    /// The index of every free slot, once each.
    free: Vec<u32>,
}
// ANCHOR_END: entities

// ANCHOR: solution
impl Entities {
    /// Makes an entity in any free slot. Only if there is none does it add one, at generation 0.
    fn spawn(&mut self) -> Entity {
        // ANCHOR: todo find a slot, and return its index with its generation.
        if let Some(index) = self.free.pop() {
            return Entity { index, generation: self.generations[index as usize] };
        }
        let index = u32::try_from(self.generations.len()).expect("every index is in use");
        self.generations.push(0);
        Entity { index, generation: 0 }
        // ANCHOR_END: todo
    }

    /// Whether `entity`, which `spawn` once returned, has not been despawned since.
    /// A handle whose index is past the last slot is not alive.
    fn is_alive(&self, entity: Entity) -> bool {
        // ANCHOR: todo ask the entity's slot.
        self.generations.get(entity.index as usize) == Some(&entity.generation)
        // ANCHOR_END: todo
    }

    /// Frees the entity's slot and returns `true`. The slot's generation goes up by one, and
    /// after `u32::MAX` comes 0. If `entity` is not alive, changes nothing and returns `false`.
    fn despawn(&mut self, entity: Entity) -> bool {
        // ANCHOR: todo make every copy of this handle stale, and let the slot be used again.
        if !self.is_alive(entity) {
            return false;
        }
        self.generations[entity.index as usize] = entity.generation.wrapping_add(1);
        self.free.push(entity.index);
        true
        // ANCHOR_END: todo
    }
}
// ANCHOR_END: solution

fn main() {
    view::show();
}

#[path = "../../crates/ecs-basics/views/handles.rs"]
mod view;

#[cfg(test)]
#[path = "../../crates/ecs-basics/checks/handles.rs"]
mod checks;
