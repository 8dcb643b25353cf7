//! The part of the state that belongs to one fighter.

use rand_core::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::control::Controls;
use crate::data::{FighterData, Immunity, Move, MoveId, Phase, Stance};
use crate::{Event, EventKind, Facing, Frame, Fx, Input, Numpad, Side, Vec2};

/// How a fighter on the floor reels from a hit.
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
    /// 66.
    DashForward,
    /// 44.
    DashBack,
    /// About to leave the floor.
    JumpSquat,
    /// In a jump, free to attack.
    Jump,
    /// In the air after a move, with nothing left to do but land.
    Fall,
    /// Just down from the air.
    Land {
        /// Landing from an attack leaves no guard.
        can_block: bool,
    },
    /// Performing a move.
    Move(MoveId),
    /// Reeling on the floor.
    Hitstun(Reaction),
    /// Held in a block.
    Blockstun {
        /// Whether it is the low block.
        crouching: bool,
    },
    /// Knocked through the air.
    AirHit {
        /// Whether it ends on the back, or on the feet.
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
    /// What tools call it. During a move, the move's id.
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

    /// On the floor and able to do anything.
    pub fn is_free(self) -> bool {
        matches!(self, Action::Stand | Action::Crouch | Action::WalkForward | Action::WalkBack)
    }

    /// Unable to act because of what the opponent did.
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

/// Whether a move has met the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ContactResult {
    /// Not yet.
    #[default]
    None,
    /// It was blocked, or taken on armour.
    Blocked,
    /// It hit.
    Hit,
}

/// The combo that a fighter is suffering. It is cleared when they recover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Combo {
    /// Hits taken.
    pub hits: u16,
    /// Health lost.
    pub damage: i32,
    /// Different moves that hit, which picks the scaling.
    pub moves: u16,
    /// Juggle points: one for each move that launched, or hit in the air.
    pub juggle: u8,
    /// When the latest of those moves began, which tells its further hits from a new move.
    pub(crate) latest: Frame,
    /// Whether that move has been charged its juggle point.
    pub(crate) latest_juggled: bool,
}

/// What the current move has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) began: Frame,
    pub(crate) shortcut: bool,
    pub(crate) connection: ContactResult,
    /// A bit for each hit that has connected. A grab uses the first.
    pub(crate) spent: u32,
    pub(crate) armor_used: u8,
    /// The landing recovery that is owed once the move has ended in the air.
    pub(crate) landing: u16,
}

/// Pushback still to be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slide {
    pub(crate) distance: Fx,
    pub(crate) direction: Facing,
    /// Whether what the wall stops goes to the opponent.
    pub(crate) rebounds: bool,
}

impl Slide {
    pub(crate) const NONE: Slide =
        Slide { distance: Fx::ZERO, direction: Facing::Right, rebounds: false };
}

/// One fighter, as a [`State`](crate::State) shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    /// The origin, between the feet.
    pub position: Vec2,
    /// The body's own speed, apart from pushback.
    pub velocity: Vec2,
    /// Which way the body is turned. It only turns when free.
    pub facing: Facing,
    /// Which way the opponent is. Blocking follows this, so a cross-up reverses it.
    pub toward: Facing,
    /// What it is doing.
    pub action: Action,
    /// Which frame of that this is, from 1.
    pub frame: u16,
    /// The last frame of that, or 0 when no timer ends it.
    pub length: u16,
    /// Frames left to stand still.
    pub hitstop: u8,
    /// Health left.
    pub health: i32,
    /// Super meter.
    pub meter: i32,
    /// The combo that it is suffering.
    pub combo: Combo,
    pub(crate) attempt: Attempt,
    pub(crate) slide: Slide,
    pub(crate) throw_immunity: u8,
    pub(crate) controls: Controls,
    pub(crate) luck: Pcg32,
}

