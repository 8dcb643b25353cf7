//! Hindsight's rules as a server's referee, and its rulings in words.

use std::sync::Arc;

use hindsight_data::{Library, clean_line};
use hindsight_netcode::{DataStatus, Game, Player, Referee, Ruling};
use hindsight_play::replay::Mode;
use hindsight_sim::data::MatchData;
use hindsight_sim::{Frame, Input, Outcome, RULES_VERSION, State};

use crate::feed_header::FeedHeader;
use crate::lobby::Digests;
use crate::online_match::player_of;
use crate::sharing::{Catalog, RefereeData, RoomData, RoomDataLoader};

/// A server's reason for declining is other people's text, so it is cut to a line or two.
const MAX_REASON_CHARS: usize = 160;

/// Starts the matches that a server, or a party's host, runs again from the players' inputs.
pub(crate) enum GameReferee {
    /// It has the data of the program that runs it, and can load more for a room.
    Usual { data: RefereeData, loader: RoomDataLoader },
    /// It has what one room's host has sent.
    ForRoom(Arc<RoomData>),
}

impl GameReferee {
    /// With no threads, a room's data is loaded at once, so that a run can be repeated.
    pub(crate) fn new(library: Arc<Library>, uses_threads: bool) -> Self {
        let data = RefereeData { digests: Arc::new(Digests::of(&library)), library };
        Self::Usual { data, loader: RoomDataLoader::new(uses_threads) }
    }

    pub(crate) fn of(catalog: &Catalog) -> Self {
        let (library, digests) = (catalog.library.clone(), catalog.digests.clone());
        Self::Usual { data: RefereeData { library, digests }, loader: RoomDataLoader::new(false) }
    }

    /// `None` while it is being loaded.
    fn data(&self) -> Option<Result<&RefereeData, &String>> {
        match self {
            Self::Usual { data, .. } => Some(Ok(data)),
            Self::ForRoom(room) => room.get().map(Result::as_ref),
        }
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
        let RefereeData { library, digests } = match self.data() {
            Some(Ok(data)) => data,
            Some(Err(cause)) => return Err(format!("the players' data was refused: {cause}")),
            None => return Err("the server was too busy to load the players' data".into()),
        };
        let setup =
            host.setup(Mode::Online, digests).map_err(|mismatch| match mismatch.file() {
                Some(file) => format!("the server lacks the players' {file}"),
                None => "the server has another version of the rules".to_owned(),
            })?;
        let data = setup.match_data(library).map_err(|unknown| unknown.to_string())?;
        let state = data.start(setup.seed);
        Ok((RefereedMatch(data), state))
    }

    fn winner(&self, state: &State) -> Option<Player> {
        match state.outcome()? {
            Outcome::Win(side) => Some(player_of(side)),
            Outcome::Draw => None,
        }
    }

    fn data_status(&self, header: &[u8]) -> DataStatus {
        let header = FeedHeader::decode(header).filter(|it| it.rules_version == RULES_VERSION);
        match (header, self.data()) {
            (None, _) => DataStatus::Ready,
            (Some(_), None) => DataStatus::Loading,
            (Some(header), Some(Ok(data))) if header.setup(Mode::Online, &data.digests).is_ok() => {
                DataStatus::Ready
            }
            (Some(_), Some(_)) => DataStatus::Missing,
        }
    }

    fn with_data(&self, data: Vec<u8>) -> Option<Self> {
        let Self::Usual { loader, .. } = self else { return None };
        Some(Self::ForRoom(loader.load(data)))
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
