//! Whole matches across real routers, in network namespaces: nftables, miniupnpd and coturn.
//!
//! They need root and those programs; `tools/test.sh` installs them and runs everything.

mod multihomed;
mod party;
mod port_mapping;
mod world;

use world::{INTERNET, Machine};

use crate::SHORT_MATCHES;
use crate::game::{Ended, Game, HINDSIGHT, wait_for};

const KEEPS_PORTS: &str = "masquerade";
const RANDOM_PORTS: &str = "masquerade fully-random";
const PLAY: &str = "--bot masher --matches 1";

/// Two homes on one internet, each with a router and a computer.
struct Homes {
    internet: Machine,
    routers: [Machine; 2],
    computers: [Machine; 2],
}

impl Homes {
    fn new(translation: &str) -> Self {
        let internet = Machine::internet();
        let routers = [10, 20].map(|number| internet.router(number, translation));
        let computers = routers.each_ref().map(|router| router.computer(5));
        Self { internet, routers, computers }
    }

    fn server(&self) -> Game {
        Game::run(self.internet.command(HINDSIGHT), &format!("server --bind {INTERNET}.1"))
            .listening()
            .0
    }

    /// Starts coturn, and has each player learn their address from it and type in the other's.
    fn swap_addresses(&self, arguments: &str) -> (Game, [Game; 2], [String; 2]) {
        let options = "-n --stun-only --no-cli --no-tls --no-dtls --no-tcp --log-file stdout --pidfile pid --db db";
        let coturn = Game::run(
            self.internet.command("turnserver"),
            &format!("{options} -L {INTERNET}.1 -L {INTERNET}.2"),
        );
        wait_for_port(&self.internet, &format!("{INTERNET}.2:3478"));
        let meet =
            format!("meet --stun {INTERNET}.1,{INTERNET}.2 {PLAY} {SHORT_MATCHES} {arguments}");
        let mut players = self.computers.each_ref().map(|computer| computer.play(meet.trim()));
        let addresses = players.each_mut().map(|player| player.printed("internet address "));
        players
            .iter_mut()
            .zip(addresses.iter().rev())
            .for_each(|(player, theirs)| player.type_line(theirs));
        (coturn, players, addresses)
    }
}

fn wait_for_port(machine: &Machine, address: &str) {
    wait_for(|| {
        let sockets = machine.shell("ss --udp --listening --numeric");
        if sockets.contains(address) { Ok(()) } else { Err(sockets) }
    });
}

/// Waits until all have finished one match, with the same result.
#[track_caller]
fn finish<const N: usize>(mut games: [Game; N]) -> [Ended; N] {
    let ended = games.each_mut().map(Game::end);
    assert_eq!(ended[0].results().len(), 1);
    ended.iter().for_each(|other| assert_eq!(other.results(), ended[0].results()));
    ended
}

#[test]
#[ignore = "needs network namespaces"]
fn two_computers_on_one_network_find_each_other() {
    let internet = Machine::internet();
    let router = internet.router(10, KEEPS_PORTS);
    let [first, second] = [5, 6].map(|number| router.computer(number));
    let _unlisted = second.play("host --name Shy").listening();
    let (host, _) =
        first.play(&format!("host --lan --name Ada {PLAY} {SHORT_MATCHES}")).listening();

    let mut list = Game::run(second.command(HINDSIGHT), "games");
    assert_eq!(
        list.printed("Ada").split_whitespace().collect::<Vec<_>>(),
        ["waiting", "192.168.1.5:7474"]
    );
    assert!(list.exit_code() == Some(0) && !list.file("out").contains("Shy"));
    finish([
        host,
        second.play("watch --lan --matches 1"),
        second.play(&format!("join --lan {PLAY}")),
    ]);
}

#[test]
#[ignore = "needs network namespaces"]
fn the_local_networks_list_shows_a_partys_members_and_size() {
    let internet = Machine::internet();
    let router = internet.router(10, KEEPS_PORTS);
    let [first, second] = [5, 6].map(|number| router.computer(number));
    let _host = first.play("host --lan --name Ada --players 3 --sit-out").listening();
    let _member = second.play("join --lan --name Bo");
    let row = crate::game::wait_for(|| {
        let row = Game::run(second.command(HINDSIGHT), "games").printed("Ada");
        if row.contains("2/3 Bo") { Ok(row) } else { Err(row) }
    });
    assert!(row.trim_start().starts_with("open") && row.ends_with("192.168.1.5:7474"), "{row}");
}

