//! Says what an audit covered, and where it fell short.

use hindsight_sim::data::FighterData;

use super::finding::{Audit, Finding, FindingKind};
use super::loop_levels::Searched;
use super::space::Precision;
use super::unblockables::UNBLOCKABLE_FRAMES;

#[derive(Default)]
pub(super) struct Coverage {
    levels_done: Vec<(FindingKind, usize)>,
    limits: Vec<String>,
}

impl Coverage {
    pub(super) fn note_loops(&mut self, kind: FindingKind, searched: &Searched) {
        self.levels_done.push((kind, searched.levels_done));
        let what = kind.name().replace('_', " ");
        if searched.levels_done == 0 && searched.loops.is_empty() {
            self.limits.push(format!("The search for {what}s ran out of time within level 1."));
        } else if !searched.loops.is_empty() && kind.is_infinite() {
            self.limits.push(format!("Other {what}s may hide behind those that were found."));
        }
    }

    pub(super) fn note_unblockables_cut_short(&mut self) {
        self.limits
            .push("There were too many set-ups for unblockables to try them all.".to_owned());
    }

    pub(super) fn note_combo_cut_short(&mut self, moves: u16) {
        self.limits.push(format!("The longest combo was not followed past {moves} moves."));
    }

    pub(super) fn note_untried(&mut self, id: &str, reason: &str) {
        self.limits.push(format!("The move {id} could not be tried: {reason}."));
    }

    /// `defenders` are the largest fighter and the smallest.
    pub(super) fn into_audit(self, findings: Vec<Finding>, defenders: [&FighterData; 2]) -> Audit {
        let Coverage { levels_done, limits } = self;
        let levels = levels(defenders);
        let method = method();

        let mut extent = method.clone();
        for &(kind, done) in &levels_done {
            let what = kind.name().replace('_', " ");
            if done > 0 {
                let tried = levels[..done].join("; ");
                extent.push(format!("For {what}s, every string was followed with {tried}."));
            }
        }
        extent.extend(limits.iter().cloned());
        Audit { findings, extent: extent.join(" "), method, levels, levels_done, limits }
    }
}

/// What each of [`LEVELS`](super::loop_levels::LEVELS) adds.
fn levels([largest, smallest]: [&FighterData; 2]) -> Vec<String> {
    let (coarse, fine) = (Precision::COARSE.length, Precision::FINE.length);
    vec![
        format!(
            "one walk, dash, jump or other move between hits, on {}, distances rounded to {coarse}",
            largest.id
        ),
        "meter too, if each cost is earned back before the next".to_owned(),
        "two such actions between hits".to_owned(),
        format!("the same on {}", smallest.id),
        format!("any number of actions and any use of meter, on {}", largest.id),
        format!("distances rounded to {fine}"),
    ]
}

fn method() -> Vec<String> {
    vec![
        "Tried with real inputs: from every distance, mid-screen and in the corner; on an opponent \
        who stands, crouches or blocks; after a counter hit, a punish or a parry."
            .to_owned(),
        format!(
            "An unblockable is a high and a low within {UNBLOCKABLE_FRAMES} frames. The best and the \
            longest combos are those that were found: better ones may exist."
        ),
        "Not tried: an opponent who escapes by a burst, a push block or a roll; other seeds for a \
        projectile's spread; a chord's buttons pressed apart; a rewind long after a hit."
            .to_owned(),
    ]
}
