//! What happened on a frame, for sound, sparks and tools. The simulation never reads these.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{Bounce, Mechanic, MoveId, Weight};
use crate::{Facing, Frame, Outcome, Side, Vec2};

/// The events of one step. It has room for all that a step can cause, and never allocates.
pub type Events = ArrayVec<Event, EVENTS_CAPACITY>;

const EVENTS_CAPACITY: usize = 24;
/// A side can cause at most one of each of these on a step: a reversal, a super, a mechanic, a
/// movement or a swing, a landing or a bounce, a projectile, a blast, a clash, a projectile's contact,
/// a strike or a part of a throw, and a K.O. A parry counts as the contact that it stops.
const MAX_EVENTS_BY_SIDE: usize = 11;
/// Such as a round's start and its first frame of play, when the intro is one frame long.
const MAX_EVENTS_BY_NOBODY: usize = 2;
const _: () = assert!(2 * MAX_EVENTS_BY_SIDE + MAX_EVENTS_BY_NOBODY <= EVENTS_CAPACITY);

/// Whether a step kept to the bounds that the capacity of [`Events`] is worked out from.
pub(crate) fn within_bounds(events: &Events) -> bool {
    let cause = |event: &Event| match event.detail() {
        Some(EventDetail::Parried) => event.by.map(Side::other),
        _ => event.by,
    };
    let count = |by| events.iter().filter(|event| cause(event) == by).count();
    count(Some(Side::P1)) <= MAX_EVENTS_BY_SIDE
        && count(Some(Side::P2)) <= MAX_EVENTS_BY_SIDE
        && count(None) <= MAX_EVENTS_BY_NOBODY
}

/// Whether a hit is a counter hit or a punish, which depends on what the victim was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CounterState {
    /// An ordinary hit: the victim was not attacking.
    Plain,
    /// A counter hit: the victim was in the startup or active frames of a move.
    Counter,
    /// A punish: the victim was recovering from a move.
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
    /// A hit or a throw became active.
    Swing,
    /// A projectile was fired.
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
        /// Whether it was a counter hit or a punish.
        timing: CounterState,
    },
    /// A strike or projectile was blocked.
    Block {
        /// Chip damage.
        damage: i32,
    },
    /// A strike or projectile was absorbed by armour.
    Armor {
        /// Health taken.
        damage: i32,
    },
    /// A projectile met another, or a blast.
    Clash,
    /// A throw caught the opponent.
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
        /// Which round it is, from 1.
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
        /// Who won it.
        outcome: Outcome,
        /// Whether the winner lost no health.
        perfect: bool,
    },
    /// The match is over.
    MatchEnd {
        /// Who won it.
        outcome: Outcome,
    },
}

impl EventKind {
    /// The name in tools' output, such as `throw_break`.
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

    /// The damage that it did, if it is a kind of event that can do any.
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
    /// Which hit of that move, from 0. A number that no hit can have is an [`Event::detail`].
    pub hit: u8,
    /// The frame on which that move began; with no move, the frame of the event.
    pub began: Frame,
    /// The frame on which it happened.
    pub frame: Frame,
    /// Where, in the world.
    pub at: Vec2,
    /// Which way it was going.
    pub facing: Facing,
    /// How hard it should look and sound.
    pub weight: Weight,
}

/// What happened, where [`EventKind`] has only the nearest word for it.
///
/// [`Event`] is closed, so this travels in its `hit`, as a number above any hit's. That way cues and
/// replays carry it with no field of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventDetail {
    /// The actor parried an attack. The kind is [`EventKind::Clash`].
    Parried,
    /// The actor, who had been launched, bounced. The kind is [`EventKind::Knockdown`].
    Bounce(Bounce),
    /// The actor began a move that is this mechanic. The kind is [`EventKind::Swing`].
    Start(Mechanic),
}

impl EventDetail {
    // Replays store these numbers, so each keeps its meaning for ever.
    const PARRIED: u8 = 128;
    const GROUND_BOUNCE: u8 = 129;
    const WALL_BOUNCE: u8 = 130;
    const FIRST_MECHANIC: u8 = 192;

    /// The name in tools' output, such as `wall_bounce`.
    pub fn name(self) -> &'static str {
        match self {
            EventDetail::Parried => "parried",
            EventDetail::Bounce(Bounce::Ground) => "ground_bounce",
            EventDetail::Bounce(Bounce::Wall) => "wall_bounce",
            EventDetail::Start(mechanic) => mechanic.name(),
        }
    }
}

impl Event {
    /// What happened, if its kind does not say it all.
    pub fn detail(&self) -> Option<EventDetail> {
        match self.hit {
            EventDetail::PARRIED => Some(EventDetail::Parried),
            EventDetail::GROUND_BOUNCE => Some(EventDetail::Bounce(Bounce::Ground)),
            EventDetail::WALL_BOUNCE => Some(EventDetail::Bounce(Bounce::Wall)),
            number => {
                let index = number.checked_sub(EventDetail::FIRST_MECHANIC)?;
                Mechanic::ALL.get(usize::from(index)).copied().map(EventDetail::Start)
            }
        }
    }

    /// The same event, with `detail`.
    pub(crate) fn with_detail(self, detail: EventDetail) -> Event {
        let hit = match detail {
            EventDetail::Parried => EventDetail::PARRIED,
            EventDetail::Bounce(Bounce::Ground) => EventDetail::GROUND_BOUNCE,
            EventDetail::Bounce(Bounce::Wall) => EventDetail::WALL_BOUNCE,
            EventDetail::Start(mechanic) => EventDetail::FIRST_MECHANIC + mechanic as u8,
        };
        Event { hit, ..self }
    }

    /// The name of its detail, or else of its kind.
    pub fn name(&self) -> &'static str {
        self.detail().map_or(self.kind.name(), EventDetail::name)
    }

    /// An event that neither side caused, such as the start of a round.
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
