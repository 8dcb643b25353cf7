//! Pads, as gilrs reports them. If it cannot start, there are simply none.
//!
//! A thread waits for their events, and records each for the fighters with the time that the system
//! gave it. It then passes the event on to the window, for the menus.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, SendError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use gilrs::ev::Code;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, Event, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use hindsight_data::safe_characters;

use crate::context::Rumble;
use crate::input::{Brand, PadAxis, PadButton, PadId, PadInfo, RawEvent, StampedInput};

/// A pad names itself, so its name is cut to what a menu can show.
const MAX_PAD_NAME_CHARS: usize = 60;

/// An analogue trigger counts as pressed above this much of its travel.
const TRIGGER_PRESS: f32 = 0.4;
/// It counts as released below this much. The gap stops it from chattering.
const TRIGGER_RELEASE: f32 = 0.3;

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
            let gilrs = GilrsBuilder::new()
                .with_default_filters(false)
                .set_axis_to_btn(TRIGGER_PRESS, TRIGGER_RELEASE)
                .build();
            let Ok(gilrs) = gilrs else { return };
            input.set_pad_thread(true);
            // It ends only when the window has gone.
            _ = PadReader { gilrs, input, to_window }.run(starting);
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
            let event = self.gilrs.next_event_blocking(None);
            match event.filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
                Some(event) => {
                    // The D-pad filter reads gilrs's state, so that must include its own events.
                    self.gilrs.update(&event);
                    self.report(event)?;
                }
                None => thread::sleep(REST_AFTER_NO_EVENT),
            }
        }
    }

    fn report(&mut self, event: Event) -> Result<(), SendError<Message>> {
        let id = event.id.into();
        let raw = match event.event {
            EventType::Connected => {
                if let Some(effect) = self.motors(event.id) {
                    self.to_window.send(Message::Motors(id, effect))?;
                }
                connected(self.gilrs.gamepad(event.id))
            }
            EventType::Disconnected => RawEvent::PadDisconnected(id),
            EventType::ButtonPressed(name, code) => {
                RawEvent::PadButton(id, button(name, code), true)
            }
            EventType::ButtonReleased(name, code) => {
                RawEvent::PadButton(id, button(name, code), false)
            }
            EventType::AxisChanged(name, value, code) => {
                RawEvent::PadAxis(id, axis(name, code), value)
            }
            _ => return Ok(()),
        };
        self.input.record(instant_of(event.time), &raw);
        self.to_window.send(Message::Event(raw))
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

fn connected(pad: Gamepad) -> RawEvent {
    let name: String = safe_characters(pad.name()).take(MAX_PAD_NAME_CHARS).collect();
    let [vendor, product] = [pad.vendor_id(), pad.product_id()].map(Option::unwrap_or_default);
    let model = format!("{name} ({vendor:04x}:{product:04x})");
    RawEvent::PadConnected(
        pad.id().into(),
        PadInfo { name, model, brand: Brand::of_vendor(pad.vendor_id()) },
    )
}

fn button(name: Button, code: Code) -> PadButton {
    match name {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftThumb,
        Button::RightThumb => PadButton::RightThumb,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::C | Button::Z | Button::Mode | Button::Unknown => PadButton::Raw(code.into_u32()),
    }
}

fn axis(name: Axis, code: Code) -> PadAxis {
    match name {
        Axis::LeftStickX => PadAxis::LeftX,
        Axis::LeftStickY => PadAxis::LeftY,
        Axis::RightStickX => PadAxis::RightX,
        Axis::RightStickY => PadAxis::RightY,
        _ => PadAxis::Raw(code.into_u32()),
    }
}
