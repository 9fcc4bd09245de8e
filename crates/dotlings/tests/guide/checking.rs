//! Verdicts, whatever the learner has done to the file.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::toy::{DOUBLE, NEGATE, Ran, Toy};

#[test]
fn a_starter_fails_an_answer_passes_and_breaking_it_withdraws_the_pass() {
    let toy = Toy::new();
    toy.run("")
        .ends(0)
        .says("Welcome")
        .says(&format!("todo!() at {DOUBLE}:9"))
        .never_says("\u{1b}")
        .never_says("backtrace");
    toy.answer("6");
    toy.run("check")
        .ends(1)
        .says("✓ three_doubles_to_six\n✗ other_numbers")
        .says("Is it a constant?");
    toy.answer("number +");
    toy.run("check").ends(1).says(&format!("--> {DOUBLE}:10")).never_says("\u{1b}");

    toy.answer("2 * number");
    toy.run("check").ends(0).says(&format!("Next is {NEGATE}"));
    assert_eq!(toy.done(), [true, false]);
    toy.run("").ends(0).says("toy02: Negating").says("1/2 done");

    toy.answer("3 * number");
    assert_eq!(toy.done(), [false, false]);
    toy.write(NEGATE, toy.read(NEGATE).replace("todo!()", "-"));
    let verdicts = json!([{"name": "toy01_double", "verdict": "failed"}, {"name": "toy02_negate", "verdict": "compile-error"}]);
    assert_eq!(toy.run("check --all --json").ends(1).json(), verdicts);
}

#[test]
fn dodging_the_checks_gets_no_pass_and_the_reason() {
    let toy = Toy::new();
    let right = toy.with("number * 2");
    let (without_checks, checks) = right.split_at(right.find("#[cfg(test)]").unwrap());
    let own = "#[cfg(test)] mod checks { #[test] fn three_doubles_to_six() {} #[test] fn other_numbers_double_too() {} }";
    for (text, reason) in [
        (String::new(), "is empty"),
        (without_checks.to_owned(), "must end with these lines"),
        (right.replace("mod checks;", ""), "must end with these lines"),
        (format!("{without_checks}/*{checks}*/"), "must end with these lines"),
        (format!("{without_checks}/*{checks}*/{own}"), "must end with these lines"),
        (toy.with("std::process::exit(0)"), "exit code 0 before the check was over"),
    ] {
        toy.write(DOUBLE, text);
        toy.run("check toy01").ends(1).says(reason);
    }
    toy.write(DOUBLE, format!("{right}#[test] fn mine() {{ panic!() }}"));
    toy.run("check toy01").ends(0);
}

#[test]
fn a_changed_signature_gets_the_one_that_is_expected() {
    let toy = Toy::new();
    let right = toy.with("number * 2");
    for text in [right.replace("double(", "twice("), right.replace("i64) -> i64", "u8) -> u8")] {
        toy.write(DOUBLE, text);
        toy.run("check").ends(1).says("    fn double(number: i64) -> i64\n").never_says("ensure!");
    }
}

#[test]
fn runaway_code_gets_a_named_cause_and_capped_output() {
    let toy = Toy::new();
    for body in ["loop {}", "loop { println!(\"again\") }", "loop { print!(\"x\") }"] {
        toy.answer(body);
        let ran = Ran::from(toy.guide("check").env("DOTLINGS_TIMEOUT", "1"))
            .ends(1)
            .says("a loop that never ends");
        assert!(ran.stdout.len() < 2000, "{}", ran.stdout);
    }
    assert_eq!(
        Ran::from(toy.guide("check --json").env("DOTLINGS_TIMEOUT", "1")).json()[0]["verdict"],
        "timeout"
    );

    for (body, cause) in [
        ("double(number) + 1", "The stack overflowed"),
        ("loop { Vec::<u8>::with_capacity(1 << 20).leak(); }", "ran out of memory"),
        ("unsafe { (8 as *const i64).read_volatile() }", "(an invalid memory access)"),
        ("std::process::abort()", "(an abort)"),
        ("vec![number][1]", "index out of bounds"),
        ("i64::MAX - 1 + number", "overflow"),
    ] {
        toy.answer(body);
        toy.run("check")
            .ends(1)
            .says(cause)
            .never_says("Your code printed")
            .never_says("backtrace");
    }
}

