//! Pads, as gilrs reports them. If it cannot start, there are simply none.
//!
//! A thread waits for their events, and records each for the fighters with the time that the system
//! gave it. It then passes the event on to the window, for the menus.

mod decoder;
mod internals;
mod mapping;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, SendError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use decoder::{Change, Decoder, Naming};
use gilrs::ev::{AxisOrBtn, Code};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Event, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use gilrs_core::native_ev_codes::{AXIS_DPADX, AXIS_DPADY};
use hindsight_data::safe_characters;
use internals::Numbering;
use mapping::{Element, Mapping};

use crate::context::Rumble;
use crate::input::{Brand, PadId, PadInfo, RawEvent, StampedInput};

/// A pad names itself, so its name is cut to what a menu can show.
const MAX_PAD_NAME_CHARS: usize = 60;
const MICROSOFT_USB_VENDOR: u16 = 0x045e;

/// An event that seems older than this shows that the system's date has been changed.
const MAX_EVENT_AGE: Duration = Duration::from_secs(5);
/// gilrs may stop waiting with no event, and does so at once while a device is failing. This rest
/// keeps that from taking a whole core.
const REST_AFTER_NO_EVENT: Duration = Duration::from_micros(500);
/// A pad's effect is made this long, and each rumble plays the start of it.
const LONGEST_RUMBLE_MS: u32 = 1000;

/// What the pads' thread tells the window.
enum Message {
    Event(RawEvent),
    /// The effect that rumbles a pad which has just been connected.
    Motors(PadId, Effect),
}

/// The window's end of the pads' thread.
pub(super) struct Gamepads {
    messages: Receiver<Message>,
    motors: BTreeMap<PadId, Effect>,
}

impl Gamepads {
    /// Starts the thread, and waits until it has reported the pads that are plugged in.
    pub(super) fn open(input: StampedInput) -> Gamepads {
        let (to_window, messages) = mpsc::channel();
        // Nothing is sent on this channel: it closes when the thread is ready, or has failed.
        let (starting, started) = mpsc::channel::<()>();
        _ = thread::Builder::new().name("pads".into()).spawn(move || {
            // Its default filters would apply a second dead zone under ours.
            let Ok(gilrs) = GilrsBuilder::new().with_default_filters(false).build() else { return };
            input.set_pad_thread(true);
            let reader = PadReader { gilrs, pads: BTreeMap::new(), input, to_window };
            // It ends only when the window has gone.
            _ = reader.run(starting);
        });
        _ = started.recv();
        Gamepads { messages, motors: BTreeMap::new() }
    }

    /// The events since the last call.
    pub(super) fn take(&mut self) -> Vec<RawEvent> {
        let mut raw_events = Vec::new();
        for message in self.messages.try_iter() {
            match message {
                Message::Event(raw) => {
                    if let RawEvent::PadDisconnected(id) = raw {
                        self.motors.remove(&id);
                    }
                    raw_events.push(raw);
                }
                Message::Motors(id, effect) => _ = self.motors.insert(id, effect),
            }
        }
        raw_events
    }

    pub(super) fn rumble(&self, rumble: Rumble) {
        let Some(effect) = self.motors.get(&rumble.pad) else { return };
        let length = Ticks::from_ms(rumble.length.as_millis() as u32);
        // A pad that will not rumble still plays.
        _ = effect.set_gain(rumble.strength);
        _ = effect.set_repeat(Repeat::For(length));
        _ = effect.play();
    }
}

struct PadReader {
    gilrs: Gilrs,
    pads: BTreeMap<PadId, (Numbering, Decoder)>,
    input: StampedInput,
    to_window: Sender<Message>,
}

impl PadReader {
    fn run(mut self, starting: Sender<()>) -> Result<(), SendError<Message>> {
        let present: Vec<GamepadId> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        for id in present {
            self.report(Event::new(id, EventType::Connected))?;
        }
        drop(starting);
        loop {
            match self.gilrs.next_event_blocking(None) {
                Some(event) => self.report(event)?,
                None => thread::sleep(REST_AFTER_NO_EVENT),
            }
        }
    }

