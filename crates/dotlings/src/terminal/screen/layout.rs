//! The parts of the screen, and how they share its rows.

use console::{measure_text_width, style, truncate_str};
use tui_input::Input;

use super::links::Links;
use super::page::{self, Page, Scroll};
use crate::terminal::line;

/// With fewer rows than this, the heading and the menu get one row each.
const ROOMY: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// The parts, from the top down.
#[derive(Default)]
pub struct Screen {
    pub title: String,
    /// At the right end of the title's row.
    pub corner: String,
    pub subtitle: Page,
    /// The verdict and the task.
    pub home: Page,
    /// Stays in view under [`home`](Self::home), however that is scrolled.
    pub hint: Page,
    /// What the last key's command printed. A short reply stands above the menu, and a long one
    /// covers the home page.
    pub reply: Page,
    /// Covers both the home page and the reply.
    pub list: Option<Page>,
    /// One row about another exercise.
    pub offer: String,
    /// One row about work that is going on.
    pub status: String,
    /// The line that the learner is typing.
    pub input: Option<Input>,
    pub menu: String,
    /// How the rows were shared when the screen was last drawn.
    last: Shares,
}

#[derive(Default)]
struct Shares {
    body_height: usize,
    body_length: usize,
    reply_is_body: bool,
    hint_is_cut: bool,
}

/// Exactly one text for each row of the terminal.
#[derive(PartialEq, Eq)]
pub struct Frame {
    pub rows: Vec<String>,
    /// The column and the row.
    pub cursor: Option<(usize, usize)>,
}

impl Screen {
    pub fn scroll(&mut self, scroll: Scroll) {
        let Shares { body_height, body_length, .. } = self.last;
        let body = self.body();
        body.top = scroll.from(body.top, body_length.saturating_sub(body_height), body_height);
    }

    /// The number of rows in the part that scrolls.
    pub fn body_height(&self) -> usize {
        self.last.body_height
    }

    /// Whether a reply covers the home page.
    pub fn reply_is_open(&self) -> bool {
        self.last.reply_is_body
    }

    /// Whether the end of the hint did not fit.
    pub fn hint_is_cut(&self) -> bool {
        self.last.hint_is_cut
    }

    fn body(&mut self) -> &mut Page {
        match &mut self.list {
            Some(list) => list,
            None if self.last.reply_is_body => &mut self.reply,
            None => &mut self.home,
        }
    }

    pub(super) fn frame(&mut self, size: Size, links: &Links) -> Frame {
        let width = size.columns;
        let head = self.head(size, links);
        self.last.reply_is_body = self.reply.rows(width, links).len() > size.rows / 4;
        let (foot, cursor) = self.foot(size, links);

        // One row is for the rule above the foot.
        let room = size.rows.saturating_sub(head.len() + foot.len() + 1);
        let shows_home = self.list.is_none() && !self.last.reply_is_body;
        let hint = if shows_home { self.hint_rows(width, room, links) } else { Vec::new() };
        let height = room - hint.len();

        let is_asking = self.input.is_some() && self.list.is_none() && !shows_home;
        let body = self.body();
        let length = body.rows(width, links).len();
        let lowest = length.saturating_sub(height);
        // The question is at the end of the reply.
        body.top = if is_asking { lowest } else { body.top.min(lowest) };
        let top = body.top;
        let in_view = body.rows(width, links).iter().skip(top).take(height).cloned();

        let mut rows = head;
        let body_end = rows.len() + height;
        rows.extend(in_view);
        rows.resize(body_end, String::new());
        rows.extend(hint);
        rows.push(rule(&position(top, height, length, shows_home), width));
        let cursor = cursor.map(|(column, row)| (column, rows.len() + row));
        rows.extend(foot);
        rows.truncate(size.rows);
        self.last.body_height = height;
        self.last.body_length = length;
        Frame { rows, cursor }
    }

    fn head(&mut self, size: Size, links: &Links) -> Vec<String> {
        let used = measure_text_width(&self.title) + measure_text_width(&self.corner);
        let title = match size.columns.checked_sub(used) {
            Some(gap @ 2..) => format!("{}{}{}", self.title, " ".repeat(gap), self.corner),
            _ => fit(&self.title, size.columns),
        };
        let mut rows = vec![title];
        if size.rows >= ROOMY {
            rows.extend_from_slice(self.subtitle.rows(size.columns, links));
            rows.push(rule("", size.columns));
        }
        rows
    }

