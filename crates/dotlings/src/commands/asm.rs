//! The machine code of the learner's hot functions, with the solution's hot loop beside theirs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, ptr};

use anyhow::{Context, Result, bail, ensure};
use console::style;

use super::run::compiled;
use crate::assembly::{Column, Function, Line, Listing, Processor, Visible, arrange};
use crate::cli::Which;
use crate::course::Exercise;
use crate::guide::{Guide, Purpose};
use crate::project::Project;
use crate::source::Source;
use crate::subject::NameOrFolder;
use crate::terminal::{self, say, tell};

const HOW_TO_MARK: &str = "Put `#[inline(never)]` on the line above any function to see it";
const LEGEND: &str = "» marks a vector instruction. \
    │ marks an innermost loop, where vector instructions matter most.";
const NO_LOOP: &str = "No loop was found in the function, or in those that it calls. \
    Is a todo!() still there? If not, the loop is in its caller, or was unrolled.";

/// What is shown for one hot function.
struct Section<'a> {
    name: &'a str,
    /// The learner's machine code.
    shown: Vec<&'a Function>,
    /// The counts for whole functions.
    summary: Vec<String>,
    /// The hot loops, with the learner's first.
    columns: Vec<Column<'a>>,
}

/// Shows an exercise or the learner's own crate. Returns `false` if it does not compile.
pub fn asm_of(subject: &NameOrFolder, only: Option<&str>) -> Result<bool> {
    if let Some(project) = subject.project()? {
        return asm_of_project(&project, only);
    }
    let course = subject.course()?;
    let guide = Guide::new(&course, &|| false);
    let exercise = guide.pick(&Which { name: subject.name.clone() })?;
    asm_of_exercise(&guide, exercise, only, Visible::End)
}

/// Shows the function `only`, or all hot functions, for watch mode: the hot loops come first.
/// Returns `false` if the file does not compile.
pub fn asm(guide: &Guide, exercise: &Exercise, only: Option<&str>) -> Result<bool> {
    asm_of_exercise(guide, exercise, only, Visible::Start)
}

fn asm_of_exercise(
    guide: &Guide,
    exercise: &Exercise,
    only: Option<&str>,
    visible: Visible,
) -> Result<bool> {
    let processor = processor()?;
    let Some(program) = compiled(guide, exercise, Purpose::Assembly, say)? else {
        return Ok(false);
    };
    let source = guide.source(exercise)?;
    let names = only.map_or_else(|| hot_functions(source.text()), |name| vec![name]);
    ensure!(!names.is_empty(), "{} has no hot function. {HOW_TO_MARK}", exercise.path());
    let yours = read(&program, processor)?;
    let solution = read(&guide.build_solution(exercise, Purpose::Assembly)?, processor)?;
    let solution_name = format!("{}_solution", exercise.name);

    let mut sections = Vec::new();
    for name in names {
        let shown = yours.with_its_kernel(&exercise.name, name);
        ensure_found(only, &shown)?;
        let mut summary = vec![match shown[..] {
            [] => {
                "  yours     not in the program: nothing calls it, or a todo!() comes first".into()
            }
            _ => format!("  yours     {}", counts(&shown)),
        }];
        let mut columns = vec![column("Yours", &yours, &exercise.name, name)];
        let ours = solution.with_its_kernel(&solution_name, name);
        if !ours.is_empty() {
            summary.push(format!("  solution  {}", counts(&ours)));
            columns.push(column("Solution", &solution, &solution_name, name));
        }
        sections.push(Section { name, shown, summary, columns });
    }
    show(sections, visible);
    Ok(true)
}

fn asm_of_project(project: &Project, only: Option<&str>) -> Result<bool> {
    let processor = processor()?;
    let Some((folder, mut crates)) = project.build_assembly()? else { return Ok(false) };
    let mut listing = Listing::default();
    let mut names = BTreeSet::new();
    for compiled in &crates {
        // A library and a program often have the same name.
        let count = crates.iter().filter(|other| other.crate_name == compiled.crate_name).count();
        listing.extend(read_newest(&compiled.crate_name, count, &folder, processor)?);
        names.extend(hot_functions_in(&compiled.source_folder)?);
    }
    let names = only.map_or(names, |name| BTreeSet::from([name.to_owned()]));
    ensure!(!names.is_empty(), "{} has no hot function. {HOW_TO_MARK}", project.program.name);
    crates.dedup_by(|one, other| one.crate_name == other.crate_name);

    let mut sections = Vec::new();
    for name in &names {
        let in_each = crates.iter().map(|each| listing.with_its_kernel(&each.crate_name, name));
        let shown = Vec::from_iter(in_each.flatten());
        ensure_found(only, &shown)?;
        let summary = vec![match shown[..] {
            [] => "  not in the program: nothing calls it, or an identical function replaced it"
                .into(),
            _ => format!("  {}", counts(&shown)),
        }];
        let owners = crates.iter().map(|each| &each.crate_name);
        let owners = owners.filter(|owner| !listing.find(owner, name).is_empty());
        let columns = owners.map(|owner| column(owner, &listing, owner, name)).collect();
        sections.push(Section { name, shown, summary, columns });
    }
    show(sections, Visible::End);
    Ok(true)
}

