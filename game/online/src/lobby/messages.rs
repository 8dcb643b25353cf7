//! What the two sides send each other in the lobby. The order of the fields is the wire format.

use hindsight_data::{is_valid_id, is_valid_stage_id};
use hindsight_sim::data::{InputStyle, Options};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::blind_pick::{Salt, Seal};

/// A fighter, and the digest of its moves if the sender has them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FighterChoice {
    pub(crate) id: String,
    pub(crate) digest: Option<u64>,
}

/// What the sender has made of the receiver's fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FighterEcho {
    /// The receiver knows its own [`FighterChoice`], so a hash of it will do.
    hash: u64,
    holding: Holding,
}

/// Whether a side has a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Holding {
    Has,
    Lacks,
    HasAnotherVersion,
    /// It lacks the fighter, and has declined it or cannot use it.
    Declines,
}

/// What a blind pick hides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub(crate) fighter: FighterChoice,
    /// The colours that the sender asks for. Any number is allowed: see `MatchSetup::worn_palettes`.
    pub(crate) palette: u8,
}

/// The rest of what a player is ready for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// The stage that the sender asks for, or else its usual one.
    pub(crate) stage: String,
    pub(super) asks_for_stage: bool,
    /// The guest repeats the host's, to show which it is ready for.
    pub(crate) options: Options,
    /// Whether it is a blind pick. The guest repeats this too.
    pub(crate) is_blind: bool,
    /// How the sender wants its own inputs read.
    pub(crate) input_style: InputStyle,
    /// The sender has not left the last match's result, so its "ready" asks for a rematch.
    pub(crate) is_at_result: bool,
}

/// The host's order to start a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchStart {
    /// Which match of the set it is, from 1.
    pub(crate) number: u32,
    pub(crate) fighters: [FighterChoice; 2],
    pub(crate) stage: String,
    pub(crate) options: Options,
    pub(crate) input_styles: [InputStyle; 2],
}

/// All that one side has to say in the lobby. It is sent whole, so a lost packet loses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LobbyState {
    pub(crate) name: String,
    pub(super) rules_digest: u64,
    /// False from a guest who has not yet heard the host.
    pub(super) knows_rules: bool,
    pub(super) choices: Choices,
    /// Under a blind pick, the last one that was on show, if any.
    pub(super) pick: Option<Pick>,
    /// The sender has settled on `pick`, and is not just looking through the roster.
    pub(super) has_chosen: bool,
    /// The salt with which `pick` was last revealed.
    pub(super) salt: Option<Salt>,
    /// Sent while the sender is ready under a blind pick.
    pub(super) seal: Option<Seal>,
    /// Whether the sender has the opponent's fighter.
    pub(super) opponent: Option<FighterEcho>,
    pub(super) lacks_opponents_stage: bool,
    /// These two are for the other side's screen. They change nothing there.
    pub(crate) input_delay: u32,
    pub(crate) is_in_menu: bool,
    /// Each match's seed is a hash of both sides' halves, so neither side chooses it alone.
    pub(super) seed_half: u64,
    /// The number of the match that the sender is ready for.
    pub(super) ready_for: Option<u32>,
    /// Only the host sends one.
    pub(crate) start: Option<MatchStart>,
    /// What both players wear in the match that `start` begins. They are not part of it, because a
    /// referee compares that between the players, and colours decide nothing.
    pub(crate) start_palettes: [u8; 2],
}

/// The other side sent what no honest game sends. The text says what, for the log.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct InvalidMessage(pub(crate) &'static str);

/// Why this side will not go on with its opponent.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    Invalid(&'static str),
    /// The opponent went back on a blind pick after this side had revealed its own.
    ChangedPick,
}

impl From<InvalidMessage> for Violation {
    fn from(InvalidMessage(why): InvalidMessage) -> Self {
        Self::Invalid(why)
    }
}

