//! The keys of watch mode: the menu that offers them, and the page that explains them.

use console::style;

use crate::course::Exercise;
use crate::terminal::Key;

const EXPLAINED: [(&str, &str); 20] = [
    ("e", "Opens the exercise in your editor, at its first open gap."),
    ("c", "Opens the chapter in your browser."),
    ("h", "Shows the next hint for the gap that fails."),
    ("p", "Writes a prediction in your notebook."),
    ("r", "Runs your program. Each save starts it again, until you close it."),
    ("t", "Times your code and the solution, if the exercise has a race."),
    ("a", "Shows the machine code of your hot loop, and the solution's."),
    ("s", "Compares your file with the solution."),
    ("n", "Goes to the next exercise that is not done, after a pass."),
    ("k", "Skips this exercise for now."),
    ("b", "Goes back to the exercise before this one."),
    ("l", "Lists all exercises, so that you can search and jump."),
    ("g", "Goes to another exercise, after you have saved its file."),
    ("o", "Shows your notebook."),
    ("x", "Resets the exercise, and keeps a copy of your file."),
    ("q", "Quits. Your progress is saved."),
    ("Enter", "Checks the exercise again."),
    ("Esc", "Goes back to the verdict, or stops a run or a race."),
    ("↑ ↓", "Scroll. Page Up, Page Down, Space, Home and End scroll further."),
    ("Ctrl+Z", "Suspends the guide until you type `fg`. Not on Windows."),
];

/// Whether a key does anything. One that does nothing must not end a run or close a reply.
pub fn has(key: Key) -> bool {
    let Key::Char(letter) = key else { return true };
    letter == '?' || EXPLAINED.iter().any(|(name, _)| name.chars().eq([letter]))
}

/// The keys on offer for an exercise.
pub fn for_exercise(exercise: &Exercise, passed: bool) -> String {
    let keys = [
        (passed, "n", "next"),
        (true, "e", "edit"),
        (true, "c", "chapter"),
        (!passed, "h", "hint"),
        (true, "p", "predict"),
        (true, "r", "run"),
        (exercise.race, "t", "race"),
        (exercise.race, "a", "asm"),
        (true, "s", "solution"),
        (!passed, "k", "skip"),
        (true, "b", "back"),
        (true, "l", "list"),
        (true, "o", "notebook"),
        (true, "x", "reset"),
        (true, "?", "keys"),
        (true, "q", "quit"),
    ];
    menu(keys.into_iter().filter(|&(offered, ..)| offered).map(|(_, key, name)| (key, name)))
}

pub fn for_list() -> String {
    menu([("↑↓", "move"), ("Esc", "close"), ("q", "quit"), ("/", "search"), ("Enter", "open")])
}

fn menu<'k>(keys: impl IntoIterator<Item = (&'k str, &'k str)>) -> String {
    let entries =
        keys.into_iter().map(|(key, name)| format!("{}:{name}", style(key).cyan().bold()));
    Vec::from_iter(entries).join("  ")
}

pub fn explanation() -> String {
    let line = |(key, what)| format!("{:8}{what}", style(key).cyan().bold());
    EXPLAINED.map(line).join("\n")
}
