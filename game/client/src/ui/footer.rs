//! The strip of controls along the bottom of a screen. The mouse can press each of them.

use hindsight_art::{Canvas, Rect, Vec2, vec2};

use super::shapes::slanted_rect;
use super::theme::*;
use super::{PAGE, icons, page};
use crate::input::{Glyph, UiEvent};

pub(crate) const TOP: f32 = 678.0;
const MIDDLE: f32 = (TOP + PAGE.h) / 2.0;
const INDENT: f32 = 48.0;
/// The space between two hints.
const GAP: f32 = 22.0;
/// The space between a hint's glyphs and its label.
const LABEL_GAP: f32 = 5.0;

/// Floating hints wrap at this width, so that two players' fit side by side.
const FLOATING_WIDTH: f32 = 610.0;
const FLOATING_HEIGHT: f32 = 38.0;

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
    if hints.is_empty() {
        return;
    }
    canvas.tile(Rect::new(0.0, TOP, canvas.width(), PAGE.h - TOP), INK);
    canvas.tile(Rect::new(0.0, TOP, canvas.width(), 1.5), EDGE);
    page(canvas, |canvas| {
        canvas.placed(vec2(INDENT, MIDDLE), scale(hints), |canvas| draw_line(canvas, hints))
    });
}

/// Draws hints on a small background centred on `at`, for a screen that has no footer. If
/// they need more lines, the last is at `at`.
pub(crate) fn draw_floating(canvas: &mut Canvas, hints: &[Hint], at: Vec2) {
    let mut lines = Vec::new();
    let mut rest = hints;
    while !rest.is_empty() {
        let fits = |&count: &usize| total_width(&rest[..count]) <= FLOATING_WIDTH;
        let (line, after) = rest.split_at((1..=rest.len()).rfind(fits).unwrap_or(1));
        lines.push(line);
        rest = after;
    }
    for (index, line) in lines.into_iter().rev().enumerate() {
        draw_floating_line(canvas, line, at - vec2(0.0, index as f32 * (FLOATING_HEIGHT + 2.0)));
    }
}

fn draw_floating_line(canvas: &mut Canvas, hints: &[Hint], at: Vec2) {
    let half = (total_width(hints) - GAP) / 2.0;
    let reach = vec2(half + 18.0, FLOATING_HEIGHT / 2.0);
    slanted_rect(canvas, Rect::between(at - reach, at + reach), INK.fade(0.8));
    canvas.placed(at - vec2(half, 0.0), 1.0, |canvas| draw_line(canvas, hints));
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
