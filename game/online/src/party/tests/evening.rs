//! A host, its members and a server on one simulated network, each behind a router of its own.

use std::net::SocketAddr;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, Mutex};

use hindsight_data::Library;
use hindsight_netcode::{
    MAX_DATAGRAM_BYTES, MuxTransport, Server, SimulatedNetwork, SimulatedSocket, Transport,
};
use hindsight_sim::{Input, Outcome};

use super::*;
use crate::referee::GameReferee;
use crate::version::GAME_NAME;
use crate::{Host, Limits, MatchResult, SpectatorClient};

#[derive(Default)]
pub(super) struct Router {
    /// If it is set, nothing passes to or from any other address.
    pub(super) only: Option<Vec<SocketAddr>>,
    pub(super) sent_bytes: usize,
    pub(super) sent_packets: usize,
    /// The part of `sent_bytes` that was for an opponent, by whatever route.
    pub(super) sent_to_opponent: usize,
}

impl Router {
    fn passes(&self, address: SocketAddr) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&address))
    }
}

struct Routed(SimulatedSocket, Arc<Mutex<Router>>);

impl Transport for Routed {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        let mut router = self.1.lock().unwrap();
        router.sent_bytes += datagram.len() + hindsight_netcode::FRAMING_BYTES;
        router.sent_packets += 1;
        if super::traffic::is_for_opponent(datagram) {
            router.sent_to_opponent += datagram.len() + hindsight_netcode::FRAMING_BYTES;
        }
        if router.passes(to) {
            self.0.send(now, to, datagram);
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let router = self.1.lock().unwrap();
        std::iter::from_fn(|| self.0.receive(now, buffer)).find(|&(_, from)| router.passes(from))
    }

    fn last_wait(&self) -> Duration {
        self.0.last_wait()
    }
}

pub(super) struct Game {
    pub(super) party: Party,
    pub(super) router: Arc<Mutex<Router>>,
    /// It is not run until then, as if its computer slept.
    pub(super) wakes_at: Duration,
    pub(super) notices: Vec<String>,
}

/// Games are found by their players' names, as they gave them. The host's is the first.
pub(super) struct Evening {
    pub(super) network: SimulatedNetwork,
    pub(super) library: Arc<Library>,
    pub(super) server: Option<Server<GameReferee>>,
    server_socket: SimulatedSocket,
    pub(super) host_address: SocketAddr,
    pub(super) games: Vec<Game>,
    pub(super) spectators: Vec<SpectatorClient>,
    pub(super) step: Duration,
    pub(super) now: Duration,
    seed: u64,
}

impl Evening {
    pub(super) fn new(seed: u64, link: Conditions, rules: PartyRules, host: PeerSettings) -> Self {
        Self::with_data(seed, link, rules, host, hindsight_data::shipped())
    }

    /// Only the host has `library`.
    pub(super) fn with_data(
        seed: u64,
        link: Conditions,
        rules: PartyRules,
        host: PeerSettings,
        library: Arc<Library>,
    ) -> Self {
        let network = SimulatedNetwork::new(seed, link);
        let server_socket = network.socket();
        let mut evening = Self {
            server: None,
            host_address: server_socket.address(),
            server_socket,
            network,
            library: hindsight_data::shipped(),
            games: Vec::new(),
            spectators: Vec::new(),
            step: Duration::from_millis(8),
            now: Duration::ZERO,
            seed,
        };
        evening.add(|socket| Party::host_on(library, host, rules, socket).unwrap());
        evening.host_address = evening.games[0].party.socket.address;
        evening
    }

    /// A host, and members who have joined it by its address in this order.
    pub(super) fn of(rules: PartyRules, players: impl IntoIterator<Item = PeerSettings>) -> Self {
        let mut players = players.into_iter();
        let mut evening = Self::new(1, lossy(), rules, players.next().unwrap());
        for player in players {
            evening.join_and_wait(player, evening.by_address());
        }
        evening
    }

    fn add(&mut self, open: impl FnOnce(Socket) -> Party) -> &mut Game {
        let (simulated, router) = (self.network.socket(), Arc::<Mutex<Router>>::default());
        let mut socket = Socket::simulated(&self.network, simulated.clone(), self.seed);
        socket.transport = MuxTransport::new(Routed(simulated, router.clone()));
        let party = open(socket);
        self.games.push(Game { party, router, wakes_at: Duration::ZERO, notices: Vec::new() });
        self.games.last_mut().unwrap()
    }

