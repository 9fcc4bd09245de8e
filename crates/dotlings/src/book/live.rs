//! Building the live figures, where there is a compiler for WebAssembly.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cargo::Cargo;
use crate::guide::Guide;
use crate::terminal::note;

const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGE: &str = "dotlings-live";
const PROGRAM: &str = "live-module";
/// The first of these that is set names the compiler.
const VARIABLES: [&str; 2] = ["DOTLINGS_WASM_RUSTC", "RUSTC"];

/// The module's path. The book can do without, so if there is none this only says why.
pub fn module(guide: &Guide) -> Result<Option<PathBuf>> {
    let root = &guide.course.root;
    if !root.join("crates").join(PACKAGE).is_dir() {
        return Ok(None);
    }
    let chosen = VARIABLES.into_iter().find_map(|name| Some((name, env::var_os(name)?)));
    let (variable, rustc) = chosen.unzip();
    let rustc = rustc.unwrap_or("rustc".into());
    if let Some(advice) = obstacle(&rustc, variable) {
        note(advice);
        return Ok(None);
    }
    let words = ["build", "--locked", "--release", "--no-default-features", "--target", TARGET];
    // A folder of its own, or another compiler would have all the rest built again.
    let cargo = Cargo::new("Building the live figures", root, &guide.target().join("live"), &words);
    let build = cargo.cross_compiled(&rustc).only(PACKAGE, PROGRAM).run(guide.stop)?;
    let module = build.program(PROGRAM).map(PathBuf::from);
    Ok(module.inspect_err(|error| note(format!("warning: the figures stay still: {error:#}"))).ok())
}

/// Why `rustc` cannot build the figures, if it cannot. `variable` is the one that named it.
fn obstacle(rustc: &OsStr, variable: Option<&str>) -> Option<String> {
    let output =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    let cause = match output {
        Ok(output) if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() => {
            return None;
        }
        Ok(_) => format!("is not a Rust compiler with the target {TARGET}"),
        Err(error) => format!("cannot be started: {error}"),
    };
    Some(match variable {
        Some(name) => {
            format!("warning: the figures stay still: {name} is {rustc:?}, which {cause}")
        }
        None => format!("For live figures, run `rustup target add {TARGET}`, and this again."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_compiler_is_named_with_its_variable() {
        let advice = |rustc: &OsStr| obstacle(rustc, Some(VARIABLES[0])).unwrap();
        let missing = advice("no-such-rustc".as_ref());
        let expected = "DOTLINGS_WASM_RUSTC is \"no-such-rustc\", which cannot be started: ";
        assert!(missing.contains(expected), "{missing}");

        // This test's own program starts, and refuses a compiler's flags.
        let other = advice(env::current_exe().unwrap().as_os_str());
        assert!(
            other.contains("DOTLINGS_WASM_RUSTC is") && other.contains("is not a Rust"),
            "{other}"
        );
    }

    #[test]
    fn the_usual_compiler_gets_the_usual_advice() {
        assert!(obstacle("no-such-rustc".as_ref(), None).unwrap().contains("rustup target add"));
    }
}
