//! Carries the datagrams of two paired members: directly where that works, or else through a relay.
//!
//! The routes are measured and chosen as in a room, by the same probes. The pair's connection sends
//! and receives on a [`PairSocket`], and so knows nothing of routes, or of the party on its socket.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::drop_reason::DropReason;
use crate::link::lock;
use crate::rooms::{Path, Prober};
use crate::wire::Datagram;
use crate::wire::kind::{CONTROL, HANDSHAKE, MATCH, PARTY_PROBE, PARTY_RELAY};
use crate::{MAX_DATAGRAM_BYTES, Player, Routes, Transport};

/// Both queues are emptied on every pass, so only a flood comes near this.
const MAX_QUEUED: usize = 256;

#[derive(Default)]
struct Queues {
    /// Each datagram, with how long it had waited in the real socket.
    incoming: VecDeque<(Datagram, Duration)>,
    outgoing: VecDeque<Datagram>,
}

/// The transport of a pair's connection. All that it sends goes to the opponent.
pub struct PairSocket {
    queues: Arc<Mutex<Queues>>,
    last_wait: Duration,
}

impl PairSocket {
    /// The opponent's address, whatever the route. Like a seat's, it is one that no real peer can have.
    pub const OPPONENT: SocketAddr =
        SocketAddr::new(IpAddr::V6(Ipv6Addr::new(0x100, 0, 0, 0, 0, 0, 1, 0)), 1);
}

impl Transport for PairSocket {
    fn send(&mut self, _: Duration, to: SocketAddr, datagram: &[u8]) {
        let outgoing = &mut lock(&self.queues).outgoing;
        match Datagram::try_from(datagram) {
            Ok(datagram) if outgoing.len() < MAX_QUEUED => outgoing.push_back(datagram),
            Ok(_) => DropReason::RateLimited.log_outgoing("pair", to),
            Err(_) => DropReason::TooLong.log_outgoing("pair", to),
        }
    }

    fn receive(
        &mut self,
        _: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let (datagram, wait) = lock(&self.queues).incoming.pop_front()?;
        self.last_wait = wait;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), Self::OPPONENT))
    }

    fn last_wait(&self) -> Duration {
        self.last_wait
    }
}

/// One player's side of the routes between a pair. On each pass, offer it the datagrams that nobody
/// else has taken, run the connection, and call [`Self::send`].
pub struct PairRoute {
    queues: Arc<Mutex<Queues>>,
    prober: Prober,
    relay: Option<SocketAddr>,
}

impl PairRoute {
    /// `key` is a secret that both players have. The first of `candidates` should be the opponent's
    /// public address, and up to three more are probed for a few seconds.
    pub fn new(
        now: Duration,
        player: Player,
        key: [u8; 16],
        candidates: &[SocketAddr],
    ) -> (Self, PairSocket) {
        let queues = Arc::<Mutex<Queues>>::default();
        let socket = PairSocket { queues: Arc::clone(&queues), last_wait: Duration::ZERO };
        let prober =
            Prober::new(now, PARTY_PROBE, player == Player::One, key, candidates.iter().copied());
        (Self { queues, prober, relay: None }, socket)
    }

    /// Says where relayed datagrams go to and come from: the party's host, or the opponent's own seat
    /// in a room. An address can change, so say it on every pass.
    pub fn set_relay(&mut self, relay: Option<SocketAddr>) {
        self.relay = relay;
    }

    /// Takes in a datagram that `transport` has just given.
    pub fn handle(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
    ) {
        let handled = match datagram {
            [PARTY_RELAY, inner @ ..] if Some(from) == self.relay => {
                self.handle_from(now, transport, Path::Relay, inner)
            }
            [PARTY_RELAY, ..] => Err(DropReason::NotPaired),
            _ => self.handle_from(now, transport, Path::Direct(from), datagram),
        };
        if let Err(reason) = handled {
            reason.log("pair", from);
        }
    }

    fn handle_from(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        path: Path,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        match (*datagram.first().ok_or(DropReason::Truncated)?, path) {
            (PARTY_PROBE, _) => {
                if let Some(pong) = self.prober.handle(now, path, datagram)? {
                    send_by_path(now, transport, self.relay, path, &pong);
                }
                Ok(())
            }
            (HANDSHAKE, _) if !self.has_met_opponent() => Err(DropReason::NotIntroduced),
            // A handshake that comes directly is a stranger's, who is looking for a game.
            (HANDSHAKE, Path::Relay) | (CONTROL | MATCH.., _) => {
                let incoming = &mut lock(&self.queues).incoming;
                if incoming.len() >= MAX_QUEUED {
                    return Err(DropReason::RateLimited);
                }
                let datagram = Datagram::try_from(datagram).map_err(|_| DropReason::TooLong)?;
                incoming.push_back((datagram, transport.last_wait()));
                Ok(())
            }
            _ => Err(DropReason::UnknownKind),
        }
    }

    /// Sends the probes that are due, and all that the pair's connection has sent since the last call.
    pub fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let relay = self.relay;
        self.prober.update(now, |path, ping| send_by_path(now, transport, relay, path, ping));
        let chosen = self.prober.path();
        if let Path::Direct(address) = chosen {
            transport.trust(now, address);
        }
        for datagram in lock(&self.queues).outgoing.drain(..) {
            if datagram.first() == Some(&HANDSHAKE) && !self.has_met_opponent() {
                continue;
            }
            let path = if datagram.first() == Some(&HANDSHAKE) { Path::Relay } else { chosen };
            send_by_path(now, transport, relay, path, &datagram);
        }
    }

    /// Until the opponent has answered a probe, it may still have its last turn's connection, which would
    /// refuse a handshake for good.
    fn has_met_opponent(&self) -> bool {
        self.prober.routes.relay_ms.is_some()
    }

    /// The route in use, and the round trip of each one that works.
    pub fn routes(&self) -> Routes {
        self.prober.routes
    }
}

fn send_by_path(
    now: Duration,
    transport: &mut (impl Transport + ?Sized),
    relay: Option<SocketAddr>,
    path: Path,
    datagram: &[u8],
) {
    match (path, relay) {
        (Path::Direct(address), _) => transport.send(now, address, datagram),
        // Nothing depends on which way a match's packet came, so it goes without the relay's byte.
        (Path::Relay, Some(relay)) if matches!(datagram.first(), Some(MATCH..)) => {
            transport.send(now, relay, datagram);
        }
        (Path::Relay, Some(relay)) => {
            let mut relayed = Datagram::from_iter([PARTY_RELAY]);
            match relayed.try_extend_from_slice(datagram) {
                Ok(()) => transport.send(now, relay, &relayed),
                Err(_) => DropReason::TooLong.log_outgoing("pair", relay),
            }
        }
        (Path::Relay, None) => DropReason::NoRoute.log_outgoing("pair", PairSocket::OPPONENT),
    }
}
