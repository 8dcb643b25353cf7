//! Pads, as gilrs reports them. If it cannot start, there are simply none.

use gilrs::ev::Code;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};
use hindsight_data::safe_characters;

use crate::context::Rumble;
use crate::input::{Brand, PadAxis, PadButton, PadId, PadInfo, RawEvent};

/// A pad names itself, so its name is cut to what a menu can show.
const MAX_PAD_NAME_CHARS: usize = 60;

/// An analogue trigger counts as pressed above this much of its travel.
const TRIGGER_PRESS: f32 = 0.4;
/// It counts as released below this much. The gap stops it from chattering.
const TRIGGER_RELEASE: f32 = 0.3;

pub(super) struct Gamepads {
    gilrs: Option<Gilrs>,
    /// An effect stops when it is dropped, so each pad's latest is kept.
    effects: Vec<(PadId, Effect)>,
}

impl Gamepads {
    pub(super) fn open() -> Gamepads {
        // Its default filters would apply a second dead zone under ours.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_axis_to_btn(TRIGGER_PRESS, TRIGGER_RELEASE)
            .build();
        Gamepads { gilrs: gilrs.ok(), effects: Vec::new() }
    }

    /// A connection event for each pad that is plugged in now.
    pub(super) fn present(&self) -> Vec<RawEvent> {
        self.gilrs.iter().flat_map(Gilrs::gamepads).map(|(_, pad)| connected(pad)).collect()
    }

    pub(super) fn poll(&mut self, raw_events: &mut Vec<RawEvent>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            // The D-pad filter reads gilrs's state, so that must include the filter's own events.
            gilrs.update(&event);
            let id = event.id.into();
            raw_events.extend(match event.event {
                EventType::Connected => Some(connected(gilrs.gamepad(event.id))),
                EventType::Disconnected => Some(RawEvent::PadDisconnected(id)),
                EventType::ButtonPressed(name, code) => {
                    Some(RawEvent::PadButton(id, button(name, code), true))
                }
                EventType::ButtonReleased(name, code) => {
                    Some(RawEvent::PadButton(id, button(name, code), false))
                }
                EventType::AxisChanged(name, value, code) => {
                    Some(RawEvent::PadAxis(id, axis(name, code), value))
                }
                _ => None,
            });
        }
    }

    pub(super) fn rumble(&mut self, rumble: Rumble) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let pad = gilrs
            .gamepads()
            .find(|(id, pad)| usize::from(*id) == rumble.pad && pad.is_ff_supported());
        let Some((id, _)) = pad else { return };
        let length = Ticks::from_ms(rumble.length.as_millis() as u32);
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        let mut builder = EffectBuilder::new();
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            let scheduling = Replay { play_for: length, ..Replay::default() };
            builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
        }
        if let Ok(effect) = builder.repeat(Repeat::For(length)).gamepads(&[id]).finish(gilrs)
            && effect.play().is_ok()
        {
            self.effects.retain(|(pad, _)| *pad != rumble.pad);
            self.effects.push((rumble.pad, effect));
        }
    }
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
