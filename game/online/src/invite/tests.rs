//! An invite's text: what it holds, what it survives and what it detects.

use std::net::{IpAddr, Ipv4Addr};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::address::unicast;
use crate::{AddressScope, JoinAddress, server_address};

fn invite(addresses: &[&str], room: Option<(&str, &str)>) -> Invite {
    Invite {
        game_id: 0xbeef,
        needs_password: false,
        addresses: addresses.iter().map(|address| address.parse().unwrap()).collect(),
        room: room.map(|(server, code)| (server_address(server).unwrap(), code.parse().unwrap())),
    }
}

fn samples() -> [Invite; 4] {
    let room = Some(("play.example.org", "K7QX2M"));
    [
        invite(&["192.168.1.20:7474"], None),
        invite(&["192.168.1.20:7474", "203.0.113.7:7474"], None),
        invite(&["192.168.1.20:50123"], room),
        invite(&["192.168.1.20:50123", "[2001:db8::5]:50123", "203.0.113.7:9"], room),
    ]
}

#[test]
fn the_usual_invites_are_short_and_the_format_stays_as_it_is() {
    let texts = samples().map(|invite| invite.to_string());
    assert_eq!(texts[0], "HS+092QV-QJ812-GGVF1");
    assert_eq!(texts.each_ref().map(String::len), [20, 30, 60, 88], "{texts:?}");
}

#[test]
fn an_invite_survives_what_chat_programs_do_to_it() {
    for invite in samples() {
        let text = invite.to_string();
        let between_all = |filler: &str| text.split("").collect::<Vec<_>>().join(filler);
        for pasted in [
            format!("\"{text}\""),
            format!("“{text}”"),
            format!("‘{text}’."),
            format!("```\n{text}\n```"),
            format!("<{text}>"),
            format!("{text}."),
            format!("[20:15] Ada: baths+maths, then {text} see you at 9.30"),
            format!("hindsight join {text}"),
            format!("invite {text}\r\n"),
            text.to_lowercase(),
            text.replace('-', "–"),
            text.replace('-', " \u{2011}\n> "),
            text.replace(['-', '+'], ""),
            text.replace('0', "O").replace('1', "l"),
            text.replace('0', "o").replace('1', "I"),
            between_all(" "),
            between_all("\u{200b}\u{ad}\u{202a}\u{feff}"),
        ] {
            assert_eq!(Invite::find_in(&pasted), Ok(Some(invite.clone())), "{pasted}");
        }
    }
}

/// Damage to the dashes, or after the end, changes nothing. All other damage must be refused.
#[track_caller]
fn assert_refused_or_harmless(damaged: &[u8], invite: &Invite) {
    let letters = |text: &str| -> String {
        let forgiven = text.replace('O', "0").replace(['I', 'L'], "1");
        forgiven.chars().filter(char::is_ascii_alphanumeric).collect()
    };
    let damaged = str::from_utf8(damaged).unwrap();
    let found = Invite::find_in(damaged);
    if letters(damaged).contains(&letters(&invite.to_string())) {
        assert_eq!(found, Ok(Some(invite.clone())), "{damaged}");
    } else {
        assert!(
            matches!(found, Err(InviteError::Typo | InviteError::CutShort)),
            "{damaged}: {found:?}"
        );
    }
}

#[test]
fn every_wrong_extra_or_missing_character_and_every_swap_is_detected() {
    for invite in samples() {
        let text = invite.to_string().into_bytes();
        for index in 0..text.len() {
            let (before, after) = (&text[..index], &text[index + 1..]);
            assert_refused_or_harmless(&[before, after].concat(), &invite);
            for typed in (b'0'..=b'9').chain(b'A'..=b'Z').chain(*b"-?") {
                assert_refused_or_harmless(&[before, &[typed], after].concat(), &invite);
                assert_refused_or_harmless(&[before, &[typed], &text[index..]].concat(), &invite);
            }
            // A swap of a marker's character with a distant one is two separate typos.
            let end = if index < "HS+".len() { index + 2 } else { text.len() };
            for other in (index + 1..end).filter(|&other| index >= 2 || other <= 2) {
                let mut swapped = text.clone();
                swapped.swap(index, other);
                assert_refused_or_harmless(&swapped, &invite);
            }
        }
    }
}

#[test]
fn an_invite_that_has_lost_either_end_is_said_to_be_cut_short() {
    for text in samples().map(|invite| invite.to_string()) {
        for length in "HS+".len()..text.len() {
            assert_eq!(Invite::find_in(&text[..length]), Err(InviteError::CutShort), "{length}");
        }
        // Less than two groups could be any computer's name.
        for start in 1..text.len() - "ABCDE-FGHJK-M".len() {
            let message = match Invite::find_in(&text[start..]) {
                Err(error) => error.to_string(),
                Ok(None) => crate::DisconnectReason::unknown_host(&text[start..]).sentence,
                Ok(Some(invite)) => panic!("{invite}"),
            };
            assert!(message.contains("cut short"), "{message}");
        }
    }
}

