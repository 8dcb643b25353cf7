//! Decides what a player of a game for two sees, from what their peer is doing.

use std::path::PathBuf;

use hindsight_online::{Activity, Destination, DisconnectReason, EndKind, Peer};

use super::super::challenge::{Challenge, play_challenger_sound};
use super::super::chat::{ChatBand, ChatBox};
use super::super::ending;
use super::super::follower::waiting_title;
use super::super::hosting::HostingView;
use super::super::peer_views::PeerViews;
use super::super::searching::SearchingView;
use crate::context::Context;
use crate::screen::Transition;
use crate::screens::ReviewOffer;

/// What the screen is showing.
pub(super) enum View {
    /// Looking up a name, connecting, or saying goodbye.
    Wait(&'static str),
    Hosting(HostingView),
    Searching(SearchingView),
    /// An opponent has come while the player was away.
    Challenge(Challenge),
    /// The lobby, a match or its result.
    Opponent,
}

/// All of the screen but its session. It is apart so that it can be changed while the peer is
/// locked.
pub(super) struct ViewState {
    pub(super) view: View,
    /// What the peer was doing when the view was chosen.
    pub(super) seen: Option<Activity>,
    pub(super) opponent: PeerViews,
    pub(super) chat: ChatBox,
    pub(super) chat_band: ChatBand,
    /// Where the report goes, if a command opened the connection and asked for one.
    pub(super) report: Option<PathBuf>,
    /// Whether any screen is open over this one.
    pub(super) is_covered: bool,
    /// Whether the player is training or fighting the CPU, over this screen.
    pub(super) is_away: bool,
    /// Whether the review of the last match is open over this screen.
    pub(super) is_reviewing: bool,
    /// Whether this connection has reached the lobby.
    has_reached_lobby: bool,
}

impl ViewState {
    pub(super) fn new() -> ViewState {
        ViewState {
            view: View::Wait("Connecting"),
            seen: None,
            opponent: PeerViews::new(),
            chat: ChatBox::new(),
            chat_band: ChatBand::default(),
            report: None,
            is_covered: false,
            is_away: false,
            is_reviewing: false,
            has_reached_lobby: false,
        }
    }

    /// Brings the view up to date with the peer.
    pub(super) fn follow(&mut self, peer: &mut Peer, context: &mut Context) -> Transition {
        let activity = peer.activity();
        if activity == Activity::Ended && self.seen == Some(activity) {
            // The player has been told, and may yet search again.
            return Transition::Stay;
        }
        if activity == Activity::Ended
            && let Some(reason) = peer.disconnect_reason().cloned()
        {
            // The review needs no opponent. Its band tells of the end, which waits for it to close.
            if self.is_reviewing && reason.kind != EndKind::Finished {
                return Transition::Stay;
            }
            return self.end(&reason, peer);
        }
        if let View::Challenge(challenge) = &mut self.view
            && !challenge.update(context)
        {
            self.view = View::Opponent;
        }
        if let View::Hosting(hosting) = &mut self.view {
            hosting.update(peer, context);
        }
        let mut has_changed = self.opponent.follow(peer, context);
        if self.seen != Some(activity) {
            self.seen = Some(activity);
            self.view = self.view_for(peer, context);
            // Only an opponent is worth an interruption.
            has_changed |= !self.is_away;
        }
        if self.is_reviewing && activity != Activity::Playing {
            return Transition::Stay;
        }
        // A menu or a dialog that is open belongs to the view that has gone.
        if has_changed { Transition::PopAbove } else { Transition::Stay }
    }

    fn view_for(&mut self, peer: &Peer, context: &mut Context) -> View {
        match peer.activity() {
            _ if peer.is_searching() => View::Searching(SearchingView::new(peer, context)),
            Activity::Listening => View::Hosting(HostingView::new(peer, "")),
            activity if !PeerViews::can_show(activity) => View::Wait(waiting_title(activity)),
            _ if self.has_reached_lobby => View::Opponent,
            _ => self.greet(peer, context),
        }
    }

    /// The first view of an opponent who has just come.
    fn greet(&mut self, peer: &Peer, context: &mut Context) -> View {
        self.has_reached_lobby = true;
        if let Some(Destination::Host(address)) = peer.destination() {
            context.settings.online.remember(&address.to_string());
        }
        if self.is_away {
            return View::Challenge(Challenge::new(&context.ui));
        }
        if matches!(self.view, View::Hosting(_) | View::Searching(_)) {
            play_challenger_sound(context);
        }
        View::Opponent
    }

    /// Tells the player why the connection ended. A host then waits for another guest, if it can.
    fn end(&mut self, reason: &DisconnectReason, peer: &mut Peer) -> Transition {
        match reason.kind {
            EndKind::Finished => return Transition::Quit,
            EndKind::Left => return Transition::POP,
            _ => {}
        }
        let was_playing = self.is_away || self.opponent.follower.presenter.is_some();
        let dialog = ending::dialog(reason, peer, self.has_reached_lobby).interrupting(was_playing);
        let review = self.opponent.follower.review(peer);
        let has_review = review.is_some();
        let dialog = ReviewOffer::new(dialog, review);
        // A report is of one connection, so a host that owes one does not take another guest.
        if !peer.can_listen_again() || self.report.is_some() {
            return Transition::replace(dialog);
        }
        self.opponent = PeerViews::new();
        self.chat = ChatBox::new();
        self.has_reached_lobby = false;
        // The player may stay in the review for as long as in training.
        self.is_away = has_review;
        self.view = if peer.is_quick_match() {
            View::Searching(SearchingView::stopped(peer))
        } else {
            let friend = peer.hole_punch_target().map(Destination::to_string).unwrap_or_default();
            peer.listen_again();
            View::Hosting(HostingView::new(peer, &friend))
        };
        self.seen = Some(peer.activity());
        Transition::push(dialog)
    }

    /// Whether the player may go and train: the wait can be long, and no text box has the keys.
    pub(super) fn can_go_away(&self, peer: &Peer) -> bool {
        peer.is_searching()
            || matches!(&self.view, View::Hosting(hosting) if !hosting.is_typing(peer))
    }
}
