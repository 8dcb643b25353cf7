//! Reads and writes the settings file, and never destroys one that it cannot understand.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use hindsight_data::{Problems, Source, parse, write_atomically};
use toml::{Table, Value};

use crate::Settings;

const FORMAT: u32 = 1;
/// How many damaged files are kept before a damaged one is left where it is.
const MAX_SET_ASIDE: u32 = 1000;
const PREAMBLE: &str =
    "# Hindsight's settings. The game rewrites this file when one of them changes.";

/// The settings file.
pub struct Store {
    path: PathBuf,
    /// The settings as they were last read or saved; nothing if the file must be left alone.
    saved: Option<Settings>,
}

/// A file that could be read, at least in part.
struct SettingsFile {
    settings: Settings,
    /// All that it holds, understood or not.
    table: Table,
    warning: Option<String>,
}

enum ReadError {
    /// It cannot be read, or is from a later release: either way it may be perfectly good.
    LeaveAlone(String),
    Damaged(String),
}

impl Store {
    /// The settings in the file at `path`, or the defaults; and anything that the player should be told.
    pub fn open(path: PathBuf) -> (Store, Settings, Option<String>) {
        let (settings, message, may_write) = match read(&path) {
            Ok(file) => (file.settings, file.warning, true),
            Err(ReadError::LeaveAlone(why)) => (Settings::default(), Some(left_alone(&why)), false),
            Err(ReadError::Damaged(why)) => match set_aside(&path) {
                Some(name) => {
                    let message = format!(
                        "Your settings could not be read, so the file was kept as {name} and the \
                         defaults are in use. {why}"
                    );
                    (Settings::default(), Some(message), true)
                }
                None => (Settings::default(), Some(left_alone(&why)), false),
            },
        };
        (Store { path, saved: may_write.then(|| settings.clone()) }, settings, message)
    }

    /// The settings in the file at `path`, without touching it or complaining.
    pub fn peek(path: &Path) -> Settings {
        read(path).map(|file| file.settings).unwrap_or_default()
    }

    /// Writes those of `settings` that have changed. The rest of the file keeps its values, so
    /// another window's changes and unknown keys survive. The error is a sentence for the player.
    pub fn save(&mut self, settings: &Settings) -> Result<(), String> {
        let Some(saved) = self.saved.as_mut().filter(|saved| *saved != settings) else {
            return Ok(());
        };
        let failure = |why: &dyn Display| {
            format!("Your settings could not be saved to {}: {why}", self.path.display())
        };
        let mut table = match read(&self.path) {
            Ok(file) => file.table,
            Err(ReadError::LeaveAlone(why) | ReadError::Damaged(why)) => return Err(failure(&why)),
        };
        table.remove("format");
        apply_changes(&mut table, &table_of(saved), &table_of(settings));
        let text = format!("{PREAMBLE}\nformat = {FORMAT}\n{table}");
        write_atomically(&self.path, text.as_bytes())
            .map_err(|error| failure(&format_args!("{error}.")))?;
        *saved = settings.clone();
        Ok(())
    }
}

fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings are plain tables")
}

/// Makes in `file` each change that leads from `old` to `new`.
fn apply_changes(file: &mut Table, old: &Table, new: &Table) {
    let empty = Table::new();
    let removed_keys = old.keys().filter(|key| !new.contains_key(*key));
    for key in new.keys().chain(removed_keys) {
        let (old_value, new_value) = (old.get(key), new.get(key));
        if old_value == new_value {
            continue;
        }
        if new_value.is_some_and(Value::is_table) {
            file.entry(key).or_insert_with(|| Table::new().into());
        }
        match (file.get_mut(key), new_value) {
            (Some(Value::Table(inner)), Some(Value::Table(_)) | None) => {
                let [old, new] = [old_value, new_value]
                    .map(|value| value.and_then(Value::as_table).unwrap_or(&empty));
                apply_changes(inner, old, new);
                if inner.is_empty() {
                    file.remove(key);
                }
            }
            (_, Some(new_value)) => _ = file.insert(key.clone(), new_value.clone()),
            (_, None) => _ = file.remove(key),
        }
    }
}

fn left_alone(why: &str) -> String {
    format!("The default settings are in use, and changes will not be saved. {why}")
}

fn read(path: &Path) -> Result<SettingsFile, ReadError> {
    if !path.exists() {
        let settings = Settings::default();
        // A new file lists every setting, for those who edit it by hand.
        return Ok(SettingsFile { table: table_of(&settings), settings, warning: None });
    }
    let shown = path.display();
    let is_readable = path.is_file() && fs::File::open(path).is_ok();
    if !is_readable {
        return Err(ReadError::LeaveAlone(format!("{shown} cannot be opened.")));
    }
    let source = Source::read(path).map_err(|problem| ReadError::Damaged(problem.summary()))?;
    let table: Table = source.text().parse().unwrap_or_default();
    let format = table.get("format").and_then(Value::as_integer);
    if format.is_some_and(|format| format > i64::from(FORMAT)) {
        return Err(ReadError::LeaveAlone(format!("{shown} is from a newer Hindsight.")));
    }
    let mut problems = Problems::default();
    let Some(mut settings) = parse::<Settings>(&source, FORMAT, &mut problems) else {
        return Err(ReadError::Damaged(problems.summary()));
    };
    let mut warnings = Vec::new();
    if !problems.is_empty() {
        warnings.push(format!("Part of your settings was passed over. {}", problems.summary()));
    }
    let repairs = settings.repair();
    if !repairs.is_empty() {
        warnings.push(format!("In {shown}, {}.", repairs.join("; ")));
    }
    let warning = (!warnings.is_empty()).then(|| warnings.join("\n"));
    Ok(SettingsFile { settings, table, warning })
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
