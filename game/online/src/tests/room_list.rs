//! What a server's list says of a game for two, and that a game which is under way keeps its room.

use hindsight_netcode::{Listing, RoomBrowser, Server};

use super::world::World;
use super::*;
use crate::referee::GameReferee;
use crate::version::GAME_NAME;

fn public_room(mut world: World) -> World {
    let server = world.server_address();
    world.add_peer(person(), None).open_room(server, "DOJO".parse().ok(), true, false);
    world.run(3.0);
    world
}

fn the_listing(world: &mut World) -> Listing {
    let Address::Numeric(server) = world.server_address() else { unreachable!() };
    let mut socket = world.network.socket();
    let mut browser = RoomBrowser::new(&person().endpoint_config(), [9; 16], &[server]);
    while browser.outcome().is_none() {
        browser.update(world.now, &mut socket);
        world.step();
    }
    assert_eq!(browser.rooms().len(), 1);
    browser.rooms()[0].clone()
}

#[test]
fn the_list_follows_a_games_rules_and_its_guest() {
    let mut world = public_room(World::new(1, Conditions::new(40.0, 0.0, 0.0)));
    let details = |world: &mut World| {
        world.run(2.0);
        GameDetails::decode(&the_listing(world).details).unwrap()
    };
    let alone = details(&mut world);
    assert_eq!((alone.members, alone.describe_options().as_str()), (1, "1 round, 5 s"));

    world.peers[0].set_options(short_match(60));
    world.add_peer(PeerSettings { name: "Bo".into(), ..person() }, Some(world.room("dojo")));
    let joined = details(&mut world);
    assert!(joined.is_full() && !joined.is_playing);
    assert_eq!((joined.options, joined.guests), (short_match(60), vec!["Bo".to_owned()]));

    world.peers[1].leave();
    assert_eq!(details(&mut world).members, 1);
}

#[test]
fn a_host_whose_opponent_came_directly_is_listed_as_taken_and_is_not_idle() {
    let mut world = World::new(1, Conditions::new(40.0, 0.0, 0.0));
    let mut limits = Limits::default();
    limits.idle = seconds(10.0);
    world.server =
        Some(Server::new(GAME_NAME, [1; 16], limits, GameReferee::new(library(), false)));
    let mut world = public_room(world);
    world.add_peer(person(), Some(world.host()));
    world.run(20.0);
    assert!(the_listing(&mut world).is_taken);
}
