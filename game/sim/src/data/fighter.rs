//! One fighter's body, movement and moves.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::{Binding, Move, MoveId};
use crate::{Fx, Rect};

/// The contents of a fighter's `moves.toml`.
#[derive(Clone, Debug, Serialize)]
pub struct FighterData {
    /// The name of the fighter's folder.
    pub id: String,
    /// The name on screen.
    #[serde(skip)]
    pub name: String,
    /// One line on how the fighter plays.
    #[serde(skip)]
    pub about: String,
    /// Health at the start of a round.
    pub health: i32,
    /// The push and hurt boxes that it has whatever it is doing.
    pub body: Body,
    /// Walking speed, forward.
    pub walk_forward: Fx,
    /// Walking speed, back.
    pub walk_back: Fx,
    /// The forward dash (66).
    pub dash_forward: Dash,
    /// The back dash (44).
    pub dash_back: Dash,
    /// The jump's timing and arc.
    pub jump: Jump,
    /// Every move, in the file's order, indexed by [`MoveId`].
    pub moves: Vec<Move>,
    /// Every way to start a move. The first that matches wins.
    pub bindings: Vec<Binding>,
}

impl FighterData {
    /// The moves with their ids.
    pub fn each_move(&self) -> impl Iterator<Item = (MoveId, &Move)> {
        (0..).map(MoveId).zip(&self.moves)
    }

    /// The move that files call `id`.
    pub fn find_move(&self, id: &str) -> Option<MoveId> {
        let (index, _) = self.each_move().find(|(_, candidate)| candidate.id == id)?;
        Some(index)
    }
}

impl core::ops::Index<MoveId> for FighterData {
    type Output = Move;

    fn index(&self, id: MoveId) -> &Move {
        &self.moves[usize::from(id.0)]
    }
}

/// Standing, crouching or in the air. Each has its own push and hurt boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stance {
    /// Upright on the floor.
    Stand,
    /// Low on the floor.
    Crouch,
    /// Off the floor.
    Air,
}

/// The boxes of a body, indexed by [`Stance`].
#[derive(Clone, Debug, Serialize)]
pub struct Body {
    /// The push boxes, which keep bodies apart and which throws catch. Each is centred on the
    /// origin.
    pub push: [Rect; 3],
    /// The hurt boxes, which attacks hit.
    pub hurt: [Rect; 3],
}

impl Body {
    /// From the origin to the front of the push box.
    pub fn half_width(&self) -> Fx {
        self.push[Stance::Stand as usize].right
    }

    /// From the floor to the top of the head, standing.
    pub fn height(&self) -> Fx {
        self.hurt[Stance::Stand as usize].top
    }
}

/// A dash: fast at first, slowing evenly to a stop.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Dash {
    /// How long it takes.
    pub frames: u16,
    /// How far it goes.
    pub distance: Fx,
}

/// A jump's timing and arc.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Jump {
    /// Frames on the floor before take-off.
    pub startup: u16,
    /// Frames in the air.
    pub frames: u16,
    /// Frames of recovery after landing.
    pub landing: u16,
    /// Upward speed at take-off.
    pub speed: Fx,
    /// Lost from the upward speed on each frame, in jumps and in the fighter's own moves.
    pub gravity: Fx,
    /// Speed along the stage, forward.
    pub forward: Fx,
    /// Speed along the stage, back.
    pub back: Fx,
}
