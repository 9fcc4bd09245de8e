//! `mdbook build`, and what mdBook alone cannot do. `cargo learn book` runs it.

mod glossary;
mod listings;
mod live;
mod quiz;
mod reader;
mod repository;
mod spoilers;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use mdbook_driver::MDBook;
use mdbook_driver::book::Chapter;

use crate::reader::Reader;

/// Builds the book, and prints the folder that it wrote.
#[derive(Parser)]
struct Flags {
    /// The folder with book.toml
    book: PathBuf,
    /// Where to write [default: book/ in that folder]
    output: Option<PathBuf>,
    /// The live figures, as WebAssembly
    #[arg(long)]
    live: Option<PathBuf>,
    /// What the reader has solved and measured, as JSON
    #[arg(long)]
    reader: Option<PathBuf>,
}

/// Files to put beside the pages: each a path in the built book, and its text.
type Extras = Vec<(String, String)>;

fn main() -> Result<()> {
    let flags = Flags::parse();
    let mut book = MDBook::load(&flags.book)?;
    if let Some(output) = &flags.output {
        book.config.build.build_dir = std::path::absolute(output)?;
    }
    let reader: Reader = match &flags.reader {
        Some(path) => {
            serde_json::from_slice(&read(path)?).context("the reader's file is damaged")?
        }
        None => Reader::default(),
    };
    repository::apply(&mut book)?;
    quiz::enable(&mut book.book)?;
    let search_index = spoilers::index_without(&flags.book)?;

    let mut extras = vec![listings::script()];
    if let Some(module) = &flags.live {
        extras.push(live::script(&read(module)?));
    }
    book.book.for_each_chapter_mut(|chapter| {
        listings::relink(chapter, &flags.book.join(".."), &mut extras);
        reader.annotate(chapter, &mut extras);
        spoilers::mark_searchable(chapter);
        if flags.live.is_some() {
            live::enable(chapter);
        }
    });
    book.build()?;

    let output = book.build_dir_for("html");
    for (path, text) in extras.into_iter().chain([search_index]) {
        let path = output.join(path);
        let folder = fs::create_dir_all(path.parent().unwrap_or(&output));
        folder
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("{}", output.display());
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A chapter's path in `book/src/`, with `/` on every system.
fn path_of(chapter: &Chapter) -> String {
    chapter.path.as_deref().unwrap_or(Path::new("")).to_string_lossy().replace('\\', "/")
}

/// The way up from a page of the built book to its top folder.
fn way_up(page: &str) -> String {
    "../".repeat(page.matches('/').count())
}

/// Text that stays text in HTML, in Markdown, and among mdBook's `{{#directives}}`.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        ' ' | ',' | '.' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ if c.is_control() && !c.is_ascii_whitespace() => " ".to_owned(),
        _ => format!("&#{};", u32::from(c)),
    };
    text.chars().map(escape).collect()
}
