//! A pseudo-terminal, with an emulator that tells what a learner would see on it.

use std::fs;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::toy::{GUIDE, Toy};

/// Only a test that is about to fail waits this long.
pub const PATIENCE: Duration = Duration::from_secs(100);

pub const ENTER: &str = "\r";
pub const ESC: &str = "\u{1b}";
pub const UP: &str = "\u{1b}[A";
pub const DOWN: &str = "\u{1b}[B";
pub const LEFT: &str = "\u{1b}[D";
pub const HOME: &str = "\u{1b}[H";
pub const END: &str = "\u{1b}[F";

pub struct Terminal {
    program: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// Every byte so far.
    bytes: Vec<u8>,
}

impl Terminal {
    /// The guide, at 80 columns and 24 rows.
    pub fn open(toy: &Toy, env: &[(&str, &str)]) -> Self {
        Self::start(in_course(GUIDE, toy, env), 80, 24)
    }

    pub fn start(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        let program = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let mut keyboard = pair.master.take_writer().unwrap();
        // Windows asks where the cursor is, and holds the program back until it has an answer.
        if cfg!(windows) {
            keyboard.write_all(b"\x1b[1;1R").unwrap();
        }
        let emulator = vt100::Parser::new(rows, cols, 0);
        Self { program, master: pair.master, keyboard, output, emulator, bytes: Vec::new() }
    }

    /// The words on the screen, with one space between them, however they are wrapped.
    pub fn words(&self) -> String {
        Vec::from_iter(self.emulator.screen().contents().split_whitespace()).join(" ")
    }

    /// All that has been sent to the terminal, with its escape codes.
    pub fn codes(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        self.wait_until(&format!("no {words:?}"), |terminal| terminal.words().contains(words))
    }

    #[track_caller]
    pub fn expect_no(&mut self, words: &str) -> &mut Self {
        self.wait_until(&format!("still {words:?}"), |terminal| !terminal.words().contains(words))
    }

    #[track_caller]
    fn wait_until(&mut self, complaint: &str, is_right: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_right(self) {
            let more = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let Ok(more) = more else {
                panic!("{complaint} in:\n{}", self.emulator.screen().contents());
            };
            self.emulator.process(&more);
            self.bytes.extend(more);
        }
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator = vt100::Parser::new(rows, cols, 0);
        self.master.resize(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        self
    }

    pub fn wait_for_the_end(&mut self) {
        self.program.wait().unwrap();
    }

    #[track_caller]
    pub fn assert_ends_and_restores_the_terminal(&mut self) {
        self.expect("progress is saved");
        self.wait_for_the_end();
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        #[cfg(unix)]
        {
            let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
            assert!(modes.contains("ICANON"), "{modes}");
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill();
    }
}

/// `program` in the course's root, with the guide's environment and `env`.
pub fn in_course(program: &str, toy: &Toy, env: &[(&str, &str)]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.cwd(&toy.root);
    for name in ["VISUAL", "EDITOR", "TERM_PROGRAM", "TERMINAL_EMULATOR"] {
        command.env_remove(name);
    }
    for (name, value) in toy.guide("").env("TERM", "xterm").envs(env.iter().copied()).get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        }
    }
    command
}

/// Waits until a file in the course holds something, and takes it.
pub fn take_file(toy: &Toy, name: &str) -> String {
    let path = toy.root.join(name);
    let started = Instant::now();
    while !fs::read(&path).is_ok_and(|bytes| !bytes.is_empty()) {
        assert!(started.elapsed() < PATIENCE, "{name} never came");
        thread::sleep(Duration::from_millis(10));
    }
    let text = toy.read(name);
    fs::remove_file(path).unwrap();
    text
}
