//! The states of a fighter's state machine. The transitions between them are in `step`.

use serde::{Deserialize, Serialize};

use crate::data::{FighterData, MoveId};

/// How a fighter on the floor reacts to a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reaction {
    /// Standing, hit in the head or chest.
    High,
    /// Standing, hit in the gut or legs.
    Low,
    /// Crouching.
    Crouch,
}

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Waiting for the round to begin.
    Intro,
    /// Standing still.
    Stand,
    /// Crouching.
    Crouch,
    /// Walking toward the opponent.
    WalkForward,
    /// Walking away.
    WalkBack,
    /// Dashing forward, after a double tap (66).
    DashForward,
    /// Dashing back, after a double tap (44).
    DashBack,
    /// About to leave the floor.
    JumpSquat,
    /// In a jump, free to attack.
    Jump,
    /// In the air after a move, with nothing left to do but land.
    Fall,
    /// Just down from the air.
    Land {
        /// A fighter who attacked in the air cannot block while landing.
        can_block: bool,
    },
    /// Performing a move.
    Move(MoveId),
    /// Stunned by a hit, on the floor.
    Hitstun(Reaction),
    /// Stunned by a blocked attack.
    Blockstun {
        /// Whether it is the low block.
        crouching: bool,
    },
    /// Knocked through the air.
    AirHit {
        /// Whether the fighter is knocked down on landing. If not, they land on their feet.
        knockdown: bool,
    },
    /// Lying on the floor.
    Knockdown,
    /// Getting up.
    WakeUp,
    /// Holding the opponent in this move's throw.
    Throwing(MoveId),
    /// Held in the opponent's throw.
    Thrown,
    /// Staggering from a broken throw.
    ThrowBreak,
    /// Lying knocked out.
    Defeated,
    /// Celebrating a round.
    Win,
    /// Standing beaten, after a time-out or a draw.
    Lose,
}

impl Action {
    /// The name in tools' output, such as `walk_back`. During a move it is the move's id.
    pub fn name(self, data: &FighterData) -> &str {
        match self {
            Action::Intro => "intro",
            Action::Stand => "stand",
            Action::Crouch => "crouch",
            Action::WalkForward => "walk_forward",
            Action::WalkBack => "walk_back",
            Action::DashForward => "dash_forward",
            Action::DashBack => "dash_back",
            Action::JumpSquat => "jump_squat",
            Action::Jump => "jump",
            Action::Fall => "fall",
            Action::Land { .. } => "land",
            Action::Move(id) | Action::Throwing(id) => &data[id].id,
            Action::Hitstun(_) => "hitstun",
            Action::Blockstun { .. } => "blockstun",
            Action::AirHit { .. } => "air_hit",
            Action::Knockdown => "knockdown",
            Action::WakeUp => "wake_up",
            Action::Thrown => "thrown",
            Action::ThrowBreak => "throw_break",
            Action::Defeated => "defeated",
            Action::Win => "win",
            Action::Lose => "lose",
        }
    }

    /// Whether the fighter is on the floor and able to do anything.
    pub fn is_free(self) -> bool {
        matches!(self, Action::Stand | Action::Crouch | Action::WalkForward | Action::WalkBack)
    }

    /// Whether the fighter cannot act because of what the opponent did.
    pub fn is_stunned(self) -> bool {
        matches!(
            self,
            Action::Hitstun(_)
                | Action::Blockstun { .. }
                | Action::AirHit { .. }
                | Action::Knockdown
                | Action::WakeUp
                | Action::Thrown
        )
    }
}
