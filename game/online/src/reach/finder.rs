//! Finds this side's internet address: looks up the STUN servers, then has the socket ask them.

use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{AddressQuery, Mapping, Switchboard};

use super::Errand;
use crate::address::LookUp;
use crate::{Address, OnlineError};

/// Two, because it takes two to find out that a router gives each a different address.
pub const DEFAULT_STUN_SERVERS: &str = "stun.l.google.com:19302, stun.cloudflare.com";
const STUN_PORT: u16 = 3478;
const MAX_SERVERS: usize = 4;
const LOOK_UP_PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Finder {
    look_ups: Vec<LookUp>,
    servers: Vec<SocketAddr>,
    began: Option<Duration>,
    pub(crate) errand: Errand,
}

impl Finder {
    /// `servers` has commas between its addresses.
    pub(crate) fn start(servers: &str, board: &mut Switchboard) -> Result<Self, OnlineError> {
        let named = servers.split(',').filter(|server| !server.trim().is_empty()).take(MAX_SERVERS);
        let addresses: Vec<_> =
            named.map(|it| Address::read(it, STUN_PORT)).collect::<Result<_, _>>()?;
        if addresses.is_empty() {
            return Err(OnlineError::Settings(
                "Name a STUN server, such as stun.cloudflare.com.".into(),
            ));
        }
        board.query = None;
        let look_ups = addresses.iter().map(LookUp::start).collect();
        Ok(Self { look_ups, servers: Vec::new(), began: None, errand: Errand::Working })
    }

    pub(crate) fn update(&mut self, now: Duration, board: &mut Switchboard, secret: [u8; 16]) {
        if self.errand != Errand::Working {
            return;
        }
        let is_late = now >= *self.began.get_or_insert(now) + LOOK_UP_PATIENCE;
        self.look_ups.retain(|look_up| {
            let Some(addresses) = look_up.poll() else { return !is_late };
            // It is IPv4 that routers hide, and that every friend has.
            self.servers.extend(addresses.into_iter().min_by_key(SocketAddr::is_ipv6));
            false
        });
        if !self.look_ups.is_empty() {
            return;
        }
        self.errand = match board.query.get_or_insert_with(|| AddressQuery::new(secret, &self.servers)).mapping() {
            Mapping::Asking => Errand::Working,
            Mapping::Steady(address) => Errand::Found(address),
            Mapping::Shifting(address) => Errand::Doubtful(
                address,
                "Your router shows everyone a different address, so unless one of you can open their port, you need a server.".into(),
            ),
            Mapping::NoAnswer => Errand::Failed(
                "No STUN server told you your address; check that you are online, name another one, or meet on a server.".into(),
            ),
        };
    }
}
