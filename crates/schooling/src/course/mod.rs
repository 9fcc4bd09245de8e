//! The code that lesson 4's views, checks, tests and demo share with each other and with the
//! book. It is not part of the library's API, and any release may change it.

pub mod near;
pub mod objects;
pub mod plain;
pub mod scenes;
mod sprite;
mod studio;
pub mod tank;
