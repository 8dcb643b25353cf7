//! Stamps the keyboard on X11: a thread takes our window's key events from the server as they come.
//!
//! Any client may select a window's key events, and each gets a copy. So the window library still
//! has its own for the menus, and keys typed in other windows never come here.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Keycode, Timestamp, Window,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::key as keysym;

use super::desktop::x11::{Fallible, KEYCODE_OFFSET};
use crate::input::{Key, Modifiers, RawEvent, StampedInput};

/// An event that seems older than this shows that the server's clock has jumped.
const MAX_EVENT_AGE: Duration = Duration::from_secs(5);
/// The server's clock is taken to be this much slower than ours, which is more than any real one is.
const CLOCK_DRIFT: f64 = 1.0002;

/// Starts recording the keys of `window` in `input`, until the window is destroyed.
pub(super) fn start(window: Window, input: StampedInput) -> Fallible<()> {
    let mut reader = KeyReader::connect(window)?;
    input.set_key_thread(true);
    let shared = input.clone();
    let spawned = thread::Builder::new().name("keyboard".into()).spawn(move || {
        // However it ends, the window library's events stand in from then on.
        _ = reader.run(&shared);
        shared.record(Instant::now(), &RawEvent::FocusLost);
        shared.set_key_thread(false);
    });
    spawned.inspect_err(|_| input.set_key_thread(false))?;
    Ok(())
}

struct KeyReader {
    x: RustConnection,
    clock: ServerClock,
    keymap: BTreeMap<Keycode, Key>,
    /// What each key that is down was when it was pressed, since the keymap may change meanwhile.
    down: BTreeMap<Keycode, Key>,
}

impl KeyReader {
    fn connect(window: Window) -> Fallible<KeyReader> {
        let (x, _) = x11rb::connect(None)?;
        set_up_xkb(&x)?;
        let events = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::FOCUS_CHANGE
            | EventMask::PROPERTY_CHANGE
            | EventMask::STRUCTURE_NOTIFY;
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        x.change_window_attributes(window, &attributes)?.check()?;
        let keymap = read_keymap(&x)?;
        Ok(KeyReader { x, clock: ServerClock::default(), keymap, down: BTreeMap::new() })
    }

    fn run(&mut self, input: &StampedInput) -> Fallible<()> {
        loop {
            let event = self.x.wait_for_event()?;
            let arrived = Instant::now();
            // An event that another program made up may carry any time.
            let is_made_up = event.sent_event();
            let mut stamp =
                |time| if is_made_up { arrived } else { self.clock.instant(time, arrived) };
            match event {
                Event::KeyPress(press) => {
                    let at = stamp(press.time);
                    if let Some(&key) = self.keymap.get(&press.detail) {
                        let key = *self.down.entry(press.detail).or_insert(key);
                        input.record(at, &RawEvent::KeyDown(key, Modifiers::default()));
                    }
                }
                Event::KeyRelease(release) => {
                    let at = stamp(release.time);
                    if let Some(key) = self.down.remove(&release.detail) {
                        input.record(at, &RawEvent::KeyUp(key));
                    }
                }
                // The releases of the keys that are down will go to another window.
                Event::FocusOut(_) => {
                    self.down.clear();
                    input.record(arrived, &RawEvent::FocusLost);
                }
                // Each change of title tells the server's time, so it is known before the first key.
                Event::PropertyNotify(change) => _ = stamp(change.time),
                Event::MappingNotify(_)
                | Event::XkbMapNotify(_)
                | Event::XkbNewKeyboardNotify(_) => self.keymap = read_keymap(&self.x)?,
                Event::DestroyNotify(_) => return Ok(()),
                _ => {}
            }
        }
    }
}

/// Asks to hear of a new keymap, and for no releases while a held key repeats.
fn set_up_xkb(x: &RustConnection) -> Fallible<()> {
    if !x.xkb_use_extension(1, 0)?.reply()?.supported {
        return Err("the X server has no XKB".into());
    }
    let keyboard = xkb::ID::USE_CORE_KBD.into();
    let flag = xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT;
    let none = xkb::BoolCtrl::default();
    let flags = x.xkb_per_client_flags(keyboard, flag, flag, none, none, none)?.reply()?;
    if !flags.value.contains(flag) {
        return Err("the X server cannot tell a repeat from a new press".into());
    }
    let events = xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY;
    let parts = xkb::MapPart::KEY_SYMS;
    let details = xkb::SelectEventsAux::new();
    x.xkb_select_events(keyboard, Default::default(), events, parts, parts, &details)?.check()?;
    Ok(())
}

