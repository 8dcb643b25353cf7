//! Feeds arbitrary bytes to everything that reads a router's answers.

use std::net::Ipv4Addr;

use super::upnp::{Url, connections_in, decode_answer, location_in};
use super::{nat_pmp, pcp};

/// Reads `data` as an answer by PCP, NAT-PMP and each step of UPnP. No URL that comes of it may lead
/// to another machine than the one that answered, or add a line to a request.
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_router_answer(data: &[u8]) {
    let sender = Ipv4Addr::new(192, 168, 1, 1);
    _ = pcp::decode_probe(data);
    _ = pcp::decode(data, [0; 12], 0);
    _ = nat_pmp::decode_address(data);
    _ = nat_pmp::decode_mapping(data, 0);
    _ = decode_answer(200, data);

    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_graphic());
    let mut urls = Vec::from_iter(location_in(data, sender));
    let location = Url::parse("http://192.168.1.1:5000/igd/root.xml", sender).expect("it is valid");
    for connection in connections_in(data, &location) {
        assert!(is_plain(&connection.service_type));
        assert!(!connection.service_type.contains(['"', '<', '&']));
        urls.push(connection.control_url);
    }
    for url in urls.iter().map(Url::to_string) {
        let rest = url.strip_prefix("http://192.168.1.1:").expect("it is the sender's");
        let (port, path) = rest.split_once('/').expect("it has a path");
        assert!(port.parse::<u16>().is_ok() && is_plain(path), "{url}");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const URL: &str = "(http://(192\\.168\\.1\\.[12]|router)(:[0-9]{0,6})?)?[/a@:.?# \r\né]{0,8}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_datagram_is_survived(
            (version, opcode, result) in (0..3u8, 128..130u8, 0..3u8),
            rest in prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..64),
        ) {
            fuzz_router_answer(&[&[version, opcode, 0, result], &rest[..]].concat());
        }

        #[test]
        fn no_url_leads_away_from_the_device(base in URL, url in URL, version in "[12\"\n]{1,2}") {
            fuzz_router_answer(format!("HTTP/1.1 200 OK\r\nLocation: {url}\r\n\r\n").as_bytes());
            let description = format!(
                "<root><URLBase>{base}</URLBase><service><controlURL>{url}</controlURL><serviceType>\
                 urn:schemas-upnp-org:service:WANIPConnection:{version}</serviceType></service></root>"
            );
            fuzz_router_answer(description.as_bytes());
        }
    }
}
