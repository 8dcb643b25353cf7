//! The moments of a replay that are worth jumping to.

use hindsight_sim::{EventKind, Frame, Scene, Side};

/// A combo of this many hits is big whatever its damage.
const MANY_HITS: u16 = 5;
/// A shorter one is big if it takes one part in this many of the victim's health.
const BIG_SHARE: i32 = 5;

/// A place on the seek bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Where it begins.
    pub frame: Frame,
    /// What happens there.
    pub kind: MarkKind,
}

/// What a [`Mark`] points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// A round is announced.
    Round(u8),
    /// The first hit of a big combo.
    Combo {
        /// Who lands it.
        by: Side,
        /// How many hits it comes to.
        hits: u16,
        /// The health that it takes.
        damage: i32,
    },
}

/// Finds the marks in a match's scenes, given in order.
#[derive(Default)]
pub(super) struct Marker {
    marks: Vec<Mark>,
    full_health: [i32; 2],
    /// The combo that each side is suffering: its first frame, hits and damage.
    combos: [(Frame, u16, i32); 2],
}

impl Marker {
    pub(super) fn see(&mut self, scene: &Scene) {
        let announced =
            scene.events.iter().any(|event| matches!(event.kind, EventKind::RoundStart { .. }));
        if announced {
            self.marks.push(Mark { frame: scene.frame, kind: MarkKind::Round(scene.round.number) });
        }
        for victim in Side::BOTH {
            let fighter = &scene.fighters[victim];
            self.full_health[victim] = self.full_health[victim].max(fighter.health);
            if fighter.combo_hits < self.combos[victim].1 {
                self.close_combo(victim);
            }
            let (first, hits, _) = self.combos[victim];
            self.combos[victim] = (
                if hits == 0 { scene.frame } else { first },
                fighter.combo_hits,
                fighter.combo_damage,
            );
        }
    }

    pub(super) fn finish(mut self) -> Vec<Mark> {
        Side::BOTH.into_iter().for_each(|victim| self.close_combo(victim));
        self.marks.sort_by_key(|mark| mark.frame);
        self.marks
    }

    fn close_combo(&mut self, victim: Side) {
        let (frame, hits, damage) = std::mem::take(&mut self.combos[victim]);
        if hits >= MANY_HITS || (hits >= 2 && damage >= self.full_health[victim] / BIG_SHARE) {
            self.marks
                .push(Mark { frame, kind: MarkKind::Combo { by: victim.other(), hits, damage } });
        }
    }
}
