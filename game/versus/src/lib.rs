//! A Hindsight match from lobby to result, with no window.
//!
//! Every mode runs its frames through one [`Match`], which turns them into a [`Moment`] to draw and
//! [`Cue`]s to play. [`LocalMatch`] drives it from a clock; online, the netcode does.

mod arcade;
mod bout;
mod cpu;
mod cue;
pub mod lab;
mod local;
mod moment;
pub mod online;
pub mod replay;
mod smoothing;
mod ticker;

pub use arcade::{Ladder, Rung};
pub use bout::Match;
pub use cpu::{Cpu, Level};
pub use cue::{Cue, CueId, Urgency};
pub use local::LocalMatch;
pub use moment::Moment;
use ticker::Ticker;
