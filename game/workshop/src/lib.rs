//! What a designer learns by running the simulation: measured frame data, patch notes, combos,
//! audits and balance, training mode, and edits that are picked up as they are saved.

mod audit;
mod balance;
mod combos;
#[doc(hidden)]
mod compat;
mod demonstration;
mod harness;
mod measure;
mod move_notes;
mod patch_notes;
mod training;
mod watch;

pub use audit::{Audit, Finding, FindingKind, Severity, audit, audit_with};
pub use balance::{Matchup, MatchupResult, play_matchup};
pub use combos::{check_combos, longest_combo};
#[doc(hidden)]
pub use compat::*;
pub use demonstration::{Demonstration, Outcome, Spacing};
pub use measure::{Measured, measure, measure_in_match};
pub use move_notes::{MoveNote, move_notes};
pub use patch_notes::patch_notes;
pub use training::{
    Blocking, DummyMode, FirstHit, Place, RECORDING_SLOTS, Readout, Recovery, RefillLevels,
    Reversal, ReversalAction, Reversals, Training, TrainingSettings, TrainingSetup, WakeUp,
};
pub use watch::{Edit, Watcher};
