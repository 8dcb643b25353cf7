//! Finds loops: strings that come back to a situation that they have been in, and so never end.
//!
//! Situations are rounded, so a cycle may be false. A jab that pushes the opponent one unit away
//! seems to repeat, and misses in the end. So each cycle is then played on with nothing rounded.

use std::cmp::Reverse;
use std::collections::HashSet;

use hindsight_sim::data::MoveId;
use hindsight_sim::{Action, FRAMES_PER_SECOND, Frame, Fx};

use super::choices::{Choices, Node};
use super::depth_first::DepthFirst;
use super::play::Play;
use super::situation::{Reserves, Situation};
use super::space::{Goal, Precision, Space};
use super::start::Start;

/// A loop's scenario goes on for at least this many contacts.
const CONTACTS_SHOWN: u32 = 30;
/// And a throw loop's for this many throws.
const THROWS_SHOWN: u32 = 3;
/// A cycle is taken to be false once this many frames have been run without the string growing.
const PATIENCE: u64 = 12_000;
/// A loop that never repeats exactly is endless if it lasts this long: the longest round.
const ENDLESS_FRAMES: Frame = 99 * FRAMES_PER_SECOND;
/// A defender who is this near to the wall counts as cornered.
const NEAR_WALL: Fx = Fx::lit("60");
/// The most frames that are run to find a plainer form of a loop.
const SIMPLIFY_FRAMES: u64 = 150_000;

pub(super) struct Loop {
    /// It goes round many times.
    pub(super) play: Play,
    /// The frames on which the first lap begins and ends.
    pub(super) lap: [Frame; 2],
    /// The moves of a lap, each once.
    pub(super) moves: Vec<MoveId>,
}

pub(super) enum Outcome {
    Found(Loop),
    /// Every string was followed to its end.
    NoLoop,
    /// The frames that it was allowed ran out.
    CutShort,
}

/// The first contacts that can be made from `starts`, one for each situation that may begin a loop.
/// It is `None` if the audit has run `frame_limit` frames before all are found.
pub(super) fn openers(space: &Space, starts: &[Start], frame_limit: u64) -> Option<Vec<Node>> {
    let choices = Choices::new(space);
    let mut found = Vec::new();
    let mut walk = DepthFirst::new(&choices);
    for start in starts {
        walk.add_roots(choices.roots(start.clone()));
        while let Some(visit) = walk.next() {
            let play = &visit.node.play;
            if space.frames_run() > frame_limit {
                return None;
            } else if play.contacts == 0 {
                walk.descend(visit);
            } else if may_loop(space, play) {
                found.push(visit.node);
            }
        }
    }
    Some(best_first(space, found))
}

/// `openers` with one for each situation. The longest stun comes first, since what fails with it
/// need not be tried with less.
pub(super) fn best_first(space: &Space, mut openers: Vec<Node>) -> Vec<Node> {
    let mut seen = HashSet::new();
    openers.retain(|node| seen.insert((Situation::of(space, node), Reserves::of(space, node))));
    openers.sort_by_cached_key(|node| Reverse(Reserves::of(space, node).stun));
    openers
}

/// Searches from `openers`, until the audit has run `frame_limit` frames in all. Of the cycles
/// that prove false, the one that could be kept up longest is left in `longest_false_cycle`.
pub(super) fn find_loop(
    space: &Space,
    openers: &[Node],
    frame_limit: u64,
    longest_false_cycle: &mut Option<Play>,
) -> Outcome {
    let choices = Choices::new(space);
    let mut walk = DepthFirst::new(&choices);
    walk.add_roots(openers.to_vec());
    let mut tried = HashSet::new();
    while let Some(visit) = walk.next() {
        let play = &visit.node.play;
        if space.frames_run() > frame_limit {
            return Outcome::CutShort;
        }
        if !may_loop(space, play) {
            continue;
        }
        let Some(cycle) = walk.cycle_to(&visit) else {
            walk.descend(visit);
            continue;
        };
        let lap = [cycle[0].node.play.frame(), play.frame()];
        let mut moves = play.moves_since(lap[0]);
        moves.sort();
        moves.dedup();
        if play.contacts > cycle[0].node.play.contacts
            && tried.insert((visit.situation, moves.clone()))
        {
            let situations = cycle.iter().map(|visit| visit.situation).collect();
            let only_these = space.keeping(|id| moves.contains(&id));
            match keep_up(&only_these, &visit.node, &situations) {
                Ok(play) => return Outcome::Found(Loop { play, lap, moves }),
                Err(play) => {
                    let both = longest_false_cycle.take().into_iter().chain([play]);
                    *longest_false_cycle = both.max_by_key(|play| play.contacts);
                }
            }
        }
    }
    Outcome::NoLoop
}

