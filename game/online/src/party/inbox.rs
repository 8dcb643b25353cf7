//! What a member does with each of the host's messages.

use hindsight_netcode::Room;
use hindsight_netcode::party::is_seat;

use super::messages::{Introduction, MAX_FEED_BYTES, ToHost, ToMember};
use super::news::{GoodbyeCause, News};
use super::{MemberId, Party, PartyState, Role, Stage, Turn};
use crate::lobby::InvalidMessage;
use crate::sharing::{HOST, Recipient};
use crate::{Conditions, DisconnectReason};

impl Party {
    pub(super) fn read_inbox(&mut self) {
        // What is left unread holds the host up, until this side has caught up with the feed.
        while self.watching.player.space() >= MAX_FEED_BYTES
            && let Some(message) = self.role.next_message()
        {
            if let Err(InvalidMessage(why)) = message.and_then(|it| self.handle_message(it)) {
                log::debug!("refused the host's message: {why}");
                self.end(DisconnectReason::invalid_feed());
            }
        }
    }

    pub(super) fn handle_message(&mut self, message: ToMember) -> Result<(), InvalidMessage> {
        let is_joined = matches!(self.stage, Stage::Joined);
        match message {
            ToMember::Welcome { evening, id, rules_digest } => {
                self.meet_host(evening);
                self.me = Some(id);
                self.missing_rules = Some(rules_digest);
                if let Some(file) = &mut self.seat_file {
                    file.was_left = false;
                }
            }
            ToMember::State(state) => self.take_state(state),
            ToMember::News(news) => self.tell(&news),
            ToMember::Line { speaker, name, text } => {
                self.chat.push(speaker.speaker(), &name, &text, false);
            }
            ToMember::Result(record) if !self.has_reached_match_limit() => {
                self.results.add_ruling(record)
            }
            ToMember::Pair(introduction) if is_joined => self.begin_turn(introduction),
            ToMember::Permit(permit) if !self.has_reached_match_limit() => {
                if let Some(turn) = &mut self.turn {
                    turn.permit = Some(permit);
                }
            }
            ToMember::HostAddresses(mut addresses) => {
                // A link that has moved off the server may need it again.
                addresses.push(Room::HOST);
                if let Role::Member(link) = &mut self.role {
                    link.set_fallbacks(&addresses);
                }
            }
            ToMember::Request(request) => {
                self.sharing.handle_request(Recipient::PartyHost, HOST, request);
            }
            ToMember::Response(response) => self.sharing.handle_response(response),
            ToMember::Unpair => self.end_turn(),
            ToMember::Feed { bytes, backlog } if is_joined => {
                if !self.watching.player.push(&bytes, backlog) {
                    return Err(InvalidMessage("its feed does not decode"));
                }
            }
            ToMember::Goodbye(GoodbyeCause::HostLeft) => {
                self.lose_host(GoodbyeCause::HostLeft.reason())
            }
            ToMember::Goodbye(cause) => {
                // The host knows a removed member by their token, so they keep it.
                if cause == GoodbyeCause::Removed {
                    self.keep_token();
                }
                self.end(cause.reason());
            }
            // This side is leaving, or has played all that it came for.
            ToMember::Result(_)
            | ToMember::Pair(_)
            | ToMember::Permit(_)
            | ToMember::Feed { .. } => {}
        }
        Ok(())
    }

    /// The host too can sit a member out, and that must outlast a new link.
    fn take_state(&mut self, state: PartyState) {
        let is_sitting_out = |party: &Self| party.own_member().map(|own| own.is_sitting_out);
        let before = is_sitting_out(self);
        self.state = Some(state);
        if before == Some(false) && is_sitting_out(self) == Some(true) {
            self.settings.sits_out = true;
        }
    }

    fn tell(&mut self, news: &News) {
        self.chat.push_news(news.sentence());
        if let Some(notice) = news.notice().filter(|_| Some(news.member) == self.me) {
            self.notify(notice);
        }
    }

    fn begin_turn(&mut self, mut introduction: Introduction) {
        self.end_turn();
        // The host cannot know at which of its addresses this side has reached it.
        let link = self.role.link().and_then(|link| link.host_address());
        if let (MemberId::HOST, Some(host)) =
            (introduction.opponent, link.filter(|&it| !is_seat(it)))
        {
            introduction.candidates = vec![host];
        }
        let mut settings = self.settings.clone();
        settings.options = self.state.as_ref().map(|state| state.options);
        settings.blind_pick = self.state.as_ref().is_some_and(|state| state.rules.blind_pick);
        // A bot plays each turn differently.
        settings.seed = settings.seed.map(|seed| seed.wrapping_add(self.secrets_used.into()));
        // A bad link is the whole socket's, and a planned fault happens once.
        settings.trouble.link = Conditions::default();
        self.settings.trouble.faults.clear();

        let (pairing, secret) = (introduction.pairing, self.new_secret());
        let library = self.sharing.catalog().base.clone();
        // What was declined only to watch is asked about again.
        self.sharing.forget_failure();
        match Turn::begin(self.now, library, settings, introduction, secret, &mut self.socket) {
            Ok(mut turn) => {
                turn.peer.follow(&mut self.earlier_turns);
                self.turn = Some(turn);
            }
            Err(error) => {
                self.notify(error.to_string());
                self.role.send(ToHost::PairingFailed { pairing });
            }
        }
    }

    /// The host has told both players, so neither needs the other's goodbye.
    pub(super) fn end_turn(&mut self) {
        let Some(turn) = &mut self.turn else { return };
        turn.peer.abandon();
        self.report_turn();
        let Some(turn) = self.turn.take() else { return };
        if self.missing_rules.is_none() {
            self.sharing.want(None);
        }
        let chosen = turn.peer.current_settings();
        self.settings.take_choices_from(&chosen);
        turn.peer.retire(&mut self.earlier_turns);
        // The last match that was on show is older than the one that this side has just played.
        if !self.watching.set.is_playing() {
            self.watching.set.take_latest();
        }
    }
}
