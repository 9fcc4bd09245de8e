//! Saves and interruptions in watch mode, and what is left after them.

use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use portable_pty::{PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process};

use crate::terminal::{PATIENCE, Terminal, in_course, take_file};
use crate::toy::{DOUBLE, GUIDE, Toy};

/// Saves an endless loop, which writes down its process's id.
fn save_endless_loop(toy: &Toy) {
    let path = toy.root.join("pid");
    toy.answer(&format!("std::fs::write({path:?}, std::process::id().to_string()); loop {{}}"));
}

fn endless_loop(toy: &Toy) -> Pid {
    Pid::from_raw(take_file(toy, "pid").parse().unwrap()).unwrap()
}

#[test]
fn a_save_during_a_check_gets_the_verdict_and_ctrl_c_leaves_nothing_behind() {
    let toy = Toy::new();
    save_endless_loop(&toy);
    let mut terminal = Terminal::open(&toy, &[]);
    let first = endless_loop(&toy);
    toy.answer("number * 2");
    assert!(!terminal.expect("toy01 passed").codes().contains('✗'));
    assert!(test_kill_process(first).is_err());

    save_endless_loop(&toy);
    let second = endless_loop(&toy);
    terminal.press("\u{3}").assert_ends_and_restores_the_terminal();
    assert!(test_kill_process(second).is_err());
}

#[test]
fn saving_the_same_text_during_a_check_does_not_lose_the_verdict() {
    let toy = Toy::new();
    save_endless_loop(&toy);
    let mut terminal = Terminal::open(&toy, &[]);
    let first = endless_loop(&toy);
    // As vim does, only slowly: the file is gone for long enough to stop the check.
    fs::rename(toy.root.join(DOUBLE), toy.root.join("backup")).unwrap();
    while test_kill_process(first).is_ok() {
        thread::sleep(Duration::from_millis(1));
    }
    fs::rename(toy.root.join("backup"), toy.root.join(DOUBLE)).unwrap();
    endless_loop(&toy);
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
fn time_spent_suspended_is_no_timeout() {
    let toy = Toy::new();
    let (pid, go_on) = (toy.root.join("pid"), toy.root.join("go on"));
    // It prints more than a pipe holds, so it cannot finish while the guide is suspended.
    toy.answer(&format!(
        "std::fs::write({pid:?}, std::process::id().to_string()); \
         while !std::path::Path::new({go_on:?}).exists() {{ std::thread::yield_now() }} \
         println!(\"{{}}\", \"x\".repeat(1 << 20)); number * 2"
    ));
    let mut command = toy.guide("check toy01");
    let mut guide = command.env("DOTLINGS_TIMEOUT", "4").stdout(Stdio::null()).spawn().unwrap();
    let check = endless_loop(&toy);
    kill_process(Pid::from_child(&guide), Signal::STOP).unwrap();
    toy.write("go on", "");
    thread::sleep(Duration::from_secs(5));
    kill_process(Pid::from_child(&guide), Signal::CONT).unwrap();
    assert!(guide.wait().unwrap().success());
    assert!(test_kill_process(check).is_err());
}

#[test]
fn a_signal_ends_a_command_and_the_learners_program_with_it() {
    let toy = Toy::new();
    save_endless_loop(&toy);
    for (args, signal) in [("check", Signal::INT), ("check", Signal::HUP), ("run", Signal::TERM)] {
        let mut guide = toy.guide(args).stderr(Stdio::null()).spawn().unwrap();
        let program = endless_loop(&toy);
        kill_process(Pid::from_child(&guide), signal).unwrap();
        assert_eq!(guide.wait().unwrap().code(), Some(130));
        assert!(test_kill_process(program).is_err(), "after {args}");
    }
}

#[test]
fn closing_the_terminal_ends_the_guide() {
    let toy = Toy::new();
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut guide = pair.slave.spawn_command(in_course(GUIDE, &toy, &[])).unwrap();
    let (mut reader, mut screen) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&screen).contains(":quit") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        screen.extend(byte);
    }
    thread::sleep(Duration::from_millis(20)); // until it waits for a key
    drop((reader, pair));

    let started = Instant::now();
    while guide.try_wait().unwrap().is_none() {
        if started.elapsed() > PATIENCE {
            guide.kill().unwrap();
            panic!("the guide outlived its terminal");
        }
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_screen_and_the_keys_come_back_after_a_stop() {
    let toy = Toy::new();
    let mut shell = in_course("bash", &toy, &[("PS1", "ready> "), ("GUIDE", GUIDE)]);
    shell.args(["--norc", "-i"]);
    let mut terminal = Terminal::start(shell, 80, 24);
    terminal.expect("ready>").press("\"$GUIDE\"\r").expect("todo!()");
    terminal.press("\u{1a}").expect("Stopped").press("jobs -p > pid; clear; fg\r").expect("q:quit");
    terminal.press("?").expect("Opens the chapter");

    // From outside, the guide gets no chance to leave its screen first.
    let guide = Pid::from_raw(take_file(&toy, "pid").trim().parse().unwrap()).unwrap();
    kill_process_group(guide, Signal::STOP).unwrap();
    terminal.expect("ready>").press("clear; fg\r").expect_no("ready>").expect("q:quit");
    terminal.press("h").expect("First hint").press("q").expect("progress is saved");
}
