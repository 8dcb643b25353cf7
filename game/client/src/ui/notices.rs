//! Short messages that slide in at the top right, and leave by themselves.

use std::collections::VecDeque;

use hindsight_art::{Canvas, Rect, vec2};

use super::shapes::{paragraph, slab};
use super::theme::*;
use super::{PAGE, ease_out, page, slide};

const MOST_SHOWN: usize = 4;
const WIDTH: f32 = 470.0;
const LEADING: f32 = 21.0;
const MOST_LINES: usize = 8;

#[derive(Debug)]
struct Notice {
    text: String,
    is_warning: bool,
    age: f32,
}

impl Notice {
    /// Long enough to read it.
    fn lifetime(&self) -> f32 {
        (2.5 + self.text.len() as f32 / 22.0).min(14.0)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Notices(VecDeque<Notice>);

impl Notices {
    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        self.push(text.into(), false);
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.push(text.into(), true);
    }

    fn push(&mut self, text: String, is_warning: bool) {
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MOST_SHOWN {
            self.0.pop_front();
        }
        self.0.push_back(Notice { text, is_warning, age: 0.0 });
    }

    #[cfg(test)]
    pub(crate) fn mention(&self, words: &str) -> bool {
        self.0.iter().any(|notice| notice.text.contains(words))
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|notice| notice.age += seconds);
        self.0.retain(|notice| notice.age < notice.lifetime());
    }

    /// A `flaw` in the data is shown above them, and does not leave by itself.
    pub(crate) fn draw(&self, canvas: &mut Canvas, top: f32, flaw: Option<&str>) {
        let flaw = flaw.map(|flaw| Notice {
            text: format!("{flaw}\nThe last good data is still in use."),
            is_warning: true,
            age: 1.0,
        });
        let style = STRONG.size(16.0);
        let mut y = top;
        for notice in flaw.iter().chain(&self.0) {
            let lines = style.wrap(&notice.text, WIDTH - 40.0);
            let width = lines.iter().map(|line| style.measure(line)).fold(0.0, f32::max) + 41.0;
            let height = lines.len().min(MOST_LINES) as f32 * LEADING + 20.0;
            let area = Rect::new(PAGE.w - 24.0 - width, y, width, height);
            let shown = ease_out(notice.age.min(notice.lifetime() - notice.age) / 0.25);
            page(canvas, |canvas| {
                slide(canvas, shown, 120.0, |canvas| {
                    canvas.rect(area, INK.fade(0.95));
                    canvas.frame(area, 0.0, 1.0, EDGE);
                    let mark = Rect::new(area.x + 10.0, area.y + 10.0, 5.0, LEADING);
                    slab(canvas, mark, if notice.is_warning { RED } else { CYAN });
                    let text =
                        Rect::between(area.min() + vec2(26.0, 10.0), area.max() - vec2(14.0, 9.0));
                    paragraph(canvas, &notice.text, text, style, LEADING);
                });
            });
            y += (height + 8.0) * shown;
        }
    }
}
