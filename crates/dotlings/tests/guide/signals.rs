//! What Unix's signals do to the guide, and to the programs that it has started.

use std::io::Read;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::endless::{Process, announcement, save_endless_loop};
use crate::terminal::{PATIENCE, Terminal, in_course, take_file};
use crate::toy::{GUIDE, Toy};

#[test]
fn time_spent_suspended_is_no_timeout() {
    let toy = Toy::new();
    let announce = announcement(&toy);
    let go_on = toy.root.join("go on");
    // It prints more than a pipe holds, so it cannot finish while the guide is suspended.
    toy.answer(&format!(
        "{announce} \
         while !std::path::Path::new({go_on:?}).exists() {{ std::thread::yield_now() }} \
         println!(\"{{}}\", \"x\".repeat(1 << 20)); number * 2"
    ));
    let mut command = toy.guide("check toy01");
    let mut guide = command.env("DOTLINGS_TIMEOUT", "4").stdout(Stdio::null()).spawn().unwrap();
    let check = Process::next(&toy);
    kill_process(Pid::from_child(&guide), Signal::STOP).unwrap();
    toy.write("go on", "");
    thread::sleep(Duration::from_secs(5));
    kill_process(Pid::from_child(&guide), Signal::CONT).unwrap();
    assert!(guide.wait().unwrap().success());
    check.assert_ends();
}

#[test]
fn a_signal_ends_a_command_and_the_learners_program_with_it() {
    let toy = Toy::new();
    save_endless_loop(&toy);
    for (args, signal) in [("check", Signal::INT), ("check", Signal::HUP), ("run", Signal::TERM)] {
        let mut guide = toy.guide(args).stderr(Stdio::null()).spawn().unwrap();
        let program = Process::next(&toy);
        kill_process(Pid::from_child(&guide), signal).unwrap();
        assert_eq!(guide.wait().unwrap().code(), Some(130));
        program.assert_ends();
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
