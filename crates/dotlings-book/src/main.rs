//! `dotlings-book FOLDER [OUTPUT]` does what `mdbook build` does, and prints the folder it wrote.
//! `cargo learn book` runs it.

use std::env;

use anyhow::{Context, Result};
use mdbook_driver::MDBook;

fn main() -> Result<()> {
    let mut args = env::args_os().skip(1);
    let mut book = MDBook::load(args.next().context("usage: dotlings-book FOLDER [OUTPUT]")?)?;
    if let Some(output) = args.next() {
        book.config.build.build_dir = std::path::absolute(output)?;
    }
    book.build()?;
    println!("{}", book.build_dir_for("html").display());
    Ok(())
}
