//! Starts to host, as a party or as a game for two.

use hindsight_online::{Address, Host, OnlineError, Party, Peer, RoomCode};

use super::party_rules::is_game_for_two;
use super::{OnlinePlayScreen, PartyScreen};
use crate::context::Context;
use crate::screen::Transition;
use crate::screens::Dialog;

/// A room to ask a server for.
pub(super) struct NewRoom {
    pub(super) server: Address,
    /// With none, the server makes one up.
    pub(super) code: Option<RoomCode>,
    pub(super) is_public: bool,
    /// Only a game for two can have one.
    pub(super) has_referee: bool,
}

impl NewRoom {
    fn open(self, host: &mut impl Host) {
        host.open_room(self.server, self.code, self.is_public, self.has_referee);
    }
}

/// Opens the screen of a new host, who has the rules in the settings.
pub(super) fn host(
    port: u16,
    password: &str,
    room: Option<NewRoom>,
    context: &mut Context,
) -> Result<Transition, OnlineError> {
    let library = context.assets.library().clone();
    let settings = context.peer_settings(password);
    let rules = context.settings.online.party_rules();
    if is_game_for_two(rules) || room.as_ref().is_some_and(|room| room.has_referee) {
        let mut peer = Peer::host(library, settings, None, port)?;
        if let Some(room) = room {
            room.open(&mut peer);
        }
        return Ok(Transition::push(OnlinePlayScreen::new(peer, context)));
    }
    let mut party = Party::host(library, settings, rules, None, port)?;
    if let Some(room) = room {
        room.open(&mut party);
    }
    Ok(Transition::push(PartyScreen::new(party, context)))
}

/// Opens the screen of a new game for two, on its row for swapping addresses.
pub(super) fn host_to_swap(
    port: u16,
    password: &str,
    context: &Context,
) -> Result<Transition, OnlineError> {
    let library = context.assets.library().clone();
    let peer = Peer::host(library, context.peer_settings(password), None, port)?;
    Ok(Transition::push(OnlinePlayScreen::new(peer, context).swapping_addresses()))
}

pub(super) fn cannot_host(why: impl ToString) -> Transition {
    Transition::push(Dialog::message("Cannot host", why))
}
