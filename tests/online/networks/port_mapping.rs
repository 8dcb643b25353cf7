//! Opening the port on miniupnpd, by UPnP, NAT-PMP and PCP.

use tempfile::TempDir;

use super::world::{INTERNET, Machine};
use super::{Homes, KEEPS_PORTS, PLAY, finish, wait_for_port};
use crate::SHORT_MATCHES;
use crate::game::{Game, HINDSIGHT, wait_for};

const HOST: &str = "host --upnp";
/// miniupnpd has one switch for NAT-PMP and PCP. The short leases are renewed after four seconds.
const NO_UPNP: &str = "enable_upnp=no\nenable_natpmp=yes\nmin_lifetime=12\nmax_lifetime=13";
/// So the firewall drops one of them, by the version in a request's first byte.
const ONLY_PCP: &str = "udp dport 5351 @th,64,8 0 drop";
const ONLY_NAT_PMP: &str = "udp dport 5351 @th,64,8 2 drop";
/// miniupnpd's limits are only for PCP, so the seconds that NAT-PMP asks for are changed on the way.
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
        wait_for_port(router, if settings.contains("enable_natpmp") { ":5351" } else { ":1900" });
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

    fn wait_for_renewal(&self) {
        let (first, _) = self.lease();
        wait_for(|| if self.lease().0 > first { Ok(()) } else { Err("no renewal".into()) });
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

/// A host opens its port and renews the lease. It crashes, gets the same port again, is joined from
/// far away, and closes the port.
fn host_by(settings: &str, rules: &[&str], name: &str) {
    let Homes { internet: _internet, routers, computers: [home, away] } = Homes::new(KEEPS_PORTS);
    filter(&routers[0], rules);
    let daemon = Miniupnpd::start(&routers[0], &format!("secure_mode=yes\n{settings}"));
    let arguments = format!("{HOST} {PLAY} {SHORT_MATCHES}");
    let mut host = home.play(&arguments);
    let address = host.printed("port open at ");
    assert!(address == format!("{INTERNET}.10:7474") && forwards_to(&routers[0], "192.168.1.5"));
    let (_, description) = daemon.lease();
    assert!(description.starts_with(name), "{description}");
    daemon.wait_for_renewal();

    let mut host = host.restart_as(home.command(HINDSIGHT), &arguments);
    assert_eq!(host.printed("port open at "), address);
    if name == "PCP" {
        // It holds the nonce. miniupnpd would accept another, but RFC 6887 says to refuse it.
        assert_eq!(daemon.lease().1, description);
    }
    // Another computer in that home wants the same port, and is given a different one.
    let sibling = routers[0].computer(6);
    let mut siblings_game = sibling.play(HOST);
    assert_ne!(siblings_game.printed("port open at "), address);

    let invite = host.printed("invite ");
    host.wait_for_message("The invite works from anywhere");
    finish([host, away.play(&format!("join {invite} {PLAY}"))]);
    assert!(!forwards_to(&routers[0], "192.168.1.5") && forwards_to(&routers[0], "192.168.1.6"));
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_port_is_opened_renewed_and_closed_by_upnp() {
    host_by("", &[], "Hindsight");
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_port_is_opened_renewed_and_closed_by_nat_pmp() {
    host_by(NO_UPNP, &[ONLY_NAT_PMP, SHORT_NAT_PMP_LEASES], "NAT-PMP");
}

#[test]
#[ignore = "needs network namespaces and miniupnpd"]
fn a_port_is_opened_renewed_and_closed_by_pcp() {
    host_by(NO_UPNP, &[ONLY_PCP], "PCP");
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
        assert!(!forwards_to(router, "192.168.1.5"));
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
