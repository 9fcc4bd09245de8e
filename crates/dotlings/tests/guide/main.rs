//! The guide, tested as a process on real files: each test gets a copy of the course in `toy/`.

mod author;
mod checking;
mod commands;
mod help;
mod notebook;
mod own_game;
mod profile;
mod release;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod terminal;
mod toy;
mod verdicts;
#[cfg(unix)]
mod watching;
