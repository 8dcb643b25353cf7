//! The unsaved text of each file, what the game loads from it, and the history of changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use hindsight_data::look::Looks;
use hindsight_data::{Files, Library, Problem, Source};

use crate::disk::{self, Encoding};
use crate::document::{Document, path};
use crate::loading::{Loaded, check, load, load_looks, load_moves};
use crate::merge::{Winner, merge};
use crate::poses::{GENERIC_LOOK_PATH, look_path};
use crate::{EditError, MoveChange, MoveSheet, Part, PoseChange};

/// Each step keeps two copies of a file.
const MAX_UNDO_STEPS: usize = 500;
/// A folder's generic look may lack an animation, which is then this one's.
const BUILT_IN_GENERIC_LOOK: &str = include_str!("../../../assets/generic-look.toml");

/// A change to a move's frame data, or to its animation.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// It is made in `moves.toml` or `shared-moves.toml`.
    Move(MoveChange),
    /// It is made in `look.toml`.
    Pose(PoseChange),
}

/// A file with a change made in it.
#[derive(Debug)]
pub(crate) struct Changed {
    file: String,
    pub(crate) document: Document,
    /// The part that the change has added, or turned another into.
    pub(crate) chosen: Option<Part>,
}

impl Changed {
    pub(crate) fn of(file: &str, document: &Document) -> Changed {
        Changed { file: file.into(), document: document.clone(), chosen: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct OpenFile {
    /// What was last read or written, which the edits are measured from.
    pub(crate) saved: Rc<Document>,
    pub(crate) edited: Rc<Document>,
    /// `None` while the folder has no such file.
    pub(crate) encoding: Option<Encoding>,
}

impl OpenFile {
    pub(crate) fn is_edited(&self) -> bool {
        self.saved.text() != self.edited.text()
    }
}

/// A change that is on show, and is not yet in the history.
#[derive(Debug)]
struct Draft {
    step: Step,
    document: Rc<Document>,
    loaded: Loaded,
}

/// One step of the history.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) file: String,
    pub(crate) before: String,
    pub(crate) after: String,
    pub(crate) fighter: String,
    /// The id of the move that it was made in.
    pub(crate) move_id: Option<String>,
}

/// What an undo or a redo did. The editor has gone to the fighter that it was made in.
#[derive(Debug)]
#[non_exhaustive]
pub struct Undone {
    /// The id of the move that it was made in.
    pub move_id: Option<String>,
    /// Whether a value was left as a text editor has since made it.
    pub is_partial: bool,
    /// As [`Editor::previewed_line`].
    pub line: String,
}

/// Edits the files of any number of fighters, one of whom is on show.
#[derive(Debug)]
pub struct Editor {
    /// The game's files, which the open ones are laid over.
    pub(crate) base: Files,
    /// What the game has loaded since, if the edits could not be laid over that.
    pub(crate) newer: Option<Files>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) open: BTreeMap<String, OpenFile>,
    pub(crate) fighter: String,
    pub(crate) loaded: Loaded,
    draft: Option<Draft>,
    pub(crate) undo: Vec<Step>,
    pub(crate) redo: Vec<Step>,
    /// Whether a change to a value that serves several versions or hits is for one of them alone.
    pub splits: bool,
    /// The ids of the fighters that are installed from packs. Any file of one in the folder hides its
    /// pack, so a save copies all of its files there.
    pub installed: Vec<String>,
}

impl Editor {
    /// Shows `fighter`. The game has loaded `files`, of which some may be from `folder`.
    pub fn new(files: &Files, folder: Option<&Path>, fighter: &str) -> Result<Editor, EditError> {
        let mut editor = Editor {
            base: files.clone(),
            newer: None,
            folder: folder.map(Path::to_owned),
            open: BTreeMap::new(),
            fighter: fighter.into(),
            loaded: load(files, fighter)?,
            draft: None,
            undo: Vec::new(),
            redo: Vec::new(),
            splits: false,
            installed: Vec::new(),
        };
        editor.open_fighters_files()?;
        Ok(editor)
    }

    /// Goes to another fighter. Unsaved edits to the last one are kept.
    pub fn show_fighter(&mut self, fighter: &str) -> Result<(), EditError> {
        self.draft = None;
        self.loaded = load(&self.files(), fighter)?;
        self.fighter = fighter.into();
        self.open_fighters_files()
    }

    pub(crate) fn open_fighters_files(&mut self) -> Result<(), EditError> {
        let own = [Library::moves_path(&self.fighter), look_path(&self.fighter)];
        for path in own.into_iter().chain([Library::SHARED_MOVES_PATH.into()]) {
            if self.open.contains_key(&path) {
                continue;
            }
            let loaded = self.base.get(&path).map_or("", Source::text);
            let found = self.folder.as_ref().map(|folder| disk::read(&disk::locate(folder, &path)));
            let (text, encoding) = match found {
                Some(Ok(Some((text, encoding)))) if Source::new("", &text).text() == loaded => {
                    (text, Some(encoding))
                }
                // What the file says now is taken in later, as any change to it is.
                Some(Ok(Some(_)) | Err(_)) => (loaded.into(), Some(Encoding::default())),
                Some(Ok(None)) | None => (loaded.into(), None),
            };
            let saved = Rc::new(parse(&path, text)?);
            self.open.insert(path, OpenFile { edited: saved.clone(), saved, encoding });
        }
        Ok(())
    }

