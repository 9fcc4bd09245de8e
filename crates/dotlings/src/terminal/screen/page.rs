//! Coloured text, cut into rows that can be scrolled.

use textwrap::{Options, WordSplitter};

use super::links::{self, Links};

const RESET: &str = "\u{1b}[0m";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    Up,
    Down,
    PageUp,
    PageDown,
    Start,
    End,
}

impl Scroll {
    /// Where this leads from `position`, between 0 and `last`.
    pub fn from(self, position: usize, last: usize, page_height: usize) -> usize {
        // One row stays in view, so that the reader does not lose their place.
        let page = page_height.saturating_sub(1).max(1);
        let moved = match self {
            Self::Up => position.saturating_sub(1),
            Self::Down => position + 1,
            Self::PageUp => position.saturating_sub(page),
            Self::PageDown => position + page,
            Self::Start => 0,
            Self::End => last,
        };
        moved.min(last)
    }
}

#[derive(Default)]
pub struct Page {
    text: String,
    /// The first row in view.
    pub(super) top: usize,
    /// The rows, with the width that they were cut to.
    cut: Option<(usize, Vec<String>)>,
}

impl Page {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Adds lines at the end. The view stays where it is.
    pub fn add(&mut self, lines: &str) {
        self.text.extend([lines, "\n"]);
        self.cut = None;
    }

    /// Replaces the text. The view stays where it is.
    pub fn replace(&mut self, text: String) {
        self.text = text;
        self.cut = None;
    }

    /// Scrolls as little as it can to bring a row into a view of this height.
    pub fn bring_into_view(&mut self, row: usize, height: usize) {
        self.top = self.top.clamp((row + 1).saturating_sub(height.max(1)), row);
    }

    pub(super) fn rows(&mut self, width: usize, links: &Links) -> &[String] {
        self.cut.take_if(|(old_width, _)| *old_width != width);
        let (_, rows) =
            self.cut.get_or_insert_with(|| (width, rows(&links.add(&self.text), width)));
        rows
    }
}

/// Wraps text between words. A line's further rows keep its indentation.
///
/// Each row starts and ends its own colours and links, so it can be drawn without the others.
pub(super) fn rows(text: &str, width: usize) -> Vec<String> {
    let mut pen = Pen::default();
    let mut rows = Vec::new();
    for line in text.trim_matches('\n').replace('\t', "    ").lines() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        let options = Options::new(width)
            .subsequent_indent(&line[..indent.min(width / 2)])
            .word_splitter(WordSplitter::NoHyphenation);
        rows.extend(textwrap::wrap(line, options).iter().map(|row| pen.write(row)));
    }
    rows
}

/// The escape codes that are in force at some place in a text.
#[derive(Default)]
struct Pen {
    colours: String,
    link: String,
}

impl Pen {
    fn write(&mut self, row: &str) -> String {
        let mut written = format!("{}{}{row}", self.colours, self.link);
        for code in row.split('\u{1b}').skip(1) {
            if let Some(address) = code.strip_prefix(links::CODE) {
                self.link = if address.is_empty() { String::new() } else { links::start(address) };
            } else if code.starts_with("[0m") {
                self.colours.clear();
            } else if let Some((colour, _)) = code.split_once('m').filter(|_| code.starts_with('['))
            {
                self.colours += &format!("\u{1b}{colour}m");
            }
        }
        if !self.link.is_empty() {
            written += &links::end();
        }
        if !self.colours.is_empty() {
            written += RESET;
        }
        written
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_indentation_and_lose_no_letter() {
        assert_eq!(
            rows("\n  one two three\n\nabcdefghijkl\n", 10),
            ["  one two", "  three", "", "abcdefghij", "kl"]
        );
    }

    #[test]
    fn a_colour_or_a_link_goes_on_in_the_next_row() {
        let red = "\u{1b}[31m";
        assert_eq!(
            rows(&format!("{red}one two{RESET} end"), 4),
            [format!("{red}one{RESET}"), format!("{red}two{RESET}"), "end".to_owned()]
        );
        let link = |text| format!("{}{text}{}", links::start("file:///a"), links::end());
        assert_eq!(rows(&link("abcdef"), 4), [link("abcd"), link("ef")]);
    }
}
