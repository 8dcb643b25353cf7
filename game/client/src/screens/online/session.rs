//! One connection from start to end: the wait, the lobby, each match and its result.
//!
//! What is on show follows from what the peer is doing, so the two cannot fall out of step.

use std::path::PathBuf;

use hindsight_art::Canvas;
use hindsight_online::{Activity, Destination, DisconnectReason, EndKind, NetSession, Peer};
use hindsight_sim::{Input, Side};

use super::follower::{MatchFollower, results_title, show_notices, waiting_title};
use super::hosting::Hosting;
use super::lobby::{Lobby, is_ready};
use super::net_line;
use super::waiting::draw_wait;
use crate::input::{Event, Key, Mode, Nav, Seat};
use crate::screen::{Answer, Go, Screen};
use crate::screens::{ButtonCheck, Dialog, Pause, Results};
use crate::shell::Shell;
use crate::ui::{self, Did, Hint, Menu, Row, Ui, backdrop};

const GRAPH_KEY: Key = Key::F1;
const LOG_KEY: Key = Key::F2;

enum View {
    /// Looking up a name, connecting, or saying goodbye.
    Wait(&'static str),
    Hosting(Hosting),
    Lobby(Lobby),
    Match,
    Results(Menu),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Rematch,
    ChangeFighter,
    Leave,
}

pub(crate) struct Session {
    session: NetSession<Peer>,
    state: State,
}

struct State {
    view: View,
    view_since: f32,
    /// What the peer was doing, and in which match, when the view was chosen.
    seen: Option<(Activity, u32)>,
    follower: MatchFollower,
    shows_graphs: bool,
    has_met: bool,
}

impl Session {
    pub(crate) fn new(peer: Peer) -> Session {
        let state = State {
            view: View::Wait("Connecting"),
            view_since: 0.0,
            seen: None,
            follower: MatchFollower::default(),
            shows_graphs: false,
            has_met: false,
        };
        Session { session: NetSession::new(peer), state }
    }

    pub(crate) fn reporting_to(mut self, report: Option<PathBuf>) -> Session {
        self.state.follower.report = report;
        self
    }

    fn advance(&mut self, shell: &mut Shell, has_controls: bool) -> Go {
        let devices = &mut shell.devices;
        let mut peer = self.session.update(shell.now, || {
            if has_controls { devices.sample(Seat::Any) } else { Input::NEUTRAL }
        });
        show_notices(&mut *peer, shell);
        self.state.follow(&mut peer, shell)
    }
}

impl State {
    fn show(&mut self, view: View, ui: &Ui) {
        (self.view, self.view_since) = (view, ui.time);
    }

    /// Brings the view up to date with the peer.
    fn follow(&mut self, peer: &mut Peer, shell: &mut Shell) -> Go {
        let now = (peer.activity(), peer.match_number());
        let has_changed = self.seen.replace(now) != Some(now);
        if let (Activity::Ended, Some(ending)) = (now.0, peer.disconnect_reason().cloned()) {
            return self.end(&ending, peer);
        }
        if has_changed {
            let view = self.view_for(peer, shell);
            self.show(view, &shell.ui);
        }
        self.follower.update(peer, matches!(self.view, View::Match | View::Results(_)), shell);
        if has_changed { Go::Uncover } else { Go::Stay }
    }

    fn view_for(&mut self, peer: &Peer, shell: &mut Shell) -> View {
        match peer.activity() {
            Activity::Listening => View::Hosting(Hosting::new(peer, "")),
            Activity::Playing => {
                self.follower.show_match(peer, peer.side().pair(Some(Seat::Any), None), shell);
                View::Match
            }
            Activity::Lobby => {
                self.has_met = true;
                if let Some(Destination::Host(address)) = peer.destination() {
                    shell.settings.online.remember(&address.to_string());
                }
                match self.follower.show_result(peer) {
                    Some(verdict) => View::Results(verdict.menu()),
                    None => View::Lobby(Lobby::new()),
                }
            }
            other => View::Wait(waiting_title(other)),
        }
    }

    fn end(&mut self, ending: &DisconnectReason, peer: &mut Peer) -> Go {
        let title = match ending.kind {
            EndKind::Finished => return Go::Quit,
            EndKind::Left => return Go::BACK,
            EndKind::PeerLeft => "Connection closed",
            EndKind::Desync => "No contest",
            _ if self.has_met => "Connection lost",
            _ if peer.destination().is_some() => "Cannot join",
            _ if peer.hole_punch_target().is_some() => "No way through",
            _ => "Cannot host",
        };
        let log = ending
            .log
            .iter()
            .map(|log| format!("\n\nA log of the last seconds is in {}", log.display()));
        let dialog = Dialog::message(title, ending.sentence.clone() + &log.collect::<String>())
            .interrupting(self.follower.arena.is_some());
        // A report is of one connection, so a host that owes one does not take another guest.
        if !peer.can_listen_again() || self.follower.report.is_some() {
            return Go::replace(dialog);
        }
        let friend = peer.hole_punch_target().map(Destination::to_string).unwrap_or_default();
        peer.listen_again();
        self.follower.arena = None;
        self.has_met = false;
        self.seen = Some((peer.activity(), peer.match_number()));
        self.view = View::Hosting(Hosting::new(peer, &friend));
        Go::push(dialog)
    }

