//! What happened on a frame, for sound, sparks and tools. The simulation never reads these.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{MoveId, Weight};
use crate::{Facing, Frame, Outcome, Side, Vec2};

/// The events of one step. Each side can cause at most ten, and the round two.
pub type Events = ArrayVec<Event, 24>;

/// What a victim was doing when hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CounterState {
    /// Nothing that matters.
    Plain,
    /// Starting a move, or in its active frames.
    Counter,
    /// Recovering from a move.
    Punish,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EventKind {
    /// A foot came down in a walk.
    Step,
    /// A dash began.
    Dash,
    /// A jump left the floor.
    Jump,
    /// A fighter came down on their feet.
    Land,
    /// A fighter came down on their back.
    Knockdown,
    /// A hit or grab became active.
    Swing,
    /// A projectile was let loose.
    Projectile,
    /// A shock wave went out.
    Blast,
    /// A super began.
    Super,
    /// A special began on the first frame after stun or wake-up.
    Reversal,
    /// A strike or projectile hit.
    Hit {
        /// Health taken.
        damage: i32,
        /// What the victim was doing.
        timing: CounterState,
    },
    /// A strike or projectile was blocked.
    Block {
        /// Chip damage.
        damage: i32,
    },
    /// A strike or projectile was taken on armour.
    Armor {
        /// Health taken.
        damage: i32,
    },
    /// A projectile met another, or a blast.
    Clash,
    /// A throw caught.
    Throw,
    /// A throw did its damage.
    Slam {
        /// Health taken.
        damage: i32,
    },
    /// A throw was broken. When two throws meet, neither side is named.
    ThrowBreak,
    /// A round was announced.
    RoundStart {
        /// From 1.
        number: u8,
    },
    /// Play began.
    Fight,
    /// A side knocked the other out. A double K.O. is two events.
    Ko,
    /// The clock ran out.
    TimeUp,
    /// A round's result was announced.
    RoundEnd {
        /// Who took it.
        outcome: Outcome,
        /// Whether the winner lost no health.
        perfect: bool,
    },
    /// The match is over.
    MatchEnd {
        /// Who took it.
        outcome: Outcome,
    },
}

impl EventKind {
    /// What tools call it.
    pub fn name(self) -> &'static str {
        match self {
            EventKind::Step => "step",
            EventKind::Dash => "dash",
            EventKind::Jump => "jump",
            EventKind::Land => "land",
            EventKind::Knockdown => "knockdown",
            EventKind::Swing => "swing",
            EventKind::Projectile => "projectile",
            EventKind::Blast => "blast",
            EventKind::Super => "super",
            EventKind::Reversal => "reversal",
            EventKind::Hit { .. } => "hit",
            EventKind::Block { .. } => "block",
            EventKind::Armor { .. } => "armor",
            EventKind::Clash => "clash",
            EventKind::Throw => "throw",
            EventKind::Slam { .. } => "slam",
            EventKind::ThrowBreak => "throw_break",
            EventKind::RoundStart { .. } => "round_start",
            EventKind::Fight => "fight",
            EventKind::Ko => "ko",
            EventKind::TimeUp => "time_up",
            EventKind::RoundEnd { .. } => "round_end",
            EventKind::MatchEnd { .. } => "match_end",
        }
    }

    /// The health that it took, if it is a contact that can take any.
    pub fn damage(self) -> Option<i32> {
        match self {
            EventKind::Hit { damage, .. }
            | EventKind::Block { damage }
            | EventKind::Armor { damage }
            | EventKind::Slam { damage } => Some(damage),
            _ => None,
        }
    }
}

/// Something that happened.
///
/// The actor, kind, move, hit number and `began` identify it even when a rollback moves it by a
/// few frames, which a running counter would not survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Who did it; nobody for the round's own events.
    pub by: Option<Side>,
    /// The actor's move that caused it.
    pub action: Option<MoveId>,
    /// Which hit of that move, from 0.
    pub hit: u8,
    /// The frame on which that move began; with no move, the frame of the event.
    pub began: Frame,
    /// The frame on which it happened.
    pub frame: Frame,
    /// Where, in the world.
    pub at: Vec2,
    /// Which way it was going.
    pub facing: Facing,
    /// How hard it was.
    pub weight: Weight,
}

impl Event {
    /// An event of the round itself.
    pub(crate) fn of_round(kind: EventKind, frame: Frame) -> Event {
        Event {
            kind,
            by: None,
            action: None,
            hit: 0,
            began: frame,
            frame,
            at: Vec2::ZERO,
            facing: Facing::Right,
            weight: Weight::Medium,
        }
    }
}