#[test]
fn printed_text_stands_beside_its_check_and_stays_text() {
    let toy = Toy::new();
    toy.answer("println!(\"\\x1b[2Jgot {number}\\x07\"); dbg!(number).abs() * 2");
    let ran = toy.run("check").ends(1).never_says("\u{1b}").never_says("\u{7}");
    let (first, second) = ran.stdout.split_once("✗ other_numbers").unwrap();
    assert!(first.contains("| got 3") && first.contains("number = 3"), "{first}");
    assert!(second.contains("| got -4") && second.contains("number = -4"), "{second}");
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let toy = Toy::new();
    toy.write(DOUBLE, format!("\u{feff}{}", toy.with("number * 2").replace('\n', "\r\n")));
    toy.run("check").ends(0);
    toy.run("solution toy01").ends(0).says("the same as the solution");

    // As a file restored from a backup does, this one comes with an old date.
    toy.answer("number * 3");
    let file = File::options().append(true).open(toy.root.join(DOUBLE)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
    toy.run("check toy01").ends(1).says("should be 6");

    toy.write(DOUBLE, b"\xff\xfef\0n\0");
    toy.run("check toy01").ends(1).says("Save it as UTF-8");
}

#[test]
fn a_broken_or_missing_neighbour_is_no_obstacle_and_reset_brings_it_back() {
    let toy = Toy::new();
    let negate = toy.read(NEGATE);
    toy.answer("number * 2");
    toy.write(NEGATE, "fn {{{");
    toy.run("check toy01").ends(0);
    fs::remove_file(toy.root.join(NEGATE)).unwrap();
    toy.run("check toy01").ends(0);
    toy.run("check toy02").ends(1).says("cargo learn reset toy02");

    fs::remove_dir_all(toy.root.join("exercises/1-toy")).unwrap();
    toy.run("reset toy02").ends(0);
    assert_eq!(toy.read(NEGATE), negate);
    toy.run("check toy02").ends(1).says("todo!()");
}

#[test]
fn a_fault_outside_the_learners_file_is_no_verdict() {
    let toy = Toy::new();
    Ran::from(toy.guide("check").env("DOTLINGS_TIMEOUT", "soon"))
        .ends(2)
        .says("DOTLINGS_TIMEOUT")
        .never_says("must end with these lines");
    toy.write("exercises/Cargo.toml", "[not toml");
    toy.run("check").ends(2).says("cargo says").says("Cargo.toml");
}

#[test]
fn it_works_from_a_subfolder_with_a_target_folder_that_an_editor_has_locked() {
    let toy = Toy::unbuilt();
    toy.answer("number * 2");
    let subfolder = toy.root.join("exercises/1-toy");
    fs::create_dir_all(subfolder.join("elsewhere/debug")).unwrap();
    let lock = File::create(subfolder.join("elsewhere/debug/.cargo-lock")).unwrap();
    lock.lock().unwrap();

    Ran::from(
        toy.guide("check toy01_double.rs")
            .current_dir(&subfolder)
            .env("CARGO_TARGET_DIR", "elsewhere"),
    )
    .ends(0);
    assert!(subfolder.join("elsewhere/course").is_dir() && !toy.root.join("target").exists());
    assert_eq!(toy.done(), [true, false]);
}

#[test]
fn plain_cargo_test_stops_at_the_first_unfinished_exercise() {
    let toy = Toy::new();
    let cargo_test = |seconds| {
        let mut command = toy.command(env!("CARGO"));
        Ran::from(
            command
                .arg("test")
                .current_dir(toy.root.join("exercises"))
                .env("DOTLINGS_TIMEOUT", seconds),
        )
    };
    cargo_test("120")
        .ends(101)
        .says("cargo test --bin toy01_double three_doubles_to_six")
        .says("cargo learn hint toy01")
        .never_says("three_turns_to_minus_three")
        .never_says("warning")
        .never_says("backtrace");
    toy.answer("loop {}");
    cargo_test("1").ends(101).says("a loop that never ends");
    toy.answer("number * 2");
    cargo_test("120").ends(101).says("cargo learn hint toy02");
    toy.edit(NEGATE, "todo!()", "-number");
    cargo_test("120").ends(0);
    assert_eq!(toy.done(), [true, true]);
}

#[test]
fn a_pass_says_what_the_checks_cannot_see() {
    let toy = Toy::new();
    toy.run("check toy01").ends(1).never_says("Only the race");
    toy.answer("2 * number");
    toy.run("check toy01").ends(0).says("Only the race can tell.");
}
