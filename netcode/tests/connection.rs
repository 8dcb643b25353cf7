//! A connection: the handshake, refusals, the lobby, timeouts and goodbyes.

mod common;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use common::*;
use hindsight_netcode::*;

fn link() -> Conditions {
    Conditions::new(100.0, 10.0, 0.0)
}

fn awful() -> Conditions {
    let mut awful = Conditions::new(200.0, 90.0, 40.0);
    awful.duplicate_percent = 40.0;
    awful.corrupt_percent = 20.0;
    awful
}

fn refusal_of(change: impl Fn(&mut EndpointConfig)) -> Status {
    let mut host = config();
    change(&mut host);
    let mut pair = Pair::with_configs(1, link(), [host, config()]);
    pair.run(21.0);
    assert_eq!(pair.statuses()[0], Status::Listening);
    pair.statuses()[1]
}

#[test]
fn a_guest_is_told_why_it_is_kept_out() {
    let refused = |refusal| Status::Closed(CloseReason::Refused(refusal));
    assert_eq!(
        refusal_of(|host| host.version = 7),
        refused(Refusal::Version { protocol: PROTOCOL_VERSION, game: 7 })
    );
    assert_eq!(refusal_of(|host| host.password = "swordfish".into()), refused(Refusal::Password));
    assert_eq!(refusal_of(|host| host.game = "chess"), Status::Closed(CloseReason::NoAnswer));
}

#[test]
fn lost_repeated_and_damaged_handshakes_still_connect() {
    for seed in 0..200 {
        let mut secret = config();
        secret.password = "swordfish".into();
        let mut pair = Pair::with_configs(seed, awful(), [secret.clone(), secret]);
        // Around the moment at which cookies change.
        pair.now = seconds(9.8);
        pair.run_until(15.0, |pair| pair.statuses() == [Status::Connected; 2]);
    }
}

#[test]
fn a_third_player_is_told_that_the_game_is_full_and_disturbs_nothing() {
    let mut pair = Pair::playing(1, link(), 300);
    let host = pair.sides[0].socket.address();
    let mut third = Side::new(Endpoint::join(config(), [3; 16], &[host]), pair.network.socket());
    for _ in 0..500 {
        pair.step();
        third.update(pair.now);
    }
    assert_eq!(third.endpoint.status(), Status::Closed(CloseReason::Refused(Refusal::Full)));
    pair.finish();
}

#[test]
fn the_newest_lobby_state_always_arrives_and_never_goes_back() {
    let mut pair = Pair::connected(1, awful());
    let mut seen = 0;
    for number in 1..=300 {
        pair.sides[0].endpoint.set_lobby(&number.to_string()).unwrap();
        pair.run(if number == 300 { 2.0 } else { 0.02 });
        let newest = pair.sides[1].endpoint.remote_lobby().map_or(0, |text| text.parse().unwrap());
        assert!(newest >= seen);
        seen = newest;
    }
    assert_eq!(seen, 300);
}

#[test]
fn a_lobby_state_may_fill_its_limit_and_no_more() {
    let mut pair = Pair::connected(1, link());
    let largest = "x".repeat(MAX_LOBBY_BYTES - 3);
    assert_eq!(pair.sides[0].endpoint.set_lobby(&largest), Ok(()));
    assert_eq!(pair.sides[0].endpoint.set_lobby(&format!("{largest}x")), Err(LobbyTooLarge));
    pair.run(0.5);
    assert_eq!(pair.sides[1].endpoint.remote_lobby(), Some(&largest));
}

#[test]
fn ten_idle_minutes_keep_the_connection_and_measure_the_link() {
    let mut pair = Pair::connected(1, Conditions::new(100.0, 20.0, 10.0));
    pair.run(600.0);
    assert_eq!(pair.statuses(), [Status::Connected; 2]);
    let stats = pair.sides[0].endpoint.stats();
    assert!(
        (stats.rtt_ms - 102.0).abs() < 10.0 && (stats.loss_percent - 10.0).abs() < 1.5,
        "{stats:?}"
    );
    assert!((6.0..20.0).contains(&stats.jitter_ms), "{stats:?}");
}

#[test]
fn a_match_resumes_after_a_long_silence_even_from_a_new_address() {
    for moved in 0..2 {
        let mut pair = Pair::playing(1, link(), 600);
        pair.run(2.0);
        pair.network.control().blackout(seconds(15.0));
        pair.run(14.0);
        assert!(pair.sides[0].endpoint.silence(pair.now) > seconds(13.0));
        pair.sides[moved].socket.rebind();
        pair.finish();
        assert_eq!(
            pair.sides[1 - moved].endpoint.peer_address(),
            Some(pair.sides[moved].socket.address())
        );
    }
}

