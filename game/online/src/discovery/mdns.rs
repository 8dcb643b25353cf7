//! Games on the local network, by mDNS: a host's announcement, and the search for them.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use mdns_sd::{
    IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo, TxtProperty,
};

use super::{Advert, GameDetails, ListedGame};
use crate::address::unicast;
use crate::lobby::display_name;
use crate::version::GAME_VERSION;
use crate::{Destination, OnlineError};

const SERVICE: &str = "_hindsight._udp.local.";
// Anyone on the network can announce anything, so all that is kept of it is bounded.
const MAX_GAMES: usize = 64;
const MAX_ADDRESSES: usize = 8;
const MAX_EVENTS_PER_UPDATE: usize = 64;
/// The goodbye that takes a game off other people's lists gets this long to leave.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(200);

/// The mDNS thread, which is shut down when this is dropped.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self, OnlineError> {
        let daemon = Self(ServiceDaemon::new().map_err(failure)?);
        // Every local network has IPv4, and its addresses need no interface to be named with them.
        daemon.0.disable_interface(IfKind::IPv6).map_err(failure)?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.0.shutdown().map(|done| done.recv_timeout(GOODBYE_TIMEOUT));
    }
}

fn failure(error: mdns_sd::Error) -> OnlineError {
    OnlineError::Lan(error.to_string())
}

/// A host's announcement. Dropping it withdraws it.
pub(crate) struct Announcement {
    daemon: Daemon,
    id: String,
    bound: SocketAddr,
    name: String,
    is_locked: bool,
    is_taken: bool,
    advert: Option<Advert>,
}

impl Announcement {
    pub(crate) fn start(
        bound: SocketAddr,
        id: u32,
        name: &str,
        is_locked: bool,
    ) -> Result<Self, OnlineError> {
        let daemon = Daemon::start()?;
        let id = format!("hindsight-{id:08x}");
        if !bound.ip().is_unspecified() {
            daemon.0.disable_interface(IfKind::All).map_err(failure)?;
            daemon.0.enable_interface(bound.ip()).map_err(failure)?;
        }
        let announcement =
            Self { daemon, id, bound, name: name.into(), is_locked, is_taken: false, advert: None };
        announcement.announce().map_err(failure)?;
        Ok(announcement)
    }

    pub(crate) fn set_taken(&mut self, is_taken: bool) {
        if self.is_taken != is_taken {
            self.is_taken = is_taken;
            // If this fails, the old announcement still leads here, and the host says that it is full.
            _ = self.announce();
        }
    }

    pub(crate) fn set_advert(&mut self, advert: &Advert) {
        if self.advert.as_ref() != Some(advert) {
            self.advert = Some(*advert);
            // If this fails, the list is only out of date.
            _ = self.announce();
        }
    }

    fn announce(&self) -> mdns_sd::Result<()> {
        let properties = [
            ("name", self.name.clone()),
            ("version", GAME_VERSION.to_string()),
            ("locked", self.is_locked.to_string()),
            ("taken", self.is_taken.to_string()),
        ];
        let mut properties = Vec::from(properties.map(TxtProperty::from));
        properties.extend(self.advert.map(|advert| TxtProperty::from(("details", advert.bytes()))));
        let host = format!("{}.local.", self.id);
        let mut info =
            ServiceInfo::new(SERVICE, &self.id, &host, (), self.bound.port(), properties)?;
        // The id is random, so there is no need to wait and see whether someone else has it.
        info.set_requires_probe(false);
        self.daemon.0.register(info.enable_addr_auto())
    }
}

pub(super) struct MdnsBrowser {
    events: Receiver<ServiceEvent>,
    pub(super) games: BTreeMap<String, ListedGame>,
    _daemon: Daemon,
}

impl MdnsBrowser {
    pub(super) fn start() -> Result<Self, OnlineError> {
        let daemon = Daemon::start()?;
        let events = daemon.0.browse(SERVICE).map_err(failure)?;
        Ok(Self { events, games: BTreeMap::new(), _daemon: daemon })
    }

    pub(super) fn update(&mut self) {
        for event in self.events.try_iter().take(MAX_EVENTS_PER_UPDATE) {
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    self.games.remove(&service.fullname);
                    if self.games.len() < MAX_GAMES
                        && let Some(game) = listed_game(&service)
                    {
                        self.games.insert(service.fullname, game);
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.games.remove(&name),
                _ => {}
            }
        }
    }
}

fn listed_game(service: &ResolvedService) -> Option<ListedGame> {
    let text =
        |key| String::from_utf8_lossy(service.get_property_val(key).flatten().unwrap_or_default());
    let reachable = |ip| unicast((IpAddr::V4(ip), service.port).into()).ok();
    let mut addresses: Vec<_> =
        service.get_addresses_v4().into_iter().filter_map(reachable).collect();
    addresses.sort_by_key(|address| (address.ip().is_loopback(), *address));
    addresses.truncate(MAX_ADDRESSES);
    if service.port == 0 || addresses.is_empty() {
        return None;
    }
    Some(ListedGame {
        name: display_name(&text("name"), hindsight_sim::Side::P1),
        destination: Destination::Nearby(addresses),
        is_compatible: text("version") == GAME_VERSION.to_string(),
        is_locked: text("locked") == "true",
        is_taken: text("taken") == "true",
        has_referee: false,
        ping_ms: None,
        details: service.get_property_val("details").flatten().and_then(GameDetails::decode),
    })
}

/// Reads an announcement whose address, port and name are arbitrary bytes.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_announcement(data: &[u8]) {
    let Some((&[a, b, c, d, high, low], name)) = data.split_first_chunk() else { return };
    let (ip, port) = (IpAddr::from([a, b, c, d]), u16::from_be_bytes([high, low]));
    let properties = vec![TxtProperty::from(("name", name)), TxtProperty::from(("details", name))];
    let Ok(info) = ServiceInfo::new(SERVICE, "x", "x.local.", ip, port, properties) else { return };
    if let Some(game) = listed_game(&info.as_resolved_service()) {
        assert!(!game.name.is_empty() && !game.name.contains(char::is_control));
        assert!(game.name.chars().count() <= hindsight_data::MAX_NAME_CHARS);
        assert!(port != 0 && !ip.is_multicast() && !ip.is_unspecified());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_announcement_is_dropped_or_safe_to_show(data: Vec<u8>) {
            super::fuzz_announcement(&data);
        }
    }
}
