//! Hindsight's sound: effects and music synthesised from the files in `sounds/`, mixed by kira.
//!
//! The game holds a [`Mixer`] and tells it what happens. No call can fail or block: each becomes a
//! command for the audio graph, which runs on a thread of its own (`device`) or renders into memory
//! ([`OfflineRenderer`]). The graph plays effects from a `bank` of samples and music from a
//! `sequencer`, and both get their samples from the synthesiser in `voice`. The two fighters in play
//! have banks of their own, in `fighters`.
//!
//! In this crate, kira's `Frame` is one left and one right sample, and `dt` is the seconds between two.

mod bank;
mod buses;
mod command;
mod compat;
mod confirmed;
mod cues;
mod device;
mod echo;
mod fighters;
mod graph;
mod limiter;
mod mixer;
mod move_starts;
mod muffler;
mod offline;
mod queue;
mod reverb;
mod sampler;
mod sequencer;
mod speaker;
mod voice;
mod volumes;

#[doc(hidden)]
pub use compat::*;
pub use mixer::{MenuSound, Mixer};
pub use offline::OfflineRenderer;
pub use volumes::Volumes;

/// The rate at which effects are synthesised. A `sampler` converts them to the device's.
const SAMPLE_RATE: u32 = 48_000;
/// How many frames kira mixes at a time.
const BLOCK_FRAMES: usize = 128;
/// Added to every feedback loop, so that a dying tail never reaches the denormal numbers, which are slow.
const ANTI_DENORMAL: kira::Frame = kira::Frame { left: 1e-18, right: 1e-18 };
