//! Reliable messages on a connection, for what happens once: a line of chat, or a part of a file.

use serde::{Serialize, de::DeserializeOwned};

use super::Endpoint;
use crate::connection::control::CloseState;
use crate::stream::CorruptStream;
use crate::{CloseReason, Status, StreamError};

impl<L: Serialize + DeserializeOwned> Endpoint<L> {
    /// Sends a message of up to [`MAX_MESSAGE_BYTES`](crate::MAX_MESSAGE_BYTES). For as long as this
    /// connection lasts, each arrives once and in order, in a lobby or beside a match. With none on
    /// its way, they cost no traffic.
    ///
    /// A message belongs to one connection. Neither the next guest nor a peer that
    /// [comes back](Self::keep_seat_for) gets one that was sent before.
    pub fn send_message(&mut self, message: &[u8]) -> Result<(), StreamError> {
        if self.status != Status::Connected {
            return Err(StreamError::NotConnected);
        }
        self.stream.send(message)
    }

    /// The peer's next message. Those that came before a goodbye can be read after it. If 32 KiB
    /// are left unread, the peer's messages wait, and nothing else does.
    pub fn receive_message(&mut self) -> Option<Vec<u8>> {
        match self.stream.next_message() {
            Ok(message) => message,
            Err(CorruptStream) => {
                if self.is_open() {
                    let why = "the peer announced an overlong message";
                    self.close(CloseReason::Unreadable, CloseState::Goodbye, why);
                }
                None
            }
        }
    }
}
