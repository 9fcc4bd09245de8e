//! The frame loop, whether the processor or a GPU does the drawing.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fmt, io};

use crate::run::tally::Tally;
use crate::run::window::Window;
use crate::{Canvas, FrameTimes, Input, Scene, flags, save_png, trace};

/// Of a new window, and of a picture.
const SIZE: (usize, usize) = (960, 540);
const MEASURED_SIZE: (usize, usize) = (1920, 1080);
/// A scene never moves further than this in a frame, even if the window was dragged or hidden.
pub(super) const LONGEST_FRAME: f32 = 0.25;
/// The length of a frame that is played off screen, in seconds.
pub(super) const FIXED_DT: f32 = 1.0 / 60.0;

/// A way to draw a scene of type `S`.
pub struct Easel<S: ?Sized> {
    pub(crate) painter: Box<dyn Painter<S>>,
}

pub(crate) trait Painter<S: ?Sized> {
    /// Draws a frame in the window or, with none, off screen and to the end.
    fn paint(
        &mut self,
        scene: &S,
        size: (usize, usize),
        to: Option<&mut Window>,
    ) -> io::Result<Painted>;

    fn picture(&mut self, scene: &S, size: (usize, usize)) -> io::Result<Canvas>;

    fn adapter(&self) -> Option<String> {
        None
    }

    fn take_traffic(&mut self) -> Traffic {
        Traffic::default()
    }
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Painted {
    Drawn,
    /// The window had nothing for a GPU to draw on.
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Skipped,
}

/// What was asked of a GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Frames drawn.
    pub frames: u64,
    /// Draw calls in all of them.
    pub draw_calls: u64,
    /// The frames that uploaded anything, text included.
    pub frames_with_uploads: u64,
    /// The bytes that they uploaded, without the text.
    pub uploaded_bytes: u64,
}

impl Traffic {
    /// The counts, with their keys in a demo's JSON.
    pub fn named(self) -> [(&'static str, u64); 4] {
        [
            ("frames", self.frames),
            ("draw_calls", self.draw_calls),
            ("frames_with_uploads", self.frames_with_uploads),
            ("uploaded_bytes", self.uploaded_bytes),
        ]
    }
}

impl fmt::Display for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, draw_calls, frames_with_uploads: some, uploaded_bytes } = self;
        write!(
            f,
            "{draw_calls} draw calls in {frames} frames, {some} of which uploaded {uploaded_bytes} bytes"
        )
    }
}

/// When a measurement ends.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Until {
    /// After this many frames.
    Frames(u32),
    /// After the first frame that ends this long after the start.
    Time(Duration),
}

impl<S: Scene + ?Sized> Easel<S> {
    /// Draws with [`Scene::draw`].
    pub fn cpu() -> Self {
        Self { painter: Box::new(Canvas::new(0, 0)) }
    }

    /// What to say in place of drawing on a GPU, in a build without the feature.
    ///
    /// # Errors
    /// Always.
    pub fn without_gpu() -> io::Result<Self> {
        Err(io::Error::other(
            "this program cannot draw on a GPU, or was built without `--features gpu`; try --draw cpu",
        ))
    }

    /// The name of the GPU, if one draws.
    pub fn adapter(&self) -> Option<String> {
        self.painter.adapter()
    }

    /// What was asked of the GPU since the last call, or in the last measurement.
    pub fn take_traffic(&mut self) -> Traffic {
        self.painter.take_traffic()
    }

    /// Draws the scene as it is, off screen.
    ///
    /// # Errors
    /// If the GPU fails.
    pub fn picture(&mut self, scene: &S, size: (usize, usize)) -> io::Result<Canvas> {
        self.painter.picture(scene, size)
    }

    /// Plays the scene in a window, until that is closed or Escape is pressed.
    ///
    /// Given a `picture`, or where there is no display, plays `frames` frames off screen and saves
    /// the last one instead. While a trace is recorded, it draws all of those frames.
    ///
    /// # Errors
    /// If drawing fails, or the picture cannot be saved.
    pub fn present(
        &mut self,
        title: &str,
        scene: &mut S,
        picture: Option<&Path>,
        frames: u32,
    ) -> io::Result<()> {
        #[cfg(feature = "profile")]
        if trace::profile::is_on() {
            return self.profile(scene, picture, None);
        }
        if picture.is_none()
            && let Ok(mut window) = open_window(title, SIZE)
        {
            let mut last_frame = Instant::now();
            while window.is_open() {
                let dt = restart(&mut last_frame).min(LONGEST_FRAME);
                self.play_frame(scene, &window.input(), dt, Some(&mut window))?;
            }
            return Ok(());
        }

        if trace::is_recording() {
            // A trace with many updates and one drawing would hide what drawing costs.
            let input = Input { size: SIZE, ..Input::default() };
            scene.update(&input, 0.0);
            for _ in 0..frames {
                self.play_frame(scene, &input, FIXED_DT, None)?;
            }
        } else {
            play_off_screen(scene, frames);
        }
        let canvas = self.picture(scene, SIZE)?;
        if let Some(path) = picture {
            return save_png(&canvas, path);
        }
        let path = std::env::temp_dir().join(format!("dotlings-{title}.png"));
        save_png(&canvas, &path)?;
        flags::print(format_args!("There is no display, so here is a picture: {}", path.display()))
    }

