//! Runs the match forward from what the CPU has seen, with the opponent doing as it guesses.

use hindsight_sim::data::MatchData;
use hindsight_sim::{EventDetail, EventKind, Events, Input, Side, State};

use super::plan::Plan;
use super::queries;
use super::recent_moves::Tactic;
use super::resources::Prices;
use super::score::{self, Score};

/// Even a short plan is simulated for this long, so that an attack that it runs into can land.
pub(super) const MIN_ROLLOUT_FRAMES: usize = 18;
/// A plan is simulated for no longer than this after its last input, not counting freezes and hitstop.
const MAX_FRAMES_AFTER_PLAN: usize = 56;
/// Nor for longer than this in all, which bounds the cost of a decision whatever the data says.
const MAX_ROLLOUT_FRAMES: usize = 160;

/// A wary opponent blocks once this much of a plan has gone by.
const OPPONENT_REACTION_FRAMES: u32 = 15;

/// What the opponent may have been doing since they were last seen, and may go on to do.
pub(super) enum Guess {
    /// Holding one direction: for ever, or if they are wary, until they have had time to react.
    Holding { held: Input, is_wary: bool },
    /// Blocking correctly.
    Blocking,
    /// Blocking, but for these inputs, which begin `from` frames after they were seen.
    Attacking { from: usize, inputs: Vec<Input> },
}

/// A guess, and the state that it leads to.
pub(super) struct Prediction<'a> {
    data: &'a MatchData,
    side: Side,
    guess: Guess,
    /// The frame of the state that was seen.
    seen_frame: u32,
    /// The CPU's estimate of the present.
    pub(super) present: State,
}

/// What has happened in a rollout so far.
#[derive(Default)]
struct Tally {
    gain: Score,
    meter_spent: i32,
    has_hit: bool,
    has_touched: bool,
    has_parried: bool,
}

impl<'a> Prediction<'a> {
    /// Simulates from `seen` to the present. `own_inputs` are `side`'s since, in screen directions.
    pub(super) fn new(
        data: &'a MatchData,
        side: Side,
        seen: &State,
        own_inputs: &[Input],
        guess: Guess,
    ) -> Prediction<'a> {
        let mut prediction =
            Prediction { data, side, guess, seen_frame: seen.frame(), present: seen.clone() };
        for &own in own_inputs {
            let theirs = prediction.opponent_input(&prediction.present);
            data.step(&mut prediction.present, side.pair(own, theirs));
        }
        prediction
    }

    /// Advances `state` by a frame, on which the CPU presses `planned`, or else blocks.
    pub(super) fn step(&self, state: &mut State, planned: Option<Input>) -> Events {
        let own = self.planned_or_block(planned, state, self.side);
        let theirs = self.opponent_input(state);
        self.data.step(state, self.side.pair(own, theirs))
    }

    /// In how many frames an attack reaches the CPU if it only blocks, if in fewer than `limit`.
    pub(super) fn frames_until_contact(&self, limit: usize) -> Option<usize> {
        let mut state = self.present.clone();
        (0..limit).find(|_| {
            self.step(&mut state, None).iter().any(|event| {
                event.by == Some(self.side.other())
                    && matches!(event.kind, EventKind::Hit { .. } | EventKind::Block { .. })
            })
        })
    }

    /// Simulates `plan`, and then blocking, until the exchange is over. Returns what it gained.
    pub(super) fn rollout(&self, plan: &Plan, prices: &Prices) -> Score {
        let mut state = self.present.clone();
        let mut tally = Tally::default();
        let mut frames_left = plan.inputs.len() + MAX_FRAMES_AFTER_PLAN;
        for frame in 0..MAX_ROLLOUT_FRAMES {
            let meter = state.fighter(self.side).meter;
            let events = self.step(&mut state, plan.inputs.get(frame).copied());
            tally.meter_spent += (meter - state.fighter(self.side).meter).max(0);
            tally.add(&events, self.side);
            let is_paused = state.is_frozen() || state.fighter(self.side).hitstop > 0;
            frames_left -= usize::from(!is_paused);
            if frames_left == 0 || self.is_over(&state, plan, frame + 1, &tally) {
                break;
            }
        }
        let mut gain = tally.gain
            + score::of_position(self.data, &state, self.side)
            + prices.of_change(&self.present, &state, tally.meter_spent);
        if tally.has_hit {
            gain += plan.combo_bonus;
        } else if !tally.has_touched {
            gain -= plan.miss_penalty;
        }
        gain.clamp(-score::MAX, score::MAX)
    }

    /// Whether simulating for more than `frames` would show no more.
    fn is_over(&self, state: &State, plan: &Plan, frames: usize, tally: &Tally) -> bool {
        if score::is_decided(state) {
            return true;
        }
        if frames < plan.inputs.len() || state.is_frozen() {
            return false;
        }
        // The CPU would not stand by while the advantage that its move has won runs out.
        let has_won_turn = matches!(plan.tactic, Some(Tactic::Move(_)))
            && state.fighter(self.side).action.is_free()
            && (tally.has_parried || state.fighter(self.side.other()).action.is_stunned())
            && state.projectile(self.side).is_none();
        has_won_turn
            || (frames >= MIN_ROLLOUT_FRAMES && score::is_quiet(self.data, state, self.side))
    }

    /// What the opponent holds on the frame after `state`, in screen directions.
    fn opponent_input(&self, state: &State) -> Input {
        let since_seen = (state.frame() - self.seen_frame) as usize;
        let planned = match &self.guess {
            Guess::Holding { held, is_wary } => {
                let has_reacted = state.frame() - self.present.frame() >= OPPONENT_REACTION_FRAMES;
                (!(*is_wary && has_reacted)).then_some(*held)
            }
            Guess::Blocking => None,
            Guess::Attacking { from, inputs } => {
                since_seen.checked_sub(*from).and_then(|index| inputs.get(index).copied())
            }
        };
        self.planned_or_block(planned, state, self.side.other())
    }

    /// The planned input, or a block if there is none, in screen directions.
    fn planned_or_block(&self, planned: Option<Input>, state: &State, side: Side) -> Input {
        let input = planned.unwrap_or_else(|| queries::block_input(self.data, state, side));
        input.facing(queries::forward(state.fighter(side)))
    }
}

impl Tally {
    fn add(&mut self, events: &Events, side: Side) {
        for event in events {
            self.gain += score::of_event(event, side);
            if event.by == Some(side) {
                self.has_hit |= matches!(event.kind, EventKind::Hit { .. });
                self.has_touched |= event.kind.damage().is_some()
                    || matches!(event.kind, EventKind::Throw | EventKind::Projectile);
                self.has_parried |= event.detail() == Some(EventDetail::Parried);
            }
        }
    }
}
