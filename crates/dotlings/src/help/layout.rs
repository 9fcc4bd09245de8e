//! Where the gaps are in the learner's present text, and which lines the learner wrote.
//! Both come from a diff against the starter.

use std::ops::{Range, RangeInclusive};

use anyhow::Result;
use similar::{Algorithm, DiffTag};

use super::units::{self, Unit};
use crate::course::Exercise;
use crate::guide::Guide;
use crate::marks::Marked;

/// Lines are counted from 1.
pub struct Layout {
    pub gaps: Vec<Place>,
    /// The lines of each piece of code that the starter does not have.
    written: Vec<RangeInclusive<usize>>,
    /// The lines on which a function starts.
    functions: Vec<usize>,
}

/// One gap in the learner's text.
pub struct Place {
    lines: RangeInclusive<usize>,
    /// The line of its `todo!()`, or else its first line of code.
    pub cursor_line: usize,
    /// Whether it has a `todo!()`, or only the starter's code.
    pub is_open: bool,
    /// Whether its code differs from the starter's.
    is_edited: bool,
}

/// The units of the starter and of the answer.
struct Diff {
    starter: Vec<Unit>,
    answer: Vec<Unit>,
    /// For each unit of the starter, its index in the answer if it is still there.
    kept: Vec<Option<usize>>,
}

impl Layout {
    pub fn read(guide: &Guide, exercise: &Exercise) -> Result<Self> {
        Ok(Self::new(&guide.marked(exercise)?, guide.source(exercise)?.text()))
    }

    pub fn new(marked: &Marked, text: &str) -> Self {
        let diff = Diff::new(&marked.starter, text);
        let mut is_new = vec![true; diff.answer.len()];
        for &index in diff.kept.iter().flatten() {
            is_new[index] = false;
        }
        let written = (diff.answer.iter().zip(is_new))
            .filter(|(unit, is_new)| *is_new && unit.is_code())
            .map(|(unit, _)| unit.lines.clone());
        let starts_function = |line: &str| {
            let mut code = line.split_whitespace().take_while(|word| !word.starts_with("//"));
            code.any(|word| word == "fn")
        };
        let functions = (1..).zip(text.lines()).filter(|(_, line)| starts_function(line));
        Self {
            gaps: marked.gaps.iter().map(|lines| diff.place(lines)).collect(),
            written: written.collect(),
            functions: functions.map(|(number, _)| number).collect(),
        }
    }

    pub fn first_open(&self) -> Option<usize> {
        self.gaps.iter().position(|gap| gap.is_open)
    }

    /// The gap that has `line`, or else the nearest gap that the learner has edited. The second is
    /// for a line in a function's signature, or in a function that the learner added.
    pub fn gap_at(&self, line: usize) -> Option<usize> {
        let distance = |gap: &Place| {
            gap.lines.start().saturating_sub(line) + line.saturating_sub(*gap.lines.end())
        };
        (self.gaps.iter().enumerate())
            .filter(|(_, gap)| gap.is_edited || gap.lines.contains(&line))
            .min_by_key(|(_, gap)| distance(gap))
            .map(|(index, _)| index)
    }

    pub fn learner_wrote(&self, line: usize) -> bool {
        self.written.iter().any(|lines| lines.contains(&line))
    }

    /// Whether the function that has `line` also has an open gap.
    pub fn is_in_unfinished_function(&self, line: usize) -> bool {
        let function_of = |line| self.functions.partition_point(|&start| start <= line);
        self.gaps.iter().any(|gap| gap.is_open && function_of(gap.cursor_line) == function_of(line))
    }
}

impl Diff {
    fn new(starter: &str, answer: &str) -> Self {
        let starter = units::split(starter);
        let answer = units::split(answer);
        let old = Vec::from_iter(starter.iter().map(|unit| &unit.text));
        let new = Vec::from_iter(answer.iter().map(|unit| &unit.text));
        let mut kept = vec![None; starter.len()];
        for step in similar::capture_diff_slices(Algorithm::Patience, &old, &new) {
            if let (DiffTag::Equal, old_range, new_range) = step.as_tag_tuple() {
                for (old_index, new_index) in old_range.zip(new_range) {
                    kept[old_index] = Some(new_index);
                }
            }
        }
        Self { starter, answer, kept }
    }

    /// What has become of the gap that has these lines in the starter.
    fn place(&self, lines: &Range<usize>) -> Place {
        let first = self.starter.partition_point(|unit| *unit.lines.end() < lines.start);
        let end = self.starter.partition_point(|unit| *unit.lines.start() < lines.end);
        let range = self.range_in_answer(first..end);
        let line_before = self.answer[..range.start].last().map_or(1, |unit| *unit.lines.end());
        let units = &self.answer[range];

        let is_edited = !code(units).eq(code(&self.starter[first..end]));
        let todo = units.iter().find(|unit| unit.is_code() && unit.text.contains("todo!("));
        let cursor = todo.or(units.iter().find(|unit| unit.is_code())).or(units.last());
        let first_line = units.first().map_or(line_before, |unit| *unit.lines.start());
        let last_line = units.last().map_or(line_before, |unit| *unit.lines.end());
        Place {
            lines: first_line..=last_line,
            cursor_line: cursor.map_or(line_before, |unit| *unit.lines.start()),
            is_open: todo.is_some() || !is_edited,
            is_edited,
        }
    }

