//! Which stage a match is played on, when each player has a say.

use hindsight_data::is_valid_stage_id;
use hindsight_sim::Side;

use super::{Lobby, match_seed};

/// The stages that one side has.
pub(crate) struct Stages {
    pub(crate) ids: Vec<String>,
    /// The one that is played when this side hosts and nobody asks for any.
    pub(crate) usual: String,
}

impl Lobby {
    /// `None` is no preference. An id that could not name a stage is ignored.
    pub(crate) fn ask_for_stage(&mut self, id: Option<&str>) {
        if id.is_none_or(is_valid_stage_id) {
            self.choices.asks_for_stage = id.is_some();
            self.choices.stage = id.unwrap_or(&self.stages.usual).to_owned();
        }
    }

    pub(crate) fn has_stage(&self, id: &str) -> bool {
        self.stages.ids.iter().any(|known| known == id)
    }

    pub(crate) fn stage_asked_for(&self, side: Side) -> Option<&str> {
        let choices = self.choices_of(side)?;
        choices.asks_for_stage.then_some(&choices.stage)
    }

    /// Whether the stage that `side` asks for is one that the other side lacks.
    pub(crate) fn is_stage_missing(&self, side: Side) -> bool {
        self.stage_asked_for(side).is_some()
            && self.state_of(side.other()).is_some_and(|other| other.lacks_opponents_stage)
    }

    /// Two stages that both have take turns, and the seeds draw which comes first. A stage that only
    /// one side has gives way. Failing all else it is the host's, and a guest who lacks that sees
    /// another in its place.
    pub(crate) fn next_stage(&self) -> &str {
        let Some(remote) = &self.remote else { return &self.choices.stage };
        let counts = Side::BOTH
            .map(|side| self.stage_asked_for(side).is_some() && !self.is_stage_missing(side));
        let chooser = match counts {
            [true, true] => {
                let halves = self.side.pair(self.local.seed_half, remote.seed_half);
                // No match has the number 0.
                let turn = match_seed(halves, 0) ^ u64::from(self.matches_started);
                if turn.is_multiple_of(2) { Side::P1 } else { Side::P2 }
            }
            [false, true] => Side::P2,
            [_, false] => Side::P1,
        };
        if chooser == self.side { &self.choices.stage } else { &remote.choices.stage }
    }
}
