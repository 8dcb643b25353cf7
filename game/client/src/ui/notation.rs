//! Draws a command in numpad notation, such as `236L` or `[4]6S`, as a row of icons.
//!
//! Digits are arrows, `360` and `720` are turns of the stick, and `LMHS` are buttons. A direction
//! in square brackets is held. Anything else, and whatever is in round brackets, is written out.

use std::f32::consts::TAU;

use hindsight_art::{Canvas, Rect, Vec2, vec2};
use hindsight_sim::{Facing, Numpad};

use super::icons::{self, SIZE};
use super::shapes::pointer;
use super::theme::*;
use crate::input::{ATTACK_BUTTONS, Action};

const RADIUS: f32 = SIZE / 2.0;
/// The space on each side of some text.
const TEXT_MARGIN: f32 = 2.0;
/// A circle's arrow goes this far round, which leaves room for its head.
const CIRCLE_SWEEP: f32 = 0.78 * TAU;
const CIRCLE_SEGMENTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol<'a> {
    Arrow(u8),
    HeldArrow(u8),
    Circle,
    Button(Action),
    Text(&'a str),
}

impl Symbol<'_> {
    pub(super) fn width(self) -> f32 {
        match self {
            Symbol::Arrow(_) => SIZE - 3.0,
            Symbol::HeldArrow(_) | Symbol::Circle => SIZE + 2.0,
            Symbol::Button(_) => SIZE + 1.0,
            Symbol::Text(text) => SMALL.measure(text) + 2.0 * TEXT_MARGIN,
        }
    }

    /// Commands are written for a fighter who faces right.
    pub(super) fn facing(self, facing: Facing) -> Self {
        let turned =
            |digit| Numpad::new(digit).map_or(digit, |way| way.input().numpad(facing).digit());
        match self {
            Symbol::Arrow(digit) => Symbol::Arrow(turned(digit)),
            Symbol::HeldArrow(digit) => Symbol::HeldArrow(turned(digit)),
            other => other,
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, left: Vec2) {
        let center = left + vec2(RADIUS, 0.0);
        match self {
            Symbol::Arrow(digit) => icons::arrow(canvas, digit, center, RADIUS - 3.0, PAPER),
            Symbol::HeldArrow(digit) => {
                canvas.rounded(Rect::between(center - RADIUS, center + RADIUS), 6.0, GOLD);
                icons::arrow(canvas, digit, center, RADIUS - 3.0, INK);
            }
            Symbol::Circle => draw_circle(canvas, center),
            Symbol::Button(button) => icons::action(canvas, button, center + Vec2::X, true),
            Symbol::Text(text) => _ = canvas.text(text, left + vec2(TEXT_MARGIN, 0.0), SMALL),
        }
    }
}

/// An arrow that goes round a stick's ball.
fn draw_circle(canvas: &mut Canvas, center: Vec2) {
    let radius = RADIUS - 3.0;
    let way = |step: usize| Vec2::from_angle(CIRCLE_SWEEP * step as f32 / CIRCLE_SEGMENTS as f32);
    let arc: Vec<Vec2> = (0..=CIRCLE_SEGMENTS).map(|step| center + way(step) * radius).collect();
    canvas.stroke(&arc, 3.0, PAPER);
    let end = way(CIRCLE_SEGMENTS);
    pointer(canvas, center + end * radius + end.perp() * 2.0, end.perp() * 5.5, PAPER);
    canvas.circle(center, 3.0, RED);
}

pub(super) fn symbols(command: &str) -> Vec<Symbol<'_>> {
    let mut symbols = Vec::new();
    let mut rest = command;
    while !rest.is_empty() {
        let (symbol, length) = match rest.as_bytes() {
            [b'3', b'6', b'0', ..] => (Symbol::Circle, 3),
            [b'7', b'2', b'0', ..] => {
                symbols.push(Symbol::Circle);
                (Symbol::Circle, 3)
            }
            [b'[', digit @ b'1'..=b'9', b']', ..] => (Symbol::HeldArrow(digit - b'0'), 3),
            [digit @ b'1'..=b'9', ..] => (Symbol::Arrow(digit - b'0'), 1),
            _ => button_or_text(rest),
        };
        symbols.push(symbol);
        rest = &rest[length..];
    }
    symbols
}

/// The symbol that `rest` starts with, and its length in bytes.
fn button_or_text(rest: &str) -> (Symbol<'_>, usize) {
    let is_initial = |button: &Action| rest.starts_with(&button.label()[..1]);
    if let Some(button) = ATTACK_BUTTONS.into_iter().find(is_initial) {
        return (Symbol::Button(button), 1);
    }
    let end = if rest.starts_with('(') {
        rest.find(')').map(|index| index + 1)
    } else {
        let starts_symbol = |letter: char| letter.is_ascii_digit() || "LMHS[(".contains(letter);
        rest.char_indices()
            .skip(1)
            .find(|&(_, letter)| starts_symbol(letter))
            .map(|(index, _)| index)
    };
    let length = end.unwrap_or(rest.len());
    (Symbol::Text(&rest[..length]), length)
}

/// Draws `command` rightward from `at`. It shrinks if it would be wider than `max_width`.
pub(crate) fn draw(canvas: &mut Canvas, command: &str, facing: Facing, at: Vec2, max_width: f32) {
    let symbols = symbols(command);
    let width: f32 = symbols.iter().map(|symbol| symbol.width()).sum();
    canvas.placed(at, max_width / width.max(max_width), |canvas| {
        let mut x = 0.0;
        for symbol in symbols {
            symbol.facing(facing).draw(canvas, vec2(x, 0.0));
            x += symbol.width();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::Symbol::*;
    use super::*;

    #[test]
    fn arrows_turn_round_for_a_fighter_who_faces_left() {
        let turned = symbols("[4]23H").into_iter().map(|symbol| symbol.facing(Facing::Left));
        assert_eq!(turned.collect::<Vec<_>>(), symbols("[6]21H"));
    }

    #[test]
    fn circles_charges_and_remarks_each_have_their_own_symbols() {
        assert_eq!(symbols("720H"), [Circle, Circle, Button(Action::Heavy)]);
        assert_eq!(symbols("in the air 360"), [Text("in the air "), Circle]);
        assert_eq!(
            symbols("[4]6S(M)"),
            [HeldArrow(4), Arrow(6), Button(Action::Special), Text("(M)")]
        );
    }
}
