//! The commands that get the course, in a book that knows the address of its repository.
//!
//! A chapter has both wordings. The first is in a comment, so the Markdown reads well as it is:
//!
//! ```text
//! <!-- if repository
//! Run `git clone {{repository}}`.
//! else -->
//! Ask for the address.
//! <!-- end if -->
//! ```

use anyhow::{Context, Result, ensure};
use mdbook_driver::MDBook;
use mdbook_driver::config::Config;

use crate::path_of;

/// mdBook's own setting, which also puts a link to the repository in the menu bar.
const SETTING: &str = "output.html.git-repository-url";

/// Chooses the wording in every chapter.
pub fn apply(book: &mut MDBook) -> Result<()> {
    let address = address(&book.config)?;
    let mut outcome = Ok(());
    book.book.for_each_chapter_mut(|chapter| match fill(&chapter.content, address.as_deref()) {
        Ok(filled) => chapter.content = filled,
        Err(error) => outcome = Err(error.context(format!("in {}", path_of(chapter)))),
    });
    outcome
}

/// The repository's address, if the book was given one.
fn address(config: &Config) -> Result<Option<String>> {
    let address: Option<String> = config.get(SETTING)?;
    let address = address.filter(|address| !address.is_empty());
    if let Some(address) = &address {
        ensure!(
            is_plain(address),
            "{SETTING} is {address:?}, but readers will paste it into a shell. It must start with \
             https:// or http://, and go on with only letters, digits and the characters -._~/:%+"
        );
    }
    Ok(address)
}

/// Whether this is a web address in which no character means anything to a shell or to HTML.
fn is_plain(address: &str) -> bool {
    let rest = address.strip_prefix("https://").or(address.strip_prefix("http://"));
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._~/:%+".contains(c);
    rest.is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_allowed))
}

/// Keeps one of the two wordings, wherever `markdown` has both.
fn fill(markdown: &str, address: Option<&str>) -> Result<String> {
    let mut pieces = markdown.split("<!-- if repository");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (with, rest) = piece.split_once("else -->").context("`else -->` is missing")?;
        let (without, rest) =
            rest.split_once("<!-- end if -->").context("`<!-- end if -->` is missing")?;
        match address {
            Some(address) => filled += &with.replace("{{repository}}", address),
            None => filled += without,
        }
        filled += rest;
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address_from(value: &str) -> Result<Option<String>> {
        let mut config = Config::default();
        config.set(SETTING, value)?;
        address(&config)
    }

    #[test]
    fn one_wording_is_kept() {
        let markdown = "a <!-- if repository get {{repository}} else -->ask<!-- end if --> z";
        assert_eq!(fill(markdown, Some("https://x")).unwrap(), "a  get https://x  z");
        assert_eq!(fill(markdown, None).unwrap(), "a ask z");
    }

    #[test]
    fn a_missing_mark_is_named() {
        let error = |markdown| fill(markdown, None).unwrap_err().to_string();
        assert_eq!(error("<!-- if repository a"), "`else -->` is missing");
        assert_eq!(error("<!-- if repository a else --> b"), "`<!-- end if -->` is missing");
    }

    #[test]
    fn an_address_is_optional() {
        let plain = "https://example.org:8443/~a_b/c-d.git";
        assert_eq!(address_from(plain).unwrap().as_deref(), Some(plain));
        assert_eq!(address_from("").unwrap(), None);
        assert_eq!(address(&Config::default()).unwrap(), None);
    }

    #[test]
    fn an_address_that_would_not_stay_text_is_refused() {
        let endings = ["a b", "a;b", "$(a)", "`a`", "<b>", "\"", "a\nb", "{{#title a}}", "a:b@c"];
        let addresses = endings.map(|ending| format!("https://example.org/{ending}"));
        let others = ["https://", "javascript:a", "--help"];
        for value in addresses.iter().map(String::as_str).chain(others) {
            assert!(address_from(value).unwrap_err().to_string().contains(SETTING), "{value}");
        }
    }
}
