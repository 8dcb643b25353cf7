//! The route between two members of a party, each at home behind a router.

use super::world::INTERNET;
use super::{Homes, KEEPS_PORTS, PLAY, RANDOM_PORTS, finish};
use crate::SHORT_MATCHES;
use crate::game::{Ended, Game};
use crate::party::players;

/// It is far away, so that no chance delay makes it seem a quicker way than a direct one.
const HOST: &str = "host --players 3 --sit-out --name Ada --matches 1 --rtt 60";

/// Has Bo and Cy join `host` by `destination`, and play one match.
fn play(homes: &Homes, host: Game, destination: &str) -> [Ended; 2] {
    let join = |home: usize, name| {
        homes.computers[home].play(&format!("join {destination} --name {name} {PLAY}"))
    };
    let mut bo = join(0, "Bo");
    bo.wait_for_message("Connected");
    let [host, bo, cy] = finish([host, bo, join(1, "Cy")]);
    assert_eq!(players(&host), [["Bo", "Cy"]]);
    [bo, cy]
}

fn play_at_reachable_host(homes: &Homes) -> [Ended; 2] {
    let host = homes.internet.play(&format!("{HOST} --bind {INTERNET}.1 {SHORT_MATCHES}"));
    let (host, address) = host.listening();
    play(homes, host, &address.to_string())
}

#[track_caller]
fn assert_route(pair: [Ended; 2], shown: &str, reported: &str) {
    for member in pair {
        let last_shown = member.messages.lines().rev().find_map(|it| it.split_once("Route: "));
        assert_eq!(last_shown.map(|(_, route)| route), Some(shown), "{}", member.messages);
        assert_eq!(member.report["net"]["route"], reported);
    }
}

#[test]
#[ignore = "needs network namespaces"]
fn two_members_behind_strict_routers_play_through_a_reachable_host() {
    assert_route(play_at_reachable_host(&Homes::new(RANDOM_PORTS)), "through the host.", "relay");
}

#[test]
#[ignore = "needs network namespaces"]
fn two_members_behind_ordinary_routers_play_directly() {
    assert_route(play_at_reachable_host(&Homes::new(KEEPS_PORTS)), "direct.", "direct");
}

#[test]
#[ignore = "needs network namespaces"]
fn in_a_room_two_members_behind_strict_routers_play_through_the_server() {
    let homes = Homes::new(RANDOM_PORTS);
    let _server = homes.server();
    let router = homes.internet.router(30, RANDOM_PORTS);
    let computer = router.computer(5);
    let mut host = computer.play(&format!("{HOST} --server {INTERNET}.1 {SHORT_MATCHES}"));
    let invite = host.printed("invite ");
    assert_route(play(&homes, host, &invite), "through the server.", "relay");
}

#[test]
#[ignore = "needs network namespaces"]
fn a_party_that_is_listed_on_the_network_is_found_and_joined() {
    let homes = Homes::new(KEEPS_PORTS);
    let (first, second) = (&homes.computers[0], homes.routers[0].computer(6));
    let (host, _) =
        first.play(&format!("host --players 3 --lan {PLAY} {SHORT_MATCHES}")).listening();
    let [_, member] = finish([host, second.play(&format!("join --lan {PLAY}"))]);
    assert!(member.messages.contains("Connected to a party"), "{}", member.messages);
}
