//! One line of a menu: a button, a choice, a slider, a text box or a binding, and its picture.

use hindsight_art::{Align, Canvas, Color, Paint, Rect, TextStyle, vec2};

use super::shapes::{diamond, highlight, pointer, slanted_rect, tick_box};
use super::theme::*;
use super::{TextBox, Ui, icons};
use crate::input::Glyph;

/// The room at a slider's right end for its value in words.
const READING_WIDTH: f32 = 78.0;
/// The room that a tick box takes before a label.
const TICK_WIDTH: f32 = 32.0;

/// What a row shows to the right of its label.
#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A button, perhaps with a remark at its right end.
    Button(String),
    Choice(String),
    Slider(f32, String),
    Text(TextBox),
    Controls(Vec<Glyph>),
}

/// A line of a menu, known to its screen by `Id`.
#[derive(Clone, Debug)]
pub(crate) struct Row<Id> {
    pub(super) id: Id,
    label: String,
    pub(super) value: Value,
    pub(super) help: String,
    pub(super) is_enabled: bool,
    /// Whether its tick box is ticked, if it has one.
    tick: Option<bool>,
}

impl<Id> Row<Id> {
    fn new(id: Id, label: impl Into<String>, value: Value) -> Self {
        Row { id, label: label.into(), value, help: String::new(), is_enabled: true, tick: None }
    }

    pub(crate) fn button(id: Id, label: impl Into<String>) -> Self {
        Row::remark(id, label, "")
    }

    /// A button with a few words at its right end.
    pub(crate) fn remark(id: Id, label: impl Into<String>, remark: impl Into<String>) -> Self {
        Row::new(id, label, Value::Button(remark.into()))
    }

    pub(crate) fn choice(id: Id, label: impl Into<String>, value: impl ToString) -> Self {
        Row::new(id, label, Value::Choice(value.to_string()))
    }

    pub(crate) fn switch(id: Id, label: impl Into<String>, is_on: bool) -> Self {
        Row::choice(id, label, if is_on { "On" } else { "Off" })
    }

    /// `share` is from 0 to 1.
    pub(crate) fn slider(id: Id, label: impl Into<String>, share: f32, reading: String) -> Self {
        Row::new(id, label, Value::Slider(share.clamp(0.0, 1.0), reading))
    }

    pub(crate) fn text(id: Id, label: impl Into<String>, text: &TextBox) -> Self {
        Row::new(id, label, Value::Text(text.clone()))
    }

    pub(crate) fn controls(id: Id, label: impl Into<String>, glyphs: Vec<Glyph>) -> Self {
        Row::new(id, label, Value::Controls(glyphs))
    }

