//! A moment of a match at which a player may have had something better to do.

use hindsight_sim::data::MoveId;
use hindsight_sim::{Frame, Side};

use crate::timeline::Combo;

/// A player who sees something is given 300 ms before their first input in answer to it.
pub const REACTION_FRAMES: Frame = 18;

/// What the player saw. The moves are the opponent's, except in `Hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    /// The player blocked this move, and the opponent has yet to recover from it.
    Blocked(MoveId),
    /// The same, for a strike that the player parried.
    Parried(MoveId),
    /// This move missed.
    Whiffed(MoveId),
    /// The player blocked one move, and was free for a moment before the next.
    Gap { after: MoveId, before: MoveId },
    /// The opponent jumped at the player.
    Jump,
    /// The player hit with this move of their own.
    Hit(MoveId),
    /// This move went on to hit the player.
    Incoming(MoveId, Lapse),
    /// This throw caught the player, on this frame, and they did not break it.
    Thrown(MoveId, Frame),
}

/// Why a player was not blocking. The moves are their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lapse {
    /// They had time to see the attack coming.
    TooSlow,
    /// They were starting this move.
    CounterHit(MoveId),
    /// They were recovering from this move.
    Punished(MoveId),
    /// They were in no move, and the attack was too quick to see.
    OffGuard,
}

impl Situation {
    /// Whether the opponent is stuck in a move, so that a hit on them is certain.
    pub(crate) fn is_punish(self) -> bool {
        matches!(self, Situation::Blocked(_) | Situation::Parried(_) | Situation::Whiffed(_))
    }
}

/// One candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opportunity {
    pub(crate) situation: Situation,
    pub(crate) by: Side,
    /// The frame on which the situation arose.
    pub(crate) arose: Frame,
    /// The first frame on which the player could have been answering it. It is after `arose`.
    pub(crate) frame: Frame,
    /// The frame on which it was over, with whatever combo came of it.
    pub(crate) ended: Frame,
    /// The damage of the combo that the player really did.
    pub(crate) dealt: i32,
    /// The damage of the combo that they really took.
    pub(crate) taken: i32,
    /// Whether that combo knocked them out.
    pub(crate) was_fatal: bool,
    /// Whether the player did take the chance, so that only a far better route is worth a word.
    pub(crate) was_taken: bool,
}

impl Opportunity {
    pub(crate) fn new(
        situation: Situation,
        by: Side,
        arose: Frame,
        frame: Frame,
        ended: Frame,
    ) -> Opportunity {
        let frame = frame.max(arose + 1);
        Opportunity {
            situation,
            by,
            arose,
            frame,
            ended,
            dealt: 0,
            taken: 0,
            was_fatal: false,
            was_taken: false,
        }
    }

    pub(crate) fn with_combo_dealt(mut self, combo: Option<&Combo>) -> Opportunity {
        if let Some(combo) = combo {
            self.dealt = combo.damage;
            self.ended = self.ended.max(combo.last_frame());
            self.was_taken = true;
        }
        self
    }

    pub(crate) fn with_combo_taken(mut self, combo: Option<&Combo>) -> Opportunity {
        if let Some(combo) = combo {
            self.taken = combo.damage;
            self.was_fatal = combo.is_ko;
            self.ended = self.ended.max(combo.last_frame());
        }
        self
    }
}
