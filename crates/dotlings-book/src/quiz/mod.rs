//! Scored quizzes: checking how they are written, and marking them up for `book/quiz.js`.

mod markup;
mod parse;

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use mdbook_driver::book::{Book, Chapter};

use self::parse::Quiz;
use crate::path_of;

/// Marks up every quiz, and adds each lesson's score to the lesson's recap.
pub fn enable(book: &mut Book) -> Result<()> {
    let mut pages = HashMap::new();
    let mut page_of_id = HashMap::new();
    // For each page that shows a score, the entries of its lesson's quizzes.
    let mut scores: HashMap<String, String> = HashMap::new();
    for chapter in book.chapters() {
        let path = path_of(chapter);
        let quizzes = quizzes_in(chapter)?;
        for quiz in &quizzes {
            if let Some(other) = page_of_id.insert(quiz.id(), path.clone()) {
                bail!("{path}: the quiz on line {} repeats a quiz in {other}", quiz.line);
            }
        }
        if let Some(page) = score_page(book, &path) {
            *scores.entry(page).or_default() += &markup::entries(chapter, &quizzes);
        }
        pages.insert(path, replaced(&chapter.content, &quizzes, markup::quiz));
    }
    book.for_each_chapter_mut(|chapter| {
        let path = path_of(chapter);
        let mut content = pages.remove(&path).unwrap_or_default();
        if let Some(entries) = scores.get(&path).filter(|entries| !entries.is_empty()) {
            // The last section leads on to the next lesson, so it stays last.
            let place = content.rfind("\n## ").unwrap_or(content.len());
            content.insert_str(place, &markup::score(entries));
        }
        chapter.content = content;
    });
    Ok(())
}

/// A chapter's text, with only the question left of each quiz.
pub fn questions_only(chapter: &Chapter) -> Result<String> {
    Ok(replaced(&chapter.content, &quizzes_in(chapter)?, |quiz| format!("{}\n", quiz.question)))
}

fn quizzes_in(chapter: &Chapter) -> Result<Vec<Quiz<'_>>> {
    parse::quizzes(&chapter.content)
        .with_context(|| format!("{} has a malformed quiz", path_of(chapter)))
}

/// The recap of this page's lesson, or the opening page of a lesson that has no recap.
fn score_page(book: &Book, path: &str) -> Option<String> {
    let (lesson, _) = path.rsplit_once('/')?;
    let candidates = [format!("{lesson}/recap.md"), format!("{lesson}/index.md")];
    candidates.into_iter().find(|page| book.chapters().any(|chapter| path_of(chapter) == *page))
}

fn replaced(markdown: &str, quizzes: &[Quiz], replacement: impl Fn(&Quiz) -> String) -> String {
    let mut text = markdown.to_owned();
    for quiz in quizzes.iter().rev() {
        text.replace_range(quiz.range.clone(), &replacement(quiz));
    }
    text
}

#[cfg(test)]
mod tests;
