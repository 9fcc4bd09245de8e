use std::fmt;
use std::str::FromStr;

use super::error::{Error, quote};

/// Which numbers of live neighbours give birth to a dead cell, and which keep a live one alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    // Bit n of each stands for n live neighbours.
    birth: u16,
    survival: u16,
}

impl Rule {
    /// B3/S23: the Game of Life itself.
    pub const CONWAY: Rule = Rule { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell with this many live neighbours is alive in the next generation.
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }
}

/// Reads `B3/S23`, `B3S23`, `S23/B3`, `23/3` (survival first) and `Life`, in either case.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: &str| Error::new(format!("the rule {} {why}", quote(text.trim())));
        let plain = text.replace(char::is_whitespace, "").to_ascii_lowercase();
        if ["life", "conway", "conway'slife"].contains(&plain.as_str()) {
            return Ok(Self::CONWAY);
        }
        if has_many_states(&plain) {
            return Err(refuse("has more than two states; only dead and alive are supported"));
        }
        let (birth, survival) = halves(&plain).unzip();
        match (birth.and_then(mask), survival.and_then(mask)) {
            (Some(birth), Some(survival)) => Ok(Self { birth, survival }),
            _ => Err(refuse("is not a two-state rule such as B3/S23, with counts from 0 to 8")),
        }
    }
}

/// Knows the "Generations" rules by their third part, and the commonest others by name.
fn has_many_states(rule: &str) -> bool {
    let states = rule.split('/').nth(2).or(rule.split_once(['c', 'g']).map(|(_, states)| states));
    let states = states.and_then(|part| part.trim_start_matches(['c', 'g']).parse::<u32>().ok());
    states.is_some_and(|states| states > 2)
        || ["history", "super", "wireworld", "briansbrain"].iter().any(|name| rule.ends_with(name))
}

/// The digits for birth and for survival. With letters, either half may be left out.
fn halves(rule: &str) -> Option<(&str, &str)> {
    fn split(rest: &str, letter: char) -> (&str, &str) {
        let (first, second) = rest.split_once(letter).unwrap_or((rest, ""));
        (first.strip_suffix(['/', '_']).unwrap_or(first), second)
    }
    if let Some(rest) = rule.strip_prefix('b') {
        return Some(split(rest, 's'));
    }
    let (survival, birth) = match rule.strip_prefix('s') {
        Some(rest) => split(rest, 'b'),
        None => rule.split_once('/')?,
    };
    Some((birth, survival))
}

fn mask(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, alive) in [("B", false), ("/S", true)] {
            f.write_str(label)?;
            for count in (0..=8).filter(|&count| self.next(alive, count)) {
                write!(f, "{count}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_rule_is_read() {
        for text in ["B3/S23", "b3/s23", "B3S23", "S23/B3", "s32b3", "23/3", "Life", " B3 / S23 "] {
            assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
        }
        for (text, read) in [("B234", "B234/S"), ("/2", "B2/S"), ("8/0", "B0/S8"), ("B/S", "B/S")] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), read);
        }
    }

    #[test]
    fn other_rules_are_refused_with_the_cause() {
        let refusal = |text: &str| text.parse::<Rule>().unwrap_err().to_string();
        for text in ["345/2/4", "B2/S/C3", "B2/S/3", "b2s345g4", "LifeHistory", "WireWorld"] {
            assert!(refusal(text).contains("more than two states"), "{text}");
        }
        for text in ["", "23", "B9/S23", "B2-a/S12", "B2c3/S2", "B2/S34H", "B3/B3", "B3/23"] {
            assert!(refusal(text).contains("such as B3/S23"), "{text}");
        }
    }
}
