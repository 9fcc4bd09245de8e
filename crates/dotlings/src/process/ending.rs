//! How a program ended, in words that are the same on every system.

use std::process::ExitStatus;
use std::{env, fmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It returned from `main`, or called `exit`.
    Exit(i32),
    Crash(Crash),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    InvalidAccess,
    /// Only Windows has a code for this. On Unix, Rust prints a message and aborts.
    StackOverflow,
    IllegalInstruction,
    Abort,
    Killed,
    OtherSignal(i32),
    OtherException(u32),
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        let number = std::os::unix::process::ExitStatusExt::into_raw(status);
        #[cfg(not(unix))]
        let number = status.code().unwrap_or_default();
        Self::on(env::consts::OS, number)
    }
}

impl Ending {
    /// `status` is the exit code on Windows, and what `waitpid` gives on any other `system`.
    fn on(system: &str, status: i32) -> Self {
        if system == "windows" {
            return exception(status.cast_unsigned()).map_or(Self::Exit(status), Self::Crash);
        }
        // The low seven bits are the signal, if there was one. The second byte is the exit code.
        match status & 0x7f {
            0 => Self::Exit((status >> 8) & 0xff),
            number => Self::Crash(signal(system, number)),
        }
    }
}

/// Windows ends a program that crashes with the code of its exception as the exit code.
fn exception(code: u32) -> Option<Crash> {
    Some(match code {
        0xC000_0005 => Crash::InvalidAccess,
        0xC000_00FD => Crash::StackOverflow,
        0xC000_001D => Crash::IllegalInstruction,
        // Windows calls this a stack buffer overrun, but uses it for every "fast fail".
        0xC000_0409 => Crash::Abort,
        // A small negative exit code, such as -1, lies far above these warnings and errors.
        0x8000_0001..=0x8000_FFFF | 0xC000_0000..=0xC000_FFFF => Crash::OtherException(code),
        _ => return None,
    })
}

fn signal(system: &str, number: i32) -> Crash {
    let bus_error = if system == "linux" { 7 } else { 10 };
    match number {
        4 => Crash::IllegalInstruction,
        6 => Crash::Abort,
        9 => Crash::Killed,
        11 => Crash::InvalidAccess,
        _ if number == bus_error => Crash::InvalidAccess,
        _ => Crash::OtherSignal(number),
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(f, "exit code {code}"),
            Self::Crash(crash) => crash.fmt(f),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidAccess => f.write_str("an invalid memory access"),
            Self::StackOverflow => f.write_str("a stack overflow"),
            Self::IllegalInstruction => f.write_str("an illegal instruction"),
            Self::Abort => f.write_str("an abort"),
            Self::Killed => f.write_str("killed from outside"),
            Self::OtherSignal(number) => write!(f, "signal {number}"),
            Self::OtherException(code) => write!(f, "Windows exception {code:#010X}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One small program was run on x86-64 Linux, and under Wine 8.
    #[test]
    fn recorded_statuses_get_their_causes() {
        for (deed, on_linux, on_windows, cause) in [
            ("a write to address 8", 11, 0xC000_0005_u32, "an invalid memory access"),
            ("the instruction ud2", 4, 0xC000_001D, "an illegal instruction"),
            ("abort(), or a failed allocation", 6, 0xC000_0409, "an abort"),
            ("exit(3)", 768, 3, "exit code 3"),
            ("a panic", 25856, 101, "exit code 101"),
        ] {
            assert_eq!(Ending::on("linux", on_linux).to_string(), cause, "{deed}");
            assert_eq!(
                Ending::on("windows", on_windows.cast_signed()).to_string(),
                cause,
                "{deed}"
            );
        }
    }

    /// From the same program.
    #[test]
    fn recorded_statuses_that_differ_between_the_systems() {
        for (deed, (on_linux, linux_says), (on_windows, windows_says)) in [
            ("exit(-1)", (65280, "exit code 255"), (0xFFFF_FFFF_u32, "exit code -1")),
            ("exit(1000)", (59392, "exit code 232"), (1000, "exit code 1000")),
            ("Child::kill", (9, "killed from outside"), (1, "exit code 1")),
            ("int3", (5, "signal 5"), (0x8000_0003, "Windows exception 0x80000003")),
            ("div by zero", (8, "signal 8"), (0xC000_0094, "Windows exception 0xC0000094")),
        ] {
            assert_eq!(Ending::on("linux", on_linux).to_string(), linux_says, "{deed}");
            let ending = Ending::on("windows", on_windows.cast_signed());
            assert_eq!(ending.to_string(), windows_says, "{deed}");
        }
    }

    /// These numbers come from the systems' headers, and were not recorded.
    #[test]
    fn documented_statuses_get_their_causes() {
        const CORE_DUMPED: i32 = 0x80;
        for (system, status, crash) in [
            ("windows", 0xC000_00FD_u32.cast_signed(), Crash::StackOverflow),
            ("linux", 11 | CORE_DUMPED, Crash::InvalidAccess),
            ("linux", 7, Crash::InvalidAccess),
            ("linux", 10, Crash::OtherSignal(10)),
            ("macos", 10, Crash::InvalidAccess),
            ("macos", 7, Crash::OtherSignal(7)),
        ] {
            assert_eq!(Ending::on(system, status), Ending::Crash(crash), "{status} on {system}");
        }
    }
}
