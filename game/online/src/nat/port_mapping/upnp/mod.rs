//! A port mapping by UPnP's Internet Gateway Device protocol.

mod description;
mod http;
mod soap;
mod ssdp;
#[cfg(test)]
mod tests;
mod xml_text;

use std::net::{Ipv4Addr, SocketAddrV4, UdpSocket};

use description::Connection;
use soap::{Arguments, SoapError};
#[cfg(any(test, feature = "fuzzing"))]
pub(super) use {description::connections_in, http::Url, soap::decode_answer, ssdp::location_in};

use super::lease::{LEASE_SECONDS, Lease, Mapping, require_public};
use super::{MappingError, Route};

const NAME: &str = "UPnP";
/// The router shows it beside the mapping, and the game knows its own by it.
const DESCRIPTION: &str = "Hindsight";
/// How many external ports are tried after the game's own.
const OTHER_PORTS: u16 = 8;
/// The ports that no service has a claim on.
const DYNAMIC_PORTS_START: u16 = 49152;
/// How many of the router's mappings are searched for those that a crash has left.
const MAX_LISTED_MAPPINGS: u16 = 64;

const INVALID_ARGS: u16 = 402;
const NOT_AUTHORIZED: u16 = 606;
const NO_SUCH_ENTRY: u16 = 714;
const CONFLICT: u16 = 718;
const SAME_PORT_REQUIRED: u16 = 724;
const ONLY_PERMANENT_LEASES: u16 = 725;
const NO_MAPPINGS_AVAILABLE: u16 = 728;
const CONFLICT_WITH_OTHER_MECHANISM: u16 = 729;

/// The connections to the internet that the local network's devices offer, in the order to try them.
///
/// A repeater may answer sooner than the router, and may even grant a mapping, which then does
/// nothing. So if the default gateway offers any, the other devices do not count.
pub(super) fn find(route: Route, is_wanted: &dyn Fn() -> bool) -> Vec<Upnp> {
    let mappings_at = |location: &http::Url| -> Vec<Upnp> {
        let connections = description::fetch(location);
        connections.into_iter().map(|connection| Upnp::new(connection, route.local)).collect()
    };
    let search = match ssdp::Search::start(*route.local.ip(), is_wanted) {
        Ok(search) => search,
        Err(error) => {
            log::info!("the search for a UPnP router could not start: {error}");
            return Vec::new();
        }
    };
    let mut others = Vec::new();
    for location in search {
        if Some(location.ip()) != route.gateway {
            others.push(location);
            continue;
        }
        let mappings = mappings_at(&location);
        if !mappings.is_empty() {
            return mappings;
        }
    }
    others.iter().take_while(|_| is_wanted()).flat_map(mappings_at).collect()
}

pub(super) struct Upnp<S = Connection> {
    service: S,
    local: SocketAddrV4,
    /// The external port, once the router has granted one.
    granted_port: Option<u16>,
    /// The router has refused a timed lease.
    is_permanent: bool,
}

/// What takes the actions of a `WANIPConnection` or a `WANPPPConnection`.
pub(super) trait Service {
    fn call(&self, action: &str, arguments: &[(&str, String)]) -> Result<Arguments, SoapError>;
}

impl<S: Service> Upnp<S> {
    fn new(service: S, local: SocketAddrV4) -> Self {
        Self { service, local, granted_port: None, is_permanent: false }
    }

    fn external_ip(&self) -> Result<Ipv4Addr, MappingError> {
        let answer =
            self.service.call("GetExternalIPAddress", &[]).map_err(|error| match error {
                SoapError::Fault(code) if code != NOT_AUTHORIZED => MappingError::Offline,
                error => explain(error),
            })?;
        answer.parse("NewExternalIPAddress").ok_or(MappingError::Offline)
    }

    /// Maps the first external port that is free. They are always tried in the same order, so that
    /// a game finds the mapping that its crash left, and does not add another.
    fn map_any_port(&mut self) -> Result<u16, SoapError> {
        // Games on neighbouring ports get blocks of dynamic ports that do not overlap.
        let first_other = self.local.port().wrapping_mul(OTHER_PORTS) | DYNAMIC_PORTS_START;
        let others = (0..OTHER_PORTS).map(|number| first_other + number);
        let first = self.granted_port.unwrap_or(self.local.port());
        for port in [first].into_iter().chain(others) {
            match self.map(port) {
                Err(SoapError::Fault(CONFLICT | CONFLICT_WITH_OTHER_MECHANISM)) => {}
                result => return result.map(|()| port),
            }
        }
        Err(SoapError::Fault(CONFLICT))
    }

