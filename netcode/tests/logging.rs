//! The log tells a tester why a packet was dropped, and why a connection changed state.

mod common;

use std::cell::RefCell;
use std::net::Ipv4Addr;
use std::time::Instant;

use common::*;
use hindsight_netcode::*;
use log::{Level, LevelFilter, Log, Metadata, Record};

thread_local! {
    /// Tests run side by side, so each thread keeps its own lines.
    static LINES: RefCell<Vec<(Level, String)>> = const { RefCell::new(Vec::new()) };
}

struct Capture;

impl Log for Capture {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        LINES.with_borrow_mut(|lines| lines.push((record.level(), record.args().to_string())));
    }

    fn flush(&self) {}
}

/// What `action` logs at `level`.
fn logged(level: Level, action: impl FnOnce()) -> Vec<String> {
    // Only the first test to get here installs it.
    _ = log::set_logger(&Capture);
    log::set_max_level(LevelFilter::Debug);
    LINES.take();
    action();
    LINES.take().into_iter().filter(|line| line.0 == level).map(|line| line.1).collect()
}

fn link() -> Conditions {
    Conditions::new(40.0, 0.0, 0.0)
}

/// The guest's next datagram, which is also delivered to the host.
fn next_datagram_of_guest(pair: &mut Pair) -> Vec<u8> {
    let guest = &mut pair.sides[1];
    let mut recorder = Recorder::new(guest.socket.clone());
    guest.endpoint.set_lobby(&"ready".to_owned()).unwrap();
    guest.endpoint.send::<Toy>(pair.now, &mut recorder, None);
    pair.run(0.1);
    recorder.sent.remove(0)
}

/// What the host logs about `datagram`, when it comes from 192.0.2.3.
fn drops_of(mut pair: Pair, datagram: &[u8]) -> Vec<String> {
    pair.network.socket().send(pair.now, pair.sides[0].socket.address(), datagram);
    logged(Level::Debug, || pair.run(0.1))
}

fn dropped(reason: &str) -> [String; 1] {
    [format!("host dropped a packet from 192.0.2.3:7474: {reason}")]
}

#[test]
fn a_damaged_packet_is_logged_as_having_a_bad_mac() {
    let mut pair = Pair::connected(1, link());
    let mut datagram = next_datagram_of_guest(&mut pair);
    datagram[8] ^= 1;
    assert_eq!(
        drops_of(pair, &datagram),
        dropped("bad MAC: it is damaged or forged, or of another game or connection")
    );
}

#[test]
fn a_replayed_packet_is_logged_as_a_duplicate() {
    let mut pair = Pair::connected(1, link());
    let datagram = next_datagram_of_guest(&mut pair);
    assert_eq!(
        drops_of(pair, &datagram),
        dropped("duplicate: its sequence number was already accepted")
    );
}

#[test]
fn a_packet_too_short_for_a_mac_is_logged_as_truncated() {
    let mut pair = Pair::connected(1, link());
    let datagram = next_datagram_of_guest(&mut pair);
    assert_eq!(drops_of(pair, &datagram[..3]), dropped("it is truncated"));
}

#[test]
fn a_packet_to_a_host_with_no_guest_is_logged_as_from_an_unknown_sender() {
    let datagram = next_datagram_of_guest(&mut Pair::connected(1, link()));
    let mut pair = Pair::with_configs(1, link(), [config(), config()]);
    pair.sides[1].endpoint.leave();
    assert_eq!(
        drops_of(pair, &datagram),
        dropped("unknown sender: it has not completed a handshake")
    );
}

#[test]
fn a_match_packet_is_logged_with_what_it_claims_that_cannot_be() {
    let mut session = Session::<Toy>::new(SessionConfig::new(Player::Two, 0), Digest::default());
    let lines = logged(Level::Debug, || {
        // No inputs, and an acknowledgement of five that were never sent.
        session.handle_packet(seconds(1.0), seconds(0.0), &[0, 5, 0]);
        // No inputs, though it has read five.
        session.handle_packet(seconds(1.0), seconds(0.0), &[5, 0, 0]);
    });
    assert_eq!(
        lines,
        [
            "session dropped a packet from its peer: it acknowledges inputs that were never sent",
            "session dropped a packet from its peer: its inputs do not join up with those already received",
        ]
    );
}

