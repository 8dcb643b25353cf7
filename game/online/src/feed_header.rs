//! The message that tells spectators and the referee which match the inputs that follow belong to.

use std::fmt;

use hindsight_data::printable;
use hindsight_netcode::MAX_HEADER_BYTES;
use hindsight_play::MatchSetup;
use hindsight_play::replay::Mode;
use hindsight_sim::{RULES_VERSION, Side};
use serde::{Deserialize, Serialize};

use crate::encoding::limited;
use crate::lobby::{DataMismatch, Digests, MatchStart, display_name};
use crate::sharing::{Catalog, Item};

/// A higher score is forged, and is cut so that adding to it cannot overflow.
const MAX_WINS: u32 = u16::MAX as u32;

const DECODE_LIMIT: usize = 2 * MAX_HEADER_BYTES;

/// A [`MatchSetup`] on the wire, with the digests that say what data it needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FeedHeader {
    pub(crate) rules_version: u16,
    pub(crate) rules_digest: u64,
    pub(crate) start: MatchStart,
    pub(crate) seed: u64,
    pub(crate) names: [String; 2],
    /// Each side's wins in the set, before this match.
    pub(crate) score: [u32; 2],
    /// Two bytes that follow the rest. A header may end without them.
    #[serde(skip)]
    pub(crate) palettes: [u8; 2],
}

impl FeedHeader {
    /// At most [`MAX_HEADER_BYTES`]. The names are only for show, so they give way to very long ids.
    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut header = self.clone();
        loop {
            let mut bytes = bincode::serde::encode_to_vec(&header, limited::<DECODE_LIMIT>())
                .expect("a feed header is plain data");
            bytes.extend(header.palettes);
            if bytes.len() <= MAX_HEADER_BYTES {
                return bytes;
            }
            let [p1, p2] = &mut header.names;
            let longer_name = if p1.len() >= p2.len() { p1 } else { p2 };
            longer_name.pop().expect("valid ids leave room in a header");
        }
    }

    /// What it gives is within the limits of a match, and its names are safe to show.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let decoded =
            bincode::serde::decode_from_slice::<Self, _>(bytes, limited::<DECODE_LIMIT>());
        let (mut header, length) =
            decoded.inspect_err(|error| log::debug!("refused a feed header: {error}")).ok()?;
        if let Err(invalid) = header.start.validate() {
            log::debug!("refused a feed header: {}", invalid.0);
            return None;
        }
        header.palettes = bytes[length..].first_chunk().copied().unwrap_or_default();
        header.names = Side::BOTH.map(|side| display_name(&header.names[side], side));
        header.score = header.score.map(|wins| wins.min(MAX_WINS));
        Some(header)
    }

    /// Whether the two lead to the same first state.
    pub(crate) fn is_same_match(&self, other: &Self) -> bool {
        self.rules_version == other.rules_version
            && self.rules_digest == other.rules_digest
            && self.start == other.start
            && self.seed == other.seed
    }

    /// All that the match is played with: the rules, and then each side's fighter.
    pub(crate) fn items(&self) -> [Item; 3] {
        let [p1, p2] = self.start.fighters.clone().map(Item::Fighter);
        [Item::Rules(self.rules_digest), p1, p2]
    }

    /// The first of those that `catalog` lacks, and whose it is. `host` is what to call the host.
    pub(crate) fn first_missing<'a>(
        &'a self,
        catalog: &Catalog,
        host: &'a str,
    ) -> Option<(Item, &'a str)> {
        let owners = [host, &self.names[0], &self.names[1]];
        self.items().into_iter().zip(owners).find(|(item, _)| !catalog.has(item))
    }

    /// The match, if the data that `digests` are of can run it.
    pub(crate) fn setup(&self, mode: Mode, digests: &Digests) -> Result<MatchSetup, DataMismatch> {
        if self.rules_version != RULES_VERSION {
            return Err(DataMismatch::RulesVersion);
        }
        if self.rules_digest != digests.rules {
            return Err(DataMismatch::Rules);
        }
        let MatchStart { fighters, stage, options, input_styles, .. } = &self.start;
        let ids = [digests.local_id(&fighters[0])?, digests.local_id(&fighters[1])?];
        let ids = ids.map(str::to_owned);
        let mut setup = MatchSetup::new(mode, ids, stage.clone(), *options);
        setup.names = self.names.clone();
        setup.seed = self.seed;
        setup.input_styles = *input_styles;
        setup.palettes = self.palettes;
        Ok(setup)
    }
}

