//! `hindsight replay verify`: whether a replay's inputs produce all that it shows.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::{last_checksum, open, result_text};

/// Simulates a replay's inputs and checks the whole file against them. A `sync_test` also rolls
/// back on every frame.
pub fn verify(path: &Path, sync_test: bool, out: &mut impl Write) -> Result<()> {
    let replay = open(path)?;
    replay.verify(sync_test).with_context(|| format!("{} does not verify", path.display()))?;
    let frames = replay.frames();
    let how = if sync_test { ", with a rollback on each" } else { "" };
    let result = result_text(&replay);
    let checksum = if replay.has_current_rules() {
        format!("checksum {}", last_checksum(&replay))
    } else {
        format!(
            "by its scenes, since its checksums are of rules version {}",
            replay.header().rules_version
        )
    };
    writeln!(out, "verified {frames} frames{how}: {result}, {checksum}")?;
    Ok(())
}
