//! Two CPUs fighting for ever, on one stage after another: behind the title, or by themselves.

use hindsight_art::Canvas;
use hindsight_play::{Level, LocalMatch};
use hindsight_sim::Input;

use super::{LocalSetup, Player};
use crate::input::{Event, Nav};
use crate::screen::{Go, Screen};
use crate::screens::Arena;
use crate::shell::Shell;
use crate::ui::Hint;

pub(crate) struct Demo {
    game: LocalMatch,
    arena: Arena,
}

impl Demo {
    pub(crate) fn new(shell: &Shell) -> Demo {
        let roster = shell.assets.roster();
        let first = fastrand::usize(..roster.len());
        let second = first + fastrand::usize(1..roster.len().max(2));
        let fighters = [first, second].map(|place| roster[place % roster.len()].id.clone());
        let mut setup = LocalSetup::new(fighters, [Player::Cpu(Level::Hard); 2], shell);
        setup.chosen.options = shell.assets.library().rules().options;
        let (game, arena) = setup.start(false, shell);
        Demo { game, arena }
    }

    /// Moves on by a frame, with or without sound.
    pub(crate) fn play(&mut self, is_heard: bool, shell: &mut Shell) {
        if self.game.game().outcome().is_some() {
            *self = Demo::new(shell);
        }
        self.arena.is_heard = is_heard;
        self.game.update(shell.elapsed, |_| Input::NEUTRAL);
        self.arena.update(&self.game.render_frame(), &self.game.cues(), shell);
    }

    /// Without health bars or call-outs.
    pub(crate) fn draw_bare(&mut self, canvas: &mut Canvas, shell: &Shell) {
        self.arena.draw_bare(canvas, shell);
    }
}

impl Screen for Demo {
    fn name(&self) -> String {
        "Demonstration".into()
    }

    fn handle(&mut self, event: &Event, _shell: &mut Shell) -> Go {
        if matches!(event, Event::Nav(Nav::Back | Nav::Confirm, _) | Event::Click(_)) {
            Go::BACK
        } else {
            Go::Stay
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.play(true, shell);
        Go::Stay
    }

    fn reload(&mut self, shell: &mut Shell) {
        *self = Demo::new(shell);
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        self.arena.draw(canvas, shell);
    }

    fn hints(&self, _shell: &Shell) -> Vec<Hint> {
        Vec::new()
    }
}
