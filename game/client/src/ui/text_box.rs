//! One line of editable text, with a cursor, a selection and the clipboard.

use std::ops::Range;

use hindsight_art::{Canvas, Rect, TextStyle, vec2};
use hindsight_data::safe_characters;

use super::shapes::{leaning, slanted_rect};
use super::theme::*;
use super::{MenuSound, Ui};
use crate::input::{Key, Modifiers, UiEvent};

const STYLE: TextStyle = STRONG.size(21.0);
const PADDING: f32 = 12.0;
/// A second click at the same place within this time selects everything.
const DOUBLE_CLICK_SECONDS: f32 = 0.35;
/// The cursor blinks once a second, and is visible for this much of it.
const BLINK_ON_SECONDS: f32 = 0.6;

/// Gives what is to replace all of a box's text, if it knows the text that was pasted.
pub(crate) type PasteReader = fn(&str) -> Option<String>;

#[derive(Clone, Debug, Default)]
pub(crate) struct TextBox {
    characters: Vec<char>,
    cursor: usize,
    /// The other end of the selection: at the cursor when nothing is selected.
    anchor: usize,
    limit: usize,
    placeholder: &'static str,
    is_secret: bool,
    read_paste: Option<PasteReader>,
    /// The [`Ui::time`] of the last edit or click.
    touched_at: f32,
}

impl TextBox {
    /// Holds at most `limit` characters, and shows `placeholder` while it holds none.
    pub(crate) fn new(text: &str, limit: usize, placeholder: &'static str) -> TextBox {
        let mut new = TextBox { limit, placeholder, ..TextBox::default() };
        new.set(text);
        new
    }

    /// Shows dots, for a password.
    pub(crate) fn secret(self) -> TextBox {
        TextBox { is_secret: true, ..self }
    }

    pub(crate) fn reading_pastes(self, read: PasteReader) -> TextBox {
        TextBox { read_paste: Some(read), ..self }
    }

    pub(crate) fn text(&self) -> String {
        self.characters.iter().collect()
    }

    /// Replaces the text and selects it, so that typing starts afresh.
    pub(crate) fn set(&mut self, text: &str) {
        self.characters = safe_characters(text).take(self.limit).collect();
        self.select_all();
    }

    fn select_all(&mut self) {
        self.anchor = 0;
        self.cursor = self.characters.len();
    }

    /// Acts on an event, for a box drawn in `area`. Returns whether the box used it.
    pub(crate) fn handle(&mut self, event: &UiEvent, area: Rect, ui: &mut Ui) -> bool {
        match *event {
            UiEvent::Typed(character) => self.insert(&character.to_string(), ui),
            UiEvent::Pasted(ref text) => self.paste(text, ui),
            UiEvent::Key(key, modifiers) => self.press(key, modifiers, ui),
            UiEvent::Click(at) if area.contains(at) => {
                let position = self.position_at(at.x, area);
                let is_double =
                    position == self.cursor && ui.time - self.touched_at < DOUBLE_CLICK_SECONDS;
                if is_double {
                    self.select_all();
                } else {
                    self.move_cursor(position, false);
                }
            }
            UiEvent::Drag(at) if (area.y..area.bottom()).contains(&at.y) => {
                self.cursor = self.position_at(at.x, area);
            }
            _ => return false,
        }
        self.touched_at = ui.time;
        true
    }

    fn selection(&self) -> Range<usize> {
        self.cursor.min(self.anchor)..self.cursor.max(self.anchor)
    }

    fn paste(&mut self, text: &str, ui: &mut Ui) {
        match self.read_paste.and_then(|read| read(text)) {
            Some(whole) => self.set(&whole),
            // What is copied from a chat often brings a line break or spaces along.
            None => self.insert(text.trim().lines().next().unwrap_or(""), ui),
        }
    }

    fn insert(&mut self, text: &str, ui: &mut Ui) {
        let typed: Vec<char> = safe_characters(text).take(self.limit + 1).collect();
        if self.characters.len() - self.selection().len() + typed.len() > self.limit {
            ui.play(MenuSound::Error);
            ui.notices.warn(format!("This box holds at most {} characters.", self.limit));
        } else if !typed.is_empty() {
            self.replace_selection(&typed);
        }
    }

    fn replace_selection(&mut self, with: &[char]) {
        let selection = self.selection();
        self.cursor = selection.start + with.len();
        self.anchor = self.cursor;
        self.characters.splice(selection, with.iter().copied());
    }

