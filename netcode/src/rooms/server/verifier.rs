//! Verifies one pair of players' matches for the referee, by running them again.
//!
//! Each player sends its own feed. A frame is run once both have given it, so the result rests on
//! inputs that both agree on, and each player's checksums are compared with the server's own.

use std::time::Duration;

use super::rate_limit::{Rate, TokenBucket};
use crate::feed::{ChecksumChain, FeedReader, FrameRecord, Record};
use crate::rooms::message::truncate;
use crate::{Frame, Game, Player, Referee, Ruling};

/// How far one player's feed may run ahead of the other's: 17 seconds, with inputs of a byte.
const READER_BYTES: usize = 4096;
/// The work allowed, in frames. Five times real time lets a pair catch up after an outage, but not
/// keep the server busy with matches that nobody played.
const WORK_RATE: Rate = Rate { per_second: 300, burst_seconds: 2 };
/// Setting up a match counts as this many frames.
const BEGIN_COST: u32 = 100;
/// Once a match is decided, a player whose feed stops is waited for only this long.
const DECIDED_TIMEOUT: Duration = Duration::from_secs(2);
/// A decided match that takes more frames than this to end counts as unfinished.
const MAX_ENDING_FRAMES: u32 = 3600;
/// The reason for declining a match has to fit in a datagram.
const MAX_REASON_BYTES: usize = 200;

/// The server's own run of a match.
struct VerifiedMatch<G: Game> {
    game: G,
    state: G::State,
    chain: ChecksumChain,
    frames: Frame,
    /// When the latest frame ran.
    advanced_at: Duration,
}

/// Rules on a pair's matches. The game's `confirm` is called with each frame that both have given.
pub struct Verifier<G: Game> {
    // Each array has player one's, and then player two's.
    readers: [FeedReader; 2],
    /// Each player's next record, while it waits for the other's.
    next: [Option<Record<G::Input>>; 2],
    current: Option<VerifiedMatch<G>>,
    /// The host's header of the latest match.
    pub(super) header: Vec<u8>,
    work: TokenBucket,
}

impl<G: Game> Verifier<G> {
    pub(super) fn new() -> Self {
        Self::with_capacity(READER_BYTES)
    }

    /// One player's feed may run ahead of the other's by this many bytes.
    pub fn with_capacity(bytes: usize) -> Self {
        Self {
            readers: [FeedReader::new(bytes), FeedReader::new(bytes)],
            next: [None, None],
            current: None,
            header: Vec::new(),
            work: TokenBucket::default(),
        }
    }

    pub(super) fn reader_mut(&mut self, player: Player) -> &mut FeedReader {
        &mut self.readers[player.index()]
    }

    /// Takes the next bytes of a player's feed. False, with nothing taken, if they do not fit.
    pub fn push(&mut self, player: Player, bytes: &[u8]) -> bool {
        self.readers[player.index()].push(bytes)
    }

    /// Between matches: player one's header of the next, once it has come. A caller that has yet to
    /// get what that match needs puts off [`Self::next_ruling`], and the feeds wait.
    pub fn next_header(&mut self) -> Option<&[u8]> {
        self.read_next_records();
        match (&self.current, &self.next[0]) {
            (None, Some(Record::Begin(header))) => Some(header),
            _ => None,
        }
    }

    /// Goes on as far as both feeds and the rate limit allow, or to the next ruling.
    pub fn next_ruling(
        &mut self,
        now: Duration,
        referee: &impl Referee<Game = G>,
    ) -> Option<Ruling> {
        loop {
            self.read_next_records();
            let cost = match self.next {
                [Some(Record::Begin(_)), Some(_)] => BEGIN_COST,
                [Some(_), Some(_)] => 1,
                // One player's end is enough to know that the match gets no further.
                [Some(Record::End { .. }), None] | [None, Some(Record::End { .. })] => 0,
                [Some(_), None] | [None, Some(_)] if self.is_left_waiting(now) => 0,
                _ => return None,
            };
            if !self.work.try_take(now, WORK_RATE, cost) {
                return None;
            }
            let ruling = match (&mut self.current, std::mem::take(&mut self.next)) {
                (None, [Some(Record::Begin(host)), Some(Record::Begin(guest))]) => {
                    self.begin(now, referee, host, &guest)
                }
                (Some(current), [Some(Record::Frame(host)), Some(Record::Frame(guest))]) => {
                    current.advanced_at = now;
                    current.run_frame(referee, host, guest)
                }
                (_, records) => {
                    // Between matches both records are beginnings, so this loop always progresses.
                    debug_assert!(self.current.is_some(), "only a match can be cut short");
                    // One of them may begin the next match.
                    self.next = records;
                    self.abort(referee)
                }
            };
            if ruling.is_some() {
                self.current = None;
                return ruling;
            }
        }
    }

