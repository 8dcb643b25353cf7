//! Writes a log of any panic, and remembers that the player has yet to be told of it.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{env, process, thread};

/// The version of the log's layout.
const FORMAT: u32 = 1;
/// A thread that is started again and again must not fill the disk.
const MAX_LOGGED_PANICS: usize = 8;
/// In the folder of logs, this holds the name of a crash's log until a window has shown it.
const UNSEEN_FILE: &str = "last-crash";

static LOG: OnceLock<io::Result<PathBuf>> = OnceLock::new();
static PANICS: AtomicUsize = AtomicUsize::new(0);
static IS_SEEN: AtomicBool = AtomicBool::new(false);

/// From now on, a panic on any thread is also written to a log in `folder`. Call it once.
pub fn record_panics(folder: PathBuf) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        print(info);
        if PANICS.fetch_add(1, Ordering::Relaxed) >= MAX_LOGGED_PANICS {
            return;
        }
        let entry = describe(info);
        let mut is_first = false;
        let log = LOG.get_or_init(|| {
            is_first = true;
            create(&folder, &entry)
        });
        if !is_first && let Ok(path) = log {
            // The first panic is the one that matters, and it is there.
            _ = append(path, &entry);
        }
    }));
}

/// Where this process's log is, or why there is none, once it has panicked.
pub fn whereabouts() -> Option<String> {
    Some(match LOG.get()? {
        Ok(path) => where_to_find(path),
        Err(error) => format!("No log of it could be written: {error}."),
    })
}

/// The player has read [`whereabouts`], and need not be told again.
pub fn mark_seen() {
    IS_SEEN.store(true, Ordering::Relaxed);
    if let Some(Ok(path)) = LOG.get() {
        _ = fs::remove_file(path.with_file_name(UNSEEN_FILE));
    }
}

/// Whether [`mark_seen`] has been called.
pub fn is_seen() -> bool {
    IS_SEEN.load(Ordering::Relaxed)
}

/// Where the log of an earlier run is, if its player may not have been told. Each is given once.
pub fn take_from_earlier_run(folder: &Path) -> Option<String> {
    let unseen = folder.join(UNSEEN_FILE);
    let name = fs::read_to_string(&unseen).ok()?;
    _ = fs::remove_file(unseen);
    let path = folder.join(Path::new(&name).file_name()?);
    path.is_file().then(|| where_to_find(&path))
}

fn where_to_find(log: &Path) -> String {
    format!("Please report it, with this log: {}", log.display())
}

/// The command line is left out, since it may hold a password or a friend's address.
fn create(folder: &Path, entry: &str) -> io::Result<PathBuf> {
    let now = jiff::Timestamp::now();
    let name = format!("crash-{}-{}.txt", now.strftime("%Y-%m-%d-%H%M%S"), process::id());
    let heading = format!(
        "Hindsight crash log, format {FORMAT}\nversion: {}\nsystem: {} {}\ntime: {now:.0}\n",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
    );
    let path = folder.join(&name);
    hindsight_data::write_atomically(&path, (heading + entry).as_bytes())
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", folder.display())))?;
    _ = fs::write(folder.join(UNSEEN_FILE), name);
    Ok(path)
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(entry.as_bytes())
}

fn describe(info: &PanicHookInfo) -> String {
    let thread = thread::current();
    let name = thread.name().unwrap_or("unnamed");
    format!("\nthread '{name}' {info}\n{}", Backtrace::force_capture())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_run_is_told_of_a_log_once() {
        let folder = tempfile::tempdir().unwrap();
        let log = create(folder.path(), "what happened").unwrap();
        assert!(take_from_earlier_run(folder.path()).unwrap().ends_with(log.to_str().unwrap()));
        assert_eq!(take_from_earlier_run(folder.path()), None);
    }

    #[test]
    fn a_log_that_has_been_deleted_is_not_mentioned() {
        let folder = tempfile::tempdir().unwrap();
        fs::remove_file(create(folder.path(), "what happened").unwrap()).unwrap();
        assert_eq!(take_from_earlier_run(folder.path()), None);
    }
}
