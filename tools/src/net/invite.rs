//! `join INVITE` and `watch INVITE`: the search for the best way to the host.

use std::time::{Duration, Instant};

use hindsight_online::{
    Destination, DisconnectReason, EndKind, Invite, InviteSearch, PeerSettings, interrupt,
};

use super::print_message;

/// Short, because the address that answers first is the one that is taken.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// A run that was over before it had a host. Its report says so with the same words as any other.
#[derive(Debug)]
#[non_exhaustive]
pub struct HostNotFound(pub DisconnectReason);

impl std::fmt::Display for HostNotFound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0.sentence)
    }
}

impl std::error::Error for HostNotFound {}

/// Tries all the ways in `invite`, and gives the best.
pub fn find_invited(invite: Invite, settings: &PeerSettings) -> anyhow::Result<Destination> {
    let end = |kind, sentence| Err(HostNotFound(DisconnectReason::new(kind, sentence)).into());
    if invite.needs_password() && settings.password.trim().is_empty() {
        return end(
            EndKind::Refused,
            "That game needs a password; ask the host, and add --password.",
        );
    }
    print_message(format_args!("Trying {}.", invite.describe_ways()));
    let (mut search, began) = (InviteSearch::start(invite, settings)?, Instant::now());
    while !interrupt::is_requested() {
        if let Some(outcome) = search.update(began.elapsed()) {
            let destination = outcome.map_err(HostNotFound)?;
            print_message(format_args!("Going by {destination}."));
            return Ok(destination);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    end(EndKind::Left, "You left.")
}
