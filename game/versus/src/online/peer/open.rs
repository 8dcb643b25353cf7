//! Makes a peer: its socket, its secrets and its first choices.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use hindsight_data::Library;
use hindsight_netcode::{
    Conditioned, Endpoint, EndpointConfig, LinkControl, SimulatedNetwork, SimulatedSocket,
    Transport, UdpTransport,
};
use hindsight_sim::Side;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Peer;
use crate::online::address::LookUp;
use crate::online::ending::GAME_VERSION;
use crate::online::lobby::{Digests, Lobby, is_id, is_playable};
use crate::online::saboteur::Saboteur;
use crate::online::{Address, OnlineError, PeerSettings};

/// Which end of the connection a peer is.
pub(crate) enum Role {
    Host,
    Guest(Address),
}

/// A peer's link to the world, real or simulated.
pub(crate) struct Line {
    transport: Box<dyn Transport + Send>,
    address: SocketAddr,
    control: LinkControl,
    /// For the handshake.
    secret: [u8; 16],
    /// For what need not be secret.
    luck: Pcg32,
}

impl Line {
    fn udp(ip: Option<IpAddr>, port: u16, settings: &PeerSettings) -> Result<Self, OnlineError> {
        let udp =
            UdpTransport::bind(ip, port).map_err(|error| OnlineError::of_bind(&error, ip, port))?;
        let mut random = [[0; 16]; 2];
        getrandom::fill(random.as_flattened_mut())
            .map_err(|error| OnlineError::Network(error.to_string()))?;
        let (address, mut luck) = (udp.local_address(), Pcg32::from_seed(random[1]));
        // A perfect link passes each packet straight through, and is there if a tester causes a fault.
        let link = Conditioned::new(
            udp,
            settings.seed.unwrap_or_else(|| luck.next_u64()),
            settings.trouble.link,
        );
        Ok(Self {
            control: link.control().clone(),
            transport: Box::new(link),
            address,
            secret: random[0],
            luck,
        })
    }

    /// A line whose every chance comes from `seed`.
    pub(crate) fn simulated(
        network: &SimulatedNetwork,
        socket: SimulatedSocket,
        seed: u64,
    ) -> Self {
        let address = socket.address();
        let mut luck = Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(
            address.to_string().as_bytes(),
            seed,
        ));
        let mut secret = [0; 16];
        luck.fill_bytes(&mut secret);
        Self {
            transport: Box::new(socket),
            address,
            control: network.control().clone(),
            secret,
            luck,
        }
    }
}

impl Peer {
    /// Opens `port` and waits for a guest. With no `ip` it listens on every address, and port 0 picks one.
    pub fn host(
        library: Arc<Library>,
        settings: PeerSettings,
        ip: Option<IpAddr>,
        port: u16,
    ) -> Result<Self, OnlineError> {
        let line = Line::udp(ip, port, &settings)?;
        Self::open(library, settings, line, Role::Host)
    }

    /// Begins to join the host at `address`; see [`Address`] for its forms.
    pub fn join(
        library: Arc<Library>,
        settings: PeerSettings,
        address: &str,
    ) -> Result<Self, OnlineError> {
        let role = Role::Guest(address.parse()?);
        let line = Line::udp(None, 0, &settings)?;
        Self::open(library, settings, line, role)
    }

    pub(crate) fn open(
        library: Arc<Library>,
        settings: PeerSettings,
        line: Line,
        role: Role,
    ) -> Result<Self, OnlineError> {
        let Line { transport, address, control, secret, mut luck } = line;
        let side = if matches!(role, Role::Host) { Side::P1 } else { Side::P2 };
        let mut lobby = first_lobby(&library, &settings, side)?;
        lobby.reset(luck.next_u64());
        let config = endpoint_config(&settings);
        let (endpoint, look_up, target) = match role {
            Role::Host => (Endpoint::host(config, secret), None, String::new()),
            Role::Guest(Address::Numeric(host)) => {
                (Endpoint::join(config, secret, &[host]), None, host.to_string())
            }
            Role::Guest(Address::Named(name, port)) => (
                Endpoint::join(config, secret, &[]),
                Some(LookUp::start(name.clone(), port)),
                format!("{name}:{port}"),
            ),
        };
        Ok(Self {
            library,
            side,
            transport,
            local_address: address,
            target,
            look_up,
            secret,
            endpoint,
            saboteur: Saboteur::new(control, &settings.trouble),
            seed: settings.seed.unwrap_or_else(|| luck.next_u64()),
            luck,
            settings,
            lobby,
            duel: None,
            results: Vec::new(),
            earlier: Default::default(),
            ending: None,
            history: Default::default(),
            notices: Default::default(),
            turned_away: None,
            smoothing: true,
            deferral: true,
            in_lab: false,
        })
    }
}

pub(super) fn endpoint_config(settings: &PeerSettings) -> EndpointConfig {
    let mut config = EndpointConfig::new("hindsight", GAME_VERSION);
    // A password that is pasted often brings a space or a line end with it.
    settings.password.trim().clone_into(&mut config.password);
    config.timeout = settings.timeout;
    config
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
    let fighters = library
        .fighters()
        .iter()
        .map(|fighter| (fighter.id.clone(), Library::fighter_digest(fighter)));
    let digests = Digests { rules: library.rules_digest(), fighters: fighters.collect() };
    Ok(Lobby::new(side, digests, &settings.name, &fighter.id, &stage, options))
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
