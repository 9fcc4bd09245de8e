//! Opening a file at a line in the learner's own editor.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::terminal::{self, tell};

const HOW_TO_CHOOSE: &str = "Set the environment variable VISUAL to your editor's command, \
    such as `code` or `nano`, and start the guide again";

#[derive(Debug, PartialEq)]
struct Editor {
    program: String,
    /// What the learner put after the program's name.
    flags: Vec<String>,
}

/// How an editor is told which line to go to.
#[derive(Clone, Copy)]
enum LineSyntax {
    Plus,
    Colon,
    Goto,
    LineFlag,
    DashN,
    None,
}

/// Opens `file`. An editor that runs in the terminal has the terminal until it ends.
pub fn open(file: &Path, line: usize) -> Result<()> {
    let setting = |name: &str| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let editor = Editor::chosen(setting, cfg!(windows))?;
    let cannot_start = || format!("cannot start the editor `{}`. {HOW_TO_CHOOSE}", editor.program);
    let mut command = Command::new(&editor.program);
    command.args(editor.arguments(&file.to_string_lossy(), line));
    if editor.has_window() {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // The editor must outlive the guide, so it must not get the guide's signals.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().with_context(cannot_start)?;
        thread::spawn(move || child.wait());
        tell(format!("Opening line {line} in {}.", editor.name()));
    } else {
        let status = terminal::lend(|| command.status())?.with_context(cannot_start)?;
        ensure!(status.success(), "the editor `{}` failed ({status})", editor.program);
    }
    Ok(())
}

impl Editor {
    /// `setting` gives the value of an environment variable.
    fn chosen(setting: impl Fn(&str) -> Option<String>, is_windows: bool) -> Result<Self> {
        let named = ["VISUAL", "EDITOR"].into_iter().find_map(|name| Some((name, setting(name)?)));
        let mut words = match named {
            // People often leave the quotes out of a path with spaces.
            Some((_, command)) if Path::new(&command).is_file() => vec![command],
            Some((name, command)) => {
                // On Windows, a backslash is part of a path and escapes nothing.
                let command = if is_windows { command.replace('\\', r"\\") } else { command };
                shell_words::split(&command).with_context(|| format!("cannot read {name}"))?
            }
            None => Vec::from_iter(host(&setting).map(str::to_owned)),
        };
        ensure!(!words.is_empty(), "the guide does not know your editor. {HOW_TO_CHOOSE}");
        let mut editor = Self { program: words.remove(0), flags: words };
        // On Windows these commands are scripts, and Rust looks only for `.exe` files.
        let is_script = matches!(editor.line_syntax(), LineSyntax::Goto);
        if is_windows && is_script && editor.program.eq_ignore_ascii_case(&editor.name()) {
            editor.program += ".cmd";
        }
        Ok(editor)
    }

    /// `rustrover` for `C:\bin\RustRover64.exe`.
    fn name(&self) -> String {
        let file = self.program.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.split('.').next().unwrap_or_default();
        stem.trim_end_matches("64").to_ascii_lowercase()
    }

    fn has_window(&self) -> bool {
        match self.line_syntax() {
            LineSyntax::Goto | LineSyntax::LineFlag | LineSyntax::DashN => true,
            _ => ["zed", "zeditor", "subl", "gvim", "mvim", "gedit", "notepad"]
                .contains(&self.name().as_str()),
        }
    }

    fn line_syntax(&self) -> LineSyntax {
        match self.name().as_str() {
            "vi" | "vim" | "nvim" | "gvim" | "mvim" | "nano" | "pico" | "micro" | "kak" | "joe"
            | "emacs" | "emacsclient" | "gedit" => LineSyntax::Plus,
            "hx" | "helix" | "zed" | "zeditor" | "subl" => LineSyntax::Colon,
            "code" | "code-insiders" | "codium" | "cursor" | "windsurf" => LineSyntax::Goto,
            "rustrover" | "idea" | "clion" | "kate" | "mate" => LineSyntax::LineFlag,
            "notepad++" => LineSyntax::DashN,
            _ => LineSyntax::None,
        }
    }

    fn arguments(&self, file: &str, line: usize) -> Vec<String> {
        let place = match self.line_syntax() {
            LineSyntax::Plus => vec![format!("+{line}"), file.to_owned()],
            LineSyntax::Colon => vec![format!("{file}:{line}")],
            LineSyntax::Goto => vec!["--goto".to_owned(), format!("{file}:{line}")],
            LineSyntax::LineFlag => vec!["--line".to_owned(), line.to_string(), file.to_owned()],
            LineSyntax::DashN => vec![format!("-n{line}"), file.to_owned()],
            LineSyntax::None => vec![file.to_owned()],
        };
        [self.flags.clone(), place].concat()
    }
}

/// The command of the editor whose terminal this is.
fn host(setting: impl Fn(&str) -> Option<String>) -> Option<&'static str> {
    match setting("TERMINAL_EMULATOR").or_else(|| setting("TERM_PROGRAM"))?.as_str() {
        // Cursor is built from VS Code, and keeps that name here.
        "vscode" if setting("CURSOR_TRACE_ID").is_some() => Some("cursor"),
        "vscode" => Some("code"),
        "zed" => Some("zed"),
        "JetBrains-JediTerm" => Some("rustrover"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(settings: &[(&str, &str)], is_windows: bool) -> Result<(String, bool)> {
        let setting = |name: &str| {
            settings.iter().find(|(other, _)| *other == name).map(|(_, value)| value.to_string())
        };
        let editor = Editor::chosen(setting, is_windows)?;
        let words = format!("{}|{}", editor.program, editor.arguments("a b.rs", 7).join("|"));
        Ok((words, editor.has_window()))
    }

    #[test]
    fn each_editor_gets_the_line_in_its_own_way() {
        let vs_code = ("TERM_PROGRAM", "vscode");
        let notepad = r#""C:\Program Files\Notepad++\notepad++.exe" -multiInst"#;
        for (settings, is_windows, expected, has_window) in [
            (
                &[("EDITOR", "nano"), ("VISUAL", "/bin/hx"), vs_code][..],
                false,
                "/bin/hx|a b.rs:7",
                false,
            ),
            (&[("EDITOR", "emacs -nw"), vs_code], false, "emacs|-nw|+7|a b.rs", false),
            (&[("EDITOR", "mine; rm $HOME")], false, "mine;|rm|$HOME|a b.rs", false),
            (&[vs_code], false, "code|--goto|a b.rs:7", true),
            (&[vs_code], true, "code.cmd|--goto|a b.rs:7", true),
            (&[("VISUAL", "code.cmd --wait")], true, "code.cmd|--wait|--goto|a b.rs:7", true),
            (&[("TERM_PROGRAM", "zed")], false, "zed|a b.rs:7", true),
            (
                &[("TERMINAL_EMULATOR", "JetBrains-JediTerm")],
                false,
                "rustrover|--line|7|a b.rs",
                true,
            ),
            (
                &[("EDITOR", notepad)],
                true,
                r"C:\Program Files\Notepad++\notepad++.exe|-multiInst|-n7|a b.rs",
                true,
            ),
        ] {
            assert_eq!(command(settings, is_windows).unwrap(), (expected.to_owned(), has_window));
        }
    }

    #[test]
    fn a_missing_or_broken_setting_is_named() {
        let error = |settings| command(settings, false).unwrap_err().to_string();
        assert!(error(&[("TERM_PROGRAM", "Apple_Terminal")]).contains("VISUAL"));
        assert!(error(&[("EDITOR", "'vim")]).contains("cannot read EDITOR"));
    }
}
