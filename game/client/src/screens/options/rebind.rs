//! Binds actions by having the player press what they want, one after another.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};

use crate::context::Context;
use crate::input::{Action, Control, Device, Half, InputMode, Key, Nav, PadAxis, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{diamond, panel, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop, icons};

const AREA: Rect = Rect::new(340.0, 170.0, 600.0, 330.0);
/// Every button of a pad can be bound, so none can cancel. Pressing nothing for this long does.
const TIMEOUT_SECONDS: f32 = 6.0;
/// A trigger's button and its axis both report within this long. Nobody presses two so quickly.
const SAME_PRESS_SECONDS: f32 = 0.15;

pub(crate) struct RebindScreen {
    device: Device,
    actions: Vec<Action>,
    /// What has been pressed so far. Nothing changes until all are there.
    pressed: Vec<Control>,
    /// Seconds since the last press.
    waited: f32,
}

impl RebindScreen {
    pub(crate) fn one(device: Device, action: Action) -> RebindScreen {
        RebindScreen { device, actions: vec![action], pressed: Vec::new(), waited: 0.0 }
    }

    pub(crate) fn all(device: Device) -> RebindScreen {
        // Esc always pauses.
        let needed = |&action: &Action| action != Action::Pause || matches!(device, Device::Pad(_));
        let mut actions: Vec<Action> = Action::ALL.into_iter().filter(needed).collect();
        // These two come last, so that a stick which runs out of buttons still gets Pause.
        actions.sort_by_key(|action| matches!(action, Action::Parry | Action::Rewind));
        RebindScreen { actions, ..RebindScreen::one(device, Action::Up) }
    }

    /// The action that the next press is for.
    fn action(&self) -> Action {
        self.actions[self.pressed.len().min(self.actions.len() - 1)]
    }

    /// Whether only the chords and Pause are left, for which a small stick may have no buttons.
    fn is_rest_optional(&self) -> bool {
        self.action() >= Action::Throw
    }

    /// Whether `control` is only more of the last press. An unmapped pad's trigger is often a button
    /// and an axis at once, and that axis goes to its lower end when it is let go.
    fn is_part_of_last_press(&self, control: Control) -> bool {
        let Some((action, &last)) = self.actions.iter().zip(&self.pressed).next_back() else {
            return false;
        };
        let is_pull = |control| matches!(control, Control::Plus(PadAxis::Raw(_)));
        let is_twin = self.waited < SAME_PRESS_SECONDS && (is_pull(control) || is_pull(last));
        let is_release = matches!(control, Control::Minus(PadAxis::Raw(_)));
        !action.is_direction() && (is_twin || is_release)
    }

    /// Draws a mark for each action, centred on `at`, if there is more than one.
    fn draw_progress(&self, canvas: &mut Canvas, at: Vec2) {
        let count = self.actions.len();
        if count == 1 {
            return;
        }
        for step in 0..count {
            let x = (step as f32 - (count - 1) as f32 / 2.0) * 24.0;
            let color = if step < self.pressed.len() { GOLD } else { EDGE };
            diamond(canvas, at + vec2(x, 0.0), 7.0, color);
        }
    }

    /// Binds everything that has been pressed.
    fn finish(&self, context: &mut Context) -> Transition {
        for (&action, &control) in self.actions.iter().zip(&self.pressed) {
            match (self.device, control) {
                (Device::Keys(half), Control::Key(key)) => bind_key(half, action, key, context),
                (Device::Pad(id), _) => {
                    let model = context.devices.pad_model(id);
                    context.settings.controls.bind_pad(model, action, control);
                }
                (Device::Keys(_), _) => {}
            }
        }
        context.save_settings();
        Transition::POP
    }
}

/// Binds a key, and says so if the other half of the keyboard loses it.
fn bind_key(half: Half, action: Action, key: Key, context: &mut Context) {
    if let Some(lost) = context.settings.controls.keys(half.other()).action(Control::Key(key)) {
        let label = context.devices.layout().label(key);
        let other = context.devices.name(Device::Keys(half.other()));
        context.ui.notices.info(format!("{label} is no longer {} on \"{other}\".", lost.label()));
    }
    context.settings.controls.bind_key(half, action, key);
}

impl Screen for RebindScreen {
    fn name(&self) -> String {
        format!("Press a button for {}", self.action().label())
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let control = match (event, self.device) {
            (UiEvent::Nav(Nav::Back, _), _) => return Transition::POP,
            (&UiEvent::PadLost(id), Device::Pad(ours)) if id == ours => return Transition::POP,
            (&UiEvent::Pressed(Device::Keys(_), control), Device::Keys(_)) => control,
            (&UiEvent::Pressed(device, control), _) if device == self.device => control,
            _ => return Transition::Stay,
        };
        if self.is_part_of_last_press(control) {
            return Transition::Stay;
        }
        if self.pressed.contains(&control)
            || matches!(control, Control::Key(key) if key.is_reserved())
        {
            context.ui.play(MenuSound::Error);
            context.ui.notices.warn("That one is already in use: press another.");
            return Transition::Stay;
        }
        context.ui.play(MenuSound::Accept);
        self.pressed.push(control);
        self.waited = 0.0;
        if self.pressed.len() == self.actions.len() {
            self.finish(context)
        } else {
            Transition::Stay
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.waited += context.seconds();
        if self.waited <= TIMEOUT_SECONDS {
            Transition::Stay
        } else if self.is_rest_optional() {
            self.finish(context)
        } else {
            Transition::POP
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::dim(canvas, &context.ui);
        ui::page(canvas, |canvas| {
            let at = |y| vec2(AREA.center().x, AREA.y + y);
            let action = self.action();
            panel(canvas, AREA, icons::action_color(action));
            let caption = CAPTION.align(Align::Center).fit(AREA.w - 60.0);
            canvas.text(&context.devices.name(self.device).to_uppercase(), at(40.0), caption);
            canvas.text("Press what you want for", at(84.0), CENTERED);
            canvas.placed(at(146.0), 2.0 + 0.2 * context.ui.pulse(), |canvas| {
                icons::action(canvas, action, vec2(0.0, 0.0), true)
            });
            canvas.text(
                &action.label().to_uppercase(),
                at(216.0),
                DISPLAY.size(48.0).align(Align::Center),
            );
            self.draw_progress(canvas, at(268.0));
            let left = (1.0 - self.waited / TIMEOUT_SECONDS).max(0.0) * (AREA.w - 80.0);
            slanted_rect(
                canvas,
                Rect::new(AREA.center().x - left / 2.0, AREA.bottom() - 32.0, left, 5.0),
                FAINT,
            );
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let waiting = if self.is_rest_optional() { "skip" } else { "cancel" };
        let cancel = context.key_hint(Key::Escape, &format!("Cancel, or wait to {waiting}"));
        vec![Hint { event: Some(UiEvent::Nav(Nav::Back, self.device)), ..cancel }]
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Binding
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
