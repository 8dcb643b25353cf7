//! The fuzzers' entry points for what surrounds a match: spectators, rooms, the referee and STUN.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Sum, TICK, config, drain, encoded, pieces, with_mac};
use crate::feed::Chunk;
use crate::stream::Segment;
use crate::wire::kind::{HEARTBEAT, PROBE, RELAY, REQUEST};
use crate::wire::{self, Key};
use crate::{
    Conditions, FeedWriter, Limits, MAX_MESSAGE_BYTES, MuxTransport, PlaybackStatus, Player,
    Referee, Room, RoomBrowser, RoomOptions, RoomRequest, Server, SimulatedNetwork,
    SimulatedSocket, Spectator, SpectatorHost, Status, Transport,
};

/// The byte that comes between a message and its trailer.
const HAS_TRAILER: u8 = 1;

/// A host's chunks and a spectator's acknowledgements, from someone who has the key. Each piece is
/// tried as a message, and as the next part of the feed and of the reliable messages.
pub fn spectating(data: &[u8]) {
    let network = SimulatedNetwork::new(0, Conditions::default());
    let (mut host_socket, mut socket) = (network.socket(), network.socket());
    let host_address = host_socket.address();
    let mut host = SpectatorHost::new(config(), [1; 16]);
    let mut spectator = Spectator::<u8>::new(config(), [2; 16], &[host_address], 60);
    let mut feed = FeedWriter::new();
    feed.begin_match(data.get(..64).unwrap_or(data));
    let mut now = Duration::ZERO;
    while spectator.status() != Status::Connected {
        now += TICK;
        spectator.send(now, &mut socket);
        drain(&mut host.intercept(&mut host_socket, &feed), now);
        host.send(now, &mut host_socket, &feed);
        spectator.receive(now, &mut socket);
    }

    let mut offset = 0;
    let mut watched = None;
    for bytes in pieces(data) {
        now += TICK * bytes.len() as u32;
        let segment = Segment { received: 0, chunk: Chunk { offset, bytes } };
        if host.addresses().len() == 1 {
            let (received, is_leaving) = (0u64, false);
            _ = host.handle_ack(0, &encoded(&(received, is_leaving, segment)));
            _ = host.handle_ack(0, bytes);
        }
        host.send(now, &mut host_socket, &feed);
        let (feed_length, closing) = (0u64, None::<u8>);
        let status = (0u32, [0u8; 0].as_slice());
        let next_chunk = encoded(&(feed_length, closing, segment.chunk, status, segment));
        _ = spectator.handle_feed_chunk(host_address, &next_chunk);
        _ = spectator.handle_feed_chunk(host_address, bytes);
        offset += bytes.len() as u64;
        let messages = [host.receive_message().map(|(_, it)| it), spectator.receive_message()];
        assert!(messages.iter().flatten().all(|message| message.len() <= MAX_MESSAGE_BYTES));
        if watched.is_none() && spectator.next_match().is_some() {
            watched = Some((Sum::default(), 0));
        }
        if let Some((game, state)) = &mut watched {
            let status = spectator.advance(now, game, state);
            if !matches!(status, PlaybackStatus::Live | PlaybackStatus::CatchingUp) {
                watched = None;
            }
        }
        assert!(spectator.buffer_frames() <= 31);
    }
}

/// Accepts a match with a short header, and declines any other for a long reason.
pub(super) struct SumReferee;

impl Referee for SumReferee {
    type Game = Sum;

    fn begin(&self, [header, _]: [&[u8]; 2]) -> Result<(Sum, u64), String> {
        if header.len() < 4 { Ok((Sum::default(), 0)) } else { Err("é".repeat(header.len())) }
    }

    fn winner(&self, _: &u64) -> Option<Player> {
        None
    }
}

/// What it takes to forge datagrams to and from a member.
pub(crate) struct Credentials {
    pub(crate) encoded_ticket: Vec<u8>,
    pub(crate) heartbeat_key: Key,
    pub(crate) reply_key: Key,
    /// For the probes that the member receives.
    pub(crate) probe_key: Key,
}

struct Client {
    mux: MuxTransport,
    /// The socket under `mux`, for sending what it would not.
    socket: SimulatedSocket,
}

