//! `cargo run` and `cargo learn` must build the same guide.
//!
//! `cargo run` gives each crate the features that any default member asks for, and `cargo learn`
//! only those that the guide asks for. If they differ, each command links the guide again, and
//! Windows does not let cargo replace a guide that is running.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::thread;

use serde::Deserialize;

use crate::toy::Ran;

const MACHINES: [&str; 8] = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-pc-windows-gnu",
    "aarch64-pc-windows-gnullvm",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
];

#[derive(Deserialize)]
struct Graph {
    units: Vec<Unit>,
    roots: Vec<usize>,
}

#[derive(Deserialize)]
struct Unit {
    pkg_id: String,
    target: Target,
    features: Vec<String>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    index: usize,
}

/// What cargo would build on `machine`. This needs no compiler for it, but cargo downloads the
/// crates that only that machine uses.
fn graph(machine: &str, selection: &str) -> Graph {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .args(["build", selection, "--locked", "--unit-graph", "-Zunstable-options"])
        .env("RUSTC_BOOTSTRAP", "1")
        // Cargo's own `--target` would leave build scripts and macros on this machine.
        .env("CARGO_ENCODED_RUSTFLAGS", format!("--target={machine}"));
    serde_json::from_str(&Ran::from(&mut cargo).ends(0).stdout).unwrap()
}

/// One line for each crate and each feature. A crate can be built twice, with different features:
/// once for the guide, and once for build scripts and macros.
fn crates_and_features(graph: &Graph) -> BTreeSet<String> {
    let mut unseen = Vec::from_iter(graph.roots.iter().map(|&root| (root, "the guide")));
    let mut seen = BTreeMap::new();
    while let Some((index, user)) = unseen.pop() {
        let unit = &graph.units[index];
        let runs_in_build = matches!(&*unit.target.kind[0], "custom-build" | "proc-macro");
        let user = if runs_in_build { "build scripts and macros" } else { user };
        if seen.insert((index, user), unit).is_none() {
            unseen.extend(unit.dependencies.iter().map(|dependency| (dependency.index, user)));
        }
    }
    let mut lines = BTreeSet::new();
    for ((_, user), unit) in seen {
        let name = unit.pkg_id.rsplit('/').next().unwrap().trim_start_matches("crates.io-index#");
        lines.insert(format!("{name}, for {user}"));
        lines.extend(unit.features.iter().map(|on| format!("`{on}` of {name}, for {user}")));
    }
    lines
}

fn differences(machine: &str) -> String {
    let run = crates_and_features(&graph(machine, "--bin=dotlings"));
    let learn = crates_and_features(&graph(machine, "--package=dotlings"));
    let has_windows_crates = learn.iter().any(|line| line.starts_with("winapi@"));
    assert_eq!(has_windows_crates, machine.contains("windows"), "this is not {machine}'s graph");
    String::from_iter(run.symmetric_difference(&learn).map(|line| format!("{machine}: {line}\n")))
}

#[test]
fn cargo_run_and_cargo_learn_build_the_same_guide_on_every_machine() {
    let threads = MACHINES.map(|machine| thread::spawn(|| differences(machine)));
    let found = String::from_iter(threads.map(|thread| thread.join().unwrap()));
    assert!(found.is_empty(), "Ask for these in crates/dotlings/Cargo.toml too:\n{found}");
}
