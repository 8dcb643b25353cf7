//! What every screen is: a state that handles events, moves on with time, and draws itself.

use hindsight_art::Canvas;

use crate::input::{Event, Mode};
use crate::shell::Shell;
use crate::ui::Hint;

/// One screen of the game. None of these methods needs a window.
pub(crate) trait Screen {
    /// Its name, which goes in the window's title.
    fn name(&self) -> String;

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go;

    /// Called once a frame while this screen is on top.
    fn update(&mut self, _shell: &mut Shell) -> Go {
        Go::Stay
    }

    /// Called once a frame instead while other screens cover it. Anything but [`Go::Stay`] closes them.
    fn update_covered(&mut self, _shell: &mut Shell) -> Go {
        Go::Stay
    }

    /// The screen above has closed with this answer.
    fn resume(&mut self, _answer: Answer, _shell: &mut Shell) -> Go {
        Go::Stay
    }

    /// Called once, however the screen goes away: the last chance to finish a file.
    fn close(&mut self, _shell: &mut Shell) {}

    /// The data files have changed, and `shell` has the new ones.
    fn reload(&mut self, _shell: &mut Shell) {}

    /// Whether edits to the data must wait until this screen has closed.
    fn freezes_data(&self) -> bool {
        false
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell);

    /// The controls to list along the bottom.
    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        shell.menu_hints()
    }

    fn mode(&self) -> Mode {
        Mode::Menu
    }

    /// Whether the screen below shows through.
    fn is_overlay(&self) -> bool {
        false
    }
}

/// Where a screen wants to go next.
#[must_use]
pub(crate) enum Go {
    Stay,
    /// Opens a screen over this one.
    Push(Box<dyn Screen>),
    /// Opens a screen instead of this one.
    Replace(Box<dyn Screen>),
    /// Closes this screen, with an answer for the one below.
    Back(Answer),
    /// Closes whatever covers this screen.
    Uncover,
    /// Closes everything down to the title screen.
    Title,
    Quit,
}

impl Go {
    pub(crate) const BACK: Go = Go::Back(Answer::None);

    pub(crate) fn push(screen: impl Screen + 'static) -> Go {
        Go::Push(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Go {
        Go::Replace(Box::new(screen))
    }
}

/// What a closing screen tells the one below.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    None,
    /// A dialog's question was answered with yes.
    Yes,
    Text(String),
    /// Play the same match again.
    Again,
    /// Go on to the next match.
    Next,
    ChangeFighters,
    Leave,
}