    /// Adds help text, which shows while the cursor is on this row.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Row { help: help.into(), ..self }
    }

    pub(crate) fn enabled(self, is_enabled: bool) -> Self {
        Row { is_enabled, ..self }
    }

    /// Adds a tick box before the label.
    pub(crate) fn ticked(self, is_ticked: bool) -> Self {
        Row { tick: Some(is_ticked), ..self }
    }

    pub(crate) fn id(&self) -> Id
    where
        Id: Copy,
    {
        self.id
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn help_text(&self) -> &str {
        &self.help
    }

    /// `lit` goes from 0 to 1 as the cursor arrives.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, lit: f32, ui: &Ui) {
        slanted_rect(
            canvas,
            area,
            Paint::horizontal(area.x, INK.fade(0.95), area.right(), SURFACE.fade(0.95)),
        );
        if lit > 0.0 {
            canvas.faded(lit, |canvas| {
                highlight(canvas, Rect { w: area.w * (0.5 + 0.5 * lit), ..area });
                // A glint crosses the row in the first third of each cycle.
                let shine = (ui.time * 0.45).fract() * 3.0;
                if shine < 1.0 {
                    let glint = Rect { x: area.x + shine * (area.w - 26.0), w: 26.0, ..area };
                    slanted_rect(canvas, glint, PAPER.fade(0.4));
                }
            });
        } else {
            slanted_rect(canvas, Rect { w: 4.0, ..area }, EDGE);
        }
        let ink = if self.is_enabled { PAPER.mix(INK, lit) } else { FAINT.mix(INK, 0.55 * lit) };
        let size = area.h * 0.52;
        let taken = match &self.value {
            Value::Button(remark) => remark_style(area).measure(remark) + 20.0,
            _ => value_area(area).w + 14.0,
        };
        let left = vec2(area.x + 20.0 + 8.0 * lit, area.center().y);
        let mut indent = 0.0;
        if let Some(is_ticked) = self.tick {
            tick_box(canvas, left + vec2(10.0, 0.0), is_ticked);
            indent = TICK_WIDTH;
        }
        let style = LABEL.size(size).color(ink).fit(area.w - taken - indent - 40.0);
        canvas.text(&self.label, left + vec2(indent, 0.0), style);
        self.draw_value(canvas, area, ink, lit > 0.5, ui);
    }

    fn draw_value(
        &self,
        canvas: &mut Canvas,
        row: Rect,
        ink: Color,
        is_highlighted: bool,
        ui: &Ui,
    ) {
        let area = value_area(row);
        let y = row.center().y;
        let accent = if is_highlighted || !self.is_enabled { ink } else { GOLD };
        let style = CENTERED.size(row.h * 0.45).color(accent);
        match &self.value {
            Value::Button(remark) => {
                let color = if is_highlighted { INK } else { MUTED };
                canvas.text(remark, vec2(area.right() - 4.0, y), remark_style(row).color(color));
            }
            Value::Choice(value) => {
                canvas.text(value, area.center(), style.fit(area.w - 38.0));
                let (reach, color) =
                    if is_highlighted { (ui.pulse() * 3.0, INK) } else { (0.0, FAINT) };
                pointer(canvas, vec2(area.x + 10.0 - reach, y), vec2(-7.0, 0.0), color);
                pointer(canvas, vec2(area.right() - 10.0 + reach, y), vec2(7.0, 0.0), color);
            }
            Value::Slider(share, reading) => {
                let track = slider_track(row);
                slanted_rect(canvas, track, if is_highlighted { INK.fade(0.25) } else { EDGE });
                slanted_rect(canvas, Rect { w: track.w * share, ..track }, accent);
                diamond(canvas, vec2(track.x + track.w * share, y), 9.0, ink);
                let style = style.align(Align::Right).fit(READING_WIDTH - 14.0);
                canvas.text(reading, vec2(area.right(), y), style);
            }
            Value::Text(text) => text.draw(canvas, text_area(row), is_highlighted, ui),
            Value::Controls(glyphs) if glyphs.is_empty() => {
                canvas.text(
                    "not set",
                    area.center(),
                    style.color(if is_highlighted { INK } else { FAINT }),
                );
            }
            Value::Controls(glyphs) => {
                let x = area.center().x - icons::glyphs_width(glyphs) / 2.0;
                icons::glyphs(canvas, glyphs, vec2(x, y));
            }
        }
    }
}

fn remark_style(row: Rect) -> TextStyle {
    SMALL.size(row.h * 0.38).align(Align::Right).fit(row.w * 0.5)
}

pub(super) fn value_area(row: Rect) -> Rect {
    Rect::new(row.x + row.w * 0.5, row.y, row.w * 0.5 - 18.0, row.h)
}

pub(super) fn slider_track(row: Rect) -> Rect {
    let area = value_area(row);
    Rect::new(area.x + 6.0, area.center().y - 3.5, area.w - READING_WIDTH - 6.0, 7.0)
}

pub(super) fn text_area(row: Rect) -> Rect {
    Rect::new(row.x + row.w * 0.32, row.y + 5.0, row.w * 0.68 - 18.0, row.h - 10.0)
}
