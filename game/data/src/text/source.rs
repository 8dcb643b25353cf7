//! The text of one file, however an editor saved it.

use std::cell::LazyCell;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::Problem;

/// A file's name and its text, with plain line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = 1024 * 1024;

    /// Text that is already decoded. `name` is what messages call it.
    pub fn new(name: &str, text: &str) -> Source {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Source { name: name.into(), text: text.into() }
    }

    /// Reads a file in UTF-8 or UTF-16, with or without a byte-order mark.
    pub fn read(path: &Path) -> Result<Source, Problem> {
        let name = path.display().to_string();
        let failed = |cause: String| Problem::in_file(&name, format!("cannot be read: {cause}"));
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(|error| failed(error.to_string()))?.is_file() {
            return Err(failed("it is not a plain file".into()));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(Source::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| failed(error.to_string()))?;
        Source::decode(&name, &bytes)
    }

    /// Decodes the bytes of a file, as [`Source::read`] does.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Source, Problem> {
        if bytes.len() > Source::MAX_BYTES {
            return Err(Problem::in_file(name, "is larger than the limit of 1 MiB"));
        }
        // TOML starts with ASCII, so a zero in the first two bytes means UTF-16, even with no
        // byte-order mark.
        let text = match bytes {
            [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
            _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
                let valid = &bytes[..error.valid_up_to()];
                let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
                format!("is not UTF-8 text, from line {line}; save it as UTF-8")
            }),
        };
        text.map(|text| Source::new(name, &text)).map_err(|cause| Problem::in_file(name, cause))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with no byte-order mark, and `\n` at the end of each line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A problem with the value at `keys`, such as `["moves", "jab", "startup"]`; a number picks an
    /// element of an array. It points at as much of that path as the file has.
    pub fn problem(&self, keys: &[&str], message: impl Into<String>) -> Problem {
        Problem::at(self, span_of(&self.document(), keys), message)
    }

    /// The same, for a message whose hint follows a semicolon.
    pub(crate) fn problem_with_hint(&self, keys: &[&str], message: &str) -> Problem {
        Problem::at_with_hint(self, span_of(&self.document(), keys), message)
    }

    /// The same for many problems: it parses the file only once, and only if it is called.
    pub(crate) fn problem_maker(&self) -> impl Fn(&[&str], &str) -> Problem {
        let root = LazyCell::new(|| self.document());
        move |keys, message| Problem::at_with_hint(self, span_of(&root, keys), message)
    }

    fn document(&self) -> DeValue<'_> {
        DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner())
    }
}

fn span_of(root: &DeValue, keys: &[&str]) -> Range<usize> {
    let mut value = root;
    let mut span = 0..0;
    for key in keys {
        let found = match value {
            DeValue::Table(table) => {
                table.get_key_value(*key).map(|(key, value)| (key.span(), value))
            }
            _ => {
                let element = key.parse::<usize>().ok().and_then(|index| value.get(index));
                element.map(|element| (element.span(), element))
            }
        };
        let Some((found_span, found)) = found else { break };
        span = found_span;
        value = found.get_ref();
    }
    span
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if rest.is_empty() => Ok(text),
        _ => Err("is damaged UTF-16 text; save it as UTF-8".to_owned()),
    }
}
