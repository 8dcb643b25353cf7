//! A pad that is built as its mapping says, and is reported as gilrs reports it.
//!
//! This follows gilrs's `parse_sdl_mapping` and `next_event_priv`, and shares no code with the
//! mapping that it tests.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use gilrs::ev::AxisOrBtn;
use gilrs::{Axis, Button};

use super::super::decoder::{Change, Decoder, Naming};
use super::super::mapping::Element;
use crate::input::{
    Action, Brand, Devices, InputSource, PadButton, PadInfo, RawEvent, StampedInput,
};

/// The lowest, middle and highest readings of an axis of 8 bits.
const LOW: i32 = 0;
const MIDDLE: i32 = 127;
const HIGH: i32 = 255;

pub(super) struct FakePad<'a> {
    /// The fields of its mapping, such as `("dpleft", "-a0")`.
    fields: Vec<(&'a str, &'a str)>,
    /// What gilrs calls each part. Parts are `b3`, `a1`, and `x` and `y` for the hat.
    names: BTreeMap<&'a str, AxisOrBtn>,
    rest: BTreeMap<&'a str, i32>,
    readings: BTreeMap<&'a str, i32>,
    decoder: Decoder,
    devices: Devices,
    /// The buttons that the game takes to be down.
    pub(super) down: BTreeSet<PadButton>,
}

impl<'a> FakePad<'a> {
    /// `line` says how it is built, and how gilrs names it. The game is told only `naming`.
    pub(super) fn plug_in(line: &'a str, naming: Naming) -> FakePad<'a> {
        let fields = line.split(',').skip(2).filter_map(|field| field.split_once(':'));
        let fields: Vec<_> = fields.filter(|&(control, _)| control != "platform").collect();
        let mut names = BTreeMap::new();
        let mut rest = BTreeMap::new();
        for &(control, source) in &fields {
            let part = part(source);
            // The last field for a part wins, and its signs are dropped.
            if let Some(name) = gilrs_name(control.trim_start_matches(['+', '-']), part) {
                names.insert(part, name);
            }
            let is_shared = fields.iter().filter(|field| self::part(field.1) == part).count() > 1;
            let is_stick = matches!(names.get(part), Some(AxisOrBtn::Axis(_)));
            let reading = match source.as_bytes() {
                _ if !part.starts_with('a') => 0,
                _ if is_shared || is_stick => MIDDLE,
                [b'a', .., b'~'] => HIGH,
                [b'a', ..] => LOW,
                _ => MIDDLE,
            };
            rest.insert(part, reading);
        }
        let devices = Devices::new(StampedInput::default(), Instant::now());
        let info = PadInfo { name: "Pad".into(), model: "pad".into(), brand: Brand::Xbox };
        devices.stamped().record(Instant::now(), &RawEvent::PadConnected(0, info));
        let decoder = Decoder::new(0, naming);
        let (readings, down) = Default::default();
        FakePad { fields, names, rest, readings, decoder, devices, down }
    }

    pub(super) fn source(&self, control: &str) -> Option<&'a str> {
        self.fields.iter().find(|field| field.0 == control).map(|field| field.1)
    }

    /// Whether the mapping gives some other control the very same source.
    pub(super) fn is_shared(&self, control: &str) -> bool {
        let source = self.source(control);
        self.fields.iter().filter(|field| Some(field.1) == source).count() > 1
    }

    /// The part that works `control`, and its reading then. A stick's ends are such as `-leftx`.
    pub(super) fn reading_for(&self, control: &str) -> Option<(&'a str, i32)> {
        let whole_stick = || self.source(control.strip_prefix(['+', '-'])?);
        let source = self.source(control).or(whole_stick().filter(|axis| axis.starts_with('a')))?;
        let is_high = match source.as_bytes() {
            [b'b', ..] | b"h0.2" | b"h0.4" => return Some((part(source), 1)),
            b"h0.1" | b"h0.8" => return Some((part(source), -1)),
            [b'+', ..] => true,
            [b'-', ..] => false,
            _ if self.is_shared(control) && matches!(control, "dpleft" | "dpup") => false,
            _ => control.starts_with('-') == source.ends_with('~'),
        };
        Some((part(source), if is_high { HIGH } else { LOW }))
    }

