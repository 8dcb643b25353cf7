//! A player's screen for one connection, from start to end: the wait, the lobby, each match and its
//! result.
//!
//! What is on show follows from what the peer is doing, so the two cannot fall out of step.

use std::path::PathBuf;
use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_online::{Activity, Destination, DisconnectReason, EndKind, NetSession, Peer};
use hindsight_sim::data::InputStyle;
use hindsight_sim::{Outcome, Side};

use super::follower::{MatchFollower, MatchSnapshot, results_title, show_notices, waiting_title};
use super::hosting::HostingView;
use super::lobby::{LobbyView, is_ready};
use super::net_overlay::{NetOverlay, draw_wait_for_opponent};
use super::waiting::draw_wait;
use crate::context::Context;
use crate::input::{InputMode, InputSource, Key, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{ButtonCheckScreen, Dialog, PauseScreen, accepts_input_after_match};
use crate::ui::{self, Hint, Menu, MenuAction, Row, Ui, backdrop};

const GRAPH_KEY: Key = Key::F1;
const LOG_KEY: Key = Key::F2;

/// What the screen is showing.
enum View {
    /// Looking up a name, connecting, or saying goodbye.
    Wait(&'static str),
    Hosting(HostingView),
    Lobby(LobbyView),
    Match,
    Results(Menu),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Rematch,
    ChangeFighter,
    Leave,
}

pub(crate) struct OnlinePlayScreen {
    session: NetSession<Peer>,
    state: ViewState,
    /// The style that the settings had at the last frame. A menu over this screen can change it.
    input_style: InputStyle,
}

/// All of the screen but its session. It is apart so that it can be changed while the peer is
/// locked.
struct ViewState {
    view: View,
    /// The [`Ui::time`] at which the view appeared.
    view_since: f32,
    /// What the peer was doing, and in which match, when the view was chosen.
    seen: Option<(Activity, u32)>,
    follower: MatchFollower,
    shows_graphs: bool,
    /// Whether a menu or a dialog is open over this screen.
    is_covered: bool,
    /// Whether this connection has reached the lobby.
    has_reached_lobby: bool,
}

impl OnlinePlayScreen {
    pub(crate) fn new(mut peer: Peer, context: &Context) -> OnlinePlayScreen {
        peer.set_palette(context.favourite_palette);
        let state = ViewState {
            view: View::Wait("Connecting"),
            view_since: 0.0,
            seen: None,
            follower: MatchFollower::default(),
            shows_graphs: false,
            is_covered: false,
            has_reached_lobby: false,
        };
        OnlinePlayScreen {
            session: context.open_session(peer),
            state,
            input_style: context.input_style(Side::P1),
        }
    }

    pub(crate) fn reporting_to(mut self, report: Option<PathBuf>) -> OnlinePlayScreen {
        self.state.follower.report = report;
        self
    }

    /// Catches up with the peer, for one drawn frame.
    fn advance(&mut self, context: &mut Context) -> Transition {
        let mut peer = self.session.update(context.now);
        if self.state.seen.is_none() {
            context.delay = peer.delay();
        } else if peer.delay() != context.delay {
            // A menu over this screen has changed it.
            peer.set_delay(context.delay);
        }
        if self.input_style != context.input_style(Side::P1) {
            self.input_style = context.input_style(Side::P1);
            peer.set_input_style(self.input_style);
        }
        show_notices(&mut *peer, context);
        let transition = self.state.follow(&mut peer, context);
        let snapshot = MatchSnapshot::take(&mut *peer);
        drop(peer);
        let is_shown = matches!(self.state.view, View::Match | View::Results(_));
        self.state.follower.update(snapshot, is_shown, context);
        transition
    }
}

impl ViewState {
    fn show(&mut self, view: View, ui: &Ui) {
        self.view = view;
        self.view_since = ui.time;
    }

    /// Brings the view up to date with the peer.
    fn follow(&mut self, peer: &mut Peer, context: &mut Context) -> Transition {
        let current = Some((peer.activity(), peer.match_number()));
        let has_changed = self.seen != current;
        self.seen = current;
        if peer.activity() == Activity::Ended
            && let Some(reason) = peer.disconnect_reason().cloned()
        {
            return self.end(&reason, peer);
        }
        if has_changed {
            let view = self.view_for(peer, context);
            self.show(view, &context.ui);
        }
        // A menu or a dialog that is open belongs to the view that has gone.
        if has_changed { Transition::PopAbove } else { Transition::Stay }
    }

    fn view_for(&mut self, peer: &Peer, context: &mut Context) -> View {
        match peer.activity() {
            Activity::Listening => View::Hosting(HostingView::new(peer, "")),
            Activity::Playing => {
                self.follower.show_match(
                    peer,
                    peer.side().pair(Some(InputSource::Any), None),
                    context,
                );
                View::Match
            }
            Activity::Lobby => {
                self.has_reached_lobby = true;
                if let Some(Destination::Host(address)) = peer.destination() {
                    context.settings.online.remember(&address.to_string());
                }
                match self.follower.show_result(peer, context) {
                    Some(card) => View::Results(card.menu()),
                    None => View::Lobby(LobbyView::new()),
                }
            }
            other => View::Wait(waiting_title(other)),
        }
    }

    /// Tells the player why the connection ended. A host then waits for another guest, if it can.
    fn end(&mut self, reason: &DisconnectReason, peer: &mut Peer) -> Transition {
        let title = match reason.kind {
            EndKind::Finished => return Transition::Quit,
            EndKind::Left => return Transition::POP,
            EndKind::PeerLeft => "Connection closed",
            EndKind::Desync => "No contest",
            _ => self.failure_title(peer),
        };
        let mut text = reason.sentence.clone();
        if let Some(outcome) = peer.results().last().and_then(|last| last.winner) {
            text += &format!("\n\n{}", describe_last_result(outcome, peer));
        }
        if let Some(log) = &reason.log {
            text += &format!("\n\nA log of the last seconds is in {}", log.display());
        }
        let dialog = Dialog::message(title, text).interrupting(self.follower.presenter.is_some());
        // A report is of one connection, so a host that owes one does not take another guest.
        if !peer.can_listen_again() || self.follower.report.is_some() {
            return Transition::replace(dialog);
        }
        let friend = peer.hole_punch_target().map(Destination::to_string).unwrap_or_default();
        peer.listen_again();
        self.follower.presenter = None;
        self.has_reached_lobby = false;
        self.seen = Some((peer.activity(), peer.match_number()));
        self.view = View::Hosting(HostingView::new(peer, &friend));
        Transition::push(dialog)
    }

    /// The title for a connection that failed, by how far it had got.
    fn failure_title(&self, peer: &Peer) -> &'static str {
        if self.has_reached_lobby {
            "Connection lost"
        } else if peer.destination().is_some() {
            "Cannot join"
        } else if peer.hole_punch_target().is_some() {
            "No way through"
        } else {
            "Cannot host"
        }
    }

    fn handle_match(&mut self, event: &UiEvent, peer: &Peer) -> Transition {
        match (event, peer.current_match()) {
            (UiEvent::Pause(_), Some(game)) => {
                return Transition::push(PauseScreen::online(
                    game.match_data().clone(),
                    peer.side().index(),
                ));
            }
            (UiEvent::Key(GRAPH_KEY, _), _) => self.shows_graphs ^= true,
            _ => {}
        }
        Transition::Stay
    }
}

/// A match that was decided counts, even if its result was never shown.
fn describe_last_result(outcome: Outcome, peer: &Peer) -> String {
    let result = match outcome {
        Outcome::Win(side) if side == peer.side() => "You won the last match",
        Outcome::Win(_) => "You lost the last match",
        Outcome::Draw => "The last match was a draw",
    };
    let [p1, p2] = peer.score();
    format!("{result}, and the set ends at {p1} - {p2}.")
}

/// The game that is being joined, or the server that is being asked for a room.
fn remote_name(peer: &Peer) -> String {
    match (peer.destination(), peer.server()) {
        (Some(destination), _) => destination.to_string(),
        (None, Some(server)) => server.to_string(),
        (None, None) => String::new(),
    }
}

fn choices(peer: &Peer) -> [Row<Choice>; 3] {
    let rematch = if is_ready(peer, peer.side()) { "WAITING FOR THEM" } else { "REMATCH" };
    [
        Row::button(Choice::Rematch, rematch),
        Row::button(Choice::ChangeFighter, "CHANGE FIGHTER"),
        Row::button(Choice::Leave, "LEAVE"),
    ]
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
            View::Lobby(_) => "Lobby".into(),
            View::Match => format!("Online match {}", peer.match_number()),
            View::Results(..) => results_title(peer),
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let peer = &mut *self.session.lock();
        let state = &mut self.state;
        match (&mut state.view, event) {
            (View::Match | View::Results(..), UiEvent::Key(LOG_KEY, _)) => _ = peer.save_log(),
            (View::Match, _) => return state.handle_match(event, peer),
            (View::Wait(_), UiEvent::Nav(Nav::Back, _)) => peer.leave(),
            (View::Wait(_), _) => {}
            (View::Hosting(hosting), _) => return hosting.handle(event, peer, context),
            (View::Lobby(_), &UiEvent::Nav(Nav::Extra, device)) => {
                return Transition::push(ButtonCheckScreen::new(vec![device]));
            }
            (View::Lobby(lobby), _) => {
                if lobby.handle(event, peer, context) {
                    return confirm_leaving();
                }
            }
            (View::Results(..), _)
                if !accepts_input_after_match(context.ui.time - state.view_since) => {}
            (View::Results(menu), _) => match menu.handle(event, &choices(peer), &mut context.ui) {
                Some(MenuAction::Press(Choice::Rematch)) => peer.set_ready(true),
                Some(MenuAction::Press(Choice::Leave)) => peer.leave(),
                Some(_) => {
                    peer.set_ready(false);
                    state.show(View::Lobby(LobbyView::new()), &context.ui);
                }
                None => {}
            },
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.state.is_covered = false;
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
            (Answer::Text(friend), View::Hosting(hosting)) => {
                return hosting.hole_punch(&friend, peer);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        self.state.follower.close(&mut self.session, context);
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
        let age = context.ui.time - state.view_since;
        let countdown = self.session.lock().countdown();
        match &mut state.view {
            View::Wait(doing) => {
                let name = remote_name(&self.session.lock());
                draw_wait(canvas, doing, &name, context);
            }
            View::Hosting(hosting) => {
                let snapshot = hosting.snapshot(&*self.session.lock());
                hosting.draw(canvas, &snapshot, context);
            }
            View::Lobby(lobby) => {
                let snapshot = lobby.snapshot(&self.session.lock(), context);
                lobby.draw(canvas, &snapshot, context);
                draw_wait_for_opponent(canvas, countdown);
                backdrop::wipe(canvas, age);
            }
            View::Match if state.is_covered => {
                let overlay = NetOverlay::of(&self.session.lock(), false);
                state.follower.draw_match_beside_menu(canvas, &overlay, context);
            }
            View::Match => {
                let hints = [
                    context.pause_hint("Menu"),
                    context.key_hint(GRAPH_KEY, "Graphs"),
                    context.key_hint(LOG_KEY, "Write a log"),
                ];
                let overlay = NetOverlay::of(&self.session.lock(), state.shows_graphs);
                state.follower.draw_match(canvas, &hints, &overlay, context);
                backdrop::wipe(canvas, age);
            }
            View::Results(menu) => {
                // The card slides in from when this view appeared, not from when the screen did.
                let ui = Ui { time: context.ui.time, age, ..Ui::default() };
                let peer = self.session.lock();
                let labels =
                    Side::BOTH.map(|side| if is_ready(&peer, side) { "REMATCH!" } else { "" });
                let rows = choices(&peer);
                drop(peer);
                state.follower.draw_result(canvas, &ui, labels, context);
                ui::page(canvas, |canvas| menu.draw(canvas, &rows, &ui));
                backdrop::wipe(canvas, age);
                draw_wait_for_opponent(canvas, countdown);
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match &self.state.view {
            View::Wait(_) => vec![context.hint(Nav::Back, "Cancel")],
            View::Hosting(hosting) => hosting.hints(&*self.session.lock(), context),
            View::Lobby(_) => vec![
                context.move_hint(),
                context.pair_hint([Nav::Left, Nav::Right], "Change"),
                context.hint(Nav::Confirm, "Ready"),
                context.hint(Nav::Extra, "Button check"),
                context.hint(Nav::Back, "Back"),
            ],
            View::Match => Vec::new(),
            View::Results(..) => context.menu_hints(),
        }
    }

    fn input_mode(&self) -> InputMode {
        match &self.state.view {
            View::Match => InputMode::Play,
            View::Hosting(hosting) if hosting.is_typing(&*self.session.lock()) => InputMode::Typing,
            _ => InputMode::Menu,
        }
    }
}
