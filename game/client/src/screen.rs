//! The trait that every screen implements, and the transitions between screens.

use std::time::Instant;

use hindsight_art::Canvas;

use crate::context::Context;
use crate::input::{InputMode, Key, UiEvent};
use crate::screens::{FinishedMatch, OfferAnswer};
use crate::ui::{Band, Hint};

/// One screen of the game. None of these methods needs a window.
pub(crate) trait Screen {
    /// Its name, which goes in the window's title.
    fn name(&self) -> String;

    /// Called for each event while this screen is on top.
    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition;

    /// Whether `key` goes on acting while it is held, as one that steps through frames does.
    fn repeats(&self, _key: Key) -> bool {
        false
    }

    /// Called once a frame while this screen is on top.
    fn update(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Called once a frame in place of `update` while other screens cover this one. Any transition
    /// but [`Transition::Stay`] closes them.
    fn update_covered(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// The screen above has closed with this answer.
    fn resume(&mut self, _answer: Answer, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// The window's close button has been pressed. A screen with unsaved work may ask about that first.
    fn before_quit(&mut self, _context: &mut Context) -> Option<Transition> {
        None
    }

    /// Called once, however the screen goes away: the last chance to finish a file.
    fn close(&mut self, _context: &mut Context) {}

    /// The data files have changed, and `context` has the new ones.
    fn reload(&mut self, _context: &mut Context) {}

    /// Whether edits to the data must wait, and what a connection has brought must stay, until this
    /// screen has closed.
    fn freezes_data(&self) -> bool {
        false
    }

    /// When the next tick falls, if a player's match is running. The window draws just after ticks.
    fn next_tick(&self, _context: &Context) -> Option<Instant> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context);

    /// The controls to list along the bottom.
    fn hints(&self, context: &Context) -> Vec<Hint> {
        context.menu_hints()
    }

    /// What a live connection says along the top of the window, over any screen that covers it too.
    fn band(&self) -> Option<Band> {
        None
    }

    /// A second band under that one, for a fighter or rules on their way in or out.
    fn transfer_band(&self) -> Option<Band> {
        None
    }

    /// Whether leaving a mode that was opened over this screen comes back here, and not to the title.
    fn is_home(&self) -> bool {
        false
    }

    /// Whether this screen may be closed, with nothing lost, for a file or an invite that is dropped
    /// on the window.
    fn is_idle(&self) -> bool {
        false
    }

    /// How presses are turned into events while this screen is on top.
    fn input_mode(&self) -> InputMode {
        InputMode::Menu
    }

    /// Whether the screen below shows through.
    fn is_overlay(&self) -> bool {
        false
    }
}

/// A change to the stack of screens.
#[must_use]
pub(crate) enum Transition {
    Stay,
    /// Opens a screen over this one.
    Push(Box<dyn Screen>),
    /// Opens a screen instead of this one.
    Replace(Box<dyn Screen>),
    /// Closes this screen, with an answer for the one below.
    Pop(Answer),
    /// Closes whatever covers this screen.
    PopAbove,
    /// Closes everything down to the title screen, or to a screen that [`Screen::is_home`].
    PopToTitle,
    Quit,
}

impl Transition {
    pub(crate) const POP: Transition = Transition::Pop(Answer::None);

    pub(crate) fn push(screen: impl Screen + 'static) -> Transition {
        Transition::Push(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Transition {
        Transition::Replace(Box::new(screen))
    }
}

/// What a closing screen tells the one below.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    /// The screen was closed with nothing chosen.
    None,
    /// A dialog's question was answered with yes.
    Yes,
    /// What was typed.
    Text(String),
    /// Play the same match again.
    PlayAgain,
    /// Go on from a match that was won.
    Onward,
    /// Start the match that was being introduced.
    StartMatch,
    /// A match of the arcade ladder has ended like this.
    Finished(Box<FinishedMatch>),
    /// What to do with a fighter, or rules, that a connection offers.
    Offer(OfferAnswer),
    ChangeFighters,
    Leave,
}
