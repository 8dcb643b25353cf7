//! Tables such as `{ L = 100, M = 200 }` that leave out a version, or give one that the move lacks.

use toml::{Table, Value};

use super::{DeadKey, Loaded, describe, likenesses};
use crate::moves::command::letters;

/// A version that leaves one of these out gets a number that nobody chose. Leaving out any other,
/// such as `launch`, is the way to say that the version has none.
const KEYS_WITH_DEFAULTS: [&str; 17] = [
    "active",
    "landing",
    "damage",
    "hitstun",
    "blockstun",
    "hitstop",
    "guard",
    "pushback",
    "hitbox",
    "cancel_during",
    "weight",
    "size",
    "life",
    "height",
    "release",
    "recovery",
    "lift",
];
/// The keys of these tables are the ids of gauges, which may be single letters too.
const GAUGE_TABLES: [&str; 4] = ["spend", "gain", "at_least", "at_most"];

/// A table with a value for each version, and its path within the move.
struct PerVersion {
    path: Vec<String>,
    letters: Vec<String>,
}

/// Checks the move `key` of the file's `moves`.
pub(super) fn check(key: &str, moves: &Table, loaded: &Loaded) -> Vec<DeadKey> {
    let buttons_of = |key: &str| -> Vec<String> {
        let versions = loaded.names.versions.iter().filter(|version| version.key == key);
        versions.filter_map(|version| version.button.map(letters)).collect()
    };
    let own_buttons = buttons_of(key);
    let has_heirs = moves.keys().any(|other| likenesses(other, moves).skip(1).any(|id| id == key));
    let gives = |name: &str| likenesses(key, moves).any(|id| moves[id].get(name).is_some());

    let mut found = Vec::new();
    let mut report =
        |path, message| found.push(DeadKey { path, message, is_wrong_by_itself: true });
    for (depth, holder) in likenesses(key, moves).enumerate() {
        let mut tables = Vec::new();
        collect(&moves[holder], &mut Vec::new(), &mut tables);
        for PerVersion { path, letters } in tables {
            let (outer, name) = (path[0].as_str(), path[path.len() - 1].as_str());
            if likenesses(key, moves).take(depth).any(|id| moves[id].get(outer).is_some()) {
                continue;
            }
            // A hit, a situation and a projectile's damage fall back on the move's own value.
            let falls_back = path.iter().any(|part| part.starts_with("on_"))
                || ((outer == "hits" || (outer == "projectile" && name == "damage"))
                    && gives(name));
            let missing = own_buttons.iter().find(|button| !letters.contains(button));
            let extra = letters.iter().find(|letter| !own_buttons.contains(letter));
            if let Some(button) =
                missing.filter(|_| KEYS_WITH_DEFAULTS.contains(&name) && !falls_back)
            {
                let whose = if depth > 0 { format!(" of `{holder}`") } else { String::new() };
                let message = format!(
                    "{}{whose} has no value for {button}, which gets the default; give one for every version",
                    describe(&path)
                );
                report(if depth > 0 { vec!["like".into()] } else { path }, message);
            } else if let Some(letter) = extra.filter(|_| depth == 0 && !has_heirs) {
                let message = format!(
                    "{} has a value for {letter}, but the move has no such version; see its `input`",
                    describe(&path)
                );
                report(path, message);
            }
        }
    }
    found
}

/// Adds each table of versions within `value`, which is at `path`.
fn collect(value: &Value, path: &mut Vec<String>, found: &mut Vec<PerVersion>) {
    let inner: Vec<(String, &Value)> = match value {
        Value::Table(table) => table.iter().map(|(key, inner)| (key.clone(), inner)).collect(),
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        _ => return,
    };
    let letters: Vec<String> = inner.iter().map(|(key, _)| key.to_uppercase()).collect();
    let is_of_versions = letters.iter().all(|key| ["L", "M", "H"].contains(&key.as_str()));
    if value.is_table() && !path.is_empty() && !letters.is_empty() && is_of_versions {
        return found.push(PerVersion { path: path.clone(), letters });
    }
    for (key, inner) in inner.into_iter().filter(|(key, _)| !GAUGE_TABLES.contains(&key.as_str())) {
        path.push(key);
        collect(inner, path, found);
        path.pop();
    }
}
