//! Every way in which online play fails or ends, each as one plain sentence.

use std::io;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use hindsight_netcode::{PROTOCOL_VERSION, Refusal};
use hindsight_sim::{Frame, RULES_VERSION};
use serde::Serialize;

/// Changes whenever the lobby's messages do.
const LOBBY_VERSION: u16 = 1;
/// What the handshake compares, besides the netcode's own version.
pub(super) const GAME_VERSION: u32 = (RULES_VERSION as u32) << 16 | LOBBY_VERSION as u32;

/// Why hosting or joining could not begin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OnlineError {
    /// Nothing was typed.
    #[error("Enter the host's address, such as 192.168.1.20:7474.")]
    NoAddress,
    /// What was typed is not an address.
    #[error("\"{text}\" is not an address: {why}.")]
    BadAddress {
        /// Its beginning.
        text: String,
        /// What is wrong with it.
        why: &'static str,
    },
    /// No server was named.
    #[error("Enter the address of a server; whoever runs it can tell you.")]
    NoServer,
    /// No room was named.
    #[error("Enter the room's code, which its host's screen shows.")]
    NoCode,
    /// What was typed is not a room's code.
    #[error("\"{0}\" is not a room's code, which is 4 to 12 letters (A to Z) or digits.")]
    BadCode(String),
    /// A player tried to call themselves.
    #[error("That is your own address; give it to your friend, and enter theirs.")]
    OwnAddress,
    /// mDNS could not start.
    #[error("The local network cannot be searched or told ({0}); use an address instead.")]
    Lan(String),
    /// Another program has the port.
    #[error("Port {0} is already in use; close the other game or choose another port.")]
    PortInUse(u16),
    /// The system keeps the port for itself.
    #[error("This user may not open port {0}; choose one above 1023.")]
    PortForbidden(u16),
    /// The address to bind belongs to no interface here.
    #[error("{0} is not an address of this computer.")]
    NotOurAddress(IpAddr),
    /// The system refused something else.
    #[error("The network could not be opened: {0}.")]
    Network(String),
    /// The settings name a fighter or an option that cannot be played.
    #[error("{0}")]
    Settings(String),
}

impl OnlineError {
    pub(super) fn of_bind(error: &io::Error, ip: Option<IpAddr>, port: u16) -> Self {
        match (error.kind(), ip) {
            (io::ErrorKind::AddrInUse, _) => Self::PortInUse(port),
            (io::ErrorKind::PermissionDenied, _) if (1..1024).contains(&port) => {
                Self::PortForbidden(port)
            }
            (io::ErrorKind::AddrNotAvailable, Some(ip)) => Self::NotOurAddress(ip),
            _ => Self::Network(error.to_string()),
        }
    }
}

/// The kinds of ending, as the report names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndKind {
    /// All the matches asked for were played.
    Finished,
    /// This player left.
    Left,
    /// The opponent left.
    PeerLeft,
    /// The opponent went silent, or never answered.
    TimedOut,
    /// The two games cannot play each other, or the host said no.
    Refused,
    /// The two games computed different frames.
    Desync,
    /// Anything else.
    Failed,
}

/// How a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Its kind.
    pub kind: EndKind,
    /// What to tell the player.
    pub sentence: String,
    /// The log of the last seconds, if a match was cut short and one was written.
    pub log: Option<PathBuf>,
}

impl Ending {
    /// An ending with no log.
    pub fn new(kind: EndKind, sentence: impl Into<String>) -> Self {
        Self { kind, sentence: sentence.into(), log: None }
    }

    pub(crate) fn finished() -> Self {
        Self::new(EndKind::Finished, "All matches were played.")
    }

    pub(crate) fn left() -> Self {
        Self::new(EndKind::Left, "You left.")
    }

    pub(super) fn peer_left() -> Self {
        Self::new(EndKind::PeerLeft, "Your opponent left.")
    }

    pub(super) fn silent(timeout: Duration) -> Self {
        let sentence = format!(
            "The connection was lost: nothing came from your opponent for {}.",
            seconds(timeout)
        );
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(super) fn stuck(timeout: Duration) -> Self {
        let sentence = format!(
            "The match was given up: your opponent's game stood still for {}.",
            seconds(timeout)
        );
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(super) fn unknown_host(address: &str) -> Self {
        let name = address.rsplit_once(':').map_or(address, |(name, _)| name);
        Self::new(
            EndKind::Failed,
            format!("No computer named \"{name}\" was found; check the spelling."),
        )
    }

    pub(super) fn unreadable() -> Self {
        Self::new(EndKind::Failed, "Your opponent's game sent something that this one cannot use.")
    }

    pub(super) fn desync(frame: Frame) -> Self {
        Self::new(
            EndKind::Desync,
            format!("The two games fell out of step by frame {frame}, so it is no contest."),
        )
    }

    pub(super) fn refused(refusal: Refusal) -> Self {
        let sentence = match refusal {
            Refusal::Version { protocol, game } => other_version("The host", protocol, game),
            Refusal::Full => "That game is full: the host already has an opponent.".into(),
            Refusal::Password => "The password is not the same as the host's.".into(),
            Refusal::NoSpectators => "The host does not allow spectators; ask them to.".into(),
            _ => "The host refused the connection.".into(),
        };
        Self::new(EndKind::Refused, sentence)
    }
}

/// What a waiting host is told about a guest whom it turned away.
pub(super) fn turned_away(refusal: Refusal) -> Option<String> {
    match refusal {
        Refusal::Version { protocol, game } => {
            Some(other_version("Someone who tried to join", protocol, game))
        }
        Refusal::Password => Some("Someone tried to join with a wrong password.".into()),
        _ => None,
    }
}

fn other_version(who: &str, protocol: u32, game: u32) -> String {
    let (rules, lobby) = (game >> 16, game & 0xffff);
    let (what, theirs, ours) = if rules != u32::from(RULES_VERSION) {
        ("rules", rules, RULES_VERSION.into())
    } else if protocol != PROTOCOL_VERSION {
        ("network protocol", protocol, PROTOCOL_VERSION)
    } else {
        ("lobby protocol", lobby, LOBBY_VERSION.into())
    };
    let behind = if theirs > ours { "you" } else { "they" };
    format!(
        "{who} has another version of the game ({what} {theirs}, yours {ours}), so {behind} need to update."
    )
}

pub(super) fn seconds(duration: Duration) -> String {
    let seconds = duration.as_secs_f32();
    format!("{seconds} second{}", if seconds == 1.0 { "" } else { "s" })
}
