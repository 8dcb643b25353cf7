//! The lobby: both players with their fighters, the quality of the link, and the match's options.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_online::{Host, MAX_SPECTATORS, Peer};
use hindsight_play::MatchSetup;
use hindsight_sim::Side;

use super::net_overlay::{ping_color, route_name};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screens::fighter_panel::FighterPanel;
use crate::screens::match_options::{self, Rule};
use crate::screens::picks::step_palette;
use crate::screens::roster::RosterGrid;
use crate::screens::{delay_row, step_delay};
use crate::ui::shapes::{captioned_value, panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, MenuSound, PAGE, Row, backdrop, cycle, wrap};

const LINK: Rect = Rect::new(420.0, 108.0, 440.0, 84.0);
const PORTRAITS: Rect = Rect::new(409.0, 212.0, 462.0, 70.0);
const MISMATCH_CARD: Rect = Rect::new(250.0, 196.0, 780.0, 120.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Fighter,
    Colors,
    Stage,
    Rule(Rule),
    Delay,
    Spectators,
    Ready,
}

pub(super) struct LobbyView {
    menu: Menu,
    seen: [SeenChoice; 2],
    /// Whether a fighter is to be drawn by lot when the player readies up.
    is_random: bool,
}

/// A player's choice as it was last drawn. Their panel animates from the time when it changed.
#[derive(Default)]
struct SeenChoice {
    fighter: String,
    is_ready: bool,
    changed_at: f32,
}

/// What one frame shows, copied so that the peer need not stay locked while it is drawn.
pub(super) struct LobbySnapshot {
    own_side: Side,
    players: [Option<PlayerSnapshot>; 2],
    subtitle: String,
    rows: Vec<Row<Id>>,
    link: LinkSnapshot,
    data_mismatch: Option<String>,
}

struct PlayerSnapshot {
    name: String,
    fighter: String,
    palette: u8,
    is_ready: bool,
}

