//! A list of games to join or watch: those on the local network, or a server's public rooms.

mod details;
mod mdns;
#[cfg(test)]
mod tests;

use std::time::Duration;

use hindsight_netcode::{EndpointConfig, Listing, RoomBrowser, UdpTransport};
use hindsight_sim::Side;

pub(crate) use self::details::Advert;
pub use self::details::GameDetails;
#[cfg(feature = "fuzzing")]
pub use self::details::fuzz_game_details;
pub(crate) use self::mdns::Announcement;
use self::mdns::MdnsBrowser;
#[cfg(feature = "fuzzing")]
pub use self::mdns::fuzz_announcement;
use crate::dns::DnsLookup;
use crate::lobby::display_name;
use crate::socket::{bind, entropy};
use crate::version::{GAME_NAME, GAME_VERSION};
use crate::{Address, Destination, DisconnectReason, OnlineError};

/// Games nearby have answered by now. Later ones are still listed.
const LAN_TIMEOUT: Duration = Duration::from_secs(2);
const SERVER_TIMEOUT: Duration = Duration::from_secs(5);

/// A game that a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedGame {
    /// The host's name, safe to show.
    pub name: String,
    /// How to get there.
    pub destination: Destination,
    /// Whether the host has this version of the game.
    pub is_compatible: bool,
    /// Whether it takes a password.
    pub is_locked: bool,
    /// Whether the host has an opponent, or its party is full, so that it can only be watched.
    pub is_taken: bool,
    /// Whether a server referees it.
    pub has_referee: bool,
    /// For a room: your round trip to the server plus the host's, which is the ping by the relay. A
    /// direct route is often quicker.
    pub ping_ms: Option<u16>,
    /// Its rules and members, unless its host or the server is of release 0.1.0.
    pub details: Option<GameDetails>,
}

impl ListedGame {
    fn of_room(server: &Address, room: &Listing, own_ping_ms: Option<u16>) -> Self {
        let details = GameDetails::decode(&room.details);
        Self {
            name: display_name(&room.title, Side::P1),
            destination: Destination::Room(server.clone(), room.code),
            is_compatible: room.version == GAME_VERSION,
            is_locked: room.is_locked,
            is_taken: room.is_taken || details.as_ref().is_some_and(GameDetails::is_full),
            has_referee: room.has_referee,
            ping_ms: own_ping_ms.zip(room.host_ping_ms).map(|(own, host)| own.saturating_add(host)),
            details,
        }
    }

    /// Whether it is a party, and not a game for two.
    pub fn is_party(&self) -> bool {
        self.details.as_ref().is_some_and(|details| details.party.is_some())
    }

    /// Whether there is a place for another player. A party may have one during a match.
    pub fn can_join(&self) -> bool {
        self.is_compatible && !self.is_taken
    }

    /// Whether it can be watched, as far as is known.
    pub fn can_watch(&self) -> bool {
        self.is_compatible && self.details.as_ref().is_none_or(|details| details.allows_spectators)
    }

    /// Its state in a few words, such as "waiting, password". A party is "open" or "full".
    pub fn summary(&self) -> String {
        let state = match (self.is_compatible, self.is_taken) {
            (false, _) => "another version",
            (_, true) if self.is_party() => "full",
            (_, false) if self.is_party() => "open",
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

/// A request for a server's public rooms.
struct RoomSearch {
    server: Address,
    socket: UdpTransport,
    entropy: [u8; 16],
    lookup: DnsLookup,
    browser: Option<RoomBrowser>,
}

enum Source {
    Lan(MdnsBrowser),
    Rooms(Box<RoomSearch>),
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
        Ok(Self { source: Source::Lan(MdnsBrowser::start()?), began: None, outcome: None })
    }

    /// Reads a server's public rooms, once.
    pub fn rooms(server: Address) -> Result<Self, OnlineError> {
        let rooms = RoomSearch {
            socket: bind(None, 0)?,
            entropy: entropy()?,
            lookup: DnsLookup::start(&server),
            server,
            browser: None,
        };
        Ok(Self { source: Source::Rooms(Box::new(rooms)), began: None, outcome: None })
    }

    /// Does all that is due at `now`, a time since any fixed moment.
    pub fn update(&mut self, now: Duration) {
        let waited = now.saturating_sub(*self.began.get_or_insert(now));
        match &mut self.source {
            Source::Lan(browser) => {
                browser.update();
                self.outcome = (waited >= LAN_TIMEOUT).then_some(Ok(()));
            }
            Source::Rooms(rooms) if self.outcome.is_none() => {
                self.outcome =
                    rooms.update(waited).map(|result| result.map_err(|reason| reason.sentence));
            }
            Source::Rooms(_) => {}
        }
    }

    /// What has been found so far.
    pub fn games(&self) -> Vec<ListedGame> {
        match &self.source {
            Source::Lan(browser) => browser.games.values().cloned().collect(),
            Source::Rooms(rooms) => {
                let listings = rooms.browser.iter().flat_map(RoomBrowser::rooms);
                let ping_ms = rooms.browser.as_ref().and_then(RoomBrowser::ping_ms);
                listings.map(|room| ListedGame::of_room(&rooms.server, room, ping_ms)).collect()
            }
        }
    }

    /// Once the search has had its time: nothing, or the sentence that says why it failed.
    pub fn outcome(&self) -> Option<Result<(), &str>> {
        self.outcome.as_ref().map(|outcome| outcome.as_ref().copied().map_err(String::as_str))
    }
}

impl RoomSearch {
    fn update(&mut self, waited: Duration) -> Option<Result<(), DisconnectReason>> {
        if self.browser.is_none() {
            let addresses = self.lookup.poll_or_give_up(waited >= SERVER_TIMEOUT)?;
            if addresses.is_empty() {
                return Some(Err(DisconnectReason::unknown_host(&self.server.to_string())));
            }
            let mut config = EndpointConfig::new(GAME_NAME, GAME_VERSION);
            config.timeout = SERVER_TIMEOUT;
            self.browser = Some(RoomBrowser::new(&config, self.entropy, &addresses));
        }
        let browser = self.browser.as_mut()?;
        browser.update(waited, &mut self.socket);
        let outcome = browser.outcome()?;
        Some(
            outcome
                .map_err(|exit| DisconnectReason::room_exit(exit, &self.server.to_string(), None)),
        )
    }
}
