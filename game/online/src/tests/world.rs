//! Any number of players and spectators, and a server, on one simulated network.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Mutex;

use hindsight_netcode::{MAX_DATAGRAM_BYTES, MuxTransport, Server, Transport};

use super::*;
use crate::{referee::GameReferee, server::log_line, version::GAME_NAME};

/// What stands between one socket and the network.
#[derive(Default)]
pub(super) struct Router {
    /// Lets in only those to whom something has been sent.
    pub(super) is_closed: bool,
    /// Nothing passes, except to and from the server.
    pub(super) is_strict: bool,
    /// Added to what is sent to anyone but the server.
    pub(super) detour: Duration,
    /// All that has been sent to the server.
    pub(super) told_server: Vec<u8>,
    pub(super) sent_bytes: usize,
    contacted: Vec<SocketAddr>,
    delayed: VecDeque<(Duration, SocketAddr, Vec<u8>)>,
}

struct Routed {
    socket: SimulatedSocket,
    server: SocketAddr,
    router: Arc<Mutex<Router>>,
}

impl Transport for Routed {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        let router = &mut *self.router.lock().unwrap();
        router.sent_bytes += datagram.len();
        if !router.contacted.contains(&to) {
            router.contacted.push(to);
        }
        if to == self.server {
            router.told_server.extend(datagram);
            self.socket.send(now, to, datagram);
        } else if !router.is_strict {
            router.delayed.push_back((now + router.detour, to, datagram.to_vec()));
        }
        while let Some((_, to, datagram)) = router.delayed.pop_front_if(|(due, ..)| *due <= now) {
            self.socket.send(now, to, &datagram);
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let router = self.router.lock().unwrap();
        let is_welcome = |from| {
            from == self.server
                || (!router.is_strict && (!router.is_closed || router.contacted.contains(&from)))
        };
        std::iter::from_fn(|| self.socket.receive(now, buffer)).find(|&(_, from)| is_welcome(from))
    }
}

pub(super) struct World {
    pub(super) network: SimulatedNetwork,
    /// The data of the players and spectators who are added.
    pub(super) library: Arc<Library>,
    pub(super) server: Option<Server<GameReferee>>,
    server_socket: SimulatedSocket,
    pub(super) rulings: Vec<String>,
    pub(super) peers: Vec<Peer>,
    routers: Vec<Arc<Mutex<Router>>>,
    sockets: Vec<SimulatedSocket>,
    pub(super) spectators: Vec<SpectatorClient>,
    seed: u64,
    pub(super) now: Duration,
}

impl World {
    pub(super) fn new(seed: u64, link: Conditions) -> Self {
        let network = SimulatedNetwork::new(seed, link);
        Self {
            server: Some(Self::server_with(library())),
            server_socket: network.socket(),
            network,
            library: library(),
            rulings: Vec::new(),
            peers: Vec::new(),
            routers: Vec::new(),
            sockets: Vec::new(),
            spectators: Vec::new(),
            seed,
            now: Duration::ZERO,
        }
    }

    pub(super) fn server_with(data: Arc<Library>) -> Server<GameReferee> {
        Server::new(GAME_NAME, [1; 16], Limits::default(), GameReferee::new(data, false))
    }

    pub(super) fn add_peer(
        &mut self,
        settings: PeerSettings,
        destination: Option<Destination>,
    ) -> &mut Peer {
        self.add_peer_on(self.network.socket(), settings, destination)
    }

    pub(super) fn add_peer_on(
        &mut self,
        simulated: SimulatedSocket,
        settings: PeerSettings,
        destination: Option<Destination>,
    ) -> &mut Peer {
        let mut socket = Socket::simulated(&self.network, simulated.clone(), self.seed);
        self.sockets.push(simulated.clone());
        let (server, router) = (self.server_socket.address(), Arc::<Mutex<Router>>::default());
        socket.transport =
            MuxTransport::new(Routed { socket: simulated, server, router: router.clone() });
        self.routers.push(router);
        self.peers.push(Peer::open(self.library.clone(), settings, socket, destination).unwrap());
        self.peers.last_mut().unwrap()
    }

