//! When a move may start, and how one move leads to another.

use alloc::vec::Vec;

use serde::Serialize;

use super::{MoveId, MoveSet, Window};
use crate::{ContactResult, Fx};

/// What must hold for a move to start, besides its command and its cost in meter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conditions {
    /// What the fighter may be doing. A cancel or a follow-up needs none of these.
    pub states: StartStates,
    /// The gap between the push boxes must be less than this.
    pub closer_than: Option<Fx>,
    /// That gap must be at least this.
    pub further_than: Option<Fx>,
    /// The feet must be at least this high.
    pub higher_than: Option<Fx>,
    /// The fighter must be no further than this from either end of the stage.
    pub wall_within: Option<Fx>,
    /// Which way the fighter must be moving along the stage.
    pub moving: Option<Heading>,
    /// Health must be at or under this percentage.
    pub health_at_most: Option<u16>,
    /// What the gauges must hold.
    pub gauges: Vec<GaugeNeed>,
    /// A projectile of one of these moves must be out.
    pub projectile: Option<MoveSet>,
}

impl Conditions {
    pub(super) const NONE: Conditions = Conditions {
        states: StartStates::NEUTRAL,
        closer_than: None,
        further_than: None,
        higher_than: None,
        wall_within: None,
        moving: None,
        health_at_most: None,
        gauges: Vec::new(),
        projectile: None,
    };

    /// How many there are. Of two moves with one command, the one with more is tried first.
    pub fn count(&self) -> usize {
        let given = [
            !self.states.contains(StartStates::NEUTRAL),
            self.closer_than.is_some(),
            self.further_than.is_some(),
            self.higher_than.is_some(),
            self.wall_within.is_some(),
            self.moving.is_some(),
            self.health_at_most.is_some(),
            self.projectile.is_some(),
        ];
        given.into_iter().filter(|&is_given| is_given).count() + self.gauges.len()
    }
}

impl Default for Conditions {
    fn default() -> Conditions {
        Conditions::NONE
    }
}

/// A way along the stage, for a fighter who faces forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Heading {
    /// The way that it faces.
    Forward,
    /// The other way.
    Back,
    /// Neither way, as in a jump straight up.
    Neither,
}

/// A set of the things that a fighter can be doing as a move starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct StartStates(u8);

impl StartStates {
    /// Nothing: only another move leads to it.
    pub const NONE: StartStates = StartStates(0);
    /// Free to act, on the floor or in a jump.
    pub const NEUTRAL: StartStates = StartStates(1);
    /// Any move of its own that is not committed, and the fall and landing that follow one.
    pub const MOVE: StartStates = StartStates(1 << 1);
    /// A forward dash.
    pub const DASH: StartStates = StartStates(1 << 2);
    /// Blockstun.
    pub const BLOCKSTUN: StartStates = StartStates(1 << 3);
    /// Hitstun, on the floor or in the air.
    pub const HITSTUN: StartStates = StartStates(1 << 4);
    /// The first frames on the floor after a soft knockdown.
    pub const KNOCKDOWN: StartStates = StartStates(1 << 5);

    /// Each state, with its name in files.
    pub const NAMES: &[(StartStates, &str)] = &[
        (StartStates::NEUTRAL, "neutral"),
        (StartStates::MOVE, "move"),
        (StartStates::DASH, "dash"),
        (StartStates::BLOCKSTUN, "blockstun"),
        (StartStates::HITSTUN, "hitstun"),
        (StartStates::KNOCKDOWN, "knockdown"),
    ];

    /// Whether it has any of `states`.
    pub const fn contains(self, states: StartStates) -> bool {
        self.0 & states.0 != 0
    }
}

impl core::ops::BitOr for StartStates {
    type Output = StartStates;

    fn bitor(self, other: StartStates) -> StartStates {
        StartStates(self.0 | other.0)
    }
}

/// What one gauge must hold for a move to start, and what starting it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GaugeNeed {
    /// The gauge's index.
    pub gauge: u8,
    /// The least that it may hold.
    pub min: u16,
    /// The most that it may hold.
    pub max: Option<u16>,
    /// Taken from it as the move starts.
    pub spend: u16,
}

/// A set of the ways in which a move can have gone so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ContactSet(u8);

impl ContactSet {
    /// It has hit.
    pub const HIT: ContactSet = ContactSet(1);
    /// It has been blocked, or absorbed by armour.
    pub const BLOCK: ContactSet = ContactSet(1 << 1);
    /// It has touched nothing.
    pub const MISS: ContactSet = ContactSet(1 << 2);
    /// It has hit or been blocked.
    pub const CONTACT: ContactSet = ContactSet(Self::HIT.0 | Self::BLOCK.0);
    /// Whatever has happened.
    pub const ANY: ContactSet = ContactSet(Self::CONTACT.0 | Self::MISS.0);

    /// Whether `contact` is in the set.
    pub const fn contains(self, contact: ContactResult) -> bool {
        let member = match contact {
            ContactResult::Hit => ContactSet::HIT,
            ContactResult::Blocked => ContactSet::BLOCK,
            ContactResult::None => ContactSet::MISS,
        };
        self.0 & member.0 != 0
    }
}

impl core::ops::BitOr for ContactSet {
    type Output = ContactSet;

    fn bitor(self, other: ContactSet) -> ContactSet {
        ContactSet(self.0 | other.0)
    }
}

impl core::ops::BitAnd for ContactSet {
    type Output = ContactSet;

    fn bitand(self, other: ContactSet) -> ContactSet {
        ContactSet(self.0 & other.0)
    }
}

/// Lets the player cut a move short: with a follow-up, a cancel, a jump or a dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CancelRule {
    /// The frames on which it applies.
    pub window: Window,
    /// How the move must have gone.
    pub on: ContactSet,
    /// The moves that may start.
    pub into: MoveSet,
    /// Whether the fighter may jump from the floor.
    pub jump: bool,
    /// Whether the fighter may dash along the floor, either way.
    pub dash: bool,
}

impl CancelRule {
    /// A rule that allows the moves `into`, and no jump or dash.
    pub fn new(window: Window, on: ContactSet, into: MoveSet) -> CancelRule {
        CancelRule { window, on, into, jump: false, dash: false }
    }

    /// Whether it applies on `frame` of a move that has gone as `contact` says.
    pub fn is_open(&self, frame: u16, contact: ContactResult) -> bool {
        self.window.contains(frame) && self.on.contains(contact)
    }
}

/// Turns a move into another with no press, if that move's conditions hold and its cost is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The frames that the other move may take the place of. With `None`, it follows the last.
    pub window: Option<Window>,
    /// What must have happened.
    pub on: BranchOn,
    /// The move that starts.
    pub to: MoveId,
}

impl Branch {
    /// A branch with these fields.
    pub fn new(window: Option<Window>, on: BranchOn, to: MoveId) -> Branch {
        Branch { window, on, to }
    }
}

/// What a [`Branch`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum BranchOn {
    /// The move has gone in one of these ways.
    Contact(ContactSet),
    /// What was pressed to start the move has been held ever since.
    Hold,
    /// It has been let go.
    Release,
    /// The move has come down from the air. The window does not apply.
    Landing,
    /// The move has parried an attack. The window does not apply.
    Parry,
}
