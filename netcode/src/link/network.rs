//! A network in memory, on a clock that its owner moves.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::lane::{Direction, Lane};
use super::{Conditions, LinkControl, lock};
use crate::{MAX_DATAGRAM_BYTES, Transport};

struct Node {
    address: SocketAddr,
    inbox: Lane,
}

/// Any number of sockets with the same conditions between them. The first made is the "first side".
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

    /// Adds a socket, at an address of the range kept for documentation.
    pub fn socket(&self) -> SimulatedSocket {
        let mut nodes = lock(&self.nodes);
        let index = nodes.len();
        let direction = if index == 0 { Direction::In } else { Direction::Out };
        let address =
            (Ipv4Addr::new(192, 0, 2, (index % 254) as u8 + 1), 7474 + (index / 254) as u16).into();
        nodes.push(Node { address, inbox: Lane::new(direction, self.seed, index as u64) });
        SimulatedSocket { network: self.clone(), index }
    }

    /// Moves the network's clock. Sockets go by this one, so each peer's own may drift.
    pub fn set_time(&self, now: Duration) {
        lock(&self.control.0).now = now;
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

    /// Moves to another port, as when a router forgets a mapping. The old one goes dead.
    pub fn rebind(&self) {
        let address = &mut lock(&self.network.nodes)[self.index].address;
        address.set_port(address.port().wrapping_add(1009));
    }
}

impl Transport for SimulatedSocket {
    fn send(&mut self, _: Duration, to: SocketAddr, datagram: &[u8]) {
        let mut nodes = lock(&self.network.nodes);
        let from = nodes[self.index].address;
        if let Some(node) = nodes.iter_mut().find(|node| node.address == to) {
            node.inbox.push(&lock(&self.network.control.0), from, datagram);
        }
    }

    fn receive(
        &mut self,
        _: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        lock(&self.network.nodes)[self.index].inbox.pop(lock(&self.network.control.0).now, buffer)
    }
}
