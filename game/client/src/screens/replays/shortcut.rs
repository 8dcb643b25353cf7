//! A command's key and pad button. Each such command is also in a menu, for a stick that lacks the
//! button and for a player who has bound the key to something else.

use crate::context::Context;
use crate::input::{Key, PadButton, UiEvent, is_bound_in_menus};
use crate::ui::Hint;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub(super) key: Key,
    pub(super) button: Option<PadButton>,
}

/// The same in the browser and the viewer.
pub(super) const REVIEW: Shortcut = Shortcut { key: Key::R, button: Some(PadButton::West) };

impl Shortcut {
    /// A key that is held counts once.
    pub(super) fn is_pressed(self, event: &UiEvent, context: &Context) -> bool {
        match *event {
            UiEvent::Key(key, _) => key == self.key && !context.devices.is_key_repeating(),
            UiEvent::Button(button) => Some(button) == self.button,
            _ => false,
        }
    }

    /// `None` if the pad has no button for it, or the player's bindings have taken its key.
    pub(super) fn hint(self, label: &str, context: &Context) -> Option<Hint> {
        if !context.is_on_pad() {
            let is_taken = is_bound_in_menus(self.key, &context.settings.controls);
            return (!is_taken).then(|| context.key_hint(self.key, label));
        }
        Some(context.pad_hint(self.button?, label))
    }
}
