//! Builds the real book, and follows everything that it points at.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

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

/// Builds the book away from the course, as a host would have it.
fn build(reader: serde_json::Value) -> tempfile::TempDir {
    let (output, file) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, reader.to_string()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dotlings-book"));
    let built =
        command.arg(book()).arg(output.path()).arg("--reader").arg(file.path()).output().unwrap();
    assert!(built.status.success(), "{built:?}");
    output
}

fn new_reader() -> serde_json::Value {
    json!({ "chapters": {}, "charts": {} })
}

#[test]
fn every_link_picture_and_listing_of_the_built_book_is_there() {
    let output = build(new_reader());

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
        assert!(
            main.contains("<img") || source.parent().unwrap().ends_with("appendix"),
            "{source:?} has no picture"
        );
        assert!(!main.contains("<details open") && !main.contains("data-module"), "{source:?}");
        assert!(!main.contains("alt=\"\""), "{source:?} has a picture with no alt text");

        for quiz in between(main, "<div class=\"quiz\"", "</details>") {
            // The loop below follows this link with all the others.
            let sections = between(quiz, "class=\"sections\"", "</span>").next().unwrap();
            assert!(sections.contains("href=") && sections.contains('#'), "{source:?}");
            assert!(!quiz.contains("checked"), "{source:?} ticks a quiz's answer");
        }

        let links = between(main, "href=\"", "\"").chain(between(main, "src=\"", "\""));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if let Some((_, in_course)) = file.split_once("../files/") {
                // The learner may have removed their file, so its solution stands in for it.
                let original =
                    in_course.trim_end_matches(".html").replace("exercises/", "solutions/");
                assert!(book().join("..").join(original).is_file(), "{source:?} links to {link}");
            }
            assert!(target.is_file(), "{source:?} links to {link}");
            let has_anchor =
                || fs::read_to_string(&target).unwrap().contains(&format!("id=\"{anchor}\""));
            assert!(anchor.is_empty() || has_anchor(), "{source:?} links to {link}");
        }
    }
}

#[test]
fn the_search_finds_a_chapter_but_not_its_solution_or_its_answer() {
    let output = build(new_reader());
    let read = |path: &str| fs::read_to_string(output.path().join(path)).unwrap();
    let (index, page) = (read("searchindex.js"), read("2-jobs-simd/jobs16_instances.html"));
    for (words, is_found) in [
        ("Most of the cells are dead", true),
        ("GraphicsBuffer", true),
        ("self.offsets.resize", false),
        ("The offsets are 3, 4 and 6", false),
    ] {
        assert!(page.contains(words), "{words}");
        assert_eq!(index.contains(words), is_found, "{words}");
    }

    for list in ["<div class=\"choices\">", "<div class=\"reasons\">"] {
        let list = between(&page, list, "</div>").next().unwrap();
        // The index has no markup, so compare each item's longest piece of plain text.
        let items = between(list, "<li>", "</li>");
        let texts = items.filter_map(|item| between(item, ">", "<").max_by_key(|text| text.len()));
        let texts: Vec<_> = texts.filter(|text| text.len() > 20).collect();
        assert!(!texts.is_empty() && texts.iter().all(|text| !index.contains(text)), "{texts:?}");
    }
}

#[test]
fn every_prediction_and_every_recap_has_a_quiz() {
    let mut predictions = 0;
    let mut without_quiz = Vec::new();
    for page in files(&book().join("src"), "md") {
        let text = fs::read_to_string(&page).unwrap().replace('\r', "");
        let mut parts: Vec<_> = between(&text, "\n## Predict\n", "\n## ").collect();
        predictions += parts.len();
        if page.ends_with("recap.md") {
            parts.push(&text);
        }
        if parts.iter().any(|part| !part.contains("<div class=\"quiz\">")) {
            without_quiz.push(page);
        }
    }
    assert!(predictions > 10);
    assert!(without_quiz.is_empty(), "{without_quiz:#?}");
}

#[test]
fn a_readers_work_is_shown_and_their_words_stay_text() {
    let words = "<script>*a*</script>\n\n# {{#include ../../../Cargo.toml}}";
    let work = json!({ "solved": true, "notes": [words], "charts": [[words, "<svg>mine</svg>"]] });
    let output = build(json!({
        "chapters": { "2-jobs-simd/jobs03_rules.md": work },
        "charts": { "2-jobs-simd/ladder.svg": "<svg>ladder</svg>" },
    }));
    let read = |path: &str| fs::read_to_string(output.path().join(path)).unwrap();
    let charts_in = |page: &str| -> Vec<String> {
        between(&read(page), "src=\"../yours/", "\"")
            .map(|file| read(&format!("yours/{file}")))
            .collect()
    };
    assert_eq!(charts_in("2-jobs-simd/jobs03_rules.html"), ["<svg>mine</svg>"]);
    assert_eq!(charts_in("2-jobs-simd/index.html"), ["<svg>ladder</svg>"]);
    assert_eq!(charts_in("appendix/measured.html"), ["<svg>ladder</svg>"]);
    assert_eq!(read("toc.html").matches('✓').count(), 1);

    let page = read("2-jobs-simd/jobs03_rules.html");
    let yours = between(&page, "From your notebook", "</div>").next().unwrap();
    let note = between(yours, "<li>", "</li>").next().unwrap();
    assert_eq!(note, words.replace('<', "&lt;").replace('>', "&gt;"));
}

#[test]
fn every_rust_listing_is_included_or_compiled_and_every_solution_is_folded() {
    let libraries = fs::read_dir(book().join("../crates")).unwrap();
    let libraries = libraries
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path().join("src/lib.rs")).ok());
    let doc_tests: String = libraries.collect();
    for page in files(&book().join("src"), "md") {
        let text = fs::read_to_string(&page).unwrap();
        let is_doc_test =
            doc_tests.contains(&format!("/{}\")]", page.file_name().unwrap().display()));
        for listing in text.split("```").skip(1).step_by(2) {
            let (language, code) = listing.split_once('\n').unwrap();
            let is_pasted = code.lines().any(|line| {
                !line.contains("{{#include") && line.trim() != ">" && !line.trim().is_empty()
            });
            let is_compiled = is_doc_test && !language.contains("ignore");
            assert!(
                ["sh", "text", "toml"].contains(&language) || !is_pasted || is_compiled,
                "{page:?}: {code}"
            );
        }
        let folded: usize = between(&text, "<details>", "</details>")
            .map(|fold| fold.matches(":solution}}").count())
            .sum();
        assert_eq!(folded, text.matches(":solution}}").count(), "{page:?}");
    }
}

#[test]
fn the_pictures_are_all_shown_and_stay_under_ten_megabytes() {
    let pages = files(&book().join("src"), "md").into_iter().chain([book().join("../README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let pictures = ["png", "svg", "gif"].map(|kind| files(&book().join("src"), kind)).concat();
    for picture in &pictures {
        assert!(
            text.contains(&format!("{})", picture.file_name().unwrap().display())),
            "{picture:?}"
        );
    }
    let bytes: u64 = pictures.iter().map(|path| path.metadata().unwrap().len()).sum();
    assert!(bytes < 10_000_000, "{bytes}");
}
