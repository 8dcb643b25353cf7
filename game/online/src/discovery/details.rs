//! What a list shows of a game besides its host's name: the rules, and who is there.
//!
//! The same few bytes go to a room's server and into the announcement on the local network. They
//! are a [`Header`], and then as many of the guests' names as fit.

use hindsight_data::clean_name;
use hindsight_netcode::{MAX_DETAILS_BYTES, Room};
use hindsight_sim::data::Options;
use serde::{Deserialize, Serialize};

use crate::encoding::limited;
use crate::{MemberId, PARTY_SIZES, PartyRules, PartyState, SetPhase};

/// Changes whenever [`Header`] does. Details of another version are not shown.
const FORMAT_VERSION: u8 = 1;
const PLAYERS_WITHOUT_PARTY: u8 = 2;

/// The order of the fields is the wire format.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u8,
    options: Options,
    party: Option<PartyRules>,
    members: u8,
    is_playing: bool,
    allows_spectators: bool,
}

/// A game's details as its host sends them. Making one allocates nothing, so a host can do it on
/// every pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Advert {
    bytes: [u8; MAX_DETAILS_BYTES],
    length: usize,
    has_guests: bool,
}

impl Advert {
    pub(crate) fn of_two_players(
        options: Options,
        opponent: Option<&str>,
        is_playing: bool,
        allows_spectators: bool,
    ) -> Self {
        let members = 1 + u8::from(opponent.is_some());
        let header = Header {
            version: FORMAT_VERSION,
            options,
            party: None,
            members,
            is_playing,
            allows_spectators,
        };
        Self::new(&header, opponent.into_iter())
    }

    pub(crate) fn of_party(party: &PartyState, allows_spectators: bool) -> Self {
        let header = Header {
            version: FORMAT_VERSION,
            options: party.options,
            party: Some(party.rules),
            members: party.members.len() as u8,
            is_playing: party.set.as_ref().is_some_and(|set| set.phase == SetPhase::Playing),
            allows_spectators,
        };
        let guests = party.members.iter().filter(|member| member.id != MemberId::HOST);
        Self::new(&header, guests.map(|guest| guest.name.as_str()))
    }

    fn new<'a>(header: &Header, guests: impl Iterator<Item = &'a str>) -> Self {
        let mut advert =
            Self { bytes: [0; MAX_DETAILS_BYTES], length: 0, has_guests: header.members > 1 };
        advert.append_if_it_fits(header);
        for name in guests {
            advert.append_if_it_fits(&name);
        }
        advert
    }

    fn append_if_it_fits(&mut self, value: &impl Serialize) {
        let free = &mut self.bytes[self.length..];
        self.length +=
            bincode::serde::encode_into_slice(value, free, limited::<DECODE_LIMIT>()).unwrap_or(0);
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Tells a host's room what to list, and that it is not idle while the game has guests.
    pub(crate) fn show_in(&self, room: &mut Room) {
        room.set_details(self.bytes());
        room.set_in_use(self.has_guests);
    }
}

const DECODE_LIMIT: usize = size_of::<u64>() * MAX_DETAILS_BYTES;

/// A listed game's rules and members, as its host gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameDetails {
    /// The options of its matches.
    pub options: Options,
    /// Its rules, if it is a party.
    pub party: Option<PartyRules>,
    /// How many are there, the host included and spectators not.
    pub members: u8,
    /// The names of those besides the host, safe to show. Some are left out if they are long.
    pub guests: Vec<String>,
    /// Whether a match is under way.
    pub is_playing: bool,
    /// Whether it can be watched.
    pub allows_spectators: bool,
}

impl GameDetails {
    /// `None` for details that are missing, damaged, or of another version.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let (header, length): (Header, _) =
            bincode::serde::decode_from_slice(bytes, limited::<DECODE_LIMIT>()).ok()?;
        let Header { version, options, party, members, is_playing, allows_spectators } = header;
        // A party whose host has made it smaller may have more members than places.
        let most_members = if party.is_some() { *PARTY_SIZES.end() } else { PLAYERS_WITHOUT_PARTY };
        let is_valid = version == FORMAT_VERSION
            && options.is_playable()
            && party.is_none_or(|rules| rules.is_valid())
            && (1..=most_members).contains(&members);
        if !is_valid {
            return None;
        }
        let mut rest = &bytes[length..];
        let names = std::iter::from_fn(|| {
            let (name, length) =
                bincode::serde::borrow_decode_from_slice(rest, limited::<DECODE_LIMIT>()).ok()?;
            rest = &rest[length..];
            Some(clean_name(name))
        });
        let guests = names.take(usize::from(members - 1)).filter(|name| !name.is_empty()).collect();
        Some(Self { options, party, members, guests, is_playing, allows_spectators })
    }

    /// How many members there is room for.
    pub fn size(&self) -> u8 {
        self.party.map_or(PLAYERS_WITHOUT_PARTY, |rules| rules.players)
    }

    /// Whether it has no room for another player.
    pub fn is_full(&self) -> bool {
        self.members >= self.size()
    }

    /// How many guests' names did not fit.
    pub fn unnamed_guests(&self) -> usize {
        usize::from(self.members).saturating_sub(1 + self.guests.len())
    }

    /// Its matches' options in a few words, such as "2 rounds, 99 s".
    pub fn describe_options(&self) -> String {
        let Options { rounds, round_seconds, .. } = self.options;
        let plural = if rounds == 1 { "" } else { "s" };
        format!("{rounds} round{plural}, {round_seconds} s")
    }

    /// A party's rules in a few words, such as "winner stays, first to 3".
    pub fn describe_party(&self) -> Option<String> {
        self.party.map(|party| format!("{}, first to {}", party.rotation, party.first_to))
    }

    /// The guests' names, such as "Bo, Cy and 2 more". It is empty if none is known.
    pub fn describe_guests(&self) -> String {
        let names = self.guests.join(", ");
        match self.unnamed_guests() {
            unnamed @ 1.. if !names.is_empty() => format!("{names} and {unnamed} more"),
            _ => names,
        }
    }
}

/// Reads a game's details from arbitrary bytes.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_game_details(data: &[u8]) {
    let Some(details) = GameDetails::decode(data) else { return };
    assert!(details.options.is_playable() && PARTY_SIZES.contains(&details.size()));
    assert!(
        details.guests.len() < usize::from(details.members)
            && details.members <= *PARTY_SIZES.end()
    );
    assert!(
        details.guests.iter().all(|name| name.chars().count() <= hindsight_data::MAX_NAME_CHARS)
    );
    assert!(!details.describe_guests().contains(char::is_control));
}
