//! A column of rows with a cursor, for keyboard, pad and mouse.
//!
//! A menu keeps only its cursor. Its screen makes the rows afresh from its own state whenever they
//! are needed, so that the two cannot disagree.

use hindsight_art::{Canvas, Rect, Vec2, vec2};

use super::row::{Value, slider_track, text_area, value_area};
use super::shapes::{diamond, pointer};
use super::theme::*;
use super::{MenuSound, Row, Ui, ease_out, slide, wrap};
use crate::input::{Nav, UiEvent};

/// A row is this fraction of the distance between rows tall. The rest is the gap.
const ROW_FILL: f32 = 0.86;
/// The mouse hits a row from this far outside it, so that the gaps are not dead.
const ROW_SLOP: f32 = 3.0;
/// A slider's track is thin, so a click this far from it still grabs it.
const SLIDER_SLOP: f32 = 14.0;
/// A choice's left arrow can be clicked from this far left of its value.
const ARROW_SLOP: f32 = 12.0;
/// How long the highlight takes to grow on the row that the cursor has reached.
const HIGHLIGHT_SECONDS: f32 = 0.14;

/// What the player did with a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MenuAction<Id> {
    Press(Id),
    /// Turned a choice or a slider by one step: -1 or 1.
    Step(Id, i32),
    /// Dragged a slider to a share of its length.
    Slide(Id, f32),
    Back,
}

#[derive(Clone, Debug)]
pub(crate) struct Menu {
    area: Rect,
    /// The distance from the top of one row to the top of the next.
    pitch: f32,
    /// Each row sits this far right of the one below.
    stagger: f32,
    cursor: usize,
    /// The first row in sight.
    top: usize,
    /// The [`Ui::time`] at which the cursor last moved.
    moved_at: f32,
    is_sliding: bool,
}

impl Menu {
    /// A menu in `area`, with rows `pitch` apart. It scrolls if they do not all fit.
    pub(crate) fn new(area: Rect, pitch: f32) -> Menu {
        Menu { area, pitch, stagger: 0.0, cursor: 0, top: 0, moved_at: -1.0, is_sliding: false }
    }

    /// Shifts each row sideways, so that the menu's edges lean as the panels do.
    pub(crate) fn leaning(self) -> Menu {
        Menu { stagger: self.pitch * LEAN, ..self }
    }

    pub(crate) fn cursor(&self) -> usize {
        self.cursor
    }

    /// Moves the cursor without a sound, and scrolls to it.
    pub(crate) fn select(&mut self, index: usize) {
        self.cursor = index;
        self.top = self.top.clamp((index + 1).saturating_sub(self.capacity()), index);
    }

    pub(crate) fn chosen<Id: Copy>(&self, rows: &[Row<Id>]) -> Option<Id> {
        rows.get(self.cursor).map(|row| row.id)
    }

    /// Where the chosen row keeps its text box.
    pub(crate) fn text_area(&self) -> Rect {
        text_area(self.row_area(self.cursor))
    }

