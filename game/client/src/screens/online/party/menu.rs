//! The party's menu: what a member can do, and the host's pages of rules and of members to remove.

use hindsight_art::{Canvas, Rect};
use hindsight_online::{MemberId, Party, PartyState, SetPhase};
use hindsight_play::MatchSetup;

use super::super::party_rules::{self, PartyRule};
use super::super::while_waiting::Practice;
use super::views;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screens::ReviewSource;
use crate::screens::match_options::{self, Rule};
use crate::screens::picks::step_palette;
use crate::ui::shapes::paragraph;
use crate::ui::theme::*;
use crate::ui::{Menu, MenuAction, Row, Ui, wrap};

const ROWS: Rect = Rect::new(30.0, 108.0, 318.0, 484.0);
const PITCH: f32 = 40.0;
const HELP: Rect = Rect::new(30.0, 598.0, 318.0, 76.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Main,
    Rules,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Id {
    Ask(Request),
    Open(Page),
    SitOut,
    Fighter,
    Colors,
    PartyRule(PartyRule),
    BlindPick,
    MatchRule(Rule),
}

/// What the menu asks of its screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    /// Go back to the lobby or the match, if there is one.
    Close,
    CopyInvite,
    ShowWaysIn,
    SitOut(bool),
    Practise(Practice),
    ReviewOwnMatch,
    ReviewWatchedMatch,
    ShowSettings,
    Remove(MemberId),
    Leave,
}

/// The matches that a member can review.
#[derive(Default)]
pub(super) struct LastMatches {
    pub(super) own: Option<ReviewSource>,
    /// The last that they have watched since their own.
    pub(super) watched: Option<ReviewSource>,
}

pub(super) struct PartyMenu {
    page: Page,
    menu: Menu,
    /// The row under the cursor. Rows come and go as the party changes, and the cursor stays on its own.
    chosen: Option<Id>,
}

impl PartyMenu {
    pub(super) fn new() -> PartyMenu {
        PartyMenu { page: Page::Main, menu: Menu::new(ROWS, PITCH), chosen: None }
    }

    pub(super) fn page(&self) -> Page {
        self.page
    }

    /// `way_back` labels the row that closes the menu, if there is anything behind it.
    pub(super) fn rows(
        &self,
        party: &Party,
        way_back: Option<&str>,
        last_matches: &LastMatches,
        context: &Context,
    ) -> Vec<Row<Id>> {
        let Some(state) = party.state() else { return Vec::new() };
        let mut rows = match self.page {
            Page::Main => return main_rows(party, state, way_back, last_matches, context),
            Page::Rules => rule_rows(state),
            Page::Remove => removal_rows(state),
        };
        rows.push(Row::button(Id::Open(Page::Main), "BACK"));
        rows
    }

    /// Keeps the cursor on its row. If that has gone, it goes to the first, which is always harmless.
    pub(super) fn follow(&mut self, rows: &[Row<Id>]) {
        let index = rows.iter().position(|row| Some(row.id()) == self.chosen);
        self.menu.select(index.unwrap_or(0));
    }

    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        rows: &[Row<Id>],
        party: &mut Party,
        context: &mut Context,
    ) -> Option<Request> {
        self.follow(rows);
        let action = self.menu.handle(event, rows, &mut context.ui);
        self.chosen = self.menu.chosen(rows);
        match action? {
            MenuAction::Back if self.page == Page::Main => return Some(Request::Close),
            MenuAction::Back | MenuAction::Press(Id::Open(Page::Main)) => self.open(Page::Main),
            MenuAction::Press(Id::Open(page)) => self.open(page),
            MenuAction::Press(Id::Ask(request)) => return Some(request),
            MenuAction::Press(Id::SitOut) => return Some(Request::SitOut(!is_sitting_out(party))),
            MenuAction::Step(id, step) => change(id, step, party, context),
            MenuAction::Press(_) | MenuAction::Slide(..) => {}
        }
        None
    }

    /// Goes to the first row of the first page.
    pub(super) fn restart(&mut self) {
        *self = PartyMenu::new();
    }

    /// Whether the cursor is on the fighter or its colours.
    pub(super) fn is_on_fighter(&self) -> bool {
        matches!(self.chosen, Some(Id::Fighter | Id::Colors))
    }

    pub(super) fn open(&mut self, page: Page) {
        self.chosen = Some(Id::Open(self.page)).filter(|_| page == Page::Main);
        self.page = page;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, rows: &[Row<Id>], ui: &Ui) {
        self.menu.draw(canvas, rows, ui);
        let help = rows.get(self.menu.cursor()).map_or("", Row::help_text);
        paragraph(canvas, help, HELP, BODY.size(16.0).color(PAPER), 22.0);
    }
}

fn is_sitting_out(party: &Party) -> bool {
    party.state().zip(party.me()).is_some_and(|(state, me)| views::is_sitting_out(state, me))
}

/// The index in the roster of the fighter for the member's next turn.
pub(super) fn fighter_index(party: &Party, context: &Context) -> usize {
    let id = party.preferences().fighter.as_deref().unwrap_or("");
    context.assets.roster_index(id).unwrap_or(0)
}

