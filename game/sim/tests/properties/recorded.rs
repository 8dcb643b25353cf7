//! Holds each rules version to the results that it first gave. Peers and replays trust that number.
//! Also holds the state to the field names that desync logs have.

use std::path::Path;

use hindsight_data::{Files, Library};
use hindsight_sim::{RULES_VERSION, State};
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use crate::generate::{random_game_under, roster_game};
use crate::play;

/// For each version, a digest of every frame's checksum. Add a line; never change one.
const RECORDED: &[(u16, u64)] = &[(1, 0x0b7878e90a140120)];

#[test]
fn a_step_gives_what_it_gave_unless_the_rules_version_has_changed() {
    // Data that is never edited, so that only the rules can change the result.
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0/data");
    let library = Files::read(&kept).and_then(Library::load).unwrap();
    let mut digest = Xxh3::new();
    for seed in 0..45 {
        for data in [roster_game(&library, seed), random_game_under(&library, seed)] {
            play(&data, [seed, !seed], |_, _, state, _| {
                digest.update(&state.checksum().to_le_bytes());
            });
        }
    }
    let version = RULES_VERSION;
    let digest = digest.digest();
    let recorded = RECORDED.iter().find(|entry| entry.0 == version).map(|entry| entry.1);
    assert!(recorded.is_some(), "add ({version}, {digest:#018x}) to RECORDED");
    assert_eq!(recorded, Some(digest), "a step's result has changed; raise RULES_VERSION");
}

#[test]
fn a_state_keeps_the_field_names_that_desync_logs_use() {
    let log = include_str!("../../../../tests/releases/0.1.0/desync-p1.json");
    let log: Value = serde_json::from_str(log).unwrap();
    let mut logged = log["frames"][0]["state"].clone();
    // The log has no projectile in flight, and nothing in the input buffer.
    logged["shots"][0] = serde_json::json!({
        "source": 0, "began": 1, "shortcut": false,
        "position": { "x": "0", "y": "0" }, "velocity": { "x": "0", "y": "0" },
        "facing": "Right", "age": 0, "hits_used": 0, "pause": 0,
    });
    let buffer = &mut logged["fighters"][0]["controls"];
    buffer["presses"][0] = serde_json::json!({ "age": 0, "direction": 5, "motions": 0 });
    buffer["dash"] = serde_json::json!({ "age": 0, "direction": "Right" });

    let state: State = serde_json::from_value(logged.clone()).unwrap();
    assert_eq!(serde_json::to_string(&state).unwrap(), logged.to_string());
}
