//! From the keyboard to the submarine's controls.

use std::time::Duration;

use dotlings_kit::{Input, Key};

use super::Reef;

/// What the player asks for during a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From −1, which turns left, to 1, which turns right.
    pub turn: f32,
    /// From −1, which dives, to 1, which climbs.
    pub climb: f32,
    /// Whether to go at full speed.
    pub boost: bool,
    /// Whether to fire a torpedo, if the turret is ready.
    pub fire: bool,
}

/// The key that fires.
pub const FIRE: Key = Key::Char(' ');

/// Passes each frame's keys and time to a game.
#[derive(Clone, Debug, Default)]
pub struct Helm {
    /// Whether the fire key has gone down, and no step has seen that yet. A short frame may have
    /// no step, and the key may be up again by the next frame.
    is_shot_waiting: bool,
}

impl Helm {
    /// Sets the controls from the keys, and lets `dt` seconds pass.
    pub fn play(&mut self, reef: &mut Reef, input: &Input, dt: f32) {
        let is_held = |key: Key| input.held.contains(&key);
        let either = |arrow: Key, letters: &str| {
            is_held(arrow) || letters.chars().map(Key::Char).any(is_held)
        };
        let axis = |positive: bool, negative: bool| f32::from(positive) - f32::from(negative);

        self.is_shot_waiting |= input.pressed.contains(&FIRE);
        // A French keyboard has ZQSD in the place of WASD.
        reef.set_controls(Controls {
            turn: axis(either(Key::Right, "d"), either(Key::Left, "aq")),
            climb: axis(either(Key::Up, "wz"), either(Key::Down, "s")),
            boost: is_held(Key::Shift),
            fire: is_held(FIRE) || self.is_shot_waiting,
        });
        if reef.advance(Duration::from_secs_f32(dt)) > 0 {
            self.is_shot_waiting = false;
        }
    }
}
