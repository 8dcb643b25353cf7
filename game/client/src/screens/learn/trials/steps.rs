//! Draws a trial's steps with the player's own keys: as cards over the match, and as a column.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_lessons::trial::{Difficulty, StepAction, StepStatus, StepTiming, Trial, TrialStep};
use hindsight_sim::Facing;

use crate::ui::command_view::command_notation;
use crate::ui::shapes::{slanted_rect, tick_box};
use crate::ui::theme::*;
use crate::ui::{self, CommandView};

/// Up to this many cards make one row, and each has room for a line of keys as well.
const COLUMNS: usize = 5;
/// A longer trial has two rows, which follow the player along it.
const ROWS: usize = 2;
const CARD_GAP: f32 = 6.0;
const MAX_CARD_WIDTH: f32 = 300.0;
const COLUMN_PITCH: f32 = 38.0;

pub(super) fn difficulty_word(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "easy",
        Difficulty::Medium => "medium",
        Difficulty::Hard => "hard",
    }
}

/// The word on a step's card that says when to do it, and what the word means.
fn timing_words(timing: StepTiming) -> Option<(&'static str, &'static str)> {
    match timing {
        StepTiming::Free => None,
        StepTiming::Cancel => Some(("Cancel", "press it as the previous move hits")),
        StepTiming::FollowUp => Some(("Follow-up", "press it during the previous move")),
        StepTiming::Link => Some(("Link", "press it just as the previous move ends")),
        StepTiming::Juggle => Some(("Juggle", "hit them before they land")),
    }
}

