//! The screen after an offline match: the result card, and a menu of what to do next.

use hindsight_art::Canvas;

use super::{AfterMatch, ResultCard};
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Answer, Screen, Transition};
use crate::screens::ReviewSource;
use crate::ui::{self, Hint, Menu, MenuAction, MenuSound, Row};

/// Closes with the answer of the row that is chosen. Going back only moves the cursor to the last
/// choice, which is the one that leaves. It adds a row of its own, for the review.
pub(crate) struct ResultsScreen {
    card: ResultCard,
    choices: Vec<(&'static str, Answer)>,
    /// Goes under a menu of three rows or fewer.
    footnote: &'static str,
    menu: Menu,
    age: f32,
    after_match: AfterMatch,
}

impl ResultsScreen {
    pub(crate) fn new(card: ResultCard, choices: Vec<(&'static str, Answer)>) -> ResultsScreen {
        ResultsScreen {
            menu: card.menu(),
            card,
            choices,
            footnote: "",
            age: 0.0,
            after_match: AfterMatch::default(),
        }
    }

    pub(crate) fn with_footnote(self, footnote: &'static str) -> ResultsScreen {
        ResultsScreen { footnote, ..self }
    }

    /// Each row has the index of its choice, and the review's has none. That comes just before the
    /// choice that leaves, but never first.
    fn rows(&self) -> Vec<Row<Option<usize>>> {
        let choices = self.choices.iter().enumerate();
        let mut rows: Vec<_> =
            choices.map(|(index, (label, _))| Row::button(Some(index), *label)).collect();
        rows.insert((rows.len() - 1).max(1), ReviewSource::row(None));
        rows
    }
}

impl Screen for ResultsScreen {
    fn name(&self) -> String {
        format!("Results: {}", self.card.headline())
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if !self.after_match.accepts(event, self.age) {
            return Transition::Stay;
        }
        if ReviewSource::is_asked_for(event, context) {
            return self.card.review.open(context);
        }
        let rows = self.rows();
        match self.menu.handle(event, &rows, &mut context.ui) {
            Some(MenuAction::Press(Some(index))) => {
                let (_, answer) = &self.choices[index];
                Transition::Pop(answer.clone())
            }
            Some(MenuAction::Press(None)) => self.card.review.open(context),
            Some(_) => {
                self.menu.select(rows.iter().rposition(|row| row.id().is_some()).unwrap_or(0));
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

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = context.menu_hints();
        hints.push(ReviewSource::hint(context));
        hints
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
