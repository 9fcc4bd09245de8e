//! `author new`: the files of an exercise, wired together. `author verify` lists what is left to write.

use anyhow::{Context, Result, ensure};

use crate::course::Course;
use crate::guide::Guide;
use crate::terminal::{say, tell};
use crate::{files, names};

pub fn new(guide: &Guide, name: &str, title: Option<&str>, lesson: Option<&str>) -> Result<()> {
    let course = guide.course;
    let (id, topic) = name.split_once('_').unwrap_or_default();
    let is_well_formed = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
        && id.ends_with(|c: char| c.is_ascii_digit())
        && !topic.is_empty();
    ensure!(is_well_formed, "{name:?} is not a name such as ecs04_handles");
    ensure!(
        course.exercises().all(|exercise| exercise.id() != id),
        "there is an exercise {id} already"
    );
    let lesson = lesson.unwrap_or(names::letters(name));
    let lesson = names::lesson(course, lesson)
        .with_context(|| format!("there is no lesson {lesson:?}; name one with --lesson"))?;
    let title = title.unwrap_or(topic);
    ensure!(!title.contains(char::is_control), "a title is one line");

    let (folder, crate_name) = (lesson.folder(), &lesson.name);
    let fill = |template: &str| {
        let fields = [
            ("@name", name),
            ("@id", id),
            ("@topic", topic),
            ("@folder", &folder),
            ("@crate", crate_name),
            ("@title", title),
        ];
        fields.iter().fold(template.to_owned(), |text, (field, value)| text.replace(field, value))
    };
    let created = [
        (format!("solutions/{folder}/{name}.rs"), fill(include_str!("templates/solution.txt"))),
        (
            format!("crates/{crate_name}/checks/{topic}.rs"),
            fill(include_str!("templates/checks.txt")),
        ),
        (format!("book/src/{folder}/{name}.md"), fill(include_str!("templates/chapter.txt"))),
    ];
    for (path, _) in &created {
        ensure!(!course.root.join(path).exists(), "{path} exists already");
    }

    let appended = |path: String, more: String| course.read(&path).map(|text| (path, text + &more));
    let extended = [
        appended(
            format!("crates/{crate_name}/lesson.toml"),
            format!(
                "\n[[exercise]]\nname = \"{name}\"\ntitle = {}\nhints = []\n",
                toml::Value::from(title)
            ),
        )?,
        appended(
            format!("solutions/{folder}/Cargo.toml"),
            format!("\n[[bin]]\nname = \"{name}_solution\"\npath = \"{name}.rs\"\n"),
        )?,
        (
            "book/src/SUMMARY.md".to_owned(),
            summary_with(course, &folder, &fill("- [@id: @title](@folder/@name.md)"))?,
        ),
    ];
    for (path, text) in created.iter().chain(&extended) {
        files::write(&course.root.join(path), text)?;
        say(format!("wrote {path}"));
    }

    super::sync(&Guide::new(&Course::load(&course.root)?, guide.stop))?;
    tell(format!("`cargo learn author verify {id}` lists what is left to write."));
    Ok(())
}

/// The book's table of contents, with `entry` after the last page of the lesson.
fn summary_with(course: &Course, folder: &str, entry: &str) -> Result<String> {
    let summary = course.read("book/src/SUMMARY.md")?;
    let mut lines: Vec<&str> = summary.lines().collect();
    let last_page = lines.iter().rposition(|line| line.contains(&format!("({folder}/")));
    lines.insert(last_page.map_or(lines.len(), |at| at + 1), entry);
    Ok(lines.join("\n") + "\n")
}
