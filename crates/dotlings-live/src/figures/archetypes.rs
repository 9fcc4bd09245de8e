//! Six entities in a real world, which move house as they gain and lose components.

use dotlings_kit::palette::{AMBER, CORAL, Colour, GREY, NIGHT, SLATE, TEAL, WHITE};
use dotlings_kit::{Canvas, Input, Rng, Scene};
use ecs_basics::{Component, Entity, World};
use glam::Vec2;

use crate::{Control, Figure, Setting, Sheet};

const LETTERS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];
const COLUMNS: [(&str, Colour); 3] = [("Pos", TEAL), ("Vel", AMBER), ("Health", CORAL)];
const AUTO: &str = "Change them at random";
const SECONDS_A_CHANGE: f32 = 1.6;

/// An entity's place in [`LETTERS`] stands in for a position.
struct Position(usize);
struct Velocity;
struct Health;

pub struct Archetypes {
    world: World,
    entities: Vec<Entity>,
    chosen: usize,
    /// Where each entity's row is drawn, in tables across and rows down. It glides to its place.
    drawn: [Vec2; 6],
    is_random: bool,
    waited: f32,
    rng: Rng,
}

impl Archetypes {
    pub fn new() -> Self {
        let mut world = World::new();
        let entities = world.spawn_batch((0..LETTERS.len()).map(|index| (Position(index),)));
        let (drawn, rng) = ([Vec2::ZERO; 6], Rng::with_seed(3));
        let mut figure =
            Self { world, entities, chosen: 0, drawn, is_random: true, waited: 0.0, rng };
        for (chosen, table) in [2, 3, 2, 1, 2, 0].into_iter().enumerate().rev() {
            figure.chosen = chosen;
            figure.give(Velocity, table & 1 != 0);
            figure.give(Health, table & 2 != 0);
        }
        figure.drawn = figure.places().map(spot);
        figure
    }

    fn give<T: Component>(&mut self, component: T, has_it: bool) {
        let entity = self.entities[self.chosen];
        if has_it {
            self.world.insert(entity, component).expect("none is ever despawned");
        } else {
            self.world.remove::<T>(entity);
        }
    }

    /// Each entity's table and row, as the world's own query walks them. A table's number has a bit
    /// for the velocity and a bit for the health.
    fn places(&self) -> [(usize, usize); 6] {
        let (mut places, mut rows) = ([(0, 0); 6], [0; 4]);
        for (position, velocity, health) in
            self.world.read::<(&Position, Option<&Velocity>, Option<&Health>)>()
        {
            let table = usize::from(velocity.is_some()) + 2 * usize::from(health.is_some());
            places[position.0] = (table, rows[table]);
            rows[table] += 1;
        }
        places
    }
}

/// Rows from the top of one table to the top of that below it.
const TABLE_ROWS: f32 = 7.6;

fn spot((table, row): (usize, usize)) -> Vec2 {
    Vec2::new((table % 2) as f32, (table / 2) as f32 * TABLE_ROWS + 1.0 + row as f32)
}

fn columns(table: usize) -> impl Iterator<Item = (&'static str, Colour)> {
    let has = [true, table & 1 != 0, table & 2 != 0];
    COLUMNS.into_iter().zip(has).filter_map(|(column, has_it)| has_it.then_some(column))
}

impl Figure for Archetypes {
    fn controls(&self) -> Vec<Control> {
        let (table, _) = self.places()[self.chosen];
        vec![
            Control::choice("Entity", LETTERS[self.chosen], LETTERS),
            Control::toggle("has a velocity", table & 1 != 0),
            Control::toggle("has a health", table & 2 != 0),
            Control::toggle(AUTO, self.is_random),
        ]
    }

    fn set(&mut self, name: &str, setting: &Setting) {
        // Any other control takes the figure into the reader's hands.
        self.is_random = name == AUTO && setting.is_on();
        match name {
            "Entity" => {
                self.chosen =
                    LETTERS.iter().position(|&letter| letter == setting.text()).unwrap_or(0)
            }
            "has a velocity" => self.give(Velocity, setting.is_on()),
            "has a health" => self.give(Health, setting.is_on()),
            _ => {}
        }
    }

