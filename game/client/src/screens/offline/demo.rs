//! Two CPUs fighting for ever, on one stage after another: behind the title, or by themselves.

use hindsight_art::Canvas;
use hindsight_play::{LocalMatch, Skill};
use hindsight_sim::Input;

use super::{LocalSetup, PlayerKind};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::MatchPresenter;
use crate::ui::Hint;

pub(crate) struct DemoScreen {
    game: LocalMatch,
    presenter: MatchPresenter,
}

impl DemoScreen {
    pub(crate) fn new(context: &Context) -> DemoScreen {
        let roster = context.assets.roster();
        let first = fastrand::usize(..roster.len());
        // The second differs from the first, unless the roster has only one fighter.
        let second = first + fastrand::usize(1..roster.len().max(2));
        let fighters = [first, second].map(|index| roster[index % roster.len()].id.clone());
        let mut setup = LocalSetup::new(fighters, [PlayerKind::Cpu(Skill::Hard); 2], context);
        setup.chosen.options = context.assets.library().rules().options;
        let (game, presenter) = setup.start(false, context);
        DemoScreen { game, presenter }
    }

    /// Moves on by a frame, with or without sound.
    pub(crate) fn play(&mut self, is_audible: bool, context: &mut Context) {
        if self.game.game().outcome().is_some() {
            *self = DemoScreen::new(context);
        }
        self.presenter.is_audible = is_audible;
        self.game.update(context.elapsed, |_| Input::NEUTRAL);
        self.presenter.update(&self.game.render_frame(), &self.game.cues(), context);
    }

    /// Draws the match without health bars or call-outs.
    pub(crate) fn draw_without_hud(&mut self, canvas: &mut Canvas, context: &Context) {
        self.presenter.draw_without_hud(canvas, context);
    }
}

impl Screen for DemoScreen {
    fn name(&self) -> String {
        "Demonstration".into()
    }

    fn handle(&mut self, event: &UiEvent, _context: &mut Context) -> Transition {
        if matches!(event, UiEvent::Nav(Nav::Back | Nav::Confirm, _) | UiEvent::Click(_)) {
            Transition::POP
        } else {
            Transition::Stay
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.play(true, context);
        Transition::Stay
    }

    fn reload(&mut self, context: &mut Context) {
        *self = DemoScreen::new(context);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.presenter.draw(canvas, context);
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        Vec::new()
    }
}
