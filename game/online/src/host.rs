//! What a Host screen and the command line need of anything that others can join.

use std::net::SocketAddr;

use hindsight_netcode::RoomCode;

use crate::join_address::join_addresses;
use crate::reachability::Reachability;
use crate::{
    Address, Invite, InviteReach, JoinAddress, LookupStatus, OnlineError, Participant, Peer,
    RoomView, Socket,
};

/// A game that others can join: a [`Peer`] or a party. Only this crate can implement it.
pub trait Host: Participant {
    #[doc(hidden)]
    fn reachability(&self) -> (&Reachability, &Socket);
    #[doc(hidden)]
    fn reachability_mut(&mut self) -> (&mut Reachability, &mut Socket);

    /// Makes a new host wait in a room on `server`. A public room is listed under the player's name.
    fn open_room(
        &mut self,
        server: Address,
        code: Option<RoomCode>,
        is_public: bool,
        referee: bool,
    );
    /// The server that this side has asked for a room or a seat.
    fn server(&self) -> Option<&Address>;
    /// How many are watching through this side.
    fn spectators(&self) -> usize;
    /// Whether spectators are let in.
    fn allows_spectators(&self) -> bool;
    /// Lets spectators in, or refuses them and sends away those who are here.
    fn set_allows_spectators(&mut self, allows: bool);

    /// The host, if it is a two-player game. Only that can [punch holes](Peer::hole_punch).
    fn as_peer(&self) -> Option<&Peer> {
        None
    }

    /// The same, to give commands to.
    fn as_peer_mut(&mut self) -> Option<&mut Peer> {
        None
    }

    /// The room, while this side has a seat in one.
    fn room(&self) -> Option<RoomView<'_>> {
        RoomView::of(self.reachability().1, self.server()?)
    }

    /// The address to which the socket is bound.
    fn local_address(&self) -> SocketAddr {
        self.reachability().1.address
    }

    /// The addresses to give a friend, the most useful first. It asks the system, so keep the answer.
    fn join_addresses(&self) -> Vec<JoinAddress> {
        join_addresses(self.local_address())
    }

    /// The text to give a friend, with every way to this host that is known so far. It asks the
    /// system, so keep the answer.
    fn invite(&self) -> Invite {
        Invite::of(self)
    }

    /// Who can join with `invite`, which is this host's.
    fn invite_reach(&self, invite: &Invite) -> InviteReach {
        InviteReach::of(self, invite)
    }

    /// Whether the server has given its room, and the router and STUN have answered or failed, as far
    /// as each was asked.
    fn is_invite_ready(&self) -> bool {
        let lookups = [self.opened_port(), self.internet_address()];
        (self.server().is_none() || self.room().is_some())
            && !lookups.contains(&&LookupStatus::Working)
    }

    /// Lists this game on the local network, by mDNS, or takes it off the list.
    fn set_announced(&mut self, is_announced: bool) -> Result<(), OnlineError> {
        let (reachability, socket) = self.reachability_mut();
        reachability.set_announced(is_announced, socket)
    }

    /// Whether this game is listed on the local network.
    fn is_announced(&self) -> bool {
        self.reachability().0.is_announced()
    }

    /// Asks the router, by PCP, NAT-PMP or UPnP, to keep this game's port open until the player leaves.
    fn open_port(&mut self) {
        let (reachability, socket) = self.reachability_mut();
        reachability.open_port(socket.address);
    }

    /// What has come of [`Self::open_port`].
    fn opened_port(&self) -> &LookupStatus {
        self.reachability().0.opened_port()
    }

    /// Asks STUN servers, from this game's own socket, for its address on the internet. `servers`
    /// has commas between them.
    fn find_internet_address(&mut self, servers: &str) -> Result<(), OnlineError> {
        let (reachability, socket) = self.reachability_mut();
        reachability.find_internet_address(servers, socket)
    }

    /// What has come of [`Self::find_internet_address`].
    fn internet_address(&self) -> &LookupStatus {
        self.reachability().0.internet_address()
    }
}