impl Client {
    fn new(
        socket: SimulatedSocket,
        entropy: [u8; 16],
        server: SocketAddr,
        request: RoomRequest,
    ) -> Self {
        let mut mux = MuxTransport::new(socket.clone());
        mux.room = Some(Room::new(&config(), entropy, &[server], request, &[]));
        Self { mux, socket }
    }

    fn update(&mut self, now: Duration, feed: Option<&FeedWriter>) {
        drain(&mut self.mux, now);
        self.mux.send_due(now, feed);
    }

    fn room(&mut self) -> &mut Room {
        self.mux.room.as_mut().expect("a client has a room")
    }

    fn credentials(&mut self) -> Credentials {
        self.room().credentials().expect("the players were introduced")
    }
}

/// A refereed public room whose two players have been introduced.
struct Fixture {
    network: SimulatedNetwork,
    server: Server<SumReferee>,
    server_socket: SimulatedSocket,
    players: [Client; 2],
    feed: FeedWriter,
    now: Duration,
}

impl Fixture {
    fn new() -> Self {
        let network = SimulatedNetwork::new(0, Conditions::default());
        let server_socket = network.socket();
        let code = "FUZZ".parse().expect("it is a code");
        let options = RoomOptions {
            code: Some(code),
            title: Some("x".repeat(200)),
            referee: true,
            ..RoomOptions::default()
        };
        let players = [RoomRequest::Open(options), RoomRequest::Enter(code)].map(|request| {
            Client::new(network.socket(), [3; 16], server_socket.address(), request)
        });
        let server = Server::new(config().game, [1; 16], Limits::default(), SumReferee);
        let feed = FeedWriter::new();
        let mut fixture =
            Self { network, server, server_socket, players, feed, now: Duration::ZERO };
        // Both get their seats.
        for _ in 0..4 {
            fixture.step();
        }
        let seat_one = "[100::1]:1".parse().expect("it is an address");
        for (player, opponent) in fixture.players.iter_mut().zip([seat_one, Room::HOST]) {
            player.room().set_opponent(Some(opponent), &fixture.feed);
        }
        // Both are introduced.
        for _ in 0..2 {
            fixture.step();
        }
        fixture
    }

    fn step(&mut self) {
        self.now += TICK;
        for player in &mut self.players {
            player.update(self.now, Some(&self.feed));
            self.server.update(|| self.now, &mut self.server_socket);
            while self.server.take_event().is_some() {}
        }
    }
}

/// Datagrams to a server: an unknown sender's, raw and with the game's public MAC, and two members'
/// heartbeats, with their trailers.
pub fn server(data: &[u8]) {
    /// A heartbeat's fields between its sequence number and its chunk: no cookie, not leaving, seat
    /// 1 accepted, seat 1 the opponent (two bytes), no introduction wanted, and no ruling received.
    const PLAYING_FIELDS: [u8; 7] = [0, 0, 0b10, 1, 1, 0, 0];

    let mut fixture = Fixture::new();
    let server = fixture.server_socket.address();
    let mut outsider = fixture.network.socket();
    let credentials = fixture.players.each_mut().map(Client::credentials);
    let header = encoded(&([9u8; 16], crate::PROTOCOL_VERSION));
    let mut offset = 0;
    // The sequence numbers stay ahead of the real members' own.
    for (sequence, bytes) in (1000u32..).step_by(3).zip(pieces(data)) {
        let padded = [&[REQUEST], &header[..], bytes, &[0; 256][bytes.len() / 2..]].concat();
        for request in [bytes, &with_mac(wire::game_key(config().game), &padded)] {
            outsider.send(fixture.now, server, request);
            fixture.step();
            assert!(drain(&mut outsider, fixture.now) <= request.len());
            assert!(fixture.server.rooms() <= 1);
        }
        let as_feed = encoded(&(sequence, PLAYING_FIELDS, Chunk { offset, bytes }));
        let as_fields = [&encoded(&(sequence + 1)), bytes].concat();
        let before_trailer = (sequence + 2, PLAYING_FIELDS, Chunk::default(), HAS_TRAILER);
        let as_trailer = [&encoded(&before_trailer), bytes].concat();
        offset += bytes.len() as u64;
        for rest in [as_feed, as_fields, as_trailer] {
            for (player, credentials) in fixture.players.iter_mut().zip(&credentials) {
                let ticket = &credentials.encoded_ticket[..];
                let heartbeat = [&[HEARTBEAT], ticket, &rest, &[0; 40]].concat();
                let datagram = with_mac(credentials.heartbeat_key, &heartbeat);
                player.socket.send(fixture.now, server, &datagram);
                player.socket.send(fixture.now, server, &[RELAY | (bytes.len() % 16) as u8, 0]);
            }
        }
        fixture.step();

        // Whatever the host has said, the list can still be read.
        let mut browser = RoomBrowser::new(&config(), [4; 16], &[server]);
        for _ in 0..3 {
            browser.update(fixture.now, &mut outsider);
            fixture.step();
        }
        assert_eq!(browser.outcome(), Some(Ok(())));
        drain(&mut outsider, fixture.now);
    }
}

