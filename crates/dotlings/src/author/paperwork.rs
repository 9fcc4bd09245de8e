//! What can be proved of an exercise by reading: its hints, its chapter, and the links between.

use anyhow::Result;

use super::help_files;
use super::known::KnownAnswers;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::judge;

/// What is missing or wrong, a sentence each.
pub fn faults(guide: &Guide, exercise: &Exercise) -> Result<Vec<String>> {
    let course = guide.course;
    let given = guide.marked(exercise)?.given;
    let (chapter_path, name) = (exercise.chapter_path(), &exercise.name);
    let chapter = course.read(&chapter_path).unwrap_or_default();
    let summary = course.read("book/src/SUMMARY.md")?;
    let wrong = KnownAnswers::of(course, exercise)?.wrong;
    let later = course.exercises().skip_while(|other| other.name != *name).nth(1);

    let demands = [
        (
            wrong.len() >= 2,
            format!("it needs two or more wrong answers in {}", exercise.answers_path()),
        ),
        (
            wrong.iter().all(|answer| !answer.says.trim().is_empty()),
            "each wrong answer needs `says`: words of the message that names its cause".to_owned(),
        ),
        (
            given.trim_end().ends_with(&judge::checks_lines(exercise)),
            "it must end with the lines that bring in its checks".to_owned(),
        ),
        (
            given.contains(&format!("../../{chapter_path}")),
            format!("it must link to ../../{chapter_path}"),
        ),
        (!chapter.is_empty(), format!("it needs the chapter {chapter_path}")),
        (
            chapter.contains(&format!("(../../../{})", exercise.path())),
            format!("its chapter must link to ../../../{}", exercise.path()),
        ),
        (
            summary.contains(&format!("({}/{name}.md)", exercise.folder)),
            "its chapter must be in book/src/SUMMARY.md".to_owned(),
        ),
        (
            later.is_none_or(|later| later.lesson != exercise.lesson || later.name > *name),
            "`cargo test` goes by name, so it must sort before the next exercise".to_owned(),
        ),
        (
            course
                .read(&exercise.checks_path())
                .is_ok_and(|checks| checks.contains("#[global_allocator]")),
            format!(
                "{} must declare the kit's CountingAllocator, which limits memory",
                exercise.checks_path()
            ),
        ),
    ];
    let mut faults = help_files::faults(guide, exercise)?;
    faults.extend(demands.into_iter().filter(|(met, _)| !met).map(|(_, fault)| fault));
    Ok(faults)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::course::Course;

    #[test]
    fn every_exercise_of_the_course_has_its_hints_and_its_chapter() {
        let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
        assert!(course.exercises().next().is_some());
        for exercise in course.exercises() {
            assert_eq!(
                faults(&Guide::new(&course, &|| false), exercise).unwrap(),
                [""; 0],
                "{}",
                exercise.name
            );
        }
    }
}