impl FighterChoice {
    pub(super) fn echo(&self, holding: Holding) -> FighterEcho {
        let hash = xxh3_64_with_seed(self.id.as_bytes(), self.digest.unwrap_or_default());
        FighterEcho { hash, holding }
    }

    fn validate(&self) -> Result<(), InvalidMessage> {
        if is_valid_id(&self.id) {
            Ok(())
        } else {
            Err(InvalidMessage("a fighter's id is not valid"))
        }
    }
}

impl FighterEcho {
    /// `None` if the sender is still describing an earlier choice.
    pub(super) fn holding_of(self, fighter: &FighterChoice) -> Option<Holding> {
        (fighter.echo(self.holding) == self).then_some(self.holding)
    }
}

impl MatchStart {
    pub(crate) fn validate(&self) -> Result<(), InvalidMessage> {
        self.fighters.iter().try_for_each(FighterChoice::validate)?;
        validate_setting(&self.stage, &self.options)
    }
}

impl LobbyState {
    /// The state of a side that has heard nobody, and shows no pick.
    pub(super) fn new(name: String, rules_digest: u64, choices: Choices) -> Self {
        Self {
            name,
            rules_digest,
            knows_rules: false,
            choices,
            pick: None,
            has_chosen: false,
            salt: None,
            seal: None,
            opponent: None,
            lacks_opponents_stage: false,
            input_delay: 0,
            is_in_menu: false,
            seed_half: 0,
            ready_for: None,
            start: None,
            start_palettes: [0; 2],
        }
    }

    pub(super) fn validate(&self) -> Result<(), InvalidMessage> {
        if let Some(pick) = &self.pick {
            pick.fighter.validate()?;
        }
        validate_setting(&self.choices.stage, &self.choices.options)
    }
}

fn validate_setting(stage: &str, options: &Options) -> Result<(), InvalidMessage> {
    if !is_valid_stage_id(stage) {
        Err(InvalidMessage("the stage's id is not valid"))
    } else if !options.is_playable() {
        Err(InvalidMessage("the options are out of range"))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::MAX_NAME_CHARS;
    use hindsight_netcode::{Endpoint, EndpointConfig};

    use super::*;

    #[test]
    fn the_longest_lobby_state_fits_a_packet_beside_a_relays_prefix() {
        let id = "𝄞".repeat(32);
        assert!(is_valid_id(&id) && id.len() == hindsight_data::MAX_ID_BYTES);
        let fighter = FighterChoice { id: id.clone(), digest: Some(u64::MAX) };
        let options = Options { rounds: 9, round_seconds: 3600, shortcuts: true, practice: false };
        let longest = LobbyState {
            name: "𝄞".repeat(MAX_NAME_CHARS),
            rules_digest: u64::MAX,
            knows_rules: true,
            choices: Choices {
                stage: id.clone(),
                asks_for_stage: true,
                options,
                is_blind: true,
                input_style: InputStyle::default(),
                is_at_result: true,
            },
            pick: Some(Pick { fighter: fighter.clone(), palette: u8::MAX }),
            has_chosen: true,
            salt: Some([u8::MAX; 16]),
            seal: Some(Seal { commitment: [u8::MAX; 32], locked_against: Some([u8::MAX; 32]) }),
            opponent: Some(FighterEcho { hash: u64::MAX, holding: Holding::Declines }),
            lacks_opponents_stage: true,
            input_delay: u32::MAX,
            is_in_menu: true,
            seed_half: u64::MAX,
            ready_for: Some(u32::MAX),
            start: Some(MatchStart {
                number: u32::MAX,
                fighters: [fighter.clone(), fighter],
                stage: id,
                options,
                input_styles: Default::default(),
            }),
            start_palettes: [u8::MAX; 2],
        };
        let relay_prefix = [0u8; 2];
        let mut endpoint = Endpoint::host(EndpointConfig::new("test", 1), [0; 16]);
        assert!(endpoint.set_lobby(&(relay_prefix, longest)).is_ok());
    }
}
