//! The band over a review, which says what the connection under it is doing.

use std::time::Duration;

use hindsight_online::{DisconnectReason, Peer, SpectatorClient};
use hindsight_sim::Side;

use super::chat::ChatBox;
use crate::screens::tag_color;
use crate::ui::Band;
use crate::ui::theme::{GREEN, MUTED};

pub(super) fn of_player(peer: &Peer, chat: &ChatBox) -> Band {
    let name = &peer.names()[peer.side().other()];
    if let Some(reason) = peer.disconnect_reason() {
        return disconnected(reason);
    }
    let is_ready = |side| peer.player(side).is_some_and(|player| player.ready);
    let band = if let Some(left) = peer.countdown() {
        no_answer(name, left)
    } else if is_ready(peer.side()) {
        Band::new("REMATCH", format!("It begins as soon as {name} is ready."))
    } else if is_ready(peer.side().other()) {
        Band { color: GREEN, ..Band::new("REMATCH?", format!("{name} is waiting to play again.")) }
    } else {
        Band::new("ONLINE", format!("You are still connected to {name}."))
    };
    Band { aside: chat.newest_line(), ..band }
}

pub(super) fn of_spectator(spectator: &SpectatorClient, is_live: bool) -> Band {
    match (spectator.disconnect_reason(), spectator.countdown()) {
        (Some(reason), _) => disconnected(reason),
        (None, Some(left)) => no_answer("the host", left),
        (None, None) if is_live => Band::new("LIVE", "The next match has begun."),
        (None, None) => Band::new("WATCHING", "Waiting for the next match."),
    }
}

/// `whom` has gone silent, and is given up when no time is `left`.
pub(super) fn no_answer(whom: &str, left: Duration) -> Band {
    let text = format!("Waiting for {whom}: {} s left", left.as_secs_f32().ceil());
    Band { color: tag_color(Side::P1), ..Band::new("NO ANSWER", text) }
}

fn disconnected(reason: &DisconnectReason) -> Band {
    Band { color: MUTED, ..Band::new("DISCONNECTED", reason.sentence.clone()) }
}
