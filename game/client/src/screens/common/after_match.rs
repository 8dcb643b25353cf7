//! Keeps the presses that were meant for a match from working the menu that takes its place.

use crate::input::{Nav, UiEvent};

/// Players are still pressing buttons when a match ends, so menus ignore input for this long.
const IGNORE_INPUT_SECONDS: f32 = 0.5;
/// A held direction repeats, and a stick may drift, so the wait for a pause has an end.
const MAX_WAIT_SECONDS: f32 = 4.0;

/// Whether a menu that took the place of a match `age` seconds ago accepts input yet.
pub(crate) fn accepts_input_after_match(age: f32) -> bool {
    age >= IGNORE_INPUT_SECONDS
}

/// Ignores input after a match until the player has stopped fighting.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AfterMatch {
    /// The age of the menu at the last press that was ignored.
    last_press: f32,
}

impl AfterMatch {
    /// Whether a menu that is `age` seconds old should act on `event`.
    pub(crate) fn accepts(&mut self, event: &UiEvent, age: f32) -> bool {
        // The review's button is an attack on a pad, and it does not repeat by itself.
        let has_waited = age >= MAX_WAIT_SECONDS && !matches!(event, UiEvent::Nav(Nav::Extra, _));
        let accepts = accepts_input_after_match(age - self.last_press) || has_waited;
        // Someone who presses nothing but Confirm is hurrying to the first row, and may have it.
        if !accepts && matches!(event, UiEvent::Nav(nav, _) if *nav != Nav::Confirm) {
            self.last_press = age;
        }
        accepts
    }
}

#[cfg(test)]
mod tests {
    use hindsight_settings::Half;

    use super::*;
    use crate::input::Device;

    #[test]
    fn a_direction_that_repeats_for_ever_does_not_lock_the_menu() {
        let down = UiEvent::Nav(Nav::Down, Device::Keys(Half::Right));
        let mut after_match = AfterMatch::default();
        let first_accepted =
            (0..100).find(|&tenths| after_match.accepts(&down, tenths as f32 / 10.0));
        assert_eq!(first_accepted, Some(40));
    }
}
