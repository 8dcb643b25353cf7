//! Draws the lines of the list, and says where each one is.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_sim::Facing;

use super::advantage::Advantages;
use super::lines::{Line, MoveRow, Section};
use crate::ui::notation;
use crate::ui::shapes::slanted_rect;
use crate::ui::theme::*;

/// The part of the panel that scrolls.
pub(super) const LIST: Rect = Rect::new(62.0, 142.0, 744.0, 490.0);
const PITCH: f32 = 35.0;
/// How many lines can be seen at once.
pub(super) const CAPACITY: usize = (LIST.h / PITCH) as usize;
/// A follow-up is this far right of the move that it follows, down to [`MAX_INDENTS`].
const INDENT: f32 = 18.0;
const MAX_INDENTS: usize = 4;

// Where the columns start. The last three hold numbers, and end there.
const COMMAND_X: f32 = 262.0;
const SHORTCUT_X: f32 = 482.0;
const STARTUP_X: f32 = 654.0;
const ON_HIT_X: f32 = 724.0;
const ON_BLOCK_X: f32 = 796.0;
const NUMBER_WIDTH: f32 = 62.0;
const SHORTCUT_WIDTH: f32 = 118.0;
const GAP: f32 = 10.0;

/// The area of the line that is `place` lines from the top of those in sight.
pub(super) fn line_area(place: usize) -> Rect {
    Rect { y: LIST.y + place as f32 * PITCH, h: PITCH, ..LIST }
}

/// `shortcut_damage` is the percentage of its damage that a move does by its shortcut.
pub(super) fn draw_headings(canvas: &mut Canvas, shortcut_damage: Option<u16>) {
    let at = |x| vec2(x, LIST.y - 13.0);
    let style = CAPTION.size(11.0).color(MUTED).spacing(0.04);
    canvas.text("MOVE", at(LIST.x + GAP), style);
    canvas.text("COMMAND", at(COMMAND_X), style);
    if let Some(percent) = shortcut_damage {
        canvas.text(&format!("EASY: {percent}% DAMAGE"), at(SHORTCUT_X), style.fit(SHORTCUT_WIDTH));
    }
    for (x, heading) in [(STARTUP_X, "STARTUP"), (ON_HIT_X, "ON HIT"), (ON_BLOCK_X, "ON BLOCK")] {
        canvas.text(heading, at(x), style.align(Align::Right).fit(NUMBER_WIDTH));
    }
}

/// The bar beside a list of `count` lines whose first in sight is `top`.
pub(super) fn draw_scroll_bar(canvas: &mut Canvas, top: usize, count: usize) {
    if count <= CAPACITY {
        return;
    }
    let track = Rect::new(LIST.right() + 7.0, LIST.y, 5.0, LIST.h - 4.0);
    let step = track.h / count as f32;
    canvas.tile(track, SURFACE);
    canvas.tile(Rect { y: track.y + step * top as f32, h: step * CAPACITY as f32, ..track }, GOLD);
}

fn style_of(section: Section) -> (&'static str, Color) {
    match section {
        Section::Specials => ("SPECIALS", VIOLET),
        Section::Supers => ("SUPERS", CYAN),
        Section::Movement => ("MOVEMENT", SUN),
        Section::Unique => ("UNIQUE ATTACKS", GOLD),
        Section::Throws => ("THROWS", GREEN),
        Section::Normals => ("NORMALS", MUTED),
        Section::System => ("SHARED MOVES", BLUE),
    }
}

pub(super) fn draw_line(
    canvas: &mut Canvas,
    line: &Line,
    area: Rect,
    is_chosen: bool,
    advantages: &Advantages,
    facing: Facing,
) {
    match line {
        Line::Heading(section) => {
            let (title, color) = style_of(*section);
            let at = vec2(area.x, area.center().y + 2.0);
            canvas.text(title, at, CAPTION.size(16.0).color(color));
        }
        Line::Move(row) => {
            let indent = row.depth.min(MAX_INDENTS) as f32 * INDENT;
            let area = Rect::new(area.x + indent, area.y, area.w - indent, area.h - 3.0);
            draw_row_shape(canvas, row, area, is_chosen);
            draw_row_words(canvas, row, area, advantages, facing);
        }
    }
}

fn draw_row_shape(canvas: &mut Canvas, row: &MoveRow, area: Rect, is_chosen: bool) {
    let (_, color) = style_of(row.section);
    if is_chosen {
        // The icons and the figures have colours of their own, so the row stays dark.
        slanted_rect(canvas, area.inset(-2.0), GOLD);
        slanted_rect(canvas, area, INK);
    } else {
        slanted_rect(canvas, area, SURFACE.fade(0.7));
    }
    slanted_rect(canvas, Rect { w: 5.0, ..area }, color);
    if row.depth > 0 {
        let corner = vec2(area.x - 11.0, area.center().y);
        canvas.stroke(&[corner - vec2(0.0, 15.0), corner, corner + vec2(8.0, 0.0)], 2.0, color);
    }
}

fn draw_row_words(
    canvas: &mut Canvas,
    row: &MoveRow,
    area: Rect,
    advantages: &Advantages,
    facing: Facing,
) {
    let (left, y) = (area.x + 16.0, area.center().y);
    // The name of a move that costs meter has the meter's colour.
    let color = if row.cost.is_empty() { PAPER } else { CYAN };
    canvas.text(
        &row.name,
        vec2(left, y),
        LABEL.size(18.0).color(color).fit(COMMAND_X - left - GAP),
    );
    notation::draw(canvas, &row.command, facing, vec2(COMMAND_X, y), SHORTCUT_X - COMMAND_X - GAP);
    notation::draw(canvas, &row.shortcut, facing, vec2(SHORTCUT_X, y), SHORTCUT_WIDTH);
    let figures = [
        (STARTUP_X, (row.startup.clone(), MUTED)),
        (ON_HIT_X, advantages.on_hit(&row.versions)),
        (ON_BLOCK_X, advantages.on_block(&row.versions)),
    ];
    for (x, (text, color)) in figures {
        canvas.text(
            &text,
            vec2(x, y),
            SMALL.size(14.0).color(color).align(Align::Right).fit(NUMBER_WIDTH),
        );
    }
}
