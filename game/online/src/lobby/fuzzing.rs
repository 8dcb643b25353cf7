//! An entry point for fuzzers, past the connection: the states go straight to a lobby.

use std::sync::LazyLock;
use std::time::Duration;

use hindsight_data::shipped;
use hindsight_netcode::MAX_LOBBY_BYTES;
use hindsight_sim::Side;

use super::{Digests, Lobby, LobbyState, Stages};

/// A lobby on the shipped data, whose every secret is fixed.
pub(super) fn lobby_for(side: Side, fighter: &str) -> Lobby {
    static DIGESTS: LazyLock<Digests> = LazyLock::new(|| Digests::of(&shipped()));
    let stages = Stages { ids: vec!["temple".into()], usual: "temple".into() };
    let (options, secret) = (shipped().rules().options, [side.index() as u8; 16]);
    Lobby::new(side, DIGESTS.clone(), stages, "", fighter, options, secret)
}

/// Reads `bytes` as one state after another, and gives them to a host and to a guest who are
/// ready, with a blind pick and without.
pub(crate) fn fuzz_lobby_states(mut bytes: &[u8]) {
    // bincode counts each number at its full width, so its limit must be more than the wire's.
    let encoding = bincode::config::standard().with_limit::<{ 2 * MAX_LOBBY_BYTES }>();
    let mut states: Vec<LobbyState> = Vec::new();
    while let Ok((state, length)) = bincode::serde::decode_from_slice(bytes, encoding) {
        states.push(state);
        bytes = &bytes[length..];
    }
    for side in Side::BOTH {
        for is_blind in [false, true] {
            let mut lobby = lobby_for(side, "ember");
            lobby.choices.is_blind = is_blind;
            for state in &states {
                lobby.set_ready(true);
                match lobby.receive(state).and_then(|()| lobby.next_match(true, Duration::ZERO)) {
                    Ok(Some((start, _))) => {
                        assert!(start.validate().is_ok());
                        assert!(start.fighters.iter().all(|fighter| lobby.digests.has(fighter)));
                    }
                    Ok(None) => assert!(hindsight_data::is_valid_stage_id(lobby.next_stage())),
                    Err(_) => break,
                }
            }
        }
    }
}