struct LinkSnapshot {
    rtt_ms: f64,
    /// The caption, the value and the colour of each.
    figures: Vec<(&'static str, String, Color)>,
}

impl LobbySnapshot {
    fn of(peer: &Peer, rows: Vec<Row<Id>>) -> LobbySnapshot {
        let players = Side::BOTH.map(|side| {
            let player = peer.player(side)?;
            Some(PlayerSnapshot {
                name: player.name.into(),
                fighter: player.fighter.into(),
                palette: player.palette,
                is_ready: player.ready,
            })
        });
        let subtitle = match (peer.score(), peer.side()) {
            ([0, 0], Side::P1) => "You are the host, and set the stage and the rules".into(),
            ([0, 0], Side::P2) => "The host sets the stage and the rules".into(),
            ([left, right], _) => format!("The set stands at {left} - {right}"),
        };
        LobbySnapshot {
            own_side: peer.side(),
            players,
            subtitle: [vec![subtitle], room_labels(peer)].concat().join("  ·  "),
            rows,
            link: LinkSnapshot::of(peer),
            data_mismatch: peer.data_mismatch(),
        }
    }
}

pub(super) fn is_ready(peer: &Peer, side: Side) -> bool {
    peer.player(side).is_some_and(|player| player.ready)
}

/// The index in the roster of the fighter that `side` has chosen.
fn roster_index(peer: &Peer, side: Side, context: &Context) -> Option<usize> {
    context.assets.roster_index(peer.player(side)?.fighter)
}

fn own_palette(peer: &Peer) -> u8 {
    peer.player(peer.side()).map_or(0, |player| player.palette)
}

/// Moves on to the next colours that the opponent is not wearing on the same fighter.
fn step_colors(peer: &mut Peer, step: i32, context: &mut Context) {
    let own_fighter = peer.player(peer.side()).map(|player| player.fighter);
    let rival = peer.player(peer.side().other()).filter(|other| Some(other.fighter) == own_fighter);
    let taken = rival.map(|rival| rival.palette);
    context.favourite_palette = step_palette(own_palette(peer), step, taken);
    peer.set_palette(context.favourite_palette);
}

fn rows(peer: &Peer, is_random: bool, context: &Context) -> Vec<Row<Id>> {
    let is_ready = is_ready(peer, peer.side());
    let sets_rules = peer.side() == Side::P1 && !is_ready;
    let fighter = roster_index(peer, peer.side(), context)
        .map_or("", |roster_index| &context.assets.roster()[roster_index].name);
    let colors = format!("{} of {}", own_palette(peer) + 1, MatchSetup::PALETTES);
    let mut rows = vec![
        Row::choice(Id::Fighter, "Fighter", if is_random { "Random" } else { fighter })
            .enabled(!is_ready),
        Row::choice(Id::Colors, "Colours", colors).enabled(!is_ready),
        Row::choice(Id::Stage, "Stage", context.assets.stage_name(peer.stage()))
            .enabled(sets_rules),
    ];
    rows.extend(match_options::rows(peer.options(), Id::Rule).map(|row| row.enabled(sets_rules)));
    rows.push(delay_row(Id::Delay, context.delay).enabled(!is_ready));
    if peer.side() == Side::P1 {
        rows.push(spectators_row(Id::Spectators, peer));
    }
    rows.push(Row::button(Id::Ready, if is_ready { "NOT READY AFTER ALL" } else { "READY!" }));
    rows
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
            menu: Menu::new(Rect::new(444.0, 306.0, 392.0, 362.0), 40.0),
            seen: Default::default(),
            is_random: false,
        }
    }

    pub(super) fn snapshot(&self, peer: &Peer, context: &Context) -> LobbySnapshot {
        LobbySnapshot::of(peer, rows(peer, self.is_random, context))
    }

    /// The roster, and then the random choice. `chosen` is this player's cell.
    fn grid(chosen: Option<usize>, context: &Context) -> RosterGrid {
        RosterGrid::new(PORTRAITS, context.assets.roster().len() + 1, chosen.unwrap_or(0))
    }

    fn own_cell(&self, peer: &Peer, context: &Context) -> Option<usize> {
        if self.is_random {
            return Some(context.assets.roster().len());
        }
        roster_index(peer, peer.side(), context)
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
        let was_ready = is_ready(peer, peer.side());
        let own_cell = self.own_cell(peer, context);
        if let UiEvent::Click(at) = *event
            && !was_ready
            && let Some(cell) = LobbyView::grid(own_cell, context).cell_at(at)
        {
            context.ui.play(MenuSound::Move);
            self.choose_cell(cell, peer, context);
        }
        let rows = rows(peer, self.is_random, context);
        // Confirming on any other row only ever readies up, so mashing cannot undo it.
        let is_on_ready = self.menu.chosen(&rows) == Some(Id::Ready);
        if matches!(event, UiEvent::Nav(Nav::Confirm, _)) && !is_on_ready {
            context.ui.play(MenuSound::Accept);
            self.set_ready(true, peer, context);
            return false;
        }
        match self.menu.handle(event, &rows, &mut context.ui) {
            Some(MenuAction::Back) if !was_ready => return true,
            Some(MenuAction::Back | MenuAction::Press(_)) => {
                self.set_ready(!was_ready, peer, context)
            }
            Some(MenuAction::Step(Id::Fighter, step)) => {
                let cell = wrap(own_cell.unwrap_or(0), step, context.assets.roster().len() + 1);
                self.choose_cell(cell, peer, context);
            }
            Some(MenuAction::Step(Id::Colors, step)) => step_colors(peer, step, context),
            Some(MenuAction::Step(Id::Stage, step)) => {
                peer.set_stage(&cycle(&context.assets.stages(), &peer.stage().to_string(), step))
            }
            Some(MenuAction::Step(Id::Rule(rule), step)) => {
                peer.set_options(match_options::step(
                    peer.options(),
                    rule,
                    step,
                    &mut context.settings.play,
                ));
            }
            Some(MenuAction::Step(Id::Spectators, _)) => toggle_spectators(peer, context),
            Some(MenuAction::Step(_, step)) => {
                context.choose_delay(step_delay(context.delay, step));
                peer.set_delay(context.delay);
            }
            Some(MenuAction::Slide(..)) | None => {}
        }
        false
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, shown: &LobbySnapshot, context: &Context) {
        let ui = &context.ui;
        let mut cells = shown
            .players
            .each_ref()
            .map(|player| context.assets.roster_index(&player.as_ref()?.fighter));
        if self.is_random {
            cells[shown.own_side] = Some(context.assets.roster().len());
        }
        backdrop::sky(canvas, ui);
        for side in Side::BOTH {
            let Some(player) = &shown.players[side] else { continue };
            let seen = &mut self.seen[side];
            if seen.fighter != player.fighter || seen.is_ready != player.is_ready {
                *seen = SeenChoice {
                    fighter: player.fighter.clone(),
                    is_ready: player.is_ready,
                    changed_at: ui.time,
                };
            }
            let fighter_panel = FighterPanel {
                side,
                player: &player.name,
                fighter: cells[side]
                    .and_then(|cell| context.assets.roster().get(cell))
                    .map(AsRef::as_ref),
                palette: player.palette,
                color_choice: None,
                age: ui.time - seen.changed_at,
                badge: player.is_ready.then_some("READY"),
            };
            fighter_panel.draw(canvas, context);
        }
        backdrop::heading(canvas, ui, "Lobby", &shown.subtitle);
        ui::page(canvas, |canvas| {
            shown.link.draw(canvas);
            let label = |side| if side == shown.own_side { "YOU" } else { "FOE" };
            let cursors = Side::BOTH.map(|side| cells[side].map(|cell| (cell, label(side))));
            LobbyView::grid(cells[shown.own_side], context).draw(canvas, cursors, context);
            self.menu.draw(canvas, &shown.rows, ui);
            if let Some(mismatch) = &shown.data_mismatch {
                draw_data_mismatch(canvas, mismatch);
            }
        });
    }
}

