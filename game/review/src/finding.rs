//! One thing that a player could have done better, and the sentence that says so.

use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Facing, Frame, Input, Side};

use crate::MatchRecord;
use crate::opportunity::{Opportunity, Situation};
use crate::route::{DOWN_BACK, FORWARD, Route};

/// A stretch of the match is shown from a second before the moment, to see it coming.
pub(crate) const RUN_UP_FRAMES: Frame = 60;
/// And for this long after it, to see how it ends.
const RUN_OUT_FRAMES: Frame = 40;

/// The sorts of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A blocked move that could have been punished.
    MissedPunish,
    /// A move that missed, and could have been punished.
    MissedWhiffPunish,
    /// A combo that could have gone on.
    DroppedCombo,
    /// A gap between two attacks, in which a normal would have hit first.
    MissedGap,
    /// A jump that a move from the floor would have beaten.
    MissedAntiAir,
    /// Any of those, where it would have won a round that was not won.
    MissedFinish,
    /// An attack that hit, though there was time to see it and block.
    MissedBlock,
}

impl FindingKind {
    /// The name in tools' output, such as `missed_punish`.
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::MissedPunish => "missed_punish",
            FindingKind::MissedWhiffPunish => "missed_whiff_punish",
            FindingKind::DroppedCombo => "dropped_combo",
            FindingKind::MissedGap => "missed_gap",
            FindingKind::MissedAntiAir => "missed_anti_air",
            FindingKind::MissedFinish => "missed_finish",
            FindingKind::MissedBlock => "missed_block",
        }
    }

    /// A heading for players.
    pub fn title(self) -> &'static str {
        match self {
            FindingKind::MissedPunish => "Missed punish",
            FindingKind::MissedWhiffPunish => "Unpunished miss",
            FindingKind::DroppedCombo => "Dropped combo",
            FindingKind::MissedGap => "Gap in their attack",
            FindingKind::MissedAntiAir => "Missed anti-air",
            FindingKind::MissedFinish => "Missed finish",
            FindingKind::MissedBlock => "Missed block",
        }
    }

    /// The idea behind it, for someone who is new to fighting games.
    pub fn explanation(self) -> &'static str {
        match self {
            FindingKind::MissedPunish => {
                "After you block a big move, you can act before they can block. A hit then is a punish."
            }
            FindingKind::MissedWhiffPunish => {
                "A move that misses must still finish, and until then they cannot block."
            }
            FindingKind::DroppedCombo => {
                "While they reel from one hit they cannot block the next. That is a combo."
            }
            FindingKind::MissedGap => {
                "If they pause between attacks, a quick one of yours lands first. They may not pause next time."
            }
            FindingKind::MissedAntiAir => {
                "Nobody can block in the air. A move that hits upward, an anti-air, beats a jump."
            }
            FindingKind::MissedFinish => {
                "They had so little health left that this one chance would have won the round."
            }
            FindingKind::MissedBlock => {
                "Hold away from them to block. Stand against a jump, and crouch against a low attack."
            }
        }
    }
}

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
    pub stake: i32,
    /// The damage of the whole combo that `inputs` lead to. It is 0 for a block.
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
}

impl Finding {
    /// The sentence, about `subject`: "You", or a name.
    pub fn text(&self, subject: &str) -> String {
        format!("{subject} {}", self.predicate)
    }

    /// The moment as it was played.
    pub fn what_happened(&self, record: &MatchRecord) -> MatchRecord {
        let start = record.state_after(self.opportunity.arose.saturating_sub(RUN_UP_FRAMES));
        let last = record.last_frame().min(self.opportunity.ended + RUN_OUT_FRAMES);
        let inputs = (start.frame() + 1..=last).map(|frame| record.inputs_on(frame)).collect();
        MatchRecord::new(record.data.clone(), start, inputs)
    }

    /// The same moment with `inputs`, after which the player blocks.
    pub fn what_would_work(&self, record: &MatchRecord) -> MatchRecord {
        let start = record.state_after(self.opportunity.arose.saturating_sub(RUN_UP_FRAMES));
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

    /// What follows the subject in its sentence.
    pub(crate) fn describe(&self, data: &MatchData) -> String {
        let Opportunity { situation, dealt, taken, by, .. } = self.opportunity;
        let theirs = |id: MoveId| &data.fighters[by.other()][id].name;
        let ours = |id: MoveId| &data.fighters[by][id].name;
        let names: Vec<&str> = self.moves.iter().map(|listed| listed.name.as_str()).collect();
        let walk = if self.route.before == FORWARD { "a step forward and " } else { "" };
        let route = format!("{walk}{}", names.join(", then "));

        let chance = match situation {
            Situation::Blocked(id) => {
                format!("blocked {}, and could have punished it with {route}", theirs(id))
            }
            Situation::Whiffed(id) => {
                format!("could have punished the missed {} with {route}", theirs(id))
            }
            Situation::Gap { after, before } => format!(
                "could have hit first, in the gap between {} and {}, with {route}",
                theirs(after),
                theirs(before)
            ),
            Situation::Jump => format!("could have hit them out of their jump with {route}"),
            Situation::Hit(id) => {
                format!("hit with {}, and could have gone on with {route}", ours(id))
            }
            Situation::Incoming(id) => {
                let guard = if self.route.before == DOWN_BACK { "down and back" } else { "back" };
                let name = theirs(id);
                return format!(
                    "had time to block {name}, by holding {guard}. It cost {taken} health."
                );
            }
        };
        let damage = self.damage;
        if self.kind == FindingKind::MissedFinish {
            format!("{chance}, for a K.O. in round {}.", self.round)
        } else if dealt > 0 {
            format!("{chance}, for {damage} damage instead of {dealt}.")
        } else if taken > 0 {
            format!("{chance}, for {damage} damage instead of taking {taken}.")
        } else {
            format!("{chance}, for {damage} damage.")
        }
    }
}
