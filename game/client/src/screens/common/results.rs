//! The screen after an offline match: the result card, and a menu of what to do next.

use hindsight_art::Canvas;

use super::ResultCard;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Answer, Screen, Transition};
use crate::ui::{self, Menu, MenuAction, MenuSound, Row};

/// Players are still pressing buttons when a match ends, so menus ignore input for this long.
const IGNORE_INPUT_SECONDS: f32 = 0.5;

/// Whether a menu that took the place of a match `age` seconds ago accepts input yet.
pub(crate) fn accepts_input_after_match(age: f32) -> bool {
    age >= IGNORE_INPUT_SECONDS
}

/// Closes with the answer of the row that is chosen. Going back only moves the cursor to the last
/// row, which is the one that leaves.
pub(crate) struct ResultsScreen {
    card: ResultCard,
    choices: Vec<(&'static str, Answer)>,
    /// Goes under a menu of two rows or fewer.
    footnote: &'static str,
    menu: Menu,
    age: f32,
}

impl ResultsScreen {
    pub(crate) fn new(card: ResultCard, choices: Vec<(&'static str, Answer)>) -> ResultsScreen {
        ResultsScreen { menu: card.menu(), card, choices, footnote: "", age: 0.0 }
    }

    pub(crate) fn with_footnote(self, footnote: &'static str) -> ResultsScreen {
        ResultsScreen { footnote, ..self }
    }

    fn rows(&self) -> Vec<Row<usize>> {
        self.choices
            .iter()
            .enumerate()
            .map(|(index, (label, _))| Row::button(index, *label))
            .collect()
    }
}

impl Screen for ResultsScreen {
    fn name(&self) -> String {
        format!("Results: {}", self.card.headline())
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if !accepts_input_after_match(self.age) {
            return Transition::Stay;
        }
        match self.menu.handle(event, &self.rows(), &mut context.ui) {
            Some(MenuAction::Press(index)) => {
                let (_, answer) = &self.choices[index];
                Transition::Pop(answer.clone())
            }
            Some(_) => {
                self.menu.select(self.choices.len() - 1);
                Transition::Stay
            }
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let lines_before = self.card.figures.lines_shown(self.age);
        self.age += context.seconds();
        if self.card.figures.lines_shown(self.age) > lines_before {
            context.ui.play(MenuSound::Move);
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.card.draw(canvas, &context.ui, context);
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &self.rows(), &context.ui);
            let shown = context.ui.entrance(4);
            canvas.faded(shown, |canvas| ResultCard::draw_footnote(canvas, self.footnote));
        });
    }
}
