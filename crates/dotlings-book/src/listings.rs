//! A page for each file of the course that a chapter links to, so that the links work wherever the
//! book is put.

use std::fs;
use std::path::Path;

use mdbook_driver::book::Chapter;

use crate::{Extras, escaped, path_of, way_up};

/// The script that these pages share: its path in the built book, and its text.
pub fn script() -> (String, String) {
    ("file-page.js".to_owned(), include_str!("../../../book/file-page.js").to_owned())
}

/// Points a chapter's links out of the book at such pages.
pub fn relink(chapter: &mut Chapter, course: &Path, extras: &mut Extras) {
    let (from, up) = (path_of(chapter), way_up(&path_of(chapter)));
    // Two more steps lead out of `book/src/`.
    let out = format!("]({up}../../");
    let mut pieces = chapter.content.split(&out);
    let mut content = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (file, rest) = piece.split_once(')').unwrap_or((piece, ""));
        let page = format!("files/{file}.html");
        content += &format!("]({up}{page}){rest}");
        let text =
            fs::read(course.join(file)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let text = text.unwrap_or_else(|error| format!("// This file cannot be read: {error}"));
        let html = include_str!("listing.html")
            .replace("@up", &way_up(&page))
            .replace("@file", &escaped(file))
            .replace("@back", &from.replace(".md", ".html"))
            .replace("@chapter", &escaped(&chapter.name))
            .replace("@text", &escaped(&without_anchors(&text)));
        if extras.iter().all(|(path, _)| *path != page) {
            extras.push((page, html));
        }
    }
    chapter.content = content;
}

/// Drops the comments that mark which lines a chapter includes.
fn without_anchors(code: &str) -> String {
    code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("// ANCHOR")).collect()
}
