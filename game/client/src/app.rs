//! The stack of screens. It routes events to the top screen, updates and draws them, and carries
//! out their transitions.

use std::time::Instant;

use hindsight_art::Canvas;

use crate::context::Context;
use crate::dropped::Dropped;
use crate::input::{Device, InputMode, Key, Modifiers, RawEvent, UiEvent, repeats_everywhere};
use crate::screen::{Screen, Transition};
use crate::screens::{KeepScreen, RebindScreen};
use crate::ui::{self, Band, Hint, backdrop, footer};

struct StackEntry {
    screen: Box<dyn Screen>,
    /// The [`ui::Ui::time`] at which it last became visible. Its entrance animation starts there.
    shown_at: f32,
}

/// The whole game, without its window.
pub(crate) struct App {
    pub(crate) context: Context,
    /// The title screen is at the bottom.
    stack: Vec<StackEntry>,
}

impl App {
    pub(crate) fn new(context: Context, screens: Vec<Box<dyn Screen>>) -> App {
        let stack =
            screens.into_iter().map(|screen| StackEntry { screen, shown_at: 0.0 }).collect();
        App { context, stack }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    /// The window's title.
    pub(crate) fn title(&self) -> String {
        match self.stack.last() {
            Some(top) => format!("Hindsight - {}", top.screen.name()),
            None => "Hindsight".into(),
        }
    }

    pub(crate) fn hints(&self) -> Vec<Hint> {
        self.stack.last().map_or(Vec::new(), |top| top.screen.hints(&self.context))
    }

    /// When the next tick falls, if the top screen is a match that is running.
    pub(crate) fn next_tick(&self) -> Option<Instant> {
        self.stack.last()?.screen.next_tick(&self.context)
    }

    fn bands(&self) -> Vec<Band> {
        let screens = || self.stack.iter().rev().map(|entry| &entry.screen);
        let connection = screens().find_map(|screen| screen.band());
        let transfer = screens().find_map(|screen| screen.transfer_band());
        connection.into_iter().chain(transfer).collect()
    }

    /// How far down the window the notices and the `bands` reach.
    fn top_height(&self, bands: &[Band]) -> f32 {
        self.context.notices_height() + bands.len() as f32 * Band::HEIGHT
    }

    pub(crate) fn input_mode(&self) -> InputMode {
        self.stack.last().map_or(InputMode::Menu, |top| top.screen.input_mode())
    }

    /// Whether a text box has the keyboard.
    pub(crate) fn is_typing(&self) -> bool {
        self.input_mode() == InputMode::Typing
    }

    pub(crate) fn handle(&mut self, mut raw: RawEvent) {
        if let RawEvent::PointerMoved(at) | RawEvent::PointerDown(at) = &mut raw {
            *at = ui::point_below(*at, self.top_height(&self.bands()));
        }
        let mode = self.input_mode();
        for event in self.context.devices.handle(raw, mode, &self.context.settings.controls) {
            self.dispatch(event);
        }
    }

    /// Opens what was dropped on the window. Text that is dropped on a text box is pasted there.
    pub(crate) fn open_dropped(&mut self, dropped: Dropped) {
        if !self.is_running() {
            return;
        }
        match dropped {
            Dropped::Text(text) if self.is_typing() => self.handle(RawEvent::Pasted(text)),
            dropped => {
                let is_idle = self.stack.iter().all(|entry| entry.screen.is_idle());
                let transition = dropped.open(is_idle, &mut self.context);
                self.apply(0, transition);
            }
        }
    }

    fn toggle_full_screen(&mut self) {
        self.context.settings.video.full_screen ^= true;
        self.context.save_settings();
    }

    /// Gives an event to the top screen, after doing what the event means on every screen.
    fn dispatch(&mut self, mut event: UiEvent) {
        let Some(top) = self.stack.last_mut() else { return };
        let context = &mut self.context;
        let mode = top.screen.input_mode();
        if let UiEvent::Key(key, modifiers) = event
            && context.devices.is_key_repeating()
            && !(repeats_everywhere(key, modifiers, mode) || top.screen.repeats(key))
        {
            return;
        }
        match event {
            UiEvent::Key(Key::F11, _) | UiEvent::Key(Key::Enter, Modifiers { alt: true, .. }) => {
                return self.toggle_full_screen();
            }
            UiEvent::Click(at) => {
                event = footer::clicked(&top.screen.hints(context), at).unwrap_or(event)
            }
            UiEvent::PadFound(id) => {
                let name = context.devices.name(Device::Pad(id));
                context.ui.notices.info(format!("{name} is connected."));
            }
            UiEvent::PadLost(_) => context.ui.notices.warn("A pad was unplugged."),
            UiEvent::PadUnknown(id) => {
                let rebind = RebindScreen::all(Device::Pad(id));
                self.apply(self.stack.len() - 1, Transition::push(rebind));
                return;
            }
            _ => {}
        }
        let transition = top.screen.handle(&event, context);
        self.apply(self.stack.len() - 1, transition);
        // A screen may close a menu of its own with no transition. That press must not attack
        // either.
        if mode != InputMode::Play && self.input_mode() == InputMode::Play {
            self.context.devices.flush();
        }
    }

    pub(crate) fn update(&mut self, now: Instant) {
        self.context.advance(now);
        let mode = self.input_mode();
        self.context.devices.end_events(now, mode, &self.context.settings.controls);
        if let Some(repeat) = self.context.devices.advance(self.context.elapsed, mode) {
            self.dispatch(repeat);
        }
        self.end_use_of_connection_data();
        self.reload_changed_data();
        // A transition changes the stack's length, so this cannot be a `for` loop.
        let mut depth = 0;
        while depth < self.stack.len() {
            let is_top = depth + 1 == self.stack.len();
            let screen = &mut self.stack[depth].screen;
            let transition = if is_top {
                screen.update(&mut self.context)
            } else {
                screen.update_covered(&mut self.context)
            };
            self.apply(depth, transition);
            depth += 1;
        }
        self.context.play_menu_sounds();
    }

    fn is_data_frozen(&self) -> bool {
        self.stack.iter().any(|entry| entry.screen.freezes_data())
    }

    /// Once the last screen of a connection has gone, its fighters go too, unless the player keeps them.
    fn end_use_of_connection_data(&mut self) {
        if self.is_data_frozen() || !self.is_running() {
            return;
        }
        self.context.drop_connection_data();
        if let Some(screen) = KeepScreen::last_chance(&mut self.context) {
            self.apply(self.stack.len() - 1, Transition::push(screen));
        }
    }

    fn reload_changed_data(&mut self) {
        if !self.is_data_frozen() && self.context.poll_data() {
            for entry in &mut self.stack {
                entry.screen.reload(&mut self.context);
            }
        }
    }

    /// Carries out the transition that the screen at `depth` asked for.
    fn apply(&mut self, depth: usize, transition: Transition) {
        let shown_at = self.context.ui.time;
        match transition {
            Transition::Stay => return,
            Transition::Push(screen) => {
                self.close_down_to(depth + 1);
                self.stack.push(StackEntry { screen, shown_at });
            }
            Transition::Replace(screen) => {
                self.close_down_to(depth);
                self.stack.push(StackEntry { screen, shown_at });
            }
            Transition::Pop(answer) => {
                self.close_down_to(depth);
                if let Some(below) = self.stack.last_mut() {
                    let transition = below.screen.resume(answer, &mut self.context);
                    self.apply(depth - 1, transition);
                }
            }
            Transition::PopAbove => self.close_down_to(depth + 1),
            Transition::PopToTitle => {
                let home = self.stack[..depth].iter().rposition(|entry| entry.screen.is_home());
                self.close_down_to(home.unwrap_or(0) + 1);
            }
            Transition::Quit => self.close_down_to(0),
        }
        self.context.devices.flush();
    }

    /// Closes screens from the top until `count` are left.
    fn close_down_to(&mut self, count: usize) {
        let mut was_hidden = false;
        while self.stack.len() > count
            && let Some(mut top) = self.stack.pop()
        {
            was_hidden |= !top.screen.is_overlay();
            top.screen.close(&mut self.context);
        }
        if was_hidden && let Some(top) = self.stack.last_mut() {
            top.shown_at = self.context.ui.time;
        }
    }

    /// The window's close button has been pressed. The game ends, unless a screen has a question first.
    pub(crate) fn request_quit(&mut self) {
        let mut screens = self.stack.iter_mut().enumerate().rev();
        let question = screens
            .find_map(|(depth, entry)| Some((depth, entry.screen.before_quit(&mut self.context)?)));
        let (depth, transition) = question.unwrap_or((0, Transition::Quit));
        self.apply(depth, transition);
    }

    /// Closes every screen, and saves what has changed.
    pub(crate) fn close(&mut self) {
        self.close_down_to(0);
        self.context.save_settings();
    }

    /// Draws the top screen without any that shows through it.
    #[cfg(test)]
    pub(crate) fn draw_top_screen(&mut self, window: &mut Canvas) {
        self.draw_screens(window, &[self.stack.len() - 1]);
    }

    pub(crate) fn draw(&mut self, window: &mut Canvas) {
        let Some(base) = self.stack.iter().rposition(|entry| !entry.screen.is_overlay()) else {
            return;
        };
        let top = self.stack.len() - 1;
        // Of the overlays, only the topmost shows: a menu under a dialog would be clutter.
        let visible: &[usize] = if top > base { &[base, top] } else { &[base] };
        self.draw_screens(window, visible);
    }

    /// Draws the notices and any bands, and in the room under them the screens at `depths`, lowest first.
    fn draw_screens(&mut self, window: &mut Canvas, depths: &[usize]) {
        let hints = self.hints();
        let bands = self.bands();
        let top = self.top_height(&bands);
        let context = &mut self.context;
        window.viewport(ui::letterbox(window), |canvas| {
            canvas.viewport(ui::below(canvas.bounds(), top), |canvas| {
                for &depth in depths {
                    context.ui.age = context.ui.time - self.stack[depth].shown_at;
                    self.stack[depth].screen.draw(canvas, context);
                }
                footer::draw(canvas, &hints);
                backdrop::wipe(canvas, context.ui.time - self.stack[depths[0]].shown_at);
            });
            for (index, band) in bands.iter().enumerate() {
                band.draw(canvas, context.notices_height() + index as f32 * Band::HEIGHT);
            }
            context.ui.notices.draw(canvas, context.assets.data_error());
        });
    }
}
