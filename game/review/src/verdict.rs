//! What a player is told after trying a finding.

use std::fmt;

/// How a try went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It worked, for this much damage.
    Hit(i32),
    /// It won the round.
    Ko,
    /// The attack was blocked, or the player backed out of its reach.
    Blocked,
    /// The throw was broken, or beaten.
    NotThrown,
    /// The attack was not blocked.
    NotBlocked {
        /// Whether it has to be blocked crouching.
        is_low: bool,
    },
    /// The button of this move was pressed this many frames before it would have worked.
    TooEarly(String, u32),
    /// The button of this move was pressed this many frames after it would have worked.
    TooLate(String, u32),
    /// Another move came out.
    WrongMove {
        /// The one that did.
        got: String,
        /// The one that should have.
        wanted: String,
    },
    /// This move's button was never pressed.
    NotPressed(String),
    /// This move's button was pressed in time, but it did not come out or did not reach.
    Missed(String),
    /// The try hit, but for too little.
    TooLittle {
        /// What it did.
        damage: i32,
        /// What the finding's route does.
        possible: i32,
    },
}

impl Verdict {
    /// Whether the player has got it.
    pub fn is_pass(&self) -> bool {
        matches!(self, Verdict::Hit(_) | Verdict::Ko | Verdict::Blocked | Verdict::NotThrown)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |frames: &u32| if *frames == 1 { "frame" } else { "frames" };
        match self {
            Verdict::Hit(damage) => write!(f, "That's it: {damage} damage."),
            Verdict::Ko => write!(f, "That's it: the round is yours."),
            Verdict::Blocked => write!(f, "That's it: no hit."),
            Verdict::NotThrown => write!(f, "That's it: not thrown."),
            Verdict::NotBlocked { is_low: true } => {
                write!(f, "Not blocked. Hold down and away from them, and press nothing.")
            }
            Verdict::NotBlocked { is_low: false } => {
                write!(f, "Not blocked. Hold away from them, standing, and press nothing.")
            }
            Verdict::TooEarly(name, frames) => {
                write!(f, "{name} was too early, by {frames} {}.", unit(frames))
            }
            Verdict::TooLate(name, frames) => {
                write!(f, "{name} was too late, by {frames} {}.", unit(frames))
            }
            Verdict::WrongMove { got, wanted } => write!(f, "That was {got}. Try {wanted}."),
            Verdict::NotPressed(name) => write!(f, "The chance passed. {name} was not pressed."),
            Verdict::Missed(name) => {
                write!(f, "{name} was on time, but did not connect. Check your directions.")
            }
            Verdict::TooLittle { damage, possible } => {
                write!(f, "That hit, for {damage} damage. {possible} is possible.")
            }
        }
    }
}
