//! Adds the review's key to the message that ends a connection, so that an opponent who leaves at
//! once does not take the review with them.

use hindsight_art::Canvas;

use super::ReviewSource;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Screen, Transition};
use crate::screens::accepts_input_after_match;
use crate::ui::Hint;

/// Is `message` in every way, but that it offers the review if there is one.
pub(crate) struct ReviewOffer<S> {
    message: S,
    review: Option<ReviewSource>,
    age: f32,
}

impl<S: Screen> ReviewOffer<S> {
    pub(crate) fn new(message: S, review: Option<ReviewSource>) -> ReviewOffer<S> {
        ReviewOffer { message, review, age: 0.0 }
    }
}

impl<S: Screen> Screen for ReviewOffer<S> {
    fn name(&self) -> String {
        self.message.name()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let is_asked_for =
            ReviewSource::is_asked_for(event, context) && accepts_input_after_match(self.age);
        match &self.review {
            Some(review) if is_asked_for => review.open(context),
            _ => self.message.handle(event, context),
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.age += context.seconds();
        self.message.update(context)
    }

    /// The match may have had a fighter that lasts only for its connection.
    fn freezes_data(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.message.draw(canvas, context);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = self.message.hints(context);
        hints.extend(self.review.as_ref().map(|_| ReviewSource::hint(context)));
        hints
    }

    fn is_overlay(&self) -> bool {
        self.message.is_overlay()
    }
}