    /// Times frames of 1920×1080, as fast as they can be drawn and with the scene running in real
    /// time. They go to a window if `on_screen` and there is a display.
    ///
    /// Where a window would give a false rate, the frames are drawn off screen, and a note on stderr
    /// says so. That happens on macOS without a GPU, and if the window stops taking frames.
    ///
    /// # Errors
    /// If drawing fails.
    pub fn measure(
        &mut self,
        title: &str,
        scene: &mut S,
        until: Until,
        on_screen: bool,
    ) -> io::Result<FrameTimes> {
        if on_screen && waits_for_display(std::env::consts::OS, self.adapter().is_some()) {
            flags::note(
                "note: on this system a window waits for the display, so the frames are timed off screen",
            );
        } else if on_screen && let Ok(mut window) = open_window(title, MEASURED_SIZE) {
            window.uncap();
            let tally = self.time_frames(scene, until, Some(&mut window))?;
            if !tally.is_stuck() {
                return Ok(tally.times);
            }
            flags::note(
                "note: the window is hidden or too large for the display, so the frames are timed off screen",
            );
        }
        Ok(self.time_frames(scene, until, None)?.times)
    }

    /// Plays frames until there are enough, or the window is closed or stuck.
    fn time_frames(
        &mut self,
        scene: &mut S,
        until: Until,
        mut window: Option<&mut Window>,
    ) -> io::Result<Tally> {
        let off_screen = Input { size: MEASURED_SIZE, ..Input::default() };
        let mut tally = Tally::new();
        let mut clock = Instant::now();
        let mut dt = 0.0;
        while !tally.has_reached(until)
            && !tally.is_stuck()
            && window.as_deref().is_none_or(Window::is_open)
        {
            let input = window.as_deref_mut().map_or_else(|| off_screen.clone(), Window::input);
            let painted = self.play_frame(scene, &input, dt, window.as_deref_mut())?;
            let seconds = restart(&mut clock);
            if tally.is_set_up {
                dt = seconds;
            } else {
                // What setting up asks of a GPU is not counted either.
                self.take_traffic();
            }
            tally.add(painted, seconds);
        }
        Ok(tally)
    }

    /// Updates and draws frames off screen, for `cargo learn profile`.
    #[cfg(feature = "profile")]
    pub(crate) fn profile(
        &mut self,
        scene: &mut S,
        picture: Option<&Path>,
        frames: Option<u32>,
    ) -> io::Result<()> {
        let input = Input { size: SIZE, ..Input::default() };
        // The first frame sets everything up, and is not counted.
        self.play_frame(scene, &input, 0.0, None)?;
        let play_frame = || self.play_frame(scene, &input, FIXED_DT, None).map(|_| true);
        trace::profile::play_frames(frames, play_frame)?;
        picture.map_or(Ok(()), |path| save_png(&self.picture(scene, SIZE)?, path))
    }

    fn play_frame(
        &mut self,
        scene: &mut S,
        input: &Input,
        dt: f32,
        window: Option<&mut Window>,
    ) -> io::Result<Painted> {
        let updating = trace::span("update");
        scene.update(input, dt);
        drop(updating);
        self.painter.paint(scene, input.size, window)
    }
}

impl<S: Scene + ?Sized> Painter<S> for Canvas {
    fn paint(
        &mut self,
        scene: &S,
        size: (usize, usize),
        to: Option<&mut Window>,
    ) -> io::Result<Painted> {
        self.fit(size);
        let drawing = trace::span("draw");
        scene.draw(self);
        drop(drawing);
        if let Some(window) = to {
            window.show(self)?;
        }
        Ok(Painted::Drawn)
    }

    fn picture(&mut self, scene: &S, (width, height): (usize, usize)) -> io::Result<Canvas> {
        let mut canvas = Canvas::new(width, height);
        scene.draw(&mut canvas);
        Ok(canvas)
    }
}

/// Moves the scene on by `frames` sixtieths of a second, and draws none of them.
pub(crate) fn play_off_screen(scene: &mut (impl Scene + ?Sized), frames: u32) {
    let input = Input { size: SIZE, ..Input::default() };
    scene.update(&input, 0.0);
    for _ in 0..frames {
        let _span = trace::span("update");
        scene.update(&input, FIXED_DT);
    }
}

/// Whether a window cannot show frames faster than the display refreshes.
///
/// On macOS, minifb shows a canvas through a Metal view that waits for the display, and has no
/// setting for that. A GPU draws on its own surface, which does have such a setting.
fn waits_for_display(system: &str, has_gpu: bool) -> bool {
    system == "macos" && !has_gpu
}

fn open_window(title: &str, size: (usize, usize)) -> minifb::Result<Window> {
    Window::open(&format!("Dotlings: {title}"), size)
}

/// The seconds since `clock`, which starts again.
pub(super) fn restart(clock: &mut Instant) -> f32 {
    std::mem::replace(clock, Instant::now()).elapsed().as_secs_f32()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This follows from minifb 0.29's `MacMiniFB.m`, and was not measured on a Mac.
    #[test]
    fn only_a_canvas_on_macos_waits_for_the_display() {
        assert!(waits_for_display("macos", false));
        for (system, has_gpu) in [("macos", true), ("windows", false), ("linux", false)] {
            assert!(!waits_for_display(system, has_gpu), "{system}");
        }
    }
}
