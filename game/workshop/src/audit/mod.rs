//! Searches the simulation for what is wrong with a fighter, and for its links, combos and unsafe
//! moves. Each finding carries a scenario that shows it.
//!
//! Every search walks one graph. Its nodes are frames of [`play`], and its edges are the attacker's
//! [`choices`]. A [`space`] has the rules of one search, and frames with the same [`situation`] are
//! followed once.

mod auditor;
mod budget;
mod choices;
mod combos;
mod commands;
mod coverage;
mod dead_moves;
mod depth_first;
mod finding;
mod links;
mod loop_levels;
mod loops;
mod move_facts;
mod names;
mod observations;
mod play;
mod pruning;
mod punish;
mod situation;
mod space;
mod start;
mod unblockables;

use std::sync::Arc;

use auditor::Auditor;
use budget::Budget;
pub use finding::{Audit, Finding, FindingKind, Severity};
use hindsight_data::Library;
use hindsight_sim::data::FighterData;
use observations::Observations;

use crate::harness;

/// Audits one fighter of `library`.
pub fn audit(library: &Library, fighter: &Arc<FighterData>) -> Audit {
    audit_with(library, fighter, 1, |_| {})
}

/// As [`audit`], with each search allowed `effort` times as long. Now and then `on_progress` is
/// told how much is done, from 0 to 1.
pub fn audit_with(
    library: &Library,
    fighter: &Arc<FighterData>,
    effort: u32,
    on_progress: impl Fn(f64) + 'static,
) -> Audit {
    // The largest body is the easiest to keep hitting, and the smallest the easiest to jump over.
    let size = |each: &&Arc<FighterData>| (each.body.half_width(), each.body.height());
    let largest = library.fighters().iter().max_by_key(size).unwrap_or(fighter);
    let smallest = library.fighters().iter().min_by_key(size).unwrap_or(fighter);

    let observed = Observations::new(Budget::new(effort, Box::new(on_progress)));
    let matchups = [largest, smallest].map(|each| harness::match_data(library, [fighter, each]));
    let mirror = harness::match_data(library, [fighter; 2]);
    Auditor::new(library, &mirror, &matchups, &observed).run()
}