    fn report(&mut self, event: Event) -> Result<(), SendError<Message>> {
        let id = event.id.into();
        let raw_events = match event.event {
            EventType::Connected => {
                if let Some(effect) = self.motors(event.id) {
                    self.to_window.send(Message::Motors(id, effect))?;
                }
                vec![self.connect(event.id)]
            }
            EventType::Disconnected => {
                self.pads.remove(&id);
                vec![RawEvent::PadDisconnected(id)]
            }
            // This follows every press and release too.
            EventType::ButtonChanged(name, value, code) => {
                self.decode(id, AxisOrBtn::Btn(name), value, code)
            }
            EventType::AxisChanged(name, value, code) => {
                self.decode(id, AxisOrBtn::Axis(name), value, code)
            }
            _ => return Ok(()),
        };
        let at = instant_of(event.time);
        for raw in raw_events {
            self.input.record(at, &raw);
            self.to_window.send(Message::Event(raw))?;
        }
        Ok(())
    }

    fn connect(&mut self, id: GamepadId) -> RawEvent {
        let pad = self.gilrs.gamepad(id);
        let internals = format!("{:?}", self.gilrs);
        let line = internals::mapping_line(&internals, pad.uuid());
        let naming = naming(line, std::env::consts::OS, pad.uuid(), pad.vendor_id());
        let info = describe(pad, &naming);
        let numbering = Numbering::read(&format!("{pad:?}"));
        self.pads.insert(id.into(), (numbering, Decoder::new(id.into(), naming)));
        RawEvent::PadConnected(id.into(), info)
    }

    fn decode(&mut self, id: PadId, name: AxisOrBtn, value: f32, code: Code) -> Vec<RawEvent> {
        let Some((numbering, decoder)) = self.pads.get_mut(&id) else { return Vec::new() };
        let hat = match code.into_u32() {
            axis if axis == AXIS_DPADX.into_u32() => Some(Element::HatX),
            axis if axis == AXIS_DPADY.into_u32() => Some(Element::HatY),
            _ => None,
        };
        // A hat is also two of the numbered axes, and a mapping may call it that.
        let element = hat
            .filter(|&hat| decoder.is_mapped(hat))
            .or_else(|| numbering.element(&format!("{code:?}")));
        decoder.decode(Change { code: code.into_u32(), element, name, value })
    }

    /// An effect that runs both of a pad's motors at full strength, if it has any.
    fn motors(&mut self, id: GamepadId) -> Option<Effect> {
        let magnitude = u16::MAX;
        let mut builder = EffectBuilder::new();
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            let scheduling =
                Replay { play_for: Ticks::from_ms(LONGEST_RUMBLE_MS), ..Replay::default() };
            builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
        }
        builder.gamepads(&[id]).finish(&mut self.gilrs).ok()
    }
}

/// gilrs stamps its events with the date, which can be changed, so only their age is used.
fn instant_of(time: SystemTime) -> Instant {
    let age = time.elapsed().ok().filter(|&age| age < MAX_EVENT_AGE).unwrap_or_default();
    let now = Instant::now();
    now.checked_sub(age).unwrap_or(now)
}

/// Who names a pad's elements on the system `os`, if `line` is its mapping.
///
/// gilrs's `mapping_source` cannot tell: it says "driver" for every pad that has no mapping.
fn naming(line: Option<&str>, os: &str, uuid: [u8; 16], vendor: Option<u16>) -> Naming {
    if let Some(mapping) = line.map(Mapping::parse).filter(|mapping| !mapping.is_empty()) {
        return Naming::Mapping(mapping);
    }
    let is_named = match os {
        // gilrs gives no UUID to the Xbox pads, whose buttons Windows names.
        "windows" => uuid == [0; 16],
        // macOS only numbers buttons, and gilrs takes them to be an Xbox pad's.
        "macos" => vendor == Some(MICROSOFT_USB_VENDOR),
        _ => true,
    };
    if is_named { Naming::Driver } else { Naming::Unknown }
}

fn describe(pad: Gamepad, naming: &Naming) -> PadInfo {
    let name: String = safe_characters(pad.name()).take(MAX_PAD_NAME_CHARS).collect();
    let [vendor, product] = [pad.vendor_id(), pad.product_id()].map(Option::unwrap_or_default);
    // Bindings to numbered buttons are no use with named ones, nor the other way round.
    let note = if matches!(naming, Naming::Unknown) { ", unmapped" } else { "" };
    let model = format!("{name} ({vendor:04x}:{product:04x}{note})");
    PadInfo { name, model, brand: Brand::of_vendor(pad.vendor_id()) }
}
