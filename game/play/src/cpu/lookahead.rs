//! Chooses a plan by simulating each candidate against a few guesses at the opponent's inputs.
//!
//! A plan's score is the weighted mean of its results against the guesses, plus its bias and some
//! noise, less a penalty if its move has been used lately.

use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, EventKind, Input, Side, State};

use super::block_rate::BlockRate;
use super::candidates::Candidates;
use super::level::Difficulty;
use super::plan::{BACK, FORWARD, LeadIn, Plan};
use super::queries;
use super::recent_moves::RecentMoves;
use super::rng::CpuRng;
use super::score::{self, Score};

/// Even a short plan is simulated for this long, so that an attack that it runs into can land.
const MIN_ROLLOUT_FRAMES: usize = 18;
/// No plan is simulated for longer than this, which bounds the cost of a decision.
const MAX_ROLLOUT_FRAMES: usize = 70;

// How likely each guess is taken to be, relative to the others. Against an opponent who always
// holds back, blocking rises from 150 to 450 and attacking falls from 400 to 200.
const HOLDING_WEIGHT: i32 = 300;
const BLOCKING_WEIGHT: i32 = 150;
const BLOCKING_WEIGHT_RISE: i32 = 300;
const ATTACKING_WEIGHT: i32 = 400;
const ATTACKING_WEIGHT_FALL: i32 = 200;

/// A guessed attack is pressed at most this many frames after the present.
const MAX_GUESSED_ATTACK_DELAY: usize = 6;

/// What the opponent may have been doing since they were last seen, and may go on to do.
enum Guess {
    /// Holding one direction.
    Holding(Input),
    /// Blocking correctly.
    Blocking,
    /// These inputs, counted from when they were seen, and then blocking.
    Attacking(Plan),
}

/// A guess, and the present that it would have led to.
struct Prediction {
    guess: Guess,
    weight: i32,
    present: State,
}

/// What one decision is made from.
pub(super) struct Lookahead<'a> {
    pub(super) data: &'a MatchData,
    pub(super) side: Side,
    /// The newest state that the CPU has had time to react to.
    pub(super) seen: &'a State,
    /// Its own inputs since `seen`, one for each frame that it has not seen.
    pub(super) own_inputs: &'a [Input],
    pub(super) difficulty: &'a Difficulty,
    pub(super) opponent_block_rate: BlockRate,
    pub(super) recent_moves: &'a mut RecentMoves,
    pub(super) rng: &'a mut CpuRng,
}

