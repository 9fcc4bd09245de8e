//! The author's commands.

use crate::toy::{DOUBLE, HELP, Toy};

const ANSWERS: &str = "crates/toy/answers/double.toml";

#[test]
fn verify_passes_a_sound_course_and_finds_each_kind_of_fault() {
    let toy = Toy::new();
    toy.run("author verify").ends(0).says("Exercises: 2. Answers judged: 10. Faults: 0.");

    toy.edit(HELP, ", \"Third hint.\"", "");
    toy.edit(ANSWERS, "number + 2", "2 * number");
    toy.edit(ANSWERS, "Is it a constant?", "something else");
    toy.edit(ANSWERS, "number + number", "number +");
    toy.write("book/src/1-toy/toy01_double.md", "No link.");
    let faulty = "    // ANCHOR: starter let Shouted = 1; Shouted\n    -number + 1";
    toy.edit("solutions/1-toy/toy02_negate.rs", "    -number", faulty);
    toy.run("author verify")
        .ends(1)
        .says("the gap \"`double`\" needs three hints")
        .says("toy01_double: its chapter must link")
        .says("the wrong answer \"adding\" passes")
        .says("fails without saying \"something else\"")
        .says("the right answer \"a sum\" does not compile")
        .says("toy02_negate.rs is not what `cargo learn author sync` writes")
        .says("toy02_negate: the starter has a warning")
        .says("toy02_negate: the solution does not pass");

    let note = |edit| format!("[[note]]\nsays = ['never']\ntext = 'Text.'\nedits = [{edit}]\n");
    let edits = ["['* 2', '* 3']", "['* 2', '* 2.5']", "['* 2', '* two']", "['absent', '']"];
    toy.write(HELP, toy.read(HELP) + &edits.map(note).concat());
    toy.run("author verify toy --help-files")
        .ends(1)
        .says("the answer of note 2 compiles")
        .says("the answer of note 3 gets note 1")
        .says("the answer of note 4 gets no note. Its first error is:\nerror[E0425]")
        .says("the answer of note 5 edits \"absent\", which occurs 0 times")
        .says("Exercises: 2. Answers judged: 4. Faults: 5.");
}

#[test]
fn a_new_exercise_is_wired_in_and_sync_keeps_a_copy_of_what_it_replaces() {
    let toy = Toy::new();
    toy.answer("my own work");
    toy.run("author new ../up").ends(2).says("not a name");
    toy.run("author new toy02_again").ends(2).says("already");
    toy.run("author new toy03_third --title Third").ends(0).says("toy01_double.1.rs");
    assert_eq!(toy.read(DOUBLE), toy.starter);
    assert_eq!(toy.read(".dotlings/backups/toy01_double.1.rs"), toy.with("my own work"));

    toy.run("author verify third")
        .ends(1)
        .says("three hints")
        .says("two or more wrong")
        .says("Answers judged: 2. Faults: 2.");
}

#[test]
fn the_first_exercise_of_a_lesson_brings_its_package_and_its_part_of_the_book() {
    let toy = Toy::new();
    let inherited = "edition = \"2024\"\nrust-version = \"1.94\"\nlicense = \"MIT\"";
    toy.edit("Cargo.toml", "[workspace.package]", &format!("[workspace.package]\n{inherited}"));
    toy.write("book/src/SUMMARY.md", toy.read("book/src/SUMMARY.md") + "\n# Appendix\n");
    toy.run("author new path01_steps --lesson 2").ends(2).says("lesson.toml first");

    std::fs::create_dir_all(toy.root.join("crates/paths/src")).unwrap();
    toy.write("crates/paths/Cargo.toml", "[package]\nname = \"paths\"\nedition = \"2024\"\n");
    toy.write("crates/paths/src/lib.rs", "");
    toy.write("crates/paths/lesson.toml", "number = 2\ntitle = \"Paths\"\n");
    toy.run("author new path01_steps --lesson 2").ends(0);
    toy.run("author new path02_turns").ends(0);

    let part = "\n\n# Lesson 2: Paths\n\n- [path01: steps](2-paths/path01_steps.md)\n\
                - [path02: turns](2-paths/path02_turns.md)\n\n# Appendix\n";
    assert!(toy.read("book/src/SUMMARY.md").ends_with(part));
    toy.run("author verify path01").ends(1).says("Answers judged: 2. Faults: 2.");
}

#[test]
fn figures_are_drawn_by_the_lessons_programs() {
    let toy = Toy::new();
    toy.run("author figures").ends(0);
    assert_eq!(toy.read("book/src/1-toy/drawn.png"), "pixels");
}
