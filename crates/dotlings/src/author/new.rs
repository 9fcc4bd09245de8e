//! `author new`: the files of an exercise, wired together. `author verify` lists what is left to write.

use anyhow::{Context, Result, ensure};

use crate::course::{Course, Lesson};
use crate::guide::Guide;
use crate::terminal::{say, tell};
use crate::{files, names};

pub fn new(guide: &Guide, name: &str, title: Option<&str>, lesson: Option<&str>) -> Result<()> {
    let course = guide.course;
    let (id, topic) = name.split_once('_').unwrap_or_default();
    let is_well_formed = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
        && id.contains(|c: char| c.is_ascii_digit())
        && !topic.is_empty();
    ensure!(is_well_formed, "{name:?} is not a name such as ecs04_handles or ecs06b_erasure");
    ensure!(
        course.exercises().all(|exercise| exercise.id() != id),
        "there is an exercise {id} already"
    );
    let lesson = lesson.unwrap_or(names::letters(name));
    let lesson = names::lesson(course, lesson).with_context(|| {
        format!("there is no lesson {lesson:?}; name one with --lesson. A new one needs a crates/NAME/lesson.toml first")
    })?;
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
        (
            format!("crates/{crate_name}/answers/{topic}.toml"),
            fill(include_str!("templates/answers.txt")),
        ),
        (
            format!("crates/{crate_name}/help/{topic}.toml"),
            fill(include_str!("templates/help.txt")),
        ),
        (format!("book/src/{folder}/{name}.md"), fill(include_str!("templates/chapter.txt"))),
    ];
    for (path, _) in &created {
        ensure!(!course.root.join(path).exists(), "{path} exists already");
    }

    // Cargo refuses a package that has no program, and the whole workspace with it, so nobody
    // could write this manifest first and then run the guide.
    let manifest_path = format!("solutions/{folder}/Cargo.toml");
    let manifest = if course.root.join(&manifest_path).exists() {
        course.read(&manifest_path)?
    } else {
        fill(include_str!("templates/manifest.txt"))
    };
    let lesson_path = format!("crates/{crate_name}/lesson.toml");
    let described = course.read(&lesson_path)?;
    // `cargo test` runs the exercises in the order of their names, so everything else does too.
    let next = lesson.exercises.iter().map(|exercise| &*exercise.name).find(|&other| other > name);
    let extended = [
        (
            lesson_path,
            with_table(
                &described,
                &format!("[[exercise]]\nname = \"{name}\"\ntitle = {}\n", toml::Value::from(title)),
                next.map(|next| format!("[[exercise]]\nname = \"{next}\"")),
            ),
        ),
        (
            manifest_path,
            with_table(
                &manifest,
                &format!("[[bin]]\nname = \"{name}_solution\"\npath = \"{name}.rs\"\n"),
                next.map(|next| format!("[[bin]]\nname = \"{next}_solution\"")),
            ),
        ),
        (
            "book/src/SUMMARY.md".to_owned(),
            summary_with(course, lesson, next, &fill("- [@id: @title](@folder/@name.md)"))?,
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

/// A TOML file with one more table: before the text `before` if that is there, or else at the end.
fn with_table(file: &str, table: &str, before: Option<String>) -> String {
    match before.and_then(|before| file.find(&before)) {
        Some(at) => format!("{}{table}\n{}", &file[..at], &file[at..]),
        None => format!("{file}\n{table}"),
    }
}

/// The book's table of contents, with `entry` before the chapter of the `next` exercise, or else
/// after the last page of the lesson. A lesson that has no page yet gets a heading, before the appendix.
fn summary_with(
    course: &Course,
    lesson: &Lesson,
    next: Option<&str>,
    entry: &str,
) -> Result<String> {
    let summary = course.read("book/src/SUMMARY.md")?;
    let mut lines: Vec<&str> = summary.lines().collect();
    let link = format!("({}/", lesson.folder());
    let part = format!("# Lesson {}: {}\n\n{entry}\n", lesson.number, lesson.title);
    let next_link = next.map(|next| format!("{link}{next}.md)"));
    if let Some(at) = next_link.and_then(|link| lines.iter().position(|line| line.contains(&link)))
    {
        lines.insert(at, entry);
    } else if let Some(last_page) = lines.iter().rposition(|line| line.contains(&link)) {
        lines.insert(last_page + 1, entry);
    } else {
        let appendix = lines.iter().position(|&line| line == "# Appendix");
        lines.insert(appendix.unwrap_or(lines.len()), &part);
    }
    Ok(lines.join("\n") + "\n")
}
