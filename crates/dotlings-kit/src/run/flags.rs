//! The flags that every demo takes, and the one way in which they all refuse bad input.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// For a flag that holds several numbers, and so needs a value parser of its own.
#[doc(no_inline)]
pub use dotlings_numbers as numbers;

/// The flags common to all demos.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Options of every demo")]
#[non_exhaustive]
pub struct Common {
    /// Worker threads, 1 to 1024 [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Whether to use this processor's vector instructions
    #[arg(long, value_enum, default_value = "auto")]
    pub simd: Simd,
    /// Write a picture, and open no window
    #[arg(long, value_name = "FILE.png", value_parser = png_file)]
    pub picture: Option<PathBuf>,
    /// Write which thread ran what: as JSON for Perfetto, or as a .png timeline
    #[arg(long, value_name = "FILE.json", value_parser = trace_file)]
    pub trace: Option<PathBuf>,
    /// Print one JSON object, and open no window
    #[arg(long)]
    pub json: bool,
}

#[cfg(feature = "threads")]
impl Common {
    /// Starts rayon's global pool as `--threads` says. This thread is one of its workers, so that a
    /// parallel loop need not wake another thread to begin.
    ///
    /// # Errors
    /// If the pool has been started already, or a thread cannot be.
    pub fn start_threads(&self) -> io::Result<()> {
        thread_pool(self.threads).build_global().map_err(no_threads)
    }
}

/// A pool that has this thread as one of its workers.
#[cfg(feature = "threads")]
pub(crate) fn thread_pool(threads: Option<u16>) -> rayon::ThreadPoolBuilder {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    // As much stack as this thread has on Windows. A thousand workers then reserve only 1 GiB.
    pool.stack_size(1 << 20).use_current_thread()
}

#[cfg(feature = "threads")]
pub(crate) fn no_threads(error: rayon::ThreadPoolBuildError) -> io::Error {
    io::Error::other(format!("cannot start the threads: {error}; try fewer --threads"))
}

/// The values of `--simd`.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that it has
    Auto,
    /// Portable code only
    Off,
}

/// The values of `--draw`, for a scene that has one way of using a GPU.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// On the processor
    Cpu,
    /// On a GPU, as copies of one shape
    Instanced,
}

/// Reads the command line. A mistake ends the program through [`refuse`].
///
/// Every number may be written like `100_000`, `1e6` or `1/60`, and every choice may be in any
/// letter case. [`numbers::parse_from`] has the details.
pub fn parse<Flags: clap::Parser>() -> Flags {
    numbers::parse_from(std::env::args_os()).unwrap_or_else(|error| {
        if !error.use_stderr() {
            // --help
            print(error.to_string().trim_end()).unwrap_or_else(|cause| refuse(cause));
            std::process::exit(0);
        }
        // Keep clap's account of the cause and its tip, on one line, and drop its usage text.
        let text = error.to_string();
        let lines = text.trim_start_matches("error:").lines().map(str::trim);
        let cause: Vec<&str> = lines
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"))
            .filter(|line| !line.is_empty())
            .collect();
        refuse(cause.join("; "))
    })
}

/// Ends the program with exit code 2 and one line that names the cause.
pub fn refuse(cause: impl Display) -> ! {
    note(format_args!("error: {cause:#}"));
    std::process::exit(2)
}

/// Prints a line on stderr. Where `eprintln!` would panic, as on a full disk, the work goes on.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints a line of results. A reader that has gone away, as `head` does, is no error.
///
/// # Errors
/// If writing fails for any other cause.
pub fn print(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::new(error.kind(), format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

/// Reads a user's file of at most `max_mib` MiB as UTF-8, or as its byte-order mark says.
///
/// # Errors
/// If it cannot be read, or is larger.
pub fn read_text(path: &Path, max_mib: u64) -> io::Result<String> {
    let file = std::fs::File::open(path)?;
    if file.metadata()?.len() > max_mib << 20 {
        return Err(too_long(max_mib));
    }
    read_text_from(file, max_mib)
}

/// Like [`read_text`], for a source whose length is not known, such as a file that is being unpacked.
///
/// # Errors
/// If it cannot be read, or gives more than `max_mib` MiB.
pub fn read_text_from(source: impl Read, max_mib: u64) -> io::Result<String> {
    let limit = max_mib << 20;
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_long(max_mib));
    }
    String::from_utf8(bytes).or_else(|other| {
        // A byte may become three, so the limit is put on the text as well.
        let (bytes, mut text) = (other.as_bytes(), String::new());
        text.try_reserve_exact(bytes.len().saturating_mul(3).min(limit as usize) + 4)?;
        match encoding_rs::UTF_8.new_decoder().decode_to_string(bytes, &mut text, true) {
            (encoding_rs::CoderResult::InputEmpty, ..) => Ok(text),
            (encoding_rs::CoderResult::OutputFull, ..) => Err(too_long(max_mib)),
        }
    })
}

fn too_long(max_mib: u64) -> io::Error {
    io::Error::other(format!("the file is past the limit of {max_mib} MiB"))
}

/// A value parser for a file to be written, so that a wrong path is refused before any work.
///
/// # Errors
/// If it has none of the `extensions`, or its folder does not exist.
pub fn output_file(text: &str, extensions: &[&str]) -> Result<PathBuf, String> {
    let path = Path::new(text);
    let extension = path.extension().unwrap_or_default();
    if !extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Err(format!("the name must end in .{}", extensions.join(" or .")));
    }
    match path.parent() {
        Some(folder) if folder != Path::new("") && !folder.is_dir() => {
            Err(format!("there is no folder {}", folder.display()))
        }
        _ => match crate::run::files::try_writing(path) {
            Ok(()) => Ok(path.to_owned()),
            Err(error) => Err(format!("cannot write it: {error}")),
        },
    }
}

pub(crate) fn trace_file(text: &str) -> Result<PathBuf, String> {
    output_file(text, &["json", "png"])
}

pub(crate) fn png_file(text: &str) -> Result<PathBuf, String> {
    output_file(text, &["png"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_file_nor_the_text_made_of_it_may_pass_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let read = |bytes: &[u8]| {
            std::fs::write(folder.path().join("text"), bytes).unwrap();
            read_text(&folder.path().join("text"), 1).map_err(|error| error.to_string())
        };
        assert_eq!(read(&vec![b'a'; 1 << 20]).unwrap().len(), 1 << 20);
        assert_eq!(read(b"\xe9\xe9").unwrap(), "\u{fffd}\u{fffd}");
        for bytes in [vec![b'a'; (1 << 20) + 1], vec![0x80; 1 << 19]] {
            assert!(read(&bytes).unwrap_err().contains("limit of 1 MiB"));
        }
        #[cfg(unix)]
        assert!(read_text(Path::new("/dev/zero"), 1).is_err());
    }

    #[test]
    fn a_file_that_cannot_be_written_is_refused_before_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let check = |name: &str| png_file(folder.path().join(name).to_str().unwrap());
        std::fs::create_dir(folder.path().join("folder.png")).unwrap();
        assert!(check("folder.png").unwrap_err().contains("it is a folder"));
        assert!(check(&format!("{}.png", "long".repeat(100))).is_err());
        assert!(check("new.png").is_ok());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
