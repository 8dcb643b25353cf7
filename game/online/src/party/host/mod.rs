//! The host's side of a party. It decides everything, and its own player is a member like any other,
//! whose messages skip the network.
//!
//! | module | job |
//! |---|---|
//! | `admission`, `roster` | who is in the party |
//! | `requests` | what a member can ask for |
//! | `queue`, `turns`, `pairing` | who plays next, and their turn |
//! | `referee`, `scoring`, `records` | who has won, and what follows from it |
//! | `sharing` | fetches a player's fighter, for the referee and for whoever lacks it |
//! | `delivery` | what each member is sent |

mod admission;
mod delivery;
mod pairing;
mod queue;
mod records;
mod referee;
mod requests;
mod roster;
mod scoring;
mod sharing;
mod turns;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::party::{LinkId, MemberLinks, derive_secret};
use hindsight_netcode::{FeedWriter, Room, SpectatorHost};
use hindsight_sim::data::Options;

use self::pairing::{Pairing, Phase};
use self::queue::Queue;
use self::records::Records;
use self::roster::Roster;
use super::messages::{Hello, ToMember};
use super::news::{Event, GoodbyeCause};
use super::{MemberId, PartyRoute, PartyRules, PartyState};
use crate::chat::ChatLimiter;
use crate::{PeerSettings, Sharing, Socket};

/// The queue passes over a member who has been silent for this long.
const SILENT_AFTER: Duration = Duration::from_secs(3);
/// Each new ping makes a new state for everyone, so they are read only this often.
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// A host that is leaving says goodbye after this long, even to members who lack the last results.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct PartyHost {
    pub(super) rules: PartyRules,
    pub(super) options: Options,
    pub(super) links: MemberLinks,
    pub(super) spectators: SpectatorHost,
    /// The matches as the referee has run them, for members and spectators.
    pub(super) feed: FeedWriter,
    /// The referee's data. It has every fighter that is played, and is not the host's own player's.
    sharing: Sharing,
    /// The member from whom `sharing` is fetching, or last did.
    source: Option<MemberId>,
    secret: [u8; 16],
    evening: u64,
    timeout: Duration,
    match_limit: Option<u32>,
    /// The links that have yet to say hello, and by when they must.
    newcomers: BTreeMap<LinkId, Duration>,
    roster: Roster,
    /// Limits the news of comings and goings.
    movements: ChatLimiter,
    queue: Queue,
    pairing: Option<Pairing>,
    pairings: u32,
    records: Records,
    /// When the host began to leave.
    closing: Option<Duration>,
    now: Duration,
    delivered_at: Duration,
    pinged_at: Duration,
}

impl PartyHost {
    /// A party of one: the host's own player, who has said `hello`.
    pub(super) fn new(
        library: Arc<Library>,
        settings: &PeerSettings,
        rules: PartyRules,
        options: Options,
        socket: &Socket,
        hello: Hello,
    ) -> Self {
        let secret = socket.secret;
        let as_referee = PeerSettings { accepts_fighters: true, ..settings.clone() };
        let mut host = Self {
            rules,
            options,
            links: MemberLinks::new(settings.endpoint_config(), secret),
            spectators: SpectatorHost::new(settings.endpoint_config(), secret),
            feed: FeedWriter::new(),
            sharing: Sharing::new(library, &as_referee, socket.is_real()),
            source: None,
            secret: derive_secret(secret, "party", 0),
            evening: u128::from_le_bytes(derive_secret(secret, "evening", 0)) as u64,
            timeout: settings.timeout,
            match_limit: settings.matches,
            newcomers: BTreeMap::new(),
            roster: Roster::default(),
            movements: ChatLimiter::default(),
            queue: Queue::default(),
            pairing: None,
            pairings: 0,
            records: Records::default(),
            closing: None,
            now: Duration::ZERO,
            delivered_at: Duration::ZERO,
            pinged_at: Duration::ZERO,
        };
        host.add_member(None, hello);
        host.queue_changes();
        host
    }

    /// Acts on all that the links have received, and queues what follows from it.
    pub(super) fn update(&mut self, now: Duration, socket: &Socket) {
        self.now = now;
        self.handle_link_events(socket);
        if self.closing.is_none() {
            self.measure_links();
        }
        self.update_sharing();
        self.update_turns(socket);
        self.deliver();
        if self.closing.is_some() {
            self.say_goodbyes();
        }
    }

