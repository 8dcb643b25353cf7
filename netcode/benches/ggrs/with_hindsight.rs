//! This crate, with its encoding and its MACs inside the measured time.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;
use hindsight_netcode::*;

use crate::harness::{self, Counts, INPUT_DELAY, MAX_ROLLBACK, Peer};

struct Hashing;

impl Game for Hashing {
    type State = u64;
    type Input = u8;

    fn advance(&mut self, _: Frame, state: &mut u64, inputs: [u8; 2]) {
        harness::step(state, inputs);
    }

    fn checksum(&self, state: &u64) -> u64 {
        *state
    }
}

type Queue = VecDeque<(SocketAddr, ArrayVec<u8, 64>)>;

/// Stands in for the socket, so that the simulated link's work is not measured.
struct MemorySocket {
    incoming: Queue,
    outgoing: Queue,
}

impl Transport for MemorySocket {
    fn send(&mut self, _: Duration, to: SocketAddr, datagram: &[u8]) {
        self.outgoing.push_back((to, datagram.try_into().unwrap()));
    }

    fn receive(
        &mut self,
        _: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let (from, datagram) = self.incoming.pop_front()?;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), from))
    }
}

pub(crate) struct HindsightPeer {
    endpoint: Endpoint<()>,
    session: Session<Hashing>,
    socket: SimulatedSocket,
    memory_socket: MemorySocket,
    inputs: Vec<u8>,
}

impl Peer for HindsightPeer {
    fn new(player: usize, sockets: &[SimulatedSocket; 2], inputs: Vec<u8>) -> Self {
        let config = EndpointConfig::new("benchmark", 1);
        let endpoint = match player {
            0 => Endpoint::host(config, [1; 16]),
            _ => Endpoint::join(config, [2; 16], &[sockets[0].address()]),
        };
        let mut session = Session::new(SessionConfig::new(endpoint.player(), 0), 0);
        session.set_limits(INPUT_DELAY, MAX_ROLLBACK);
        let memory_socket =
            MemorySocket { incoming: Queue::with_capacity(64), outgoing: Queue::with_capacity(64) };
        Self { endpoint, session, socket: sockets[player].clone(), memory_socket, inputs }
    }

    fn update(&mut self, now: Duration, counts: &mut Counts) {
        let Self { endpoint, session, socket, memory_socket, inputs } = self;
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        while let Some((length, from)) = socket.receive(now, &mut buffer) {
            memory_socket.incoming.push_back((from, buffer[..length].try_into().unwrap()));
        }
        counts.meter.measure(|| {
            endpoint.receive(now, memory_socket, Some(session));
            session.advance(now, &mut Hashing, |frame, _| inputs[frame as usize]);
            endpoint.send(now, memory_socket, Some(session));
        });
        for (to, datagram) in memory_socket.outgoing.drain(..) {
            counts.packets += 1;
            counts.bytes += (datagram.len() + FRAMING_BYTES) as u64;
            socket.send(now, to, &datagram);
        }
        assert!(!matches!(session.phase(), Phase::Desynced { .. }));
        let stats = session.stats();
        counts.frames = stats.simulated.into();
        counts.rollbacks = stats.rollbacks;
        counts.rollback_frames = stats.rollback_frames;
        counts.stalled_frames = stats.stalled_frames;
    }

    fn is_running(&self) -> bool {
        self.session.phase() == Phase::Running
    }
}
