//! The same for what surrounds a match: spectators, rooms, the referee and STUN.

use std::time::Duration;

use super::{Sum, TICK, config, pieces, tagged};
use crate::feed::Chunk;
use crate::wire::kind::{MEMBER, PROBE, STRANGER};
use crate::wire::{self, Key, TAG_BYTES};
use crate::{
    Conditions, FeedWriter, Limits, MAX_DATAGRAM_BYTES, MuxTransport, PlaybackStatus, Player,
    Referee, Room, RoomBrowser, RoomOptions, RoomRequest, Server, SimulatedNetwork,
    SimulatedSocket, Spectator, SpectatorHost, Status, Transport,
};

fn drain(transport: &mut impl Transport, now: Duration) -> usize {
    let lengths = std::iter::from_fn(|| transport.receive(now, &mut [0; MAX_DATAGRAM_BYTES]));
    lengths.map(|(length, _)| length).sum()
}

/// A message without its first byte and its tag.
fn encoded(message: &impl serde::Serialize) -> Vec<u8> {
    let sealed = wire::seal(0, Key([0; 16]), message, 0);
    sealed[1..sealed.len() - TAG_BYTES].to_vec()
}

/// A host's instalments and a spectator's receipts, from someone who has the key. Each piece is
/// tried as a message, and as the next part of the feed.
pub fn spectating(data: &[u8]) {
    let network = SimulatedNetwork::new(0, Conditions::default());
    let (mut host, mut socket) = (network.socket(), network.socket());
    let (mut audience, mut tape) = (SpectatorHost::new(config(), [1; 16]), FeedWriter::new());
    tape.begin_match(data.get(..64).unwrap_or(data));
    let mut spectator = Spectator::<u8>::new(config(), [2; 16], &[host.address()], 60);
    let (mut now, mut offset, mut shown) = (Duration::ZERO, 0, None);
    while spectator.status() != Status::Connected {
        now += TICK;
        spectator.send(now, &mut socket);
        drain(&mut audience.intercept(&mut host, &tape), now);
        audience.send(now, &mut host, &tape);
        spectator.receive(now, &mut socket);
    }
    for bytes in pieces(data) {
        now += TICK * bytes.len() as u32;
        if audience.addresses().len() == 1 {
            audience.handle_receipt(0, bytes);
        }
        audience.send(now, &mut host, &tape);
        spectator.handle_instalment(&encoded(&(0u64, None::<u8>, Chunk { offset, bytes })));
        spectator.handle_instalment(bytes);
        offset += bytes.len() as u64;
        shown = shown.or_else(|| spectator.next_match().map(|_| (Sum::default(), 0)));
        shown.take_if(|(game, state)| {
            !matches!(
                spectator.advance(now, game, state),
                PlaybackStatus::Live | PlaybackStatus::CatchingUp
            )
        });
        assert!(spectator.buffer_frames() <= 31);
    }
}

struct AnyMatch;

impl Referee for AnyMatch {
    type Game = Sum;

    fn begin(&self, [header, _]: [&[u8]; 2]) -> Result<(Sum, u64), String> {
        if header.len() < 4 { Ok((Sum::default(), 0)) } else { Err("é".repeat(header.len())) }
    }

    fn winner(&self, _: &u64) -> Option<Player> {
        None
    }
}

/// A refereed public room whose two players have been introduced.
struct Venue {
    network: SimulatedNetwork,
    server: Server<AnyMatch>,
    socket: SimulatedSocket,
    players: [(MuxTransport, SimulatedSocket); 2],
    tape: FeedWriter,
    now: Duration,
}

impl Venue {
    fn new() -> Self {
        let network = SimulatedNetwork::new(0, Conditions::default());
        let socket = network.socket();
        let code = "FUZZ".parse().expect("it is a code");
        let options = RoomOptions { code: Some(code), title: Some("x".repeat(200)), referee: true };
        let players = [RoomRequest::Open(options), RoomRequest::Enter(code)].map(|request| {
            let own = network.socket();
            let mut board = MuxTransport::new(own.clone());
            board.room = Some(Room::new(&config(), [3; 16], &[socket.address()], request, &[]));
            (board, own)
        });
        let server = Server::new(config().game, [1; 16], Limits::default(), AnyMatch);
        let mut venue =
            Self { network, server, socket, players, tape: FeedWriter::new(), now: Duration::ZERO };
        (0..4).for_each(|_| venue.step());
        let mut guest = Room::HOST;
        guest.set_ip("100::1".parse().expect("it is an address"));
        for ((board, _), opponent) in venue.players.iter_mut().zip([guest, Room::HOST]) {
            board.room.iter_mut().for_each(|room| room.set_opponent(Some(opponent), &venue.tape));
        }
        (0..2).for_each(|_| venue.step());
        venue
    }

