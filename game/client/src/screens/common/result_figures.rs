//! The middle of a result's card: both players' figures side by side, or a tally that adds up.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_play::SideStats;
use hindsight_sim::Side;

use super::result_card::{CONTENT_WIDTH, FinishedMatch, card_point, tag_color};
use crate::ui::shapes::{slanted_rect, tag};
use crate::ui::theme::*;
use crate::ui::{self, ease_out};

const ROW_PITCH: f32 = 31.0;
/// How far each player's column is from the middle of the card.
const COLUMN_OFFSET: f32 = 112.0;
/// The text of a row begins and ends this far from the middle of the card.
const ROW_REACH: f32 = CONTENT_WIDTH / 2.0 - 14.0;

/// A tally's lines appear one by one: the first after this long, and each of the rest after a pause.
const FIRST_LINE_SECONDS: f32 = 0.4;
const LINE_SECONDS: f32 = 0.13;
/// How long the total then takes to count up.
const COUNT_SECONDS: f32 = 0.7;

#[derive(Clone, Debug)]
pub(crate) enum Figures {
    Comparison(Comparison),
    Tally(Tally),
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    players: [String; 2],
    /// In large figures.
    score: ComparedRow,
    rows: Vec<ComparedRow>,
}

#[derive(Clone, Debug)]
struct ComparedRow {
    label: &'static str,
    values: [u32; 2],
}

/// Lines of figures over a total.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) lines: Vec<TallyLine>,
    /// The total counts up from here.
    pub(crate) score_before: u32,
    pub(crate) score: u32,
    /// Goes under the total.
    pub(crate) note: String,
    /// Whether the note says that the total beats a record.
    pub(crate) is_record: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TallyLine {
    pub(crate) label: &'static str,
    /// In small text, between the label and the value.
    pub(crate) detail: String,
    pub(crate) value: String,
    pub(crate) tone: Tone,
}

/// How much a line of a tally stands out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    /// It is worth nothing.
    Dim,
    Plain,
    /// It beats a record.
    Bright,
}

/// `1234567` as `1,234,567`.
pub(crate) fn with_commas(number: u32) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

impl Figures {
    /// The large score is that of the `set`, or else the rounds won.
    pub(super) fn comparison(finished: &FinishedMatch, set: Option<[u32; 2]>) -> Figures {
        let row = |label, figure: fn(&SideStats) -> u32| ComparedRow {
            label,
            values: finished.stats.sides.each_ref().map(figure),
        };
        let mut rows = vec![
            row("ROUNDS", |side| side.rounds),
            row("DAMAGE", |side| side.damage),
            row("LONGEST COMBO", |side| side.longest_combo),
            row("COUNTER HITS", |side| side.counters),
            row("THROWS", |side| side.throws),
            row("PARRIES", |side| side.parries),
        ];
        let score = match set {
            Some(values) => ComparedRow { label: "THE SET", values },
            None => rows.remove(0),
        };
        Figures::Comparison(Comparison { players: finished.setup.names.clone(), score, rows })
    }

    /// How many of a tally's lines have appeared after `age` seconds.
    pub(crate) fn lines_shown(&self, age: f32) -> usize {
        let Figures::Tally(tally) = self else { return 0 };
        (0..tally.lines.len()).filter(|&index| age >= line_time(index)).count()
    }

    /// `age` is the seconds since the card appeared.
    pub(super) fn draw(&self, canvas: &mut Canvas, age: f32) {
        match self {
            Figures::Comparison(comparison) => comparison.draw(canvas),
            Figures::Tally(tally) => tally.draw(canvas, age),
        }
    }
}

fn line_time(index: usize) -> f32 {
    FIRST_LINE_SECONDS + index as f32 * LINE_SECONDS
}

fn draw_row_background(canvas: &mut Canvas, y: f32) {
    let half = vec2(CONTENT_WIDTH, ROW_PITCH - 4.0) / 2.0;
    let area = Rect::between(card_point(y) - half, card_point(y) + half);
    slanted_rect(canvas, area, SURFACE.fade(0.55));
}

