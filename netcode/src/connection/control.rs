//! Everything on a connection but the match: the lobby state, keep-alives, the goodbye, and the
//! segments of reliable messages.
//!
//! Each control message holds all that its sender has to say, so any one that arrives is enough.
//! Only a segment and a lobby state may not fit together, and so they go in separate ones.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Channel, MAX_EXTENSION_BYTES, MAX_LOBBY_BYTES};
use crate::drop_reason::DropReason;
use crate::stream::{CHUNK_BYTES, MAX_SEGMENT_BYTES, Segment, Stream};
use crate::wire::codec;

/// With nothing else going out, a message goes this often. These time the round trip in the lobby.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(100);
/// How often a new lobby state or a goodbye is repeated until it is acknowledged.
const RESEND_INTERVAL: Duration = Duration::from_millis(40);
/// After this long with nothing received, the link counts as silent.
pub(super) const SILENCE_THRESHOLD: Duration = Duration::from_millis(250);
/// Enough for a message's fields besides the lobby state and its extension.
const MAX_OVERHEAD_BYTES: usize = 20;

/// How far a side has come in closing the connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum CloseState {
    #[default]
    Open,
    /// It is closing the connection.
    Goodbye,
    /// It has received the other side's goodbye, or the answer to its own.
    GoodbyeAck,
}

#[derive(Serialize, Deserialize)]
struct Message<'a> {
    /// The sender's lobby state, until that has been acknowledged.
    #[serde(borrow)]
    lobby: Option<LobbyUpdate<'a>>,
    /// The revision of the receiver's lobby state that the sender has.
    acknowledged_revision: u32,
    /// The sender is receiving nothing, and asks for a control message. After a long gap it cannot
    /// expand a match datagram's short sequence number, and a control datagram has the whole one.
    wants_reply: bool,
    close_state: CloseState,
}

/// What follows a [`Message`], unless it would say nothing and no [`Segment`] follows it in turn.
/// Release 0.1.0 neither sends nor reads them.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Trailer<'a> {
    /// It goes with the message's lobby state.
    lobby_extension: &'a [u8],
    /// The sender is saying goodbye because it has heard nothing for its whole timeout.
    has_timed_out: bool,
}

/// A lobby state of the peer's, encoded.
pub(super) struct RemoteLobby<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) extension: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct LobbyUpdate<'a> {
    revision: u32,
    bytes: &'a [u8],
}

/// The local lobby state, encoded. It outlasts a connection, so that the next guest gets it too.
#[derive(Default)]
pub(super) struct LocalLobby {
    /// It is 0 until a state is set, and rises with each change.
    revision: u32,
    bytes: Vec<u8>,
    extension: Vec<u8>,
}

impl LocalLobby {
    pub(super) fn set(&mut self, bytes: &[u8]) {
        if self.revision == 0 || self.bytes != bytes {
            bytes.clone_into(&mut self.bytes);
            self.revision += 1;
        }
    }

    pub(super) fn set_extension(&mut self, bytes: &[u8]) {
        if self.extension != bytes {
            bytes.clone_into(&mut self.extension);
            // Until there is a state, there is nothing for an extension to go with.
            self.revision += u32::from(self.revision > 0);
        }
    }
}

#[derive(Default)]
pub(super) struct Control {
    /// The revision of the local lobby state that the peer has. It never falls.
    acknowledged_revision: u32,
    /// The revision of the local lobby state when the last message was sent.
    sent_revision: u32,
    /// The revision of the peer's lobby state that this side has. It never falls.
    remote_revision: u32,
    reply_owed: bool,
    /// When the last message was sent. `None` makes the next one due at once.
    sent_at: Option<Duration>,
    close_state: CloseState,
    pub(super) remote_close_state: CloseState,
    pub(super) has_timed_out: bool,
    pub(super) remote_has_timed_out: bool,
}

