//! Lists the plans that the CPU will compare: waiting, a few moves, and a few ways to get about.
//!
//! Simulating a plan is the expensive part, so each decision looks at only a random few.

mod attacks;
mod defence;
mod movement;
mod set_ups;

use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Fighter, Input, Side, State};

use super::available::{Available, Situation, Way};
use super::level::Difficulty;
use super::memory::Memory;
use super::moveset::{Moveset, Role};
use super::plan::Plan;
use super::queries;
use super::rng::CpuRng;
use super::simulator::Prediction;

/// While there is an opening, waiting lasts only this long, so that the CPU soon decides again.
const SHORT_WAIT_FRAMES: usize = 3;
/// Further away than this, there is nothing to be patient about.
const PATIENT_DISTANCE: i32 = 240;

/// What the list of plans is made from.
pub(super) struct Candidates<'a> {
    pub(super) data: &'a MatchData,
    pub(super) side: Side,
    /// The newest state that the CPU has had time to react to.
    pub(super) seen: &'a State,
    /// The prediction that the plans are made for.
    pub(super) expected: &'a Prediction<'a>,
    /// Whether that is of an attack that the CPU has not seen.
    pub(super) is_read: bool,
    pub(super) difficulty: &'a Difficulty,
    pub(super) memory: &'a Memory,
    pub(super) rng: &'a mut CpuRng,
}

impl<'a> Candidates<'a> {
    /// The plans to compare. The first is to wait, and is the only one if the CPU is busy.
    pub(super) fn list(mut self) -> Vec<Plan> {
        if let Some(wake_up) = self.wake_up() {
            return vec![wake_up];
        }
        let idle = if self.rng.chance(self.difficulty.block_percent) {
            queries::block_input(self.data, self.present(), self.side)
        } else {
            Input::NEUTRAL
        };
        if self.present().is_frozen() {
            return vec![Plan::hold(idle, self.glance_frames())];
        }

        let notices_cancel = self.rng.chance(self.difficulty.cancel_percent);
        let moves = self.noticed_moves(notices_cancel);
        let free_in = self.situation().free_in();
        let pause = self.rng.in_range(&self.difficulty.pause_frames);
        let sees_opening =
            self.is_opponent_open() && self.rng.chance(self.difficulty.opening_percent);
        let cancel_in = moves.iter().find(|next| next.way == Way::Cancel).map(|next| next.frames);
        let wait = match (free_in, cancel_in) {
            (Some(frames), _) if sees_opening => frames + SHORT_WAIT_FRAMES,
            (_, Some(frames)) => frames + SHORT_WAIT_FRAMES,
            (Some(_), None) if self.me().is_airborne() => self.glance_frames() + SHORT_WAIT_FRAMES,
            (Some(_), None) => pause,
            (None, None) => self.glance_frames(),
        };

        let mut plans = vec![Plan::hold(idle, wait)];
        plans.extend(self.defences(&moves, idle));
        if self.is_holding_back() {
            if sees_opening {
                plans.extend(self.attacks(&moves, idle, sees_opening));
            }
            return plans;
        }
        plans.extend(self.attacks(&moves, idle, sees_opening));
        plans.extend(self.set_ups(&moves, idle));
        match free_in {
            Some(frames) if !self.me().is_airborne() => plans.extend(self.movements(frames, pause)),
            None if notices_cancel => plans.extend(self.movement_cancels()),
            _ => {}
        }
        plans
    }

    /// The moves that can start soon, less those that a CPU of this level overlooks this time.
    fn noticed_moves(&mut self, notices_cancel: bool) -> Vec<Available<'a>> {
        let notices_system = self.rng.chance(self.difficulty.system_percent);
        let mut moves = self.situation().moves(self.memory.charge);
        moves.retain(|next| {
            let is_system = self.own().fighter[next.command.starts].cost > 0
                || matches!(next.role, Role::Parry(_))
                || !matches!(next.way, Way::Free | Way::Cancel);
            (notices_system || !is_system) && (notices_cancel || next.way != Way::Cancel)
        });
        moves
    }

    /// Whether patience keeps it from starting anything. It never wastes a jump or a turn that it
    /// has won.
    fn is_holding_back(&self) -> bool {
        let me = self.me();
        self.memory.is_patient
            && queries::distance(self.present()) <= PATIENT_DISTANCE
            && !matches!(me.action, Action::Move(_) | Action::Jump | Action::DashForward)
            && !self.opponent().action.is_stunned()
    }

    /// Whether the opponent cannot block now, and can be hit.
    fn is_opponent_open(&self) -> bool {
        let opponent = self.opponent();
        match opponent.action {
            Action::AirHit { .. } => self.own().can_juggle(opponent.combo.juggle),
            Action::Hitstun(_) | Action::Move(_) | Action::Fall => true,
            _ => opponent.is_airborne(),
        }
    }

    /// How soon a busy CPU looks again: after half of its shortest pause.
    fn glance_frames(&self) -> usize {
        self.difficulty.pause_frames.start() / 2
    }

    fn present(&self) -> &'a State {
        &self.expected.present
    }

    fn situation(&self) -> Situation<'a, 'a> {
        Situation { data: self.data, state: self.present(), side: self.side }
    }

    fn own(&self) -> Moveset<'a> {
        Moveset::of(self.data, self.side)
    }

    fn me(&self) -> &'a Fighter {
        self.present().fighter(self.side)
    }

    fn opponent(&self) -> &'a Fighter {
        self.present().fighter(self.side.other())
    }
}
