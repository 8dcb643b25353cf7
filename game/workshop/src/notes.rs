//! Patch notes: what differs between two sets of data, in a designer's words.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{Attack, FighterData, Move, MoveId};
use serde_json::Value;

use crate::measure;

/// One line for each thing that plays differently, such as `Ember: Jab: startup 4 → 5, on block -1`.
pub fn patch_notes(old: &Library, new: &Library) -> Vec<String> {
    let rules = differences(&json(&**old.rules()), &json(&**new.rules()));
    let mut notes: Vec<String> =
        rules.into_iter().map(|change| format!("Rules: {change}")).collect();
    for fighter in new.fighters() {
        match old.fighter(&fighter.id) {
            Ok(before) => {
                let changes = fighter_notes((old, before), (new, fighter));
                notes.extend(changes.iter().map(|change| format!("{}: {change}", fighter.name)));
            }
            Err(_) => notes.push(format!("{}: new fighter", fighter.name)),
        }
    }
    let gone = old.fighters().iter().filter(|fighter| new.fighter(&fighter.id).is_err());
    notes.extend(gone.map(|fighter| format!("{}: removed", fighter.name)));
    notes
}

type Version<'a> = (&'a Library, &'a Arc<FighterData>);

fn fighter_notes(old: Version, new: Version) -> Vec<String> {
    let bare = |fighter: &FighterData| {
        json(&FighterData { moves: Vec::new(), bindings: Vec::new(), ..fighter.clone() })
    };
    let (before, after) = (bare(old.1), bare(new.1));
    let mut notes = differences(&before, &after);
    // One number in the file is six boxes here.
    notes.retain(|note| !note.starts_with("body"));
    notes.extend((before["body"] != after["body"]).then(|| "body changed".to_owned()));
    if old.1.name != new.1.name {
        notes.push(format!("renamed from {}", old.1.name));
    }
    for (id, changed) in new.1.each_move() {
        match old.1.find_move(&changed.id) {
            Some(old_id) => notes.extend(move_note((old, old_id), (new, id))),
            None => notes.push(format!("{}: new move, {}", changed.name, changed.input)),
        }
    }
    let gone = old.1.moves.iter().filter(|gone| new.1.find_move(&gone.id).is_none());
    notes.extend(gone.map(|gone| format!("{}: removed", gone.name)));
    notes
}

fn move_note((old, old_id): (Version, MoveId), (new, id): (Version, MoveId)) -> Option<String> {
    let (before, after) = (&old.1[old_id], &new.1[id]);
    let mut changes = Vec::new();
    for ((key, was), (_, is)) in headline(old.1, before).into_iter().zip(headline(new.1, after)) {
        changes.extend((was != is).then(|| format!("{key} {was} → {is}")));
    }
    // Windows follow the timing, so a change of timing is not also a change of all of them.
    let retimed = (before.startup, before.active, before.recovery)
        != (after.startup, after.active, after.recovery);
    let [was, is] = [before, after].map(|version| details(version, retimed));
    let parts = is.as_object()?.iter().filter(|(key, part)| was[key] != **part);
    changes.extend(parts.map(|(key, part)| match (was[key].as_i64(), part.as_i64()) {
        (Some(was), Some(is)) => format!("{key} {was} → {is}"),
        _ => format!("{key} changed"),
    }));
    if changes.is_empty() {
        return None;
    }

    let (was, is) = (measure(old.0, old.1, old_id), measure(new.0, new.1, id));
    match (was.on_hit, is.on_hit) {
        (Some(was), Some(is)) if was != is => changes.push(format!("on hit {was:+} → {is:+}")),
        _ => {}
    }
    match (was.on_block, is.on_block) {
        (Some(was), Some(is)) if was != is => changes.push(format!("on block {was:+} → {is:+}")),
        (_, Some(is)) if retimed => changes.push(format!("on block {is:+}")),
        _ => {}
    }
    Some(format!("{}: {}", after.name, changes.join(", ")))
}

/// The values that are short enough to quote, by their keys in the file.
fn headline(fighter: &FighterData, of: &Move) -> [(&'static str, String); 15] {
    let list =
        |values: Vec<String>| if values.is_empty() { "none".into() } else { values.join("/") };
    let each = |value: fn(&Attack) -> String| {
        let mut values: Vec<String> = of.attacks().map(value).collect();
        values.dedup();
        list(values)
    };
    let cancels =
        fighter.each_move().filter(|(id, _)| of.cancels.iter().any(|c| c.into.contains(*id)));
    // A new special is not a change to every move that cancels into specials.
    let mut cancels: Vec<String> = cancels
        .map(|(_, into)| match into.class.is_special() {
            true => format!("{:?}", into.class).to_lowercase(),
            false => into.id.clone(),
        })
        .collect();
    cancels.sort();
    cancels.dedup();
    [
        ("name", of.name.clone()),
        ("input", of.input.clone()),
        ("shortcut", list(of.shortcut.iter().cloned().collect())),
        ("startup", of.startup.to_string()),
        ("active", of.active.to_string()),
        ("recovery", of.recovery.to_string()),
        ("damage", each(|attack| attack.damage.to_string())),
        ("hitstun", each(|attack| attack.hitstun.to_string())),
        ("blockstun", each(|attack| attack.blockstun.to_string())),
        ("hitstop", each(|attack| attack.hitstop.to_string())),
        ("guard", each(|attack| format!("{:?}", attack.guard).to_lowercase())),
        ("pushback", each(|attack| attack.pushback.to_string())),
        (
            "launch",
            each(|a| a.launch.map_or("none".into(), |speed| format!("[{}, {}]", speed.x, speed.y))),
        ),
        ("juggle", each(|attack| attack.juggle.to_string())),
        ("cancel", list(cancels)),
    ]
}

/// The rest of a move, without what [`headline`] has.
fn details(of: &Move, retimed: bool) -> Value {
    let mut details = json(of);
    let mut dropped = vec!["startup", "active", "recovery", "attack", "into"];
    dropped.extend(retimed.then_some(["window", "first", "last"]).into_iter().flatten());
    strip(&mut details, &dropped);
    details
}

fn strip(value: &mut Value, keys: &[&str]) {
    match value {
        Value::Object(entries) => {
            entries.retain(|key, _| !keys.contains(&key.as_str()));
            entries.values_mut().for_each(|inner| strip(inner, keys));
        }
        Value::Array(items) => items.iter_mut().for_each(|inner| strip(inner, keys)),
        _ => {}
    }
}

fn differences(old: &Value, new: &Value) -> Vec<String> {
    let shown = |value: &Value| value.to_string().replace('"', "");
    let Some(entries) = new.as_object() else {
        return (old != new)
            .then(|| format!("{} → {}", shown(old), shown(new)))
            .into_iter()
            .collect();
    };
    let within = |(key, inner): (&String, &Value)| {
        let label = key.replace('_', " ");
        differences(&old[key], inner).into_iter().map(move |change| format!("{label} {change}"))
    };
    entries.iter().flat_map(within).collect()
}

fn json(table: &impl serde::Serialize) -> Value {
    serde_json::to_value(table).expect("tables are plain data")
}
