//! Printing that reads well on a wide terminal, a narrow one, and none.

mod keys;
mod line;
mod meter;
mod raw;
pub mod screen;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::{Result, bail};

pub use self::keys::{Key, POLL, confirm, is_interruption, key, press};
pub use self::line::{line, type_into};
pub use self::meter::Meter;
pub use self::raw::lend;

/// Why stdout first failed. The work goes on, so that a verdict or a result is still stored.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Whether there is someone at a terminal that can do more than print.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The width to wrap prose to.
pub fn width() -> usize {
    console::Term::stdout()
        .size_checked()
        .map_or(100, |(_, columns)| usize::from(columns).clamp(20, 100))
}

/// Prints lines as they are. A reader that has gone away is no error; any other failure is kept
/// for [`all_was_said`].
pub fn say(text: impl AsRef<str>) {
    if add_to_reply(text.as_ref()) {
        return;
    }
    let mut stdout = io::stdout();
    let written = stdout.write_all(with_line_ends(text.as_ref()).as_bytes());
    if let Err(error) = written.and_then(|()| stdout.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = FAILURE.set(error);
    }
}

/// Fails if any output was lost, as it is on a full disk.
pub fn all_was_said() -> Result<()> {
    match FAILURE.get() {
        Some(error) => bail!("cannot write to stdout: {error}"),
        None => Ok(()),
    }
}

/// Prints the help or the version, or else ends the program over a mistake in the command line.
pub fn usage(answer: clap::Error) -> Result<ExitCode> {
    if answer.use_stderr() {
        answer.exit();
    }
    say(answer.to_string().trim_end());
    Ok(ExitCode::SUCCESS)
}

/// Prints prose, [wrapped](wrap).
pub fn tell(text: impl AsRef<str>) {
    say(wrap(text.as_ref(), ""));
}

/// Prints on stderr, where it does not get into `--json`.
pub fn note(text: impl AsRef<str>) {
    if !add_to_reply(text.as_ref()) {
        let _ = io::stderr().write_all(with_line_ends(text.as_ref()).as_bytes());
    }
}

/// Returns `false` if the full screen is not open.
fn add_to_reply(text: &str) -> bool {
    screen::update(|screen| screen.reply.add(text)).is_some()
}

fn with_line_ends(text: &str) -> String {
    let is_raw = crossterm::terminal::is_raw_mode_enabled().unwrap_or(false);
    format!("{text}\n").replace('\n', if is_raw { "\r\n" } else { "\n" })
}

/// Indents text and, on a terminal, wraps it between words. Lines that are indented already are
/// drawings or code, and stay whole; so does everything in a pipe, for the sake of `grep`.
/// The full screen wraps text itself, so that it can do so again after a resize.
pub fn wrap(text: &str, indent: &str) -> String {
    let stays_whole = !io::stdout().is_terminal() || screen::is_open();
    let options = textwrap::Options::new(width())
        .break_words(false)
        .initial_indent(indent)
        .subsequent_indent(indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrap_line = |line: &str| match line {
        "" => String::new(),
        _ if line.starts_with(' ') || stays_whole => format!("{indent}{line}"),
        _ => textwrap::fill(line, &options),
    };
    text.split('\n').map(wrap_line).collect::<Vec<_>>().join("\n")
}

/// A learner's text with nothing left in it that a terminal would obey.
pub fn harmless(text: &str) -> String {
    console::strip_ansi_codes(text)
        .replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
