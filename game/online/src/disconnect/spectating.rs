//! What a spectator is told when watching ends.

use std::time::Duration;

use hindsight_netcode::{CloseReason, MAX_SPECTATORS, Refusal};
use hindsight_sim::Frame;

use super::{DisconnectReason, EndKind, describe_absence};
use crate::Destination;
use crate::departure::Departure;

impl DisconnectReason {
    pub(crate) fn spectator_closed(
        reason: CloseReason,
        destination: &Destination,
        timeout: Duration,
    ) -> Self {
        match reason {
            // Here `Left` means that the host's room closed, and took the spectator with it.
            CloseReason::PeerLeft | CloseReason::Left => {
                Self::new(EndKind::PeerLeft, "The host left.")
            }
            CloseReason::NoAnswer => Self::no_answer(destination),
            CloseReason::TimedOut => Self::timed_out("the host", timeout),
            CloseReason::FellBehind => Self::new(
                EndKind::Failed,
                "Your connection was too slow to keep up with the match; try watching again.",
            ),
            CloseReason::Refused(Refusal::Full) => Self::new(
                EndKind::Refused,
                format!(
                    "That game has {MAX_SPECTATORS} spectators already; try again when one has left."
                ),
            ),
            CloseReason::Refused(refusal) => Self::refused(refusal),
            _ => Self::invalid_feed(),
        }
    }

    /// The host is leaving because its guest has gone.
    pub(crate) fn guest_gone(departure: &Departure) -> Self {
        Self::new(EndKind::PeerLeft, departure.sentence())
    }

    /// A spectator who was away for `length` could not join again.
    pub(crate) fn after_absence(self, length: Duration) -> Self {
        let sentence = format!(
            "{}, and could not go on watching. {}",
            describe_absence(length),
            self.sentence
        );
        Self { sentence, ..self }
    }

    pub(crate) fn invalid_feed() -> Self {
        Self::new(EndKind::Failed, "The host's game sent something that this one cannot use.")
    }

    pub(crate) fn spectator_desync(frame: Frame) -> Self {
        let sentence = format!(
            "Your game and the host's fell out of step on frame {frame}, so it cannot be shown."
        );
        Self::new(EndKind::Desync, sentence)
    }
}
