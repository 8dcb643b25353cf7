//! Changes a fighter's id where its own files use it, and leaves the rest of their text alone.

use toml::de::{DeTable, DeValue};

/// The text of the file called `name` in a fighter's folder, such as `combos/corner.toml`.
pub(super) fn with_new_id(name: &str, text: &str, old_id: &str, new_id: &str) -> String {
    let key_paths: &[&[&str]] = match name.split_once('/') {
        Some(("combos", _)) => &[&["p1", "fighter"], &["p2", "fighter"]],
        Some(("lessons", _)) => &[&["fighter"], &["opponent"]],
        _ => return text.to_owned(),
    };
    // A file that is not TOML stays as it is, for the loader to report.
    let Ok(document) = DeTable::parse(text) else { return text.to_owned() };
    let root = DeValue::Table(document.into_inner());
    let mut spans = Vec::new();
    for keys in key_paths {
        let found =
            keys[1..].iter().fold(root.get(keys[0]), |table, key| table?.get_ref().get(*key));
        if let Some(value) = found
            && value.get_ref().as_str().is_some_and(|id| id.trim().to_lowercase() == old_id)
        {
            spans.push(value.span());
        }
    }
    spans.sort_by_key(|span| span.start);
    let mut text = text.to_owned();
    for span in spans.into_iter().rev() {
        text.replace_range(span, &toml::Value::from(new_id).to_string());
    }
    text
}
