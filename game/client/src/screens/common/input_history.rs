//! What one player has pressed, newest first, with how long each was held.

use std::collections::VecDeque;

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};
use hindsight_sim::{Facing, Input};

use crate::input::Action;
use crate::ui::icons;
use crate::ui::theme::*;

const ROWS: usize = 13;
const PITCH: f32 = 24.0;
pub(crate) const HISTORY_WIDTH: f32 = 146.0;
/// A longer hold shows as this.
const LONGEST: u32 = 99;

#[derive(Debug, Default)]
pub(crate) struct InputHistory(VecDeque<(Input, u32)>);

impl InputHistory {
    /// Takes in the next frame's input.
    pub(crate) fn push(&mut self, input: Input) {
        match self.0.front_mut() {
            Some((held, frames)) if *held == input => *frames = (*frames + 1).min(LONGEST),
            _ => self.0.push_front((input, 1)),
        }
        self.0.truncate(ROWS);
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, corner: Vec2) {
        for (row, &(input, frames)) in self.0.iter().enumerate() {
            let area =
                Rect::new(corner.x, corner.y + row as f32 * PITCH, HISTORY_WIDTH, PITCH - 2.0);
            let at = |x: f32| vec2(area.x + x, area.center().y);
            canvas.faded(1.0 - 0.04 * row as f32, |canvas| {
                canvas.tile(area, INK.fade(0.65));
                canvas.text(&frames.to_string(), at(24.0), SMALL.size(14.0).align(Align::Right));
                icons::arrow(canvas, input.numpad(Facing::Right).digit(), at(42.0), 9.0, PAPER);
                let buttons = [Action::Light, Action::Medium, Action::Heavy, Action::Special];
                for (place, action) in
                    buttons.into_iter().filter(|action| input.holds(action.input())).enumerate()
                {
                    canvas.placed(at(67.0 + place as f32 * 21.0), 0.8, |canvas| {
                        icons::action(canvas, action, Vec2::ZERO, true)
                    });
                }
            });
        }
    }
}
