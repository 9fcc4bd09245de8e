//! The guide, tested as a process on real files: each test gets a copy of the course in `toy/`.

mod author;
mod checking;
mod commands;
mod endless;
mod help;
mod notebook;
mod one_build;
mod own_game;
mod profile;
mod release;
mod screen;
#[cfg(unix)]
mod signals;
mod terminal;
mod toy;
mod verdicts;
mod watching;
