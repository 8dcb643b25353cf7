//! Feeds arbitrary bytes to each decoder, past the MACs that would stop them, and asserts its bounds.
//! The fuzz targets and the property tests below share these.

mod identity;
mod party;
mod quick_match;
mod services;

use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

pub use self::identity::identity;
pub use self::party::party;
pub use self::quick_match::quick_match;
pub(crate) use self::services::Credentials;
pub use self::services::{room_replies, server, spectating, stun_answer};
use crate::connection::Dialer;
use crate::stream::{CHUNK_BYTES, MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, MAX_SEGMENT_BYTES, Stream};
use crate::wire::{self, Key, MAC_BYTES, NO_ASSOCIATED_DATA};
use crate::{
    Conditions, Endpoint, EndpointConfig, Frame, Game, MAX_DATAGRAM_BYTES, MAX_INPUT_DELAY,
    MAX_MATCH_PACKET_BYTES, MAX_ROLLBACK, Player, Session, SessionConfig, SimulatedNetwork,
    SimulatedSocket, Status, Transport,
};

const TICK: Duration = Duration::from_micros(16_667);

/// Sums its inputs, and insists that frames are confirmed once each, in order.
#[derive(Default)]
pub(crate) struct Sum {
    confirmed: Frame,
}

impl Game for Sum {
    type State = u64;
    type Input = u8;

    fn advance(&mut self, _: Frame, state: &mut u64, inputs: [u8; 2]) {
        *state += u64::from(inputs[0]) + u64::from(inputs[1]);
    }

    fn checksum(&self, state: &u64) -> u64 {
        *state
    }

    fn is_over(&self, state: &u64) -> bool {
        *state > 100_000
    }

    fn confirm(&mut self, frame: Frame, _: [u8; 2], _: &u64) {
        assert_eq!(frame, self.confirmed);
        self.confirmed += 1;
    }
}

/// Splits `data` into pieces, each led by its length.
fn pieces(mut data: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (&length, rest) = data.split_first()?;
        let (piece, rest) = rest.split_at(usize::from(length).min(rest.len()));
        data = rest;
        Some(piece)
    })
}

/// Match packets from a hostile peer that has the key.
pub fn match_packets(data: &[u8]) {
    let Some((&[player, delay, limit], data)) = data.split_first_chunk() else { return };
    let mut config = SessionConfig::new(if player % 2 == 0 { Player::One } else { Player::Two }, 0);
    // Each may be one over its limit, which the session must clamp.
    config.input_delay = u32::from(delay) % (MAX_INPUT_DELAY + 2);
    config.max_rollback = u32::from(limit) % (MAX_ROLLBACK + 2);
    let mut session = Session::new(config, 0);
    let mut game = Sum::default();
    let mut now = Duration::ZERO;
    for packet in pieces(data) {
        now += TICK * (1 + packet.len() as u32 % 16);
        session.handle_packet(now, TICK, packet);
        session.advance(now, &mut game, |frame, _| frame as u8);
        session.write_packet(now, &mut [0; MAX_MATCH_PACKET_BYTES]);
        let stats = session.stats();
        assert!(
            stats.confirmed <= stats.simulated && stats.simulated <= stats.confirmed + MAX_ROLLBACK
        );
        assert!(stats.received <= stats.simulated + 3 * (MAX_ROLLBACK + MAX_INPUT_DELAY + 1));
    }
}

fn with_mac(key: Key, bytes: &[u8]) -> Vec<u8> {
    [bytes, &key.mac(NO_ASSOCIATED_DATA, bytes)].concat()
}

/// A message without its first byte and its MAC.
pub(crate) fn encoded(message: &impl Serialize) -> Vec<u8> {
    let sealed = wire::seal(0, Key([0; 16]), message);
    sealed[1..sealed.len() - MAC_BYTES].to_vec()
}

/// Receives all that is waiting, and returns its total length.
fn drain(transport: &mut impl Transport, now: Duration) -> usize {
    let mut total = 0;
    while let Some((length, _)) = transport.receive(now, &mut [0; MAX_DATAGRAM_BYTES]) {
        total += length;
    }
    total
}

fn config() -> EndpointConfig {
    EndpointConfig::new("fuzz", 1)
}

fn update<L: Serialize + DeserializeOwned>(
    endpoint: &mut Endpoint<L>,
    socket: &mut SimulatedSocket,
    now: Duration,
) {
    endpoint.receive::<Sum>(now, socket, None);
    endpoint.send::<Sum>(now, socket, None);
}

