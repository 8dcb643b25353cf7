//! Where the game's data comes from: the files in the binary, a designer's folder, and the
//! fighters that the player has installed.

use std::path::{Path, PathBuf};

use crate::{FileKind, Files, Library, Problem, Problems};

/// The files in the binary, and a folder that replaces or adds to them.
#[derive(Clone, Debug)]
pub struct DataSource {
    embedded: Files,
    folder: Option<PathBuf>,
    installed: Option<PathBuf>,
}

impl DataSource {
    /// `embedded`, overlaid with `folder`.
    pub fn new(embedded: Files, folder: Option<PathBuf>) -> DataSource {
        DataSource { embedded, folder, installed: None }
    }

    /// The same, and [`load`](DataSource::load) adds the fighters that are installed in `folder`.
    pub fn with_installed(self, folder: PathBuf) -> DataSource {
        DataSource { installed: Some(folder), ..self }
    }

    /// The files in the binary.
    pub fn embedded(&self) -> &Files {
        &self.embedded
    }

    /// The designer's folder.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Reads the folder again, and lays it over the files in the binary.
    pub fn files(&self) -> Result<Files, Problems> {
        let Some(folder) = &self.folder else { return Ok(self.embedded.clone()) };
        let overrides = Files::read(folder)?;
        // Naming a folder one level too high or too low would otherwise change nothing, silently.
        let is_misplaced = |path: &str| {
            path.rsplit('/').next() == Some("moves.toml") && FileKind::of(path).is_none()
        };
        if let Some((_, misplaced)) = overrides.iter().find(|(path, _)| is_misplaced(path)) {
            let hint = "name the folder that holds fighters/<id>/moves.toml";
            let problem = Problem::in_file(misplaced.name(), "is not where the game looks");
            return Err(problem.hint(hint).into());
        }
        Ok(self.embedded.overlaid(&overrides))
    }

    /// Reads the files again, and checks all of them.
    pub fn load(&self) -> Result<Library, Problems> {
        let library = Library::load_all(self.files()?)?;
        Ok(match &self.installed {
            Some(folder) => library.with_installed(folder),
            None => library,
        })
    }
}
