//! Frame data as the simulation shows it, rather than as a formula predicts it.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{FighterData, MatchData, MoveId, Stance};
use hindsight_sim::{Action, EventKind, Fx, Input, Side, State};

use crate::harness::{self, ATTACKER, DEFENDER, PRESS};
use crate::{Demonstration, Spacing};

/// Longer than the longest move, its projectile and its stun together.
const MAX_TRIAL_FRAMES: usize = 4000;
/// The gaps that are tried are this far apart. No body is so narrow that an attack could fall between two.
const GAP_STEP: usize = 10;

/// What one move did against a copy of its own fighter, who stood at mid-stage, as near as it hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measured {
    /// How many frames it lasts when it whiffs.
    pub total: u32,
    /// The attacker's frame advantage after a hit. None for a knockdown, a move done in a jump
    /// (whose advantage depends on its height), or one that never hits.
    pub on_hit: Option<i32>,
    /// The same after a block.
    pub on_block: Option<i32>,
    /// If it knocks down, how many frames before the victim the attacker can act.
    pub on_knockdown: Option<i32>,
    /// The damage of all its hits together.
    pub damage: Option<i32>,
    /// The first frame on which it, or a move that it turns into, strikes, grabs or fires. None if it
    /// never does.
    pub startup: Option<u32>,
    /// The gap between the push boxes at which it was measured: 0, unless it misses from there.
    pub gap: u32,
}

/// Runs a move on hit, on block and on whiff, whatever it needs in order to start.
pub fn measure(library: &Library, fighter: &Arc<FighterData>, id: MoveId) -> Measured {
    measure_attacker(harness::match_data(library, [fighter; 2]), id)
}

/// As [`measure`], for the fighter of `side` in a match whose data need not be in any library.
pub fn measure_in_match(data: &MatchData, side: Side, id: MoveId) -> Measured {
    measure_attacker(harness::mirror_match(data, side), id)
}

fn measure_attacker(data: MatchData, id: MoveId) -> Measured {
    let data = harness::with_only_command(data, id);
    let performed = &data.fighters[ATTACKER][id];
    if performed.stance == Stance::Air {
        // What a jumping attack does depends on its height, so its data is quoted instead.
        let damage = performed.attacks().map(|attack| attack.damage).reduce(|sum, next| sum + next);
        let startup = damage.map(|_| performed.first_attack_frame().into());
        return Measured {
            total: performed.total().into(),
            damage,
            startup,
            ..Measured::default()
        };
    }
    let whiff = run_trial(&data, id, Fx::MAX, Defence::None);
    let mut measured =
        Measured { total: whiff.busy_frames, startup: whiff.startup, ..Measured::default() };
    let Some((gap, hit)) = nearest_hit(&data, id, whiff.startup.is_some()) else {
        if whiff.startup.is_some() {
            // It may hit only a fighter in the air, and its advantage then depends on their height.
            let damage = Demonstration::of_attacker(data, id, Spacing::InRange).damage;
            measured.damage = (damage > 0).then_some(damage);
        }
        return measured;
    };
    let mut block = run_trial(&data, id, distance_at(&data, gap), Defence::Crouching);
    if !block.was_blocked {
        let defence = Defence::Standing { from: hit.first_hit_step };
        block = run_trial(&data, id, distance_at(&data, gap), defence);
    }
    measured.gap = gap;
    measured.damage = hit.damage;
    if hit.knocked_down {
        measured.on_knockdown = hit.advantage;
    } else {
        measured.on_hit = hit.advantage;
    }
    if block.was_blocked && block.damage.is_none() {
        measured.on_block = block.advantage;
    }
    measured
}

/// The least gap from which the move hits a fighter who stands still, and what it does from there.
fn nearest_hit(data: &MatchData, id: MoveId, attacks_from_afar: bool) -> Option<(u32, Trial)> {
    let widest = data.rules.stage.max_distance - distance_at(data, 0);
    let widest = if attacks_from_afar { widest.saturating_to_num() } else { 0 };
    (0..=widest).step_by(GAP_STEP).find_map(|gap| {
        let trial = run_trial(data, id, distance_at(data, gap), Defence::None);
        trial.damage.is_some().then_some((gap, trial))
    })
}

