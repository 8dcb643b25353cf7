//! Plans that do no harm by themselves: a stance, an air dash, a teleport, an install or a rewind.
//!
//! Simulated alone, such a move is only a risk. So it is simulated with an attack after it.

use hindsight_sim::{Input, State};

use super::Candidates;
use crate::cpu::available::{Available, Situation, Way};
use crate::cpu::moveset::Role;
use crate::cpu::plan::Plan;
use crate::cpu::queries;
use crate::cpu::score::Score;

/// How many set-ups one decision tries.
const SET_UPS_TRIED: usize = 2;
/// How many attacks are tried after one that may extend a combo.
const EXTENSIONS_TRIED: usize = 3;
/// Nearly every move could be taken back for a small gain, which would leave no meter for the rest.
const TAKE_BACK_BIAS: Score = -130;
/// An attack is looked for until this long after a set-up's last input.
const MAX_FOLLOW_THROUGH_FRAMES: usize = 60;
/// It is looked for once in this many frames.
const SEARCH_STEP_FRAMES: usize = 3;
/// An attack in the air is put off by up to this long, since the first moment is seldom the best.
const MAX_AIR_DELAY_FRAMES: usize = 14;

impl<'a> Candidates<'a> {
    pub(super) fn set_ups(&mut self, moves: &[Available<'a>], idle: Input) -> Vec<Plan> {
        let is_set_up = |next: &&Available| {
            next.role == Role::SetUp && !matches!(next.way, Way::GuardCancel | Way::Escape)
        };
        let mut set_ups: Vec<Available> = moves.iter().filter(is_set_up).copied().collect();
        self.rng.keep_random(&mut set_ups, SET_UPS_TRIED.min(self.difficulty.attacks_tried));

        let is_in_combo = queries::is_being_hit(self.opponent());
        let mut plans = Vec::new();
        for set_up in set_ups {
            let bias = if set_up.way == Way::TakeBack { TAKE_BACK_BIAS } else { 0 };
            let plan = self.plan_move(set_up, idle).with_bias(bias);
            if set_up.way != Way::TakeBack || is_in_combo {
                plans.extend(self.followed_through(&plan));
            }
            // A move is taken back to extend a combo, or else to be safe.
            if set_up.way != Way::TakeBack || !is_in_combo {
                plans.push(plan);
            }
        }
        plans
    }

    /// `plan`, followed by an attack as soon as one might reach. In a combo there are a few such
    /// plans, each with another attack; if nothing reaches there are none.
    pub(super) fn followed_through(&mut self, plan: &Plan) -> Vec<Plan> {
        let mut state = self.present().clone();
        for &input in &plan.inputs {
            self.expected.step(&mut state, Some(input));
        }
        for waited in (0..MAX_FOLLOW_THROUGH_FRAMES).step_by(SEARCH_STEP_FRAMES) {
            let attacks = self.attacks_in(&state);
            if !attacks.is_empty() {
                let waiting = plan.clone().then(Plan::hold(Input::NEUTRAL, waited));
                return self.finish_with(&waiting, attacks, &state);
            }
            if state.fighter(self.side).action.is_free() {
                break;
            }
            for _ in 0..SEARCH_STEP_FRAMES {
                self.expected.step(&mut state, Some(Input::NEUTRAL));
            }
        }
        Vec::new()
    }

    /// The attacks that can start soon in `state`. Those that cost meter are left to be chosen
    /// then.
    fn attacks_in(&self, state: &State) -> Vec<Available<'a>> {
        if state.is_frozen() {
            return Vec::new();
        }
        let situation = Situation { data: self.data, state, side: self.side };
        let mut attacks = self.useful_attacks(&situation.moves(Default::default()), state);
        attacks.retain(|attack| self.own().fighter[attack.command.starts].cost == 0);
        attacks
    }

    fn finish_with(
        &mut self,
        plan: &Plan,
        mut attacks: Vec<Available>,
        state: &State,
    ) -> Vec<Plan> {
        let is_in_combo = queries::is_being_hit(state.fighter(self.side.other()));
        self.rng.keep_random(&mut attacks, if is_in_combo { EXTENSIONS_TRIED } else { 1 });
        let mut plans = Vec::new();
        for mut attack in attacks {
            if attack.way == Way::Free && state.fighter(self.side).is_airborne() {
                attack.frames += self.rng.below(MAX_AIR_DELAY_FRAMES);
            }
            plans.push(plan.clone().then(self.plan_move(attack, Input::NEUTRAL)));
        }
        plans
    }
}
