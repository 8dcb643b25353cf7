//! One line of editable text, with a cursor, a selection and the clipboard.

use std::ops::Range;

use hindsight_art::{Canvas, Rect, TextStyle, vec2};
use hindsight_data::safe_characters;

use super::theme::*;
use super::{Sound, Ui};
use crate::input::{Event, Key, Mods};

const STYLE: TextStyle = STRONG.size(21.0);
const PADDING: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct TextBox {
    characters: Vec<char>,
    cursor: usize,
    /// The other end of the selection: at the cursor when nothing is selected.
    anchor: usize,
    limit: usize,
    placeholder: &'static str,
    is_secret: bool,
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

    pub(crate) fn text(&self) -> String {
        self.characters.iter().collect()
    }

    /// Replaces the text and selects it, so that typing starts afresh.
    pub(crate) fn set(&mut self, text: &str) {
        self.characters = safe_characters(text).take(self.limit).collect();
        (self.anchor, self.cursor) = (0, self.characters.len());
    }

    /// Acts on an event, for a box drawn in `area`. Returns whether it was the box's.
    pub(crate) fn handle(&mut self, event: &Event, area: Rect, ui: &mut Ui) -> bool {
        match *event {
            Event::Typed(character) => self.insert(&character.to_string(), ui),
            // What is copied from a chat often brings a line break or spaces along.
            Event::Pasted(ref text) => self.insert(text.trim().lines().next().unwrap_or(""), ui),
            Event::Key(key, mods) => self.press(key, mods, ui),
            Event::Click(at) if area.contains(at) => {
                let place = self.place_at(at.x, area);
                let is_double = place == self.cursor && ui.time - self.touched_at < 0.35;
                (self.anchor, self.cursor) =
                    if is_double { (0, self.characters.len()) } else { (place, place) };
            }
            Event::Drag(at) if (area.y..area.bottom()).contains(&at.y) => {
                self.cursor = self.place_at(at.x, area);
            }
            _ => return false,
        }
        self.touched_at = ui.time;
        true
    }

    fn selection(&self) -> Range<usize> {
        self.cursor.min(self.anchor)..self.cursor.max(self.anchor)
    }

    fn insert(&mut self, text: &str, ui: &mut Ui) {
        let typed: Vec<char> = safe_characters(text).take(self.limit + 1).collect();
        if self.characters.len() - self.selection().len() + typed.len() > self.limit {
            ui.play(Sound::Error);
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

    fn press(&mut self, key: Key, mods: Mods, ui: &mut Ui) {
        let selection = self.selection();
        let collapses = !selection.is_empty() && !mods.shift;
        let place = match key {
            Key::A if mods.command => {
                return (self.anchor, self.cursor) = (0, self.characters.len());
            }
            Key::V if mods.command => return ui.wants_paste = true,
            Key::Insert if mods.shift => return ui.wants_paste = true,
            Key::C | Key::X if mods.command && !selection.is_empty() && !self.is_secret => {
                ui.copied = Some(self.characters[selection].iter().collect());
                if key == Key::X {
                    self.replace_selection(&[]);
                }
                return;
            }
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    self.cursor = self.neighbour(key == Key::Delete, mods.command);
                }
                return self.replace_selection(&[]);
            }
            Key::Left if collapses => selection.start,
            Key::Right if collapses => selection.end,
            Key::Left | Key::Right => self.neighbour(key == Key::Right, mods.command),
            Key::Home => 0,
            Key::End => self.characters.len(),
            _ => return,
        };
        self.cursor = place;
        if !mods.shift {
            self.anchor = place;
        }
    }

    /// The place one character, or one word, from the cursor.
    fn neighbour(&self, is_forward: bool, by_word: bool) -> usize {
        let reach = |characters: &mut dyn Iterator<Item = &char>| {
            let mut is_in_word = false;
            let word = characters.take_while(|character| {
                let has_ended = is_in_word && !character.is_alphanumeric();
                is_in_word = character.is_alphanumeric();
                !has_ended
            });
            word.take(if by_word { usize::MAX } else { 1 }).count()
        };
        let (before, after) = self.characters.split_at(self.cursor);
        match is_forward {
            true => self.cursor + reach(&mut after.iter()),
            false => self.cursor - reach(&mut before.iter().rev()),
        }
    }

    fn shown(&self, count: usize) -> String {
        self.characters[..count].iter().map(|&c| if self.is_secret { '•' } else { c }).collect()
    }

    fn offset(&self, place: usize) -> f32 {
        STYLE.measure(&self.shown(place))
    }

    /// Where the text begins: scrolled, if need be, to keep the cursor in sight.
    fn start(&self, area: Rect) -> f32 {
        area.x + PADDING - (self.offset(self.cursor) - (area.w - 2.0 * PADDING)).max(0.0)
    }

    fn place_at(&self, x: f32, area: Rect) -> usize {
        let x = x - self.start(area);
        (0..=self.characters.len())
            .min_by_key(|&place| (self.offset(place) - x).abs() as u32)
            .unwrap_or(0)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, has_focus: bool, ui: &Ui) {
        canvas.rounded(area, 4.0, INK);
        canvas.frame(area, 4.0, 1.5, if has_focus { PAPER } else { EDGE });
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
            canvas.text(&self.shown(self.characters.len()), start, STYLE);
            if has_focus && (ui.time - self.touched_at).fract() < 0.6 {
                canvas.rect(span(self.cursor, 2.0), SUN);
            }
        });
    }
}
