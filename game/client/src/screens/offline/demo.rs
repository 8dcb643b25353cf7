//! Two CPUs fighting for ever, on one stage after another: behind the title, or by themselves.

use hindsight_art::Canvas;
use hindsight_play::{LocalMatch, Skill};
use hindsight_sim::Input;

use super::{LocalSetup, PlayerKind};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{Margins, MatchPresenter};
use crate::ui::Hint;

/// Deals ids in a random order, and all of them before any comes again.
#[derive(Default)]
struct Deck(Vec<String>);

impl Deck {
    /// The next of `all`, which is not `other` unless there is nothing else.
    fn deal(&mut self, all: &[String], other: Option<&String>) -> String {
        if self.0.is_empty() {
            self.0 = all.to_vec();
            fastrand::shuffle(&mut self.0);
        }
        let index = self.0.iter().position(|id| Some(id) != other).unwrap_or(0);
        self.0.remove(index)
    }
}

/// Chooses the matches, so that every fighter and every stage has a turn.
#[derive(Default)]
struct Schedule {
    fighters: Deck,
    stages: Deck,
    /// Whether a match is a single round.
    is_brief: bool,
}

impl Schedule {
    fn next_setup(&mut self, context: &Context) -> LocalSetup {
        let roster: Vec<String> =
            context.assets.roster().iter().map(|fighter| fighter.id.clone()).collect();
        let first = self.fighters.deal(&roster, None);
        let second = self.fighters.deal(&roster, Some(&first));
        let mut setup =
            LocalSetup::new([first, second], [PlayerKind::Cpu(Skill::Hard); 2], context);
        setup.chosen.stage = self.stages.deal(&context.assets.scenic_stages(), None);
        setup.chosen.options = context.assets.library().rules().options;
        if self.is_brief {
            setup.chosen.options.rounds = 1;
        }
        setup
    }
}

pub(crate) struct DemoScreen {
    schedule: Schedule,
    game: LocalMatch,
    presenter: MatchPresenter,
}

impl DemoScreen {
    pub(crate) fn new(context: &Context) -> DemoScreen {
        DemoScreen::following(Schedule::default(), context)
    }

    /// With matches of one round, so that the whole roster is soon seen.
    pub(crate) fn for_title(context: &Context) -> DemoScreen {
        DemoScreen::following(Schedule { is_brief: true, ..Schedule::default() }, context)
    }

    fn following(mut schedule: Schedule, context: &Context) -> DemoScreen {
        let (game, presenter) = schedule.next_setup(context).start(false, context);
        DemoScreen { schedule, game, presenter }
    }

    /// Moves on by a frame, with or without sound.
    pub(crate) fn play(&mut self, is_audible: bool, context: &mut Context) {
        if self.game.game().outcome().is_some() {
            (self.game, self.presenter) = self.schedule.next_setup(context).start(false, context);
        }
        self.presenter.is_audible = is_audible;
        self.presenter.keeps_awake = false;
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
        self.presenter.draw_within(canvas, Margins::default(), context);
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_fights_before_anyone_fights_again_and_never_against_themselves() {
        for count in 2..=9 {
            let all: Vec<String> = (0..count).map(|number| number.to_string()).collect();
            let mut deck = Deck::default();
            let mut dealt = Vec::new();
            for _ in 0..count {
                let first = deck.deal(&all, None);
                let second = deck.deal(&all, Some(&first));
                assert_ne!(first, second);
                dealt.extend([first, second]);
            }
            for round in dealt.chunks_mut(count) {
                round.sort();
                assert_eq!(round, all);
            }
        }
    }
}