/// Datagrams from a hostile server: responses, pages, replies to heartbeats, the trailers of all
/// these, probes and relayed ones.
pub fn room_replies(data: &[u8]) {
    /// A response that is a first page, up to its one room's code.
    const PAGE_FIELDS: [u8; 3] = [3, 0, 1];
    /// A reply that says that the member is seated, and nothing else.
    const SEATED_FIELDS: [u8; 5] = [2, 0, 0, 0, 0];

    let mut fixture = Fixture::new();
    let server = fixture.server_socket.address();
    // These two share a socket and a nonce, so the same response is tried on both.
    let mut socket = fixture.network.socket();
    let mut browser = RoomBrowser::new(&config(), [4; 16], &[server]);
    let quick_match = (data.len() % 2 == 1).then_some(0);
    let request = RoomRequest::Open(RoomOptions { quick_match, ..RoomOptions::default() });
    let mut newcomer = Client::new(socket.clone(), [4; 16], server, request);
    let Credentials { reply_key, probe_key, .. } = fixture.players[0].credentials();
    let host = fixture.players[0].socket.address();
    for (sequence, bytes) in (1u32..).zip(pieces(data)) {
        let now = fixture.now;
        let sealed = |key, kind| with_mac(key, &[&[kind], bytes].concat());
        let response = sealed(Key(browser.pending.nonce), REQUEST);
        fixture.server_socket.send(now, socket.address(), &response);
        browser.update(now, &mut socket);
        fixture.server_socket.send(now, socket.address(), &response);
        newcomer.update(now, None);
        for datagram in [bytes, &sealed(reply_key, HEARTBEAT), &sealed(probe_key, PROBE)] {
            fixture.server_socket.send(now, host, datagram);
        }

        let page = encoded(&(REQUEST, PAGE_FIELDS, "FUZZ", "title", [0u8; 4], HAS_TRAILER));
        let mut reader = RoomBrowser::new(&config(), [5; 16], &[server]);
        let page = with_mac(Key(reader.pending.nonce), &[&page, bytes, &[0; 16]].concat());
        fixture.server_socket.send(now, socket.address(), &page);
        reader.update(now, &mut socket);
        assert!(reader.rooms().iter().all(|room| room.details.len() <= crate::MAX_DETAILS_BYTES));
        let reply = encoded(&(HEARTBEAT, sequence, SEATED_FIELDS, HAS_TRAILER));
        fixture.server_socket.send(now, host, &with_mac(reply_key, &[&reply, bytes].concat()));

        // The real server does not run, as its replies would make the forged ones stale.
        fixture.now += Duration::from_millis(300);
        fixture.players[0].update(fixture.now, Some(&fixture.feed));
        assert!(browser.rooms().len() <= 256);
    }
}

/// A STUN server's answer, raw and behind a header that fits it.
pub fn stun_answer(data: &[u8]) {
    let success = [1, 1];
    let length = (data.len() as u16).to_be_bytes();
    let magic_cookie = [0x21, 0x12, 0xa4, 0x42];
    let transaction_id = [7; 12];
    let with_header = [&success[..], &length, &magic_cookie, &transaction_id, data].concat();
    for datagram in [data, &with_header] {
        if crate::stun::mapped_address(datagram).is_some() {
            assert!(datagram.len() >= 32, "an address takes twelve bytes after the header");
        }
    }
}
