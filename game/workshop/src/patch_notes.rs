//! Patch notes: what differs between two sets of data, in a designer's words.
//!
//! The values that designers change most are quoted by name. A move's rules are compared by their
//! [notes](crate::move_notes). All the rest is compared as JSON, so that a new field in the data
//! shows up here with no code of its own.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{Attack, FighterData, Move, MoveId, MoveTable};
use serde_json::Value;

use crate::move_notes::pair;
use crate::{MoveNote, measure, move_notes};

/// One line for each thing that plays differently, such as `Ember: Jab: startup 4 → 5, on block -1`.
pub fn patch_notes(old: &Library, new: &Library) -> Vec<String> {
    let mut notes = Vec::new();
    let mut changes = differences(&to_json(&**old.rules()), &to_json(&**new.rules()));
    changes.extend(differences(&to_json(&**old.system()), &to_json(&**new.system())));
    for change in changes {
        notes.push(format!("Rules: {change}"));
    }
    for (fighter, table) in new.roster() {
        let Some((old_fighter, old_table)) = old.roster().find(|(known, _)| known.id == fighter.id)
        else {
            notes.push(format!("{}: new fighter", fighter.name));
            continue;
        };
        let before = FighterVersion { library: old, fighter: old_fighter, table: old_table };
        let after = FighterVersion { library: new, fighter, table };
        for change in fighter_changes(before, after) {
            notes.push(format!("{}: {change}", fighter.name));
        }
    }
    for fighter in old.fighters() {
        if new.fighter(&fighter.id).is_err() {
            notes.push(format!("{}: removed", fighter.name));
        }
    }
    notes
}

/// A fighter on one side of the comparison, with the library whose rules its moves are measured by.
#[derive(Clone, Copy)]
struct FighterVersion<'a> {
    library: &'a Library,
    fighter: &'a Arc<FighterData>,
    table: &'a MoveTable,
}

fn fighter_changes(old: FighterVersion, new: FighterVersion) -> Vec<String> {
    let before = json_without_moves(old.fighter);
    let after = json_without_moves(new.fighter);
    let mut changes = differences(&before, &after);
    // One number in the file sets several of the body's boxes, so they share one line.
    changes.retain(|change| !change.starts_with("body"));
    if before["body"] != after["body"] {
        changes.push("body changed".to_owned());
    }
    if old.fighter.name != new.fighter.name {
        changes.push(format!("renamed from {}", old.fighter.name));
    }
    changes.extend(gauge_changes(old.table, new.table));
    for (new_id, listed) in new.fighter.each_move() {
        match old.fighter.find_move(&listed.id) {
            Some(old_id) => changes.extend(move_changes(old, old_id, new, new_id)),
            None if listed.input.is_empty() => changes.push(format!("{}: new move", listed.name)),
            None => changes.push(format!("{}: new move, {}", listed.name, listed.input)),
        }
    }
    for listed in &old.fighter.moves {
        if new.fighter.find_move(&listed.id).is_none() {
            changes.push(format!("{}: removed", listed.name));
        }
    }
    changes
}

fn gauge_changes(old: &MoveTable, new: &MoveTable) -> Vec<String> {
    let mut changes = Vec::new();
    for gauge in new.gauges() {
        match old.gauges().iter().find(|known| known.id == gauge.id) {
            Some(was) => {
                let found = differences(&to_json(was), &to_json(gauge));
                changes.extend(found.iter().map(|change| format!("gauge {}: {change}", gauge.id)));
            }
            None => changes.push(format!("new gauge {}", gauge.id)),
        }
    }
    let removed = old.gauges().iter().filter(|was| new.gauges().iter().all(|is| is.id != was.id));
    changes.extend(removed.map(|gauge| format!("gauge {}: removed", gauge.id)));
    changes
}

fn json_without_moves(fighter: &FighterData) -> Value {
    to_json(&FighterData { moves: Vec::new(), bindings: Vec::new(), ..fighter.clone() })
}

/// One line with all that has changed in a move, and what that does to its frame advantage.
fn move_changes(
    old: FighterVersion,
    old_id: MoveId,
    new: FighterVersion,
    new_id: MoveId,
) -> Option<String> {
    let before = &old.fighter[old_id];
    let after = &new.fighter[new_id];
    let mut changes = Vec::new();
    let old_values = quoted_values(before);
    let new_values = quoted_values(after);
    for ((key, was), (_, is)) in old_values.into_iter().zip(new_values) {
        if was != is {
            changes.push(format!("{key} {was} → {is}"));
        }
    }
    let is_retimed = before.startup != after.startup
        || before.active != after.active
        || before.recovery != after.recovery;
    let old_notes = move_notes(old.fighter, old.table, old_id);
    changes.extend(note_changes(
        &old_notes,
        &move_notes(new.fighter, new.table, new_id),
        is_retimed,
    ));
    changes.extend(other_changes(before, after, is_retimed));
    if changes.is_empty() {
        return None;
    }

    let was = measure(old.library, old.fighter, old_id);
    let is = measure(new.library, new.fighter, new_id);
    changes.extend(advantage_change("on hit", was.on_hit, is.on_hit));
    if let Some(change) = advantage_change("on block", was.on_block, is.on_block) {
        changes.push(change);
    } else if is_retimed && let Some(on_block) = is.on_block {
        // After a change of timing, a designer wants to know whether the move is still safe.
        changes.push(format!("on block {on_block:+}"));
    }
    Some(format!("{}: {}", after.name, changes.join(", ")))
}

