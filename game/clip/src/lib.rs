//! For Hindsight's own crates only; it offers other programs nothing stable.
//!
//! Saves a stretch of a replay as a GIF, or as an MP4 with sound. It needs no window and no sound
//! device: the pictures are rasterised in software, and the sound is mixed into memory.
//!
//! A [`ClipJob`] carries out a [`ClipRequest`] on a thread. It plays the stretch (`stretch`) into an
//! encoder (`animation` or `video`), whose file gets its name only when it is whole (`output`).

mod animation;
mod error;
mod job;
mod output;
mod request;
mod stretch;
mod video;

pub use error::ClipError;
pub use job::ClipJob;
pub use request::{ClipFormat, ClipRequest, HEIGHTS};
