//! What a receiver and a sender say to each other, on a link that keeps messages in order. The order
//! of fields and variants is the wire format.

use hindsight_data::{Library, clean_line, is_valid_id, printable};
use hindsight_netcode::MAX_MESSAGE_BYTES;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::encoding::limited;
use crate::lobby::FighterChoice;

/// A cause is other people's text, so it is cut to a few lines.
const MAX_CAUSE_CHARS: usize = 240;
const DECODE_LIMIT: usize = 2 * MAX_MESSAGE_BYTES;

/// Something that a match needs, by its digest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Item {
    /// The rules and the shared moves.
    Rules(u64),
    /// Its digest is the one that it has under the host's rules.
    Fighter(FighterChoice),
}

/// From the receiver. Each is about the item of the last `Describe`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Request {
    /// The responses repeat `number`, since some for an earlier item may still be on their way.
    Describe {
        number: u32,
        item: Item,
    },
    /// The receiver has this many bytes, and wants the next.
    Send {
        received: u32,
    },
    Decline,
    /// The receiver cannot use it.
    Refuse {
        cause: String,
    },
    /// The receiver has it, or no longer needs it.
    Done,
}

/// From the sender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Response {
    pub(crate) number: u32,
    pub(crate) body: ResponseBody,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ResponseBody {
    Offer { name: String, bytes: u32 },
    Piece(Vec<u8>),
    Unavailable { cause: String },
}

impl Item {
    pub(crate) fn fighter_id(&self) -> Option<&str> {
        match self {
            Self::Rules(_) => None,
            Self::Fighter(fighter) => Some(&fighter.id),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.fighter_id().is_none_or(is_valid_id)
    }
}

/// The file of a fighter, or with none those of the rules, safe to show.
pub(crate) fn describe_files(fighter_id: Option<&str>) -> String {
    match fighter_id {
        Some(id) => printable(&Library::moves_path(id)),
        None => format!("{} or {}", Library::RULES_PATH, Library::SHARED_MOVES_PATH),
    }
}

/// A cause as it is sent and shown.
pub(super) fn clean_cause(cause: &str) -> String {
    clean_line(cause, MAX_CAUSE_CHARS)
}

/// For a link that carries nothing else, as a spectator's does.
pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, limited::<DECODE_LIMIT>())
        .expect("a message is plain data")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let decoded = bincode::serde::decode_from_slice(bytes, limited::<DECODE_LIMIT>());
    decoded.ok().map(|(message, _length)| message)
}
