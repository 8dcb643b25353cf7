//! For Hindsight's own crates.
//!
//! The review of a match: its figures, and what each player could have done better.

mod record;

pub use record::MatchRecord;
