//! Where a fighter's boxes are on this frame. Collision and the hit box overlay both use these.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{FighterData, Hit, Move, MoveTable, Phase, Throw};
use crate::{Action, Fighter, Rect};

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
    pub(crate) fn all_boxes(&self, data: &FighterData, table: &MoveTable) -> Boxes {
        Boxes {
            push: self.push_box(data),
            hurt: self.hurt_boxes(data, table).take(1 + Move::MAX_LIMBS).collect(),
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

    pub(crate) fn hurt_boxes<'a>(
        &'a self,
        data: &'a FighterData,
        table: &'a MoveTable,
    ) -> impl Iterator<Item = Rect> {
        let (own_boxes, limbs) = match self.action {
            Action::Move(id) => (&table[id].hurt_boxes[..], &data[id].limbs[..]),
            _ => (&[][..], &[][..]),
        };
        let is_replaced = own_boxes.iter().any(|timed| timed.window.contains(self.frame));
        let body = (!is_replaced).then(|| data.body.hurt[self.stance(data) as usize]);
        let timed = own_boxes.iter().chain(limbs).filter(|timed| timed.window.contains(self.frame));
        body.into_iter().chain(timed.map(|timed| timed.value)).map(|area| self.to_world(area))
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
