//! Run-length encoding: `3o2b$` is three live cells, two dead ones, and the end of a row.

use std::io::{self, Write};

use super::bounds::{MAX_NUMBER, Run};
use super::header::Header;
use super::{Visit, lines};
use crate::life::{Edges, Error, Life};

pub fn read(text: &str, visit: Visit) -> Result<Header, Error> {
    let mut reader = Reader::default();
    let mut last_line = 0;
    for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
        last_line = number;
        reader.line(line.trim_start(), visit).map_err(|error| error.on_line(number))?;
        if reader.finished {
            break; // Anything may follow the `!`.
        }
    }
    match reader.count {
        Some(count) => {
            Err(Error::new(format!("the pattern stops after the count {count}")).on_line(last_line))
        }
        None => Ok(reader.header),
    }
}

#[derive(Default)]
struct Reader {
    header: Header,
    x: i64,
    y: i64,
    /// The digits read since the last item. They may be split over lines.
    count: Option<i64>,
    /// Whether the last symbol was `x`, `y` or `z`, with which some collections mark live cells.
    after_mark: bool,
    finished: bool,
}

impl Reader {
    fn line(&mut self, line: &str, visit: Visit) -> Result<(), Error> {
        let before_the_cells = (self.x, self.y, self.count) == (0, 0, None);
        if line.starts_with('#') {
            return self.header.read_rle_comment(line);
        }
        if before_the_cells && line.starts_with(['x', 'X', 'r', 'R']) && line.contains('=') {
            return self.header.read_rle_header(line);
        }
        for symbol in line.chars().filter(|symbol| !symbol.is_whitespace()) {
            if symbol == '!' {
                self.finished = true;
                break;
            }
            self.symbol(symbol, visit)?;
        }
        Ok(())
    }

    fn symbol(&mut self, symbol: char, visit: Visit) -> Result<(), Error> {
        let after_mark = std::mem::replace(&mut self.after_mark, matches!(symbol, 'x'..='z'));
        if let Some(digit) = symbol.to_digit(10) {
            let count = self.count.unwrap_or(0) * 10 + i64::from(digit);
            if count > MAX_NUMBER {
                return Err(Error::new(format!("a count is past the limit of {MAX_NUMBER}")));
            }
            self.count = Some(count);
            return Ok(());
        }
        let length = self.count.take().unwrap_or(1);
        match symbol {
            _ if length == 0 => return Err(Error::new(format!("{symbol:?} has a count of 0"))),
            '$' => (self.x, self.y) = (0, self.y + length),
            'b' | '.' => self.x += length,
            'o' | 'A' | 'x'..='z' if !(after_mark && symbol == 'A') => {
                visit(Run { x: self.x, y: self.y, length })?;
                self.x += length;
            }
            'B'..='X' if self.header.has_history && !after_mark => {
                let state = u32::from(symbol) - u32::from('A') + 1;
                if self.header.is_alive(state)? {
                    visit(Run { x: self.x, y: self.y, length })?;
                }
                self.x += length;
            }
            _ => {
                // Rules with more states name them with the letters from B on, and then with two.
                let states = if matches!(symbol, 'A'..='X' | 'p'..='w') {
                    ", and patterns with more than two states are not supported"
                } else {
                    ""
                };
                return Err(Error::new(format!(
                    "{symbol:?} is not a cell: in RLE 'b' is dead and 'o' is alive{states}"
                )));
            }
        }
        Ok(())
    }
}

/// Writes the current generation as RLE, with its rule and its grid, so that
/// [`Pattern`](super::Pattern) and Golly both carry on from exactly where it stands.
///
/// It writes in small pieces, so give it a buffered writer.
///
/// # Errors
/// If writing to `out` fails.
pub fn write_rle(life: &Life, mut out: impl Write) -> io::Result<()> {
    let (width, height) = (life.grid().size().width(), life.grid().size().height());
    let edges = if life.edges() == Edges::Wrap { 'T' } else { 'P' };
    writeln!(out, "#CXRLE Pos={},{}", -(width as i64) / 2, -(height as i64) / 2)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}:{edges}{width},{height}", life.rule())?;

    let mut items = Items { out, column: 0 };
    let mut written_y = 0;
    for y in 0..height {
        let mut written_x = 0;
        for run in life.grid().live_runs(y) {
            items.put(y - written_y, b'$')?;
            items.put(run.start - written_x, b'b')?;
            items.put(run.len(), b'o')?;
            (written_x, written_y) = (run.end, y);
        }
    }
    items.put(1, b'!')?;
    writeln!(items.out)
}

/// Writes counted symbols, in lines no longer than the format allows.
struct Items<W> {
    out: W,
    column: usize,
}

impl<W: Write> Items<W> {
    const LINE_LENGTH: usize = 70;

    fn put(&mut self, count: usize, symbol: u8) -> io::Result<()> {
        let length = match count {
            0 => return Ok(()),
            1 => 1,
            _ => count.ilog10() as usize + 2,
        };
        if self.column + length > Self::LINE_LENGTH {
            writeln!(self.out)?;
            self.column = 0;
        }
        self.column += length;
        if count > 1 {
            write!(self.out, "{count}")?;
        }
        self.out.write_all(&[symbol])
    }
}
