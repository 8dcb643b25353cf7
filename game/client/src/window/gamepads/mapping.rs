//! A mapping in SDL's format, which says what each of a pad's buttons, axes and hats is.
//!
//! It is one line: `GUID,Name,a:b1,dpleft:-a0,dpright:+a0,lefty:a1~,…`. On the left of a colon is a
//! control of an ideal pad. On the right is button 1 of the real one, or half of its axis 0, or its
//! axis 1 inverted.

use crate::input::{PadAxis, PadButton};

/// A part of a real pad. A button's position is 0 or 1. The others go from -1 to 1, and right and
/// down are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Element {
    Button(usize),
    Axis(usize),
    HatX,
    HatY,
}

/// A stretch of positions. It may run backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    from: f32,
    to: f32,
}

impl Span {
    pub(super) const WHOLE: Span = Span { from: -1.0, to: 1.0 };
    pub(super) const PLUS: Span = Span { from: 0.0, to: 1.0 };
    pub(super) const MINUS: Span = Span { from: 0.0, to: -1.0 };

    /// How far along `position` is, from 0 to 1.
    pub(super) fn travel(self, position: f32) -> f32 {
        ((position - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }

    pub(super) fn position(self, travel: f32) -> f32 {
        self.from + (self.to - self.from) * travel
    }

    /// The same stretch, on the other side of the middle.
    pub(super) fn mirrored(self) -> Span {
        Span { from: -self.from, to: -self.to }
    }
}

/// What an element works.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(PadButton),
    /// Right and up are positive.
    Axis(PadAxis, Span),
}

/// As an element moves through `span`, it presses `target` or moves it through a span of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub(super) span: Span,
    pub(super) target: Target,
}

#[derive(Debug)]
pub(super) struct Mapping(Vec<(Element, Link)>);

impl Mapping {
    /// Skips the fields that the game has no use for, and any that make no sense.
    pub(super) fn parse(line: &str) -> Mapping {
        Mapping(line.split(',').skip(2).filter_map(parse_field).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Everything that `element` works.
    pub(super) fn links(&self, element: Element) -> Vec<Link> {
        let named = self.0.iter().filter(|(other, _)| *other == element);
        let mut links: Vec<Link> = named.map(|&(_, link)| link).collect();
        if matches!(element, Element::Axis(_)) {
            share_axis(&mut links);
        }
        // Some mappings give one button two jobs. A direction comes first, and then the last named.
        links.reverse();
        links.sort_by_key(|link| !is_direction(link.target));
        let mut kept: Vec<Link> = Vec::new();
        for link in links {
            if kept.iter().all(|other| other.span != link.span) {
                kept.push(link);
            }
        }
        kept
    }
}

/// A button that has a whole axis is half pressed in the middle. But an axis with two jobs rests
/// there, though many mappings leave out the signs that say so.
fn share_axis(links: &mut Vec<Link>) {
    if links.iter().any(|link| matches!(link.target, Target::Axis(..))) {
        links.retain(|link| matches!(link.target, Target::Axis(..)));
    } else if let [first, second] = &mut links[..] {
        take_free_half(first, second.span);
        take_free_half(second, first.span);
    }
}

/// Narrows a link to the half of its axis that `other` leaves, or else to its button's usual half.
fn take_free_half(link: &mut Link, other: Span) {
    use PadButton::{Left, RightTrigger, Up};
    if link.span != Span::WHOLE {
        return;
    }
    link.span = match link.target {
        _ if other != Span::WHOLE => other.mirrored(),
        Target::Button(Up | Left | RightTrigger) => Span::MINUS,
        _ => Span::PLUS,
    };
}

fn is_direction(target: Target) -> bool {
    use PadButton::{Down, Left, Right, Up};
    matches!(
        target,
        Target::Button(Up | Down | Left | Right) | Target::Axis(PadAxis::LeftX | PadAxis::LeftY, _)
    )
}

/// Reads a field such as `-lefty:h0.1`.
fn parse_field(field: &str) -> Option<(Element, Link)> {
    let (control, source) = field.trim().split_once(':')?;
    let (element, span) = parse_source(source)?;
    let (mut output, name) = split_sign(control);
    if output == Span::WHOLE && !matches!(element, Element::Axis(_)) {
        // Otherwise the stick would lean the other way until the button was pressed.
        output = Span::PLUS;
    }
    let target = match name {
        "leftx" => Target::Axis(PadAxis::LeftX, output),
        "rightx" => Target::Axis(PadAxis::RightX, output),
        // To SDL, down is positive.
        "lefty" => Target::Axis(PadAxis::LeftY, output.mirrored()),
        "righty" => Target::Axis(PadAxis::RightY, output.mirrored()),
        _ => Target::Button(button_named(name)?),
    };
    Some((element, Link { span, target }))
}

fn parse_source(source: &str) -> Option<(Element, Span)> {
    let (span, source) = split_sign(source);
    Some(match source.split_at_checked(1)? {
        ("b", number) => (Element::Button(number.parse().ok()?), Span::PLUS),
        ("a", number) => match number.strip_suffix('~') {
            Some(number) => {
                (Element::Axis(number.parse().ok()?), Span { from: span.to, to: span.from })
            }
            None => (Element::Axis(number.parse().ok()?), span),
        },
        // A hat has a bit for each direction, clockwise from up. gilrs knows only the first hat.
        ("h", "0.1") => (Element::HatY, Span::MINUS),
        ("h", "0.2") => (Element::HatX, Span::PLUS),
        ("h", "0.4") => (Element::HatY, Span::PLUS),
        ("h", "0.8") => (Element::HatX, Span::MINUS),
        _ => return None,
    })
}

fn split_sign(text: &str) -> (Span, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Span::PLUS, rest),
        Some(("-", rest)) => (Span::MINUS, rest),
        _ => (Span::WHOLE, text),
    }
}

fn button_named(name: &str) -> Option<PadButton> {
    Some(match name {
        "a" => PadButton::South,
        "b" => PadButton::East,
        "x" => PadButton::West,
        "y" => PadButton::North,
        "leftshoulder" => PadButton::LeftBumper,
        "rightshoulder" => PadButton::RightBumper,
        "lefttrigger" => PadButton::LeftTrigger,
        "righttrigger" => PadButton::RightTrigger,
        "leftstick" => PadButton::LeftThumb,
        "rightstick" => PadButton::RightThumb,
        "back" => PadButton::Select,
        "start" => PadButton::Start,
        "dpup" => PadButton::Up,
        "dpdown" => PadButton::Down,
        "dpleft" => PadButton::Left,
        "dpright" => PadButton::Right,
        _ => return None,
    })
}
