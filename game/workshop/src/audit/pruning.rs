//! Which choices a search skips: those past its own limits, and those that cannot lead anywhere.

use hindsight_sim::data::{Hit, MoveId};
use hindsight_sim::{Action, ContactResult, Fx};

use super::choices::Node;
use super::play::Play;
use super::space::{Goal, Space, stun_left};
use crate::harness::{ATTACKER, DEFENDER};

/// Before the first contact, the attacker chooses only for this long.
const MAX_SETUP_FRAMES: u32 = 180;
/// Bodies that overlap slide apart, and a landing shifts them, so a reach is taken as this much longer.
const REACH_SLACK: Fx = Fx::lit("4");

fn has_projectile(play: &Play) -> bool {
    play.state.projectile(ATTACKER).is_some()
}

fn is_juggled(play: &Play) -> bool {
    matches!(play.defender().action, Action::AirHit { .. })
}

/// Whether nothing that has happened so far commits the attacker to a string.
fn is_setting_up(space: &Space, play: &Play) -> bool {
    play.contacts == 0 || space.goal == Goal::FreePlay
}

/// Whether the search's limits allow a choice at `node`. `is_free` is whether the attacker is free
/// on the floor, or about to be.
pub(super) fn may_choose(space: &Space, node: &Node, is_free: bool) -> bool {
    let play = &node.play;
    if !is_setting_up(space, play) {
        let is_past_hitting = space.goal == Goal::Combo
            && is_juggled(play)
            && play.defender().combo.juggle > space.max_juggle;
        return node.detours <= space.max_detours && !is_past_hitting;
    }
    // To be free again, with nothing under way, is only a start at another distance.
    let has_acted = node.detours > 0 || play.contacts > 0;
    if is_free && has_acted && !has_projectile(play) && space.is_defender_idle(play) {
        return false;
    }
    // To act while a projectile is still on its way is a set-up of its own.
    let setups =
        node.detours.saturating_add(node.delays).saturating_add(has_projectile(play).into());
    let max_setups = if play.start.allows_setups { space.max_setups } else { 0 };
    setups <= max_setups && play.frame() <= space.lead_in() + MAX_SETUP_FRAMES
}

/// Every frame counts while the defender is stunned on the floor. Elsewhere timing is looser.
pub(super) fn is_time_to_choose(space: &Space, node: &Node) -> bool {
    let is_tight = !is_setting_up(space, &node.play) && !is_juggled(&node.play);
    is_tight || node.waited.is_multiple_of(space.precision.stride.into())
}

/// Whether the attacker's move has made contact, fired, had an effect or earned meter since it last
/// moved, or is being pushed out of the corner. To rewind at another time only loses some. Free play
/// is there to see moves start, so any time will do.
pub(super) fn is_time_to_rewind(space: &Space, play: &Play) -> bool {
    let Action::Move(id) = play.attacker().action else { return false };
    if space.goal == Goal::FreePlay {
        return true;
    }
    let graph = space.graph();
    let frame = play.attacker().frame;
    let mut while_paused = play.history().take_while(|earlier| earlier.attacker().frame == frame);
    while_paused.any(|earlier| earlier.contact.is_some())
        || is_pushed_back(play)
        || (space.facts_of(id).earns_meter && frame == 1)
        || (graph.fighter[id].projectile.is_some() && frame == graph.fighter[id].startup)
        || graph.table[id].effects.iter().any(|effect| effect.window.first == frame)
}

/// A rewind undoes the push so far, and not the rest. So a later one ends nearer to the defender.
fn is_pushed_back(play: &Play) -> bool {
    let attacker = play.attacker();
    let Some(before) = &play.previous else { return false };
    let advance = attacker.toward.apply(attacker.position.x - before.attacker().position.x);
    attacker.contact_result() != ContactResult::None && !attacker.is_airborne() && advance < 0
}

