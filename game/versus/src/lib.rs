//! A Hindsight match from lobby to result, with no window: the stable paths for other programs.
//!
//! This crate only re-exports. The code is in `hindsight-play` and `hindsight-online`, whose own
//! paths may change between releases.

pub use hindsight_online as online;
pub use hindsight_online::lab;
pub use hindsight_play::*;
