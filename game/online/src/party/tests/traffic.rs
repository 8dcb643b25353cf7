//! How much a match between two members sends. `tools/party-traffic.sh` measures real processes.

use super::*;

const MAX_BYTES_A_FRAME: f64 = 20.0;

/// The kinds are those of `docs/protocol.md`.
pub(super) fn is_for_opponent(datagram: &[u8]) -> bool {
    const PARTY_LINK: u8 = 0x47;
    const HEARTBEAT: u8 = 0x51;
    const THROUGH_SERVER: std::ops::RangeInclusive<u8> = 0x60..=0x6f;
    let kind = datagram.iter().find(|&byte| !THROUGH_SERVER.contains(byte));
    !matches!(kind, Some(&(PARTY_LINK | HEARTBEAT)))
}

/// What Bo and Cy each send the other on `route`, from the first frame of a full match to its result.
fn bytes_a_frame(route: PartyRoute) -> [f64; 2] {
    // A relayed packet crosses the network twice.
    let crossings = if route == PartyRoute::Direct { 1.0 } else { 2.0 };
    let link = Conditions::new(100.0 / crossings, 10.0 / crossings, 5.0 / crossings);
    let host = PeerSettings { options: None, sits_out: true, ..statue("Ada") };
    let mut evening = Evening::new(1, link, PartyRules::default(), host);
    // A coarser step would add to the round trip.
    evening.step = Duration::from_millis(2);
    let mut destination = evening.by_address();
    if route == PartyRoute::Server {
        evening.open_room();
        destination = evening.by_room();
    }
    for name in ["Bo", "Cy"] {
        evening.join(champion(name), destination.clone());
        if route != PartyRoute::Direct {
            evening.restrict(name, &[evening.host_address, evening.server_address()]);
        }
    }
    evening.run_until(20.0, |evening| evening["Bo"].activity() == Activity::Playing);
    for name in ["Bo", "Cy"] {
        evening.game(name).router.lock().unwrap().sent_to_opponent = 0;
    }
    evening.run_until(600.0, |evening| !evening["Ada"].results().is_empty());

    assert_eq!(evening["Bo"].peer().unwrap().party_route(), Some(route));
    let result = evening["Ada"].results()[0].clone();
    assert!(result.winner.is_some());
    ["Bo", "Cy"].map(|name| {
        evening.game(name).router.lock().unwrap().sent_to_opponent as f64 / f64::from(result.frames)
    })
}

#[test]
fn a_match_at_100_ms_sends_at_most_20_bytes_a_frame_on_every_route_with_its_probes() {
    let sent = [PartyRoute::Direct, PartyRoute::Host, PartyRoute::Server].map(bytes_a_frame);
    println!("{sent:.1?}");
    let least = hindsight_netcode::FRAMING_BYTES as f64;
    for bytes in sent.as_flattened() {
        assert!((least..=MAX_BYTES_A_FRAME).contains(bytes), "{sent:.1?}");
    }
}
