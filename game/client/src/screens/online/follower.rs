//! What a player's screen and a spectator's have in common: showing each match and its result.

use std::path::PathBuf;

use hindsight_art::Canvas;
use hindsight_online::{Activity, NetSession, Participant};

use crate::input::Seat;
use crate::screens::{Arena, Verdict};
use crate::shell::Shell;
use crate::ui::{Hint, Ui};

/// Keeps the picture and the sound up with a [`Participant`].
#[derive(Default)]
pub(super) struct MatchFollower {
    /// The match on show, or the last one.
    pub(super) arena: Option<Arena>,
    /// The last match's result, once it is on show.
    pub(super) verdict: Option<Verdict>,
    /// Where the report goes, if a command opened the connection and asked for one.
    pub(super) report: Option<PathBuf>,
}

impl MatchFollower {
    /// Begins to show the match under way. `seats` says whose pads rumble.
    pub(super) fn show_match(
        &mut self,
        participant: &impl Participant,
        seats: [Option<Seat>; 2],
        shell: &Shell,
    ) {
        self.arena = participant.latest_match().map(|(game, setup)| {
            Arena::new(game.data(), &setup.stage, setup.names.clone(), shell).seated(seats)
        });
    }

    /// Begins to show the last match's result. There is none if it was no contest, or was not seen.
    pub(super) fn show_result(&mut self, participant: &impl Participant) -> Option<&Verdict> {
        let outcome = participant.results().last()?.winner?;
        let verdict = self.arena.as_ref()?.verdict(outcome, Some(participant.score()));
        Some(self.verdict.insert(verdict))
    }

    /// Called once a frame. While no match `is_shown`, cues are dropped and the menus' music plays.
    pub(super) fn update(
        &mut self,
        participant: &mut impl Participant,
        is_shown: bool,
        shell: &mut Shell,
    ) {
        let cues = participant.cues();
        match (&mut self.arena, participant.render_frame()) {
            (Some(arena), Some(frame)) if is_shown => arena.update(&frame, &cues, shell),
            _ => shell.menu_music(),
        }
    }

    pub(super) fn draw_match(&self, canvas: &mut Canvas, hints: &[Hint], shell: &Shell) {
        if let Some(arena) = &self.arena {
            arena.draw(canvas, shell);
            arena.draw_hints(canvas, hints, shell);
        }
    }

    /// `labels` go beside each player's name.
    pub(super) fn draw_result(
        &self,
        canvas: &mut Canvas,
        ui: &Ui,
        labels: [&str; 2],
        shell: &Shell,
    ) {
        if let (Some(arena), Some(verdict)) = (&self.arena, &self.verdict) {
            arena.draw_bare(canvas, shell);
            verdict.draw(canvas, ui, labels);
        }
    }

    /// Says goodbye, and writes the report.
    pub(super) fn close(&self, session: &NetSession<impl Participant>, shell: &mut Shell) {
        session.close();
        shell.write_report(self.report.as_deref(), &session.lock().report());
    }
}

pub(super) fn show_notices(participant: &mut impl Participant, shell: &mut Shell) {
    while let Some(notice) = participant.take_notice() {
        shell.ui.notices.tell(notice);
    }
}

/// What the waiting screen says while there is no lobby and no match.
pub(super) fn waiting_title(activity: Activity) -> &'static str {
    match activity {
        Activity::LookingUp => "Looking up",
        Activity::Connecting => "Connecting",
        _ => "Leaving",
    }
}

pub(super) fn results_title(participant: &impl Participant) -> String {
    let [p1, p2] = participant.score();
    format!("Results: {p1} - {p2}")
}
