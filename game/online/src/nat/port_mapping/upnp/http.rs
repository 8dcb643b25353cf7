//! HTTP to a device on the local network.
//!
//! minreq is used because it keeps the case of a header's name, and without its `proxy` feature
//! takes no notice of `http_proxy`.

use std::fmt;
use std::io::Read;
use std::net::{Ipv4Addr, SocketAddrV4};

const DEFAULT_PORT: u16 = 80;
const TIMEOUT_SECONDS: u64 = 10;
/// The longest descriptions have a few tens of kilobytes.
const MAX_BODY_BYTES: u64 = 256 * 1024;

/// A URL on the device that answered the search. Whatever host a device names, it cannot send the
/// game to another machine.
#[derive(Clone, Debug, PartialEq)]
pub(in super::super) struct Url {
    address: SocketAddrV4,
    /// It starts with a slash, and is printable ASCII with no spaces.
    path: String,
}

impl Url {
    /// Reads an absolute URL, and puts `device` in place of its host.
    pub(in super::super) fn parse(text: &str, device: Ipv4Addr) -> Option<Self> {
        let rest = text.strip_prefix("http://")?;
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let port = match authority.split_once(':') {
            Some((_, port)) => port.parse().ok()?,
            None => DEFAULT_PORT,
        };
        Self::new(SocketAddrV4::new(device, port), format!("/{path}"))
    }

    fn new(address: SocketAddrV4, path: String) -> Option<Self> {
        path.bytes().all(|byte| byte.is_ascii_graphic()).then_some(Self { address, path })
    }

    /// Resolves a URL that may be relative to this one.
    pub(super) fn join(&self, reference: &str) -> Option<Self> {
        if reference.contains("://") {
            return Self::parse(reference, self.ip());
        }
        if reference.starts_with('/') {
            return Self::new(self.address, reference.into());
        }
        let (folder, _) = self.path.rsplit_once('/')?;
        Self::new(self.address, format!("{folder}/{reference}"))
    }

    pub(super) fn ip(&self) -> Ipv4Addr {
        *self.address.ip()
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "http://{}{}", self.address, self.path)
    }
}

/// The answer's status and body.
pub(super) fn send(request: minreq::Request) -> Result<(u16, Vec<u8>), minreq::Error> {
    let response = request
        .with_header("Connection", "close")
        .with_follow_redirects(false)
        // minreq's own count of their size can overflow and panic. The timeout bounds them.
        .with_max_headers_size(None)
        .with_timeout(TIMEOUT_SECONDS)
        .send_lazy()?;
    let status = response.status_code;
    let mut body = Vec::new();
    response.take(MAX_BODY_BYTES).read_to_end(&mut body)?;
    Ok((status, body))
}
