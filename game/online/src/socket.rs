//! A player's or a spectator's link to the world, real or simulated.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use hindsight_netcode::party::derive_secret;
use hindsight_netcode::{
    Conditions, LinkControl, MuxTransport, SimulatedNetwork, SimulatedSocket, Transport,
    UdpTransport,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::seat_file::SeatFile;
use crate::{OnlineError, PeerSettings, Waiter};

/// A transport, its address, and the randomness that connections over it need.
pub struct Socket {
    pub(crate) transport: MuxTransport,
    pub(crate) address: SocketAddr,
    /// Keys this side's handshake nonces and cookies.
    pub(crate) secret: [u8; 16],
    /// For what need not be secret, such as this side's half of the match seeds.
    pub(crate) rng: Pcg32,
    pub(crate) waiter: Waiter,
    link: Link,
}

/// Whether faults can be injected into the link. A player's stays `Plain`.
enum Link {
    Plain {
        /// For a conditioner, should a tester ask for a fault.
        seed: u64,
    },
    Conditioned(LinkControl),
}

impl Socket {
    pub(crate) fn udp(
        ip: Option<IpAddr>,
        port: u16,
        settings: &PeerSettings,
    ) -> Result<Self, OnlineError> {
        let mut udp = bind(ip, port)?;
        let address = udp.local_address();
        let waiter = udp.waiter().map_err(|error| OnlineError::Network(error.to_string()))?;
        Ok(Self { waiter: Waiter { udp: Some(waiter) }, ..Self::over(udp, address, settings)? })
    }

    /// With port 0, a host that is coming back from a crash gets the port that it had, if that is
    /// free. Its invite names that port, and its guests are still sending there.
    pub(crate) fn for_host(
        ip: Option<IpAddr>,
        port: u16,
        settings: &PeerSettings,
    ) -> Result<Self, OnlineError> {
        if port == 0
            && let Some(folder) = &settings.seats
            && let Some(old_port) = SeatFile::port_before_crash(folder, &settings.name)
            && let Ok(socket) = Self::udp(ip, old_port, settings)
        {
            return Ok(socket);
        }
        Self::udp(ip, port, settings)
    }

    /// A socket over a transport of the caller's own, such as one that times its datagrams.
    pub fn over(
        transport: impl Transport + Send + 'static,
        address: SocketAddr,
        settings: &PeerSettings,
    ) -> Result<Self, OnlineError> {
        let mut rng = Pcg32::from_seed(entropy()?);
        let seed = settings.seed.unwrap_or_else(|| rng.next_u64());
        let mut transport = MuxTransport::new(transport);
        let conditions = settings.trouble.link;
        let link = if conditions == Conditions::default() {
            Link::Plain { seed }
        } else {
            Link::Conditioned(transport.add_conditioner(Duration::ZERO, seed, conditions))
        };
        Ok(Self { transport, address, secret: entropy()?, rng, waiter: Waiter::default(), link })
    }

    /// A socket inside another, whose owner has the faults and does the waiting.
    pub(crate) fn inside(
        transport: impl Transport + Send + 'static,
        address: SocketAddr,
        secret: [u8; 16],
    ) -> Self {
        let mut rng = Pcg32::from_seed(derive_secret(secret, "rng", 0));
        let link = Link::Plain { seed: rng.next_u64() };
        let transport = MuxTransport::new(transport);
        Self { transport, address, secret, rng, waiter: Waiter::default(), link }
    }

    /// Makes a fault of this socket's link happen to all that passes `outer`, which it is inside.
    pub(crate) fn pass_faults_to(&mut self, outer: &mut Self, now: Duration) {
        self.link = Link::Conditioned(outer.link_control(now));
    }

    /// A socket whose every random number comes from `seed`, so that a run can be repeated.
    pub(crate) fn simulated(
        network: &SimulatedNetwork,
        socket: SimulatedSocket,
        seed: u64,
    ) -> Self {
        let address = socket.address();
        let mut rng = Pcg32::seed_from_u64(xxh3_64_with_seed(address.to_string().as_bytes(), seed));
        let mut secret = [0; 16];
        rng.fill_bytes(&mut secret);
        let link = Link::Conditioned(network.control().clone());
        Self {
            transport: MuxTransport::new(socket),
            address,
            secret,
            rng,
            waiter: Waiter::default(),
            link,
        }
    }

    /// Whether it is the system's own, and so runs in real time.
    pub(crate) fn is_real(&self) -> bool {
        self.waiter.udp.is_some()
    }

    /// What injects faults into this socket's link. A plain link gets a conditioner first.
    pub(crate) fn link_control(&mut self, now: Duration) -> LinkControl {
        let control = match &self.link {
            Link::Conditioned(control) => return control.clone(),
            Link::Plain { seed } => {
                self.transport.add_conditioner(now, *seed, Conditions::default())
            }
        };
        self.link = Link::Conditioned(control.clone());
        control
    }
}

pub(crate) fn bind(ip: Option<IpAddr>, port: u16) -> Result<UdpTransport, OnlineError> {
    UdpTransport::bind(ip, port).map_err(|error| OnlineError::from_bind(&error, ip, port))
}

/// Random bytes from the system.
pub(crate) fn entropy() -> Result<[u8; 16], OnlineError> {
    let mut random = [0; 16];
    getrandom::fill(&mut random).map_err(|error| OnlineError::Network(error.to_string()))?;
    Ok(random)
}
