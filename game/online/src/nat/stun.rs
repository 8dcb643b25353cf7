//! Finds this side's internet address: looks up the STUN servers, then has the socket ask them.

use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{NatMapping, StunClient};

use super::LookupStatus;
use crate::dns::DnsLookup;
use crate::{Address, AddressScope, OnlineError, Socket};

/// Two, because it takes two to find out that a router gives each a different address.
pub const DEFAULT_STUN_SERVERS: &str = "stun.l.google.com:19302, stun.cloudflare.com";
const STUN_PORT: u16 = 3478;
const MAX_SERVERS: usize = 4;
const DNS_TIMEOUT: Duration = Duration::from_secs(5);
const SYMMETRIC_NAT: &str = "Your router shows everyone a different address, so unless one of you \
                             can open their port, you need a server.";
const UNUSABLE: &str = "The STUN server gave an address that nobody could reach; name another one, \
                        or meet on a server.";
const NO_ANSWER: &str = "No STUN server told you your address; check that you are online, name \
                         another one, or meet on a server.";

pub(crate) struct StunLookup {
    /// The servers whose names are still being looked up.
    pending: Vec<DnsLookup>,
    servers: Vec<SocketAddr>,
    /// Set on the first update.
    dns_deadline: Option<Duration>,
    pub(crate) status: LookupStatus,
}

impl StunLookup {
    /// `servers` has commas between its addresses.
    pub(crate) fn start(servers: &str, socket: &mut Socket) -> Result<Self, OnlineError> {
        let mut addresses = Vec::new();
        for name in servers.split(',').filter(|name| !name.trim().is_empty()).take(MAX_SERVERS) {
            addresses.push(Address::parse_with_default_port(name, STUN_PORT)?);
        }
        if addresses.is_empty() {
            let advice = "Name a STUN server, such as stun.cloudflare.com.";
            return Err(OnlineError::Settings(advice.into()));
        }
        socket.transport.query = None;
        Ok(Self {
            pending: addresses.iter().map(DnsLookup::start).collect(),
            servers: Vec::new(),
            dns_deadline: None,
            status: LookupStatus::Working,
        })
    }

    pub(crate) fn update(&mut self, now: Duration, socket: &mut Socket) {
        if self.status != LookupStatus::Working {
            return;
        }
        let is_late = now >= *self.dns_deadline.get_or_insert(now + DNS_TIMEOUT);
        self.pending.retain(|lookup| {
            let Some(addresses) = lookup.poll_or_give_up(is_late) else { return true };
            // IPv4 is preferred: it is what routers hide, and what every friend has.
            self.servers.extend(addresses.into_iter().min_by_key(SocketAddr::is_ipv6));
            false
        });
        if !self.pending.is_empty() {
            return;
        }
        let client = socket
            .transport
            .query
            .get_or_insert_with(|| StunClient::new(socket.secret, &self.servers));
        self.status = match client.mapping() {
            NatMapping::Asking => LookupStatus::Working,
            NatMapping::Steady(address) if AddressScope::of(address.ip()).is_none() => {
                LookupStatus::Failed(UNUSABLE.into())
            }
            NatMapping::Steady(address) => LookupStatus::Found(address),
            NatMapping::Shifting(address) => LookupStatus::Doubtful(address, SYMMETRIC_NAT.into()),
            NatMapping::NoAnswer => LookupStatus::Failed(NO_ANSWER.into()),
        };
    }
}
