//! The band that says how far a transfer has come, at either end.

use hindsight_art::Color;
use hindsight_online::{Sharing, Transfer, TransferState};
use hindsight_sim::Side;

use super::kilobytes;
use crate::screens::tag_color;
use crate::ui::Band;
use crate::ui::theme::{CYAN, GOLD, MUTED};

/// The opponent's upload or, failing that, one that is moving to a spectator, whose answer holds nobody
/// up. The lobby itself tells of one that was declined.
pub(super) fn chief_upload(sharing: &Sharing) -> Option<&Transfer> {
    let uploads = sharing.outgoing().filter(|it| it.state != TransferState::Declined);
    let shown = uploads.filter(|it| !it.is_for_spectator || it.state == TransferState::Sending);
    shown.min_by_key(|transfer| transfer.is_for_spectator)
}

/// There is room for one transfer, and one that is under way comes before one that has failed.
pub(super) fn of(incoming: Option<&Transfer>, outgoing: Option<&Transfer>) -> Option<Band> {
    match (incoming, outgoing) {
        (Some(incoming), Some(outgoing)) if incoming.has_failed() && !outgoing.has_failed() => {
            Some(sending(outgoing))
        }
        (Some(incoming), _) => Some(receiving(incoming)),
        (None, outgoing) => outgoing.map(sending),
    }
}

fn receiving(transfer: &Transfer) -> Band {
    let what = format!("{}'s {}", transfer.who, name_of(transfer));
    match &transfer.state {
        TransferState::Asked => {
            let mut band = band(
                "OFFERED",
                GOLD,
                format!("You will be asked about {what} once you close this."),
            );
            if let Some(seconds) = transfer.seconds_to_answer {
                band.aside = format!("{seconds} s to answer");
            }
            band
        }
        TransferState::Loading => moving("CHECKING", capitalised(&what), transfer),
        TransferState::Declined => band(
            "DECLINED",
            MUTED,
            format!("You did not take {what}. You cannot see or play a match with it."),
        ),
        TransferState::Refused(cause) => refused(format!("You cannot take {what}: {cause}")),
        _ => moving("RECEIVING", capitalised(&what), transfer),
    }
}

fn sending(transfer: &Transfer) -> Band {
    let (who, name) = (capitalised(&transfer.who), name_of(transfer));
    match &transfer.state {
        TransferState::Preparing => {
            band("OFFERING", GOLD, format!("{who} does not have your {name}."))
        }
        TransferState::Asked => {
            band("WAITING", GOLD, format!("{who} is being asked whether to take your {name}."))
        }
        TransferState::Loading => {
            moving("SENT", format!("{who} is checking your {name}"), transfer)
        }
        TransferState::Refused(cause) => refused(format!("{who} cannot take your {name}: {cause}")),
        _ => moving("SENDING", format!("Your {name}, to {}", transfer.who), transfer),
    }
}

fn name_of(transfer: &Transfer) -> &str {
    if transfer.fighter.is_some() { &transfer.name } else { "rules" }
}

/// For "the host" at the start of a sentence. A player's name is left as they write it.
pub(super) fn capitalised(words: &str) -> String {
    match words.strip_prefix("the host") {
        Some(rest) => format!("The host{rest}"),
        None => words.into(),
    }
}

fn band(caption: &str, color: Color, text: String) -> Band {
    Band { color, ..Band::new(caption, text) }
}

fn refused(text: String) -> Band {
    band("REFUSED", tag_color(Side::P1), text)
}

fn moving(caption: &str, text: String, transfer: &Transfer) -> Band {
    let (done, total) = (transfer.bytes_done, transfer.bytes_total);
    let mut band = band(caption, CYAN, text);
    band.progress = Some(done as f32 / total.max(1) as f32);
    if total > 0 {
        band.aside = format!("{} of {}", done.div_ceil(1000), kilobytes(total));
    }
    band
}