pub(super) fn draw_remark(canvas: &mut Canvas, place: Side, words: &str, color: Color) {
    let at = card_point(263.0) + vec2([-COLUMN_OFFSET, COLUMN_OFFSET][place], 0.0);
    tag(canvas, words, at, 14.0, color);
}

impl Comparison {
    fn draw(&self, canvas: &mut Canvas) {
        let label = CAPTION.size(14.0).align(Align::Center);
        canvas.text(self.score.label, card_point(218.0), label);
        for side in Side::BOTH {
            let at = |y| card_point(y) + vec2([-COLUMN_OFFSET, COLUMN_OFFSET][side], 0.0);
            canvas.text(&self.players[side], at(172.0), CENTERED.size(18.0).fit(200.0));
            let score = HEADING.size(66.0).color(tag_color(side)).align(Align::Center);
            canvas.text(&self.score.values[side].to_string(), at(218.0), score.fit(130.0));
        }
        for (index, row) in self.rows.iter().enumerate() {
            let y = 298.0 + index as f32 * ROW_PITCH;
            draw_row_background(canvas, y);
            canvas.text(row.label, card_point(y), label.size(13.0).color(MUTED));
            for side in Side::BOTH {
                let is_ahead = row.values[side] > row.values[side.other()];
                let style = CENTERED.size(19.0).color(if is_ahead { SUN } else { MUTED });
                let at = card_point(y) + vec2([-COLUMN_OFFSET, COLUMN_OFFSET][side] * 1.15, 0.0);
                canvas.text(&with_commas(row.values[side]), at, style.fit(100.0));
            }
        }
    }
}

impl Tally {
    fn draw(&self, canvas: &mut Canvas, age: f32) {
        const MIDDLE_OF_LINES: f32 = 262.0;
        let top = MIDDLE_OF_LINES - self.lines.len().saturating_sub(1) as f32 * ROW_PITCH / 2.0;
        for (index, line) in self.lines.iter().enumerate() {
            let shown = ease_out((age - line_time(index)) / LINE_SECONDS);
            ui::slide(canvas, shown, 40.0, |canvas| {
                line.draw(canvas, top + index as f32 * ROW_PITCH)
            });
        }

        let counted = ease_out((age - line_time(self.lines.len())) / COUNT_SECONDS);
        let gain = self.score.saturating_sub(self.score_before);
        let score = self.score - (f64::from(gain) * f64::from(1.0 - counted)) as u32;
        let reach = vec2(ROW_REACH, 0.0);
        canvas.text("SCORE", card_point(412.0) - reach, HEADING.size(36.0));
        let total = DISPLAY.size(56.0).align(Align::Right).fit(260.0);
        canvas.text(&with_commas(score), card_point(412.0) + reach, total);
        let note = if self.is_record { LABEL.color(GREEN) } else { SMALL.size(16.0).color(PAPER) };
        let note = note.align(Align::Right).fit(2.0 * ROW_REACH);
        canvas.faded(counted, |canvas| canvas.text(&self.note, card_point(458.0) + reach, note));
    }
}

impl TallyLine {
    fn draw(&self, canvas: &mut Canvas, y: f32) {
        let [label, detail, value] = match self.tone {
            Tone::Dim => [FAINT; 3],
            Tone::Plain => [PAPER, MUTED, SUN],
            Tone::Bright => [PAPER, GREEN, GREEN],
        };
        let at = |x| card_point(y) + vec2(x, 0.0);
        draw_row_background(canvas, y);
        canvas.text(self.label, at(-ROW_REACH), LABEL.size(18.0).color(label));
        let small = SMALL.color(detail).align(Align::Right).fit(130.0);
        canvas.text(&self.detail, at(ROW_REACH - 100.0), small);
        let large = LABEL.size(19.0).color(value).align(Align::Right).fit(92.0);
        canvas.text(&self.value, at(ROW_REACH), large);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_go_between_thousands_and_zeros_are_kept() {
        let written = [0, 999, 1000, 20_005, u32::MAX].map(with_commas);
        assert_eq!(written, ["0", "999", "1,000", "20,005", "4,294,967,295"]);
    }
}
