//! The habits of routers that miniupnpd does not have. `tests/online/networks` has the real one.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::*;

const DEVICE: Ipv4Addr = Ipv4Addr::new(192, 168, 1, 1);
const HERE: Ipv4Addr = Ipv4Addr::LOCALHOST;

/// A router that takes any second request for a port as a conflict.
#[derive(Default)]
struct Router {
    /// Its answer to a timed lease, if it grants none.
    refusal: Option<u16>,
    cannot_look_up: bool,
    /// The arguments that made each, by external port.
    mappings: RefCell<BTreeMap<u16, Vec<(String, String)>>>,
}

impl Router {
    fn ports(&self) -> Vec<u16> {
        self.mappings.borrow().keys().copied().collect()
    }

    fn game(&self, ip: Ipv4Addr, port: u16) -> Upnp<&Self> {
        Upnp::new(self, SocketAddrV4::new(ip, port))
    }
}

impl Service for &Router {
    fn call(&self, action: &str, arguments: &[(&str, String)]) -> Result<Arguments, SoapError> {
        let owned = arguments.iter().map(|(name, value)| (name.to_string(), value.clone()));
        let arguments = Arguments(owned.collect());
        let port = arguments.parse("NewExternalPort").unwrap_or(0);
        let mut mappings = self.mappings.borrow_mut();
        let answer = match action {
            "GetExternalIPAddress" => {
                Some(vec![("NewExternalIPAddress".into(), "11.0.0.1".into())])
            }
            "AddPortMapping" if mappings.contains_key(&port) => {
                return Err(SoapError::Fault(CONFLICT));
            }
            "AddPortMapping" => {
                if let Some(code) = self.refusal
                    && arguments.get("NewLeaseDuration") != Some("0")
                {
                    return Err(SoapError::Fault(code));
                }
                mappings.insert(port, arguments.0);
                Some(Vec::new())
            }
            "DeletePortMapping" => mappings.remove(&port),
            "GetSpecificPortMappingEntry" if self.cannot_look_up => {
                return Err(SoapError::Fault(401));
            }
            "GetSpecificPortMappingEntry" => mappings.get(&port).cloned(),
            _ => mappings.values().nth(arguments.parse("NewPortMappingIndex").unwrap()).cloned(),
        };
        answer.map(Arguments).ok_or(SoapError::Fault(NO_SUCH_ENTRY))
    }
}

#[test]
fn a_lease_is_permanent_only_if_it_must_be_and_keeps_its_port_when_renewed_or_after_a_crash() {
    for (refusal, seconds) in [(None, Some(60)), (Some(725), None), (Some(402), None)] {
        let router = Router { refusal, ..Router::default() };
        let lease = Ok(Lease { external: "11.0.0.1:7474".parse().unwrap(), seconds });
        assert_eq!(router.game(HERE, 7474).renew(), lease);
        let mut after_crash = router.game(HERE, 7474);
        assert_eq!(after_crash.renew(), lease);
        assert_eq!(after_crash.renew(), lease);

        // The router restarts.
        router.mappings.borrow_mut().clear();
        assert_eq!((after_crash.renew(), router.ports()), (lease, vec![7474]));
        after_crash.remove().unwrap();
        assert_eq!(router.ports(), [0; 0]);
    }
}

#[test]
fn another_computers_mapping_and_a_running_games_are_left_alone() {
    let router = Router { refusal: Some(725), ..Router::default() };
    let running = UdpSocket::bind((HERE, 0)).unwrap();
    let running_port = running.local_addr().unwrap().port();
    router.game(HERE, running_port).renew().unwrap();
    router.game([192, 168, 1, 6].into(), 7474).renew().unwrap();

    let mut game = router.game(HERE, 7474);
    assert_ne!(game.renew().unwrap().external.port(), 7474);
    game.remove().unwrap();
    assert_eq!(router.ports(), [7474, running_port]);
}

#[test]
fn a_router_that_cannot_look_up_a_mapping_keeps_the_same_one() {
    for refusal in [None, Some(725)] {
        let router = Router { refusal, cannot_look_up: true, ..Router::default() };
        let mut game = router.game(HERE, 7474);
        assert_eq!(game.renew().unwrap(), game.renew().unwrap());
        assert_eq!(router.ports(), [7474]);
    }
}

#[test]
fn a_document_that_defines_entities_is_not_read() {
    let answer = b"<!DOCTYPE Body [<!ENTITY a \"text\">]><Body>&a;</Body>";
    assert_eq!(decode_answer(200, answer).unwrap_err(), SoapError::BadAnswer);
}

#[test]
fn a_refusal_names_its_cause() {
    use MappingError::*;
    let causes = [(606, NotAllowed), (724, PortTaken), (728, Full), (501, Refused("UPnP", 501))];
    for (code, cause) in causes {
        let router = Router { refusal: Some(code), ..Router::default() };
        assert_eq!(router.game(HERE, u16::MAX).renew(), Err(cause));
    }
    assert_eq!(decode_answer(200, b"<html>Log in</html>").unwrap_err(), SoapError::BadAnswer);
}

#[test]
fn each_connection_is_found_however_its_url_is_written() {
    let answer = b"HTTP/1.1 200 OK\r\nlocation:http://router.lan:5000/igd/root.xml\r\n\r\n";
    let location = location_in(answer, DEVICE).unwrap();
    let urls = |base: &str| -> Vec<String> {
        let services = [
            ("Layer3Forwarding:1", "/forwarding"),
            ("WANIPConnection:2", " /ip?a=1&amp;b=2\n"),
            ("WANPPPConnection:1", "ppp"),
            ("WANIPConnection:1", "http://192.168.1.9/ip"),
        ];
        let services = services.map(|(name, url)| {
            format!(
                "<service><controlURL>{url}</controlURL>\
                 <serviceType>urn:schemas-upnp-org:service:{name}</serviceType></service>"
            )
        });
        let start = b"\n<?xml version=\"1.0\" encoding=\"utf-8\"?><root><name>Caf\xe9</name>";
        let description =
            [start, services.concat().as_bytes(), base.as_bytes(), b"</root>\0"].concat();
        let connections = connections_in(&description, &location);
        connections.iter().map(|connection| connection.control_url.to_string()).collect()
    };
    let expected = [":5000/ip?a=1&b=2", ":5000/igd/ppp", ":80/ip"];
    assert_eq!(urls(""), expected.map(|end| format!("http://192.168.1.1{end}")));
    assert_eq!(urls("<URLBase>http://192.168.1.1:81</URLBase>")[1], "http://192.168.1.1:81/ppp");
}
