//! What the list says of a game, from its host's state to the words that a player reads.

use hindsight_data::{MAX_NAME_CHARS, shipped};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::details::fuzz_game_details;
use super::*;
use crate::{Member, MemberId, PartyRules, PartySet, PartyState, Rotation, SetPhase, Standing};

/// A party in mid-match. Its host comes first.
fn party(size: u8, names: &[&str]) -> PartyState {
    let member = |(id, name): (u32, &&str)| Member {
        id: MemberId(id),
        name: (*name).into(),
        ping_ms: 0,
        is_sitting_out: false,
        is_silent: false,
        standing: Standing::default(),
    };
    let set = PartySet {
        players: [MemberId(0), MemberId(1)],
        wins: [0; 2],
        winner: None,
        phase: SetPhase::Playing,
        is_ready: [true; 2],
        seconds_to_ready: None,
        route: None,
        ping_ms: 0,
    };
    let rotation = Rotation::RoundRobin;
    PartyState {
        rules: PartyRules { players: size, rotation, first_to: 3, ..PartyRules::default() },
        options: shipped().rules().options,
        members: (0..).zip(names).map(member).collect(),
        departed: Vec::new(),
        queue: Vec::new(),
        set: Some(set),
    }
}

fn listed(party: &PartyState, allows_spectators: bool) -> ListedGame {
    // A listing can be made only by decoding one.
    let fields = ("DOJO", "Ada", GAME_VERSION, false, false, false);
    let encoded = bincode::serde::encode_to_vec(fields, bincode::config::standard()).unwrap();
    let (mut listing, _): (Listing, _) =
        bincode::serde::borrow_decode_from_slice(&encoded, bincode::config::standard()).unwrap();
    listing.details = Advert::of_party(party, allows_spectators).bytes().into();
    listing.host_ping_ms = Some(30);
    ListedGame::of_room(&"127.0.0.1".parse().unwrap(), &listing, Some(12))
}

#[test]
fn a_party_with_room_can_be_joined_during_a_match() {
    let game = listed(&party(4, &["Ada", "Bo", "Cy"]), true);
    assert!(game.can_join());
    assert_eq!((game.summary().as_str(), game.ping_ms), ("open", Some(42)));
    let details = game.details.unwrap();
    assert!(details.is_playing);
    assert_eq!((details.members, details.size()), (3, 4));
    assert_eq!(details.describe_guests(), "Bo, Cy");
    assert_eq!(details.describe_options(), "2 rounds, 99 s");
    assert_eq!(details.describe_party().unwrap(), "round robin, first to 3");
}

#[test]
fn a_full_party_can_only_be_watched_and_only_if_its_host_allows_it() {
    for allows_spectators in [true, false] {
        let game = listed(&party(3, &["Ada", "Bo", "Cy"]), allows_spectators);
        assert_eq!((game.summary().as_str(), game.can_join()), ("full", false));
        assert_eq!(game.can_watch(), allows_spectators);
    }
}

#[test]
fn names_that_do_not_fit_are_counted() {
    let long = "W".repeat(MAX_NAME_CHARS);
    let names = ["Ada", &long, &long, &long, &long, &long, &long, "Hal"];
    let details = listed(&party(8, &names), true).details.unwrap();
    assert_eq!(details.describe_guests(), format!("{long}, {long}, {long}, Hal and 3 more"));
}

#[test]
fn a_name_cannot_add_a_line_or_command_a_terminal() {
    let details = listed(&party(8, &["Ada", "B\no\u{1b}[2J"]), true).details.unwrap();
    assert_eq!(details.guests.len(), 1);
    assert!(!details.describe_guests().contains(char::is_control));
}

#[test]
fn details_of_another_version_are_not_shown() {
    let mut bytes = Advert::of_party(&party(8, &["Ada", "Bo"]), true).bytes().to_vec();
    bytes[0] += 1;
    assert_eq!(GameDetails::decode(&bytes), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_details_are_dropped_or_safe_to_show(changes: Vec<(u8, u8)>, count in 0..4usize) {
        // Random bytes would seldom get past the header.
        let mut bytes = Advert::of_party(&party(8, &["Ada", "Bo", "Cyrus"]), true).bytes().to_vec();
        for (place, byte) in changes.into_iter().take(count) {
            let place = usize::from(place) % bytes.len();
            bytes[place] = byte;
        }
        fuzz_game_details(&bytes);
    }
}
