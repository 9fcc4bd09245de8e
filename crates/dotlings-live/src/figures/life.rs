//! Life, with a rule that the reader edits while it runs.

use dotlings_kit::{Canvas, Input, Scene};
use glam::IVec2;
use jobs_simd::life::{Edges, Grid, Life, Rule, Size};

use super::board::{self, Board};
use crate::{Control, Figure, Setting};

const HALVES: [&str; 2] = ["Born with", "Survives with"];
const RULES: [(&str, &str); 5] = [
    ("Conway", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Maze", "B3/S12345"),
    ("Seeds", "B2/S"),
];
const OWN_RULE: &str = "your own";
const ERASE: &str = "Erase";

pub struct Soup {
    life: Life,
    seed: u64,
    /// The rule as it was typed, and why that is none.
    typed: String,
    refusal: Option<String>,
    ticks_a_second: f64,
    ticks_due: f64,
    /// The size for a new grid, once the picture's size is known. A grid never changes its size.
    room: Option<Size>,
    erases: bool,
    /// The cell under the pointer, while its button is down.
    pen: Option<IVec2>,
}

impl Soup {
    pub fn new() -> Self {
        let life = Life::new(Grid::new(board::grid_size((0, 0))), Rule::CONWAY, Edges::Wrap);
        let typed = Rule::CONWAY.to_string();
        Self {
            life,
            seed: 1,
            typed,
            refusal: None,
            ticks_a_second: 12.0,
            ticks_due: 0.0,
            room: None,
            erases: false,
            pen: None,
        }
    }

    fn start(&mut self, grid: Grid) {
        self.life = Life::new(grid, self.life.rule(), Edges::Wrap);
    }

    fn read_rule(&mut self, text: &str) {
        self.typed = text.to_owned();
        self.refusal = None;
        match text.parse() {
            Ok(rule) => self.life.set_rule(rule),
            Err(error) => self.refusal = Some(format!("Nothing has changed, because {error}.")),
        }
    }

    /// Draws or erases at one cell. The eraser is three cells wide, so that a finger can aim it.
    fn dab(&mut self, centre: IVec2) {
        let size = self.life.grid().size();
        let reach = i32::from(self.erases);
        let within = |middle: i32, cells: usize| {
            let near = (middle - reach..=middle + reach).flat_map(usize::try_from);
            near.filter(move |&index| index < cells)
        };
        for y in within(centre.y, size.height()) {
            for x in within(centre.x, size.width()) {
                self.life.set(x, y, !self.erases);
            }
        }
    }
}

impl Figure for Soup {
    fn controls(&self) -> Vec<Control> {
        let rule = self.life.rule();
        let known = RULES.iter().find(|(_, text)| *text == rule.to_string());
        let names = RULES.iter().map(|&(name, _)| name).chain([OWN_RULE]);
        let mut controls = vec![
            Control::button("New soup"),
            Control::button("Clear"),
            Control::toggle(ERASE, self.erases),
            Control::choice("Known rules", known.map_or(OWN_RULE, |(name, _)| name), names),
            Control::text("Rule", &self.typed).refused(self.refusal.clone()),
        ];
        for (half, is_alive) in HALVES.into_iter().zip([false, true]) {
            let toggle =
                |count: u32| Control::toggle(&count.to_string(), rule.next(is_alive, count));
            controls.extend((0..=8).map(|count| toggle(count).under(half)));
        }
        controls.push(Control::slider(
            "Generations a second",
            self.ticks_a_second,
            1.0..=60.0,
            1.0,
        ));
        controls
    }

    fn set(&mut self, name: &str, setting: &Setting) {
        let rule = self.life.rule();
        let size = self.room.unwrap_or(self.life.grid().size());
        match name {
            "Known rules" => {
                if let Some((_, text)) = RULES.iter().find(|(name, _)| *name == setting.text()) {
                    self.read_rule(text);
                }
            }
            "Rule" => self.read_rule(setting.text()),
            "Generations a second" => self.ticks_a_second = setting.number(),
            ERASE => self.erases = setting.is_on(),
            "New soup" => {
                self.seed += 1;
                self.start(Grid::random(size, self.seed));
            }
            "Clear" => self.start(Grid::new(size)),
            _ => {
                let [birth, survival] = [false, true].map(|is_alive| {
                    let is_set =
                        |&count: &u32| match format!("{} {count}", HALVES[usize::from(is_alive)]) {
                            this if this == name => setting.is_on(),
                            _ => rule.next(is_alive, count),
                        };
                    (0..=8).filter(is_set).map(|count| count.to_string()).collect::<String>()
                });
                self.read_rule(&format!("B{birth}/S{survival}"));
            }
        }
    }

    fn status(&self) -> String {
        let rule = self.life.rule();
        let generation = self.life.generation();
        format!("{rule}, generation {generation}: {} alive.", self.life.grid().population())
    }

    fn step(&mut self) {
        self.life.step();
    }
}

impl Scene for Soup {
    fn update(&mut self, input: &Input, dt: f32) {
        let room = board::grid_size(input.size);
        let is_first_frame = self.room.replace(room).is_none();
        if is_first_frame {
            self.start(Grid::random(room, self.seed));
        }

        let board = Board::fit(self.life.grid().size(), input.size);
        let last_cell = self.pen;
        self.pen = input.pointer.filter(|_| input.button).map(|point| board.cell_at(point));
        if let Some(cell) = self.pen {
            board::line(last_cell.unwrap_or(cell), cell).for_each(|cell| self.dab(cell));
            // The game holds still under the pen.
            return;
        }
        self.ticks_due += f64::from(dt) * self.ticks_a_second;
        (0..self.ticks_due as u32).for_each(|_| self.life.step());
        self.ticks_due = self.ticks_due.fract();
    }

    fn draw(&self, canvas: &mut Canvas) {
        board::draw(canvas, self.life.grid());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(soup: &Soup, name: &str) -> Control {
        soup.controls().into_iter().find(|control| control.name == name).unwrap()
    }

    fn sized(width: usize) -> Input {
        Input { size: (width, 100), ..Input::default() }
    }

    fn drag(soup: &mut Soup, width: usize, points: &[(f32, f32)]) {
        for &point in points {
            soup.update(&Input { pointer: Some(point), button: true, ..sized(width) }, 0.0);
        }
        soup.update(&sized(width), 0.0);
    }

    #[test]
    fn the_boxes_the_list_and_the_text_edit_one_rule() {
        let mut soup = Soup::new();
        soup.set("Born with 6", &Setting::On(true));
        assert_eq!(control(&soup, "Known rules").value.text(), "HighLife");
        assert_eq!(control(&soup, "Rule").value.text(), "B36/S23");
        soup.set("Rule", &Setting::Text("B9".into()));
        assert!(control(&soup, "Rule").refusal.unwrap().contains("counts from 0 to 8"));
        assert!(soup.status().starts_with("B36/S23,"), "{}", soup.status());
        soup.set("Survives with 2", &Setting::On(false));
        assert!(soup.status().starts_with("B36/S3,"), "{}", soup.status());
        assert_eq!(control(&soup, "Rule").refusal, None);
    }

    #[test]
    fn it_plays_at_the_chosen_speed() {
        let mut soup = Soup::new();
        soup.set("Generations a second", &Setting::Number(30.0));
        soup.update(&sized(100), 0.5);
        assert_eq!(soup.life.generation(), 15);
    }

    #[test]
    fn a_stroke_has_no_gaps_outlasts_a_resize_and_can_be_erased() {
        let mut soup = Soup::new();
        soup.update(&sized(100), 0.0);
        soup.set("Clear", &Setting::On(true));
        drag(&mut soup, 100, &[(-40.0, 52.0), (140.0, 52.0)]);
        assert_eq!(soup.status(), "B3/S23, generation 0: 20 alive.");
        soup.step();
        for width in [30, 300] {
            soup.update(&sized(width), 0.0);
            assert_eq!(soup.status(), "B3/S23, generation 1: 60 alive.");
        }

        // The grid is in the middle third of the wider picture.
        soup.set(ERASE, &Setting::On(true));
        drag(&mut soup, 300, &[(102.0, 52.0), (198.0, 52.0)]);
        assert_eq!(soup.status(), "B3/S23, generation 1: 0 alive.");
    }
}