#[test]
fn another_programs_datagram_on_a_real_socket_is_logged_with_its_sender() {
    let mut transport = UdpTransport::bind(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
    let other = std::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    other.send_to(b"hello there", transport.local_address()).unwrap();
    let began = Instant::now();
    let mut lines = Vec::new();
    while lines.is_empty() && began.elapsed() < seconds(20.0) {
        lines = logged(Level::Debug, || {
            assert_eq!(transport.receive(seconds(0.0), &mut [0; MAX_DATAGRAM_BYTES]), None);
        });
    }
    let sender = other.local_addr().unwrap();
    assert_eq!(
        lines,
        [format!("socket dropped a packet from {sender}: it lacks the transport's header")]
    );
}

#[test]
fn each_change_of_a_connection_is_logged_with_its_cause() {
    let lines = logged(Level::Info, || {
        let mut pair = Pair::connected(1, link());
        pair.sides[1].socket.rebind();
        pair.run(1.0);
        pair.sides[1].endpoint.leave();
        pair.run(1.0);
    });
    assert_eq!(
        lines,
        [
            "host: Listening",
            "guest: Connecting to [192.0.2.1:7474]",
            "handshake: sending Hello -> sending Proof: 192.0.2.1:7474 sent a challenge",
            "host: Listening -> Connected: the handshake is complete (peer 192.0.2.2:7474)",
            "guest: Connecting -> Connected: the handshake is complete (peer 192.0.2.1:7474)",
            "peer address: 192.0.2.2:7474 -> 192.0.2.2:8483: its newest packet came from there",
            "guest: Connected -> Leaving: this side is leaving (peer 192.0.2.1:7474)",
            "host: Connected -> Closed(PeerLeft): the peer said goodbye (peer 192.0.2.2:8483)",
            "guest: Leaving -> Closed(Left): the peer answered the goodbye (peer 192.0.2.1:7474)",
        ]
    );
}

#[test]
fn a_whole_match_logs_its_phases_and_nothing_for_each_tick() {
    let mut pair = Pair::playing(1, link(), 600);
    let lines = logged(Level::Info, || pair.finish());
    let of_host: Vec<_> = lines.iter().filter(|line| line.contains("player One")).collect();
    assert_eq!(
        of_host,
        [
            "match 0, player One: Starting -> Running: the countdown has ended",
            "match 0, player One: Running -> Finishing: the last frame is confirmed",
            "match 0, player One: Finishing -> Finished: the peer's checksum for the last frame agrees",
        ]
    );
    assert!(lines.len() <= 6, "{lines:#?}");

    let mut pair = Pair::playing(1, link(), 600);
    assert_eq!(logged(Level::Debug, || pair.finish()), [""; 0]);
}

#[test]
fn a_wrong_password_is_logged_as_the_cause_and_neither_password_is() {
    let configs = ["swordfish", "marlin"].map(|password| {
        let mut config = config();
        config.password = password.into();
        config
    });
    let attempt = || Pair::with_configs(1, link(), configs.clone()).run(1.0);
    let log = [logged(Level::Info, attempt), logged(Level::Debug, attempt)].concat().join("\n");
    assert!(log.contains("handshake: refused 192.0.2.2:7474: Password"), "{log}");
    assert!(log.contains("guest: Connecting -> Closed(Refused(Password))"), "{log}");
    assert!(!log.contains("swordfish") && !log.contains("marlin"), "{log}");
}

struct NoReferee;

impl Referee for NoReferee {
    type Game = Toy;

    fn begin(&self, _: [&[u8]; 2]) -> Result<(Toy, Digest), String> {
        Err("this server has no referee".into())
    }

    fn winner(&self, _: &Digest) -> Option<Player> {
        None
    }
}

#[test]
fn a_rooms_life_is_logged_at_both_ends_and_its_title_cannot_forge_a_line() {
    let network = SimulatedNetwork::new(1, link());
    let mut socket = network.socket();
    let mut server = Server::new(config().game, [1; 16], Limits::default(), NoReferee);
    let mut options = RoomOptions::default();
    options.code = "DOJO".parse().ok();
    options.title = Some("a\nb".into());
    let request = RoomRequest::Open(options);
    let mut mux = MuxTransport::new(network.socket());
    let lines = logged(Level::Info, || {
        mux.room = Some(Room::new(&config(), [2; 16], &[socket.address()], request, &[]));
        for step in 0..500 {
            let now = STEP * step;
            network.set_time(now);
            if step == 250 {
                mux.room.as_mut().unwrap().leave();
            }
            mux.receive(now, &mut [0; MAX_DATAGRAM_BYTES]);
            mux.send_due(now, None);
            server.update(|| now, &mut socket);
        }
    });
    assert_eq!(
        lines,
        [
            "room: Asking [192.0.2.1:7474]",
            r#"room DOJO: none -> open: a host asked for it, titled "a\nb""#,
            "room DOJO, seat 0: empty -> taken: a client asked for a seat",
            r#"room: Asking -> Seated("DOJO"): the server gave a seat"#,
            r#"room: Seated("DOJO") -> Leaving: this side is leaving"#,
            "room DOJO, seat 0: taken -> empty: Left",
            "room DOJO: open -> closed: HostLeft",
            "room: Leaving -> Over(Left): the server says that the seat or the host is gone",
        ]
    );
}
