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
/// A progress bar is in the room that is kept for the aside, which has what the bar leaves.
const BAR_WIDTH: f32 = 250.0;
const BAR_HEIGHT: f32 = 12.0;

#[derive(Clone)]
pub(crate) struct Band {
    /// A word or two, on a background of `color`.
    pub(crate) caption: String,
    pub(crate) color: Color,
    pub(crate) text: String,
    /// At the right end, such as the newest line of chat.
    pub(crate) aside: String,
    /// From 0 to 1, for a bar at the right end.
    pub(crate) progress: Option<f32>,
}

impl Band {
    pub(crate) const HEIGHT: f32 = 30.0;

    pub(crate) fn new(caption: impl Into<String>, text: impl Into<String>) -> Band {
        Band {
            caption: caption.into(),
            color: GOLD,
            text: text.into(),
            aside: String::new(),
            progress: None,
        }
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
            let mut right = PAGE.w - GAP;
            let is_alone = self.aside.is_empty() && self.progress.is_none();
            let kept = if is_alone { 0.0 } else { MIN_ASIDE_WIDTH };
            let style = STRONG.size(16.0).fit(right - end - GAP - kept);
            let end = end + GAP + canvas.text(&self.text, vec2(end + GAP, y), style);
            if let Some(progress) = self.progress {
                let bar = Rect::new(right - BAR_WIDTH, y - BAR_HEIGHT / 2.0, BAR_WIDTH, BAR_HEIGHT);
                slanted_rect(canvas, bar, EDGE);
                slanted_rect(canvas, Rect { w: bar.w * progress, ..bar }, self.color);
                right = bar.x - GAP / 2.0;
            }
            let style = BODY.size(16.0).color(CYAN).align(Align::Right).fit(right - end - GAP);
            if !self.aside.is_empty() {
                canvas.text(&self.aside, vec2(right, y), style);
            }
        });
        canvas.tile(Rect { y: area.bottom() - 1.5, h: 1.5, ..area }, self.color);
    }
}
