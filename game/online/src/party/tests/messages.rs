//! Every message: that its longest form fits, and that no damage to it does harm.

use hindsight_data::MAX_NAME_CHARS;
use hindsight_netcode::MAX_MESSAGE_BYTES;
use hindsight_sim::{Outcome, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::addresses::{MAX_CANDIDATES, OwnAddresses};
use super::super::fuzzing::fuzz_party;
use super::super::messages::*;
use super::super::news::{Event, GoodbyeCause, News};
use super::*;
use crate::MAX_CHAT_CHARS;
use crate::lobby::FighterChoice;
use crate::peer::Permit;
use crate::sharing::{Item, Request, Response, ResponseBody};

/// One of each message, encoded: those to the host, and those to a member. They are as long as they
/// can be, or else short enough for the fuzzer.
fn one_of_each(longest: bool) -> [Vec<Vec<u8>>; 2] {
    let count = |most: usize| if longest { most } else { 2 };
    let (name, text) = ("𝄞".repeat(count(MAX_NAME_CHARS)), "𝄞".repeat(count(MAX_CHAT_CHARS)));
    let (number, most) = if longest { (u32::MAX, u16::MAX) } else { (1, 1) };
    let (id, pairing) = (MemberId(number), number);
    let address = "[2001:db8::1]:65535".parse().unwrap();
    let addresses = OwnAddresses { public: Some(address), local: [Some(address); 3] };
    let status = PlayerStatus { is_ready: true, route: Some(PartyRoute::Host), ping_ms: most };
    let bytes = vec![0; count(MAX_FEED_BYTES)];
    let request = if longest {
        Request::Refuse { cause: "𝄞".repeat(240) }
    } else {
        let fighter = FighterChoice { id: "boxer".into(), digest: Some(1) };
        Request::Describe { number, item: Item::Fighter(fighter) }
    };
    let response = Response { number, body: ResponseBody::Piece(vec![0; count(2048)]) };
    let to_host = [
        ToHost::Hello(Hello {
            name: name.clone(),
            token: [9; 8],
            is_sitting_out: false,
            rules_digest: u64::MAX,
            addresses,
        }),
        ToHost::SitOut(true),
        ToHost::Say(text.clone()),
        ToHost::Status { pairing, status },
        ToHost::Feed { pairing, bytes: bytes.clone() },
        ToHost::PairingFailed { pairing },
        ToHost::Goodbye,
        ToHost::Rules(u64::MAX),
        ToHost::Request(request.clone()),
        ToHost::Response(response.clone()),
    ];

    let standing = Standing { wins: most, losses: most, sets_won: most, streak: most };
    let member = Member {
        id,
        name: name.clone(),
        ping_ms: most,
        is_sitting_out: false,
        is_silent: false,
        standing,
    };
    let set = PartySet {
        players: [id; 2],
        wins: [1; 2],
        winner: Some(Side::P1),
        phase: SetPhase::Choosing,
        is_ready: [true; 2],
        seconds_to_ready: Some(45),
        route: status.route,
        ping_ms: most,
    };
    let names = [name.clone(), name.clone()];
    let to_member = [
        ToMember::Welcome { evening: u64::MAX, id, rules_digest: u64::MAX },
        ToMember::State(PartyState {
            rules: PartyRules::default(),
            options: person("").options.unwrap(),
            members: vec![member.clone(); count(8)],
            departed: vec![member; count(8)],
            queue: vec![id; count(8)],
            set: Some(set),
        }),
        ToMember::News(News {
            member: id,
            name: name.clone(),
            event: Event::WonSet { streak: most },
        }),
        ToMember::Line { speaker: id, name, text },
        ToMember::Pair(Introduction {
            pairing,
            side: Side::P1,
            opponent: id,
            names: names.clone(),
            key: [9; 16],
            candidates: vec![address; count(MAX_CANDIDATES)],
            seat: Some(hindsight_netcode::Room::HOST),
        }),
        ToMember::Permit(Permit { number, score: [1; 2] }),
        ToMember::Unpair,
        ToMember::Feed { bytes, backlog: number },
        ToMember::Result(MatchRecord {
            number,
            seed: u64::MAX,
            players: names,
            frames: number,
            winner: Some(Outcome::Win(Side::P1)),
            checksum: u64::MAX,
        }),
        ToMember::Goodbye(GoodbyeCause::Full { players: 8 }),
        ToMember::HostAddresses(vec![address; count(MAX_CANDIDATES)]),
        ToMember::Request(request),
        ToMember::Response(response),
    ];
    [to_host.iter().map(encode).collect(), to_member.iter().map(encode).collect()]
}

#[test]
fn the_longest_of_each_message_fits_and_reads_back() {
    let [to_host, to_member] = one_of_each(true);
    for bytes in &to_host {
        assert_eq!(&encode(&ToHost::decode(bytes).unwrap()), bytes);
    }
    for bytes in &to_member {
        assert_eq!(&encode(&ToMember::decode(bytes).unwrap()), bytes);
    }
    let lengths = |messages: &[Vec<u8>]| messages.iter().map(Vec::len).collect::<Vec<_>>();
    assert!(
        lengths(&to_host).iter().chain(&lengths(&to_member)).all(|&it| it <= MAX_MESSAGE_BYTES)
    );
    // The protocol's documentation lists these.
    assert_eq!(lengths(&to_host), [200, 2, 484, 12, 859, 6, 1, 10, 965, 2058]);
    assert_eq!(lengths(&to_member), [24, 1981, 107, 586, 322, 8, 1, 859, 226, 3, 82, 965, 2058]);
}

#[test]
fn a_list_that_is_too_long_is_refused() {
    let Ok(ToMember::State(mut state)) = ToMember::decode(&one_of_each(true)[1][1]) else {
        panic!()
    };
    state.queue.push(MemberId(9));
    let too_long =
        [ToMember::State(state), ToMember::Feed { bytes: vec![0; MAX_FEED_BYTES + 1], backlog: 0 }];
    assert!(too_long.iter().all(|message| ToMember::decode(&encode(message)).is_err()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damaged_messages_break_a_host_or_a_member(
        receiver in 0..2usize,
        messages in prop::collection::vec((any::<usize>(), prop::collection::vec(any::<(u8, u8)>(), 0..3)), 1..12),
    ) {
        let samples = &one_of_each(false)[receiver];
        let mut data = vec![receiver as u8];
        for (which, damage) in messages {
            let mut bytes = samples[which % samples.len()].clone();
            let length = bytes.len();
            for (place, byte) in damage {
                bytes[usize::from(place) % length] = byte;
            }
            data.push(length as u8);
            data.extend(bytes);
        }
        fuzz_party(&data);
    }
}
