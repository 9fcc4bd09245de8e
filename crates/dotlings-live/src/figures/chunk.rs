//! A real chunk, for any list of components.

use density_lab::course::chunk::{Array, CAPTION, KEY, Strips};
use density_lab::{Archetype, Error};
use dotlings_kit::palette::NIGHT;
use dotlings_kit::{Canvas, Input, Scene};
use ecs_basics::CHUNK_HEADER;

use crate::{Control, Figure, Setting, Sheet};

const EXAMPLES: [(&str, &str); 4] = [
    ("small ship", "Position:8, Velocity:8, Health:4"),
    ("ship with a trail", "Position:8, Velocity:8, Health:4, Trail:192"),
    ("lean entity of lesson 5", "Pos:12, Vel:12, Accel:12, Health:4, Armor:4, Faction:4"),
    ("fat entity of lesson 5", "Pos:12, Vel:12, Accel:12, Health:4, Armor:4, Faction:4, Cold:128"),
];
const OWN_LIST: &str = "your own";
const EXAMPLE: &str = "Example";
const LIST: &str = "Components";
const EXTRA: &str = "Extra bytes";

pub struct Chunk {
    /// The list that is drawn, and the list that was last entered. They differ after a refusal.
    list: String,
    typed: String,
    /// The size of one more component, if it is not 0.
    extra: usize,
    archetype: Archetype,
    measured: density_lab::Chunk,
    /// The control whose setting was refused, and the reason.
    refusal: Option<(&'static str, Error)>,
}

impl Chunk {
    pub fn new() -> Self {
        Self::of(EXAMPLES[0].1, 0).expect("the example fits")
    }

    fn of(list: &str, extra: usize) -> Result<Self, Error> {
        // The list is read alone first, so that the extra component cannot complete a broken one.
        let mut archetype: Archetype = list.parse()?;
        if extra > 0 {
            archetype = format!("{list} Extra:{extra}").parse()?;
        }
        let measured = archetype.measure();
        Ok(Self {
            list: list.into(),
            typed: list.into(),
            extra,
            archetype,
            measured,
            refusal: None,
        })
    }

    fn change(&mut self, control: &'static str, changed: Result<Self, Error>) {
        match changed {
            Ok(changed) => *self = changed,
            Err(error) => self.refusal = Some((control, error)),
        }
    }

    fn refusal_of(&self, control: &str) -> Option<String> {
        let (_, error) = self.refusal.as_ref().filter(|(refused, _)| *refused == control)?;
        Some(format!("Nothing has changed, because {error}."))
    }
}

impl Figure for Chunk {
    fn controls(&self) -> Vec<Control> {
        let example = EXAMPLES.iter().find(|(_, list)| *list == self.list);
        let names = EXAMPLES.iter().map(|&(name, _)| name).chain([OWN_LIST]);
        let extra = Control::slider(EXTRA, self.extra as f64, 0.0..=400.0, 1.0);
        vec![
            Control::choice(EXAMPLE, example.map_or(OWN_LIST, |(name, _)| name), names),
            extra.refused(self.refusal_of(EXTRA)),
            Control::text(LIST, &self.typed).refused(self.refusal_of(LIST)),
        ]
    }

    fn set(&mut self, name: &str, setting: &Setting) {
        match name {
            EXAMPLE => {
                if let Some((_, list)) = EXAMPLES.iter().find(|(name, _)| *name == setting.text()) {
                    self.change(EXAMPLE, Self::of(list, 0));
                }
            }
            LIST => {
                self.typed = setting.text().to_owned();
                self.change(LIST, Self::of(&self.typed, self.extra));
            }
            _ => self.change(EXTRA, Self::of(&self.list, setting.number() as usize)),
        }
    }

    fn status(&self) -> String {
        let density_lab::Chunk { capacity, data, padding, unused, .. } = self.measured;
        let count = self.archetype.component_count();
        let bytes = self.archetype.entity_bytes();
        format!(
            "Capacity: {capacity}. Components: {count}. An entity takes {bytes} bytes with its handle.\n\
             Bytes: {CHUNK_HEADER} of header, {data} of data, {padding} of padding, {unused} unused."
        )
    }

    fn moves(&self) -> bool {
        false
    }

    fn sketch(&self, sheet: &mut Sheet) {
        let mut arrays: Vec<Array> = self.measured.arrays.iter().map(Array::from).collect();
        arrays[0].name = "handles".into();
        let room = sheet.key(&KEY, CAPTION);
        let corner = (Sheet::MARGIN, Sheet::MARGIN);
        let strips = Strips::new(corner, room, &arrays, self.measured.capacity);
        for (corner, size, colour) in strips.rects {
            sheet.rect(corner, size, colour);
        }
        for (corner, label) in strips.labels {
            sheet.text(corner, &label, NIGHT);
        }
    }
}

impl Scene for Chunk {
    fn update(&mut self, _: &Input, _: f32) {}

    fn draw(&self, canvas: &mut Canvas) {
        Sheet::print(canvas, self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_the_capacities_of_its_chapters() {
        let examples = EXAMPLES.map(|(_, list)| Chunk::of(list, 0).unwrap());
        assert_eq!(examples.each_ref().map(|chunk| chunk.measured.capacity), [128, 73, 128, 87]);
        let [small, _, lean, fat] = examples;
        assert_eq!([lean.archetype, fat.archetype], Archetype::of_the_lab());
        let capacity = |extra| Chunk::of(&small.list, extra).unwrap().measured.capacity;
        assert_eq!(capacity(99), 128);
        assert!(capacity(100) < 128);
    }

    #[test]
    fn a_refused_setting_is_explained_beside_its_control_and_changes_nothing() {
        let mut chunk = Chunk::of("Map:16000,", 8).unwrap();
        let before = chunk.status();
        for (control, setting, cause) in [
            (LIST, Setting::Text(String::new()), "a component is missing"),
            (LIST, Setting::Text("Pos:".into()), "neither a size"),
            (LIST, Setting::Text("20000".into()), "no entity fits"),
            (EXTRA, Setting::Number(400.0), "no entity fits"),
        ] {
            chunk.set(control, &setting);
            let mut refused = chunk.controls();
            refused.retain(|control| control.refusal.is_some());
            assert_eq!(Vec::from_iter(refused.iter().map(|control| &control.name)), [control]);
            assert!(refused[0].refusal.as_ref().unwrap().contains(cause), "{refused:?}");
            assert_eq!(chunk.status(), before);
        }
    }
}
