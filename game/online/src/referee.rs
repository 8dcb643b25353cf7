//! Hindsight's rules as a server's referee, and its rulings in words.

use std::sync::Arc;

use hindsight_data::{Library, clean_line};
use hindsight_netcode::{Game, Player, Referee, Ruling};
use hindsight_play::replay::Mode;
use hindsight_sim::data::MatchData;
use hindsight_sim::{Frame, Input, Outcome, State};

use crate::feed_header::FeedHeader;
use crate::lobby::Digests;
use crate::online_match::player_of;

/// A server's reason for declining is other people's text, so it is cut to a line or two.
const MAX_REASON_CHARS: usize = 160;

/// Starts the matches that a server runs again from the players' inputs.
pub(crate) struct GameReferee {
    library: Arc<Library>,
    digests: Digests,
}

impl GameReferee {
    pub(crate) fn new(library: Arc<Library>) -> Self {
        Self { digests: Digests::of(&library), library }
    }
}

/// A match that nobody watches. It keeps no cues and no spare states, since a server holds many.
pub(crate) struct RefereedMatch(MatchData);

impl Game for RefereedMatch {
    type State = State;
    type Input = u8;

    fn advance(&mut self, _: Frame, state: &mut State, inputs: [u8; 2]) {
        self.0.step(state, inputs.map(Input::from_bits));
    }

    fn checksum(&self, state: &State) -> u64 {
        state.checksum()
    }

    fn is_over(&self, state: &State) -> bool {
        state.outcome().is_some()
    }

    fn is_decided(&self, state: &State) -> bool {
        state.round().is_decided(self.0.options.rounds)
    }
}

impl Referee for GameReferee {
    type Game = RefereedMatch;

    fn begin(&self, headers: [&[u8]; 2]) -> Result<(RefereedMatch, State), String> {
        let [Some(host), Some(guest)] = headers.map(FeedHeader::decode) else {
            return Err("the server cannot read this version's matches".into());
        };
        if !host.is_same_match(&guest) {
            return Err("the players describe different matches".into());
        }
        let setup =
            host.setup(Mode::Online, &self.digests).map_err(|mismatch| match mismatch.file() {
                Some(file) => format!("the server lacks the players' {file}"),
                None => "the server has another version of the rules".to_owned(),
            })?;
        let data = setup.match_data(&self.library).map_err(|unknown| unknown.to_string())?;
        let state = data.start(setup.seed);
        Ok((RefereedMatch(data), state))
    }

    fn winner(&self, state: &State) -> Option<Player> {
        match state.outcome()? {
            Outcome::Win(side) => Some(player_of(side)),
            Outcome::Draw => None,
        }
    }
}

/// The same words for both players and for the server's log.
pub(crate) fn describe_ruling(ruling: &Ruling, names: &[String; 2]) -> String {
    // Both players may have the same name, so the side is given too.
    let who = |player: &Player| format!("p{} ({})", player.index() + 1, names[player.index()]);
    match ruling {
        Ruling::Finished { frames, winner, checksum } => {
            let outcome =
                winner.as_ref().map_or("a draw".into(), |winner| format!("{} wins", who(winner)));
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
