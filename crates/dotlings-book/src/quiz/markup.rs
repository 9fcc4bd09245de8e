//! What stands in the built book for a quiz, and for a lesson's score.
//!
//! All that gives an answer away is inside the fold, so a quiz also works with no JavaScript.

use mdbook_driver::book::Chapter;

use super::parse::{Link, Quiz};
use crate::{escaped, path_of};

pub fn quiz(quiz: &Quiz) -> String {
    let mut choices = String::new();
    let mut reasons = String::new();
    // A `<span>` keeps a text such as "87." from starting another list.
    for choice in &quiz.choices {
        choices += &format!("1. <span>{}</span>\n", choice.text);
        reasons += &match &choice.reason {
            Some(reason) => format!("1. <span>{reason}</span>\n"),
            None => "1. <span class=\"correct\">This is the right choice.</span>\n".to_owned(),
        };
    }
    let Quiz { question, fold, .. } = quiz;
    let id = quiz.id();
    let sections = links(&quiz.sections, "");
    format!(
        "<div class=\"quiz\" id=\"{id}\">\n\n\
         <div class=\"question\" id=\"{id}-question\">\n\n{question}\n\n</div>\n\n\
         <div class=\"choices\">\n\n{choices}\n</div>\n\n\
         {fold}\n\n\
         <div class=\"reasons\">\n\n{reasons}\n</div>\n\n\
         <div hidden>{sections}</div>\n\n\
         </details>\n\n\
         </div>\n"
    )
}

/// A list item for each of a chapter's quizzes, with links that hold anywhere in its folder.
pub fn entries(chapter: &Chapter, quizzes: &[Quiz]) -> String {
    let path = path_of(chapter);
    let file = path.rsplit('/').next().unwrap_or_default();
    let entry = |(quiz, number): (&Quiz, usize)| {
        let id = quiz.id();
        let text = match quizzes.len() {
            1 => chapter.name.clone(),
            _ => format!("{}, question {number}", chapter.name),
        };
        let link = link(&Link { text, url: format!("#{id}") }, file);
        format!("<li data-quiz=\"{id}\">{link}{}</li>\n", links(&quiz.sections, file))
    };
    quizzes.iter().zip(1..).map(entry).collect()
}

pub fn score(entries: &str) -> String {
    format!(
        "\n## Your quiz score\n\n\
         <div class=\"score\">\n\
         <p>The book needs JavaScript to score this lesson's quizzes. Without it, choose your \
         answer first, and then open the folded section under the question.</p>\n\
         <ul hidden>\n{entries}</ul>\n\
         </div>\n"
    )
}

fn links(sections: &[Link], file: &str) -> String {
    let links: Vec<String> = sections.iter().map(|section| link(section, file)).collect();
    format!("<span class=\"sections\">{}</span>", links.join(", "))
}

/// A link that was written in `file`, for use in another page of the same folder.
fn link(Link { text, url }: &Link, file: &str) -> String {
    let url = if url.starts_with('#') { format!("{file}{url}") } else { url.clone() };
    format!("<a href=\"{}\">{}</a>", escaped(&url.replace(".md#", ".html#")), escaped(text))
}
