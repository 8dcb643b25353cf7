//! Any number of players and spectators, and a server, on one simulated network.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Mutex;

use hindsight_netcode::{MAX_DATAGRAM_BYTES, Server, Switchboard, Transport};

use super::*;
use crate::{line::GAME_NAME, referee::Judge, server::log_line};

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

pub(super) struct Crowd {
    pub(super) network: SimulatedNetwork,
    pub(super) server: Option<Server<Judge>>,
    server_socket: SimulatedSocket,
    pub(super) rulings: Vec<String>,
    pub(super) peers: Vec<Peer>,
    routers: Vec<Arc<Mutex<Router>>>,
    pub(super) onlookers: Vec<Onlooker>,
    seed: u64,
    pub(super) now: Duration,
}

impl Crowd {
    pub(super) fn new(seed: u64, link: Conditions) -> Self {
        let network = SimulatedNetwork::new(seed, link);
        Self {
            server: Some(Self::server_with(library())),
            server_socket: network.socket(),
            network,
            rulings: Vec::new(),
            peers: Vec::new(),
            routers: Vec::new(),
            onlookers: Vec::new(),
            seed,
            now: Duration::ZERO,
        }
    }

    pub(super) fn server_with(data: Arc<Library>) -> Server<Judge> {
        Server::new(GAME_NAME, [1; 16], Limits::default(), Judge::new(data))
    }

    pub(super) fn add_peer(
        &mut self,
        settings: PeerSettings,
        destination: Option<Destination>,
    ) -> &mut Peer {
        let socket = self.network.socket();
        let mut line = Line::simulated(&self.network, socket.clone(), self.seed);
        let (server, router) = (self.server_socket.address(), Arc::<Mutex<Router>>::default());
        line.board = Switchboard::new(Routed { socket, server, router: router.clone() });
        self.routers.push(router);
        self.peers.push(Peer::open(library(), settings, line, destination).unwrap());
        self.peers.last_mut().unwrap()
    }

    pub(super) fn router(&self, peer: usize) -> std::sync::MutexGuard<'_, Router> {
        self.routers[peer].lock().unwrap()
    }

    pub(super) fn add_onlooker(&mut self, settings: PeerSettings, destination: Destination) {
        let line = Line::simulated(&self.network, self.network.socket(), self.seed);
        self.onlookers.push(Onlooker::open(library(), settings, line, destination));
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
        let server = Address::Numeric(self.server_socket.address());
        self.add_peer(settings, None).open_room(server, "Dojo".parse().ok(), false, referee);
        self.run_until(10.0, |crowd| {
            crowd.peers.last().unwrap().activity() != Activity::Connecting
        });
    }

    pub(super) fn step(&mut self) {
        self.now += STEP;
        self.network.set_time(self.now);
        self.peers.iter_mut().for_each(|peer| peer.update(self.now, || Input::NEUTRAL));
        self.onlookers.iter_mut().for_each(|onlooker| onlooker.update(self.now));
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
        self.run_until(for_seconds + 1.0, |crowd| crowd.now >= end);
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
        self.run_until(600.0, |crowd| crowd.peers[0].session_stats().confirmed >= frame);
    }

    fn states(&self) -> Vec<(Activity, Option<&Ending>)> {
        let peers = self.peers.iter().map(|it| (it.activity(), it.ending()));
        peers.chain(self.onlookers.iter().map(|it| (it.activity(), it.ending()))).collect()
    }

    /// Runs until everyone has ended, and gives how: the players first.
    #[track_caller]
    pub(super) fn endings(&mut self) -> Vec<EndKind> {
        self.run_until(120.0, |crowd| crowd.states().iter().all(|(it, _)| *it == Activity::Ended));
        self.states().iter().map(|(_, ending)| ending.unwrap().kind).collect()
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
