//! A real window, through minifb. On Linux it loads X11 at run time, so it builds without headers.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use minifb::{MouseButton, MouseMode, WindowOptions};

use super::keyboard::{Keyboard, Listener};
use super::wheel::Wheel;
use crate::{Canvas, Input, trace};

pub struct Window {
    /// Declared before `window`, and so dropped before it.
    #[cfg(feature = "gpu")]
    surface: Option<wgpu::Surface<'static>>,
    window: minifb::Window,
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    is_capped: bool,
    has_focus: bool,
    keyboard: Rc<RefCell<Keyboard>>,
    wheel: Wheel,
}

impl Window {
    /// Fails where there is no display.
    pub fn open(title: &str, (width, height): (usize, usize)) -> minifb::Result<Self> {
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let mut window = minifb::Window::new(title, width, height, options)?;
        window.set_target_fps(60);
        let keyboard = Rc::default();
        window.set_input_callback(Box::new(Listener(Rc::clone(&keyboard))));
        Ok(Self {
            #[cfg(feature = "gpu")]
            surface: None,
            window,
            is_capped: true,
            has_focus: false,
            keyboard,
            wheel: Wheel::default(),
        })
    }

    /// Lets frames follow each other as fast as they can be drawn.
    pub fn uncap(&mut self) {
        self.window.set_target_fps(0);
        self.is_capped = false;
    }

    pub fn is_closed(&self) -> bool {
        !self.window.is_open()
    }

    /// Whether a scene should go on: the window is not closed, and Escape has not been pressed.
    pub fn is_open(&self) -> bool {
        !self.is_closed() && !self.keyboard.borrow().has_seen_escape
    }

    pub fn show(&mut self, canvas: &Canvas) -> io::Result<()> {
        let _span = trace::span("show");
        let (width, height) = canvas.size();
        let shown = self.window.update_with_buffer(canvas.pixels(), width, height);
        self.follow_focus();
        shown.map_err(|error| io::Error::other(error.to_string()))
    }

    /// After Alt-Tab, another window hears that Alt went up. So losing the focus releases all keys.
    fn follow_focus(&mut self) {
        let has_focus = self.window.is_active();
        if self.has_focus && !has_focus {
            self.keyboard.borrow_mut().release_all();
        }
        self.has_focus = has_focus;
    }

    pub fn input(&mut self) -> Input {
        let mut keyboard = self.keyboard.borrow_mut();
        let (width, height) = self.window.get_size();
        let turned = self.window.get_scroll_wheel().map(|(_, up)| up).filter(|&up| up != 0.0);
        Input {
            pressed: keyboard.take_pressed(),
            held: keyboard.held(),
            pointer: self.window.get_mouse_pos(MouseMode::Discard),
            button: self.window.get_mouse_down(MouseButton::Left),
            wheel: turned.map_or(0.0, |up| self.wheel.notches(up)),
            // A minimised window has no size.
            size: (width.max(1), height.max(1)),
        }
    }
}

#[cfg(feature = "gpu")]
impl Window {
    pub fn is_capped(&self) -> bool {
        self.is_capped
    }

    /// What a GPU draws on. It is made when it is first asked for.
    pub fn surface(
        &mut self,
        instance: &wgpu::Instance,
    ) -> Result<&wgpu::Surface<'static>, Box<dyn std::error::Error>> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            // SAFETY: the window must outlive the surface. That is only ever lent out, and is
            // dropped first. (The safe call wants a window that is `Send`, which minifb's is not.)
            None => unsafe {
                let target =
                    wgpu::SurfaceTargetUnsafe::from_display_and_window(&self.window, &self.window)?;
                instance.create_surface_unsafe(target)?
            },
        };
        Ok(self.surface.insert(surface))
    }

    pub fn forget_surface(&mut self) {
        self.surface = None;
    }

    /// Takes in the keys and the mouse, as [`show`](Self::show) does for a canvas.
    pub fn listen(&mut self) {
        self.window.update();
        self.follow_focus();
    }
}
