//! The learner's other commands, and the progress that they share.

use std::process::Stdio;

use serde_json::json;

use crate::toy::{DOUBLE, Ran, Toy};

const PROGRESS: &str = ".dotlings/progress.json";

#[test]
fn every_spelling_of_a_name_gets_the_next_hint_and_a_slip_gets_the_nearest_names() {
    let toy = Toy::new();
    toy.run("hint toy01_double").ends(0).says("First hint").never_says("Second");
    toy.run("hint TOY01").ends(0).says("Second hint").never_says("Third");
    toy.run("hint double").ends(0).says("Third hint").never_says("First");
    toy.run(&format!("hint {DOUBLE}")).ends(0).says("First hint").says("--reveal");
    toy.run("hint nagate").ends(2).says("The nearest: toy02_negate");
    toy.run("demo repeet").ends(2).says("The nearest: repeat");
    let first = json!({"name": "toy01_double", "lesson": "toy", "path": DOUBLE, "done": false});
    assert_eq!(toy.run("list --json").json()[0], first);
}

#[test]
fn start_moves_the_current_exercise_and_the_solution_waits_for_a_pass() {
    let toy = Toy::new();
    toy.run("start negate").ends(0).says("toy02: Negating");
    toy.run("solution").ends(1).says("toy02 --reveal").never_says("-number");
    toy.run("solution --reveal")
        .ends(0)
        .says("-     todo!()\n+     -number\n")
        .never_says("ANCHOR");
    toy.run("start 1").ends(0).says("toy01: Doubling");
    toy.answer("number + number");
    toy.run("solution")
        .ends(0)
        .says("-     number + number\n+     number * 2\n")
        .never_says("TODO");
}

#[test]
fn reset_asks_first_and_keeps_every_old_file() {
    let toy = Toy::new();
    toy.answer("first try");
    toy.run("reset toy01").ends(2).says("--yes");
    assert_eq!(toy.read(DOUBLE), toy.with("first try"));
    toy.run("reset toy01 --yes").ends(0).says("toy01_double.1.rs");
    toy.answer("second try");
    toy.run("reset toy01 --yes").ends(0).says("toy01_double.2.rs");

    assert_eq!(toy.read(DOUBLE), toy.starter);
    assert_eq!(toy.read(".dotlings/backups/toy01_double.1.rs"), toy.with("first try"));
    assert_eq!(toy.read(".dotlings/backups/toy01_double.2.rs"), toy.with("second try"));
}

#[test]
fn progress_survives_two_guides_and_a_damaged_file() {
    let toy = Toy::new();
    toy.answer("number * 2");
    toy.edit(crate::toy::NEGATE, "todo!()", "-number");
    let guides = ["check toy01", "check toy02"]
        .map(|args| toy.guide(args).stdout(Stdio::null()).spawn().unwrap());
    assert!(guides.map(|mut guide| guide.wait().unwrap().success()) == [true; 2]);
    let whole = toy.read(PROGRESS);
    assert_eq!(whole.matches("\"passed\": true").count(), 2);

    for (number, damaged) in (1..).zip([&whole[..40], "", "{\"version\": 1, \"exercises\": 5}"]) {
        toy.write(PROGRESS, damaged);
        toy.run("list").ends(0).says("set aside").says("2/2 done");
        assert_eq!(toy.read(&format!(".dotlings/backups/progress.{number}.json")), damaged);
    }

    let newer = "{\"version\": 2}";
    toy.write(PROGRESS, newer);
    toy.run("hint").ends(2).says("newer Dotlings");
    assert_eq!(toy.read(PROGRESS), newer);
}

