//! `data check` and `data diff`.

use std::io::Write;

use anyhow::bail;
use hindsight_data::DataSource;
use hindsight_data::{KINDS, Kind, Library, Problem, Problems, suggest};
use hindsight_workshop::{check_combos, patch_notes};

/// Reports every problem in the data. Fails if any is an error.
pub fn check_source(source: &DataSource) -> anyhow::Result<()> {
    let (library, mut problems) = match source.load() {
        Ok(library) => (Some(library), Problems::default()),
        Err(problems) => (None, problems),
    };
    let combos = library.as_ref().map_or(0, |library| check_combos(library, &mut problems));
    for (path, file) in source.files().unwrap_or_default().iter() {
        if Kind::of(path).is_none() {
            let hint = suggest(path, KINDS.iter().flat_map(|kind| kind.paths).copied());
            problems.push(
                Problem::in_file(file.name(), "is not read by the game").hint(hint).warning(),
            );
        }
    }

    if !problems.is_empty() {
        eprintln!("{problems}\n");
    }
    let errors = problems.error_count();
    let Some(library) = library.filter(|_| errors == 0) else {
        let more = if problems.is_full() { " or more" } else { "" };
        bail!("the data has {}{more}", counted(errors, "error"));
    };
    let fighters = library.fighters();
    let counts = [
        counted(fighters.len(), "fighter"),
        counted(fighters.iter().map(|fighter| fighter.moves.len()).sum(), "move"),
        counted(combos, "combo"),
        counted(problems.iter().count(), "warning"),
    ];
    Ok(writeln!(std::io::stdout(), "ok: {}", counts.join(", "))?)
}

/// Prints the patch notes from `old` to `new`.
pub fn diff(old: &Library, new: &Library) -> anyhow::Result<()> {
    let notes = patch_notes(old, new);
    let text =
        if notes.is_empty() { "No change to how the game plays.".into() } else { notes.join("\n") };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
