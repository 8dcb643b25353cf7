//! A party's links and a pair's route.

use std::time::Duration;

use super::{TICK, config, drain, pieces, with_mac};
use crate::party::{HostLink, LinkEvent, MemberLinks, PairRoute};
use crate::wire::kind::{PARTY_PROBE, PARTY_RELAY};
use crate::wire::{Key, game_key};
use crate::{
    Conditions, MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, Player, SimulatedNetwork, Status, Transport,
};

/// Each piece goes to a host from a stranger, to a member from its host, and to a pair as a probe.
pub fn party(data: &[u8]) {
    let network = SimulatedNetwork::new(1, Conditions::default());
    let [mut host_socket, mut socket, mut stranger] = [(); 3].map(|()| network.socket());
    let mut host = MemberLinks::new(config(), [1; 16]);
    let mut member = HostLink::new(config(), [2; 16], &[host_socket.address()]);
    let (mut now, mut buffer) = (Duration::ZERO, [0; MAX_DATAGRAM_BYTES]);
    while member.status() == Status::Connecting {
        now += TICK;
        network.set_time(now);
        member.send(now, &mut socket);
        while let Some((length, from)) = host_socket.receive(now, &mut buffer) {
            host.handle(now, &mut host_socket, from, &buffer[..length]);
        }
        host.send(now, &mut host_socket);
        while let Some((length, from)) = socket.receive(now, &mut buffer) {
            member.handle(now, from, &buffer[..length]);
        }
    }
    assert!(matches!(host.next_event(), Some((_, LinkEvent::Opened))));

    let (mut route, _pair_socket) = PairRoute::new(now, Player::One, [3; 16], &[]);
    route.set_relay(Some(host_socket.address()));
    let opponents_key = Key([3; 16]).derive(&[&[0]]);
    for piece in pieces(data) {
        now += TICK;
        network.set_time(now);
        let request = with_mac(game_key(config().game), piece);
        host.handle(now, &mut host_socket, stranger.address(), &request);
        assert!(drain(&mut stranger, now) <= request.len(), "no reply amplifies its request");
        assert_eq!(host.next_event(), None, "a stranger gets no link, and speaks on none");

        _ = member.link_mut().expect("it has connected").handle_packet(piece);
        while let Some(message) = member.next_message() {
            assert!(message.len() <= MAX_MESSAGE_BYTES);
        }
        member.send(now, &mut socket);

        let probe = with_mac(opponents_key, &[&[PARTY_PROBE], piece].concat());
        route.handle(
            now,
            &mut socket,
            host_socket.address(),
            &[&[PARTY_RELAY], &probe[..]].concat(),
        );
        route.handle(now, &mut socket, host_socket.address(), piece);
        route.send(now, &mut socket);
        drain(&mut host_socket, now);
    }
}
