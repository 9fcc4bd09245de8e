//! The hidden checks of ecs06, from the simplest to the hardest.
//!
//! The model is a plain list of entities and their components. Rows may be in any order, so long
//! as `locations` leads to them. Worlds are built without the learner's code, so that each check
//! finds one thing.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, check, ensure, fail, if_it_panics};

use super::{
    Components, Entity, HEALTH, Location, Mask, POSITION, Position, Table, VELOCITY, Velocity,
    World,
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const TURRET: Mask = POSITION | HEALTH;
const LOOT: Mask = POSITION | VELOCITY;
const SHIP: Mask = POSITION | VELOCITY | HEALTH;
const BOOST: Velocity = Velocity { x: -3.0, y: 8.0 };

type Model = Vec<(Entity, Components)>;

#[derive(Clone, Copy)]
enum Call {
    Put(Components),
    Take,
    AddVelocity(Velocity),
    RemoveHealth,
}

fn entity(index: u32) -> Entity {
    Entity { index, generation: 1 }
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

/// The components in `mask`, with values that tell whose they are.
fn components(mask: Mask, seed: u32) -> Components {
    Components {
        position: (mask & POSITION != 0).then_some(Position { x: seed as f32, y: 0.5 }),
        velocity: (mask & VELOCITY != 0).then_some(Velocity { x: 0.25, y: seed as f32 }),
        health: (mask & HEALTH != 0).then_some(10 + seed as i32),
    }
}

fn describe(components: Option<Components>) -> String {
    let Some(Components { position, velocity, health }) = components else {
        return "`None`".to_owned();
    };
    let parts = [
        position.map(|at| format!("position ({}, {})", at.x, at.y)),
        velocity.map(|by| format!("velocity ({}, {})", by.x, by.y)),
        health.map(|points| format!("health {points}")),
    ];
    format!("{{{}}}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

struct Trial {
    yours: World,
    model: Model,
}

/// Entities A, B, C and so on, with these masks.
fn trial(masks: &[Mask]) -> Trial {
    let model: Model =
        (0..).zip(masks).map(|(index, &mask)| (entity(index), components(mask, index))).collect();
    let mut yours = World::default();
    for &(entity, components) in &model {
        let mask = components.mask();
        let table = yours.tables.iter().take_while(|table| table.mask != mask).count();
        if table == yours.tables.len() {
            yours.tables.push(Table::new(mask));
        }
        let row = yours.tables[table].push(entity, components);
        yours.set_location(entity, Some(Location { table, row }));
    }
    Trial { yours, model }
}

fn rows(world: &World) -> impl Iterator<Item = (Entity, Location, Components)> {
    world.tables.iter().enumerate().flat_map(|(table, columns)| {
        columns.entities.iter().enumerate().map(move |(row, &entity)| {
            let components = Components {
                position: columns.positions.get(row).copied(),
                velocity: columns.velocities.get(row).copied(),
                health: columns.healths.get(row).copied(),
            };
            (entity, Location { table, row }, components)
        })
    })
}

fn fits_its_mask(table: &Table) -> bool {
    [
        (POSITION, table.positions.len()),
        (VELOCITY, table.velocities.len()),
        (HEALTH, table.healths.len()),
    ]
    .into_iter()
    .all(|(bit, length)| length == if table.mask & bit == 0 { 0 } else { table.entities.len() })
}

fn place(location: Option<Location>) -> String {
    location.map_or("None".to_owned(), |at| format!("({}, {})", at.table, at.row))
}

fn draw(title: &str, world: &World) -> String {
    let tables = world.tables.iter().map(|table| {
        let letters: String =
            table.entities.iter().map(|owner| letter(owner.index as usize)).collect();
        format!("  {:03b} [{letters}]", table.mask)
    });
    let locations = world
        .locations
        .iter()
        .enumerate()
        .map(|(index, &at)| format!("  {} {}", letter(index), place(at)));
    let or_none = |text: String| if text.is_empty() { "  none".to_owned() } else { text };
    format!(
        "  {title:8}tables   {}\n          locations{}\n",
        or_none(tables.collect()),
        or_none(locations.collect())
    )
}

impl Trial {
    fn expect(&mut self, entity: Entity, call: Call) {
        let (before, who) = (self.yours.clone(), letter(entity.index as usize));
        let found = self.model.iter().position(|&(owner, _)| owner == entity);
        let is_stale =
            found.is_none() && self.model.iter().any(|(owner, _)| owner.index == entity.index);
        let handle =
            if is_stale { format!("a stale handle to {who}'s slot") } else { who.to_string() };
        let text = match call {
            Call::Put(components) => format!("put({handle}, {})", describe(Some(components))),
            Call::Take => format!("take({handle})"),
            Call::AddVelocity(by) => format!("add_velocity({handle}, ({}, {}))", by.x, by.y),
            Call::RemoveHealth => format!("remove_health({handle})"),
        };
        let story = format!(
            "The call was `{text}`.\nA table is its mask and its entities, a letter each. A location is (table, row).\n{}",
            draw("before", &before)
        );
        let hole = before.location(entity);
        let last = hole.and_then(|hole| before.tables[hole.table].entities.last().copied());
        let cause = match (call, found) {
            (Call::Put(_), _) => {
                "The row goes into the table that `table_for` gives for the components' mask."
            }
            (_, None) => "This handle has no row, so there is nothing to do.",
            (Call::Take, _) if last == Some(entity) => {
                "It was the last row itself, so nobody moved into its place."
            }
            (Call::Take, _) => {
                "After the swap-remove, the entity that moved is in the hole, and no longer at the end."
            }
            _ => "Other components mean another table. Your own `take` and `put` can move the row.",
        };
        let mut answer = None;
        if_it_panics(format_args!("{story}{cause}"), || match call {
            Call::Put(components) => self.yours.put(entity, components),
            Call::Take => answer = self.yours.take(entity),
            Call::AddVelocity(velocity) => self.yours.add_velocity(entity, velocity),
            Call::RemoveHealth => self.yours.remove_health(entity),
        });

        let (had, mut taken) = (found.map(|row| self.model[row].1), None);
        match (call, found) {
            (Call::Put(components), _) => self.model.push((entity, components)),
            (_, None) => {}
            (Call::Take, Some(row)) => taken = Some(self.model.remove(row).1),
            (Call::AddVelocity(velocity), Some(row)) => self.model[row].1.velocity = Some(velocity),
            (Call::RemoveHealth, Some(row)) => self.model[row].1.health = None,
        }
        let has_nothing_to_do = found.is_none() && !matches!(call, Call::Put(_));
        let fault = self.wrong_rows(entity, had).or_else(|| self.wrong_location(entity, last));
        let cause = match fault {
            Some(_) if has_nothing_to_do => "This handle has no row, so nothing should change. `location` can tell, even of a stale one.".to_owned(),
            Some(fault) => fault,
            None if answer == taken => return,
            None => format!("The world is right, but the answer should be {}; yours is {}.", describe(taken), describe(answer)),
        };
        fail!("{story}{}{cause}", draw("yours", &self.yours));
    }

    /// How the tables differ from the model. Before the call, `subject` had the components `had`.
    fn wrong_rows(&self, subject: Entity, had: Option<Components>) -> Option<String> {
        if let Some(table) = self.yours.tables.iter().find(|table| !fits_its_mask(table)) {
            return Some(format!(
                "The columns of table {:03b} no longer fit its mask. A row cannot change shape where it is: it must move, whole.",
                table.mask
            ));
        }
        let mut everybody =
            self.model.iter().map(|&(owner, _)| owner).chain(rows(&self.yours).map(|row| row.0));
        everybody.find_map(|entity| {
            let who = letter(entity.index as usize);
            let expected = self.model.iter().find(|&&(owner, _)| owner == entity).map(|row| row.1);
            let yours: Vec<_> =
                rows(&self.yours).filter(|row| row.0 == entity).map(|row| row.2).collect();
            Some(match (expected, yours.as_slice()) {
                (Some(expected), &[yours]) if yours == expected => return None,
                (Some(_), &[yours]) => format!(
                    "{who} should have {}; yours has {}.\n{}",
                    describe(expected),
                    describe(Some(yours)),
                    if entity == subject && Some(yours) == had {
                        "It is as it was. Is the change made to the components that you put back?"
                    } else {
                        "Do all its other components move with it?"
                    }
                ),
                (Some(_), []) => {
                    format!("{who} should have a row, and has none. Is it put into a table?")
                }
                (Some(_), _) => format!(
                    "{who} should have one row, and has {}. Is the old one taken out?",
                    yours.len()
                ),
                (None, _) => {
                    format!("{who} should have no row. Do you swap-remove it from its table?")
                }
            })
        })
    }

    /// Where `locations` disagrees with the tables. `last` was the last row of `subject`'s table.
    fn wrong_location(&self, subject: Entity, last: Option<Entity>) -> Option<String> {
        (0..self.yours.locations.len().max(subject.index as usize + 1)).find_map(|index| {
            let row = rows(&self.yours).find(|row| row.0.index as usize == index);
            let (expected, yours) = (row.map(|row| row.1), self.yours.locations.get(index).copied().flatten());
            let cause = match row.map(|row| row.0) {
                _ if expected == yours => return None,
                None if last == Some(subject) => "It was the last row, so nobody moved: did you mend its location after clearing it?",
                None => "It has no row now, so its location must be cleared.",
                Some(owner) if owner == subject => "Do you record the table and the row that it was pushed to?",
                owner if owner == last => "It was swapped into the hole, and its location was not mended.",
                Some(_) => "It did not move, so its location should not change.",
            };
            Some(format!("{}'s location should be {}; yours is {}. {cause}", letter(index), place(expected), place(yours)))
        })
    }
}

#[test]
fn a_table_matches_when_it_has_all_that_is_wanted() {
    check(|| {
        let every_pair = (0..8).flat_map(|mask| (0..8).map(move |wanted| (mask, wanted)));
        for (mask, wanted) in
            [(LOOT, LOOT), (SHIP, LOOT), (TURRET, LOOT)].into_iter().chain(every_pair)
        {
            let call = format!("On a table with the mask {mask:03b}, `has_all({wanted:03b})`");
            let yours =
                if_it_panics(format_args!("{call} panicked."), || Table::new(mask).has_all(wanted));
            let expected =
                [POSITION, VELOCITY, HEALTH].iter().all(|bit| wanted & bit == 0 || mask & bit != 0);
            let cause = match (expected, mask & wanted) {
                (true, _) if mask == wanted => "The two masks are the same, so nothing is missing.",
                (true, _) => {
                    "The table has more than is wanted, and that does no harm. Look only at the wanted bits."
                }
                (false, 0) => "The table has none of the wanted components.",
                (false, _) => {
                    "The table has some of the wanted components, and it must have all of them."
                }
            };
            ensure!(yours == expected, "{call} should be {expected}; yours is {yours}.\n{cause}");
        }
    });
}

#[test]
fn each_mask_has_exactly_one_table() {
    check(|| {
        let (mut yours, mut masks) = (World::default(), Vec::new());
        let list = |masks: &[Mask]| {
            masks.iter().map(|mask| format!("{mask:03b}")).collect::<Vec<_>>().join(" ")
        };
        for mask in [SHIP, SHIP, LOOT, TURRET, LOOT, 0, SHIP, HEALTH, 0] {
            let story = format!(
                "The tables' masks were [{}], and the call was `table_for({mask:03b})`.",
                list(&masks)
            );
            let answer =
                if_it_panics(format_args!("{story} There may be no such table yet."), || {
                    yours.table_for(mask)
                });
            if !masks.contains(&mask) {
                masks.push(mask);
            }
            let expected = masks.iter().take_while(|&&other| other != mask).count();
            let found: Vec<Mask> = yours.tables.iter().map(|table| table.mask).collect();
            let cause = match found.get(answer) {
                _ if found == masks && answer == expected => continue,
                _ if found.len() > masks.len() => {
                    "There was such a table already. Do you search before you add one?"
                }
                Some(&other) if other != mask && found.len() < masks.len() => {
                    "That table's mask is not the same. An entity's own table must match exactly."
                }
                _ if found != masks => "A new table, with this mask, should go at the end.",
                None => "The number is past the end. Did you read the length after the push?",
                Some(_) => "The answer is the table's place in `tables`.",
            };
            fail!(
                "{story}\nExpected {expected}, with [{}]; yours is {answer}, with [{}].\n{cause}",
                list(&masks),
                list(&found)
            );
        }
    });
}

#[test]
fn an_entity_is_put_in_the_table_that_fits_it() {
    check(|| {
        let mut trial = trial(&[]);
        for (index, mask) in [(0, SHIP), (1, SHIP), (4, LOOT), (2, SHIP), (3, 0)] {
            trial.expect(entity(index), Call::Put(components(mask, index)));
        }
    });
}

#[test]
fn the_entity_that_fills_a_hole_can_still_be_found() {
    check(|| {
        trial(&[SHIP, SHIP]).expect(entity(0), Call::Take);
        trial(&[LOOT, SHIP, SHIP, SHIP]).expect(entity(1), Call::Take);
    });
}

#[test]
fn the_last_or_only_row_can_be_taken() {
    check(|| {
        trial(&[SHIP]).expect(entity(0), Call::Take);
        trial(&[SHIP, SHIP]).expect(entity(1), Call::Take);
    });
}

#[test]
fn a_turret_that_gains_a_velocity_moves_in_with_the_ships() {
    check(|| {
        trial(&[TURRET]).expect(entity(0), Call::AddVelocity(BOOST));
        trial(&[TURRET, TURRET, SHIP]).expect(entity(0), Call::AddVelocity(BOOST));
    });
}

#[test]
fn a_ship_that_loses_its_health_moves_in_with_the_loot() {
    check(|| {
        trial(&[SHIP]).expect(entity(0), Call::RemoveHealth);
        trial(&[SHIP, SHIP, LOOT]).expect(entity(0), Call::RemoveHealth);
        trial(&[HEALTH]).expect(entity(0), Call::RemoveHealth);
    });
}

#[test]
fn an_entity_may_stay_in_the_same_table() {
    check(|| {
        trial(&[LOOT, LOOT]).expect(entity(0), Call::AddVelocity(BOOST));
        trial(&[LOOT, LOOT]).expect(entity(0), Call::RemoveHealth);
    });
}

#[test]
fn a_handle_with_no_row_changes_nothing() {
    check(|| {
        for call in [Call::Take, Call::AddVelocity(BOOST), Call::RemoveHealth] {
            trial(&[TURRET]).expect(Entity { index: 0, generation: 0 }, call);
            trial(&[TURRET]).expect(entity(3), call);
        }
    });
}

#[test]
fn nobody_is_lost_in_any_battle() {
    check(|| {
        let mut rng = Rng::with_seed(6);
        // Few slots first, so that a failure shows a small world.
        for slots in (0..80).map(|round| 2 + round / 10) {
            let (mut trial, mut generations) = (trial(&[]), vec![0; slots]);
            for step in 0..50 {
                let slot = rng.usize(..slots);
                let is_free = trial.model.iter().all(|(owner, _)| owner.index as usize != slot);
                let call = match rng.u8(..4) {
                    1.. if is_free => {
                        generations[slot] += 2;
                        let mask = [SHIP, TURRET, rng.u8(..8)][rng.usize(..3)];
                        Call::Put(components(mask, step))
                    }
                    0 | 1 => Call::Take,
                    2 => Call::AddVelocity(Velocity { x: step as f32, y: -1.0 }),
                    _ => Call::RemoveHealth,
                };
                let age = u32::from(!is_free && rng.u8(..6) == 0);
                trial.expect(
                    Entity { index: slot as u32, generation: generations[slot] - age },
                    call,
                );
            }
        }
    });
}
