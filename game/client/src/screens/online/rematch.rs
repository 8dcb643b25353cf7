//! The menu on an online match's result, and what it says of each player.

use hindsight_art::{Canvas, Color};
use hindsight_online::{LobbyPlayer, Peer};
use hindsight_sim::Side;

use crate::screens::{ResultCard, ReviewSource};
use crate::ui::theme::{GREEN, MUTED, SUN};
use crate::ui::{self, Menu, Row, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    Rematch,
    ChangeFighter,
    Review,
    Leave,
}

/// What one frame shows, copied so that the peer need not stay locked while it is drawn.
pub(super) struct RematchSnapshot {
    rows: [Row<Choice>; 4],
    /// What each player is doing, from left to right.
    remarks: [Option<(&'static str, Color)>; 2],
}

pub(super) fn rows(peer: &Peer) -> [Row<Choice>; 4] {
    let is_ready = peer.player(peer.side()).is_some_and(|own| own.ready);
    let is_changing = peer.player(peer.side().other()).is_some_and(|other| !other.is_at_result);
    let first = match (is_changing, is_ready) {
        // Nobody should agree to a match before seeing whom it is against.
        (true, _) => Row::button(Choice::ChangeFighter, "JOIN THEM IN THE LOBBY"),
        (false, true) => Row::button(Choice::Rematch, "WAITING FOR THEM"),
        (false, false) => Row::button(Choice::Rematch, "REMATCH"),
    };
    [
        first,
        Row::button(Choice::ChangeFighter, "CHANGE FIGHTER"),
        ReviewSource::row(Choice::Review),
        Row::button(Choice::Leave, if peer.is_in_party() { "PARTY MENU" } else { "LEAVE" }),
    ]
}

fn remark(player: LobbyPlayer, is_own: bool) -> Option<(&'static str, Color)> {
    match player {
        LobbyPlayer { ready: true, is_at_result: true, .. } => Some(("WANTS A REMATCH", GREEN)),
        _ if is_own => None,
        LobbyPlayer { ready: true, .. } => Some(("READY IN THE LOBBY", GREEN)),
        LobbyPlayer { is_in_menu: true, .. } => Some(("IN A MENU", MUTED)),
        LobbyPlayer { is_at_result: true, .. } => Some(("LOOKING AT THE RESULT", MUTED)),
        _ => Some(("CHANGING FIGHTER", SUN)),
    }
}

impl RematchSnapshot {
    pub(super) fn of(peer: &Peer) -> RematchSnapshot {
        let remarks = Side::BOTH.map(|side| remark(peer.player(side)?, side == peer.side()));
        RematchSnapshot { rows: rows(peer), remarks: peer.left_to_right(remarks) }
    }

    /// Draws over the result's card.
    pub(super) fn draw(&self, canvas: &mut Canvas, menu: &Menu, ui: &Ui) {
        for place in Side::BOTH {
            if let Some((words, color)) = self.remarks[place] {
                ResultCard::draw_remark(canvas, ui, place, words, color);
            }
        }
        ui::page(canvas, |canvas| menu.draw(canvas, &self.rows, ui));
    }
}
