//! The marks in a solution, from which its starter is made.
//!
//! ```text
//! // ANCHOR: todo What to write, on one line
//! // ANCHOR: todo or on several.
//! // ANCHOR: starter what_the_starter_has_here();      (any number; none means `todo!()`)
//! the_answer();
//! // ANCHOR_END: todo
//! ```
//!
//! Every mark is an mdBook anchor, so the book's listings leave them all out. Anchors with other
//! names only delimit listings.

use anyhow::{Result, bail, ensure};

/// A solution, taken apart.
#[derive(Debug, Default, PartialEq)]
pub struct Marked {
    /// The solution without its marks.
    pub solution: String,
    pub starter: String,
    /// What the two share: all but the gaps.
    pub given: String,
}

#[derive(Default)]
struct Gap<'a> {
    indent: &'a str,
    task: Vec<&'a str>,
    starter: Vec<&'a str>,
    answer_lines: usize,
}

impl Marked {
    pub fn parse(text: &str) -> Result<Self> {
        let mut marked = Self::default();
        let mut gap: Option<Gap> = None;
        for (number, line) in (1..).zip(text.lines()) {
            let (indent, mark) = line.split_at(line.len() - line.trim_start().len());
            let mut words = mark.strip_prefix("// ").unwrap_or("").splitn(3, ' ');
            let (kind, name, rest) = (words.next(), words.next(), words.next().unwrap_or(""));
            match (kind.unwrap_or(""), name.unwrap_or(""), &mut gap) {
                ("ANCHOR:", "todo", Some(Gap { answer_lines: 1.., .. })) => {
                    bail!("line {number}: a gap starts inside another")
                }
                ("ANCHOR:", "todo", gap) => {
                    gap.get_or_insert_with(|| Gap { indent, ..Gap::default() }).task.push(rest);
                }
                ("ANCHOR:", "starter", Some(gap)) => gap.starter.push(rest),
                ("ANCHOR_END:", "todo", Some(open)) => {
                    marked.starter += &open.for_starter();
                    gap = None;
                }
                ("ANCHOR:" | "ANCHOR_END:", "starter" | "todo", None) => {
                    bail!("line {number}: this mark is outside any gap")
                }
                ("ANCHOR:" | "ANCHOR_END:", _, _) => {}
                (_, _, Some(gap)) => {
                    gap.answer_lines += usize::from(!mark.is_empty() && !mark.starts_with("//"));
                    marked.solution.extend([line, "\n"]);
                }
                (_, _, None) => {
                    for part in [&mut marked.solution, &mut marked.starter, &mut marked.given] {
                        part.extend([line, "\n"]);
                    }
                }
            }
        }
        ensure!(gap.is_none(), "the last gap has no `// ANCHOR_END: todo`");
        ensure!(marked.starter != marked.given, "there is no gap: mark one with `// ANCHOR: todo`");
        Ok(marked)
    }

    /// The task: the paragraph that follows the title in the file's opening comment.
    pub fn task(&self) -> String {
        let comment = self.given.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim);
        comment.skip(2).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl Gap<'_> {
    fn for_starter(&self) -> String {
        let size = match self.answer_lines {
            1 => "1 line".to_owned(),
            lines => format!("about {lines} lines"),
        };
        let todo = format!("TODO ({size}): {}", self.task.join(" "));
        let prefix = format!("{}// ", self.indent);
        let style = textwrap::Options::new(100).initial_indent(&prefix).subsequent_indent(&prefix);
        let code =
            if self.starter.is_empty() { "todo!()".to_owned() } else { self.starter.join("\n") };
        format!("{}\n{}\n", textwrap::fill(&todo, style), textwrap::indent(&code, self.indent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starter_has_the_task_where_the_solution_has_the_answer() {
        let marked = Marked::parse(
            "//! Title\n//!\n//! Do\n//! this.\n//!\n//! Link\n\
             // ANCHOR: listing\n\
             fn a() {\n  // ANCHOR: todo add\n  // ANCHOR: todo up.\n  // Why.\n  one();\n\n  two();\n  // ANCHOR_END: todo\n}\n\
             // ANCHOR_END: listing\n\
             // ANCHOR: todo mend.\n// ANCHOR: starter if slow {\n// ANCHOR: starter     wait();\n// ANCHOR: starter }\nfast();\n// ANCHOR_END: todo\n",
        )
        .unwrap();
        assert_eq!(marked.task(), "Do this.");
        assert!(
            marked
                .solution
                .ends_with("Link\nfn a() {\n  // Why.\n  one();\n\n  two();\n}\nfast();\n")
        );
        assert!(marked.starter.ends_with(
            "Link\nfn a() {\n  // TODO (about 2 lines): add up.\n  todo!()\n}\n\
             // TODO (1 line): mend.\nif slow {\n    wait();\n}\n"
        ));
    }

    #[test]
    fn marks_that_do_not_pair_up_are_refused() {
        for (text, cause) in [
            ("a();", "no gap"),
            ("// ANCHOR: todo x\na();", "has no `// ANCHOR_END"),
            ("a();\n// ANCHOR_END: todo", "line 2: this mark is outside"),
            ("// ANCHOR: todo x\na();\n// ANCHOR: todo y", "line 3: a gap starts inside"),
        ] {
            assert!(Marked::parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
