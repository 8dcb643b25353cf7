//! Plans to attack: with a poke, a punish, a cancel or a follow-up, tapped or held.

use hindsight_sim::data::{Class, Mechanic, MoveId};
use hindsight_sim::{Action, Input, State};

use super::Candidates;
use crate::cpu::available::{Available, Way};
use crate::cpu::moveset::Role;
use crate::cpu::plan::{LeadIn, Plan};
use crate::cpu::queries;
use crate::cpu::score::{self, Score};

/// It tries this many times its usual number of attacks when it has noticed an opening.
const OPENING_ATTACK_FACTOR: usize = 2;
/// No guess has the opponent wait for a move and then answer it, so that risk is charged for each
/// frame that the move takes.
const RISK_PER_FRAME: Score = 4;
/// A move that is longer than this is no more of a risk.
const MAX_RISKED_FRAMES: u16 = 50;
/// A miss in a jump or in another move wastes the one attack that was to be had there.
const WASTED_CHANCE: Score = 200;
/// A trap takes ground from the opponent for longer than the CPU looks ahead.
const TRAP_BIAS: Score = 260;
/// So does a projectile that is sent from beyond this distance, where it is hard to punish.
const ZONING_BIAS: Score = 300;
const ZONING_DISTANCE: i32 = 250;
/// An enhanced special's speed and safety count for more than a few guesses can show.
const ENHANCED_BIAS: Score = 150;

/// How often a move that can be held is held.
const HOLD_PERCENT: usize = 50;
/// How often it is then held on to each further level of charge.
const FURTHER_HOLD_PERCENT: usize = 75;
/// The CPU does not decide again while it holds a button, so it holds none for longer than this.
const MAX_HOLD_FRAMES: usize = 90;

impl<'a> Candidates<'a> {
    pub(super) fn attacks(
        &mut self,
        moves: &[Available<'a>],
        idle: Input,
        sees_opening: bool,
    ) -> Vec<Plan> {
        let mut attacks = self.useful_attacks(moves, self.present());
        let mut count = self.difficulty.attacks_tried;
        if sees_opening {
            count *= OPENING_ATTACK_FACTOR;
        } else {
            self.keep_one_version(&mut attacks);
        }
        self.rng.keep_random(&mut attacks, count);
        attacks.into_iter().map(|attack| self.plan_move(attack, idle)).collect()
    }

    /// The attacks among `moves` that the opponent in `state` is not plainly safe from.
    pub(super) fn useful_attacks(
        &self,
        moves: &[Available<'a>],
        state: &State,
    ) -> Vec<Available<'a>> {
        let opponent = state.fighter(self.side.other());
        let is_useful = |next: &&Available| {
            let id = next.command.starts;
            let can_connect = match opponent.action {
                Action::AirHit { .. } => self.own().juggles(id, opponent.combo.juggle),
                Action::Hitstun(_) => self.own().fighter[id].throw.is_none_or(|throw| throw.combos),
                _ => true,
            };
            next.role == Role::Attack
                && !matches!(next.way, Way::GuardCancel | Way::Escape)
                && (can_connect || self.own().lays_trap(id))
        };
        moves.iter().filter(is_useful).copied().collect()
    }

    /// Leaves a random one of each special's versions, so that it comes up no more than a normal.
    fn keep_one_version(&mut self, attacks: &mut Vec<Available<'a>>) {
        let fighter = self.own().fighter;
        let mut kept: Vec<Available> = Vec::with_capacity(attacks.len());
        while !attacks.is_empty() {
            let attack = attacks.swap_remove(self.rng.below(attacks.len()));
            let listed = &fighter[attack.command.starts];
            let is_version = |other: &Available| {
                let other = &fighter[other.command.starts];
                other.family == listed.family && other.cost == listed.cost
            };
            if listed.class != Class::Special || !kept.iter().any(is_version) {
                kept.push(attack);
            }
        }
        *attacks = kept;
    }

    /// The plan that starts a move as soon as it can start.
    pub(super) fn plan_move(&mut self, next: Available, idle: Input) -> Plan {
        let own = self.own();
        let id = next.command.starts;
        let lead_in = LeadIn { frames: next.frames, held: idle };
        let frames_per_direction = self.difficulty.frames_per_direction;
        let mut plan =
            Plan::command(next.command, lead_in, frames_per_direction, self.press_frames(id));
        if next.role != Role::Attack {
            return plan;
        }
        plan.combo_bonus = score::combo_bonus(self.data, own.sequel(id), self.opponent());
        if own.table[id].mechanic == Some(Mechanic::Enhanced) {
            plan.bias += ENHANCED_BIAS;
        }
        let only_lays_trap = own.lays_trap(id) && own.fighter[id].hits.is_empty();
        if only_lays_trap && self.present().projectile(self.side).is_none() {
            plan.bias += TRAP_BIAS;
        }
        if own.shoots(id) && queries::distance(self.present()) >= ZONING_DISTANCE {
            plan.bias += ZONING_BIAS;
        }
        if next.way == Way::Cancel || self.me().is_airborne() {
            plan.miss_penalty = WASTED_CHANCE;
        } else if !self.opponent().action.is_stunned() {
            plan.bias -=
                Score::from(own.fighter[id].total().min(MAX_RISKED_FRAMES)) * RISK_PER_FRAME;
        }
        plan
    }

    /// For how long to hold a move's button: for a tap, or to a random level of its charge.
    fn press_frames(&mut self, id: MoveId) -> usize {
        let mut frames = 1;
        let mut level = Some(id);
        while let Some((needed, next_level)) = level.and_then(|id| self.own().when_held(id))
            && frames < MAX_HOLD_FRAMES
            && self.rng.chance(if frames == 1 { HOLD_PERCENT } else { FURTHER_HOLD_PERCENT })
        {
            frames += needed.max(1);
            level = next_level;
        }
        frames.min(MAX_HOLD_FRAMES)
    }
}