    /// The id of the fighter on show.
    pub fn fighter(&self) -> &str {
        &self.fighter
    }

    /// The rules and that fighter alone, with every unsaved change.
    pub fn library(&self) -> &Arc<Library> {
        &self.draft.as_ref().map_or(&self.loaded, |draft| &draft.loaded).library
    }

    /// The fighter's look and the generic one, with every unsaved change.
    pub fn looks(&self) -> &Arc<Looks> {
        &self.draft.as_ref().map_or(&self.loaded, |draft| &draft.loaded).looks
    }

    /// The move or version `id` of the fighter, with every unsaved change.
    pub fn sheet(&self, id: &str) -> Option<MoveSheet> {
        self.sheet_with(self.draft.as_ref(), id)
    }

    fn sheet_with(&self, draft: Option<&Draft>, id: &str) -> Option<MoveSheet> {
        let paths = [Library::moves_path(&self.fighter), Library::SHARED_MOVES_PATH.into()];
        let files = paths.into_iter().filter_map(|path| {
            let document = match draft {
                Some(draft) if draft.step.file == path => &draft.document,
                _ => &self.open.get(&path)?.edited,
            };
            Some((path, document.clone()))
        });
        let (fighter, table) =
            draft.map_or(&self.loaded, |draft| &draft.loaded).library.roster().next()?;
        MoveSheet::new(fighter.clone(), table.clone(), files.collect(), id, self.splits)
    }

    /// Shows a change to the move `id`, in place of any that was being shown. If it is refused, that one
    /// stays. Returns the part that it adds, if it does.
    ///
    /// A drag is many previews, each from where the drag began, and then one [`Editor::commit`].
    pub fn preview(&mut self, id: &str, change: &Change) -> Result<Option<Part>, EditError> {
        let sheet = self.sheet_with(None, id);
        let sheet =
            sheet.ok_or_else(|| EditError::Impossible(format!("there is no move `{id}`")))?;
        let changed = match change {
            Change::Move(change) => sheet.apply(change)?,
            Change::Pose(change) => {
                let path = look_path(&self.fighter);
                let mut changed = Changed::of(&path, &self.open[&path].edited);
                let own = self.base.get(GENERIC_LOOK_PATH).map(Source::text);
                let generic = own.into_iter().chain([BUILT_IN_GENERIC_LOOK]);
                let generic = generic.filter_map(|text| Document::parse(text.into()).ok());
                change.apply(&mut changed, [id, sheet.key()], generic)?;
                changed
            }
        };
        let Changed { file, document, chosen } = changed;
        let before = self.open[&file].edited.text();
        if document.text() == before {
            self.draft = None;
            return Ok(chosen);
        }
        let files = self.files_with(&file, document.text());
        let mut loaded = self.loaded.clone();
        match change {
            Change::Move(_) => loaded.library = load_moves(&files, &self.fighter)?,
            Change::Pose(_) => loaded.looks = load_looks(&files, &self.fighter)?,
        }
        let step = Step {
            before: before.into(),
            after: document.text().into(),
            file,
            fighter: self.fighter.clone(),
            move_id: Some(id.into()),
        };
        self.draft = Some(Draft { step, document: Rc::new(document), loaded });
        Ok(chosen)
    }

    /// The first line of the file that the change being shown makes different, with its place.
    pub fn previewed_line(&self) -> Option<String> {
        let Step { file, before, after, .. } = &self.draft.as_ref()?.step;
        Some(changed_line(file, before, after))
    }

    /// A warning of the loader's that the change being shown brings, such as that it does nothing.
    pub fn previewed_warning(&self) -> Option<String> {
        // A warning's line moves when a key is added above it.
        let without_place = |warning: &Problem| {
            let summary = warning.summary();
            summary.split_once(": ").map_or(summary.clone(), |(_, rest)| rest.into())
        };
        let mut old: Vec<String> =
            self.loaded.library.warnings().iter().map(without_place).collect();
        let mut new = self.draft.as_ref()?.loaded.library.warnings().iter().map(without_place);
        new.find(|warning| {
            let known = old.iter().position(|known| known == warning);
            known.map(|index| old.swap_remove(index)).is_none()
        })
    }

    /// Makes the change that is being shown one step of the history. Returns whether there was one.
    pub fn commit(&mut self) -> Result<bool, EditError> {
        let Some(Draft { step, document, loaded }) = self.draft.take() else { return Ok(false) };
        if step.file == Library::SHARED_MOVES_PATH {
            check(&self.files_with(&step.file, &step.after), &step.file)?;
        }
        self.set_edited(&step.file, document);
        self.loaded = loaded;
        self.redo.clear();
        self.undo.push(step);
        if self.undo.len() > MAX_UNDO_STEPS {
            self.undo.remove(0);
        }
        Ok(true)
    }

