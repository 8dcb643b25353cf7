//! The strip of controls along the bottom of a screen. The mouse can press each of them.

use hindsight_art::{Canvas, Rect, Vec2, vec2};

use super::theme::*;
use super::{PAGE, icons, page};
use crate::input::{Glyph, UiEvent};

pub(crate) const TOP: f32 = 678.0;
pub(crate) const HEIGHT: f32 = PAGE.h - TOP;
const INDENT: f32 = 48.0;
/// The space between two hints.
const GAP: f32 = 22.0;
/// The space between a hint's glyphs and its label.
const LABEL_GAP: f32 = 5.0;

/// One control and what it does.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) label: String,
    /// What a click on it stands for.
    pub(crate) event: Option<UiEvent>,
}

impl Hint {
    fn width(&self) -> f32 {
        icons::glyphs_width(&self.glyphs) + LABEL_GAP + SMALL.measure(&self.label) + GAP
    }
}

fn total_width(hints: &[Hint]) -> f32 {
    hints.iter().map(Hint::width).sum()
}

/// How much the hints must shrink to fit the page, or 1 if they fit.
fn scale(hints: &[Hint]) -> f32 {
    let room = PAGE.w - 2.0 * INDENT + GAP;
    (room / total_width(hints)).min(1.0)
}

pub(crate) fn draw(canvas: &mut Canvas, hints: &[Hint]) {
    if !hints.is_empty() {
        draw_row(canvas, hints, TOP);
    }
}

/// Draws a strip like the footer, downward from `top`.
pub(crate) fn draw_row(canvas: &mut Canvas, hints: &[Hint], top: f32) {
    canvas.tile(Rect::new(0.0, top, canvas.width(), HEIGHT), INK);
    canvas.tile(Rect::new(0.0, top, canvas.width(), 1.5), EDGE);
    let start = vec2(INDENT, top + HEIGHT / 2.0);
    page(canvas, |canvas| canvas.placed(start, scale(hints), |canvas| draw_line(canvas, hints)));
}

fn draw_line(canvas: &mut Canvas, hints: &[Hint]) {
    let mut x = 0.0;
    for hint in hints {
        let width = icons::glyphs(canvas, &hint.glyphs, vec2(x, 0.0));
        canvas.text(&hint.label, vec2(x + width + LABEL_GAP, 0.0), SMALL);
        x += hint.width();
    }
}

/// What a click at `point` stands for.
pub(crate) fn clicked(hints: &[Hint], point: Vec2) -> Option<UiEvent> {
    if point.y < TOP {
        return None;
    }
    let mut x = (point.x - INDENT) / scale(hints);
    for hint in hints {
        if (0.0..hint.width()).contains(&x) {
            return hint.event.clone();
        }
        x -= hint.width();
    }
    None
}
