//! The lobby: what each player chooses before a match. `picture.rs` draws it.

mod picture;
mod rules;
mod summary;

use hindsight_art::Rect;
use hindsight_online::{Host, MAX_SPECTATORS, Peer, ScreenSide};
use hindsight_play::MatchSetup;
use hindsight_sim::Side;

pub(super) use self::picture::LobbySnapshot;
use self::picture::SeenChoice;
use self::rules::RulesPage;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screens::picks::step_palette;
use crate::screens::roster::RosterGrid;
use crate::screens::{delay_row, step_delay};
use crate::ui::{Hint, Menu, MenuAction, MenuSound, Row, cycle, wrap};

const PORTRAITS: Rect = Rect::new(409.0, 162.0, 462.0, 70.0);
const MENU: Rect = Rect::new(432.0, 334.0, 416.0, 7.0 * MENU_PITCH);
const MENU_PITCH: f32 = 42.0;

/// No choice is in the middle, so that pressing left gives the left.
const SCREEN_SIDES: [Option<ScreenSide>; 3] =
    [Some(ScreenSide::Left), None, Some(ScreenSide::Right)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Fighter,
    Colors,
    ScreenSide,
    Stage,
    Delay,
    Rules,
    Ready,
}

pub(super) struct LobbyView {
    menu: Menu,
    /// It takes the menu's place while it is open.
    rules_page: Option<RulesPage>,
    /// Whether the cursor was on the row that opens that page, when it was last drawn.
    is_on_rules: bool,
    /// From left to right.
    seen: [SeenChoice; 2],
    /// Whether a fighter is to be drawn by lot when the player readies up.
    is_random: bool,
}

fn new_menu() -> Menu {
    Menu::new(MENU, MENU_PITCH)
}

fn is_ready(peer: &Peer) -> bool {
    peer.player(peer.side()).is_some_and(|player| player.ready)
}

/// The index in the roster of this player's fighter.
fn roster_index(peer: &Peer, context: &Context) -> Option<usize> {
    context.assets.roster_index(peer.player(peer.side())?.fighter)
}

fn own_palette(peer: &Peer) -> u8 {
    peer.player(peer.side()).map_or(0, |player| player.palette)
}

fn own_stage(peer: &Peer) -> Option<&str> {
    peer.player(peer.side())?.stage
}

/// Moves on to the next colours that the opponent is not wearing on the same fighter.
fn step_colors(peer: &mut Peer, step: i32, context: &mut Context) {
    let own_fighter = peer.player(peer.side()).map(|player| player.fighter);
    let rival = peer.player(peer.side().other()).filter(|other| Some(other.fighter) == own_fighter);
    let palette = step_palette(own_palette(peer), step, rival.map(|rival| rival.palette));
    context.choose_palette(palette);
    peer.set_palette(palette);
}

fn step_stage(peer: &mut Peer, step: i32, context: &Context) {
    let stages = context.assets.stages();
    let choices: Vec<Option<&str>> =
        [None].into_iter().chain(stages.iter().map(|id| Some(id.as_str()))).collect();
    let place = choices.iter().position(|&choice| choice == own_stage(peer)).unwrap_or(0);
    match choices[wrap(place, step, choices.len())] {
        Some(id) => peer.set_stage(id),
        None => peer.clear_stage(),
    }
}

pub(super) fn spectators_row<Id>(id: Id, peer: &impl Host) -> Row<Id> {
    Row::choice(id, "Spectators", if peer.allows_spectators() { "Allowed" } else { "Refused" }).help(format!(
        "Up to {MAX_SPECTATORS} people can watch, with the same address or code and password as your opponent. They cannot disturb the match."
    ))
}

pub(super) fn toggle_spectators(peer: &mut impl Host, context: &mut Context) {
    peer.set_allows_spectators(!peer.allows_spectators());
    context.settings.online.spectators = peer.allows_spectators();
}

/// A few words each on the room, its referee and the spectators, for a subtitle.
pub(super) fn room_labels(peer: &impl Host) -> Vec<String> {
    let mut labels = Vec::new();
    if let Some(room) = peer.room() {
        labels.push(format!("Room {}", room.code));
        if room.has_referee {
            labels.push("Refereed".into());
        }
    }
    if peer.spectators() > 0 {
        labels.push(format!("{} watching", peer.spectators()));
    }
    labels
}

fn choose_fighter(peer: &mut Peer, roster_index: usize, context: &mut Context) {
    let id = &context.assets.roster()[roster_index].id;
    peer.set_fighter(id);
    context.settings.play.fighter = Some(id.clone());
}

impl LobbyView {
    pub(super) fn new() -> LobbyView {
        LobbyView {
            menu: new_menu(),
            rules_page: None,
            is_on_rules: false,
            seen: Default::default(),
            is_random: false,
        }
    }

