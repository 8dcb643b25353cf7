//! The rules of keyboards and pads, shown with the events that the window would send.

use std::time::{Duration, Instant};

use hindsight_settings::OppositeDirections;
use hindsight_sim::{Input, Side};
use proptest::prelude::*;

use super::*;

const LEFT_KEYS: Device = Device::Keys(Half::Left);
const RIGHT_KEYS: Device = Device::Keys(Half::Right);
const PAD: Device = Device::Pad(0);

/// The devices, with the settings and the mode that the app would give them.
struct Fixture {
    devices: Devices,
    controls: Controls,
    mode: InputMode,
}

impl Default for Fixture {
    fn default() -> Fixture {
        let devices = Devices::new(StampedInput::default(), Instant::now());
        Fixture { devices, controls: Controls::default(), mode: InputMode::Menu }
    }
}

impl Fixture {
    fn with_pad(brand: Brand) -> Fixture {
        let mut fixture = Fixture::default();
        fixture.send(RawEvent::PadConnected(
            0,
            PadInfo { name: "Pad".into(), model: "pad".into(), brand },
        ));
        fixture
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
    let mut fixture = Fixture::default();
    fixture.tap(Key::F);
    assert_eq!([fixture.tick(LEFT_KEYS), fixture.tick(LEFT_KEYS)], [Input::LIGHT, Input::NEUTRAL]);
}

#[test]
fn presses_between_two_ticks_all_count_on_the_next() {
    let mut fixture = Fixture::default();
    for key in [Key::S, Key::D, Key::H] {
        fixture.down(key);
    }
    assert_eq!(fixture.tick(LEFT_KEYS), Input::DOWN | Input::RIGHT | Input::HEAVY);
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]
    #[test]
    fn no_press_is_lost_however_the_ticks_fall(steps in prop::collection::vec(0..3usize, 0..24)) {
        // Steps 0 and 1 press or release a button, and step 2 is a tick.
        let mut fixture = Fixture::default();
        let mut held = [false; 2];
        let mut presses = [0; 2];
        let mut ticks = vec![Input::NEUTRAL];
        for step in steps {
            match [Key::F, Key::H].get(step) {
                None => ticks.push(fixture.tick(LEFT_KEYS)),
                Some(&key) => {
                    held[step] ^= true;
                    presses[step] += usize::from(held[step]);
                    if held[step] { fixture.down(key) } else { fixture.send(RawEvent::KeyUp(key)) };
                }
            }
        }
        ticks.extend((0..24).map(|_| fixture.tick(LEFT_KEYS)));
        let seen = [Input::LIGHT, Input::HEAVY].map(|button| {
            ticks.windows(2).filter(|t| !t[0].holds(button) && t[1].holds(button)).count()
        });
        prop_assert_eq!(seen, presses);
    }
}

#[test]
fn two_players_share_one_keyboard() {
    let mut fixture = Fixture::default();
    for key in [Key::A, Key::G, Key::Up, Key::Kp3] {
        fixture.down(key);
    }
    assert_eq!(fixture.tick(LEFT_KEYS), Input::LEFT | Input::MEDIUM);
    assert_eq!(fixture.tick(RIGHT_KEYS), Input::UP | Input::HEAVY);
}

#[test]
fn the_throw_shortcut_is_light_and_medium() {
    let mut fixture = Fixture::default();
    fixture.down(Key::R);
    assert_eq!(fixture.tick(LEFT_KEYS), Input::LIGHT | Input::MEDIUM);
}

#[test]
fn each_device_has_one_button_for_parry_and_one_for_rewind() {
    let parry = Input::MEDIUM | Input::HEAVY;
    let mut fixture = Fixture::with_pad(Brand::Xbox);
    for (keys, button, chord) in [
        ([Key::Y, Key::O], PadButton::RightTrigger, parry),
        ([Key::V, Key::M], PadButton::LeftTrigger, parry | Input::LIGHT),
    ] {
        for key in keys {
            fixture.down(key);
        }
        fixture.send(RawEvent::PadButton(0, button, true));
        assert_eq!([LEFT_KEYS, RIGHT_KEYS, PAD].map(|device| fixture.tick(device)), [chord; 3]);
    }
}

