//! Everything on a connection but the match: the lobby state, signs of life, and goodbye.
//!
//! Each control message says all that its sender has to say, so any one that arrives is enough.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::MAX_LOBBY_BYTES;
use super::channel::Channel;
use crate::wire::codec;

/// With nothing else going out, a message goes this often. They time the round trip in the lobby.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// How often news is repeated until it is acknowledged.
const REPEAT: Duration = Duration::from_millis(40);
/// After this long with nothing heard, the link counts as silent.
pub(super) const SILENCE: Duration = Duration::from_millis(250);
/// Room for a message's fields besides the lobby state.
const FIELD_BYTES: usize = 32;

/// How far a side has come in parting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Parting {
    #[default]
    Staying,
    Goodbye,
    GoodbyeHeard,
}

#[derive(Serialize, Deserialize)]
struct Message<'a> {
    /// The sender's lobby state and its revision, until that has been acknowledged.
    #[serde(borrow)]
    lobby: Option<(u32, &'a [u8])>,
    /// The revision of the receiver's lobby state that the sender has.
    acknowledged: u32,
    /// The sender hears nothing. After a long gap, only a control message can be numbered and read.
    calling: bool,
    parting: Parting,
}

/// The local lobby state, encoded.
#[derive(Default)]
pub(super) struct Published {
    pub(super) revision: u32,
    pub(super) bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Control {
    pub(super) acknowledged: u32,
    remote_revision: u32,
    reply_owed: bool,
    sent_at: Option<Duration>,
    sent_revision: u32,
    pub(super) parting: Parting,
    pub(super) remote_parting: Parting,
}

impl Control {
    /// Takes in a message, and gives the peer's lobby state if it is newer than the last.
    pub(super) fn handle<'a>(&mut self, body: &'a [u8], published: &Published) -> Option<&'a [u8]> {
        let (message, _) = codec::decode::<Message>(body)?;
        self.acknowledged = self.acknowledged.max(message.acknowledged.min(published.revision));
        self.reply_owed |=
            message.calling || message.lobby.is_some() || message.parting == Parting::Goodbye;
        if message.parting != Parting::Staying {
            self.remote_parting = message.parting;
        }
        let (revision, lobby) =
            message.lobby.filter(|&(revision, _)| revision > self.remote_revision)?;
        self.remote_revision = revision;
        Some(lobby)
    }

    /// Makes a message due at once.
    pub(super) fn hurry(&mut self) {
        self.sent_at = None;
    }

    #[inline]
    pub(super) fn is_hurried(&self) -> bool {
        self.sent_at.is_none()
    }

    #[inline]
    pub(super) fn is_due(&self, now: Duration, channel: &Channel, published: &Published) -> bool {
        let Some(sent_at) = self.sent_at else { return true };
        let urgent = self.reply_owed
            || self.acknowledged < published.revision
            || self.parting == Parting::Goodbye;
        self.sent_revision < published.revision
            || (urgent && now >= sent_at + REPEAT)
            || now >= channel.sent_at + HEARTBEAT
            || (now >= channel.heard_at + SILENCE && now >= sent_at + HEARTBEAT)
    }

    pub(super) fn write<'a>(
        &mut self,
        now: Duration,
        channel: &'a mut Channel,
        published: &Published,
    ) -> &'a [u8] {
        let message = Message {
            lobby: (self.acknowledged < published.revision)
                .then_some((published.revision, &published.bytes)),
            acknowledged: self.remote_revision,
            calling: now >= channel.heard_at + SILENCE,
            parting: self.parting,
        };
        self.sent_at = Some(now);
        self.sent_revision = published.revision;
        self.reply_owed = false;
        let mut body = [0; MAX_LOBBY_BYTES + FIELD_BYTES];
        let length =
            codec::encode(&message, &mut body).expect("the lobby state was held to its limit");
        channel.seal_control(now, &body[..length])
    }
}
