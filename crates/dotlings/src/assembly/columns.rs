//! Showing hot loops side by side, each with its counts.

use console::{Alignment, measure_text_width, pad_str, style, truncate_str};

use super::flow::Flow;
use super::{Function, HotLoop, Line};

/// The room that a vector instruction with three operands needs.
const NARROWEST_COLUMN: usize = 36;
const GAP: &str = "  ";

/// The part of a long output that the reader sees without scrolling.
#[derive(Clone, Copy, PartialEq)]
pub enum Visible {
    /// Watch mode shows an output from its first line.
    Start,
    /// A shell leaves the last lines on the screen.
    End,
}

/// What one program has to show for one function.
pub struct Column<'a> {
    /// The function that has the loop.
    pub function: Option<&'a Function>,
    caption: Vec<String>,
    code: Vec<String>,
}

impl<'a> Column<'a> {
    pub fn of_loop(owner: &str, hot: &HotLoop<'a>) -> Self {
        let place = if hot.is_in_callee { ", in a called function" } else { "" };
        let mut caption = vec![style(format!("{owner}{place}")).bold().to_string()];
        caption.extend(counts(hot));

        let mut code = Vec::new();
        if hot.is_in_callee {
            code.push(style(&hot.function.name).cyan().to_string());
        }
        for piece in hot.body.lines.chunk_by(|line, next| line + 1 == *next) {
            if piece[0] != hot.body.lines[0] {
                code.push(style("  (code outside the loop)").dim().to_string());
            }
            code.extend(piece.iter().map(|&index| shortened(&hot.function.lines[index])));
        }
        Self { function: Some(hot.function), caption, code }
    }

    /// A column that only says why it has no loop.
    pub fn without_loop(owner: &str, reason: &str) -> Self {
        let mut caption = vec![style(owner).bold().to_string()];
        caption.extend(textwrap::wrap(reason, NARROWEST_COLUMN).into_iter().map(String::from));
        Self { function: None, caption, code: Vec::new() }
    }
}

/// The columns in lines of at most `width` characters, or one under another if they do not fit.
pub fn arrange(columns: &[Column], width: usize, visible: Visible) -> Vec<String> {
    let each = (width + GAP.len()) / columns.len().max(1);
    let each = each.saturating_sub(GAP.len());
    if columns.len() > 1 && each < NARROWEST_COLUMN {
        let alone = columns.chunks(1).map(|column| arrange(column, width, visible));
        return Vec::from_iter(alone).join(&String::new());
    }

    // Each loop touches its caption, so that a short loop stays on the screen beside a long one.
    let captions = beside(columns.iter().map(|column| &column.caption), each, Visible::Start);
    let code = beside(columns.iter().map(|column| &column.code), each, visible);
    match visible {
        Visible::End if !code.is_empty() => {
            let rule = vec!["─".repeat(each); columns.len()].join(GAP);
            [code, vec![style(rule).dim().to_string()], captions].concat()
        }
        _ => [captions, code].concat(),
    }
}

/// Joins the cells into rows. Short columns are moved to the `visible` side.
fn beside<'a>(
    columns: impl Iterator<Item = &'a Vec<String>>,
    width: usize,
    visible: Visible,
) -> Vec<String> {
    let columns = Vec::from_iter(columns);
    let height = columns.iter().map(|cells| cells.len()).max().unwrap_or(0);
    let mut rows = vec![String::new(); height];
    for cells in columns {
        let first_row = if visible == Visible::End { height - cells.len() } else { 0 };
        for (index, row) in rows.iter_mut().enumerate() {
            let cell = index.checked_sub(first_row).and_then(|index| cells.get(index));
            row.push_str(&fitted(cell.map_or("", String::as_str), width));
            row.push_str(GAP);
        }
    }
    rows.iter().map(|row| row.trim_end().to_owned()).collect()
}

fn fitted(cell: &str, width: usize) -> String {
    if measure_text_width(cell) > width {
        truncate_str(cell, width, "…").into_owned()
    } else {
        pad_str(cell, width, Alignment::Left, None).into_owned()
    }
}

