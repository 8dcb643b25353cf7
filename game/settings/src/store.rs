//! Reads and writes the settings file, and never destroys one that it cannot understand.

use std::fs;
use std::path::{Path, PathBuf};

use hindsight_data::{Problems, Source, parse, write_atomically};

use crate::Settings;

const FORMAT: u32 = 1;
/// How many damaged files are kept before a damaged one is left where it is.
const MAX_SET_ASIDE: u32 = 1000;
const PREAMBLE: &str =
    "# Hindsight's settings. The game rewrites this file when one of them changes.";

/// The settings file.
pub struct Store {
    path: PathBuf,
    /// What the file is known to say; nothing if it must be left alone.
    saved: Option<Settings>,
}

enum ReadError {
    /// It cannot be read, or is from a later release: either way it may be perfectly good.
    LeaveAlone(String),
    Damaged(String),
}

impl Store {
    /// The settings in the file at `path`, or the defaults; and anything that the player should be told.
    pub fn open(path: PathBuf) -> (Store, Settings, Option<String>) {
        let (settings, message, may_overwrite) = match read(&path) {
            Ok(mut settings) => {
                let repairs = settings.repair();
                let message = (!repairs.is_empty())
                    .then(|| format!("In {}, {}.", path.display(), repairs.join("; ")));
                (settings, message, true)
            }
            Err(ReadError::LeaveAlone(why)) => (Settings::default(), Some(left_alone(&why)), false),
            Err(ReadError::Damaged(why)) => match set_aside(&path) {
                Some(name) => {
                    let message = format!(
                        "Your settings could not be read, so the file was kept as {name} and the defaults are in use. {why}"
                    );
                    (Settings::default(), Some(message), true)
                }
                None => (Settings::default(), Some(left_alone(&why)), false),
            },
        };
        (Store { path, saved: may_overwrite.then(|| settings.clone()) }, settings, message)
    }

    /// The settings in the file at `path`, without touching it or complaining.
    pub fn peek(path: &Path) -> Settings {
        let mut settings = read(path).unwrap_or_default();
        settings.repair();
        settings
    }

    /// Writes `settings` if they have changed. The error is a sentence for the player.
    pub fn save(&mut self, settings: &Settings) -> Result<(), String> {
        let Some(saved) = self.saved.as_mut().filter(|saved| *saved != settings) else {
            return Ok(());
        };
        let body = toml::to_string(settings).expect("settings are plain tables");
        write_atomically(&self.path, format!("{PREAMBLE}\nformat = {FORMAT}\n{body}").as_bytes())
            .map_err(|error| {
            format!("Your settings could not be saved to {}: {error}.", self.path.display())
        })?;
        *saved = settings.clone();
        Ok(())
    }
}

fn left_alone(why: &str) -> String {
    format!("The default settings are in use, and changes will not be saved. {why}")
}

fn read(path: &Path) -> Result<Settings, ReadError> {
    if !path.exists() {
        return Ok(Settings::default());
    }
    let is_readable = path.is_file() && fs::File::open(path).is_ok();
    if !is_readable {
        return Err(ReadError::LeaveAlone(format!("{} cannot be opened.", path.display())));
    }
    let source = Source::read(path).map_err(|problem| ReadError::Damaged(problem.summary()))?;
    let format = source
        .text()
        .parse::<toml::Table>()
        .ok()
        .and_then(|table| table.get("format")?.as_integer());
    if format.is_some_and(|format| format > i64::from(FORMAT)) {
        return Err(ReadError::LeaveAlone(format!(
            "{} is from a newer Hindsight.",
            path.display()
        )));
    }
    let mut problems = Problems::default();
    let settings = parse(&source, FORMAT, &mut problems);
    settings
        .filter(|_| problems.error_count() == 0)
        .ok_or_else(|| ReadError::Damaged(problems.summary()))
}

/// Renames the file to a name that is free, and gives that name.
fn set_aside(path: &Path) -> Option<String> {
    let numbered = (2..MAX_SET_ASIDE).map(|number| format!("settings.damaged-{number}.toml"));
    let name = ["settings.damaged.toml".into()]
        .into_iter()
        .chain(numbered)
        .find(|name| !path.with_file_name(name).exists())?;
    fs::rename(path, path.with_file_name(&name)).ok().map(|()| name)
}
