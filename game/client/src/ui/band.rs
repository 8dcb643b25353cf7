//! A slim band along the top of the window, in which a live connection says what it waits for.
//! Every screen shrinks to make room for it.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};

use super::shapes::slanted_rect;
use super::theme::*;
use super::{PAGE, margin, page};

const INDENT: f32 = 48.0;
const GAP: f32 = 24.0;
/// With an aside, the text leaves it at least this much room.
const MIN_ASIDE_WIDTH: f32 = 380.0;

pub(crate) struct Band {
    /// A word or two, on a background of `color`.
    pub(crate) caption: String,
    pub(crate) color: Color,
    pub(crate) text: String,
    /// At the right end, such as the newest line of chat.
    pub(crate) aside: String,
}

impl Band {
    pub(crate) const HEIGHT: f32 = 30.0;

    pub(crate) fn new(caption: impl Into<String>, text: impl Into<String>) -> Band {
        Band { caption: caption.into(), color: GOLD, text: text.into(), aside: String::new() }
    }

    /// Draws it downward from `top`.
    pub(crate) fn draw(&self, canvas: &mut Canvas, top: f32) {
        let area = Rect::new(0.0, top, canvas.width(), Band::HEIGHT);
        canvas.tile(area, INK);
        let bleed = margin(canvas) + GAP;
        let y = area.center().y;
        page(canvas, |canvas| {
            let caption = CAPTION.size(16.0).color(INK);
            let end = INDENT + caption.measure(&self.caption) + GAP / 2.0;
            slanted_rect(canvas, Rect { x: -bleed, w: bleed + end, ..area }, self.color);
            canvas.text(&self.caption, vec2(INDENT, y), caption);
            let right = PAGE.w - GAP;
            let kept = if self.aside.is_empty() { 0.0 } else { MIN_ASIDE_WIDTH };
            let style = STRONG.size(16.0).fit(right - end - GAP - kept);
            let end = end + GAP + canvas.text(&self.text, vec2(end + GAP, y), style);
            let style = BODY.size(16.0).color(CYAN).align(Align::Right).fit(right - end - GAP);
            canvas.text(&self.aside, vec2(right, y), style);
        });
        canvas.tile(Rect { y: area.bottom() - 1.5, h: 1.5, ..area }, self.color);
    }
}