    fn handle_match(&mut self, event: &Event, peer: &mut Peer) -> Go {
        match (event, &self.follower.arena) {
            (Event::Pause(_), Some(arena)) => {
                return Go::push(Pause::online(arena.fighters(), peer.side().index()));
            }
            (Event::Key(GRAPH_KEY, _), _) => self.shows_graphs ^= true,
            _ => {}
        }
        Go::Stay
    }
}

/// The game that is being joined, or the server that is being asked for a room.
fn whereabouts(peer: &Peer) -> String {
    let server = || peer.server().map(ToString::to_string);
    peer.destination().map(Destination::to_string).or_else(server).unwrap_or_default()
}

fn choices(peer: &Peer) -> [Row<Choice>; 3] {
    let rematch = if is_ready(peer, peer.side()) { "WAITING FOR THEM" } else { "REMATCH" };
    [
        Row::button(Choice::Rematch, rematch),
        Row::button(Choice::ChangeFighter, "CHANGE FIGHTER"),
        Row::button(Choice::Leave, "LEAVE"),
    ]
}

fn confirm_leaving() -> Go {
    Go::push(Dialog::question(
        "Leave the game?",
        "Your opponent will be told that you left.",
        "Stay",
        "Leave",
    ))
}

impl Screen for Session {
    fn name(&self) -> String {
        let peer = &*self.session.lock();
        match &self.state.view {
            View::Wait(doing) => (*doing).into(),
            View::Hosting(_) => Hosting::name(peer),
            View::Lobby(_) => "Lobby".into(),
            View::Match => format!("Online match {}", peer.match_number()),
            View::Results(..) => results_title(peer),
        }
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let (peer, state) = (&mut *self.session.lock(), &mut self.state);
        match (&mut state.view, event) {
            (View::Match | View::Results(..), Event::Key(LOG_KEY, _)) => _ = peer.save_log(),
            (View::Match, _) => return state.handle_match(event, peer),
            (View::Wait(_), Event::Nav(Nav::Back, _)) => peer.leave(),
            (View::Wait(_), _) => {}
            (View::Hosting(hosting), _) => return hosting.handle(event, peer, shell),
            (View::Lobby(_), &Event::Nav(Nav::Extra, device)) => {
                return Go::push(ButtonCheck::new(vec![device]));
            }
            (View::Lobby(lobby), _) => {
                if lobby.handle(event, peer, shell) {
                    return confirm_leaving();
                }
            }
            (View::Results(..), _) if !Results::listens(shell.ui.time - state.view_since) => {}
            (View::Results(menu), _) => match menu.handle(event, &choices(peer), &mut shell.ui) {
                Some(Did::Press(Choice::Rematch)) => peer.set_ready(true),
                Some(Did::Press(Choice::Leave)) => peer.leave(),
                Some(_) => {
                    peer.set_ready(false);
                    state.show(View::Lobby(Lobby::new()), &shell.ui);
                }
                None => {}
            },
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.advance(shell, true)
    }

    fn update_covered(&mut self, shell: &mut Shell) -> Go {
        self.advance(shell, false)
    }

    fn resume(&mut self, answer: Answer, _shell: &mut Shell) -> Go {
        let peer = &mut *self.session.lock();
        match (answer, &mut self.state.view) {
            (Answer::Yes | Answer::Leave, _) => peer.leave(),
            (Answer::Text(friend), View::Hosting(hosting)) => return hosting.call(&friend, peer),
            _ => {}
        }
        Go::Stay
    }

    fn close(&mut self, shell: &mut Shell) {
        self.state.follower.close(&self.session, shell);
        shell.save_settings();
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (peer, state) = (&*self.session.lock(), &mut self.state);
        let age = shell.ui.time - state.view_since;
        match &mut state.view {
            View::Wait(doing) => draw_wait(canvas, doing, &whereabouts(peer), shell),
            View::Hosting(hosting) => hosting.draw(canvas, peer, shell),
            View::Lobby(lobby) => {
                lobby.draw(canvas, peer, shell);
                net_line::draw_countdown(canvas, peer);
                backdrop::wipe(canvas, age);
            }
            View::Match => {
                let hints = [
                    shell.pause_hint("Menu"),
                    shell.key_hint(GRAPH_KEY, "Graphs"),
                    shell.key_hint(LOG_KEY, "Write a log"),
                ];
                state.follower.draw_match(canvas, &hints, shell);
                net_line::draw(canvas, peer, state.shows_graphs);
                backdrop::wipe(canvas, age);
            }
            View::Results(menu) => {
                let ui = Ui { time: shell.ui.time, age, ..Ui::default() };
                let labels =
                    Side::BOTH.map(|side| if is_ready(peer, side) { "REMATCH!" } else { "" });
                state.follower.draw_result(canvas, &ui, labels, shell);
                ui::page(canvas, |canvas| menu.draw(canvas, &choices(peer), &ui));
                net_line::draw_countdown(canvas, peer);
            }
        }
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let moving = shell.pair_hint([Nav::Up, Nav::Down], "Move");
        match &self.state.view {
            View::Wait(_) => vec![shell.hint(Nav::Back, "Cancel")],
            View::Hosting(hosting) => hosting.hints(&self.session.lock(), shell),
            View::Lobby(_) => vec![
                moving,
                shell.pair_hint([Nav::Left, Nav::Right], "Change"),
                shell.hint(Nav::Confirm, "Ready"),
                shell.hint(Nav::Extra, "Button check"),
                shell.hint(Nav::Back, "Back"),
            ],
            View::Match => Vec::new(),
            View::Results(..) => shell.menu_hints(),
        }
    }

    fn mode(&self) -> Mode {
        match &self.state.view {
            View::Match => Mode::Play,
            View::Hosting(hosting) if hosting.is_typing(&self.session.lock()) => Mode::Typing,
            _ => Mode::Menu,
        }
    }
}
