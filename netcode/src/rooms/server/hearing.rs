//! The referee at work on one pair of players.
//!
//! Each sends its own feed. A frame is run once both have given it, so the result rests on inputs
//! that both vouch for, and each one's checks are held against the referee's own.

use std::time::Duration;

use super::allowance::{Allowance, Rate};
use crate::feed::{Chain, Chunk, Inlet, Record};
use crate::rooms::message::clipped;
use crate::{Frame, Game, Player, Referee, Ruling};

/// How far one player's feed may run ahead of the other's: 17 seconds, with inputs of a byte.
const INLET_BYTES: usize = 4096;
/// Records, so that a pair cannot keep the server busy with matches that nobody played.
const RATE: Rate = Rate { per_second: 300, saved_seconds: 2 };
/// What beginning a match counts as.
const BEGIN_COST: u32 = 100;
const MAX_REASON_BYTES: usize = 200;

struct Case<G: Game> {
    game: G,
    state: G::State,
    chain: Chain,
    frames: Frame,
}

pub(super) struct Hearing<G: Game> {
    inlets: [Inlet; 2],
    /// Each player's next record, while it waits for the other's.
    next: [Option<Record<G::Input>>; 2],
    case: Option<Case<G>>,
    /// The host's header of the latest match.
    pub(super) header: Vec<u8>,
    allowance: Allowance,
}

impl<G: Game> Hearing<G> {
    pub(super) fn new() -> Self {
        Self {
            inlets: [(); 2].map(|()| Inlet::new(INLET_BYTES)),
            next: [None, None],
            case: None,
            header: Vec::new(),
            allowance: Allowance::default(),
        }
    }

    /// Takes a piece of a player's feed, and gives how much of it has come.
    pub(super) fn hear(&mut self, player: Player, chunk: Chunk) -> u64 {
        self.inlets[player.index()].accept(chunk);
        self.inlets[player.index()].received()
    }

    /// Goes on as far as both feeds reach, or to the next ruling.
    pub(super) fn proceed(
        &mut self,
        now: Duration,
        referee: &impl Referee<Game = G>,
    ) -> Option<Ruling> {
        loop {
            self.fetch();
            let cost = match self.next {
                [Some(Record::Begin(_)), Some(_)] => BEGIN_COST,
                [Some(_), Some(_)] => 1,
                [Some(Record::End { .. }), None] | [None, Some(Record::End { .. })] => 0,
                _ => return None,
            };
            if !self.allowance.spend(now, RATE, cost) {
                return None;
            }
            let ruling = match (&mut self.case, std::mem::take(&mut self.next)) {
                (None, [Some(Record::Begin(host)), Some(Record::Begin(guest))]) => {
                    self.begin(referee, host, &guest)
                }
                (
                    Some(case),
                    [Some(Record::Frame(a, a_check)), Some(Record::Frame(b, b_check))],
                ) => case.run(referee, [a, b], [a_check, b_check]),
                (_, unused) => {
                    self.next = unused;
                    self.adjourn()
                }
            };
            if ruling.is_some() {
                self.case = None;
                return ruling;
            }
        }
    }

    /// Reads each player's next record. Between matches, that is the next beginning.
    fn fetch(&mut self) {
        for (next, inlet) in self.next.iter_mut().zip(&mut self.inlets) {
            let is_wanted =
                |record: &Record<_>| self.case.is_some() || matches!(record, Record::Begin(_));
            // A garbled feed gets no further, which leaves its match unfinished.
            let mut records =
                next.take().into_iter().chain(std::iter::from_fn(|| inlet.take().ok()?));
            *next = records.find(is_wanted);
        }
    }

    fn begin(
        &mut self,
        referee: &impl Referee<Game = G>,
        host: Vec<u8>,
        guest: &[u8],
    ) -> Option<Ruling> {
        self.header = host;
        match referee.begin([&self.header, guest]) {
            Ok((game, state)) => {
                self.case = Some(Case { game, state, chain: Chain::default(), frames: 0 });
                None
            }
            Err(reason) => Some(Ruling::Declined(clipped(&reason, MAX_REASON_BYTES).into())),
        }
    }

    /// Gives up the match under way, if one is.
    pub(super) fn adjourn(&mut self) -> Option<Ruling> {
        self.case.take().map(|case| Ruling::Unfinished { frames: case.frames })
    }
}

impl<G: Game> Case<G> {
    fn run(
        &mut self,
        referee: &impl Referee<Game = G>,
        [inputs, guests_inputs]: [[G::Input; 2]; 2],
        checks: [u16; 2],
    ) -> Option<Ruling> {
        if inputs != guests_inputs {
            return Some(Ruling::Disputed { frames: self.frames });
        }
        self.game.advance(self.frames, &mut self.state, inputs);
        self.game.confirm(self.frames, inputs, &self.state);
        self.frames += 1;
        let (frames, checksum) = (self.frames, self.game.checksum(&self.state));
        let truth = self.chain.extend(checksum);
        let player = match checks.map(|check| check == truth) {
            [true, true] => {
                let finished =
                    || Ruling::Finished { frames, winner: referee.winner(&self.state), checksum };
                return self.game.is_over(&self.state).then(finished);
            }
            [false, true] => Some(Player::One),
            [true, false] => Some(Player::Two),
            [false, false] => None,
        };
        Some(Ruling::Diverged { frames, player })
    }
}