#[test]
fn opposite_directions_follow_the_players_rule_even_within_one_tick() {
    use OppositeDirections::{LastWins, Neutral, UpWins};
    for (rule, keys, expected) in [
        (Neutral, [Key::S, Key::W, Key::A, Key::D], Input::NEUTRAL),
        (UpWins, [Key::W, Key::S, Key::A, Key::D], Input::UP),
        (LastWins, [Key::W, Key::S, Key::A, Key::D], Input::DOWN | Input::RIGHT),
        (LastWins, [Key::S, Key::W, Key::D, Key::A], Input::UP | Input::LEFT),
    ] {
        let mut fixture = Fixture::default();
        fixture.controls.player_mut(Side::P1).opposite_directions = rule;
        for key in keys {
            fixture.down(key);
        }
        assert_eq!(fixture.tick(LEFT_KEYS), expected, "{rule:?}");
    }
}

#[test]
fn the_last_press_wins_across_devices_until_it_is_let_go() {
    let mut fixture = Fixture::with_pad(Brand::Xbox);
    fixture.controls.player_mut(Side::P1).opposite_directions = OppositeDirections::LastWins;
    fixture.send(RawEvent::PadButton(0, PadButton::Right, true));
    fixture.down(Key::A);
    fixture.devices.flush();
    assert_eq!(fixture.devices.sample(InputSource::Any), Input::LEFT);
    fixture.send(RawEvent::KeyUp(Key::A));
    assert_eq!(fixture.devices.sample(InputSource::Any), Input::RIGHT);
}

#[test]
fn switching_windows_releases_the_keys() {
    let mut fixture = Fixture::default();
    fixture.down(Key::D);
    assert_eq!(fixture.tick(LEFT_KEYS), Input::RIGHT);
    fixture.send(RawEvent::FocusLost);
    assert_eq!(fixture.tick(LEFT_KEYS), Input::NEUTRAL);
}

#[test]
fn the_button_that_closes_a_menu_does_not_attack() {
    let mut fixture = Fixture::default();
    fixture.down(Key::A);
    fixture.down(Key::F);
    fixture.devices.flush();
    fixture.down(Key::S);
    assert_eq!(fixture.tick(LEFT_KEYS), Input::LEFT | Input::DOWN);
    fixture.send(RawEvent::KeyUp(Key::F));
    fixture.down(Key::F);
    assert!(fixture.tick(LEFT_KEYS).holds(Input::LIGHT));
}

#[test]
fn an_unplugged_pad_holds_nothing() {
    let mut fixture = Fixture::with_pad(Brand::Xbox);
    fixture.send(RawEvent::PadButton(0, PadButton::Left, true));
    assert_eq!(fixture.devices.sample(InputSource::Any), Input::LEFT);
    assert_eq!(fixture.send(RawEvent::PadDisconnected(0)), [UiEvent::PadLost(0)]);
    assert_eq!(fixture.devices.sample(InputSource::Any), Input::NEUTRAL);
}

#[test]
fn a_stick_has_a_dead_zone_and_eight_directions() {
    let mut fixture = Fixture::with_pad(Brand::Xbox);
    assert_eq!(fixture.stick(0.25, -0.25), Input::NEUTRAL);
    assert_eq!(fixture.stick(0.35, -0.35), Input::RIGHT | Input::DOWN);
    assert_eq!(fixture.stick(0.95, -0.25), Input::RIGHT);
    assert_eq!(fixture.stick(0.36, 0.0), Input::RIGHT, "it does not chatter at the edge");
    assert_eq!(fixture.stick(0.2, 0.0), Input::NEUTRAL);
    assert_eq!(fixture.stick(0.36, 0.0), Input::NEUTRAL);
}

