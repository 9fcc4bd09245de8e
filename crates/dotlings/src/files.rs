//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::course::Course;
use crate::stored;

/// Writes a file, and leaves no other beside it, even if the guide is killed.
///
/// In a course, this writes a draft in the guide's own folder and renames it, so that a crash leaves
/// the old text or the new. A rename cannot leave its file system, so any other file is written in
/// place. A file that already holds the text is not touched, and so cargo does not build it again.
pub fn write(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let attempt = || -> io::Result<()> {
        if let Some(root) = Course::root_around(path) {
            let folder = root.join(stored::FOLDER);
            // All writers share one draft, so each replaces what a killed one left.
            let _lock = stored::lock(&folder, "write.lock")?;
            match write_and_rename(&folder.join("write.tmp"), path, text.as_bytes()) {
                Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {}
                result => return result,
            }
        }
        create_folder_of(path)?;
        fs::write(path, text)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `draft`, and renames it to `path`.
pub fn write_through(draft: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    write_and_rename(draft, path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn write_and_rename(draft: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let attempt = || -> io::Result<()> {
        create_folder_of(path)?;
        let mut file = File::create(draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(draft, path)
    };
    attempt().inspect_err(|_| drop(fs::remove_file(draft)))
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
}

/// Copies `name.rs` to the first free name of `name.1.rs`, `name.2.rs` and so on in `folder`.
pub fn keep_copy(path: &Path, folder: &Path) -> Result<PathBuf> {
    let attempt = || -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let mut original = File::open(path)?;
        let extension = path.extension().unwrap_or_default().display();
        let mut number = 0;
        loop {
            number += 1;
            let name = path.with_extension(format!("{number}.{extension}"));
            let copy_path = folder.join(name.file_name().unwrap_or_default());
            match File::create_new(&copy_path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                copy => {
                    let mut copy = copy?;
                    io::copy(&mut original, &mut copy)?;
                    return copy.sync_all().map(|()| copy_path);
                }
            }
        }
    };
    attempt().with_context(|| {
        format!("cannot keep a copy of {} in {}", path.display(), folder.display())
    })
}
