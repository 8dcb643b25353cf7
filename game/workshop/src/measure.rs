//! Frame data as the simulation shows it, rather than as a formula predicts it.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{FighterData, MatchData, MoveId, Stance};
use hindsight_sim::{EventKind, Fx, Input, Side};

use crate::harness::{self, ATTACKER, DEFENDER, PRESS};

/// Longer than the longest move, its projectile and its stun together.
const MAX_TRIAL_FRAMES: usize = 4000;

/// What one move did against a copy of its own fighter, standing next to it at mid-stage.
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
        return Measured { total: performed.total().into(), damage, ..Measured::default() };
    }
    let hit = run_trial(&data, id, Contact::Hit);
    let block = run_trial(&data, id, Contact::Block);
    let whiff = run_trial(&data, id, Contact::Whiff);

    let mut measured =
        Measured { total: whiff.busy_frames, damage: hit.damage, ..Measured::default() };
    if hit.damage.is_some() {
        if hit.knocked_down {
            measured.on_knockdown = hit.advantage;
        } else {
            measured.on_hit = hit.advantage;
        }
    }
    if block.was_blocked && block.damage.is_none() {
        measured.on_block = block.advantage;
    }
    measured
}

/// What a trial is set up to show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contact {
    Hit,
    Block,
    Whiff,
}

/// What one performance of a move did.
#[derive(Default)]
struct Trial {
    /// For how long the attacker could not act, apart from hitstop and a super's freeze.
    busy_frames: u32,
    /// There is none if the fighters were never both free again.
    advantage: Option<i32>,
    damage: Option<i32>,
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
fn run_trial(data: &MatchData, id: MoveId, contact: Contact) -> Trial {
    let distance = if contact == Contact::Whiff { Fx::MAX } else { Fx::ZERO };
    let mut state = harness::start_state(data, distance, None);
    let mut trial = Trial::default();
    let mut last_busy_frame = [0; 2];
    for frame in 0..MAX_TRIAL_FRAMES {
        let attack = if frame == 0 { PRESS } else { Input::NEUTRAL };
        let defence = match contact {
            Contact::Block => harness::perfect_block(data, &state, id),
            Contact::Hit | Contact::Whiff => Input::NEUTRAL,
        };
        let is_time_stopped = state.is_frozen() || state.fighter(ATTACKER).hitstop > 0;
        for event in data.step(&mut state, [attack, defence]) {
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
        let are_both_free = !is_busy[ATTACKER] && !is_busy[DEFENDER];
        if frame > 0 && are_both_free && state.projectile(ATTACKER).is_none() {
            trial.advantage = Some(last_busy_frame[DEFENDER] - last_busy_frame[ATTACKER]);
            break;
        }
    }
    trial
}
