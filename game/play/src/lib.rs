//! For Hindsight's own crates; other programs use `hindsight-versus`, which re-exports this.
//!
//! A match with no window and no socket. A [`MatchSetup`] starts a [`Match`], and every mode runs its
//! frames through that, which turns them into a [`RenderFrame`] to draw and [`Cue`]s to play.
//! [`LocalMatch`] drives it from a clock; online, the netcode does.
//!
//! # Example
//!
//! A match between two CPUs, from its setup to its result:
//!
//! ```
//! use hindsight_play::replay::Mode;
//! use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup};
//! use hindsight_sim::{Input, Outcome, Side};
//!
//! let library = hindsight_data::shipped();
//! let fighters = ["ember".to_owned(), "gale".to_owned()];
//! let mut setup = MatchSetup::new(Mode::Cpu, fighters, "temple".into(), library.rules().options);
//! setup.seed = 7;
//!
//! // With a folder in place of `None`, the match would be recorded there.
//! let game = setup.start(&library, None)?;
//! let hard = Cpu::new(Level::Hard, Side::P1, setup.seed);
//! let easy = Cpu::new(Level::Easy, Side::P2, setup.seed);
//! let mut local = LocalMatch::new(game, [Some(hard), Some(easy)]);
//!
//! // A window would call `update` with the time that has passed, then `render_frame` and `cues`.
//! while local.game().outcome().is_none() {
//!     // The closure is asked only for a side that has no CPU.
//!     local.tick(|_side| Input::NEUTRAL);
//! }
//! assert_eq!(local.game().outcome(), Some(Outcome::Win(Side::P1)));
//! # Ok::<(), hindsight_data::UnknownFighter>(())
//! ```

mod arcade;
mod compat;
mod cpu;
mod cue;
mod cue_tracker;
mod local;
mod match_core;
#[cfg(feature = "netcode")]
mod netcode;
mod planned_crash;
mod render_frame;
pub mod replay;
mod setup;
mod smoothing;
mod stats;
mod ticker;

pub use arcade::{ArcadeRun, Award, AwardKind, FightKind, Ladder, LadderFight};
#[doc(hidden)]
pub use compat::Moment;
pub use cpu::{Cpu, Level, Skill};
pub use cue::{Cue, CueId, Urgency};
#[doc(hidden)]
pub use cue_tracker::{MAX_EVENT_DRIFT, MAX_TOTAL_EVENT_DRIFT};
pub use local::LocalMatch;
pub use match_core::Match;
pub use render_frame::RenderFrame;
pub use setup::MatchSetup;
pub use stats::{MatchStats, SideStats, WonRound};
#[doc(hidden)]
pub use ticker::MAX_CATCH_UP;
use ticker::Ticker;
