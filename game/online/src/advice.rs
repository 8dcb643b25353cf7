//! The endings that come of routers, servers and spectating. Each says what to try next.

use std::time::Duration;

use hindsight_netcode::{
    Closed, Denial, MAX_SPECTATORS, PROTOCOL_VERSION, Refusal, RoomCode, RoomEnd,
};
use hindsight_sim::Frame;

use super::billing::Lack;
use super::ending::seconds;
use super::{Address, Destination, EndKind, Ending, Errand};

impl Ending {
    pub(super) fn no_answer(destination: &Destination) -> Self {
        let sentence = match destination {
            Destination::Room(..) => {
                format!(
                    "The host of {destination} did not answer; ask whether their game is still running."
                )
            }
            Destination::Nearby(_) => format!(
                "Nobody answered at {destination}; the host's firewall may need to let the game through."
            ),
            Destination::Host(_) => format!(
                "Nobody answered at {destination}; check the address and that they are hosting, and if they are far away, have them open their port, or swap addresses, or meet on a server."
            ),
        };
        Self::new(EndKind::TimedOut, sentence)
    }

    /// `own` is what STUN said of this side, which may show the reason.
    pub(super) fn no_way_through(friend: &Destination, own: &Errand) -> Self {
        let sentence = match (friend, own) {
            (Destination::Host(Address::Numeric(friend)), Errand::Found(own)) if friend.ip() == own.ip() => {
                "You both seem to be behind one router, so one of you should join the other's address on the same network; if that fails too, you need a server.".into()
            }
            (_, Errand::Doubtful(..)) => format!(
                "Your router lets nothing through from {friend}, so you need a server: one of you opens a room there."
            ),
            _ => format!(
                "Nothing came from {friend}; if they have entered your address too, one of your routers is too strict and you need a server."
            ),
        };
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(super) fn of_room(end: RoomEnd, server: &str, code: Option<RoomCode>) -> Self {
        let code = code.map(|code| code.to_string()).unwrap_or_default();
        let sentence = match end {
            RoomEnd::NoAnswer => {
                let sentence = format!("No server answered at {server}; check the address, or try another server.");
                return Self::new(EndKind::TimedOut, sentence);
            }
            RoomEnd::Lost => return Self::server_lost(),
            RoomEnd::Left => return Self::left(),
            RoomEnd::Denied(Denial::Version(theirs)) => {
                let behind = if theirs > PROTOCOL_VERSION { "you need" } else { "it needs" };
                format!("The server has another network protocol ({theirs}, yours {PROTOCOL_VERSION}), so {behind} to update.")
            }
            RoomEnd::Denied(Denial::ServerFull) => "The server is full; try again later, or use another server.".into(),
            RoomEnd::Denied(Denial::TooManyRooms) => {
                "Your network has all the rooms that this server allows it; close one, or use another server.".into()
            }
            RoomEnd::Denied(Denial::TooFast) => {
                "The server has had too many requests from your network; try again in a few seconds.".into()
            }
            RoomEnd::Denied(Denial::CodeTaken) => {
                format!("There is a room {code} already; choose another code, or let the server make one up.")
            }
            RoomEnd::Denied(Denial::NoSuchRoom) => {
                format!("There is no room {code} on {server}; check the code, and that the host is still waiting.")
            }
            RoomEnd::Denied(_) => format!("Room {code} is full; try again later."),
            _ => {
                let sentence = "The room has closed, because its host left or it stood idle; open or join another.";
                return Self::new(EndKind::Failed, sentence);
            }
        };
        Self::new(EndKind::Refused, sentence)
    }

    pub(super) fn server_lost() -> Self {
        Self::new(
            EndKind::TimedOut,
            "The server stopped answering; try again later, or use another server.",
        )
    }

    pub(super) fn of_watching(
        closed: Closed,
        destination: &Destination,
        timeout: Duration,
    ) -> Self {
        match closed {
            // A spectator leaves of its own accord here only when the host's room has closed.
            Closed::PeerLeft | Closed::Left => Self::new(EndKind::PeerLeft, "The host left."),
            Closed::NoAnswer => Self::no_answer(destination),
            Closed::TimedOut => Self::new(
                EndKind::TimedOut,
                format!(
                    "The connection was lost: nothing came from the host for {}.",
                    seconds(timeout)
                ),
            ),
            Closed::FellBehind => Self::new(
                EndKind::Failed,
                "Your connection was too slow to keep up with the match; try watching again.",
            ),
            Closed::Refused(Refusal::Full) => Self::new(
                EndKind::Refused,
                format!(
                    "That game has {MAX_SPECTATORS} spectators already; try again when one has left."
                ),
            ),
            Closed::Refused(refusal) => Self::refused(refusal),
            _ => Self::unwatchable(),
        }
    }

    pub(super) fn unwatchable() -> Self {
        Self::new(EndKind::Failed, "The host's game sent something that this one cannot use.")
    }

    pub(super) fn cannot_watch(lack: Lack) -> Self {
        let Lack::File(path) = lack else { return Self::unwatchable() };
        let sentence =
            format!("To watch this match you need the players' own {path}; ask the host for it.");
        Self::new(EndKind::Refused, sentence)
    }

    pub(super) fn lost_the_thread(frame: Frame) -> Self {
        let sentence = format!(
            "Your game and the host's fell out of step on frame {frame}, so it cannot be shown."
        );
        Self::new(EndKind::Desync, sentence)
    }
}
