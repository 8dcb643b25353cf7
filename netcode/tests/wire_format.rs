//! Every datagram, and the time at which it is sent, is as it was recorded.
//!
//! A digest that changes means that saved lab runs will not repeat, so `LAB_VERSION` must be raised.
//! It may also mean that this build cannot play against a release: `tools/interop.sh` tries that.

mod common;

use std::hash::Hasher;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use common::*;
use hindsight_netcode::*;
use siphasher::sip::SipHasher13;

/// A running hash of all that is sent in a scenario.
#[derive(Clone, Default)]
struct Trace(Arc<Mutex<SipHasher13>>);

impl Trace {
    fn add(&self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        let mut hasher = self.0.lock().unwrap();
        hasher.write(format!("{} {to} {}", now.as_nanos(), datagram.len()).as_bytes());
        hasher.write(datagram);
    }

    fn digest(&self) -> u64 {
        self.0.lock().unwrap().finish()
    }
}

/// Adds each datagram that it sends to a trace.
struct Traced(SimulatedSocket, Trace);

impl Transport for Traced {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        self.1.add(now, to, datagram);
        self.0.send(now, to, datagram);
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.0.receive(now, buffer)
    }
}

struct ToyReferee;

impl Referee for ToyReferee {
    type Game = Toy;

    fn begin(&self, _: [&[u8]; 2]) -> Result<(Toy, Digest), String> {
        Ok((Toy::new(MATCH_FRAMES), Digest::default()))
    }

    fn winner(&self, _: &Digest) -> Option<Player> {
        Some(Player::One)
    }
}

/// Long enough that a spectator who comes late has a backlog of several chunks.
const MATCH_FRAMES: Frame = 900;

/// A player, with all that a real game has around its endpoint.
struct FullPlayer {
    endpoint: Endpoint<String>,
    mux: MuxTransport,
    spectators: SpectatorHost,
    feed: FeedWriter,
    session: Option<Session<Toy>>,
    game: Toy,
    /// A second run of the confirmed frames, which gives the feed its checksums.
    fed: Digest,
}

impl FullPlayer {
    fn new(endpoint: Endpoint<String>, mux: MuxTransport) -> Self {
        Self {
            endpoint,
            mux,
            spectators: SpectatorHost::new(config(), [9; 16]),
            feed: FeedWriter::new(),
            session: None,
            game: Toy::new(MATCH_FRAMES),
            fed: Digest::default(),
        }
    }

    fn update(&mut self, now: Duration) {
        let mut transport = self.spectators.intercept(&mut self.mux, &self.feed);
        self.endpoint.receive(now, &mut transport, self.session.as_mut());
        drop(transport);
        if self.session.is_none() && self.endpoint.status() == Status::Connected {
            self.begin_match();
        }
        self.play(now);
        self.endpoint.set_lobby(&now.as_secs().to_string()).unwrap();
        self.endpoint.send(now, &mut self.mux, self.session.as_mut());
        self.spectators.send(now, &mut self.mux, &self.feed);
        if let Some(room) = &mut self.mux.room {
            room.set_spectators(self.spectators.addresses());
        }
        self.mux.send_due(now, Some(&self.feed));
    }

    fn begin_match(&mut self) {
        if let Some(room) = &mut self.mux.room {
            room.set_opponent(self.endpoint.peer_address(), &self.feed);
        }
        self.feed.begin_match(b"toy");
        let config = SessionConfig::new(self.endpoint.player(), 3);
        self.session = Some(Session::new(config, Digest::default()));
    }

    fn play(&mut self, now: Duration) {
        let Some(session) = &mut self.session else { return };
        let player = self.endpoint.player();
        session.advance(now, &mut self.game, |frame, _| input(player, 5, frame));
        while let Some(&inputs) = self.game.confirmed.get(self.fed.frames as usize) {
            self.game.advance(self.fed.frames, &mut self.fed, inputs);
            self.feed.push_frame(inputs, self.fed.hash);
        }
        if session.phase() == Phase::Finished {
            self.feed.end_match(true);
        }
    }

    fn leave(&mut self) {
        self.endpoint.leave();
        self.spectators.close();
    }
}

struct Viewer {
    spectator: Spectator<u8>,
    mux: MuxTransport,
    watched: Option<(Toy, Digest)>,
}

impl Viewer {
    fn update(&mut self, now: Duration) {
        self.spectator.receive(now, &mut self.mux);
        if self.spectator.next_match().is_some() {
            self.watched = Some((Toy::new(MATCH_FRAMES), Digest::default()));
        }
        if let Some((game, state)) = &mut self.watched {
            self.spectator.advance(now, game, state);
        }
        self.spectator.send(now, &mut self.mux);
        self.mux.send_due(now, None);
    }

