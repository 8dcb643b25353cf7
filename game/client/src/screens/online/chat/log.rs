//! The chat's lines, wrapped into rows, and how far back the player has scrolled.
//!
//! Nothing that a speaker types can look like the start of another line. A name has a colour that
//! text never has, a line's further rows are indented, and only the game marks the margin: with a
//! pointer for the player's own lines, and a diamond for news.

use hindsight_art::{Canvas, Color, Rect, TextStyle, vec2};
use hindsight_online::{Chat, ChatLine, Speaker};

use crate::ui::shapes::{diamond, pointer};
use crate::ui::theme::*;

pub(super) const ROW_HEIGHT: f32 = 19.0;
const NAME: TextStyle = STRONG.size(16.0);
const TEXT: TextStyle = BODY.size(16.0).color(PAPER);
const NEWS: TextStyle = LABEL.size(15.0).color(MUTED);
/// At the left for a line's mark, and at the right for the arrows that say there is more.
const MARGIN: f32 = 13.0;
const INDENT: f32 = 12.0;
const NAME_GAP: f32 = 8.0;
/// A long name is cut short at this share of the width.
const MAX_NAME_SHARE: f32 = 0.45;
/// One for each of the seven others in a full party. Gold is the player's own.
const NAME_COLORS: [Color; 7] = [
    Color::hex(0xff8a80),
    CYAN,
    GREEN,
    VIOLET,
    Color::hex(0xff8fd0),
    Color::hex(0x8aa8ff),
    Color::hex(0xc2e86b),
];

struct Row {
    /// The index of its line.
    line: usize,
    is_first: bool,
    /// Where its text begins, after the margin.
    x: f32,
    text: String,
}

#[derive(Default)]
pub(super) struct ChatLog {
    /// A copy, so that the connection need not stay locked while it is drawn.
    lines: Vec<ChatLine>,
    /// The chat's count at the last update.
    count: u64,
    rows: Vec<Row>,
    /// The width that `rows` are wrapped to, unless they are out of date.
    wrapped_to: Option<f32>,
    /// How many rows were in sight at the last drawing.
    capacity: usize,
    /// How many rows are below those in sight.
    rows_back: usize,
}

impl ChatLog {
    /// Copies the lines, or only the news unless `shows_speech`. Returns whether someone else has
    /// just spoken.
    pub(super) fn update(&mut self, chat: &Chat, shows_speech: bool) -> bool {
        let shown = || chat.lines().filter(|line| shows_speech || line.speaker.is_none());
        let count = std::mem::replace(&mut self.count, chat.count());
        if shown().eq(&self.lines) {
            return false;
        }
        self.lines = shown().cloned().collect();
        let new = || self.lines.iter().filter(|line| line.number >= count);
        // Someone who is reading earlier lines keeps their place.
        if self.rows_back > 0 {
            let width = self.wrapped_to.unwrap_or(f32::MAX);
            self.rows_back += new().map(|line| wrap(line, 0, width).len()).sum::<usize>();
        }
        self.wrapped_to = None;
        new().any(|line| line.speaker.as_ref().is_some_and(|speaker| !speaker.is_own))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn newest(&self) -> Option<&ChatLine> {
        self.lines.last()
    }

    /// How far a page key scrolls.
    pub(super) fn page_rows(&self) -> isize {
        self.capacity.saturating_sub(1).max(1) as isize
    }

    pub(super) fn scroll(&mut self, rows_back: isize) {
        let most = self.rows.len().saturating_sub(self.capacity);
        self.rows_back = self.rows_back.saturating_add_signed(rows_back).min(most);
    }

    pub(super) fn scroll_to_end(&mut self) {
        self.rows_back = 0;
    }

    /// Draws the rows that fit, the newest lowest, or `placeholder` if there are none.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect, placeholder: &str) {
        let width = area.w - 2.0 * MARGIN;
        if self.wrapped_to != Some(width) {
            self.wrapped_to = Some(width);
            let lines = self.lines.iter().enumerate();
            self.rows = lines.flat_map(|(index, line)| wrap(line, index, width)).collect();
        }
        self.capacity = (area.h / ROW_HEIGHT) as usize;
        if self.capacity == 0 {
            return;
        }
        self.scroll(0);
        let middle_of = |from_bottom| area.bottom() - (from_bottom as f32 + 0.5) * ROW_HEIGHT;
        if self.rows.is_empty() {
            let style = TEXT.color(FAINT).fit(width);
            canvas.text(placeholder, vec2(area.x + MARGIN, middle_of(0)), style);
        }
        let in_sight = self.rows.iter().rev().skip(self.rows_back).take(self.capacity);
        for (from_bottom, row) in in_sight.enumerate() {
            let line = &self.lines[row.line];
            let at = vec2(area.x + MARGIN, middle_of(from_bottom));
            let mark = vec2(area.x + 4.0, at.y);
            match &line.speaker {
                _ if !row.is_first => {}
                None => diamond(canvas, mark, 3.5, MUTED),
                Some(speaker) => {
                    if speaker.is_own {
                        pointer(canvas, mark, vec2(4.0, 0.0), GOLD);
                    }
                    let style = NAME.color(name_color(speaker)).fit(width * MAX_NAME_SHARE);
                    canvas.text(&speaker.name, at, style);
                }
            }
            canvas.text(&row.text, at + vec2(row.x, 0.0), text_style(line));
        }
        let x = area.right() - 4.0;
        if self.rows_back + self.capacity < self.rows.len() {
            pointer(canvas, vec2(x, middle_of(self.capacity - 1) - 3.0), vec2(0.0, -5.0), FAINT);
        }
        if self.rows_back > 0 {
            pointer(canvas, vec2(x, middle_of(0) + 3.0), vec2(0.0, 5.0), GOLD);
        }
    }
}

fn name_color(speaker: &Speaker) -> Color {
    if speaker.is_own { GOLD } else { NAME_COLORS[speaker.id as usize % NAME_COLORS.len()] }
}

fn text_style(line: &ChatLine) -> TextStyle {
    if line.speaker.is_some() { TEXT } else { NEWS }
}

/// The rows of the line at `index`. The first has less room, because of the name.
fn wrap(line: &ChatLine, index: usize, width: f32) -> Vec<Row> {
    let style = text_style(line);
    let name_width = line
        .speaker
        .as_ref()
        .map_or(0.0, |speaker| NAME.measure(&speaker.name).min(width * MAX_NAME_SHARE) + NAME_GAP);
    let first = style.wrap(&line.text, width - name_width).first().copied().unwrap_or("");
    let rest = line.text[first.len()..].trim_start();
    let row = |is_first, x, text: &str| Row { line: index, is_first, x, text: text.into() };
    let mut rows = vec![row(true, name_width, first)];
    rows.extend(style.wrap(rest, width - INDENT).into_iter().map(|text| row(false, INDENT, text)));
    rows
}
