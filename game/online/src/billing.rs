//! A match as it is described to those who do not play it: spectators and the referee.

use hindsight_data::Library;
use hindsight_netcode::MAX_HEADER_BYTES;
use hindsight_sim::data::GameData;
use hindsight_sim::{RULES_VERSION, Side};
use serde::{Deserialize, Serialize};

use super::lobby::{Digests, Start, display_name, is_id, is_playable};

fn encoding() -> impl bincode::config::Config {
    // bincode counts each number at its full width.
    bincode::config::standard().with_limit::<{ 2 * MAX_HEADER_BYTES }>()
}

/// The header of a match on the feed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Billing {
    pub(super) rules_version: u16,
    pub(super) rules: u64,
    pub(super) start: Start,
    pub(super) seed: u64,
    pub(super) names: [String; 2],
    /// Of the set, before this match.
    pub(super) score: [u32; 2],
}

/// Why a match cannot be run with the data here.
#[derive(Debug, PartialEq)]
pub(super) enum Lack {
    RulesVersion,
    /// This file is missing or different.
    File(String),
}

impl Billing {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        bincode::serde::encode_to_vec(self, encoding()).expect("a billing is plain data")
    }

    /// What it gives is safe to show, and within the limits of a match.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let (mut billing, _): (Self, _) =
            bincode::serde::decode_from_slice(bytes, encoding()).ok()?;
        billing.names = Side::BOTH.map(|side| display_name(&billing.names[side], side));
        billing.score = billing.score.map(|wins| wins.min(u16::MAX.into()));
        let Start { fighters, stage, options, .. } = &billing.start;
        let is_usable =
            fighters.iter().all(|pick| is_id(&pick.id)) && is_id(stage) && is_playable(options);
        is_usable.then_some(billing)
    }

    /// Whether the two lead to the same first state.
    pub(super) fn is_same_match(&self, other: &Self) -> bool {
        let essence = |it: &Self| (it.rules_version, it.rules, it.start.clone(), it.seed);
        essence(self) == essence(other)
    }

    pub(super) fn data(&self, library: &Library, digests: &Digests) -> Result<GameData, Lack> {
        if self.rules_version != RULES_VERSION {
            return Err(Lack::RulesVersion);
        }
        if self.rules != digests.rules {
            return Err(Lack::File(Library::RULES_PATH.into()));
        }
        if let Some(pick) = self.start.fighters.iter().find(|pick| !digests.has(pick)) {
            return Err(Lack::File(Library::moves_path(&pick.id)));
        }
        let fighters = self.start.fighters.each_ref().map(|pick| pick.id.as_str());
        Ok(library.game(fighters, self.start.options).expect("the digests are of this library"))
    }
}

/// Feeds arbitrary bytes to the decoder, and plays a frame of whatever it accepts.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_billing(bytes: &[u8]) {
    static DIGESTS: std::sync::LazyLock<Digests> =
        std::sync::LazyLock::new(|| Digests::of(&hindsight_data::shipped()));
    use hindsight_sim::{Input, State};
    let Some(billing) = Billing::read(bytes) else { return };
    assert!(!billing.names.concat().contains(char::is_control));
    if let Ok(data) = billing.data(&hindsight_data::shipped(), &DIGESTS) {
        hindsight_sim::step(&data, &mut State::new(&data, billing.seed), [Input::NEUTRAL; 2]);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use hindsight_data::MAX_NAME_CHARS;

    fn billing(id: &str, name: &str) -> Billing {
        let library = hindsight_data::shipped();
        let digests = Digests::of(&library);
        let fighters = [id, id].map(|id| digests.pick(id));
        let start = Start {
            number: u32::MAX,
            fighters,
            stage: id.into(),
            options: library.rules().options,
        };
        let (names, score) = ([name.into(), name.into()], [9999; 2]);
        Billing {
            rules_version: RULES_VERSION,
            rules: digests.rules,
            start,
            seed: u64::MAX,
            names,
            score,
        }
    }

    #[test]
    fn the_longest_billing_fits_a_header() {
        let longest = billing(&"x".repeat(64), &"𝄞".repeat(MAX_NAME_CHARS));
        // The made-up fighters have no digests, which take nine bytes each.
        assert!(longest.to_bytes().len() + 18 <= MAX_HEADER_BYTES);
        assert_eq!(Billing::read(&longest.to_bytes()), Some(longest));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_billing_is_refused_or_playable(damage in prop::collection::vec(any::<(u8, u8)>(), 0..4)) {
            let mut bytes = billing("ember", "Ada").to_bytes();
            let length = bytes.len();
            damage.iter().for_each(|&(place, byte)| bytes[usize::from(place) % length] = byte);
            fuzz_billing(&bytes);
        }
    }
}
