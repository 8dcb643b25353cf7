//! A string: a series of moves that leaves the defender no gap, whether it hits or is blocked.

use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Action, Fx, Input, State};

use crate::harness::{ATTACKER, DEFENDER};

// Lengths are rounded to these steps, in units, so that strings which differ by a hair are searched
// once. The distance decides what reaches, so it is kept the most exactly.
const DISTANCE_STEP: i32 = 2;
const WALL_STEP: i32 = 10;
const HEIGHT_STEP: i32 = 10;
/// A wall that is further away than this is taken to make no difference.
const FAR_FROM_WALL: i32 = 200;

/// The play so far, up to the first contact of its last move.
#[derive(Clone)]
pub(super) struct MoveString {
    pub(super) state: State,
    /// Both sides' inputs from the start, in screen directions.
    pub(super) inputs: Vec<[Input; 2]>,
    pub(super) moves: Vec<MoveId>,
    /// Whether the last move waited for the one before to end, rather than cancelling it.
    pub(super) ends_in_link: bool,
}

/// All that decides how a string can go on. Of the strings that share one, only one is searched.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Situation {
    distance: i32,
    distance_to_wall: i32,
    has_projectile: bool,
    attacker_action: Action,
    attacker_frame: u16,
    defender_action: Action,
    defender_stun: u16,
    defender_height: i32,
    juggle: i32,
}

impl MoveString {
    pub(super) fn situation(&self, data: &MatchData) -> Situation {
        let attacker = self.state.fighter(ATTACKER);
        let defender = self.state.fighter(DEFENDER);
        let to_wall = data.rules.stage.limit() + defender.toward.apply(defender.position.x);
        Situation {
            distance: self.distance().to_num::<i32>() / DISTANCE_STEP,
            distance_to_wall: to_wall.to_num::<i32>().min(FAR_FROM_WALL) / WALL_STEP,
            has_projectile: self.state.projectile(ATTACKER).is_some(),
            attacker_action: attacker.action,
            attacker_frame: attacker.frame,
            defender_action: defender.action,
            defender_stun: defender.length,
            defender_height: defender.position.y.to_num::<i32>() / HEIGHT_STEP,
            juggle: defender.combo.juggle.into(),
        }
    }

    /// How far apart the fighters are at its end.
    pub(super) fn distance(&self) -> Fx {
        (self.state.fighter(ATTACKER).position.x - self.state.fighter(DEFENDER).position.x).abs()
    }

    /// Whether it ends with the defender in the air.
    pub(super) fn is_juggle(&self) -> bool {
        self.state.fighter(DEFENDER).is_airborne()
    }
}

/// Whether the defender still cannot act on the next step. Once it can, the string has a gap.
pub(super) fn is_defender_stunned(state: &State) -> bool {
    let defender = state.fighter(DEFENDER);
    let has_stun_left =
        defender.hitstop > 0 || state.is_frozen() || defender.frame < defender.length;
    match defender.action {
        Action::Hitstun(_) | Action::Blockstun { .. } => has_stun_left,
        Action::AirHit { .. } | Action::Thrown => true,
        _ => false,
    }
}
