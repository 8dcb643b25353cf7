//! The platform layer, and the only code that uses macroquad or gilrs. It opens the window. On each
//! frame it gives events to the [`App`], and the app's triangles to the graphics driver.

mod awake;
mod crash;
mod desktop;
mod display;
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

use std::thread;
use std::time::{Duration, Instant};

use awake::KeepAwake;
use crash::BackgroundPanic;
use desktop::{Desktop, NativeDesktop};
pub(crate) use display::Display;
use events::EventReader;
use fonts::SystemFonts;
use gamepads::Gamepads;
use hindsight_art::Canvas;
use hindsight_online::interrupt;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window;
use measure::FrameTimer;
pub use measure::Measurement;
use pacer::{FrameTimes, Pacer, TICK};
use renderer::Renderer;

use crate::app::App;
use crate::input::{RawEvent, StampedInput};

/// The frame limit when none is set: above most displays, so that vsync sets the pace.
const AUTOMATIC_LIMIT: u16 = 240;
/// With no graphics card, more frames than ticks would only take the processor from the game.
const SOFTWARE_LIMIT: u16 = 60;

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
    fn new(
        app: App,
        mut desktop: NativeDesktop,
        gamepads: Gamepads,
        input: StampedInput,
        timer: Option<FrameTimer>,
    ) -> Window {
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
        self.renderer.paint(&self.canvas);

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
        let is_typing = self.app.is_typing();
        if self.is_typing != is_typing {
            self.desktop.set_typing(is_typing);
            self.is_typing = is_typing;
        }
        let is_full_screen = self.app.context.settings.video.full_screen;
        if self.is_full_screen != is_full_screen {
            self.desktop.set_full_screen(is_full_screen);
            self.is_full_screen = is_full_screen;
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
