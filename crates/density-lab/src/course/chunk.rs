//! A chunk's 16,384 bytes, drawn as 16 strips of 1,024: its arrays, and its waste.

use dotlings_kit::palette::{AMBER, CORAL, Colour, GREY, NIGHT, SLATE, TEAL, VIOLET, WHITE};
use dotlings_kit::{Canvas, Point};
use ecs_basics::{ArrayStats, CHUNK_BYTES, CHUNK_HEADER};

const LINE: usize = 1024;
const COLOURS: [Colour; 4] = [TEAL, AMBER, VIOLET, Colour(0x5a_a9_f0)];

/// What the colours that belong to no array mean.
pub const KEY: [(&str, Colour); 3] = [("header", WHITE), ("padding", CORAL), ("unused", SLATE)];
pub const CAPTION: &str = "A strip is 1,024 bytes.";

/// An array to draw.
pub struct Array {
    pub name: String,
    /// Bytes from the start of the chunk.
    pub offset: usize,
    /// Bytes for each entity.
    pub size: usize,
}

impl From<&ArrayStats> for Array {
    fn from(array: &ArrayStats) -> Self {
        let name = array.name.rsplit("::").next().unwrap_or_default().to_owned();
        Self { name, offset: array.offset, size: array.size }
    }
}

/// The strips of a chunk, ready to draw.
#[derive(Default)]
pub struct Strips {
    /// Each rectangle's top left corner, size and colour, from back to front.
    pub rects: Vec<(Point, (f32, f32), Colour)>,
    /// The names of the arrays, which go on top in a dark colour.
    pub labels: Vec<(Point, String)>,
}

impl Strips {
    /// Lays out a chunk that holds `entities`, in the rectangle that has this top left corner and
    /// this size. What lies past the end of the chunk is left out.
    pub fn new(
        (x, y): Point,
        (width, height): (f32, f32),
        arrays: &[Array],
        entities: usize,
    ) -> Self {
        let mut strips = Self::default();
        let step = height / (CHUNK_BYTES / LINE) as f32;
        let scale = width / LINE as f32;
        // The first of the labels that fits is written once, in the first strip with room for it.
        let mut paint = |mut from: usize, to: usize, colour: Colour, labels: &[&str]| {
            let mut pieces = Vec::new();
            while from < to {
                let length = (LINE - from % LINE).min(to - from);
                let left = x + (from % LINE) as f32 * scale;
                let top = y + (from / LINE) as f32 * step;
                strips.rects.push(((left, top), (length as f32 * scale, step - 2.0), colour));
                pieces.push((left, top, length as f32 * scale));
                from += length;
            }
            let placed = labels.iter().find_map(|&label| {
                let needed = (label.len() + 1) as f32 * Canvas::CHAR_WIDTH;
                Some((label, pieces.iter().find(|&&(.., room)| step >= 14.0 && needed < room)?))
            });
            if let Some((label, (left, top, _))) = placed {
                strips.labels.push(((left + 4.0, top + step / 2.0 - 10.5), label.to_owned()));
            }
        };
        paint(0, CHUNK_BYTES, SLATE, &[]);
        paint(0, CHUNK_HEADER, WHITE, &[]);
        for (index, Array { name, offset, size }) in arrays.iter().enumerate() {
            let end = offset.saturating_add(size.saturating_mul(entities)).min(CHUNK_BYTES);
            let colour = if index == 0 { GREY } else { COLOURS[(index - 1) % COLOURS.len()] };
            paint(end, end.next_multiple_of(64), CORAL, &[]);
            paint(*offset, end, colour, &[&format!("{name} ({size} x {entities})"), name]);
        }
        strips
    }
}

/// Draws the [`Strips`] of a chunk, with a key below them, in the rectangle that has this top left
/// corner and this size.
pub fn draw(
    canvas: &mut Canvas,
    (x, y): Point,
    (width, height): (f32, f32),
    arrays: &[Array],
    entities: usize,
) {
    let strips = Strips::new((x, y), (width, height - 24.0), arrays, entities);
    for (corner, size, colour) in strips.rects {
        canvas.rect(corner, size, colour);
    }
    for (corner, label) in strips.labels {
        canvas.text(corner, &label, NIGHT);
    }

    let (mut left, top) = (x, y + height - 18.0);
    for (name, colour) in KEY {
        canvas.rect((left, top + 2.0), (12.0, 12.0), colour);
        canvas.text((left + 18.0, top), name, GREY);
        left += 90.0;
    }
    if width > 440.0 {
        canvas.text((left, top), CAPTION, GREY);
    }
}
