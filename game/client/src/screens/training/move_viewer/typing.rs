//! Typing a number into a cell of the panel.

use hindsight_editor::{Change, MoveChange, Number};

use super::MoveViewerScreen;
use super::status::Message;
use crate::context::Context;
use crate::input::{Key, Nav, UiEvent};

/// Longer than any number that the loader takes.
const MAX_LENGTH: usize = 8;

pub(super) struct Typing {
    pub(super) cell: usize,
    /// What has been typed. While that is nothing, the old value stands.
    pub(super) text: String,
    number: Number,
}

impl MoveViewerScreen {
    /// A cell that holds a word goes to its next one instead.
    pub(super) fn begin_typing(&mut self, cell: usize, context: &Context) {
        let Some(number) = self.number_in(cell) else { return };
        if number.is_choice() {
            let next = number.stepped(1);
            self.edit(&Change::Move(MoveChange::Number(number, next)), context);
        } else {
            self.typing = Some(Typing { cell, text: String::new(), number });
        }
    }

    fn number_in(&self, cell: usize) -> Option<Number> {
        Some(self.cells(self.shown.as_ref()?).into_iter().nth(cell)?.number)
    }

    /// Returns whether the event was used up. A click or a shortcut sets the number, and is not.
    pub(super) fn handle_typing(&mut self, event: &UiEvent, context: &Context) -> bool {
        let Some(typing) = &mut self.typing else { return false };
        match *event {
            UiEvent::Typed(letter @ ('0'..='9' | '-' | '+' | '.' | ','))
                if typing.text.len() < MAX_LENGTH =>
            {
                // Many keypads have a comma for the decimal point.
                typing.text.push(if letter == ',' { '.' } else { letter });
            }
            UiEvent::Key(Key::Backspace | Key::Delete, _) => _ = typing.text.pop(),
            UiEvent::Nav(Nav::Back, _) => self.typing = None,
            UiEvent::Nav(Nav::Confirm, _) => self.finish_typing(context),
            UiEvent::Nav(Nav::Extra, _) => {
                let cell = typing.cell;
                self.finish_typing(context);
                let is_typed =
                    |&next: &usize| self.number_in(next).is_none_or(|number| !number.is_choice());
                self.begin_typing((cell + 1..cell + 3).find(is_typed).unwrap_or(cell), context);
            }
            UiEvent::Hover(_) => return false,
            UiEvent::Key(_, modifiers) if !modifiers.command => {}
            UiEvent::Key(Key::LeftControl | Key::RightControl, _) => {}
            UiEvent::Click(_) | UiEvent::Key(..) | UiEvent::Wheel(_) => {
                self.finish_typing(context);
                return false;
            }
            _ => {}
        }
        true
    }

    pub(super) fn finish_typing(&mut self, context: &Context) {
        let Some(Typing { text, number, .. }) = self.typing.take() else { return };
        match text.parse() {
            Ok(value) => _ = self.edit(&Change::Move(MoveChange::Number(number, value)), context),
            Err(_) if text.is_empty() => {}
            Err(_) => {
                self.message =
                    Some(Message::Problem(format!("Not changed: {text} is not a number.")))
            }
        }
    }
}
