//! What every member knows of the party. The host keeps it, and sends it whole when it changes.
//! The order of the fields is the wire format.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use hindsight_sim::Side;
use hindsight_sim::data::Options;
use serde::{Deserialize, Serialize};

/// How many members a party may be for.
pub const PARTY_SIZES: RangeInclusive<u8> = 2..=8;
/// How many wins a set may be played to.
pub const SET_LENGTHS: RangeInclusive<u8> = 1..=20;

/// Who plays next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rotation {
    /// The winner of a set plays whoever has waited longest.
    #[default]
    WinnerStays,
    /// Everyone plays everyone once, and then again.
    RoundRobin,
}

impl FromStr for Rotation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
            "winner-stays" => Ok(Self::WinnerStays),
            "round-robin" => Ok(Self::RoundRobin),
            _ => Err("expected `winner-stays` or `round-robin`"),
        }
    }
}

impl fmt::Display for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::WinnerStays => "winner stays",
            Self::RoundRobin => "round robin",
        })
    }
}

/// What the host decides, besides the match's options. Start from the default and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartyRules {
    /// The most members, the host included; one of [`PARTY_SIZES`].
    pub players: u8,
    /// Who plays next.
    pub rotation: Rotation,
    /// The wins that take a set; one of [`SET_LENGTHS`].
    pub first_to: u8,
    /// Whether each player's fighter is hidden from the other until both are ready.
    pub blind_pick: bool,
}

impl Default for PartyRules {
    fn default() -> Self {
        Self {
            players: *PARTY_SIZES.end(),
            rotation: Rotation::default(),
            first_to: 1,
            blind_pick: false,
        }
    }
}

impl PartyRules {
    /// Whether each number is in its range.
    pub fn is_valid(&self) -> bool {
        PARTY_SIZES.contains(&self.players) && SET_LENGTHS.contains(&self.first_to)
    }
}

/// Tells members apart. One who crashes and comes back has the same one again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

impl MemberId {
    /// The host's.
    pub const HOST: Self = Self(0);

    /// Who this member is in the chat.
    pub fn speaker(self) -> u32 {
        self.0
    }
}

/// One person in the party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Who it is.
    pub id: MemberId,
    /// Safe to show, and no other member has it.
    pub name: String,
    /// The round trip to the host, which is 0 for the host itself.
    pub ping_ms: u16,
    /// They are not in the queue. A player who says so during a match finishes that first.
    pub is_sitting_out: bool,
    /// The host has not heard from them for some seconds, so the queue passes them over.
    pub is_silent: bool,
    /// Their results tonight.
    pub standing: Standing,
}

impl Member {
    /// Whether they have won or lost a match.
    pub fn has_played(&self) -> bool {
        self.standing != Standing::default()
    }
}

/// One member's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// Matches won.
    pub wins: u16,
    /// Matches lost.
    pub losses: u16,
    /// Sets won.
    pub sets_won: u16,
    /// Sets won since they last lost one.
    pub streak: u16,
}

/// The way that a pair's packets take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PartyRoute {
    /// From one player to the other.
    Direct,
    /// The party's host relays them.
    Host,
    /// The room's server relays them.
    Server,
}

impl fmt::Display for PartyRoute {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Direct => "direct",
            Self::Host => "through the host",
            Self::Server => "through the server",
        })
    }
}

/// How far a set has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SetPhase {
    /// The players are connecting, choosing, or deciding on a rematch.
    Choosing,
    /// A match is under way.
    Playing,
    /// It is over, and its result is on show for a few seconds.
    Over,
}

/// The matches of the two whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartySet {
    /// P1 and P2.
    pub players: [MemberId; 2],
    /// Each one's wins in this set.
    pub wins: [u8; 2],
    /// Who has won it. A set that was level, or was cut short, has no winner.
    pub winner: Option<Side>,
    /// How far it has come.
    pub phase: SetPhase,
    /// Whether each is ready for the next match.
    pub is_ready: [bool; 2],
    /// While others wait: the seconds until a player who is not ready loses their turn.
    pub seconds_to_ready: Option<u8>,
    /// The route between the two, once they have connected.
    pub route: Option<PartyRoute>,
    /// The round trip on that route.
    pub ping_ms: u16,
}

/// The party, as its host last described it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartyState {
    /// The host's rules.
    pub rules: PartyRules,
    /// The options of every match.
    pub options: Options,
    /// Everyone, in the order in which they came.
    pub members: Vec<Member>,
    /// The best eight of those who have played and gone.
    pub departed: Vec<Member>,
    /// Those who wait for a turn, the longest-waiting first.
    pub queue: Vec<MemberId>,
    /// The two whose turn it is.
    pub set: Option<PartySet>,
}

impl PartyState {
    /// The member with this id, if they are still here.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The side that a member has in the present set, if it is their turn.
    pub fn side_of(&self, id: MemberId) -> Option<Side> {
        let set = self.set.as_ref()?;
        Side::BOTH.into_iter().find(|&side| set.players[side] == id)
    }

    /// The members, best first.
    pub fn standings(&self) -> Vec<&Member> {
        rank(self.members.iter())
    }

    /// The same, with those who have played and gone, since people go home one by one.
    pub fn final_standings(&self) -> Vec<&Member> {
        rank(self.members.iter().chain(&self.departed))
    }
}

/// By sets won, then by matches won, then by fewest lost.
pub(super) fn rank<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<&'a Member> {
    let mut ranked: Vec<&Member> = members.collect();
    ranked.sort_by_key(|member| {
        let Standing { wins, losses, sets_won, .. } = member.standing;
        (std::cmp::Reverse((sets_won, wins)), losses)
    });
    ranked
}
