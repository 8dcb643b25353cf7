//! The platform layer, and the only code that uses macroquad or gilrs. It opens the window. On each
//! frame it gives events to the [`App`], and the app's triangles to the graphics driver.

mod awake;
mod crash;
mod desktop;
mod events;
mod fonts;
mod gamepads;
mod icon;
mod measure;
mod pacer;
mod renderer;
mod wheel;
#[cfg(windows)]
mod windows_keys;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11_keys;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use awake::KeepAwake;
use crash::BackgroundPanic;
use desktop::{Desktop, NativeDesktop};
use events::EventReader;
use fonts::SystemFonts;
use gamepads::Gamepads;
use hindsight_art::Canvas;
use hindsight_online::interrupt::{self, SecondSignal};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::{conf, window};
use measure::FrameTimer;
pub use measure::Measurement;
use pacer::{FrameTimes, Pacer, TICK};
use renderer::Renderer;

use crate::Error;
use crate::app::App;
use crate::input::{RawEvent, StampedInput};

/// The frame limit when none is set: above most displays, so that vsync sets the pace.
const AUTOMATIC_LIMIT: u16 = 240;
/// With no graphics card, more frames than ticks would only take the processor from the game.
const SOFTWARE_LIMIT: u16 = 60;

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
            let frames = async { Window::new(app, self, timer).run().await };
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

struct Window {
    app: App,
    desktop: NativeDesktop,
    events: EventReader,
    gamepads: Gamepads,
    awake: KeepAwake,
    fonts: SystemFonts,
    background_panic: BackgroundPanic,
    renderer: Renderer,
    canvas: Canvas,
    timer: Option<FrameTimer>,
    title: String,
    is_full_screen: bool,
    is_typing: bool,
    /// Whether showing a frame waits for the display.
    has_vsync: bool,
    pacer: Pacer,
}

impl Window {
    fn new(app: App, display: Display, timer: Option<FrameTimer>) -> Window {
        let Display { mut desktop, gamepads, input } = display;
        desktop.attach(input);
        desktop.set_typing(false);
        let renderer = Renderer::new();
        // Software renderers ignore the request for vsync.
        let has_vsync = app.context.settings.video.vsync && !renderer.is_software();
        // Closing the window must still say goodbye to an opponent and finish the replay.
        prevent_quit();
        Window {
            title: String::new(),
            is_full_screen: app.context.settings.video.full_screen
                && NativeDesktop::OPENS_IN_FULL_SCREEN,
            is_typing: false,
            app,
            desktop,
            events: EventReader::subscribe(),
            gamepads,
            awake: KeepAwake::start(),
            fonts: SystemFonts::start(),
            background_panic: BackgroundPanic::default(),
            renderer,
            canvas: Canvas::default(),
            timer,
            has_vsync,
            pacer: Pacer::new(Instant::now(), has_vsync),
        }
    }

    async fn run(mut self) -> (App, Option<Measurement>) {
        while self.app.is_running() && !interrupt::is_requested() {
            if is_quit_requested() {
                self.app.request_quit();
            }
            self.wait_for_frame();
            let began = Instant::now();
            self.frame(began);
            let work = began.elapsed();
            let frame = self.show(began).await;
            self.pacer.record(frame, self.frame_period());
            self.app.context.lag = self.pacer.lag();
            if self.timer.as_mut().is_some_and(|timer| timer.end_frame(frame, work)) {
                break;
            }
        }
        self.app.close();
        (self.app, self.timer.map(FrameTimer::finish))
    }

    /// All waiting is done here, before the input is read, and never with a finished frame in hand.
    fn wait_for_frame(&self) {
        loop {
            let now = Instant::now();
            let start = self.pacer.start(now, self.frame_period(), self.app.next_tick());
            let wait = start.saturating_duration_since(now);
            if wait <= TICK {
                return thread::sleep(wait);
            }
            // Online, ticks are stretched a little to keep the players level, so the time of a
            // distant one is asked again when it is near.
            thread::sleep(wait - TICK * 3 / 4);
        }
    }

    /// Shows the frame that has been drawn, and returns when it is on the screen.
    async fn show(&self, began: Instant) -> FrameTimes {
        if self.has_vsync {
            // This tells the time that drawing takes from the wait for the display.
            self.renderer.finish();
        }
        let drawn = Instant::now();
        macroquad::window::next_frame().await;
        let swapped = Instant::now();
        // Otherwise the driver would queue frames, and each would be shown a refresh later.
        self.renderer.finish();
        // A software renderer's swap has shown the frame, and what it finished was the next clear.
        let shown = if self.renderer.is_software() { swapped } else { Instant::now() };
        FrameTimes { began, drawn, shown }
    }

    fn frame(&mut self, now: Instant) {
        let (width, height) = window::screen_size();
        self.canvas.begin(width as u32, height as u32);
        let mut raw_events = self.events.take(&self.canvas, &mut self.desktop);
        raw_events.extend(self.gamepads.take());
        self.awake.note(&raw_events, self.app.context.has_match_advanced);
        self.app.context.devices.begin_events(now);
        for raw in raw_events {
            self.app.handle(raw);
            self.serve_clipboard();
        }
        for dropped in self.desktop.take_dropped() {
            self.app.open_dropped(dropped);
        }
        self.background_panic.warn_once(&mut self.app.context.ui.notices);
        self.app.update(now);
        self.fonts.explain_boxes(&mut self.app);
        self.app.draw(&mut self.canvas);
        self.renderer.paint(&self.canvas, height);

        for rumble in self.app.context.rumbles.drain(..) {
            self.gamepads.rumble(rumble);
        }
        self.update_desktop();
    }

    /// Tells the system what has changed in the game's title, its typing and its full screen.
    fn update_desktop(&mut self) {
        let title = self.app.title();
        if self.title != title {
            self.desktop.set_title(&title);
            self.title = title;
        }
        if self.is_typing != self.app.is_typing() {
            self.is_typing ^= true;
            self.desktop.set_typing(self.is_typing);
        }
        if self.is_full_screen != self.app.context.settings.video.full_screen {
            self.is_full_screen ^= true;
            self.desktop.set_full_screen(self.is_full_screen);
        }
    }

    fn serve_clipboard(&mut self) {
        if let Some(text) = self.app.context.ui.copied.take() {
            self.desktop.copy(&text);
        }
        if std::mem::take(&mut self.app.context.ui.wants_paste) {
            self.app.handle(RawEvent::Pasted(self.desktop.paste().unwrap_or_default()));
            // On X11, events that come while the library waits for the clipboard are lost. A key's
            // release may be among them, so every key is released.
            self.app.handle(RawEvent::FocusLost);
        }
    }

    /// The least time between frames that the frame limit allows.
    fn frame_period(&self) -> Duration {
        let automatic = if self.renderer.is_software() { SOFTWARE_LIMIT } else { AUTOMATIC_LIMIT };
        let limit = self.app.context.settings.video.frame_limit.unwrap_or(automatic);
        Duration::from_secs(1) / u32::from(limit)
    }
}
