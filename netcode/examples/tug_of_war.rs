//! Rollback for a tiny game: two bots pull a rope across a 120 ms link that loses a tenth of its
//! packets. To play over real UDP, use `UdpTransport::bind` for the socket, the time since the
//! program began for `now`, and random bytes for the entropy. Nothing else changes.

use std::time::Duration;

use hindsight_netcode::{
    Conditions, Endpoint, EndpointConfig, Frame, Game, Phase, Session, SessionConfig,
    SimulatedNetwork, SimulatedSocket,
};

struct TugOfWar;

impl Game for TugOfWar {
    /// Where the knot is.
    type State = i32;
    /// How hard a player pulls.
    type Input = u8;

    fn advance(&mut self, _: Frame, knot: &mut i32, [left, right]: [u8; 2]) {
        *knot += i32::from(right) - i32::from(left);
    }

    fn checksum(&self, knot: &i32) -> u64 {
        *knot as u64
    }

    fn is_over(&self, knot: &i32) -> bool {
        knot.abs() >= 200
    }
}

struct Bot {
    /// This game has no lobby, so its lobby state is `()`.
    endpoint: Endpoint<()>,
    socket: SimulatedSocket,
    session: Session<TugOfWar>,
    strength: u32,
}

impl Bot {
    fn new(endpoint: Endpoint<()>, socket: SimulatedSocket, strength: u32) -> Self {
        let session = Session::new(SessionConfig::new(endpoint.player(), 0), 0);
        Self { endpoint, socket, session, strength }
    }

    /// One pass of the main loop.
    fn update(&mut self, now: Duration) {
        // The pull changes every ten frames, and the other side mispredicts each change.
        let pull = |frame: Frame, _knot: &i32| (frame / 10 % self.strength) as u8;
        self.endpoint.receive(now, &mut self.socket, Some(&mut self.session));
        self.session.advance(now, &mut TugOfWar, pull);
        self.endpoint.send(now, &mut self.socket, Some(&mut self.session));
        // A real game draws `self.session.state()` here.
    }
}

fn main() {
    let network = SimulatedNetwork::new(1, Conditions::new(120.0, 10.0, 10.0));
    let (host_socket, guest_socket) = (network.socket(), network.socket());
    let config = EndpointConfig::new("tug of war", 1);
    let host = Endpoint::host(config.clone(), [1; 16]);
    let guest = Endpoint::join(config, [2; 16], &[host_socket.address()]);
    let mut bots = [Bot::new(host, host_socket, 3), Bot::new(guest, guest_socket, 4)];

    let mut now = Duration::ZERO;
    while !bots.iter().all(|bot| bot.session.is_settled()) {
        now += Duration::from_millis(4);
        network.set_time(now);
        for bot in &mut bots {
            bot.update(now);
        }
    }

    for Bot { endpoint, session, .. } in &bots {
        assert_eq!(session.phase(), Phase::Finished);
        let stats = session.stats();
        println!(
            "{:?}: knot at {} after {} frames and {} rollbacks",
            endpoint.player(),
            session.state(),
            stats.confirmed,
            stats.rollbacks
        );
    }
}
