//! What a player is told when a game for two has ended.

use hindsight_online::{DisconnectReason, EndKind, Peer};
use hindsight_sim::Outcome;

use crate::screens::Dialog;

pub(super) fn dialog(reason: &DisconnectReason, peer: &Peer, has_reached_lobby: bool) -> Dialog {
    let title = match reason.kind {
        EndKind::PeerLeft => "Connection closed",
        EndKind::Desync => "No contest",
        EndKind::Refused if has_reached_lobby => "Cannot play",
        _ if has_reached_lobby => "Connection lost",
        _ if peer.is_quick_match() => "Cannot search",
        _ if peer.destination().is_some() => "Cannot join",
        _ if peer.hole_punch_target().is_some() => "No way through",
        _ => "Cannot host",
    };
    let mut text = reason.sentence.clone();
    if let Some(outcome) = peer.results().last().and_then(|last| last.winner) {
        text += &format!("\n\n{}", describe_last_result(outcome, peer));
    }
    if let Some(log) = &reason.log {
        text += &format!("\n\nA log of the last seconds is in {}", log.display());
    }
    Dialog::message(title, text)
}

/// A match that was decided counts, even if its result was never shown.
fn describe_last_result(outcome: Outcome, peer: &Peer) -> String {
    let result = match outcome {
        Outcome::Win(side) if side == peer.side() => "You won the last match",
        Outcome::Win(_) => "You lost the last match",
        Outcome::Draw => "The last match was a draw",
    };
    let [left, right] = peer.left_to_right(peer.score());
    format!("{result}, and the set ends at {left} - {right}.")
}
