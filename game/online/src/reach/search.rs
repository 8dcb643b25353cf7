//! A list of games to join or watch: those on the local network, or a server's public rooms.

use std::time::Duration;

use hindsight_netcode::{Directory, EndpointConfig, Listing, UdpTransport};
use hindsight_sim::Side;

use super::lan::Browser;
use crate::address::LookUp;
use crate::ending::GAME_VERSION;
use crate::line::{GAME_NAME, bind, entropy};
use crate::lobby::display_name;
use crate::{Address, Destination, Ending, OnlineError};

/// Games nearby have answered by now. Later ones are still listed.
const LAN_PATIENCE: Duration = Duration::from_secs(2);
const SERVER_PATIENCE: Duration = Duration::from_secs(5);

/// A game that a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    /// The host's name, safe to show.
    pub name: String,
    /// How to get there.
    pub destination: Destination,
    /// Whether the host has this version of the game.
    pub is_compatible: bool,
    /// Whether it takes a password.
    pub is_locked: bool,
    /// Whether the host has an opponent, so that it can only be watched.
    pub is_taken: bool,
    /// Whether a server referees it.
    pub has_referee: bool,
}

impl Listed {
    pub(crate) fn of_room(server: &Address, room: &Listing) -> Self {
        Self {
            name: display_name(&room.title, Side::P1),
            destination: Destination::Room(server.clone(), room.code),
            is_compatible: room.version == GAME_VERSION,
            is_locked: room.is_locked,
            is_taken: room.is_taken,
            has_referee: room.has_referee,
        }
    }

    /// What there is to know about it, in a few words.
    pub fn summary(&self) -> String {
        let state = match (self.is_compatible, self.is_taken) {
            (false, _) => "another version",
            (_, true) => "playing",
            (_, false) => "waiting",
        };
        let marks = [
            Some(state),
            self.is_locked.then_some("password"),
            self.has_referee.then_some("referee"),
        ];
        marks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

struct Rooms {
    server: Address,
    socket: UdpTransport,
    entropy: [u8; 16],
    look_up: LookUp,
    directory: Option<Directory>,
}

enum Source {
    Lan(Browser),
    Rooms(Box<Rooms>),
}

/// A search under way. Call [`Search::update`] on every pass of the main loop; no call blocks.
pub struct Search {
    source: Source,
    began: Option<Duration>,
    outcome: Option<Result<(), String>>,
}

impl Search {
    /// Listens for games on the local network, for as long as it is kept.
    pub fn lan() -> Result<Self, OnlineError> {
        Ok(Self { source: Source::Lan(Browser::start()?), began: None, outcome: None })
    }

    /// Reads a server's public rooms, once.
    pub fn rooms(server: Address) -> Result<Self, OnlineError> {
        let (socket, entropy) = (bind(None, 0)?, entropy()?);
        let rooms =
            Rooms { look_up: LookUp::start(&server), server, socket, entropy, directory: None };
        Ok(Self { source: Source::Rooms(Box::new(rooms)), began: None, outcome: None })
    }

    /// Does all that is due at `now`, a time since any fixed moment.
    pub fn update(&mut self, now: Duration) {
        let waited = now.saturating_sub(*self.began.get_or_insert(now));
        match &mut self.source {
            Source::Lan(browser) => {
                browser.update();
                self.outcome = (waited >= LAN_PATIENCE).then_some(Ok(()));
            }
            Source::Rooms(rooms) if self.outcome.is_none() => {
                self.outcome = rooms.update(waited).map(|it| it.map_err(|ending| ending.sentence));
            }
            Source::Rooms(_) => {}
        }
    }

    /// What has been found so far.
    pub fn games(&self) -> Vec<Listed> {
        match &self.source {
            Source::Lan(browser) => browser.games.values().cloned().collect(),
            Source::Rooms(rooms) => {
                let listings = rooms.directory.iter().flat_map(Directory::rooms);
                listings.map(|room| Listed::of_room(&rooms.server, room)).collect()
            }
        }
    }

    /// Once the search has had its time: nothing, or the sentence that says why it failed.
    pub fn outcome(&self) -> Option<Result<(), &str>> {
        self.outcome.as_ref().map(|outcome| outcome.as_ref().copied().map_err(String::as_str))
    }
}

impl Rooms {
    fn update(&mut self, waited: Duration) -> Option<Result<(), Ending>> {
        if self.directory.is_none() {
            let addresses =
                self.look_up.poll().or_else(|| (waited >= SERVER_PATIENCE).then(Vec::new))?;
            if addresses.is_empty() {
                return Some(Err(Ending::unknown_host(&self.server.to_string())));
            }
            let mut config = EndpointConfig::new(GAME_NAME, GAME_VERSION);
            config.timeout = SERVER_PATIENCE;
            self.directory = Some(Directory::new(&config, self.entropy, &addresses));
        }
        let directory = self.directory.as_mut()?;
        directory.update(waited, &mut self.socket);
        Some(
            directory
                .outcome()?
                .map_err(|end| Ending::of_room(end, &self.server.to_string(), None)),
        )
    }
}
