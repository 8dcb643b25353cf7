//! Changes a fighter's id or name where its own files give it, and leaves the rest of their text alone.

use toml::de::{DeTable, DeValue};

/// The text of the file called `name` in a fighter's folder, such as `combos/corner.toml`.
pub(super) fn with_new_id(name: &str, text: &str, old_id: &str, new_id: &str) -> String {
    let key_paths: &[&[&str]] = match name.split_once('/') {
        Some(("combos", _)) => &[&["p1", "fighter"], &["p2", "fighter"]],
        Some(("lessons", _)) => &[&["fighter"], &["opponent"]],
        _ => &[],
    };
    let is_old_id = |id: &str| id.trim().to_lowercase() == old_id;
    key_paths.iter().fold(text.to_owned(), |text, keys| with_string(text, keys, is_old_id, new_id))
}

/// The text of a `moves.toml`. One with no `name` is left so, since it is named after its id.
pub(super) fn with_new_name(text: &str, new_name: &str) -> String {
    with_string(text.to_owned(), &["name"], |_| true, new_name)
}

/// `text` with `new` for the string at `keys`, if there is one that `is_old` accepts. A file that is
/// not TOML stays as it is, for the loader to report.
fn with_string(
    mut text: String,
    keys: &[&str],
    is_old: impl Fn(&str) -> bool,
    new: &str,
) -> String {
    let span = DeTable::parse(&text).ok().and_then(|document| {
        let root = DeValue::Table(document.into_inner());
        let mut value = root.get(keys[0])?;
        for key in &keys[1..] {
            value = value.get_ref().get(*key)?;
        }
        is_old(value.get_ref().as_str()?).then(|| value.span())
    });
    if let Some(span) = span {
        text.replace_range(span, &toml::Value::from(new).to_string());
    }
    text
}
