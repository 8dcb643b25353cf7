//! The screen of a party, for its host and its members, from joining to the end.
//!
//! `views` is what is on show, and `follow` keeps it up with the party. A member's own turn has the
//! lobby, the match and the result of any online game. The rest is here: the `overview` with its
//! `menu`, and `watching` others play.

mod band;
mod commands;
mod ending;
mod follow;
mod members;
mod menu;
mod overview;
mod set_card;
mod status;
mod views;
mod watching;

use std::path::PathBuf;
use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_online::{Host, NetSession, Party};

use self::menu::Page;
use self::overview::Overview;
use self::views::{PartyViews, View};
use self::watching::Watching;
use super::challenge::Challenge;
use super::choices::Choices;
use super::follower::{MatchSnapshot, close_session, show_notices};
use super::hosting::HostingView;
use super::sharing::{Attention, SharingView};
use super::waiting::{draw_wait, remote_name};
use crate::context::Context;
use crate::input::{InputMode, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::ReviewSource;
use crate::ui::{Band, Hint};

pub(crate) struct PartyScreen {
    session: NetSession<Party>,
    /// All of the screen but its session. It is apart so that it can be changed while the party is
    /// locked.
    views: PartyViews,
    choices: Choices,
    sharing: SharingView,
    /// Where the report goes, if a command opened the connection and asked for one.
    report: Option<PathBuf>,
}

impl PartyScreen {
    pub(crate) fn new(party: Party, context: &mut Context) -> PartyScreen {
        context.delay = party.preferences().delay;
        PartyScreen {
            views: PartyViews::new(&party),
            session: context.open_session(party),
            choices: Choices::of(context),
            sharing: SharingView::default(),
            report: None,
        }
    }

    pub(crate) fn reporting_to(self, report: Option<PathBuf>) -> PartyScreen {
        PartyScreen { report, ..self }
    }

    /// Catches up with the party, for one drawn frame.
    fn advance(&mut self, context: &mut Context) -> Transition {
        let is_covered = self.views.is_covered;
        let mut party = self.sharing.update_session(&self.session, is_covered, context);
        let changes = self.choices.take_changes(self.views.is_away, context);
        if let Some(peer) = party.peer_mut() {
            changes.apply(peer);
            peer.set_in_menu(self.views.is_covered || self.views.is_menu_open);
        }
        changes.apply_to_settings(party.preferences_mut());
        show_notices(&mut *party, context);
        let transition = self.views.follow(&party, context);
        let is_busy = self.views.chat.is_open()
            || matches!(self.views.view(), View::Challenge | View::WaysIn);
        let attention = Attention::of(self.views.is_fighting(), is_busy);
        let transition = self.sharing.follow(transition, &*party, attention, is_covered, context);
        let snapshot = MatchSnapshot::take(&mut *party);
        drop(party);
        self.views.present(snapshot, context);
        transition
    }

    /// Going back from the lobby opens the party's menu, unless it first takes back "ready".
    fn turn_hints(&self, context: &Context) -> Vec<Hint> {
        let party = self.session.lock();
        let own = party.peer().and_then(|peer| peer.player(peer.side()));
        let mut hints = self.views.turn.hints(context);
        if !self.views.turn.shows_match() && own.is_some_and(|own| !own.ready) {
            hints.retain(|hint| !matches!(hint.event, Some(UiEvent::Nav(Nav::Back, _))));
            hints.push(context.hint(Nav::Back, "Party menu"));
        }
        hints
    }
}

impl Screen for PartyScreen {
    fn name(&self) -> String {
        let party = &*self.session.lock();
        let views = &self.views;
        match views.view() {
            View::Wait(doing) => doing.into(),
            View::Challenge => Challenge::NAME.into(),
            View::WaysIn => "Ways to reach me".into(),
            View::Overview => match (views.menu.page(), views.member_count()) {
                (Page::Rules, _) => "Party rules".into(),
                (Page::Remove, _) => "Remove someone".into(),
                (Page::Main, 1) if party.is_host() => HostingView::name(party),
                (Page::Main, count) => format!("Party of {count}"),
            },
            View::Turn => party.peer().map_or("Lobby".into(), |peer| views.turn.name(peer)),
            View::Watching => format!("Watching {}", views.watched_names.join(" and ")),
            View::Result => format!("Party result: {}", views.result_headline()),
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let party = &mut *self.session.lock();
        let shortcut = self.sharing.handle(event, party, context);
        shortcut.unwrap_or_else(|| self.views.handle(event, party, context))
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.views.is_covered = false;
        self.views.is_away = false;
        self.views.is_reviewing = false;
        self.advance(context)
    }

    fn update_covered(&mut self, context: &mut Context) -> Transition {
        self.views.is_covered = true;
        self.advance(context)
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        let party = &mut *self.session.lock();
        match answer {
            Answer::Offer(answer) => self.sharing.answer(answer, party),
            answer => self.views.resume(answer, party),
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        close_session(&mut self.session, self.report.as_deref(), context);
        context.save_settings();
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn next_tick(&self, _context: &Context) -> Option<Instant> {
        self.session.next_tick()
    }

    /// Each part copies what it needs first, because the party cannot run while it is locked.
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let views = &mut self.views;
        let party = self.session.lock();
        match views.view() {
            View::Wait(doing) => {
                let name = remote_name(party.destination(), party.server());
                drop(party);
                draw_wait(canvas, doing, &name, context);
            }
            View::Challenge => {
                let challenger = views.challenger(&party);
                drop(party);
                if let Some(challenge) = &views.challenge {
                    challenge.draw(canvas, &challenger, context);
                }
            }
            View::WaysIn => {
                let Some(hosting) = &views.ways_in else { return };
                let snapshot = hosting.snapshot(&*party);
                drop(party);
                hosting.draw(canvas, &snapshot, context);
            }
            View::Overview => {
                let overview = Overview::of(&party, views, context);
                drop(party);
                overview.draw(canvas, views, context);
            }
            View::Turn => {
                let Some(peer) = party.peer() else { return };
                let snapshot = views.turn.snapshot(peer, views.is_covered, context);
                drop(party);
                views.chat_band.draw(canvas, &mut views.chat, context, |canvas| {
                    views.turn.draw(canvas, &snapshot, views.is_covered, context);
                });
            }
            View::Watching | View::Result => {
                let watching = Watching::of(&party);
                drop(party);
                watching.draw(canvas, views, context);
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let views = &self.views;
        let hints = match views.view() {
            View::Wait(_) => return vec![context.hint(Nav::Back, "Cancel")],
            View::Challenge => return Vec::new(),
            View::WaysIn => {
                let party = &*self.session.lock();
                return views.ways_in.iter().flat_map(|ways| ways.hints(party, context)).collect();
            }
            View::Overview => {
                let is_last = views.menu.page() == Page::Main && views.way_back().is_none();
                vec![
                    context.move_hint(),
                    context.pair_hint([Nav::Left, Nav::Right], "Change"),
                    context.hint(Nav::Confirm, "Choose"),
                    context.hint(Nav::Back, if is_last { "Leave" } else { "Back" }),
                ]
            }
            View::Turn => self.turn_hints(context),
            View::Watching => vec![context.hint(Nav::Back, "Menu and standings")],
            View::Result => {
                vec![ReviewSource::hint(context), context.hint(Nav::Back, "Menu and standings")]
            }
        };
        self.sharing.hints(views.chat.hints(hints, context), context)
    }

    fn band(&self) -> Option<Band> {
        self.views.band(&self.session.lock())
    }

    fn transfer_band(&self) -> Option<Band> {
        self.sharing.band()
    }

    fn is_home(&self) -> bool {
        true
    }

    fn input_mode(&self) -> InputMode {
        let views = &self.views;
        let mode =
            if views.view() == View::Turn { views.turn.input_mode() } else { InputMode::Menu };
        views.chat.input_mode(mode)
    }
}
