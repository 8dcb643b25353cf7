//! The rules of keyboards and pads, shown with the events that the window would send.

use std::time::Duration;

use hindsight_sim::Input;
use proptest::prelude::*;

use super::*;

const LEFT_KEYS: Device = Device::Keys(Half::Left);
const RIGHT_KEYS: Device = Device::Keys(Half::Right);
const PAD: Device = Device::Pad(0);

#[derive(Default)]
struct Rig {
    devices: Devices,
    controls: Controls,
    mode: InputMode,
}

impl Rig {
    fn with_pad(brand: Brand) -> Rig {
        let mut rig = Rig::default();
        rig.send(RawEvent::PadConnected(
            0,
            PadInfo { name: "Pad".into(), model: "pad".into(), brand },
        ));
        rig
    }

    fn send(&mut self, raw: RawEvent) -> Vec<UiEvent> {
        self.devices.handle(raw, self.mode, &self.controls)
    }

    fn down(&mut self, key: Key) -> Vec<UiEvent> {
        self.send(RawEvent::KeyDown(key, Modifiers::default()))
    }

    fn tap(&mut self, key: Key) -> Vec<UiEvent> {
        let events = self.down(key);
        self.send(RawEvent::KeyUp(key));
        events
    }

    fn tick(&mut self, device: Device) -> Input {
        self.devices.sample(InputSource::Only(device))
    }

    fn stick(&mut self, x: f32, y: f32) -> Input {
        self.send(RawEvent::PadAxis(0, PadAxis::LeftX, x));
        self.send(RawEvent::PadAxis(0, PadAxis::LeftY, y));
        self.devices.flush();
        self.tick(PAD)
    }
}

#[test]
fn a_tap_between_two_ticks_lasts_one_tick() {
    let mut rig = Rig::default();
    rig.tap(Key::F);
    assert_eq!([rig.tick(LEFT_KEYS), rig.tick(LEFT_KEYS)], [Input::LIGHT, Input::NEUTRAL]);
}

#[test]
fn presses_between_two_ticks_all_count_on_the_next() {
    let mut rig = Rig::default();
    for key in [Key::S, Key::D, Key::H] {
        rig.down(key);
    }
    assert_eq!(rig.tick(LEFT_KEYS), Input::DOWN | Input::RIGHT | Input::HEAVY);
}

proptest! {
    #[test]
    fn no_press_is_lost_however_the_ticks_fall(steps in prop::collection::vec(0..3usize, 0..24)) {
        let (mut rig, mut held, mut presses) = (Rig::default(), [false; 2], [0; 2]);
        let mut ticks = vec![Input::NEUTRAL];
        for step in steps {
            match [Key::F, Key::H].get(step) {
                None => ticks.push(rig.tick(LEFT_KEYS)),
                Some(&key) => {
                    held[step] ^= true;
                    presses[step] += usize::from(held[step]);
                    if held[step] { rig.down(key) } else { rig.send(RawEvent::KeyUp(key)) };
                }
            }
        }
        ticks.extend((0..24).map(|_| rig.tick(LEFT_KEYS)));
        let seen = [Input::LIGHT, Input::HEAVY].map(|button| {
            ticks.windows(2).filter(|t| !t[0].holds(button) && t[1].holds(button)).count()
        });
        prop_assert_eq!(seen, presses);
    }
}

#[test]
fn two_players_share_one_keyboard() {
    let mut rig = Rig::default();
    for key in [Key::A, Key::G, Key::Up, Key::Kp3] {
        rig.down(key);
    }
    assert_eq!(rig.tick(LEFT_KEYS), Input::LEFT | Input::MEDIUM);
    assert_eq!(rig.tick(RIGHT_KEYS), Input::UP | Input::HEAVY);
}

#[test]
fn the_throw_shortcut_is_light_and_medium() {
    let mut rig = Rig::default();
    rig.down(Key::R);
    assert_eq!(rig.tick(LEFT_KEYS), Input::LIGHT | Input::MEDIUM);
}

#[test]
fn switching_windows_releases_the_keys() {
    let mut rig = Rig::default();
    rig.down(Key::D);
    assert_eq!(rig.tick(LEFT_KEYS), Input::RIGHT);
    rig.send(RawEvent::FocusLost);
    assert_eq!(rig.tick(LEFT_KEYS), Input::NEUTRAL);
}

#[test]
fn the_button_that_closes_a_menu_does_not_attack() {
    let mut rig = Rig::default();
    rig.down(Key::A);
    rig.down(Key::F);
    rig.devices.flush();
    rig.down(Key::S);
    assert_eq!(rig.tick(LEFT_KEYS), Input::LEFT | Input::DOWN);
    rig.send(RawEvent::KeyUp(Key::F));
    rig.down(Key::F);
    assert!(rig.tick(LEFT_KEYS).holds(Input::LIGHT));
}

#[test]
fn an_unplugged_pad_holds_nothing() {
    let mut rig = Rig::with_pad(Brand::Xbox);
    rig.send(RawEvent::PadButton(0, PadButton::Left, true));
    assert_eq!(rig.devices.sample(InputSource::Any), Input::LEFT);
    assert_eq!(rig.send(RawEvent::PadDisconnected(0)), [UiEvent::PadLost(0)]);
    assert_eq!(rig.devices.sample(InputSource::Any), Input::NEUTRAL);
}

#[test]
fn a_stick_has_a_dead_zone_and_eight_directions() {
    let mut rig = Rig::with_pad(Brand::Xbox);
    assert_eq!(rig.stick(0.25, -0.25), Input::NEUTRAL);
    assert_eq!(rig.stick(0.35, -0.35), Input::RIGHT | Input::DOWN);
    assert_eq!(rig.stick(0.95, -0.25), Input::RIGHT);
    assert_eq!(rig.stick(0.36, 0.0), Input::RIGHT, "it does not chatter at the edge");
    assert_eq!(rig.stick(0.2, 0.0), Input::NEUTRAL);
    assert_eq!(rig.stick(0.36, 0.0), Input::NEUTRAL);
}

