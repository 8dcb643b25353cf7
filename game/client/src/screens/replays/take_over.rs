//! Playing one side of a replay against the recorded opponent, as often as the player likes.

use std::time::{Duration, Instant};

use hindsight_art::{Align, Canvas, vec2};
use hindsight_play::replay::{Playback, ReplayError, TakeOver};
use hindsight_sim::{Outcome, RoundPhase, Side, State};

use super::overlays::{Overlay, Overlays};
use crate::context::Context;
use crate::input::{InputMode, InputSource, Key, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{Dialog, FrameOverlays, MatchPresenter};
use crate::ui::shapes::tag;
use crate::ui::theme::*;
use crate::ui::{Hint, footer};

/// The match waits for this long before it starts, so that the player can find the buttons.
const COUNT_IN_SECONDS: f32 = 1.5;
/// The countdown shows this many numbers in that time.
const COUNT_IN_BEATS: f32 = 3.0;
/// The band over the match says which side is the player's, with the countdown this far to each side.
const BAND_HEIGHT: f32 = 44.0;
const COUNT_OFFSET: f32 = 105.0;
const RETRY_KEY: Key = Key::Backspace;

/// Why a side cannot be taken over on some frame.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("{0} has already lost this round. Go back to a moment before it ended.")]
    Beaten(String),
    #[error("The match is already decided. Go back to a moment before it ended.")]
    Decided,
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

pub(super) struct TakeOverScreen {
    game: TakeOver,
    side: Side,
    presenter: MatchPresenter,
    overlays: Overlays,
    /// What the overlays held on the frame that was taken over.
    first_history: FrameOverlays,
    /// The last frame that `overlays` has been given.
    overlay_state: State,
    /// Seconds left until the match starts.
    count_in: f32,
}

fn is_beaten(state: &State, side: Side) -> bool {
    let has_lost_round = match state.round().phase {
        RoundPhase::Settle(result) | RoundPhase::Result(result) => {
            result.outcome == Outcome::Win(side.other())
        }
        RoundPhase::Intro | RoundPhase::Fight | RoundPhase::Over(_) => false,
    };
    has_lost_round || state.fighter(side).health == 0
}

impl TakeOverScreen {
    /// Hands `side` to the player from the current frame. The viewer's `overlays` go on from there.
    pub(super) fn start(
        playback: &mut Playback,
        side: Side,
        overlays: &Overlays,
        context: &Context,
    ) -> Result<TakeOverScreen, Refusal> {
        let state = playback.state()?;
        if is_beaten(&state, side) {
            return Err(Refusal::Beaten(playback.replay().header().players[side].name.clone()));
        }
        if state.round().is_decided(playback.match_data().options.rounds) {
            return Err(Refusal::Decided);
        }
        let presenter = MatchPresenter::of_replay(playback, context);
        Ok(TakeOverScreen {
            game: playback.take_over(side)?.with_input_style(context.input_style(Side::P1)),
            side,
            presenter: presenter.with_sources(side.pair(Some(InputSource::Any), None)),
            overlays: overlays.clone(),
            first_history: overlays.history.clone(),
            overlay_state: state,
            count_in: COUNT_IN_SECONDS,
        })
    }

    fn retry(&mut self, context: &mut Context) {
        self.game.retry();
        self.presenter.reset_effects(context);
        self.overlays.history = self.first_history.clone();
        self.overlay_state = self.game.game().state().clone();
        self.count_in = COUNT_IN_SECONDS;
    }

    /// The overlays need the scene of every frame. Several may run for one drawn frame, and a match
    /// keeps only its newest, so they are run again from their inputs.
    fn feed_overlays(&mut self) {
        let data = self.game.game().match_data();
        let (start, inputs) = self.game.game().confirmed_inputs();
        let given = (self.overlay_state.frame() - start.frame()) as usize;
        for &inputs in &inputs[given..] {
            let events = data.step(&mut self.overlay_state, inputs);
            self.overlays.history.push(&data.scene(&self.overlay_state, events));
        }
    }
}

/// `is_sudden` says that the match ended by itself, so the player may still be pressing buttons.
fn ask_again(is_sudden: bool) -> Transition {
    let question = "Try that moment again?";
    let dialog = Dialog::question("Take over", question, "Try again", "Back to the replay");
    Transition::push(dialog.interrupting(is_sudden))
}

impl Screen for TakeOverScreen {
    fn name(&self) -> String {
        "Taking over".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match event {
            UiEvent::Pause(_) | UiEvent::PadLost(_) => return ask_again(false),
            UiEvent::Key(RETRY_KEY, _) => self.retry(context),
            _ => self.overlays.handle(event),
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.count_in -= context.seconds();
        let elapsed = if self.count_in > 0.0 { Duration::ZERO } else { context.elapsed };
        if self.count_in > 0.0 {
            context.devices.flush();
        }
        self.game.update_timed(elapsed, |ago| context.devices.sample_ago(InputSource::Any, ago));
        self.feed_overlays();
        self.presenter.shows_boxes = self.overlays.shows(Overlay::Boxes);
        self.presenter.update(&self.game.render_frame(), &self.game.cues(), context);
        if self.game.is_over() { ask_again(true) } else { Transition::Stay }
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        self.retry(context);
        if answer == Answer::Yes { Transition::POP } else { Transition::Stay }
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        (self.count_in <= 0.0).then(|| context.now + self.game.until_next_tick())
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let middle = canvas.width() / 2.0;
        let index = self.side.index();
        let heights = [BAND_HEIGHT, footer::TOP];
        let picture = self.overlays.draw_match(canvas, &self.presenter, heights, context);
        let y = picture.y - BAND_HEIGHT / 2.0;
        let side = format!("YOU ARE P{}", index + 1);
        tag(canvas, &side, vec2(middle, y), 18.0, SIDES[index].mix(PAPER, 0.3));
        if self.count_in > 0.0 {
            let beats = self.count_in / COUNT_IN_SECONDS * COUNT_IN_BEATS;
            let style =
                DISPLAY.size(36.0 + 14.0 * beats.fract()).outline(2.5, INK).align(Align::Center);
            for aside in [-COUNT_OFFSET, COUNT_OFFSET] {
                canvas.text(&beats.ceil().to_string(), vec2(middle + aside, y), style);
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![
            context.key_hint(RETRY_KEY, "Try again"),
            context.pause_hint("Try again or go back"),
        ];
        hints.extend(Overlays::hints(context));
        hints
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Play
    }
}
