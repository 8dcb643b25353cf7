//! Tries all of an invite's ways at once, and takes the best.
//!
//! The first address at which the host confirms the game's id wins. The room is taken only once the
//! addresses have had a second and the server has given a seat, so a server that is down does not
//! stand in the way of an address that is slow.

use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{EndpointConfig, HostFinder, MAX_DATAGRAM_BYTES, Transport};

use super::Invite;
use crate::resolver::Resolver;
use crate::{Address, Destination, DisconnectReason, EndKind, OnlineError, PeerSettings, Socket};

/// A host nearby has answered by now, and its guest never troubles the server.
const ASK_SERVER_AFTER: Duration = Duration::from_millis(200);
/// How long the addresses get before a room that works is taken.
const TAKE_ROOM_AFTER: Duration = Duration::from_secs(1);
/// How long they get when the server says that the room is gone, so that the host probably is too.
const TIMEOUT_WITHOUT_ROOM: Duration = Duration::from_secs(5);
/// A flood of junk cannot hold up one update for more than this many datagrams.
const MAX_DISCARDED: usize = 256;

/// Turns an [`Invite`] into the [`Destination`] to join or to watch. Call [`InviteSearch::update`] on
/// every pass of the main loop; no call blocks.
pub struct InviteSearch {
    invite: Invite,
    socket: Socket,
    config: EndpointConfig,
    /// Set on the first update.
    began: Option<Duration>,
    room: RoomTrial,
}

enum RoomTrial {
    NoRoom,
    NotAsked(Destination),
    Asking(Destination, Resolver),
    Works(Destination),
    Failed(DisconnectReason),
}

impl InviteSearch {
    /// Opens a socket to ask from. The search gives up after the timeout of `settings`.
    pub fn start(invite: Invite, settings: &PeerSettings) -> Result<Self, OnlineError> {
        Ok(Self::over(Socket::udp(None, 0, settings)?, invite, settings))
    }

    /// The same over `socket`, which may be a simulated one.
    pub fn over(mut socket: Socket, invite: Invite, settings: &PeerSettings) -> Self {
        let config = settings.endpoint_config();
        let finder = HostFinder::new(&config, socket.secret, invite.game_id, &invite.addresses);
        socket.transport.host_finder = Some(finder);
        let room = match invite.room.clone() {
            None => RoomTrial::NoRoom,
            Some((server, code)) => RoomTrial::NotAsked(Destination::Room(server, code)),
        };
        Self { invite, socket, config, began: None, room }
    }

    /// Does all that is due at `now`, a time since any fixed moment. Once it has given the way to the
    /// host, or why there is none, the search is over.
    pub fn update(&mut self, now: Duration) -> Option<Result<Destination, DisconnectReason>> {
        if let RoomTrial::NotAsked(room) = &self.room
            && self.invite.addresses.is_empty()
        {
            return Some(Ok(room.clone()));
        }
        let waited = now.saturating_sub(*self.began.get_or_insert(now));
        // The transport hands the answers to the finder and the room. Nothing else is wanted.
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_DISCARDED {
            if self.socket.transport.receive(now, &mut buffer).is_none() {
                break;
            }
        }
        self.try_room(now, waited);
        let outcome = self.outcome(waited);
        // The game gets a seat of its own. If this goodbye is lost, the server soon takes this one back.
        if let (Some(_), Some(room)) = (&outcome, &mut self.socket.transport.room) {
            room.leave();
        }
        self.socket.transport.send_due(now, None);
        outcome
    }

    fn try_room(&mut self, now: Duration, waited: Duration) {
        match &mut self.room {
            RoomTrial::NotAsked(room) if waited >= ASK_SERVER_AFTER => {
                self.room = RoomTrial::Asking(room.clone(), Resolver::for_spectator(room));
            }
            RoomTrial::Asking(room, resolver) => {
                match resolver.poll(now, &mut self.socket, &self.config) {
                    Some(Ok(_)) => self.room = RoomTrial::Works(room.clone()),
                    Some(Err(reason)) => self.room = RoomTrial::Failed(reason),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn finder(&self) -> &HostFinder {
        self.socket.transport.host_finder.as_ref().expect("the search put it there")
    }

    fn outcome(&self, waited: Duration) -> Option<Result<Destination, DisconnectReason>> {
        if let Some(address) = self.finder().found() {
            return Some(Ok(Destination::Host(Address::Numeric(address))));
        }
        let may_answer =
            self.invite.addresses.iter().any(|&each| !self.finder().is_other_game(each));
        let timeout = self.config.timeout;
        let wait = match &self.room {
            RoomTrial::NotAsked(_) | RoomTrial::Asking(..) => timeout,
            _ if !may_answer => Duration::ZERO,
            RoomTrial::Works(_) => TAKE_ROOM_AFTER,
            RoomTrial::Failed(reason) if reason.kind == EndKind::Refused => TIMEOUT_WITHOUT_ROOM,
            RoomTrial::NoRoom | RoomTrial::Failed(_) => timeout,
        };
        if waited < wait.min(timeout) {
            return None;
        }
        Some(match &self.room {
            RoomTrial::Works(room) => Ok(room.clone()),
            _ => Err(self.failure()),
        })
    }

    /// Says what was tried, and what to do next.
    fn failure(&self) -> DisconnectReason {
        let (other_games, silent): (Vec<_>, Vec<_>) = self
            .invite
            .addresses
            .iter()
            .copied()
            .partition(|&each| self.finder().is_other_game(each));
        let list = |addresses: &[SocketAddr]| {
            addresses.iter().map(SocketAddr::to_string).collect::<Vec<_>>().join(" or ")
        };
        let mut sentences = Vec::new();
        if !silent.is_empty() {
            sentences.push(format!("Nobody answered at {}.", list(&silent)));
        }
        if !other_games.is_empty() {
            sentences
                .push(format!("The game at {} is not the one of this invite.", list(&other_games)));
        }
        match (&self.room, &self.invite.room) {
            // Its advice is for someone who has typed the code or the server's address.
            (RoomTrial::Failed(reason), _) => {
                let cause = reason.sentence.split_once(';').map(|(cause, _)| format!("{cause}."));
                sentences.push(cause.unwrap_or_else(|| reason.sentence.clone()));
            }
            (_, Some((server, _))) => sentences.push(format!("No server answered at {server}.")),
            (_, None) => {}
        }
        sentences.push(String::from(if self.invite.room.is_some() {
            "Ask whether they are still hosting, and for a new invite."
        } else {
            "Ask whether they are still hosting, and for a new invite. If they are on another \
             network, they must first open their port, or open a room on a server."
        }));
        let kind = if silent.is_empty() { EndKind::Refused } else { EndKind::TimedOut };
        DisconnectReason::new(kind, sentences.join(" "))
    }
}
