//! Joining by invite: which way is taken, and what is said when there is none.

use tempfile::TempDir;

use super::world::{World, with_password};
use super::*;

fn link() -> Conditions {
    Conditions::new(60.0, 10.0, 5.0)
}

/// The first peer's invite, as it comes out of a chat.
fn pasted_invite(world: &World) -> Invite {
    Invite::find_in(&world.peers[0].invite().to_string()).unwrap().unwrap()
}

/// Runs a search to its end, and gives how many seconds it took. `meanwhile` is given that time too.
fn search_while(
    world: &mut World,
    invite: &Invite,
    mut meanwhile: impl FnMut(&mut World, f64),
) -> (Result<Destination, DisconnectReason>, f64) {
    let socket = Socket::simulated(&world.network, world.network.socket(), 5);
    let mut search = InviteSearch::over(socket, invite.clone(), &person());
    let began = world.now;
    loop {
        let waited = (world.now - began).as_secs_f64();
        assert!(waited < 21.0, "the search has outlasted its timeout");
        if let Some(outcome) = search.update(world.now) {
            return (outcome, waited);
        }
        meanwhile(world, waited);
        world.step();
    }
}

fn search(world: &mut World, invite: &Invite) -> (Result<Destination, DisconnectReason>, f64) {
    search_while(world, invite, |_, _| {})
}

fn hosting_a_room(referee: bool) -> (World, Invite) {
    let mut world = World::new(1, link());
    world.open_room(bot(1), referee);
    let invite = pasted_invite(&world);
    (world, invite)
}

#[test]
fn an_address_that_answers_is_taken_before_the_room_and_the_match_is_played() {
    let (mut world, invite) = hosting_a_room(false);
    let (destination, waited) = search(&mut world, &invite);
    assert_eq!(destination, Ok(world.host()));
    assert!(waited < 0.5, "{waited}");
    world.add_peer(bot(1), destination.ok());
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn dead_addresses_hold_up_the_room_for_a_second() {
    let (mut world, invite) = hosting_a_room(false);
    world.router(0).is_strict = true;
    let (destination, waited) = search(&mut world, &invite);
    assert_eq!(destination, Ok(world.room("DOJO")));
    assert!((1.0..1.1).contains(&waited), "{waited}");
    world.add_peer(bot(1), destination.ok());
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn with_the_server_down_an_address_that_answers_late_is_taken() {
    let (mut world, invite) = hosting_a_room(false);
    world.server = None;
    let (destination, waited) =
        search_while(&mut world, &invite, |world, waited| world.router(0).is_strict = waited < 8.0);
    assert_eq!(destination, Ok(world.host()));
    assert!(waited > 8.0);
}

#[test]
fn another_game_at_the_same_address_is_not_joined() {
    let mut world = World::new(1, link());
    world.add_peer(person(), None);
    let invite = pasted_invite(&world);
    let socket = world.crash(0);
    world.add_peer_on(socket, person(), None);
    let (outcome, waited) = search(&mut world, &invite);
    let sentence = outcome.unwrap_err().sentence;
    assert!(sentence.contains(":7474 is not the one of this invite"), "{sentence}");
    assert!(waited < 1.0, "{waited}");
}

#[test]
fn a_refereed_game_is_reached_only_through_its_room() {
    let (mut world, invite) = hosting_a_room(true);
    assert!(invite.addresses().is_empty());
    assert_eq!(search(&mut world, &invite), (Ok(world.room("DOJO")), 0.0));
}

#[test]
fn an_invite_from_before_the_referee_does_not_bypass_it() {
    let mut world = World::new(1, link());
    let server = world.server_address();
    let invite = world.add_peer(person(), None).invite();
    world.peers[0].open_room(server, None, false, true);
    world.run(2.0);
    assert!(search(&mut world, &invite).0.is_err());
}

#[test]
fn when_nothing_answers_the_guest_is_told_all_that_was_tried() {
    let (mut world, invite) = hosting_a_room(false);
    let (address, server) = (world.host(), world.server_address());
    world.peers[0].leave();
    world.run(10.0);
    world.crash(0);
    let (outcome, waited) = search(&mut world, &invite);
    let expected = format!("Nobody answered at {address}. There is no room DOJO on {server}. Ask");
    assert!(outcome.as_ref().unwrap_err().sentence.starts_with(&expected), "{outcome:?}");
    assert!(waited < 6.0, "{waited}");

    world.server = None;
    let reason = search(&mut world, &invite).0.unwrap_err();
    assert!(reason.sentence.contains(&format!("No server answered at {server}.")), "{reason:?}");
    assert_eq!(reason.kind, EndKind::TimedOut);
}

#[test]
fn an_invite_says_that_there_is_a_password_and_is_the_same_whatever_it_is() {
    let invite_with = |password| {
        let mut world = World::new(1, link());
        world.add_peer(with_password(password, person()), None);
        pasted_invite(&world)
    };
    assert!(invite_with("sesame").needs_password() && !invite_with(" ").needs_password());
    assert_eq!(invite_with("sesame"), invite_with("barley"));
}

#[test]
fn one_invite_serves_after_either_player_has_crashed() {
    let home = TempDir::new().unwrap();
    let player = |name: &str| PeerSettings {
        name: name.into(),
        seats: Some(home.path().into()),
        ..person()
    };
    let in_lobby =
        |world: &World| world.peers.iter().all(|peer| peer.activity() == Activity::Lobby);
    let mut world = World::new(1, link());
    let invite = world.add_peer(player("Ada"), None).invite();
    let socket = world.crash(0);
    world.add_peer_on(socket, player("Ada"), None);
    for _ in 0..2 {
        let destination = search(&mut world, &invite).0.unwrap();
        world.add_peer(player("Bo"), Some(destination));
        world.run_until(5.0, in_lobby);
        world.run(1.0);
        world.crash(1);
    }
    assert!(notices(&mut world.peers[0]).contains("Bo is back"));
}

#[test]
fn the_invite_is_not_ready_until_the_room_is() {
    let mut world = World::new(1, link());
    let server = world.server_address();
    assert!(world.add_peer(person(), None).is_invite_ready());
    world.peers[0].open_room(server, None, false, false);
    assert!(!world.peers[0].is_invite_ready());
    world.run_until(5.0, |world| world.peers[0].is_invite_ready());
    let host = &world.peers[0];
    // A simulated server has one of the addresses for documentation, which are not public.
    assert_eq!(host.invite_reach(&host.invite()), InviteReach::LocalNetwork);
    assert!(host.invite().room().is_some());
}

#[test]
fn a_partys_host_answers_for_its_invite_too() {
    let mut world = World::new(1, link());
    let socket = Socket::simulated(&world.network, world.network.socket(), 1);
    let mut party = Party::host_on(library(), person(), PartyRules::default(), socket).unwrap();
    let invite = party.invite();
    let (destination, _) =
        search_while(&mut world, &invite, |world, _| party.update(world.now, |_| Input::NEUTRAL));
    assert_eq!(destination, Ok(Destination::Host(Address::Numeric(party.local_address()))));
}