/// An unknown sender's datagram to a host, both raw and with the MAC that anyone can make.
pub fn handshake(data: &[u8]) {
    let network = SimulatedNetwork::new(0, Conditions::default());
    let (mut socket, mut outsider) = (network.socket(), network.socket());
    let mut host = Endpoint::<u8>::host(config(), [1; 16]);
    for datagram in [data, &with_mac(wire::game_key(config().game), data)] {
        outsider.send(Duration::ZERO, socket.address(), datagram);
        update(&mut host, &mut socket, Duration::ZERO);
        assert!(drain(&mut outsider, Duration::ZERO) <= datagram.len());
        assert_eq!(host.status(), Status::Listening);
    }
}

/// A reply to a guest from someone who saw its request.
pub fn handshake_reply(data: &[u8]) {
    let network = SimulatedNetwork::new(0, Conditions::default());
    let (mut host, mut socket) = (network.socket(), network.socket());
    let nonce = Dialer::nonce(Key([2; 16]));
    let mut guest = Endpoint::<u8>::join(config(), [2; 16], &[host.address()]);
    for reply in pieces(data) {
        host.send(Duration::ZERO, socket.address(), &with_mac(Key(nonce), reply));
        update(&mut guest, &mut socket, Duration::ZERO);
        assert_ne!(guest.status(), Status::Connected);
    }
}

/// Control messages, with lobby states of type `L`, from a peer that has the key.
pub fn control<L: Serialize + DeserializeOwned>(data: &[u8]) {
    let network = SimulatedNetwork::new(0, Conditions::default());
    let (mut socket, mut guest_socket) = (network.socket(), network.socket());
    let mut host = Endpoint::<L>::host(config(), [1; 16]);
    let mut guest = Endpoint::<L>::join(config(), [2; 16], &[socket.address()]);
    for _ in 0..2 {
        update(&mut guest, &mut guest_socket, Duration::ZERO);
        update(&mut host, &mut socket, Duration::ZERO);
    }
    assert_eq!(host.status(), Status::Connected);
    for message in pieces(data).chain([data]) {
        _ = host.handle_control(message);
        while host.receive_message().is_some() {}
        update(&mut host, &mut socket, TICK);
    }
}

/// A stream's segments from a peer that has the key, while this side sends too.
pub fn stream(data: &[u8]) {
    let mut stream = Stream::new();
    let mut now = Duration::ZERO;
    for piece in pieces(data).chain([data]) {
        now += TICK * (piece.len() as u32 % 16);
        _ = stream.send(&vec![0; piece.len() * 16]);
        if let Ok((segment, _)) = wire::codec::decode(piece) {
            _ = stream.handle(segment);
        }
        while let Ok(Some(message)) = stream.next_message() {
            assert!(message.len() <= MAX_MESSAGE_BYTES);
        }
        assert!(stream.backlog() <= MAX_BACKLOG_BYTES);
        assert!(stream.backlog() == 0 || stream.next_due().is_some());
        assert!(encoded(&stream.write(now, &mut [0; CHUNK_BYTES])).len() <= MAX_SEGMENT_BYTES);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::wire::kind::HANDSHAKE;

    /// Mostly small values, which get further into a decoder than uniform ones.
    fn bytes() -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop_oneof![3 => 0..6u8, 1 => any::<u8>()], 0..400)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_match_packet_breaks_a_bound(data in bytes()) {
            super::match_packets(&data);
        }

        #[test]
        fn no_unknown_sender_gets_in_or_gets_a_larger_reply(data in bytes()) {
            super::handshake(&[&[HANDSHAKE], &data[..]].concat());
        }

        #[test]
        fn no_reply_alone_connects_a_guest(data in bytes()) {
            super::handshake_reply(&[&[40, HANDSHAKE], &data[..]].concat());
        }

        #[test]
        fn no_feed_or_ack_breaks_a_spectator_or_its_host(data in bytes()) {
            super::spectating(&data);
        }

        #[test]
        fn no_client_or_member_breaks_a_server(data in bytes()) {
            super::server(&data);
        }

        #[test]
        fn no_comings_and_goings_leave_two_waiting_in_one_pool(data: Vec<u8>) {
            super::quick_match(&data);
        }

        #[test]
        fn no_server_breaks_a_member(data in bytes()) {
            super::room_replies(&data);
        }

        #[test]
        fn no_identity_query_or_answer_breaks_a_bound(data in bytes()) {
            super::identity(&data);
        }

        #[test]
        fn no_datagram_breaks_a_partys_links_or_a_pairs_route(data in bytes()) {
            super::party(&data);
        }

        #[test]
        fn no_stun_answer_panics(data in bytes()) {
            super::stun_answer(&data);
        }

        #[test]
        fn no_segment_breaks_a_streams_bounds(data in bytes()) {
            super::stream(&data);
        }

        #[test]
        fn no_control_message_panics(data in bytes()) {
            super::control::<(String, Vec<u64>)>(&data);
        }
    }
}
