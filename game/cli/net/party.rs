//! The options of `host` that make it a party.

use clap::Args;
use hindsight_online::{PARTY_SIZES, PartyRules, Rotation, SET_LENGTHS};

use crate::cli::values::whole_number;

const PARTY: &str = "A party";
const ONE_PAIR: u8 = 2;

#[derive(Args)]
pub(super) struct PartyArgs {
    /// How many may be in the game, you included, 2 to 8; two play and the rest watch
    #[arg(long, help_heading = PARTY, value_name = "N", default_value_t = ONE_PAIR, value_parser = whole_number(PARTY_SIZES))]
    players: u8,
    /// Who plays next [default: winner-stays]
    #[arg(long, help_heading = PARTY, value_name = "winner-stays|round-robin")]
    rotation: Option<Rotation>,
    /// The wins that take a set, 1 to 20 [default: 1]
    #[arg(long, help_heading = PARTY, value_name = "N", value_parser = whole_number(SET_LENGTHS))]
    first_to: Option<u8>,
    /// Host and watch, and take no turn
    #[arg(long, help_heading = PARTY)]
    pub(super) sit_out: bool,
}

impl PartyArgs {
    /// There are none for the plain two-player game.
    pub(super) fn rules(&self) -> Result<Option<PartyRules>, &'static str> {
        if self.players == ONE_PAIR && self.sit_out {
            return Err("--sit-out needs --players 3 or more, because the host is one of them");
        }
        if self.players == ONE_PAIR && self.rotation.is_none() && self.first_to.is_none() {
            return Ok(None);
        }
        let mut rules = PartyRules::default();
        rules.players = self.players;
        rules.rotation = self.rotation.unwrap_or(rules.rotation);
        rules.first_to = self.first_to.unwrap_or(rules.first_to);
        Ok(Some(rules))
    }
}
