//! TOML to typed values, reporting every error and not only the first.
//!
//! serde stops at the first error. So the bad entry is reported, taken out of the document,
//! and the rest is tried again.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Problem, Problems, Source, letter_case, suggest};

/// Each retry reads the whole document again. Some report nothing new, so they need their own limit.
const MAX_REMOVED_KEYS: usize = 4 * Problems::MAX;
/// The same for words in another letter case. No file has nearly so many different ones.
const MAX_RESPELT_WORDS: usize = 400;
/// Only the first syntax error on a line is reported, so more are looked at than are kept.
const MAX_SYNTAX_ERRORS: usize = 10 * Problems::MAX;

/// What a word processor puts in place of straight quotes.
const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
/// The no-break, narrow no-break and zero-width spaces, which come with text pasted from the web.
const SPECIAL_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{200b}'];

/// Reads `source` as a `T`, adding each error to `problems`.
///
/// The key `format` is checked against `newest_format` here, and `T` does not see it. When there
/// are errors, what could still be read is returned, so that the caller can check that too.
pub fn parse<T: DeserializeOwned>(
    source: &Source,
    newest_format: u32,
    problems: &mut Problems,
) -> Option<T> {
    parse_completed(source, newest_format, problems, |_| Ok(()))
}

/// What is wrong with a document, and where. What follows a semicolon in the message is the hint.
pub(crate) struct DocumentError {
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
}

/// As [`parse`], but `complete` first adds the keys that the file leaves to come from elsewhere.
pub(crate) fn parse_completed<T: DeserializeOwned>(
    source: &Source,
    newest_format: u32,
    problems: &mut Problems,
    complete: fn(&mut DeTable) -> Result<(), DocumentError>,
) -> Option<T> {
    let mut parsed = None;
    parse_with(source, newest_format, problems, &mut |mut document| {
        complete(document.get_mut())?;
        let value = T::deserialize(Deserializer::from(document)).map_err(|error| {
            DocumentError { span: error.span().unwrap_or(0..0), message: error.message().into() }
        })?;
        parsed = Some(value);
        Ok(())
    });
    parsed
}

/// Calls `deserialize` until it succeeds, or no entry can be taken out to help it. This is apart
/// from [`parse`] so that it is compiled once, and not for each kind of file.
fn parse_with(
    source: &Source,
    newest_format: u32,
    problems: &mut Problems,
    deserialize: &mut dyn FnMut(Spanned<DeTable>) -> Result<(), DocumentError>,
) {
    let (mut document, errors) = DeTable::parse_recoverable(source.text());
    if !errors.is_empty() {
        report_syntax(source, &errors, problems);
        return;
    }
    if let Err(problem) = take_format(source, document.get_mut(), newest_format) {
        problems.push(problem);
        return;
    }

    // Keys that were taken out, or misspelt. Reporting one as missing too would only be noise.
    let mut removed_keys: Vec<Entry> = Vec::new();
    let mut respelt_words = 0;
    while !problems.is_full() && removed_keys.len() < MAX_REMOVED_KEYS {
        let Err(DocumentError { span, message }) = deserialize(document.clone()) else { return };
        if respelt_words < MAX_RESPELT_WORDS
            && let Some((word, known)) = letter_case::misspelt_word(&message)
            && letter_case::respell(document.get_mut(), &span, word, known)
        {
            respelt_words += 1;
            continue;
        }
        let is_about_root = span == document.span();
        let removed = if is_about_root { None } else { remove(document.get_mut(), &span) };
        let key = removed.as_ref().map(|entry| entry.key.as_str());
        let (problem, intended_key) = explain(source, span, &message, key);
        match missing_key(&message) {
            Some(missing) => {
                if !removed_keys.iter().any(|entry| entry.key == missing) {
                    problems.push(problem);
                }
                // Their whole table has now been taken out, and the next may have the same keys.
                if let Some(table) = &removed {
                    removed_keys.retain(|entry| !entry.is_within(table));
                }
            }
            None => problems.push(problem),
        }
        let Some(removed) = removed else { return };
        removed_keys.extend(intended_key.map(|key| Entry { key, tables: removed.tables.clone() }));
        removed_keys.push(removed);
    }
}

/// Where an entry of a document is.
struct Entry {
    /// The keys of the tables around it, outermost first.
    tables: Vec<String>,
    key: String,
}

impl Entry {
    fn is_within(&self, table: &Entry) -> bool {
        self.tables.strip_prefix(&table.tables[..]).and_then(<[_]>::first) == Some(&table.key)
    }
}

/// How a file spells `variant`, which is a variant of an enum with no fields.
pub(crate) fn key_of(variant: &impl Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(key)) => key,
        _ => String::new(),
    }
}

