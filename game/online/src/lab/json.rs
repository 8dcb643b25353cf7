//! Reads the lab's JSON files, each of which names its kind and its format.

use std::io::{self, Read};
use std::path::Path;

use hindsight_data::clean_line;
use serde::{Deserialize, de::DeserializeOwned};

const MAX_DETAIL_CHARS: usize = 200;

/// One kind of file.
pub(crate) struct Format {
    /// The value of its `kind`.
    pub(crate) kind: &'static str,
    /// The highest `format` that can be read.
    pub(crate) newest: u32,
    pub(crate) max_bytes: u64,
    /// What to say of any other file.
    pub(crate) mismatch: &'static str,
}

/// Enough to know a file's kind and version, whatever else it holds.
#[derive(Deserialize)]
struct Label {
    format: u32,
    kind: String,
}

impl Format {
    /// The file's bytes, but only just more than the limit.
    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(self.max_bytes + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The contents, or why not, as the end of a sentence about the file.
    pub(crate) fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, String> {
        if bytes.len() as u64 > self.max_bytes {
            return Err(format!(
                "{}, or is larger than {} MB",
                self.mismatch,
                self.max_bytes >> 20
            ));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |error: serde_json::Error| {
            format!("it is damaged ({})", clean_line(&error.to_string(), MAX_DETAIL_CHARS))
        };
        match serde_json::from_slice(bytes) {
            Ok(Label { kind, format }) if kind == self.kind && format > self.newest => {
                Err(format!(
                    "its format, {format}, is from a newer Hindsight; this one reads {}",
                    self.newest
                ))
            }
            Ok(Label { kind, .. }) if kind == self.kind => {
                serde_json::from_slice(bytes).map_err(damaged)
            }
            Err(error) if error.is_eof() && !bytes.is_empty() => Err(damaged(error)),
            // It names its kind, so it is most likely ours with a slip in it.
            Err(error) if String::from_utf8_lossy(bytes).contains(self.kind) => Err(damaged(error)),
            _ => Err(self.mismatch.into()),
        }
    }
}
