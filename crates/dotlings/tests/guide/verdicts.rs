//! A verdict is on the text that is there, whatever the dates, the settings and the output.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::toy::{DOUBLE, NEGATE, Ran, Toy};

const HELPER: &str = "exercises/1-toy/helper.rs";
const CHECKS: &str = "crates/toy/checks/double.rs";
const DAY: Duration = Duration::from_secs(86_400);
/// Right, unless the sum is checked for overflow.
const OVERFLOWS: &str = "let zero = std::hint::black_box(255_u8) + 1; number * 2 + zero as i64";

/// Gives a date to a file, or to every file in a folder.
fn set_date(path: &Path, date: SystemTime) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| set_date(&entry.unwrap().path(), date));
    } else {
        File::options().append(true).open(path).unwrap().set_modified(date).unwrap();
    }
}

fn write_with_old_date(toy: &Toy, path: &str, text: &str) {
    toy.write(path, text);
    set_date(&toy.root.join(path), SystemTime::now() - DAY);
}

fn cargo_test(toy: &Toy) -> Command {
    let mut command = toy.command(env!("CARGO"));
    command.arg("test").current_dir(toy.root.join("exercises"));
    command
}

#[test]
fn a_build_dated_in_the_future_hides_no_edit() {
    let toy = Toy::new();
    toy.answer("number * 2");
    toy.run("check toy01").ends(0);
    toy.run("run toy01").ends(0).says("42");
    for (body, says) in [("number * 3", "should be 6"), ("number +", "does not compile")] {
        set_date(&toy.root.join("target/course"), SystemTime::now() + DAY);
        toy.answer(body);
        toy.run("check toy01").ends(1).says(says);
        toy.run("run toy01").never_says("42");
    }
}

#[test]
fn a_change_to_the_checks_is_seen_whatever_its_date_and_no_change_builds_nothing() {
    let toy = Toy::new();
    toy.answer("number * 2");
    toy.run("check toy01").ends(0);
    let dates_of_builds = || {
        let files = fs::read_dir(toy.root.join("target/course/debug/deps")).unwrap();
        let dates = files.map(|file| file.unwrap().metadata().unwrap().modified().unwrap());
        dates.max()
    };
    let built = dates_of_builds();
    toy.run("check toy01").ends(0);
    assert_eq!(dates_of_builds(), built);

    write_with_old_date(&toy, CHECKS, &toy.read(CHECKS).replace("== 6", "== 7"));
    toy.run("check toy01").ends(1);
}

#[test]
fn two_courses_that_share_a_build_folder_each_get_their_own_verdict() {
    let toys = [Toy::new(), Toy::new()];
    let shared = toys[0].root.join("shared target");
    let check = |toy: &Toy| Ran::from(toy.guide("check toy01").env("CARGO_TARGET_DIR", &shared));
    for toy in &toys {
        toy.answer("number * 2");
        check(toy).ends(0);
    }
    write_with_old_date(&toys[0], DOUBLE, &toys[0].with("number * 3"));
    std::thread::scope(|scope| {
        scope.spawn(|| check(&toys[0]).ends(1));
        check(&toys[1]).ends(0);
    });
    write_with_old_date(&toys[1], DOUBLE, &toys[1].with("number * 3"));
    check(&toys[0]).ends(1);
    check(&toys[1]).ends(1);
}

#[test]
fn a_draft_that_is_moved_in_during_the_build_gets_the_verdict() {
    let toy = Toy::new();
    toy.answer("number * 2");
    write_with_old_date(&toy, "exercises/draft", &toy.with("number * 3"));
    let wrapper = toy.program(
        "wrapper",
        r#"let status = std::process::Command::new(&args[1]).args(&args[2..]).status().unwrap();
        if args.concat().contains("toy01") {
            let _ = std::fs::rename("draft", "1-toy/toy01_double.rs");
        }
        std::process::exit(status.code().unwrap());"#,
    );
    Ran::from(toy.guide("check toy01").env("RUSTC_WRAPPER", wrapper)).ends(1).says("should be 6");
}

#[test]
fn a_helper_module_is_part_of_the_answer() {
    let toy = Toy::new();
    let helper = |body: &str| format!("pub fn twice(number: i64) -> i64 {{\n    {body}\n}}\n");
    toy.write(DOUBLE, toy.with("helper::twice(number)") + "mod helper;\n");
    toy.write(HELPER, helper("number * 2"));
    assert_eq!(toy.done(), [true, false]);

    write_with_old_date(&toy, HELPER, &helper("number * 3"));
    assert_eq!(toy.done(), [false, false]);
    toy.run("check toy01").ends(1).says("should be 6");
    toy.write(HELPER, helper("true"));
    toy.run("check toy01").ends(1).says(&format!("--> {HELPER}:2")).never_says("Put back");
    toy.write(HELPER, helper("todo!()"));
    toy.run("check toy01").ends(1).says(&format!("todo!() at {HELPER}:2"));

    toy.write(HELPER, helper("i64::wrapping_mul(number, 2)"));
    toy.edit(
        CHECKS,
        "check(|| ensure!(super::double(3) == 6, \"double(3) should be 6.\"))",
        "check(|| dotlings_kit::check::do_without!(\"wrapping_mul\"))",
    );
    toy.run("check toy01").ends(1).says(&format!("{HELPER}:2 uses `wrapping_mul`"));

    toy.run("reset toy01 --yes").ends(0).says("helper.1.rs");
    assert_eq!(toy.read(".dotlings/backups/helper.1.rs"), toy.read(HELPER));
}

