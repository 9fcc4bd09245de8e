//! The state of the keyboard, kept from a window's key events.
//!
//! minifb's own list of keys is sampled once a frame, and so loses a quick tap.

use std::cell::RefCell;
use std::rc::Rc;

use super::key_names::{name_of_unknown, rename, translate};
use crate::Key;

#[derive(Default)]
pub struct Keyboard {
    pressed: Vec<Key>,
    /// The physical keys and their meanings. Two can have one meaning, as the two Shift keys have.
    down: Vec<(minifb::Key, Key)>,
    typist: Typist,
    pub has_seen_escape: bool,
}

/// Which key the next character comes from. A character directly follows the event of its key.
#[derive(Clone, Copy, Default)]
enum Typist {
    /// A key that minifb does not report.
    #[default]
    Unknown,
    /// The last key in `pressed` and in `down`, which so far has this name.
    New(char),
    /// A key that is held, and repeats.
    Repeating,
}

impl Keyboard {
    /// The keys that went down since the last call.
    pub fn take_pressed(&mut self) -> Vec<Key> {
        self.typist = Typist::Unknown;
        std::mem::take(&mut self.pressed)
    }

    pub fn held(&self) -> Vec<Key> {
        let mut held = Vec::new();
        for &(_, key) in &self.down {
            if !held.contains(&key) {
                held.push(key);
            }
        }
        held
    }

    pub fn release_all(&mut self) {
        self.typist = Typist::Unknown;
        self.down.clear();
    }

    fn set(&mut self, raw: minifb::Key, is_down: bool) {
        self.typist = Typist::Unknown;
        let Some(key) = translate(raw) else { return };
        if !is_down {
            self.down.retain(|&(other, _)| other != raw);
            return;
        }
        let is_new = self.down.iter().all(|&(other, _)| other != raw);
        if is_new {
            self.down.push((raw, key));
            self.pressed.push(key);
            self.has_seen_escape |= key == Key::Escape;
        }
        if let Key::Char(name) = key {
            self.typist = if is_new { Typist::New(name) } else { Typist::Repeating };
        }
    }

    fn type_char(&mut self, typed: char) {
        match self.typist {
            // No event will say that this key went up, so it is never held.
            Typist::Unknown => self.pressed.extend(name_of_unknown(typed).map(Key::Char)),
            Typist::New(name) => {
                let Some(key) = rename(name, typed).map(Key::Char) else { return };
                if let Some((pressed, (_, down))) =
                    self.pressed.last_mut().zip(self.down.last_mut())
                {
                    *pressed = key;
                    *down = key;
                }
            }
            Typist::Repeating => {}
        }
        self.typist = Typist::Unknown;
    }
}

pub struct Listener(pub Rc<RefCell<Keyboard>>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = char::from_u32(code) {
            self.0.borrow_mut().type_char(typed);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().set(key, is_down);
    }
}

#[cfg(test)]
mod tests {
    use minifb::Key as Raw;

    use super::*;

    fn after(events: &[(Raw, bool)]) -> Keyboard {
        let mut keyboard = Keyboard::default();
        for &(key, is_down) in events {
            keyboard.set(key, is_down);
        }
        keyboard
    }

    #[test]
    fn a_tap_within_one_frame_counts_and_a_repeating_key_counts_once() {
        let mut keyboard =
            after(&[(Raw::A, true), (Raw::A, false), (Raw::Up, true), (Raw::Up, true)]);
        assert_eq!(keyboard.take_pressed(), [Key::Char('a'), Key::Up]);
        assert_eq!(keyboard.held(), [Key::Up]);
    }

    #[test]
    fn shift_is_held_until_both_shift_keys_are_up() {
        let mut keyboard = after(&[(Raw::LeftShift, true), (Raw::RightShift, true)]);
        assert_eq!(keyboard.held(), [Key::Shift]);
        keyboard.set(Raw::LeftShift, false);
        assert_eq!(keyboard.held(), [Key::Shift]);
        keyboard.set(Raw::RightShift, false);
        assert_eq!(keyboard.held(), []);
    }

    /// What is pressed when each key goes down and types its character. The tests' events are
    /// written from minifb 0.29's source and the standard layouts, and were not recorded.
    fn names(keys: &[(Option<Raw>, char)]) -> String {
        let mut keyboard = Keyboard::default();
        for &(raw, typed) in keys {
            raw.inspect(|&raw| keyboard.set(raw, true));
            keyboard.type_char(typed);
            raw.inspect(|&raw| keyboard.set(raw, false));
        }
        let name = |key| if let Key::Char(name) = key { name } else { '…' };
        keyboard.take_pressed().into_iter().map(name).collect()
    }

    fn by_position(keys: &[Raw], typed: &str) -> String {
        assert_eq!(keys.len(), typed.chars().count());
        names(&keys.iter().copied().map(Some).zip(typed.chars()).collect::<Vec<_>>())
    }

    #[test]
    fn on_a_us_keyboard_shift_and_ctrl_change_no_key() {
        let keys = [Raw::A, Raw::Key1, Raw::Equal, Raw::Minus, Raw::Slash, Raw::Space, Raw::Enter];
        for typed in ["a1=-/ \r", "A!+_? \r", "\x011=\x1f/\0\n"] {
            assert_eq!(by_position(&keys, typed), "a1+-/ …", "{typed:?}");
        }
    }

    #[test]
    fn on_windows_and_macos_a_key_is_what_the_layout_prints_on_it() {
        let german = [Raw::RightBracket, Raw::Slash, Raw::Y, Raw::Z, Raw::Key0];
        assert_eq!(by_position(&german, "+-zy="), "+-zy0");
        let french = [Raw::Q, Raw::W, Raw::A, Raw::Z, Raw::Semicolon, Raw::M, Raw::Equal];
        assert_eq!(by_position(&french, "azqwm,="), "azqwm,+");
        let french_digits = [Raw::Key1, Raw::Key1, Raw::Key2, Raw::Key6, Raw::Key6];
        assert_eq!(by_position(&french_digits, "&1é-6"), "112-6");
        let russian = [Raw::W, Raw::A];
        assert_eq!(by_position(&russian, "цф"), "wa");
    }

    #[test]
    fn on_x11_a_key_that_minifb_leaves_out_is_known_by_its_character() {
        let german = [(None, '+'), (Some(Raw::Minus), '-'), (None, 'ü'), (None, '+')];
        assert_eq!(names(&german), "+-+");
        let french_with_shift =
            [(None, '1'), (Some(Raw::Apostrophe), '4'), (Some(Raw::Minus), '6')];
        assert_eq!(names(&french_with_shift), "146");
    }

    #[test]
    fn a_renamed_key_is_pressed_once_and_held_until_it_goes_up() {
        let mut keyboard = Keyboard::default();
        for expected in [&[Key::Char('z')][..], &[]] {
            keyboard.set(Raw::Y, true);
            keyboard.type_char('z');
            assert_eq!(keyboard.take_pressed(), expected);
            assert_eq!(keyboard.held(), [Key::Char('z')]);
        }
        keyboard.set(Raw::Y, false);
        assert_eq!(keyboard.held(), []);
    }
}