    fn map(&mut self, port: u16) -> Result<(), SoapError> {
        if self.is_permanent && self.is_ours(port) {
            return Ok(());
        }
        let mut result = self.add(port);
        // Adding a mapping again should renew it, but some routers take that for a conflict.
        if result == Err(SoapError::Fault(CONFLICT)) && self.is_ours(port) {
            self.delete(port)?;
            result = self.add(port);
        }
        // Some routers that grant only permanent leases call any other an invalid argument.
        if let Err(SoapError::Fault(ONLY_PERMANENT_LEASES | INVALID_ARGS)) = result
            && !self.is_permanent
        {
            self.is_permanent = true;
            self.delete_abandoned();
            result = self.add(port);
        }
        result
    }

    fn add(&self, port: u16) -> Result<(), SoapError> {
        let seconds = if self.is_permanent { 0 } else { LEASE_SECONDS };
        let mut arguments = key(port).to_vec();
        arguments.extend([
            ("NewInternalPort", self.local.port().to_string()),
            ("NewInternalClient", self.local.ip().to_string()),
            ("NewEnabled", "1".into()),
            ("NewPortMappingDescription", DESCRIPTION.into()),
            ("NewLeaseDuration", seconds.to_string()),
        ]);
        self.service.call("AddPortMapping", &arguments).map(drop)
    }

    fn delete(&self, port: u16) -> Result<(), SoapError> {
        self.service.call("DeletePortMapping", &key(port)).map(drop)
    }

    fn is_ours(&self, port: u16) -> bool {
        let was_granted = self.granted_port == Some(port);
        match self.service.call("GetSpecificPortMappingEntry", &key(port)) {
            Ok(entry) => {
                self.local_port_of(&entry) == Some(self.local.port())
                    && (was_granted || is_named_for_game(&entry))
            }
            Err(SoapError::Fault(NO_SUCH_ENTRY)) => false,
            // The router cannot say. Moving to another port at each renewal would break the invite.
            Err(_) => was_granted,
        }
    }

    /// The internal port of a mapping, if it leads to this computer.
    fn local_port_of(&self, entry: &Arguments) -> Option<u16> {
        let is_local = entry.parse("NewInternalClient") == Some(*self.local.ip());
        entry.parse("NewInternalPort").filter(|_| is_local)
    }

    /// Removes what this computer's crashed games have left, since those leases never run out.
    fn delete_abandoned(&self) {
        let entry_at = |index: u16| {
            let index = [("NewPortMappingIndex", index.to_string())];
            self.service.call("GetGenericPortMappingEntry", &index).ok()
        };
        // They are all listed first, because a removal changes the indexes.
        let entries: Vec<Arguments> = (0..MAX_LISTED_MAPPINGS).map_while(entry_at).collect();
        let is_unused = |port| UdpSocket::bind((*self.local.ip(), port)).is_ok();
        for entry in entries.into_iter().filter(is_named_for_game) {
            if let Some(internal_port) = self.local_port_of(&entry)
                && (internal_port == self.local.port() || is_unused(internal_port))
                && let Some(external_port) = entry.parse("NewExternalPort")
            {
                _ = self.delete(external_port);
            }
        }
    }
}

impl<S: Service> Mapping for Upnp<S> {
    fn protocol(&self) -> &'static str {
        NAME
    }

    fn renew(&mut self) -> Result<Lease, MappingError> {
        let ip = self.external_ip()?;
        require_public(ip)?;
        let port = self.map_any_port().map_err(explain)?;
        self.granted_port = Some(port);
        let seconds = (!self.is_permanent).then_some(LEASE_SECONDS);
        Ok(Lease { external: SocketAddrV4::new(ip, port), seconds })
    }

    fn remove(&mut self) -> Result<(), MappingError> {
        self.granted_port.map_or(Ok(()), |port| self.delete(port).map_err(explain))
    }
}

fn is_named_for_game(entry: &Arguments) -> bool {
    entry.get("NewPortMappingDescription") == Some(DESCRIPTION)
}

/// The arguments that name a mapping.
fn key(external_port: u16) -> [(&'static str, String); 3] {
    [
        ("NewRemoteHost", String::new()),
        ("NewExternalPort", external_port.to_string()),
        ("NewProtocol", "UDP".into()),
    ]
}

fn explain(error: SoapError) -> MappingError {
    match error {
        SoapError::NoAnswer => MappingError::StoppedAnswering,
        SoapError::BadAnswer => MappingError::BadAnswer,
        // A conflict on every port is how miniupnpd refuses a computer.
        SoapError::Fault(NOT_AUTHORIZED | CONFLICT) => MappingError::NotAllowed,
        SoapError::Fault(SAME_PORT_REQUIRED) => MappingError::PortTaken,
        SoapError::Fault(NO_MAPPINGS_AVAILABLE) => MappingError::Full,
        SoapError::Fault(code) => MappingError::Refused(NAME, code),
    }
}
