//! What a press of a key, a button or a stick means, in each [`InputMode`].

use super::{Devices, InputMode};
use crate::input::navigation::{
    CHAT_ACTION, CHAT_BUTTON, Repeat, bound_nav, fixed_button, fixed_key,
};
use crate::input::{
    ATTACK_BUTTONS, Action, Control, Controls, Device, Half, Key, Modifiers, Nav, PadAxis,
    PadButton, PadId, UiEvent,
};

impl Devices {
    pub(super) fn key_down(
        &mut self,
        key: Key,
        modifiers: Modifiers,
        mode: InputMode,
        controls: &Controls,
    ) -> Option<UiEvent> {
        let control = Control::Key(key);
        let is_new = self.keys.insert(control);
        self.is_key_repeating = self.key_repeats.press(key, self.now) || !is_new;
        let bound_half =
            Half::BOTH.into_iter().find(|&half| controls.keys(half).action(control).is_some());
        let action = bound_half.and_then(|half| controls.keys(half).action(control));
        let device = match (bound_half, self.last_used) {
            (Some(half), _) => Device::Keys(half),
            // An unbound key, such as Enter or Esc, belongs to whoever last used the keyboard.
            (None, Some(keyboard @ Device::Keys(_))) => keyboard,
            (None, _) => Device::Keys(Half::Left),
        };
        self.last_used = Some(device);
        if mode == InputMode::Play || (mode == InputMode::Menu && fixed_key(key).is_none()) {
            self.playing_half = bound_half.unwrap_or(self.playing_half);
        }
        if mode == InputMode::Play && action.is_some_and(|action| ATTACK_BUTTONS.contains(&action))
        {
            self.attack_half = bound_half;
        }

        let is_editing = key.types() || matches!(key, Key::Left | Key::Right);
        let nav = match (mode, key) {
            (_, Key::Escape) => return is_new.then(|| back(device, mode)),
            (_, Key::Enter) if modifiers.alt => None,
            (InputMode::Binding, _) => return is_new.then_some(UiEvent::Pressed(device, control)),
            (InputMode::Play, _) if action.is_some() => {
                return (is_new && action == Some(Action::Pause)).then_some(UiEvent::Pause(device));
            }
            (InputMode::Play, _) => None,
            (InputMode::Typing, _) if is_editing || modifiers.command => None,
            (InputMode::Typing, _) => fixed_key(key),
            (InputMode::Menu, _) if modifiers.command || modifiers.alt => None,
            (InputMode::Menu, _) => fixed_key(key).or(action.and_then(bound_nav)),
        };
        let Some(nav) = nav else {
            let key = if modifiers.command { self.layout.shortcut(key) } else { key };
            return Some(UiEvent::Key(key, modifiers));
        };
        self.suppressed_letter = self.layout.character(key);
        is_new.then(|| self.navigate(nav, device, control))
    }

    /// Treats each end of an axis as a button.
    pub(super) fn axis_moved(
        &mut self,
        id: PadId,
        axis: PadAxis,
        value: f32,
        mode: InputMode,
        controls: &Controls,
    ) -> Vec<UiEvent> {
        let Some(pad) = self.pads.get_mut(&id) else { return Vec::new() };
        let mut events = Vec::new();
        for (end, is_down) in pad.tilt(axis, value, controls.dead_zone) {
            events.extend(self.pad_changed(id, end, is_down, mode, controls));
        }
        events
    }

    pub(super) fn pad_changed(
        &mut self,
        id: PadId,
        control: Control,
        is_down: bool,
        mode: InputMode,
        controls: &Controls,
    ) -> Option<UiEvent> {
        let pad = self.pads.get_mut(&id)?;
        let has_changed = pad.set(control, is_down);
        if !has_changed || !is_down {
            return None;
        }
        let device = Device::Pad(id);
        self.last_used = Some(device);
        let action = controls.pad(&pad.info.model).action(control);
        let is_unnamed = matches!(control, Control::Button(PadButton::Raw(_)));
        let is_start = control == Control::Button(PadButton::Start) && action.is_none();
        let as_button = match control {
            Control::Button(button) => Some(UiEvent::Button(button)),
            _ => None,
        };
        match mode {
            InputMode::Binding => Some(UiEvent::Pressed(device, control)),
            InputMode::Play if is_start || action == Some(Action::Pause) => {
                Some(UiEvent::Pause(device))
            }
            InputMode::Play => as_button.filter(|_| action.is_none()),
            InputMode::Menu | InputMode::Typing => {
                if is_unnamed && !controls.knows_pad(&pad.info.model) {
                    return Some(UiEvent::PadUnknown(id));
                }
                if control == CHAT_BUTTON || (is_unnamed && action == Some(CHAT_ACTION)) {
                    return Some(UiEvent::Chat(device));
                }
                // A named button has its usual meaning in menus, so of its bindings only a
                // direction counts.
                let is_named = matches!(control, Control::Button(_)) && !is_unnamed;
                let menu_action = action.filter(|action| action.is_direction() || !is_named);
                match fixed_button(control).or(menu_action.and_then(bound_nav)) {
                    Some(nav) => Some(self.navigate(nav, device, control)),
                    None => as_button,
                }
            }
        }
    }

    fn navigate(&mut self, nav: Nav, device: Device, control: Control) -> UiEvent {
        self.repeat = Repeat::start(nav, device, control);
        UiEvent::Nav(nav, device)
    }
}

/// Esc and a right click pause a match, and go back anywhere else.
pub(super) fn back(device: Device, mode: InputMode) -> UiEvent {
    if mode == InputMode::Play { UiEvent::Pause(device) } else { UiEvent::Nav(Nav::Back, device) }
}
