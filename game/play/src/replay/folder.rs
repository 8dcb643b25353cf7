//! The folder of replays: what new files are called, and listing it without reading them through.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::chunk::{ChunkKind, ChunkReader, OVERHEAD_BYTES};
use super::{Header, RecordedResult, ReplayError};

/// What a replay's file name ends in.
pub const EXTENSION: &str = "hsreplay";

/// How much of each player's name goes into a file's name, which file systems limit to 255 bytes.
const MAX_CHARS_IN_FILE_NAME: usize = 20;
/// Matches that begin in one second with the same players are numbered. The lab makes very many.
const MAX_NAME_SUFFIX: u32 = 10_000;
/// Enough for the header of all but a fighter with very many, very long move ids.
const USUAL_HEADER_BYTES: u64 = 2048;

/// Makes a new file for a match, such as `2026-03-14_21-05-33_Ada_vs_Bo.hsreplay`. It never replaces one.
pub(super) fn create(folder: &Path, header: &Header) -> io::Result<(PathBuf, File)> {
    let folder = std::path::absolute(folder)?;
    fs::create_dir_all(&folder)?;
    let [p1, p2] = header.players.each_ref().map(|player| file_safe(&player.name));
    let stem = format!("{}_{p1}_vs_{p2}", header.local_time("%Y-%m-%d_%H-%M-%S"));
    for number in 1..=MAX_NAME_SUFFIX {
        let name = if number == 1 {
            format!("{stem}.{EXTENSION}")
        } else {
            format!("{stem}_{number}.{EXTENSION}")
        };
        let path = folder.join(name);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            opened => return Ok((path, opened?)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// Keeps only letters and digits, which mean nothing to any file system or shell.
fn file_safe(name: &str) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "player".to_owned()
    } else {
        words.join("-").chars().take(MAX_CHARS_IN_FILE_NAME).collect()
    }
}

/// Opens a file to read. A pipe or a device could make the reader wait for ever, so it is refused.
pub(super) fn open(path: &Path) -> Result<File, ReplayError> {
    if !fs::metadata(path)?.is_file() {
        return Err(ReplayError::NotAReplay);
    }
    Ok(File::open(path)?)
}

/// A replay's header and result, which can be read without the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// Who played, and when.
    pub header: Header,
    /// How it ended. There is none if the file was cut short.
    pub verdict: Option<RecordedResult>,
}

impl Summary {
    /// Reads only the first and last few bytes of a replay, however long it is.
    pub fn read(path: &Path) -> Result<Summary, ReplayError> {
        let mut file = open(path)?;
        let header = read_header(&file)?;
        Ok(Summary { header, verdict: read_result(&mut file) })
    }

    /// The result in words.
    pub fn result(&self) -> String {
        match self.verdict {
            Some(result) => result.describe(&self.header),
            None => "cut short".to_owned(),
        }
    }
}

fn read_header(file: &File) -> Result<Header, ReplayError> {
    let mut bytes = Vec::new();
    file.take(USUAL_HEADER_BYTES).read_to_end(&mut bytes)?;
    match Header::read(&mut ChunkReader::new(&bytes)?) {
        Err(ReplayError::Unplayable) => {}
        other => return other,
    }
    // The header may be longer than usual, so try again with the most that it can be.
    let longest = ChunkKind::HEADER.limit() + OVERHEAD_BYTES;
    file.take(longest as u64).read_to_end(&mut bytes)?;
    Header::read(&mut ChunkReader::new(&bytes)?)
}

fn read_result(file: &mut File) -> Option<RecordedResult> {
    let mut tail = [0; ChunkReader::tail_bytes(RecordedResult::BYTES)];
    file.seek(SeekFrom::End(-(tail.len() as i64))).ok()?;
    file.read_exact(&mut tail).ok()?;
    let bytes = ChunkReader::from_tail(&tail)?.read_content(ChunkKind::RESULT)?;
    RecordedResult::decode(&bytes)
}

/// A file in the folder of replays.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The file's path.
    pub path: PathBuf,
    /// What it holds, or why it cannot be read.
    pub summary: Result<Summary, ReplayError>,
}

/// The replays in `folder`, newest first, and then those that cannot be read. A missing folder has none.
pub fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let files = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        files => files?,
    };
    let mut entries = Vec::new();
    for file in files.flatten() {
        let path = file.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) {
            entries.push(Entry { summary: Summary::read(&path), path });
        }
    }
    entries.sort_by_cached_key(|entry| {
        let started = entry.summary.as_ref().ok().map(|summary| summary.header.started_ms);
        Reverse((started, entry.path.clone()))
    });
    Ok(entries)
}
