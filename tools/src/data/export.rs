//! `data export` and `data new`: files for a designer to start from.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use hindsight_data::{Files, KINDS, Library, Scenario, is_valid_id, printable, write_atomically};
use toml_edit::{DocumentMut, value};

use super::check::counted;

/// Writes `files` into `folder`, with schemas for editors. A file that has been changed is replaced
/// only with `force`; without it, nothing at all is written.
pub fn export(files: &Files, folder: &Path, force: bool) -> anyhow::Result<()> {
    let mut texts: Vec<_> =
        files.iter().map(|(path, file)| (path.into(), file.text().into())).collect();
    let mut taplo =
        String::from("# Tells editors that use Taplo which schema each file follows.\n");
    for kind in KINDS {
        let path = format!("schemas/{}.json", kind.name);
        taplo += &format!("\n[[rule]]\ninclude = {:?}\nschema.path = \"./{path}\"\n", kind.paths);
        texts.push((path, format!("{:#}\n", kind.schema())));
    }
    texts.push((".taplo.toml".into(), taplo));
    write_all(folder, &texts, force)?;
    let shown = printable(&folder.display().to_string());
    writeln!(std::io::stdout(), "wrote {} to {shown}", counted(texts.len(), "file"))?;
    eprintln!("Edit them while this runs: hindsight training --data {shown:?}");
    Ok(())
}

/// Copies the fighter `from` into `folder` as `id`: its moves, its look and its combos.
pub fn new_fighter(library: &Library, id: &str, from: &str, folder: &Path) -> anyhow::Result<()> {
    let id = id.trim().to_lowercase();
    ensure!(
        is_valid_id(&id),
        "`{id}` cannot be a fighter's id; use 1 to 32 letters, digits, `_` or `-`"
    );
    ensure!(library.fighter(&id).is_err(), "there is already a fighter `{id}`");
    let from = &library.fighter(from)?.id;
    let mut texts = Vec::new();
    for (path, file) in library.files().iter() {
        let Some(name) = path.strip_prefix(&format!("fighters/{from}/")) else { continue };
        let text = if name == "moves.toml" {
            renamed(file.text(), &id)?
        } else if name.starts_with("combos/") {
            let mut combo = Scenario::read(file, library)?;
            combo.parts[0].fighter.clone_from(&id);
            combo.to_toml()
        } else {
            file.text().to_owned()
        };
        texts.push((format!("fighters/{id}/{name}"), text));
    }
    write_all(folder, &texts, false)?;
    let made = folder.join(Library::moves_path(&id));
    writeln!(std::io::stdout(), "{}", printable(&made.display().to_string()))?;
    eprintln!("Play it with: hindsight training --data {folder:?} --fighter {id}");
    Ok(())
}

/// The same moves under a name made from `id`, last in character select, with their comments.
fn renamed(moves: &str, id: &str) -> anyhow::Result<String> {
    let mut document: DocumentMut = moves.parse()?;
    let mut letters = id.chars().map(|c| if c == '_' { ' ' } else { c });
    let name: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    document["name"] = value(name);
    document.remove("order");
    Ok(document.to_string())
}

fn write_all(folder: &Path, texts: &[(String, String)], force: bool) -> anyhow::Result<()> {
    let is_as_wanted = |(path, text): &&(String, String)| {
        let path = folder.join(path);
        path.is_file() && std::fs::read(path).is_ok_and(|found| found == text.as_bytes())
    };
    let wanted: Vec<_> = texts.iter().filter(|entry| !is_as_wanted(entry)).collect();
    let in_the_way = wanted.iter().map(|(path, _)| folder.join(path)).find(|path| path.exists());
    if let Some(path) = in_the_way.filter(|_| !force) {
        let advice = "choose another folder, or replace it with `data export --force`";
        bail!("{} already exists and differs, so nothing was written; {advice}", path.display());
    }
    for (path, text) in wanted {
        let path = folder.join(path);
        write_atomically(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
