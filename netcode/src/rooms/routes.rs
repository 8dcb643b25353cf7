//! Two players' probes of the direct route and the relay, and the choice between them.
//!
//! Both knock at every address of the other's, which opens each router to the other's knocks. They
//! keep probing for as long as they play, so either route can stand in when the other fails.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::message::Introduction;
use crate::wire::{self, Datagram, Key, kind::PROBE};

/// At first every address is probed, and often. Later only the likely ones are.
const SURVEY: Duration = Duration::from_secs(3);
const SURVEY_EVERY: Duration = Duration::from_millis(100);
const PROBE_EVERY: Duration = Duration::from_millis(500);
/// A route that has not answered for this long does not work.
const DEAD_AFTER: Duration = Duration::from_millis(2200);
const ENOUGH_SAMPLES: u32 = 4;
/// With no direct answer after this many from the relay, the match need not wait for one.
const ENOUGH_RELAY_ONLY_SAMPLES: u32 = 10;
const SMOOTHING_SAMPLES: u32 = 8;
/// The relay must be this much quicker to be taken, and stay half as much quicker to be kept.
const RELAY_MARGIN_MS: f64 = 12.0;
const MAX_ADDRESSES: usize = 8;

/// A way to the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// Straight there.
    Direct,
    /// Through the server.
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
    /// The relay's.
    pub relay_ms: Option<f64>,
    /// Whether both have had their chance.
    pub is_settled: bool,
}

#[derive(Serialize, Deserialize)]
enum Probe {
    Ping { sent_micros: u64, chosen: Route },
    Pong { sent_micros: u64 },
}

#[derive(Default)]
struct Gauge {
    rtt_ms: f64,
    samples: u32,
    /// When the newest ping that was answered left.
    answered: Option<Duration>,
}

impl Gauge {
    fn add(&mut self, now: Duration, sent: Duration) {
        if sent <= now && Some(sent) > self.answered {
            (self.answered, self.samples) = (Some(sent), self.samples.saturating_add(1));
            let surprise = (now - sent).as_secs_f64() * 1000.0 - self.rtt_ms;
            self.rtt_ms += surprise / f64::from(self.samples.min(SMOOTHING_SAMPLES));
        }
    }

    fn reading(&self, now: Duration) -> Option<f64> {
        self.answered.filter(|&sent| now < sent + DEAD_AFTER).map(|_| self.rtt_ms)
    }
}

pub(super) struct Prober {
    is_host: bool,
    /// For this side's probes, and the other's.
    pub(super) keys: [Key; 2],
    /// Where the server sees the opponent, then where the opponent says it is.
    candidates: ArrayVec<SocketAddr, 4>,
    /// Where its probes have come from, oldest first.
    heard_from: ArrayVec<SocketAddr, MAX_ADDRESSES>,
    /// The one of those that answers.
    proven: Option<SocketAddr>,
    direct: Gauge,
    relay: Gauge,
    /// The guest goes by the host's choice where it can, so that both see the same.
    hosts_choice: (u64, Route),
    began: Duration,
    probe_at: Duration,
    pub(super) routes: Routes,
}

impl Prober {
    pub(super) const UNMEASURED: Routes =
        Routes { chosen: Route::Relay, direct_ms: None, relay_ms: None, is_settled: false };

    pub(super) fn new(now: Duration, is_host: bool, introduction: Introduction) -> Self {
        let Introduction { key, seen_at, addresses } = introduction;
        Self {
            is_host,
            keys: [is_host, !is_host].map(|host| Key(key).derive(&[&[host.into()]])),
            candidates: [seen_at].into_iter().chain(addresses.into_iter().flatten()).collect(),
            heard_from: ArrayVec::new(),
            proven: None,
            direct: Gauge::default(),
            relay: Gauge::default(),
            hosts_choice: (0, Route::Direct),
            began: now,
            probe_at: now,
            routes: Self::UNMEASURED,
        }
    }

    /// Where to send, unless that is the relay.
    pub(super) fn direct_address(&self) -> Option<SocketAddr> {
        self.proven.filter(|_| self.routes.chosen == Route::Direct)
    }

    pub(super) fn is_opponent(&self, address: SocketAddr) -> bool {
        self.heard_from.contains(&address)
    }

    /// Takes a probe from an address, or with none from the relay, and gives the reply to send back.
    pub(super) fn handle(
        &mut self,
        now: Duration,
        from: Option<SocketAddr>,
        datagram: &[u8],
    ) -> Option<Datagram> {
        let probe = wire::open(self.keys[1], datagram)?;
        if let Some(from) = from.filter(|&from| !self.is_opponent(from)) {
            if self.heard_from.is_full() {
                self.heard_from.remove(0);
            }
            self.heard_from.push(from);
        }
        match probe {
            Probe::Ping { sent_micros, chosen } => {
                if sent_micros >= self.hosts_choice.0 {
                    self.hosts_choice = (sent_micros, chosen);
                }
                return Some(wire::seal(PROBE, self.keys[0], &Probe::Pong { sent_micros }, 0));
            }
            Probe::Pong { sent_micros } if from.is_none() => {
                self.relay.add(now, Duration::from_micros(sent_micros))
            }
            // The first address to answer is the quickest, and is kept until it falls silent.
            Probe::Pong { sent_micros }
                if from == self.proven || self.direct.reading(now).is_none() =>
            {
                self.proven = from;
                self.direct.add(now, Duration::from_micros(sent_micros));
            }
            Probe::Pong { .. } => {}
        }
        None
    }

    /// Chooses a route, and sends the pings that are due. No address means the relay.
    pub(super) fn update(
        &mut self,
        now: Duration,
        mut send: impl FnMut(Option<SocketAddr>, &[u8]),
    ) {
        self.choose(now);
        if now < self.probe_at {
            return;
        }
        let is_surveying = now < self.began + SURVEY;
        self.probe_at = now + if is_surveying { SURVEY_EVERY } else { PROBE_EVERY };
        let ping = Probe::Ping { sent_micros: now.as_micros() as u64, chosen: self.routes.chosen };
        let ping = wire::seal(PROBE, self.keys[0], &ping, 0);
        send(None, &ping);
        if self.routes.direct_ms.is_some() {
            return send(self.proven, &ping);
        }
        // Only the server has checked that an address is the opponent's, so the rest get few knocks.
        let likely = if is_surveying { &self.candidates } else { &self.candidates[..1] };
        let newest = self.heard_from.last().filter(|address| !likely.contains(address));
        likely.iter().chain(newest).for_each(|&address| send(Some(address), &ping));
    }

    fn choose(&mut self, now: Duration) {
        let (direct_ms, relay_ms) = (self.direct.reading(now), self.relay.reading(now));
        let is_measured = self.direct.samples.min(self.relay.samples) >= ENOUGH_SAMPLES;
        let was = self.routes.chosen;
        let chosen = match (direct_ms, relay_ms) {
            (None, None) => was,
            (None, Some(_)) => Route::Relay,
            (Some(_), Some(_)) if !self.is_host => self.hosts_choice.1,
            (Some(direct), Some(relay)) if is_measured => {
                let margin =
                    if was == Route::Relay { RELAY_MARGIN_MS / 2.0 } else { RELAY_MARGIN_MS };
                if relay + margin < direct { Route::Relay } else { Route::Direct }
            }
            (Some(_), _) => Route::Direct,
        };
        let is_settled = is_measured
            || self.relay.samples >= ENOUGH_RELAY_ONLY_SAMPLES
            || now >= self.began + SURVEY;
        self.routes = Routes { chosen, direct_ms, relay_ms, is_settled };
    }
}
