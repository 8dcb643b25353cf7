//! A network in memory, on a clock that its owner moves.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::delay_queue::DelayQueue;
use super::{Conditions, Direction, LinkControl, lock};
use crate::{MAX_DATAGRAM_BYTES, Transport};

/// Sockets are at 192.0.2.1 to 192.0.2.254, which are reserved for documentation. When those run
/// out they are used again, with the next port.
const ADDRESSES: usize = 254;
const FIRST_PORT: u16 = 7474;
/// How far `rebind` moves a port. It is odd, so every port comes up before one repeats.
const REBIND_STEP: u16 = 1009;

struct Node {
    address: SocketAddr,
    inbox: DelayQueue,
}

/// Any number of sockets with the same conditions between them. The first one made is the link's
/// first side, which matters for asymmetry and a lag switch.
///
/// ```
/// use std::time::Duration;
/// use hindsight_netcode::{Conditions, MAX_DATAGRAM_BYTES, SimulatedNetwork, Transport};
///
/// // A round trip of 100 ms, with no jitter and no loss.
/// let network = SimulatedNetwork::new(1, Conditions::new(100.0, 0.0, 0.0));
/// let (mut ann, mut bob) = (network.socket(), network.socket());
/// ann.send(Duration::ZERO, bob.address(), b"hello");
///
/// let mut buffer = [0; MAX_DATAGRAM_BYTES];
/// for (ms, expected) in [(49, None), (50, Some((5, ann.address())))] {
///     let now = Duration::from_millis(ms);
///     network.set_time(now);
///     assert_eq!(bob.receive(now, &mut buffer), expected);
/// }
/// ```
#[derive(Clone)]
pub struct SimulatedNetwork {
    seed: u64,
    control: LinkControl,
    nodes: Arc<Mutex<Vec<Node>>>,
}

impl SimulatedNetwork {
    /// A network with no sockets, at time zero.
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self { seed, control: LinkControl::new(conditions), nodes: Arc::default() }
    }

    /// Adds a socket, at an address of its own.
    pub fn socket(&self) -> SimulatedSocket {
        let mut nodes = lock(&self.nodes);
        let index = nodes.len();
        let direction = if index == 0 { Direction::Incoming } else { Direction::Outgoing };
        let ip = Ipv4Addr::new(192, 0, 2, (index % ADDRESSES) as u8 + 1);
        let address = SocketAddr::from((ip, FIRST_PORT + (index / ADDRESSES) as u16));
        nodes.push(Node { address, inbox: DelayQueue::new(direction, self.seed, index as u64) });
        SimulatedSocket { network: self.clone(), index }
    }

    /// Moves the network's clock. Its sockets ignore the time that they are given, so a test may let
    /// each peer's own clock drift.
    pub fn set_time(&self, now: Duration) {
        self.control.state().now = now;
    }

    /// Changes the conditions and causes faults.
    pub fn control(&self) -> &LinkControl {
        &self.control
    }
}

/// A socket of a [`SimulatedNetwork`]. Clones are the same socket.
#[derive(Clone)]
pub struct SimulatedSocket {
    network: SimulatedNetwork,
    index: usize,
}

impl SimulatedSocket {
    /// Where others reach this socket.
    pub fn address(&self) -> SocketAddr {
        lock(&self.network.nodes)[self.index].address
    }

    /// Moves to another port, as when a NAT forgets a mapping. Nothing arrives at the old one.
    pub fn rebind(&self) {
        let address = &mut lock(&self.network.nodes)[self.index].address;
        address.set_port(address.port().wrapping_add(REBIND_STEP));
    }
}

impl Transport for SimulatedSocket {
    fn send(&mut self, _: Duration, to: SocketAddr, datagram: &[u8]) {
        let mut nodes = lock(&self.network.nodes);
        let from = nodes[self.index].address;
        if let Some(node) = nodes.iter_mut().find(|node| node.address == to) {
            node.inbox.push(&self.network.control.state(), from, datagram);
        }
    }

    fn receive(
        &mut self,
        _: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        lock(&self.network.nodes)[self.index].inbox.pop(self.network.control.state().now, buffer)
    }

    fn last_wait(&self) -> Duration {
        lock(&self.network.nodes)[self.index].inbox.last_wait
    }
}
