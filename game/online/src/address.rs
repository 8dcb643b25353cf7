//! Reads the address that a player typed.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};

use hindsight_data::{clean_line, trim_invisible};

use crate::OnlineError;

/// The port that a host opens, and a guest tries, unless told otherwise.
pub const DEFAULT_PORT: u16 = 7474;
/// The same for a server. It differs, so that one machine can do both.
pub const DEFAULT_SERVER_PORT: u16 = 7475;
/// The longest name that DNS allows, and a port.
const MAX_ADDRESS_BYTES: usize = 253 + ":65535".len();
/// The longest part of a name, between dots, that DNS allows.
const MAX_LABEL_BYTES: usize = 63;
/// How much of a bad address is quoted back.
const QUOTED_CHARS: usize = 60;

/// Where a host is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// An IP address and a port.
    Numeric(SocketAddr),
    /// A host name, still to be looked up, and a port.
    Named(String, u16),
}

impl std::str::FromStr for Address {
    type Err = OnlineError;

    /// IPv4, IPv6 with or without brackets, or a host name; with or without a port.
    fn from_str(text: &str) -> Result<Self, OnlineError> {
        Self::parse_with_default_port(text, DEFAULT_PORT)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numeric(address) => address.fmt(f),
            Self::Named(name, port) => write!(f, "{name}:{port}"),
        }
    }
}

impl Address {
    pub(crate) fn parse_with_default_port(
        text: &str,
        default_port: u16,
    ) -> Result<Self, OnlineError> {
        // Chat programs wrap what is copied from them in invisible marks.
        let text = trim_invisible(text);
        if text.is_empty() {
            return Err(OnlineError::NoAddress);
        }
        parse(text, default_port)
            .map_err(|why| OnlineError::BadAddress { text: clean_line(text, QUOTED_CHARS), why })
    }
}

fn parse(text: &str, default_port: u16) -> Result<Address, &'static str> {
    if text.len() > MAX_ADDRESS_BYTES {
        return Err("it is too long");
    }
    let (host, port) = split_port(text)?;
    let port = match port {
        Some(digits) => parse_port(digits)?,
        None => default_port,
    };
    // With brackets, the standard parser also reads the `%2` of a link-local address.
    let numeric = format!("{host}:{port}").parse().or_else(|_| format!("[{host}]:{port}").parse());
    match numeric {
        Ok(address) => unicast(address).map(Address::Numeric),
        Err(_) if host.contains(':') || text.starts_with('[') => {
            Err("it is not a valid IPv6 address")
        }
        Err(_) if host.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => {
            Err("an IPv4 address is four numbers from 0 to 255, such as 192.168.1.20")
        }
        Err(_) if is_host_name(host) => Ok(Address::Named(host.to_owned(), port)),
        Err(_) => Err("a host name has only letters, digits, hyphens and dots"),
    }
}

fn parse_port(digits: &str) -> Result<u16, &'static str> {
    match digits.parse() {
        Ok(port) if port > 0 && !digits.starts_with('+') => Ok(port),
        _ => Err("the port must be a number from 1 to 65535"),
    }
}

fn split_port(text: &str) -> Result<(&str, Option<&str>), &'static str> {
    if text.contains('/') {
        return Err("give only the host and the port, such as 192.168.1.20:7474");
    }
    if let Some(inside) = text.strip_prefix('[') {
        return match inside.split_once(']').ok_or("the closing bracket is missing")? {
            (host, "") => Ok((host, None)),
            (host, rest) => {
                Ok((host, Some(rest.strip_prefix(':').ok_or("a colon must come before the port")?)))
            }
        };
    }
    Ok(match text.split_once(':') {
        Some((host, port)) if !port.contains(':') => (host, Some(port)),
        _ => (text, None),
    })
}

/// `address` in its usual form, if it names one computer.
pub(crate) fn unicast(mut address: SocketAddr) -> Result<SocketAddr, &'static str> {
    address.set_ip(address.ip().to_canonical());
    match address.ip() {
        ip if ip.is_unspecified() => {
            Err("it means \"every address\", so ask the host for one of theirs")
        }
        ip if ip.is_multicast() || ip == Ipv4Addr::BROADCAST => {
            Err("it names a group, not one computer")
        }
        _ => Ok(address),
    }
}

fn is_host_name(host: &str) -> bool {
    host.strip_suffix('.').unwrap_or(host).split('.').all(|label| {
        (1..=MAX_LABEL_BYTES).contains(&label.len())
            && label
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_')
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn every_usual_way_of_writing_an_address_is_read() {
        for (text, expected) in [
            ("192.168.1.20", "192.168.1.20:7474"),
            ("  192.168.1.20:80\r\n", "192.168.1.20:80"),
            ("\u{202a}10.0.0.1\u{200b}", "10.0.0.1:7474"),
            ("::1", "[::1]:7474"),
            ("[::1]", "[::1]:7474"),
            ("[2001:db8::7]:65535", "[2001:db8::7]:65535"),
            ("2001:db8::7:80", "[2001:db8::7:80]:7474"),
            ("fe80::1%2", "[fe80::1%2]:7474"),
            ("::ffff:10.0.0.1", "10.0.0.1:7474"),
        ] {
            assert_eq!(
                text.parse::<Address>().unwrap(),
                Address::Numeric(expected.parse().unwrap()),
                "{text}"
            );
        }
        assert_eq!(
            "my-pc.local".parse::<Address>().unwrap(),
            Address::Named("my-pc.local".into(), 7474)
        );
        assert_eq!(
            " localhost:9 ".parse::<Address>().unwrap(),
            Address::Named("localhost".into(), 9)
        );
    }

    #[test]
    fn a_bad_address_is_told_what_is_wrong_with_it() {
        for (text, expected) in [
            ("  ", "Enter the host's address"),
            ("10.0.0.1:", "1 to 65535"),
            ("10.0.0.1:0", "1 to 65535"),
            ("host:65536", "1 to 65535"),
            ("10.0.0.256", "four numbers"),
            ("10.0.1", "four numbers"),
            (":7474", "four numbers"),
            ("[::1", "closing bracket"),
            ("[::1]80", "colon"),
            ("1::2::3", "IPv6"),
            ("0.0.0.0:7474", "every address"),
            ("224.0.0.1", "a group"),
            ("udp://host", "only the host and the port"),
            ("my pc", "letters, digits"),
            ("a..b", "letters, digits"),
            (&"a".repeat(1 << 20), "too long"),
        ] {
            let sentence = text.parse::<Address>().unwrap_err().to_string();
            assert!(sentence.contains(expected) && sentence.len() < 200, "{sentence}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_an_address_or_one_printable_line(text in "[0-9a-f:.%\\[\\] \\x00-\\x1f\\PC]{0,40}") {
            if let Err(error) = text.parse::<Address>() {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}
