//! The chat's menu: quick lines, mute, and the rest of what a pad needs.
//!
//! It is a grid, so that it fits a strip as well as a column. Its cells are fixed when it opens, so a
//! line that arrives cannot move them under the cursor.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::Chat;

use super::PADDING;
use crate::input::{Nav, UiEvent};
use crate::ui::shapes::{pointer, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{MenuSound, Ui, wrap};

const QUICK_LINES: [&str; 8] = [
    "Good game!",
    "One more?",
    "Last one.",
    "Good luck!",
    "Nice one!",
    "Be right back.",
    "I'm back.",
    "Thanks, bye!",
];
/// How many cells are in sight at once.
const PAGE_CELLS: usize = 12;
const CELL_PITCH: f32 = 25.0;
const CELL_GAP: f32 = 3.0;
const LABEL_INSET: f32 = 7.0;
/// In a tall area the menu keeps to this many rows, and the log has the rest.
const MAX_ROWS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Say(&'static str),
    Type,
    Read,
    Mute { speaker: u32, name: String, is_muted: bool },
    ToggleChat,
    Close,
}

#[derive(Clone)]
enum Action {
    Choose(Choice),
    /// Shows these cells instead.
    Open(Vec<Cell>),
}

#[derive(Clone)]
struct Cell {
    label: String,
    action: Action,
}

impl Cell {
    fn new(label: impl Into<String>, choice: Choice) -> Cell {
        Cell { label: label.into(), action: Action::Choose(choice) }
    }
}

pub(super) struct ChatMenu {
    /// Down each column, and then across.
    cells: Vec<Cell>,
    cursor: usize,
}

/// With one other speaker this mutes them, and with more it lists them.
fn mute_cell(chat: &Chat) -> Option<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for speaker in chat.speakers() {
        let is_muted = !chat.is_muted(speaker.id);
        let label = format!("{} {}", if is_muted { "Mute" } else { "Unmute" }, speaker.name);
        let name = speaker.name.clone();
        cells.push(Cell::new(label, Choice::Mute { speaker: speaker.id, name, is_muted }));
    }
    if cells.len() <= 1 {
        return cells.pop();
    }
    Some(Cell { label: "Mute…".into(), action: Action::Open(cells) })
}

impl ChatMenu {
    pub(super) fn new(chat: &Chat, is_chat_on: bool) -> ChatMenu {
        if !is_chat_on {
            let cells = vec![Cell::new("Turn chat on", Choice::ToggleChat)];
            return ChatMenu { cells, cursor: 0 };
        }
        let mut cells = Vec::from(QUICK_LINES.map(|line| Cell::new(line, Choice::Say(line))));
        cells.push(Cell::new("Type a line", Choice::Type));
        cells.push(Cell::new("Scroll back", Choice::Read));
        cells.extend(mute_cell(chat));
        cells.push(Cell::new("Turn chat off", Choice::ToggleChat));
        ChatMenu { cells, cursor: 0 }
    }

    /// How many cells a column has, for a chat in `area`.
    fn rows(area: Rect) -> usize {
        (((area.h - 2.0 * PADDING.y) / CELL_PITCH) as usize).clamp(1, MAX_ROWS)
    }

    /// The index and the place of each cell on the cursor's page.
    fn places(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let rows = Self::rows(area);
        let width = (area.w - 2.0 * PADDING.x) / PAGE_CELLS.div_ceil(rows) as f32;
        let top = area.bottom() - PADDING.y - rows.min(self.cells.len()) as f32 * CELL_PITCH;
        let first = self.cursor - self.cursor % PAGE_CELLS;
        (first..self.cells.len()).take(PAGE_CELLS).map(move |index| {
            let (column, row) = ((index - first) / rows, (index - first) % rows);
            let x = area.x + PADDING.x + column as f32 * width;
            let cell = Rect::new(x, top + row as f32 * CELL_PITCH, width, CELL_PITCH);
            (index, cell.inset(CELL_GAP / 2.0))
        })
    }

