//! Makes a party's host, or a member who is about to join one.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::{Library, clean_name};
use hindsight_netcode::party::{HostLink, derive_secret};
use hindsight_sim::Side;

use super::addresses::OwnAddresses;
use super::host::PartyHost;
use super::messages::Hello;
use super::{PARTY_SIZES, Party, PartyRules, Results, Role, SET_LENGTHS, Stage, Watching};
use crate::absence::AbsenceDetector;
use crate::peer::{EarlierTurns, first_lobby, open_seat_file};
use crate::reachability::Reachability;
use crate::resolver::Resolver;
use crate::seat_file::SeatFile;
use crate::{Chat, Destination, OnlineError, PeerSettings, Sharing, Socket};

impl Party {
    /// Opens `port` and waits for members. With no `ip` it listens on every address, and port 0 picks one.
    pub fn host(
        library: Arc<Library>,
        settings: PeerSettings,
        rules: PartyRules,
        ip: Option<IpAddr>,
        port: u16,
    ) -> Result<Self, OnlineError> {
        let socket = Socket::for_host(ip, port, &settings)?;
        Self::host_on(library, settings, rules, socket)
    }

    /// Begins to join the party at `destination`.
    pub fn join(
        library: Arc<Library>,
        settings: PeerSettings,
        destination: Destination,
    ) -> Result<Self, OnlineError> {
        let socket = Socket::udp(None, 0, &settings)?;
        Self::open(library, settings, socket, Some(destination))
    }

    pub(crate) fn host_on(
        library: Arc<Library>,
        settings: PeerSettings,
        rules: PartyRules,
        socket: Socket,
    ) -> Result<Self, OnlineError> {
        if !rules.is_valid() {
            return Err(OnlineError::Settings(format!(
                "A party is for {} to {} players, and a set is first to {} to {}.",
                PARTY_SIZES.start(),
                PARTY_SIZES.end(),
                SET_LENGTHS.start(),
                SET_LENGTHS.end()
            )));
        }
        let mut party = Self::open(library.clone(), settings, socket, None)?;
        let options = party.settings.options.unwrap_or(library.rules().options);
        let hello = party.hello();
        let host = PartyHost::new(library, &party.settings, rules, options, &party.socket, hello);
        party.role = Role::Host(Box::new(host));
        party.read_inbox();
        Ok(party)
    }

    pub(crate) fn open(
        library: Arc<Library>,
        settings: PeerSettings,
        mut socket: Socket,
        destination: Option<Destination>,
    ) -> Result<Self, OnlineError> {
        let side = if destination.is_none() { Side::P1 } else { Side::P2 };
        // A mistyped fighter or stage is refused now, and not at this member's first turn.
        let name = first_lobby(&library, &settings, side, socket.secret)?.local.name;
        let mut seat_file = open_seat_file(&settings, side)?;
        let reachability = Reachability::new(&name, &settings, &mut socket, seat_file.as_mut());
        let own_token = derive_secret(socket.secret, "token", 0);
        let token = seat_file.as_ref().map(SeatFile::player_token);
        Ok(Self {
            stage: match &destination {
                Some(destination) => Stage::Resolving(Resolver::for_spectator(destination)),
                None => Stage::Joined,
            },
            has_said_goodbye: false,
            // This link has nobody to call. It is replaced once the host's addresses are known.
            role: Role::Member(HostLink::new(settings.endpoint_config(), socket.secret, &[])),
            server: match &destination {
                Some(Destination::Room(server, _)) => Some(server.clone()),
                _ => None,
            },
            destination,
            token: token.unwrap_or(std::array::from_fn(|index| own_token[index])),
            seat_file,
            redial: None,
            evening: None,
            me: None,
            missing_rules: None,
            state: None,
            turn: None,
            secrets_used: 0,
            earlier_turns: EarlierTurns::default(),
            watching: Watching::new(),
            results: Results::default(),
            chat: Chat::default(),
            reachability,
            absences: AbsenceDetector::new(socket.is_real()),
            notices: VecDeque::new(),
            last_refusal: None,
            newest_log: None,
            now: Duration::ZERO,
            sharing: Sharing::new(library, &settings, socket.is_real()),
            settings,
            socket,
        })
    }

    pub(super) fn hello(&self) -> Hello {
        Hello {
            name: clean_name(&self.settings.name),
            token: self.token,
            rules_digest: self.sharing.catalog().digests.rules,
            addresses: OwnAddresses::of(&self.socket),
            is_sitting_out: self.settings.sits_out,
        }
    }
}
