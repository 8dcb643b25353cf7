//! The stack of screens, and what passes between it, the devices and the mixer.

use std::time::Instant;

use hindsight_art::Canvas;

use crate::input::{Device, Event, Key, Mode, Raw};
use crate::screen::{Go, Screen};
use crate::screens::Rebind;
use crate::shell::Shell;
use crate::ui::{self, Hint, backdrop, footer};

struct Layer {
    screen: Box<dyn Screen>,
    /// When it last came into sight, by the interface's clock.
    shown_at: f32,
}

/// The whole game, less its window.
pub(crate) struct App {
    pub(crate) shell: Shell,
    /// The title screen is at the bottom.
    stack: Vec<Layer>,
}

impl App {
    pub(crate) fn new(shell: Shell, screens: Vec<Box<dyn Screen>>) -> App {
        let stack = screens.into_iter().map(|screen| Layer { screen, shown_at: 0.0 }).collect();
        App { shell, stack }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(crate) fn title(&self) -> String {
        self.stack
            .last()
            .map_or("Hindsight".into(), |top| format!("Hindsight - {}", top.screen.name()))
    }

    pub(crate) fn hints(&self) -> Vec<Hint> {
        self.stack.last().map_or(Vec::new(), |top| top.screen.hints(&self.shell))
    }

    fn mode(&self) -> Mode {
        self.stack.last().map_or(Mode::Menu, |top| top.screen.mode())
    }

    pub(crate) fn handle(&mut self, raw: Raw) {
        let mode = self.mode();
        match raw {
            Raw::KeyDown(Key::Enter, mods) if mods.alt => self.toggle_full_screen(),
            _ => {
                let events = self.shell.devices.handle(raw, mode, &self.shell.settings.controls);
                events.into_iter().for_each(|event| self.dispatch(event));
            }
        }
    }

    fn toggle_full_screen(&mut self) {
        self.shell.settings.video.full_screen ^= true;
        self.shell.save_settings();
    }

    fn dispatch(&mut self, mut event: Event) {
        let Some(top) = self.stack.last_mut() else { return };
        let shell = &mut self.shell;
        match event {
            Event::Key(Key::F11, _) => return self.toggle_full_screen(),
            Event::Click(at) => {
                event = footer::clicked(&top.screen.hints(shell), at).unwrap_or(event)
            }
            Event::PadFound(id) => {
                shell
                    .ui
                    .notices
                    .tell(format!("{} is connected.", shell.devices.name(Device::Pad(id))));
            }
            Event::PadLost(_) => shell.ui.notices.warn("A pad was unplugged."),
            Event::PadUnknown(id) => {
                return self.go(self.stack.len() - 1, Go::push(Rebind::all(Device::Pad(id))));
            }
            _ => {}
        }
        let mode = top.screen.mode();
        let go = top.screen.handle(&event, shell);
        self.go(self.stack.len() - 1, go);
        if mode != Mode::Play && self.mode() == Mode::Play {
            self.shell.devices.flush();
        }
    }

    pub(crate) fn update(&mut self, now: Instant) {
        self.shell.advance(now);
        if let Some(repeat) = self.shell.devices.advance(self.shell.elapsed, self.mode()) {
            self.dispatch(repeat);
        }
        if !self.stack.iter().any(|layer| layer.screen.freezes_data()) && self.shell.poll_data() {
            self.stack.iter_mut().for_each(|layer| layer.screen.reload(&mut self.shell));
        }
        let mut depth = 0;
        while depth < self.stack.len() {
            let is_top = depth + 1 == self.stack.len();
            let screen = &mut self.stack[depth].screen;
            let go = if is_top {
                screen.update(&mut self.shell)
            } else {
                screen.update_covered(&mut self.shell)
            };
            self.go(depth, go);
            depth += 1;
        }
        self.shell.play_menu_sounds();
    }

    /// Carries out the wish of the screen at `depth`.
    fn go(&mut self, depth: usize, go: Go) {
        let shown_at = self.shell.ui.time;
        match go {
            Go::Stay => return,
            Go::Push(screen) => {
                self.close_down_to(depth + 1);
                self.stack.push(Layer { screen, shown_at });
            }
            Go::Replace(screen) => {
                self.close_down_to(depth);
                self.stack.push(Layer { screen, shown_at });
            }
            Go::Back(answer) => {
                self.close_down_to(depth);
                if let Some(below) = self.stack.last_mut() {
                    let go = below.screen.resume(answer, &mut self.shell);
                    self.go(depth - 1, go);
                }
            }
            Go::Uncover => self.close_down_to(depth + 1),
            Go::Title => self.close_down_to(1),
            Go::Quit => self.close_down_to(0),
        }
        self.shell.devices.flush();
    }

    fn close_down_to(&mut self, count: usize) {
        let mut was_hidden = false;
        while self.stack.len() > count
            && let Some(mut top) = self.stack.pop()
        {
            was_hidden |= !top.screen.is_overlay();
            top.screen.close(&mut self.shell);
        }
        if let Some(top) = self.stack.last_mut().filter(|_| was_hidden) {
            top.shown_at = self.shell.ui.time;
        }
    }

    /// Closes every screen, and saves what has changed.
    pub(crate) fn close(&mut self) {
        self.close_down_to(0);
        self.shell.save_settings();
    }

    pub(crate) fn draw(&mut self, window: &mut Canvas) {
        let Some(base) = self.stack.iter().rposition(|layer| !layer.screen.is_overlay()) else {
            return;
        };
        let (top, hints, shell) = (self.stack.len() - 1, self.hints(), &mut self.shell);
        window.viewport(ui::letterbox(window), |canvas| {
            // Of the overlays, only the topmost shows: a menu under a dialog would be clutter.
            for depth in std::iter::once(base).chain((top > base).then_some(top)) {
                shell.ui.age = shell.ui.time - self.stack[depth].shown_at;
                self.stack[depth].screen.draw(canvas, shell);
            }
            footer::draw(canvas, &hints);
            backdrop::wipe(canvas, shell.ui.time - self.stack[base].shown_at);
            let has_health_bars = self.stack[base].screen.mode() == Mode::Play;
            shell.ui.notices.draw(
                canvas,
                if has_health_bars { 130.0 } else { 14.0 },
                shell.assets.flaw(),
            );
        });
    }
}
