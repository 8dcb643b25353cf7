//! One turning point in words, with the idea behind it, its inputs, and the three ways to go into it.

use hindsight_art::{Canvas, Rect, Vec2, vec2};
use hindsight_play::replay::clock_time;
use hindsight_review::Finding;
use hindsight_sim::{Facing, Input};

use super::ReviewSource;
use super::moment::Mode;
use crate::context::Context;
use crate::input::InputSource;
use crate::ui::CommandView;
use crate::ui::shapes::{highlight, paragraph, slanted_rect};
use crate::ui::theme::*;

const BUTTON_HEIGHT: f32 = 40.0;
const BUTTON_GAP: f32 = 10.0;
/// The share of a row of buttons that each mode has, by the length of its label.
const BUTTON_SHARES: [f32; 3] = [0.31, 0.49, 0.2];
const MAX_STEP_WIDTH: f32 = 220.0;

/// One thing to do, such as a move or a block.
pub(super) struct Step {
    pub(super) name: String,
    /// In numpad notation.
    pub(super) command: String,
    /// The frame on which to do it.
    pub(super) frame: u32,
}

pub(super) fn steps(finding: &Finding) -> Vec<Step> {
    if finding.moves.is_empty() {
        let is_low = finding.inputs.last().is_some_and(|held| held.holds(Input::DOWN));
        let (name, command) = if is_low { ("Block low", "[1]") } else { ("Block", "[4]") };
        return vec![Step { name: name.into(), command: command.into(), frame: finding.frame }];
    }
    let moves = finding.moves.iter().cloned();
    moves.map(|it| Step { name: it.name, command: it.command, frame: it.press }).collect()
}

/// Which way the player's fighter faces on their screen.
pub(super) fn facing(finding: &Finding, source: &ReviewSource) -> Facing {
    match (finding.facing, source.is_mirrored) {
        (Facing::Right, false) | (Facing::Left, true) => Facing::Right,
        _ => Facing::Left,
    }
}

/// Draws on the page, within `area`. The button of `mode` is lit.
pub(super) fn draw(
    canvas: &mut Canvas,
    finding: &Finding,
    source: &ReviewSource,
    mode: Mode,
    area: Rect,
    context: &Context,
) {
    let title = finding.kind.title().to_uppercase();
    let used = canvas.text(&title, vec2(area.x, area.y + 16.0), DIALOG_TITLE.size(28.0));
    let mut when = format!("Round {}, at {}", finding.round, clock_time(finding.frame));
    if finding.times > 1 {
        when += &format!("   ·   {} times in this match", finding.times);
    }
    let style = SMALL.fit(area.w - used - 18.0);
    canvas.text(&when, vec2(area.x + used + 18.0, area.y + 18.0), style);

    let sentence = finding.text(source.subject(finding.by));
    let words = Rect { y: area.y + 40.0, h: 100.0, ..area };
    paragraph(canvas, &sentence, words, STRONG, 25.0);
    canvas.text("THE IDEA", vec2(area.x, area.y + 150.0), CAPTION.size(13.0));
    let idea = Rect { y: area.y + 160.0, h: 46.0, ..area };
    paragraph(canvas, finding.kind.explanation(), idea, BODY.size(17.0), 23.0);

    let view = context.command_view(InputSource::Any, facing(finding, source));
    draw_steps(canvas, &steps(finding), &view, Rect { y: area.y + 218.0, h: 56.0, ..area });
    draw_buttons(canvas, mode, button_row(area));
}

fn draw_steps(canvas: &mut Canvas, steps: &[Step], view: &CommandView, area: Rect) {
    let width = (area.w / steps.len() as f32).min(MAX_STEP_WIDTH);
    for (index, step) in steps.iter().enumerate() {
        let cell = Rect { x: area.x + index as f32 * width, w: width - 6.0, ..area };
        canvas.rounded(cell, 6.0, SURFACE);
        canvas.text(&step.name, cell.min() + vec2(10.0, 13.0), SMALL.fit(cell.w - 20.0));
        view.draw(canvas, &step.command, cell.min() + vec2(8.0, 38.0), cell.w - 16.0);
    }
}

/// Where a card in `area` has its buttons.
pub(super) fn button_row(area: Rect) -> Rect {
    Rect { y: area.bottom() - BUTTON_HEIGHT, h: BUTTON_HEIGHT, ..area }
}

fn buttons(row: Rect) -> [(Mode, Rect); 3] {
    let width = row.w - 2.0 * BUTTON_GAP;
    let mut x = row.x;
    Mode::ALL.map(|mode| {
        let button = Rect { x, w: width * BUTTON_SHARES[mode as usize], ..row };
        x = button.right() + BUTTON_GAP;
        (mode, button)
    })
}

pub(super) fn button_at(row: Rect, point: Vec2) -> Option<Mode> {
    buttons(row).into_iter().find(|(_, button)| button.contains(point)).map(|(mode, _)| mode)
}

/// A button for each mode, side by side in `row`, with that of `chosen` lit.
pub(super) fn draw_buttons(canvas: &mut Canvas, chosen: Mode, row: Rect) {
    for (mode, button) in buttons(row) {
        if mode == chosen {
            highlight(canvas, button);
        } else {
            slanted_rect(canvas, button, SURFACE);
        }
        let color = if mode == chosen { INK } else { PAPER };
        let style = CENTERED.size(row.h * 0.46).color(color).fit(button.w - 24.0);
        canvas.text(&mode.label().to_uppercase(), button.center(), style);
    }
}
