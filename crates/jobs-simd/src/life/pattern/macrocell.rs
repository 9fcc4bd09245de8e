//! Golly's macrocell format, in which each line is one node of a quadtree.
//!
//! | Line | Node |
//! |---|---|
//! | `.*$..*$***$` | 8×8 cells: `.` is dead, `*` is alive, and `$` ends a row. |
//! | `1 0 1 1 0` | 2×2 cells: the level 1, and the states of the four cells. |
//! | `5 0 2 7 7` | 32×32 cells: the level 5, and the numbers of the nodes in its four quarters. |

use super::header::Header;
use super::lines;
use super::quadtree::{BITMAP_LEVEL, Bitmap, Nodes, QUARTERS, Quadtree};
use crate::life::Error;
use crate::life::error::quote;

pub fn read(text: &str) -> Result<(Header, Quadtree), Error> {
    let mut reader = Reader { header: Header::with_origin_at_centre(), nodes: Nodes::new() };
    let mut last_line = 0;
    for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
        last_line = number;
        reader.line(line.trim_start()).map_err(|error| error.on_line(number))?;
    }
    let tree = reader.nodes.into_tree().map_err(|error| error.on_line(last_line))?;
    Ok((reader.header, tree))
}

struct Reader {
    header: Header,
    nodes: Nodes,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Error> {
        if let Some(rule) = line.strip_prefix("#R") {
            self.header.read_rule(rule.trim_start())
        } else if line.starts_with("#FRAMES") {
            Err(Error::new("a timeline of several frames is not supported; save one frame"))
        } else if line.starts_with('#') || (line.starts_with('[') && self.nodes.is_empty()) {
            Ok(())
        } else if line.starts_with(['.', '*', '$']) {
            self.nodes.add_bitmap(BITMAP_LEVEL, bitmap(line)?)
        } else {
            self.square(line)
        }
    }

    fn square(&mut self, line: &str) -> Result<(), Error> {
        match five_numbers(line) {
            Some([1, states @ ..]) => {
                let mut bitmap = Bitmap::default();
                for (state, (x, y)) in states.into_iter().zip(QUARTERS) {
                    bitmap[y] |= u8::from(self.header.is_alive(state)?) << x;
                }
                self.nodes.add_bitmap(1, bitmap)
            }
            Some([level @ 2..=u32::MAX, quarters @ ..]) => self.nodes.add_square(level, quarters),
            _ => Err(Error::new(format!(
                "{} is not a macrocell node such as \".*$**$\" or \"4 0 1 0 2\"",
                quote(line)
            ))),
        }
    }
}

fn bitmap(line: &str) -> Result<Bitmap, Error> {
    let mut bitmap = Bitmap::default();
    for (y, row) in line.split_terminator('$').enumerate() {
        for (x, cell) in row.chars().enumerate() {
            if !matches!(cell, '.' | '*') {
                let cause = format!("{cell:?} is not a cell: '.' is dead and '*' is alive");
                return Err(Error::new(cause));
            }
            if x >= 8 || y >= 8 {
                return Err(Error::new(format!("{} is larger than 8x8 cells", quote(line))));
            }
            bitmap[y] |= u8::from(cell == '*') << x;
        }
    }
    Ok(bitmap)
}

fn five_numbers(line: &str) -> Option<[u32; 5]> {
    let mut words = line.split_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}
