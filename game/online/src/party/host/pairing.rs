//! Two members whose turn it is, as the host keeps them.
//!
//! ```text
//! Choosing ─► Playing ─► Over ─► the next pair
//!    ▲           │         │
//!    ├───────────┘         │ the next pair is the same two,
//!    └─────────────────────┘ who keep their connection
//! ```

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_sim::Side;
use hindsight_sim::data::Options;

use super::referee::PairReferee;
use crate::party::messages::{Introduction, MatchRecord, PlayerStatus};
use crate::party::{MemberId, PartySet, SetPhase};
use crate::peer::Permit;

/// When one player says that the connection has ended, the rest of the other's feed and the news of
/// who has left are still on their way.
const INTERRUPTION_GRACE: Duration = Duration::from_millis(1500);
/// More changes than a host can make in a round trip.
const REMEMBERED_OPTIONS: usize = 32;

pub(super) struct Pairing {
    pub(super) id: u32,
    pub(super) players: [MemberId; 2],
    pub(super) introductions: [Introduction; 2],
    pub(super) statuses: [PlayerStatus; 2],
    pub(super) referee: PairReferee,
    pub(super) phase: Phase,
    /// Each side's wins in the present set.
    pub(super) wins: [u8; 2],
    pub(super) matches_in_set: u8,
    /// The matches that have been played to their end on this connection.
    pub(super) matches: u32,
    /// The side that has won it, once it is over.
    pub(super) winner: Option<Side>,
    /// The options that the party has had during this turn, the newest last. A change takes a moment
    /// to reach the players, so a match may begin with any of them.
    options: VecDeque<Options>,
    /// Which players are known to be why the set cannot go on.
    pub(super) is_at_fault: [bool; 2],
    /// When to give the set up, once the connection is known to have ended.
    pub(super) abort_at: Option<Duration>,
}

pub(super) enum Phase {
    Choosing {
        /// There is a time limit only while someone else is waiting.
        ready_by: Option<Duration>,
    },
    Playing {
        /// The match as far as it has got, which is no contest until it is ruled on.
        record: MatchRecord,
        /// When it was last seen to have moved on.
        checkpoint_at: Duration,
    },
    /// The players are back in the queue.
    Over { until: Duration },
}

impl Pairing {
    pub(super) fn new(
        players: [MemberId; 2],
        introductions: [Introduction; 2],
        referee: PairReferee,
    ) -> Self {
        Self {
            id: introductions[0].pairing,
            players,
            introductions,
            statuses: Default::default(),
            referee,
            phase: Phase::Choosing { ready_by: None },
            wins: [0; 2],
            matches_in_set: 0,
            matches: 0,
            winner: None,
            options: VecDeque::new(),
            is_at_fault: [false; 2],
            abort_at: None,
        }
    }

    pub(super) fn side_of(&self, member: MemberId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side] == member)
    }

    /// Whether a member is in a set that has not ended, and so is not in the queue.
    pub(super) fn is_turn_of(&self, member: MemberId) -> bool {
        self.players.contains(&member) && !matches!(self.phase, Phase::Over { .. })
    }

    /// Whether the two still have their connection, as far as the host knows.
    pub(super) fn is_intact(&self) -> bool {
        self.abort_at.is_none()
    }

    pub(super) fn interrupt(&mut self, now: Duration) {
        self.abort_at.get_or_insert(now + INTERRUPTION_GRACE);
    }

    pub(super) fn start_another_set(&mut self) {
        self.phase = Phase::Choosing { ready_by: None };
        self.wins = [0; 2];
        self.matches_in_set = 0;
        self.winner = None;
    }

    pub(super) fn allow_options(&mut self, options: Options) {
        if self.options.back() != Some(&options) {
            if self.options.len() == REMEMBERED_OPTIONS {
                self.options.pop_front();
            }
            self.options.push_back(options);
        }
    }

    pub(super) fn allows_options(&self, options: Options) -> bool {
        self.options.contains(&options)
    }

    pub(super) fn permit(&self) -> Option<Permit> {
        let permit = Permit { number: self.matches + 1, score: self.wins };
        matches!(self.phase, Phase::Choosing { .. }).then_some(permit)
    }

    pub(super) fn describe(&self, now: Duration) -> PartySet {
        let (phase, ready_by) = match self.phase {
            Phase::Choosing { ready_by } => (SetPhase::Choosing, ready_by),
            Phase::Playing { .. } => (SetPhase::Playing, None),
            Phase::Over { .. } => (SetPhase::Over, None),
        };
        let seconds_until = |time: Duration| time.saturating_sub(now).as_secs_f32().ceil() as u8;
        PartySet {
            players: self.players,
            wins: self.wins,
            winner: self.winner,
            phase,
            is_ready: self.statuses.map(|status| status.is_ready),
            seconds_to_ready: ready_by.map(seconds_until),
            // P1 chooses the route.
            route: self.statuses[Side::P1].route,
            ping_ms: self.statuses[Side::P1].ping_ms,
        }
    }
}