    pub(super) fn handle(&mut self, event: &UiEvent, area: Rect, ui: &mut Ui) -> Option<Choice> {
        let (cursor, count) = (self.cursor, self.cells.len());
        let rows = Self::rows(area);
        // The last column may be short.
        let across = |step| {
            let column = wrap(cursor / rows, step, count.div_ceil(rows));
            (column * rows + cursor % rows).min(count - 1)
        };
        self.cursor = match *event {
            UiEvent::Nav(Nav::Up, _) => wrap(cursor, -1, count),
            UiEvent::Nav(Nav::Down, _) => wrap(cursor, 1, count),
            UiEvent::Nav(Nav::Left, _) => across(-1),
            UiEvent::Nav(Nav::Right, _) => across(1),
            UiEvent::Nav(Nav::Back, _) | UiEvent::Chat(_) => {
                ui.play(MenuSound::Back);
                return Some(Choice::Close);
            }
            UiEvent::Hover(at) | UiEvent::Click(at) => {
                self.places(area).find(|(_, place)| place.contains(at))?.0
            }
            _ => cursor,
        };
        if self.cursor != cursor {
            ui.play(MenuSound::Move);
        }
        if !matches!(event, UiEvent::Nav(Nav::Confirm, _) | UiEvent::Click(_)) {
            return None;
        }
        // A line that is said has a sound of its own, which tells whether it was sent.
        let action = self.cells[self.cursor].action.clone();
        if !matches!(action, Action::Choose(Choice::Say(_))) {
            ui.play(MenuSound::Accept);
        }
        match action {
            Action::Choose(choice) => Some(choice),
            Action::Open(cells) => {
                *self = ChatMenu { cells, cursor: 0 };
                None
            }
        }
    }

    /// Draws it at the bottom of `area`, and returns its top.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) -> f32 {
        let mut top = area.bottom();
        for (index, place) in self.places(area) {
            let cell = &self.cells[index];
            let (fill, ink) = match cell.action {
                _ if index == self.cursor => (GOLD, INK),
                Action::Choose(Choice::Say(_)) => (SURFACE, PAPER),
                _ => (INK, MUTED),
            };
            slanted_rect(canvas, place, fill);
            let style = LABEL.size(16.0).color(ink).fit(place.w - 2.0 * LABEL_INSET);
            canvas.text(&cell.label, vec2(place.x + LABEL_INSET, place.center().y), style);
            top = top.min(place.y - CELL_GAP);
        }
        if self.cells.len() > PAGE_CELLS {
            let at = vec2(area.right() - PADDING.x / 2.0, (top + area.bottom()) / 2.0);
            pointer(canvas, at, vec2(4.0, 0.0), GOLD);
        }
        top
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Device;

    #[test]
    fn a_pad_reaches_every_speaker_and_each_cell_stays_inside_a_strip_or_a_column() {
        let speakers = PAGE_CELLS as u32 + 2;
        let mut chat = Chat::default();
        for speaker in 0..speakers {
            chat.set_muted(speaker, "Bo", true);
        }
        for area in [Rect::new(0.0, 0.0, 980.0, 84.0), Rect::new(0.0, 0.0, 250.0, 270.0)] {
            let mut menu = ChatMenu::new(&chat, true);
            let mut press = |nav| {
                let choice =
                    menu.handle(&UiEvent::Nav(nav, Device::Pad(0)), area, &mut Ui::default());
                assert!(menu.places(area).any(|(index, _)| index == menu.cursor));
                let mut corners = menu.places(area).flat_map(|(_, place)| place.corners());
                assert!(corners.all(|corner| area.contains(corner)));
                choice
            };
            assert_eq!([Nav::Up, Nav::Up, Nav::Confirm].map(&mut press), [None, None, None]);
            for speaker in 0..speakers {
                let unmute = Choice::Mute { speaker, name: "Bo".into(), is_muted: false };
                assert_eq!(press(Nav::Confirm), Some(unmute));
                press(Nav::Down);
            }
        }
    }
}
