//! The hidden checks of ecs04, from the simplest to the hardest.
//!
//! The model is a list of the living and a list of the dead. Any free slot may be used next, so
//! the model follows the learner's choice.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};

use super::{Entities, Entity};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// So many of the latest calls are shown in a failure.
const CALLS_SHOWN: usize = 8;

fn name(entity: Entity) -> String {
    format!("{}:{}", entity.index, entity.generation)
}

#[derive(Default)]
struct Trial {
    yours: Entities,
    living: Vec<Entity>,
    dead: Vec<Entity>,
    calls: Vec<String>,
}

impl Trial {
    fn story(&self) -> String {
        let skipped = self.calls.len().saturating_sub(CALLS_SHOWN);
        let calls: String =
            self.calls[skipped..].iter().map(|call| format!("  {call}\n")).collect();
        format!(
            "A handle is written index:generation.\n{}{calls}Your `generations` is now {:?}, and `free` is {:?}.\n",
            if skipped > 0 { "  ...\n" } else { "" },
            self.yours.generations,
            self.yours.free
        )
    }

    fn spawn(&mut self) -> Entity {
        let before = self.yours.clone();
        let note = format!("{}Then `spawn()` panicked. Does the slot exist yet?", self.story());
        let entity = if_it_panics(note, || self.yours.spawn());
        self.calls.push(format!("spawn() gave {}", name(entity)));

        let choices: Vec<Entity> = match before.free.as_slice() {
            [] => vec![Entity { index: before.generations.len() as u32, generation: 0 }],
            free => free
                .iter()
                .map(|&index| Entity { index, generation: before.generations[index as usize] })
                .collect(),
        };
        let slot = entity.index as usize;
        let cause = if !choices.iter().any(|choice| choice.index == entity.index) {
            if !before.free.is_empty() {
                "A slot was free, and was not used. Does `spawn` look in `free` first?"
            } else if slot == before.generations.len() + 1 {
                "The index is one too high. Did you read the length after the push?"
            } else {
                "No slot was free, so it needs a new one, at the end."
            }
        } else if self.dead.contains(&entity) {
            "That was the name of a dead entity, so a stale handle finds the new tenant. A used slot must keep its generation."
        } else if !choices.contains(&entity) {
            "The slot is right and the generation is not. A new slot starts at 0, and only `despawn` raises it."
        } else if self.yours.generations.get(slot) != Some(&entity.generation) {
            "The handle is right, but its slot does not hold that generation. Is the slot recorded in `generations`?"
        } else if self.yours.free.contains(&entity.index) {
            "The handle is right, but its slot is still in `free`, and will be handed out again. Take it off the list."
        } else {
            self.living.push(entity);
            return entity;
        };
        if choices.contains(&entity) {
            fail!("{}{cause}", self.story());
        }
        let expected: Vec<String> = choices.into_iter().map(name).collect();
        fail!(
            "{}Expected {}; yours is {}. {cause}",
            self.story(),
            expected.join(" or "),
            name(entity)
        );
    }

    fn ask(&self, entity: Entity) {
        let call = format!("`is_alive({})`", name(entity));
        let yours = if_it_panics(
            format_args!("{}Then {call} panicked. {}", self.story(), self.panic_cause(entity)),
            || self.yours.is_alive(entity),
        );
        let expected = self.living.contains(&entity);
        let cause = if expected {
            "Its slot holds the same generation as the handle, so it is alive."
        } else if self.living.iter().any(|tenant| tenant.index == entity.index) {
            "The slot has a new tenant, and the stale handle found it. Do you compare the generations for equality?"
        } else if self.dead.contains(&entity) {
            "Its slot has moved on to another generation. Do you compare that with the handle's?"
        } else {
            "There is no such slot, so nothing lives in it."
        };
        ensure!(
            yours == expected,
            "{}{call} should be {expected}; yours is {yours}. {cause}",
            self.story()
        );
    }