    /// Each row that is visible, and where it is.
    pub(crate) fn rows_in_sight<'a, Id>(
        &self,
        rows: &'a [Row<Id>],
    ) -> impl Iterator<Item = (&'a Row<Id>, Rect)> {
        let visible = rows.iter().enumerate().skip(self.top).take(self.capacity());
        visible.map(|(index, row)| (row, self.row_area(index)))
    }

    /// How many rows are visible at once.
    fn capacity(&self) -> usize {
        ((self.area.h / self.pitch) as usize).max(1)
    }

    fn row_area(&self, index: usize) -> Rect {
        let row = index as f32 - self.top as f32;
        let (x, y) = (self.area.x - row * self.stagger, self.area.y + row * self.pitch);
        Rect::new(x, y, self.area.w, self.pitch * ROW_FILL)
    }

    fn row_at(&self, point: Vec2, count: usize) -> Option<usize> {
        (self.top..count)
            .take(self.capacity())
            .find(|&row| self.row_area(row).inset(-ROW_SLOP).contains(point))
    }

    fn move_to(&mut self, index: usize, ui: &mut Ui) {
        if index != self.cursor {
            self.select(index);
            self.moved_at = ui.time;
            ui.play(MenuSound::Move);
        }
    }

    pub(crate) fn handle<Id: Copy>(
        &mut self,
        event: &UiEvent,
        rows: &[Row<Id>],
        ui: &mut Ui,
    ) -> Option<MenuAction<Id>> {
        let last = rows.len().saturating_sub(1);
        // The screen may have fewer rows than it had at the last event.
        self.top = self.top.min(rows.len().saturating_sub(self.capacity()));
        self.select(self.cursor.min(last));
        match *event {
            UiEvent::Nav(Nav::Back, _) => {
                ui.play(MenuSound::Back);
                return Some(MenuAction::Back);
            }
            UiEvent::Nav(Nav::Up, _) => self.move_to(wrap(self.cursor, -1, rows.len()), ui),
            UiEvent::Nav(Nav::Down, _) => self.move_to(wrap(self.cursor, 1, rows.len()), ui),
            UiEvent::Wheel(turn) if turn > 0.0 => self.move_to(self.cursor.saturating_sub(1), ui),
            UiEvent::Wheel(turn) if turn < 0.0 => self.move_to((self.cursor + 1).min(last), ui),
            UiEvent::Hover(at) | UiEvent::Click(at) => {
                self.is_sliding = false;
                let row = self.row_at(at, rows.len())?;
                // A passing mouse must not take the keyboard away from a text box.
                let is_typing = matches!(rows[self.cursor].value, Value::Text(_));
                if !is_typing || matches!(event, UiEvent::Click(_)) {
                    self.move_to(row, ui);
                }
            }
            _ => {}
        }
        let row = rows.get(self.cursor)?;
        let action = self.operate(event, row)?;
        if !row.is_enabled {
            ui.play(MenuSound::Error);
            return None;
        }
        match action {
            MenuAction::Press(_) => ui.play(MenuSound::Accept),
            MenuAction::Step(..) => ui.play(MenuSound::Move),
            MenuAction::Slide(..) | MenuAction::Back => {}
        }
        Some(action)
    }

    /// What `event` does to the chosen row.
    fn operate<Id: Copy>(&mut self, event: &UiEvent, row: &Row<Id>) -> Option<MenuAction<Id>> {
        let id = row.id;
        let area = self.row_area(self.cursor);
        let track = slider_track(area);
        let share = |at: &Vec2| ((at.x - track.x) / track.w).clamp(0.0, 1.0);
        Some(match (event, &row.value) {
            (UiEvent::Nav(Nav::Left, _), Value::Choice(_) | Value::Slider(..)) => {
                MenuAction::Step(id, -1)
            }
            (UiEvent::Nav(Nav::Right, _), Value::Choice(_) | Value::Slider(..)) => {
                MenuAction::Step(id, 1)
            }
            (UiEvent::Nav(Nav::Confirm, _), Value::Choice(_)) => MenuAction::Step(id, 1),
            (UiEvent::Click(at), Value::Choice(_)) => {
                let value = value_area(area);
                let is_on_left = (value.x - ARROW_SLOP..value.center().x).contains(&at.x);
                MenuAction::Step(id, if is_on_left { -1 } else { 1 })
            }
            (UiEvent::Click(at), Value::Slider(..)) if track.inset(-SLIDER_SLOP).contains(*at) => {
                self.is_sliding = true;
                MenuAction::Slide(id, share(at))
            }
            (UiEvent::Drag(at), Value::Slider(..)) if self.is_sliding => {
                MenuAction::Slide(id, share(at))
            }
            (_, Value::Slider(..)) | (UiEvent::Click(_), Value::Text(_)) => return None,
            (UiEvent::Nav(Nav::Confirm, _) | UiEvent::Click(_), _) => MenuAction::Press(id),
            _ => return None,
        })
    }

    pub(crate) fn draw<Id>(&self, canvas: &mut Canvas, rows: &[Row<Id>], ui: &Ui) {
        let cursor = self.cursor.min(rows.len().saturating_sub(1));
        for (index, row) in rows.iter().enumerate().skip(self.top).take(self.capacity()) {
            let lit = if index == cursor {
                ease_out(0.2 + (ui.time - self.moved_at) / HIGHLIGHT_SECONDS)
            } else {
                0.0
            };
            slide(canvas, ui.entrance(1 + index - self.top), -90.0, |canvas| {
                row.draw(canvas, self.row_area(index), lit, ui);
            });
        }
        let x = self.area.center().x;
        if self.top > 0 {
            pointer(canvas, vec2(x, self.area.y - 9.0), vec2(0.0, -7.0), GOLD);
        }
        if self.top + self.capacity() < rows.len() {
            let y = self.area.y + self.capacity() as f32 * self.pitch + 4.0;
            pointer(canvas, vec2(x, y), vec2(0.0, 7.0), GOLD);
        }
    }

    /// Draws the chosen row's help text, from `at` and no wider than `width`.
    pub(crate) fn draw_help<Id>(
        &self,
        canvas: &mut Canvas,
        rows: &[Row<Id>],
        at: Vec2,
        width: f32,
    ) {
        if let Some(row) = rows.get(self.cursor).filter(|row| !row.help.is_empty()) {
            diamond(canvas, at + vec2(6.0, 0.0), 6.0, GOLD);
            canvas.text(&row.help, at + vec2(22.0, 0.0), BODY.color(PAPER).fit(width - 22.0));
        }
    }
}
