//! All about the move under the cursor: the numbers of each version, and its words.

use std::slice;

use hindsight_art::{Align, Canvas, Rect, TextStyle, vec2};

use super::advantage::Advantages;
use super::lines::MoveRow;
use crate::ui::shapes::{paragraph, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, CommandView};

const NOTE: TextStyle = BODY.size(15.0);
const NOTE_LEADING: f32 = 18.0;
const NOTE_GAP: f32 = 4.0;
const NAME_HEIGHT: f32 = 28.0;
const KEYS_HEIGHT: f32 = 34.0;
const VERSION_PITCH: f32 = 19.0;
/// Each column's heading, and where it ends, as a share of the width.
const COLUMNS: [(&str, f32); 4] =
    [("STARTUP", 0.27), ("DAMAGE", 0.5), ("ON HIT", 0.75), ("ON BLOCK", 0.98)];

/// `previewed` is the index of the version that is being shown.
pub(super) fn draw(
    canvas: &mut Canvas,
    row: &MoveRow,
    previewed: usize,
    advantages: &Advantages,
    keys: &CommandView,
    area: Rect,
) {
    let y = area.y + NAME_HEIGHT / 2.0;
    let cost = SMALL.color(CYAN).align(Align::Right);
    canvas.text(&row.cost, vec2(area.right(), y), cost);
    let room = area.w - cost.measure(&row.cost) - 12.0;
    canvas.text(&row.name, vec2(area.x, y), LABEL.color(SUN).fit(room));
    keys.draw_keys(canvas, &row.command, vec2(area.x, area.y + NAME_HEIGHT + 15.0), area.w);
    draw_versions(canvas, row, previewed, advantages, ui::below(area, NAME_HEIGHT + KEYS_HEIGHT));

    let mut left = notes_area(row, area);
    for (text, style) in notes(row) {
        left = ui::below(left, paragraph(canvas, text, left, style, NOTE_LEADING) + NOTE_GAP);
    }
}

fn draw_versions(
    canvas: &mut Canvas,
    row: &MoveRow,
    previewed: usize,
    advantages: &Advantages,
    area: Rect,
) {
    let middle_of = |line: usize| area.y + (line as f32 + 0.5) * VERSION_PITCH;
    for (heading, end) in COLUMNS {
        let style = CAPTION.size(11.0).color(MUTED).align(Align::Right);
        canvas.text(heading, vec2(area.x + area.w * end, middle_of(0)), style);
    }
    for (index, version) in row.versions.iter().enumerate() {
        let y = middle_of(1 + index);
        if index == previewed {
            let line = Rect::new(area.x, y - VERSION_PITCH / 2.0, area.w, VERSION_PITCH);
            slanted_rect(canvas, line, SURFACE);
        }
        canvas.text(&version.letter, vec2(area.x + 10.0, y), SMALL.color(GOLD));
        let number = |number: i64| if number > 0 { number.to_string() } else { "-".into() };
        let figures = [
            (number(version.startup.into()), PAPER),
            (number(version.damage), PAPER),
            advantages.on_hit_in_full(version),
            advantages.on_block(slice::from_ref(version)),
        ];
        for ((text, color), (_, end)) in figures.into_iter().zip(COLUMNS) {
            let style = SMALL.color(color).align(Align::Right).fit(area.w * 0.2);
            canvas.text(&text, vec2(area.x + area.w * end, y), style);
        }
    }
}

fn notes_area(row: &MoveRow, area: Rect) -> Rect {
    let table = (1 + row.versions.len()) as f32 * VERSION_PITCH;
    ui::below(area, NAME_HEIGHT + KEYS_HEIGHT + table + 2.0 * NOTE_GAP)
}

/// The description comes last, since it is the one that a mod may make too long to fit.
fn notes(row: &MoveRow) -> impl Iterator<Item = (&str, TextStyle)> {
    let notes = [
        (&*row.conditions, NOTE.color(GOLD)),
        (&*row.cancels, NOTE.color(CYAN)),
        (&*row.about, NOTE),
    ];
    notes.into_iter().filter(|(text, _)| !text.is_empty())
}

/// Whether all of the row's words fit.
#[cfg(test)]
pub(super) fn fits(row: &MoveRow, area: Rect) -> bool {
    let height = |(text, style): (&str, TextStyle)| {
        style.wrap(text, area.w).len() as f32 * NOTE_LEADING + NOTE_GAP
    };
    notes(row).map(height).sum::<f32>() <= notes_area(row, area).h + NOTE_GAP
}
