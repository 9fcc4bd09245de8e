//! Running a child process that may never end, and leaving nothing of it behind.

mod ending;
#[cfg(windows)]
mod job;

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{fmt, mem, thread};

use anyhow::{Context, Result};

pub use self::ending::{Crash, Ending};

const LONGEST_GAP: Duration = Duration::from_millis(500);

/// Asked again and again while a child runs. `true` kills it.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// The error with which work ends after Ctrl-C, or when its [`Stop`] says so.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Whether the guide has been told to end. From the first call on, such a signal no longer ends
/// it outright, so that it can kill its children and put the terminal back first.
pub fn signalled() -> bool {
    use signal_hook::consts::signal::*;

    static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        flag_for(&[
            SIGINT,
            SIGTERM,
            #[cfg(unix)]
            SIGHUP,
        ])
    });
    SIGNALLED.load(Ordering::Relaxed)
}

/// A flag that is set whenever one of these signals comes.
pub fn flag_for(signals: &[i32]) -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in signals {
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
}

/// Runs `command`, handing what it prints on stdout and stderr to `on_output`, in order.
/// Returns `None` if it was killed for passing `limit`.
pub fn supervise(
    mut command: Command,
    limit: Option<Duration>,
    stop: Stop,
    mut on_output: impl FnMut(&[u8]),
) -> Result<Option<ExitStatus>> {
    let (mut pipe, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut family = Family::spawn_apart(command)?;

    // The channel is bounded, so a child that prints without end waits and fills no memory.
    let (sender, output) = mpsc::sync_channel(4);
    thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    });

    let mut spent = Duration::ZERO;
    let mut last_look = Instant::now();
    let status = loop {
        match output.recv_timeout(Duration::from_millis(20)) {
            Ok(bytes) => on_output(&bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_millis(1)),
        }
        if signalled() || stop() {
            return Err(Interrupted.into());
        }
        // A long gap means that the guide was suspended, as by Ctrl-Z, and does not count.
        spent += mem::replace(&mut last_look, Instant::now()).elapsed().min(LONGEST_GAP);
        let status = family.child.try_wait()?;
        if status.is_some() || limit.is_some_and(|limit| spent > limit) {
            break status;
        }
    };
    drop(family);
    // A grandchild that escaped could hold the pipe open for ever, so the wait for the rest is short.
    let patience = Instant::now() + Duration::from_secs(2);
    while let Some(left) = patience.checked_duration_since(Instant::now())
        && let Ok(bytes) = output.recv_timeout(left)
    {
        on_output(&bytes);
    }
    Ok(status)
}

/// Runs `command` and returns how it ended, with the start and the end of what it printed.
pub fn capture(
    command: Command,
    limit: Option<Duration>,
    stop: Stop,
) -> Result<(Option<ExitStatus>, String)> {
    capture_after("", command, limit, stop)
}

/// As [`capture`], but without what was printed up to the last `mark`, unless that is empty.
pub fn capture_after(
    mark: &str,
    command: Command,
    limit: Option<Duration>,
    stop: Stop,
) -> Result<(Option<ExitStatus>, String)> {
    const KEPT: usize = 16 * 1024;

    let mut output = Vec::new();
    let status = supervise(command, limit, stop, |bytes| {
        let unsearched = output.len().saturating_sub(mark.len());
        output.extend_from_slice(bytes);
        let is_mark = |window: &[u8]| window == mark.as_bytes();
        if !mark.is_empty()
            && let Some(at) = output[unsearched..].windows(mark.len()).rposition(is_mark)
        {
            output.drain(..unsearched + at + mark.len());
        }
        if output.len() > 2 * KEPT {
            output.drain(KEPT..output.len() - KEPT);
        }
    })?;
    Ok((status, String::from_utf8_lossy(&output).replace("\r\n", "\n")))
}

/// Runs `command` on the guide's own terminal.
pub fn foreground(command: Command) -> Result<ExitStatus> {
    let mut family = Family::spawn(command)?;
    while !signalled() {
        if let Some(status) = family.child.try_wait()? {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(10));
    }
    Err(Interrupted.into())
}

/// A child that is killed when this is dropped, with its process group or its job if it has one.
struct Family {
    child: Child,
    #[cfg(windows)]
    job: Option<job::Job>,
}

impl Family {
    /// Takes the command, because that holds the child's end of the pipe open until it is dropped.
    fn spawn(mut command: Command) -> Result<Self> {
        if signalled() {
            return Err(Interrupted.into());
        }
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self {
            child,
            #[cfg(windows)]
            job: None,
        })
    }

    /// Starts a child that does not get the terminal's Ctrl-C, and whose children end with it.
    #[cfg(unix)]
    fn spawn_apart(mut command: Command) -> Result<Self> {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Self::spawn(command)
    }

    #[cfg(windows)]
    fn spawn_apart(mut command: Command) -> Result<Self> {
        use std::os::windows::process::CommandExt;
        use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

        // Cargo has a job of its own. After a build, that spares the server that all linkers share.
        let is_cargo = command.get_program() == crate::cargo::program();
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        let mut family = Self::spawn(command)?;
        if !is_cargo {
            match job::Job::around(&family.child) {
                Ok(job) => family.job = Some(job),
                // A process that has ended cannot join a job.
                Err(_) if family.child.try_wait()?.is_some() => {}
                Err(error) => return Err(error).context("cannot put the program in a job object"),
            }
        }
        Ok(family)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
