//! Short messages in a band along the top of the window, which leave by themselves. Every screen
//! shrinks to make room for the band.

use std::collections::VecDeque;

use hindsight_art::{Canvas, Rect, TextStyle, vec2};

use super::shapes::{diamond, paragraph};
use super::theme::*;
use super::{PAGE, ease_out, page};

const MAX_SHOWN: usize = 4;
/// Between the lines of one notice.
const SEPARATOR: &str = "   ·   ";
const STYLE: TextStyle = STRONG.size(16.0);
const TEXT: Rect = Rect::new(48.0, 0.0, PAGE.w - 72.0, 0.0);
const LEADING: f32 = 20.0;
/// Above and below the text.
const PADDING: f32 = 3.0;
/// However many there are, most of the window is left for the screen.
const MAX_HEIGHT: f32 = 240.0;
const MAX_LINES: usize = 4;
const MAX_DATA_ERROR_LINES: usize = 8;
/// A notice stays for this long, plus the time that it takes to read.
const BASE_SECONDS: f32 = 2.5;
const BYTES_READ_PER_SECOND: f32 = 22.0;
const MAX_SECONDS: f32 = 14.0;
/// How long a notice takes to slide in, or out.
const SLIDE_SECONDS: f32 = 0.25;

#[derive(Debug)]
struct Notice {
    text: String,
    is_warning: bool,
    age: f32,
}

impl Notice {
    /// How many seconds it stays.
    fn lifetime(&self) -> f32 {
        (BASE_SECONDS + self.text.len() as f32 / BYTES_READ_PER_SECOND).min(MAX_SECONDS)
    }

    fn strip(&self) -> Strip {
        let shown = ease_out(self.age.min(self.lifetime() - self.age) / SLIDE_SECONDS);
        Strip::new(self.text.replace('\n', SEPARATOR), self.is_warning, MAX_LINES, shown)
    }
}

/// One notice's part of the band.
struct Strip {
    text: String,
    is_warning: bool,
    full_height: f32,
    /// Less than `full_height` while it slides in or out.
    height: f32,
}

impl Strip {
    fn new(text: String, is_warning: bool, max_lines: usize, shown: f32) -> Strip {
        let lines = STYLE.wrap(&text, TEXT.w).len().min(max_lines);
        let full_height = lines as f32 * LEADING + 2.0 * PADDING;
        Strip { text, is_warning, full_height, height: full_height * shown }
    }

    fn draw(&self, canvas: &mut Canvas, top: f32) {
        let area = Rect::new(0.0, top, canvas.width(), self.height);
        let color = if self.is_warning { RED } else { CYAN };
        let text_top = area.bottom() - self.full_height + PADDING;
        canvas.clipped(area, |canvas| {
            canvas.tile(area, INK.mix(color, 0.22));
            canvas.tile(Rect { y: area.bottom() - 1.5, h: 1.5, ..area }, color);
            page(canvas, |canvas| {
                diamond(canvas, vec2(TEXT.x - 18.0, text_top + LEADING / 2.0), 6.0, color);
                let text = Rect { y: text_top, h: self.full_height, ..TEXT };
                paragraph(canvas, &self.text, text, STYLE, LEADING);
            });
        });
    }
}

#[derive(Debug, Default)]
pub(crate) struct Notices(VecDeque<Notice>);

impl Notices {
    pub(crate) fn info(&mut self, text: impl Into<String>) {
        self.push(text.into(), false);
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.push(text.into(), true);
    }

    fn push(&mut self, text: String, is_warning: bool) {
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MAX_SHOWN {
            self.0.pop_front();
        }
        self.0.push_back(Notice { text, is_warning, age: 0.0 });
    }

    /// Takes out a notice that came in this frame, for a screen that shows it in a place of its own.
    pub(crate) fn take_new(&mut self) -> Option<String> {
        let notice = self.0.pop_back_if(|notice| notice.age == 0.0 && !notice.is_warning)?;
        Some(notice.text.replace('\n', SEPARATOR))
    }

    #[cfg(test)]
    pub(crate) fn contains(&self, words: &str) -> bool {
        self.0.iter().any(|notice| notice.text.contains(words))
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        for notice in &mut self.0 {
            notice.age += seconds;
        }
        self.0.retain(|notice| notice.age < notice.lifetime());
    }

    /// A `data_error` comes first, and stays until it is fixed.
    fn strips(&self, data_error: Option<&str>) -> impl Iterator<Item = Strip> {
        let error = data_error.map(|error| {
            let text = format!("{error}\nThe last good data is still in use.");
            Strip::new(text, true, MAX_DATA_ERROR_LINES, 1.0)
        });
        error.into_iter().chain(self.0.iter().map(Notice::strip))
    }

    /// How far down the window the band reaches.
    pub(crate) fn height(&self, data_error: Option<&str>) -> f32 {
        self.strips(data_error).map(|strip| strip.height).sum::<f32>().min(MAX_HEIGHT)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, data_error: Option<&str>) {
        canvas.clipped(Rect { h: MAX_HEIGHT, ..canvas.bounds() }, |canvas| {
            let mut top = 0.0;
            for strip in self.strips(data_error) {
                strip.draw(canvas, top);
                top += strip.height;
            }
        });
    }
}
