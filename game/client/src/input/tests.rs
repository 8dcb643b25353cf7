//! The rules of keyboards and pads, shown with the events that the window would send.

use std::time::Duration;

use hindsight_sim::Input;
use proptest::prelude::*;

use super::*;

const LEFT_KEYS: Device = Device::Keys(Half::Left);
const RIGHT_KEYS: Device = Device::Keys(Half::Right);
const PAD: Device = Device::Pad(0);

#[derive(Default)]
struct Desk {
    devices: Devices,
    controls: Controls,
    mode: Mode,
}

impl Desk {
    fn with_pad(brand: Brand) -> Desk {
        let mut desk = Desk::default();
        desk.send(Raw::PadConnected(0, PadInfo { name: "Pad".into(), model: "pad".into(), brand }));
        desk
    }

    fn send(&mut self, raw: Raw) -> Vec<Event> {
        self.devices.handle(raw, self.mode, &self.controls)
    }

    fn down(&mut self, key: Key) -> Vec<Event> {
        self.send(Raw::KeyDown(key, Mods::default()))
    }

    fn tap(&mut self, key: Key) -> Vec<Event> {
        let events = self.down(key);
        self.send(Raw::KeyUp(key));
        events
    }

    fn tick(&mut self, device: Device) -> Input {
        self.devices.sample(Seat::Only(device))
    }

    fn stick(&mut self, x: f32, y: f32) -> Input {
        self.send(Raw::PadAxis(0, PadAxis::LeftX, x));
        self.send(Raw::PadAxis(0, PadAxis::LeftY, y));
        self.devices.flush();
        self.tick(PAD)
    }
}

#[test]
fn a_tap_between_two_ticks_lasts_one_tick() {
    let mut desk = Desk::default();
    desk.tap(Key::F);
    assert_eq!([desk.tick(LEFT_KEYS), desk.tick(LEFT_KEYS)], [Input::LIGHT, Input::NEUTRAL]);
}

#[test]
fn presses_between_two_ticks_all_count_on_the_next() {
    let mut desk = Desk::default();
    for key in [Key::S, Key::D, Key::H] {
        desk.down(key);
    }
    assert_eq!(desk.tick(LEFT_KEYS), Input::DOWN | Input::RIGHT | Input::HEAVY);
}

proptest! {
    #[test]
    fn no_press_is_lost_however_the_ticks_fall(steps in prop::collection::vec(0..3usize, 0..24)) {
        let (mut desk, mut held, mut presses) = (Desk::default(), [false; 2], [0; 2]);
        let mut ticks = vec![Input::NEUTRAL];
        for step in steps {
            match [Key::F, Key::H].get(step) {
                None => ticks.push(desk.tick(LEFT_KEYS)),
                Some(&key) => {
                    held[step] ^= true;
                    presses[step] += usize::from(held[step]);
                    if held[step] { desk.down(key) } else { desk.send(Raw::KeyUp(key)) };
                }
            }
        }
        ticks.extend((0..24).map(|_| desk.tick(LEFT_KEYS)));
        let seen = [Input::LIGHT, Input::HEAVY].map(|button| {
            ticks.windows(2).filter(|t| !t[0].holds(button) && t[1].holds(button)).count()
        });
        prop_assert_eq!(seen, presses);
    }
}

#[test]
fn two_players_share_one_keyboard() {
    let mut desk = Desk::default();
    for key in [Key::A, Key::G, Key::Up, Key::Kp3] {
        desk.down(key);
    }
    assert_eq!(desk.tick(LEFT_KEYS), Input::LEFT | Input::MEDIUM);
    assert_eq!(desk.tick(RIGHT_KEYS), Input::UP | Input::HEAVY);
}

#[test]
fn the_throw_shortcut_is_light_and_medium() {
    let mut desk = Desk::default();
    desk.down(Key::R);
    assert_eq!(desk.tick(LEFT_KEYS), Input::LIGHT | Input::MEDIUM);
}

#[test]
fn switching_windows_releases_the_keys() {
    let mut desk = Desk::default();
    desk.down(Key::D);
    assert_eq!(desk.tick(LEFT_KEYS), Input::RIGHT);
    desk.send(Raw::FocusLost);
    assert_eq!(desk.tick(LEFT_KEYS), Input::NEUTRAL);
}

#[test]
fn the_button_that_closes_a_menu_does_not_attack() {
    let mut desk = Desk::default();
    desk.down(Key::A);
    desk.down(Key::F);
    desk.devices.flush();
    desk.down(Key::S);
    assert_eq!(desk.tick(LEFT_KEYS), Input::LEFT | Input::DOWN);
    desk.send(Raw::KeyUp(Key::F));
    desk.down(Key::F);
    assert!(desk.tick(LEFT_KEYS).holds(Input::LIGHT));
}

