//! Holds each rules version to the results that it first gave. Peers and replays trust that number.
//! Also holds the state to the field names that desync logs have.

use std::path::Path;

use hindsight_data::{Files, Library};
use hindsight_sim::RULES_VERSION;
use hindsight_sim::data::MatchData;
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use crate::generate::{random_game_of_format_2, random_game_under, roster_game, shipped_game};
use crate::play;

/// For each version, a digest of every frame's checksum. Add a line; never change one.
const RECORDED: &[(u16, u64)] = &[(1, 0x0b7878e90a140120), (2, 0x378f66c005f4a437)];
/// A digest of every scene of the same matches on format 1 data, as release 0.1.0 computed them.
const FORMAT_1_SCENES: u64 = 0xdaa9b5cb9fb52c4a;

/// Matches on data that is never edited, so that only the rules can change their results.
fn format_1_matches() -> impl Iterator<Item = (MatchData, u64)> {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0/data");
    let library = Files::read(&kept).and_then(Library::load).unwrap();
    (0..45).flat_map(move |seed| {
        [roster_game(&library, seed), random_game_under(&library, seed)].map(|data| (data, seed))
    })
}

#[test]
fn a_step_gives_what_it_gave_unless_the_rules_version_has_changed() {
    let format_2_matches = (0..45).map(|seed| (random_game_of_format_2(seed), seed));
    let mut digest = Xxh3::new();
    for (data, seed) in format_1_matches().chain(format_2_matches) {
        play(&data, [seed, !seed], |_, _, state, _| {
            digest.update(&state.checksum().to_le_bytes());
        });
    }
    let version = RULES_VERSION;
    let digest = digest.digest();
    let recorded = RECORDED.iter().find(|entry| entry.0 == version).map(|entry| entry.1);
    assert!(recorded.is_some(), "add ({version}, {digest:#018x}) to RECORDED");
    assert_eq!(recorded, Some(digest), "a step's result has changed; raise RULES_VERSION");
}

/// This is what lets a replay of that release be verified and taken over.
#[test]
fn format_1_data_gives_the_scenes_that_it_gave_in_the_first_release() {
    let mut digest = Xxh3::new();
    for (data, seed) in format_1_matches() {
        assert!(data.is_plain());
        let closed = data.game_data();
        play(&data, [seed, !seed], |before, inputs, state, events| {
            let scene = data.scene(state, events.iter().copied().collect());
            let config = bincode::config::standard();
            digest.update(&bincode::serde::encode_to_vec(&scene.base, config).unwrap());

            let mut by_closed_tables = before.clone();
            hindsight_sim::step(&closed, &mut by_closed_tables, inputs);
            assert_eq!(by_closed_tables, *state);
        });
    }
    assert_eq!(digest.digest(), FORMAT_1_SCENES);
}

#[test]
fn a_state_keeps_the_field_names_that_desync_logs_use() {
    let log = include_str!("../../../../tests/releases/0.1.0/desync-p1.json");
    let log: Value = serde_json::from_str(log).unwrap();
    let data = shipped_game(0);
    let now = serde_json::to_value(data.start(0)).unwrap();
    assert_has_keys(&log["frames"][0]["state"], &now, "state");
}

fn assert_has_keys(then: &Value, now: &Value, place: &str) {
    if let Some(first) = then.get(0) {
        assert_has_keys(first, &now[0], place);
    }
    for (key, inner) in then.as_object().into_iter().flatten() {
        // An enum's variant is a key too, and the two states may be in different ones.
        let is_variant = key.starts_with(char::is_uppercase);
        // Every button now has such a count, in a list of another length.
        if now.is_object() && !is_variant && key != "since_throw_buttons" {
            assert!(now.get(key).is_some(), "{place}.{key}");
            assert_has_keys(inner, &now[key], &format!("{place}.{key}"));
        }
    }
}
