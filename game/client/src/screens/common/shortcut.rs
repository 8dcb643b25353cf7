//! A command's key and pad button. Each such command is also in a menu, for a stick that lacks the
//! button and for a player who has bound the key to something else.

use crate::context::Context;
use crate::input::{Key, PadButton, UiEvent, is_bound_in_menus};
use crate::ui::Hint;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    pub(crate) key: Key,
    pub(crate) button: Option<PadButton>,
}

impl Shortcut {
    pub(crate) fn is_pressed(self, event: &UiEvent) -> bool {
        match *event {
            UiEvent::Key(key, _) => key == self.key,
            UiEvent::Button(button) => Some(button) == self.button,
            _ => false,
        }
    }

    /// `None` if the pad has no button for it, or the player's bindings have taken its key.
    pub(crate) fn hint(self, label: &str, context: &Context) -> Option<Hint> {
        if !context.is_on_pad() {
            let is_taken = is_bound_in_menus(self.key, &context.settings.controls);
            return (!is_taken).then(|| context.key_hint(self.key, label));
        }
        Some(context.pad_hint(self.button?, label))
    }
}