fn main_rows(
    party: &Party,
    state: &PartyState,
    way_back: Option<&str>,
    last_matches: &LastMatches,
    context: &Context,
) -> Vec<Row<Id>> {
    let ask = |request, label: &str| Row::button(Id::Ask(request), label);
    let mut rows = Vec::from_iter(way_back.map(|label| ask(Request::Close, label)));
    if party.is_host() {
        rows.push(
            ask(Request::CopyInvite, "COPY THE INVITE")
                .help("Paste it to your friends. They paste it under \"Join a game\"."),
        );
        rows.push(
            ask(Request::ShowWaysIn, "WAYS TO REACH ME")
                .help("Open your port for friends far away, or list the party on this network."),
        );
    }
    // During a turn, the lobby is where a fighter is chosen.
    if party.peer().is_none() {
        let fighter = &context.assets.roster()[fighter_index(party, context)].name;
        let colors = format!("{} of {}", party.preferences().palette + 1, MatchSetup::PALETTES);
        let help = "For your next turn. You can still change it then.";
        rows.push(Row::choice(Id::Fighter, "Fighter", fighter).help(help));
        rows.push(Row::choice(Id::Colors, "Colours", colors).help(help));
        rows.extend(Practice::rows(|practice| Id::Ask(Request::Practise(practice))));
        let help = "See what decided it, and try the chances again. You are called for your turn.";
        if last_matches.own.is_some() {
            rows.push(ask(Request::ReviewOwnMatch, "REVIEW MY MATCH").help(help));
        }
        if last_matches.watched.is_some() {
            rows.push(ask(Request::ReviewWatchedMatch, "REVIEW THEIR MATCH").help(help));
        }
    }
    rows.push(sit_out_row(party, state));
    rows.push(ask(Request::ShowSettings, "SETTINGS").help("Controls, sound and picture."));
    if party.is_host() {
        rows.push(
            Row::button(Id::Open(Page::Rules), "RULES")
                .help("Who plays next, and how matches are played."),
        );
        rows.push(
            Row::button(Id::Open(Page::Remove), "REMOVE SOMEONE")
                .help("Send a member away from the party.")
                .enabled(state.members.len() > 1),
        );
        rows.push(
            ask(Request::Leave, "END THE PARTY")
                .help("You are the host: when you leave, it ends for everyone."),
        );
    } else {
        rows.push(ask(Request::Leave, "LEAVE THE PARTY").help("The others play on without you."));
    }
    rows
}

fn sit_out_row(party: &Party, state: &PartyState) -> Row<Id> {
    let own_set = state.set.as_ref().filter(|_| party.peer().is_some());
    let (label, help) = match own_set.map(|set| set.phase) {
        _ if is_sitting_out(party) => {
            ("COME BACK", "You are sitting out. This puts you in the queue again.")
        }
        Some(SetPhase::Playing) => {
            ("SIT OUT AFTER THIS", "Finish this match, then stay and watch until you come back.")
        }
        Some(SetPhase::Choosing) => {
            ("GIVE UP MY TURN", "You stay in the party, and sit out until you come back.")
        }
        _ => ("SIT OUT", "Leave the queue. You stay to watch and talk, and can come back."),
    };
    Row::button(Id::SitOut, label).help(help)
}

fn rule_rows(state: &PartyState) -> Vec<Row<Id>> {
    let mut rows = Vec::from(party_rules::rows(state.rules, Id::PartyRule));
    rows.push(
        Row::switch(Id::BlindPick, "Blind pick", state.rules.blind_pick)
            .help("Neither player sees the other's fighter until both are ready."),
    );
    rows.extend(match_options::rows(state.options, Id::MatchRule));
    rows
}

fn removal_rows(state: &PartyState) -> Vec<Row<Id>> {
    let guests = state.members.iter().filter(|member| member.id != MemberId::HOST);
    let rows = guests.map(|member| {
        Row::button(Id::Ask(Request::Remove(member.id)), &member.name)
            .help("Choose whom to remove. You will be asked first.")
    });
    rows.collect()
}

/// Moves the value of the row `id` by `step`.
fn change(id: Id, step: i32, party: &mut Party, context: &mut Context) {
    let Some(state) = party.state() else { return };
    let (mut rules, options, members) = (state.rules, state.options, state.members.len() as u8);
    match id {
        Id::Fighter => {
            let roster = context.assets.roster();
            let id = roster[wrap(fighter_index(party, context), step, roster.len())].id.clone();
            context.settings.play.fighter = Some(id.clone());
            party.preferences_mut().fighter = Some(id);
        }
        Id::Colors => {
            context.choose_palette(step_palette(party.preferences().palette, step, None));
            party.preferences_mut().palette = context.favourite_palette;
        }
        Id::PartyRule(rule) => {
            party.set_rules(party_rules::step(rules, rule, step, members, context))
        }
        Id::BlindPick => {
            rules.blind_pick ^= true;
            context.settings.online.blind_pick = rules.blind_pick;
            party.set_rules(rules);
        }
        Id::MatchRule(rule) => {
            party.set_options(match_options::step(options, rule, step, &mut context.settings.play));
        }
        Id::Ask(_) | Id::Open(_) | Id::SitOut => {}
    }
}
