//! The room server on a real socket and a real clock.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hindsight_data::{Library, printable};
use hindsight_netcode::{Limits, RoomCloseReason, Server, ServerEvent, UdpTransport};
use hindsight_sim::Side;

use crate::OnlineError;
use crate::feed_header::FeedHeader;
use crate::lobby::display_name;
use crate::referee::{GameReferee, describe_ruling};
use crate::socket::{bind, entropy};
use crate::version::GAME_NAME;

/// With no traffic, the server still wakes this often, to close idle rooms and to notice Ctrl+C.
const READ_TIMEOUT: Duration = Duration::from_millis(200);

/// A line for a server's log. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogLine {
    /// What the referee found.
    Ruling(String),
    /// A room was opened or closed.
    Room(String),
}

/// Rooms, a relay and a referee. It keeps nothing on disk.
pub struct RoomServer {
    server: Server<GameReferee>,
    socket: UdpTransport,
    began: Instant,
}

impl RoomServer {
    /// Opens `port`. With no `ip` it listens on every address, and port 0 picks one. `library` is
    /// the data that the referee starts with. A room's host sends it any other.
    pub fn bind(
        library: Arc<Library>,
        ip: Option<IpAddr>,
        port: u16,
        limits: Limits,
    ) -> Result<Self, OnlineError> {
        let mut socket = bind(ip, port)?;
        socket
            .wait_for_datagrams(READ_TIMEOUT)
            .map_err(|error| OnlineError::Network(error.to_string()))?;
        let server = Server::new(GAME_NAME, entropy()?, limits, GameReferee::new(library, true));
        Ok(Self { server, socket, began: Instant::now() })
    }

    /// The address to which the socket is bound.
    pub fn local_address(&self) -> SocketAddr {
        self.socket.local_address()
    }

    /// Serves a few datagrams, waiting a little for them, and gives what there is to log.
    pub fn serve(&mut self) -> impl Iterator<Item = LogLine> {
        self.server.update(|| self.began.elapsed(), &mut self.socket);
        std::iter::from_fn(|| self.server.take_event()).map(log_line)
    }
}

pub(crate) fn log_line(event: ServerEvent) -> LogLine {
    match event {
        ServerEvent::Opened(code) => LogLine::Room(format!("room {code} opened")),
        ServerEvent::Closed(code, why) => {
            let why = match why {
                RoomCloseReason::HostLeft => "its host left",
                RoomCloseReason::HostVanished => "its host fell silent",
                RoomCloseReason::Idle => "it stood idle",
            };
            LogLine::Room(format!("room {code} closed: {why}"))
        }
        ServerEvent::Ruled { code, header, ruling } => {
            let (subject, names) = match FeedHeader::decode(&header) {
                Some(FeedHeader { start, names, .. }) => {
                    let [p1, p2] = Side::BOTH.map(|side| {
                        format!("{} as {}", names[side], printable(&start.fighters[side].id))
                    });
                    (format!("match {}, {p1} v {p2}", start.number), names)
                }
                None => ("a match".into(), Side::BOTH.map(|side| display_name("", side))),
            };
            LogLine::Ruling(format!("room {code}, {subject}: {}", describe_ruling(&ruling, &names)))
        }
    }
}
