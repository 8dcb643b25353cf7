//! Opening the port on miniupnpd, by UPnP, NAT-PMP and PCP.

use std::time::UNIX_EPOCH;

use tempfile::TempDir;

use super::world::{INTERNET, Machine};
use super::{Homes, KEEPS_PORTS, PLAY, finish, wait_for_port};
use crate::SHORT_MATCHES;
use crate::game::{Game, HINDSIGHT, wait_for};

const HOST: &str = "host --upnp";
/// miniupnpd has one switch for NAT-PMP and PCP.
const NO_UPNP: &str = "enable_upnp=no\nenable_natpmp=yes";
/// So the firewall drops one of them, by the version in a request's first byte.
const ONLY_PCP: &str = "udp dport 5351 @th,64,8 0 drop";
const ONLY_NAT_PMP: &str = "udp dport 5351 @th,64,8 2 drop";
/// Such a lease is renewed after four seconds.
const SHORT_PCP_LEASES: &str = "min_lifetime=12\nmax_lifetime=13";
/// There is no such setting for NAT-PMP, so the seconds in its request are changed on the way.
const SHORT_NAT_PMP_LEASES: &str = "udp dport 5351 @th,128,32 60 @th,128,32 set 13";

struct Miniupnpd {
    _process: Game,
    folder: TempDir,
}

impl Miniupnpd {
    fn start(router: &Machine, settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (file, leases) = (folder.path().join("conf"), folder.path().join("leases"));
        let lines = format!(
            "ext_ifname=uplink\nlistening_ip=switch\nhttp_port=5000\n\
             uuid=5f0c1c1e-0000-4000-8000-000000000001\nlease_file={}\n{settings}\n\
             allow 1024-65535 192.168.1.0/24 1024-65535\n",
            leases.display()
        );
        std::fs::write(&file, lines).unwrap();
        let arguments = format!("-d -4 -P pid -f {}", file.display());
        let _process = Game::run(router.command("miniupnpd"), &arguments);
        if settings.contains(NO_UPNP) {
            wait_for_port(router, ":5351");
        } else {
            // It opens its ports before it is ready, so this waits for an answer.
            wait_for_port(router, ":1900");
            router.shell(
                r#"address=$(ip -4 -brief address show switch | grep -o '192[0-9.]*')
                timeout 120 bash -c "{ printf 'GET / HTTP/1.0\r\n\r\n' >&0; cat; } <> /dev/tcp/$address/5000""#,
            );
        }
        Self { _process, folder }
    }

    /// The only lease's time of expiry, and its description.
    fn lease(&self) -> (u64, String) {
        wait_for(|| {
            let leases = std::fs::read_to_string(self.folder.path().join("leases"));
            let leases = leases.map_err(|error| error.to_string())?;
            // A line is protocol:port:address:port:expiry:description.
            match leases.split(':').collect::<Vec<_>>()[..] {
                [_, _, _, _, expiry, name] => Ok((expiry.parse().unwrap(), name.to_owned())),
                _ => Err(leases),
            }
        })
    }
}

/// Applies nftables rules to what comes to `router` from its home.
fn filter(router: &Machine, rules: &[&str]) {
    for rule in rules {
        router.shell(&format!("nft add rule inet filter input {rule}"));
    }
}

/// Whether the router's firewall forwards anything to `target`, which starts with an address.
fn forwards_to(router: &Machine, target: &str) -> bool {
    router.shell("nft list chain inet filter prerouting_miniupnpd").contains(target)
}

/// A game does not wait long for a busy router, so the port may close after it has ended.
#[track_caller]
fn wait_until_closed(router: &Machine) {
    wait_for(|| if forwards_to(router, "192.168.1.5") { Err("it is open".into()) } else { Ok(()) });
}

