//! What one player has pressed, newest first, with how long each was held.

use std::collections::VecDeque;

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};
use hindsight_sim::{Facing, Input, Side};

use crate::input::ATTACK_BUTTONS;
use crate::ui::theme::*;
use crate::ui::{PAGE, icons};

const ROWS: usize = 24;
const PITCH: f32 = 24.0;
/// The width of the column that a history has beside the match.
pub(super) const COLUMN_WIDTH: f32 = 132.0;
const PADDING: f32 = 4.0;
/// A longer hold is shown as this many frames, because the column has room for two digits.
const MAX_HOLD_FRAMES: u32 = 99;

/// Each input, and the number of frames for which it was held.
#[derive(Clone, Debug, Default)]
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

    /// Draws at the left or the right edge of the page, by `side`, from the top of the match's `picture` to
    /// its bottom.
    pub(crate) fn draw(&self, canvas: &mut Canvas, side: Side, picture: Rect) {
        let x = [0.0, PAGE.w - COLUMN_WIDTH][side];
        let title = CAPTION.size(13.0).color(SIDES[side].mix(PAPER, 0.3)).align(Align::Center);
        let middle = vec2(x + COLUMN_WIDTH / 2.0, picture.y + PITCH / 2.0 + 2.0);
        canvas.text(["P1 INPUTS", "P2 INPUTS"][side], middle, title);
        let room = (picture.h / PITCH - 1.0) as usize;
        for (row, &(input, frames)) in self.0.iter().take(room).enumerate() {
            let y = picture.y + (row + 1) as f32 * PITCH + 2.0;
            let area = Rect::new(x + PADDING, y, COLUMN_WIDTH - 2.0 * PADDING, PITCH - 2.0);
            let at = |x: f32| vec2(area.x + x, area.center().y);
            canvas.faded(1.0 - 0.025 * row as f32, |canvas| {
                canvas.tile(area, INK.fade(0.65));
                canvas.text(&frames.to_string(), at(20.0), SMALL.size(14.0).align(Align::Right));
                icons::arrow(canvas, input.numpad(Facing::Right).digit(), at(34.0), 9.0, PAPER);
                let held = ATTACK_BUTTONS.into_iter().filter(|action| input.holds(action.input()));
                for (place, action) in held.enumerate() {
                    canvas.placed(at(55.0 + place as f32 * 19.0), 0.74, |canvas| {
                        icons::action(canvas, action, Vec2::ZERO, true)
                    });
                }
            });
        }
    }
}
