//! What a player can tell a party to do.

use hindsight_sim::data::Options;

use super::messages::ToHost;
use super::{MemberId, Party, PartyRules, Stage};
use crate::{Chat, ChatError, Peer, PeerSettings, Talk};

impl Party {
    /// Leaves the queue, or joins it again at the back. Between the matches of this member's set it
    /// gives up their turn, and during one it does so afterwards.
    pub fn set_sitting_out(&mut self, is_sitting_out: bool) {
        // A new link says so in its hello.
        self.settings.sits_out = is_sitting_out;
        if self.is_joined() {
            self.role.send(ToHost::SitOut(is_sitting_out));
        }
    }

    /// The host sends a member away. The same game cannot join again.
    pub fn remove(&mut self, member: MemberId) {
        if let Some(host) = self.role.host_mut() {
            host.remove(member);
        }
    }

    /// The host changes the rules, unless they are out of range. A smaller size removes nobody.
    pub fn set_rules(&mut self, rules: PartyRules) {
        if let Some(host) = self.role.host_mut().filter(|_| rules.is_valid()) {
            host.rules = rules;
            self.show_own_change();
        }
    }

    /// The host changes the options from the next match on, unless they are out of range.
    pub fn set_options(&mut self, options: Options) {
        if let Some(host) = self.role.host_mut().filter(|_| options.is_playable()) {
            host.options = options;
            self.show_own_change();
        }
    }

    /// A menu reads the state to make its next change, which may be before the next delivery.
    fn show_own_change(&mut self) {
        if let (Some(host), Some(state)) = (self.role.host(), &mut self.state) {
            state.rules = host.rules;
            state.options = host.options;
        }
    }

    /// This member's peer, while it is their turn. Leave the party, or sit out, and never the peer.
    pub fn peer_mut(&mut self) -> Option<&mut Peer> {
        self.turn.as_mut().map(|turn| &mut turn.peer).filter(|it| it.disconnect_reason().is_none())
    }

    /// What this member's next turn starts from: the fighter, the colours, the side, the delay and so
    /// on. When a turn ends, what was chosen in it is kept here.
    pub fn preferences_mut(&mut self) -> &mut PeerSettings {
        &mut self.settings
    }

    /// Whether this side has been let in, and has neither left nor lost its host.
    pub fn is_joined(&self) -> bool {
        matches!(self.stage, Stage::Joined) && self.me.is_some()
    }
}

impl Talk for Party {
    fn chat(&self) -> &Chat {
        &self.chat
    }

    fn chat_mut(&mut self) -> &mut Chat {
        &mut self.chat
    }

    fn say(&mut self, text: &str) -> Result<(), ChatError> {
        let own = self.own_member().filter(|_| self.is_joined());
        let own = own.ok_or(ChatError::NotConnected)?.clone();
        let line = self.chat.prepare(self.now, text)?;
        self.chat.push(own.id.speaker(), &own.name, &line, true);
        self.role.send(ToHost::Say(line));
        Ok(())
    }
}
