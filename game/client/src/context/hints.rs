//! Builds the footer's hints, in the buttons of the device last used.

use hindsight_sim::Facing;

use super::Context;
use crate::input::{
    ATTACK_BUTTONS, Action, CHORDS, Control, Device, Half, InputSource, Key, Modifiers, Nav,
    PadButton, UiEvent,
};
use crate::ui::command_view::DIRECTIONS;
use crate::ui::{CommandView, Hint};

impl Context {
    /// Whether the device last used is a pad.
    pub(crate) fn is_on_pad(&self) -> bool {
        matches!(self.devices.last_used(), Device::Pad(_))
    }

    pub(crate) fn hint(&self, nav: Nav, label: &str) -> Hint {
        let device = self.devices.last_used();
        let glyphs = vec![self.devices.nav_glyph(device, nav, &self.settings.controls)];
        Hint { glyphs, label: label.into(), event: Some(UiEvent::Nav(nav, device)) }
    }

    /// One hint for two opposite directions. A click on it stands for the second.
    pub(crate) fn pair_hint(&self, navs: [Nav; 2], label: &str) -> Hint {
        let [first, second] = navs.map(|nav| self.hint(nav, label));
        Hint { glyphs: [first.glyphs, second.glyphs].concat(), ..second }
    }

    pub(crate) fn key_hint(&self, key: Key, label: &str) -> Hint {
        let glyphs = vec![self.devices.glyph(Device::Keys(Half::Left), Control::Key(key))];
        Hint { glyphs, label: label.into(), event: Some(UiEvent::Key(key, Modifiers::default())) }
    }

    /// The hint for a `button` of the pad last used.
    pub(crate) fn pad_hint(&self, button: PadButton, label: &str) -> Hint {
        let glyphs = vec![self.devices.glyph(self.devices.last_used(), Control::Button(button))];
        Hint { glyphs, label: label.into(), event: Some(UiEvent::Button(button)) }
    }

    pub(crate) fn pause_hint(&self, label: &str) -> Hint {
        let device = self.devices.last_used();
        let glyph = self.devices.action_glyph(device, Action::Pause, &self.settings.controls);
        Hint { glyphs: vec![glyph], label: label.into(), event: Some(UiEvent::Pause(device)) }
    }

    /// The controls with which `source` moves and attacks.
    pub(crate) fn button_hints(&self, source: InputSource) -> Vec<Hint> {
        let device = self.devices.device_of(source);
        let glyph =
            |&action: &Action| self.devices.action_glyph(device, action, &self.settings.controls);
        let hint = |label: &str, actions: &[Action]| Hint {
            glyphs: actions.iter().map(glyph).collect(),
            label: label.into(),
            event: None,
        };
        let mut hints =
            vec![hint("Move", &[Action::Up, Action::Left, Action::Down, Action::Right])];
        hints.extend(ATTACK_BUTTONS.map(|button| hint(button.label(), &[button])));
        let bindings = self.devices.bindings(device, &self.settings.controls);
        let bound = CHORDS.into_iter().filter(|&chord| !bindings.controls(chord).is_empty());
        hints.extend(bound.map(|chord| hint(chord.label(), &[chord])));
        hints
    }

    /// Draws commands with the controls of `source`, for a fighter who faces `facing`.
    pub(crate) fn command_view(&self, source: InputSource, facing: Facing) -> CommandView {
        let device = self.devices.device_of(source);
        let control =
            |action| (action, self.devices.action_glyph(device, action, &self.settings.controls));
        let controls = DIRECTIONS.into_iter().chain(ATTACK_BUTTONS).map(control).collect();
        CommandView { controls, facing }
    }

    /// The hints of an ordinary menu.
    pub(crate) fn menu_hints(&self) -> Vec<Hint> {
        vec![self.move_hint(), self.hint(Nav::Confirm, "Choose"), self.hint(Nav::Back, "Back")]
    }

    /// Up and down, which move a menu's cursor.
    pub(crate) fn move_hint(&self) -> Hint {
        self.pair_hint([Nav::Up, Nav::Down], "Move")
    }
}
