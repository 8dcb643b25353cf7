//! The settings that each player has for themselves: how their presses are read.

use hindsight_sim::data::InputStyle;
use serde::{Deserialize, Serialize};

/// What a keyboard or a leverless pad gives while two opposite directions are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OppositeDirections {
    /// They cancel.
    #[default]
    Neutral,
    /// Up wins over down. Left and right cancel.
    UpWins,
    /// The one that was pressed last wins.
    LastWins,
}

impl OppositeDirections {
    /// Every rule, in the order that menus list them.
    pub const ALL: &[OppositeDirections] = &[Self::Neutral, Self::UpWins, Self::LastWins];

    /// What menus call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Neutral => "Neutral",
            Self::UpWins => "Up wins",
            Self::LastWins => "Last pressed wins",
        }
    }
}

/// The table `[controls.player1]`, or `[controls.player2]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerOptions {
    /// Whether letting go of a button ends a special's motion, as pressing it does.
    pub negative_edge: bool,
    /// The client applies this rule itself, so a match never hears of it.
    pub opposite_directions: OppositeDirections,
}

impl PlayerOptions {
    /// The part that the simulation must be told.
    pub fn input_style(self) -> InputStyle {
        let mut style = InputStyle::default();
        style.negative_edge = self.negative_edge;
        style
    }
}
