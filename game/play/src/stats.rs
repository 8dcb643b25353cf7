//! The figures of a match, for its result and for Arcade's score.
//!
//! They are counted from confirmed frames alone, so both players and every spectator get the same.

use std::collections::BTreeMap;

use hindsight_sim::data::{Class, MatchData, MoveId};
use hindsight_sim::{
    CounterState, Event, EventDetail, EventKind, Frame, Outcome, RoundPhase, Side, State,
};

/// What has happened in a match so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchStats {
    /// What each side has done.
    pub sides: [SideStats; 2],
    /// For how many frames the players have been in control.
    pub fight_frames: u32,
    /// Each side's health on the frame before.
    health: [i32; 2],
}

/// What one side has done in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideStats {
    /// Its score in rounds, in which a draw counts for both sides.
    pub rounds: u32,
    /// The health that it has taken.
    pub damage: u32,
    /// The most hits in one of its combos. It is 0 if it has made none.
    pub longest_combo: u32,
    /// Its hits on an opponent who was in a move: counter hits and punishes.
    pub counters: u32,
    /// The attacks that it has parried.
    pub parries: u32,
    /// Its throws that have caught the opponent.
    pub throws: u32,
    /// The rounds that it has won outright, in order.
    pub won_rounds: Vec<WonRound>,
    /// How often it has attacked with each move, whether or not that hit.
    pub(crate) attacks: BTreeMap<MoveId, u32>,
    /// The frame on which the last of those began, so that a move with many hits counts once.
    last_attack_began: Option<Frame>,
    /// Whether the last damage that it did was a super's.
    last_hit_was_super: bool,
}

/// How a round ended, for its winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WonRound {
    /// The health that the loser lost.
    pub damage: u32,
    /// The winner's health, as a percentage of full.
    pub health_percent: u32,
    /// What the clock showed.
    pub seconds_left: u32,
    /// Whether the winner lost no health.
    pub is_perfect: bool,
    /// Whether a super knocked the loser out.
    pub is_super_finish: bool,
}

/// One hit is not a combo.
const MIN_COMBO_HITS: u16 = 2;

impl MatchStats {
    /// Counts one frame: `state` is what it led to, and `events` what happened on it.
    pub(crate) fn record(&mut self, data: &MatchData, state: &State, events: &[Event]) {
        self.fight_frames += u32::from(state.round().phase == RoundPhase::Fight);
        for side in Side::BOTH {
            let victim = state.fighter(side.other());
            let before = std::mem::replace(&mut self.health[side.other()], victim.health);
            let stats = &mut self.sides[side];
            stats.rounds = state.round().wins[side].into();
            // Health goes up between rounds, which is no damage.
            stats.damage += u32::try_from(before - victim.health).unwrap_or(0);
            if victim.combo.hits >= MIN_COMBO_HITS {
                stats.longest_combo = stats.longest_combo.max(victim.combo.hits.into());
            }
        }
        for event in events {
            if let Some(side) = event.by {
                self.sides[side].count(data, side, event);
            }
            if let EventKind::RoundEnd { outcome: Outcome::Win(side), perfect } = event.kind {
                self.sides[side].win_round(data, state, side, perfect);
            }
        }
    }
}

impl SideStats {
    fn count(&mut self, data: &MatchData, side: Side, event: &Event) {
        match (event.kind, event.detail()) {
            (_, Some(EventDetail::Parried)) => self.parries += 1,
            (EventKind::Throw, _) => self.throws += 1,
            (EventKind::Hit { timing, .. }, _) if timing != CounterState::Plain => {
                self.counters += 1;
            }
            (EventKind::Swing | EventKind::Projectile | EventKind::Blast, None) => {
                if let Some(id) = event.action
                    && self.last_attack_began.replace(event.began) != Some(event.began)
                {
                    *self.attacks.entry(id).or_default() += 1;
                }
            }
            _ => {}
        }
        if event.kind.damage().is_some() {
            let source = event.action.map(|id| &data.fighters[side][id]);
            self.last_hit_was_super = source.is_some_and(|source| source.class == Class::Super);
        }
    }

    fn win_round(&mut self, data: &MatchData, state: &State, side: Side, is_perfect: bool) {
        let full = |side: Side| data.fighters[side].health.unsigned_abs();
        let left = |side: Side| state.fighter(side).health.unsigned_abs();
        self.won_rounds.push(WonRound {
            damage: full(side.other()).saturating_sub(left(side.other())),
            health_percent: left(side) * 100 / full(side).max(1),
            seconds_left: state.round().seconds_left(),
            is_perfect,
            is_super_finish: left(side.other()) == 0 && self.last_hit_was_super,
        });
    }
}
