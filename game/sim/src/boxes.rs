//! Where a fighter's boxes are on this frame. Collision and the overlay both ask here.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{FighterData, Hit, Move, Phase, Throw};
use crate::{Fighter, Rect};

/// A fighter's boxes, in the world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boxes {
    /// What keeps bodies apart, and what throws catch.
    pub push: Rect,
    /// What strikes hit: the body, then any limbs.
    pub hurt: ArrayVec<Rect, { 1 + Move::MAX_LIMBS }>,
    /// The hit that is active, even if it has already connected.
    pub hit: Option<Rect>,
    /// The grab that is active.
    pub throw: Option<Rect>,
}

impl Fighter {
    /// All of its boxes.
    pub fn boxes(&self, data: &FighterData) -> Boxes {
        Boxes {
            push: self.push_box(data),
            hurt: self.hurt_boxes(data).collect(),
            hit: self.active_hits(data).next().map(|(_, hit)| self.place(hit.area)),
            throw: self.active_throw(data).map(|throw| self.place(throw.area)),
        }
    }

    pub(crate) fn place(&self, area: Rect) -> Rect {
        area.placed(self.position, self.facing)
    }

    pub(crate) fn push_box(&self, data: &FighterData) -> Rect {
        self.place(data.body.push[self.stance(data) as usize])
    }

    pub(crate) fn hurt_boxes(&self, data: &FighterData) -> impl Iterator<Item = Rect> {
        let limbs = self.current_move(data).map_or(&[][..], |current| &current.limbs);
        let limbs = limbs.iter().filter(|limb| limb.window.contains(self.frame));
        core::iter::once(data.body.hurt[self.stance(data) as usize])
            .chain(limbs.map(|limb| limb.value))
            .map(|area| self.place(area))
    }

    /// The hits whose window is open, with their numbers.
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
