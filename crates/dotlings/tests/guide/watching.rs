//! Saves and interruptions in watch mode, and what is left after them.

use std::fs;

use crate::endless::{Process, announcement, save_endless_loop};
use crate::terminal::Terminal;
use crate::toy::{DOUBLE, Toy};

#[test]
fn a_save_during_a_check_gets_the_verdict_and_ctrl_c_leaves_nothing_behind() {
    let toy = Toy::new();
    save_endless_loop(&toy);
    let mut terminal = Terminal::open(&toy, &[]);
    let first = Process::next(&toy);
    toy.answer("number * 2");
    assert!(!terminal.expect("toy01 passed").codes().contains('✗'));
    first.assert_ends();

    save_endless_loop(&toy);
    let second = Process::next(&toy);
    terminal.press("\u{3}").assert_ends_and_restores_the_terminal();
    second.assert_ends();
}

#[test]
fn saving_the_same_text_during_a_check_does_not_lose_the_verdict() {
    let toy = Toy::new();
    save_endless_loop(&toy);
    let mut terminal = Terminal::open(&toy, &[]);
    let first = Process::next(&toy);
    // As vim does, only slowly: the file is gone for long enough to stop the check.
    fs::rename(toy.root.join(DOUBLE), toy.root.join("backup")).unwrap();
    first.assert_ends();
    fs::rename(toy.root.join("backup"), toy.root.join(DOUBLE)).unwrap();
    Process::next(&toy);
    terminal.press("q").expect("progress is saved");
}

#[test]
fn saving_a_helper_module_gets_a_new_verdict() {
    let toy = Toy::new();
    toy.write(DOUBLE, toy.with("number * helper::FACTOR") + "mod helper;\n");
    let mut terminal = Terminal::open(&toy, &[]);
    terminal.expect("file not found for module");
    toy.write("exercises/1-toy/helper.rs", "pub const FACTOR: i64 = 2;");
    terminal.expect("toy01 passed");
    toy.write("exercises/1-toy/helper.rs", "pub const FACTOR: i64 = 3;");
    terminal.expect("should be 6");
}

#[test]
fn a_program_that_a_check_starts_ends_with_the_check() {
    let toy = Toy::new();
    let sleep = "std::thread::sleep(std::time::Duration::from_secs(200));";
    let child = toy.program("child", &(announcement(&toy) + sleep));
    let go_on = toy.root.join("go on");
    toy.answer(&format!(
        "std::process::Command::new({child:?}).spawn().unwrap(); \
         while std::fs::remove_file({go_on:?}).is_err() {{ std::thread::yield_now() }} number"
    ));
    let mut terminal = Terminal::open(&toy, &[]);
    let of_a_finished_check = Process::next(&toy);
    toy.write("go on", "");
    terminal.expect("should be 6");
    of_a_finished_check.assert_ends();

    toy.write(DOUBLE, toy.read(DOUBLE) + "// Saved again.\n");
    let of_a_stopped_check = Process::next(&toy);
    terminal.press("q").assert_ends_and_restores_the_terminal();
    of_a_stopped_check.assert_ends();
}