impl Fighter {
    pub(crate) fn new(data: &FighterData, side: Side, x: Fx, seed: u64) -> Fighter {
        let facing = side.starting_facing();
        Fighter {
            position: Vec2 { x, y: Fx::ZERO },
            velocity: Vec2::ZERO,
            facing,
            toward: facing,
            action: Action::Intro,
            frame: 1,
            length: 0,
            hitstop: 0,
            health: data.health,
            meter: 0,
            combo: Combo::default(),
            attempt: Attempt::default(),
            slide: Slide::NONE,
            throw_immunity: 0,
            controls: Controls::default(),
            luck: Pcg32::seed_from_u64(seed),
        }
    }

    /// Whether it is off the floor.
    pub fn is_airborne(&self) -> bool {
        self.position.y > 0 || self.velocity.y > 0
    }

    /// What its player held on the last frame.
    pub fn held(&self) -> Input {
        self.controls.held()
    }

    /// Whether the current move has met the opponent.
    pub fn contact_result(&self) -> ContactResult {
        self.attempt.connection
    }

    /// The move being performed, not counting a throw that has caught.
    pub fn current_move<'a>(&self, data: &'a FighterData) -> Option<&'a Move> {
        match self.action {
            Action::Move(id) => Some(&data[id]),
            _ => None,
        }
    }

    /// The phase of the move being performed.
    pub fn phase(&self, data: &FighterData) -> Option<Phase> {
        self.current_move(data).map(|current| current.phase(self.frame))
    }

    /// How the body is held.
    pub fn stance(&self, data: &FighterData) -> Stance {
        match self.action {
            _ if self.is_airborne() => Stance::Air,
            Action::Move(id) if data[id].stance == Stance::Crouch => Stance::Crouch,
            Action::Crouch
            | Action::Hitstun(Reaction::Crouch)
            | Action::Blockstun { crouching: true }
            | Action::Knockdown
            | Action::WakeUp
            | Action::Defeated => Stance::Crouch,
            _ => Stance::Stand,
        }
    }

    /// What passes through it on this frame, apart from the rules on who can be thrown or juggled.
    pub fn immunity(&self, data: &FighterData) -> Immunity {
        match self.action {
            Action::Move(id) => data[id]
                .immunity
                .iter()
                .filter(|timed| timed.window.contains(self.frame))
                .fold(Immunity::NONE, |all, timed| all | timed.value),
            Action::Knockdown
            | Action::WakeUp
            | Action::Throwing(_)
            | Action::Thrown
            | Action::ThrowBreak
            | Action::Defeated => Immunity::ALL,
            _ => Immunity::NONE,
        }
    }

    /// Whether a hit on this frame would be taken on armour.
    pub(crate) fn has_armor(&self, data: &FighterData) -> bool {
        self.current_move(data).and_then(|current| current.armor).is_some_and(|armor| {
            armor.window.contains(self.frame) && self.attempt.armor_used < armor.hits
        })
    }

    /// The held direction, with 6 toward the opponent.
    pub(crate) fn direction(&self) -> Numpad {
        self.held().numpad(self.toward)
    }

    /// Begins `action` on this frame. A `length` of 0 lets it run until something ends it.
    pub(crate) fn begin(&mut self, action: Action, length: u16) {
        self.action = action;
        self.frame = 1;
        self.length = length;
    }

    pub(crate) fn gain_meter(&mut self, amount: i32, max: i32) {
        self.meter = (self.meter + amount).clamp(0, max);
    }

    /// An event of the body itself, at its feet.
    pub(crate) fn event(&self, kind: EventKind, side: Side, frame: Frame) -> Event {
        Event {
            by: Some(side),
            at: self.position,
            facing: self.facing,
            ..Event::of_round(kind, frame)
        }
    }

    /// An event of the move that it is performing.
    pub(crate) fn move_event(
        &self,
        kind: EventKind,
        data: &FighterData,
        side: Side,
        frame: Frame,
    ) -> Event {
        let event = self.event(kind, side, frame);
        match self.action {
            Action::Move(id) | Action::Throwing(id) => Event {
                action: Some(id),
                began: self.attempt.began,
                weight: data[id].weight,
                ..event
            },
            _ => event,
        }
    }
}
