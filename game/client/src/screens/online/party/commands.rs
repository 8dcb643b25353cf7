//! What a member's presses do on a party's screen, and the questions that it asks.

use hindsight_online::{Activity, MemberId, Participant, Party};

use super::super::hosting::HostingView;
use super::super::peer_views;
use super::menu::{Page, Request};
use super::status::name_of;
use super::views::{PartyViews, Scene, View};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Transition};
use crate::screens::{Dialog, ReviewSource, SettingsScreen, accepts_input_after_match};
use crate::ui::MenuSound;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Question {
    Leave,
    Remove(MemberId),
    /// The host has sat the member out, for this reason.
    ComeBack(&'static str),
}

impl PartyViews {
    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        party: &mut Party,
        context: &mut Context,
    ) -> Transition {
        if self.chat.handle(event, party, context) {
            return Transition::Stay;
        }
        match self.view() {
            View::Wait(_) if matches!(event, UiEvent::Nav(Nav::Back, _)) => party.leave(),
            View::Wait(_) => {}
            View::Challenge => {
                if let Some(challenge) = &mut self.challenge {
                    challenge.handle(event, &context.ui);
                }
            }
            View::WaysIn => return self.handle_ways_in(event, party, context),
            View::Overview => {
                let rows = self.menu_rows(party, context);
                if let Some(request) = self.menu.handle(event, &rows, party, context) {
                    return self.grant(request, party, context);
                }
            }
            View::Turn => return self.handle_turn(event, party, context),
            View::Result if ReviewSource::is_asked_for(event, context) => {
                return self.review_result(context);
            }
            View::Watching | View::Result => self.handle_watching(event, party, context),
        }
        Transition::Stay
    }

    fn handle_ways_in(
        &mut self,
        event: &UiEvent,
        party: &mut Party,
        context: &mut Context,
    ) -> Transition {
        match self.ways_in.as_mut().map(|ways_in| ways_in.handle(event, party, context)) {
            Some(Transition::Pop(_)) | None => {
                self.ways_in = None;
                Transition::Stay
            }
            Some(other) => other,
        }
    }

    fn handle_turn(
        &mut self,
        event: &UiEvent,
        party: &mut Party,
        context: &mut Context,
    ) -> Transition {
        let Some(peer) = party.peer_mut() else { return Transition::Stay };
        match self.turn.handle(&self.chat_band.event_above(event), peer, context) {
            peer_views::Request::None => {}
            peer_views::Request::Open(transition) => return transition,
            peer_views::Request::Review(review) => return self.review(Some(review), context),
            peer_views::Request::Back | peer_views::Request::Leave => self.open_menu(),
        }
        Transition::Stay
    }

    fn handle_watching(&mut self, event: &UiEvent, party: &Party, context: &mut Context) {
        let is_press = matches!(event, UiEvent::Nav(Nav::Back | Nav::Confirm | Nav::Extra, _));
        if !is_press || !accepts_input_after_match(context.ui.time - self.scene_since) {
            return;
        }
        context.ui.play(MenuSound::Accept);
        if party.activity() == Activity::Ended {
            self.scene = Scene::Idle;
        } else {
            self.open_menu();
        }
    }

    fn review_result(&mut self, context: &mut Context) -> Transition {
        match &self.scene {
            Scene::Result(card)
                if accepts_input_after_match(context.ui.time - self.scene_since) =>
            {
                self.review(Some(card.review.clone()), context)
            }
            _ => Transition::Stay,
        }
    }

    fn review(&mut self, review: Option<ReviewSource>, context: &mut Context) -> Transition {
        let Some(review) = review else { return Transition::Stay };
        self.is_away = true;
        self.is_reviewing = true;
        review.open(context)
    }

    fn open_menu(&mut self) {
        self.is_menu_open = true;
        self.menu.restart();
    }

    fn grant(&mut self, request: Request, party: &mut Party, context: &mut Context) -> Transition {
        match request {
            Request::Close if self.way_back().is_some() => self.is_menu_open = false,
            Request::Leave if party.is_host() && self.member_count() == 1 => {
                party.leave();
            }
            Request::Close | Request::Leave => return self.ask(Question::Leave, party),
            Request::CopyInvite => {
                if let Some(invite) = &self.invite {
                    invite.copy(&mut context.ui);
                }
            }
            Request::ShowWaysIn => self.ways_in = Some(HostingView::new(party, "")),
            Request::SitOut(is_out) => self.sit_out(is_out, party),
            Request::Practise(practice) => {
                self.is_away = true;
                context.mixer.stop_effects();
                return practice.open(context);
            }
            Request::ReviewOwnMatch => return self.review(self.last_matches.own.clone(), context),
            Request::ReviewWatchedMatch => {
                return self.review(self.last_matches.watched.clone(), context);
            }
            Request::ShowSettings => return Transition::push(SettingsScreen::new()),
            Request::Remove(member) => return self.ask(Question::Remove(member), party),
        }
        Transition::Stay
    }

    fn sit_out(&mut self, is_out: bool, party: &mut Party) {
        self.wants_to_sit_out = is_out;
        party.set_sitting_out(is_out);
    }

    pub(super) fn ask(&mut self, question: Question, party: &Party) -> Transition {
        self.question = Some(question);
        let dialog = match question {
            Question::Leave if self.member_count() == 1 => Dialog::question(
                "Stop hosting?",
                "The invite that you have sent will no longer work.",
                "Stay",
                "Stop hosting",
            ),
            Question::Leave if party.is_host() => Dialog::question(
                "End the party?",
                "You are the host, so the party ends for everyone when you leave. To take a break, sit out instead.",
                "Stay",
                "End the party",
            ),
            Question::Leave => Dialog::question(
                "Leave the party?",
                "The others will play on without you. To take a break, sit out instead.",
                "Stay",
                "Leave",
            ),
            Question::Remove(member) => {
                let name = self.state.as_ref().map_or("", |state| name_of(member, state));
                let text = format!("{name} will be told that you removed them from the party.");
                Dialog::question("Remove them?", text, "Let them stay", "Remove")
            }
            Question::ComeBack(why) => {
                let text = format!("{why} You can come back now, or later from the party's menu.");
                Dialog::question("You are sitting out", text, "Sit out", "Come back")
                    .interrupting(true)
            }
        };
        Transition::push(dialog)
    }

    /// A screen over this one has closed with `answer`.
    pub(super) fn resume(&mut self, answer: Answer, party: &mut Party) {
        match (answer, self.question.take()) {
            (Answer::Yes, Some(Question::Leave)) => party.leave(),
            (Answer::Yes, Some(Question::Remove(member))) => {
                party.remove(member);
                self.menu.open(Page::Main);
            }
            (Answer::Yes, Some(Question::ComeBack(_))) => self.sit_out(false, party),
            // The last row of the menu over a match.
            (Answer::Leave, _) => self.open_menu(),
            _ => {}
        }
    }
}