#[test]
fn no_setting_turns_overflow_checks_off() {
    let toy = Toy::new();
    toy.answer(OVERFLOWS);
    let above = toy.root.with_file_name(".cargo");
    fs::create_dir(&above).unwrap();
    let profiles =
        "[profile.dev]\noverflow-checks = false\n[profile.test]\noverflow-checks = false\n";
    fs::write(above.join("config.toml"), profiles).unwrap();
    toy.run("check toy01").ends(1).says("overflow");
    Ran::from(&mut cargo_test(&toy)).ends(101).says("attempt to add with overflow");
    Ran::from(toy.guide("check toy01").env("RUSTFLAGS", "-Coverflow-checks=off"))
        .ends(1)
        .says("overflow checks are turned off");
}

#[test]
fn what_the_learner_prints_changes_no_verdict() {
    let toy = Toy::new();
    toy.answer("std::thread::spawn(|| loop { println!(\"failed\") }); number * 2");
    for _ in 0..10 {
        toy.run("check toy01").ends(0);
    }
    toy.answer("println!(\"passed\\ntest result: ok.\"); std::process::exit(0)");
    toy.run("check toy01").ends(1);
    Ran::from(&mut cargo_test(&toy)).ends(101).says("ended before the check did");

    toy.answer("loop {}");
    Ran::from(toy.guide("check toy01").env("DOTLINGS_TIMEOUT", "1"))
        .ends(1)
        .never_says("Your code printed");
}

#[test]
fn a_generated_case_is_shown_small_with_only_its_own_output() {
    let toy = Toy::new();
    let generated = "#[test]\nfn any_number_doubles() {\n    check(|| {\n\
        dotlings_kit::check::for_all(100, |draw| {\n\
            let number = draw.int(0..=1_000_000);\n\
            ensure!(super::double(number) == 2 * number, \"double({number}) is wrong.\");\n\
        });\n\
        dotlings_kit::check::cannot_see(\"No check can see speed.\");\n});\n}\n";
    toy.write(CHECKS, toy.read(CHECKS) + generated);
    toy.answer("println!(\"got {number}\"); number.min(1000) * 2");
    toy.run("check toy01")
        .ends(1)
        .says("double(1001) is wrong.\n  Your code printed:\n  | got 1001\n\n");
    Ran::from(&mut cargo_test(&toy)).ends(101).says("The program printed:\n  | got 1001\n\n");

    toy.answer("number * 2");
    toy.run("check toy01").ends(0).says("No check can see speed.");
    Ran::from(&mut cargo_test(&toy)).says("No check can see speed.");
}

#[test]
fn a_type_that_the_learner_must_change_is_not_asked_for_unchanged() {
    let toy = Toy::new();
    let with_gap = "enum Way {\n    Up,\n    // ANCHOR: todo add one.\n    Down,\n    // ANCHOR_END: todo\n}\n\nfn main";
    toy.edit("solutions/1-toy/toy01_double.rs", "fn main", with_gap);
    toy.write(DOUBLE, toy.with("number * 2").replace("double(", "twice("));
    toy.run("check toy01").ends(1).says("fn double").never_says("enum Way");
}

#[test]
fn plain_cargo_test_shows_only_the_simplest_failing_check() {
    let toy = Toy::new();
    // By name, `other_numbers_double_too` would come first.
    toy.answer("number * 3");
    Ran::from(&mut cargo_test(&toy)).ends(101).says("should be 6").never_says("should be -8");
    Ran::from(cargo_test(&toy).arg("other_numbers"))
        .ends(101)
        .says("a simpler check fails")
        .says("should be 6")
        .never_says("should be -8");
    toy.answer("6");
    Ran::from(&mut cargo_test(&toy)).ends(101).says("should be -8").says("1 passed; 1 failed");
}

#[test]
fn plain_cargo_test_refuses_a_program_that_is_older_than_its_text() {
    let toy = Toy::new();
    toy.answer("number * 2");
    toy.edit(NEGATE, "todo!()", "-number");
    Ran::from(&mut cargo_test(&toy)).ends(0);
    write_with_old_date(&toy, DOUBLE, &toy.with("number * 3"));
    Ran::from(&mut cargo_test(&toy)).ends(101).says("cargo clean --package exercises-1-toy");
}
