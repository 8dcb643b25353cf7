//! Chooses a plan by simulating each candidate against a few guesses at the opponent's inputs.
//!
//! A plan's score is the weighted mean of its results against the guesses, plus its bias and some
//! noise, less a penalty if its move has been used lately.

use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Input, Side, State};

use super::available::Situation;
use super::candidates::Candidates;
use super::level::Difficulty;
use super::memory::Memory;
use super::plan::{BACK, FORWARD, LeadIn, Plan};
use super::queries;
use super::resources::Prices;
use super::rng::CpuRng;
use super::score::Score;
use super::simulator::{Guess, MIN_ROLLOUT_FRAMES, Prediction};

// How likely each guess is taken to be, relative to the others. Against an opponent who always
// holds back, blocking rises from 150 to 450 and attacking falls from 400 to 200.
const HOLDING_WEIGHT: i32 = 300;
const BLOCKING_WEIGHT: i32 = 150;
const BLOCKING_WEIGHT_RISE: i32 = 300;
const ATTACKING_WEIGHT: i32 = 400;
const ATTACKING_WEIGHT_FALL: i32 = 200;

/// An opponent who holds back for this much of the time is expected to block what they can see
/// coming.
const WARY_BLOCKING_PERCENT: i32 = 10;
/// A guessed attack is pressed at most this many frames after the present.
const MAX_GUESSED_ATTACK_DELAY: usize = 6;
/// The CPU makes a read only when the opponent is this near.
const READ_DISTANCE: i32 = 170;
/// It makes this many times more of them as its stun ends, when the attack's timing is easy to
/// guess.
const READ_AFTER_STUN_FACTOR: usize = 6;

/// What one decision is made from.
pub(super) struct Lookahead<'a> {
    pub(super) data: &'a MatchData,
    pub(super) side: Side,
    /// The newest state that the CPU has had time to react to.
    pub(super) seen: &'a State,
    /// Its own inputs since `seen`, one for each frame that it has not seen.
    pub(super) own_inputs: &'a [Input],
    pub(super) difficulty: &'a Difficulty,
    pub(super) memory: &'a mut Memory,
    pub(super) rng: &'a mut CpuRng,
}

impl<'a> Lookahead<'a> {
    /// What to press next, in screen directions. Never empty.
    pub(super) fn decide(&mut self) -> Vec<Input> {
        let opponent = self.seen.fighter(self.side.other());
        let held = opponent.held().directions().facing(opponent.toward);
        let is_wary = self.memory.opponent_blocking.share_of(100) >= WARY_BLOCKING_PERCENT;
        let holding = self.predict(Guess::Holding { held, is_wary });
        let read = self.read(&holding.present);
        let is_read = read.is_some();
        let expected = read.unwrap_or(holding);

        let forward = queries::forward(expected.present.fighter(self.side));
        let candidates = Candidates {
            data: self.data,
            side: self.side,
            seen: self.seen,
            expected: &expected,
            is_read,
            difficulty: self.difficulty,
            memory: self.memory,
            rng: self.rng,
        };
        let plans = candidates.list();
        let plan = match &plans[..] {
            [only] => only,
            several if is_read => self.choose(several, &[(expected, 1)]),
            several => {
                let predictions = self.weighted_predictions(expected);
                self.choose(several, &predictions)
            }
        };
        plan.committed_inputs().iter().map(|input| input.facing(forward)).collect()
    }

