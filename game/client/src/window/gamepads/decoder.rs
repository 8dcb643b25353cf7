//! Turns what gilrs reports of one pad into the game's buttons and sticks.

use std::collections::{BTreeMap, BTreeSet};

use gilrs::ev::AxisOrBtn;
use gilrs::{Axis, Button};

use super::mapping::{Element, Link, Mapping, Span, Target};
use crate::input::{PadAxis, PadButton, PadId, RawEvent};

/// A trigger, or half of an axis, counts as pressed above this much of its travel.
const PRESS_TRAVEL: f32 = 0.4;
/// It counts as released below this much. The gap stops it from chattering.
const RELEASE_TRAVEL: f32 = 0.3;

/// Who says what a pad's elements are.
#[derive(Debug)]
pub(super) enum Naming {
    Mapping(Mapping),
    /// The system, through gilrs.
    Driver,
    /// Nobody. gilrs names them all the same, as if it were some common pad.
    Unknown,
}

/// gilrs's `ButtonChanged` or `AxisChanged`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) code: u32,
    pub(super) element: Option<Element>,
    pub(super) name: AxisOrBtn,
    pub(super) value: f32,
}

impl Change {
    fn is_of_button(self) -> bool {
        match self.element {
            Some(element) => matches!(element, Element::Button(_)),
            None => matches!(self.name, AxisOrBtn::Btn(_)),
        }
    }

    /// Undoes what gilrs does to a value on account of its name.
    fn position(self) -> f32 {
        match self.name {
            _ if self.is_of_button() => self.value,
            AxisOrBtn::Btn(_) => self.value * 2.0 - 1.0,
            AxisOrBtn::Axis(Axis::LeftStickY | Axis::RightStickY | Axis::DPadY) => -self.value,
            AxisOrBtn::Axis(_) => self.value,
        }
    }

    /// The whole of the element's movement.
    fn span(self) -> Span {
        if self.is_of_button() { Span::PLUS } else { Span::WHOLE }
    }
}

/// An element that has moved at least once. Until then, it counts as being at rest.
#[derive(Debug)]
struct Moved {
    links: Vec<Link>,
    position: f32,
}

#[derive(Debug)]
pub(super) struct Decoder {
    id: PadId,
    naming: Naming,
    /// By code.
    moved: BTreeMap<u32, Moved>,
    pressed: BTreeSet<PadButton>,
}

impl Decoder {
    pub(super) fn new(id: PadId, naming: Naming) -> Decoder {
        Decoder { id, naming, moved: BTreeMap::new(), pressed: BTreeSet::new() }
    }

    pub(super) fn is_mapped(&self, element: Element) -> bool {
        matches!(&self.naming, Naming::Mapping(mapping) if !mapping.links(element).is_empty())
    }

    pub(super) fn decode(&mut self, change: Change) -> Vec<RawEvent> {
        let links = self.naming.links(change);
        self.moved.insert(change.code, Moved { links: links.clone(), position: change.position() });
        let mut events: Vec<RawEvent> = Vec::new();
        for link in links {
            events.extend(match link.target {
                Target::Button(button) => self.update_button(button),
                Target::Axis(axis, _) => Some(RawEvent::PadAxis(self.id, axis, self.tilt(axis))),
            });
        }
        // Releases first, so that a flick from left to right never holds both.
        events.sort_by_key(|event| matches!(event, RawEvent::PadButton(_, _, true)));
        events
    }

    /// Every target, with how far its element has travelled. Several may work the same one.
    fn travels(&self) -> impl Iterator<Item = (Target, f32)> {
        self.moved.values().flat_map(|moved| {
            moved.links.iter().map(|link| (link.target, link.span.travel(moved.position)))
        })
    }

    fn update_button(&mut self, button: PadButton) -> Option<RawEvent> {
        let needed = if self.pressed.contains(&button) { RELEASE_TRAVEL } else { PRESS_TRAVEL };
        let is_down = self
            .travels()
            .any(|(target, travel)| target == Target::Button(button) && travel >= needed);
        let has_changed =
            if is_down { self.pressed.insert(button) } else { self.pressed.remove(&button) };
        has_changed.then_some(RawEvent::PadButton(self.id, button, is_down))
    }

    fn tilt(&self, axis: PadAxis) -> f32 {
        let shares = self.travels().map(|(target, travel)| match target {
            Target::Axis(other, span) if other == axis => span.position(travel),
            _ => 0.0,
        });
        shares.sum::<f32>().clamp(-1.0, 1.0)
    }
}

impl Naming {
    /// What the element that changed works. One with no name goes by its code, so it can be bound.
    fn links(&self, change: Change) -> Vec<Link> {
        use Axis::{DPadX, DPadY, LeftStickX, LeftStickY};
        let links = match (self, change.element, change.name) {
            (Naming::Mapping(mapping), Some(element), _) => mapping.links(element),
            // On nearly every pad, the first two axes and the hat are what gilrs takes them for.
            (Naming::Unknown, _, AxisOrBtn::Axis(LeftStickX | LeftStickY | DPadX | DPadY)) => {
                links_by_name(change)
            }
            (Naming::Unknown, ..) => Vec::new(),
            (Naming::Driver | Naming::Mapping(_), ..) => links_by_name(change),
        };
        if !links.is_empty() {
            return links;
        }
        let target = if change.is_of_button() {
            Target::Button(PadButton::Raw(change.code))
        } else {
            Target::Axis(PadAxis::Raw(change.code), Span::WHOLE)
        };
        vec![Link { span: change.span(), target }]
    }
}

fn links_by_name(change: Change) -> Vec<Link> {
    let button = |span, button| Link { span, target: Target::Button(button) };
    let stick = |axis, span| vec![Link { span: Span::WHOLE, target: Target::Axis(axis, span) }];
    match change.name {
        AxisOrBtn::Btn(name) => {
            button_named(name).map(|name| button(change.span(), name)).into_iter().collect()
        }
        AxisOrBtn::Axis(Axis::LeftStickX) => stick(PadAxis::LeftX, Span::WHOLE),
        AxisOrBtn::Axis(Axis::LeftStickY) => stick(PadAxis::LeftY, Span::WHOLE.mirrored()),
        AxisOrBtn::Axis(Axis::RightStickX) => stick(PadAxis::RightX, Span::WHOLE),
        AxisOrBtn::Axis(Axis::RightStickY) => stick(PadAxis::RightY, Span::WHOLE.mirrored()),
        AxisOrBtn::Axis(Axis::DPadX) => {
            vec![button(Span::MINUS, PadButton::Left), button(Span::PLUS, PadButton::Right)]
        }
        AxisOrBtn::Axis(Axis::DPadY) => {
            vec![button(Span::MINUS, PadButton::Up), button(Span::PLUS, PadButton::Down)]
        }
        AxisOrBtn::Axis(Axis::LeftZ | Axis::RightZ | Axis::Unknown) => Vec::new(),
    }
}

fn button_named(name: Button) -> Option<PadButton> {
    Some(match name {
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
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}
