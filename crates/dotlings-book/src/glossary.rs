//! Telling the search which page teaches each term of the glossary.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use mdbook_driver::book::Book;

use crate::path_of;

const GLOSSARY: &str = "appendix/glossary.md";
const RANKING: &str = "search-ranking.js";

/// The script that orders the search's results, with the terms that it needs. It goes at the end of
/// the search index, so that no search can run before it.
pub fn ranking(book: &Book, folder: &Path) -> Result<String> {
    let glossary = book.chapters().find(|chapter| path_of(chapter) == GLOSSARY);
    let glossary = glossary.with_context(|| format!("the book has no {GLOSSARY}"))?;
    let terms = serde_json::to_string(&terms(&glossary.content))?;
    let script = folder.join(RANKING);
    let script =
        fs::read_to_string(&script).with_context(|| format!("cannot read {}", script.display()))?;
    Ok(format!("\nwindow.search.glossary = {terms};\n{script}"))
}

/// Each name that a reader may search for, with the address of its page in the built book.
fn terms(glossary: &str) -> Vec<(&str, String)> {
    let mut terms = Vec::new();
    for row in glossary.lines().filter_map(|line| line.strip_prefix("| [")) {
        let Some((term, rest)) = row.split_once("](") else { continue };
        let link = rest.split(')').next().unwrap_or_default().replace(".md", ".html");
        let page =
            link.strip_prefix("../").map_or_else(|| format!("appendix/{link}"), String::from);
        terms.extend(names(term).into_iter().map(|name| (name, page.clone())));
    }
    terms
}

/// A term as it is written, and each name within it. The text in brackets is another name, as in
/// "Struct of arrays (SoA)", unless it only says which meaning is meant, as in "Tile (of Life)".
fn names(term: &str) -> Vec<&str> {
    let (name, brackets) = term.split_once(" (").unwrap_or((term, ""));
    let mut names = vec![term, name];
    names.extend(name.split(", ").flat_map(|part| part.split(" and ")));
    let is_meaning =
        ["a ", "an ", "in ", "of ", "on ", "over "].map(|word| brackets.starts_with(word));
    if !is_meaning.contains(&true) {
        names.extend(brackets.strip_suffix(')'));
    }
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_has_each_name_that_is_in_it() {
        assert_eq!(names("Halo"), ["Halo"]);
        assert_eq!(names("Tile (of Life)"), ["Tile (of Life)", "Tile"]);
        assert_eq!(
            names("Vertical sync (VSync)"),
            ["Vertical sync (VSync)", "Vertical sync", "VSync"]
        );
        assert_eq!(names("L1, L2"), ["L1, L2", "L1", "L2"]);
        assert_eq!(names("Gather and scatter"), ["Gather and scatter", "Gather", "scatter"]);
    }

    #[test]
    fn a_terms_page_is_given_from_the_top_of_the_book() {
        let rows = "| Term |\n| [Lane](../2/lanes.md) | (a) |\n| [Kit](kit.md#draw) | b |";
        let pages = [("Lane", "2/lanes.html".into()), ("Kit", "appendix/kit.html#draw".into())];
        assert_eq!(terms(rows), pages);
    }
}
