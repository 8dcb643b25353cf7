//! For Hindsight's own crates.
//!
//! The review of a match: its figures, and what each player could have done better.
//!
//! | step | module |
//! |---|---|
//! | run the record once, and note what happened | `timeline` |
//! | list the moments that may have held a chance | `opportunity` |
//! | try moves at each in the sim | `search`, over a `repertoire`, for a `route` |
//! | judge whether a try took the chance | `play_out` |
//! | rank what was proved, and put it in words | `findings`, `finding` |
//! | let the player try | `attempt` |

mod attempt;
mod figures;
mod finding;
mod findings;
mod opportunity;
mod play_out;
mod record;
mod repertoire;
mod route;
mod search;
mod timeline;

pub use attempt::{Attempt, Verdict};
pub use figures::{Figures, HealthPoint, Opening, OpeningKind, RoundFigures, SideFigures};
pub use finding::{Finding, FindingKind, RouteMove};
pub use findings::{findings, turning_points};
pub use opportunity::REACTION_FRAMES;
pub use record::MatchRecord;