    pub(super) fn by_address(&self) -> Destination {
        Destination::Host(Address::Numeric(self.host_address))
    }

    pub(super) fn by_room(&self) -> Destination {
        Destination::room(&self.server_address().to_string(), "DOJO").unwrap()
    }

    pub(super) fn server_address(&self) -> SocketAddr {
        self.server_socket.address()
    }

    pub(super) fn open_room(&mut self) {
        let referee = GameReferee::new(self.library.clone(), false);
        self.server = Some(Server::new(GAME_NAME, [1; 16], Limits::default(), referee));
        self.reopen_room();
    }

    /// The host asks for its room, with a token as if from a seat file.
    pub(super) fn reopen_room(&mut self) {
        let server = Address::Numeric(self.server_address());
        let mut options = hindsight_netcode::RoomOptions::default();
        options.code = "DOJO".parse().ok();
        options.rejoin_token = Some([3; 8]);
        self.games[0].party.open_room(server.clone(), None, true, false);
        self.games[0].party.stage = Stage::Resolving(Resolver::for_new_room(&server, options));
        self.run_until(10.0, |evening| evening.games[0].party.room().is_some());
    }

    pub(super) fn join(&mut self, settings: PeerSettings, destination: Destination) -> &mut Game {
        let library = self.library.clone();
        self.add(|socket| Party::open(library, settings, socket, Some(destination)).unwrap())
    }

    /// Waits until the newcomer has been let in or turned away.
    #[track_caller]
    pub(super) fn join_and_wait(&mut self, settings: PeerSettings, destination: Destination) {
        self.join(settings, destination);
        self.run_until(10.0, |evening| {
            let party = &evening.games.last().unwrap().party;
            party.state().is_some() || party.activity() == Activity::Ended
        });
    }

    pub(super) fn add_spectator(&mut self, destination: Destination) {
        self.add_spectator_with(PeerSettings::default(), destination);
    }

    pub(super) fn add_spectator_with(&mut self, settings: PeerSettings, destination: Destination) {
        let socket = Socket::simulated(&self.network, self.network.socket(), self.seed);
        let library = self.library.clone();
        self.spectators.push(SpectatorClient::open(library, settings, socket, destination));
    }

    /// Takes a game away with no goodbye, and gives the token that it has left on disk.
    pub(super) fn crash(&mut self, name: &str) -> RejoinToken {
        self.games.remove(self.index_of(name)).party.token
    }

    /// The host's game is killed, and started again on the same address.
    pub(super) fn restart_host(&mut self, after_seconds: f64) {
        let old = self.games.remove(0).party;
        self.run(after_seconds);
        let mut socket = old.socket;
        socket.secret = [7; 16];
        socket.transport.room = None;
        let party = Party::host_on(
            old.sharing.own_library().clone(),
            old.settings,
            PartyRules::default(),
            socket,
        )
        .unwrap();
        let (router, wakes_at) = (Arc::default(), Duration::ZERO);
        self.games.insert(0, Game { party, router, wakes_at, notices: Vec::new() });
    }

    fn index_of(&self, name: &str) -> usize {
        self.games.iter().rposition(|game| game.party.settings.name == name).expect(name)
    }

    pub(super) fn game(&mut self, name: &str) -> &mut Game {
        let index = self.index_of(name);
        &mut self.games[index]
    }

    /// Lets nothing pass this player's router but what is to or from `addresses`.
    pub(super) fn restrict(&mut self, name: &str, addresses: &[SocketAddr]) {
        self.game(name).router.lock().unwrap().only = Some(addresses.to_vec());
    }

    pub(super) fn advance(&mut self) {
        self.now += self.step;
        self.network.set_time(self.now);
        for game in self.games.iter_mut().filter(|game| self.now >= game.wakes_at) {
            game.party.update(self.now, |_| Input::NEUTRAL);
            game.party.cues();
            game.notices.extend(game.party.take_notice());
        }
        self.spectators.iter_mut().for_each(|spectator| spectator.update(self.now));
        if let Some(server) = &mut self.server {
            for _ in 0..3 {
                server.update(|| self.now, &mut self.server_socket);
                while server.take_event().is_some() {}
            }
        }
    }

