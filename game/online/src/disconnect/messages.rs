//! What a player is told when a connection ends. Where there is something to try next, it says what.

use std::time::Duration;

use hindsight_netcode::{PROTOCOL_VERSION, Refusal};
use hindsight_sim::{Frame, RULES_VERSION};

use super::{DisconnectReason, EndKind};
use crate::invite::is_rest_of_invite;
use crate::version::{LOBBY_VERSION, split_game_version};
use crate::{Address, Destination, LookupStatus};

impl DisconnectReason {
    pub(crate) fn finished() -> Self {
        Self::new(EndKind::Finished, "All matches were played.")
    }

    pub(crate) fn left() -> Self {
        Self::new(EndKind::Left, "You left.")
    }

    pub(crate) fn peer_left() -> Self {
        Self::new(EndKind::PeerLeft, "Your opponent left.")
    }

    /// `whom` is who fell silent: "your opponent" or "the host".
    pub(crate) fn timed_out(whom: &str, timeout: Duration) -> Self {
        let silence = in_seconds(timeout);
        let sentence = format!("The connection was lost: nothing came from {whom} for {silence}.");
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(crate) fn opponent_crashed() -> Self {
        Self::new(EndKind::TimedOut, "Your opponent's game crashed, and they did not come back.")
    }

    /// The opponent's game timed out, though this one could still hear it.
    pub(crate) fn not_heard() -> Self {
        let sentence =
            "The connection was lost: your opponent's game heard nothing from yours for too long.";
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(crate) fn was_away(length: Duration) -> Self {
        let sentence = format!(
            "{}, which was too long for your opponent's game to wait.",
            describe_absence(length)
        );
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(crate) fn peer_left_while_away(length: Duration) -> Self {
        Self::new(
            EndKind::PeerLeft,
            format!("{}, and your opponent did not wait.", describe_absence(length)),
        )
    }

    pub(crate) fn opponent_stalled(timeout: Duration) -> Self {
        let stall = in_seconds(timeout);
        let sentence =
            format!("The match was given up: your opponent's game stood still for {stall}.");
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(crate) fn unknown_host(address: &str) -> Self {
        let name = address.rsplit_once(':').map_or(address, |(name, _port)| name);
        let advice = if is_rest_of_invite(name) {
            "if it is an invite that is cut short, copy all of it, from \"HS+\""
        } else {
            "check the spelling"
        };
        let sentence = format!("No computer named \"{name}\" was found; {advice}.");
        Self::new(EndKind::Failed, sentence)
    }

    pub(crate) fn invalid_message() -> Self {
        Self::new(EndKind::Failed, "Your opponent's game sent something that this one cannot use.")
    }

    pub(crate) fn pick_changed() -> Self {
        let sentence = "Your opponent's game changed its blind pick after it had been shown yours.";
        Self::new(EndKind::Failed, sentence)
    }

    pub(crate) fn pick_not_revealed() -> Self {
        let sentence = "You were both ready, but your opponent's game did not go through with its \
                        blind pick.";
        Self::new(EndKind::TimedOut, sentence)
    }

    pub(crate) fn desync(frame: Frame) -> Self {
        let sentence =
            format!("The two games fell out of step by frame {frame}, so it is no contest.");
        Self::new(EndKind::Desync, sentence)
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        let sentence = match refusal {
            Refusal::Version { protocol, game } => version_mismatch("The host", protocol, game),
            Refusal::Full => "That game is full: the host already has an opponent.".into(),
            Refusal::Password => "The password is not the same as the host's.".into(),
            Refusal::NoSpectators => "The host does not allow spectators; ask them to.".into(),
            Refusal::Party => "That game is a party, which this program cannot join.".into(),
            _ => "The host refused the connection.".into(),
        };
        Self::new(EndKind::Refused, sentence)
    }

    pub(crate) fn no_answer(destination: &Destination) -> Self {
        let sentence = match destination {
            Destination::Room(..) => format!(
                "The host of {destination} did not answer; ask whether their game is still running."
            ),
            Destination::Nearby(_) => format!(
                "Nobody answered at {destination}; the host's firewall may need to let the game \
                 through."
            ),
            Destination::Host(_) => format!(
                "Nobody answered at {destination}; check the address and that they are hosting, \
                 and if they are far away, have them open their port, or swap addresses, or meet \
                 on a server."
            ),
        };
        Self::new(EndKind::TimedOut, sentence)
    }

    /// `own_address` is what STUN said of this side, which may show the cause.
    pub(crate) fn hole_punch_failed(friend: &Destination, own_address: &LookupStatus) -> Self {
        let sentence = match (friend, own_address) {
            (Destination::Host(Address::Numeric(friend)), LookupStatus::Found(own))
                if friend.ip() == own.ip() =>
            {
                "You both seem to be behind one router, so one of you should join the other's \
                 address on the same network; if that fails too, you need a server."
                    .into()
            }
            (_, LookupStatus::Doubtful(..)) => format!(
                "Your router lets nothing through from {friend}, so you need a server: one of you \
                 opens a room there."
            ),
            _ => format!(
                "Nothing came from {friend}; if they have entered your address too, one of your \
                 routers is too strict and you need a server."
            ),
        };
        Self::new(EndKind::TimedOut, sentence)
    }
}

/// What a waiting host is told about a guest whom it refused, if the host can do anything about it.
pub(crate) fn refusal_notice(refusal: Refusal) -> Option<String> {
    match refusal {
        Refusal::Version { protocol, game } => {
            Some(version_mismatch("Someone who tried to join", protocol, game))
        }
        Refusal::Password => Some("Someone tried to join with a wrong password.".into()),
        _ => None,
    }
}

/// The start of a sentence about a time for which this game was not running.
pub(crate) fn describe_absence(length: Duration) -> String {
    let length = in_seconds(Duration::from_secs(length.as_secs_f32().round() as u64));
    format!("You were away for {length} (the computer slept, or the game was stopped)")
}

fn version_mismatch(who: &str, protocol: u32, game: u32) -> String {
    let (rules, lobby) = split_game_version(game);
    let (what, theirs, ours) = if rules != RULES_VERSION {
        ("rules", rules.into(), RULES_VERSION.into())
    } else if protocol != PROTOCOL_VERSION {
        ("network protocol", protocol, PROTOCOL_VERSION)
    } else {
        ("lobby protocol", lobby.into(), LOBBY_VERSION.into())
    };
    let behind = if theirs > ours { "you" } else { "they" };
    format!(
        "{who} has another version of the game ({what} {theirs}, yours {ours}), so {behind} need \
         to update."
    )
}

fn in_seconds(duration: Duration) -> String {
    let seconds = duration.as_secs_f32();
    let plural = if seconds == 1.0 { "" } else { "s" };
    format!("{seconds} second{plural}")
}