    /// Drops the change that is being shown.
    pub fn cancel(&mut self) {
        self.draft = None;
    }

    /// Previews a change, and commits it.
    pub fn apply(&mut self, id: &str, change: &Change) -> Result<Option<Part>, EditError> {
        self.draft = None;
        let chosen = self.preview(id, change)?;
        self.commit()?;
        Ok(chosen)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes back the last step, if there is one. The file on disk changes only at the next save.
    pub fn undo(&mut self) -> Result<Option<Undone>, EditError> {
        let Some(step) = self.undo.last().cloned() else { return Ok(None) };
        let undone = self.replay(&step, &step.after, &step.before)?;
        self.redo.extend(self.undo.pop());
        Ok(Some(undone))
    }

    /// Makes the last step that was undone again, if there is one.
    pub fn redo(&mut self) -> Result<Option<Undone>, EditError> {
        let Some(step) = self.redo.last().cloned() else { return Ok(None) };
        let undone = self.replay(&step, &step.before, &step.after)?;
        self.undo.extend(self.redo.pop());
        Ok(Some(undone))
    }

    /// Makes the change that leads `from` one text `to` another, in the file as it is now.
    fn replay(&mut self, step: &Step, from: &str, to: &str) -> Result<Undone, EditError> {
        self.draft = None;
        let [from, to] = [parse(&step.file, from.into())?, parse(&step.file, to.into())?];
        let old = &self.open[&step.file].edited;
        let merged = merge(&from, &to, old, Winner::Theirs)?;
        let line = changed_line(&step.file, old.text(), merged.document.text());
        self.loaded = load(&self.files_with(&step.file, merged.document.text()), &step.fighter)?;
        self.fighter.clone_from(&step.fighter);
        self.set_edited(&step.file, Rc::new(merged.document));
        self.open_fighters_files()?;
        Ok(Undone { move_id: step.move_id.clone(), is_partial: !merged.clashes.is_empty(), line })
    }

    fn set_edited(&mut self, path: &str, document: Rc<Document>) {
        if let Some(file) = self.open.get_mut(path) {
            file.edited = document;
        }
    }

    /// The paths of the files that have unsaved changes.
    pub fn unsaved(&self) -> Vec<&str> {
        let drafted = self.draft.as_ref().map(|draft| &draft.step.file);
        let unsaved =
            self.open.iter().filter(|&(path, file)| file.is_edited() || drafted == Some(path));
        unsaved.map(|(path, _)| path.as_str()).collect()
    }

    /// Whether the frame data or the animation of the fighter's move `key` has unsaved changes.
    pub fn is_unsaved(&self, key: &str) -> bool {
        let entry = path!["moves", key];
        let own = [Library::moves_path(&self.fighter), look_path(&self.fighter)];
        let paths = own.iter().map(String::as_str).chain([Library::SHARED_MOVES_PATH]);
        let mut files = paths.filter_map(|path| self.open.get(path));
        files.any(|file| file.saved.get(&entry) != file.edited.get(&entry))
    }

    /// Every file, with the unsaved changes.
    pub fn files(&self) -> Files {
        overlaid(&self.base, &self.open)
    }

    fn files_with(&self, path: &str, text: &str) -> Files {
        self.files().overlaid(&Files::from_texts([(path, text)]))
    }
}

/// Such as `fighters/ember/moves.toml:31: hitbox = [30, 99, 108, 150]`.
fn changed_line(file: &str, before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|text| Source::new(file, text));
    let [old, new] = [&before, &after].map(|source| source.text().lines().collect::<Vec<_>>());
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let (lines, verb) = if new.len() < old.len() { (&old, "removed ") } else { (&new, "") };
    let differing = lines.iter().enumerate().skip(same);
    let found =
        differing.map(|(index, line)| (index + 1, line.trim())).find(|(_, line)| !line.is_empty());
    let Some((number, line)) = found else { return format!("{file} is as it was") };
    hindsight_data::printable(&format!("{file}:{number}: {verb}{line}"))
}

pub(crate) fn overlaid(base: &Files, open: &BTreeMap<String, OpenFile>) -> Files {
    // A fighter with no look has an open file that is empty, and that stands for none.
    let written = open
        .iter()
        .filter(|(path, file)| !file.edited.text().is_empty() || base.get(path).is_some());
    base.overlaid(&Files::from_texts(
        written.map(|(path, file)| (path.as_str(), file.edited.text())),
    ))
}

pub(crate) fn parse(path: &str, text: String) -> Result<Document, EditError> {
    Document::parse(text).map_err(|why| EditError::CannotMerge {
        cause: hindsight_data::printable(&format!("{path} is not valid TOML, at {why}")),
    })
}
