//! Reads a data file with its encoding and line ends, so that it can be written back the same.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hindsight_data::{Source, write_atomically};

use crate::EditError;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Encoding {
    units: Units,
    has_mark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Units {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { &format!("{BYTE_ORDER_MARK}{text}") } else { text };
        match self.units {
            Units::Utf8 => text.into(),
            Units::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Where the data file `path` is in `folder`, whose own names may be in any letter case.
pub(crate) fn locate(folder: &Path, path: &str) -> PathBuf {
    path.split('/').fold(folder.to_owned(), |parent, name| {
        let mut entries = parent.read_dir().into_iter().flatten().flatten();
        let found =
            entries.find(|entry| entry.file_name().to_string_lossy().to_lowercase() == name);
        found.map_or_else(|| parent.join(name), |entry| entry.path())
    })
}

/// The file's text with its own line ends, or `None` if there is no such file.
pub(crate) fn read(file: &Path) -> Result<Option<(String, Encoding)>, String> {
    if !file.exists() {
        return Ok(None);
    }
    // The loader refuses what is too large, damaged or not a plain file, and says why.
    let source = Source::read(file).map_err(|problem| problem.summary())?;
    let bytes = fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    // The encoding is the one in which the bytes say what the loader read.
    for units in [Units::Utf8, Units::Utf16Le, Units::Utf16Be] {
        let text = match units {
            Units::Utf8 => String::from_utf8_lossy(&bytes).into_owned(),
            Units::Utf16Le => utf16(u16::from_le_bytes),
            Units::Utf16Be => utf16(u16::from_be_bytes),
        };
        if Source::new("", &text).text() == source.text() {
            let encoding = Encoding { units, has_mark: text.starts_with(BYTE_ORDER_MARK) };
            return Ok(Some((text.trim_start_matches(BYTE_ORDER_MARK).into(), encoding)));
        }
    }
    Err(format!("{} is being written by another program", file.display()))
}

pub(crate) fn write(file: &Path, text: &str, encoding: Encoding) -> Result<(), EditError> {
    let failed = |cause| EditError::Write { path: file.into(), cause };
    let permissions = file.metadata().map(|found| found.permissions()).ok();
    // Replacing a file needs no permission of the file's own, so the system would not refuse.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(failed(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only")));
    }
    write_atomically(file, &encoding.encode(text)).map_err(failed)?;
    if let Some(permissions) = permissions {
        // The text is saved by now, and some file systems have no permissions to set.
        _ = fs::set_permissions(file, permissions);
    }
    Ok(())
}

/// `name` in `parent`, or the first of `name-2`, `name-3` and so on that is not there yet.
pub fn unused_folder(parent: &Path, name: &str) -> PathBuf {
    let mut folder = parent.join(name);
    let mut number = 1;
    while folder.symlink_metadata().is_ok() {
        number += 1;
        folder = parent.join(format!("{name}-{number}"));
    }
    folder
}