#[test]
fn run_and_demo_pass_on_arguments_and_exit_codes() {
    let toy = Toy::new();
    toy.run("run").ends(101).says("`cargo learn check toy01` may say why");
    toy.answer("number +");
    toy.run("run").ends(1).says("does not compile");
    toy.answer("number * 3");
    toy.run("run toy01 -- --flag").ends(0).says("63 Some(\"--flag\")");
    toy.run("demo repeat --size 5 --help").ends(7).says(r#"["--size", "5", "--help"]"#);
}

#[test]
fn only_right_answers_get_a_time() {
    let toy = Toy::new();
    toy.run("race toy02").ends(2).says("These have: toy01");
    toy.answer("number * 3");
    assert_eq!(toy.run("race --json").ends(1).json()["ratio"], json!(null));
    toy.answer("if number < 100 { number * 2 } else { 0 }");
    toy.run("race toy01").ends(1).says("differs from the solution's").never_says(" ms");

    toy.answer("number + number");
    let result = toy.run("race toy01 --json").ends(0).json();
    let [low, ratio, high] =
        [&result["spread"][0], &result["ratio"], &result["spread"][1]].map(|n| n.as_f64().unwrap());
    assert!(0.0 < low && low <= ratio && ratio <= high, "{result}");
    assert_eq!(toy.done(), [true, false]);
    let notebook = toy.run("notebook --json").json();
    assert_eq!([&notebook[2]["kind"], &notebook[3]], [&json!("race"), &json!(null)]);
    assert!((notebook[2]["value"].as_f64().unwrap() / ratio - 1.0).abs() < 1e-9);
}

#[test]
fn the_ladder_times_our_programs_whatever_the_learners_do() {
    let toy = Toy::new();
    let rungs = toy.run("ladder --json").ends(0).json();
    assert_eq!([&rungs[0]["label"], &rungs[1]["label"]], ["First", "Again"]);
    assert_eq!(rungs[0]["speed_up"], 1.0);
    toy.run("notebook").ends(0).says("ladder_1, Again: ");
    toy.run("ladder 9").ends(2).says("These are: 1-toy");

    let on_its_own_rung = r#"|n| (*n, std::env::var("DOTLINGS_LADDER").ok()));"#;
    toy.edit("solutions/1-toy/toy01_double.rs", "|n| *n);", on_its_own_rung);
    toy.run("ladder").ends(2).says("gives a different result");
}

#[cfg(unix)]
#[test]
fn a_killed_reset_leaves_nothing_beside_the_exercise() {
    use std::fs;
    use std::os::unix::process::ExitStatusExt;

    let toy = Toy::new();
    let count_files = || fs::read_dir(toy.root.join("exercises/1-toy")).unwrap().count();
    fs::remove_file(toy.root.join(DOUBLE)).unwrap();
    let before = count_files();

    // The limit on a file's size kills the guide when it writes its first byte.
    let script = "ulimit -c 0; ulimit -f 0; exec \"$0\" reset toy01 --yes";
    let killed = toy.command("sh").args(["-c", script, crate::toy::GUIDE]).output().unwrap();
    assert!(killed.status.signal().is_some(), "{killed:?}");
    assert_eq!(count_files(), before);
    let draft = toy.root.join(".dotlings/write.tmp");
    assert!(draft.exists());

    toy.run("reset toy01 --yes").ends(0);
    assert_eq!(toy.read(DOUBLE), toy.starter);
    assert!(!draft.exists());
}

#[test]
fn asm_shows_the_change_from_a_scalar_loop_to_a_vector_one() {
    let toy = Toy::new();
    toy.edit("exercises/Cargo.toml", "opt-level = 0", "opt-level = 3");
    toy.answer("number +");
    toy.run("asm").ends(1).says("does not compile");
    toy.answer("number * 2");
    toy.run("asm").ends(2).says("Put `#[inline(never)]`");

    let answer = |body: &str| {
        toy.answer(&format!(
            "#[inline(never)] fn raise(cells: &mut [u8]) {{ for cell in cells {{ *cell ^= {body}; }} }}\n\
             raise(std::hint::black_box(&mut [0; 99])); number * 2"
        ));
    };
    answer("std::hint::black_box(5)");
    toy.run("asm").ends(0).says("toy01_double::double::raise:").says("  0 of them vector");
    answer("5");
    toy.run("asm").ends(0).says("  » ").says("up to 128 bits wide").never_says("hot loop");
}

#[test]
fn asm_finds_the_assembly_wherever_cargo_would_put_it() {
    let toy = Toy::new();
    toy.answer("#[inline(never)] fn twice(n: i64) -> i64 { n * 2 } twice(number)");
    let settings = [
        ("CARGO_BUILD_BUILD_DIR", "{workspace-root}/shared-with-the-editor"),
        // The layout without `deps/`, which a cargo that does not have it by default calls unstable.
        ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true"),
        ("RUSTC_BOOTSTRAP", "1"),
    ];
    Ran::from(toy.guide("asm").envs(settings)).ends(0).says("toy01_double::double::twice:");
    assert!(!toy.root.join("exercises/shared-with-the-editor").exists());
}

#[test]
fn the_books_path_comes_last_even_with_no_browser() {
    let toy = Toy::new();
    let ran = Ran::from(toy.guide("book").env("BROWSER", "no-such-browser"))
        .ends(0)
        .says("No browser could be started");
    assert!(
        std::path::Path::new(ran.stdout.lines().last().unwrap())
            .ends_with("my cours é/book/book/index.html")
    );
}