#[test]
fn an_unmapped_stick_can_be_bound_and_then_works_menus() {
    let mut rig = Rig::with_pad(Brand::Xbox);
    let (button, lever) = (PadButton::Raw(0x1_0120), PadAxis::Raw(0x3_0010));
    assert_eq!(rig.send(RawEvent::PadButton(0, button, true)), [UiEvent::PadUnknown(0)]);
    rig.send(RawEvent::PadButton(0, button, false));
    rig.controls.bind_pad("pad", Action::Light, Control::Button(button));
    rig.controls.bind_pad("pad", Action::Left, Control::Minus(lever));
    assert_eq!(rig.send(RawEvent::PadAxis(0, lever, -1.0)), [UiEvent::Nav(Nav::Left, PAD)]);
    assert_eq!(rig.send(RawEvent::PadButton(0, button, true)), [UiEvent::Nav(Nav::Confirm, PAD)]);
    assert_eq!(rig.tick(PAD), Input::LEFT | Input::LIGHT);
}

#[test]
fn an_unnamed_trigger_at_rest_is_not_a_press() {
    let mut rig = Rig::with_pad(Brand::Xbox);
    rig.mode = InputMode::Binding;
    let trigger = PadAxis::Raw(5);
    assert_eq!(rig.send(RawEvent::PadAxis(0, trigger, -0.95)), []);
    let pulled = rig.send(RawEvent::PadAxis(0, trigger, 0.9));
    assert_eq!(pulled, [UiEvent::Pressed(PAD, Control::Plus(trigger))]);
}

#[test]
fn binding_a_used_key_swaps_the_two_actions() {
    let mut controls = Controls::default();
    controls.bind_key(Half::Left, Action::Light, Key::G);
    assert_eq!(controls.keys(Half::Left).controls(Action::Light), [Control::Key(Key::G)]);
    assert_eq!(controls.keys(Half::Left).controls(Action::Medium), [Control::Key(Key::F)]);
}

#[test]
fn one_key_never_moves_both_players() {
    let mut rig = Rig::default();
    rig.controls.bind_key(Half::Left, Action::Heavy, Key::J);
    rig.down(Key::J);
    assert_eq!([rig.tick(LEFT_KEYS), rig.tick(RIGHT_KEYS)], [Input::HEAVY, Input::NEUTRAL]);
}

#[test]
fn arrows_enter_and_escape_work_menus_whatever_is_bound() {
    let mut rig = Rig::default();
    rig.controls.bind_key(Half::Left, Action::Medium, Key::Up);
    for (key, nav) in [(Key::Up, Nav::Up), (Key::Enter, Nav::Confirm), (Key::Escape, Nav::Back)] {
        assert_eq!(rig.tap(key), [UiEvent::Nav(nav, LEFT_KEYS)]);
    }
}

#[test]
fn bound_letters_type_in_a_text_box() {
    let mut rig = Rig::default();
    rig.down(Key::F);
    rig.mode = InputMode::Typing;
    assert_eq!(rig.send(RawEvent::Typed('f')), [], "this press opened the box");
    assert_eq!(rig.send(RawEvent::Typed('g')), [UiEvent::Typed('g')]);
    assert_eq!(rig.down(Key::G), [UiEvent::Key(Key::G, Modifiers::default())]);
}

#[test]
fn a_held_direction_repeats_at_one_speed_on_any_display() {
    let steps = [30, 60, 144, 240].map(|rate| {
        let mut rig = Rig::default();
        rig.down(Key::Down);
        let frame = Duration::from_secs(1) / rate;
        (0..2 * rate).filter_map(|_| rig.devices.advance(frame, InputMode::Menu)).count()
    });
    assert_eq!(steps, [20; 4]);
}

#[test]
fn keys_are_named_as_they_are_printed() {
    let mut layout = KeyboardLayout::default();
    for (key, typed) in [(Key::W, "zZ"), (Key::A, "фФ"), (Key::Key2, "é2"), (Key::Minus, "ß?")]
    {
        layout.set(key, typed.chars().collect());
    }
    let labels = [Key::W, Key::A, Key::Key2, Key::Minus, Key::Kp1].map(|key| layout.label(key));
    assert_eq!(labels, ["Z", "Ф", "2", "ß", "Num 1"]);
    assert_eq!(layout.key_typing('Ф'), Some(Key::A));
}

#[test]
fn prompts_match_the_device_last_used() {
    let mut rig = Rig::with_pad(Brand::PlayStation);
    let confirm = |d: &Rig| d.devices.nav_glyph(d.devices.last_used(), Nav::Confirm, &d.controls);
    rig.send(RawEvent::PadButton(0, PadButton::Down, true));
    assert_eq!(confirm(&rig), Glyph::Face(Brand::PlayStation, PadButton::South));
    rig.tap(Key::Down);
    assert_eq!(confirm(&rig), Glyph::Cap("Enter".into()));
}

#[test]
fn every_control_reads_back_from_its_name() {
    let keys = Key::scan_codes().map(|(key, _)| Control::Key(key));
    let pad = Bindings::default_pad();
    let buttons = Action::ALL.into_iter().flat_map(|action| pad.controls(action).to_vec());
    let raw = [Control::Button(PadButton::Raw(65824)), Control::Minus(PadAxis::Raw(3))];
    for control in keys.chain(buttons).chain(raw) {
        assert_eq!(control.to_string().parse(), Ok(control));
    }
}
