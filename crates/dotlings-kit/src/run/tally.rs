//! Counting the frames of a measurement, of which a GPU's window may skip some.

use super::easel::{Painted, Until};
use crate::FrameTimes;

/// A window that takes no frame for this many seconds cannot be measured.
const PATIENCE: f32 = 1.0;

/// The times from each frame that was drawn to the next.
pub struct Tally {
    pub times: FrameTimes,
    /// The first frame that is drawn sets everything up, and is not counted.
    pub is_set_up: bool,
    frames: u32,
    seconds: f64,
    /// The seconds spent on skipped frames, since the last frame that was drawn.
    skipped: f32,
}

impl Tally {
    pub fn new() -> Self {
        let times = FrameTimes::of_last(usize::MAX);
        Self { times, is_set_up: false, frames: 0, seconds: 0.0, skipped: 0.0 }
    }

    pub fn add(&mut self, painted: Painted, seconds: f32) {
        if painted == Painted::Skipped {
            self.skipped += seconds;
            return;
        }
        let seconds = seconds + std::mem::take(&mut self.skipped);
        if self.is_set_up {
            self.times.push(seconds);
            self.frames += 1;
            self.seconds += f64::from(seconds);
        }
        self.is_set_up = true;
    }

    pub fn has_reached(&self, until: Until) -> bool {
        let is_enough = match until {
            Until::Frames(frames) => self.frames >= frames,
            Until::Time(time) => self.seconds >= time.as_secs_f64(),
        };
        self.is_set_up && is_enough
    }

    /// Whether the window has stopped taking frames.
    ///
    /// A hidden window does so on macOS. So may a window that Windows made smaller as it opened:
    /// minifb misses that change of size, and Vulkan may call a surface of the wrong size outdated.
    pub fn is_stuck(&self) -> bool {
        self.skipped >= PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::Painted::{Drawn, Skipped};
    use super::*;

    fn after(frames: &[(Painted, f32)]) -> Tally {
        let mut tally = Tally::new();
        for &(painted, seconds) in frames {
            tally.add(painted, seconds);
        }
        tally
    }

    #[test]
    fn a_skipped_frame_adds_time_but_no_frame() {
        let tally = after(&[(Drawn, 9.0), (Drawn, 0.125), (Skipped, 0.25), (Drawn, 0.125)]);
        assert_eq!(tally.times.average(), Some(4.0));
        assert_eq!(tally.times.worst(), Some(0.375));
        assert!(tally.has_reached(Until::Frames(2)));
        assert!(!tally.has_reached(Until::Frames(3)));
        assert!(tally.has_reached(Until::Time(Duration::from_millis(500))));
        assert!(!tally.has_reached(Until::Time(Duration::from_millis(501))));
    }

    #[test]
    fn counting_starts_after_the_first_frame_that_is_drawn() {
        assert!(!after(&[(Skipped, 0.25)]).has_reached(Until::Frames(0)));
        let tally = after(&[(Skipped, 0.25), (Drawn, 9.0)]);
        assert!(tally.has_reached(Until::Frames(0)));
        assert_eq!(tally.times.frames(), 0);
    }

    #[test]
    fn a_window_is_stuck_only_after_a_second_without_a_frame() {
        assert!(after(&[(Skipped, 0.25); 4]).is_stuck());
        assert!(!after(&[(Skipped, 0.75), (Drawn, 9.0), (Skipped, 0.75)]).is_stuck());
    }
}