    /// The answer's units that lie between the surviving neighbours of these units of the starter.
    fn range_in_answer(&self, gap: Range<usize>) -> Range<usize> {
        let before = &self.kept[..gap.start];
        let after_neighbour = before.iter().flatten().next_back().map_or(0, |index| index + 1);
        let first_survivor = self.kept[gap.clone()].iter().flatten().next();
        let start = match (before.last(), first_survivor) {
            // The code just before the gap was changed too, and is no part of the gap.
            (Some(None), Some(&survivor)) => survivor,
            _ => after_neighbour,
        };
        let end = self.kept[gap.end..].iter().flatten().next();
        start..end.copied().unwrap_or(self.answer.len())
    }
}

fn code(units: &[Unit]) -> impl Iterator<Item = &str> {
    units.iter().filter(|unit| unit.is_code()).map(|unit| unit.text.as_str())
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::course::Course;

    const SOLUTION: &str = "\
fn first(a: i32, b: i32) -> i32 {
    // ANCHOR: todo add.
    a + b
    // ANCHOR_END: todo
}

fn second(a: i32, b: i32) -> i32 {
    // ANCHOR: todo speed it up.
    // ANCHOR: starter slow(a, Pair { a, b })
    fast(a, b)
    // ANCHOR_END: todo
}

fn third(a: i32, b: i32) -> i32 {
    // ANCHOR: todo subtract.
    a - b
    // ANCHOR_END: todo
}
";

    /// An exercise with three gaps. The second has code in the starter.
    pub fn three_gaps() -> Marked {
        Marked::read("a/b.rs", |_| Ok(SOLUTION.to_owned())).unwrap()
    }

    /// For each gap, whether it is open, and the text of its cursor's line.
    fn gaps_in(text: &str) -> Vec<(bool, &str)> {
        let line = |number: usize| text.lines().nth(number - 1).unwrap().trim();
        let layout = Layout::new(&three_gaps(), text);
        layout.gaps.iter().map(|gap| (gap.is_open, line(gap.cursor_line))).collect()
    }

    fn line_of(words: &str, text: &str) -> usize {
        text.lines().position(|line| line.contains(words)).unwrap() + 1
    }

    #[test]
    fn gaps_are_found_after_formatting_and_with_other_line_ends_and_no_comments() {
        let answer = three_gaps().starter.replacen("todo!()", "if a > 0 { a + b } else { b }", 1);
        let solved = (false, "if a > 0 { a + b } else { b }");
        let expected = [solved, (true, "slow(a, Pair { a, b })"), (true, "todo!()")];
        assert_eq!(gaps_in(&answer), expected);
        assert_eq!(gaps_in(&answer.replace('\n', "\r\n")), expected);
        let bare = Vec::from_iter(answer.lines().filter(|line| !line.contains("TODO"))).join("\n");
        assert_eq!(gaps_in(&bare), expected);

        let narrow = bare
            .replace("(a: i32, b: i32)", "(\n\ta: i32,\n\tb: i32,\n)")
            .replace("(a, Pair { a, b })", "(\n\ta,\n\tPair {\n\ta,\n\tb,\n\t},\n)");
        assert_eq!(gaps_in(&narrow), [solved, (true, "slow("), (true, "todo!()")]);
        let layout = Layout::new(&three_gaps(), &narrow);
        let written = (1..=narrow.lines().count()).filter(|&line| layout.learner_wrote(line));
        assert_eq!(Vec::from_iter(written), [line_of("if a > 0", &narrow)]);
    }

    #[test]
    fn an_added_function_or_a_changed_signature_is_no_gap() {
        let helper = "fn helper(a: i32, b: i32) -> i32 {\n    let c = a;\n    todo!()\n}\n\n";
        let answer = (three_gaps().starter.replacen("todo!()", "helper(a, b)", 1))
            .replace("fn second(a: i32, b", &format!("{helper}fn second(a: i32, mut b"));
        let expected =
            [(false, "helper(a, b)"), (true, "slow(a, Pair { a, b })"), (true, "todo!()")];
        assert_eq!(gaps_in(&answer), expected);

        let layout = Layout::new(&three_gaps(), &answer);
        let in_helper = line_of("let c", &answer);
        assert_eq!(layout.gap_at(in_helper), Some(0));
        assert_eq!(layout.gap_at(line_of("slow", &answer)), Some(1));
        assert!(layout.learner_wrote(in_helper));
        assert!(!layout.is_in_unfinished_function(in_helper));
        assert!(layout.is_in_unfinished_function(line_of("fn third", &answer)));
    }

    #[test]
    fn an_empty_file_has_its_gaps_on_the_first_line() {
        let layout = Layout::new(&three_gaps(), "");
        assert_eq!(Vec::from_iter(layout.gaps.iter().map(|gap| gap.cursor_line)), [1, 1, 1]);
    }

    #[test]
    fn every_gap_of_the_course_is_open_in_its_starter_and_closed_in_its_solution() {
        let course = Course::find().unwrap();
        let mut misjudged = Vec::new();
        for exercise in course.exercises() {
            let marked = Guide::new(&course, &|| false).marked(exercise).unwrap();
            for (text, is_open) in [(&marked.starter, true), (&marked.solution, false)] {
                let gaps = Layout::new(&marked, text).gaps.into_iter().enumerate();
                let wrong = gaps.filter(|(_, gap)| gap.is_open != is_open);
                misjudged.extend(wrong.map(|(index, _)| (&exercise.name, index, is_open)));
            }
        }
        assert_eq!(misjudged, []);
    }
}
