//! Buttons side by side, for a question that must not be answered by accident. None has the cursor at
//! first, so confirming alone does nothing.

use hindsight_art::{Canvas, Rect};

use super::{MenuSound, Row, Ui};
use crate::input::{Nav, UiEvent};

const GAP: f32 = 14.0;

pub(crate) struct ButtonRow<Id> {
    area: Rect,
    /// The last is the one that says no.
    buttons: Vec<Row<Id>>,
    cursor: Option<usize>,
}

impl<Id: Copy> ButtonRow<Id> {
    pub(crate) fn new(area: Rect, buttons: Vec<Row<Id>>) -> ButtonRow<Id> {
        ButtonRow { area, buttons, cursor: None }
    }

    pub(crate) fn chosen(&self) -> Option<&Row<Id>> {
        self.buttons.get(self.cursor?)
    }

    fn button_area(&self, index: usize) -> Rect {
        let pitch = (self.area.w + GAP) / self.buttons.len() as f32;
        Rect { x: self.area.x + index as f32 * pitch, w: pitch - GAP, ..self.area }
    }

    /// Returns the button that `event` presses. Going back only moves the cursor to the last.
    pub(crate) fn handle(&mut self, event: &UiEvent, ui: &mut Ui) -> Option<Id> {
        let last = self.buttons.len() - 1;
        let cursor = match (event, self.cursor) {
            (UiEvent::Nav(Nav::Left | Nav::Right, _), None) => 0,
            (UiEvent::Nav(Nav::Left, _), Some(index)) => index.saturating_sub(1),
            (UiEvent::Nav(Nav::Right, _), Some(index)) => (index + 1).min(last),
            (UiEvent::Nav(Nav::Back, _), _) => last,
            (UiEvent::Nav(Nav::Confirm, _), Some(index)) => index,
            (UiEvent::Nav(Nav::Confirm, _), None) => {
                ui.play(MenuSound::Error);
                return None;
            }
            (&UiEvent::Hover(at) | &UiEvent::Click(at), _) => {
                (0..=last).find(|&index| self.button_area(index).contains(at))?
            }
            _ => return None,
        };
        let has_moved = self.cursor.replace(cursor) != Some(cursor);
        if matches!(event, UiEvent::Nav(Nav::Confirm, _) | UiEvent::Click(_)) {
            ui.play(MenuSound::Accept);
            return Some(self.buttons[cursor].id());
        }
        if has_moved {
            ui.play(MenuSound::Move);
        }
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, ui: &Ui) {
        for (index, button) in self.buttons.iter().enumerate() {
            let lit = if self.cursor == Some(index) { 1.0 } else { 0.0 };
            button.draw(canvas, self.button_area(index), lit, ui);
        }
    }
}
