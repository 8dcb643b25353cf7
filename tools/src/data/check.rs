//! `data check`: every error and warning in the data, without starting the game.

use std::io::Write;
use std::path::Path;

use anyhow::bail;
use hindsight_data::{
    DataSource, FILE_KINDS, FileKind, Files, Library, Pack, Problem, Problems, suggest,
};
use hindsight_lessons::check_lessons;
use hindsight_startup::{print_message, warn_of_broken_fighters};
use hindsight_workshop::check_combos;

use super::counted;

const NOT_READ: &str = "is not read by the game";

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
        warn_of_idle_rules(library, &mut problems);
    }
    warn_of_unread_files(&source.files().unwrap_or_default(), &mut problems);
    if let Some(folder) = source.folder() {
        warn_of_other_types(folder, &mut problems);
    }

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
    let more = if problems.has_room_for_warnings() { "" } else { " or more" };
    Ok(writeln!(std::io::stdout(), "ok: {}{more}", counts.join(", "))?)
}

/// The rules or the shared moves of a folder, where they change nothing.
fn warn_of_idle_rules(library: &Library, problems: &mut Problems) {
    // A built-in file is named by its path alone.
    let in_folder = |path| library.files().get(path).filter(|file| file.name() != path);
    if let Some(rules) = in_folder(Library::RULES_PATH).filter(|file| file.text().trim().is_empty())
    {
        problems.push(Problem::in_file(rules.name(), "is empty, so it changes no rule").warning());
    }
    if let Some(shared) =
        in_folder(Library::SHARED_MOVES_PATH).filter(|_| library.system().is_format_1)
    {
        let problem = Problem::in_file(shared.name(), "is not read with rules of format 1");
        problems.push(problem.hint("put `format = 2` in rules.toml").warning());
    }
}

/// A file that the game does not read most likely has a misspelt name.
fn warn_of_unread_files(files: &Files, problems: &mut Problems) {
    for (path, file) in files.iter() {
        let owner = path.strip_prefix("fighters/").and_then(|rest| rest.split('/').next());
        let hint = match owner {
            _ if FileKind::of(path).is_none() => {
                suggest(path, FILE_KINDS.iter().flat_map(|kind| kind.paths).copied())
            }
            // The loader has warned of the sounds.
            Some(id)
                if files.get(&Library::moves_path(id)).is_none()
                    && !path.ends_with("/sounds.toml") =>
            {
                format!("there is no {}, so there is no such fighter", Library::moves_path(id))
            }
            _ => continue,
        };
        problems.push(Problem::in_file(file.name(), NOT_READ).hint(hint).warning());
    }
}

/// Whoever puts a picture or a sound in the folder expects the game to use it.
fn warn_of_other_types(folder: &Path, problems: &mut Problems) {
    for (path, full_path) in Files::list_unread(folder).unwrap_or_default() {
        let name = path.rsplit('/').next().unwrap_or(&path);
        let hint = match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            _ if name.ends_with('~') || ["thumbs.db", "desktop.ini"].contains(&name) => continue,
            _ if full_path.is_dir() => "no data file lies this deep",
            _ if name.contains(".toml.") => "its name must end in .toml",
            "json" if path.starts_with("schemas/") => continue,
            // These are for people: a licence, notes, or a table.
            "" | "md" | "txt" | "csv" | "tsv" => continue,
            "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "svg" => {
                "fighters and stages are drawn from the shapes in their .toml files; see docs/looks.md"
            }
            "wav" | "ogg" | "mp3" | "flac" => {
                "sounds and music are made from the recipes in .toml files; see docs/sound.md"
            }
            Pack::EXTENSION => "`data install` adds a pack to the roster",
            _ => "it reads only .toml files",
        };
        let problem = Problem::in_file(&full_path.display().to_string(), NOT_READ);
        problems.push(problem.hint(hint).warning());
    }
}
