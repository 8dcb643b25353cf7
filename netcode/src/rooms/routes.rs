//! Two players' probes of the direct route and the relay, and the choice between them.
//!
//! This is hole punching, much as in ICE. Each player pings every address of the other's, which
//! opens its own NAT to the other's pings. They keep probing for as long as they play, so either
//! route can take over when the other fails.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::message::{Introduction, MAX_LOCAL_ADDRESSES};
use crate::drop_reason::DropReason;
use crate::wire::{self, Datagram, Key, kind::PROBE};

/// For this long every address is probed, and often. Later only the likely ones are.
const DISCOVERY_TIME: Duration = Duration::from_secs(3);
const DISCOVERY_INTERVAL: Duration = Duration::from_millis(100);
const PROBE_INTERVAL: Duration = Duration::from_millis(500);
/// An opponent who has never been heard directly is probed directly only this often.
const UNHEARD_INTERVAL: Duration = Duration::from_secs(2);
/// A route that has not answered for this long, which is four probes, does not work.
const ROUTE_TIMEOUT: Duration = Duration::from_millis(2200);
/// Two routes are compared once each has answered this many times.
const MIN_SAMPLES: u32 = 4;
/// With no direct answer after this many from the relay, the match need not wait for one.
const MIN_RELAY_ONLY_SAMPLES: u32 = 10;
/// A round trip is a moving average over about this many samples.
const SMOOTHING_SAMPLES: u32 = 8;
/// The relay is taken when it is this much quicker, and kept while it is half as much quicker. The
/// gap between the two keeps the choice from flapping.
const RELAY_MARGIN_MS: f64 = 12.0;
/// How many of the addresses that the opponent's probes have come from are remembered.
const MAX_OBSERVED_ADDRESSES: usize = 8;
const MAX_CANDIDATES: usize = 1 + MAX_LOCAL_ADDRESSES;

/// A way to the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// Peer to peer.
    Direct,
    /// Through the server, or a party's host.
    Relay,
}

/// The route in use, and the round trip of each one that works.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Routes {
    /// The one that this side sends on.
    pub chosen: Route,
    /// The direct route's round trip.
    pub direct_ms: Option<f64>,
    /// The relay's round trip.
    pub relay_ms: Option<f64>,
    /// Whether both have been probed for long enough that a match need not wait for a better one.
    pub is_settled: bool,
}

/// Where a probe comes from, or goes to.
#[derive(Clone, Copy)]
pub(crate) enum Path {
    Direct(SocketAddr),
    Relay,
}

/// A pong returns its ping's time, so the pinger keeps no record of what it sent.
#[derive(Serialize, Deserialize)]
enum Probe {
    Ping { sent_micros: u64, chosen: Route },
    Pong { sent_micros: u64 },
}

/// One route's round trip.
#[derive(Default)]
struct RouteRtt {
    smoothed_ms: f64,
    samples: u32,
    /// When the newest ping that was answered was sent.
    newest_answered: Option<Duration>,
}

impl RouteRtt {
    fn add_sample(&mut self, now: Duration, sent_at: Duration) {
        let is_newest = self.newest_answered.is_none_or(|newest| sent_at > newest);
        if is_newest && sent_at <= now {
            self.newest_answered = Some(sent_at);
            self.samples = self.samples.saturating_add(1);
            let deviation = (now - sent_at).as_secs_f64() * 1000.0 - self.smoothed_ms;
            self.smoothed_ms += deviation / f64::from(self.samples.min(SMOOTHING_SAMPLES));
        }
    }

    /// The round trip, if the route works.
    fn current_ms(&self, now: Duration) -> Option<f64> {
        (now < self.newest_answered? + ROUTE_TIMEOUT).then_some(self.smoothed_ms)
    }
}

pub(crate) struct Prober {
    /// The first byte of its probes.
    kind: u8,
    is_host: bool,
    send_key: Key,
    pub(super) receive_key: Key,
    /// The opponent's public address, and then its local ones.
    candidates: ArrayVec<SocketAddr, MAX_CANDIDATES>,
    /// Where its probes have come from, oldest first.
    observed: ArrayVec<SocketAddr, MAX_OBSERVED_ADDRESSES>,
    /// The address that answers this side's pings.
    validated: Option<SocketAddr>,
    direct: RouteRtt,
    relay: RouteRtt,
    /// The route that the opponent uses. A guest follows the host's, so that both have the same.
    remote_choice: Route,
    /// The time in the ping that gave it, by the opponent's clock.
    remote_choice_micros: u64,
    started_at: Duration,
    probe_at: Duration,
    unheard_probe_at: Duration,
    pub(crate) routes: Routes,
}

impl Prober {
    pub(super) const UNMEASURED: Routes =
        Routes { chosen: Route::Relay, direct_ms: None, relay_ms: None, is_settled: false };

    pub(super) fn introduced(now: Duration, is_host: bool, introduction: Introduction) -> Self {
        let Introduction { key, public_address, local_addresses } = introduction;
        let candidates = [public_address].into_iter().chain(local_addresses.into_iter().flatten());
        Self::new(now, PROBE, is_host, key, candidates)
    }

    pub(crate) fn new(
        now: Duration,
        kind: u8,
        is_host: bool,
        key: [u8; 16],
        candidates: impl Iterator<Item = SocketAddr>,
    ) -> Self {
        let sender_key = |is_host: bool| Key(key).derive(&[&[is_host.into()]]);
        let candidates: ArrayVec<_, MAX_CANDIDATES> = candidates.take(MAX_CANDIDATES).collect();
        log::info!("route: Relay, and probing {candidates:?}: the opponent was introduced");
        Self {
            kind,
            is_host,
            send_key: sender_key(is_host),
            receive_key: sender_key(!is_host),
            candidates,
            observed: ArrayVec::new(),
            validated: None,
            direct: RouteRtt::default(),
            relay: RouteRtt::default(),
            remote_choice: Route::Direct,
            remote_choice_micros: 0,
            started_at: now,
            probe_at: now,
            unheard_probe_at: now,
            routes: Self::UNMEASURED,
        }
    }

