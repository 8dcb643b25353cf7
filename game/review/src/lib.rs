//! For Hindsight's own crates.
//!
//! The review of a match: its figures, and what each player could have done better.
//!
//! | step | module |
//! |---|---|
//! | run the record once, and note what happened | `timeline` |
//! | list the moments that may have held a chance | `scan`, for each `opportunity` |
//! | try moves at each in the sim | `search`, over a `repertoire`, for a `route` |
//! | judge whether a try took the chance | `play_out` |
//! | put what was proved in words, and rank it | `findings`, `sentence`, `ranking` |
//! | let the player try | `attempt` |

mod attempt;
mod figures;
mod finding;
mod findings;
mod kind;
mod opportunity;
mod play_out;
mod ranking;
mod record;
mod repertoire;
mod route;
mod scan;
mod search;
mod sentence;
mod timeline;
mod verdict;

pub use attempt::Attempt;
pub use figures::{Figures, HealthPoint, Opening, OpeningKind, RoundFigures, SideFigures};
pub use finding::{Finding, RouteMove};
pub use findings::findings;
pub use kind::FindingKind;
pub use opportunity::REACTION_FRAMES;
pub use ranking::turning_points;
pub use record::MatchRecord;
pub use verdict::Verdict;
