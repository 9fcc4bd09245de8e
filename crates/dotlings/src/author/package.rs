//! `author package`: the guide as a `.crate` that carries the course.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use crate::guide::Guide;
use crate::release::pack::{self, ARCHIVE, is_original};
use crate::terminal::say;
use crate::{cargo, process};

const GUIDE: &str = "crates/dotlings/";
const NUMBERS: &str = "crates/dotlings-numbers/src/";

pub fn package(guide: &Guide) -> Result<()> {
    let root = &guide.course.root;
    let target = guide.target();
    ensure!(is_original(root), "a package is made from a clone, and not from a learner's folder");
    let folder = target.join("package-source");
    write_source(root, &folder).with_context(|| format!("cannot write {}", folder.display()))?;

    let mut command = Command::new(cargo::program());
    command.current_dir(&folder).args(["package", "--allow-dirty", "--no-verify"]);
    command.arg("--target-dir").arg(&target);
    let (status, printed) = process::capture(command, None, guide.stop)?;
    ensure!(status.is_some_and(|status| status.success()), "cannot make the package:\n{printed}");
    let name = format!("dotlings-{}.crate", env!("CARGO_PKG_VERSION"));
    say(target.join("package").join(name).to_string_lossy());
    Ok(())
}

/// Writes a copy of the guide that needs nothing outside `folder`.
///
/// Cargo leaves out every folder that has a `Cargo.toml`, so the course goes in as one archive.
fn write_source(root: &Path, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for path in pack::files(root)? {
        let copy = match (path.strip_prefix(GUIDE), path.strip_prefix(NUMBERS)) {
            (Some(inside), _) if !inside.starts_with("tests/") => folder.join(inside),
            (_, Some(inside)) => folder.join("src/numbers").join(inside),
            _ if path == "Cargo.lock" => folder.join(&path),
            _ => continue,
        };
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        fs::copy(root.join(&path), copy)?;
    }
    let manifest = folder.join("Cargo.toml");
    let workspace = fs::read_to_string(root.join("Cargo.toml"))?;
    let alone = standing_alone(&fs::read_to_string(&manifest)?, &workspace)?;
    fs::write(manifest, alone.to_string())?;
    Ok(fs::write(folder.join(ARCHIVE), pack::pack(root)?)?)
}

/// The guide's manifest, with the settings that it inherits from the workspace.
///
/// A `.crate` cannot depend on a path. So `dotlings-numbers` becomes the package's own library,
/// which the guide's code can use by the same name.
fn standing_alone(manifest: &str, root_manifest: &str) -> Result<Table> {
    let mut manifest: Table = manifest.parse()?;
    let dependencies = manifest.get_mut("dependencies").and_then(Value::as_table_mut);
    dependencies.context("the guide has no [dependencies]")?.remove("dotlings-numbers");
    manifest.extend(toml::toml! {
        [lib]
        name = "dotlings_numbers"
        path = "src/numbers/lib.rs"
    });

    let mut root: Table = root_manifest.parse()?;
    let workspace = root.get_mut("workspace").and_then(Value::as_table_mut);
    let workspace = workspace.context("the course's Cargo.toml has no [workspace]")?;
    workspace.retain(|key, _| ["resolver", "package", "dependencies", "lints"].contains(&key));
    manifest.insert("workspace".to_owned(), workspace.clone().into());
    Ok(manifest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packaged_guide_has_all_that_it_needs_and_depends_on_no_path() {
        let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
        let folder = tempfile::tempdir().unwrap();
        write_source(root, folder.path()).unwrap();
        let read = |path: &Path| fs::read_to_string(path).unwrap().parse::<Table>().unwrap();
        let manifest = read(&folder.path().join("Cargo.toml"));
        for path in [manifest["lib"]["path"].as_str().unwrap(), "src/main.rs", "build.rs", ARCHIVE]
        {
            assert!(folder.path().join(path).is_file(), "{path}");
        }

        let dependencies = manifest["dependencies"].as_table().unwrap();
        for (name, own) in dependencies {
            let source = manifest["workspace"]["dependencies"].get(name).unwrap_or(own);
            assert!(source.get("path").is_none(), "{name}");
        }
        let numbers = read(&root.join("crates/dotlings-numbers/Cargo.toml"));
        for name in numbers["dependencies"].as_table().unwrap().keys() {
            assert!(dependencies.contains_key(name), "{name}");
        }
    }
}
