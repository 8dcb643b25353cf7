//! Draws the lobby. Each player is on the side on which this screen will show them in the match.

use hindsight_art::{Canvas, Color, Rect, vec2};
use hindsight_online::{LobbyPlayer, Peer};
use hindsight_sim::Side;

use super::summary::Summary;
use super::{Id, LobbyView, room_labels, rules};
use crate::context::Context;
use crate::screens::fighter_panel::{self, FighterPanel, Unseen};
use crate::ui::shapes::{paragraph, tag};
use crate::ui::theme::*;
use crate::ui::{self, Menu, Row, Ui, backdrop};

const HELP: Rect = Rect::new(436.0, 630.0, 408.0, 40.0);
const STATUS_Y: f32 = 114.0;

/// A player's choice as it was last drawn. Their panel animates from the time when it changed.
#[derive(Default)]
pub(super) struct SeenChoice {
    fighter: String,
    is_ready: bool,
    changed_at: f32,
}

/// What one frame shows, copied so that the peer need not stay locked while it is drawn.
pub(crate) struct LobbySnapshot {
    /// From left to right.
    players: [Option<PlayerSnapshot>; 2],
    /// This player's place in `players`.
    own_place: Side,
    subtitle: String,
    rows: Vec<Row<Id>>,
    rule_rows: Vec<Row<rules::Id>>,
    summary: Summary,
}

struct PlayerSnapshot {
    name: String,
    fighter: String,
    palette: u8,
    is_ready: bool,
    is_hidden: bool,
    /// Whether the other player lacks their fighter, and whether they have declined it.
    is_missing: bool,
    is_declined: bool,
    /// What they are doing, if they are not looking at the lobby.
    absence: Option<&'static str>,
}

impl PlayerSnapshot {
    fn of(player: LobbyPlayer) -> PlayerSnapshot {
        let absence = if player.is_in_menu {
            Some("IN A MENU")
        } else {
            player.is_at_result.then_some("LOOKING AT THE RESULT")
        };
        PlayerSnapshot {
            name: player.name.into(),
            fighter: player.fighter.into(),
            palette: player.palette,
            is_ready: player.ready,
            is_hidden: player.is_hidden,
            is_missing: player.is_fighter_missing,
            is_declined: player.is_fighter_declined,
            absence,
        }
    }

    /// The few words over this player's own fighter.
    fn own_status(&self) -> Option<(&'static str, Color)> {
        match self {
            PlayerSnapshot { is_declined: true, .. } => Some(("THEY DID NOT TAKE IT", MUTED)),
            PlayerSnapshot { is_missing: false, .. } => None,
            PlayerSnapshot { is_ready: true, .. } => Some(("OFFERED TO THEM", SUN)),
            _ => Some(("IT WILL BE SENT TO THEM", SUN)),
        }
    }

    /// The few words over the opponent's.
    fn opponents_status(&self, context: &Context) -> Option<(&'static str, Color)> {
        let received = context.received.iter().find(|it| it.fighter.local_id == self.fighter);
        match (self.absence, received.filter(|_| !self.is_missing)) {
            (Some(absence), _) => Some((absence, MUTED)),
            _ if self.is_declined => Some(("YOU DID NOT TAKE IT", MUTED)),
            (_, Some(it)) if it.fighter.is_another_version => Some(("THEIR OWN VERSION", CYAN)),
            (_, Some(_)) => Some(("SENT TO YOU", CYAN)),
            (_, None) => None,
        }
    }
}

fn subtitle(peer: &Peer) -> String {
    let state = match peer.left_to_right(peer.score()) {
        [0, 0] if peer.is_in_party() => "Choose your fighter".into(),
        [0, 0] if peer.side() == Side::P1 => "You are the host, and set the rules".into(),
        [0, 0] => "The host sets the rules".into(),
        [left, right] => format!("The set stands at {left} - {right}"),
    };
    let labels = if peer.is_in_party() { Vec::new() } else { room_labels(peer) };
    [vec![state], labels].concat().join("  ·  ")
}

