//! Loads the game's data again whenever a designer saves a file.
//!
//! The folder is read again a few times a second, off the main thread. That is a few dozen small
//! files, and unlike a file system's change notifications it works the same for every
//! editor's way of saving, on network drives, and when the folder itself is replaced.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use hindsight_data::{DataSource, Files, Library, Problems};

use crate::patch_notes;

/// A save shows after two readings, so within about a quarter of a second.
const POLL_INTERVAL: Duration = Duration::from_millis(120);

/// What a save led to.
#[derive(Debug)]
pub enum Edit {
    /// New data, and what changed in it.
    Applied {
        /// The data to go on with.
        library: Arc<Library>,
        /// A line for each change. Never empty.
        notes: Vec<String>,
    },
    /// The files have errors. The last good data stays.
    Broken(Problems),
}

/// Watches a data folder until it is dropped.
#[derive(Debug)]
pub struct Watcher {
    folder: PathBuf,
    edits: Receiver<Edit>,
    /// Nothing is sent on it. Dropping it wakes the thread, and ends it.
    _stop_on_drop: Sender<()>,
}

impl Watcher {
    /// Starts to watch `source` for changes from `current`. With no folder there is nothing to watch.
    pub fn start(source: &DataSource, current: Arc<Library>) -> Option<Watcher> {
        let folder = source.folder()?.to_owned();
        let source = source.clone();
        let (report, edits) = channel();
        let (_stop_on_drop, stop) = channel();
        std::thread::spawn(move || {
            let mut poller = Poller::new(current);
            while stop.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if let Some(edit) = poller.poll(source.files()) {
                    // This fails only if the watcher has been dropped, which ends the loop.
                    let _ = report.send(edit);
                }
            }
        });
        Some(Watcher { folder, edits, _stop_on_drop })
    }

    /// The folder that it watches.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The next edit, if there has been one. Never waits.
    pub fn poll(&self) -> Option<Edit> {
        self.edits.try_recv().ok()
    }
}

/// The folder as it was read at one time.
type Reading = Result<Files, Problems>;

/// Turns a series of readings into one edit for each save.
struct Poller {
    /// Without the installed fighters, which are not in the folder.
    last_good: Arc<Library>,
    installed_folder: Option<PathBuf>,
    /// The reading that the last edit was made from.
    reported: Reading,
    /// The reading before this one.
    previous: Reading,
}

impl Poller {
    fn new(current: Arc<Library>) -> Poller {
        let installed_folder = current.installed_folder().map(PathBuf::from);
        let last_good = Arc::new(current.without_installed());
        let reading = Ok(last_good.files().clone());
        Poller { last_good, installed_folder, reported: reading.clone(), previous: reading }
    }

    fn poll(&mut self, reading: Reading) -> Option<Edit> {
        // In the middle of a save a file is empty, half written or gone, so a reading counts only
        // when the next one agrees with it.
        let is_steady = reading == self.previous;
        self.previous = reading.clone();
        if !is_steady || reading == self.reported {
            return None;
        }
        self.reported = reading.clone();
        Some(match reading.and_then(Library::load_all) {
            Ok(library) => {
                let notes = describe(&self.last_good, &library);
                self.last_good = Arc::new(library);
                let library = match &self.installed_folder {
                    Some(folder) => Arc::new(self.last_good.with_installed(folder)),
                    None => self.last_good.clone(),
                };
                Edit::Applied { library, notes }
            }
            Err(problems) => Edit::Broken(problems),
        })
    }
}

/// The patch notes, or the files that changed if play is the same, as after an edit to a look.
fn describe(old: &Library, new: &Library) -> Vec<String> {
    let mut notes = patch_notes(old, new);
    if notes.is_empty() {
        for (path, file) in new.files().iter() {
            if old.files().get(path) != Some(file) {
                notes.push(format!("Reloaded {}", hindsight_data::printable(path)));
            }
        }
    }
    if notes.is_empty() {
        notes.push("The data loads again, and plays as it did".to_owned());
    }
    notes
}

#[cfg(test)]
mod tests {
    use hindsight_data::{Pack, SameId, install, shipped};

    use super::*;

    fn with_ember(edit: impl Fn(&str) -> String) -> Reading {
        let files = shipped().files().clone();
        let path = Library::moves_path("ember");
        let text = edit(files.get(&path).unwrap().text());
        Ok(files.overlaid(&Files::from_texts([(&*path, &*text)])))
    }

    #[test]
    fn a_half_written_file_is_never_applied_or_reported() {
        let mut poller = Poller::new(shipped());
        let saved = with_ember(|text| {
            text.replacen("startup = 4\nactive = 3", "startup = 5\nactive = 3", 1)
        });
        assert!(poller.poll(with_ember(|_| String::new())).is_none());
        assert!(poller.poll(with_ember(|text| text[..700].into())).is_none());
        assert!(poller.poll(saved.clone()).is_none());
        let Some(Edit::Applied { notes, .. }) = poller.poll(saved.clone()) else { panic!() };
        assert_eq!(notes, ["Ember: Jab: startup 4 → 5, on block -1"]);
        assert!(poller.poll(saved).is_none());
    }

    #[test]
    fn an_installed_fighter_is_no_edit_and_outlasts_one() {
        let folder = tempfile::TempDir::new().unwrap();
        let pack = Pack::of_fighter(shipped().files(), "gale").unwrap().renamed("frost").unwrap();
        install(&pack, &shipped(), folder.path(), SameId::KeepBoth).unwrap();
        let mut poller = Poller::new(Arc::new(shipped().with_installed(folder.path())));
        assert!((0..2).all(|_| poller.poll(Ok(shipped().files().clone())).is_none()));

        let saved = with_ember(|text| text.replacen("health = 10000", "health = 9000", 1));
        let edit = (0..2).find_map(|_| poller.poll(saved.clone()));
        let Some(Edit::Applied { library, notes }) = edit else { panic!() };
        assert_eq!(notes, ["Ember: health 10000 → 9000"]);
        assert!(library.fighter("frost").is_ok());
    }

    #[test]
    fn a_broken_file_is_reported_once_and_its_repair_is_noticed() {
        let mut poller = Poller::new(shipped());
        let broken = with_ember(|text| text.replacen("hitstun = 14", "hitsun = 14", 1));
        let edits: Vec<_> = (0..4).filter_map(|_| poller.poll(broken.clone())).collect();
        assert!(
            matches!(&edits[..], [Edit::Broken(found)] if found.summary().contains("`hitstun`"))
        );
        let edits: Vec<_> = (0..4).filter_map(|_| poller.poll(with_ember(str::to_owned))).collect();
        assert!(matches!(edits[..], [Edit::Applied { .. }]));
    }
}
