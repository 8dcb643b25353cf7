//! What a move does besides its attacks: effects on its timeline, a parry, and the rules of its
//! projectile and its throw.

use serde::Serialize;

use super::{ContactSet, Guard, HitResults, Immunity, MoveId, MoveSet, Window};
use crate::{Fx, Vec2};

/// Something that happens once in a move: on the first frame of its window on which the move has
/// gone as it asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The frames on which it can happen.
    pub window: Window,
    /// How the move must have gone.
    pub on: ContactSet,
    /// What happens.
    pub kind: EffectKind,
}

impl Effect {
    /// The most effects that a move can have.
    pub const MAX_COUNT: usize = 16;

    /// An effect with these fields.
    pub fn new(window: Window, on: ContactSet, kind: EffectKind) -> Effect {
        Effect { window, on, kind }
    }
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum EffectKind {
    /// Adds an amount, which may be negative, to the gauge at an index.
    Gauge(u8, i32),
    /// Adds to the super meter.
    Meter(i32),
    /// Puts the fighter at an offset from a place. Forward is toward the opponent.
    Teleport(Anchor, Vec2),
    /// Turns the fighter to face the opponent.
    Turn,
    /// Fires the projectile of a move.
    Fire(MoveId),
    /// Ends the fighter's projectiles from these moves, which sets off whatever follows each.
    Detonate(MoveSet),
}

/// The place that a teleport or a projectile is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Anchor {
    /// The fighter's origin.
    #[default]
    Fighter,
    /// The floor under the opponent.
    Opponent,
    /// Where the interrupted move began. The fighter gets back the speed that it had there.
    MoveStart,
}

/// Stops an attack with no damage or stun. The move then ends, unless it branches on a parry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Parry {
    /// The frames on which it parries.
    pub window: Window,
    /// The kinds of attack that it parries. It never parries a throw.
    pub against: Immunity,
    /// Whether it parries an attack that must be blocked in each way, indexed by [`Guard`].
    pub guards: [bool; 3],
    /// Whether it sends a projectile back.
    pub reflects: bool,
}

impl Parry {
    /// A parry of every strike and projectile.
    pub fn new(window: Window) -> Parry {
        let against = Immunity::STRIKE | Immunity::PROJECTILE;
        Parry { window, against, guards: [true; 3], reflects: false }
    }

    pub(crate) fn covers(&self, kind: Immunity, guard: Guard) -> bool {
        self.against.covers(kind) && self.guards[guard as usize]
    }
}

/// What a [`Projectile`](super::Projectile) has no field for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProjectileRules {
    /// The move cannot start while this many of its group are out.
    pub limit: u8,
    /// Projectiles count toward each other's limit if they have the same number here.
    pub group: u8,
    /// What it starts from.
    pub anchor: Anchor,
    /// Frames for which it waits where it starts, and touches nothing.
    pub delay: u16,
    /// Added to its forward speed on each frame.
    pub acceleration: Fx,
    /// Whether it never touches anything, as a trap that must be set off.
    pub harmless: bool,
    /// Whether its hitstop is taken off its hitstun and blockstun. Only its victim is paused, so
    /// otherwise the hitstop adds to its frame advantage.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub stun_includes_hitstop: bool,
    /// When it ends, this move's projectile starts from there.
    pub then: Option<MoveId>,
    /// The results of its last hit.
    pub results: HitResults,
}

impl ProjectileRules {
    /// The most projectiles that a fighter can have out.
    pub const MAX_OUT: usize = 4;

    pub(super) const PLAIN: ProjectileRules = ProjectileRules {
        limit: 1,
        group: 0,
        anchor: Anchor::Fighter,
        delay: 0,
        acceleration: Fx::ZERO,
        harmless: false,
        stun_includes_hitstop: false,
        then: None,
        results: HitResults::PLAIN,
    };
}

/// What a [`Throw`](super::Throw) has no field for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GrabRules {
    /// Whether it catches a fighter on the floor, which it can do only from the floor.
    pub catches_grounded: bool,
    /// Whether it catches a fighter in the air.
    pub catches_airborne: bool,
    /// The results of its slam, by what the victim was doing when caught.
    pub results: HitResults,
}

impl GrabRules {
    pub(super) const PLAIN: GrabRules =
        GrabRules { catches_grounded: true, catches_airborne: false, results: HitResults::PLAIN };
}