    /// Whether the match is decided, and has not moved for a while.
    fn is_left_waiting(&self, now: Duration) -> bool {
        self.current.as_ref().is_some_and(|current| {
            now >= current.advanced_at + DECIDED_TIMEOUT && current.game.is_decided(&current.state)
        })
    }

    /// Fills `next` from each feed. Between matches, all but a beginning is passed over.
    fn read_next_records(&mut self) {
        for (next, reader) in self.next.iter_mut().zip(&mut self.readers) {
            // A corrupt feed gets no further, which leaves its match unfinished.
            let mut read = || reader.next_record().unwrap_or(None);
            if next.is_none() {
                *next = read();
            }
            while self.current.is_none()
                && matches!(next, Some(Record::Frame(_) | Record::End { .. }))
            {
                *next = read();
            }
        }
    }

    /// Sets up a match, or gives the ruling that it cannot be refereed.
    fn begin(
        &mut self,
        now: Duration,
        referee: &impl Referee<Game = G>,
        host_header: Vec<u8>,
        guest_header: &[u8],
    ) -> Option<Ruling> {
        self.header = host_header;
        match referee.begin([&self.header, guest_header]) {
            Ok((game, state)) => {
                let chain = ChecksumChain::default();
                self.current =
                    Some(VerifiedMatch { game, state, chain, frames: 0, advanced_at: now });
                None
            }
            Err(reason) => Some(Ruling::Declined(truncate(&reason, MAX_REASON_BYTES).into())),
        }
    }

    /// Rules on the match under way, if one is, as far as it has got.
    pub fn abort(&mut self, referee: &impl Referee<Game = G>) -> Option<Ruling> {
        let mut aborted = self.current.take()?;
        let frames = aborted.frames;
        Some(aborted.play_out(referee).unwrap_or(Ruling::Unfinished { frames }))
    }
}

impl<G: Game> VerifiedMatch<G> {
    /// Runs a match that is decided to its end, without the players.
    fn play_out(&mut self, referee: &impl Referee<Game = G>) -> Option<Ruling> {
        if !self.game.is_decided(&self.state) {
            return None;
        }
        for frame in self.frames..self.frames.saturating_add(MAX_ENDING_FRAMES) {
            if self.game.is_over(&self.state) {
                let (winner, checksum) =
                    (referee.winner(&self.state), self.game.checksum(&self.state));
                return Some(Ruling::Finished { frames: frame, winner, checksum });
            }
            self.game.advance(frame, &mut self.state, Default::default());
            self.game.confirm(frame, Default::default(), &self.state);
        }
        None
    }

    /// Runs the frame that both players have given, and gives a ruling if it decides the match.
    fn run_frame(
        &mut self,
        referee: &impl Referee<Game = G>,
        host: FrameRecord<G::Input>,
        guest: FrameRecord<G::Input>,
    ) -> Option<Ruling> {
        if host.inputs != guest.inputs {
            // Each player plays out a decided match from wherever it last heard the other.
            let frames = self.frames;
            return Some(self.play_out(referee).unwrap_or(Ruling::Disputed { frames }));
        }
        let was_decided = self.game.is_decided(&self.state);
        self.game.advance(self.frames, &mut self.state, host.inputs);
        self.game.confirm(self.frames, host.inputs, &self.state);
        self.frames += 1;
        let frames = self.frames;
        let checksum = self.game.checksum(&self.state);
        let expected = self.chain.push(checksum);
        match (host.checksum == expected, guest.checksum == expected) {
            (true, true) if self.game.is_over(&self.state) => {
                Some(Ruling::Finished { frames, winner: referee.winner(&self.state), checksum })
            }
            (true, true) => None,
            // Or a loser could take the match back, by faking a desync during the win pose.
            _ if was_decided => {
                Some(self.play_out(referee).unwrap_or(Ruling::Unfinished { frames }))
            }
            (false, true) => Some(Ruling::Diverged { frames, player: Some(Player::One) }),
            (true, false) => Some(Ruling::Diverged { frames, player: Some(Player::Two) }),
            (false, false) => Some(Ruling::Diverged { frames, player: None }),
        }
    }
}
