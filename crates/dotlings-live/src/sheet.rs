//! Drawing in a page's pixels, on a screen whose own pixels may be smaller.

use dotlings_kit::palette::{Colour, GREY, NIGHT};
use dotlings_kit::{Canvas, Point};
use serde::Serialize;

use crate::Figure;

/// The height of one line of a key.
const LINE_HEIGHT: f32 = 20.0;
/// The width of a square in a key, with the gap after it.
const SWATCH: f32 = 16.0;
/// The space between two entries of a key.
const GAP: f32 = 22.0;

/// A line of text. The kit's font has only one size, so a browser writes the text in its own font.
#[derive(Serialize)]
pub(crate) struct Label {
    corner: Point,
    text: String,
    /// As `0xRRGGBB`.
    colour: u32,
}

/// A canvas, and the text that goes over it. Every place and size is in the page's pixels.
pub struct Sheet<'a> {
    canvas: &'a mut Canvas,
    /// The canvas's pixels across one of the page's pixels.
    scale: f32,
    labels: Vec<Label>,
}

impl<'a> Sheet<'a> {
    pub(crate) const MARGIN: f32 = 12.0;

    /// Draws a figure's shapes, and returns its text.
    pub(crate) fn fill(canvas: &'a mut Canvas, scale: f32, figure: &dyn Figure) -> Vec<Label> {
        let mut sheet = Self { canvas, scale, labels: Vec::new() };
        figure.sketch(&mut sheet);
        sheet.labels
    }

    pub(crate) fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }

    pub(crate) fn size(&self) -> (f32, f32) {
        let (width, height) = self.canvas.size();
        (width as f32 / self.scale, height as f32 / self.scale)
    }

    pub(crate) fn rect(&mut self, corner: Point, size: (f32, f32), colour: Colour) {
        let [corner, size] = [corner, size].map(|(x, y)| (x * self.scale, y * self.scale));
        self.canvas.rect(corner, size, colour);
    }

    pub(crate) fn text(&mut self, corner: Point, text: &str, colour: Colour) {
        self.labels.push(Label { corner, text: text.to_owned(), colour: colour.0 });
    }

    /// Writes a key and a caption at the bottom, on as many lines as they need. Returns the size of
    /// the room that is left above them, inside the [margin](Self::MARGIN).
    pub(crate) fn key(&mut self, key: &[(&str, Colour)], caption: &str) -> (f32, f32) {
        let (width, height) = self.size();
        let entries = key.iter().map(|&(name, colour)| (name, Some(colour)));
        let mut placed = Vec::new();
        let mut x = Self::MARGIN;
        let mut y = 0.0;
        for (text, colour) in entries.chain([(caption, None)]) {
            let indent = if colour.is_some() { SWATCH } else { 0.0 };
            let length = indent + text.len() as f32 * Canvas::CHAR_WIDTH;
            if x + length > width - Self::MARGIN {
                x = Self::MARGIN;
                y += LINE_HEIGHT;
            }
            placed.push((x, y, indent, text, colour));
            x += length + GAP;
        }

        let top = height - y - LINE_HEIGHT - Self::MARGIN / 2.0;
        for (x, y, indent, text, colour) in placed {
            if let Some(colour) = colour {
                self.rect((x, top + y + 2.0), (12.0, 12.0), colour);
            }
            self.text((x + indent, top + y), text, GREY);
        }
        (width - 2.0 * Self::MARGIN, top - 1.5 * Self::MARGIN)
    }

    /// Draws a figure for a still picture, with its text in the kit's font.
    pub(crate) fn print(canvas: &mut Canvas, figure: &dyn Figure) {
        canvas.clear(NIGHT);
        for Label { corner, text, colour } in Sheet::fill(canvas, 1.0, figure) {
            canvas.text(corner, &text, Colour(colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_gets_the_whole_key_and_the_caption() {
        for (name, caption) in [("chunk", "A strip is"), ("lines", "Each box is")] {
            let figure = crate::open(name).unwrap();
            let labels = Sheet::fill(&mut Canvas::new(600, 760), 2.0, figure.as_ref());
            assert!(labels.iter().any(|label| label.text.starts_with(caption)), "{name}");
            for Label { corner: (x, y), text, .. } in labels {
                let right = x + text.len() as f32 * Canvas::CHAR_WIDTH;
                assert!(right <= 300.0 && y + 16.0 <= 380.0, "{text} is cut off");
            }
        }
    }
}
