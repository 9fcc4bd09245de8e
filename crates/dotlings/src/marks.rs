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
//! In place of `starter` lines, a gap may have `// ANCHOR: inherit FILE:LISTING`. The starter then
//! has that listing from another solution in the same folder. Lines between `// ANCHOR: extra` and
//! `// ANCHOR_END: extra` are in the solution only, and leave no trace in the starter.
//!
//! Every mark is an mdBook anchor, so the book's listings leave them all out. Anchors with other
//! names only delimit listings.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

/// A solution, taken apart.
#[derive(Debug, Default, PartialEq)]
pub struct Marked {
    /// The solution without its marks.
    pub solution: String,
    pub starter: String,
    /// What the two share: all but the gaps.
    pub given: String,
    /// The lines of each gap in the starter, counted from 1.
    pub gaps: Vec<Range<usize>>,
}

#[derive(Default)]
struct Gap<'a> {
    indent: &'a str,
    task: Vec<&'a str>,
    starter: Vec<&'a str>,
    answer_lines: usize,
    /// Whether the starter has another solution's code here, which the learner is to change.
    inherits: bool,
}

impl Marked {
    /// Takes the solution at `path` apart. `read` gives a file of the course.
    pub fn read(path: &str, read: impl Fn(&str) -> Result<String>) -> Result<Self> {
        let (folder, _) = path.rsplit_once('/').unwrap_or_default();
        let mut text = String::new();
        for line in read(path)?.lines() {
            text.extend([line, "\n"]);
            let Some(target) = line.trim_start().strip_prefix("// ANCHOR: inherit ") else {
                continue;
            };
            let (file, name) = target.split_once(':').unwrap_or((target, ""));
            let other = read(&format!("{folder}/{file}"))?;
            let lines = listing(&other, name).with_context(|| {
                format!("{path} inherits {target}, and there is no such listing")
            })?;
            text.extend(lines.iter().flat_map(|line| ["// ANCHOR: starter ", line, "\n"]));
        }
        Self::parse(&text).context(path.to_owned())
    }

    fn parse(text: &str) -> Result<Self> {
        let mut marked = Self::default();
        let mut is_extra = false;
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
                ("ANCHOR:", "inherit", Some(gap)) => gap.inherits = true,
                ("ANCHOR:" | "ANCHOR_END:", "extra", None) => is_extra = kind == Some("ANCHOR:"),
                ("ANCHOR_END:", "todo", Some(open)) => {
                    let start = marked.starter.lines().count() + 1;
                    marked.starter += &open.for_starter();
                    marked.gaps.push(start..marked.starter.lines().count() + 1);
                    gap = None;
                }
                ("ANCHOR:" | "ANCHOR_END:", "starter" | "inherit" | "todo", None) => {
                    bail!("line {number}: this mark is outside any gap")
                }
                ("ANCHOR:" | "ANCHOR_END:", _, _) => {}
                (_, _, Some(gap)) => {
                    gap.answer_lines += usize::from(!mark.is_empty() && !mark.starts_with("//"));
                    marked.solution.extend([line, "\n"]);
                }
                (_, _, None) if is_extra => marked.solution.extend([line, "\n"]),
                (_, _, None) => {
                    for part in [&mut marked.solution, &mut marked.starter, &mut marked.given] {
                        part.extend([line, "\n"]);
                    }
                }
            }
        }
        ensure!(gap.is_none(), "the last gap has no `// ANCHOR_END: todo`");
        ensure!(!is_extra, "the last extra has no `// ANCHOR_END: extra`");
        ensure!(marked.starter != marked.given, "there is no gap: mark one with `// ANCHOR: todo`");
        Ok(marked)
    }

    /// The task: the paragraph that follows the title in the file's opening comment.
    pub fn task(&self) -> String {
        let comment = self.given.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim);
        comment.skip(2).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// The lines of the listing of this name, without their marks.
fn listing<'a>(text: &'a str, name: &str) -> Option<Vec<&'a str>> {
    let lines: Vec<&str> = text.lines().collect();
    let find = |kind| lines.iter().position(|line| line.trim() == format!("// {kind}: {name}"));
    let inside = lines.get(find("ANCHOR")?..find("ANCHOR_END")?)?;
    Some(inside.iter().copied().filter(|line| !line.trim().starts_with("// ANCHOR")).collect())
}

impl Gap<'_> {
    fn for_starter(&self) -> String {
        let size = match self.answer_lines {
            _ if self.inherits => String::new(),
            1 => " (1 line)".to_owned(),
            lines => format!(" (about {lines} lines)"),
        };
        let todo = format!("TODO{size}: {}", self.task.join(" "));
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
    fn a_starter_inherits_a_solved_listing_but_has_none_of_its_own_extras() {
        let first = "// ANCHOR: game\nslow();\n\n// ANCHOR: extra\nspan();\n// ANCHOR_END: extra\n\
            // ANCHOR_END: game\n// ANCHOR: todo name it.\nname();\n// ANCHOR_END: todo\n";
        let second =
            "// ANCHOR: todo fix.\n// ANCHOR: inherit one.rs:game\nfast();\n// ANCHOR_END: todo";
        let read = |path: &str| match path {
            "a/one.rs" => Ok(first.to_owned()),
            "a/two.rs" => Ok(second.to_owned()),
            _ => Ok(second.replace(":game", ":gone")),
        };
        let one = Marked::read("a/one.rs", read).unwrap();
        assert_eq!(one.starter, "slow();\n\n// TODO (1 line): name it.\ntodo!()\n");
        assert_eq!(one.solution, "slow();\n\nspan();\nname();\n");
        let two = Marked::read("a/two.rs", read).unwrap();
        assert_eq!(two.starter, "// TODO: fix.\nslow();\n\nspan();\n");
        assert_eq!(two.solution, "fast();\n");
        let error = Marked::read("a/three.rs", read).unwrap_err();
        assert!(error.to_string().contains("one.rs:gone, and there is no such listing"));
    }

    #[test]
    fn marks_that_do_not_pair_up_are_refused() {
        for (text, cause) in [
            ("a();", "no gap"),
            ("// ANCHOR: extra\na();", "has no `// ANCHOR_END: extra"),
            ("// ANCHOR: todo x\na();", "has no `// ANCHOR_END"),
            ("a();\n// ANCHOR_END: todo", "line 2: this mark is outside"),
            ("// ANCHOR: todo x\na();\n// ANCHOR: todo y", "line 3: a gap starts inside"),
        ] {
            assert!(Marked::parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