    fn panic_cause(&self, entity: Entity) -> &'static str {
        match self.yours.generations.get(entity.index as usize) {
            None => "There is no such slot, so it is not alive. `get` looks without panicking.",
            Some(&u32::MAX) => "After `u32::MAX` the generation must wrap round to 0.",
            Some(_) => "Is the handle's `index` what you look up in `generations`?",
        }
    }

    fn despawn(&mut self, entity: Entity) {
        let (before, call) = (self.yours.clone(), format!("despawn({})", name(entity)));
        let note = format!("{}Then `{call}` panicked. {}", self.story(), self.panic_cause(entity));
        let answer = if_it_panics(note, || self.yours.despawn(entity));
        self.calls.push(format!("{call} gave {answer}"));

        let (was_alive, slot) = (self.living.contains(&entity), entity.index as usize);
        let mut expected = before.clone();
        if was_alive {
            expected.generations[slot] = entity.generation.wrapping_add(1);
            expected.free.push(entity.index);
            self.living.retain(|&other| other != entity);
            self.dead.push(entity);
        }
        let sorted = |entities: &Entities| {
            let mut free = entities.free.clone();
            free.sort_unstable();
            free
        };
        let generations_agree = self.yours.generations == expected.generations;
        let free_agrees = sorted(&self.yours) == sorted(&expected);
        let times_free = self.yours.free.iter().filter(|&&index| index == entity.index).count();
        let has_tenant = self.living.iter().any(|tenant| tenant.index == entity.index);
        let cause = if generations_agree && free_agrees {
            if answer == was_alive {
                return;
            }
            "Only the answer is wrong: it says whether this call destroyed anything."
        } else if !was_alive && times_free > 1 {
            "The slot is in `free` twice, so two spawns will be handed the same id. Was the entity still alive?"
        } else if !was_alive && has_tenant {
            "The stale handle destroyed the slot's new tenant. Was the entity itself still alive?"
        } else if !was_alive {
            "The entity was not alive, so nothing should change. Do you ask that first?"
        } else if self.yours.generations == before.generations {
            "The generation did not change, so the stale handle still matches its slot, and will find the next tenant."
        } else if self.yours.generations.len() < before.generations.len() {
            "A slot was removed. Slots must stay where they are, or other handles lose their meaning."
        } else if !generations_agree {
            "This slot's generation should go up by exactly one, and no other should change."
        } else {
            "Does the slot's index go into `free`, once, so that it can be used again?"
        };
        fail!(
            "{}Expected {:?} and {:?}, and the answer {was_alive}. {cause}",
            self.story(),
            expected.generations,
            expected.free
        );
    }

    fn ask_about_everyone(&self) {
        self.living.iter().chain(&self.dead).for_each(|&entity| self.ask(entity));
    }
}

#[test]
fn each_new_entity_gets_a_slot_of_its_own() {
    check(|| {
        let mut trial = Trial::default();
        for _ in 0..5 {
            trial.spawn();
        }
    });
}

#[test]
fn a_spawned_entity_is_alive() {
    check(|| {
        let mut trial = Trial::default();
        for _ in 0..3 {
            trial.spawn();
            trial.ask_about_everyone();
        }
    });
}

#[test]
fn a_despawned_entity_is_dead_and_its_neighbour_is_not() {
    check(|| {
        for victim in 0..2 {
            let mut trial = Trial::default();
            let both = [trial.spawn(), trial.spawn()];
            trial.despawn(both[victim]);
            trial.ask_about_everyone();
        }
    });
}

#[test]
fn a_stale_handle_does_not_find_the_next_tenant_of_its_slot() {
    check(|| {
        let mut trial = Trial::default();
        for _ in 0..3 {
            let tenant = trial.spawn();
            trial.ask_about_everyone();
            trial.despawn(tenant);
        }
    });
}

#[test]
fn despawning_twice_frees_the_slot_once() {
    check(|| {
        let mut trial = Trial::default();
        let ship = trial.spawn();
        trial.despawn(ship);
        trial.despawn(ship);
    });
}

#[test]
fn a_stale_handle_cannot_despawn_the_next_tenant() {
    check(|| {
        let mut trial = Trial::default();
        let ship = trial.spawn();
        trial.despawn(ship);
        trial.spawn();
        trial.despawn(ship);
    });
}

#[test]
fn a_handle_past_the_last_slot_names_nothing() {
    check(|| {
        let mut trial = Trial::default();
        trial.spawn();
        for index in [1, 7, u32::MAX] {
            trial.ask(Entity { index, generation: 0 });
            trial.despawn(Entity { index, generation: 0 });
        }
    });
}

#[test]
fn the_last_generation_wraps_round() {
    check(|| {
        let yours = Entities { generations: vec![u32::MAX], free: vec![0] };
        let calls = vec![format!("(slot 0 has had {} tenants)", u32::MAX)];
        let mut trial = Trial { yours, calls, ..Trial::default() };
        let ship = trial.spawn();
        trial.despawn(ship);
        trial.spawn();
        trial.ask_about_everyone();
    });
}

#[test]
fn handles_stay_true_through_any_battle() {
    check(|| {
        let mut rng = Rng::with_seed(4);
        // Short histories first, so that a failure shows a small one.
        for steps in (0..160).map(|round| 4 + round / 4) {
            let mut trial = Trial::default();
            for _ in 0..steps {
                let pool = if rng.u8(..4) == 0 { &trial.dead } else { &trial.living };
                if let Some(&entity) = rng.choice(pool).filter(|_| rng.bool()) {
                    trial.despawn(entity);
                } else {
                    trial.spawn();
                }
                trial.ask_about_everyone();
            }
        }
    });
}
