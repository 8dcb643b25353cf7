//! What each end is told when a fighter, or the rules, did not get across.

use super::{DisconnectReason, EndKind};
use crate::{Sharing, Transfer, TransferState};

impl DisconnectReason {
    /// For the receiver of a transfer that has failed.
    pub(crate) fn not_taken(transfer: &Transfer, sharing: &Sharing) -> Self {
        let Transfer { who, name, .. } = transfer;
        let files = transfer.files();
        let what = if transfer.fighter.is_some() { name } else { "rules" };
        let sentence = match &transfer.state {
            TransferState::Refused(cause) => {
                format!(
                    "You cannot take {who}'s {what} ({files}): {}.",
                    cause.trim_end_matches('.')
                )
            }
            _ if sharing.is_unattended() => {
                let version = if transfer.is_another_version { "version of " } else { "" };
                format!(
                    "You do not have {who}'s {version}{what} ({files}); add --accept-fighters to \
                     be sent what you lack."
                )
            }
            _ => format!("You did not accept {who}'s {what} ({files})."),
        };
        Self::new(EndKind::Refused, sentence)
    }

    /// For its sender.
    pub(crate) fn not_given(transfer: &Transfer) -> Self {
        let files = transfer.files();
        let what = if transfer.fighter.is_some() { "fighter" } else { "rules" };
        let sentence = match &transfer.state {
            TransferState::Refused(cause) => format!(
                "Your opponent cannot be given your {what} ({files}): {}.",
                cause.trim_end_matches('.')
            ),
            _ => format!("Your opponent did not accept your {what} ({files})."),
        };
        Self::new(EndKind::Refused, sentence)
    }
}
