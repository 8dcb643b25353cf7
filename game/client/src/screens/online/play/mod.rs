//! The screen of a game for two, from start to end: the wait for an opponent, the views of
//! `PeerViews`, and why the connection ended. `views` decides which of them is on show.

mod views;

use std::path::PathBuf;
use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_online::{Activity, NetSession, Peer};

use self::views::{View, ViewState};
use super::challenge::{Challenge, Challenger};
use super::choices::Choices;
use super::follower::{MatchSnapshot, close_session, show_notices};
use super::hosting::HostingView;
use super::peer_views::Request;
use super::sharing::{Attention, SharingView};
use super::waiting::{draw_wait, remote_name};
use super::while_waiting::WhileWaitingScreen;
use super::{PartyScreen, review_band};
use crate::context::Context;
use crate::input::{InputMode, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::ui::{Band, Hint};

pub(crate) struct OnlinePlayScreen {
    session: NetSession<Peer>,
    state: ViewState,
    choices: Choices,
    sharing: SharingView,
}

impl OnlinePlayScreen {
    pub(crate) fn new(peer: Peer, context: &Context) -> OnlinePlayScreen {
        OnlinePlayScreen {
            session: context.open_session(peer),
            state: ViewState::new(),
            choices: Choices::of(context),
            sharing: SharingView::default(),
        }
    }

    pub(crate) fn reporting_to(mut self, report: Option<PathBuf>) -> OnlinePlayScreen {
        self.state.report = report;
        self
    }

    /// Starts a new host on the row for swapping addresses.
    pub(super) fn swapping_addresses(mut self) -> OnlinePlayScreen {
        self.state.view = View::Hosting(HostingView::swapping(&*self.session.lock()));
        self.state.seen = Some(Activity::Listening);
        self
    }

    /// Catches up with the peer, for one drawn frame.
    fn advance(&mut self, context: &mut Context) -> Transition {
        let state = &mut self.state;
        let mut peer = self.sharing.update_session(&self.session, state.is_covered, context);
        if state.seen.is_none() {
            context.delay = peer.delay();
        }
        if peer.activity() == Activity::Ended
            && let Some(joined) = peer.follow_to_party()
        {
            return match joined {
                Ok(party) => Transition::replace(
                    PartyScreen::new(party, context).reporting_to(state.report.take()),
                ),
                Err(error) => Transition::replace(Dialog::message("Cannot join", error)),
            };
        }
        self.choices.take_changes(state.is_away, context).apply(&mut peer);
        peer.set_in_menu(state.is_covered);
        show_notices(&mut *peer, context);
        let transition = state.follow(&mut peer, context);
        let shows_chat =
            matches!(state.view, View::Opponent) && state.opponent.input_mode() != InputMode::Play;
        state.chat.update(&*peer, shows_chat, context);
        state.chat_band.update(&mut state.chat, context);
        let is_busy = state.chat.is_open() || matches!(state.view, View::Challenge(_));
        let attention = Attention::of(peer.activity() == Activity::Playing, is_busy);
        let transition =
            self.sharing.follow(transition, &*peer, attention, state.is_covered, context);
        let snapshot = MatchSnapshot::take(&mut *peer);
        drop(peer);
        if !state.is_away && !state.is_reviewing {
            let is_shown = matches!(state.view, View::Opponent) && state.opponent.shows_match();
            state.opponent.follower.update(snapshot, is_shown, context);
        }
        transition
    }
}

fn challenger(peer: &Peer) -> Challenger {
    let ping_ms = peer.link().rtt_ms;
    Challenger {
        headline: "A NEW CHALLENGER",
        name: peer.names()[peer.side().other()].clone(),
        ping_ms: (ping_ms > 0.0).then_some(ping_ms),
    }
}

fn confirm_leaving() -> Transition {
    Transition::push(Dialog::question(
        "Leave the game?",
        "Your opponent will be told that you left.",
        "Stay",
        "Leave",
    ))
}

impl Screen for OnlinePlayScreen {
    fn name(&self) -> String {
        let peer = &*self.session.lock();
        match &self.state.view {
            View::Wait(doing) => (*doing).into(),
            View::Hosting(_) => HostingView::name(peer),
            View::Searching(searching) => searching.name(),
            View::Challenge(_) => Challenge::NAME.into(),
            View::Opponent => self.state.opponent.name(peer),
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let peer = &mut *self.session.lock();
        let state = &mut self.state;
        if state.chat.handle(event, peer, context) {
            return Transition::Stay;
        }
        if let Some(transition) = self.sharing.handle(event, peer, context) {
            return transition;
        }
        let event = &state.chat_band.event_above(event);
        if matches!(event, UiEvent::Nav(Nav::Extra, _)) && state.can_go_away(peer) {
            state.is_away = true;
            return Transition::push(WhileWaitingScreen::new());
        }
        match (&mut state.view, event) {
            (View::Wait(_), UiEvent::Nav(Nav::Back, _)) => peer.leave(),
            (View::Wait(_), _) => {}
            (View::Hosting(hosting), _) => return hosting.handle(event, peer, context),
            (View::Searching(searching), _) => return searching.handle(event, peer, context),
            (View::Challenge(challenge), _) => challenge.handle(event, &context.ui),
            (View::Opponent, _) => match state.opponent.handle(event, peer, context) {
                Request::None => {}
                Request::Open(transition) => return transition,
                Request::Review(review) => {
                    state.is_reviewing = true;
                    return review.open(context);
                }
                Request::Back => return confirm_leaving(),
                Request::Leave => peer.leave(),
            },
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.state.is_covered = false;
        self.state.is_away = false;
        self.state.is_reviewing = false;
        self.advance(context)
    }

    fn update_covered(&mut self, context: &mut Context) -> Transition {
        self.state.is_covered = true;
        self.advance(context)
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        let peer = &mut *self.session.lock();
        match (answer, &mut self.state.view) {
            (Answer::Yes | Answer::Leave, _) => peer.leave(),
            (Answer::Offer(answer), _) => self.sharing.answer(answer, peer),
            (Answer::Text(friend), View::Hosting(hosting)) => {
                return hosting.hole_punch(&friend, peer);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        close_session(&mut self.session, self.state.report.as_deref(), context);
        context.save_settings();
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn next_tick(&self, _context: &Context) -> Option<Instant> {
        self.session.next_tick()
    }

    /// Each part copies what it needs first, because the peer cannot run while it is locked.
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let state = &mut self.state;
        match &mut state.view {
            View::Wait(doing) => {
                let peer = self.session.lock();
                let name = remote_name(peer.destination(), peer.server());
                drop(peer);
                draw_wait(canvas, doing, &name, context);
            }
            View::Hosting(hosting) => {
                let snapshot = hosting.snapshot(&*self.session.lock());
                hosting.draw(canvas, &snapshot, context);
            }
            View::Searching(searching) => searching.draw(canvas, context),
            View::Challenge(challenge) => {
                let challenger = challenger(&self.session.lock());
                challenge.draw(canvas, &challenger, context);
            }
            View::Opponent => {
                let snapshot =
                    state.opponent.snapshot(&self.session.lock(), state.is_covered, context);
                state.chat_band.draw(canvas, &mut state.chat, context, |canvas| {
                    state.opponent.draw(canvas, &snapshot, state.is_covered, context);
                });
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let peer = &*self.session.lock();
        let mut hints = match &self.state.view {
            View::Wait(_) => vec![context.hint(Nav::Back, "Cancel")],
            View::Hosting(hosting) => hosting.hints(peer, context),
            View::Searching(searching) => searching.hints(context),
            View::Challenge(_) => Vec::new(),
            View::Opponent => self.state.chat.hints(self.state.opponent.hints(context), context),
        };
        if self.state.can_go_away(peer) {
            hints.push(context.hint(Nav::Extra, "Train or fight the CPU while you wait"));
        }
        self.sharing.hints(hints, context)
    }

    fn band(&self) -> Option<Band> {
        if self.state.is_reviewing {
            return Some(review_band::of_player(&self.session.lock(), &self.state.chat));
        }
        if !self.state.is_away || matches!(self.state.view, View::Challenge(_)) {
            return None;
        }
        let peer = self.session.lock();
        if peer.activity() == Activity::Ended {
            return None;
        }
        if peer.is_quick_match() {
            return Some(Band::new("QUICK MATCH", "Searching for an opponent".to_owned()));
        }
        let place = match peer.room() {
            Some(room) => format!("in room {}", room.code),
            None => format!("on port {}", peer.local_address().port()),
        };
        Some(Band::new("HOSTING", format!("Waiting for a challenger {place}")))
    }

    fn transfer_band(&self) -> Option<Band> {
        self.sharing.band()
    }

    fn is_home(&self) -> bool {
        true
    }

    fn input_mode(&self) -> InputMode {
        match &self.state.view {
            View::Opponent => self.state.chat.input_mode(self.state.opponent.input_mode()),
            View::Hosting(hosting) if hosting.is_typing(&*self.session.lock()) => InputMode::Typing,
            _ => InputMode::Menu,
        }
    }
}