/// The hot loop of the function `name` in `program`, or the reason why there is none.
fn column<'a>(owner: &str, listing: &'a Listing, program: &str, name: &str) -> Column<'a> {
    if listing.find(program, name).is_empty() {
        let reason =
            "The function is not in the program. Nothing calls it, or a todo!() comes first.";
        return Column::without_loop(owner, reason);
    }
    match listing.hot_loop(program, name) {
        Some(hot) => Column::of_loop(owner, &hot),
        None => Column::without_loop(owner, NO_LOOP),
    }
}

/// On a terminal, the hot loops go where the reader sees them without scrolling.
fn show(mut sections: Vec<Section>, visible: Visible) {
    if !terminal::is_interactive() {
        return print_listing(&sections);
    }
    for section in &mut sections {
        // The listing has the whole of the function that the learner's loop is from.
        let with_the_loop = section.columns.first().and_then(|column| column.function);
        let is_new = |new: &&Function| !section.shown.iter().any(|&old| ptr::eq(old, *new));
        let missing = with_the_loop.filter(is_new);
        section.shown.extend(missing);
    }
    match visible {
        Visible::Start => {
            print_loops(&sections, visible);
            say("");
            print_listing(&sections);
        }
        Visible::End => {
            print_listing(&sections);
            say("");
            print_loops(&sections, visible);
        }
    }
}

fn print_loops(sections: &[Section], visible: Visible) {
    let compared = sections.iter().filter(|section| !section.columns.is_empty()).map(|section| {
        let title = style(format!("The hot loop of {}:", section.name)).cyan().bold();
        let rows = arrange(&section.columns, terminal::width(), visible);
        format!("{title}\n{}", rows.join("\n"))
    });
    say(Vec::from_iter(compared).join("\n\n"));
}

fn print_listing(sections: &[Section]) {
    sections.iter().flat_map(|section| &section.shown).for_each(|function| print(function));
    for section in sections {
        say(format!("{}\n{}", style(section.name).bold(), section.summary.join("\n")));
    }
    tell(LEGEND);
}

fn processor() -> Result<Processor> {
    Processor::here().context("`asm` reads only x86-64 and AArch64")
}

/// It is an error if a function that was asked for by name is missing.
fn ensure_found(only: Option<&str>, shown: &[&Function]) -> Result<()> {
    match (only, shown) {
        (Some(name), []) => bail!(
            "the program has no function {name:?}, or the compiler has inlined it. {HOW_TO_MARK}"
        ),
        _ => Ok(()),
    }
}

/// The hot functions in all Rust files in `folder`, at any depth.
fn hot_functions_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in files_in(folder) {
        if path.extension().is_some_and(|extension| extension == "rs") {
            names.extend(hot_functions(Source::read(&path)?.text()).into_iter().map(String::from));
        }
    }
    Ok(names)
}

/// The names of the functions that are marked `#[inline(never)]`.
fn hot_functions(text: &str) -> Vec<&str> {
    let mut lines = text.lines().map(|line| line.split("//").next().unwrap_or(line));
    let next = || {
        let marked = lines.find(|line| line.contains("#[inline(never)]"))?;
        let mut from_there = [marked].into_iter().chain(&mut lines);
        let (_, rest) = from_there.find_map(|line| line.split_once("fn "))?;
        rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
    };
    std::iter::from_fn(next).collect()
}

/// The assembly that the compiler left with the other parts of `program`.
fn read(program: &Path, processor: Processor) -> Result<Listing> {
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    read_newest(&name, 1, &program.with_file_name(""), processor)
}

/// The assembly of the `count` crates called `name` that were built last. Cargo promises no place
/// for it in `folder`: some versions use `deps/`, and others a folder in `build/`.
fn read_newest(name: &str, count: usize, folder: &Path, processor: Processor) -> Result<Listing> {
    let mut paths = files_in(folder);
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        path.extension().is_some_and(|extension| extension == "s")
            && stem.split('-').next().is_some_and(|without_hash| without_hash == name)
    });
    ensure!(!paths.is_empty(), "the compiler left no assembly in {}", folder.display());
    paths.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());

    let mut listing = Listing::default();
    for path in &paths[paths.len().saturating_sub(count)..] {
        listing.extend(Listing::parse(&String::from_utf8_lossy(&fs::read(path)?), processor));
    }
    Ok(listing)
}

/// At any depth.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn print(function: &Function) {
    say(style(format!("{}:", function.name)).cyan().bold().to_string());
    let loops = function.innermost_loops();
    for (index, line) in function.lines.iter().enumerate() {
        let margin = if loops.iter().any(|body| body.lines.contains(&index)) { '│' } else { ' ' };
        let text = match line {
            Line::Label(label) => style(label).dim().to_string(),
            Line::Instruction(text, None) => format!("    {text}"),
            Line::Instruction(text, Some(_)) => style(format!("  » {text}")).green().to_string(),
        };
        say(format!("{margin} {text}"));
    }
    say("");
}

fn counts(functions: &[&Function]) -> String {
    let widths = || functions.iter().flat_map(|function| function.widths());
    let widest = widths().flatten().max().map(|bits| format!(", up to {bits} bits wide"));
    let (all, vector) = (widths().count(), widths().flatten().count());
    format!("{all:4} instructions, {vector:3} of them vector{}", widest.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_functions_are_those_that_are_marked() {
        let text = "fn cold() {}\n// #[inline(never)]\nfn also_cold() {}\n\
            #[inline(never)] // keeps fn whole\n#[must_use]\npub fn step<S>(s: S) {}\n\
            #[inline(never)] fn row_2() {}\n#[inline(never)]";
        assert_eq!(hot_functions(text), ["step", "row_2"]);
    }
}
