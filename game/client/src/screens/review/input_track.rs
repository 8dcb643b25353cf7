//! The inputs of a moment, under its picture: the player's keys, which light up as they are pressed,
//! and a line of time with each press in its place.

use hindsight_art::{Canvas, Color, Rect, vec2};
use hindsight_sim::{Facing, Frame, Input};

use super::finding_card::{Step, step_widths};
use crate::input::{ATTACK_BUTTONS, Action};
use crate::ui::theme::*;
use crate::ui::{CommandView, icons};

/// All of it is below this height.
pub(super) const TOP: f32 = 552.0;
const KEYS_X: f32 = 48.0;
const KEYS_Y: f32 = 598.0;
const KEY_PITCH: f32 = 36.0;
const LABELS_X: f32 = 340.0;
const LANE: Rect = Rect::new(400.0, 616.0, 832.0, 26.0);
const LANE_PITCH: f32 = 30.0;
const STEPS: Rect = Rect::new(LANE.x, 558.0, LANE.w, 50.0);
/// A direction that is held for less room than this is drawn without its arrow.
const MIN_ARROW_WIDTH: f32 = 16.0;

/// What somebody held, as the player sees left and right.
pub(super) struct Lane<'a> {
    pub(super) label: &'static str,
    /// The frame of the first of `inputs`.
    pub(super) first_frame: Frame,
    pub(super) inputs: &'a [Input],
    /// An earlier try from the same frame, which is drawn faintly under them.
    pub(super) earlier: &'a [Input],
}

pub(super) struct InputTrack<'a> {
    /// The frames at the left end and at the right.
    pub(super) span: [Frame; 2],
    pub(super) now: Frame,
    /// The frame from which the player could act.
    pub(super) chance: Frame,
    /// Named above the lanes, each with a line to its frame.
    pub(super) steps: &'a [Step],
    pub(super) lanes: Vec<Lane<'a>>,
    /// The keys that are lit.
    pub(super) held: Input,
}

impl<'a> Lane<'a> {
    pub(super) fn new(label: &'static str, first_frame: Frame, inputs: &'a [Input]) -> Lane<'a> {
        Lane { label, first_frame, inputs, earlier: &[] }
    }
}

