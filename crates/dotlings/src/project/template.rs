//! Turning the crate `game-template` into a game that stands alone.

use std::path::PathBuf;

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::new::Files;

const NAME: &str = "game-template";
const FOLDER: &str = "crates/game-template/";
/// The end of the game's manifest. A member of the course's workspace may not have these tables.
const WORKSPACE: &str = "workspace.toml";
/// The book's listings.
const BOOK: &str = "tests/book.rs";
/// How the template's manifest starts the path of a library, also in a comment.
const LIBRARY_PATH: &str = "path = \"../";
/// The folder of the game for [`Libraries::Copied`].
const COPIES: &str = "libraries";
/// The course's files that the game gets as they are.
const SHARED: [&str; 2] = ["Cargo.lock", ".rustfmt.toml"];
/// Cargo, the compiler or Windows refuses a program with one of these names.
const RESERVED: &str =
    "build deps examples incremental gameplay crate self super core std alloc test aux con nul prn";

/// Where the game finds the course's libraries.
pub enum Libraries {
    /// In the course that is this many folders above. The two can then be moved together.
    Above(usize),
    /// In the course that has this root.
    Elsewhere(PathBuf),
    /// There is no course, so the game gets its own copy.
    Copied,
}

pub struct Template<'a> {
    pub course_files: &'a Files,
}

impl Template<'_> {
    /// Whether a game that copies no libraries needs this file of the course.
    pub fn needs(path: &str) -> bool {
        path.starts_with(FOLDER) || SHARED.contains(&path)
    }

    /// All files of a game in a folder with this name.
    pub fn game(&self, folder_name: &str, libraries: &Libraries) -> Result<Files> {
        let manifest = self.text(&format!("{FOLDER}Cargo.toml"))?;
        let mut workspace = self.text(&format!("{FOLDER}{WORKSPACE}"))?;
        let name = package_name(folder_name, &self.text("Cargo.lock")?);
        let root = libraries.root()?;

        let mut files = Files::new();
        for (path, bytes) in self.course_files {
            match path.strip_prefix(FOLDER) {
                Some(WORKSPACE | BOOK) => {}
                Some(inside) => drop(files.insert(inside.to_owned(), without_anchors(bytes))),
                None if SHARED.contains(&&**path) => {
                    drop(files.insert(path.clone(), bytes.clone()))
                }
                None => {}
            }
        }

        let mut readme = self.text(&format!("{FOLDER}README.md"))?.replace(NAME, &name);
        if let Libraries::Copied = libraries {
            files.extend(self.copies(&manifest)?);
            let excluding = format!("[workspace]\nexclude = [\"{COPIES}\"]\n");
            workspace = workspace.replace("[workspace]\n", &excluding);
            readme = readme.replace("cargo learn", "dotlings");
        } else {
            files.insert(".cargo/config.toml".to_owned(), alias(&root).into());
        }
        let manifest = with_paths(&manifest.replace(NAME, &name), &root) + &workspace;
        files.insert("Cargo.toml".to_owned(), manifest.into());
        files.insert("README.md".to_owned(), readme.into());
        Ok(files)
    }

    /// The libraries that `manifest` names, in a workspace from which they inherit their settings.
    fn copies(&self, manifest: &str) -> Result<Files> {
        let libraries = manifest.lines().filter_map(|line| Some(split_at_library(line)?.1));
        let mut wanted = Vec::from_iter(libraries.map(|library| format!("crates/{library}/")));
        // The kit depends on this crate.
        wanted.push("crates/dotlings-numbers/".to_owned());
        wanted.push("LICENSE".to_owned());
        let mut copies = Files::new();
        for (path, bytes) in self.course_files {
            if wanted.iter().any(|start| path.starts_with(start)) {
                copies.insert(format!("{COPIES}/{path}"), bytes.clone());
            }
        }

        let mut root: Table = self.text("Cargo.toml")?.parse()?;
        root.retain(|key, _| key == "workspace");
        let workspace = root.get_mut("workspace").and_then(Value::as_table_mut);
        let workspace = workspace.context("the course's Cargo.toml has no [workspace]")?;
        workspace.retain(|key, _| ["resolver", "package", "dependencies", "lints"].contains(&key));
        workspace.insert("members".to_owned(), vec!["crates/*"].into());
        copies.insert(format!("{COPIES}/Cargo.toml"), root.to_string().into());
        Ok(copies)
    }

    fn text(&self, path: &str) -> Result<String> {
        let bytes = self.course_files.get(path).with_context(|| {
            format!("the course has no {path}; `dotlings update` or `git pull` may bring it")
        })?;
        Ok(String::from_utf8_lossy(bytes).replace("\r\n", "\n"))
    }
}

impl Libraries {
    /// The path from the game to the folder that has `crates/`, with a `/` at its end.
    fn root(&self) -> Result<String> {
        match self {
            Self::Above(depth) => Ok("../".repeat(*depth)),
            Self::Copied => Ok(format!("{COPIES}/")),
            Self::Elsewhere(root) => root
                .to_str()
                .map(|root| format!("{root}/"))
                .with_context(|| format!("cargo needs a UTF-8 path, and {root:?} is not one")),
        }
    }
}

/// A name that cargo accepts, and that no package in the `lock` file has.
fn package_name(folder_name: &str, lock: &str) -> String {
    let lower_case = folder_name.to_ascii_lowercase();
    let words = lower_case.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let is_usable = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !RESERVED.split(' ').any(|reserved| reserved == name)
        && !lock.replace('_', "-").contains(&format!("name = \"{}\"", name.replace('_', "-")));
    match &*name {
        "" => "my-game".to_owned(),
        _ if is_usable => name,
        _ => format!("my-{name}"),
    }
}

/// The text before a library's path, the library's folder, and the text after the path.
fn split_at_library(line: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = line.split_once(LIBRARY_PATH)?;
    let (library, after) = rest.split_once('"')?;
    Some((before, library, after))
}

/// This edits the text, because parsing the manifest would lose its comments.
fn with_paths(manifest: &str, root: &str) -> String {
    let edit = |line: &str| match split_at_library(line) {
        Some((before, library, after)) => {
            format!("{before}path = {}{after}\n", quoted(&format!("{root}crates/{library}")))
        }
        None => format!("{line}\n"),
    };
    manifest.lines().map(edit).collect()
}

/// A `.cargo/config.toml` that makes `cargo learn` work in the game's folder.
fn alias(root: &str) -> String {
    let manifest = format!("{root}Cargo.toml");
    let words = ["run", "--manifest-path", &manifest, "--package", "dotlings", "--"];
    // Only a string can replace the alias of a course above, and only an array can hold a space.
    let command = if manifest.contains(char::is_whitespace) {
        format!("[{}]", words.map(quoted).join(", "))
    } else {
        quoted(&words.join(" "))
    };
    format!("[alias]\nlearn = {command}\n")
}

/// A TOML string on one line, so that it can also stand in a comment. JSON has the same escapes.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Without the comments that mark the book's listings.
fn without_anchors(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .filter(|line| !line.trim_ascii_start().starts_with(b"// ANCHOR"))
        .flatten()
        .copied()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_cargo_accepts() {
        for (folder, name) in [
            ("Space Race!", "space-race"),
            ("snake_2", "snake_2"),
            ("2048", "my-2048"),
            ("build", "my-build"),
            ("rayon_core", "my-rayon_core"),
            ("ゲーム", "my-game"),
        ] {
            assert_eq!(package_name(folder, "name = \"rayon-core\""), name);
        }
    }
}