#[test]
fn addresses_names_and_codes_are_not_taken_for_invites() {
    for text in [
        "",
        "192.168.1.20",
        "[2001:db8::7]:7474",
        "localhost",
        "hs",
        "hs:7474",
        "hs1-server",
        "hs09280.example.org.",
        "DESKTOP-AB12CD3",
        "my-great-pc",
        "gamer-house-tower",
        "ps4-beast",
        "gamer-pc123",
        "steam-deck1",
        "ab3de-fgh7k:7474",
        "K7QX2M",
        "not an address",
    ] {
        assert_eq!(Invite::find_in(text), Ok(None), "{text}");
    }
}

#[test]
fn a_later_format_asks_for_an_update_and_a_huge_text_is_refused() {
    let version_2 = text::write(&[0b00100, 7, 7, 7]);
    assert_eq!(Invite::find_in(&version_2), Err(InviteError::Newer));
    assert_eq!(Invite::find_in(&"HS+".repeat(1 << 20)), Err(InviteError::TooLong));
}

#[test]
fn an_invite_cannot_aim_a_guest_at_a_group_or_at_nothing() {
    for bad in [&["224.0.0.1:7474"][..], &["255.255.255.255:9"], &["[::]:9"], &["10.0.0.1:0"], &[]]
    {
        assert_eq!(Invite::find_in(&invite(bad, None).to_string()), Err(InviteError::Typo));
    }
}

#[test]
fn the_longest_invite_fits() {
    let name = [&"a".repeat(62)[..]; 4].join(".") + ".a:65535";
    let addresses: Vec<String> = (1..=7).map(|port| format!("[1:2:3:4:5:6:7:8]:{port}")).collect();
    let addresses: Vec<&str> = addresses.iter().map(String::as_str).collect();
    let longest = invite(&addresses, Some((&name, "ABCDEFGHIJKL")));
    assert!(longest.to_string().len() < 700);
    assert_eq!(Invite::find_in(&longest.to_string()), Ok(Some(longest)));
}

fn chosen(interfaces: &[&str], default_route: &[&str]) -> Vec<String> {
    let ips =
        |texts: &[&str]| -> Vec<IpAddr> { texts.iter().map(|ip| ip.parse().unwrap()).collect() };
    let offer = |ip| JoinAddress { reach: AddressScope::of(ip).unwrap(), address: (ip, 9).into() };
    let offered = ips(interfaces).into_iter().map(offer).collect();
    let addresses = ways::own_addresses(offered, &ips(default_route));
    addresses.iter().map(|address| address.ip().to_string()).collect()
}

#[test]
fn the_default_route_comes_first_and_bridges_do_not_crowd_out_a_vpn() {
    let bridges = ["172.17.0.1", "172.18.0.1", "172.19.0.1", "172.20.0.1", "172.21.0.1"];
    let others = ["192.168.1.20", "100.100.1.2", "2a00::4", "2a00::5", "127.0.0.1"];
    assert_eq!(
        chosen(&[bridges, others].concat(), &["192.168.1.20", "2a00::5"]),
        ["192.168.1.20", "2a00::5", "100.100.1.2", "172.17.0.1", "172.18.0.1"]
    );
}

#[test]
fn loopback_is_offered_only_when_there_is_nothing_else() {
    assert_eq!(chosen(&["10.0.0.2", "127.0.0.1"], &[]), ["10.0.0.2"]);
    assert_eq!(chosen(&["127.0.0.1"], &[]), ["127.0.0.1"]);
}

fn any_address() -> impl Strategy<Value = SocketAddr> {
    let near = |first: [u8; 4]| {
        (0..1u32 << 24, 0..24).prop_map(move |(low, shift)| {
            IpAddr::from(Ipv4Addr::from_bits(u32::from_be_bytes(first) ^ low >> shift))
        })
    };
    let ranges =
        [[127, 0, 0, 1], [192, 168, 0, 0], [172, 16, 0, 0], [100, 64, 0, 0], [10, 0, 0, 0]];
    let ip =
        prop_oneof![any::<IpAddr>(), prop::sample::select(ranges.to_vec()).prop_flat_map(near)];
    let port = prop_oneof![Just(7474), Just(7475), 1..=u16::MAX];
    (ip, port).prop_filter_map("one computer", |address| unicast(address.into()).ok())
}

fn any_invite() -> impl Strategy<Value = Invite> {
    let named = ("[a-z][a-z0-9_-]{0,20}(\\.[a-z]{1,9}){0,3}", 1..=u16::MAX);
    let server = prop_oneof![
        any_address().prop_map(Address::Numeric),
        named.prop_map(|(name, port)| Address::Named(name, port)),
    ];
    let code = "[A-Z0-9]{4,12}".prop_map(|code| code.parse().unwrap());
    let addresses = prop::collection::vec(any_address(), 1..=MAX_ADDRESSES);
    (any::<(u16, bool)>(), addresses, prop::option::of((server, code))).prop_map(
        |((game_id, needs_password), addresses, room)| Invite {
            game_id,
            needs_password,
            addresses,
            room,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_invite_is_found_among_any_words(invite in any_invite(), before in "\\PC{0,40}", after in "\\PC{0,40}") {
        prop_assert_eq!(Invite::find_in(&format!("{before}{invite}{after}")), Ok(Some(invite)));
    }

    #[test]
    fn no_text_or_payload_breaks_the_reader(data in prop::collection::vec(any::<u8>(), 0..60)) {
        fuzz_invite(&data);
        // These bits are the version, without which the rest is not read.
        fuzz_invite(&[&[0b00010], &data[..]].concat());
    }
}