impl Control {
    /// Takes in a message, and gives the peer's lobby state if it is newer than the last.
    pub(super) fn handle<'a>(
        &mut self,
        body: &'a [u8],
        local: &LocalLobby,
        stream: &mut Stream,
    ) -> Result<Option<RemoteLobby<'a>>, DropReason> {
        let (message, rest) = codec::decode::<Message>(body)?;
        let (trailer, rest) =
            if rest.is_empty() { (Trailer::default(), rest) } else { codec::decode(rest)? };
        if !rest.is_empty() {
            stream.handle(codec::decode::<Segment>(rest)?.0)?;
        }
        self.remote_has_timed_out |= trailer.has_timed_out;
        // The peer cannot have a revision that does not exist yet, whatever it claims.
        let acknowledged = message.acknowledged_revision.min(local.revision);
        self.acknowledged_revision = self.acknowledged_revision.max(acknowledged);
        self.reply_owed |= message.wants_reply
            || message.lobby.is_some()
            || message.close_state == CloseState::Goodbye;
        if message.close_state != CloseState::Open {
            self.remote_close_state = message.close_state;
        }
        match message.lobby {
            Some(update) if update.revision > self.remote_revision => {
                self.remote_revision = update.revision;
                Ok(Some(RemoteLobby { bytes: update.bytes, extension: trailer.lobby_extension }))
            }
            _ => Ok(None),
        }
    }

    /// Changes this side's close state, and makes a message that says so due at once.
    pub(super) fn announce(&mut self, close_state: CloseState) {
        self.close_state = close_state;
        self.sent_at = None;
    }

    #[inline]
    pub(super) fn is_due_at_once(&self) -> bool {
        self.sent_at.is_none()
    }

    /// When the next message is due on an open connection.
    #[inline]
    pub(super) fn next_due(&self, channel: &Channel, local: &LocalLobby) -> Duration {
        let Some(sent_at) = self.sent_at else { return Duration::ZERO };
        if self.sent_revision < local.revision {
            return Duration::ZERO;
        }
        // Match packets count as keep-alives, unless the link is silent and a reply is wanted.
        let when_idle = channel.sent_at + KEEP_ALIVE_INTERVAL;
        let when_silent =
            (channel.received_at + SILENCE_THRESHOLD).max(sent_at + KEEP_ALIVE_INTERVAL);
        let keep_alive = when_idle.min(when_silent);
        let has_more_to_say = self.reply_owed
            || self.acknowledged_revision < local.revision
            || self.close_state == CloseState::Goodbye;
        if has_more_to_say { keep_alive.min(sent_at + RESEND_INTERVAL) } else { keep_alive }
    }

    /// The control datagram to send now.
    pub(super) fn write<'a>(
        &mut self,
        now: Duration,
        channel: &'a mut Channel,
        local: &LocalLobby,
        stream: &mut Stream,
    ) -> &'a [u8] {
        self.sent_at = Some(now);
        self.sent_revision = local.revision;
        self.reply_owed = false;
        // A goodbye takes the last messages along, so that it cannot arrive without them.
        if self.close_state == CloseState::Goodbye && stream.backlog() > 0 {
            return self.write_segment(now, channel, stream);
        }
        debug_assert!(self.acknowledged_revision <= local.revision, "acks are of real revisions");
        let update = LobbyUpdate { revision: local.revision, bytes: &local.bytes };
        let lobby = (self.acknowledged_revision < local.revision).then_some(update);
        let message = self.message(now, channel, lobby);
        let trailer = Trailer {
            lobby_extension: if message.lobby.is_some() { &local.extension } else { &[] },
            has_timed_out: self.has_timed_out,
        };
        let mut body = [0; MAX_LOBBY_BYTES + MAX_EXTENSION_BYTES + MAX_OVERHEAD_BYTES];
        let length = if trailer == Trailer::default() {
            codec::encode(&message, &mut body)
        } else {
            codec::encode(&(message, trailer), &mut body)
        };
        let length = length.expect("the lobby state was held to its limit");
        channel.seal_control(now, &body[..length])
    }

    /// A control datagram with the stream's next segment, and no lobby state.
    pub(super) fn write_segment<'a>(
        &self,
        now: Duration,
        channel: &'a mut Channel,
        stream: &mut Stream,
    ) -> &'a [u8] {
        let message = self.message(now, channel, None);
        let trailer = Trailer { lobby_extension: &[], has_timed_out: self.has_timed_out };
        let mut chunk = [0; CHUNK_BYTES];
        let segment = stream.write(now, &mut chunk);
        let mut body = [0; MAX_SEGMENT_BYTES + MAX_OVERHEAD_BYTES];
        let length = codec::encode(&(message, trailer, segment), &mut body);
        channel.seal_control(now, &body[..length.expect("a segment has a bound")])
    }

    fn message<'a>(
        &self,
        now: Duration,
        channel: &Channel,
        lobby: Option<LobbyUpdate<'a>>,
    ) -> Message<'a> {
        Message {
            lobby,
            acknowledged_revision: self.remote_revision,
            wants_reply: is_silent(now, channel),
            close_state: self.close_state,
        }
    }
}

#[inline]
fn is_silent(now: Duration, channel: &Channel) -> bool {
    now >= channel.received_at + SILENCE_THRESHOLD
}