    /// Where to send the game's datagrams.
    pub(crate) fn path(&self) -> Path {
        match (self.routes.chosen, self.validated) {
            (Route::Direct, Some(address)) => Path::Direct(address),
            _ => Path::Relay,
        }
    }

    pub(super) fn is_opponent(&self, address: SocketAddr) -> bool {
        self.observed.contains(&address)
    }

    /// Takes in a probe. If it is a ping, gives the pong to send back the same way.
    pub(crate) fn handle(
        &mut self,
        now: Duration,
        from: Path,
        datagram: &[u8],
    ) -> Result<Option<Datagram>, DropReason> {
        let probe = wire::open(self.receive_key, datagram)?;
        if let Path::Direct(address) = from
            && !self.is_opponent(address)
        {
            if self.observed.is_full() {
                self.observed.remove(0);
            }
            self.observed.push(address);
        }
        match probe {
            Probe::Ping { sent_micros, chosen } => {
                if sent_micros >= self.remote_choice_micros {
                    self.remote_choice = chosen;
                    self.remote_choice_micros = sent_micros;
                }
                Ok(Some(wire::seal(self.kind, self.send_key, &Probe::Pong { sent_micros })))
            }
            Probe::Pong { sent_micros } => {
                self.handle_pong(now, from, Duration::from_micros(sent_micros))?;
                Ok(None)
            }
        }
    }

    fn handle_pong(
        &mut self,
        now: Duration,
        from: Path,
        sent_at: Duration,
    ) -> Result<(), DropReason> {
        let Path::Direct(address) = from else {
            self.relay.add_sample(now, sent_at);
            return Ok(());
        };
        if self.validated != Some(address) {
            // The first address to answer is the quickest, and is kept until it falls silent.
            if self.direct.current_ms(now).is_some() {
                return Err(DropReason::OtherAddressAnswered);
            }
            log::info!("direct address: {:?} -> {address}: it answered a probe", self.validated);
            self.validated = Some(address);
        }
        self.direct.add_sample(now, sent_at);
        Ok(())
    }

    /// Chooses a route, and sends the pings that are due.
    pub(crate) fn update(&mut self, now: Duration, mut send: impl FnMut(Path, &[u8])) {
        self.choose_route(now);
        if now < self.probe_at {
            return;
        }
        let is_discovering = now < self.started_at + DISCOVERY_TIME;
        self.probe_at = now + if is_discovering { DISCOVERY_INTERVAL } else { PROBE_INTERVAL };
        let ping = Probe::Ping { sent_micros: now.as_micros() as u64, chosen: self.routes.chosen };
        let ping = wire::seal(self.kind, self.send_key, &ping);
        send(Path::Relay, &ping);
        if let Some(address) = self.validated
            && self.routes.direct_ms.is_some()
        {
            send(Path::Direct(address), &ping);
            return;
        }
        if !is_discovering && self.observed.is_empty() {
            if now < self.unheard_probe_at {
                return;
            }
            self.unheard_probe_at = now + UNHEARD_INTERVAL;
        }
        // Only the public address is known to be the opponent's. The local ones could be anyone's,
        // so they get few pings.
        let count = if is_discovering { MAX_CANDIDATES } else { 1 };
        let candidates = &self.candidates[..count.min(self.candidates.len())];
        for &address in candidates {
            send(Path::Direct(address), &ping);
        }
        // A symmetric NAT gives the opponent an address that not even the server has seen.
        if let Some(&newest) = self.observed.last()
            && !candidates.contains(&newest)
        {
            send(Path::Direct(newest), &ping);
        }
    }

    fn choose_route(&mut self, now: Duration) {
        let direct_ms = self.direct.current_ms(now);
        let relay_ms = self.relay.current_ms(now);
        let can_compare = self.direct.samples.min(self.relay.samples) >= MIN_SAMPLES;
        let old = self.routes.chosen;
        let (chosen, why) = match (direct_ms, relay_ms) {
            (None, None) => (old, "neither route answers"),
            (None, Some(_)) => (Route::Relay, "only the relay answers"),
            (Some(_), None) => (Route::Direct, "only the direct route answers"),
            (Some(_), Some(_)) if !self.is_host => (self.remote_choice, "the host chose it"),
            (Some(direct), Some(relay)) => {
                let margin = match old {
                    Route::Direct => RELAY_MARGIN_MS,
                    Route::Relay => RELAY_MARGIN_MS / 2.0,
                };
                if can_compare && relay + margin < direct {
                    (Route::Relay, "the relay is quicker")
                } else {
                    (Route::Direct, "the relay is not known to be much quicker")
                }
            }
        };
        if chosen != old {
            let ping = |ms: Option<f64>| ms.map_or("no answer".into(), |ms| format!("{ms:.0} ms"));
            log::info!(
                "route: {old:?} -> {chosen:?}: {why} (direct: {}, relay: {})",
                ping(direct_ms),
                ping(relay_ms)
            );
        }
        let is_settled = can_compare
            || self.relay.samples >= MIN_RELAY_ONLY_SAMPLES
            || now >= self.started_at + DISCOVERY_TIME;
        self.routes = Routes { chosen, direct_ms, relay_ms, is_settled };
    }
}