/// A host opens its port, crashes and gets the same port again. It is joined from far away, and
/// closes the port on Ctrl+C. `name` starts the daemon's description of the lease.
fn host_by(settings: &str, rules: &[&str], name: &str) {
    let Homes { internet: _internet, routers: [router, _far], computers: [home, away] } =
        Homes::new(KEEPS_PORTS);
    filter(&router, rules);
    let daemon = Miniupnpd::start(&router, &format!("secure_mode=yes\n{settings}"));
    let mut host = home.play(HOST);
    let address = host.printed("port open at ");
    assert_eq!(address, format!("{INTERNET}.10:7474"));
    let (_, description) = daemon.lease();
    assert!(description.starts_with(name), "{description}");

    let mut host = host.restart_as(home.command(HINDSIGHT), HOST);
    assert_eq!(host.printed("port open at "), address);
    if name == "PCP" {
        // It holds the nonce. miniupnpd would accept another, but RFC 6887 says to refuse it.
        assert_eq!(daemon.lease().1, description);
    }
    host.wait_for_message("The invite works from anywhere");
    let mut guest = away.play(&format!("join {}", host.printed("invite ")));
    guest.wait_for_message("Connected");

    let (expiry, _) = daemon.lease();
    host.signal("INT");
    wait_until_closed(&router);
    assert!(UNIX_EPOCH.elapsed().unwrap().as_secs() < expiry, "it was left to run out");
    host.end();

    // Two computers in one home want the same port, and are given different ones.
    let sibling = router.computer(6);
    let mut siblings_game = sibling.play(HOST);
    assert_eq!(siblings_game.printed("port open at "), address);
    assert_ne!(home.play(HOST).printed("port open at "), address);
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_port_is_opened_and_closed_by_upnp() {
    host_by("", &[], "Hindsight");
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_port_is_opened_and_closed_by_nat_pmp() {
    host_by(NO_UPNP, &[ONLY_NAT_PMP], "NAT-PMP");
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_port_is_opened_and_closed_by_pcp() {
    host_by(NO_UPNP, &[ONLY_PCP], "PCP");
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn each_protocols_lease_is_renewed_and_a_match_is_played_through_the_port() {
    let internet = Machine::internet();
    let short_pcp = format!("{NO_UPNP}\n{SHORT_PCP_LEASES}");
    let kinds: [(u8, &str, &[&str]); 3] = [
        (10, "", &[]),
        (11, NO_UPNP, &[ONLY_NAT_PMP, SHORT_NAT_PMP_LEASES]),
        (12, &short_pcp, &[ONLY_PCP]),
    ];
    let homes = kinds.map(|(number, settings, rules)| {
        let router = internet.router(number, KEEPS_PORTS);
        filter(&router, rules);
        (Miniupnpd::start(&router, settings), router.computer(5), router)
    });
    let [mut by_upnp, _by_nat_pmp, _by_pcp] =
        homes.each_ref().map(|(_, home, _)| home.play(&format!("{HOST} {PLAY} {SHORT_MATCHES}")));
    let expiries = homes.each_ref().map(|(daemon, ..)| daemon.lease().0);
    for ((daemon, ..), first) in homes.iter().zip(expiries) {
        wait_for(|| if daemon.lease().0 > first { Ok(()) } else { Err("no renewal".into()) });
    }
    let guest = internet.play(&format!("join {} {PLAY}", by_upnp.printed("port open at ")));
    finish([by_upnp, guest]);
}

#[test]
#[ignore = "needs network namespaces, miniupnpd and Python"]
fn a_permanent_lease_is_removed_on_ctrl_c_and_after_a_crash_whatever_the_proxy() {
    for code in [725, 402] {
        let Homes { internet: _internet, routers, computers: [home, away] } =
            Homes::new(KEEPS_PORTS);
        let router = &routers[0];
        let _daemon = Miniupnpd::start(router, "");
        let mut python = router.command("python3");
        python.args(["-c", include_str!("old_router.py")]);
        let mut old_router = Game::run(python, &code.to_string());
        old_router.printed("ready");
        router.shell("nft add rule inet filter prerouting tcp dport 5000 redirect to :5001");
        let start = |port: u16| {
            let mut command = home.command(HINDSIGHT);
            command
                .env("http_proxy", "http://127.0.0.1:9")
                .env_remove("no_proxy")
                .env_remove("NO_PROXY");
            let mut host = Game::headless(command, &format!("{HOST} --port {port}"));
            assert_eq!(host.printed("port open at "), format!("{INTERNET}.10:{port}"));
            host
        };

        // Two games crash, and the next has the port of one of them.
        drop([start(7474), start(7480)]);
        assert!(forwards_to(router, "192.168.1.5:7480"));
        let mut host = start(7474);
        assert!(!forwards_to(router, "192.168.1.5:7480"));

        let mut guest = away.play(&format!("join {INTERNET}.10"));
        guest.wait_for_message("Connected");
        host.signal("INT");
        assert_eq!(host.end().code, Some(0));
        wait_until_closed(router);
    }
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn the_router_is_asked_though_another_device_answers_first() {
    let internet = Machine::internet();
    let [router, repeater] = [10, 11].map(|number| internet.router(number, KEEPS_PORTS));
    let cable = repeater.id();
    router.shell(&format!(
        "ip link add repeater master switch up type veth peer name home netns {cable}"
    ));
    repeater.shell(
        "ip address flush dev switch; ip address add 192.168.1.2/24 dev switch
        ip link set home master switch up",
    );
    repeater.wait_for_link("switch", "UP");
    let computer = router.computer(5);
    // The router misses the first of the three searches, each of which has three datagrams.
    filter(&router, &["ip saddr 192.168.1.5 udp dport 1900 numgen inc mod 1000 0-2 drop"]);
    let _daemons = [&router, &repeater].map(|device| Miniupnpd::start(device, ""));
    assert_eq!(computer.play(HOST).printed("port open at "), format!("{INTERNET}.10:7474"));

    // The other device does count when the gateway offers nothing.
    filter(&router, &["udp dport 1900 drop"]);
    assert_eq!(computer.play(HOST).printed("port open at "), format!("{INTERNET}.11:7474"));
}

#[track_caller]
fn assert_told(computer: &Machine, cause: &str) {
    let mut host = computer.play(HOST);
    host.wait_for_message("The invite works");
    let messages = host.file("err");
    assert!(messages.contains(cause) && messages.contains("on this network only"), "{messages}");
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_player_whose_port_will_not_open_is_told_why() {
    let internet = Machine::internet();
    let router = internet.router(10, KEEPS_PORTS);
    let home = router.computer(5);
    let _daemon = Miniupnpd::start(&router, "deny 0-65535 0.0.0.0/0 0-65535");
    assert_told(&home, "settings do not let this computer open that port");
    router.shell("ip address flush dev uplink");
    assert_told(&home, "not on the internet itself");
    home.shell("ip route delete default");
    assert_told(&home, "no IPv4 route to the internet");
}

#[test]
#[ignore = "needs network namespaces"]
fn a_router_is_asked_only_on_request_and_one_that_opens_nothing_keeps_guests_out() {
    let homes = Homes::new(KEEPS_PORTS);
    let [computer, away] = &homes.computers;
    computer.shell(
        "nft 'add table ip sent; add chain ip sent output { type filter hook output priority 0; }
        add rule ip sent output udp dport { 1900, 5351 } counter'",
    );
    let has_asked = || !computer.shell("nft list table ip sent").contains("packets 0 ");
    let mut host = computer.play("host");
    host.printed("invite ");
    let mut guest = away.play(&format!("join {INTERNET}.10 --timeout 1"));
    guest.end().assert_failed("timed_out", "open their port");
    assert!(!has_asked());

    drop(host);
    assert_told(computer, "it needs UPnP, NAT-PMP or PCP switched on");
    assert!(has_asked());
}
