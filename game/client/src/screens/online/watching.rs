//! A spectator's screen: the wait, each match, and its result until the next begins.

use std::path::PathBuf;

use hindsight_art::{Canvas, vec2};
use hindsight_online::{Activity, EndKind, NetSession, SpectatorClient};

use super::follower::{MatchFollower, results_title, show_notices, waiting_title};
use super::net_line;
use super::waiting::draw_wait;
use crate::input::{Event, Mode, Nav};
use crate::screen::{Go, Screen};
use crate::screens::Dialog;
use crate::shell::Shell;
use crate::ui::shapes::tag;
use crate::ui::theme::*;
use crate::ui::{self, Hint, Ui, backdrop};

/// What is on show.
#[derive(Clone, Copy, Debug, PartialEq)]
enum View {
    Wait(&'static str),
    /// With the number of matches before it.
    Match(usize),
    Results,
}

pub(crate) struct Watching {
    session: NetSession<SpectatorClient>,
    view: View,
    view_since: f32,
    follower: MatchFollower,
    /// The ending has been shown, over the last result.
    has_ended: bool,
}

impl Watching {
    pub(crate) fn new(spectator: SpectatorClient) -> Watching {
        Watching {
            session: NetSession::new(spectator),
            view: View::Wait("Connecting"),
            view_since: 0.0,
            follower: MatchFollower::default(),
            has_ended: false,
        }
    }

    pub(crate) fn reporting_to(mut self, report: Option<PathBuf>) -> Watching {
        self.follower.report = report;
        self
    }

    fn advance(&mut self, shell: &mut Shell) -> Go {
        let spectator = &mut *self.session.update(shell.now, Default::default);
        show_notices(spectator, shell);
        let winner = spectator.results().last().and_then(|result| result.winner);
        let view = match spectator.activity() {
            Activity::Playing if spectator.is_catching_up() => View::Wait("Catching up"),
            Activity::Playing => View::Match(spectator.results().len()),
            _ if winner.is_some() && matches!(self.view, View::Match(_) | View::Results) => {
                View::Results
            }
            Activity::Lobby => View::Wait("Waiting for a match"),
            other => View::Wait(waiting_title(other)),
        };
        if self.view != view {
            self.view = view;
            self.view_since = shell.ui.time;
            match view {
                View::Match(_) => self.follower.show_match(spectator, [None; 2], shell),
                View::Results => _ = self.follower.show_result(spectator),
                View::Wait(_) => {}
            }
        }
        self.follower.update(spectator, !matches!(view, View::Wait(_)), shell);
        let is_news = spectator.activity() == Activity::Ended && !self.has_ended;
        let Some(ending) = spectator.disconnect_reason().filter(|_| is_news) else {
            return Go::Stay;
        };
        self.has_ended = true;
        match ending.kind {
            EndKind::Finished => Go::Quit,
            EndKind::Left => Go::BACK,
            // A dialog would hide the result that the spectator came for.
            EndKind::PeerLeft if view == View::Results => Go::Stay,
            EndKind::PeerLeft => {
                Go::replace(Dialog::message("Connection closed", &ending.sentence))
            }
            _ => Go::replace(Dialog::message("Cannot watch", &ending.sentence)),
        }
    }
}

impl Screen for Watching {
    fn name(&self) -> String {
        let spectator = &*self.session.lock();
        match self.view {
            View::Wait(doing) => doing.into(),
            View::Match(before) => format!("Watching match {}", before + 1),
            View::Results => results_title(spectator),
        }
    }

    fn handle(&mut self, event: &Event, _shell: &mut Shell) -> Go {
        match event {
            Event::Nav(Nav::Back, _) if self.has_ended => return Go::BACK,
            Event::Nav(Nav::Back, _) | Event::Pause(_) => self.session.lock().leave(),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.advance(shell)
    }

    fn update_covered(&mut self, shell: &mut Shell) -> Go {
        self.advance(shell)
    }

    fn close(&mut self, shell: &mut Shell) {
        self.follower.close(&self.session, shell);
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (spectator, age) = (&*self.session.lock(), shell.ui.time - self.view_since);
        match (self.view, &self.follower.verdict) {
            (View::Wait(doing), _) => {
                draw_wait(canvas, doing, &spectator.destination().to_string(), shell)
            }
            (View::Match(_), _) => {
                self.follower.draw_match(canvas, &[shell.pause_hint("Stop watching")], shell);
                let [left, right] = spectator.score();
                let line = format!(
                    "watching    set {left} - {right}    buffer {} frames",
                    spectator.buffer_frames()
                );
                net_line::draw_quiet_line(canvas, &line);
                backdrop::wipe(canvas, age);
            }
            (View::Results, Some(verdict)) => {
                let ui = Ui { time: shell.ui.time, age, ..Ui::default() };
                self.follower.draw_result(canvas, &ui, ["", ""], shell);
                let next =
                    if self.has_ended { "THE HOST HAS LEFT" } else { "WAITING FOR THE NEXT MATCH" };
                ui::page(canvas, |canvas| {
                    tag(canvas, next, vec2(verdict.middle() - 32.0, 490.0), 20.0, SUN)
                });
            }
            (View::Results, None) => {}
        }
        net_line::draw_wait_for(canvas, "THE HOST", spectator.countdown());
    }

    fn mode(&self) -> Mode {
        if matches!(self.view, View::Match(_)) { Mode::Play } else { Mode::Menu }
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        match self.view {
            View::Match(_) => Vec::new(),
            _ => vec![shell.hint(Nav::Back, "Stop watching")],
        }
    }
}
