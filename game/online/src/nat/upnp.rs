//! Asks the router to let the game's port in, by UPnP, on a thread of its own.
//!
//! The lease is short and is renewed, so even a game that crashes leaves the port open only briefly.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::time::Duration;

use igd_next::{AddPortError, Gateway, PortMappingProtocol::UDP, SearchOptions};

use super::LookupStatus;
use crate::AddressScope;

const SEARCH_TIMEOUT: Duration = Duration::from_secs(3);
const LEASE_SECONDS: u32 = 60;
/// Two renewals in a row can fail before the lease runs out.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(18);
const DESCRIPTION: &str = "Hindsight";
/// How long leaving waits for the router to close the port.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(2);
const ALTERNATIVES: &str = "swap addresses with your friend instead, or meet on a server";

/// Statuses that the game has not read yet. The thread sends one each renewal, so few ever wait.
const MAX_UNREAD_STATUSES: usize = 4;

/// Keeps a port mapping on the router for as long as it is wanted.
pub(crate) struct PortMapper {
    pub(crate) status: LookupStatus,
    /// Closes when the thread ends.
    statuses: Receiver<LookupStatus>,
    state: MapperState,
}

enum MapperState {
    /// Dropping the sender tells the thread to remove the mapping.
    Mapping {
        _keep_open: Sender<()>,
    },
    /// The deadline is set on the first update.
    Closing {
        deadline: Option<Duration>,
    },
    Closed,
}

impl PortMapper {
    pub(crate) fn start(bound: SocketAddr) -> Self {
        let (report, statuses) = mpsc::sync_channel(MAX_UNREAD_STATUSES);
        let (_keep_open, is_wanted) = mpsc::channel();
        let thread = std::thread::Builder::new().name("upnp".into()).spawn(move || {
            if let Err(cause) = keep_open(bound, &report, &is_wanted) {
                _ = report.try_send(failure(cause));
            }
        });
        let status = match thread {
            Ok(_) => LookupStatus::Working,
            Err(_) => failure("The router could not be asked"),
        };
        Self { status, statuses, state: MapperState::Mapping { _keep_open } }
    }

    pub(crate) fn update(&mut self, now: Duration) {
        match self.statuses.try_recv() {
            Ok(status) => {
                log::info!("port mapping: {status:?}");
                self.status = status;
            }
            Err(TryRecvError::Disconnected) => self.state = MapperState::Closed,
            Err(TryRecvError::Empty) => {}
        }
        if let MapperState::Closing { deadline } = &mut self.state
            && now >= *deadline.get_or_insert(now + CLOSING_TIMEOUT)
        {
            self.state = MapperState::Closed;
        }
    }

    /// Keep updating until it [is closed](Self::is_closed).
    pub(crate) fn close(&mut self) {
        if matches!(self.state, MapperState::Mapping { .. }) {
            self.state = MapperState::Closing { deadline: None };
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.state, MapperState::Closed)
    }
}

fn failure(cause: &str) -> LookupStatus {
    LookupStatus::Failed(format!("{cause}; {ALTERNATIVES}."))
}

fn keep_open(
    bound: SocketAddr,
    report: &SyncSender<LookupStatus>,
    is_wanted: &Receiver<()>,
) -> Result<(), &'static str> {
    let (gateway, local) = find_router(bound)?;
    if is_wanted.try_recv() == Err(TryRecvError::Disconnected) {
        return Ok(());
    }
    let ip = gateway
        .get_external_ip()
        .map_err(|_| "Your router says that it is not on the internet itself")?;
    if AddressScope::of(ip) != Some(AddressScope::Internet) {
        return Err("Your router is itself behind another, so opening its port would not help");
    }
    let lease =
        |port| gateway.add_port(UDP, port, local, LEASE_SECONDS, DESCRIPTION).map(|()| port);
    let port = match lease(local.port()) {
        Err(AddPortError::PortInUse) => gateway
            .add_any_port(UDP, local, LEASE_SECONDS, DESCRIPTION)
            .map_err(|_| "Your router has given this port to another computer")?,
        Err(AddPortError::OnlyPermanentLeasesSupported) => {
            return Err("Your router opens ports only for good, which the game will not ask of it");
        }
        result => result.map_err(|_| "Your router refused to open the port")?,
    };
    let open = LookupStatus::Found((ip, port).into());
    _ = report.try_send(open.clone());
    while is_wanted.recv_timeout(RENEWAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        _ = report.try_send(match lease(port) {
            Ok(_) => open.clone(),
            Err(_) => failure("Your router has stopped keeping the port open"),
        });
    }
    // If this fails, the lease still runs out.
    _ = gateway.remove_port(UDP, port);
    Ok(())
}

/// The router, and this socket's address as the router sees it.
fn find_router(bound: SocketAddr) -> Result<(Gateway, SocketAddr), &'static str> {
    let ip = match bound.ip() {
        ip if ip.is_unspecified() => Ipv4Addr::UNSPECIFIED,
        IpAddr::V4(ip) if !ip.is_loopback() => ip,
        _ => return Err("The game is not listening on an address that a router can open"),
    };
    let mut options = SearchOptions::default();
    options.bind_addr = (ip, 0).into();
    options.timeout = Some(SEARCH_TIMEOUT);
    let unanswered = "No router offered to open a port (it needs UPnP switched on)";
    let gateway = igd_next::search_gateway(options).map_err(|_| unanswered)?;
    // Connecting sends nothing, but makes the system choose the address that leads there.
    let toward = UdpSocket::bind((ip, 0))
        .and_then(|probe| probe.connect(gateway.addr).and(probe.local_addr()));
    Ok((gateway, (toward.map_err(|_| unanswered)?.ip(), bound.port()).into()))
}
