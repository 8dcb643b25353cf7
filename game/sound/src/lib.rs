//! Hindsight's sound: effects and music synthesised from the files in `sounds/`, mixed by kira.
//!
//! The game holds a [`Mixer`] and tells it what happens. Nothing here can fail or make it wait.

mod band;
mod bank;
mod compat;
mod cues;
mod desk;
mod device;
mod limiter;
mod mixer;
mod offline;
mod request;
mod room;
mod voice;
mod volumes;

#[doc(hidden)]
pub use compat::*;
pub use mixer::{MenuSound, Mixer};
pub use offline::OfflineRenderer;
pub use volumes::Volumes;

/// The rate at which effects are synthesised. kira converts them to the device's.
const SAMPLE_RATE: u32 = 48_000;
/// How many frames kira mixes at a time.
const BLOCK_FRAMES: usize = 128;