/// A line for the log.
impl fmt::Display for FeedHeader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [p1, p2] = self.start.fighters.each_ref().map(|fighter| printable(&fighter.id));
        write!(f, "match {} starts: {p1} against {p2}, seed {:016x}", self.start.number, self.seed)
    }
}

/// Feeds arbitrary bytes to the decoder, and plays a frame of whatever it accepts.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_feed_header(bytes: &[u8]) {
    use std::sync::LazyLock;

    use hindsight_data::shipped;
    use hindsight_sim::Input;

    static DIGESTS: LazyLock<Digests> = LazyLock::new(|| Digests::of(&shipped()));
    let Some(header) = FeedHeader::decode(bytes) else { return };
    assert!(!header.names.concat().contains(char::is_control));
    if let Ok(setup) = header.setup(Mode::Online, &DIGESTS) {
        assert!(setup.worn_palettes().iter().all(|&palette| palette < MatchSetup::PALETTES));
        let mut game = setup.start(&shipped(), None).expect("the digests matched");
        game.simulate(&mut game.state().clone(), [Input::NEUTRAL; 2]);
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::MAX_NAME_CHARS;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn header(id: &str, name: &str) -> FeedHeader {
        let library = hindsight_data::shipped();
        let digests = Digests::of(&library);
        let mut fighter = digests.choice("ember");
        fighter.id = id.into();
        let start = MatchStart {
            number: u32::MAX,
            fighters: [fighter.clone(), fighter],
            stage: id.into(),
            options: library.rules().options,
            input_styles: Default::default(),
        };
        FeedHeader {
            rules_version: RULES_VERSION,
            rules_digest: digests.rules,
            start,
            seed: u64::MAX,
            names: [name.into(), name.into()],
            score: [9999; 2],
            palettes: [3, 1],
        }
    }

    #[test]
    fn the_longest_names_fit_beside_ids_of_64_bytes() {
        let sent = header(&"é".repeat(32), &"𝄞".repeat(MAX_NAME_CHARS));
        assert!(sent.encode().len() <= MAX_HEADER_BYTES);
        assert_eq!(FeedHeader::decode(&sent.encode()), Some(sent));
    }

    #[test]
    fn beside_the_longest_ids_only_the_names_are_shortened() {
        let sent = header(&"𝄞".repeat(32), &"𝄞".repeat(MAX_NAME_CHARS));
        assert!(sent.encode().len() <= MAX_HEADER_BYTES);
        let received = FeedHeader::decode(&sent.encode()).unwrap();
        assert!(received.is_same_match(&sent));
        assert!(received.names.iter().all(|name| name.starts_with("𝄞𝄞𝄞𝄞𝄞𝄞")));
    }

    #[test]
    fn a_header_that_ends_before_the_palettes_is_of_the_same_match() {
        let sent = header("ember", "Ada");
        let bytes = sent.encode();
        let received = FeedHeader::decode(&bytes[..bytes.len() - 2]).unwrap();
        assert!(received.is_same_match(&sent));
        assert_eq!(received, FeedHeader { palettes: [0; 2], ..sent });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_header_is_refused_or_playable(damage in prop::collection::vec(any::<(u8, u8)>(), 0..4)) {
            let mut bytes = header("ember", "Ada").encode();
            let length = bytes.len();
            for (place, byte) in damage {
                bytes[usize::from(place) % length] = byte;
            }
            fuzz_feed_header(&bytes);
        }
    }
}