fn advantage_change(label: &str, was: Option<i32>, is: Option<i32>) -> Option<String> {
    let was = was?;
    let is = is?;
    (was != is).then(|| format!("{label} {was:+} → {is:+}"))
}

/// The values that are short enough to quote, by their keys in the file.
fn quoted_values(listed: &Move) -> [(&'static str, String); 15] {
    let per_attack = |value: fn(&Attack) -> String| {
        let mut values: Vec<String> = listed.attacks().map(value).collect();
        values.dedup();
        join_or_none(&values)
    };
    [
        ("name", listed.name.clone()),
        ("input", listed.input.clone()),
        ("shortcut", join_or_none(listed.shortcut.as_slice())),
        ("startup", listed.startup.to_string()),
        ("active", listed.active.to_string()),
        ("recovery", listed.recovery.to_string()),
        ("damage", per_attack(|attack| attack.damage.to_string())),
        ("hitstun", per_attack(|attack| attack.hitstun.to_string())),
        ("blockstun", per_attack(|attack| attack.blockstun.to_string())),
        ("hitstop", per_attack(|attack| attack.hitstop.to_string())),
        ("guard", per_attack(|attack| format!("{:?}", attack.guard).to_lowercase())),
        ("pushback", per_attack(|attack| attack.pushback.to_string())),
        ("launch", per_attack(launch_text)),
        ("juggle", per_attack(|attack| attack.juggle.to_string())),
        ("class", format!("{:?}", listed.class).to_lowercase()),
    ]
}

fn join_or_none(values: &[String]) -> String {
    if values.is_empty() { "none".into() } else { values.join("/") }
}

fn launch_text(attack: &Attack) -> String {
    attack.launch.map_or("none".into(), pair)
}

/// A change for each key whose notes differ.
fn note_changes(old: &[MoveNote], new: &[MoveNote], is_retimed: bool) -> Vec<String> {
    let mut keys: Vec<&str> = Vec::new();
    for note in new.iter().chain(old) {
        if !keys.contains(&note.key) {
            keys.push(note.key);
        }
    }
    let change = |key: &str, written: fn(&MoveNote) -> String| {
        let [was, is] = [old, new].map(|notes| {
            let texts: Vec<String> =
                notes.iter().filter(|note| note.key == key).map(written).collect();
            if texts.is_empty() { "none".into() } else { texts.join(" and ") }
        });
        (was != is).then(|| format!("{key} {was} → {is}"))
    };
    let changes = keys.into_iter().filter_map(|key| {
        // Frames follow the timing, so a change of timing is not also a change to each of them.
        let of_frames = || change(key, MoveNote::to_string).filter(|_| !is_retimed);
        change(key, |note| note.text.clone()).or_else(of_frames)
    });
    changes.collect()
}

/// The changes to the parts of a move that [`quoted_values`] and its notes leave out.
fn other_changes(before: &Move, after: &Move, is_retimed: bool) -> Vec<String> {
    let mut ignored = vec!["startup", "active", "recovery", "attack", "cancels", "class", "cost"];
    if is_retimed {
        // Windows follow the timing, so a change of timing is not also a change to each of them.
        ignored.extend(["window", "first", "last"]);
    }
    let [before, after] = [before, after].map(|version| {
        let mut json = to_json(version);
        remove_keys(&mut json, &ignored);
        json
    });

    let mut changes = Vec::new();
    for (key, is) in after.as_object().expect("a move is a struct") {
        let was = &before[key];
        if was != is {
            changes.push(match (was.as_i64(), is.as_i64()) {
                (Some(was), Some(is)) => format!("{key} {was} → {is}"),
                _ => format!("{key} changed"),
            });
        }
    }
    changes
}

/// Removes `keys` at every depth.
fn remove_keys(value: &mut Value, keys: &[&str]) {
    match value {
        Value::Object(entries) => {
            entries.retain(|key, _| !keys.contains(&key.as_str()));
            for inner in entries.values_mut() {
                remove_keys(inner, keys);
            }
        }
        Value::Array(items) => {
            for inner in items {
                remove_keys(inner, keys);
            }
        }
        _ => {}
    }
}

/// A line for each value that differs, after the keys that lead to it: `stun wake up 20 → 24`.
fn differences(old: &Value, new: &Value) -> Vec<String> {
    let mut changes = Vec::new();
    if let Some(entries) = new.as_object() {
        for (key, inner) in entries {
            let label = key.replace('_', " ");
            for change in differences(&old[key], inner) {
                changes.push(format!("{label} {change}"));
            }
        }
    } else if old != new {
        let unquoted = |value: &Value| value.to_string().replace('"', "");
        changes.push(format!("{} → {}", unquoted(old), unquoted(new)));
    }
    changes
}

fn to_json(data: &impl serde::Serialize) -> Value {
    serde_json::to_value(data).expect("game data is plain data")
}
