//! The cache lines that one loop fetches, in each of three layouts.

use std::collections::BTreeSet;
use std::ops::Range;

use density_lab::Archetype;
use dotlings_kit::palette::{AMBER, CORAL, Colour, GREY, SLATE, TEAL, VIOLET};
use dotlings_kit::{Canvas, Input, Scene};
use ecs_basics::CHUNK_BYTES;

use crate::{Control, Figure, Setting, Sheet};

const LINE: usize = 64;
const LINES_ACROSS: usize = 8;
const LAYOUTS: [&str; 3] = ["array of structs", "struct of arrays", "chunks"];
const FIELDS: [(&str, usize, Colour); 3] =
    [("Position", 12, TEAL), ("Velocity", 12, AMBER), ("Accel", 12, VIOLET)];
/// The rest of the lab's archetype, which the loop never reads.
const UNREAD: [usize; 3] = [4, 4, 4];
const COLD: &str = "Cold bytes";
/// The entities that are shown of a long array. Whatever their size, they end at the end of a line,
/// so they load as many lines per entity as the whole array does.
const FLAT_COUNT: usize = LINE;
/// With more cold bytes than this, those entities would not fit in the picture.
const MOST_COLD: f64 = 208.0;
const SECONDS_A_PASS: f32 = 4.0;
/// The progress at which the next pass starts. The wait shows the result of this pass.
const RESTART: f64 = 1.5;

pub struct Lines {
    layout: &'static str,
    reads: [bool; FIELDS.len()],
    cold: usize,
    /// The real chunk of such entities.
    chunk: density_lab::Chunk,
    /// How many entities the loop has visited. It runs on past the last one during the wait.
    visited: f64,
}

impl Lines {
    pub fn new() -> Self {
        Self {
            layout: LAYOUTS[0],
            reads: [true, true, false],
            cold: 128,
            chunk: measure(128),
            visited: FLAT_COUNT as f64,
        }
    }

    /// The entities in the picture: one full chunk, or the start of the long arrays.
    fn count(&self) -> usize {
        if self.layout == "chunks" { self.chunk.capacity } else { FLAT_COUNT }
    }

    fn done(&self) -> usize {
        self.count().min(self.visited as usize)
    }

    /// The bytes that those entities take, with everything that the loop does not read.
    fn total_bytes(&self) -> usize {
        match self.layout {
            "chunks" => CHUNK_BYTES - self.chunk.unused,
            _ => FLAT_COUNT * self.entity_bytes(),
        }
    }

    /// Where one field of one entity lies.
    fn bytes(&self, field: usize, entity: usize) -> Range<usize> {
        let (name, size, _) = FIELDS[field];
        let before = || FIELDS[..field].iter().map(|&(_, size, _)| size);
        let start = match self.layout {
            "array of structs" => entity * self.entity_bytes() + before().sum::<usize>(),
            "struct of arrays" => before().sum::<usize>() * FLAT_COUNT + entity * size,
            _ => {
                let array = self.chunk.arrays.iter().find(|array| array.name == name);
                array.expect("each field is an array").offset + entity * size
            }
        };
        start..start + size
    }

    fn entity_bytes(&self) -> usize {
        FIELDS.iter().map(|&(_, size, _)| size).chain(UNREAD).sum::<usize>() + self.cold
    }

    /// What the loop reads of the first `count` entities: each field, and its bytes.
    fn read(&self, count: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        let fields = (0..FIELDS.len()).filter(|&field| self.reads[field]);
        fields
            .flat_map(move |field| (0..count).map(move |entity| (field, self.bytes(field, entity))))
    }

    fn fetched(&self, count: usize) -> BTreeSet<usize> {
        self.read(count)
            .flat_map(|(_, bytes)| bytes.start / LINE..bytes.end.div_ceil(LINE))
            .collect()
    }
}

fn measure(cold: usize) -> density_lab::Chunk {
    let fields: String = FIELDS.iter().map(|(name, size, _)| format!("{name}:{size},")).collect();
    let unread = UNREAD.map(|size| format!("{size},")).concat();
    format!("{fields}{unread}Cold:{cold}").parse::<Archetype>().expect("they fit").measure()
}

impl Figure for Lines {
    fn controls(&self) -> Vec<Control> {
        let toggles = FIELDS.iter().zip(self.reads);
        let mut controls = vec![Control::choice("Layout", self.layout, LAYOUTS)];
        controls.push(Control::slider(COLD, self.cold as f64, 0.0..=MOST_COLD, 4.0));
        controls.extend(
            toggles.map(|((name, ..), is_on)| Control::toggle(name, is_on).under("The loop reads")),
        );
        controls
    }

