//! Saves a scenario for each finding of an audit.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use hindsight_data::write_atomically;
use hindsight_workshop::Audit;

/// The first line of a scenario, which marks it as one that the next audit may replace or remove.
const GENERATED_MARKER: &str = "# Written by `hindsight data audit`; the next audit replaces it.\n";

/// Writes each finding's scenario in place of the last audit's. Returns their paths, in order.
pub(super) fn save(audit: &Audit, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    remove_generated_files(folder)?;
    let mut paths = Vec::new();
    for (number, finding) in (1..).zip(&audit.findings) {
        let path = folder.join(format!("{number:03}-{}.toml", finding.kind.name()));
        ensure!(!path.exists(), "{} is not from an audit, so it was left alone", path.display());
        let text = format!("{GENERATED_MARKER}{}", finding.scenario.to_toml());
        write_atomically(&path, text.as_bytes())?;
        paths.push(path);
    }
    Ok(paths)
}

fn remove_generated_files(folder: &Path) -> std::io::Result<()> {
    // Before the first audit there is no folder.
    let Ok(entries) = folder.read_dir() else { return Ok(()) };
    for entry in entries.flatten() {
        let path = entry.path();
        let is_generated = path.is_file()
            && std::fs::read(&path).is_ok_and(|text| text.starts_with(GENERATED_MARKER.as_bytes()));
        if is_generated {
            std::fs::remove_file(path)?;
        }
    }
    Ok(())
}
