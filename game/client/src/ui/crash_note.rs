//! What the window shows after a panic. It needs nothing of the game, which has gone.

use hindsight_art::{Canvas, Rect, vec2};

use super::shapes::{panel, paragraph};
use super::theme::*;
use super::{letterbox, page};

const PANEL_AREA: Rect = Rect::new(190.0, 152.0, 900.0, 396.0);
const TEXT: Rect = Rect::new(230.0, 244.0, 820.0, 252.0);
const LEADING: f32 = 28.0;

pub(crate) fn draw(window: &mut Canvas, whereabouts: &str) {
    let text = format!(
        "This is a bug in the game, and nothing that you did.\n{whereabouts}\n\
         A match that was being recorded is under Replays, as far as it went.\n\
         If you were online, start again now and join or host as before: the others wait for a moment."
    );
    window.tile(window.bounds(), INK);
    window.viewport(letterbox(window), |canvas| {
        page(canvas, |canvas| {
            panel(canvas, PANEL_AREA, RED);
            canvas.text("HINDSIGHT HAS CRASHED", vec2(TEXT.x, PANEL_AREA.y + 52.0), DIALOG_TITLE);
            paragraph(canvas, &text, TEXT, BODY.color(PAPER), LEADING);
            canvas.text("Esc closes this window.", vec2(TEXT.x, PANEL_AREA.bottom() - 32.0), SMALL);
        });
    });
}
