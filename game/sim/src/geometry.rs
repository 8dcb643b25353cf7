//! Fixed-point numbers, points and boxes, and the two sides of a match.
//!
//! World space has x = 0 at mid-stage and y = 0 on the floor, with y up. Data is written in body
//! space, where +x is forward.

use serde::{Deserialize, Serialize};

/// Every fractional number in the simulation: fixed point, with 16 whole and 16 fractional bits.
pub type Fx = fixed::types::I16F16;

/// One of the two players. P1 starts on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Player 1: online, the host.
    P1,
    /// Player 2.
    P2,
}

impl Side {
    /// Both sides, in the order of every two-element array.
    pub const BOTH: [Side; 2] = [Side::P1, Side::P2];

    /// The opponent.
    pub const fn other(self) -> Side {
        match self {
            Side::P1 => Side::P2,
            Side::P2 => Side::P1,
        }
    }

    /// This side's place in a two-element array.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Puts this side's value and the opponent's in P1, P2 order.
    pub fn pair<T>(self, own: T, opponent: T) -> [T; 2] {
        match self {
            Side::P1 => [own, opponent],
            Side::P2 => [opponent, own],
        }
    }

    /// The way this side faces when a round starts.
    pub const fn starting_facing(self) -> Facing {
        match self {
            Side::P1 => Facing::Right,
            Side::P2 => Facing::Left,
        }
    }
}

impl<T> core::ops::Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side.index()]
    }
}

impl<T> core::ops::IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.index()]
    }
}

/// A direction along the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    /// Toward +x.
    Right,
    /// Toward -x.
    Left,
}

impl Facing {
    /// The other way.
    pub const fn flipped(self) -> Facing {
        match self {
            Facing::Right => Facing::Left,
            Facing::Left => Facing::Right,
        }
    }

    /// Turns a forward distance into a world one, or back.
    ///
    /// Apply it after any multiplication. A product rounds toward minus infinity, so multiplying a
    /// signed distance would move a fighter who faces left further than one who faces right.
    pub fn apply(self, forward: Fx) -> Fx {
        match self {
            Facing::Right => forward,
            Facing::Left => -forward,
        }
    }
}

/// A point or a speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    /// Along the stage.
    pub x: Fx,
    /// Up from the floor.
    pub y: Fx,
}

impl Vec2 {
    /// The origin, or standing still.
    pub const ZERO: Vec2 = Vec2 { x: Fx::ZERO, y: Fx::ZERO };

    /// Turns a body-space vector into a world one.
    pub fn facing(self, facing: Facing) -> Vec2 {
        Vec2 { x: facing.apply(self.x), y: self.y }
    }
}

impl core::ops::Add for Vec2 {
    type Output = Vec2;

    fn add(self, other: Vec2) -> Vec2 {
        Vec2 { x: self.x + other.x, y: self.y + other.y }
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The least x; in body space, the back edge.
    pub left: Fx,
    /// The greatest x; in body space, the front edge.
    pub right: Fx,
    /// The least y.
    pub bottom: Fx,
    /// The greatest y.
    pub top: Fx,
}

impl Rect {
    /// Puts a body-space box into the world.
    pub fn placed(self, origin: Vec2, facing: Facing) -> Rect {
        let (left, right) = match facing {
            Facing::Right => (self.left, self.right),
            Facing::Left => (-self.right, -self.left),
        };
        Rect {
            left: origin.x + left,
            right: origin.x + right,
            bottom: origin.y + self.bottom,
            top: origin.y + self.top,
        }
    }

    /// The intersection of two boxes. Boxes that only touch have none.
    ///
    /// ```
    /// use hindsight_sim::{Facing, Fx, Rect, Vec2};
    ///
    /// let [left, right, bottom, top] = [0, 50, 100, 120].map(Fx::from_num);
    /// let arm = Rect { left, right, bottom, top };
    /// let at = |x: i32| Vec2 { x: Fx::from_num(x), y: Fx::ZERO };
    ///
    /// let p1 = arm.placed(at(0), Facing::Right);
    /// assert!(p1.overlap(arm.placed(at(99), Facing::Left)).is_some());
    /// assert!(p1.overlap(arm.placed(at(100), Facing::Left)).is_none());
    /// ```
    pub fn overlap(self, other: Rect) -> Option<Rect> {
        let shared = Rect {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            bottom: self.bottom.max(other.bottom),
            top: self.top.min(other.top),
        };
        (shared.left < shared.right && shared.bottom < shared.top).then_some(shared)
    }

    /// The middle. Division rounds toward zero, so mirrored boxes have mirrored centres.
    pub fn centre(self) -> Vec2 {
        Vec2 { x: (self.left + self.right) / 2, y: (self.bottom + self.top) / 2 }
    }
}
