//! What the two sides send each other in the lobby. The order of the fields is the wire format.

use hindsight_data::{is_valid_id, is_valid_stage_id};
use hindsight_sim::data::{InputStyle, Options};
use serde::{Deserialize, Serialize};

/// A fighter, and the digest of its moves if the sender has them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FighterChoice {
    pub(crate) id: String,
    pub(super) digest: Option<u64>,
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
    pub(crate) fighter: FighterChoice,
    /// The opponent's fighter, as the sender has it.
    pub(super) opponent: Option<FighterChoice>,
    /// Only the host's counts.
    pub(crate) stage: String,
    /// The guest repeats the host's, to show which it is ready for.
    pub(crate) options: Options,
    /// How the sender wants its own inputs read.
    pub(crate) input_style: InputStyle,
    /// For the other side's screen. It changes nothing there.
    pub(crate) input_delay: u32,
    /// Each match's seed is a hash of both sides' halves, so neither side chooses it alone.
    pub(super) seed_half: u64,
    /// The number of the match that the sender is ready for.
    pub(super) ready_for: Option<u32>,
    /// Only the host sends one.
    pub(super) start: Option<MatchStart>,
    /// The colours that the sender asks for. Any number is allowed: see `MatchSetup::worn_palettes`.
    pub(crate) palette: u8,
    /// What both players wear in the match that `start` begins. They are not part of it, because a
    /// referee compares that between the players, and colours decide nothing.
    pub(crate) start_palettes: [u8; 2],
}

/// The other side sent what no honest game sends. The text says what, for the log.
#[derive(Debug)]
pub(crate) struct InvalidMessage(pub(crate) &'static str);

impl MatchStart {
    pub(crate) fn validate(&self) -> Result<(), InvalidMessage> {
        for fighter in &self.fighters {
            validate_choices(fighter, &self.stage, &self.options)?;
        }
        Ok(())
    }
}

impl LobbyState {
    pub(super) fn validate(&self) -> Result<(), InvalidMessage> {
        validate_choices(&self.fighter, &self.stage, &self.options)
    }
}

fn validate_choices(
    fighter: &FighterChoice,
    stage: &str,
    options: &Options,
) -> Result<(), InvalidMessage> {
    if !is_valid_id(&fighter.id) {
        Err(InvalidMessage("a fighter's id is not valid"))
    } else if !is_valid_stage_id(stage) {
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
    fn the_longest_lobby_state_fits_a_packet() {
        let id = "𝄞".repeat(32);
        assert!(is_valid_id(&id) && id.len() == hindsight_data::MAX_ID_BYTES);
        let fighter = FighterChoice { id: id.clone(), digest: Some(u64::MAX) };
        let options = Options { rounds: 9, round_seconds: 3600, shortcuts: true, practice: false };
        let fighters = [fighter.clone(), fighter.clone()];
        let longest = LobbyState {
            name: "𝄞".repeat(MAX_NAME_CHARS),
            rules_digest: u64::MAX,
            fighter: fighter.clone(),
            opponent: Some(fighter),
            stage: id.clone(),
            options,
            input_style: InputStyle::default(),
            input_delay: u32::MAX,
            seed_half: u64::MAX,
            ready_for: Some(u32::MAX),
            start: Some(MatchStart {
                number: u32::MAX,
                fighters,
                stage: id,
                options,
                input_styles: Default::default(),
            }),
            palette: u8::MAX,
            start_palettes: [u8::MAX; 2],
        };
        let mut endpoint = Endpoint::host(EndpointConfig::new("test", 1), [0; 16]);
        assert!(endpoint.set_lobby(&longest).is_ok());
    }
}
