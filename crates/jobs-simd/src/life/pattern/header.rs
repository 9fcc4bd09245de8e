//! What a file says besides its cells: the rule, the grid, and the pattern's place on it.

use super::after_tag;
use super::dots::coordinates;
use crate::life::error::quote;
use crate::life::{Edges, Error, Rule, Size};

/// The most bytes in a header or a rule. Unlike the cells, these are copied as they are read.
const MAX_LENGTH: usize = 10_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Header {
    pub rule: Option<Rule>,
    pub grid: Option<(Size, Edges)>,
    /// Where the file's (0, 0) lies, from the centre of the grid.
    corner: Option<(i64, i64)>,
    /// Whether the rule is a variant such as LifeHistory, whose extra states only mark cells.
    pub has_history: bool,
}

impl Header {
    /// For a format in which (0, 0) is always the centre of the grid.
    pub fn with_origin_at_centre() -> Self {
        Self { corner: Some((0, 0)), ..Self::default() }
    }

    /// Whether a cell in this state is alive. RLE writes the states from 1 on as `A`, `B` and so on.
    pub fn is_alive(&self, state: u32) -> Result<bool, Error> {
        match state {
            0 | 1 => Ok(state == 1),
            _ if !self.has_history => Err(Error::new(format!(
                "a cell has state {state}, and patterns with more than two states are not supported"
            ))),
            2 | 4 => Ok(false),
            3 | 5 => Ok(true),
            6 => Err(Error::new(
                "LifeHistory's boundary cell (state 6, or 'F') is not supported, because it changes the rule",
            )),
            _ => Err(Error::new(format!("LifeHistory has no state {state}"))),
        }
    }

    /// Reads an RLE header, `x = 3, y = 3, rule = B3/S23`, however it is spaced.
    pub fn read_rle_header(&mut self, line: &str) -> Result<(), Error> {
        check_length(line)?;
        let squeezed = line.replace(char::is_whitespace, "");
        // The rule comes last, and may have a comma of its own.
        let rule_at = squeezed.to_ascii_lowercase().find("rule=");
        let (sizes, rule) = squeezed.split_at(rule_at.unwrap_or(squeezed.len()));
        if let Some((_, rule)) = rule.split_once('=') {
            self.read_rule(rule.trim_end_matches(','))?;
        }
        let sizes = sizes.to_ascii_lowercase().replace(',', "");
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        match sizes.strip_prefix("x=").and_then(|rest| rest.split_once("y=")) {
            Some((width, height)) if is_number(width) && is_number(height) => {
                let size = coordinates(&format!("{width} {height}"));
                self.corner = self.corner.or(self.corner_for(size));
                Ok(())
            }
            _ if sizes.is_empty() => Ok(()),
            _ => Err(Error::new(format!(
                "{} is not a header such as \"x = 3, y = 3, rule = B3/S23\"",
                quote(line)
            ))),
        }
    }

    /// A header's sizes are often wrong, so they only ever say where the pattern goes: as in Golly,
    /// to the middle of the file's grid if they fit it, and otherwise to its top left.
    fn corner_for(&self, size: Option<(i64, i64)>) -> Option<(i64, i64)> {
        let grid = self.grid.map(|(grid, _)| (grid.width() as i64, grid.height() as i64))?;
        let fits = |&(width, height): &(i64, i64)| {
            (1..=grid.0).contains(&width) && (1..=grid.1).contains(&height)
        };
        let (width, height) = size.filter(fits).unwrap_or(grid);
        Some((-width / 2, -height / 2))
    }

    /// Reads a line of an RLE file that starts with `#`. Most are only comments.
    pub fn read_rle_comment(&mut self, line: &str) -> Result<(), Error> {
        if let Some(rule) = after_tag(line, "#r").filter(|rule| !rule.is_empty()) {
            self.read_rule(rule)?;
        } else if let Some(fields) = line.strip_prefix("#CXRLE") {
            let position = fields.split_whitespace().find_map(|field| field.strip_prefix("Pos="));
            self.corner = position.and_then(coordinates).or(self.corner);
        }
        Ok(())
    }

    /// Reads a rule, with the grid that may follow it after a colon.
    pub fn read_rule(&mut self, text: &str) -> Result<(), Error> {
        check_length(text)?;
        let (rule, grid) = text.split_once(':').unwrap_or((text, ""));
        let plain_rule = without_history(rule);
        self.has_history = plain_rule.is_some();
        self.rule = Some(plain_rule.unwrap_or(rule).parse()?);
        if grid.is_empty() {
            return Ok(());
        }
        let refuse = |why: &dyn std::fmt::Display| {
            Error::new(format!("the grid {} is not supported: {why}", quote(grid)))
        };
        let (edges, size) = match grid.split_at_checked(1) {
            Some(("T" | "t", size)) => (Edges::Wrap, size),
            Some(("P" | "p", size)) => (Edges::Dead, size),
            _ => return Err(refuse(&"use a torus (:T72,48) or a plane (:P72,48)")),
        };
        // A shift is a sign that follows a side's length, as in `:T30+7,20`.
        if size.split(',').any(|side| side.rfind(['+', '-']) > Some(0)) {
            return Err(refuse(&"its edges are joined with a shift"));
        }
        if size.split(',').any(|side| side == "0") {
            return Err(refuse(
                &"a side of 0 means an endless grid, and both sides must be finite",
            ));
        }
        self.grid = Some((size.parse().map_err(|cause| refuse(&cause))?, edges));
        Ok(())
    }

    /// What to add to the file's coordinates, if `size` is the grid that the file was saved from.
    pub fn offset_in(&self, size: Size) -> Option<(i64, i64)> {
        let ((own_size, _), (x, y)) = self.grid.zip(self.corner)?;
        (own_size == size).then(|| (size.width() as i64 / 2 + x, size.height() as i64 / 2 + y))
    }
}

/// `Life` for `LifeHistory`, and `B36/S23` for `B36/S23History`.
fn without_history(rule: &str) -> Option<&str> {
    const SUFFIX: &str = "History";
    let (plain, suffix) = rule.split_at_checked(rule.len().checked_sub(SUFFIX.len())?)?;
    suffix.eq_ignore_ascii_case(SUFFIX).then_some(plain)
}

fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > MAX_LENGTH {
        return Err(Error::new(format!("the header is past the limit of {MAX_LENGTH} bytes")));
    }
    Ok(())
}
