//! The two searches over strings: a beam search for the most damage, and a depth-first search for
//! an infinite.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::move_string::{MoveString, Situation};
use super::search_space::SearchSpace;
use crate::harness::DEFENDER;

/// How many strings of each length the beam search goes on from.
pub(super) const BEAM_WIDTH: usize = 120;
/// The most moves in a combo that the beam search tries.
pub(super) const MAX_COMBO_MOVES: usize = 10;
/// A string of this many moves is taken to be an infinite.
pub(super) const INFINITE_MOVES: usize = 30;
/// The most situations that one search for an infinite looks at.
const MAX_SITUATIONS: usize = 20_000;

/// How much searching has been done.
#[derive(Default)]
pub(super) struct SearchStats {
    pub(super) situations: usize,
    /// Whether a search for an infinite reached [`MAX_SITUATIONS`] before it ran out of strings.
    pub(super) cut_short: bool,
}

/// The most damaging combo that a beam search finds.
pub(super) fn best_combo(space: &SearchSpace, stats: &mut SearchStats) -> Option<MoveString> {
    let mut strings = space.openers();
    let mut best = None;
    let mut best_damage = i32::MIN;
    for _ in 0..MAX_COMBO_MOVES {
        // Of two strings with the same damage, the quicker comes first.
        strings.sort_by_cached_key(|string| {
            (Reverse(total_damage(space, string)), string.inputs.len())
        });
        let Some(leader) = strings.first() else { break };
        let damage = total_damage(space, leader);
        if damage > best_damage {
            best = Some(leader.clone());
            best_damage = damage;
        }
        let beam = select_beam(space, strings);
        stats.situations += beam.len();
        strings = beam.iter().flat_map(|string| space.extensions(string)).collect();
    }
    best
}

/// A string's damage, with that of the hits that its last move has still to land.
fn total_damage(space: &SearchSpace, string: &MoveString) -> i32 {
    let mut damage = string.state.fighter(DEFENDER).combo.damage;
    for frame in space.remaining_stun(string) {
        damage = damage.max(frame.state.fighter(DEFENDER).combo.damage);
    }
    damage
}

/// The strings to go on from, out of some that are sorted best first.
fn select_beam(space: &SearchSpace, mut strings: Vec<MoveString>) -> Vec<MoveString> {
    let mut seen = HashSet::new();
    strings.retain(|string| seen.insert(string.situation(space.data)));
    // Juggles lead on damage but seldom go further, so they get only half of the beam.
    let (mut beam, grounded): (Vec<_>, Vec<_>) =
        strings.into_iter().partition(MoveString::is_juggle);
    beam.truncate(BEAM_WIDTH / 2);
    beam.extend(grounded.into_iter().take(BEAM_WIDTH / 2));
    beam
}

/// A string of [`INFINITE_MOVES`] moves, if there is one.
pub(super) fn infinite(space: &SearchSpace, stats: &mut SearchStats) -> Option<MoveString> {
    let mut dead_ends = HashSet::new();
    let found =
        space.openers().into_iter().find_map(|opener| depth_first(space, opener, &mut dead_ends));
    stats.situations += dead_ends.len();
    stats.cut_short |= dead_ends.len() >= MAX_SITUATIONS;
    found
}

/// A situation becomes a dead end only once all that follows it has been searched. So when the
/// search meets a loop, it keeps going round, and soon reaches the length of an infinite.
fn depth_first(
    space: &SearchSpace,
    string: MoveString,
    dead_ends: &mut HashSet<Situation>,
) -> Option<MoveString> {
    if string.moves.len() >= INFINITE_MOVES {
        return Some(string);
    }
    let situation = string.situation(space.data);
    if dead_ends.len() >= MAX_SITUATIONS || dead_ends.contains(&situation) {
        return None;
    }
    let mut extensions = space.extensions(&string);
    // A loop most often repeats a move, and from close up, so those are tried first.
    extensions.sort_by_key(|next| (next.moves.last() != string.moves.last(), next.distance()));
    let found = extensions.into_iter().find_map(|next| depth_first(space, next, dead_ends));
    dead_ends.insert(situation);
    found
}
