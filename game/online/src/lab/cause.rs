//! Why a lab run ended. A peer knows only what it saw, but the lab knows what was done to the link.

use super::Lab;
use crate::{DisconnectReason, EndKind, Peer};

/// With this much loss, the lobby may wait minutes for the round trips that it must time. With less,
/// a lobby that hangs is a bug, and the link must not be blamed for it.
const STARVING_LOSS_PERCENT: f64 = 50.0;

impl Lab {
    /// Why the run ended: a failed self-check if there was one, or else what ended a peer.
    pub fn disconnect_reason(&self) -> Option<DisconnectReason> {
        // "Your opponent left" only follows from the other side's reason, so that one is preferred.
        let is_consequence = |reason: &&DisconnectReason| {
            matches!(reason.kind, EndKind::PeerLeft | EndKind::Left | EndKind::Finished)
        };
        let reasons = self.peers.iter().filter_map(Peer::disconnect_reason);
        let mut reason = reasons.min_by_key(is_consequence)?.clone();
        if let Some(sentence) = self.injected_cause() {
            reason.kind = EndKind::TimedOut;
            reason.sentence = sentence;
        } else if let Some(sentence) = &self.failure {
            reason.kind = EndKind::Failed;
            reason.sentence = sentence.clone();
        }
        Some(reason)
    }

    /// The fault or the link that made a peer time out or hang, where its own sentence would mislead.
    fn injected_cause(&self) -> Option<String> {
        let [p1, p2] = &self.peers;
        let has_timed_out = self.peers.iter().any(|peer| {
            peer.disconnect_reason().is_some_and(|reason| reason.kind == EndKind::TimedOut)
        });
        if has_timed_out && p1.longest_freeze() >= p2.settings.timeout {
            let frozen = p1.longest_freeze().as_secs_f32();
            let timeout = p2.settings.timeout.as_secs_f32();
            return Some(format!(
                "A hitch froze player 1 for {frozen} seconds, so player 2 gave up after {timeout}."
            ));
        }
        let link = self.settings.trouble.link;
        let is_recorded = self.settings.recorded_link.is_some();
        let is_starved = link.loss_percent + link.corrupt_percent >= STARVING_LOSS_PERCENT;
        let has_given_up = has_timed_out || (self.self_check.has_hung && is_starved);
        if has_given_up && (p1.match_number() == 0 || p2.match_number() == 0) {
            if is_recorded {
                return Some("The players could not start a match: too few packets get through the recorded link.".into());
            }
            return Some(format!(
                "The players could not start a match: too few packets get through a link with {}% \
                 loss, {}% damage and a round trip of {} ms.",
                link.loss_percent, link.corrupt_percent, link.rtt_ms
            ));
        }
        None
    }
}
