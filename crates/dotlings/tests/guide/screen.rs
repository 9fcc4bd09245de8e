//! What watch mode shows, and what its keys do.

use std::fs;
use std::path::Path;

use crate::terminal::{DOWN, END, ENTER, ESC, HOME, LEFT, Terminal, UP, in_course, take_file};
use crate::toy::{DOUBLE, GUIDE, NEGATE, Toy};

#[test]
fn a_learner_goes_through_the_whole_loop() {
    let toy = Toy::new();
    let browser = toy.program("browser", r#"std::fs::write("opened", &args[1]).unwrap();"#);
    let mut terminal = Terminal::open(&toy, &[("BROWSER", &browser)]);
    terminal.expect("Welcome").expect("todo!()").press("c");
    assert!(Path::new(&take_file(&toy, "opened")).ends_with("book/1-toy/toy01_double.html"));
    terminal.press("h").expect("First hint");
    terminal.press("s").expect("anyway?").press("n").expect_no("anyway?").expect("q:quit");
    assert!(!terminal.words().contains("number * 2"));
    terminal.press("n").expect("Press k to skip");
    toy.answer("6");
    terminal.expect("Not yet").expect_no("todo!()").expect("First hint");
    terminal.press("h").expect("Second hint").press("h").expect("Third hint");
    terminal.press("h").expect("all the hints").expect("First hint");

    // Saved by rename, as vim does.
    toy.write("draft", toy.with("number + number"));
    fs::rename(toy.root.join("draft"), toy.root.join(DOUBLE)).unwrap();
    terminal.expect("toy01 passed").expect_no("Third hint").press("r").expect("twice 21?");
    terminal.press(&format!("9 Dots{HOME}4{END}{LEFT}{LEFT}{LEFT}{LEFT}{LEFT}\u{7f}0{ENTER}"));
    terminal.expect("| 42").expect("you predicted 40 Dots, and measured 42 dots");
    terminal.press(ESC).expect_no("| 42").press("r").expect("| 42");
    terminal.press("p").expect("Your prediction,").press("quite slow\r").expect("in your notebook");
    terminal.press("o").expect("quite slow");
    terminal.press("s").expect("+ number * 2");
    terminal.press("n").expect("toy02: Negating").press("k").expect("only exercise left");
    terminal.press("b").expect("toy01 passed").press("b").expect("the first exercise");
    terminal.press("n").expect("toy02: Negating");

    toy.edit(NEGATE, "todo!()", "-number");
    terminal.expect("2/2 done").expect("n:next").press("n").expect("finished the course");
    terminal.press("x").expect("(y/n)").press("y").expect("1/2 done").expect("todo!()");
    // The message outlasts the new verdict, and takes no key.
    terminal.expect("toy02_negate.1.rs").press("q").assert_ends_and_restores_the_terminal();
    assert!(terminal.codes().contains("\u{1b}[32m"), "no colour");
    assert!(terminal.codes().contains("cours%20%C3%A9/exercises/1-toy/toy01_double.rs"), "no link");
}

#[test]
fn long_output_starts_at_its_head_and_scrolls_at_every_size() {
    let toy = Toy::new();
    let lines = String::from_iter((1..=70).map(|number| format!("line {number}.\\n")));
    toy.answer(&format!("compile_error!(\"The head.\\n{lines}\");"));
    let mut terminal = Terminal::open(&toy, &[]);
    terminal.expect("The head.");
    for (columns, rows) in [(120, 50), (40, 12), (80, 24), (24, 8)] {
        terminal.resize(columns, rows).expect("q:quit").expect("does not compile");
        assert!(!terminal.words().contains("double.md"), "at {columns} by {rows}");
        terminal.press(END).expect(".md").expect_no("does not compile").expect("toy01: Doubling");
        terminal.press(HOME).expect("does not compile");
        terminal.press(DOWN).expect_no("does not compile").press(UP).expect("does not compile");
        terminal.press("?").expect("Opens the").press(ESC).expect("does not compile");
        assert_eq!(terminal.expect("q:quit").words().matches("q:quit").count(), 1);
    }
    // Neither Ctrl-S nor Ctrl-X asks its letter's question, which the `?` would answer.
    terminal.resize(80, 24).press("\u{13}\u{18}?").expect("Opens the chapter");
    assert!(!terminal.codes().contains("(y/n)"));
}

#[test]
fn the_list_shows_passes_and_medals_and_leads_to_any_exercise() {
    let toy = Toy::new();
    toy.answer("number * 2");
    fs::create_dir_all(toy.root.join(".dotlings")).unwrap();
    let race = |source: &str, ratio: f64| {
        serde_json::json!({
            "kind": "race", "date": "2026-01-01T00:00:00Z", "machine": "", "source": source,
            "name": "race", "label": "", "value": ratio, "unit": "", "x": null, "x_unit": "",
            "spread": [ratio, ratio],
        })
    };
    let races = [race("toy01", 1.1), race("toy02", 2.0)];
    toy.write(
        ".dotlings/notebook.jsonl",
        format!("{{\"version\":1}}\n{}\n{}\n", races[0], races[1]),
    );
    let mut terminal = Terminal::open(&toy, &[]);
    terminal.expect("toy01 passed").press("l").expect("> ✓ ★ toy01_double");
    terminal.press(DOWN).expect("> toy02_negate").press(ENTER).expect("toy02: Negating");
    terminal.press("l").expect("/:search").press("/qx").expect("No exercise matches");
    terminal.press("\u{7f}\u{7f}DOUBLING").expect("> ✓ ★ toy01").expect_no("toy02_negate Negating");
    terminal.press(ENTER).expect("toy01 passed");

    toy.edit(NEGATE, "todo!()", "0");
    terminal.expect("You saved toy02_negate").press("g").expect("should be -3");
    assert!(!terminal.words().contains("You saved"));
    // A key that the list has no use for does what it always does.
    terminal.press("l").expect("/:search").press("q").assert_ends_and_restores_the_terminal();
}

#[test]
fn the_editor_opens_at_the_gap_and_has_the_terminal_meanwhile() {
    let toy = Toy::new();
    toy.write("answer", toy.with("number * 2"));
    let nano = toy.program(
        "nano",
        r#"println!("Editing {}", args[1]);
        let typed = std::io::stdin().lines().next().unwrap().unwrap();
        std::fs::copy(typed, &args[2]).unwrap();"#,
    );
    let line = 1 + toy.starter.lines().position(|line| line.contains("todo!()")).unwrap();
    let mut terminal = Terminal::open(&toy, &[("EDITOR", &nano)]);
    terminal.expect("todo!()").press("e").expect(&format!("Editing +{line}"));
    terminal.press("answer\r").expect("toy01 passed").expect("q:quit");

    for (env, words) in [(("VISUAL", "./gone"), "editor `./gone`"), (("VISUAL", ""), "Set the")] {
        Terminal::open(&toy, &[env]).expect("q:quit").press("e").expect(words);
    }
}

#[test]
fn a_save_brings_the_running_program_back_with_the_new_code() {
    let toy = Toy::new();
    let program = |word: &str| {
        let starter = toy.starter.replace("todo!()", "number * 2");
        let main = format!("fn main() {{ std::fs::write(\"ran\", {word}); std::thread::park();");
        toy.write(DOUBLE, starter.replace("fn main() {", &main));
    };
    program("\"first\"");
    let mut terminal = Terminal::open(&toy, &[]);
    terminal.expect("toy01 passed").press("r").expect("twice 21?").press("42\r");
    assert_eq!(take_file(&toy, "ran"), "first");
    program("no_such_name");
    terminal.expect("does not compile");
    program("\"second\"");
    assert_eq!(take_file(&toy, "ran"), "second");

    terminal.expect("Running").expect("toy01 passed").press(ESC).expect_no("Running");
    program("\"third\", 3");
    terminal.expect("does not compile");
    program("\"fourth\"");
    terminal.expect("toy01 passed").press("o").expect("notebook.html");
    assert!(!terminal.codes().rsplit("does not compile").next().unwrap().contains("Running"));
}

#[test]
fn a_terminal_without_colour_gets_plain_text() {
    let toy = Toy::new();
    toy.answer("6");
    let mut terminal = Terminal::start(in_course(GUIDE, &toy, &[("NO_COLOR", "1")]), 40, 30);
    terminal.expect("Not yet").press("l").expect("> toy01_double");
    let codes = terminal.codes();
    let is_colour = |code: &str| {
        code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m')
    };
    assert!(!codes.split("\u{1b}[").skip(1).any(is_colour), "{codes:?}");
}
