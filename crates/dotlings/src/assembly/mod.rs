//! Reading the compiler's assembly: its functions, who calls whom, and what is vector code.

mod columns;
mod flow;
mod hot;
mod loops;
#[cfg(test)]
mod recordings;
mod saves;
mod vector;

use std::collections::HashMap;

pub use self::columns::{Column, Visible, arrange};
use self::flow::Flow;
use self::hot::HotLoop;
use self::loops::Loop;
pub use self::vector::Processor;

#[derive(Default)]
pub struct Function {
    /// Demangled, without its hash.
    pub name: String,
    pub lines: Vec<Line>,
    /// The symbols that its instructions mention.
    refers_to: Vec<String>,
    /// The instructions that save its caller's vector registers.
    saves: Vec<String>,
}

pub enum Line {
    Label(String),
    /// With the bits that it works on at once, if it is a vector instruction.
    Instruction(String, Option<u32>),
}

/// Every function of one program, by symbol.
#[derive(Default)]
pub struct Listing(HashMap<String, Function>);

impl Listing {
    /// x86 must be in Intel's syntax.
    pub fn parse(text: &str, processor: Processor) -> Self {
        let mut functions = HashMap::new();
        let mut open: Option<&mut Function> = None;
        for line in text.lines().map(str::trim) {
            if let Some(label) = line.strip_suffix(':') {
                if let Some(name) = demangle(label) {
                    let function = Function { name, ..Function::default() };
                    open = Some(functions.entry(label.to_owned()).or_insert(function));
                } else if !label.starts_with(['.', 'L', '$']) {
                    open = None;
                } else if let Some(function) = open.as_mut().filter(|_| label.contains("BB")) {
                    function.lines.push(Line::Label(line.to_owned()));
                }
            } else if let Some(function) = &mut open {
                let is_word = line.starts_with(|first: char| first.is_ascii_lowercase());
                if line.starts_with(saves::DIRECTIVE) {
                    function.saves.extend(saves::unmark_last(&mut function.lines));
                } else if is_word && !line.contains(" = ") {
                    function.add_instruction(line, processor);
                }
            }
        }
        Self(functions)
    }

    /// Adds the functions of another of the program's crates.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The functions of `program`'s own source that are called `name`.
    pub fn find(&self, program: &str, name: &str) -> Vec<&Function> {
        let is_wanted = |function: &&Function| {
            let path = function.name.trim_start_matches('<');
            let path = path.split_once("::<").map_or(path, |(before_generics, _)| before_generics);
            let is_ours = path.split("::").next() == Some(program) && !path.contains("::view::");
            is_ours && path.rsplit("::").next() == Some(name)
        };
        let mut found: Vec<&Function> = self.0.values().filter(is_wanted).collect();
        found.sort_by_key(|function| (&function.name, function.lines.len()));
        found
    }

    /// What `start` calls, at any depth, in the order in which it is met.
    pub fn reached_from<'a>(&'a self, start: &'a Function) -> Vec<&'a Function> {
        let mut reached = vec![start];
        let mut done = 0;
        while let Some(&function) = reached.get(done) {
            for callee in function.refers_to.iter().filter_map(|symbol| self.0.get(symbol)) {
                if !reached.iter().any(|&known| std::ptr::eq(known, callee)) {
                    reached.push(callee);
                }
            }
            done += 1;
        }
        reached.split_off(1)
    }
}

impl Function {
    /// For each instruction, the bits that it works on at once, if it is a vector instruction.
    pub fn widths(&self) -> impl Iterator<Item = Option<u32>> {
        self.lines.iter().filter_map(Line::width)
    }

    /// The loops that have no other inside them.
    pub fn innermost_loops(&self) -> Vec<Loop> {
        loops::innermost(&self.lines)
    }

    /// The bits in its widest vector instruction, or 0.
    pub fn widest(&self) -> u32 {
        self.widths().flatten().max().unwrap_or(0)
    }

    /// Whether this processor has its instructions. A version for AVX-512 may use narrower vectors.
    pub fn can_run_here(&self) -> bool {
        let needs = if self.name.contains("avx512") { 512 } else { self.widest() };
        needs <= vector::widest_register()
    }

    fn add_instruction(&mut self, line: &str, processor: Processor) {
        let (mnemonic, operands) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut shown = String::new();
        let is_separator = |c: char| !c.is_alphanumeric() && !"_$.".contains(c);
        for piece in operands.trim().split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            match demangle(word) {
                Some(name) => {
                    self.refers_to.push(word.to_owned());
                    shown.extend([&name, &piece[word.len()..]]);
                }
                None => shown.push_str(piece),
            }
        }
        let text = format!("{mnemonic:11} {shown}").trim_end().to_owned();
        let is_restore = self.saves.iter().any(|save| saves::restores(&text, save));
        let width = processor.vector_bits(mnemonic, operands.trim()).filter(|_| !is_restore);
        self.lines.push(Line::Instruction(text, width));
    }
}

impl Line {
    /// `None` for a label, and `Some(None)` for a scalar instruction.
    fn width(&self) -> Option<Option<u32>> {
        match self {
            Self::Label(_) => None,
            Self::Instruction(_, width) => Some(*width),
        }
    }

    fn flow(&self) -> Flow<'_> {
        match self {
            Self::Label(_) => Flow::Next,
            Self::Instruction(text, _) => Flow::of(text),
        }
    }
}

fn demangle(symbol: &str) -> Option<String> {
    let name = rustc_demangle::try_demangle(symbol).ok().filter(|_| symbol.starts_with('_'))?;
    Some(format!("{name:#}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_are_found_and_followed_in_the_notation_of_linux_and_of_macos() {
        for (extra, local) in [("", ".L"), ("_", "L")] {
            let text = format!(
                "\t.text\n{extra}_ZN3toy4Life4step17h0123456789abcdefE:\n\t.cfi_startproc\n\
                 {local}BB0_1:\n{local}tmp3:\n\tbl\t{extra}_ZN3toy3row17hfedcba9876543210E\n\tret\n\
                 {extra}_ZN3toy3row17hfedcba9876543210E:\n\tadd\tv0.16b, v0.16b, v1.16b\n\
                 \tb\t{extra}_ZN3toy4Life4step17h0123456789abcdefE\n{extra}main:\n\tnop\n"
            );
            let listing = Listing::parse(&text, Processor::Arm);
            let [step] = listing.find("toy", "step")[..] else { panic!("not found once") };
            assert!(matches!(
                &step.lines[..],
                [Line::Label(_), Line::Instruction(call, None), _] if call.ends_with(" toy::row")
            ));
            let [row] = listing.reached_from(step)[..] else { panic!("not reached once") };
            assert_eq!(row.widths().collect::<Vec<_>>(), [Some(128), None]);
            assert!(listing.find("to", "step").is_empty() && listing.find("toy", "tep").is_empty());
        }
    }
}
