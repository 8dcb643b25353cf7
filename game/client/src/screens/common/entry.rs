//! Asks for a line of text, with keys on screen for a player who holds a pad.

use hindsight_art::{Canvas, Rect, vec2};

use crate::input::{Device, Event, Key, Mode, Mods, Nav};
use crate::screen::{Answer, Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{highlight, panel, slab};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Sound, TextBox, backdrop, wrap};

const AREA: Rect = Rect::new(290.0, 110.0, 700.0, 460.0);
const BOX: Rect = Rect::new(330.0, 196.0, 620.0, 48.0);
const LETTERS: [&str; 4] = ["1234567890.", "qwertyuiop:", "asdfghjkl-_", "zxcvbnm[]@!"];
const COMMANDS: [(Cap, &str); 5] = [
    (Cap::Shift, "Shift"),
    (Cap::Letter(' '), "Space"),
    (Cap::Paste, "Paste"),
    (Cap::Erase, "Erase"),
    (Cap::Done, "Done"),
];

#[derive(Clone, Copy, PartialEq)]
enum Cap {
    Letter(char),
    Shift,
    Paste,
    Erase,
    Done,
}

/// Closes with [`Answer::Text`].
pub(crate) struct Entry {
    title: &'static str,
    text: TextBox,
    /// The row and column of the key under a pad's cursor.
    cursor: (usize, usize),
    is_shifted: bool,
}

impl Entry {
    pub(crate) fn new(title: &'static str, text: TextBox) -> Entry {
        Entry { title, text, cursor: (0, 0), is_shifted: false }
    }

    fn row(&self, row: usize) -> Vec<(Cap, String)> {
        let Some(letters) = LETTERS.get(row) else {
            return COMMANDS.map(|(cap, label)| (cap, label.into())).into();
        };
        let letters = if self.is_shifted { letters.to_uppercase() } else { letters.to_string() };
        letters.chars().map(|letter| (Cap::Letter(letter), letter.into())).collect()
    }

    /// Every key: its row and column, and where it is drawn.
    fn keys(&self) -> impl Iterator<Item = ((usize, usize), Rect)> {
        (0..=LETTERS.len()).flat_map(|row| {
            let count = self.row(row).len();
            let (pitch, y) = (BOX.w / count as f32, 270.0 + row as f32 * 55.0);
            (0..count).map(move |column| {
                (
                    (row, column),
                    Rect::new(BOX.x + column as f32 * pitch + 3.0, y, pitch - 6.0, 46.0),
                )
            })
        })
    }

    fn press(&mut self, cap: Cap, shell: &mut Shell) -> Go {
        shell.ui.play(if cap == Cap::Done { Sound::Accept } else { Sound::Move });
        match cap {
            Cap::Letter(letter) => _ = self.text.handle(&Event::Typed(letter), BOX, &mut shell.ui),
            Cap::Erase => {
                _ = self.text.handle(
                    &Event::Key(Key::Backspace, Mods::default()),
                    BOX,
                    &mut shell.ui,
                )
            }
            Cap::Shift => self.is_shifted ^= true,
            Cap::Paste => shell.ui.wants_paste = true,
            Cap::Done => return Go::Back(Answer::Text(self.text.text())),
        }
        Go::Stay
    }

    fn step(&mut self, down: i32, right: i32, shell: &mut Shell) {
        let (row, column) = self.cursor;
        let next = wrap(row, down, LETTERS.len() + 1);
        let (before, after) = (self.row(row).len(), self.row(next).len());
        self.cursor = (next, wrap((2 * column + 1) * after / (2 * before), right, after));
        shell.ui.play(Sound::Move);
    }
}

impl Screen for Entry {
    fn name(&self) -> String {
        self.title.into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if self.text.handle(event, BOX, &mut shell.ui) {
            return Go::Stay;
        }
        match *event {
            Event::Nav(Nav::Back, _) => return Go::BACK,
            Event::Nav(Nav::Confirm, Device::Keys(_)) => return self.press(Cap::Done, shell),
            Event::Nav(nav, Device::Pad(_)) => match nav {
                Nav::Up => self.step(-1, 0, shell),
                Nav::Down => self.step(1, 0, shell),
                Nav::Left => self.step(0, -1, shell),
                Nav::Right => self.step(0, 1, shell),
                Nav::Extra => return self.press(Cap::Erase, shell),
                _ => return self.press(self.row(self.cursor.0)[self.cursor.1].0, shell),
            },
            Event::Click(at) => {
                let clicked = self.keys().find(|(_, area)| area.contains(at));
                if let Some(((row, column), _)) = clicked {
                    return self.press(self.row(row)[column].0, shell);
                }
            }
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::dim(canvas, &shell.ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, shell.ui.entrance(0), 60.0, |canvas| {
                panel(canvas, AREA, RED);
                let title = DISPLAY.size(34.0).outline(3.0, INK);
                canvas.text(&self.title.to_uppercase(), vec2(BOX.x, 158.0), title);
                self.text.draw(canvas, BOX, true, &shell.ui);
                for ((row, column), area) in self.keys() {
                    let (cap, label) = self.row(row).swap_remove(column);
                    let is_lit = if shell.is_on_pad() {
                        (row, column) == self.cursor
                    } else {
                        cap == Cap::Done
                    };
                    if is_lit {
                        highlight(canvas, area)
                    } else {
                        slab(canvas, area, SLAB)
                    };
                    canvas.text(
                        &label,
                        area.center(),
                        CENTERED.color(if is_lit { INK } else { PAPER }),
                    );
                }
            });
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let cancel = shell.hint(Nav::Back, "Cancel");
        match shell.is_on_pad() {
            true => {
                vec![shell.hint(Nav::Confirm, "Press"), shell.hint(Nav::Extra, "Erase"), cancel]
            }
            false => vec![shell.hint(Nav::Confirm, "Done"), cancel],
        }
    }

    fn mode(&self) -> Mode {
        Mode::Typing
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