fn distance_at(data: &MatchData, gap: u32) -> Fx {
    harness::start_state(data, Fx::ZERO, None).distance() + Fx::from_num(gap)
}

/// What the defender does in a trial.
#[derive(Clone, Copy)]
enum Defence {
    None,
    /// Blocks low, and stands only for a hit that must be blocked so.
    Crouching,
    /// For a move that passes over a crouch. Holding back before this step would walk out of range.
    Standing {
        from: usize,
    },
}

/// What one performance of a move did.
#[derive(Default)]
struct Trial {
    /// For how long the attacker could not act, apart from hitstop and a super's freeze.
    busy_frames: u32,
    /// There is none if the fighters were never both free again.
    advantage: Option<i32>,
    damage: Option<i32>,
    /// The step of the simulation on which the first damage was done.
    first_hit_step: usize,
    startup: Option<u32>,
    was_blocked: bool,
    knocked_down: bool,
}

impl Trial {
    fn add_event(&mut self, kind: EventKind) {
        match kind {
            EventKind::Hit { damage, .. } | EventKind::Slam { damage } => {
                *self.damage.get_or_insert(0) += damage;
            }
            EventKind::Block { .. } => self.was_blocked = true,
            EventKind::Knockdown => self.knocked_down = true,
            _ => {}
        }
    }
}

/// Performs a move, and simulates until both fighters are free and its projectile is gone.
fn run_trial(data: &MatchData, id: MoveId, distance: Fx, defence: Defence) -> Trial {
    let mut state = harness::start_state(data, distance, None);
    let mut trial = Trial::default();
    let mut last_busy_frame = [0; 2];
    for frame in 0..MAX_TRIAL_FRAMES {
        let attack = if frame == 0 { PRESS } else { Input::NEUTRAL };
        let held = match defence {
            Defence::Crouching => harness::perfect_block(data, &state, id),
            Defence::Standing { from } if frame >= from => {
                Input::LEFT.facing(state.fighter(DEFENDER).toward)
            }
            Defence::Standing { .. } | Defence::None => Input::NEUTRAL,
        };
        if trial.damage.is_none() {
            trial.first_hit_step = frame;
        }
        let is_time_stopped = state.is_frozen() || state.fighter(ATTACKER).hitstop > 0;
        let mut has_fired = false;
        for event in data.step(&mut state, [attack, held]) {
            has_fired |= event.kind == EventKind::Projectile;
            trial.add_event(event.kind);
        }

        let is_busy = Side::BOTH.map(|side| !state.fighter(side).action.is_free());
        for side in Side::BOTH {
            if is_busy[side] {
                last_busy_frame[side] = frame as i32;
            }
        }
        if is_busy[ATTACKER] && !is_time_stopped {
            trial.busy_frames += 1;
        }
        if has_fired || is_attacking(data, &state) {
            trial.startup.get_or_insert(trial.busy_frames);
        }
        let are_both_free = !is_busy[ATTACKER] && !is_busy[DEFENDER];
        if frame > 0 && are_both_free && state.projectile(ATTACKER).is_none() {
            trial.advantage = Some(last_busy_frame[DEFENDER] - last_busy_frame[ATTACKER]);
            break;
        }
    }
    trial
}

/// Whether the attacker has a hit box or a throw out.
fn is_attacking(data: &MatchData, state: &State) -> bool {
    let attacker = state.fighter(ATTACKER);
    let Action::Move(id) = attacker.action else { return false };
    let current = &data.fighters[ATTACKER][id];
    current.hits.iter().any(|hit| hit.window.contains(attacker.frame))
        || (current.throw.is_some() && attacker.frame == current.startup)
}
