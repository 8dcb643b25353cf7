//! Lets a thread sleep until a datagram arrives, so that a main loop need not poll.

use std::io;
use std::net::UdpSocket;
use std::sync::Arc;
use std::time::Duration;

use polling::{Event, Events, Poller};

/// A poller has only the one socket, so any key would do.
const KEY: usize = 0;

/// Waits for a [`UdpTransport`](super::UdpTransport), without borrowing it. Clones are the same waiter.
#[derive(Clone, Debug)]
pub struct Waiter(Arc<Poller>);

impl Waiter {
    /// The caller must call [`Self::unregister`] before it closes `socket`.
    pub(super) fn register(socket: &UdpSocket) -> io::Result<Self> {
        let poller = Poller::new()?;
        // SAFETY: the only caller is `Socket`, which unregisters when it is dropped.
        #[expect(unsafe_code, reason = "a poller cannot check that its socket outlives it")]
        unsafe {
            poller.add(socket, Event::readable(KEY))?;
        }
        Ok(Self(Arc::new(poller)))
    }

    pub(super) fn unregister(&self, socket: &UdpSocket) {
        _ = self.0.delete(socket);
    }

    /// A socket wakes its waiter once, and again only after it has been read empty. So a loop that
    /// leaves datagrams unread for a while does not spin.
    pub(super) fn rearm(&self, socket: &UdpSocket) {
        _ = self.0.modify(socket, Event::readable(KEY));
    }

    /// Returns when a datagram has arrived, [`Self::wake`] has been called, or `timeout` has passed.
    pub fn wait(&self, timeout: Duration) {
        let mut events = Events::with_capacity(std::num::NonZeroUsize::MIN);
        if let Err(error) = self.0.wait(&mut events, Some(timeout)) {
            log::debug!("socket could not be waited for: {error}");
            std::thread::sleep(timeout);
        }
    }

    /// Ends the wait that is under way, or else the next one.
    pub fn wake(&self) {
        _ = self.0.notify();
    }
}