    pub(super) fn run(&mut self, for_seconds: f64) {
        let end = self.now + seconds(for_seconds);
        while self.now < end {
            self.advance();
        }
    }

    /// Gives the seconds that it took.
    #[track_caller]
    pub(super) fn run_until(
        &mut self,
        within_seconds: f64,
        mut done: impl FnMut(&Self) -> bool,
    ) -> f64 {
        let began = self.now;
        while !done(self) {
            assert!(self.now < began + seconds(within_seconds), "{}", self.describe());
            self.advance();
        }
        (self.now - began).as_secs_f64()
    }

    /// Runs until the host has this many results.
    #[track_caller]
    pub(super) fn play(&mut self, matches: usize) {
        self.run_until(60.0 * matches as f64, |it| it.games[0].party.results().len() >= matches);
    }

    /// Runs until these two are a second into a match.
    #[track_caller]
    pub(super) fn reach_match(&mut self, players: [&str; 2]) -> f64 {
        self.run_until(120.0, |evening| {
            players.iter().all(|&name| {
                let playing = evening[name].peer().and_then(|peer| peer.set.playing());
                playing.is_some_and(|playing| playing.session.stats().confirmed >= 60)
            })
        })
    }

    /// The host leaves, and everyone runs to their end.
    #[track_caller]
    pub(super) fn close(&mut self) {
        self.games[0].party.leave();
        self.run_to_end();
    }

    #[track_caller]
    pub(super) fn run_to_end(&mut self) {
        self.run_until(300.0, |it| {
            it.games.iter().all(|it| it.party.activity() == Activity::Ended)
        });
    }

    pub(super) fn state(&self) -> &PartyState {
        self.games[0].party.state().unwrap()
    }

    pub(super) fn member(&self, name: &str) -> &Member {
        self.state().members.iter().find(|member| member.name == name).expect(name)
    }

    pub(super) fn queue(&self) -> Vec<&str> {
        let state = self.state();
        state.queue.iter().map(|&id| state.member(id).unwrap().name.as_str()).collect()
    }

    /// The host's results, each as "Ada > Bo", "Ada = Bo", or for no contest "Ada x Bo".
    pub(super) fn results(&self) -> Vec<String> {
        let describe = |result: &MatchResult| {
            let [p1, p2] = &result.players;
            match result.winner {
                Some(Outcome::Win(side)) => {
                    format!("{} > {}", result.players[side], result.players[side.other()])
                }
                Some(Outcome::Draw) => format!("{p1} = {p2}"),
                None => format!("{p1} x {p2}"),
            }
        };
        self.games[0].party.results().iter().map(describe).collect()
    }

    pub(super) fn chat_of(&self, name: &str) -> Vec<String> {
        self[name].chat().lines().map(ToString::to_string).collect()
    }

    pub(super) fn ending_of(&self, name: &str) -> (EndKind, &str) {
        let reason = self[name].disconnect_reason().expect(name);
        (reason.kind, &reason.sentence)
    }

    pub(super) fn describe(&self) -> String {
        let mut text = format!("seed {}, at {:?}: {:?}\n", self.seed, self.now, self.results());
        for Game { party, notices, .. } in &self.games {
            let (name, activity) = (&party.settings.name, party.activity());
            let peer = party.turn.as_ref().map(|turn| turn.peer.activity());
            let reason = party.disconnect_reason().map(|reason| &reason.sentence);
            text += &format!("{name}: {activity:?}, peer {peer:?}, {reason:?}, {notices:?}\n");
        }
        let chat: Vec<_> = self.games[0].party.chat().lines().map(ToString::to_string).collect();
        text + &format!("{:?}\n{chat:?}", self.games[0].party.state())
    }
}

impl Index<&str> for Evening {
    type Output = Party;

    fn index(&self, name: &str) -> &Party {
        &self.games[self.index_of(name)].party
    }
}

impl IndexMut<&str> for Evening {
    fn index_mut(&mut self, name: &str) -> &mut Party {
        &mut self.game(name).party
    }
}
