//! The commands that a [`FighterData`](super::FighterData) can hold. A
//! [`MoveCommand`](super::MoveCommand) can hold these and more.

use serde::Serialize;

use super::MoveId;
use crate::{Input, Numpad};

/// A path of the stick that ends with a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Motion {
    /// Two quarter circles forward: 236236.
    DoubleQuarterForward,
    /// Two quarter circles back: 214214.
    DoubleQuarterBack,
    /// The dragon punch motion: 623. The inputs 323 and 636 also count.
    Uppercut,
    /// A half circle forward: 41236.
    HalfForward,
    /// A half circle back: 63214.
    HalfBack,
    /// A quarter circle forward: 236.
    QuarterForward,
    /// A quarter circle back: 214.
    QuarterBack,
    /// Hold back, then forward.
    ChargeForward,
    /// Hold down, then up.
    ChargeUp,
    /// Hold back: what the shortcut of a [`Motion::ChargeForward`] move still needs.
    ChargedBack,
    /// Hold down: what the shortcut of a [`Motion::ChargeUp`] move still needs.
    ChargedDown,
}

impl Motion {
    /// The motions that a file can name, with their notation.
    pub const NOTATION: [(Motion, &str); 9] = [
        (Motion::DoubleQuarterForward, "236236"),
        (Motion::DoubleQuarterBack, "214214"),
        (Motion::Uppercut, "623"),
        (Motion::HalfForward, "41236"),
        (Motion::HalfBack, "63214"),
        (Motion::QuarterForward, "236"),
        (Motion::QuarterBack, "214"),
        (Motion::ChargeForward, "[4]6"),
        (Motion::ChargeUp, "[2]8"),
    ];

    /// Whether it needs a direction to have been held.
    pub fn is_charge(self) -> bool {
        self >= Motion::ChargeForward
    }
}

/// The press that ends a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Trigger {
    /// The Light button, L.
    Light,
    /// The Medium button, M.
    Medium,
    /// The Heavy button, H.
    Heavy,
    /// The Special button, S.
    Special,
    /// L and M together.
    Throw,
}

impl Trigger {
    /// The buttons to press.
    pub const fn input(self) -> Input {
        match self {
            Trigger::Light => Input::LIGHT,
            Trigger::Medium => Input::MEDIUM,
            Trigger::Heavy => Input::HEAVY,
            Trigger::Special => Input::SPECIAL,
            Trigger::Throw => Input::THROW,
        }
    }
}

/// A set of numpad directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Directions(u16);

impl Directions {
    /// Every direction.
    pub const ANY: Directions = Directions::of(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);

    /// The set of these digits, each from 1 to 9.
    pub const fn of(digits: &[u8]) -> Directions {
        match digits {
            [] => Directions(0),
            [digit, rest @ ..] => Directions((1 << *digit) | Directions::of(rest).0),
        }
    }

    /// Whether `direction` is in the set.
    pub const fn contains(self, direction: Numpad) -> bool {
        self.0 & (1 << direction.digit()) != 0
    }

    /// How many directions are in the set.
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// A motion or a held direction, and a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Command {
    /// Whether it is done in a jump. If not, it is done on the floor.
    pub airborne: bool,
    /// The motion before the press.
    pub motion: Option<Motion>,
    /// The directions that may be held at the press.
    pub directions: Directions,
    /// The button or buttons to press.
    pub trigger: Trigger,
}

/// One way to start a move.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Binding {
    /// What the player does.
    pub command: Command,
    /// The move that it starts.
    pub starts: MoveId,
    /// Whether this is the one-button shortcut, which does less damage.
    pub shortcut: bool,
}