    fn frames(&self) -> Frame {
        self.watched.as_ref().map_or(0, |(_, state)| state.frames)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Meeting {
    Direct,
    BothDial,
    InRoom,
}

/// Plays a watched match over a bad link, through a spike, a blackout and a change of address.
fn play(trace: &Trace, meeting: Meeting, seed: u64) {
    let mut link = Conditions::new(40.0 + 30.0 * seed as f64, 15.0, 8.0);
    link.burst = 2;
    link.duplicate_percent = 5.0;
    link.corrupt_percent = 2.0;
    link.asymmetry_percent = 30.0;
    let network = SimulatedNetwork::new(seed, link);
    let [host, guest, viewer, server] = [(); 4].map(|()| network.socket());
    let traced = |socket: &SimulatedSocket| Traced(socket.clone(), trace.clone());

    let code = "DOJO".parse().unwrap();
    let mut options = RoomOptions::default();
    options.code = Some(code);
    options.title = Some("toy".into());
    options.referee = true;
    let mux = |socket: &SimulatedSocket, request, entropy| {
        let extra_faults = Conditions::new(4.0, 1.0, 1.0);
        let mut mux = MuxTransport::new(LinkConditioner::new(traced(socket), seed, extra_faults));
        if meeting == Meeting::InRoom {
            let local = [socket.address()];
            mux.room = Some(Room::new(&config(), entropy, &[server.address()], request, &local));
        }
        mux.query = Some(StunClient::new(entropy, &[server.address()]));
        mux
    };
    let host_address = if meeting == Meeting::InRoom { Room::HOST } else { host.address() };
    let mut endpoints =
        [Endpoint::host(config(), [1; 16]), Endpoint::join(config(), [2; 16], &[host_address])];
    if meeting == Meeting::BothDial {
        endpoints[1] = Endpoint::host(config(), [2 + seed as u8; 16]);
        endpoints[0].dial(&[guest.address()], seconds(10.0));
        endpoints[1].dial(&[host.address()], seconds(10.0));
    }
    let [host_endpoint, guest_endpoint] = endpoints;
    let mut players = [
        FullPlayer::new(host_endpoint, mux(&host, RoomRequest::Open(options), [3; 16])),
        FullPlayer::new(guest_endpoint, mux(&guest, RoomRequest::Enter(code), [4; 16])),
    ];
    let mut viewer = Viewer {
        spectator: Spectator::new(config(), [5; 16], &[host_address], 60),
        mux: mux(&viewer, RoomRequest::Enter(code), [6; 16]),
        watched: None,
    };
    let mut browser = RoomBrowser::new(&config(), [7; 16], &[server.address()]);
    let mut browser_socket = traced(&network.socket());
    let mut server_socket = traced(&server);
    let mut server = Server::new(config().game, [8; 16], Limits::default(), ToyReferee);

    for ms in (0..40_000).step_by(4) {
        let now = Duration::from_millis(ms);
        network.set_time(now);
        match ms {
            8_000 => network.control().spike(seconds(0.2), seconds(1.0)),
            10_000 => network.control().blackout(seconds(2.5)),
            11_000 => guest.rebind(),
            35_000 => players[0].leave(),
            37_000 if meeting == Meeting::InRoom => players[0].mux.room.as_mut().unwrap().leave(),
            _ => {}
        }
        server.update(|| now, &mut server_socket);
        players[0].update(now.mul_f64(1.01));
        if ms >= 2_000 {
            players[1].update(now);
            browser.update(now, &mut browser_socket);
        }
        if ms >= 15_000 {
            viewer.update(now);
        }
        while server.take_event().is_some() {}
    }
    for player in &players {
        assert_eq!(player.session.as_ref().unwrap().phase(), Phase::Finished);
    }
    assert_eq!(viewer.frames(), players[0].fed.frames);
}

fn digest(meeting: Meeting) -> u64 {
    let trace = Trace::default();
    for seed in 0..6 {
        play(&trace, meeting, seed);
    }
    trace.digest()
}

#[test]
fn a_direct_match_sends_what_was_recorded() {
    assert_eq!(digest(Meeting::Direct), 15085193706473207658);
}

#[test]
fn two_hosts_that_dial_each_other_send_what_was_recorded() {
    assert_eq!(digest(Meeting::BothDial), 17299430409326065210);
}

#[test]
fn a_refereed_match_in_a_room_sends_what_was_recorded() {
    assert_eq!(digest(Meeting::InRoom), 18115468640231576646);
}