#[test]
fn an_unplugged_pad_holds_nothing() {
    let mut desk = Desk::with_pad(Brand::Xbox);
    desk.send(Raw::PadButton(0, PadButton::Left, true));
    assert_eq!(desk.devices.sample(Seat::Any), Input::LEFT);
    assert_eq!(desk.send(Raw::PadDisconnected(0)), [Event::PadLost(0)]);
    assert_eq!(desk.devices.sample(Seat::Any), Input::NEUTRAL);
}

#[test]
fn a_stick_has_a_dead_zone_and_eight_directions() {
    let mut desk = Desk::with_pad(Brand::Xbox);
    assert_eq!(desk.stick(0.25, -0.25), Input::NEUTRAL);
    assert_eq!(desk.stick(0.35, -0.35), Input::RIGHT | Input::DOWN);
    assert_eq!(desk.stick(0.95, -0.25), Input::RIGHT);
    assert_eq!(desk.stick(0.36, 0.0), Input::RIGHT, "it does not chatter at the edge");
    assert_eq!(desk.stick(0.2, 0.0), Input::NEUTRAL);
    assert_eq!(desk.stick(0.36, 0.0), Input::NEUTRAL);
}

#[test]
fn an_unmapped_stick_can_be_bound_and_then_works_menus() {
    let mut desk = Desk::with_pad(Brand::Xbox);
    let (button, lever) = (PadButton::Raw(0x1_0120), PadAxis::Raw(0x3_0010));
    assert_eq!(desk.send(Raw::PadButton(0, button, true)), [Event::PadUnknown(0)]);
    desk.send(Raw::PadButton(0, button, false));
    desk.controls.bind_pad("pad", Action::Light, Control::Button(button));
    desk.controls.bind_pad("pad", Action::Left, Control::Minus(lever));
    assert_eq!(desk.send(Raw::PadAxis(0, lever, -1.0)), [Event::Nav(Nav::Left, PAD)]);
    assert_eq!(desk.send(Raw::PadButton(0, button, true)), [Event::Nav(Nav::Confirm, PAD)]);
    assert_eq!(desk.tick(PAD), Input::LEFT | Input::LIGHT);
}

#[test]
fn an_unnamed_trigger_at_rest_is_not_a_press() {
    let mut desk = Desk::with_pad(Brand::Xbox);
    desk.mode = Mode::Binding;
    let trigger = PadAxis::Raw(5);
    assert_eq!(desk.send(Raw::PadAxis(0, trigger, -0.95)), []);
    let pulled = desk.send(Raw::PadAxis(0, trigger, 0.9));
    assert_eq!(pulled, [Event::Pressed(PAD, Control::Plus(trigger))]);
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
    let mut desk = Desk::default();
    desk.controls.bind_key(Half::Left, Action::Heavy, Key::J);
    desk.down(Key::J);
    assert_eq!([desk.tick(LEFT_KEYS), desk.tick(RIGHT_KEYS)], [Input::HEAVY, Input::NEUTRAL]);
}

#[test]
fn arrows_enter_and_escape_work_menus_whatever_is_bound() {
    let mut desk = Desk::default();
    desk.controls.bind_key(Half::Left, Action::Medium, Key::Up);
    for (key, nav) in [(Key::Up, Nav::Up), (Key::Enter, Nav::Confirm), (Key::Escape, Nav::Back)] {
        assert_eq!(desk.tap(key), [Event::Nav(nav, LEFT_KEYS)]);
    }
}

#[test]
fn bound_letters_type_in_a_text_box() {
    let mut desk = Desk::default();
    desk.down(Key::F);
    desk.mode = Mode::Typing;
    assert_eq!(desk.send(Raw::Typed('f')), [], "this press opened the box");
    assert_eq!(desk.send(Raw::Typed('g')), [Event::Typed('g')]);
    assert_eq!(desk.down(Key::G), [Event::Key(Key::G, Mods::default())]);
}

#[test]
fn a_held_direction_repeats_at_one_speed_on_any_display() {
    let steps = [30, 60, 144, 240].map(|rate| {
        let mut desk = Desk::default();
        desk.down(Key::Down);
        let frame = Duration::from_secs(1) / rate;
        (0..2 * rate).filter_map(|_| desk.devices.advance(frame, Mode::Menu)).count()
    });
    assert_eq!(steps, [20; 4]);
}

#[test]
fn keys_are_named_as_they_are_printed() {
    let mut layout = Layout::default();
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
    let mut desk = Desk::with_pad(Brand::PlayStation);
    let confirm = |d: &Desk| d.devices.nav_glyph(d.devices.last_used(), Nav::Confirm, &d.controls);
    desk.send(Raw::PadButton(0, PadButton::Down, true));
    assert_eq!(confirm(&desk), Glyph::Face(Brand::PlayStation, PadButton::South));
    desk.tap(Key::Down);
    assert_eq!(confirm(&desk), Glyph::Cap("Enter".into()));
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
