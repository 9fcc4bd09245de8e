use super::*;

const QUESTION: &str = "**2.** How many ships\nfit?";
const CAP: &str = "- [ ] 128.\n  - That is\n    the cap.\n";
const RIGHT: &str = "- [x] 87.\n";
const ONE: &str = "- [ ] `1`\n  - A chunk is shared.\n";

fn example() -> String {
    format!(
        "# Chunks\n\n<div class=\"quiz\">\n\n{QUESTION}\n\n{CAP}{RIGHT}{ONE}\n\
         <details>\n<summary>Answer</summary>\n\nDivide. See [The `cap`](#the-cap), and \
         [ours](../appendix/measured.md#ecs).\n\n</details>\n\n</div>\n\n## Next\n"
    )
}

fn edited(old: &str, new: &str) -> String {
    assert!(example().contains(old), "{old}");
    example().replace(old, new)
}

/// The pages' texts after `enable`, or its error.
fn enabled(pages: &[(&str, &str)]) -> Result<Vec<String>, String> {
    let mut book = Book::new();
    for (path, text) in pages {
        book.push_item(Chapter::new("Chunks", (*text).to_owned(), path, Vec::new()));
    }
    enable(&mut book).map_err(|error| format!("{error:#}"))?;
    Ok(book.chapters().map(|chapter| chapter.content.clone()).collect())
}

#[test]
fn nothing_before_the_fold_gives_the_answer_away() {
    for text in [example(), example().replace('\n', "\r\n")] {
        let pages = enabled(&[("1/chunk.md", &text)]).unwrap();
        let (shown, folded) = pages[0].split_once("<details>").unwrap();
        let choices = "1. <span>128.</span>\n1. <span>87.</span>\n1. <span>`1`</span>\n";
        assert!(shown.contains(choices) && !shown.contains("cap"), "{shown}");
        assert!(folded.contains("<span>That is the cap.</span>\n1. <span class=\"correct\">"));
    }
}

#[test]
fn the_search_gets_only_the_question() {
    let chapter = Chapter::new("Chunks", example(), "1/chunk.md", Vec::new());
    assert_eq!(questions_only(&chapter).unwrap(), format!("# Chunks\n\n{QUESTION}\n\n## Next\n"));
}

#[test]
fn a_malformed_quiz_is_refused_with_its_page_its_line_and_the_cause() {
    let five = format!("{ONE}{}{}", ONE.replace('1', "2"), ONE.replace('1', "3"));
    for (old, new, cause) in [
        ("\"quiz\">\n\n", "\"quiz\">\n", "must stand alone"),
        (QUESTION, "", "no question"),
        (&*format!("{CAP}{RIGHT}{ONE}"), "- 128.\n", "no list of choices"),
        (ONE, "", "but has 2"),
        (ONE, &*five, "but has 5"),
        (ONE, "- [x] 1\n", "but 2 do"),
        (RIGHT, "- [ ] 87.\n  - No.\n", "but 0 do"),
        (RIGHT, "- 87.\n", "has no `[ ]`"),
        (RIGHT, "- [x] 87.\n  - Yes.\n", "must have no nested item"),
        (RIGHT, "- [x] 87.\n\n  Or so.\n", "must be one paragraph"),
        (RIGHT, "- [x] 128.\n", "is there twice"),
        (ONE, "- [ ] 1\n", "needs one nested item"),
        (ONE, "- [ ] 1\n  - No.\n  - Never.\n", "needs one nested item"),
        ("<details>", "Think.\n\n<details>", "must be followed by `<details>`"),
        ("</details>\n\n", "</details>\n", "must end with `</details>`"),
        ("</div>\n", "", "must be followed by `</div>`"),
        ("#", "", "must link to the section"),
    ] {
        let error = enabled(&[("1/chunk.md", &edited(old, new))]).unwrap_err();
        let place = "1/chunk.md has a malformed quiz: in the quiz on line 3: ";
        assert!(error.starts_with(place) && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_tick_outside_a_quiz_and_a_repeated_quiz_are_refused() {
    let error = enabled(&[("1/a.md", &edited("<div class=\"quiz\">", ""))]).unwrap_err();
    assert!(error.starts_with("1/a.md") && error.contains("is not inside"), "{error}");
    let error = enabled(&[("1/a.md", &example()), ("2/b.md", &example())]).unwrap_err();
    assert_eq!(error, "2/b.md: the quiz on line 3 repeats a quiz in 1/a.md");
}

#[test]
fn a_quiz_in_a_listing_stays_as_it_is() {
    let listing = format!("```text\n{}```\n", example());
    assert_eq!(enabled(&[("1/index.md", &listing)]).unwrap(), [listing]);
}

#[test]
fn an_id_survives_reordering_but_not_another_question() {
    let id = |text: &str| parse::quizzes(text).unwrap()[0].id();
    // Readers' browsers have stored results under ids that were calculated in this way.
    assert_eq!(id(&example()), "quiz-86452ee02d73b833");
    for (old, new, is_same) in [
        (&*format!("{CAP}{RIGHT}"), &*format!("{RIGHT}{CAP}"), true),
        ("**2.**", "**11.**", true),
        ("# Chunks", "# Other\n\nMore text.", true),
        ("ships\nfit", "ships fit", true),
        ("Divide.", "Count.", true),
        ("ships", "fish", false),
        ("87.", "88.", false),
        (&*format!("{CAP}{RIGHT}"), "- [x] 128.\n- [ ] 87.\n  - No.\n", false),
    ] {
        assert_eq!(id(&edited(old, new)) == id(&example()), is_same, "{new}");
    }
}

#[test]
fn a_lessons_score_is_in_its_recap_or_else_in_its_opening_page() {
    let blank = "# Title\n\n## Last\n";
    let pages = enabled(&[
        ("1/index.md", blank),
        ("1/chunk.md", &example()),
        ("1/recap.md", blank),
        ("2/index.md", blank),
        ("2/fish.md", &edited("ships", "fish")),
    ])
    .unwrap();
    let counts: Vec<_> = pages.iter().map(|page| page.matches("data-quiz").count()).collect();
    assert_eq!(counts, [0, 0, 1, 1, 0]);
    let section =
        format!("<a href=\"{}\">The cap</a></span>", crate::escaped("chunk.html#the-cap"));
    assert!(pages[2].contains(&section) && pages[2].ends_with("\n\n## Last\n"), "{}", pages[2]);
}