#[test]
#[ignore = "needs network namespaces and coturn"]
fn players_behind_routers_that_keep_ports_learn_their_addresses_and_connect_directly() {
    let homes = Homes::new(KEEPS_PORTS);
    let (coturn, mut players, addresses) = homes.swap_addresses("");
    assert_eq!(addresses, [10, 20].map(|number| format!("{INTERNET}.{number}:7474")));
    drop(coturn);
    players[0].wait_for_message("Connected");
    assert!(finish(players).iter().all(|player| !player.messages.contains("need a server")));
}

#[test]
#[ignore = "needs network namespaces and coturn"]
fn players_behind_random_routers_are_told_to_use_a_server_and_play_through_its_relay() {
    let homes = Homes::new(RANDOM_PORTS);
    let (_coturn, players, _) = homes.swap_addresses("--wait 2");
    for mut player in players {
        player.wait_for_message("Your router shows everyone a different address");
        player.end().assert_failed("timed_out", "so you need a server");
    }

    let (_server, [home, away]) = (homes.server(), &homes.computers);
    let mut host = home.play(&format!("host --server {INTERNET}.1 {PLAY} {SHORT_MATCHES}"));
    let room = format!("--server {INTERNET}.1 --room {}", host.printed("room "));
    let [host, spectator, _] = finish([
        host,
        away.play(&format!("watch {room} --matches 1")),
        away.play(&format!("join {room} {PLAY}")),
    ]);
    assert_eq!(host.report["net"]["route"], "relay");
    assert!(
        host.messages.contains("Playing through the relay")
            && spectator.messages.contains("Watching")
    );
}

#[test]
#[ignore = "needs network namespaces"]
fn the_referee_logs_the_result_and_names_the_player_who_was_given_a_desync() {
    let homes = Homes::new(KEEPS_PORTS);
    let (mut server, [home, away]) = (homes.server(), &homes.computers);
    let start = |code: &str, host_fault: &str, guest_fault: &str| {
        let room = format!("--server {INTERNET}.1 --room {code} --matches 1");
        let mut host = home.play(&format!(
            "host {room} --referee --name Ada --bot hard {SHORT_MATCHES}{host_fault}"
        ));
        host.printed("room ");
        [host, away.play(&format!("join {room} --name Bo{guest_fault}"))]
    };
    let fair = start("FAIR", "", "");
    let broken = [
        ("HOST", "p1 (Ada)", start("HOST", " --desync 1", "")),
        ("GUEST", "p2 (Bo)", start("GUEST", "", " --desync 1")),
    ];
    let mut ruling =
        |code| server.printed(&format!("room {code}, match 1, Ada as ember v Bo as ember: "));

    let [host, _] = finish(fair);
    let [frames, winner, checksum] = &host.results()[0];
    let winner = if winner == "p1" { "p1 (Ada) wins" } else { "a draw" };
    assert_eq!(
        ruling("FAIR"),
        format!("{winner} after {frames} frames, checksum {}", checksum.as_str().unwrap())
    );
    assert_eq!(host.report["net"]["route"], "direct");
    for (code, culprit, players) in broken {
        let ruling = ruling(code);
        assert!(ruling.starts_with(&format!("{culprit} diverged on frame ")), "{ruling}");
        players.into_iter().for_each(|mut player| player.end().assert_failed("desync", &ruling));
    }
}

#[test]
#[ignore = "needs network namespaces"]
fn one_invite_leads_a_neighbour_to_the_address_and_a_far_friend_past_a_stranger_to_the_room() {
    let homes = Homes::new(RANDOM_PORTS);
    let (_server, [home, away]) = (homes.server(), &homes.computers);
    let mut host =
        home.play(&format!("host --port 7474 --server {INTERNET}.1 {PLAY} {SHORT_MATCHES}"));
    let invite = host.printed("invite ");
    // Both homes have a 192.168.1.5.
    let (stranger, _) = away.play("host").listening();
    let [neighbour, friend] = homes.routers.each_ref().map(|router| router.computer(6));

    let mut spectator = neighbour.play(&format!("watch {invite} --matches 1"));
    spectator.wait_for_message("Going by 192.168.1.5:7474");
    let [_, _, guest] = finish([host, spectator, friend.play(&format!("join {invite} {PLAY}"))]);
    assert_eq!(guest.report["net"]["route"], "relay");
    assert!(!stranger.file("err").contains("Connected"));
}
