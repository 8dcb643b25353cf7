//! The two searches over chains: for the most damage, and for one that never ends.

use std::cmp::Reverse;
use std::collections::HashSet;

use hindsight_sim::Side;

use super::string::{Bench, Chain, Situation};

/// How many chains of each length the damage search goes on from.
pub(super) const BEAM: usize = 120;
/// The longest combo that it tries.
pub(super) const DEPTH: usize = 10;
/// A chain this long is taken to be endless.
pub(super) const ENDLESS: usize = 30;
/// The most situations that one search for an endless chain looks at.
const BUDGET: usize = 20_000;

/// How much searching has been done.
#[derive(Default)]
pub(super) struct Effort {
    pub(super) situations: usize,
    /// Whether a search for an endless chain ran out of budget before it ran out of chains.
    pub(super) cut_short: bool,
}

/// The most damaging combo that a beam search finds.
pub(super) fn best_combo(bench: &Bench, effort: &mut Effort) -> Option<Chain> {
    let damage = |chain: &Chain| {
        let end =
            bench.follow(chain).into_iter().map(|(state, _)| state.fighter(Side::P2).combo.damage);
        end.max().unwrap_or(0).max(chain.state.fighter(Side::P2).combo.damage)
    };
    let (mut chains, mut best) = (bench.openers(), None::<(i32, Chain)>);
    for _ in 0..DEPTH {
        chains.sort_by_cached_key(|chain| (Reverse(damage(chain)), chain.inputs.len()));
        let Some(leader) = chains.first() else { break };
        if best.as_ref().is_none_or(|(most, _)| damage(leader) > *most) {
            best = Some((damage(leader), leader.clone()));
        }
        // A launch leads on damage but seldom goes further, so it may not crowd out the rest.
        let mut seen = HashSet::new();
        chains.retain(|chain| seen.insert(chain.situation(bench.data)));
        let (airborne, grounded): (Vec<_>, Vec<_>) =
            chains.iter().partition(|chain| chain.state.fighter(Side::P2).is_airborne());
        let beam = airborne.into_iter().take(BEAM / 2).chain(grounded.into_iter().take(BEAM / 2));
        let beam: Vec<&Chain> = beam.collect();
        effort.situations += beam.len();
        chains = beam.into_iter().flat_map(|chain| bench.extensions(chain)).collect();
    }
    best.map(|(_, chain)| chain)
}

/// A chain of [`ENDLESS`] moves, if there is one.
pub(super) fn endless_chain(bench: &Bench, effort: &mut Effort) -> Option<Chain> {
    let mut dead_ends = HashSet::new();
    let found = bench.openers().into_iter().find_map(|chain| prolong(bench, chain, &mut dead_ends));
    effort.situations += dead_ends.len();
    effort.cut_short |= dead_ends.len() >= BUDGET;
    found
}

/// Depth first. A situation is only crossed off once all that follows it has ended, so a loop is
/// gone round again and again, and reaches the length at once.
fn prolong(bench: &Bench, chain: Chain, dead_ends: &mut HashSet<Situation>) -> Option<Chain> {
    if chain.moves.len() >= ENDLESS {
        return Some(chain);
    }
    let situation = chain.situation(bench.data);
    if dead_ends.len() >= BUDGET || dead_ends.contains(&situation) {
        return None;
    }
    let mut longer = bench.extensions(&chain);
    // A loop most often repeats a move, and from close up.
    longer.sort_by_key(|next| {
        let [p1, p2] = Side::BOTH.map(|side| next.state.fighter(side).position.x);
        (next.moves.last() != chain.moves.last(), (p1 - p2).abs())
    });
    let found = longer.into_iter().find_map(|next| prolong(bench, next, dead_ends));
    dead_ends.insert(situation);
    found
}
