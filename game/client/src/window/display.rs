//! Finds the display, and opens the window on it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use hindsight_online::interrupt::{self, SecondSignal};
use macroquad::miniquad::conf;

use super::desktop::{Desktop, NativeDesktop};
use super::gamepads::Gamepads;
use super::measure::FrameTimer;
use super::{Measurement, Window, crash, icon};
use crate::Error;
use crate::app::App;
use crate::input::{RawEvent, StampedInput};

static HAS_OPENED: AtomicBool = AtomicBool::new(false);

/// A display that is known to be there, and the pads.
pub(crate) struct Display {
    desktop: NativeDesktop,
    gamepads: Gamepads,
    input: StampedInput,
}

impl Display {
    pub(crate) fn find() -> Result<Display, Error> {
        let input = StampedInput::default();
        Ok(Display {
            desktop: NativeDesktop::connect()?,
            gamepads: Gamepads::open(input.clone()),
            input,
        })
    }

    /// Where the keyboard and the pads are recorded.
    pub(crate) fn input(&self) -> StampedInput {
        self.input.clone()
    }

    /// An event for each pad that was plugged in before the game started.
    pub(crate) fn connected_pads(&mut self) -> Vec<RawEvent> {
        self.gamepads.take()
    }

    /// A window's `size` at a scale of 100%, as it should be on this display.
    pub(crate) fn scaled(&self, size: [u16; 2]) -> [u16; 2] {
        self.desktop.monitor().map_or(size, |monitor| monitor.enlarge(size))
    }

    /// Shows `app` until it ends, or for `measure` if that is given.
    pub(crate) fn show(
        self,
        app: App,
        [width, height]: [u16; 2],
        started: Instant,
        measure: Option<Duration>,
    ) -> Result<(App, Option<Measurement>), Error> {
        let video = app.context.settings.video.clone();
        let config = conf::Conf {
            window_title: self.desktop.opening_title(),
            window_width: width.into(),
            window_height: height.into(),
            high_dpi: true,
            fullscreen: video.full_screen && NativeDesktop::OPENS_IN_FULL_SCREEN,
            icon: Some(icon::draw()),
            platform: conf::Platform {
                swap_interval: Some(video.vsync.into()),
                linux_wm_class: "hindsight",
                ..Default::default()
            },
            ..Default::default()
        };
        interrupt::catch(SecondSignal::Exit);
        // macroquad runs a future that can return nothing, so the result comes back through this
        // cell.
        let ended = Rc::new(Cell::new(None));
        let result = Rc::clone(&ended);
        open(config, async move {
            HAS_OPENED.store(true, Ordering::Relaxed);
            let timer = measure.map(|length| FrameTimer::new(started, length));
            let Display { desktop, gamepads, input } = self;
            let frames = async { Window::new(app, desktop, gamepads, input, timer).run().await };
            result.set(Some(crash::guard(frames).await));
        });
        let ended = ended.take().ok_or(Error::NoGraphics)?;
        Ok(ended.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}

/// Runs `frames` in a new window.
///
/// The window library reports a missing driver by panicking. So a panic before the window is open
/// is caught and not printed, and the caller returns [`Error::NoGraphics`].
fn open(config: conf::Conf, frames: impl Future<Output = ()> + 'static) {
    let report = panic::take_hook();
    let main_thread = thread::current().id();
    panic::set_hook(Box::new(move |info| {
        if HAS_OPENED.load(Ordering::Relaxed) || thread::current().id() != main_thread {
            report(info);
        }
    }));
    let run = AssertUnwindSafe(|| macroquad::Window::from_config(config, frames));
    if let Err(panic) = panic::catch_unwind(run)
        && HAS_OPENED.load(Ordering::Relaxed)
    {
        panic::resume_unwind(panic);
    }
}
