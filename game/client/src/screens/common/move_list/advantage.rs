//! Each move's advantage on hit and on block, measured in the sim as its row comes into sight.

use std::collections::HashMap;

use hindsight_art::Color;
use hindsight_sim::Side;
use hindsight_sim::data::MatchData;
use hindsight_workshop::{Measured, measure_in_match};

use super::lines::{MoveRow, Version};
use crate::ui::theme::{FAINT, MUTED, PAPER, advantage_color};

/// What a column says, and its colour.
pub(super) type Figure = (String, Color);

/// The measurements of one fighter, by each move's index.
#[derive(Default)]
pub(super) struct Advantages(HashMap<u8, Measured>);

impl Advantages {
    /// Measures whichever of the row's versions have not been.
    pub(super) fn measure(&mut self, data: &MatchData, side: Side, row: &MoveRow) {
        for Version { id, .. } in &row.versions {
            self.0.entry(id.0).or_insert_with(|| measure_in_match(data, side, *id));
        }
    }

    fn of<'a>(&'a self, versions: &'a [Version]) -> impl Iterator<Item = &'a Measured> + Clone {
        versions.iter().filter_map(|version| self.0.get(&version.id.0))
    }

    pub(super) fn on_hit(&self, versions: &[Version]) -> Figure {
        let knocks_down = self.of(versions).any(|measured| measured.on_knockdown.is_some());
        let stuns = self.of(versions).filter_map(|measured| measured.on_hit);
        match (knocks_down, stuns.clone().next()) {
            (true, None) => ("down".into(), PAPER),
            (true, Some(_)) => ("varies".into(), MUTED),
            (false, _) => span(stuns, versions),
        }
    }

    /// As [`on_hit`](Self::on_hit) for one version, with the advantage of a knockdown as well.
    pub(super) fn on_hit_in_full(&self, version: &Version) -> Figure {
        match self.0.get(&version.id.0).and_then(|measured| measured.on_knockdown) {
            Some(frames) => (format!("down {}", signed(frames)), PAPER),
            None => self.on_hit(std::slice::from_ref(version)),
        }
    }

    pub(super) fn on_block(&self, versions: &[Version]) -> Figure {
        span(self.of(versions).filter_map(|measured| measured.on_block), versions)
    }
}

/// Such as "+2", or "-8 to -4" for versions that differ.
fn span(frames: impl Iterator<Item = i32> + Clone, versions: &[Version]) -> Figure {
    match (frames.clone().min(), frames.max()) {
        (Some(min), Some(max)) if min == max => (signed(min), advantage_color(min)),
        (Some(min), Some(max)) => {
            let color = if min.signum() == max.signum() { advantage_color(min) } else { PAPER };
            (format!("{} to {}", signed(min), signed(max)), color)
        }
        // It depends on the height at which the move hits.
        _ if versions.iter().any(|version| version.is_in_air && version.damage > 0) => {
            ("varies".into(), MUTED)
        }
        _ => ("-".into(), FAINT),
    }
}

fn signed(frames: i32) -> String {
    if frames == 0 { "0".into() } else { format!("{frames:+}") }
}
