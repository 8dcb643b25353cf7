//! Where a fighter's boxes are on this frame. Collision and the hit box overlay both use these.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{FighterData, Hit, Move, Phase, Throw};
use crate::{Fighter, Rect};

/// A fighter's boxes, in the world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boxes {
    /// The push box, which keeps bodies apart and which throws catch.
    pub push: Rect,
    /// The hurt boxes, which attacks hit: the body, then any limbs.
    pub hurt: ArrayVec<Rect, { 1 + Move::MAX_LIMBS }>,
    /// The active hit box, even if it has already connected.
    pub hit: Option<Rect>,
    /// The active throw box.
    pub throw: Option<Rect>,
}

impl Fighter {
    /// The fighter's boxes on this frame, in world space.
    pub fn boxes(&self, data: &FighterData) -> Boxes {
        Boxes {
            push: self.push_box(data),
            hurt: self.hurt_boxes(data).collect(),
            hit: self.active_hits(data).next().map(|(_, hit)| self.to_world(hit.area)),
            throw: self.active_throw(data).map(|throw| self.to_world(throw.area)),
        }
    }

    /// Turns a body-space box into a world one.
    pub(crate) fn to_world(&self, area: Rect) -> Rect {
        area.placed(self.position, self.facing)
    }

    pub(crate) fn push_box(&self, data: &FighterData) -> Rect {
        self.to_world(data.body.push[self.stance(data) as usize])
    }

    pub(crate) fn hurt_boxes(&self, data: &FighterData) -> impl Iterator<Item = Rect> {
        let limbs = self.current_move(data).map_or(&[][..], |current| &current.limbs);
        let limbs = limbs.iter().filter(|limb| limb.window.contains(self.frame));
        core::iter::once(data.body.hurt[self.stance(data) as usize])
            .chain(limbs.map(|limb| limb.value))
            .map(|area| self.to_world(area))
    }

    /// The hits that are active on this frame, each with its index in the move.
    pub(crate) fn active_hits<'a>(
        &self,
        data: &'a FighterData,
    ) -> impl Iterator<Item = (u8, &'a Hit)> + use<'a> {
        let frame = self.frame;
        let hits = self.current_move(data).map_or(&[][..], |current| &current.hits);
        (0..).zip(hits).filter(move |(_, hit)| hit.window.contains(frame))
    }

    pub(crate) fn active_throw<'a>(&self, data: &'a FighterData) -> Option<&'a Throw> {
        let current = self.current_move(data)?;
        current.throw.as_ref().filter(|_| current.phase(self.frame) == Phase::Active)
    }
}
