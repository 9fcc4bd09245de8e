//! Code that never ends, and a way to see on any system whether it still runs.

use std::fs::File;
use std::thread;
use std::time::{Duration, Instant};

use crate::terminal::{PATIENCE, take_file};
use crate::toy::Toy;

/// Statements that tell [`Process::next`] of their process. It holds a file's lock until it ends.
pub fn announcement(toy: &Toy) -> String {
    let root = &toy.root;
    format!(
        "let root = std::path::Path::new({root:?}); \
         let id = std::process::id().to_string(); \
         let file = std::fs::File::create(root.join(&id)).unwrap(); \
         file.lock().unwrap(); \
         std::fs::write(root.join(\"pid\"), id).unwrap();"
    )
}

pub fn save_endless_loop(toy: &Toy) {
    toy.answer(&format!("{} loop {{}}", announcement(toy)));
}

pub struct Process {
    locked: File,
}

impl Process {
    /// Waits for the next process that runs the [`announcement`].
    pub fn next(toy: &Toy) -> Self {
        Self { locked: File::open(toy.root.join(take_file(toy, "pid"))).unwrap() }
    }

    /// It gives up before a check's own time limit would end the process.
    #[track_caller]
    pub fn assert_ends(self) {
        let started = Instant::now();
        while self.locked.try_lock().is_err() {
            assert!(started.elapsed() < PATIENCE, "the process is still running");
            thread::sleep(Duration::from_millis(1));
        }
    }
}
