//! What a player's screen and a spectator's have in common: showing each match and its result.

use std::path::Path;

use hindsight_art::{Canvas, Rect};
use hindsight_online::{Activity, NetSession, Participant};
use hindsight_play::{Cue, RenderFrame};

use super::net_overlay::NetOverlay;
use crate::context::Context;
use crate::input::InputSource;
use crate::screens::{FinishedMatch, Margins, MatchPresenter, ResultCard, ReviewSource};
use crate::ui::{Hint, Ui};

const BESIDE_MENU: Rect = Rect::new(540.0, 100.0, 716.0, 520.0);

/// What a frame shows and plays of a match, copied so that the participant need not stay locked.
pub(super) struct MatchSnapshot {
    frame: Option<RenderFrame>,
    cues: Vec<Cue>,
}

impl MatchSnapshot {
    pub(super) fn take(participant: &mut impl Participant) -> MatchSnapshot {
        MatchSnapshot { cues: participant.cues(), frame: participant.render_frame() }
    }
}

/// Presents the matches of a [`Participant`].
#[derive(Default)]
pub(super) struct MatchFollower {
    /// The match on show, or the last one.
    pub(super) presenter: Option<MatchPresenter>,
    /// The last match's result, once it is on show.
    pub(super) card: Option<ResultCard>,
}

impl MatchFollower {
    /// Begins to show the match under way. `sources` gives the devices of a side that is played
    /// here.
    pub(super) fn show_match(
        &mut self,
        participant: &impl Participant,
        sources: [Option<InputSource>; 2],
        context: &Context,
    ) {
        self.presenter = participant.latest_match().map(|(game, setup)| {
            MatchPresenter::of_setup(game.match_data(), setup, context)
                .with_sources(sources)
                .mirrored(participant.is_mirrored())
        });
    }

    /// Begins to show the last match's result. There is none if it was no contest, or was not seen.
    pub(super) fn show_result(
        &mut self,
        participant: &impl Participant,
        context: &Context,
    ) -> Option<&ResultCard> {
        // After a crash of the opponent's, the last match is gone, and both are back in the lobby.
        let (game, setup) = participant.latest_match()?;
        let outcome = participant.results().last()?.winner?;
        let sources = self.presenter.as_ref()?.sources;
        let mut finished = FinishedMatch::new(game, setup, outcome, sources);
        if participant.is_mirrored() {
            finished.mirror();
        }
        let card = ResultCard::new(&finished, Some(score_on_screen(participant)), context);
        Some(self.card.insert(card))
    }

    /// The review of the last match that was shown, whether or not it was finished.
    pub(super) fn review(&self, participant: &impl Participant) -> Option<ReviewSource> {
        let (game, setup) = participant.latest_match()?;
        let sources = self.presenter.as_ref()?.sources;
        Some(
            ReviewSource::of_match(game, setup)
                .played_on(sources)
                .mirrored(participant.is_mirrored()),
        )
    }

    /// Called once a frame. Unless `is_shown`, the cues are dropped and the menus' music plays.
    pub(super) fn update(
        &mut self,
        snapshot: MatchSnapshot,
        is_shown: bool,
        context: &mut Context,
    ) {
        match (&mut self.presenter, snapshot.frame) {
            (Some(presenter), Some(frame)) if is_shown => {
                presenter.update(&frame, &snapshot.cues, context)
            }
            _ => context.play_menu_music(),
        }
    }

    pub(super) fn draw_match(
        &self,
        canvas: &mut Canvas,
        hints: &[Hint],
        overlay: &NetOverlay,
        context: &Context,
    ) {
        if let Some(presenter) = &self.presenter {
            let picture = presenter.draw_with_hints(canvas, overlay.margins(), hints, context);
            overlay.draw(canvas, picture);
        }
    }

    /// Draws the match in the room that the pause menu leaves.
    pub(super) fn draw_match_beside_menu(
        &self,
        canvas: &mut Canvas,
        overlay: &NetOverlay,
        context: &Context,
    ) {
        if let Some(presenter) = &self.presenter {
            let picture = presenter.draw_within(canvas, Margins::around(BESIDE_MENU), context);
            overlay.draw(canvas, picture);
        }
    }

    pub(super) fn draw_result(&self, canvas: &mut Canvas, ui: &Ui, context: &Context) {
        if let Some(card) = &self.card {
            card.draw(canvas, ui, context);
        }
    }
}

/// Says goodbye, and writes the `report` if a command asked for one.
pub(super) fn close_session(
    session: &mut NetSession<impl Participant>,
    report: Option<&Path>,
    context: &mut Context,
) {
    session.close();
    context.write_report(report, &session.lock().report());
}

pub(super) fn show_notices(participant: &mut impl Participant, context: &mut Context) {
    while let Some(notice) = participant.take_notice() {
        context.ui.notices.info(notice);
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
    let [left, right] = score_on_screen(participant);
    format!("Results: {left} - {right}")
}

fn score_on_screen(participant: &impl Participant) -> [u32; 2] {
    let [p1, p2] = participant.score();
    if participant.is_mirrored() { [p2, p1] } else { [p1, p2] }
}
