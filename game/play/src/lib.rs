//! For Hindsight's own crates; other programs use `hindsight-versus`, which re-exports this.
//!
//! A match with no window and no socket. A [`MatchSetup`] starts a [`Match`], and every mode runs its
//! frames through that, which turns them into a [`RenderFrame`] to draw and [`Cue`]s to play.
//! [`LocalMatch`] drives it from a clock; online, the netcode does.

mod arcade;
mod compat;
mod cpu;
mod cue;
mod local;
mod match_core;
#[cfg(feature = "netcode")]
mod netcode;
mod render_frame;
pub mod replay;
mod setup;
mod smoothing;
mod ticker;

pub use arcade::{Ladder, LadderFight};
#[doc(hidden)]
pub use compat::*;
pub use cpu::{Cpu, Level};
#[doc(hidden)]
pub use cue::TOTAL_DRIFT;
pub use cue::{Cue, CueId, Urgency};
pub use local::LocalMatch;
pub use match_core::Match;
pub use render_frame::RenderFrame;
pub use setup::MatchSetup;
use ticker::Ticker;