fn draw_data_mismatch(canvas: &mut Canvas, mismatch: &str) {
    canvas.rect(MISMATCH_CARD, INK);
    panel(canvas, MISMATCH_CARD, RED);
    let caption = CAPTION.color(RED).align(Align::Center);
    canvas.text("THIS MATCH CANNOT START", vec2(PAGE.w / 2.0, MISMATCH_CARD.y + 24.0), caption);
    let text = Rect::between(
        MISMATCH_CARD.min() + vec2(24.0, 40.0),
        MISMATCH_CARD.max() - vec2(24.0, 4.0),
    );
    paragraph(canvas, mismatch, text, STRONG, 25.0);
}

impl LinkSnapshot {
    fn of(peer: &Peer) -> LinkSnapshot {
        let link = peer.link();
        let route = peer.routes().map(|routes| ("ROUTE", route_name(routes.chosen).into(), PAPER));
        let figures = [
            ("PING", format!("{:.0} ms", link.rtt_ms), ping_color(link.rtt_ms)),
            ("JITTER", format!("{:.0} ms", link.jitter_ms), PAPER),
            // The delay that suits the link is the one that Automatic plays at.
            ("AUTO DELAY", peer.suggested_delay().to_string(), PAPER),
        ];
        LinkSnapshot { rtt_ms: link.rtt_ms, figures: route.into_iter().chain(figures).collect() }
    }

    fn draw(&self, canvas: &mut Canvas) {
        panel(canvas, LINK, ping_color(self.rtt_ms));
        for (column, (caption, value, color)) in self.figures.iter().enumerate() {
            let x = LINK.w * (column as f32 + 0.5) / self.figures.len() as f32;
            captioned_value(canvas, caption, value, LINK.min() + vec2(x, 26.0), *color);
        }
    }
}
