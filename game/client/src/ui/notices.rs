//! Short messages that slide in at the top right, and leave by themselves.

use std::collections::VecDeque;

use hindsight_art::{Canvas, Rect, vec2};

use super::shapes::{paragraph, slanted_rect};
use super::theme::*;
use super::{PAGE, ease_out, page, slide};

const MAX_SHOWN: usize = 4;
const WIDTH: f32 = 470.0;
const LEADING: f32 = 21.0;
const MAX_LINES: usize = 8;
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

    /// Draws the notices downward from `top`. A `data_error` comes first, and stays until it is
    /// fixed.
    pub(crate) fn draw(&self, canvas: &mut Canvas, top: f32, data_error: Option<&str>) {
        let data_error = data_error.map(|error| Notice {
            text: format!("{error}\nThe last good data is still in use."),
            is_warning: true,
            // It is always past sliding in, and never near sliding out.
            age: 1.0,
        });
        let style = STRONG.size(16.0);
        let mut y = top;
        for notice in data_error.iter().chain(&self.0) {
            let lines = style.wrap(&notice.text, WIDTH - 40.0);
            let width = lines.iter().map(|line| style.measure(line)).fold(0.0, f32::max) + 41.0;
            let height = lines.len().min(MAX_LINES) as f32 * LEADING + 20.0;
            let area = Rect::new(PAGE.w - 24.0 - width, y, width, height);
            let shown = ease_out(notice.age.min(notice.lifetime() - notice.age) / SLIDE_SECONDS);
            page(canvas, |canvas| {
                slide(canvas, shown, 120.0, |canvas| {
                    canvas.rect(area, INK.fade(0.95));
                    canvas.border(area, 0.0, 1.0, EDGE);
                    let mark = Rect::new(area.x + 10.0, area.y + 10.0, 5.0, LEADING);
                    slanted_rect(canvas, mark, if notice.is_warning { RED } else { CYAN });
                    let text =
                        Rect::between(area.min() + vec2(26.0, 10.0), area.max() - vec2(14.0, 9.0));
                    paragraph(canvas, &notice.text, text, style, LEADING);
                });
            });
            y += (height + 8.0) * shown;
        }
    }
}