impl LobbyView {
    pub(crate) fn snapshot(&self, peer: &Peer, context: &Context) -> LobbySnapshot {
        let players = Side::BOTH.map(|side| peer.player(side).map(PlayerSnapshot::of));
        LobbySnapshot {
            players: peer.left_to_right(players),
            own_place: peer.left_to_right(Side::BOTH)[peer.side()],
            subtitle: subtitle(peer),
            rows: self.rows(peer, context),
            rule_rows: rules::rows(peer),
            summary: Summary::of(peer, context),
        }
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, shown: &LobbySnapshot, context: &Context) {
        let ui = &context.ui;
        let mut cells = shown
            .players
            .each_ref()
            .map(|player| context.assets.roster_index(&player.as_ref()?.fighter));
        if self.is_random {
            cells[shown.own_place] = Some(context.assets.roster().len());
        }
        self.is_on_rules = self.menu.chosen(&shown.rows) == Some(Id::Rules);
        backdrop::sky(canvas, ui);
        for place in Side::BOTH {
            if let Some(player) = &shown.players[place] {
                let is_own = place == shown.own_place;
                self.draw_player(canvas, player, place, is_own, cells[place], context);
            }
        }
        backdrop::heading(canvas, ui, "Lobby", &shown.subtitle);
        ui::page(canvas, |canvas| {
            for place in Side::BOTH {
                let status = match &shown.players[place] {
                    Some(player) if place == shown.own_place => player.own_status(),
                    player => player.as_ref().and_then(|them| them.opponents_status(context)),
                };
                if let Some((words, color)) = status {
                    tag(canvas, words, vec2(fighter_panel::middle(place), STATUS_Y), 16.0, color);
                }
            }
            shown.summary.draw(canvas);
            let label = |place| if place == shown.own_place { "YOU" } else { "FOE" };
            let cursors = Side::BOTH.map(|place| cells[place].map(|cell| (cell, label(place))));
            LobbyView::grid(cells[shown.own_place], context).draw(canvas, cursors, context);
            match &self.rules_page {
                Some(page) => draw_menu(canvas, &page.menu, &shown.rule_rows, ui),
                None => draw_menu(canvas, &self.menu, &shown.rows, ui),
            }
        });
    }

    fn draw_player(
        &mut self,
        canvas: &mut Canvas,
        player: &PlayerSnapshot,
        place: Side,
        is_own: bool,
        cell: Option<usize>,
        context: &Context,
    ) {
        let seen = &mut self.seen[place];
        if seen.fighter != player.fighter || seen.is_ready != player.is_ready {
            *seen = SeenChoice {
                fighter: player.fighter.clone(),
                is_ready: player.is_ready,
                changed_at: context.ui.time,
            };
        }
        // An id that this side knows may yet stand for a version that it lacks.
        let is_lacked = player.is_missing && !is_own;
        let fighter = match cell {
            _ if is_lacked => None,
            Some(cell) => context.assets.roster().get(cell),
            None => context.assets.received_fighter(&player.fighter),
        };
        let unseen = match cell {
            Some(_) if is_lacked => Unseen::AnotherVersion,
            Some(_) => Unseen::Random,
            None if player.is_hidden => Unseen::Hidden,
            None => Unseen::Missing,
        };
        let fighter_panel = FighterPanel {
            side: place,
            player: &player.name,
            fighter: fighter.map(AsRef::as_ref),
            unseen,
            palette: player.palette,
            color_choice: None,
            age: context.ui.time - seen.changed_at,
            badge: player.is_ready.then_some("READY"),
        };
        fighter_panel.draw(canvas, context);
    }
}

fn draw_menu<Id>(canvas: &mut Canvas, menu: &Menu, rows: &[Row<Id>], ui: &Ui) {
    menu.draw(canvas, rows, ui);
    if let Some(row) = rows.get(menu.cursor()) {
        paragraph(canvas, row.help_text(), HELP, BODY.size(15.0).color(PAPER), HELP.h / 2.0);
    }
}
