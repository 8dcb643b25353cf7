//! Why hosting, joining or watching could not begin, each as one plain sentence.

use std::io;
use std::net::IpAddr;

use crate::InviteError;

/// Most systems let only an administrator open a lower port.
const FIRST_UNPRIVILEGED_PORT: u16 = 1024;

/// Why hosting or joining could not begin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OnlineError {
    /// Nothing was typed.
    #[error("Enter the host's address, such as 192.168.1.20:7474, or paste their invite.")]
    NoAddress,
    /// What was typed is not an address.
    #[error("\"{text}\" is not an address: {why}.")]
    BadAddress {
        /// The start of what was typed, safe to show.
        text: String,
        /// What is wrong with it.
        why: &'static str,
    },
    /// What was pasted is a damaged invite.
    #[error(transparent)]
    BadInvite(#[from] InviteError),
    /// No server was named.
    #[error("Enter the address of a server; whoever runs it can tell you.")]
    NoServer,
    /// No room was named.
    #[error("Enter the room's code, which its host's screen shows.")]
    NoCode,
    /// What was typed is not a room's code.
    #[error("\"{0}\" is not a room's code, which is 4 to 12 letters (A to Z) or digits.")]
    BadCode(String),
    /// A player gave their own address as the friend to hole-punch to.
    #[error("That is your own address; give it to your friend, and enter theirs.")]
    OwnAddress,
    /// mDNS could not start.
    #[error("The local network cannot be searched or told ({0}); use an address instead.")]
    Lan(String),
    /// Another program has the port.
    #[error("Port {0} is already in use; close the other game or choose another port.")]
    PortInUse(u16),
    /// The system keeps the port for itself.
    #[error("This user may not open port {0}; choose one above 1023.")]
    PortForbidden(u16),
    /// The address to bind belongs to no interface here.
    #[error("{0} is not an address of this computer.")]
    NotOurAddress(IpAddr),
    /// The system refused something else.
    #[error("The network could not be opened: {0}.")]
    Network(String),
    /// The settings name a fighter or an option that cannot be played.
    #[error("{0}")]
    Settings(String),
}

impl OnlineError {
    pub(crate) fn from_bind(error: &io::Error, ip: Option<IpAddr>, port: u16) -> Self {
        match (error.kind(), ip) {
            (io::ErrorKind::AddrInUse, _) => Self::PortInUse(port),
            (io::ErrorKind::PermissionDenied, _)
                if (1..FIRST_UNPRIVILEGED_PORT).contains(&port) =>
            {
                Self::PortForbidden(port)
            }
            (io::ErrorKind::AddrNotAvailable, Some(ip)) => Self::NotOurAddress(ip),
            _ => Self::Network(error.to_string()),
        }
    }
}
