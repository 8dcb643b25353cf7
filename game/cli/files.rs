//! The files that commands write.

use std::path::Path;

use anyhow::Context;

pub(super) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    hindsight_data::write_atomically(path, bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Finds a mistyped path now, and not after an hour of play.
pub(super) fn check_writable(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("{} cannot be written", path.display()))
}