    fn status(&self) -> String {
        let (table, row) = self.places()[self.chosen];
        let names: Vec<_> = columns(table).map(|(name, _)| name).collect();
        format!("{} is in row {row} of the table for {}.", LETTERS[self.chosen], names.join(" + "))
    }

    /// One entity gains or loses one component.
    fn step(&mut self) {
        self.waited = 0.0;
        self.chosen = self.rng.usize(..LETTERS.len());
        let (table, _) = self.places()[self.chosen];
        match self.rng.bool() {
            true => self.give(Velocity, table & 1 == 0),
            false => self.give(Health, table & 2 == 0),
        }
    }

    fn sketch(&self, sheet: &mut Sheet) {
        let (width, height) = sheet.size();
        let pitch = Vec2::new((width - 8.0) / 2.0, (height - 8.0) / (2.0 * TABLE_ROWS));
        let corner = |spot: Vec2| spot * pitch + Vec2::new(8.0, 11.0);
        let cell = Vec2::new((pitch.x - 38.0) / 3.0, pitch.y - 3.0);
        let column = |row: Vec2, index: usize| row + Vec2::X * (26.0 + index as f32 * cell.x);
        for table in 0..4 {
            let top = corner(spot((table, 0)) - Vec2::Y);
            sheet.rect((top.x, top.y - 3.0), (pitch.x - 8.0, 7.25 * pitch.y), SLATE);
            for (index, (name, colour)) in columns(table).enumerate() {
                sheet.text(column(top, index).into(), name, colour);
            }
        }
        for (entity, (table, _)) in self.places().into_iter().enumerate() {
            let (row, is_chosen) = (corner(self.drawn[entity]), entity == self.chosen);
            sheet.rect((row.x + 4.0, row.y), (18.0, cell.y), if is_chosen { WHITE } else { GREY });
            sheet.text((row.x + 9.0, row.y + cell.y / 2.0 - 8.0), LETTERS[entity], NIGHT);
            for (index, (_, colour)) in columns(table).enumerate() {
                let colour = if is_chosen { colour } else { colour.mix(SLATE, 0.45) };
                sheet.rect(column(row, index).into(), (cell.x - 3.0, cell.y), colour);
            }
        }
    }
}

impl Scene for Archetypes {
    fn update(&mut self, _: &Input, dt: f32) {
        self.waited += dt;
        if self.is_random && self.waited > SECONDS_A_CHANGE {
            self.step();
        }
        // Paused, rows jump.
        let share = if dt == 0.0 { 1.0 } else { (7.0 * dt).min(1.0) };
        for (place, drawn) in self.places().into_iter().zip(&mut self.drawn) {
            *drawn = drawn.lerp(spot(place), share);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        Sheet::print(canvas, self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mover_goes_to_the_end_of_its_new_table_and_the_last_row_fills_its_hole() {
        let mut figure = Archetypes::new();
        assert_eq!([0, 1, 4].map(|entity| figure.places()[entity]), [(2, 2), (3, 0), (2, 0)]);
        figure.set("Entity", &Setting::Text("E".into()));
        figure.set("has a velocity", &Setting::On(true));
        assert_eq!([0, 4].map(|entity| figure.places()[entity]), [(2, 0), (3, 1)]);
        assert_eq!(figure.status(), "E is in row 1 of the table for Pos + Vel + Health.");
    }

    #[test]
    fn time_moves_an_entity_only_while_the_reader_asks_for_that() {
        for is_random in [false, true] {
            let mut figure = Archetypes::new();
            let before = figure.places();
            figure.set(AUTO, &Setting::On(is_random));
            figure.update(&Input::default(), 2.0 * SECONDS_A_CHANGE);
            assert_eq!(figure.places() != before, is_random);
        }
    }

    #[test]
    fn a_step_moves_one_entity_to_another_table() {
        let mut figure = Archetypes::new();
        for _ in 0..20 {
            let before = figure.places();
            figure.step();
            let after = figure.places();
            let moved = (0..LETTERS.len()).filter(|&entity| before[entity].0 != after[entity].0);
            assert_eq!(Vec::from_iter(moved), [figure.chosen]);
        }
    }
}
