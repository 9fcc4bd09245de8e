//! Turning the paths in a text into links that a terminal can open.

use std::env;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// What follows the escape character at both ends of a link. The standard calls it OSC 8.
pub const CODE: &str = "]8;;";
/// How the paths that the guide prints begin, unless they are absolute.
const FOLDERS: [&str; 5] = ["exercises/", "solutions/", "crates/", "book/", ".dotlings"];
const ENCODED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

#[derive(Default)]
pub struct Links {
    /// The course's root, unless links are off.
    root: Option<PathBuf>,
}

impl Links {
    pub fn new(root: &Path) -> Self {
        // VS Code finds paths by itself, and its own links also lead to the right line.
        let is_vs_code = env::var_os("TERM_PROGRAM").is_some_and(|name| name == "vscode");
        Self { root: (!is_vs_code).then(|| root.to_owned()) }
    }

    /// Makes a link of each path that names one of the course's files.
    pub fn add(&self, text: &str) -> String {
        let Some(root) = &self.root else { return text.to_owned() };
        let absolute = root.to_string_lossy();
        let mut linked = String::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let path = path_at_start(rest, &absolute).filter(|path| root.join(path).is_file());
            match path {
                Some(path) => linked.extend([&start(&address(&root.join(path))), path, &end()]),
                None => linked.push(first),
            }
            rest = &rest[path.map_or(first.len_utf8(), str::len)..];
        }
        linked
    }
}

fn path_at_start<'t>(text: &'t str, root: &str) -> Option<&'t str> {
    let rest = FOLDERS.into_iter().chain([root]).find_map(|folder| text.strip_prefix(folder))?;
    let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "/\\._-".contains(c));
    // A full stop at the end belongs to the sentence.
    Some(text[..text.len() - after.len()].trim_end_matches('.'))
}

/// The `file:` address of an absolute path, of Unix or of Windows.
fn address(path: &Path) -> String {
    let path = path.to_string_lossy().replace('\\', "/");
    let before = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{before}{}", utf8_percent_encode(&path, ENCODED))
}

pub fn start(address: &str) -> String {
    format!("\u{1b}{CODE}{address}\u{1b}\\")
}

pub fn end() -> String {
    start("")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    #[test]
    fn only_the_path_of_a_file_becomes_a_link() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("exercises/a.rs");
        files::write(&file, "").unwrap();
        let link = |text: &str| format!("{}{text}{}", start(&address(&file)), end());
        let links = Links { root: Some(root.path().to_owned()) };
        let whole = file.to_str().unwrap();
        assert_eq!(
            links.add(&format!("é exercises/a.rs:3:1 exercises/gone.rs {whole}.")),
            format!("é {}:3:1 exercises/gone.rs {}.", link("exercises/a.rs"), link(whole))
        );
    }

    #[test]
    fn addresses_are_right_for_each_system() {
        for (path, expected) in [
            ("/my cours é/#1.rs", "file:///my%20cours%20%C3%A9/%231.rs"),
            (r"C:\Users\a b\exercises/1.rs", "file:///C:/Users/a%20b/exercises/1.rs"),
            (r"\\server\share\1.rs", "file://server/share/1.rs"),
        ] {
            assert_eq!(address(Path::new(path)), expected);
        }
    }
}