    /// The rows under the last rule, and the cursor's place among them.
    fn foot(&mut self, size: Size, links: &Links) -> (Vec<String>, Option<(usize, usize)>) {
        let mut rows = Vec::new();
        if !self.last.reply_is_body {
            rows.extend_from_slice(self.reply.rows(size.columns, links));
        }
        if let Some(input) = &self.input {
            let (row, column) = line::row(input, size.columns);
            let cursor = (column, rows.len());
            rows.push(row);
            // While the learner types, the menu's keys are only letters.
            let keys = style("Enter accepts, and Esc cancels.").dim().to_string();
            rows.push(fit(&keys, size.columns));
            return (rows, Some(cursor));
        }
        rows.extend(page::rows(&self.offer, size.columns));
        if !self.status.is_empty() {
            rows.push(fit(&self.status, size.columns));
        }
        let mut menu = page::rows(&self.menu, size.columns);
        if menu.len() > if size.rows >= ROOMY { 3 } else { 1 } {
            // The menu ends with the key that shows all the others, and the key that quits.
            let entries = Vec::from_iter(self.menu.split("  "));
            let last_two = entries[entries.len().saturating_sub(2)..].join("  ");
            menu = vec![fit(&last_two, size.columns)];
        }
        rows.extend(menu);
        (rows, None)
    }

    /// The hint under a rule. It takes half of `room`, or more if the home page does not need that.
    fn hint_rows(&mut self, width: usize, room: usize, links: &Links) -> Vec<String> {
        let spare = room.saturating_sub(self.home.rows(width, links).len());
        let most = spare.max(room / 2).saturating_sub(1);
        let hint = self.hint.rows(width, links);
        self.last.hint_is_cut = hint.len() > most;
        if hint.is_empty() || most == 0 {
            return Vec::new();
        }
        let label = if self.last.hint_is_cut { "h shows the rest of this hint" } else { "" };
        [rule(label, width)].into_iter().chain(hint.iter().take(most).cloned()).collect()
    }
}

/// What the rule under the body says.
fn position(top: usize, height: usize, length: usize, shows_home: bool) -> String {
    let scrolling = (length > height)
        .then(|| format!("Lines {} to {} of {length}. ↑ and ↓ scroll.", top + 1, top + height));
    let leaving = (!shows_home).then(|| "Esc goes back.".to_owned());
    Vec::from_iter(scrolling.into_iter().chain(leaving)).join(" ")
}

fn rule(label: &str, width: usize) -> String {
    let line = |length| style("─".repeat(length)).dim();
    if label.is_empty() {
        return line(width).to_string();
    }
    let rest = width.saturating_sub(measure_text_width(label) + 4);
    fit(&format!("{} {label} {}", line(2), line(rest)), width)
}

fn fit(text: &str, width: usize) -> String {
    truncate_str(text, width, "").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(word: &str, count: usize) -> Page {
        Page::new(String::from_iter((1..=count).map(|number| format!("{word} {number}.\n"))))
    }

    fn crowded() -> Screen {
        Screen {
            title: "ecs01: Components and systems".to_owned(),
            corner: "1/83 done".to_owned(),
            subtitle: Page::new("Edit exercises/1-ecs-basics/ecs01_components.rs"),
            home: numbered("Home", 50),
            hint: numbered("Hint", 20),
            offer: "You saved another exercise. Press g to go there.".to_owned(),
            status: "Building".to_owned(),
            menu: "e:edit  c:chapter  h:hint  p:predict  r:run  ?:keys  q:quit".to_owned(),
            ..Screen::default()
        }
    }

    fn text(screen: &mut Screen, columns: usize, rows: usize) -> String {
        screen.frame(Size { columns, rows }, &Links::default()).rows.join("\n")
    }

    #[test]
    fn a_frame_fits_a_terminal_of_any_size() {
        for columns in [1, 2, 5, 19, 40, 80, 300] {
            for rows in 1..40 {
                for reply in [0, 2, 60] {
                    let input = (rows % 2 == 0).then(|| Input::new("漢字 typed".repeat(9)));
                    let mut screen = Screen { reply: numbered("Reply", reply), input, ..crowded() };
                    let frame = screen.frame(Size { columns, rows }, &Links::default());
                    assert_eq!(frame.rows.len(), rows);
                    for row in frame.rows {
                        assert!(measure_text_width(&row) <= columns, "{row:?} in {columns}");
                    }
                }
            }
        }
    }

    #[test]
    fn every_row_can_be_reached_and_the_hint_stays() {
        let mut screen = crowded();
        let mut seen = String::new();
        for _ in 0..10 {
            let shown = text(&mut screen, 80, 24);
            assert!(shown.contains("Hint 1.") && screen.hint_is_cut());
            seen += &shown;
            screen.scroll(Scroll::PageDown);
        }
        assert!((1..=50).all(|number| seen.contains(&format!("Home {number}."))));
    }

    #[test]
    fn only_a_long_reply_covers_the_home_page() {
        for (length, covers) in [(6, false), (7, true)] {
            let shown = text(&mut Screen { reply: numbered("Reply", length), ..crowded() }, 80, 24);
            assert!(shown.contains("Reply 1.") && shown.contains("q:quit"));
            assert_eq!(shown.contains("Home 1."), !covers);
        }
    }
}