    /// The plan with the highest score. The first prediction is the one that they were made for.
    fn choose<'p>(&mut self, plans: &'p [Plan], predictions: &[(Prediction, i32)]) -> &'p Plan {
        let present = &predictions[0].0.present;
        let prices = Prices::new(self.data, present, self.side, self.memory.is_saving_meter);
        // In a combo, the best move is the best however often it has been used.
        let is_in_combo = queries::is_being_hit(present.fighter(self.side.other()));
        let recent_moves = &mut self.memory.recent_moves;

        let mut best = &plans[0];
        let mut best_score = Score::MIN;
        for plan in plans {
            let noise = self.rng.below(self.difficulty.noise) as Score;
            let mut score = mean_result(predictions, plan, &prices) + plan.bias + noise;
            if !is_in_combo && let Some(tactic) = plan.tactic {
                score -= recent_moves.repeat_penalty(&self.data.fighters[self.side], tactic);
            }
            if score >= best_score {
                best = plan;
                best_score = score;
            }
        }
        if !is_in_combo && let Some(tactic) = best.tactic {
            recent_moves.push(tactic);
        }
        best
    }

    /// Now and then, a prediction that the opponent attacks just as the CPU can act, to be trusted
    /// alone. Weighed against the other guesses, a parry or a reversal would never be worth its
    /// risk.
    fn read(&mut self, present: &State) -> Option<Prediction<'a>> {
        let me = present.fighter(self.side);
        let free_in = Situation { data: self.data, state: present, side: self.side }.free_in()?;
        let factor = if me.action.is_stunned() { READ_AFTER_STUN_FACTOR } else { 1 };
        let is_reading = queries::distance(present) <= READ_DISTANCE
            && present.fighter(self.side.other()).action.is_free()
            && self.rng.chance(self.difficulty.read_percent * factor);
        if !is_reading {
            return None;
        }
        let guess = self.guess_attack(present, self.own_inputs.len() + free_in / 2);
        Some(self.predict(guess))
    }

    /// `holding`, and the predictions for an opponent who blocks and for one who attacks.
    fn weighted_predictions(&mut self, holding: Prediction<'a>) -> Vec<(Prediction<'a>, i32)> {
        let opponent = self.side.other();
        let blocking = self.predict(Guess::Blocking);
        // Against an opponent who cannot help being hit, only a true combo counts.
        if queries::is_being_hit(blocking.present.fighter(opponent)) {
            return vec![(blocking, 1)];
        }
        let block_rate = self.memory.opponent_blocking;
        let attacking = self.attack_time(&blocking.present).map(|press_time| {
            let guess = self.guess_attack(self.seen, press_time);
            (self.predict(guess), ATTACKING_WEIGHT - block_rate.share_of(ATTACKING_WEIGHT_FALL))
        });
        let blocking_weight = BLOCKING_WEIGHT + block_rate.share_of(BLOCKING_WEIGHT_RISE);
        let mut predictions = vec![(holding, HOLDING_WEIGHT), (blocking, blocking_weight)];
        predictions.extend(attacking);
        predictions
    }

    /// How long after `seen` the opponent might press an attack, too late for the CPU to have seen
    /// it. There is none if they are busy for too long to matter.
    fn attack_time(&mut self, if_blocking: &State) -> Option<usize> {
        let opponent = self.side.other();
        let unseen_frames = self.own_inputs.len();
        let busy_frames =
            |state| queries::frames_until_free(self.data, state, opponent).unwrap_or(0);
        if matches!(if_blocking.fighter(opponent).action, Action::Blockstun { .. }) {
            return Some(unseen_frames + busy_frames(if_blocking));
        }
        let free_at = busy_frames(self.seen);
        let press_times = unseen_frames / 2..=unseen_frames + MAX_GUESSED_ATTACK_DELAY;
        (free_at < unseen_frames + MIN_ROLLOUT_FRAMES)
            .then(|| self.rng.in_range(&press_times).max(free_at))
    }

    /// A random attack that could reach in `state`, pressed `press_time` frames after `seen`.
    fn guess_attack(&mut self, state: &State, press_time: usize) -> Guess {
        let opponent = Situation { data: self.data, state, side: self.side.other() };
        let attacks = opponent.attacks_when_free();
        let attacks = self.difficulty.habits.weighted(attacks, |attack| attack.command.starts);
        let Some(attack) = self.rng.pick(&attacks) else {
            return Guess::Holding { held: FORWARD, is_wary: false };
        };
        let inputs = Plan::command(attack.command, LeadIn { frames: 0, held: BACK }, 1, 1).inputs;
        // The press is the last input but one.
        Guess::Attacking { from: (press_time + 2).saturating_sub(inputs.len()), inputs }
    }

    fn predict(&self, guess: Guess) -> Prediction<'a> {
        Prediction::new(self.data, self.side, self.seen, self.own_inputs, guess)
    }
}

/// The weighted mean of a plan's results.
fn mean_result(predictions: &[(Prediction, i32)], plan: &Plan, prices: &Prices) -> Score {
    let mut sum = 0;
    let mut total_weight = 0;
    for (prediction, weight) in predictions {
        sum += prediction.rollout(plan, prices) * weight;
        total_weight += weight;
    }
    sum / total_weight
}