fn may_loop(space: &Space, play: &Play) -> bool {
    match space.goal {
        // Each move in a juggle adds a point, and no attack hits past 10. So every juggle ends, and
        // the combo with it.
        Goal::Combo => matches!(play.defender().action, Action::Hitstun(_)),
        // A throw loop is worse at mid-screen than in the corner, so one must not pass for the other.
        Goal::ThrowLoop => {
            play.start.is_cornered() || space.room_behind(play.defender()) > NEAR_WALL
        }
        _ => true,
    }
}

/// Plays on from `node` with nothing rounded, keeping to the cycle's `situations` where it can.
/// Gives a play that shows a loop, or else the longest that there was.
fn keep_up(rounded: &Space, node: &Node, situations: &HashSet<Situation>) -> Result<Play, Play> {
    let exact = Space {
        precision: Precision::EXACT,
        max_detours: rounded.max_detours.saturating_add(1),
        ..rounded.clone()
    };
    let choices = Choices::new(&exact);
    let mut walk = DepthFirst::new(&choices);
    walk.add_roots(vec![node.clone()]);
    let mut longest = node.play.clone();
    let mut last_grew = exact.frames_run();
    while let Some(visit) = walk.next().filter(|_| exact.frames_run() < last_grew + PATIENCE) {
        let play = &visit.node.play;
        let is_shown = if exact.goal == Goal::ThrowLoop {
            // A throw draws its victim to one place, so it repeats exactly, but for the walls.
            // Each is two contacts: the catch and the slam.
            play.contacts >= 2 * THROWS_SHOWN
        } else {
            let has_repeated = play.contacts >= CONTACTS_SHOWN && walk.cycle_to(&visit).is_some();
            has_repeated || play.frame() > ENDLESS_FRAMES
        };
        if is_shown {
            return Ok(play.clone());
        }
        if play.contacts > longest.contacts {
            longest = play.clone();
            last_grew = exact.frames_run();
        }
        let mut successors = choices.successors(&visit.node);
        successors.sort_by_cached_key(|next| !situations.contains(&Situation::of(rounded, next)));
        walk.descend_to(visit, successors);
    }
    Err(longest)
}

/// The same loop, or one of fewer moves, without whatever the search did on its way there.
pub(super) fn simplify(space: &Space, starts: &[Start], mut found: Loop) -> Loop {
    let search_with = |moves: &[MoveId], may_jump: bool| {
        let space = Space { may_jump, ..space.keeping(|id| moves.contains(&id)) };
        let frame_limit = space.frames_run() + SIMPLIFY_FRAMES;
        match find_loop(&space, &openers(&space, starts, frame_limit)?, frame_limit, &mut None) {
            Outcome::Found(plainer) => Some(plainer),
            Outcome::NoLoop | Outcome::CutShort => None,
        }
    };
    let search =
        |moves: &[MoveId]| search_with(moves, false).or_else(|| search_with(moves, space.may_jump));
    found = search(&found.moves).unwrap_or(found);
    for spare in found.moves.clone() {
        if found.moves.len() > 1 && found.moves.contains(&spare) {
            let fewer: Vec<_> = found.moves.iter().copied().filter(|&id| id != spare).collect();
            found = search(&fewer).unwrap_or(found);
        }
    }
    found
}
