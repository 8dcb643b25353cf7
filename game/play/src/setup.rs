//! What a match is, and the one way from that to its first frame.

use std::path::Path;

use hindsight_data::{Library, UnknownFighter};
use hindsight_sim::data::{InputStyle, MatchData, Options};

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
    /// How each player wants their inputs read.
    pub input_styles: [InputStyle; 2],
    /// The colours that each player asked for, from 0. Draw with [`MatchSetup::worn_palettes`].
    pub palettes: [u8; 2],
}

impl MatchSetup {
    /// How many palettes each fighter has.
    pub const PALETTES: u8 = 4;

    /// A match between "Player 1" and "Player 2", with a seed of 0. Change the fields from there.
    pub fn new(mode: Mode, fighters: [String; 2], stage: String, options: Options) -> Self {
        let names = ["Player 1".to_owned(), "Player 2".to_owned()];
        Self {
            mode,
            fighters,
            stage,
            options,
            names,
            seed: 0,
            input_styles: Default::default(),
            palettes: [0; 2],
        }
    }

    /// The palettes that are drawn: see [`MatchSetup::distinct_palettes`].
    pub fn worn_palettes(&self) -> [u8; 2] {
        Self::distinct_palettes(self.palettes, self.fighters[0] == self.fighters[1])
    }

    /// The palettes of two players who asked for `wanted`. One that does not exist becomes the first.
    /// If both have the same fighter and the same palette, player 2 gets the next.
    pub fn distinct_palettes(wanted: [u8; 2], is_mirror: bool) -> [u8; 2] {
        let [p1, p2] = wanted.map(|palette| if palette < Self::PALETTES { palette } else { 0 });
        if is_mirror && p1 == p2 { [p1, (p2 + 1) % Self::PALETTES] } else { [p1, p2] }
    }

    /// The simulation's tables for this match, as `library` has them.
    pub fn match_data(&self, library: &Library) -> Result<MatchData, UnknownFighter> {
        let [p1, p2] = &self.fighters;
        let mut data = library.match_data([p1, p2], self.options)?;
        data.input_styles = self.input_styles;
        Ok(data)
    }

    /// The match before its first frame. With a `replay_folder`, it is recorded there.
    pub fn start(
        &self,
        library: &Library,
        replay_folder: Option<&Path>,
    ) -> Result<Match, UnknownFighter> {
        let data = self.match_data(library)?;
        let Some(folder) = replay_folder else {
            let state = data.start(self.seed);
            return Ok(Match::with_data(data, state));
        };
        let [p1, p2] = &self.names;
        let mut header = Header::of(self.mode, [p1, p2], &self.stage, self.seed, &data);
        header.palettes = self.worn_palettes();
        Ok(Match::recording(data, &header, library.files(), folder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_wishes_give_palettes_that_exist_and_tell_a_mirror_match_apart() {
        for wanted in (0..=u16::MAX).map(u16::to_le_bytes) {
            let worn = MatchSetup::distinct_palettes(wanted, true);
            assert!(worn.iter().all(|&palette| palette < MatchSetup::PALETTES), "{wanted:?}");
            assert_ne!(worn[0], worn[1], "{wanted:?}");
        }
    }

    #[test]
    fn only_player_2_of_a_mirror_match_is_ever_refused_a_palette() {
        assert_eq!(MatchSetup::distinct_palettes([2, 2], false), [2, 2]);
        assert_eq!(MatchSetup::distinct_palettes([2, 1], true), [2, 1]);
        assert_eq!(MatchSetup::distinct_palettes([3, 3], true), [3, 0]);
    }
}
