//! What a window shows, and what it hears from the keyboard and the mouse.

use crate::{Canvas, Point};

/// An exercise's view: something that moves and can be drawn.
///
/// A game implements `game::Game` and calls `game::run` instead. See
/// [In your own game](crate#in-your-own-game). `schooling::sea::Scene` is a different type.
pub trait Scene {
    /// Moves on by `dt` seconds.
    fn update(&mut self, input: &Input, dt: f32);

    /// Paints the whole canvas, whatever its size.
    fn draw(&self, canvas: &mut Canvas);
}

/// A program that `game::run` updates and draws once in every frame.
pub trait Game {
    /// Moves on by `dt` seconds. In a window, `dt` is the length of the last frame, up to 0.25 s.
    /// With no window, it is always 1/60 s.
    fn update(&mut self, input: &Input, dt: f32);

    /// Paints the whole canvas, whatever its size. The canvas still holds the last frame.
    fn draw(&mut self, canvas: &mut Canvas);

    /// Whether the frame that was just drawn is the last. By default, Escape ends the game.
    ///
    /// Write your own version to give Escape another use, or to quit from a menu. The window's
    /// close button always works.
    fn should_quit(&self, input: &Input) -> bool {
        input.pressed.contains(&Key::Escape)
    }
}

/// A key of the keyboard. Shift does not change a key: Shift and A give `Shift` and `Char('a')`.
///
/// A key has the name that the user's layout gives it, wherever it is on the keyboard. A key that
/// types no ASCII character has the name that it has on a US keyboard, or is not reported. Outside
/// the US layout, Shift can change a key: on a French keyboard, `-` with Shift gives `Char('6')`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A lower-case letter, a digit, a space, or a punctuation mark. The `=` key gives `+`.
    Char(char),
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Either Enter key.
    Enter,
    /// Escape. A [`Scene`] never hears it, because it closes the scene's window.
    Escape,
    /// Tab.
    Tab,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Insert.
    Insert,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// Either Shift key.
    Shift,
    /// Either Ctrl key.
    Ctrl,
    /// Either Alt key.
    Alt,
    /// A function key, from `F(1)` to `F(15)`.
    F(u8),
}

/// The keyboard and the mouse during one frame.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Keys that went down in this frame.
    pub pressed: Vec<Key>,
    /// Keys that are down. Some symbols outside the US layout, such as the German `+` on Linux,
    /// are never here. They are in `pressed` each time that the keyboard repeats them.
    pub held: Vec<Key>,
    /// Where the pointer is, if it is over the window.
    pub pointer: Option<Point>,
    /// Whether the left button is down.
    pub button: bool,
    /// How many notches the wheel turned; positive is away from the user. A trackpad gives
    /// fractions of a notch.
    pub wheel: f32,
    /// The width and height of the canvas that this frame will be drawn on.
    pub size: (usize, usize),
}