impl Lookahead<'_> {
    /// What to press next, in screen directions. Never empty.
    pub(super) fn decide(&mut self) -> Vec<Input> {
        let opponent = self.seen.fighter(self.side.other());
        let held = opponent.held().directions().facing(opponent.toward);
        let holding = self.predict(Guess::Holding(held), HOLDING_WEIGHT);

        let me = holding.present.fighter(self.side);
        let forward = if me.action == Action::Jump { me.facing } else { me.toward };
        let candidates = Candidates {
            data: self.data,
            side: self.side,
            state: &holding.present,
            difficulty: self.difficulty,
            rng: self.rng,
        };
        let plans = candidates.list();
        let plan = match &plans[..] {
            [only] => only,
            several => self.choose(several, holding),
        };
        plan.inputs.iter().map(|input| input.facing(forward)).collect()
    }

    /// The plan with the highest score. `holding` is the prediction that the plans were made for.
    fn choose<'p>(&mut self, plans: &'p [Plan], holding: Prediction) -> &'p Plan {
        // In a combo, the best move is the best however often it has been used.
        let opponent = holding.present.fighter(self.side.other());
        let is_in_combo = matches!(opponent.action, Action::Hitstun(_));
        let predictions = self.all_predictions(holding);

        let mut best = &plans[0];
        let mut best_score = Score::MIN;
        for plan in plans {
            let noise = self.rng.below(self.difficulty.noise) as Score;
            let mut score = self.mean_result(&predictions, plan) + plan.bias + noise;
            if !is_in_combo && let Some(id) = plan.attack {
                score -= self.recent_moves.repeat_penalty(&self.data.fighters[self.side], id);
            }
            if score >= best_score {
                best = plan;
                best_score = score;
            }
        }
        if !is_in_combo && let Some(id) = best.attack {
            self.recent_moves.push(id);
        }
        best
    }

    /// `holding`, and the predictions for an opponent who blocks and for one who attacks.
    fn all_predictions(&mut self, holding: Prediction) -> Vec<Prediction> {
        let block_rate = self.opponent_block_rate;
        let weight = BLOCKING_WEIGHT + block_rate.share_of(BLOCKING_WEIGHT_RISE);
        let mut predictions = vec![holding, self.predict(Guess::Blocking, weight)];

        // An opponent who is seen to be busy for that long cannot attack in time to matter.
        if self.opponent_busy_frames() < self.own_inputs.len() + MIN_ROLLOUT_FRAMES {
            let guess = self.guess_attack();
            let weight = ATTACKING_WEIGHT - block_rate.share_of(ATTACKING_WEIGHT_FALL);
            predictions.push(self.predict(guess, weight));
        }
        predictions
    }

    /// For how long after `seen` the opponent is known to be unable to act.
    fn opponent_busy_frames(&self) -> usize {
        queries::frames_until_free(self.data, self.seen.fighter(self.side.other())).unwrap_or(0)
    }

    /// A random attack that could reach, pressed too late for the CPU to have seen it.
    fn guess_attack(&mut self) -> Guess {
        let opponent = self.side.other();
        let attacks = queries::usable_attacks(self.data, self.seen, opponent);
        let Some(binding) = attacks.get(self.rng.below(attacks.len())) else {
            return Guess::Holding(FORWARD);
        };
        let unseen_frames = self.own_inputs.len();
        let press_times = unseen_frames / 2..=unseen_frames + MAX_GUESSED_ATTACK_DELAY;
        let frames = self.rng.in_range(&press_times).max(self.opponent_busy_frames());
        let lead_in = LeadIn { frames, held: BACK };
        Guess::Attacking(Plan::attack(&self.data.fighters[opponent], binding, lead_in, 1))
    }

    /// Simulates from `seen` to the present, with the opponent doing as guessed.
    fn predict(&self, guess: Guess, weight: i32) -> Prediction {
        let mut present = self.seen.clone();
        for (since_seen, &own) in self.own_inputs.iter().enumerate() {
            let theirs = self.opponent_input(&guess, &present, since_seen);
            self.data.step(&mut present, self.side.pair(own, theirs));
        }
        Prediction { guess, weight, present }
    }

    /// What the opponent holds, in screen directions, `since_seen` frames after `seen`.
    fn opponent_input(&self, guess: &Guess, state: &State, since_seen: usize) -> Input {
        let planned = match guess {
            Guess::Holding(held) => Some(*held),
            Guess::Blocking => None,
            Guess::Attacking(plan) => plan.inputs.get(since_seen).copied(),
        };
        self.planned_or_block(planned, state, self.side.other())
    }

    /// The planned input, or a block if there is none, in screen directions.
    fn planned_or_block(&self, planned: Option<Input>, state: &State, side: Side) -> Input {
        let input = planned.unwrap_or_else(|| queries::block_input(self.data, state, side));
        input.facing(state.fighter(side).toward)
    }

    /// The weighted mean of a plan's results.
    fn mean_result(&self, predictions: &[Prediction], plan: &Plan) -> Score {
        let mut sum = 0;
        let mut total_weight = 0;
        for prediction in predictions {
            let result = self.rollout(prediction, plan).clamp(-score::MAX, score::MAX);
            sum += result * prediction.weight;
            total_weight += prediction.weight;
        }
        sum / total_weight
    }

    /// Simulates `plan`, and then blocking, until the exchange is over. Returns what it gained.
    fn rollout(&self, prediction: &Prediction, plan: &Plan) -> Score {
        let mut state = prediction.present.clone();
        let mut gain = 0;
        let mut has_hit = false;
        let plan_frames = plan.inputs.len().max(MIN_ROLLOUT_FRAMES);
        for frame in 0..MAX_ROLLOUT_FRAMES {
            let own = self.planned_or_block(plan.inputs.get(frame).copied(), &state, self.side);
            let since_seen = self.own_inputs.len() + frame;
            let theirs = self.opponent_input(&prediction.guess, &state, since_seen);
            for event in self.data.step(&mut state, self.side.pair(own, theirs)) {
                gain += score::of_event(&event, self.side);
                let is_own_hit =
                    event.by == Some(self.side) && matches!(event.kind, EventKind::Hit { .. });
                if is_own_hit && !has_hit {
                    gain += plan.combo_bonus;
                    has_hit = true;
                }
            }
            let is_plan_done = frame + 1 >= plan_frames;
            if let Some(position) = score::if_settled(self.data, &state, self.side, is_plan_done) {
                return gain + position;
            }
        }
        gain + score::of_position(self.data, &state, self.side)
    }
}
