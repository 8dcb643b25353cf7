//! Which keys and buttons work the menus, and how a held direction repeats.

use std::time::Duration;

use super::{Action, Control, Controls, Device, Half, Key, Nav, PadButton, UiEvent};

/// A direction must be held for this long before it repeats, so that a tap moves only once.
const REPEAT_AFTER: Duration = Duration::from_millis(380);
const REPEAT_EVERY: Duration = Duration::from_millis(85);

/// A direction that is being held in a menu.
#[derive(Debug)]
pub(super) struct Repeat {
    nav: Nav,
    pub(super) device: Device,
    pub(super) control: Control,
    /// The time left until the next repeat.
    wait: Duration,
}

impl Repeat {
    /// Returns `None` unless `nav` is a direction, because nothing else repeats.
    pub(super) fn start(nav: Nav, device: Device, control: Control) -> Option<Repeat> {
        let is_direction = matches!(nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right);
        is_direction.then_some(Repeat { nav, device, control, wait: REPEAT_AFTER })
    }

    /// Lets time pass, and returns the event if a repeat is due.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Option<UiEvent> {
        let is_due = elapsed >= self.wait;
        if is_due {
            self.wait += REPEAT_EVERY;
        }
        self.wait = self.wait.saturating_sub(elapsed);
        is_due.then_some(UiEvent::Nav(self.nav, self.device))
    }
}

/// The keys that work menus whatever they are bound to.
pub(super) fn fixed_key(key: Key) -> Option<Nav> {
    Some(match key {
        Key::Up => Nav::Up,
        Key::Down => Nav::Down,
        Key::Left => Nav::Left,
        Key::Right => Nav::Right,
        Key::Enter | Key::KpEnter => Nav::Confirm,
        Key::Tab => Nav::Extra,
        _ => return None,
    })
}

/// The pad buttons that work menus as they do in every game, whatever they are bound to.
pub(super) fn fixed_button(control: Control) -> Option<Nav> {
    let Control::Button(button) = control else { return None };
    Some(match button {
        PadButton::Up => Nav::Up,
        PadButton::Down => Nav::Down,
        PadButton::Left => Nav::Left,
        PadButton::Right => Nav::Right,
        PadButton::South | PadButton::Start => Nav::Confirm,
        PadButton::East => Nav::Back,
        PadButton::North => Nav::Extra,
        _ => return None,
    })
}

/// It opens the chat. On a stick with no mapping, so does the button that is bound to [`CHAT_ACTION`].
pub(super) const CHAT_BUTTON: Control = Control::Button(PadButton::Select);
/// The one attack button that is no step in a menu.
pub(super) const CHAT_ACTION: Action = Action::Special;

/// What a control that is bound to `action` does in a menu.
pub(super) fn bound_nav(action: Action) -> Option<Nav> {
    Some(match action {
        Action::Up => Nav::Up,
        Action::Down => Nav::Down,
        Action::Left => Nav::Left,
        Action::Right => Nav::Right,
        Action::Light | Action::Pause => Nav::Confirm,
        Action::Medium => Nav::Back,
        Action::Heavy => Nav::Extra,
        Action::Special | Action::Throw | Action::Parry | Action::Rewind => return None,
    })
}

/// Whether a player has bound `key` to an action that works menus. It is then no shortcut there.
pub(crate) fn is_bound_in_menus(key: Key, controls: &Controls) -> bool {
    let action = |half| controls.keys(half).action(Control::Key(key));
    Half::BOTH.into_iter().find_map(action).and_then(bound_nav).is_some()
}
