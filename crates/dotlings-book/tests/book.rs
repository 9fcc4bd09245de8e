//! Builds the real book, and follows everything that it points at.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match path.is_dir() {
        true => files(&path, extension),
        false => {
            Vec::from_iter(path.extension().is_some_and(|found| found == extension).then_some(path))
        }
    };
    paths.flat_map(within).collect()
}

/// Every stretch of `text` from `open` to the next `close`.
fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).map(move |rest| rest.split(close).next().unwrap())
}

fn book() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book")
}

#[test]
fn every_link_picture_and_listing_of_the_built_book_is_there() {
    let output = tempfile::tempdir().unwrap();
    let built = Command::new(env!("CARGO_BIN_EXE_dotlings-book"))
        .arg(book())
        .arg(output.path())
        .output()
        .unwrap();
    assert!(built.status.success(), "{built:?}");

    let pages = files(&book().join("src"), "md");
    assert!(pages.len() > 10);
    for source in pages.iter().filter(|page| !page.ends_with("SUMMARY.md")) {
        let page = output
            .path()
            .join(source.strip_prefix(book().join("src")).unwrap())
            .with_extension("html");
        let html =
            fs::read_to_string(&page).unwrap_or_else(|_| panic!("{source:?} is not in SUMMARY.md"));
        let main = between(&html, "<main>", "</main>").next().unwrap();
        // mdBook leaves a missing file's directive in place, and a missing anchor's listing empty.
        assert!(!main.contains("{{#") && !main.contains("ANCHOR: solution"), "{source:?}");
        for listing in between(main, "<pre><code", "</code>") {
            assert!(
                !listing.split_once('>').unwrap().1.trim().is_empty(),
                "{source:?} has an empty listing"
            );
        }
        assert!(!main.contains("alt=\"\""), "{source:?} has a picture with no alt text");

        let links = between(main, "href=\"", "\"").chain(between(main, "src=\"", "\""));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file.strip_prefix("../../../") {
                // The learner may have removed their file, so its solution stands in for it.
                Some(in_course) => {
                    book().join("..").join(in_course.replace("exercises/", "solutions/"))
                }
                None if file.is_empty() => page.clone(),
                None => page.parent().unwrap().join(file),
            };
            assert!(target.is_file(), "{source:?} links to {link}");
            let has_anchor =
                || fs::read_to_string(&target).unwrap().contains(&format!("id=\"{anchor}\""));
            assert!(anchor.is_empty() || has_anchor(), "{source:?} links to {link}");
        }
    }
}
