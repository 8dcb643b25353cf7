//! What one player has pressed, newest first, with how long each was held.

use std::collections::VecDeque;

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};
use hindsight_sim::{Facing, Input, Side};

use crate::input::ATTACK_BUTTONS;
use crate::ui::theme::*;
use crate::ui::{PAGE, icons};

const ROWS: usize = 13;
const PITCH: f32 = 24.0;
const MARGIN: f32 = 24.0;
const HISTORY_WIDTH: f32 = 146.0;
/// A longer hold is shown as this many frames, because the column has room for two digits.
const MAX_HOLD_FRAMES: u32 = 99;

/// Each input, and the number of frames for which it was held.
#[derive(Debug, Default)]
pub(crate) struct InputHistory(VecDeque<(Input, u32)>);

impl InputHistory {
    /// Takes in the next frame's input.
    pub(crate) fn push(&mut self, input: Input) {
        match self.0.front_mut() {
            Some((held, frames)) if *held == input => *frames = (*frames + 1).min(MAX_HOLD_FRAMES),
            _ => self.0.push_front((input, 1)),
        }
        self.0.truncate(ROWS);
    }

    /// Draws at the left or the right edge of the page, by `side`, downward from `top`.
    pub(crate) fn draw(&self, canvas: &mut Canvas, side: Side, top: f32) {
        let x = match side {
            Side::P1 => MARGIN,
            Side::P2 => PAGE.w - MARGIN - HISTORY_WIDTH,
        };
        for (row, &(input, frames)) in self.0.iter().enumerate() {
            let area = Rect::new(x, top + row as f32 * PITCH, HISTORY_WIDTH, PITCH - 2.0);
            let at = |x: f32| vec2(area.x + x, area.center().y);
            canvas.faded(1.0 - 0.04 * row as f32, |canvas| {
                canvas.tile(area, INK.fade(0.65));
                canvas.text(&frames.to_string(), at(24.0), SMALL.size(14.0).align(Align::Right));
                icons::arrow(canvas, input.numpad(Facing::Right).digit(), at(42.0), 9.0, PAPER);
                let held = ATTACK_BUTTONS.into_iter().filter(|action| input.holds(action.input()));
                for (place, action) in held.enumerate() {
                    canvas.placed(at(67.0 + place as f32 * 21.0), 0.8, |canvas| {
                        icons::action(canvas, action, Vec2::ZERO, true)
                    });
                }
            });
        }
    }
}
