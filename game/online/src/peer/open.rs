//! Makes a peer: its socket, its secrets and its first choices.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::{Audience, Endpoint, Tape};
use hindsight_sim::Side;
use rand_core::Rng;

use super::Peer;
use crate::destination::Approach;
use crate::line::endpoint_config;
use crate::lobby::{Digests, Lobby, is_id, is_playable};
use crate::saboteur::Saboteur;
use crate::{Destination, Line, OnlineError, PeerSettings};

impl Peer {
    /// Opens `port` and waits for a guest. With no `ip` it listens on every address, and port 0 picks one.
    pub fn host(
        library: Arc<Library>,
        settings: PeerSettings,
        ip: Option<IpAddr>,
        port: u16,
    ) -> Result<Self, OnlineError> {
        let line = Line::udp(ip, port, &settings)?;
        Self::open(library, settings, line, None)
    }

    /// Begins to join the game at `destination`.
    pub fn join(
        library: Arc<Library>,
        settings: PeerSettings,
        destination: Destination,
    ) -> Result<Self, OnlineError> {
        let line = Line::udp(None, 0, &settings)?;
        Self::open(library, settings, line, Some(destination))
    }

    /// Joins `destination` over `line`, or with none hosts on it.
    pub fn open(
        library: Arc<Library>,
        settings: PeerSettings,
        line: Line,
        destination: Option<Destination>,
    ) -> Result<Self, OnlineError> {
        let Line { board, address, control, secret, mut luck } = line;
        let side = if destination.is_none() { Side::P1 } else { Side::P2 };
        let mut lobby = first_lobby(&library, &settings, side)?;
        lobby.reset(luck.next_u64());
        let config = endpoint_config(&settings);
        let (endpoint, server) = match &destination {
            None => (Endpoint::host(config.clone(), secret), None),
            // It is made again when the host's addresses are known.
            Some(destination) => (
                Endpoint::join(config.clone(), secret, &[]),
                if let Destination::Room(server, _) = destination {
                    Some(server.clone())
                } else {
                    None
                },
            ),
        };
        Ok(Self {
            library,
            side,
            board,
            local_address: address,
            approach: destination.as_ref().map(|it| Approach::to(it, Some(address))),
            destination,
            server,
            secret,
            endpoint,
            has_opponent: false,
            tape: Tape::new(),
            audience: Audience::new(config, secret),
            doors: Default::default(),
            has_lost_room: false,
            ruling: None,
            saboteur: Saboteur::new(control, &settings.trouble),
            seed: settings.seed.unwrap_or_else(|| luck.next_u64()),
            luck,
            settings,
            lobby,
            duel: None,
            results: Vec::new(),
            earlier: Default::default(),
            ending: None,
            ended_at: Duration::ZERO,
            is_leaving: false,
            history: Default::default(),
            notices: Default::default(),
            turned_away: None,
            smoothing: true,
            deferral: true,
            in_lab: false,
        })
    }
}

fn first_lobby(
    library: &Library,
    settings: &PeerSettings,
    side: Side,
) -> Result<Lobby, OnlineError> {
    let fighter = match &settings.fighter {
        Some(id) => {
            library.fighter(id).map_err(|unknown| OnlineError::Settings(unknown.to_string()))?
        }
        None => &library.fighters()[0],
    };
    let stage = first_stage(library, settings.stage.as_deref())?;
    let options = settings.options.unwrap_or(library.rules().options);
    if !is_playable(&options) {
        return Err(OnlineError::Settings("The match's rounds or clock are out of range.".into()));
    }
    Ok(Lobby::new(side, Digests::of(library), &settings.name, &fighter.id, &stage, options))
}

fn first_stage(library: &Library, wanted: Option<&str>) -> Result<String, OnlineError> {
    const TRAINING: &str = "training";
    let stages =
        || library.files().matching("stages/", ".toml").map(|(id, _)| id).filter(|id| is_id(id));
    let Some(wanted) = wanted else {
        return Ok(stages().find(|&id| id != TRAINING).unwrap_or(TRAINING).to_owned());
    };
    stages().find(|id| id.eq_ignore_ascii_case(wanted.trim())).map(str::to_owned).ok_or_else(|| {
        let (id, hint) =
            (hindsight_data::printable(wanted), hindsight_data::suggest(wanted, stages()));
        OnlineError::Settings(format!("there is no stage `{id}`; {hint}"))
    })
}
