//! Fighters and rules that only one side has: between players, to spectators and to the referee.

mod players;
mod referee;
mod spectators;

use hindsight_data::Pack;
use hindsight_play::replay::Replay;

use super::lobby::JAB;
use super::world::{World, outcomes};
use super::*;

pub(crate) const OTHER_RULES: (&str, &str, &str) =
    ("shared-moves.toml", "recovery = 26", "recovery = 27");

/// `base`, and a whole copy of Briar called `id`: moves, look, sounds, story and combos.
pub(crate) fn modded(base: &Library, id: &str) -> Arc<Library> {
    let pack = Pack::of_fighter(base.files(), "briar").unwrap().renamed(id).unwrap();
    Arc::new(base.with_pack(&pack).unwrap())
}

pub(crate) fn playing(fighter: &str, settings: PeerSettings) -> PeerSettings {
    PeerSettings { fighter: Some(fighter.into()), ..settings }
}

pub(crate) fn accepting(settings: PeerSettings) -> PeerSettings {
    PeerSettings { accepts_fighters: true, ..settings }
}

fn ember_with_health(health: i32) -> Arc<Library> {
    library_with(&[(JAB.0, "health = 10000", &format!("health = {health}"))])
}

fn healths(participant: &impl Participant) -> [i32; 2] {
    let (game, _) = participant.latest_match().unwrap();
    game.match_data().fighters.each_ref().map(|fighter| fighter.health)
}

fn state(participant: &impl Participant) -> Option<TransferState> {
    Some(participant.sharing().incoming()?.state.clone())
}

fn is_asked(participant: &impl Participant) -> bool {
    state(participant) == Some(TransferState::Asked)
}

fn is_partway(participant: &impl Participant) -> bool {
    let transfer = participant.sharing().incoming();
    transfer.is_some_and(|it| it.state == TransferState::Sending && it.bytes_done > 0)
}

fn answer(participant: &mut impl Participant, accepts: bool) {
    let sharing = participant.sharing_mut();
    let id = sharing.incoming().unwrap().id;
    if accepts { sharing.accept(id) } else { sharing.decline(id) }
}

/// Adds a host and a guest with this data, and leaves the shipped data for whoever comes next.
fn add_players(world: &mut World, players: [(Arc<Library>, PeerSettings); 2], is_in_room: bool) {
    let [(host_data, host), (guest_data, guest)] = players;
    world.library = host_data;
    let destination = if is_in_room {
        world.open_room(host, true);
        world.room("DOJO")
    } else {
        world.add_peer(host, None);
        world.host()
    };
    world.library = guest_data;
    world.add_peer(guest, Some(destination));
    world.library = library();
}
