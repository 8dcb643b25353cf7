//! The chat between two players.

use std::time::Duration;

use super::Peer;
use super::messages::Message;
use crate::chat::ChatLimiter;
use crate::{Chat, ChatError, Talk};

/// The speakers' ids. An opponent who comes back after a crash has the same one, and stays muted.
const OWN: u32 = 0;
const OPPONENT: u32 = 1;

#[derive(Default)]
pub(super) struct PeerChat {
    log: Chat,
    limiter: ChatLimiter,
}

impl PeerChat {
    /// Makes ready for an opponent who has nothing to do with the last.
    pub(super) fn forget_opponent(&mut self) {
        self.log.clear();
        self.limiter = ChatLimiter::default();
    }
}

impl Peer {
    pub(super) fn receive_chat(&mut self, now: Duration, raw: &str) {
        // A party's chat goes through its host, who holds everyone to the limits.
        if self.is_in_party() {
            return;
        }
        let Some(text) = self.chat.limiter.admit(now, raw) else { return };
        let names = self.names();
        let own_name = &names[self.side()];
        let name = &names[self.side().other()];
        let name = if name.to_lowercase() == own_name.to_lowercase() { "Opponent" } else { name };
        self.chat.log.push(OPPONENT, name, &text, false);
    }
}

impl Talk for Peer {
    fn chat(&self) -> &Chat {
        &self.chat.log
    }

    fn chat_mut(&mut self) -> &mut Chat {
        &mut self.chat.log
    }

    fn say(&mut self, text: &str) -> Result<(), ChatError> {
        if !self.lobby.has_opponent() {
            return Err(ChatError::NotConnected);
        }
        let line = self.chat.log.prepare(self.clock.now(), text)?;
        self.send_message(&Message::Chat(&line)).map_err(|_| ChatError::NotConnected)?;
        let name = &self.names()[self.side()];
        self.chat.log.push(OWN, name, &line, true);
        Ok(())
    }
}
