//! Draws a lesson's sentences, with the player's own keys or pad buttons among the words.

use hindsight_art::{Canvas, Rect, TextStyle, vec2};
use hindsight_data::lesson::{Control, TextPiece};
use hindsight_sim::Facing;

use super::named_devices::NamedDevices;
use crate::context::Context;
use crate::input::{ATTACK_BUTTONS, Action, Glyph};
use crate::ui::icons;

const LEADING: f32 = 27.0;
/// Text that does not fit is tried again this much smaller, until it does.
const SHRINK: f32 = 0.92;

enum Part {
    Text(String),
    Glyph(Glyph),
}

/// What stands between two spaces, such as a key and the comma after it.
type Word = Vec<Part>;

/// Text whose controls have been looked up.
pub(super) struct RichText(Vec<Word>);

impl RichText {
    /// For a player whose opponent is `toward`.
    pub(super) fn new(
        pieces: &[TextPiece],
        toward: Facing,
        devices: NamedDevices,
        context: &Context,
    ) -> RichText {
        let mut words = Vec::new();
        let mut word = Word::new();
        for piece in pieces {
            match piece {
                TextPiece::Words(text) => {
                    for (index, letters) in text.split(' ').enumerate() {
                        if index > 0 {
                            words.push(std::mem::take(&mut word));
                        }
                        if !letters.is_empty() {
                            word.push(Part::Text(letters.into()));
                        }
                    }
                }
                TextPiece::Control(control) => {
                    word.extend(parts(action(*control, toward), devices, context))
                }
                _ => {}
            }
        }
        words.push(word);
        RichText(words)
    }

    /// Draws it in lines that are centred on `area`'s height, smaller if that is needed to fit.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, style: TextStyle) {
        let mut scale = 1.0;
        let lines = loop {
            let lines = self.lines(area.w / scale, style);
            let widest = self.0.iter().map(|word| width(word, style)).fold(0.0, f32::max);
            if lines.len() as f32 * LEADING * scale <= area.h && widest * scale <= area.w {
                break lines;
            }
            scale *= SHRINK;
        };
        let first_y = -LEADING * (lines.len() - 1) as f32 / 2.0;
        canvas.placed(vec2(area.x, area.center().y), scale, |canvas| {
            for (index, line) in lines.iter().enumerate() {
                draw_line(canvas, line, first_y + index as f32 * LEADING, style);
            }
        });
    }

    fn lines(&self, max_width: f32, style: TextStyle) -> Vec<&[Word]> {
        let mut lines = Vec::new();
        let mut first = 0;
        let mut x = 0.0;
        for (index, word) in self.0.iter().enumerate() {
            if index > first && x + width(word, style) > max_width {
                lines.push(&self.0[first..index]);
                first = index;
                x = 0.0;
            }
            x += width(word, style) + style.measure(" ");
        }
        lines.push(&self.0[first..]);
        lines
    }
}

/// The text between two glyphs is drawn in one piece, so that it keeps its own spacing.
fn draw_line(canvas: &mut Canvas, line: &[Word], y: f32, style: TextStyle) {
    let mut x = 0.0;
    let mut text = String::new();
    for word in line {
        for part in word {
            match part {
                Part::Text(letters) => text.push_str(letters),
                Part::Glyph(glyph) => {
                    if !text.trim().is_empty() {
                        canvas.text(&text, vec2(x, y), style);
                    }
                    x += style.measure(&std::mem::take(&mut text));
                    x += icons::glyph(canvas, glyph, vec2(x, y));
                }
            }
        }
        text.push(' ');
    }
    if !text.trim().is_empty() {
        canvas.text(text.trim_end(), vec2(x, y), style);
    }
}

fn width(word: &Word, style: TextStyle) -> f32 {
    let width_of = |part: &Part| match part {
        Part::Text(text) => style.measure(text),
        Part::Glyph(glyph) => icons::glyph_width(glyph),
    };
    word.iter().map(width_of).sum()
}

fn action(control: Control, toward: Facing) -> Action {
    match (control, toward) {
        (Control::Forward, Facing::Right) | (Control::Back, Facing::Left) => Action::Right,
        (Control::Forward | Control::Back, _) => Action::Left,
        (Control::Up, _) => Action::Up,
        (Control::Down, _) => Action::Down,
        (Control::Light, _) => Action::Light,
        (Control::Medium, _) => Action::Medium,
        (Control::Heavy, _) => Action::Heavy,
        (Control::Special, _) => Action::Special,
        (Control::Throw, _) => Action::Throw,
        (Control::Parry, _) => Action::Parry,
        _ => Action::Rewind,
    }
}

/// The control of `action`. A chord that has none is shown as the buttons that make it.
fn parts(action: Action, devices: NamedDevices, context: &Context) -> Vec<Part> {
    let (device, controls) = (devices.of(action), &context.settings.controls);
    let glyph = |action| Part::Glyph(context.devices.action_glyph(device, action, controls));
    let is_bound = !context.devices.bindings(device, controls).controls(action).is_empty();
    if is_bound || action.is_direction() {
        return vec![glyph(action)];
    }
    let buttons = ATTACK_BUTTONS.into_iter().filter(|button| action.input().holds(button.input()));
    buttons.flat_map(|button| [Part::Text("+".into()), glyph(button)]).skip(1).collect()
}