/// Our key for each key code: by its name if it has one, such as Shift, and otherwise by its place.
fn read_keymap(x: &RustConnection) -> Fallible<BTreeMap<Keycode, Key>> {
    let mut keymap: BTreeMap<Keycode, Key> =
        Key::scan_codes().map(|(key, code)| (code + KEYCODE_OFFSET, key)).collect();
    let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
    let mapping = x.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let unshifted = mapping.keysyms.iter().step_by(mapping.keysyms_per_keycode.max(1).into());
    for (code, &symbol) in (first..=last).zip(unshifted) {
        if let Some(key) = named_key(symbol) {
            keymap.insert(code, key);
        }
    }
    Ok(keymap)
}

/// The keys that can be bound and type no letter, and Esc. The window library names them in the same
/// way when they are bound.
fn named_key(symbol: u32) -> Option<Key> {
    Some(match symbol {
        keysym::Escape => Key::Escape,
        keysym::Tab => Key::Tab,
        keysym::space => Key::Space,
        keysym::BackSpace => Key::Backspace,
        keysym::Insert => Key::Insert,
        keysym::Delete => Key::Delete,
        keysym::Home => Key::Home,
        keysym::End => Key::End,
        keysym::Page_Up => Key::PageUp,
        keysym::Page_Down => Key::PageDown,
        keysym::Up => Key::Up,
        keysym::Down => Key::Down,
        keysym::Left => Key::Left,
        keysym::Right => Key::Right,
        keysym::Shift_L => Key::LeftShift,
        keysym::Shift_R => Key::RightShift,
        keysym::Control_L => Key::LeftControl,
        keysym::Control_R => Key::RightControl,
        keysym::Alt_L | keysym::Meta_L => Key::LeftAlt,
        keysym::Alt_R | keysym::Meta_R | keysym::Mode_switch | keysym::ISO_Level3_Shift => {
            Key::RightAlt
        }
        keysym::Caps_Lock => Key::CapsLock,
        keysym::KP_Insert => Key::Kp0,
        keysym::KP_End => Key::Kp1,
        keysym::KP_Down => Key::Kp2,
        keysym::KP_Page_Down => Key::Kp3,
        keysym::KP_Left => Key::Kp4,
        keysym::KP_Begin => Key::Kp5,
        keysym::KP_Right => Key::Kp6,
        keysym::KP_Home => Key::Kp7,
        keysym::KP_Up => Key::Kp8,
        keysym::KP_Page_Up => Key::Kp9,
        keysym::KP_Delete => Key::KpDecimal,
        keysym::KP_Divide => Key::KpDivide,
        keysym::KP_Multiply => Key::KpMultiply,
        keysym::KP_Subtract => Key::KpSubtract,
        keysym::KP_Add => Key::KpAdd,
        keysym::KP_Enter => Key::KpEnter,
        _ => return None,
    })
}

/// Turns the server's times into ours, so that a stamp is true even if this thread ran late.
///
/// The server counts milliseconds from a start that it does not tell. But no event arrives before
/// it happens, so the one that came soonest gives the best estimate.
#[derive(Default)]
struct ServerClock {
    /// The latest time seen, on both clocks.
    latest: Option<(Timestamp, Instant)>,
}

impl ServerClock {
    fn instant(&mut self, time: Timestamp, arrived: Instant) -> Instant {
        let estimate = self.latest.map(|(latest_time, latest_instant)| {
            let passed = Duration::from_millis(time.wrapping_sub(latest_time).into());
            latest_instant + passed.mul_f64(CLOCK_DRIFT)
        });
        let is_possible = |&at: &Instant| at <= arrived && arrived - at < MAX_EVENT_AGE;
        let instant = estimate.filter(is_possible).unwrap_or(arrived);
        self.latest = Some((time, instant));
        instant
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stamps of events that have these server times and arrivals, all in milliseconds.
    fn stamps<const N: usize>(events: [(Timestamp, u64); N]) -> [u128; N] {
        let start = Instant::now();
        let mut clock = ServerClock::default();
        events.map(|(time, arrived)| {
            (clock.instant(time, start + Duration::from_millis(arrived)) - start).as_millis()
        })
    }

    #[test]
    fn events_that_are_read_late_keep_their_own_times() {
        assert_eq!(stamps([(500, 7), (600, 100), (650, 400), (700, 400)]), [7, 100, 150, 200]);
    }

    #[test]
    fn the_servers_clock_may_wrap_or_jump() {
        assert_eq!(stamps([(u32::MAX - 9, 0), (10, 90)]), [0, 20]);
        assert_eq!(stamps([(9000, 0), (10, 50), (20, 60_000)]), [0, 50, 60_000]);
    }
}
