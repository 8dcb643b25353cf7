//! Binds actions by having the player press what they want, one after another.

use hindsight_art::{Align, Canvas, Rect, vec2};

use crate::input::{Action, Control, Device, Event, Mode, Nav};
use crate::screen::{Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{diamond, panel, slab};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Sound, backdrop, icons};

const AREA: Rect = Rect::new(340.0, 170.0, 600.0, 330.0);
/// Every button of a pad can be bound, so none can cancel: waiting does that.
const PATIENCE_SECONDS: f32 = 6.0;

pub(crate) struct Rebind {
    device: Device,
    actions: Vec<Action>,
    /// What has been pressed so far. Nothing changes until all are there.
    pressed: Vec<Control>,
    waited: f32,
}

impl Rebind {
    pub(crate) fn one(device: Device, action: Action) -> Rebind {
        Rebind { device, actions: vec![action], pressed: Vec::new(), waited: 0.0 }
    }

    pub(crate) fn all(device: Device) -> Rebind {
        // Esc always pauses.
        let needed = |&action: &Action| action != Action::Pause || matches!(device, Device::Pad(_));
        Rebind {
            actions: Action::ALL.into_iter().filter(needed).collect(),
            ..Rebind::one(device, Action::Up)
        }
    }

    fn action(&self) -> Action {
        self.actions[self.pressed.len().min(self.actions.len() - 1)]
    }

    fn finish(&self, shell: &mut Shell) -> Go {
        let controls = &mut shell.settings.controls;
        for (&action, &control) in self.actions.iter().zip(&self.pressed) {
            match (self.device, control) {
                (Device::Keys(half), Control::Key(key)) => {
                    if let Some(lost) = controls.keys(half.other()).action(control) {
                        let (key, other) =
                            (shell.devices.layout().label(key), Device::Keys(half.other()));
                        let taken = format!(
                            "{key} is no longer {} on \"{}\".",
                            lost.label(),
                            shell.devices.name(other)
                        );
                        shell.ui.notices.tell(taken);
                    }
                    controls.bind_key(half, action, key);
                }
                (Device::Pad(id), _) => controls.bind_pad(
                    shell.devices.pad(id).map_or("", |pad| &pad.model),
                    action,
                    control,
                ),
                (Device::Keys(_), _) => {}
            }
        }
        shell.save_settings();
        Go::BACK
    }
}

impl Screen for Rebind {
    fn name(&self) -> String {
        format!("Press a button for {}", self.action().label())
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let control = match (event, self.device) {
            (Event::Nav(Nav::Back, _), _) => return Go::BACK,
            (&Event::PadLost(id), Device::Pad(ours)) if id == ours => return Go::BACK,
            (&Event::Pressed(Device::Keys(_), control), Device::Keys(_)) => control,
            (&Event::Pressed(device, control), _) if device == self.device => control,
            _ => return Go::Stay,
        };
        if self.pressed.contains(&control)
            || matches!(control, Control::Key(key) if key.is_reserved())
        {
            shell.ui.play(Sound::Error);
            shell.ui.notices.warn("That one is already in use: press another.");
            return Go::Stay;
        }
        shell.ui.play(Sound::Accept);
        self.pressed.push(control);
        self.waited = 0.0;
        if self.pressed.len() == self.actions.len() { self.finish(shell) } else { Go::Stay }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.waited += shell.seconds();
        match self.waited > PATIENCE_SECONDS {
            // A small stick may have no buttons left for these.
            true if self.action() >= Action::Throw => self.finish(shell),
            true => Go::BACK,
            false => Go::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::dim(canvas, &shell.ui);
        ui::page(canvas, |canvas| {
            let at = |y| vec2(AREA.center().x, AREA.y + y);
            let action = self.action();
            panel(canvas, AREA, icons::action_color(action));
            let caption = CAPTION.align(Align::Center).fit(AREA.w - 60.0);
            canvas.text(&shell.devices.name(self.device).to_uppercase(), at(40.0), caption);
            canvas.text("Press what you want for", at(84.0), CENTERED);
            canvas.placed(at(146.0), 2.0 + 0.2 * shell.ui.pulse(), |canvas| {
                icons::action(canvas, action, vec2(0.0, 0.0), true)
            });
            canvas.text(
                &action.label().to_uppercase(),
                at(216.0),
                DISPLAY.size(48.0).align(Align::Center),
            );
            for step in (0..self.actions.len()).filter(|_| self.actions.len() > 1) {
                let x = (step as f32 - (self.actions.len() - 1) as f32 / 2.0) * 24.0;
                diamond(
                    canvas,
                    at(268.0) + vec2(x, 0.0),
                    7.0,
                    if step < self.pressed.len() { GOLD } else { EDGE },
                );
            }
            let left = (1.0 - self.waited / PATIENCE_SECONDS).max(0.0) * (AREA.w - 80.0);
            slab(
                canvas,
                Rect::new(AREA.center().x - left / 2.0, AREA.bottom() - 32.0, left, 5.0),
                FAINT,
            );
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let waiting = if self.action() >= Action::Throw { "skip" } else { "cancel" };
        let cancel =
            shell.key_hint(crate::input::Key::Escape, &format!("Cancel, or wait to {waiting}"));
        vec![Hint { event: Some(Event::Nav(Nav::Back, self.device)), ..cancel }]
    }

    fn mode(&self) -> Mode {
        Mode::Binding
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
