//! Asks for a line of text, with keys on screen for a player who holds a pad.

use hindsight_art::{Canvas, Rect, vec2};

use crate::context::Context;
use crate::input::{Device, InputMode, Key, Modifiers, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::shapes::{highlight, panel, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, TextBox, backdrop, wrap};

const AREA: Rect = Rect::new(290.0, 110.0, 700.0, 460.0);
const BOX: Rect = Rect::new(330.0, 196.0, 620.0, 48.0);
const KEYS_TOP: f32 = 270.0;
const ROW_PITCH: f32 = 55.0;
const KEY_HEIGHT: f32 = 46.0;
const KEY_GAP: f32 = 6.0;
/// The rows of the on-screen keyboard. [`COMMANDS`] make one more row below them.
const LETTERS: [&str; 4] = ["1234567890.", "qwertyuiop:", "asdfghjkl-_", "zxcvbnm[]@!"];
const COMMANDS: [(OnScreenKey, &str); 5] = [
    (OnScreenKey::Shift, "Shift"),
    (OnScreenKey::Letter(' '), "Space"),
    (OnScreenKey::Paste, "Paste"),
    (OnScreenKey::Erase, "Erase"),
    (OnScreenKey::Done, "Done"),
];

/// A key of the on-screen keyboard.
#[derive(Clone, Copy, PartialEq)]
enum OnScreenKey {
    Letter(char),
    Shift,
    Paste,
    Erase,
    Done,
}

/// Where a key is on the on-screen keyboard.
#[derive(Clone, Copy, Default, PartialEq)]
struct KeyPosition {
    row: usize,
    column: usize,
}

/// Closes with [`Answer::Text`].
pub(crate) struct TextEntryScreen {
    title: &'static str,
    text: TextBox,
    /// The key under a pad's cursor.
    cursor: KeyPosition,
    is_shifted: bool,
}

impl TextEntryScreen {
    pub(crate) fn new(title: &'static str, text: TextBox) -> TextEntryScreen {
        TextEntryScreen { title, text, cursor: KeyPosition::default(), is_shifted: false }
    }

    /// The box, with whatever has been typed in it.
    pub(crate) fn into_text(self) -> TextBox {
        self.text
    }

    fn row(&self, row: usize) -> Vec<(OnScreenKey, String)> {
        let Some(letters) = LETTERS.get(row) else {
            return COMMANDS.map(|(key, label)| (key, label.into())).into();
        };
        let letters = if self.is_shifted { letters.to_uppercase() } else { letters.to_string() };
        letters.chars().map(|letter| (OnScreenKey::Letter(letter), letter.into())).collect()
    }

    /// The key at `position`, and its label.
    fn key(&self, position: KeyPosition) -> (OnScreenKey, String) {
        self.row(position.row).swap_remove(position.column)
    }

    /// Every key's position, and where it is drawn.
    fn keys(&self) -> Vec<(KeyPosition, Rect)> {
        let mut keys = Vec::new();
        for row in 0..=LETTERS.len() {
            let count = self.row(row).len();
            let pitch = BOX.w / count as f32;
            let y = KEYS_TOP + row as f32 * ROW_PITCH;
            for column in 0..count {
                let x = BOX.x + column as f32 * pitch + KEY_GAP / 2.0;
                keys.push((
                    KeyPosition { row, column },
                    Rect::new(x, y, pitch - KEY_GAP, KEY_HEIGHT),
                ));
            }
        }
        keys
    }

    fn press_at(&mut self, position: KeyPosition, context: &mut Context) -> Transition {
        let (key, _) = self.key(position);
        self.press(key, context)
    }

    fn press(&mut self, key: OnScreenKey, context: &mut Context) -> Transition {
        context.ui.play(if key == OnScreenKey::Done { MenuSound::Accept } else { MenuSound::Move });
        match key {
            OnScreenKey::Letter(letter) => {
                _ = self.text.handle(&UiEvent::Typed(letter), BOX, &mut context.ui)
            }
            OnScreenKey::Erase => {
                let backspace = UiEvent::Key(Key::Backspace, Modifiers::default());
                self.text.handle(&backspace, BOX, &mut context.ui);
            }
            OnScreenKey::Shift => self.is_shifted ^= true,
            OnScreenKey::Paste => context.ui.wants_paste = true,
            OnScreenKey::Done => return Transition::Pop(Answer::Text(self.text.text())),
        }
        Transition::Stay
    }

    fn step(&mut self, down: i32, right: i32, context: &mut Context) {
        let row = wrap(self.cursor.row, down, LETTERS.len() + 1);
        let old_length = self.row(self.cursor.row).len();
        let new_length = self.row(row).len();
        // Rows differ in length, so the cursor goes to the key that is under the middle of its old
        // one.
        let column = (2 * self.cursor.column + 1) * new_length / (2 * old_length);
        self.cursor = KeyPosition { row, column: wrap(column, right, new_length) };
        context.ui.play(MenuSound::Move);
    }
}

impl Screen for TextEntryScreen {
    fn name(&self) -> String {
        self.title.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.text.handle(event, BOX, &mut context.ui) {
            return Transition::Stay;
        }
        match *event {
            UiEvent::Nav(Nav::Back, _) => return Transition::POP,
            UiEvent::Nav(Nav::Confirm, Device::Keys(_)) => {
                return self.press(OnScreenKey::Done, context);
            }
            UiEvent::Nav(nav, Device::Pad(_)) => match nav {
                Nav::Up => self.step(-1, 0, context),
                Nav::Down => self.step(1, 0, context),
                Nav::Left => self.step(0, -1, context),
                Nav::Right => self.step(0, 1, context),
                Nav::Extra => return self.press(OnScreenKey::Erase, context),
                _ => return self.press_at(self.cursor, context),
            },
            UiEvent::Click(at) => {
                let clicked = self.keys().into_iter().find(|(_, area)| area.contains(at));
                if let Some((position, _)) = clicked {
                    return self.press_at(position, context);
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::dim(canvas, &context.ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, context.ui.entrance(0), 60.0, |canvas| {
                panel(canvas, AREA, RED);
                canvas.text(&self.title.to_uppercase(), vec2(BOX.x, 158.0), DIALOG_TITLE);
                self.text.draw(canvas, BOX, true, &context.ui);
                for (position, area) in self.keys() {
                    let (key, label) = self.key(position);
                    let is_highlighted = if context.is_on_pad() {
                        position == self.cursor
                    } else {
                        key == OnScreenKey::Done
                    };
                    if is_highlighted {
                        highlight(canvas, area)
                    } else {
                        slanted_rect(canvas, area, SURFACE)
                    };
                    canvas.text(
                        &label,
                        area.center(),
                        CENTERED.color(if is_highlighted { INK } else { PAPER }),
                    );
                }
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let cancel = context.hint(Nav::Back, "Cancel");
        if context.is_on_pad() {
            vec![context.hint(Nav::Confirm, "Press"), context.hint(Nav::Extra, "Erase"), cancel]
        } else {
            vec![context.hint(Nav::Confirm, "Done"), cancel]
        }
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Typing
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
