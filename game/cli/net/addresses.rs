//! The options that say where a game is: how a host can be reached, and how others find it.

use std::net::IpAddr;
use std::sync::Arc;

use clap::Args;
use hindsight_data::Library;
use hindsight_online::{
    DEFAULT_PORT, Destination, Host, Invite, OnlineError, Party, PartyRules, Peer, PeerSettings,
    room_code, server_address,
};
use hindsight_startup::parse_ip;
use hindsight_tools::net as tools;

/// The socket of a host, and who may watch through it.
#[derive(Args)]
pub(super) struct SocketArgs {
    /// The UDP port; 0 picks one [default: 7474, or with --server any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Listen on this address alone [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "IP", value_parser = parse_ip)]
    bind: Option<IpAddr>,
    /// Refuse spectators
    #[arg(long)]
    no_spectators: bool,
}

impl SocketArgs {
    pub(super) fn host(
        &self,
        library: Arc<Library>,
        mut settings: PeerSettings,
        usual_port: u16,
    ) -> Result<Peer, OnlineError> {
        settings.allows_spectators &= !self.no_spectators;
        Peer::host(library, settings, self.bind, self.port.unwrap_or(usual_port))
    }

    pub(super) fn host_party(
        &self,
        library: Arc<Library>,
        mut settings: PeerSettings,
        rules: PartyRules,
        usual_port: u16,
    ) -> Result<Party, OnlineError> {
        settings.allows_spectators &= !self.no_spectators;
        Party::host(library, settings, rules, self.bind, self.port.unwrap_or(usual_port))
    }
}

/// How a host makes itself reachable. Without these it contacts nobody.
#[derive(Args)]
pub(super) struct ReachabilityArgs {
    /// List the game on the local network
    #[arg(long, help_heading = REACHED)]
    lan: bool,
    /// Ask your router to open the port while you play
    #[arg(long, help_heading = REACHED)]
    upnp: bool,
    /// Ask STUN servers for your internet address [default: those in your settings]
    #[arg(long, help_heading = REACHED, value_name = "ADDRESS,…", num_args = 0..=1)]
    stun: Option<Option<String>>,
    /// Wait in a room on this server
    #[arg(long, help_heading = REACHED, value_name = "ADDRESS")]
    server: Option<String>,
    /// The room's code, 4 to 12 letters or digits [default: the server makes one up]
    #[arg(long, help_heading = REACHED, value_name = "CODE", requires = "server")]
    room: Option<String>,
    /// Put the room in the server's public list
    #[arg(long, help_heading = REACHED, requires = "server")]
    public: bool,
    /// Have the server check the matches and log their results; not for a party
    #[arg(long, help_heading = REACHED, requires = "server")]
    pub(super) referee: bool,
}

const REACHED: &str = "Being reached";

impl ReachabilityArgs {
    pub(super) fn usual_port(&self) -> u16 {
        if self.server.is_some() { 0 } else { DEFAULT_PORT }
    }

    pub(super) fn open(&self, host: &mut impl Host, usual_stun: &str) -> Result<(), OnlineError> {
        if let Some(server) = &self.server {
            let code = self.room.as_deref().map(room_code).transpose()?;
            host.open_room(server_address(server)?, code, self.public, self.referee);
        }
        if let Some(servers) = &self.stun {
            host.find_internet_address(servers.as_deref().unwrap_or(usual_stun))?;
        }
        if self.upnp {
            host.open_port();
        }
        host.set_announced(self.lan)
    }
}

/// The game that a guest or a spectator is after.
#[derive(Args)]
pub(super) struct DestinationArgs {
    /// The host's invite, or its address: IPv4, IPv6 or a name, with or without :PORT
    #[arg(value_name = "INVITE|ADDRESS", required_unless_present_any = ["server", "room", "lan"], conflicts_with_all = ["server", "room", "lan"])]
    address: Option<String>,
    /// Meet on this server
    #[arg(long, value_name = "ADDRESS", requires = "place_on_server")]
    server: Option<String>,
    /// The code of the host's room there
    #[arg(long, value_name = "CODE", requires = "server", group = "place_on_server")]
    room: Option<String>,
    /// Take the first game that is listed on the local network
    #[arg(long, conflicts_with = "server")]
    lan: bool,
}

impl DestinationArgs {
    pub(super) fn server(&self) -> Option<&str> {
        self.server.as_deref()
    }

    pub(super) fn find(
        &self,
        needs_free_seat: bool,
        settings: &PeerSettings,
    ) -> anyhow::Result<Destination> {
        Ok(match (&self.address, &self.server, &self.room) {
            (Some(text), ..) => match Invite::find_in(text)? {
                Some(invite) => tools::find_invited(invite, settings)?,
                None => Destination::host(text)?,
            },
            (_, Some(server), Some(room)) => Destination::room(server, room)?,
            _ => tools::find_nearby(needs_free_seat, settings.timeout)?,
        })
    }
}
