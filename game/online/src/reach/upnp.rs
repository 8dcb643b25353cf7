//! Asks the router to let the game's port in, by UPnP, on a thread of its own.
//!
//! The lease is short and is renewed, so even a game that crashes leaves the port open only briefly.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::time::Duration;

use igd_next::{AddPortError, Gateway, PortMappingProtocol::UDP, SearchOptions};

use super::Errand;
use crate::Reach;

const SEARCH: Duration = Duration::from_secs(3);
const LEASE_SECONDS: u32 = 60;
/// Two renewals in a row can fail before the lease runs out.
const RENEWAL: Duration = Duration::from_secs(18);
const DESCRIPTION: &str = "Hindsight";
/// How long leaving waits for the router to close the port.
const CLOSING_PATIENCE: Duration = Duration::from_secs(2);
const NEXT: &str = "swap addresses with your friend instead, or meet on a server";

pub(crate) struct PortOpener {
    pub(crate) errand: Errand,
    news: Receiver<Errand>,
    /// Dropping it tells the thread to close the port.
    hold: Option<Sender<()>>,
    close_by: Option<Duration>,
    pub(crate) is_closed: bool,
}

impl PortOpener {
    pub(crate) fn start(bound: SocketAddr) -> Self {
        let ((tell, news), (hold, held)) = (mpsc::sync_channel(4), mpsc::channel());
        let thread = std::thread::Builder::new().name("upnp".into()).spawn(move || {
            if let Err(cause) = keep_open(bound, &tell, &held) {
                _ = tell.try_send(failure(cause));
            }
        });
        let errand =
            thread.map_or_else(|_| failure("The router could not be asked"), |_| Errand::Working);
        Self { errand, news, hold: Some(hold), close_by: None, is_closed: false }
    }

    pub(crate) fn update(&mut self, now: Duration) {
        match self.news.try_recv() {
            Ok(errand) => self.errand = errand,
            Err(error) => self.is_closed |= error == TryRecvError::Disconnected,
        }
        if self.hold.is_none() {
            self.is_closed |= now >= *self.close_by.get_or_insert(now + CLOSING_PATIENCE);
        }
    }

    /// Keep updating until it is closed.
    pub(crate) fn close(&mut self) {
        self.hold = None;
    }
}

fn failure(cause: &str) -> Errand {
    Errand::Failed(format!("{cause}; {NEXT}."))
}

fn keep_open(
    bound: SocketAddr,
    tell: &SyncSender<Errand>,
    held: &Receiver<()>,
) -> Result<(), &'static str> {
    let (gateway, local) = find_router(bound)?;
    if held.try_recv() == Err(TryRecvError::Disconnected) {
        return Ok(());
    }
    let ip = gateway
        .get_external_ip()
        .map_err(|_| "Your router says that it is not on the internet itself")?;
    if Reach::of(ip) != Some(Reach::Internet) {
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
    let open = Errand::Found((ip, port).into());
    _ = tell.try_send(open.clone());
    while held.recv_timeout(RENEWAL) == Err(RecvTimeoutError::Timeout) {
        let lapsed = |_| failure("Your router has stopped keeping the port open");
        _ = tell.try_send(lease(port).map_or_else(lapsed, |_| open.clone()));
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
    (options.bind_addr, options.timeout) = ((ip, 0).into(), Some(SEARCH));
    let unanswered = "No router offered to open a port (it needs UPnP switched on)";
    let gateway = igd_next::search_gateway(options).map_err(|_| unanswered)?;
    // Connecting sends nothing, but makes the system choose the address that leads there.
    let toward =
        UdpSocket::bind((ip, 0)).and_then(|it| it.connect(gateway.addr).and(it.local_addr()));
    Ok((gateway, (toward.map_err(|_| unanswered)?.ip(), bound.port()).into()))
}
