//! `data diff`: patch notes between two sets of data.

use std::io::Write;

use hindsight_data::Library;
use hindsight_workshop::patch_notes;

/// Prints the patch notes from `old` to `new`.
pub fn diff(old: &Library, new: &Library) -> anyhow::Result<()> {
    let notes = patch_notes(old, new);
    let text =
        if notes.is_empty() { "No change to how the game plays.".into() } else { notes.join("\n") };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
