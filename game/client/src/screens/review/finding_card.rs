//! One turning point in words, with the idea behind it, its inputs, and the three ways to go into it.

use hindsight_art::{Canvas, Rect, TextStyle, Vec2, vec2};
use hindsight_play::replay::clock_time;
use hindsight_review::{Finding, FindingKind, RouteMove};
use hindsight_sim::{Frame, Input};

use super::ReviewSource;
use super::moment::Mode;
use crate::context::Context;
use crate::ui::CommandView;
use crate::ui::command_view::buttons_notation;
use crate::ui::shapes::{highlight, paragraph, slanted_rect};
use crate::ui::theme::*;

const BUTTON_HEIGHT: f32 = 40.0;
const BUTTON_GAP: f32 = 10.0;
/// The share of a row of buttons that each mode has, by the length of its label.
const BUTTON_SHARES: [f32; 3] = [0.31, 0.49, 0.2];
/// A step's box has this much room for its buttons, and this much more for each direction's keys.
const STEP_BASE_WIDTH: f32 = 90.0;
const DIRECTION_WIDTH: f32 = 44.0;
/// The sizes that a sentence may have, each with its leading.
const SENTENCE_SIZES: [(f32, f32); 4] = [(19.0, 24.0), (16.0, 20.0), (14.0, 16.0), (11.0, 12.0)];

/// One thing to do, such as a move or a block.
pub(super) struct Step {
    pub(super) name: String,
    /// In numpad notation.
    pub(super) command: String,
    /// The frame on which to do it.
    pub(super) frame: Frame,
}

pub(super) fn steps(finding: &Finding) -> Vec<Step> {
    let hold = |name: &str, command: &str| Step {
        name: name.into(),
        command: command.into(),
        frame: finding.frame,
    };
    if finding.moves.is_empty() {
        let is_low = finding.inputs.first().is_some_and(|held| held.holds(Input::DOWN));
        return vec![if is_low { hold("Block low", "[1]") } else { hold("Block", "[4]") }];
    }
    let walk = finding.begins_with_walk().then(|| hold("Walk forward", "[6]"));
    let step = |listed: &RouteMove| Step {
        name: listed.name.clone(),
        command: command_as_pressed(listed, finding),
        frame: listed.press,
    };
    walk.into_iter().chain(finding.moves.iter().map(step)).collect()
}

/// A move's command with only the buttons that the finding presses: `236236H` for `236236L/M/H`. A
/// newcomer would take the 5 of standing still for something to press, so that is left out.
fn command_as_pressed(listed: &RouteMove, finding: &Finding) -> String {
    let command = listed.command.trim_start_matches('5');
    let held = finding.inputs.get(listed.press.saturating_sub(finding.frame) as usize);
    match (held, command.find(['L', 'M', 'H', 'S'])) {
        (Some(held), Some(motion_end)) if command.contains('/') => {
            command[..motion_end].to_owned() + &buttons_notation(held.buttons())
        }
        _ => command.into(),
    }
}

/// How wide each step's box is, so that together they fit `width`. A longer motion has a wider one.
pub(super) fn step_widths(steps: &[Step], width: f32) -> Vec<f32> {
    let wanted = |step: &Step| {
        let directions = step.command.chars().filter(char::is_ascii_digit).count();
        let for_keys = STEP_BASE_WIDTH + DIRECTION_WIDTH * directions as f32;
        for_keys.max(SMALL.measure(&step.name) + 30.0)
    };
    let scale = (width / steps.iter().map(wanted).sum::<f32>()).min(1.0);
    steps.iter().map(|step| wanted(step) * scale).collect()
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
    let style = SMALL.fit(area.w - used - 18.0);
    canvas.text(&when(finding), vec2(area.x + used + 18.0, area.y + 18.0), style);

    let sentence = finding.text(source.subject(finding.by));
    let words = Rect { y: area.y + 40.0, h: 100.0, ..area };
    let (style, leading) = fitted(&sentence, words);
    paragraph(canvas, &sentence, words, style, leading);
    canvas.text("THE IDEA", vec2(area.x, area.y + 150.0), CAPTION.size(13.0));
    let idea = Rect { y: area.y + 160.0, h: 46.0, ..area };
    paragraph(canvas, finding.kind.explanation(), idea, BODY.size(17.0), 23.0);

    let view = source.command_view(finding, context);
    draw_steps(canvas, &steps(finding), &view, Rect { y: area.y + 218.0, h: 56.0, ..area });
    draw_buttons(canvas, mode, button_row(area));
}

/// When it happened, and how often. The sentence tells of one case, and the list of all of them.
fn when(finding: &Finding) -> String {
    let Finding { round, times, stake, .. } = finding;
    let time = format!("Round {round}, at {}", clock_time(finding.frame));
    match finding.kind {
        _ if *times == 1 => time,
        FindingKind::MissedFinish => format!("{time}   ·   one of {times} chances in that round"),
        _ => format!("{time}   ·   the worst of {times}, worth {stake} in all"),
    }
}

/// The largest style in which all of `words` fit `area`, and its leading. A modded fighter's long
/// names can make a sentence three times its usual length.
pub(super) fn fitted(words: &str, area: Rect) -> (TextStyle, f32) {
    let [larger @ .., smallest] =
        SENTENCE_SIZES.map(|(size, leading)| (STRONG.size(size), leading));
    let fits = |(style, leading): &(TextStyle, f32)| {
        style.wrap(words, area.w).len() as f32 * leading <= area.h
    };
    larger.into_iter().find(fits).unwrap_or(smallest)
}

fn draw_steps(canvas: &mut Canvas, steps: &[Step], view: &CommandView, area: Rect) {
    let mut x = area.x;
    for (step, width) in steps.iter().zip(step_widths(steps, area.w)) {
        let cell = Rect { x, w: width - 6.0, ..area };
        x += width;
        canvas.rounded(cell, 6.0, SURFACE);
        canvas.text(&step.name, cell.min() + vec2(10.0, 13.0), SMALL.fit(cell.w - 20.0));
        let (at, room) = (cell.min() + vec2(8.0, 38.0), cell.w - 16.0);
        // A held direction with no button would be a lone arrow, so it is spelled out in keys.
        if step.command.ends_with(']') {
            view.draw_keys(canvas, &step.command, at, room);
        } else {
            view.draw(canvas, &step.command, at, room);
        }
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