/// A line without the words that a narrow column has no room for. A register shows a vector's size.
fn shortened(line: &Line) -> String {
    let (text, width) = match line {
        Line::Label(label) => return style(label).dim().to_string(),
        Line::Instruction(text, width) => (text, width),
    };
    let mut words = text.split_whitespace();
    let mnemonic = words.next().unwrap_or_default();
    let operands = words.filter(|word| *word != "ptr" && !word.ends_with("mmword"));
    let operands = Vec::from_iter(operands).join(" ").replace(" + ", "+").replace(" - ", "-");
    match width {
        Some(_) => style(format!("» {mnemonic:7} {operands}")).green().to_string(),
        None => format!("  {mnemonic:7} {operands}"),
    }
}

fn counts(hot: &HotLoop) -> [String; 2] {
    let widths = Vec::from_iter(hot.lines().filter_map(Line::width));
    let vector = widths.iter().flatten().count();
    let kind = match widths.iter().flatten().max() {
        Some(bits) => format!("{bits}-bit vectors"),
        None => "scalar".to_owned(),
    };
    let branches = hot.lines().filter(|line| matches!(line.flow(), Flow::Branch(_))).count();
    let calls = hot.lines().filter(|line| line.flow() == Flow::Call).count();

    let instructions = counted(widths.len(), "instruction", "instructions");
    let branches = counted(branches, "branch", "branches");
    let calls = counted(calls, "call", "calls");
    [format!("{instructions}, {vector} of them vector"), format!("{kind}, {branches}, {calls}")]
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assembly::{Listing, Processor};

    /// A scalar loop and a vector loop, as they are printed.
    fn printed(width: usize, visible: Visible) -> Vec<String> {
        let listing = |body| {
            let text = format!("_ZN3toy4step17h0123456789abcdefE:\n.LBB0_1:\n{body}\njne .LBB0_1");
            Listing::parse(&text, Processor::X86)
        };
        let scalar = listing(
            "add al, byte ptr [rdi + 1]\ncall qword ptr [rip + a_function_with_a_long_name]",
        );
        let vector = listing("paddb xmm0, xmmword ptr [rdi]");
        let columns = [("Yours", &scalar), ("Ours", &vector)].map(|(owner, listing)| {
            Column::of_loop(owner, &listing.hot_loop("toy", "step").unwrap())
        });
        let rows = arrange(&columns, width, visible);
        rows.iter().map(|row| console::strip_ansi_codes(row).into_owned()).collect()
    }

    #[test]
    fn the_counts_come_first_where_the_start_is_visible() {
        let expected = [
            "Yours                                    Ours",
            "3 instructions, 0 of them vector         2 instructions, 1 of them vector",
            "scalar, 1 branch, 1 call                 128-bit vectors, 1 branch, 0 calls",
            ".LBB0_1:                                 .LBB0_1:",
            "  add     al, byte [rdi+1]               » paddb   xmm0, [rdi]",
            "  call    qword [rip+a_function_with_a…    jne     .LBB0_1",
            "  jne     .LBB0_1",
        ];
        assert_eq!(printed(80, Visible::Start), expected);
    }

    #[test]
    fn both_loops_and_their_counts_come_last_where_the_end_is_visible() {
        let rows = printed(80, Visible::End);
        assert_eq!(rows[0], ".LBB0_1:");
        assert_eq!(rows[3].matches("jne").count(), 2);
        assert_eq!(rows[5..], printed(80, Visible::Start)[..3]);
    }

    #[test]
    fn a_narrow_terminal_gets_one_loop_under_the_other() {
        let rows = printed(60, Visible::Start);
        assert_eq!([&rows[0], &rows[7], &rows[8]], ["Yours", "", "Ours"]);
        for width in 20..=100 {
            for row in printed(width, Visible::End) {
                assert!(measure_text_width(&row) <= width, "{row:?} in {width} columns");
            }
        }
    }
}