/// The key that serde's `message` says is missing, if that is what it says.
fn missing_key(message: &str) -> Option<&str> {
    Some(message.strip_prefix("missing field `")?.trim_end_matches('`'))
}

fn report_syntax(source: &Source, errors: &[toml::de::Error], problems: &mut Problems) {
    let mut previous_line = None;
    for error in errors.iter().take(MAX_SYNTAX_ERRORS) {
        let span = error.span().unwrap_or(0..0);
        let mut problem = Problem::at(source, span.clone(), error.message());
        let line = problem.line();
        // Further errors on the same line are only consequences of the first.
        if line == previous_line {
            continue;
        }
        previous_line = line;
        let text = source.text().lines().nth(line.unwrap_or(1) - 1).unwrap_or_default();
        if let Some(space) = stray_space(source.text(), span.end) {
            problem = Problem::at(source, space, "this is a special space, such as a no-break one")
                .hint("retype it as an ordinary space");
        } else if text.contains(CURLY_QUOTES) {
            problem = problem.hint("use straight quotes: \"");
        }
        problems.push(problem);
    }
}

/// Finds a special space outside quotes and comments, on the line that has the offset `at`. The
/// parser takes one for part of a word, so its own message is about keys or missing quotes.
fn stray_space(text: &str, at: usize) -> Option<Range<usize>> {
    let start = text.get(..at)?.rfind('\n').map_or(0, |newline| newline + 1);
    let mut quote = None;
    for (offset, character) in text[start..].char_indices() {
        match (quote, character) {
            (_, '\n') | (None, '#') => break,
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, _) if SPECIAL_SPACES.contains(&character) => {
                return Some(start + offset..start + offset + character.len_utf8());
            }
            _ => {}
        }
    }
    None
}

/// Checks the key `format`, and takes it out of the document.
fn take_format(source: &Source, document: &mut DeTable, newest: u32) -> Result<(), Problem> {
    let Some(value) = document.get("format") else { return Ok(()) };
    let number = value.get_ref().as_integer().and_then(|number| number.as_str().parse().ok());
    match number {
        Some(format) if (1..=newest).contains(&format) => {
            document.remove("format");
            Ok(())
        }
        Some(format @ 1..) => {
            let message =
                format!("format {format} is from a newer Hindsight; this one reads {newest}");
            Err(Problem::at(source, value.span(), message).hint("update the game"))
        }
        _ => Err(Problem::at(source, value.span(), "`format` must be a whole number from 1")),
    }
}

/// Rewords serde's message for a designer. For a misspelt word, also returns the one intended.
fn explain(
    source: &Source,
    span: Range<usize>,
    message: &str,
    key: Option<&str>,
) -> (Problem, Option<String>) {
    let noun = if message.starts_with("unknown field") {
        Some("key")
    } else if message.starts_with("unknown variant") {
        Some("value")
    } else {
        None
    };
    // Those two messages quote the unknown word, and then each word that is allowed.
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    if let (Some(noun), [word, known @ ..]) = (noun, &quoted[..]) {
        let hint = suggest(word, known.iter().copied());
        let suggested = hint.strip_prefix("did you mean `");
        let intended = suggested.map(|rest| rest.trim_end_matches("`?").to_owned());
        let problem = Problem::at(source, span, format!("unknown {noun} `{word}`")).hint(hint);
        return (problem, intended);
    }
    let mut message = message.replace("missing field", "missing key");
    if let Some(key) = key {
        message = format!("`{key}`: {message}");
    }
    (Problem::at_with_hint(source, span, &message), None)
}

/// Takes out the innermost entry that `span` points into.
fn remove(table: &mut DeTable, span: &Range<usize>) -> Option<Entry> {
    for (key, value) in table.iter_mut() {
        if let Some(mut entry) = remove_within(value, span) {
            entry.tables.insert(0, key.get_ref().to_string());
            return Some(entry);
        }
    }
    let contains_span = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let points_at = |value: &Spanned<DeValue>| {
        let mut items = value.get_ref().as_array().into_iter().flatten();
        contains_span(value.span()) || items.any(|item| contains_span(item.span()))
    };
    let (key, _) =
        table.iter().find(|(key, value)| contains_span(key.span()) || points_at(value))?;
    let key = key.get_ref().to_string();
    table.remove(key.as_str());
    Some(Entry { tables: Vec::new(), key })
}

fn remove_within(value: &mut Spanned<DeValue>, span: &Range<usize>) -> Option<Entry> {
    match value.get_mut() {
        DeValue::Table(table) => remove(table, span),
        DeValue::Array(items) => items.iter_mut().find_map(|item| remove_within(item, span)),
        _ => None,
    }
}
