//! Pattern files: RLE, plaintext (`.cells`), Life 1.05 and 1.06 (`.lif`), and macrocell (`.mc`).
//!
//! A file is read twice, once to measure it and once to place it. No list of its cells is ever
//! made, so a short file with huge counts costs no memory. A macrocell file is read once, into a
//! tree that is measured before any of its cells are placed.

mod bounds;
mod dots;
mod header;
mod macrocell;
mod quadtree;
mod rle;

pub use rle::write_rle;

use self::bounds::{Bounds, Run};
use self::header::Header;
use self::quadtree::Quadtree;
use super::{Edges, Error, Grid, Rule, Size};

/// The text of a pattern file, found to be sound.
#[derive(Clone, Debug)]
pub struct Pattern<'text> {
    text: &'text str,
    cells: Cells,
    header: Header,
    bounds: Bounds,
}

/// Where the live cells come from when a pattern is placed.
#[derive(Clone, Debug)]
enum Cells {
    /// From reading the text again.
    Listed(Listing),
    Tree(Quadtree),
}

impl<'text> Pattern<'text> {
    /// Tells the format from the content, and checks the whole of it.
    ///
    /// # Errors
    /// If it is not sound RLE, plaintext, Life 1.05, Life 1.06 or macrocell, or names a rule or a
    /// grid that is not supported.
    pub fn parse(text: &'text str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        match Format::of(text)? {
            Format::Listing(listing) => {
                let mut bounds = Bounds::default();
                let header = listing.read(text, &mut |run| {
                    bounds.include(run);
                    Ok(())
                })?;
                Ok(Self { text, cells: Cells::Listed(listing), header, bounds })
            }
            Format::Macrocell => {
                let (header, tree) = macrocell::read(text)?;
                let bounds = tree.bounds();
                Ok(Self { text, cells: Cells::Tree(tree), header, bounds })
            }
        }
    }

    /// The rule, if the file names one.
    pub fn rule(&self) -> Option<Rule> {
        self.header.rule
    }

    /// The grid, if the file names one: `:T72,48` after its rule is a torus, `:P72,48` a plane.
    pub fn own_grid(&self) -> Option<(Size, Edges)> {
        self.header.grid
    }

    /// The `preferred` size if the pattern fits it. Otherwise a size that leaves 500 cells on each
    /// side of the pattern, or as many as the limits of [`Size`] allow.
    ///
    /// # Errors
    /// If no grid can hold the pattern.
    pub fn size_to_hold(&self, preferred: Size) -> Result<Size, Error> {
        if self.bounds.fits(preferred) {
            return Ok(preferred);
        }
        self.bounds.size_with_margin().ok_or_else(|| {
            let (width, height) = self.bounds.extent();
            Error::new(format!(
                "the pattern is {width}x{height}, and no grid can hold it: the limit is 65536x65536 cells in all and {} a side",
                Size::MAX_SIDE
            ))
        })
    }

    /// A grid with the pattern at its centre; or, on a grid of the size that the file names,
    /// where the file puts it.
    ///
    /// # Errors
    /// If the pattern does not fit.
    pub fn place(&self, size: Size) -> Result<Grid, Error> {
        if !self.bounds.fits(size) {
            return Err(self.misfit(size));
        }
        let (left, top) = self
            .header
            .offset_in(size)
            .filter(|&offset| self.bounds.lies_within(size, offset))
            .unwrap_or_else(|| self.bounds.offset_to_centre(size));
        let mut grid = Grid::new(size);
        match &self.cells {
            Cells::Listed(listing) => {
                listing.read(self.text, &mut |Run { x, y, length }| {
                    for x in x..x + length {
                        grid.set((left + x) as usize, (top + y) as usize, true);
                    }
                    Ok(())
                })?;
            }
            Cells::Tree(tree) => tree.draw(&mut grid, (left, top)),
        }
        Ok(grid)
    }

    /// The error for a pattern that is too large, with the line on which it outgrows the grid.
    fn misfit(&self, size: Size) -> Error {
        let (width, height) = self.bounds.extent();
        let error =
            Error::new(format!("the pattern is {width}x{height} and does not fit a {size} grid"));
        let Cells::Listed(listing) = self.cells else {
            return error.on_line(lines(self.text).count()); // A tree's root comes last.
        };
        let mut so_far = Bounds::default();
        let reading = listing.read(self.text, &mut |run| {
            so_far.include(run);
            if so_far.fits(size) { Ok(()) } else { Err(error.clone()) }
        });
        reading.err().unwrap_or(error)
    }
}

/// What a reader hands each run of live cells to.
type Visit<'a> = &'a mut dyn FnMut(Run) -> Result<(), Error>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Listing(Listing),
    Macrocell,
}

/// The formats that list their live cells.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Listing {
    Rle,
    /// Rows of dots, in which an empty line is an empty row.
    Plaintext,
    /// Blocks of dots (1.05) or coordinates (1.06).
    Lif,
}

impl Format {
    /// Goes by the first line that tells.
    fn of(text: &str) -> Result<Self, Error> {
        let mut dots = Listing::Plaintext;
        let mut has_cells = false;
        for (number, line) in lines(text).map(|(number, line)| (number, line.trim_start())) {
            let start = line.get(..10).unwrap_or(line).to_ascii_lowercase();
            let starts_with = |prefixes: &[&str]| prefixes.iter().any(|p| start.starts_with(p));
            if starts_with(&["[m2]"]) {
                return Ok(Self::Macrocell);
            } else if starts_with(&["#mcell"]) {
                let cause = "MCell files are not supported; save the pattern as RLE";
                return Err(Error::new(cause).on_line(number));
            } else if starts_with(&["#life 1.06"]) || dots::coordinates(line).is_some() {
                return Ok(Self::Listing(Listing::Lif));
            } else if starts_with(&["#life", "#p"]) {
                // RLE files have such lines too, so the cells still have to tell.
                dots = Listing::Lif;
            } else if !line.is_empty() && line.bytes().all(|cell| cell == b'o') {
                has_cells = true; // in RLE and in dots alike
            } else if !line.is_empty() && !starts_with(&["#", "!"]) {
                let only_in_rle = |c: char| c.is_ascii_digit() || "=$!bA".contains(c);
                let is_dots = starts_with(&[".", "*", "o"]) && !line.contains(only_in_rle);
                return Ok(Self::Listing(if is_dots { dots } else { Listing::Rle }));
            }
        }
        if has_cells {
            return Ok(Self::Listing(dots));
        }
        Err(Error::new("there is no pattern in the file").on_line(lines(text).count().max(1)))
    }
}

impl Listing {
    fn read(self, text: &str, visit: Visit) -> Result<Header, Error> {
        match self {
            Self::Rle => rle::read(text, visit),
            Self::Plaintext => dots::read(text, true, visit),
            Self::Lif => dots::read(text, false, visit),
        }
    }
}

/// The lines, numbered from 1 and without trailing space, whether they end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(str::trim_end))
}

/// The rest of a line such as `#P -1 2` or `#P-1 2`. A longer word, as in `#Period`, is no tag.
fn after_tag<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    let is_value = |c: char| c.is_whitespace() || c.is_ascii_digit() || "-+/".contains(c);
    line.strip_prefix(tag).filter(|rest| rest.chars().next().is_none_or(is_value)).map(str::trim)
}
