//! Draws a command with the player's own keys or pad buttons.

use hindsight_art::{Canvas, Vec2, vec2};
use hindsight_sim::data::{MoveCommand, StickMotion};
use hindsight_sim::{Facing, Input, Numpad};

use super::icons;
use super::notation::{self, Symbol};
use crate::input::{Action, Glyph};

/// The space between a button and its key, and after the key.
const KEY_GAP: f32 = 3.0;
/// The space between two steps of a motion, when it is spelled out in keys.
const STEP_GAP: f32 = 9.0;

/// Draws the notation of [`notation`] for one player. [`Context::command_view`] makes one.
///
/// [`Context::command_view`]: crate::context::Context::command_view
#[derive(Clone, Debug)]
pub(crate) struct CommandView {
    /// The control of each direction and each attack button.
    pub(crate) controls: Vec<(Action, Glyph)>,
    /// Commands are written for a fighter who faces right, and drawn for one who faces this way.
    pub(crate) facing: Facing,
}

enum Piece<'a> {
    Symbol(Symbol<'a>),
    Control(&'a Glyph),
    Gap(f32),
}

impl CommandView {
    /// Draws `command` rightward from `at` as arrows and buttons, each button with its key beside it.
    /// It shrinks if it would be wider than `max_width`. Returns its width.
    pub(crate) fn draw(&self, canvas: &mut Canvas, command: &str, at: Vec2, max_width: f32) -> f32 {
        let mut pieces = Vec::new();
        for symbol in notation::symbols(command) {
            pieces.push(Piece::Symbol(symbol.facing(self.facing)));
            if let Symbol::Button(button) = symbol {
                pieces.push(Piece::Gap(KEY_GAP));
                pieces.extend(self.control(button));
                pieces.push(Piece::Gap(KEY_GAP));
            }
        }
        draw_pieces(canvas, &pieces, at, max_width)
    }

    /// As [`draw`](Self::draw), but all in keys: a diagonal is its two keys side by side.
    pub(crate) fn draw_keys(
        &self,
        canvas: &mut Canvas,
        command: &str,
        at: Vec2,
        max_width: f32,
    ) -> f32 {
        let mut pieces = Vec::new();
        for symbol in notation::symbols(command) {
            match symbol.facing(self.facing) {
                Symbol::Arrow(digit) => pieces.extend(self.direction(digit)),
                Symbol::HeldArrow(digit) => {
                    pieces.push(Piece::Symbol(Symbol::Text("hold ")));
                    pieces.extend(self.direction(digit));
                }
                Symbol::Button(button) => pieces.extend(self.control(button)),
                other => pieces.push(Piece::Symbol(other)),
            }
        }
        draw_pieces(canvas, &pieces, at, max_width)
    }

    fn control(&self, action: Action) -> Option<Piece<'_>> {
        let (_, glyph) = self.controls.iter().find(|(bound, _)| *bound == action)?;
        Some(Piece::Control(glyph))
    }

    fn direction(&self, digit: u8) -> impl Iterator<Item = Piece<'_>> {
        let held = Numpad::new(digit).unwrap_or(Numpad::NEUTRAL).input();
        let keys = DIRECTIONS.into_iter().filter(move |action| held.holds(action.input()));
        keys.filter_map(|action| self.control(action)).chain([Piece::Gap(STEP_GAP)])
    }
}

/// The four directions, in the order in which a diagonal's keys are drawn.
pub(crate) const DIRECTIONS: [Action; 4] = [Action::Up, Action::Down, Action::Left, Action::Right];

fn draw_pieces(canvas: &mut Canvas, pieces: &[Piece], at: Vec2, max_width: f32) -> f32 {
    let width_of = |piece: &Piece| match piece {
        Piece::Symbol(symbol) => symbol.width(),
        Piece::Control(glyph) => icons::glyph_width(glyph) + 1.0,
        Piece::Gap(width) => *width,
    };
    let width: f32 = pieces.iter().map(width_of).sum();
    canvas.placed(at, max_width / width.max(max_width), |canvas| {
        let mut x = 0.0;
        for piece in pieces {
            match piece {
                Piece::Symbol(symbol) => symbol.draw(canvas, vec2(x, 0.0)),
                Piece::Control(glyph) => _ = icons::glyph(canvas, glyph, vec2(x, 0.0)),
                Piece::Gap(_) => {}
            }
            x += width_of(piece);
        }
    });
    width.min(max_width)
}

/// The notation of `command`, such as `236L+M` or `in the air 2H`.
pub(crate) fn command_notation(command: &MoveCommand) -> String {
    let written = StickMotion::NOTATION.iter().find(|(motion, _)| Some(*motion) == command.motion);
    let held = hindsight_data::command_inputs(command).pop().unwrap_or_default();
    let stick = match (written, command.motion) {
        (Some((_, motion)), _) => (*motion).to_owned(),
        (None, Some(StickMotion::ChargedBack)) => format!("[4] then {}", direction_notation(held)),
        (None, Some(_)) => format!("[2] then {}", direction_notation(held)),
        (None, None) => direction_notation(held),
    };
    let place = if command.airborne == Some(true) { "in the air " } else { "" };
    format!("{place}{stick}{}", buttons_notation(command.buttons))
}

/// Standing still is not written.
fn direction_notation(input: Input) -> String {
    let direction = input.numpad(Facing::Right);
    if direction == Numpad::NEUTRAL { String::new() } else { direction.digit().to_string() }
}

/// Such as `L+M`.
pub(crate) fn buttons_notation(buttons: Input) -> String {
    let held = Input::BUTTONS.into_iter().filter(|&(button, _)| buttons.holds(button));
    held.map(|(_, letter)| letter.to_string()).collect::<Vec<_>>().join("+")
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;

    use super::*;

    #[test]
    fn a_command_is_written_as_its_file_has_it() {
        let library = shipped();
        let (fighter, table) = library.roster().next().unwrap();
        let written: Vec<String> = table.commands().iter().map(command_notation).collect();
        for expected in ["L", "2M", "in the air H", "236L", "236L+M", "4S"] {
            assert!(written.iter().any(|text| text == expected), "{} {expected}", fighter.id);
        }
    }
}
