//! The list of the fighter's moves, down the left.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};

use super::pointer::Target;
use super::{MoveViewerScreen, Shown};
use crate::ui::theme::*;

pub(super) const LIST: Rect = Rect::new(12.0, 84.0, 178.0, 532.0);
const PITCH: f32 = 22.0;
const ROWS: usize = (LIST.h / PITCH) as usize;
/// A turn of the wheel scrolls by this many rows.
const SCROLL_ROWS: isize = 3;
const INPUT_WIDTH: f32 = 46.0;

/// The first row in sight, as near to `top` as shows the row `index`, and those beside it.
pub(super) fn top_showing(index: usize, top: usize, count: usize) -> usize {
    let top = top.clamp((index + 2).saturating_sub(ROWS), index.saturating_sub(1));
    top.min(count.saturating_sub(ROWS))
}

pub(super) fn scrolled(top: usize, turns: isize, count: usize) -> usize {
    top.saturating_add_signed(-turns * SCROLL_ROWS).min(count.saturating_sub(ROWS))
}

/// The index of the move at `point`.
pub(super) fn move_at(point: Vec2, top: usize, count: usize) -> Option<usize> {
    let row = ((point.y - LIST.y) / PITCH) as usize;
    (LIST.contains(point) && row < ROWS && top + row < count).then_some(top + row)
}

impl MoveViewerScreen {
    pub(super) fn draw_list(&self, canvas: &mut Canvas, shown: &Shown, target: Option<Target>) {
        canvas.tile(LIST, PANEL);
        let moves = &shown.sheet.fighter().moves;
        for (index, listed) in moves.iter().enumerate().skip(self.list_top).take(ROWS) {
            let y = LIST.y + (index - self.list_top) as f32 * PITCH;
            let row = Rect { y, h: PITCH, w: LIST.w - 5.0, ..LIST };
            let is_chosen = index == shown.index();
            if is_chosen {
                canvas.tile(row, GOLD);
            } else if target == Some(Target::Move(index)) {
                canvas.tile(row, SURFACE);
            }
            if shown.unsaved[index] {
                canvas.circle(
                    vec2(row.x + 6.0, row.center().y),
                    3.0,
                    if is_chosen { INK } else { SUN },
                );
            }
            let [strong, weak] = if is_chosen { [INK; 2] } else { [PAPER, FAINT] };
            // Of a choice of chords, the first is enough to tell the move by.
            let input = listed.input.split('/').next().unwrap_or_default();
            let style = SMALL.size(12.0).color(weak).align(Align::Right).fit(INPUT_WIDTH);
            let taken = canvas.text(input, vec2(row.right() - 4.0, row.center().y), style);
            let style = SMALL.size(14.0).color(strong).fit(row.w - taken - 22.0);
            canvas.text(&listed.name, vec2(row.x + 13.0, row.center().y), style);
        }
        if moves.len() > ROWS {
            let per_move = LIST.h / moves.len() as f32;
            let top = LIST.y + self.list_top as f32 * per_move;
            canvas.tile(Rect::new(LIST.right() - 4.0, top, 4.0, ROWS as f32 * per_move), EDGE);
        }
    }
}
