//! Hints, notes and warnings, as the commands show them.

use std::env::consts::EXE_EXTENSION;

use crate::terminal::{Terminal, in_course};
use crate::toy::{DOUBLE, GUIDE, HELP, Toy};

const NOTE: &str = "A note from the course:\n  The number is whole";
const IGNORED_RESULT: &str = "unused `Result` that must be used";

#[test]
fn notes_and_warnings_go_to_stderr_and_change_no_verdict() {
    let toy = Toy::new();
    toy.answer("number * 2.0");
    let ran = toy.run("check").ends(1).says(NOTE);
    assert!(!ran.stdout.contains("A note"));
    toy.run("check --json").ends(1).never_says("A note");

    toy.answer("let half = number;\n    todo!()");
    toy.run("check").ends(1).never_says("unused");

    let ignoring =
        toy.with("\"1\".parse::<i64>();\n    let (a, b, c) = (1, 2, 3);\n    return number * 2;");
    toy.write(DOUBLE, format!("#![deny(warnings)]\n{ignoring}"));
    // The second time, cargo reuses the build.
    for _ in 0..2 {
        let ran = toy.run("check toy01").ends(0).says(IGNORED_RESULT).never_says("Clippy");
        assert!(ran.stderr.contains(&format!("{DOUBLE}:10")) && !ran.stdout.contains("unused"));
    }

    toy.write(HELP, "[[gap");
    toy.run("check toy01").ends(0).says(&format!("{HELP} is damaged")).says(IGNORED_RESULT);
    toy.run("hint toy01").ends(2).says(&format!("{HELP} is damaged"));
}

/// The terminal on which a command has run to its end.
fn on_a_terminal(toy: &Toy, args: &str) -> Terminal {
    let mut command = in_course(GUIDE, toy, &[]);
    command.args(args.split_whitespace());
    let mut terminal = Terminal::start(command, 80, 100);
    terminal.wait_for_the_end();
    terminal
}

#[test]
fn a_terminal_gets_the_failing_gaps_hint_and_clippys_advice_after_a_pass() {
    let toy = Toy::unbuilt();
    let gap = "fn two() -> i64 {\n    // ANCHOR: todo two.\n    2\n    // ANCHOR_END: todo\n}\n\n";
    toy.edit("solutions/1-toy/toy01_double.rs", "fn main", &format!("{gap}fn main"));
    let entry = "[[gap]]\nname = '`two`'\nchecks = []\nhints = ['How many?', 'Few.', 'Two.']\n";
    toy.write(HELP, toy.read(HELP) + entry);
    toy.run("author sync").ends(0);
    let starter = toy.read(DOUBLE);
    let answer = |double, two| {
        toy.write(DOUBLE, starter.replacen("todo!()", double, 1).replace("todo!()", two));
    };
    for (double, two, expected) in [
        ("number * two()", "todo!()", "Hint 1 of 3 for `two` How many?"),
        ("number + two()", "2", "Hint 1 of 3 for `double` First hint."),
        ("number + two()", "2.0", "Hint 2 of 3 for `two` Few."),
    ] {
        answer(double, two);
        on_a_terminal(&toy, "hint").expect(expected);
    }
    let both = "Hint 2 of 3 for toy01\n  `double`: Second hint.\n  `two`: Few.\n";
    assert_eq!(toy.run("hint").ends(0).stdout, both);

    answer("return number * two();", "2");
    let clippy = toy.command("clippy-driver").arg("--version").output();
    let has_clippy = clippy.is_ok_and(|output| output.status.success());
    let last_words = if has_clippy { "unneeded `return`" } else { "toy01 passed" };
    let screen = on_a_terminal(&toy, "check toy01").expect(last_words).words();
    let (_, after_verdict) = screen.split_once("toy01 passed").unwrap();
    assert_eq!(after_verdict.contains("unneeded `return`"), has_clippy, "{screen}");

    let programs = || {
        let files = std::fs::read_dir(toy.root.join("target/course/debug/deps")).unwrap();
        let dated =
            files.flatten().map(|file| (file.path(), file.metadata().unwrap().modified().unwrap()));
        Vec::from_iter(
            dated.filter(|(path, _)| path.extension().unwrap_or_default() == EXE_EXTENSION),
        )
    };
    let before = programs();
    toy.run("check toy01").ends(0);
    assert_eq!(before.len(), 1, "Clippy leaves no program, and removes none");
    assert_eq!(programs(), before, "the next check builds nothing");
}
