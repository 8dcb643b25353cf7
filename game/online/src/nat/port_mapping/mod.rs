//! Asks the router to let the game's port in, on a thread of its own, and keeps the mapping for as
//! long as it is wanted.
//!
//! Leases are short and are renewed, so even a game that crashes leaves the port open only briefly.
//! The exception is a UPnP router that grants only permanent ones.

mod error;
mod exchange;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
mod lease;
mod nat_pmp;
mod pcp;
mod route;
mod upnp;

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use error::MappingError;
#[cfg(feature = "fuzzing")]
pub use fuzzing::fuzz_router_answer;
use lease::{Lease, Mapping};
use nat_pmp::NatPmp;
use pcp::Pcp;
pub(crate) use pcp::{Nonce, nonce_from};
use route::Route;

use super::LookupStatus;

/// How long leaving waits for the router to close the port.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(5);
/// Statuses that the game has not read yet. The thread sends one each renewal, so few ever wait.
const MAX_UNREAD_STATUSES: usize = 4;

/// The game's side of the thread.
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
    pub(crate) fn start(bound: SocketAddr, nonce: Nonce) -> Self {
        let (report, statuses) = mpsc::sync_channel(MAX_UNREAD_STATUSES);
        let (_keep_open, wanted) = mpsc::channel();
        let thread = std::thread::Builder::new().name("port mapping".into()).spawn(move || {
            let is_wanted = || wanted.try_recv() != Err(TryRecvError::Disconnected);
            match open(bound, nonce, &is_wanted) {
                Ok((mapping, lease)) => keep_open(mapping, lease, &report, &wanted),
                Err(error) => _ = report.try_send(error.status()),
            }
        });
        let status = match thread {
            Ok(_) => LookupStatus::Working,
            Err(error) => MappingError::from(error).status(),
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

impl Drop for PortMapper {
    /// A game that ends with no goodbye, as after a panic, still waits for its port to be closed.
    fn drop(&mut self) {
        if self.is_closed() || self.status == LookupStatus::Working {
            return;
        }
        self.close();
        let began = Instant::now();
        while self.statuses.recv_timeout(CLOSING_TIMEOUT.saturating_sub(began.elapsed())).is_ok() {}
    }
}

type Opened = Result<(Box<dyn Mapping>, Lease), MappingError>;

/// Tries each protocol until one gives a lease. UPnP is last, as its search is the slowest and its
/// leases may be permanent.
fn open(bound: SocketAddr, nonce: Nonce, is_wanted: &dyn Fn() -> bool) -> Opened {
    let route = Route::of(bound)?;
    let gateway_error = match open_by_gateway(route, nonce, is_wanted) {
        Ok(opened) => return Ok(opened),
        Err(error) => error,
    };
    match open_by_upnp(route, is_wanted).map_err(|error| gateway_error.or_clearer(error)) {
        // The probes are brief, and a busy router may have missed them.
        Err(MappingError::NoAnswer) => open_by_gateway(route, nonce, is_wanted),
        opened => opened,
    }
}

fn open_by_gateway(route: Route, nonce: Nonce, is_wanted: &dyn Fn() -> bool) -> Opened {
    let gateway = route.gateway.ok_or(MappingError::NoAnswer)?;
    let server = SocketAddr::from((gateway, exchange::SERVER_PORT));
    let pcp = Pcp::new(route.local, server, nonce)?;
    let nat_pmp = NatPmp::new(route.local, server)?;
    first_to_open(vec![Box::new(pcp), Box::new(nat_pmp)], is_wanted)
}

fn open_by_upnp(route: Route, is_wanted: &dyn Fn() -> bool) -> Opened {
    let found = upnp::find(route, is_wanted).into_iter();
    first_to_open(found.map(|mapping| Box::new(mapping) as Box<dyn Mapping>).collect(), is_wanted)
}

fn first_to_open(mappings: Vec<Box<dyn Mapping>>, is_wanted: &dyn Fn() -> bool) -> Opened {
    let mut cause = MappingError::NoAnswer;
    for mut mapping in mappings.into_iter().take_while(|_| is_wanted()) {
        match mapping.renew() {
            Ok(lease) => return Ok((mapping, lease)),
            Err(error) => {
                log::info!("port mapping by {}: {error}", mapping.protocol());
                cause = cause.or_clearer(error);
            }
        }
    }
    Err(cause)
}

fn keep_open(
    mut mapping: Box<dyn Mapping>,
    mut lease: Lease,
    report: &SyncSender<LookupStatus>,
    wanted: &Receiver<()>,
) {
    log::info!("port mapping by {}: {lease:?}", mapping.protocol());
    _ = report.try_send(LookupStatus::Found(lease.external.into()));
    while wanted.recv_timeout(lease.renewal_interval()) == Err(RecvTimeoutError::Timeout) {
        _ = report.try_send(match mapping.renew() {
            Ok(renewed) => {
                lease = renewed;
                LookupStatus::Found(lease.external.into())
            }
            Err(error) => error.after_answer().status(),
        });
    }
    if let Err(error) = mapping.remove() {
        log::warn!("port {} could not be closed: {error}", lease.external.port());
    }
}
