//! Which [`Key`] a key of the keyboard is.
//!
//! On Windows and macOS, minifb names a key by its position on a US keyboard. On X11 it follows the
//! layout, but leaves out a key whose symbol needs Shift on a US keyboard, such as the German `+`.
//! On all three it then reports the character that the key typed, so that character decides.

use minifb::Key as Raw;

use crate::Key;

/// The punctuation keys of a US keyboard, and what each types with Shift.
const US_SHIFTED: [(char, char); 10] = [
    ('-', '_'),
    (',', '<'),
    ('.', '>'),
    ('/', '?'),
    ('\\', '|'),
    (';', ':'),
    ('\'', '"'),
    ('`', '~'),
    ('[', '{'),
    (']', '}'),
];

/// The name of a key that minifb does not report, from the character that it typed.
pub fn name_of_unknown(typed: char) -> Option<char> {
    match typed {
        '=' => Some('+'),
        _ => typed.is_ascii_graphic().then(|| typed.to_ascii_lowercase()),
    }
}

/// The name of a key that minifb calls `name`, from the character that it typed.
///
/// `None` means that the character does not help. For example, a key that types a Cyrillic letter
/// keeps its Latin name.
pub fn rename(name: char, typed: char) -> Option<char> {
    match typed {
        _ if name == ' ' => Some(name),
        // Ctrl and a letter type the letter's number in the alphabet.
        '\x01'..='\x1a' => Some(char::from(b'a' - 1 + typed as u8)),
        '+' | '-' => Some(typed),
        // With Shift, a digit's key types a symbol. On a French keyboard it does so without Shift.
        _ if name.is_ascii_digit() && typed.is_ascii_punctuation() => Some(name),
        _ if US_SHIFTED.contains(&(name, typed)) => Some(name),
        _ => name_of_unknown(typed),
    }
}

/// The key that minifb's name stands for.
pub fn translate(key: Raw) -> Option<Key> {
    // minifb numbers the keys of each of these rows in order.
    let place_in = |first: Raw, last: Raw| {
        let row = first as u32..=last as u32;
        row.contains(&(key as u32)).then(|| key as u32 - first as u32)
    };
    if let Some(place) = place_in(Raw::F1, Raw::F15) {
        return Some(Key::F(place as u8 + 1));
    }
    // The digits come first and then the letters, as in base 36.
    if let Some(place) = place_in(Raw::Key0, Raw::Z).or(place_in(Raw::NumPad0, Raw::NumPad9)) {
        return char::from_digit(place, 36).map(Key::Char);
    }
    Some(match key {
        Raw::Left => Key::Left,
        Raw::Right => Key::Right,
        Raw::Up => Key::Up,
        Raw::Down => Key::Down,
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Escape,
        Raw::Tab => Key::Tab,
        Raw::Backspace => Key::Backspace,
        Raw::Delete => Key::Delete,
        Raw::Insert => Key::Insert,
        Raw::Home => Key::Home,
        Raw::End => Key::End,
        Raw::PageUp => Key::PageUp,
        Raw::PageDown => Key::PageDown,
        Raw::LeftShift | Raw::RightShift => Key::Shift,
        Raw::LeftCtrl | Raw::RightCtrl => Key::Ctrl,
        Raw::LeftAlt | Raw::RightAlt => Key::Alt,
        Raw::Space => Key::Char(' '),
        Raw::Minus | Raw::NumPadMinus => Key::Char('-'),
        Raw::Equal | Raw::NumPadPlus => Key::Char('+'),
        Raw::Comma => Key::Char(','),
        Raw::Period | Raw::NumPadDot => Key::Char('.'),
        Raw::Slash | Raw::NumPadSlash => Key::Char('/'),
        Raw::Backslash => Key::Char('\\'),
        Raw::Semicolon => Key::Char(';'),
        Raw::Apostrophe => Key::Char('\''),
        Raw::Backquote => Key::Char('`'),
        Raw::LeftBracket => Key::Char('['),
        Raw::RightBracket => Key::Char(']'),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_of_keys_is_right_at_both_ends() {
        for (raw, key) in [
            (Raw::Key0, Key::Char('0')),
            (Raw::A, Key::Char('a')),
            (Raw::Z, Key::Char('z')),
            (Raw::NumPad0, Key::Char('0')),
            (Raw::NumPad9, Key::Char('9')),
            (Raw::F1, Key::F(1)),
            (Raw::F15, Key::F(15)),
        ] {
            assert_eq!(translate(raw), Some(key));
        }
        assert_eq!(translate(Raw::CapsLock), None);
    }
}