    fn step(&mut self) {
        self.now += TICK;
        for (board, _) in &mut self.players {
            drain(board, self.now);
            board.send_due(self.now, Some(&self.tape));
            self.server.update(|| self.now, &mut self.socket);
            while self.server.take_event().is_some() {}
        }
    }

    fn keys(&self, player: usize) -> ([Key; 3], Vec<u8>) {
        let room = self.players[player].0.room.as_ref();
        let (keys, ticket) = room.and_then(Room::keys).expect("the players were introduced");
        (keys, encoded(&ticket))
    }
}

/// Datagrams to a server: a stranger's, raw and with the public tag, and two members' visits.
pub fn server(data: &[u8]) {
    let mut venue = Venue::new();
    let (to, mut stranger, mut offset) = (venue.socket.address(), venue.network.socket(), 0);
    let keys = [0, 1].map(|player| venue.keys(player));
    for (sequence, bytes) in (1000u32..).step_by(2).zip(pieces(data)) {
        let greeting = encoded(&([9u8; 16], crate::PROTOCOL_VERSION));
        let padded = [&[STRANGER], &greeting[..], bytes, &[0; 256][bytes.len() / 2..]].concat();
        for request in [bytes, &tagged(wire::public_key(config().game), &padded)] {
            stranger.send(venue.now, to, request);
            venue.step();
            assert!(drain(&mut stranger, venue.now) <= request.len());
            assert!(venue.server.rooms() <= 1);
        }
        // No cookie, staying, seat 1 accepted and playing, introduced, and no ruling heard.
        let testimony = encoded(&(sequence, [0u8, 0, 2, 1, 1, 0, 0], Chunk { offset, bytes }));
        let anything = [&encoded(&(sequence + 1)), bytes].concat();
        offset += bytes.len() as u64;
        for rest in [testimony, anything] {
            for ((_, socket), ([key, ..], ticket)) in venue.players.iter_mut().zip(&keys) {
                let visit = [&[MEMBER], &ticket[..], &rest, &[0; 40]].concat();
                socket.send(venue.now, to, &tagged(*key, &visit));
            }
        }
        venue.step();
    }
}

/// Datagrams from a server with no manners: answers, pages, news, probes and relayed ones.
pub fn room_replies(data: &[u8]) {
    let mut venue = Venue::new();
    let (mut socket, server) = (venue.network.socket(), [venue.socket.address()]);
    let mut directory = RoomBrowser::new(&config(), [4; 16], &server);
    let mut newcomer = MuxTransport::new(socket.clone());
    let request = RoomRequest::Open(RoomOptions::default());
    newcomer.room = Some(Room::new(&config(), [4; 16], &server, request, &[]));
    let ([_, news, probes], _) = venue.keys(0);
    for bytes in pieces(data) {
        let (now, host) = (venue.now, venue.players[0].1.address());
        let with = |key, kind| tagged(key, &[&[kind], bytes].concat());
        let answer = with(Key(directory.petition.nonce), STRANGER);
        venue.socket.send(now, socket.address(), &answer);
        directory.update(now, &mut socket);
        venue.socket.send(now, socket.address(), &answer);
        drain(&mut newcomer, now);
        newcomer.send_due(now, None);
        for datagram in [bytes, &with(news, MEMBER), &with(probes, PROBE)] {
            venue.socket.send(now, host, datagram);
        }
        // The real server's news would make the forged news stale.
        venue.now += Duration::from_millis(300);
        drain(&mut venue.players[0].0, venue.now);
        venue.players[0].0.send_due(venue.now, Some(&venue.tape));
        assert!(directory.rooms().len() <= 256);
    }
}

/// A STUN server's answer, raw and behind a header that fits it.
pub fn stun_answer(data: &[u8]) {
    let length = (data.len() as u16).to_be_bytes();
    let header = [&[1, 1][..], &length, &[0x21, 0x12, 0xa4, 0x42], &[7; 12]].concat();
    for datagram in [data, &[&header, data].concat()] {
        if crate::stun::read_answer(datagram).is_some() {
            assert!(datagram.len() >= 32, "an address takes twelve bytes after the header");
        }
    }
}
