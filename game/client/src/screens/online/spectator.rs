//! A spectator's screen: the wait, each match, and its result until the next begins.

use std::path::PathBuf;

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::{Activity, EndKind, NetSession, Participant, SpectatorClient};

use super::follower::{
    MatchFollower, MatchSnapshot, close_session, results_title, show_notices, waiting_title,
};
use super::sharing::{Attention, SharingView};
use super::waiting::draw_wait;
use super::{net_overlay, review_band};
use crate::context::Context;
use crate::input::{InputMode, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{Dialog, PauseScreen, ResultCard, ReviewOffer, ReviewSource};
use crate::ui::shapes::{paragraph, tag};
use crate::ui::theme::*;
use crate::ui::{self, Band, Hint, MenuAction, Ui, backdrop};

/// A match that has stood still for this long is said to be waiting.
const STALL_SECONDS: f32 = 1.0;

/// What is on show.
#[derive(Clone, Copy, Debug, PartialEq)]
enum View {
    Wait(&'static str),
    /// A match, with the number of matches before it.
    Match(usize),
    Results,
}

pub(crate) struct SpectatorScreen {
    session: NetSession<SpectatorClient>,
    view: View,
    view_since: f32,
    follower: MatchFollower,
    sharing: SharingView,
    /// Where the report goes, if a command opened the connection and asked for one.
    report: Option<PathBuf>,
    /// Whether a menu or a dialog is open over this screen.
    is_covered: bool,
    /// Whether that is the review. Nothing interrupts it, because nobody waits for a spectator.
    is_reviewing: bool,
    /// The frame that the match has reached, and the [`Ui::time`] at which it did.
    progress: (Option<u32>, f32),
    /// Whether the connection's end has been dealt with. The last result may stay on show after it.
    has_ended: bool,
}

impl SpectatorScreen {
    pub(crate) fn new(spectator: SpectatorClient, context: &Context) -> SpectatorScreen {
        SpectatorScreen {
            session: context.open_session(spectator),
            view: View::Wait("Connecting"),
            view_since: 0.0,
            follower: MatchFollower::default(),
            sharing: SharingView::default(),
            report: None,
            is_covered: false,
            is_reviewing: false,
            progress: (None, 0.0),
            has_ended: false,
        }
    }

    pub(crate) fn reporting_to(mut self, report: Option<PathBuf>) -> SpectatorScreen {
        self.report = report;
        self
    }

    fn view_for(&self, spectator: &SpectatorClient) -> View {
        let activity = spectator.activity();
        let has_result = spectator.results().last().is_some_and(|result| result.winner.is_some());
        let saw_the_match = matches!(self.view, View::Match(_) | View::Results);
        if activity == Activity::Playing {
            if spectator.is_catching_up() {
                View::Wait("Catching up")
            } else {
                View::Match(spectator.results().len())
            }
        } else if has_result && saw_the_match {
            View::Results
        } else if activity == Activity::Lobby {
            View::Wait("Waiting for a match")
        } else {
            View::Wait(waiting_title(activity))
        }
    }

    /// Catches up with the spectator, for one drawn frame.
    fn advance(&mut self, context: &mut Context) -> Transition {
        let transition = self.follow_view(context);
        let is_in_match = matches!(self.view, View::Match(_)) && !self.is_reviewing;
        let attention = Attention::of(is_in_match, false);
        self.sharing.follow(transition, &*self.session.lock(), attention, self.is_covered, context)
    }

    fn follow_view(&mut self, context: &mut Context) -> Transition {
        let mut guard = self.sharing.update_session(&self.session, self.is_covered, context);
        let spectator = &mut *guard;
        show_notices(spectator, context);
        let view = self.view_for(spectator);
        let has_changed = self.view != view;
        if has_changed {
            self.view = view;
            self.view_since = context.ui.time;
            match view {
                View::Match(_) => self.follower.show_match(spectator, [None; 2], context),
                View::Results => _ = self.follower.show_result(spectator, context),
                View::Wait(_) => {}
            }
        }
        let frame = spectator.latest_match().map(|(game, _)| game.state().frame());
        if self.progress.0 != frame {
            self.progress = (frame, context.ui.time);
        }
        let snapshot = MatchSnapshot::take(spectator);
        let is_new_end = spectator.activity() == Activity::Ended && !self.has_ended;
        let reason = spectator.disconnect_reason().filter(|_| is_new_end).cloned();
        if self.is_reviewing && reason.as_ref().is_none_or(|why| why.kind != EndKind::Finished) {
            return Transition::Stay;
        }
        let review = reason.as_ref().and_then(|_| self.follower.review(spectator));
        drop(guard);
        self.follower.update(snapshot, !matches!(view, View::Wait(_)), context);
        let Some(reason) = reason else {
            // A menu that is open belongs to the view that has gone.
            return if has_changed { Transition::PopAbove } else { Transition::Stay };
        };
        self.has_ended = true;
        match reason.kind {
            EndKind::Finished => Transition::Quit,
            EndKind::Left => Transition::POP,
            // A dialog would hide the result that the spectator came for.
            EndKind::PeerLeft if view == View::Results => Transition::PopAbove,
            kind => {
                let is_closed = kind == EndKind::PeerLeft;
                let title = if is_closed { "Connection closed" } else { "Cannot watch" };
                let dialog = Dialog::message(title, &reason.sentence);
                Transition::replace(ReviewOffer::new(dialog, review))
            }
        }
    }

    /// The result, while that is on show.
    fn result(&self) -> Option<&ResultCard> {
        self.follower.card.as_ref().filter(|_| self.view == View::Results)
    }
}

impl Screen for SpectatorScreen {
    fn name(&self) -> String {
        let spectator = &*self.session.lock();
        match self.view {
            View::Wait(doing) => doing.into(),
            View::Match(before) => format!("Watching match {}", before + 1),
            View::Results => results_title(spectator),
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if let Some(transition) = self.sharing.handle(event, &mut *self.session.lock(), context) {
            return transition;
        }
        if let Some(card) = self.result() {
            let action = card.menu().handle(event, &[ReviewSource::row(())], &mut context.ui);
            if action == Some(MenuAction::Press(())) || ReviewSource::is_asked_for(event, context) {
                let review = card.review.open(context);
                self.is_reviewing = true;
                return review;
            }
        }
        match event {
            UiEvent::Nav(Nav::Back, _) if self.has_ended => return Transition::POP,
            UiEvent::Nav(Nav::Back, _) if self.view == View::Results => {
                let text = "The players may be about to play again.";
                return Transition::push(Dialog::question("Stop watching?", text, "Stay", "Stop"));
            }
            UiEvent::Nav(Nav::Back, _) => self.session.lock().leave(),
            UiEvent::Pause(_) => {
                if let Some((game, _)) = self.session.lock().latest_match() {
                    return Transition::push(PauseScreen::spectating(game.match_data().clone()));
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.is_covered = false;
        self.is_reviewing = false;
        self.advance(context)
    }

    fn update_covered(&mut self, context: &mut Context) -> Transition {
        self.is_covered = true;
        self.advance(context)
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        let spectator = &mut *self.session.lock();
        match answer {
            Answer::Yes | Answer::Leave => spectator.leave(),
            Answer::Offer(answer) => self.sharing.answer(answer, spectator),
            _ => {}
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        close_session(&mut self.session, self.report.as_deref(), context);
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        // The spectator cannot run while it is locked, so what is drawn is copied first.
        let spectator = self.session.lock();
        let destination = spectator.destination().to_string();
        let [left, right] = spectator.score();
        let buffer = spectator.buffer_frames();
        let countdown = spectator.countdown();
        let ending = spectator.disconnect_reason().map(|reason| reason.sentence.clone());
        drop(spectator);
        let age = context.ui.time - self.view_since;
        match (self.view, &self.follower.card) {
            (View::Wait(doing), _) => draw_wait(canvas, doing, &destination, context),
            (View::Match(_), _) => {
                let line = format!("watching    set {left} - {right}    buffer {buffer} frames");
                let has_stalled = context.ui.time - self.progress.1 > STALL_SECONDS;
                let overlay = net_overlay::NetOverlay::of_spectator(line, countdown, has_stalled);
                if self.is_covered {
                    return self.follower.draw_match_beside_menu(canvas, &overlay, context);
                }
                let hints = [context.pause_hint("Menu")];
                self.follower.draw_match(canvas, &hints, &overlay, context);
                return backdrop::wipe(canvas, age);
            }
            (View::Results, Some(card)) => {
                let ui = Ui { time: context.ui.time, age, ..Ui::default() };
                self.follower.draw_result(canvas, &ui, context);
                ui::page(canvas, |canvas| card.menu().draw(canvas, &[ReviewSource::row(())], &ui));
                let middle = ResultCard::message_point();
                ui::page(canvas, |canvas| match &ending {
                    Some(sentence) => {
                        let area = Rect::new(middle.x - 180.0, middle.y - 18.0, 360.0, 130.0);
                        paragraph(canvas, sentence, area, STRONG.color(SUN), 26.0);
                    }
                    None => {
                        tag(
                            canvas,
                            "WAITING FOR THE NEXT MATCH",
                            middle + vec2(0.0, 16.0),
                            20.0,
                            SUN,
                        );
                    }
                });
                backdrop::wipe(canvas, age);
            }
            (View::Results, None) => {}
        }
        net_overlay::draw_wait_for(canvas, "THE HOST", countdown);
    }

    fn band(&self) -> Option<Band> {
        let is_live = matches!(self.view, View::Match(_));
        self.is_reviewing.then(|| review_band::of_spectator(&self.session.lock(), is_live))
    }

    fn transfer_band(&self) -> Option<Band> {
        self.sharing.band()
    }

    fn input_mode(&self) -> InputMode {
        if matches!(self.view, View::Match(_)) { InputMode::Play } else { InputMode::Menu }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let hints = match self.view {
            View::Match(_) => Vec::new(),
            View::Results => {
                vec![ReviewSource::hint(context), context.hint(Nav::Back, "Stop watching")]
            }
            View::Wait(_) => vec![context.hint(Nav::Back, "Stop watching")],
        };
        self.sharing.hints(hints, context)
    }
}
