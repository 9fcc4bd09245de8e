//! Shared code is a real module of one crate. See "Shared code" in the book's `working.md`.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The small courses that the guide's tests run on.
const FIXTURES: [&str; 2] = ["dotlings/tests/toy", "dotlings/tests/stored"];
/// Nothing outside one of these folders may compile a file that is in it.
const CLOSED_FOLDERS: [&str; 4] = ["views", "checks", "given", "tests"];

fn crates() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The Rust files under `folder`. All paths start from `crates/`.
fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(crates().join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if path.ends_with("target") || FIXTURES.iter().any(|fixture| path == Path::new(fixture)) {
            continue;
        }
        if crates().join(&path).is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// Follows each `..`. Returns `None` if that leads out of `crates/`.
fn normalise(path: &Path) -> Option<PathBuf> {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => normal.push(name),
            Component::CurDir => {}
            Component::ParentDir if normal.pop() => {}
            _ => return None,
        }
    }
    Some(normal)
}

/// Whether `file` may have `#[path = "target"]`.
fn may_include(file: &Path, target: &str) -> bool {
    let Some(target) = normalise(&file.with_file_name(target)) else { return false };
    let is_closed = CLOSED_FOLDERS.iter().any(|&name| target.iter().nth(1) == Some(name.as_ref()));
    let shared_parts = if is_closed { 2 } else { 1 };
    file.iter().take(shared_parts).eq(target.iter().take(shared_parts))
}

/// Whether a line declares a module, with any visibility.
fn is_module(line: &str) -> bool {
    line.split(' ').find(|word| !word.starts_with("pub")) == Some("mod")
}

/// The attributes in `text` that break a rule. It relies on the layout that rustfmt gives them.
fn faults(file: &Path, text: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let mut lines = text.lines().map(str::trim);
    while let Some(line) = lines.next() {
        if !line.starts_with("#[") && !line.starts_with("#![") {
            continue;
        }
        let mut attribute = line.to_owned();
        if line.ends_with('(') {
            attribute.extend(lines.by_ref().take_while(|&line| line != ")]"));
        }

        let target = attribute.strip_prefix("#[path").and_then(|rest| rest.split('"').nth(1));
        if target.is_some_and(|target| !may_include(file, target)) {
            faults.push(format!("{}: {attribute} reaches too far", file.display()));
        }

        let mut words = attribute.split(['(', ')', ',']).map(str::trim);
        let names_dead_code = words.any(|word| word == "dead_code" || word == "unused");
        let is_silenced = attribute.contains("allow(") || attribute.contains("expect(");
        let item = lines.clone().find(|line| !line.starts_with(['#', '/']));
        let is_wholesale = attribute.starts_with("#!") || item.is_some_and(is_module);
        if names_dead_code && is_silenced && is_wholesale {
            faults.push(format!("{}: {attribute} covers a whole module", file.display()));
        }
    }
    faults
}

#[test]
fn no_path_leaves_its_crate_and_no_module_allows_dead_code() {
    let files = rust_files(Path::new(""));
    assert!(files.iter().any(|file| file.ends_with("schooling/checks/boids.rs")));
    let mut found = Vec::new();
    for file in files {
        let text = fs::read_to_string(crates().join(&file)).unwrap();
        found.extend(faults(&file, &text));
    }
    assert!(found.is_empty(), "Move the shared code to a `course` module:\n{}", found.join("\n"));
}

#[test]
fn every_program_reads_its_flags_through_the_one_parser_of_numbers() {
    // Only the guide starts the book's builder, and gives it no numbers.
    let is_exempt = |file: &Path| file.starts_with("dotlings-book") || file.ends_with("layout.rs");
    for file in rust_files(Path::new("")).into_iter().filter(|file| !is_exempt(file)) {
        let text = fs::read_to_string(crates().join(&file)).unwrap().replace("flags::parse()", "");
        for call in ["::parse()", "::try_parse()", "get_matches()"] {
            assert!(!text.contains(call), "{}: use `flags::parse()`, not {call}", file.display());
        }
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    for (file, text, is_fault) in [
        ("a/checks/x.rs", "#[path = \"x/model.rs\"]\nmod model;", false),
        ("a/examples/x.rs", "#[path = \"../src/bin/y.rs\"]\nmod y;", false),
        ("a/checks/x.rs", "#[path = \"../../b/checks/y.rs\"]\nmod y;", true),
        ("a/checks/x.rs", "#[path = \"../../../y.rs\"]\nmod y;", true),
        ("a/src/bin/x.rs", "#[path = \"../../views/y.rs\"]\nmod y;", true),
        ("a/src/x.rs", "#[allow(dead_code)]\nstruct Padding(u8);", false),
        ("a/src/x.rs", "#![deny(dead_code)]", false),
        ("a/src/x.rs", "#![allow(dead_code, reason = \"why\")]", true),
        ("a/src/x.rs", "#![expect(\n    unused,\n    reason = \"why\"\n)]", true),
        ("a/src/x.rs", "#[allow(dead_code)]\n#[cfg(test)]\npub(crate) mod y;", true),
    ] {
        assert_eq!(faults(Path::new(file), text).len(), usize::from(is_fault), "{file}: {text}");
    }
}
