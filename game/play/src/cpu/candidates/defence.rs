//! Plans to defend: a parry, a guard cancel, an escape from a combo, and a way to get up.
//!
//! No guess has the opponent go on with a combo or a block string, so simulating shows what these
//! cost and risk, and a bias stands for what they save.

use hindsight_sim::data::{MoveCommand, Parry, StartStates};
use hindsight_sim::{Action, Input};

use super::Candidates;
use crate::cpu::available::{Available, Way};
use crate::cpu::moveset::Role;
use crate::cpu::plan::{BACK, LeadIn, Plan};
use crate::cpu::queries;
use crate::cpu::resources::MATCH_GAUGE_PRICE;
use crate::cpu::score::{self, Score};

/// A parry is planned for an attack that will land within this many frames.
const PARRY_AHEAD_FRAMES: usize = 20;
/// It is timed to be this many frames into its window when the attack lands, to allow for error.
const PARRY_MARGIN_FRAMES: u16 = 3;

/// An opponent who is further away than this is not pressing the CPU.
const PRESSURE_DISTANCE: i32 = 190;
/// What a guard cancel is worth to a CPU that has been in blockstun all of the time.
const PRESSURE_BIAS: Score = 1700;
/// And how much more with its back to the wall.
const CORNER_BIAS: Score = 250;

/// A combo is big once it has taken this percentage of full health.
const BIG_COMBO_PERCENT: i32 = 15;
/// It may be deadly once no more than this percentage is left.
const DEADLY_HEALTH_PERCENT: i32 = 15;
/// Ending such a combo is worth more than the once-a-match gauge that it takes.
const ESCAPE_BIAS: Score = MATCH_GAUGE_PRICE + 200;

/// How often a CPU that thinks of its ways to get up just gets up.
const PLAIN_RISE_PERCENT: usize = 40;

impl<'a> Candidates<'a> {
    pub(super) fn defences(&mut self, moves: &[Available<'a>], idle: Input) -> Vec<Plan> {
        let is_defence = |next: &&Available| {
            matches!(next.role, Role::Parry(_))
                || matches!(next.way, Way::GuardCancel | Way::Escape)
        };
        let mut defences: Vec<Available> = moves.iter().filter(is_defence).copied().collect();
        self.rng.keep_random(&mut defences, self.difficulty.attacks_tried.div_ceil(2));
        let plan = |next: Available| {
            let bias = match (next.way, next.role) {
                (Way::GuardCancel, _) => self.guard_cancel_bias()?,
                (Way::Escape, _) => self.should_escape().then_some(ESCAPE_BIAS)?,
                (_, Role::Parry(parry)) => return self.timed_parry(next, parry, idle),
                _ => return None,
            };
            let lead_in = LeadIn { frames: next.frames, held: idle };
            Some(Plan::command(next.command, lead_in, 1, 1).with_bias(bias))
        };
        defences.into_iter().filter_map(plan).collect()
    }

    /// A parry that meets the attack that the CPU has seen coming, or has read.
    fn timed_parry(&self, next: Available, parry: Parry, idle: Input) -> Option<Plan> {
        let is_threatened = self.is_read
            || matches!(self.opponent().action, Action::Move(_))
            || self.present().projectile(self.side.other()).is_some();
        if !is_threatened {
            return None;
        }
        let contact = self.expected.frames_until_contact(PARRY_AHEAD_FRAMES)?;
        let window = parry.window;
        let press_for = |move_frame: u16| (contact + 1).checked_sub(move_frame.into());
        let latest = press_for(window.first).filter(|&latest| latest >= next.frames)?;
        let best = press_for((window.first + PARRY_MARGIN_FRAMES).min(window.last)).unwrap_or(0);
        let lead_in = LeadIn { frames: best.max(next.frames).min(latest), held: idle };
        Some(Plan::command(next.command, lead_in, 1, 1))
    }

    fn guard_cancel_bias(&self) -> Option<Score> {
        // Out of blockstun the same buttons may be another move, so it must have seen the block.
        let is_pressed = matches!(self.seen.fighter(self.side).action, Action::Blockstun { .. })
            && queries::distance(self.present()) <= PRESSURE_DISTANCE;
        let corner = if queries::is_cornered(self.data, self.me()) { CORNER_BIAS } else { 0 };
        is_pressed.then(|| self.memory.pressure.share_of(PRESSURE_BIAS) + corner)
    }

    /// Whether the CPU has seen itself caught in a combo that is big or deadly, and not yet over.
    fn should_escape(&self) -> bool {
        let me = self.me();
        let opponent = self.side.other();
        let full_health = self.own().fighter.health;
        let is_serious = me.combo.damage * 100 >= full_health * BIG_COMBO_PERCENT
            || me.health * 100 <= full_health * DEADLY_HEALTH_PERCENT;
        let may_go_on = matches!(me.action, Action::Hitstun(_))
            || score::can_juggle(self.data, self.present(), opponent);
        queries::is_being_hit(self.seen.fighter(self.side))
            && queries::distance(self.present()) <= PRESSURE_DISTANCE
            && is_serious
            && may_go_on
    }

    /// As the CPU is knocked down, a random way to get up. Any pattern could be learnt and timed.
    pub(super) fn wake_up(&mut self) -> Option<Plan> {
        let me = self.me();
        let choice_frames = usize::from(self.data.system.wake_up_choice);
        let lands_in = match me.action {
            Action::AirHit { knockdown: true } => queries::frames_until_landing(self.data, me),
            Action::Knockdown if usize::from(me.frame) <= choice_frames => 0,
            _ => return None,
        };
        if lands_in > self.glance_frames() || me.is_hard_knockdown() {
            return None;
        }
        // The plan outlasts the choice, so that it is made only once.
        let frames = lands_in + choice_frames + 2;
        let varies =
            self.rng.chance(self.difficulty.system_percent) && !self.rng.chance(PLAIN_RISE_PERCENT);
        let Some(command) = self.rng.pick(&self.ways_to_get_up()).filter(|_| varies) else {
            return Some(Plan::hold(BACK | Input::DOWN, frames));
        };
        let lead_in = LeadIn { frames: lands_in, held: Input::NEUTRAL };
        let press_frames = choice_frames + 1;
        Some(Plan::command(command, lead_in, 1, press_frames))
    }

    fn ways_to_get_up(&self) -> Vec<&'a MoveCommand> {
        let own = self.own();
        let is_cornered = queries::is_cornered(self.data, self.me());
        let is_useful = |command: &&MoveCommand| {
            let id = command.starts;
            let retreats = own.fighter[id].motion.iter().any(|motion| motion.value.x < 0);
            own.table[id].conditions.states.contains(StartStates::KNOCKDOWN)
                && !(retreats && is_cornered)
                && self.data.conditions_hold(self.present(), self.side, id)
        };
        own.table.commands().iter().filter(is_useful).collect()
    }
}
