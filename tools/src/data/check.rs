//! `data check`: every error and warning in the data, without starting the game.

use std::io::Write;

use anyhow::bail;
use hindsight_data::{DataSource, FILE_KINDS, FileKind, Files, Problem, Problems, suggest};
use hindsight_lessons::check_lessons;
use hindsight_startup::{print_message, warn_of_broken_fighters};
use hindsight_workshop::check_combos;

use super::counted;

/// Reports every problem in the data. Fails if any is an error.
pub fn check_source(source: &DataSource) -> anyhow::Result<()> {
    let (library, mut problems) = match source.load() {
        Ok(library) => {
            let warnings = library.warnings().clone();
            (Some(library), warnings)
        }
        Err(problems) => (None, problems),
    };
    let combos = library.as_ref().map_or(0, |library| check_combos(library, &mut problems));
    let switched_off =
        library.as_ref().map_or(Vec::new(), |library| check_lessons(library, &mut problems));
    if let Some(library) = &library {
        // The designer has no file of an installed fighter to correct.
        problems = library.outside_installed(&problems);
        warn_of_broken_fighters(library);
    }
    warn_of_unread_files(&source.files().unwrap_or_default(), &mut problems);

    if !problems.is_empty() {
        print_message(format_args!("{problems}\n"));
    }
    if !switched_off.is_empty() {
        let ids = switched_off.join(", ");
        print_message(format_args!(
            "note: these built-in lessons cannot be played with this data: {ids}"
        ));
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

/// A file that the game does not read most likely has a misspelt name.
fn warn_of_unread_files(files: &Files, problems: &mut Problems) {
    for (path, file) in files.iter() {
        if FileKind::of(path).is_none() {
            let hint = suggest(path, FILE_KINDS.iter().flat_map(|kind| kind.paths).copied());
            let problem = Problem::in_file(file.name(), "is not read by the game");
            problems.push(problem.hint(hint).warning());
        }
    }
}
