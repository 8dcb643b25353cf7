//! A machine with several addresses: which it offers, and which it replies from.

use super::world::{INTERNET, Machine};
use super::{Homes, PLAY, RANDOM_PORTS, finish};
use crate::SHORT_MATCHES;
use crate::game::{Game, HINDSIGHT};

/// A machine on the internet with two addresses of each family. Its routes prefer those that end in
/// 30, and its stateful firewall drops any datagram that is not a reply from the address dialled.
fn with_two_addresses(internet: &Machine) -> Machine {
    let machine = internet.plug_in(&format!("{INTERNET}.30"));
    machine.shell(&format!(
        "ip address add {INTERNET}.31/24 dev uplink
        ip address add fd00::30/64 dev uplink nodad
        ip address add fd00::31/64 dev uplink nodad preferred_lft 0
        nft 'add table inet filter
            add chain inet filter output {{ type filter hook output priority 0; }}
            add rule inet filter output meta l4proto udp ct state != established drop'"
    ));
    machine
}

#[test]
#[ignore = "needs network namespaces"]
fn a_host_replies_from_whichever_address_each_guest_dialled() {
    let homes = Homes::new(RANDOM_PORTS);
    let (machine, [home, away]) = (with_two_addresses(&homes.internet), &homes.computers);
    let (host, _) = machine.play(&format!("host {PLAY} {SHORT_MATCHES}")).listening();
    let mut spectator = home.play(&format!("watch {INTERNET}.30 --matches 1"));
    spectator.wait_for_message("waiting for a match");
    let mut guest = away.play(&format!("join {INTERNET}.31 {PLAY}"));
    guest.wait_for_message("Connected");
    finish([host, spectator, guest]);
}

#[test]
#[ignore = "needs network namespaces"]
fn it_does_so_over_ipv6_and_on_a_socket_for_ipv4_alone() {
    let internet = Machine::internet();
    internet.shell("ip address add fd00::1/64 dev switch nodad");
    let machine = with_two_addresses(&internet);
    for (bind, second) in [("::", "fd00::31".into()), ("0.0.0.0", format!("{INTERNET}.31"))] {
        let _host = machine.play(&format!("host --bind {bind}")).listening();
        internet.play(&format!("join {second}")).wait_for_message("Connected");
    }
}

#[test]
#[ignore = "needs network namespaces"]
fn a_server_relays_between_players_who_know_it_by_different_addresses() {
    let homes = Homes::new(RANDOM_PORTS);
    let (machine, [home, away]) = (with_two_addresses(&homes.internet), &homes.computers);
    let _server = Game::run(machine.command(HINDSIGHT), "server").listening();
    let mut host = home.play(&format!("host --server {INTERNET}.31 {PLAY} {SHORT_MATCHES}"));
    let room = host.printed("room ");
    host.wait_for_message("The invite works from anywhere");
    let guest = away.play(&format!("join --server {INTERNET}.30 --room {room} {PLAY}"));
    let [host, _] = finish([host, guest]);
    assert_eq!(host.report["net"]["route"], "relay");
}

#[test]
#[ignore = "needs network namespaces"]
fn a_host_offers_its_default_routes_address_first_and_none_that_is_down_or_special() {
    let internet = Machine::internet();
    let router = internet.router(10, RANDOM_PORTS);
    let computer = router.computer(5);
    // A VPN, a bridge with no containers on it, a card that is off, and an IPv6-only line's stand-in.
    computer.shell(
        "ip link add vpn up type veth peer name far; ip link set far up
        ip address add 10.8.0.2/24 dev vpn; ip address add 192.0.0.2/32 dev vpn
        ip link add docker0 up type veth peer name off
        ip address add 172.17.0.1/16 dev docker0; ip address add 10.1.0.2/24 dev off",
    );
    computer.wait_for_link("vpn", "UP");
    computer.wait_for_link("docker0", "LOWERLAYERDOWN");
    let mut host = computer.play("host");
    host.wait_for_message("The invite works on this network only");
    let messages = host.file("err");
    let offered = messages.lines().filter_map(|line| Some(line.split_once("hindsight join ")?.1));
    assert_eq!(Vec::from_iter(offered), ["192.168.1.5:7474", "10.8.0.2:7474", "127.0.0.1:7474"]);
}
