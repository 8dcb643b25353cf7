//! Looks up a host's name without holding up the game.

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::Address;
use crate::address::unicast;

/// A name's addresses. The system's resolver blocks, so it runs on a thread of its own, and dropping
/// this abandons the answer.
pub(crate) enum DnsLookup {
    Known(Vec<SocketAddr>),
    Pending(Receiver<Vec<SocketAddr>>),
}

impl DnsLookup {
    pub(crate) fn start(address: &Address) -> Self {
        match address.clone() {
            Address::Numeric(address) => Self::Known(vec![address]),
            Address::Named(name, port) => Self::spawn(move || {
                (name, port).to_socket_addrs().map(Iterator::collect).unwrap_or_default()
            }),
        }
    }

    pub(crate) fn spawn(resolve: impl FnOnce() -> Vec<SocketAddr> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // If no thread can start, the sender is dropped, which reads as a name with no addresses.
        _ = std::thread::Builder::new().name("dns".into()).spawn(move || sender.send(resolve()));
        Self::Pending(receiver)
    }

    /// The addresses, once the answer is in. There may be none.
    pub(crate) fn poll(&self) -> Option<Vec<SocketAddr>> {
        let receiver = match self {
            Self::Known(addresses) => return Some(addresses.clone()),
            Self::Pending(receiver) => receiver,
        };
        match receiver.try_recv() {
            Ok(addresses) => {
                Some(addresses.into_iter().filter_map(|address| unicast(address).ok()).collect())
            }
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Vec::new()),
        }
    }

    /// The same, but once it `is_late` no answer counts as no addresses.
    pub(crate) fn poll_or_give_up(&self, is_late: bool) -> Option<Vec<SocketAddr>> {
        self.poll().or(is_late.then(Vec::new))
    }
}