/// What the player should know before they begin, in one line.
pub(super) fn advice(trial: &Trial) -> String {
    let mut sentences = Vec::new();
    if trial.has_countdown() {
        sentences.push("The dummy acts on NOW.".to_owned());
    }
    let motions = trial.steps().iter().filter_map(|step| step.command?.motion);
    if motions.into_iter().any(|motion| motion.is_charge()) {
        sentences.push("Hold a gold arrow from the start; down-back counts.".to_owned());
    }
    for (word, meaning) in trial.steps().iter().filter_map(|step| timing_words(step.timing())) {
        let sentence = format!("{word}: {meaning}.");
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    // More would shrink the line. Whoever gets as far as such a trial has read the rest before.
    sentences.truncate(2);
    let how = if sentences.len() < 2 { ", one straight after another" } else { "" };
    sentences.insert(0, format!("Do the steps above{how}."));
    sentences.join("  ")
}

fn notation(step: &TrialStep) -> String {
    let command = match (&step.command, step.action()) {
        (Some(command), _) => command_notation(command),
        (_, StepAction::Jump(direction)) => direction.digit().to_string(),
        (_, StepAction::DashForward) => "66".into(),
        (_, StepAction::DashBack) => "44".into(),
        (_, StepAction::WalkForward) => "[6]".into(),
        (None, StepAction::Move(_)) => String::new(),
    };
    if step.is_held { format!("{command} and hold") } else { command }
}

/// `[2]+M` for `2M`. Spelled out in keys, a lone direction would look like a tap before the button.
fn with_held_direction(notation: &str) -> String {
    match notation.as_bytes() {
        [b'1'..=b'9', b'L' | b'M' | b'H' | b'S', ..] => {
            format!("[{}]+ {}", &notation[..1], &notation[1..])
        }
        _ => notation.into(),
    }
}

/// What the cards show of one step, apart from the step itself.
#[derive(Clone, Copy)]
pub(super) struct Card {
    pub(super) status: StepStatus,
    /// Which way is forward on the screen for its command.
    pub(super) facing: Facing,
}

/// Fills `area` with a card for each step.
pub(super) fn draw_cards(
    canvas: &mut Canvas,
    trial: &Trial,
    cards: &[Card],
    view: &CommandView,
    area: Rect,
) {
    let count = cards.len();
    let rows = if count > COLUMNS { ROWS } else { 1 };
    let columns = count.div_ceil(rows).min(COLUMNS);
    let is_past = |card: &Card| matches!(card.status, StepStatus::Begun | StepStatus::Done);
    let failed = cards.iter().position(|card| card.status == StepStatus::Failed);
    let next = cards.iter().rposition(is_past).map_or(0, |last| last + 1);
    let first_row = (failed.unwrap_or(next) / columns).min(count.div_ceil(columns) - rows);
    let size = vec2(
        ((area.w + CARD_GAP) / columns as f32).min(MAX_CARD_WIDTH),
        (area.h + CARD_GAP) / rows as f32,
    );
    let shown = trial.steps().iter().zip(cards).enumerate().skip(first_row * columns);
    for (index, (step, card)) in shown.take(rows * columns) {
        let place = vec2((index % columns) as f32, (index / columns - first_row) as f32);
        let corner = area.min() + place * size;
        let edge = match card.status {
            StepStatus::Done => GREEN,
            StepStatus::Failed => RED,
            _ if index == next && failed.is_none() => GOLD,
            _ => EDGE,
        };
        let view = CommandView { facing: card.facing, ..view.clone() };
        let area = Rect::between(corner, corner + size - CARD_GAP);
        draw_card(canvas, step, card.status, edge, &view, area, rows == 1);
    }
}

fn draw_card(
    canvas: &mut Canvas,
    step: &TrialStep,
    status: StepStatus,
    edge: Color,
    view: &CommandView,
    area: Rect,
    is_tall: bool,
) {
    canvas.rounded(area, 6.0, SURFACE.mix(edge, 0.16));
    canvas.border(area, 6.0, 2.0, edge);
    let (name_y, command_y, name_size) =
        if is_tall { (16.0, 43.0, 17.0) } else { (9.5, 28.5, 13.0) };
    let tick_y = if is_tall { name_y + 1.0 } else { area.h / 2.0 };
    tick_box(canvas, area.min() + vec2(18.0, tick_y), status == StepStatus::Done);

    let name_left = area.x + 36.0;
    let right = area.right() - 8.0;
    let word = timing_words(step.timing()).map_or("", |(word, _)| word).to_lowercase();
    let word_style = SMALL.size(name_size - 2.0).color(CYAN).align(Align::Right);
    canvas.text(&word, vec2(right, area.y + name_y), word_style);
    let room = right - name_left - word_style.measure(&word) - 6.0;
    canvas.text(&step.name, vec2(name_left, area.y + name_y), STRONG.size(name_size).fit(room));

    let notation = notation(step);
    if is_tall {
        let left = area.x + 10.0;
        ui::notation::draw(
            canvas,
            &notation,
            view.facing,
            vec2(left, area.y + command_y),
            right - left,
        );
        view.draw_keys(
            canvas,
            &with_held_direction(&notation),
            vec2(left, area.bottom() - 17.0),
            right - left,
        );
    } else {
        const SCALE: f32 = 0.86;
        canvas.placed(vec2(name_left, area.y + command_y), SCALE, |canvas| {
            view.draw(canvas, &notation, vec2(0.0, 0.0), (right - name_left) / SCALE);
        });
    }
}

/// One line for each step, down `area`, for as many as fit.
pub(super) fn draw_column(canvas: &mut Canvas, trial: &Trial, view: &CommandView, area: Rect) {
    const NAME_WIDTH: f32 = 170.0;
    let steps = trial.steps();
    let capacity = (area.h / COLUMN_PITCH) as usize;
    let shown = if steps.len() > capacity { capacity - 1 } else { steps.len() };
    let middle_of = |index: usize| area.y + (index as f32 + 0.5) * COLUMN_PITCH;
    for (index, step) in steps[..shown].iter().enumerate() {
        let y = middle_of(index);
        slanted_rect(canvas, Rect::new(area.x, y - 17.0, area.w, 34.0), SURFACE.fade(0.7));
        canvas.text(&step.name, vec2(area.x + 14.0, y), LABEL.size(17.0).fit(NAME_WIDTH - 22.0));
        let view = CommandView { facing: step.facing(), ..view.clone() };
        view.draw(
            canvas,
            &notation(step),
            vec2(area.x + NAME_WIDTH, y),
            area.w - NAME_WIDTH - 10.0,
        );
    }
    if shown < steps.len() {
        let more = format!("and {} more steps", steps.len() - shown);
        canvas.text(&more, vec2(area.x + 14.0, middle_of(shown)), SMALL);
    }
}