    /// Holds these controls, and lets every other go. Returns what the fighter is then told to do.
    pub(super) fn hold(&mut self, controls: &[&str]) -> Vec<Action> {
        let mut wanted = self.rest.clone();
        wanted.extend(controls.iter().filter_map(|control| self.reading_for(control)));
        for (code, (part, reading)) in wanted.into_iter().enumerate() {
            if self.readings.insert(part, reading) == Some(reading) {
                continue;
            }
            for event in self.decoder.decode(self.change(code as u32, part, reading)) {
                match event {
                    RawEvent::PadButton(_, button, true) => _ = self.down.insert(button),
                    RawEvent::PadButton(_, button, false) => _ = self.down.remove(&button),
                    _ => {}
                }
                self.devices.stamped().record(Instant::now(), &event);
            }
        }
        let is_held = |&action: &Action| self.devices.holds(InputSource::Any, action);
        Action::ALL.into_iter().filter(is_held).collect()
    }

    fn change(&self, code: u32, part: &str, reading: i32) -> Change {
        let (element, unnamed) = match part.split_at(1) {
            ("b", number) => {
                (Element::Button(number.parse().unwrap()), AxisOrBtn::Btn(Button::Unknown))
            }
            ("a", number) => {
                (Element::Axis(number.parse().unwrap()), AxisOrBtn::Axis(Axis::Unknown))
            }
            ("x", _) => (Element::HatX, AxisOrBtn::Axis(Axis::Unknown)),
            _ => (Element::HatY, AxisOrBtn::Axis(Axis::Unknown)),
        };
        let name = self.names.get(part).copied().unwrap_or(unnamed);
        let reading = reading as f32;
        let value = match (element, name) {
            (Element::Button(_), _) => reading,
            (Element::Axis(_), AxisOrBtn::Btn(_)) => reading / 255.0,
            (_, AxisOrBtn::Btn(_)) => (reading + 1.0) / 2.0,
            (_, AxisOrBtn::Axis(axis)) => {
                let is_axis = matches!(element, Element::Axis(_));
                let value = if is_axis { (reading + 1.0) / 128.0 - 1.0 } else { reading };
                let is_y = matches!(axis, Axis::LeftStickY | Axis::RightStickY | Axis::DPadY);
                if is_y && gilrs_core::IS_Y_AXIS_REVERSED { -value } else { value }
            }
        };
        Change { code, element: Some(element), name, value }
    }
}

fn part(source: &str) -> &str {
    match source {
        "h0.2" | "h0.8" => "x",
        "h0.1" | "h0.4" => "y",
        _ => source.trim_matches(['+', '-', '~']),
    }
}

fn gilrs_name(control: &str, part: &str) -> Option<AxisOrBtn> {
    let is_hat = matches!(part, "x" | "y");
    let axis = |axis| Some(AxisOrBtn::Axis(axis));
    let button = match control {
        "leftx" => return axis(Axis::LeftStickX),
        "lefty" => return axis(Axis::LeftStickY),
        "rightx" => return axis(Axis::RightStickX),
        "righty" => return axis(Axis::RightStickY),
        "dpleft" | "dpright" if is_hat => return axis(Axis::DPadX),
        "dpup" | "dpdown" if is_hat => return axis(Axis::DPadY),
        _ if is_hat => return None,
        "dpup" => Button::DPadUp,
        "dpdown" => Button::DPadDown,
        "dpleft" => Button::DPadLeft,
        "dpright" => Button::DPadRight,
        "a" => Button::South,
        "b" => Button::East,
        "x" => Button::West,
        "y" => Button::North,
        "leftshoulder" => Button::LeftTrigger,
        "rightshoulder" => Button::RightTrigger,
        "lefttrigger" => Button::LeftTrigger2,
        "righttrigger" => Button::RightTrigger2,
        "leftstick" => Button::LeftThumb,
        "rightstick" => Button::RightThumb,
        "back" => Button::Select,
        "start" => Button::Start,
        "guide" => Button::Mode,
        _ => Button::Unknown,
    };
    Some(AxisOrBtn::Btn(button))
}