    /// Sends to members and spectators, and tells the room who they are.
    pub(super) fn send(&mut self, now: Duration, socket: &mut Socket, allows_spectators: bool) {
        let players = self.pairing.as_ref().map(|pairing| pairing.players);
        let link_of = |member| self.roster.get(member)?.link;
        self.links.set_relay(players.and_then(|[p1, p2]| Some([link_of(p1)?, link_of(p2)?])));
        self.links.send(now, &mut socket.transport);
        if self.closing.is_some() && self.pairing.is_none() {
            self.spectators.close();
        } else {
            self.spectators.set_open(allows_spectators);
        }
        self.spectators.send(now, &mut socket.transport, &self.feed);

        let Some(room) = &mut socket.transport.room else { return };
        // A player with no seat is behind the host's, as far as the server can tell.
        let seat_of = |member| self.roster.get(member)?.seat;
        let pair = players.map(|pair| pair.map(|member| seat_of(member).unwrap_or(Room::HOST)));
        let named = self.links.addresses().chain(self.spectators.addresses());
        room.set_spectators(named.chain(self.roster.entries.iter().filter_map(|entry| entry.seat)));
        room.set_pair(pair.filter(|[p1, p2]| p1 != p2));
    }

    fn measure_links(&mut self) {
        let are_pings_due = self.now >= self.pinged_at + PING_INTERVAL;
        if are_pings_due {
            self.pinged_at = self.now;
        }
        for entry in &mut self.roster.entries {
            let Some(link) = entry.link else { continue };
            entry.member.is_silent = self.links.silence(self.now, link) >= SILENT_AFTER;
            if are_pings_due || entry.member.ping_ms == 0 {
                entry.member.ping_ms = self.links.stats(link).rtt_ms.round() as u16;
            }
        }
    }

    fn state(&self) -> PartyState {
        PartyState {
            rules: self.rules,
            options: self.options,
            members: self.roster.entries.iter().map(|entry| entry.member.clone()).collect(),
            departed: self.roster.departed(),
            queue: self.queue.waiting().to_vec(),
            set: self.pairing.as_ref().map(|pairing| pairing.describe(self.now)),
        }
    }

    /// The next message for the host's own player.
    pub(super) fn next_own_message(&mut self) -> Option<ToMember> {
        self.roster.get_mut(MemberId::HOST)?.delivery.outbox.pop_front()
    }

    /// Where a member's link leads. The host's own player has none.
    pub(super) fn address_of(&self, member: MemberId) -> Option<SocketAddr> {
        self.links.address(self.roster.get(member)?.link?)
    }

    fn silence_of(&self, member: MemberId) -> Duration {
        let link = self.roster.get(member).and_then(|entry| entry.link);
        link.map_or(Duration::ZERO, |link| self.links.silence(self.now, link))
    }

    pub(super) fn member_count(&self) -> usize {
        self.roster.entries.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.member_count() >= usize::from(self.rules.players)
    }

    pub(super) fn remove(&mut self, member: MemberId) {
        if member != MemberId::HOST {
            self.dismiss(member, Event::WasRemoved, GoodbyeCause::Removed);
        }
    }

    /// Begins to end the party. A match that two others play directly is left to them, and any other
    /// gets its ruling first.
    pub(super) fn close(&mut self) {
        if self.closing.is_some() {
            return;
        }
        self.closing = Some(self.now);
        self.links.stop_accepting();
        let Some(pairing) = &mut self.pairing else { return };
        let is_direct = pairing.statuses.iter().all(|it| it.route == Some(PartyRoute::Direct));
        if is_direct
            && pairing.is_intact()
            && matches!(pairing.phase, Phase::Playing { .. })
            && !pairing.players.contains(&MemberId::HOST)
        {
            self.pairing = None;
            for entry in &mut self.roster.entries {
                entry.delivery.leave_turn_running();
            }
        } else {
            pairing.interrupt(self.now);
        }
    }

    /// Each member is told once it has every result.
    fn say_goodbyes(&mut self) {
        let is_overdue = self.closing.is_some_and(|since| self.now >= since + CLOSING_TIMEOUT);
        let awaits_ruling = |pairing: &Pairing| matches!(pairing.phase, Phase::Playing { .. });
        if self.pairing.as_ref().is_some_and(awaits_ruling) {
            return;
        }
        self.pairing = None;
        let mut links: Vec<LinkId> = std::mem::take(&mut self.newcomers).into_keys().collect();
        for entry in &self.roster.entries {
            if is_overdue || entry.delivery.is_up_to_date(&self.feed, &self.records) {
                links.extend(entry.link);
            }
        }
        // They stay in the roster, so that the host's last state has the final standings.
        for link in links {
            self.say_goodbye(link, GoodbyeCause::HostLeft);
        }
    }

    /// Whether everyone has been told that the party is over, and its own player has every result.
    pub(super) fn is_closed(&self) -> bool {
        let own = self.roster.get(MemberId::HOST).map(|entry| &entry.delivery);
        self.closing.is_some()
            && self.pairing.is_none()
            && own.is_none_or(|own| own.is_up_to_date(&self.feed, &self.records))
            && self.links.addresses().len() + self.spectators.addresses().len() == 0
    }
}
