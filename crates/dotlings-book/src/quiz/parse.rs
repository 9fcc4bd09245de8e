//! Reading the quizzes in a chapter. `book/src/appendix/working.md` describes the format.

use std::hash::Hasher;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use fnv::FnvHasher;
use mdbook_markdown::pulldown_cmark::{Event, Tag};
use mdbook_markdown::{MarkdownOptions, new_cmark_parser};

const OPENING: &str = "<div class=\"quiz\">";

/// One quiz. Its texts are Markdown.
pub struct Quiz<'a> {
    /// Where the whole quiz is in the chapter.
    pub range: Range<usize>,
    pub line: usize,
    pub question: &'a str,
    pub choices: Vec<Choice>,
    /// The answer's fold, without its `</details>`.
    pub fold: &'a str,
    /// The sections that teach the idea.
    pub sections: Vec<Link>,
}

pub struct Choice {
    pub text: String,
    /// Why the choice is wrong. The right choice has no reason.
    pub reason: Option<String>,
}

pub struct Link {
    /// Plain text.
    pub text: String,
    pub url: String,
}

impl Quiz<'_> {
    /// The name under which a browser stores the result. It depends on the question, the choices
    /// and which choice is right, but not on any order, numbering or line breaks.
    pub fn id(&self) -> String {
        let mut choices: Vec<_> =
            self.choices.iter().map(|choice| (&choice.text, choice.reason.is_none())).collect();
        choices.sort();
        let mut hasher = FnvHasher::default();
        hasher.write(one_line(without_number(self.question)).as_bytes());
        for (text, is_right) in choices {
            hasher.write(&[b'\n', u8::from(is_right)]);
            hasher.write(text.as_bytes());
        }
        format!("quiz-{:016x}", hasher.finish())
    }
}

/// A recap's question without the `**3.**` in front of it.
fn without_number(question: &str) -> &str {
    match question.strip_prefix("**").and_then(|rest| rest.split_once(".**")) {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => question,
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A piece of Markdown, such as a list, with the pieces inside it.
struct Node<'a> {
    event: Event<'a>,
    range: Range<usize>,
    source: &'a str,
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The nodes up to the end of the enclosing node.
    fn read(
        markdown: &'a str,
        events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>,
    ) -> Vec<Self> {
        let mut nodes = Vec::new();
        while let Some((event, range)) = events.next() {
            let children = match event {
                Event::End(_) => break,
                Event::Start(_) => Self::read(markdown, events),
                _ => Vec::new(),
            };
            nodes.push(Node { event, source: markdown[range.clone()].trim(), range, children });
        }
        nodes
    }

    /// This node and every node inside it, in the order of the text.
    fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    /// The first `[ ]` or `[x]` in this node.
    fn checkbox(&self) -> Option<&Self> {
        self.all().into_iter().find(|node| matches!(node.event, Event::TaskListMarker(_)))
    }

    fn mentions_quiz(&self) -> bool {
        let is_html = |node: &Self| matches!(node.event, Event::Html(_) | Event::InlineHtml(_));
        self.all().into_iter().any(|node| is_html(node) && node.source.contains("class=\"quiz\""))
    }
}

pub fn quizzes(markdown: &str) -> Result<Vec<Quiz<'_>>> {
    let mut events = new_cmark_parser(markdown, &MarkdownOptions::default()).into_offset_iter();
    let blocks = Node::read(markdown, &mut events);
    let mut quizzes: Vec<Quiz> = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let line = || markdown[..block.range.start].matches('\n').count() + 1;
        let is_in_quiz = quizzes.last().is_some_and(|quiz| quiz.range.contains(&block.range.start));
        if block.mentions_quiz() {
            let quiz = quiz(markdown, &blocks[index..], line());
            quizzes.push(quiz.with_context(|| format!("in the quiz on line {}", line()))?);
        } else if !is_in_quiz && block.all().iter().any(|node| node.event == TICK) {
            bail!("the list on line {} has an `[x]`, but is not inside `{OPENING}`", line());
        }
    }
    Ok(quizzes)
}

const TICK: Event = Event::TaskListMarker(true);

