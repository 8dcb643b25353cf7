//! TOML to typed values, reporting every error and not only the first.
//!
//! serde stops at the first error. So the entry at fault is reported, taken out of the document,
//! and the rest is tried again.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Problem, Problems, Source, suggest};

/// Reads `source` as a `T`, adding each error to `problems`.
///
/// The key `format` is checked against `newest_format` here, and `T` does not see it. When there
/// are errors, what could still be read is returned, so that the caller can check that too.
pub fn parse<T: DeserializeOwned>(
    source: &Source,
    newest_format: u32,
    problems: &mut Problems,
) -> Option<T> {
    let (mut document, errors) = DeTable::parse_recoverable(source.text());
    if !errors.is_empty() {
        report_syntax(source, &errors, problems);
        return None;
    }
    if let Err(problem) = take_format(source, document.get_mut(), newest_format) {
        problems.push(problem);
        return None;
    }

    let mut blamed: Vec<String> = Vec::new();
    while !problems.is_full() && blamed.len() < 4 * Problems::MAX {
        let error = match T::deserialize(Deserializer::from(document.clone())) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let span = error.span().unwrap_or(0..0);
        let missing =
            error.message().strip_prefix("missing field `").map(|s| s.trim_end_matches('`'));
        let at_root = span == document.span();
        let removed = if at_root { None } else { remove(document.get_mut(), &span) };
        let (problem, meant) = explain(source, span, error.message(), removed.as_deref());
        // A key that was just taken out, or misspelt, is not also missing.
        if !missing.is_some_and(|key| blamed.iter().any(|blamed| blamed == key)) {
            problems.push(problem);
        }
        if missing.is_some() {
            blamed.clear();
        }
        blamed.push(removed?);
        blamed.extend(meant);
    }
    None
}

fn report_syntax(source: &Source, errors: &[toml::de::Error], problems: &mut Problems) {
    let mut last_line = None;
    for error in errors.iter().take(10 * Problems::MAX) {
        let span = error.span().unwrap_or(0..0);
        let mut problem = Problem::at(source, span, error.message());
        let line = problem.line();
        let text = source.text().lines().nth(line.unwrap_or(1) - 1).unwrap_or_default();
        if text.contains(['“', '”', '‘', '’']) {
            problem = problem.hint("use straight quotes: \"");
        } else if text.contains(['\u{a0}', '\u{202f}', '\u{200b}']) {
            problem = problem.hint("this line has a special space; retype it");
        }
        // What follows an error on its own line is only the parser losing its way.
        if std::mem::replace(&mut last_line, line) != line {
            problems.push(problem);
        }
    }
}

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

/// Words serde's message for a designer. Also returns the key that a misspelt one stood for.
fn explain(
    source: &Source,
    span: Range<usize>,
    message: &str,
    key: Option<&str>,
) -> (Problem, Option<String>) {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let unknown = [("unknown field", "key"), ("unknown variant", "value")]
        .into_iter()
        .find_map(|(start, noun)| message.starts_with(start).then_some(noun));
    if let (Some(noun), [word, known @ ..]) = (unknown, &quoted[..]) {
        let hint = suggest(word, known.iter().copied());
        let meant =
            hint.strip_prefix("did you mean `").map(|s| s.trim_end_matches("`?").to_owned());
        return (Problem::at(source, span, format!("unknown {noun} `{word}`")).hint(hint), meant);
    }
    let message = message.replace("missing field", "missing key");
    let message = key.map_or_else(|| message.clone(), |key| format!("`{key}`: {message}"));
    (Problem::advice(source, span, &message), None)
}

/// Takes out the innermost entry that `span` points into. Returns its key.
fn remove(table: &mut DeTable, span: &Range<usize>) -> Option<String> {
    if let Some(key) = table.iter_mut().find_map(|(_, value)| remove_within(value, span)) {
        return Some(key);
    }
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let points_at = |value: &Spanned<DeValue>| {
        let mut items = value.get_ref().as_array().into_iter().flatten();
        holds(value.span()) || items.any(|item| holds(item.span()))
    };
    let (key, _) = table.iter().find(|(key, value)| holds(key.span()) || points_at(value))?;
    let key = key.get_ref().to_string();
    table.remove(key.as_str());
    Some(key)
}

fn remove_within(value: &mut Spanned<DeValue>, span: &Range<usize>) -> Option<String> {
    match value.get_mut() {
        DeValue::Table(table) => remove(table, span),
        DeValue::Array(items) => items.iter_mut().find_map(|item| remove_within(item, span)),
        _ => None,
    }
}
