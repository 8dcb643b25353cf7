//! Puts unsaved text through the game's own loader.

use std::sync::Arc;

use hindsight_data::look::Looks;
use hindsight_data::{Files, Library};

use crate::EditError;
use crate::poses::{GENERIC_LOOK_PATH, look_path};

/// What the loader made of one fighter's files.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub(crate) library: Arc<Library>,
    pub(crate) looks: Arc<Looks>,
}

/// Only these of `files`. A drag loads them on every frame, which the whole roster is too slow for.
fn only(files: &Files, paths: &[&str]) -> Files {
    Files::from_texts(paths.iter().filter_map(|&path| Some((path, files.get(path)?.text()))))
}

pub(crate) fn load_moves(files: &Files, fighter: &str) -> Result<Arc<Library>, EditError> {
    let paths = [Library::RULES_PATH, Library::SHARED_MOVES_PATH, &Library::moves_path(fighter)];
    Ok(Arc::new(Library::load(only(files, &paths))?))
}

pub(crate) fn load_looks(files: &Files, fighter: &str) -> Result<Arc<Looks>, EditError> {
    Ok(Arc::new(Looks::load(&only(files, &[GENERIC_LOOK_PATH, &look_path(fighter)]))?))
}

pub(crate) fn load(files: &Files, fighter: &str) -> Result<Loaded, EditError> {
    Ok(Loaded { library: load_moves(files, fighter)?, looks: load_looks(files, fighter)? })
}

/// Loads all that the file at `path` has a say in.
pub(crate) fn check(files: &Files, path: &str) -> Result<(), EditError> {
    match path.split('/').collect::<Vec<_>>()[..] {
        [_, fighter, "look.toml"] => _ = load_looks(files, fighter)?,
        [_, fighter, _] => _ = load_moves(files, fighter)?,
        _ => _ = Library::load(files.clone())?,
    }
    Ok(())
}