    fn press(&mut self, key: Key, modifiers: Modifiers, ui: &mut Ui) {
        let selection = self.selection();
        // An arrow without Shift ends a selection, and leaves the cursor at that end of it.
        let collapses = !selection.is_empty() && !modifiers.shift;
        match key {
            Key::A if modifiers.command => self.select_all(),
            Key::V if modifiers.command => ui.wants_paste = true,
            Key::Insert if modifiers.shift => ui.wants_paste = true,
            Key::C | Key::X if modifiers.command && !selection.is_empty() && !self.is_secret => {
                ui.copied = Some(self.characters[selection].iter().collect());
                if key == Key::X {
                    self.replace_selection(&[]);
                }
            }
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    self.cursor = self.neighbour(key == Key::Delete, modifiers.command);
                }
                self.replace_selection(&[]);
            }
            Key::Left if collapses => self.move_cursor(selection.start, false),
            Key::Right if collapses => self.move_cursor(selection.end, false),
            Key::Left | Key::Right => {
                let position = self.neighbour(key == Key::Right, modifiers.command);
                self.move_cursor(position, modifiers.shift);
            }
            Key::Home => self.move_cursor(0, modifiers.shift),
            Key::End => self.move_cursor(self.characters.len(), modifiers.shift),
            _ => {}
        }
    }

    fn move_cursor(&mut self, position: usize, extends_selection: bool) {
        self.cursor = position;
        if !extends_selection {
            self.anchor = position;
        }
    }

    /// The position one character, or one word, from the cursor.
    fn neighbour(&self, is_forward: bool, by_word: bool) -> usize {
        let (before, after) = self.characters.split_at(self.cursor);
        let max_step = if by_word { usize::MAX } else { 1 };
        if is_forward {
            self.cursor + word_length(after.iter()).min(max_step)
        } else {
            self.cursor - word_length(before.iter().rev()).min(max_step)
        }
    }

    /// The first `count` characters as they are drawn, which is as dots in a password.
    fn shown(&self, count: usize) -> String {
        self.characters[..count].iter().map(|&c| if self.is_secret { '•' } else { c }).collect()
    }

    /// How far a position is from the start of the text, in page units.
    fn offset(&self, position: usize) -> f32 {
        STYLE.measure(&self.shown(position))
    }

    /// Where the text begins: scrolled, if need be, to keep the cursor in sight.
    fn start(&self, area: Rect) -> f32 {
        area.x + PADDING - (self.offset(self.cursor) - (area.w - 2.0 * PADDING)).max(0.0)
    }

    fn position_at(&self, x: f32, area: Rect) -> usize {
        let x = x - self.start(area);
        (0..=self.characters.len())
            .min_by_key(|&position| (self.offset(position) - x).abs() as u32)
            .unwrap_or(0)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, has_focus: bool, ui: &Ui) {
        slanted_rect(canvas, area, INK);
        canvas.stroke_closed(&leaning(area), 1.5, if has_focus { PAPER } else { EDGE });
        let start =
            vec2(if has_focus { self.start(area) } else { area.x + PADDING }, area.center().y);
        let span =
            |from, width| Rect::new(start.x + self.offset(from), start.y - 12.0, width, 24.0);
        canvas.clipped(area.inset(3.0), |canvas| {
            let selection = self.selection();
            if has_focus && !selection.is_empty() {
                let width = self.offset(selection.end) - self.offset(selection.start);
                canvas.rect(span(selection.start, width), BLUE.fade(0.6));
            }
            if self.characters.is_empty() {
                canvas.text(self.placeholder, start + vec2(4.0, 0.0), BODY.size(17.0).color(FAINT));
            }
            // Long text scrolls while it is being edited, and otherwise shrinks to fit.
            let style = if has_focus { STYLE } else { STYLE.fit(area.w - 2.0 * PADDING) };
            canvas.text(&self.shown(self.characters.len()), start, style);
            if has_focus && (ui.time - self.touched_at).fract() < BLINK_ON_SECONDS {
                canvas.rect(span(self.cursor, 2.0), SUN);
            }
        });
    }
}

/// How many characters there are up to the end of the first word, with any separators before it.
fn word_length<'a>(characters: impl Iterator<Item = &'a char> + Clone) -> usize {
    let separators = characters.clone().take_while(|letter| !letter.is_alphanumeric()).count();
    let letters = characters.skip(separators).take_while(|letter| letter.is_alphanumeric()).count();
    separators + letters
}
