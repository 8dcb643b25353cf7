//! The key `like`, which gives a move the keys of another.
//!
//! It works on the document, before that is read as moves, so it covers every key that there is.

use toml::de::{DeTable, DeValue};

use super::MAX_OWN_MOVES;
use crate::suggest;
use crate::text::DocumentError;

/// These say which move it is and how it starts, so they are never taken from another.
const OWN_KEYS: [&str; 13] = [
    "like",
    "name",
    "about",
    "input",
    "shortcut",
    "class",
    "cost",
    "after",
    "after_on",
    "after_during",
    "while",
    "when",
    "spend",
];
/// A move may give some of the keys of these tables, and take the rest.
const MERGED_TABLES: [&str; 5] = ["projectile", "throw", "blast", "armor", "parry"];
/// How many moves a `like` may lead through. It also ends a circle.
pub(super) const MAX_DEPTH: usize = 8;
/// The most values that `like` may copy in one file, so that a small file cannot become a huge one.
/// An ordinary move has about fifty.
const MAX_COPIED_VALUES: usize = 30_000;

pub(super) fn add_inherited_keys(document: &mut DeTable) -> Result<(), DocumentError> {
    let Some(DeValue::Table(moves)) = document.get_mut("moves").map(|moves| moves.get_mut()) else {
        return Ok(());
    };
    if !moves.values().any(|written| like_of(written.get_ref()).is_some()) {
        return Ok(());
    }
    // These errors point at no entry, so that the file is not tried again without it.
    if moves.len() > MAX_OWN_MOVES {
        let message = format!("{} moves are too many; the limit is {MAX_OWN_MOVES}", moves.len());
        return Err(DocumentError { span: 0..0, message });
    }
    let written = moves.clone();
    let mut copied = 0;
    for (id, value) in moves.iter_mut() {
        let mut like = written.get(id).and_then(|own| like_of(own.get_ref()));
        let DeValue::Table(keys) = value.get_mut() else { continue };
        let error = |message| Err(DocumentError { span: id.span(), message });
        let mut depth = 0;
        while let Some(name) = like {
            let Some(base) = written.get(name) else {
                let hint = suggest(name, written.keys().map(|known| known.get_ref().as_ref()));
                return error(format!("there is no move `{name}` for it to be like; {hint}"));
            };
            depth += 1;
            if depth > MAX_DEPTH {
                return error(format!(
                    "`like` goes in a circle, or through over {MAX_DEPTH} moves"
                ));
            }
            copied += count_values(base.get_ref());
            if copied > MAX_COPIED_VALUES {
                let message = format!(
                    "`like` copies too much of `{name}`; the limit is {MAX_COPIED_VALUES} values in a file"
                );
                return Err(DocumentError { span: 0..0, message });
            }
            if let DeValue::Table(base_keys) = base.get_ref() {
                inherit(keys, base_keys);
            }
            like = like_of(base.get_ref());
        }
    }
    Ok(())
}

fn count_values(value: &DeValue) -> usize {
    1 + match value {
        DeValue::Table(table) => table.values().map(|inner| count_values(inner.get_ref())).sum(),
        DeValue::Array(items) => items.iter().map(|inner| count_values(inner.get_ref())).sum(),
        _ => 0,
    }
}

fn like_of<'a>(written: &'a DeValue) -> Option<&'a str> {
    written.get("like")?.get_ref().as_str()
}

fn inherit<'i>(keys: &mut DeTable<'i>, base: &DeTable<'i>) {
    for (key, inherited) in base {
        let name = key.get_ref().as_ref();
        if OWN_KEYS.contains(&name) {
            continue;
        }
        let own = keys.entry(key.clone()).or_insert_with(|| inherited.clone());
        if MERGED_TABLES.contains(&name)
            && let (DeValue::Table(own), DeValue::Table(inherited)) =
                (own.get_mut(), inherited.get_ref())
        {
            for (key, value) in inherited {
                own.entry(key.clone()).or_insert_with(|| value.clone());
            }
        }
    }
}
