//! Makes a peer: its socket, its secrets and its first choices.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use hindsight_data::{Library, is_valid_stage_id, printable, suggest};
use hindsight_sim::Side;
use rand_core::Rng;

use super::{
    Clock, Connection, DriftWarning, InputDelay, Peer, Reachability, Rejoin, RoomState, Spectators,
};
use crate::absence::AbsenceDetector;
use crate::history::History;
use crate::lobby::{Digests, Lobby, Stages};
use crate::match_set::MatchSet;
use crate::measure::{SetTotals, Tracer};
use crate::seat_file::SeatFile;
use crate::socket::entropy;
use crate::{Destination, FaultPlan, OnlineError, PeerSettings, Sharing, Socket};

/// The stage that is chosen only when there is no other.
const TRAINING_STAGE: &str = "training";

impl Peer {
    /// Opens `port` and waits for a guest. With no `ip` it listens on every address, and port 0 picks one.
    pub fn host(
        library: Arc<Library>,
        settings: PeerSettings,
        ip: Option<IpAddr>,
        port: u16,
    ) -> Result<Self, OnlineError> {
        let socket = Socket::for_host(ip, port, &settings)?;
        Self::open(library, settings, socket, None)
    }

    /// Begins to join the game at `destination`.
    pub fn join(
        library: Arc<Library>,
        settings: PeerSettings,
        destination: Destination,
    ) -> Result<Self, OnlineError> {
        let socket = Socket::udp(None, 0, &settings)?;
        Self::open(library, settings, socket, Some(destination))
    }

    /// Joins `destination` over `socket`, or with none hosts on it.
    pub fn open(
        library: Arc<Library>,
        settings: PeerSettings,
        mut socket: Socket,
        destination: Option<Destination>,
    ) -> Result<Self, OnlineError> {
        let side = if destination.is_none() { Side::P1 } else { Side::P2 };
        let mut lobby = first_lobby(&library, &settings, side, socket.secret)?;
        lobby.reset(socket.rng.next_u64());
        let room = match &destination {
            Some(Destination::Room(server, _)) => RoomState::OnServer(server.clone()),
            _ => RoomState::NoServer,
        };
        let mut rejoin = Rejoin::new(open_seat_file(&settings, side)?);
        let mut config = settings.endpoint_config();
        config.rejoin_token = rejoin.returning_token();
        let reachability =
            Reachability::new(&lobby.local.name, &settings, &mut socket, rejoin.file.as_mut());
        let mut peer = Self {
            sharing: Sharing::new(library, &settings, socket.is_real()),
            clock: Clock::default(),
            lobby,
            set: MatchSet::new(),
            spectators: Spectators::new(settings.endpoint_config(), socket.secret),
            room,
            quick_match: None,
            ruling: None,
            match_items: None,
            packing_for_referee: None,
            results_before_connection: 0,
            input_delay: InputDelay::default(),
            rejoin,
            pairing: None,
            drift_warning: DriftWarning::default(),
            absences: AbsenceDetector::new(socket.is_real()),
            reachability,
            hole_punch: None,
            bot_seed: settings.seed.unwrap_or_else(|| socket.rng.next_u64()),
            totals: SetTotals::default(),
            tracer: settings.trace.clone().map(Tracer::new),
            history: History::default(),
            chat: Default::default(),
            notices: VecDeque::new(),
            faults: None,
            connection: Connection::new(socket, config, destination),
            settings,
        };
        peer.reconsider_input_delay();
        if peer.settings.trouble != FaultPlan::default() {
            peer.fault_injector();
        }
        Ok(peer)
    }
}

/// A folder that cannot be written in does not keep anyone from playing.
pub(crate) fn open_seat_file(
    settings: &PeerSettings,
    side: Side,
) -> Result<Option<SeatFile>, OnlineError> {
    let Some(folder) = &settings.seats else { return Ok(None) };
    let file = SeatFile::open(folder, side, &settings.name, entropy()?);
    let log = |error: &_| log::info!("no seat can be kept in {}: {error}", folder.display());
    Ok(file.inspect_err(log).ok())
}

pub(crate) fn first_lobby(
    library: &Library,
    settings: &PeerSettings,
    side: Side,
    secret: [u8; 16],
) -> Result<Lobby, OnlineError> {
    let fighter = match &settings.fighter {
        Some(id) => {
            library.fighter(id).map_err(|unknown| OnlineError::Settings(unknown.to_string()))?
        }
        None => &library.fighters()[0],
    };
    let stages = stages_of(library);
    let stage = settings.stage.as_ref().map(|id| find_stage(&stages, id)).transpose()?;
    let options = settings.options.unwrap_or(library.rules().options);
    if !options.is_playable() {
        return Err(OnlineError::Settings("The match's rounds or clock are out of range.".into()));
    }
    let digests = Digests::of(library);
    let mut lobby = Lobby::new(side, digests, stages, &settings.name, &fighter.id, options, secret);
    lobby.ask_for_stage(stage.as_deref());
    lobby.pick.palette = settings.palette;
    lobby.choices.is_blind = settings.blind_pick;
    lobby.choices.input_style = settings.style_in_force();
    Ok(lobby)
}

fn stages_of(library: &Library) -> Stages {
    let files = library.files().matching("stages/", ".toml");
    let ids = files.map(|(id, _)| id).filter(|id| is_valid_stage_id(id));
    let ids: Vec<String> = ids.map(str::to_owned).collect();
    let scenic = ids.iter().find(|&id| id != TRAINING_STAGE);
    Stages { usual: scenic.map_or(TRAINING_STAGE, String::as_str).to_owned(), ids }
}

fn find_stage(stages: &Stages, wanted: &str) -> Result<String, OnlineError> {
    let found = stages.ids.iter().find(|id| id.eq_ignore_ascii_case(wanted.trim()));
    found.cloned().ok_or_else(|| {
        let hint = suggest(wanted, stages.ids.iter().map(String::as_str));
        OnlineError::Settings(format!("there is no stage `{}`; {hint}", printable(wanted)))
    })
}
