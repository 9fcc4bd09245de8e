//! A real window, through minifb. On Linux it loads X11 at run time, so it builds without headers.

use std::time::Instant;

use minifb::{KeyRepeat, MouseButton, MouseMode, WindowOptions};

use crate::{Canvas, Input, Key, Scene};

/// A scene never moves further than this in a frame, even if the window was dragged or hidden.
const LONGEST_FRAME: f32 = 0.25;

pub struct Window(minifb::Window);

impl Window {
    /// Fails where there is no display.
    pub fn open(title: &str, (width, height): (usize, usize)) -> minifb::Result<Self> {
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let mut window = minifb::Window::new(title, width, height, options)?;
        window.set_target_fps(60);
        Ok(Self(window))
    }

    /// Plays the scene until the window is closed or Escape is pressed.
    pub fn play(mut self, scene: &mut dyn Scene) -> minifb::Result<()> {
        let mut canvas = Canvas::new(0, 0);
        let mut last_frame = Instant::now();
        while self.0.is_open() && !self.0.is_key_pressed(minifb::Key::Escape, KeyRepeat::No) {
            let input = self.input();
            let (width, height) = input.size;
            if canvas.size() != input.size {
                canvas = Canvas::new(width, height);
            }
            let now = Instant::now();
            scene.update(&input, (now - last_frame).as_secs_f32().min(LONGEST_FRAME));
            last_frame = now;
            scene.draw(&mut canvas);
            self.0.update_with_buffer(canvas.pixels(), width, height)?;
        }
        Ok(())
    }

    fn input(&self) -> Input {
        let known = |keys: Vec<minifb::Key>| keys.into_iter().filter_map(translate).collect();
        let (width, height) = self.0.get_size();
        Input {
            pressed: known(self.0.get_keys_pressed(KeyRepeat::No)),
            held: known(self.0.get_keys()),
            pointer: self.0.get_mouse_pos(MouseMode::Discard),
            button: self.0.get_mouse_down(MouseButton::Left),
            wheel: self.0.get_scroll_wheel().map_or(0.0, |(_, up)| up),
            // A minimised window has no size.
            size: (width.max(1), height.max(1)),
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    Some(match key {
        minifb::Key::Left => Key::Left,
        minifb::Key::Right => Key::Right,
        minifb::Key::Up => Key::Up,
        minifb::Key::Down => Key::Down,
        minifb::Key::Space => Key::Char(' '),
        minifb::Key::Minus | minifb::Key::NumPadMinus => Key::Char('-'),
        minifb::Key::Equal | minifb::Key::NumPadPlus => Key::Char('+'),
        // minifb numbers the digits and then the letters from 0, as base 36 does.
        other => Key::Char(char::from_digit(other as u32, 36)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_letters_become_their_characters() {
        assert_eq!(translate(minifb::Key::Key0), Some(Key::Char('0')));
        assert_eq!(translate(minifb::Key::A), Some(Key::Char('a')));
        assert_eq!(translate(minifb::Key::Z), Some(Key::Char('z')));
        assert_eq!(translate(minifb::Key::F1), None);
    }
}
