//! Pads of every make, shown with the events that gilrs would send.

mod database;
mod fake_pad;

use fake_pad::FakePad;
use proptest::prelude::*;

use super::*;
use crate::input::{Action, PadButton};

/// The controls for up, down, left and right.
const DPAD: [&str; 4] = ["dpup", "dpdown", "dpleft", "dpright"];
const STICK: [&str; 4] = ["-lefty", "+lefty", "-leftx", "+leftx"];

/// How gilrs names any pad on Windows that has no mapping.
const WINDOWS_GUESS: &str = "0,Stick,x:b0,a:b1,b:b2,y:b3,start:b9,leftx:a0,lefty:a1,lefttrigger:+a3,\
    dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";
const SOME_UUID: [u8; 16] = [3, 0, 0, 0, 0xab, 0xcd, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0];

fn mapped(line: &str) -> FakePad<'_> {
    FakePad::plug_in(line, naming(Some(line), "linux", SOME_UUID, None))
}

/// Goes round the directions that the pad has, flicks across, and lets go. Returns the first that is
/// wrong.
fn wrong_directions(pad: &mut FakePad, controls: [&str; 4]) -> Option<String> {
    let actions = [Action::Up, Action::Down, Action::Left, Action::Right];
    for numpad in "5236987415464828195".chars() {
        let is_held = ["789", "123", "147", "369"].map(|numpads| numpads.contains(numpad));
        let held = (0..4).filter(|&index| is_held[index]);
        let (controls, expected): (Vec<&str>, Vec<Action>) =
            held.map(|index| (controls[index], actions[index])).unzip();
        if controls.iter().all(|control| pad.reading_for(control).is_some()) {
            let found = pad.hold(&controls);
            if found != expected {
                return Some(format!("{controls:?} gives {found:?}"));
            }
        }
    }
    None
}

#[test]
fn a_players_own_mapping_may_have_its_fields_in_any_order_and_ones_that_gilrs_refuses() {
    let line = "0,Mine,dpright:+a3,dpup:+a4,dpleft:-a3,dpdown:-a4,\
        +leftx:b0,-leftx:b1,+lefty:b2,-lefty:b3";
    let with_extras = format!("{line},crc:1a2b,hint:!SOME_HINT:=1,x:,nonsense");
    let mut pad = FakePad::plug_in(line, naming(Some(&with_extras), "linux", SOME_UUID, None));
    assert_eq!(wrong_directions(&mut pad, DPAD), None);
    assert_eq!(wrong_directions(&mut pad, STICK), None);
    assert_eq!(pad.hold(&["dpup", "-leftx"]), [Action::Up, Action::Left]);
}

#[test]
fn two_triggers_on_one_axis_take_a_half_each() {
    let mut pad = mapped("0,Old pad,lefttrigger:a2,righttrigger:a2");
    pad.hold(&["lefttrigger"]);
    assert_eq!(pad.down, [PadButton::LeftTrigger].into());
    assert_eq!(pad.hold(&[]), []);
}

#[test]
fn a_stick_that_windows_cannot_name_has_numbered_buttons_and_a_lever_that_works() {
    let mut pad = FakePad::plug_in(WINDOWS_GUESS, naming(None, "windows", SOME_UUID, None));
    assert_eq!(wrong_directions(&mut pad, DPAD), None);
    assert_eq!(wrong_directions(&mut pad, STICK), None);
    assert_eq!(pad.hold(&["a", "start"]), []);
    assert!(matches!(Vec::from_iter(pad.down)[..], [PadButton::Raw(_), PadButton::Raw(_)]));
}

#[test]
fn a_pad_that_its_driver_names_needs_no_mapping() {
    let line = WINDOWS_GUESS.replace("+a3", "a3");
    let pads = [("windows", [0; 16]), ("macos", SOME_UUID), ("linux", SOME_UUID)];
    for (os, uuid) in pads {
        let mut pad = FakePad::plug_in(&line, naming(None, os, uuid, Some(MICROSOFT_USB_VENDOR)));
        assert_eq!(wrong_directions(&mut pad, DPAD), None);
        assert_eq!(wrong_directions(&mut pad, STICK), None);
        pad.hold(&["a", "lefttrigger"]);
        assert_eq!(pad.down, [PadButton::South, PadButton::LeftTrigger].into());
    }
}

#[test]
fn gilrs_shows_the_mapping_that_it_was_given() {
    let line = "03000000ABCD00000102000000000000,Ünal's pad,dpleft:-a0,lefty:a1~,";
    let quoted = line.replace("pad", "\"pad\"");
    for given in [line, &quoted] {
        let gilrs = GilrsBuilder::new().add_mappings(given).build().unwrap();
        let shown = format!("{gilrs:?}");
        let found = internals::mapping_line(&shown, SOME_UUID).unwrap();
        assert_eq!(found.replace('\\', ""), given);
        assert_eq!(internals::mapping_line(&shown, [0xee; 16]), None);
    }
}

#[test]
fn elements_are_numbered_in_the_order_of_each_systems_lists() {
    let state = "Gamepad { data: GamepadData { state: GamepadState { buttons: {}, axes: {} } }";
    let linux = ["kind: 3, code: 0", "kind: 3, code: 5", "kind: 1, code: 304"];
    let macos = ["page: 1, usage: 48", "page: 1, usage: 53", "page: 9, usage: 1"];
    let windows = ["kind: Axis, index: 0", "kind: Axis, index: 1", "kind: Button, index: 0"];
    for (fields, open, close) in [(linux, "[", "]"), (macos, "[", "]"), (windows, "Some([", "])")] {
        let [first, second, button] = fields.map(|fields| format!("EvCode {{ {fields} }}"));
        let numbering = Numbering::read(&format!(
            "{state}, inner: Gamepad {{ name: \"My axes: [\", \
             axes: {open}{first}, {second}{close}, buttons: {open}{button}{close} }} }}"
        ));
        let element = |code: &str| numbering.element(&format!("Code(EvCode({code}))"));
        assert_eq!(element(&second), Some(Element::Axis(1)));
        assert_eq!(element(&button), Some(Element::Button(0)));
        assert_eq!(element("EvCode { kind: 3, code: 9 }"), None);
    }
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn no_mapping_panics_or_moves_a_stick_past_its_end(
        line in "0,Pad(,[-+]?(leftx|lefty|dpup|a|é):[-+é]?[abh]?(0|1|0\\.1|99999999999999999999)?~?){0,8}",
        value in -1.0..=1.0f32,
    ) {
        let mut decoder = Decoder::new(0, Naming::Mapping(Mapping::parse(&line)));
        let name = AxisOrBtn::Axis(gilrs::Axis::Unknown);
        for (code, element) in (0..).zip([Element::Axis(0), Element::Axis(1), Element::HatY]) {
            for event in decoder.decode(Change { code, element: Some(element), name, value }) {
                if let RawEvent::PadAxis(_, _, tilt) = event {
                    prop_assert!(tilt.abs() <= 1.0);
                }
            }
        }
    }
}