#[test]
fn an_unmapped_stick_can_be_bound_and_then_works_menus() {
    let mut fixture = Fixture::with_pad(Brand::Xbox);
    let (button, lever) = (PadButton::Raw(0x1_0120), PadAxis::Raw(0x3_0010));
    assert_eq!(fixture.send(RawEvent::PadButton(0, button, true)), [UiEvent::PadUnknown(0)]);
    fixture.send(RawEvent::PadButton(0, button, false));
    fixture.controls.bind_pad("pad", Action::Light, Control::Button(button));
    fixture.controls.bind_pad("pad", Action::Left, Control::Minus(lever));
    assert_eq!(fixture.send(RawEvent::PadAxis(0, lever, -1.0)), [UiEvent::Nav(Nav::Left, PAD)]);
    assert_eq!(
        fixture.send(RawEvent::PadButton(0, button, true)),
        [UiEvent::Nav(Nav::Confirm, PAD)]
    );
    assert_eq!(fixture.tick(PAD), Input::LEFT | Input::LIGHT);
}

#[test]
fn an_unnamed_trigger_at_rest_is_not_a_press() {
    let mut fixture = Fixture::with_pad(Brand::Xbox);
    fixture.mode = InputMode::Binding;
    let trigger = PadAxis::Raw(5);
    assert_eq!(fixture.send(RawEvent::PadAxis(0, trigger, -0.95)), []);
    let pulled = fixture.send(RawEvent::PadAxis(0, trigger, 0.9));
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
    let mut fixture = Fixture::default();
    fixture.controls.bind_key(Half::Left, Action::Heavy, Key::J);
    fixture.down(Key::J);
    assert_eq!([fixture.tick(LEFT_KEYS), fixture.tick(RIGHT_KEYS)], [Input::HEAVY, Input::NEUTRAL]);
}

#[test]
fn arrows_enter_and_escape_work_menus_whatever_is_bound() {
    let mut fixture = Fixture::default();
    fixture.controls.bind_key(Half::Left, Action::Medium, Key::Up);
    for (key, nav) in [(Key::Up, Nav::Up), (Key::Enter, Nav::Confirm), (Key::Escape, Nav::Back)] {
        assert_eq!(fixture.tap(key), [UiEvent::Nav(nav, LEFT_KEYS)]);
    }
}

#[test]
fn bound_letters_type_in_a_text_box() {
    let mut fixture = Fixture::default();
    fixture.down(Key::F);
    fixture.mode = InputMode::Typing;
    assert_eq!(fixture.send(RawEvent::Typed('f')), [], "this press opened the box");
    assert_eq!(fixture.send(RawEvent::Typed('g')), [UiEvent::Typed('g')]);
    assert_eq!(fixture.down(Key::G), [UiEvent::Key(Key::G, Modifiers::default())]);
}

#[test]
fn a_held_direction_repeats_at_one_speed_on_any_display() {
    let steps = [30, 60, 144, 240].map(|rate| {
        let mut fixture = Fixture::default();
        fixture.down(Key::Down);
        let frame = Duration::from_secs(1) / rate;
        (0..2 * rate).filter_map(|_| fixture.devices.advance(frame, InputMode::Menu)).count()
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
    let mut fixture = Fixture::with_pad(Brand::PlayStation);
    let confirm =
        |d: &Fixture| d.devices.nav_glyph(d.devices.last_used(), Nav::Confirm, &d.controls);
    fixture.send(RawEvent::PadButton(0, PadButton::Down, true));
    assert_eq!(confirm(&fixture), Glyph::Face(Brand::PlayStation, PadButton::South));
    fixture.tap(Key::Down);
    assert_eq!(confirm(&fixture), Glyph::Cap("Enter".into()));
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
