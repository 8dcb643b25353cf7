//! The page of the lobby's menu on which a host sets the rules.

use hindsight_online::Peer;

use super::{new_menu, spectators_row, toggle_spectators};
use crate::context::Context;
use crate::input::UiEvent;
use crate::screens::match_options::{self, Rule};
use crate::ui::{Menu, MenuAction, Row};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Id {
    Rule(Rule),
    BlindPick,
    Spectators,
    Done,
}

pub(super) struct RulesPage {
    pub(super) menu: Menu,
}

pub(super) fn rows(peer: &Peer) -> Vec<Row<Id>> {
    let mut rows = Vec::from(match_options::rows(peer.options(), Id::Rule));
    rows.push(
        Row::switch(Id::BlindPick, "Blind pick", peer.is_blind_pick())
            .help("Neither of you sees the other's fighter until both are ready."),
    );
    rows.push(spectators_row(Id::Spectators, peer).help("They cannot disturb the match."));
    rows.push(Row::button(Id::Done, "DONE"));
    rows
}

impl RulesPage {
    pub(super) fn new() -> RulesPage {
        RulesPage { menu: new_menu() }
    }

    /// Returns whether the player has finished with the page.
    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        peer: &mut Peer,
        context: &mut Context,
    ) -> bool {
        match self.menu.handle(event, &rows(peer), &mut context.ui) {
            Some(MenuAction::Back | MenuAction::Press(_)) => return true,
            Some(MenuAction::Step(Id::Rule(rule), step)) => {
                let saved = &mut context.settings.play;
                peer.set_options(match_options::step(peer.options(), rule, step, saved));
            }
            Some(MenuAction::Step(Id::BlindPick, _)) => {
                peer.set_blind_pick(!peer.is_blind_pick());
                context.settings.online.blind_pick = peer.is_blind_pick();
            }
            Some(MenuAction::Step(Id::Spectators, _)) => toggle_spectators(peer, context),
            _ => {}
        }
        false
    }
}
