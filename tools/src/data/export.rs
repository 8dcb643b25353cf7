//! `data export` and `data new`: files for a designer to start from.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use hindsight_data::{
    FILE_KINDS, Files, Library, Scenario, is_reserved_on_windows, is_valid_id, printable,
    write_atomically,
};
use hindsight_sim::Side;
use hindsight_startup::print_message;
use toml_edit::{DocumentMut, value};

use super::counted;

/// A file to write.
struct NewFile {
    /// Relative to the folder that it goes in.
    path: String,
    text: String,
}

/// Writes `files` into `folder`, with schemas for editors. A file that has been changed is replaced
/// only with `force`; without it, nothing at all is written.
pub fn export(files: &Files, folder: &Path, force: bool) -> anyhow::Result<()> {
    let mut new_files = Vec::new();
    for (path, file) in files.iter() {
        new_files.push(NewFile { path: path.into(), text: file.text().into() });
    }
    let mut taplo =
        String::from("# Tells editors that use Taplo which schema each file follows.\n");
    for kind in FILE_KINDS {
        let path = format!("schemas/{}.json", kind.name);
        taplo += &format!("\n[[rule]]\ninclude = {:?}\nschema.path = \"./{path}\"\n", kind.paths);
        new_files.push(NewFile { path, text: format!("{:#}\n", kind.schema()) });
    }
    new_files.push(NewFile { path: ".taplo.toml".into(), text: taplo });
    write_all(folder, &new_files, force)?;
    let shown = printable(&folder.display().to_string());
    writeln!(std::io::stdout(), "wrote {} to {shown}", counted(new_files.len(), "file"))?;
    print_message(format_args!("Edit them while this runs: hindsight training --data {shown:?}"));
    Ok(())
}

/// Copies the fighter `from` into `folder` as `id`: its moves, its look and its combos.
pub fn new_fighter(library: &Library, id: &str, from: &str, folder: &Path) -> anyhow::Result<()> {
    let id = id.trim().to_lowercase();
    ensure!(
        is_valid_id(&id),
        "`{id}` cannot be a fighter's id; use 1 to 32 letters, digits, `_` or `-`"
    );
    ensure!(
        !is_reserved_on_windows(&id),
        "`{id}` is the name of a device on Windows, which cannot hold a folder called that; choose \
         another id"
    );
    ensure!(library.fighter(&id).is_err(), "there is already a fighter `{id}`");
    let from = &library.fighter(from)?.id;
    let mut new_files = Vec::new();
    for (path, file) in library.files().iter() {
        let Some(name) = path.strip_prefix(&format!("fighters/{from}/")) else { continue };
        let text = if name == "moves.toml" {
            with_new_name(file.text(), &id)?
        } else if name.starts_with("combos/") {
            let mut combo = Scenario::read(file, library)?;
            combo.parts[Side::P1].fighter.clone_from(&id);
            combo.to_toml()
        } else {
            file.text().to_owned()
        };
        new_files.push(NewFile { path: format!("fighters/{id}/{name}"), text });
    }
    write_all(folder, &new_files, false)?;
    let moves_path = folder.join(Library::moves_path(&id));
    writeln!(std::io::stdout(), "{}", printable(&moves_path.display().to_string()))?;
    print_message(format_args!(
        "Play it with: hindsight training --data {folder:?} --fighter {id}"
    ));
    Ok(())
}

/// The text of a moves file, with its comments, for a copy of the fighter. The copy is named after
/// `id`, and has no `order`, so that it comes last in character select.
fn with_new_name(moves: &str, id: &str) -> anyhow::Result<String> {
    let mut document: DocumentMut = moves.parse()?;
    document["name"] = value(display_name(id));
    document.remove("order");
    Ok(document.to_string())
}

/// `iron_fist` becomes `Iron fist`.
fn display_name(id: &str) -> String {
    let spaced = id.replace('_', " ");
    let mut letters = spaced.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// Without `force`, writes nothing at all if any file would replace one that differs.
fn write_all(folder: &Path, files: &[NewFile], force: bool) -> anyhow::Result<()> {
    let mut to_write = Vec::new();
    for file in files {
        let path = folder.join(&file.path);
        let is_unchanged =
            path.is_file() && std::fs::read(&path).is_ok_and(|found| found == file.text.as_bytes());
        if is_unchanged {
            continue;
        }
        if path.exists() && !force {
            let advice = "choose another folder, or replace it with `data export --force`";
            bail!(
                "{} already exists and differs, so nothing was written; {advice}",
                path.display()
            );
        }
        to_write.push((path, &file.text));
    }
    for (path, text) in to_write {
        write_atomically(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
