//! How a game is run, as plain values or as command-line flags.

use std::io;
use std::path::PathBuf;

use crate::batch::MAX_SIDE;
use crate::flags::{self, numbers::whole};

/// How [`run`](super::run) runs a game.
///
/// Set the fields in code, or add them to your own command line with `#[command(flatten)]`. A game
/// with no flags of its own can read them with [`flags::parse`].
///
/// ```
/// use clap::Parser;
/// use dotlings_kit::game::Options;
///
/// /// A game about fish.
/// #[derive(Parser)]
/// struct Flags {
///     /// How many fish there are
///     #[arg(long, default_value_t = 1000)]
///     fish: usize,
///     #[command(flatten)]
///     options: Options,
/// }
///
/// let mut flags = Flags::parse_from(["reef", "--fish", "50", "--frames", "10"]);
/// flags.options.title = "Reef".to_owned();
/// assert_eq!(flags.fish, 50);
/// assert_eq!(flags.options.frames, Some(10));
/// ```
#[derive(clap::Parser, Clone, Debug, PartialEq, Eq)]
// These keep the text above, and the name `Options`, out of the game's own parser.
#[command(about = None, long_about = None)]
#[group(skip)]
#[non_exhaustive]
pub struct Options {
    /// The title of the window. If it is empty, the program's name is used. It has no flag.
    #[arg(skip)]
    pub title: String,
    /// `--resolution WxH`: the width and height of the window or the picture, in pixels.
    #[arg(help = "The width and height of the window or the picture, in pixels")]
    #[arg(id = "resolution", long = "resolution", value_name = "WxH")]
    #[arg(default_value = "1280x720", value_parser = parse_size)]
    pub size: (usize, usize),
    /// `--frames N`: opens no window, and runs this many frames of 1/60 s as fast as possible.
    #[arg(
        help = "Open no window, and update and draw this many frames of 1/60 s as fast as possible"
    )]
    #[arg(long, value_name = "N")]
    pub frames: Option<u32>,
    /// `--picture FILE.png`: opens no window, and saves the last frame as a picture.
    #[arg(help = "Open no window, and save the last frame as a picture")]
    #[arg(long, value_name = "FILE.png", value_parser = flags::png_file)]
    pub picture: Option<PathBuf>,
    /// `--trace FILE`: writes which thread ran what, as JSON for Perfetto or as a `.png` timeline.
    #[arg(help = "Write which thread ran what: as JSON for Perfetto, or as a .png timeline")]
    #[arg(long, value_name = "FILE.json", value_parser = flags::trace_file)]
    pub trace: Option<PathBuf>,
    /// `--threads N`: the number of worker threads, from 1 to 1024. `None` means one for each core.
    #[arg(help = "Worker threads, 1 to 1024 [default: one a core]")]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Options {
    /// A window of 1280×720 pixels with this title, and one thread for each core.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: (1280, 720),
            frames: None,
            picture: None,
            trace: None,
            threads: None,
        }
    }

    /// Starts a rayon pool of [`threads`](Self::threads) workers, with this thread as one of them.
    /// All parallel work that this thread starts afterwards runs in that pool.
    ///
    /// [`run`](super::run) calls this. Call it earlier if the game's set-up should use the same
    /// threads. A thread that is already in a pool stays there.
    ///
    /// # Errors
    /// If a thread cannot be started, or this thread is in a pool of another size than `threads`.
    pub fn start_threads(&self) -> io::Result<()> {
        if rayon::current_thread_index().is_none() {
            let pool = flags::thread_pool(self.threads).build().map_err(flags::no_threads)?;
            // A thread cannot leave its pool, so the pool must last until the program ends.
            std::mem::forget(pool);
            return Ok(());
        }
        let running = rayon::current_num_threads();
        match self.threads {
            Some(wanted) if usize::from(wanted) != running => Err(io::Error::other(format!(
                "cannot use {wanted} threads, because this thread is already in a pool of {running}"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn window_title(&self) -> String {
        if !self.title.is_empty() {
            return self.title.clone();
        }
        let program = std::env::current_exe().unwrap_or_default();
        program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

pub(super) fn check_size((width, height): (usize, usize)) -> Result<(usize, usize), String> {
    let allowed = 1..=MAX_SIDE;
    if allowed.contains(&width) && allowed.contains(&height) {
        Ok((width, height))
    } else {
        Err(format!("the size is {width}x{height}, but each side must be 1 to {MAX_SIDE} pixels"))
    }
}

fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let advice = "write the width and the height like this: 1280x720";
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(advice)?;
    let width = whole(width).map_err(|cause| format!("for the width, {cause}"))?;
    let height = whole(height).map_err(|cause| format!("for the height, {cause}"))?;
    check_size((width, height))
}