#[test]
fn a_goodbye_arrives_through_loss_and_a_lost_one_becomes_a_timeout() {
    let mut pair = Pair::playing(1, Conditions::new(100.0, 10.0, 50.0), 600);
    pair.sides[1].endpoint.leave();
    pair.run(1.1);
    assert_eq!(
        pair.statuses(),
        [Status::Closed(CloseReason::PeerLeft), Status::Closed(CloseReason::Left)]
    );

    let mut pair = Pair::playing(1, link(), 600);
    pair.network.control().blackout(seconds(2.0));
    pair.sides[1].endpoint.leave();
    pair.run(20.2);
    assert_eq!(
        pair.statuses(),
        [Status::Closed(CloseReason::TimedOut), Status::Closed(CloseReason::Left)]
    );
}

#[test]
fn a_recording_of_the_guest_neither_moves_it_nor_gets_in_later() {
    let mut pair = Pair::with_configs(1, link(), [config(), config()]);
    for side in &mut pair.sides {
        side.begin(0, 300);
    }
    let mut recorder = Recorder::new(pair.sides[1].socket.clone());
    while pair.now < seconds(3.0) {
        pair.step();
        let Side { endpoint, session, .. } = &mut pair.sides[1];
        endpoint.send(pair.now + seconds(0.1), &mut recorder, session.as_mut());
    }
    assert!(recorder.sent.len() > 20);
    pair.run(0.2);
    let host = pair.sides[0].socket.address();
    let guest = recorder.socket.address();
    let mut outsider = pair.network.socket();
    for datagram in &recorder.sent {
        outsider.send(pair.now, host, datagram);
    }
    for _ in 0..200 {
        pair.step();
        assert_eq!(pair.sides[0].endpoint.peer_address(), Some(guest));
    }
    pair.finish();

    pair.sides[1].endpoint.leave();
    pair.run(1.0);
    pair.sides[0].endpoint.listen_again();
    for datagram in &recorder.sent {
        recorder.socket.send(pair.now, host, datagram);
    }
    pair.run(1.0);
    assert_eq!(pair.statuses()[0], Status::Listening);

    pair.sides[1].endpoint = Endpoint::join(config(), [3; 16], &[host]);
    for side in &mut pair.sides {
        side.begin(0, 100);
    }
    pair.finish();
}

fn update(endpoint: &mut Endpoint<String>, transport: &mut UdpTransport, began: Instant) {
    assert!(began.elapsed() < seconds(20.0), "{:?}", endpoint.status());
    endpoint.receive::<Toy>(began.elapsed(), transport, None);
    endpoint.send::<Toy>(began.elapsed(), transport, None);
}

#[test]
fn one_socket_serves_guests_of_both_families() {
    let has_ipv6 = UdpSocket::bind((Ipv6Addr::LOCALHOST, 0)).is_ok();
    let ips = [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()];
    for ip in ips.into_iter().filter(|ip| ip.is_ipv4() || has_ipv6) {
        let mut transports = [(); 2].map(|()| UdpTransport::bind(None, 0).unwrap());
        let address = SocketAddr::new(ip, transports[0].local_address().port());
        let mut ends =
            [Endpoint::host(config(), [1; 16]), Endpoint::join(config(), [2; 16], &[address])];
        let began = Instant::now();
        while ends.iter().any(|end| end.remote_lobby().is_none_or(|text| text != "through laminar"))
        {
            for (end, transport) in ends.iter_mut().zip(&mut transports) {
                let text = if end.remote_lobby().is_some() { "through laminar" } else { "hello" };
                end.set_lobby(&text.to_owned()).unwrap();
                update(end, transport, began);
            }
        }
        assert_eq!(ends[0].peer_address().unwrap().ip(), ip);
    }
}

#[test]
fn unknown_senders_on_a_real_socket_cost_no_memory() {
    let loopback = Some(Ipv4Addr::LOCALHOST.into());
    let mut host = Endpoint::host(config(), [1; 16]);
    let mut transport = UdpTransport::bind(loopback, 0).unwrap();
    let address = transport.local_address();
    let began = Instant::now();
    for number in 0..200 {
        let mut socket = UdpTransport::bind(loopback, 0).unwrap();
        socket.send(Duration::ZERO, address, &[number; 30]);
        UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))
            .unwrap()
            .send_to(&[number; 1400][..7 * number as usize], address)
            .unwrap();
        update(&mut Endpoint::join(config(), [number; 16], &[address]), &mut socket, began);
        while host.stats().sent_packets <= number.into() {
            assert_eq!(
                allocation_counter::measure(|| update(&mut host, &mut transport, began))
                    .count_total,
                0
            );
        }
    }
    assert_eq!(host.status(), Status::Listening);
}