/// Whether nothing can come of `node` that waiting would not give too.
pub(super) fn is_fruitless(space: &Space, node: &Node) -> bool {
    let play = &node.play;
    let attacker = play.attacker();
    let Action::Move(id) = attacker.action else {
        return match is_setting_up(space, play) {
            _ if has_projectile(play) => false,
            true if attacker.action.is_free() && space.is_defender_idle(play) => true,
            true => !may_choose(space, node, false),
            false => node.detours > space.max_detours,
        };
    };
    let facts = space.facts_of(id);
    let has_missed = attacker.contact_result() == ContactResult::None
        && attacker.frame >= facts.last_contact_frame;
    let recovers_too_late = || {
        let is_stuck = !facts.is_utility && !attacker.is_airborne() && !has_projectile(play);
        let is_late = stun_left(play).is_some_and(|stun| attacker.frame + stun <= attacker.length);
        space.is_timed(play) && is_stuck && is_late
    };
    has_missed && (!facts.is_useful_on_miss || recovers_too_late())
}

/// The frames within which the attacker must make contact, if a timer says. None does when a
/// projectile is about to add to the stun.
pub(super) fn time_left(space: &Space, play: &Play) -> Option<u16> {
    let frames = stun_left(play).filter(|_| space.is_timed(play))?;
    if !has_projectile(play) {
        return Some(frames);
    }
    let step = |play: &Play| space.step(play, space.idle);
    let mut waiting = std::iter::successors(step(play), step);
    waiting.all(|play| play.contact.is_none()).then_some(frames)
}

/// Whether the move `id` could begin the string or keep it going, if it were pressed after `play`.
pub(super) fn could_help(space: &Space, play: &Play, id: MoveId, time_left: Option<u16>) -> bool {
    let facts = space.facts_of(id);
    let listed = &space.graph().fighter[id];
    // Free play is there to see moves start, even those that will miss.
    let is_plain_strike =
        !facts.is_useful_on_miss && listed.throw.is_none() && space.goal != Goal::FreePlay;
    if is_plain_strike && listed.hits.iter().all(|hit| will_miss(space, play, hit)) {
        return false;
    }
    if !space.is_timed(play) {
        return true;
    }
    let is_plain_throw = listed.throw.is_some_and(|throw| !throw.combos)
        && listed.hits.is_empty()
        && !facts.is_utility;
    let is_over_juggle_limit =
        is_juggled(play) && !facts.is_utility && facts.juggle < play.defender().combo.juggle;
    let is_in_time = time_left.is_none_or(|frames| facts.first_useful_frame <= frames);
    is_in_time && !is_plain_throw && !is_over_juggle_limit
}

/// Whether `hit`, of a move that leaves the fighter's own motion alone, is sure to fall short of a
/// defender who stays on the floor, or to pass over.
fn will_miss(space: &Space, play: &Play, hit: &Hit) -> bool {
    let (attacker, defender) = (play.attacker(), play.defender());
    let stays_put =
        space.is_defender_idle(play) || stun_left(play).is_some_and(|frames| frames > 0);
    // A projectile pushes the way that it flies, and a hit from behind may push toward the attacker.
    let may_come_nearer =
        space.can_pull || has_projectile(play) || defender.facing != defender.toward;
    if !stays_put || may_come_nearer || attacker.action == Action::JumpSquat {
        return false;
    }
    let body = &space.data.fighters[DEFENDER];
    let target = body.body.hurt[defender.stance(body) as usize];
    let gravity = space.graph().fighter.jump.gravity;
    let (mut gap, mut height, mut rise) =
        (play.state.distance(), attacker.position.y, attacker.velocity.y);
    let closing =
        if attacker.is_airborne() { attacker.toward.apply(attacker.velocity.x) } else { Fx::ZERO };
    let reach = hit.area.right.max(-hit.area.left) + target.right.max(-target.left) + REACH_SLACK;
    for frame in 1..=hit.window.last {
        // A wall may stop a retreat, so only an approach is counted.
        gap -= closing.max(Fx::ZERO);
        height = (height + rise).max(Fx::ZERO);
        rise = if height > 0 { rise - gravity } else { Fx::ZERO };
        if frame >= hit.window.first && gap <= reach && height + hit.area.bottom <= target.top {
            return false;
        }
    }
    true
}
