//! Keeping solutions and answers out of the search.
//!
//! mdBook indexes all of a page or none of it. So the index comes from a second build, of the book
//! without them. No heading lies in a fold, so its links hold for the real one.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use mdbook_driver::MDBook;
use mdbook_driver::book::Chapter;

use crate::{glossary, path_of, quiz};

const INDEX: &str = "searchindex.js";

/// The search index's path in the built book, and its text.
pub fn index_without(folder: &Path) -> Result<(String, String)> {
    let mut book = MDBook::load(folder)?;
    let output = tempfile::tempdir()?;
    book.config.build.build_dir = output.path().to_owned();
    book.config.set("output.html.print.enable", false)?;
    let texts: Vec<_> = book.book.chapters().map(quiz::questions_only).collect::<Result<_>>()?;
    let mut texts: HashMap<_, _> = book.book.chapters().map(path_of).zip(texts).collect();
    book.book.for_each_chapter_mut(|chapter| {
        chapter.content = without_folds(&texts.remove(&path_of(chapter)).unwrap_or_default());
    });
    book.build()?;
    let index = fs::read_to_string(output.path().join(INDEX))?;
    Ok((INDEX.to_owned(), index + &glossary::ranking(&book.book, folder)?))
}

/// Marks the folds that are in the index. `book/search-folds.js` opens only those.
pub fn mark_searchable(chapter: &mut Chapter) {
    let mut pieces = chapter.content.split("<details>");
    let mut content = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        content +=
            if is_searchable(piece) { "<details class=\"searchable\">" } else { "<details>" };
        content += piece;
    }
    chapter.content = content;
}

fn without_folds(markdown: &str) -> String {
    let mut pieces = markdown.split("<details>");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (fold, rest) = piece.split_once("</details>").unwrap_or((piece, ""));
        if is_searchable(fold) {
            kept += &format!("<details>{fold}</details>");
        }
        kept += rest;
    }
    kept
}

/// Only the folds about Unity give nothing away, and they are what a Unity developer looks for.
fn is_searchable(fold: &str) -> bool {
    fold.split_once("</summary>").is_some_and(|(summary, _)| summary.contains("Unity"))
}
