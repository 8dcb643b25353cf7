//! Setting up a stick whose buttons have no names.

use super::*;
use crate::input::{Action, Control, PadAxis};

#[test]
fn a_trigger_that_is_both_a_button_and_an_axis_is_one_press() {
    let mut game = Game::title();
    game.plug(0).press_pad(0, &[PadButton::Raw(0)]).assert_on("Press a button for Up");
    game.press_pad(0, &[PadButton::Up, PadButton::Down, PadButton::Left, PadButton::Right]);
    game.send(RawEvent::PadAxis(0, PadAxis::Raw(3), 1.0)).press_pad(0, &[PadButton::Raw(6)]);
    game.wait(0.3).send(RawEvent::PadAxis(0, PadAxis::Raw(3), -1.0));
    game.assert_on("Press a button for Medium");
    game.press_pad(0, &[0, 1, 2].map(PadButton::Raw)).until("Title");
    let bindings = game.app.context.settings.controls.pad("test");
    assert_eq!(bindings.controls(Action::Light), [Control::Plus(PadAxis::Raw(3))]);
    assert_eq!(bindings.controls(Action::Special), [Control::Button(PadButton::Raw(2))]);
}
