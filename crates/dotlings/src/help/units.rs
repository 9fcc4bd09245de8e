//! Code cut into pieces that stay the same however the code is formatted.

use std::ops::RangeInclusive;

/// A line of comment, or the code up to the next `{`, `}`, `;` or `,`.
pub struct Unit {
    /// Without white space and commas.
    pub text: String,
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
}

impl Unit {
    pub fn is_code(&self) -> bool {
        !self.text.starts_with("//")
    }
}

/// This works on code that does not compile. A closing brace also has the first words of its
/// statement, such as `fn step`, so that a diff does not take one block's end for another's.
pub fn split(code: &str) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    let mut open_blocks = Vec::new();
    // The index of the unit with which the present statement or item starts.
    let mut head = 0;
    // The last character of the last unit, or the comma after it.
    let mut previous = ';';
    for (number, line) in (1..).zip(code.lines()) {
        if line.trim_start().starts_with("//") {
            units.push(Unit { text: line.split_whitespace().collect(), lines: number..=number });
            head = units.len();
            previous = ';';
            continue;
        }
        let (line, _comment) = line.split_once("//").unwrap_or((line, ""));
        for character in line.chars().filter(|character| !character.is_whitespace()) {
            let continues = match previous {
                '{' | '}' | ';' => false,
                // A formatter adds and removes the comma at the end of a list.
                ',' => matches!(character, ')' | ']' | '>'),
                _ => true,
            };
            match (character, units.last_mut()) {
                (',', _) => {}
                ('}', _) => {
                    let opening: String = open_blocks.pop().unwrap_or_default();
                    units.push(Unit { text: format!("}}{opening}"), lines: number..=number });
                }
                (_, Some(unit)) if continues => {
                    unit.text.push(character);
                    unit.lines = *unit.lines.start()..=number;
                }
                _ => units.push(Unit { text: character.into(), lines: number..=number }),
            }
            if character == '{' {
                open_blocks.push(first_words(&units[head].text).to_owned());
            }
            if matches!(character, '{' | '}' | ';') {
                head = units.len();
            }
            // A comma after a block must not join the next bracket to the closing brace.
            if (previous, character) != ('}', ',') {
                previous = character;
            }
        }
    }
    units
}

/// The start of a statement, without its attributes and up to its first parenthesis.
fn first_words(mut text: &str) -> &str {
    while let Some((_, rest)) = text.strip_prefix("#[").and_then(|text| text.split_once(']')) {
        text = rest;
    }
    text.split_once('(').map_or(text, |(words, _)| words)
}
