//! Hindsight's rules as a server's referee, and its rulings in words.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_netcode::{Player, Referee, Ruling};
use hindsight_sim::{Outcome, Side, State};

use super::billing::{Billing, Lack};
use super::lobby::Digests;
use hindsight_data::clean_line;
use hindsight_play::Match;

const MAX_REASON_CHARS: usize = 160;

pub(super) struct Judge {
    library: Arc<Library>,
    digests: Digests,
}

impl Judge {
    pub(super) fn new(library: Arc<Library>) -> Self {
        Self { digests: Digests::of(&library), library }
    }
}

impl Referee for Judge {
    type Game = Match;

    fn begin(&self, headers: [&[u8]; 2]) -> Result<(Match, State), String> {
        let [Some(host), Some(guest)] = headers.map(Billing::read) else {
            return Err("the server cannot read this version's matches".into());
        };
        if !host.is_same_match(&guest) {
            return Err("the players describe different matches".into());
        }
        let data = host.data(&self.library, &self.digests).map_err(|lack| match lack {
            Lack::RulesVersion => "the server has another version of the rules".to_owned(),
            Lack::File(path) => format!("the server lacks the players' {path}"),
        })?;
        let state = State::new(&data, host.seed);
        Ok((Match::new(data, state.clone()), state))
    }

    fn winner(&self, state: &State) -> Option<Player> {
        match state.outcome()? {
            Outcome::Win(side) => Some(player_of(side)),
            Outcome::Draw => None,
        }
    }
}

pub(super) fn player_of(side: Side) -> Player {
    if side == Side::P1 { Player::One } else { Player::Two }
}

/// The same words for both players and for the server's log.
pub(super) fn describe(ruling: &Ruling, names: &[String; 2]) -> String {
    // Both may have the same name.
    let who = |player: &Player| format!("p{} ({})", player.index() + 1, names[player.index()]);
    match ruling {
        Ruling::Finished { frames, winner, checksum } => {
            let outcome = winner.as_ref().map_or("a draw".into(), |it| format!("{} wins", who(it)));
            format!("{outcome} after {frames} frames, checksum {checksum:016x}")
        }
        Ruling::Diverged { frames, player } => {
            let culprit = player.as_ref().map_or("both players".into(), who);
            format!("{culprit} diverged on frame {frames}")
        }
        Ruling::Disputed { frames } => {
            format!("no contest, as the players give different inputs after frame {frames}")
        }
        Ruling::Unfinished { frames } => format!("no contest, as it stopped after {frames} frames"),
        Ruling::Declined(reason) => {
            format!("not refereed, as {}", clean_line(reason, MAX_REASON_CHARS))
        }
    }
}
