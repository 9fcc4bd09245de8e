//! One figure on one page: a request for each frame, and its answer, both in JSON.

use dotlings_kit::palette::Colour;
use dotlings_kit::{Canvas, Input, Point};
use serde::Deserialize;
use serde_json::json;

use crate::{Figure, Setting, Sheet, open};

#[derive(Deserialize)]
struct Request {
    figure: String,
    /// The controls that have changed since the last frame.
    changes: Vec<(String, Setting)>,
    /// Each place of the pointer since the last frame, and whether its button was down there.
    trail: Vec<(Option<Point>, bool)>,
    /// Whether to take one step.
    step: bool,
    dt: f32,
    /// In the page's pixels, as the pointer's places are.
    size: (usize, usize),
    /// The screen's pixels across one of the page's pixels.
    scale: f32,
}

#[derive(Default)]
pub struct Session {
    figure: Option<Box<dyn Figure>>,
    input: Input,
    /// The last frame, as a browser wants it: red, green, blue and alpha.
    pixels: Vec<[u8; 4]>,
}

impl Session {
    /// Plays one frame. The answer has the `controls`, the `status`, whether the figure `moves`, the
    /// address of its `pixels`, their `resolution`, and the `labels` to write over them; or else an
    /// `error`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        self.play(request).unwrap_or_else(|error| json!({ "error": error })).to_string()
    }

    fn play(&mut self, request: &[u8]) -> Result<serde_json::Value, String> {
        let Request { figure: name, changes, trail, step, dt, size, scale } =
            serde_json::from_slice(request).map_err(|error| error.to_string())?;
        self.figure = self.figure.take().or_else(|| open(&name));
        let figure = self.figure.as_mut().ok_or_else(|| format!("no figure is called {name}"))?;
        changes.iter().for_each(|(name, setting)| figure.set(name, setting));
        self.input.size = size;
        for (pointer, button) in trail {
            self.input.pointer = pointer;
            self.input.button = button;
            figure.update(&self.input, 0.0);
        }
        if step {
            figure.step();
        }
        figure.update(&self.input, dt);

        let on_screen = |length: usize| (length as f32 * scale).ceil() as usize;
        let mut canvas = Canvas::new(on_screen(size.0), on_screen(size.1));
        let labels = Sheet::fill(&mut canvas, scale, figure.as_ref());
        self.pixels.clear();
        self.pixels.extend(canvas.pixels().iter().map(|&rgb| {
            let [red, green, blue] = Colour(rgb).channels();
            [red, green, blue, 255]
        }));
        Ok(json!({
            "controls": figure.controls(),
            "status": figure.status(),
            "moves": figure.moves(),
            "pixels": self.pixels.as_ptr().addr(),
            "resolution": canvas.size(),
            "labels": labels,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NAMES;
    use crate::control::Kind;

    #[test]
    fn every_figure_takes_any_setting_of_its_controls_at_any_size() {
        let mut rng = dotlings_kit::Rng::with_seed(1);
        for name in NAMES {
            let (mut session, controls) = (Session::default(), open(name).unwrap().controls());
            for control in controls.iter().chain(&controls) {
                let value = match &control.kind {
                    Kind::Slider { min, max, .. } => json!(if rng.bool() { min } else { max }),
                    Kind::Choice { options } => json!(rng.choice(options)),
                    Kind::Text => json!(rng.choice(["", "B0/S8", "16000", "<b>é"])),
                    Kind::Toggle | Kind::Button => json!(rng.bool()),
                };
                let (width, height) = (rng.usize(1..200), rng.usize(1..90));
                let request = json!({
                    "figure": name, "changes": [[control.name, value]], "dt": 0.05,
                    "size": [width, height], "scale": 2, "step": rng.bool(),
                    "trail": [[[rng.i32(-9..209), 30], true]],
                });
                let answer = session.answer(request.to_string().as_bytes());
                assert!(answer.contains("\"status\""), "{request}: {answer}");
                assert_eq!(session.pixels.len(), 4 * width * height);
            }
        }
        assert!(Session::default().answer(b"{}").contains("\"error\""));
    }
}
