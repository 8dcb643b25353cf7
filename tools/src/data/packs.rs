//! `data pack`, `data install`, `data list` and `data remove`: a fighter as one file.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};
use hindsight_data::{
    Installation, InstalledStatus, Library, Pack, Problems, SameId, printable, suggest,
    write_atomically,
};
use hindsight_startup::print_message;
use hindsight_workshop::check_combos;
use serde_json::json;

use super::counted;
use crate::columns::Columns;

/// The files outside its folder that a fighter draws on, and what a friend has in their place.
const SHARED_FILES: [(&str, &str); 3] = [
    (
        "generic-look.toml",
        "the poses and effects that its look leaves out will be the built-in ones",
    ),
    ("sounds/effects.toml", "the sounds that it has none of its own for will be the built-in ones"),
    ("sounds/instruments.toml", "any instrument that its sounds use will be the built-in one"),
];

/// Writes the fighter `id` of `library` to `out`, and says what will differ for a friend who has only
/// the `built_in` data. It writes nothing if the friend could not load it.
pub fn pack(library: &Library, built_in: &Library, id: &str, out: &Path) -> anyhow::Result<()> {
    let id = &library.fighter(id)?.id;
    let pack =
        Pack::of_fighter(library.files(), id).with_context(|| format!("cannot pack `{id}`"))?;
    let for_friend = match built_in.with_pack(&pack) {
        Ok(for_friend) => for_friend,
        Err(problems) => {
            print_message(format_args!("{problems}\n"));
            bail!(
                "`{id}` needs files from outside its folder, which a friend would lack; move what \
                 it uses into fighters/{id}/"
            );
        }
    };
    if out.is_file() && !Pack::has_extension(out) && Pack::read(out).is_err() {
        let shown = printable(&out.display().to_string());
        bail!("{shown} exists and is not a pack, so it was left alone; choose another --out");
    }
    let bytes = pack.to_bytes();
    write_atomically(out, &bytes).with_context(|| format!("cannot write {}", out.display()))?;
    for difference in differences(library, &for_friend, id) {
        print_message(format_args!("warning: for a friend, {difference}"));
    }
    let size = bytes.len().div_ceil(1024);
    let files = counted(pack.files().iter().count(), "file");
    let shown = printable(&out.display().to_string());
    print_message(format_args!("Packed {} ({files}, {size} KiB) into {shown}", pack.name()));
    Ok(())
}

/// How the fighter `id` differs between its author's data and a friend's.
fn differences(own: &Library, for_friend: &Library, id: &str) -> Vec<String> {
    let mut found = Vec::new();
    if own.rules_digest() != for_friend.rules_digest() {
        found.push(
            "it will play by the built-in rules and shared moves; `data diff` lists how yours differ"
                .to_owned(),
        );
    }
    for (path, effect) in SHARED_FILES {
        let [own, built_in] =
            [own, for_friend].map(|library| library.files().get(path).map(|file| file.text()));
        if own != built_in {
            found.push(format!("{effect}, not those of your {path}"));
        }
    }
    // These name a stage or a rival that is not built in, or a combo that no longer works.
    let mut problems: Problems = for_friend.warnings().clone();
    check_combos(for_friend, &mut problems);
    let in_pack = format!("pack/fighters/{id}/");
    let summaries = problems.iter().map(|problem| problem.summary());
    found.extend(summaries.filter_map(|summary| Some(summary.strip_prefix(&in_pack)?.to_owned())));
    found
}

/// Installs the pack at `file` in `folder`, and says what became of it.
pub fn install(
    library: &Library,
    folder: &Path,
    file: &Path,
    same_id: SameId,
) -> anyhow::Result<Installation> {
    let install =
        || anyhow::Ok(hindsight_data::install(&Pack::read(file)?, library, folder, same_id)?);
    let installation = install().with_context(|| format!("cannot install {}", file.display()))?;
    writeln!(io::stdout(), "{installation}")?;
    Ok(installation)
}

/// Prints the installed fighters.
pub fn list_installed(library: &Library, as_json: bool) -> anyhow::Result<()> {
    let mut table = Columns::headed(&["id", "name", "status"]);
    let mut entries = Vec::new();
    for fighter in library.installed() {
        let status = match fighter.status {
            InstalledStatus::Ready => "ready",
            InstalledStatus::Hidden => "hidden",
            _ => "broken",
        };
        let trouble = fighter.trouble();
        let in_words = trouble.as_ref().map_or(status.into(), |why| format!("{status}: {why}"));
        table.push(vec![fighter.id.clone(), fighter.name.clone(), in_words]);
        entries.push(json!({
            "id": fighter.id,
            "name": fighter.name,
            "status": status,
            "reason": trouble,
            "file": fighter.path.to_string_lossy(),
        }));
    }
    if as_json {
        writeln!(io::stdout(), "{:#}", json!({ "installed": entries }))?;
    } else if entries.is_empty() {
        print_message("No fighter is installed. Add one with: hindsight data install FILE");
    } else {
        table.write_text(&mut io::stdout().lock())?;
    }
    Ok(())
}

/// Deletes the installed fighter `id`.
pub fn remove_installed(library: &Library, id: &str) -> anyhow::Result<()> {
    let id = id.trim().to_lowercase();
    let Some(fighter) = library.installed().iter().find(|fighter| fighter.id == id) else {
        if library.fighter(&id).is_ok() {
            bail!("`{id}` was not installed, so it cannot be removed");
        }
        let hint = suggest(&id, library.installed().iter().map(|fighter| fighter.id.as_str()));
        bail!("there is no installed fighter `{id}`; {hint}");
    };
    fighter.remove().with_context(|| format!("cannot delete {}", fighter.path.display()))?;
    Ok(writeln!(io::stdout(), "Removed {}.", fighter.name)?)
}
