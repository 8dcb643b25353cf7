//! Takes in what has happened to the files on disk, and saves.
//!
//! Where a text editor and this one have changed the same value, the text editor's stands. Ours becomes
//! a step of the history, so that an undo brings it back, and neither is lost.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use hindsight_data::{Files, Library, Source};

use crate::disk::Encoding;
use crate::editor::{OpenFile, Step, overlaid, parse};
use crate::loading::{check, load};
use crate::merge::{Winner, merge};
use crate::{EditError, Editor, disk};

/// What came of reading the files again.
#[derive(Default)]
struct News {
    /// What the designer must be told.
    messages: Vec<String>,
    /// For each file with a clash, the step from our values to the file's.
    steps: Vec<Step>,
}

impl Editor {
    /// The folder that it saves in.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// From now on, saves in `folder`.
    pub fn use_folder(&mut self, folder: PathBuf) {
        self.folder = Some(folder);
    }

    /// The game has loaded `files`. Lays the unsaved changes over them.
    ///
    /// With [`EditError::ChangedOnDisk`] it has done so. With any other error, all is as it was.
    pub fn reload(&mut self, files: &Files) -> Result<(), EditError> {
        self.newer = Some(files.clone());
        self.take_in_disk(true)
    }

    /// Writes each file that has unsaved changes, and returns where. If there is anything to tell of
    /// the files on disk, nothing is written until the next try.
    pub fn save(&mut self) -> Result<Vec<PathBuf>, EditError> {
        self.commit()?;
        if self.unsaved().is_empty() {
            return Ok(Vec::new());
        }
        let folder = self.folder.clone().ok_or(EditError::NoFolder)?;
        self.take_in_disk(false)?;
        self.copy_installed(&folder)?;
        let mut written = Vec::new();
        for (path, file) in self.open.iter_mut().filter(|(_, file)| file.is_edited()) {
            let (place, encoding) =
                (disk::locate(&folder, path), file.encoding.unwrap_or_default());
            // Loading the merged files took long enough for another save to have come between.
            let is_as_read = |found: Option<(String, _)>| {
                found.is_none_or(|(text, _)| text == file.saved.text())
            };
            if !disk::read(&place).is_ok_and(is_as_read) {
                return Err(EditError::ChangedOnDisk(format!(
                    "{path} has just changed. Save again."
                )));
            }
            disk::write(&place, file.edited.text(), encoding)?;
            file.saved = file.edited.clone();
            file.encoding = Some(encoding);
            written.push(place);
        }
        Ok(written)
    }

    /// Writes the files that have unsaved changes into another folder, for when nobody can be asked.
    pub fn save_copies(&self, folder: &Path) -> Result<(), EditError> {
        self.copy_installed(folder)?;
        for (path, file) in self.open.iter().filter(|(_, file)| file.is_edited()) {
            disk::write(&folder.join(path), file.edited.text(), file.encoding.unwrap_or_default())?;
        }
        Ok(())
    }

    /// Gives `folder` each file that it lacks of the installed fighters that have been edited.
    fn copy_installed(&self, folder: &Path) -> Result<(), EditError> {
        for id in &self.installed {
            let own = format!("fighters/{id}/");
            if !self.unsaved().iter().any(|path| path.starts_with(&own)) {
                continue;
            }
            let mut files: Vec<_> =
                self.base.iter().filter(|(path, _)| path.starts_with(&own)).collect();
            // Until its moves are there, the fighter would be gone from the game.
            files.sort_by_key(|&(path, _)| path != Library::moves_path(id));
            for (path, source) in files {
                let place = disk::locate(folder, path);
                if !place.exists() {
                    disk::write(&place, source.text(), Encoding::default())?;
                }
            }
        }
        Ok(())
    }

    /// With `only_loaded`, a file counts only as the game has loaded it, since it may be half written.
    fn take_in_disk(&mut self, only_loaded: bool) -> Result<(), EditError> {
        self.cancel();
        let base = self.newer.as_ref().unwrap_or(&self.base).clone();
        let mut open = self.open.clone();
        let mut news = News::default();
        for (path, file) in &mut open {
            let taken = self.take_in_file(path, file, &base, only_loaded, &mut news);
            // A broken file that has no edits is no reason to hold up the others.
            if self.open[path].is_edited() {
                taken?;
            }
        }
        open.retain(|path, file| {
            !path.ends_with("/moves.toml")
                || file.is_edited()
                || file.encoding.is_some()
                || base.get(path).is_some()
        });

        let files = overlaid(&base, &open);
        let is_there = |fighter: &str| files.get(&Library::moves_path(fighter)).is_some();
        let first = files.matching("fighters/", "/moves.toml").map(|(id, _)| id).next();
        let fighter = Some(self.fighter.as_str()).filter(|id| is_there(id)).or(first);
        let fighter = fighter.unwrap_or_default().to_owned();
        let together = |error: EditError| EditError::CannotMerge {
            cause: format!("With the changes made on disk, your edits do not load: {error}"),
        };
        for (path, _) in open.iter().filter(|(_, file)| file.is_edited()) {
            check(&files, path).map_err(together)?;
        }
        self.loaded = load(&files, &fighter).map_err(together)?;

        self.undo.append(&mut news.steps);
        for steps in [&mut self.undo, &mut self.redo] {
            steps.retain(|step| is_there(&step.fighter));
        }
        self.fighter = fighter;
        self.base = base;
        self.newer = None;
        self.open = open;
        self.open_fighters_files()?;
        if news.messages.is_empty() {
            Ok(())
        } else {
            Err(EditError::ChangedOnDisk(news.messages.join(" ")))
        }
    }

    fn take_in_file(
        &self,
        path: &str,
        file: &mut OpenFile,
        base: &Files,
        only_loaded: bool,
        news: &mut News,
    ) -> Result<(), EditError> {
        let loaded = base.get(path).map_or("", Source::text);
        let found = match &self.folder {
            Some(folder) => disk::read(&disk::locate(folder, path)),
            None => Ok(None),
        };
        let (text, encoding) = match found.map_err(|cause| EditError::CannotMerge { cause })? {
            Some((text, _)) if only_loaded && Source::new("", &text).text() != loaded => {
                return Ok(());
            }
            // Only the game's loader can vouch for a file, and nothing here is about to replace this one.
            Some(_) if !only_loaded && !file.is_edited() => return Ok(()),
            Some((text, encoding)) => (text, Some(encoding)),
            None if file.is_edited() => {
                if file.encoding.take().is_some() {
                    news.messages.push(format!(
                        "{path} has been deleted. All of it is kept here, and saving writes it again."
                    ));
                }
                return Ok(());
            }
            None => (loaded.into(), None),
        };
        file.encoding = encoding;
        if text == file.saved.text() {
            return Ok(());
        }
        let theirs = Rc::new(parse(path, text)?);
        let merged = merge(&file.saved, &file.edited, &theirs, Winner::Theirs)?;
        if let Some(first) = merged.clashes.first() {
            let ours = merge(&file.saved, &file.edited, &theirs, Winner::Ours)?;
            let more = match merged.clashes.len() - 1 {
                0 => String::new(),
                count => format!(", and {count} more"),
            };
            news.messages.push(format!(
                "{path} was changed meanwhile: {first}{more}. The file's stands; undo brings back yours."
            ));
            news.steps.push(Step {
                file: path.into(),
                before: ours.document.text().into(),
                after: merged.document.text().into(),
                fighter: path.split('/').nth(1).unwrap_or(&self.fighter).into(),
                move_id: None,
            });
        }
        file.saved = theirs;
        file.edited = Rc::new(merged.document);
        Ok(())
    }
}
