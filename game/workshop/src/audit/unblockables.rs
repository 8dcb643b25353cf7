//! Finds unblockables: a high and a low that land too close together to block both.
//!
//! Every search against a blocking defender notes the unblockables that it meets. Those of strikes
//! alone are met by the search for block strings. What is left to search here is the set-ups: a high or
//! low projectile, and then an attack of the other kind as it arrives.

use hindsight_sim::data::{Guard, MatchData, MoveId};
use hindsight_sim::{Event, EventKind, Frame, Fx, Input};

use super::choices::Choices;
use super::depth_first::DepthFirst;
use super::play::{Play, PlayedFrame};
use super::space::Space;
use super::start::{self, Behaviour};
use crate::harness::{ATTACKER, DEFENDER};

/// A high and a low that land within this many frames of each other leave no time to change guard.
pub(super) const UNBLOCKABLE_FRAMES: Frame = 3;
const DISTANCE_STEP: Fx = Fx::lit("48");
/// The projectile, to act while it is out, and then a jump, a walk or a second projectile.
const MAX_SETUPS: u8 = 4;

pub(super) struct Unblockable {
    pub(super) moves: [MoveId; 2],
    /// It ends with the second of the two contacts.
    pub(super) play: Play,
    /// The frame of the first.
    pub(super) first_frame: Frame,
    pub(super) data: MatchData,
}

/// Notes how the contact `event` had to be blocked. If that cannot be done so soon after the one
/// before, returns both moves, and the frame of that one.
pub(super) fn note_guard(
    data: &MatchData,
    frame: &mut PlayedFrame,
    event: &Event,
) -> Option<([MoveId; 2], Frame)> {
    let id = event.action?;
    let listed = &data.fighters[ATTACKER][id];
    let attack = match listed.hits.get(usize::from(event.hit)) {
        _ if event.kind == EventKind::Throw => return None,
        Some(hit) => hit.attack,
        None => listed.projectile?.attack,
    };
    if attack.guard == Guard::Mid {
        return None;
    }
    let (guard, first, when) = frame.last_guard.replace((attack.guard, id, event.frame))?;
    (guard != attack.guard && event.frame - when <= UNBLOCKABLE_FRAMES)
        .then_some(([first, id], when))
}

/// Returns false if the audit has run `frame_limit` frames before every set-up was tried.
pub(super) fn try_setups(space: &Space, frame_limit: u64) -> bool {
    let graph = space.graph();
    let needs_guess =
        |id: &MoveId| graph.fighter[*id].attacks().any(|attack| attack.guard != Guard::Mid);
    let attacks: Vec<MoveId> = graph.ids().filter(needs_guess).collect();
    let mut projectiles = attacks.iter().filter_map(|&id| graph.fighter[id].projectile);
    if projectiles.all(|projectile| projectile.attack.guard == Guard::Mid) {
        return true;
    }
    let moves = graph.with_prerequisites(&attacks);
    let corners = [None, Some(DEFENDER)];
    let starts = start::spread(
        space.data,
        graph.full_resources(),
        &corners,
        &[Behaviour::Blocks],
        DISTANCE_STEP,
    );
    for max_setups in 2..=MAX_SETUPS {
        let space = Space { max_setups, ..space.keeping(|id| moves.contains(&id)) };
        let choices = Choices::new(&space);
        let mut walk = DepthFirst::new(&choices);
        for start in &starts {
            walk.add_roots(choices.roots(start.clone()));
            while let Some(visit) = walk.next() {
                if space.frames_run() > frame_limit {
                    return false;
                }
                if walk.cycle_to(&visit).is_none() {
                    walk.descend(visit);
                }
            }
        }
    }
    true
}

/// Both sides' inputs, with a defender who blocks the first of the two and has no time to change.
pub(super) fn inputs_showing(found: &Unblockable) -> Vec<[Input; 2]> {
    let mut inputs: Vec<_> = found.play.since(0).iter().map(|play| play.inputs).collect();
    // The first frame is 1.
    let from_first_contact = &mut inputs[found.first_frame as usize - 1..];
    let guard = from_first_contact[0][DEFENDER];
    for pair in from_first_contact {
        pair[DEFENDER] = guard;
    }
    inputs
}