impl InputTrack<'_> {
    /// Draws it on the page.
    pub(super) fn draw(&self, canvas: &mut Canvas, view: &CommandView) {
        self.draw_keys(canvas, view);
        self.draw_steps(canvas, view);
        for (index, lane) in self.lanes.iter().enumerate() {
            self.draw_lane(canvas, lane, Rect { y: LANE.y + index as f32 * LANE_PITCH, ..LANE });
        }
        let height = self.lanes.len() as f32 * LANE_PITCH + 4.0;
        canvas.rect(Rect::new(self.x_of(self.now) - 1.5, LANE.y - 4.0, 3.0, height), PAPER);
    }

    fn x_of(&self, frame: Frame) -> f32 {
        let [first, last] = self.span;
        let share = frame.saturating_sub(first) as f32 / last.saturating_sub(first).max(1) as f32;
        LANE.x + LANE.w * share.min(1.0)
    }

    /// The directions lie as on a keyboard, and each button is under its own letter.
    fn draw_keys(&self, canvas: &mut Canvas, view: &CommandView) {
        let directions = [
            (Action::Up, 1.0, 0.0),
            (Action::Left, 0.0, 1.0),
            (Action::Down, 1.0, 1.0),
            (Action::Right, 2.0, 1.0),
        ];
        let buttons = ATTACK_BUTTONS.into_iter().enumerate();
        let buttons = buttons.map(|(index, button)| (button, 3.5 + index as f32, 1.0));
        for (action, column, row) in directions.into_iter().chain(buttons) {
            let at = vec2(KEYS_X + (column + 0.5) * KEY_PITCH, KEYS_Y + row * KEY_PITCH);
            let is_held = self.held.holds(action.input());
            if !action.is_direction() {
                icons::action(canvas, action, at - vec2(0.0, KEY_PITCH), is_held);
            }
            if is_held {
                let half = KEY_PITCH / 2.0;
                canvas.rounded(Rect::between(at - half, at + half), 8.0, GOLD);
            }
            let Some((_, glyph)) = view.controls.iter().find(|(bound, _)| *bound == action) else {
                continue;
            };
            let width = icons::glyph_width(glyph);
            let scale = ((KEY_PITCH - 4.0) / width).min(1.0);
            canvas.faded(if is_held { 1.0 } else { 0.55 }, |canvas| {
                canvas.placed(at, scale, |canvas| {
                    icons::glyph(canvas, glyph, vec2(-width / 2.0, 0.0))
                })
            });
        }
    }

    /// Each step is as near to its frame as its neighbours allow, and lights up when that comes.
    fn draw_steps(&self, canvas: &mut Canvas, view: &CommandView) {
        let widths = step_widths(self.steps, STEPS.w);
        let mut least = STEPS.x;
        for (index, step) in self.steps.iter().enumerate() {
            let x = self.x_of(step.frame);
            let width = widths[index];
            let most = STEPS.right() - widths[index..].iter().sum::<f32>();
            let cell = Rect { x: (x - width / 2.0).max(least).min(most), w: width - 6.0, ..STEPS };
            least = cell.x + width;
            let color = if self.now >= step.frame { GOLD } else { EDGE };
            let from = vec2(x.clamp(cell.x, cell.right().max(cell.x)), cell.bottom());
            canvas.line(from, vec2(x, LANE.y), 2.0, color);
            canvas.rounded(cell, 6.0, SURFACE);
            canvas.border(cell, 6.0, 2.0, color);
            let name = SMALL.size(14.0).color(PAPER).fit(cell.w - 20.0);
            canvas.text(&step.name, cell.min() + vec2(10.0, 11.0), name);
            view.draw_keys(canvas, &step.command, cell.min() + vec2(9.0, 33.0), cell.w - 18.0);
        }
    }

    fn draw_lane(&self, canvas: &mut Canvas, lane: &Lane, area: Rect) {
        let y = area.center().y;
        canvas.text(lane.label, vec2(LABELS_X, y), SMALL.size(14.0).fit(LANE.x - LABELS_X - 6.0));
        canvas.tile(area, INK);
        let chance = self.x_of(self.chance);
        canvas.tile(Rect { x: chance, w: area.right() - chance, ..area }, SURFACE.fade(0.7));
        canvas.tile(Rect { x: chance - 1.0, w: 2.0, ..area }, GREEN);
        canvas.faded(0.35, |canvas| {
            self.draw_inputs(canvas, &Lane { inputs: lane.earlier, ..*lane }, area)
        });
        self.draw_inputs(canvas, lane, area);
    }

    fn draw_inputs(&self, canvas: &mut Canvas, lane: &Lane, area: Rect) {
        let y = area.center().y;
        for (bar, held) in self.bars(lane, area, Input::directions) {
            canvas.tile(Rect { y: y - 9.0, h: 18.0, w: (bar.w - 1.0).max(1.0), ..bar }, EDGE);
            if bar.w >= MIN_ARROW_WIDTH {
                let digit = held.numpad(Facing::Right).digit();
                icons::arrow(canvas, digit, vec2(bar.x + MIN_ARROW_WIDTH / 2.0, y), 6.5, PAPER);
            }
        }
        for (index, button) in ATTACK_BUTTONS.into_iter().enumerate() {
            let only = |held: Input| {
                if held.holds(button.input()) { button.input() } else { Input::NEUTRAL }
            };
            for (bar, _) in self.bars(lane, area, only) {
                // Buttons that are pressed together show side by side, from the top.
                let y = y + (index as f32 - 1.5) * 3.0;
                draw_press(canvas, Rect { y: y - 2.0, h: 4.0, ..bar }, icons::action_color(button));
            }
        }
    }

    /// The room of each stretch in which `part` of the input is held and stays the same.
    fn bars(&self, lane: &Lane, area: Rect, part: impl Fn(Input) -> Input) -> Vec<(Rect, Input)> {
        let mut frame = lane.first_frame;
        let mut bars = Vec::new();
        for stretch in lane.inputs.chunk_by(|&a, &b| part(a) == part(b)) {
            let x = self.x_of(frame);
            frame += stretch.len() as Frame;
            let bar = Rect { x, w: self.x_of(frame) - x, ..area };
            if part(stretch[0]) != Input::NEUTRAL && bar.w > 0.0 {
                bars.push((bar, part(stretch[0])));
            }
        }
        bars
    }
}

/// A dot in the button's colour, with a tail for as long as it is held.
fn draw_press(canvas: &mut Canvas, tail: Rect, color: Color) {
    let at = vec2(tail.x, tail.center().y);
    canvas.tile(tail, color);
    canvas.circle(at, 9.0, INK);
    canvas.circle(at, 7.5, color);
}
