//! Where a player stands on their own screen.
//!
//! The simulation is an exact mirror, so this never leaves the player's computer: to stand on the
//! other side, they see the match mirrored, and left and right are swapped in their input.

use std::fmt;
use std::str::FromStr;

use hindsight_sim::Side;
use serde::{Deserialize, Serialize};

/// The side of their own screen on which a player begins each round. Both may choose the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScreenSide {
    /// Where P1 stands in a replay.
    Left,
    /// Where P2 does.
    Right,
}

impl ScreenSide {
    /// Where `side` stands when nothing is mirrored.
    pub fn usual_for(side: Side) -> Self {
        match side {
            Side::P1 => Self::Left,
            Side::P2 => Self::Right,
        }
    }
}

impl FromStr for ScreenSide {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_ascii_lowercase().as_str() {
            "left" => Ok(Self::Left),
            "right" => Ok(Self::Right),
            _ => Err("expected `left` or `right`"),
        }
    }
}

impl fmt::Display for ScreenSide {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}
