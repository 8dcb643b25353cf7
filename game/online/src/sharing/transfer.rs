//! What a screen shows of a fighter, or of rules, on the way in or out.

use std::sync::Arc;

use hindsight_data::{Library, Pack, printable};

use super::Item;
use super::messages::describe_files;

/// Tells an offer from the next, so that an answer cannot reach one that the player has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TransferId(pub(super) u32);

/// How far a transfer has come. One that has succeeded is no longer listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransferState {
    /// The sender has yet to give its name and size.
    Preparing,
    /// The receiver has yet to accept or decline it.
    Asked,
    /// Its bytes are on their way.
    Sending,
    /// The receiver is checking it.
    Loading,
    /// The receiver said no, or gave no answer in time. They may still accept it.
    Declined,
    /// It could not be sent or used. The cause is safe to show, and follows a colon well.
    Refused(String),
}

/// A fighter, or the host's rules, that one side lacks and the other has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transfer {
    /// What to accept or decline.
    pub id: TransferId,
    /// Who is at the other end, safe to show.
    pub who: String,
    /// The fighter's id, as its owner has it. `None` is the rules.
    pub fighter: Option<String>,
    /// The fighter's name, or "Rules", safe to show. While it is being prepared, its id.
    pub name: String,
    /// Whether the receiver has a fighter of that id already. Only the receiver knows.
    pub is_another_version: bool,
    /// How many bytes have arrived.
    pub bytes_done: usize,
    /// The size of the pack; 0 while it is being prepared.
    pub bytes_total: usize,
    /// How far it has come.
    pub state: TransferState,
    /// While this side is asked about a fighter: the seconds until no answer counts as no.
    pub seconds_to_answer: Option<u32>,
    /// While this side is asked about rules: its own data under them, to show what differs.
    pub offered_rules: Option<Arc<Library>>,
    /// After [`Sharing::compare`](super::Sharing::compare): the fighter, to show what differs.
    pub offered_pack: Option<Arc<Pack>>,
    /// Whether this side is sending it to a spectator, for whom no match waits.
    pub is_for_spectator: bool,
}

impl Transfer {
    pub(super) fn new(id: TransferId, who: &str, item: &Item) -> Self {
        Self {
            id,
            who: who.to_owned(),
            fighter: item.fighter_id().map(str::to_owned),
            name: item.fighter_id().map_or("Rules".into(), printable),
            is_another_version: false,
            bytes_done: 0,
            bytes_total: 0,
            state: TransferState::Preparing,
            seconds_to_answer: None,
            offered_rules: None,
            offered_pack: None,
            is_for_spectator: false,
        }
    }

    /// Whether it was declined or refused.
    pub fn has_failed(&self) -> bool {
        matches!(self.state, TransferState::Declined | TransferState::Refused(_))
    }

    /// The files that it stands for, safe to show.
    pub(crate) fn files(&self) -> String {
        describe_files(self.fighter.as_deref())
    }
}