    fn rows(&self, peer: &Peer, context: &Context) -> Vec<Row<Id>> {
        let fighter = roster_index(peer, context)
            .map_or("", |roster_index| &context.assets.roster()[roster_index].name);
        let colors = format!("{} of {}", own_palette(peer) + 1, MatchSetup::PALETTES);
        let screen_side = match peer.screen_side() {
            Some(ScreenSide::Left) => "Left",
            Some(ScreenSide::Right) => "Right",
            None => "Either",
        };
        let stage = own_stage(peer).map_or("Any".into(), |id| context.assets.stage_name(id));
        let mut rows = vec![
            Row::choice(Id::Fighter, "Fighter", if self.is_random { "Random" } else { fighter }),
            Row::choice(Id::Colors, "Colours", colors),
            Row::choice(Id::ScreenSide, "Your side", screen_side)
                .help("Where you stand on your own screen. You may both choose the same side."),
            Row::choice(Id::Stage, "Your stage", stage)
                .help("If you each choose a stage, the two take turns."),
            delay_row(Id::Delay, context.delay).help(
                "More delay makes your rollbacks shorter. It changes nothing for your opponent.",
            ),
        ];
        if peer.side() == Side::P1 && !peer.is_in_party() {
            rows.push(Row::remark(Id::Rules, "Rules", "Rounds, clock, blind pick…"));
        }
        let is_ready = is_ready(peer);
        let ready = Row::button(Id::Ready, if is_ready { "NOT READY AFTER ALL" } else { "READY!" });
        rows.into_iter().map(|row| row.enabled(!is_ready)).chain([ready]).collect()
    }

    /// The roster, and then the random choice. `chosen` is this player's cell.
    fn grid(chosen: Option<usize>, context: &Context) -> RosterGrid {
        RosterGrid::new(PORTRAITS, context.assets.roster().len() + 1, chosen.unwrap_or(0))
    }

    fn own_cell(&self, peer: &Peer, context: &Context) -> Option<usize> {
        if self.is_random {
            return Some(context.assets.roster().len());
        }
        roster_index(peer, context)
    }

    fn choose_cell(&mut self, cell: usize, peer: &mut Peer, context: &mut Context) {
        self.is_random = cell >= context.assets.roster().len();
        if !self.is_random {
            choose_fighter(peer, cell, context);
        }
    }

    fn set_ready(&mut self, is_ready: bool, peer: &mut Peer, context: &mut Context) {
        if is_ready && self.is_random {
            self.choose_cell(fastrand::usize(..context.assets.roster().len()), peer, context);
        }
        peer.set_ready(is_ready);
    }

    /// Returns whether the player wants to leave.
    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        peer: &mut Peer,
        context: &mut Context,
    ) -> bool {
        let was_ready = is_ready(peer);
        let own_cell = self.own_cell(peer, context);
        if let UiEvent::Click(at) = *event
            && !was_ready
            && let Some(cell) = LobbyView::grid(own_cell, context).cell_at(at)
        {
            context.ui.play(MenuSound::Move);
            self.choose_cell(cell, peer, context);
        }
        if let Some(page) = &mut self.rules_page {
            if page.handle(event, peer, context) {
                self.rules_page = None;
            }
            return false;
        }
        let rows = self.rows(peer, context);
        // Confirming on a choice only ever readies up, so mashing cannot undo it.
        let is_on_button = matches!(self.menu.chosen(&rows), Some(Id::Rules | Id::Ready));
        if matches!(event, UiEvent::Nav(Nav::Confirm, _)) && !is_on_button {
            context.ui.play(MenuSound::Accept);
            self.set_ready(true, peer, context);
            return false;
        }
        match self.menu.handle(event, &rows, &mut context.ui) {
            Some(MenuAction::Back) if !was_ready => return true,
            Some(MenuAction::Press(Id::Rules)) => self.rules_page = Some(RulesPage::new()),
            Some(MenuAction::Back | MenuAction::Press(_)) => {
                self.set_ready(!was_ready, peer, context)
            }
            Some(MenuAction::Step(Id::Fighter, step)) => {
                let cell = wrap(own_cell.unwrap_or(0), step, context.assets.roster().len() + 1);
                self.choose_cell(cell, peer, context);
            }
            Some(MenuAction::Step(Id::Colors, step)) => step_colors(peer, step, context),
            Some(MenuAction::Step(Id::ScreenSide, step)) => {
                context.settings.online.side = cycle(&SCREEN_SIDES, &peer.screen_side(), step);
                peer.set_screen_side(context.settings.online.side);
            }
            Some(MenuAction::Step(Id::Stage, step)) => step_stage(peer, step, context),
            Some(MenuAction::Step(Id::Delay, step)) => {
                context.choose_delay(step_delay(context.delay, step));
                peer.set_delay(context.delay);
            }
            _ => {}
        }
        false
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints =
            vec![context.move_hint(), context.pair_hint([Nav::Left, Nav::Right], "Change")];
        if self.rules_page.is_none() {
            hints.push(context.hint(Nav::Confirm, if self.is_on_rules { "Open" } else { "Ready" }));
            hints.push(context.hint(Nav::Extra, "Button check"));
        }
        hints.push(context.hint(Nav::Back, "Back"));
        hints
    }
}
