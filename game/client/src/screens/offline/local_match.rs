//! An offline match, with its pauses and its rematches.

use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_play::{LocalMatch, MatchSetup};
use hindsight_sim::{Input, Outcome, Side};

use super::{LocalSetup, PlayerKind, settings_owner};
use crate::context::Context;
use crate::input::{Device, InputMode, InputSource, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{
    FinishedMatch, Margins, MatchPresenter, PauseScreen, ResultCard, ResultsScreen,
};
use crate::ui::Hint;

/// A fight of the arcade ladder closes with [`Answer::Finished`]. Any other shows its own result.
pub(crate) struct LocalMatchScreen {
    setup: LocalSetup,
    /// The setup of the match under way.
    playing: MatchSetup,
    game: LocalMatch,
    presenter: MatchPresenter,
    /// Each side's wins since this screen opened.
    score: [u32; 2],
}

impl LocalMatchScreen {
    pub(crate) fn new(setup: LocalSetup, context: &mut Context) -> LocalMatchScreen {
        context.save_settings();
        let playing = setup.next_match(context);
        let (game, presenter) = setup.start_as(&playing, true, context);
        LocalMatchScreen { setup, playing, game, presenter, score: [0; 2] }
    }

    fn is_on_ladder(&self) -> bool {
        self.setup.arcade_run.is_some()
    }

    fn is_over(&self) -> bool {
        self.game.game().outcome().is_some()
    }

    /// The pause menu, in the colour of the side that plays on `device`.
    fn pause(&self, device: Option<Device>) -> PauseScreen {
        let plays_on_device = |player: &PlayerKind| match (player.source(), device) {
            (Some(source), Some(device)) => source.includes(device),
            _ => false,
        };
        let side = self.setup.players.iter().position(plays_on_device);
        PauseScreen::new(
            self.game.game().match_data().clone(),
            side.unwrap_or(0),
            !self.is_on_ladder(),
        )
    }

    /// Gives a player whose pad has gone a device that nobody has: a pad if there is one.
    fn replace_lost_pads(&mut self, context: &mut Context) {
        for side in Side::BOTH {
            let PlayerKind::Human(InputSource::Only(device)) = self.setup.players[side] else {
                continue;
            };
            if context.devices.is_connected(device) {
                continue;
            }
            let is_free = |&other: &Device| {
                !self.setup.players.contains(&PlayerKind::Human(InputSource::Only(other)))
            };
            // Pads come last in the list, so the search goes backward.
            if let Some(free) = context.devices.all().into_iter().rfind(is_free) {
                self.setup.players[side] = PlayerKind::Human(InputSource::Only(free));
                context.ui.notices.info(format!(
                    "Player {} now has \"{}\".",
                    side.index() + 1,
                    context.devices.name(free)
                ));
            }
        }
        self.presenter.sources = self.setup.players.map(PlayerKind::source);
    }

    fn announce(&mut self, outcome: Outcome, context: &Context) -> Transition {
        let sources = self.presenter.sources;
        let finished = FinishedMatch::new(self.game.game(), &self.playing, outcome, sources);
        if self.is_on_ladder() {
            return Transition::Pop(Answer::Finished(Box::new(finished)));
        }
        if let Outcome::Win(side) = outcome {
            self.score[side] += 1;
        }
        let choices = vec![
            ("REMATCH", Answer::PlayAgain),
            ("CHANGE FIGHTERS", Answer::ChangeFighters),
            ("LEAVE", Answer::Leave),
        ];
        let card = ResultCard::new(&finished, Some(self.score), context);
        Transition::push(ResultsScreen::new(card, choices))
    }

    fn play(&mut self, context: &mut Context) {
        let players = self.setup.players;
        self.game.update_timed(context.elapsed, |side, ago| {
            let Some(source) = players[side].source() else { return Input::NEUTRAL };
            context.devices.sample_for(settings_owner(players, side), source, ago)
        });
        if let Some(problem) = self.game.take_notice() {
            context.ui.notices.warn(problem);
        }
        self.presenter.update(&self.game.render_frame(), &self.game.cues(), context);
    }
}

impl Screen for LocalMatchScreen {
    fn name(&self) -> String {
        "Match".into()
    }

    fn handle(&mut self, event: &UiEvent, _context: &mut Context) -> Transition {
        match *event {
            UiEvent::Pause(device) => Transition::push(self.pause(Some(device))),
            UiEvent::FocusLost => Transition::push(self.pause(None)),
            UiEvent::PadFound(_) => {
                Transition::push(self.pause(None).with_reason("A pad was plugged in."))
            }
            UiEvent::PadLost(id) => Transition::push(
                self.pause(Some(Device::Pad(id)))
                    .with_reason("A pad was unplugged. Plug one in, or resume on the keyboard."),
            ),
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.play(context);
        self.game
            .game()
            .outcome()
            .map_or(Transition::Stay, |outcome| self.announce(outcome, context))
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        match answer {
            Answer::None => {}
            Answer::PlayAgain => {
                self.playing = self.setup.next_match(context);
                (self.game, self.presenter) = self.setup.start_as(&self.playing, true, context);
            }
            _ => return Transition::Pop(answer),
        }
        self.replace_lost_pads(context);
        Transition::Stay
    }

    fn reload(&mut self, context: &mut Context) {
        let mut data = self.setup.data(context);
        data.input_styles = self.game.game().match_data().input_styles;
        self.game.reload_data(data);
        self.presenter.reload(self.game.game().match_data(), context);
    }

    fn close(&mut self, context: &mut Context) {
        // The sound of a match's end goes on into its result.
        if !self.is_over() {
            context.mixer.stop_effects();
        }
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        Some(context.now + self.game.until_next_tick())
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let hints = [context.pause_hint("Pause and move list")];
        self.presenter.draw_with_hints(canvas, Margins::default(), &hints, context);
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        Vec::new()
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Play
    }
}