    /// Takes a peer away with no goodbye, and gives its socket.
    pub(super) fn crash(&mut self, peer: usize) -> SimulatedSocket {
        if let Some(file) = self.peers.remove(peer).rejoin.file.take() {
            file.abandon();
        }
        self.routers.remove(peer);
        // A game that starts on the same socket has other secrets.
        self.seed += 1;
        self.sockets.remove(peer)
    }

    pub(super) fn server_address(&self) -> Address {
        Address::Numeric(self.server_socket.address())
    }

    pub(super) fn router(&self, peer: usize) -> std::sync::MutexGuard<'_, Router> {
        self.routers[peer].lock().unwrap()
    }

    pub(super) fn add_spectator(&mut self, settings: PeerSettings, destination: Destination) {
        let socket = Socket::simulated(&self.network, self.network.socket(), self.seed);
        self.spectators.push(SpectatorClient::open(
            self.library.clone(),
            settings,
            socket,
            destination,
        ));
    }

    /// The first peer, by its own address.
    pub(super) fn host(&self) -> Destination {
        Destination::Host(Address::Numeric(self.peers[0].local_address()))
    }

    pub(super) fn room(&self, code: &str) -> Destination {
        Destination::room(&self.server_socket.address().to_string(), code).unwrap()
    }

    /// Adds a host, and waits until it has the room DOJO.
    pub(super) fn open_room(&mut self, settings: PeerSettings, referee: bool) {
        let server = self.server_address();
        self.add_peer(settings, None).open_room(server, "Dojo".parse().ok(), false, referee);
        self.run_until(10.0, |world| {
            world.peers.last().unwrap().activity() != Activity::Connecting
        });
    }

    pub(super) fn step(&mut self) {
        self.now += STEP;
        self.network.set_time(self.now);
        self.peers.iter_mut().for_each(|peer| peer.update(self.now, || Input::NEUTRAL));
        self.spectators.iter_mut().for_each(|spectator| spectator.update(self.now));
        let Some(server) = &mut self.server else { return };
        server.update(|| self.now, &mut self.server_socket);
        while let Some(event) = server.take_event() {
            if let LogLine::Ruling(line) = log_line(event) {
                self.rulings.push(line);
            }
        }
    }

    pub(super) fn run(&mut self, for_seconds: f64) {
        let end = self.now + seconds(for_seconds);
        self.run_until(for_seconds + 1.0, |world| world.now >= end);
    }

    #[track_caller]
    pub(super) fn run_until(&mut self, within_seconds: f64, mut done: impl FnMut(&Self) -> bool) {
        let end = self.now + seconds(within_seconds);
        while !done(self) {
            assert!(self.now < end, "{:#?}", self.states());
            self.step();
        }
    }

    #[track_caller]
    pub(super) fn reach_frame(&mut self, frame: u32) {
        self.run_until(600.0, |world| world.peers[0].session_stats().confirmed >= frame);
    }

    fn states(&self) -> Vec<(Activity, Option<&DisconnectReason>)> {
        let peers = self.peers.iter().map(|each| (each.activity(), each.disconnect_reason()));
        peers
            .chain(self.spectators.iter().map(|each| (each.activity(), each.disconnect_reason())))
            .collect()
    }

    /// Runs until everyone has ended, and gives how: the players first.
    #[track_caller]
    pub(super) fn end_kinds(&mut self) -> Vec<EndKind> {
        self.run_until(120.0, |world| {
            world.states().iter().all(|(activity, _)| *activity == Activity::Ended)
        });
        self.states().iter().map(|(_, reason)| reason.unwrap().kind).collect()
    }
}

/// What every player and spectator of a match must agree on.
pub(super) fn outcomes(results: &[MatchResult]) -> Vec<(u32, Option<&'static str>, u64)> {
    results.iter().map(|result| (result.frames, result.winner_name(), result.checksum)).collect()
}

pub(super) fn with_password(password: &str, settings: PeerSettings) -> PeerSettings {
    PeerSettings { password: password.into(), ..settings }
}

/// Players who stand still for a round of this many seconds.
pub(super) fn idler(round_seconds: u16) -> PeerSettings {
    PeerSettings { bot: None, options: Some(short_match(round_seconds)), ..bot(1) }
}
