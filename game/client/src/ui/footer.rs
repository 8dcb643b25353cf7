//! The strip of controls along the bottom of a screen. The mouse can press each of them.

use hindsight_art::{Canvas, Rect, Vec2, vec2};

use super::shapes::slab;
use super::theme::*;
use super::{PAGE, icons, page};
use crate::input::{Event, Glyph};

pub(crate) const TOP: f32 = 678.0;
const MIDDLE: f32 = (TOP + PAGE.h) / 2.0;
const INDENT: f32 = 48.0;
const GAP: f32 = 22.0;

/// One control and what it does.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) label: String,
    /// What a click on it stands for.
    pub(crate) event: Option<Event>,
}

impl Hint {
    fn width(&self) -> f32 {
        icons::glyphs_width(&self.glyphs) + 5.0 + SMALL.measure(&self.label) + GAP
    }
}

/// A long strip shrinks to fit the page.
fn scale(hints: &[Hint]) -> f32 {
    ((PAGE.w - 2.0 * INDENT + GAP) / hints.iter().map(Hint::width).sum::<f32>()).min(1.0)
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

/// On a plate of their own, centred on `at`.
pub(crate) fn draw_floating(canvas: &mut Canvas, hints: &[Hint], at: Vec2) {
    if hints.is_empty() {
        return;
    }
    let half = (hints.iter().map(Hint::width).sum::<f32>() - GAP) / 2.0;
    slab(
        canvas,
        Rect::between(at - vec2(half + 18.0, 19.0), at + vec2(half + 18.0, 19.0)),
        INK.fade(0.8),
    );
    canvas.placed(at - vec2(half, 0.0), 1.0, |canvas| draw_line(canvas, hints));
}

fn draw_line(canvas: &mut Canvas, hints: &[Hint]) {
    let mut x = 0.0;
    for hint in hints {
        let width = icons::glyphs(canvas, &hint.glyphs, vec2(x, 0.0));
        canvas.text(&hint.label, vec2(x + width + 5.0, 0.0), SMALL);
        x += hint.width();
    }
}

/// What a click at `point` stands for.
pub(crate) fn clicked(hints: &[Hint], point: Vec2) -> Option<Event> {
    let mut x = (point.x - INDENT) / scale(hints);
    let mut reached = hints.iter().filter(|hint| {
        let is_on = (0.0..hint.width()).contains(&x);
        x -= hint.width();
        is_on
    });
    reached.next().filter(|_| point.y >= TOP)?.event.clone()
}