    fn set(&mut self, name: &str, setting: &Setting) {
        if let Some(field) = FIELDS.iter().position(|(field, ..)| name.ends_with(field)) {
            self.reads[field] = setting.is_on();
        } else if name == COLD {
            self.cold = setting.number() as usize;
            self.chunk = measure(self.cold);
        } else if let Some(layout) = LAYOUTS.into_iter().find(|&layout| layout == setting.text()) {
            self.layout = layout;
        }
        // The whole pass is shown first, so that two settings can be compared.
        self.visited = self.count() as f64;
    }

    fn status(&self) -> String {
        let count = self.count();
        let lines = self.fetched(count).len();
        let used: usize = self.read(count).map(|(_, bytes)| bytes.len()).sum();
        let each = lines as f64 / count as f64;
        let percent = 100 * used / (lines * LINE).max(1);
        let done = self.done();
        let loaded = self.fetched(done).len();
        format!(
            "The loop loads {each:.3} lines per entity, and uses {percent}% of their bytes.\n\
             Entities: {done} of {count}. Lines: {loaded} of {lines}."
        )
    }

    /// The loop visits one entity.
    fn step(&mut self) {
        self.visited = (self.done() % self.count() + 1) as f64;
    }

    fn sketch(&self, sheet: &mut Sheet) {
        let mut key = FIELDS.map(|(name, _, colour)| (name, colour)).to_vec();
        key.push(("loaded, not used", CORAL));
        let (width, height) = sheet.key(&key, "Each box is a cache line.");
        let rows = CHUNK_BYTES / LINE / LINES_ACROSS;
        let across = width / LINES_ACROSS as f32;
        let down = (height / rows as f32).floor();
        let mut paint = |bytes: Range<usize>, colour: Colour| {
            for line in bytes.start / LINE..bytes.end.div_ceil(LINE) {
                let [from, to] = [bytes.start, bytes.end].map(|byte| {
                    byte.saturating_sub(line * LINE).min(LINE) as f32 / LINE as f32 * (across - 3.0)
                });
                let x = Sheet::MARGIN + (line % LINES_ACROSS) as f32 * across;
                let y = Sheet::MARGIN + (line / LINES_ACROSS) as f32 * down;
                sheet.rect((x + from, y), (to - from, down - 2.0), colour);
            }
        };
        paint(0..CHUNK_BYTES, SLATE);
        paint(0..self.total_bytes(), SLATE.mix(GREY, 0.2));
        for (field, (_, _, colour)) in FIELDS.into_iter().enumerate() {
            for entity in 0..self.count() {
                paint(self.bytes(field, entity), colour.mix(SLATE, 0.65));
            }
        }
        for line in self.fetched(self.done()) {
            paint(line * LINE..(line + 1) * LINE, CORAL);
        }
        self.read(self.done()).for_each(|(field, bytes)| paint(bytes, FIELDS[field].2));
    }
}

impl Scene for Lines {
    fn update(&mut self, _: &Input, dt: f32) {
        let count = self.count() as f64;
        self.visited += f64::from(dt / SECONDS_A_PASS) * count;
        self.visited %= RESTART * count;
    }

    fn draw(&self, canvas: &mut Canvas) {
        Sheet::print(canvas, self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_the_lines_of_its_chapters_table() {
        let mut figure = Lines::new();
        for (cold, column) in [(0.0, [0.75, 0.375, 0.375]), (128.0, [1.25, 0.375, 0.391])] {
            figure.set(COLD, &Setting::Number(cold));
            for (layout, each) in LAYOUTS.into_iter().zip(column) {
                figure.set("Layout", &Setting::Text(layout.into()));
                let status = figure.status();
                assert!(status.contains(&format!("loads {each:.3} lines")), "{layout}: {status}");
            }
        }
    }

    #[test]
    fn the_largest_entities_just_fit_in_the_picture() {
        let mut figure = Lines::new();
        figure.set(COLD, &Setting::Number(MOST_COLD));
        assert_eq!(figure.total_bytes(), CHUNK_BYTES);
    }

    #[test]
    fn each_step_visits_one_entity_and_the_first_follows_the_last() {
        let mut figure = Lines::new();
        for done in (1..=FLAT_COUNT).chain([1]) {
            figure.step();
            figure.update(&Input::default(), 0.0);
            assert_eq!(figure.done(), done);
        }
    }
}
