//! Runs a pair's matches again from both their feeds, and writes the party's feed from that.
//!
//! So what everyone watches, and every result, rests on inputs that both players gave.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use hindsight_netcode::party::Verifier;
use hindsight_netcode::{Game, Player, Referee, Ruling};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Side, State};

use crate::feed_header::FeedHeader;
use crate::online_match::player_of;
use crate::referee::{GameReferee, RefereedMatch};
use crate::sharing::Catalog;

/// One player's feed may run ahead of the other's for the host's timeout, and this much more.
const SPARE_LEAD: Duration = Duration::from_secs(15);
/// A frame takes four bytes.
const FEED_BYTES_PER_SECOND: f64 = 4.0 * FRAMES_PER_SECOND as f64;
/// The bound, however long the timeout is.
const MAX_LEAD_BYTES: usize = 64 * 1024;

/// What the referee has found, in order.
pub(super) enum Finding {
    /// Both players have described the same match.
    Began(Box<FeedHeader>),
    Frame {
        inputs: [u8; 2],
        checksum: u64,
    },
    Ruled(Ruling),
}

pub(super) struct PairReferee {
    verifier: Verifier<ReportingMatch>,
    rules: ReportingReferee,
    findings: Receiver<Finding>,
}

impl PairReferee {
    pub(super) fn new(rules: GameReferee, timeout: Duration) -> Self {
        let lead = timeout.saturating_add(SPARE_LEAD).as_secs_f64() * FEED_BYTES_PER_SECOND;
        let verifier = Verifier::with_capacity((lead as usize).min(MAX_LEAD_BYTES));
        let (sender, findings) = channel();
        let rules = ReportingReferee { rules, findings: sender };
        Self { verifier, rules, findings }
    }

    /// Takes the next bytes of a player's feed. False if they are too far ahead of the other's.
    pub(super) fn push(&mut self, side: Side, bytes: &[u8]) -> bool {
        self.verifier.push(player_of(side), bytes)
    }

    /// The match that is about to begin, as P1 describes it.
    pub(super) fn next_header(&mut self) -> Option<FeedHeader> {
        FeedHeader::decode(self.verifier.next_header()?)
    }

    /// Goes on as far as both feeds allow, or to the next ruling.
    pub(super) fn advance(&mut self, now: Duration, catalog: &Catalog) -> Vec<Finding> {
        self.rules.rules = GameReferee::of(catalog);
        let ruling = self.verifier.next_ruling(now, &self.rules);
        self.findings_up_to(ruling)
    }

    /// Rules on the match under way, if one is, as far as it has got.
    pub(super) fn abort(&mut self) -> Vec<Finding> {
        let ruling = self.verifier.abort(&self.rules);
        self.findings_up_to(ruling)
    }

    fn findings_up_to(&self, ruling: Option<Ruling>) -> Vec<Finding> {
        self.findings.try_iter().chain(ruling.map(Finding::Ruled)).collect()
    }
}

/// The rules as a server's referee has them, with a report of each step.
struct ReportingReferee {
    rules: GameReferee,
    findings: Sender<Finding>,
}

struct ReportingMatch {
    game: RefereedMatch,
    findings: Sender<Finding>,
}

impl Referee for ReportingReferee {
    type Game = ReportingMatch;

    fn begin(&self, headers: [&[u8]; 2]) -> Result<(ReportingMatch, State), String> {
        let (game, state) = self.rules.begin(headers)?;
        let header = FeedHeader::decode(headers[0]).expect("the match has begun from it");
        // The receiver outlives the verifier's calls.
        _ = self.findings.send(Finding::Began(Box::new(header)));
        Ok((ReportingMatch { game, findings: self.findings.clone() }, state))
    }

    fn winner(&self, state: &State) -> Option<Player> {
        self.rules.winner(state)
    }
}

impl Game for ReportingMatch {
    type State = State;
    type Input = u8;

    fn advance(&mut self, frame: Frame, state: &mut State, inputs: [u8; 2]) {
        self.game.advance(frame, state, inputs);
    }

    fn checksum(&self, state: &State) -> u64 {
        self.game.checksum(state)
    }

    fn is_over(&self, state: &State) -> bool {
        self.game.is_over(state)
    }

    fn is_decided(&self, state: &State) -> bool {
        self.game.is_decided(state)
    }

    fn confirm(&mut self, _: Frame, inputs: [u8; 2], state: &State) {
        _ = self.findings.send(Finding::Frame { inputs, checksum: self.checksum(state) });
    }
}
