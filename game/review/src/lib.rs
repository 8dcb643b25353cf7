//! For Hindsight's own crates.
//!
//! The review of a match: its figures, and what each player could have done better.

mod figures;
mod record;

pub use figures::{Figures, HealthPoint, Opening, OpeningKind, RoundFigures, SideFigures};
pub use record::MatchRecord;
