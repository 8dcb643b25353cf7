//! Rollback for a tiny game: two bots pull a rope across a 120 ms link that loses a tenth of its packets.
//!
//! To play over real UDP, use `UdpTransport::bind` for the socket, the time since the program
//! began for `now`, and random bytes for the entropy. Nothing else changes.

use std::time::Duration;

use hindsight_netcode::{
    Conditions, Endpoint, EndpointConfig, Frame, Game, Phase, Session, SessionConfig,
    SimulatedNetwork,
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

fn main() {
    let network = SimulatedNetwork::new(1, Conditions::new(120.0, 10.0, 10.0));
    let (host_socket, guest_socket) = (network.socket(), network.socket());
    let config = EndpointConfig::new("tug of war", 1);
    // This game has no lobby, so its lobby state is `()`.
    let host = Endpoint::<()>::host(config.clone(), [1; 16]);
    let guest = Endpoint::<()>::join(config, [2; 16], &[host_socket.address()]);
    let mut players =
        [(host, host_socket, 3), (guest, guest_socket, 4)].map(|(endpoint, socket, moods)| {
            let session = Session::new(SessionConfig::new(endpoint.player(), 0), 0);
            (endpoint, socket, session, moods)
        });

    let mut now = Duration::ZERO;
    while !players.iter().all(|(_, _, session, _)| session.is_settled()) {
        now += Duration::from_millis(4);
        network.set_time(now);
        for (endpoint, socket, session, moods) in &mut players {
            endpoint.receive(now, socket, Some(session));
            session.advance(now, &mut TugOfWar, |frame, _knot| (frame / 10 % *moods) as u8);
            endpoint.send(now, socket, Some(session));
            // A real game draws `session.state()` here.
        }
    }

    for (endpoint, _, session, _) in &players {
        assert_eq!(session.phase(), Phase::Finished);
        let stats = session.stats();
        let (player, knot) = (endpoint.player(), session.state());
        println!(
            "{player:?}: knot at {knot} after {} frames and {} rollbacks",
            stats.confirmed, stats.rollbacks
        );
    }
}
