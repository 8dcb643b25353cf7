//! A spectator's screen: the wait, each match, and its result until the next begins.

use std::path::PathBuf;

use hindsight_art::{Canvas, vec2};
use hindsight_online::{Activity, EndKind, Onlooker};

use super::connection::Connection;
use super::net_line;
use super::waiting::draw_wait;
use crate::input::{Event, Mode, Nav};
use crate::screen::{Go, Screen};
use crate::screens::{Arena, Dialog, Verdict};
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
    connection: Connection<Onlooker>,
    view: View,
    view_since: f32,
    arena: Option<Arena>,
    verdict: Option<Verdict>,
    /// The ending has been shown, over the last result.
    has_ended: bool,
    report: Option<PathBuf>,
}

impl Watching {
    pub(crate) fn new(onlooker: Onlooker) -> Watching {
        Watching {
            connection: Connection::new(onlooker),
            view: View::Wait("Connecting"),
            view_since: 0.0,
            arena: None,
            verdict: None,
            has_ended: false,
            report: None,
        }
    }

    pub(crate) fn reporting_to(self, report: Option<PathBuf>) -> Watching {
        Watching { report, ..self }
    }

    fn advance(&mut self, shell: &mut Shell) -> Go {
        let mut line = self.connection.lock();
        line.frame(shell.now, Default::default);
        let onlooker = &mut line.party;
        onlooker.take_notice().into_iter().for_each(|notice| shell.ui.notices.tell(notice));
        let winner = onlooker.results().last().and_then(|result| result.winner);
        let view = match onlooker.activity() {
            Activity::LookingUp => View::Wait("Looking up"),
            Activity::Connecting => View::Wait("Connecting"),
            Activity::Playing if onlooker.is_catching_up() => View::Wait("Catching up"),
            Activity::Playing => View::Match(onlooker.results().len()),
            _ if winner.is_some() && matches!(self.view, View::Match(_) | View::Results) => {
                View::Results
            }
            Activity::Lobby => View::Wait("Waiting for a match"),
            _ => View::Wait("Leaving"),
        };
        if std::mem::replace(&mut self.view, view) != view {
            self.view_since = shell.ui.time;
            if let (View::Match(_), Some((game, stage, names))) = (view, onlooker.current_match()) {
                self.arena = Some(Arena::new(game.data(), stage, names.clone(), shell));
            }
            let verdict = self.arena.as_ref().zip(winner);
            self.verdict =
                verdict.map(|(arena, winner)| arena.verdict(winner, Some(onlooker.score())));
        }
        let cues = onlooker.cues();
        match (view, &mut self.arena, onlooker.render_frame()) {
            (View::Match(_) | View::Results, Some(arena), Some(moment)) => {
                arena.update(&moment, &cues, shell)
            }
            _ => shell.menu_music(),
        }
        let is_news = onlooker.activity() == Activity::Ended && !self.has_ended;
        let Some(ending) = onlooker.ending().filter(|_| is_news) else { return Go::Stay };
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
        let onlooker = &self.connection.lock().party;
        match self.view {
            View::Wait(doing) => doing.into(),
            View::Match(before) => format!("Watching match {}", before + 1),
            View::Results => format!("Results: {} - {}", onlooker.score()[0], onlooker.score()[1]),
        }
    }

    fn handle(&mut self, event: &Event, _shell: &mut Shell) -> Go {
        match event {
            Event::Nav(Nav::Back, _) if self.has_ended => return Go::BACK,
            Event::Nav(Nav::Back, _) | Event::Pause(_) => self.connection.lock().party.leave(),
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
        self.connection.hang_up();
        shell.write_report(self.report.as_deref(), &self.connection.lock().party.report());
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (onlooker, age) = (&self.connection.lock().party, shell.ui.time - self.view_since);
        match (self.view, &self.arena, &self.verdict) {
            (View::Wait(doing), ..) => {
                draw_wait(canvas, doing, &onlooker.destination().to_string(), shell)
            }
            (View::Match(_), Some(arena), _) => {
                arena.draw(canvas, shell);
                arena.draw_hints(canvas, &[shell.pause_hint("Stop watching")], shell);
                let [left, right] = onlooker.score();
                let line = format!(
                    "watching    set {left} - {right}    buffer {} frames",
                    onlooker.buffer_frames()
                );
                net_line::draw_quiet_line(canvas, &line);
                backdrop::wipe(canvas, age);
            }
            (View::Results, Some(arena), Some(verdict)) => {
                arena.draw_bare(canvas, shell);
                verdict.draw(canvas, &Ui { time: shell.ui.time, age, ..Ui::default() }, ["", ""]);
                let next =
                    if self.has_ended { "THE HOST HAS LEFT" } else { "WAITING FOR THE NEXT MATCH" };
                ui::page(canvas, |canvas| {
                    tag(canvas, next, vec2(verdict.middle() - 32.0, 490.0), 20.0, SUN)
                });
            }
            _ => {}
        }
        net_line::draw_wait_for(canvas, "THE HOST", onlooker.countdown());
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
