//! Why a connection ended: a kind for scripts, and a sentence for the player.

mod messages;
mod rooms;
mod sharing;
mod spectating;

use std::path::PathBuf;

pub(crate) use messages::{describe_absence, refusal_notice};
use serde::Serialize;

/// The ways in which a connection ends, as the report names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndKind {
    /// All the matches asked for were played.
    Finished,
    /// This player left.
    Left,
    /// The opponent left.
    PeerLeft,
    /// The opponent went silent, or never answered.
    TimedOut,
    /// The two games cannot play each other, or the host said no.
    Refused,
    /// The two games computed different frames.
    Desync,
    /// Anything else.
    Failed,
}

/// How a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisconnectReason {
    /// What scripts go by.
    pub kind: EndKind,
    /// What to tell the player.
    pub sentence: String,
    /// The log of the last seconds, if a match was cut short and one was written.
    pub log: Option<PathBuf>,
}

impl DisconnectReason {
    /// A reason with no log.
    pub fn new(kind: EndKind, sentence: impl Into<String>) -> Self {
        Self { kind, sentence: sentence.into(), log: None }
    }
}
