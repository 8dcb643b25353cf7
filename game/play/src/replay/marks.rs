//! The places in a replay that are worth jumping to: each round, and each big combo.

use hindsight_sim::{EventKind, Frame, Scene, Side};

/// A combo of this many hits is big whatever its damage.
const BIG_COMBO_HITS: u16 = 5;
/// A shorter one is big if it takes a fifth of the victim's health.
const BIG_COMBO_HEALTH_DIVISOR: i32 = 5;
/// One hit is not a combo, however hard.
const MIN_COMBO_HITS: u16 = 2;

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

/// A combo that is under way.
#[derive(Clone, Copy, Default)]
struct Combo {
    first_frame: Frame,
    hits: u16,
    damage: i32,
}

/// Finds the marks in a match's scenes, given in order.
#[derive(Default)]
pub(super) struct MarkFinder {
    marks: Vec<Mark>,
    /// The most health that each side has been seen with. Scenes do not say what the maximum is.
    full_health: [i32; 2],
    /// The combo that each side is being hit by.
    combos: [Combo; 2],
}

impl MarkFinder {
    pub(super) fn push(&mut self, scene: &Scene) {
        let starts_round =
            scene.events.iter().any(|event| matches!(event.kind, EventKind::RoundStart { .. }));
        if starts_round {
            self.marks.push(Mark { frame: scene.frame, kind: MarkKind::Round(scene.round.number) });
        }
        for victim in Side::BOTH {
            let fighter = &scene.fighters[victim];
            self.full_health[victim] = self.full_health[victim].max(fighter.health);
            if fighter.combo_hits < self.combos[victim].hits {
                self.end_combo(victim);
            }
            let combo = &mut self.combos[victim];
            if combo.hits == 0 {
                combo.first_frame = scene.frame;
            }
            combo.hits = fighter.combo_hits;
            combo.damage = fighter.combo_damage;
        }
    }

    pub(super) fn finish(mut self) -> Vec<Mark> {
        for victim in Side::BOTH {
            self.end_combo(victim);
        }
        self.marks.sort_by_key(|mark| mark.frame);
        self.marks
    }

    fn end_combo(&mut self, victim: Side) {
        let Combo { first_frame, hits, damage } = std::mem::take(&mut self.combos[victim]);
        let is_damaging = damage >= self.full_health[victim] / BIG_COMBO_HEALTH_DIVISOR;
        if hits >= BIG_COMBO_HITS || (hits >= MIN_COMBO_HITS && is_damaging) {
            let kind = MarkKind::Combo { by: victim.other(), hits, damage };
            self.marks.push(Mark { frame: first_frame, kind });
        }
    }
}
