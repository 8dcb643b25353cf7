//! One thing that a player could have done better.

use hindsight_sim::data::MoveId;
use hindsight_sim::{Facing, Frame, Input, Side, State};

use crate::opportunity::Opportunity;
use crate::route::{DOWN_BACK, FORWARD, Route};
use crate::{FindingKind, MatchRecord};

/// A stretch of the match is shown from a second before the moment, to see it coming.
const RUN_UP_FRAMES: Frame = 60;
/// And for this long after it, to see how it ends.
const RUN_OUT_FRAMES: Frame = 40;

/// One of the moves that would have worked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteMove {
    /// Which of the player's moves it is.
    pub id: MoveId,
    /// Its name on screen.
    pub name: String,
    /// How to do it, in numpad notation, such as `236H`.
    pub command: String,
    /// The frame on which to press its button.
    pub press: Frame,
}

/// Something that a player could have done better. Its inputs have been run, and work.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of chance it was.
    pub kind: FindingKind,
    /// The side that could have done better.
    pub by: Side,
    /// The frame on which the first of `inputs` is held.
    pub frame: Frame,
    /// The round that it was in, from 1.
    pub round: u8,
    /// What it was worth in health: the damage that was not done, and the damage that was taken.
    /// If this stands for several, it is what they all came to.
    pub stake: i32,
    /// The damage of the whole combo that `inputs` lead to. It is 0 for a block or a throw break.
    pub damage: i32,
    /// How often the same chance was missed, if this stands for several.
    pub times: u32,
    /// The moves that would have worked, in order. A block has none.
    pub moves: Vec<RouteMove>,
    /// What to hold on each frame until the combo or the block is over. 6 is toward `facing`.
    pub inputs: Vec<Input>,
    /// Where the opponent was when `inputs` begin.
    pub facing: Facing,
    pub(crate) opportunity: Opportunity,
    pub(crate) route: Route,
    /// The sentence, but for its subject.
    pub(crate) predicate: String,
    /// Two findings of one side and kind are the same mistake if this is the same too.
    pub(crate) topic: String,
}

impl Finding {
    /// The sentence, about `subject`: "You", or a name.
    pub fn text(&self, subject: &str) -> String {
        format!("{subject} {}", self.predicate)
    }

    /// Whether the player has to walk forward, from `frame` until the first of `moves`.
    pub fn begins_with_walk(&self) -> bool {
        self.route.before == FORWARD
    }

    fn before_run_up(&self, record: &MatchRecord) -> State {
        record.state_after(self.opportunity.arose.saturating_sub(RUN_UP_FRAMES))
    }

    /// The match from just before the moment on, which is all of `record` that this finding needs.
    pub fn rest_of_match(&self, record: &MatchRecord) -> MatchRecord {
        let start = self.before_run_up(record);
        let skipped = (start.frame() - record.start.frame()) as usize;
        MatchRecord::new(record.data.clone(), start, record.inputs[skipped..].to_vec())
    }

    /// The moment as it was played.
    pub fn what_happened(&self, record: &MatchRecord) -> MatchRecord {
        let start = self.before_run_up(record);
        let last = record.last_frame().min(self.opportunity.ended + RUN_OUT_FRAMES);
        let inputs = (start.frame() + 1..=last).map(|frame| record.inputs_on(frame)).collect();
        MatchRecord::new(record.data.clone(), start, inputs)
    }

    /// The same moment with `inputs`, after which the player blocks.
    pub fn what_would_work(&self, record: &MatchRecord) -> MatchRecord {
        let start = self.before_run_up(record);
        let last = self.frame + self.inputs.len() as Frame + RUN_OUT_FRAMES;
        let inputs_on = |frame: Frame| {
            let mut inputs = record.inputs_on(frame);
            if let Some(index) = frame.checked_sub(self.frame) {
                let held = self.inputs.get(index as usize).copied().unwrap_or(DOWN_BACK);
                inputs[self.by] = held.facing(self.facing);
            }
            inputs
        };
        let inputs = (start.frame() + 1..last).map(inputs_on).collect();
        MatchRecord::new(record.data.clone(), start, inputs)
    }
}
