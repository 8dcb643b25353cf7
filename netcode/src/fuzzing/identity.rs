//! Arbitrary bytes as an identity query to a host, and as the answer to a guest.

use super::with_mac;
use crate::identity::Identity;
use crate::wire::{Key, game_key, kind::IDENTITY};
use crate::{EndpointConfig, HostFinder};

/// A host never answers with more than it was sent, and a guest finds only what it asked.
pub fn identity(data: &[u8]) {
    let config = EndpointConfig::new("fuzz", 1);
    let message = [&[IDENTITY], data].concat();
    let query = with_mac(game_key(config.game), &message);
    if let Ok(answer) = Identity::new(&config, 0).answer(&query) {
        assert!(answer.len() < query.len());
    }

    let asked = ([192, 0, 2, 1], 7474).into();
    let mut finder = HostFinder::new(&config, [1; 16], 0, &[asked]);
    let is_accepted = finder.handle(&with_mac(Key(finder.nonce), &message)).is_ok();
    assert_eq!(is_accepted, finder.found() == Some(asked) || finder.is_other_game(asked));
}
