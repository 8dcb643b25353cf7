//! What a match is, and the one way from that to its first frame.

use std::path::Path;

use hindsight_data::{Library, UnknownFighter};
use hindsight_sim::State;
use hindsight_sim::data::{GameData, Options};

use crate::Match;
use crate::replay::{Header, Mode};

/// All that is settled before a match's first frame. With the same data and the same inputs, one
/// setup gives the same match on every machine.
///
/// The menus, the lobby, a spectator's feed and a replay's header each lead to one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchSetup {
    /// How it is played, which its replay records.
    pub mode: Mode,
    /// The ids of player 1's fighter and player 2's.
    pub fighters: [String; 2],
    /// The id of the stage, which changes only what is seen and heard.
    pub stage: String,
    /// The rounds and the clock.
    pub options: Options,
    /// What the health bars and the replay call the players.
    pub names: [String; 2],
    /// Seeds the simulation's random numbers.
    pub seed: u64,
}

impl MatchSetup {
    /// A match between "Player 1" and "Player 2", with a seed of 0. Change the fields from there.
    pub fn new(mode: Mode, fighters: [String; 2], stage: String, options: Options) -> Self {
        let names = ["Player 1".to_owned(), "Player 2".to_owned()];
        Self { mode, fighters, stage, options, names, seed: 0 }
    }

    /// The simulation's tables for this match, as `library` has them.
    pub fn game_data(&self, library: &Library) -> Result<GameData, UnknownFighter> {
        let [p1, p2] = &self.fighters;
        library.game([p1, p2], self.options)
    }

    /// The match before its first frame. With a `replay_folder`, it is recorded there.
    pub fn start(
        &self,
        library: &Library,
        replay_folder: Option<&Path>,
    ) -> Result<Match, UnknownFighter> {
        let data = self.game_data(library)?;
        let Some(folder) = replay_folder else {
            let state = State::new(&data, self.seed);
            return Ok(Match::new(data, state));
        };
        let [p1, p2] = &self.names;
        let header = Header::new(self.mode, [p1, p2], &self.stage, self.seed, &data);
        Ok(Match::recorded(data, &header, library.files(), folder))
    }
}
