//! A player's or a spectator's link to the world, real or simulated.

use std::net::{IpAddr, SocketAddr};

use hindsight_netcode::{
    Conditioned, EndpointConfig, LinkControl, SimulatedNetwork, SimulatedSocket, Switchboard,
    Transport, UdpTransport,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::ending::GAME_VERSION;
use super::{OnlineError, PeerSettings};

/// The name in every public tag, so that another game's packets are junk.
pub(super) const GAME_NAME: &str = "hindsight";

/// A socket, and the secrets that go with it.
pub struct Line {
    pub(super) board: Switchboard,
    pub(super) address: SocketAddr,
    pub(super) control: LinkControl,
    pub(super) secret: [u8; 16],
    /// For what need not be secret.
    pub(super) luck: Pcg32,
}

impl Line {
    pub(super) fn udp(
        ip: Option<IpAddr>,
        port: u16,
        settings: &PeerSettings,
    ) -> Result<Self, OnlineError> {
        let udp = bind(ip, port)?;
        let address = udp.local_address();
        Self::over(udp, address, settings)
    }

    /// A line over a transport of the caller's own, such as one that times its datagrams.
    pub fn over(
        transport: impl Transport + Send + 'static,
        address: SocketAddr,
        settings: &PeerSettings,
    ) -> Result<Self, OnlineError> {
        let mut luck = Pcg32::from_seed(entropy()?);
        // A perfect link passes each packet straight through, and is there if a tester causes a fault.
        let seed = settings.seed.unwrap_or_else(|| luck.next_u64());
        let link = Conditioned::new(transport, seed, settings.trouble.link);
        let control = link.control().clone();
        Ok(Self { board: Switchboard::new(link), address, control, secret: entropy()?, luck })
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
        let control = network.control().clone();
        Self { board: Switchboard::new(socket), address, control, secret, luck }
    }
}

pub(super) fn bind(ip: Option<IpAddr>, port: u16) -> Result<UdpTransport, OnlineError> {
    UdpTransport::bind(ip, port).map_err(|error| OnlineError::of_bind(&error, ip, port))
}

pub(super) fn entropy() -> Result<[u8; 16], OnlineError> {
    let mut random = [0; 16];
    getrandom::fill(&mut random).map_err(|error| OnlineError::Network(error.to_string()))?;
    Ok(random)
}

pub(super) fn endpoint_config(settings: &PeerSettings) -> EndpointConfig {
    let mut config = EndpointConfig::new(GAME_NAME, GAME_VERSION);
    // A password that is pasted often brings a space or a line end with it.
    settings.password.trim().clone_into(&mut config.password);
    config.timeout = settings.timeout;
    config
}
