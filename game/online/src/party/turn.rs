//! A member's own turn: an ordinary [`Peer`], on a route to the opponent whom the host has named.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::Route;
use hindsight_netcode::party::{FeedPosition, PairRoute, PairSocket, is_seat};
use hindsight_sim::Side;

use super::messages::{Introduction, MAX_FEED_BYTES, PlayerStatus, ToHost};
use super::results::OwnResult;
use super::{MemberId, PartyRoute, PartyState};
use crate::online_match::player_of;
use crate::peer::{Pairing, Permit};
use crate::{Activity, Destination, OnlineError, Peer, PeerSettings, Sharing, Socket};

/// A pair who have not met by then have no route that works.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A new ping alone is worth telling the host only this often.
const STATUS_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Turn {
    /// The host's number for it.
    pub(super) pairing: u32,
    pub(super) opponent: MemberId,
    pub(super) peer: Peer,
    pub(super) route: PairRoute,
    /// The opponent's seat, if the room's server is the relay.
    seat: Option<SocketAddr>,
    /// What the relay is called, when it is in use.
    relayed_as: PartyRoute,
    pub(super) permit: Option<Permit>,
    began_at: Duration,
    /// How much of the peer's feed the host has been sent.
    feed: FeedPosition,
    /// What the host was last told, and when.
    told: PlayerStatus,
    told_at: Duration,
    has_reported_failure: bool,
    /// The seeds of the matches that have begun and whose results have not been taken.
    seeds: VecDeque<u64>,
    matches_seen: u32,
}

impl Turn {
    /// `secret` must be new for each turn.
    pub(super) fn begin(
        now: Duration,
        library: Arc<Library>,
        mut settings: PeerSettings,
        introduction: Introduction,
        secret: [u8; 16],
        outer: &mut Socket,
    ) -> Result<Self, OnlineError> {
        let Introduction { pairing, side, opponent, names, key, candidates, seat } = introduction;
        let (route, pair_socket) = PairRoute::new(now, player_of(side), key, &candidates);
        settings.password = format!("{:032x}", u128::from_le_bytes(key));
        // The party does these for the whole evening.
        settings.allows_spectators = false;
        settings.matches = None;
        settings.seats = None;
        let mut socket = Socket::inside(pair_socket, outer.address, secret);
        if !settings.trouble.faults.is_empty() {
            socket.pass_faults_to(outer, now);
        }
        let host = (side == Side::P2).then(|| Destination::Nearby(vec![PairSocket::OPPONENT]));
        let mut peer = Peer::open(library, settings, socket, host)?;
        peer.pairing = Some(Pairing { names, ..Pairing::default() });
        Ok(Self {
            pairing,
            opponent,
            feed: FeedPosition::new(peer.feed()),
            peer,
            route,
            seat,
            relayed_as: PartyRoute::Host,
            permit: None,
            began_at: now,
            told: PlayerStatus::default(),
            told_at: now,
            has_reported_failure: false,
            seeds: VecDeque::new(),
            matches_seen: 0,
        })
    }

    /// `link` is the other end of the party link that a relayed datagram would take, and
    /// `is_with_host` whether the host is one of the pair.
    pub(super) fn set_link(&mut self, link: Option<SocketAddr>, is_with_host: bool) {
        let relay = self.seat.or(link);
        self.route.set_relay(relay);
        self.relayed_as = if self.seat.is_some() || (is_with_host && relay.is_some_and(is_seat)) {
            PartyRoute::Server
        } else if is_with_host {
            PartyRoute::Direct
        } else {
            PartyRoute::Host
        };
    }

    pub(super) fn party_route(&self) -> Option<PartyRoute> {
        let routes = self.route.routes();
        match routes.chosen {
            Route::Direct => routes.direct_ms.map(|_| PartyRoute::Direct),
            Route::Relay => routes.relay_ms.map(|_| self.relayed_as),
        }
    }

    /// The seed of the match under way, if it needs nothing of the host to go on.
    pub(super) fn independent_match(&self) -> Option<u64> {
        let is_direct = self.party_route() == Some(PartyRoute::Direct);
        let playing = self.peer.set.playing()?;
        (is_direct && self.opponent != MemberId::HOST).then_some(playing.setup.seed)
    }

    /// Tells the peer what the party has decided, and what it has fetched.
    pub(super) fn apply_rules(&mut self, state: &PartyState, sharing: &Sharing) {
        self.peer.sharing.set_catalog(sharing.catalog().clone());
        self.peer.set_options(state.options);
        self.peer.set_blind_pick(state.rules.blind_pick);
        // P2 takes its options from P1, who might not have the party's yet, or might not want them.
        let may_begin = self.route.routes().is_settled && self.peer.options() == state.options;
        let route = self.party_route();
        let pairing = self.peer.pairing.as_mut().expect("a turn's peer has a pairing");
        pairing.permit = self.permit.filter(|_| may_begin);
        pairing.declined = sharing.failed_item().cloned();
        pairing.route = route.or(pairing.route);
    }

    /// The seed of a match that has begun since the last call.
    pub(super) fn take_new_seed(&mut self) -> Option<u64> {
        let latest = self.peer.set.latest().filter(|latest| latest.number != self.matches_seen)?;
        self.matches_seen = latest.number;
        self.seeds.push_back(latest.setup.seed);
        Some(latest.setup.seed)
    }

    /// The result of a match that has ended since the last call.
    pub(super) fn take_result(&mut self) -> Option<OwnResult> {
        let results = self.peer.results();
        let taken = self.matches_seen as usize - self.seeds.len();
        let result = results.get(taken)?.clone();
        Some(OwnResult { seed: self.seeds.pop_front()?, result, was_played: true })
    }

    /// What the host has yet to be told.
    pub(super) fn messages(&mut self, now: Duration) -> Vec<ToHost> {
        let (pairing, mut messages) = (self.pairing, Vec::new());
        while let Some(bytes) = self.feed.read(self.peer.feed(), MAX_FEED_BYTES)
            && !bytes.is_empty()
        {
            messages.push(ToHost::Feed { pairing, bytes });
        }
        let status = self.current_status();
        let is_news = PlayerStatus { ping_ms: self.told.ping_ms, ..status } != self.told;
        if is_news || (status != self.told && now >= self.told_at + STATUS_INTERVAL) {
            self.told = status;
            self.told_at = now;
            messages.push(ToHost::Status { pairing, status });
        }
        if self.has_failed(now) && !std::mem::replace(&mut self.has_reported_failure, true) {
            messages.push(ToHost::PairingFailed { pairing });
        }
        messages
    }

    fn current_status(&self) -> PlayerStatus {
        let peer = &self.peer;
        let is_ready = peer.player(peer.side()).is_some_and(|player| player.ready);
        PlayerStatus {
            is_ready,
            route: peer.party_route().filter(|_| peer.lobby.has_opponent()),
            ping_ms: peer.link().rtt_ms.round() as u16,
        }
    }

    fn has_failed(&self, now: Duration) -> bool {
        match self.peer.activity() {
            Activity::Lobby | Activity::Playing => false,
            // A match that is being left still gets its last frames.
            Activity::Leaving | Activity::Ended => !self.peer.set.is_playing(),
            _ => now >= self.began_at + CONNECT_TIMEOUT,
        }
    }
}
