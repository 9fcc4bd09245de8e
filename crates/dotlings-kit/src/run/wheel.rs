//! The mouse wheel in notches. minifb reports it in a different unit on each system.

use std::time::{Duration, Instant};

/// A trackpad reports in nearly every frame. A longer pause than this begins a new movement.
const PAUSE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Wheel {
    last_turn: Option<Instant>,
}

impl Wheel {
    /// Converts what minifb reported for this frame.
    pub fn notches(&mut self, reported: f32) -> f32 {
        let last_turn = self.last_turn.replace(Instant::now());
        let was_still = last_turn.is_none_or(|turn| turn.elapsed() > PAUSE);
        notches_on(std::env::consts::OS, reported, was_still)
    }
}

fn notches_on(system: &str, reported: f32, was_still: bool) -> f32 {
    match system {
        // Windows counts 120 for a notch, and minifb divides that by 10.
        "windows" => reported / 12.0,
        // macOS accelerates the wheel, and gives as little as 0.1 for a single notch.
        "macos" if was_still => reported.signum(),
        // A trackpad gives 1 for about 10 points of scrolling. We count 40 points as a notch.
        "macos" => reported / 4.0,
        // X11 sends a notch as the press and the release of a button, and minifb counts both.
        _ => reported / 2.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values for Linux and Windows follow from minifb 0.29's `x11.rs` and `windows/mod.rs`.
    /// On macOS it passes on `NSEvent.deltaY`, and 0.1 is what Mac users report for one notch.
    #[test]
    fn one_notch_is_one_on_every_system() {
        for (system, reported) in [("linux", 2.0), ("windows", 12.0), ("macos", 0.1)] {
            assert_eq!(notches_on(system, reported, true), 1.0, "{system}");
            assert_eq!(notches_on(system, -reported, true), -1.0, "{system}");
        }
    }

    /// The movements are invented: small steps, in 60 frames that follow each other.
    #[test]
    fn a_trackpad_gives_a_part_of_a_notch_in_each_frame() {
        for (system, reported, expected) in [("windows", 1.5, 7.5), ("macos", 0.5, 8.375)] {
            let frames = (0..60).map(|frame| notches_on(system, reported, frame == 0));
            assert_eq!(frames.sum::<f32>(), expected, "{system}");
        }
    }
}
