//! `author figures`: the book's pictures come from the course's own programs.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::guide::{Guide, Purpose};
use crate::process;
use crate::terminal::say;

pub fn figures(guide: &Guide) -> Result<()> {
    for lesson in &guide.course.lessons {
        for figure in &lesson.figures {
            let program =
                match lesson.exercises.iter().find(|exercise| exercise.name == figure.program) {
                    Some(exercise) => guide.build_solution(exercise, Purpose::Screen)?,
                    None => guide.build_demo(&figure.program)?,
                };
            let path = format!("book/src/{}/{}", lesson.folder(), figure.file);
            let mut command = Command::new(program);
            command.current_dir(&guide.course.root).args(&figure.args).args(["--picture", &path]);
            let (status, printed) = process::capture(command, None, guide.stop)?;
            ensure!(
                status.is_some_and(|status| status.success()),
                "cannot draw {path}:\n{printed}"
            );
            say(format!("drew {path}"));
        }
    }
    Ok(())
}
