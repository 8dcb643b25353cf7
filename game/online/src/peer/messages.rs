//! What two players tell each other once, as reliable messages. What lasts is in the lobby state.

use std::time::Duration;

use hindsight_netcode::{MAX_MESSAGE_BYTES, StreamError};
use serde::{Deserialize, Serialize};

use super::Peer;
use crate::encoding::limited;
use crate::sharing::{Recipient, Request, Response};

/// The order of the variants is the wire format. A reader skips a variant that it does not know, and
/// bytes after the fields that it knows, so either can be added with no new version.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message<'a> {
    /// A line of chat. It names no speaker, because only the opponent can have sent it.
    Chat(&'a str),
    Request(Request),
    Response(Response),
    /// The sender has panicked, and is about to fall silent.
    Crashed,
}

const DECODE_LIMIT: usize = 2 * MAX_MESSAGE_BYTES;

impl<'a> Message<'a> {
    fn encode(&self) -> Vec<u8> {
        bincode::serde::encode_to_vec(self, limited::<DECODE_LIMIT>())
            .expect("writing to memory cannot fail")
    }

    pub(crate) fn decode(bytes: &'a [u8]) -> Option<Self> {
        let decoded = bincode::serde::borrow_decode_from_slice(bytes, limited::<DECODE_LIMIT>());
        decoded.ok().map(|(message, _length)| message)
    }
}

impl Peer {
    pub(crate) fn send_message(&mut self, message: &Message) -> Result<(), StreamError> {
        self.connection.endpoint.send_message(&message.encode())
    }

    pub(super) fn receive_messages(&mut self, now: Duration) {
        // A message can overtake the first lobby state, which says who its sender is.
        if !self.lobby.has_opponent() {
            return;
        }
        while let Some(bytes) = self.connection.endpoint.receive_message() {
            match Message::decode(&bytes) {
                Some(Message::Chat(text)) => self.receive_chat(now, text),
                Some(Message::Crashed) => self.receive_crash_notice(),
                // In a party, fighters go through its host.
                Some(Message::Request(_) | Message::Response(_)) if self.is_in_party() => {}
                Some(Message::Request(request)) => {
                    let name = &self.names()[self.side().other()];
                    self.sharing.handle_request(Recipient::Opponent, name, request);
                }
                Some(Message::Response(response)) => self.sharing.handle_response(response),
                None => log::debug!("skipped a message that this release cannot read"),
            }
        }
    }
}

/// Feeds arbitrary bytes to a chat, as messages from an opponent.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_chat(data: &[u8]) {
    let Some(Message::Chat(text)) = Message::decode(data) else { return };
    let Some(admitted) = crate::chat::ChatLimiter::default().admit(Duration::ZERO, text) else {
        return;
    };
    let mut chat = crate::Chat::default();
    chat.push(1, text, &admitted, false);
    let line = chat.lines().next().expect("an admitted line is kept");
    assert!(line.text.chars().count() <= crate::MAX_CHAT_CHARS && !line.text.contains("  "));
    let printed = line.to_string();
    assert_eq!(hindsight_data::printable(&printed), printed);
    assert!(printed.starts_with('<'), "it would pass for news");
    let (_name, said) = printed.split_once('>').expect("the name has an end");
    assert_eq!(said.trim_start(), line.text, "the name seems to end early");
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_later_releases_variants_and_fields_are_skipped() {
        assert_eq!(Message::Chat("gg").encode(), b"\x00\x02gg");
        assert_eq!(Message::decode(b"\x00\x02gg and more"), Some(Message::Chat("gg")));
        assert_eq!(Message::decode(b"\x07\x02gg"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_an_opponent_sends_is_one_safe_line_under_their_name(
            bytes in prop::collection::vec(prop_oneof![0..6u8, any::<u8>()], 0..200),
            text in "([ <>*:\n\r\t\u{1b}\u{a0}\u{200b}\u{200d}\u{202e}\u{2028}]|.){0,300}",
        ) {
            fuzz_chat(&bytes);
            fuzz_chat(&Message::Chat(&text).encode());
        }
    }
}