/// Reads the quiz that starts at the first of these blocks.
fn quiz<'a>(markdown: &'a str, blocks: &[Node<'a>], line: usize) -> Result<Quiz<'a>> {
    let opening = &blocks[0];
    ensure!(opening.source == OPENING, "`{OPENING}` must stand alone, between blank lines");
    let is_outside = |block: &Node| {
        block.mentions_quiz() || matches!(block.event, Event::Start(Tag::Heading { .. }))
    };
    let blocks = &blocks[1..];
    let blocks = &blocks[..blocks.iter().position(is_outside).unwrap_or(blocks.len())];

    let list = blocks.iter().position(|block| block.checkbox().is_some());
    let list = list.context("there is no list of choices that start with `- [ ]` or `- [x]`")?;
    ensure!(list > 0, "there is no question before the choices");
    let choices: Vec<_> =
        blocks[list].children.iter().map(|item| choice(markdown, item)).collect::<Result<_>>()?;
    let count = choices.len();
    ensure!((3..=4).contains(&count), "it needs 3 or 4 choices, but has {count}");
    let right = choices.iter().filter(|choice| choice.reason.is_none()).count();
    ensure!(right == 1, "exactly one choice must have `[x]`, but {right} do");
    for (index, Choice { text, .. }) in choices.iter().enumerate() {
        let is_new = choices[..index].iter().all(|earlier| earlier.text != *text);
        ensure!(is_new, "the choice \"{text}\" is there twice");
    }

    let fold = &blocks[list + 1..];
    let opens_fold =
        |block: &Node| block.source.starts_with("<details>") && block.source.contains("<summary>");
    ensure!(
        fold.first().is_some_and(opens_fold),
        "the choices must be followed by `<details>` and `<summary>Answer</summary>`"
    );
    let end = fold.iter().position(|block| block.source == "</details>");
    let end = end.context("the answer must end with `</details>`, between blank lines")?;
    let closing = fold.get(end + 1).filter(|block| block.source == "</div>");
    let closing =
        closing.context("the answer must be followed by `</div>`, between blank lines")?;
    let sections = sections(&fold[..end]);
    ensure!(
        !sections.is_empty(),
        "the answer must link to the section that teaches the idea, as `#anchor` or `page.md#anchor`"
    );

    Ok(Quiz {
        range: opening.range.start..closing.range.end,
        line,
        question: markdown[opening.range.end..blocks[list].range.start].trim(),
        choices,
        fold: markdown[fold[0].range.start..fold[end].range.start].trim(),
        sections,
    })
}

fn choice(markdown: &str, item: &Node) -> Result<Choice> {
    let checkbox = item.checkbox();
    let checkbox = checkbox.with_context(|| format!("\"{}\" has no `[ ]`", item.source))?;
    let nested = item.children.iter().find(|node| matches!(node.event, Event::Start(Tag::List(_))));
    let end = nested.map_or(item.range.end, |list| list.range.start);
    let text = markdown.get(checkbox.range.end..end);
    let text = paragraph(text.with_context(|| format!("\"{}\" has no `[ ]`", item.source))?)?;

    let reasons = nested.map_or(&[][..], |list| &list.children);
    let reason = match (checkbox.event == TICK, reasons) {
        (true, []) => None,
        (true, _) => bail!("the right choice, \"{text}\", must have no nested item"),
        (false, [reason]) => {
            let (_bullet, reason) = reason.source.split_once(' ').unwrap_or_default();
            Some(paragraph(reason)?)
        }
        (false, _) => bail!("the wrong choice \"{text}\" needs one nested item that says why"),
    };
    Ok(Choice { text, reason })
}

/// The text of a choice or a reason, on one line.
fn paragraph(text: &str) -> Result<String> {
    let text = text.trim();
    ensure!(!text.is_empty(), "a choice or a reason is empty");
    let is_break = |line: &str| line.trim().is_empty() || line.trim().starts_with("```");
    ensure!(!text.lines().any(is_break), "\"{}\" must be one paragraph", one_line(text));
    Ok(one_line(text))
}

/// An answer's links to sections of the book. The appendix counts only if no chapter is linked.
fn sections(answer: &[Node]) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for node in answer.iter().flat_map(Node::all) {
        if let Event::Start(Tag::Link { dest_url: url, .. }) = &node.event
            && (url.starts_with('#') || url.contains(".md#") && !url.contains("://"))
            && links.iter().all(|link| link.url != **url)
        {
            let pieces = node.all().into_iter().map(|piece| match &piece.event {
                Event::Text(text) | Event::Code(text) => text.as_ref(),
                Event::SoftBreak => " ",
                _ => "",
            });
            links.push(Link { text: pieces.collect(), url: url.to_string() });
        }
    }
    let is_chapter = |link: &Link| !link.url.contains("appendix/");
    if links.iter().any(is_chapter) {
        links.retain(is_chapter);
    }
    links
}
