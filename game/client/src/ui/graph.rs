//! A small chart of the last few seconds of one measurement.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};

use super::theme::*;

/// No bar is narrower than this. Where values are denser, one bar stands for several.
const MIN_BAR_WIDTH: f32 = 3.0;

/// One measurement to chart.
pub(crate) struct Graph<'a> {
    pub(crate) name: &'a str,
    /// The latest value, in words.
    pub(crate) reading: String,
    /// Oldest first.
    pub(crate) values: Vec<f32>,
    /// How many values fill the width.
    pub(crate) span: usize,
    /// The top of the scale, unless a value is higher.
    pub(crate) ceiling: f32,
    pub(crate) color: Color,
}

impl Graph<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.tile(area, INK.fade(0.82));
        let plot = Rect::new(area.x + 2.0, area.y + 20.0, area.w - 4.0, area.h - 22.0);
        let values = &self.values[self.values.len().saturating_sub(self.span)..];
        let top = values.iter().copied().fold(self.ceiling, f32::max);
        // A bar shows the highest of its values, so that no spike is missed.
        let per_bar = (self.span as f32 * MIN_BAR_WIDTH / plot.w).ceil().max(1.0) as usize;
        let width = plot.w * per_bar as f32 / self.span as f32;
        for (index, chunk) in values.rchunks(per_bar).enumerate() {
            let height = chunk.iter().copied().fold(0.0, f32::max) / top * plot.h;
            let x = (plot.right() - (index + 1) as f32 * width).max(plot.x);
            canvas.tile(Rect::new(x, plot.bottom() - height, width, height), self.color.fade(0.35));
            canvas.tile(Rect::new(x, plot.bottom() - height - 0.75, width, 1.5), self.color);
        }
        let style = SMALL.size(13.0);
        let used = canvas.text(self.name, vec2(area.x + 6.0, area.y + 10.0), style);
        let style = style.color(self.color).align(Align::Right).fit(area.w - used - 16.0);
        canvas.text(&self.reading, vec2(area.right() - 6.0, area.y + 10.0), style);
    }
}
