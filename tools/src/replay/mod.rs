//! `hindsight replay info`, `review` and `verify`, and the wording that they share.

mod info;
mod review;
mod verify;

use std::path::Path;

use anyhow::{Context, Result};
use hindsight_play::replay::Replay;
pub use info::info;
pub use review::{ReviewOptions, review};
pub use verify::verify;

fn open(path: &Path) -> Result<Replay> {
    Replay::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The result in words, which is unknown if the end of the file is missing.
fn result_text(replay: &Replay) -> String {
    match replay.result() {
        Some(result) => result.describe(replay.header()),
        None => "unknown".to_owned(),
    }
}

/// The checksum of the last frame that can be read, in hexadecimal.
fn last_checksum(replay: &Replay) -> String {
    format!("{:016x}", replay.checksum(replay.frames()).unwrap_or_default())
}
